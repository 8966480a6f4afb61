"""Signing in and up, the account page, and the admin's. Hashing a password is slow by design."""

from functools import partial

from django.contrib.sessions.models import Session

from benchmarks.requests import situations as when
from benchmarks.requests.landmarks import A_ZIP
from benchmarks.requests.page_rows import dialog, tap
from benchmarks.requests.row import Row
from benchmarks.scratch import PASSWORD
from benchmarks.seeding.party import CAMPAIGN_NAME
from benchmarks.seeding.world import USUAL
from nvs_site.accounts.models import Link
from sheets.models import Membership, Player, Token

NEW_ACCOUNT = {"username": "newcomer", "password1": PASSWORD, "password2": PASSWORD}
NEW_PASSWORD = dict.fromkeys(("new_password1", "new_password2"), "a short ride to Kyoto")

entrance = partial(Row, shows='type="password"', who="nobody", sizes=[USUAL])
enters = partial(entrance, method="POST", goes_to="home", changes=Player)
own = partial(tap, htmx_page="account")
admins = partial(tap, htmx_page="admin", who="gm")

# fmt: off
ACCOUNTS = [
    entrance("Sign-in page", "login"),
    enters("Sign in", "login", fields={"username": "gm", "password": PASSWORD}, changes=Session),
    Row("Sign out", "logout", method="POST", goes_to="login", changes=Session),
    entrance("Sign-up page", "signup"),
    enters("Sign up", "signup", fields=NEW_ACCOUNT),
    entrance("Invite's page", "join", shows=CAMPAIGN_NAME),
    enters("Sign up by an invite", "join", fields=NEW_ACCOUNT, goes_to="new-character"),
    Row("Accept an invite", "join", method="POST", who="stranger", goes_to="new-character",
        changes=Membership),
    entrance("New GM's page", "link", given=[when.sign_up_link]),
    enters("Sign up as a new GM", "link", fields=NEW_ACCOUNT, given=[when.sign_up_link]),
    entrance("Password reset page", "link", given=[when.reset_link]),
    enters("Reset a password", "link", fields=NEW_PASSWORD, given=[when.reset_link]),

    Row("Account page", "account", "API tokens"),
    dialog("Password dialog", "change-password"),
    own("Change the password", "change-password", fields={"old_password": PASSWORD, **NEW_PASSWORD},
        goes_to="account", changes=Player, sizes=[USUAL]),
    dialog("Token dialog", "new-token"),
    own("Make a token", "new-token", "nvs_", fields={"name": "A bot"}, changes=Token),
    own("Revoke a token", "revoke-token", goes_to="account", changes=Token),
    Row("Export the account", "export-account", A_ZIP),
    dialog("Deletion dialog", "delete-account"),
    own("Delete the account", "delete-account", fields={"password": PASSWORD}, goes_to="login",
        changes=Player),

    Row("Admin's page", "admin", "stranger", who="gm"),
    admins("Invite a new GM", "invite-gm", "/link/", changes=Link),
    admins("Make a reset link", "reset-link", "/link/", changes=Link),
    admins("Disable an account", "change-account", fields={"active": False}, goes_to="admin",
           changes=Player),
]
# fmt: on
