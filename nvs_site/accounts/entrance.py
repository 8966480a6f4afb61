"""Ways in: signing in, signing up by a link or an invite, and setting a forgotten password."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from nvs_site.accounts import operations, throttle
from nvs_site.accounts.forms import NewPasswordForm, SignInForm, SignUpForm, name_taken
from nvs_site.accounts.models import Link, UsedLink
from rules.core.words import folded
from sheets.errors import Forbidden, NotFound
from sheets.models import Player
from sheets.models.parts import digest
from sheets.operations import campaigns
from sheets.pages.replies import go, page
from sheets.web.lanes import hashes_a_password
from sheets.web.policies import anyone


@anyone("GET", "POST")
@hashes_a_password
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    if throttle.passes(request, request.POST.get("username", ""), form):
        auth.login(request, form.get_user())
        return _onward(request)
    return page(
        request,
        "accounts/sign_in.html",
        form=form,
        unsaved="unsaved" in request.GET,
        open_signup=settings.OPEN_SIGNUP,
        empty_site=not Player.objects.exists(),
    )


def _onward(request: HttpRequest) -> HttpResponse:
    wanted = request.GET.get("next") or request.POST.get("next", "")
    ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return go(request, wanted if ours else reverse("home"))


def already_in(request: HttpRequest) -> HttpResponse | None:
    """Where to go from one of these forms, if signing in has since made it out of date.

    Nothing that was sent is acted on: it could have come from anywhere.
    """
    view = request.resolver_match and request.resolver_match.func
    player = request.user
    if view not in (sign_in, open_sign_up, join, follow_link) or not isinstance(player, Player):
        return None
    same_name = folded(request.POST.get("username", "").strip()) == player.folded_name
    if same_name and view is not join:
        return _onward(request)
    return go(request, request.get_full_path())


def _comes_back(request: HttpRequest, name: str, password_field: str) -> Player | None:
    """Signs in someone whose form has already done its work, as after a second tap.

    The browser dropped the first reply, and its login with it. This is a sign-in like any other.
    """
    password = request.POST.get(password_field)
    if not password:
        return None
    form = SignInForm(request, {"username": name, "password": password})
    if not throttle.passes(request, name, form):
        return None
    auth.login(request, form.get_user())
    return form.get_user()


@anyone("POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return go(request, reverse("login"))


def _sign_up(
    request: HttpRequest,
    title: str,
    about: str,
    welcome: Callable[[Player], str] = lambda player: reverse("home"),
    link: Link | None = None,
) -> HttpResponse:
    """`welcome` runs in the new account's transaction, and gives the address to go to."""
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        throttle.count_try(request, "", throttle.SIGN_UPS)
        player = form.save(commit=False)  # hashing is slow, so it comes before the transaction
        player.is_superuser = bool(link and link.purpose == Link.Purpose.SETUP)
        try:
            with transaction.atomic():
                player.save()
                if link:
                    link.use_up(player)
                destination = welcome(player)
        except IntegrityError:
            form.add_error("username", name_taken())
        else:
            auth.login(request, player)
            return go(request, destination)
    if form.has_error("username", "taken") and (
        owner := _comes_back(request, request.POST["username"], "password1")
    ):
        return go(request, welcome(owner))
    return page(request, "accounts/sign_up.html", form=form, title=title, about=about)


@anyone("GET", "POST")
@hashes_a_password
def open_sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Forbidden("Accounts here are by invite. Ask your GM for a link.")
    return _sign_up(request, "Make an account", "No e-mail is needed.")


@anyone("GET", "POST")
@hashes_a_password
def join(request: HttpRequest, code: str) -> HttpResponse:
    def take_a_seat(player: Player) -> str:
        return f"{reverse('new-character')}?campaign={campaigns.accept(player, code)}"

    player = request.user
    if not isinstance(player, Player):
        about = "Make an account to take your seat. No e-mail is needed."
        title = f"Join {campaigns.find_invite(code).campaign.name}"
        return _sign_up(request, title, about, take_a_seat)
    # A member needs no invite, so it does not matter whether this one has expired.
    if seat := player.memberships.filter(campaign__invites__code=code).first():
        return go(request, reverse("board", args=[seat.campaign_id]))
    if request.method == "POST":
        return go(request, take_a_seat(player))
    return page(request, "accounts/join.html", name=campaigns.find_invite(code).campaign.name)


@anyone("GET", "POST")
@hashes_a_password
def follow_link(request: HttpRequest, code: str) -> HttpResponse:
    try:
        return _use(request, Link.find(code))
    except NotFound:
        used = UsedLink.objects.filter(digest=digest(code)).first()
        if used and _is_in_by(request, used):
            return go(request, reverse("home"))
        raise


def _use(request: HttpRequest, link: Link) -> HttpResponse:
    if link.player:
        return _reset_password(request, link, link.player)
    if link.purpose == Link.Purpose.SETUP:
        about = "This first account is the site's admin. No e-mail is needed."
        return _sign_up(request, "Welcome. Make your account", about, link=link)
    about = "Then found a campaign, or play alone."
    return _sign_up(request, "Make your account", about, link=link)


def _is_in_by(request: HttpRequest, used: UsedLink) -> bool:
    """Whether this is the one who used the link, come back to it."""
    if request.method != "POST":
        return request.user == used.player
    field = "password1" if "password1" in request.POST else "new_password1"
    name = request.POST.get("username", used.player.username).strip()
    return folded(name) == used.player.folded_name and bool(_comes_back(request, name, field))


def _reset_password(request: HttpRequest, link: Link, player: Player) -> HttpResponse:
    if not player.is_active:
        raise Forbidden("This account is disabled.")
    form = NewPasswordForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save(commit=False)
        with transaction.atomic():
            link.use_up(player)
            operations.save_password(player, end_tokens=True)
        auth.login(request, player)
        return go(request, reverse("home"))
    return page(request, "accounts/reset.html", form=form, name=player.username)
