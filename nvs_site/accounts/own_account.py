"""The account page: password, API tokens, export and deletion."""

from django.contrib import auth
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.urls import reverse

from nvs_site.accounts import operations, throttle
from nvs_site.accounts.deletion import delete_account
from nvs_site.accounts.export import export_account
from nvs_site.accounts.forms import ChangePasswordForm, ConfirmWithPasswordForm, TokenForm
from rules.core.refusal import require
from sheets.models import Player, Token
from sheets.operations.tap import Tap
from sheets.pages.replies import dialog, form_dialog, go, page
from sheets.pages.tapping import carry_out, tap_from_page
from sheets.web.downloads import download
from sheets.web.lanes import hashes_a_password, heavy
from sheets.web.policies import signed_in


@signed_in("GET")
def account(request: HttpRequest, player: Player) -> HttpResponse:
    tokens, changed = player.tokens.order_by("pk"), "changed" in request.GET
    return page(request, "accounts/account.html", player=player, tokens=tokens, changed=changed)


@signed_in("GET", "POST")
@hashes_a_password
def change_password(request: HttpRequest, player: Player) -> HttpResponse:
    form = ChangePasswordForm(player, request.POST if request.method == "POST" else None)
    if throttle.passes(request, player.username, form, "old_password"):
        end_tokens = form.cleaned_data.get("end_tokens", False)
        operations.save_password(form.save(commit=False), end_tokens=end_tokens)
        auth.update_session_auth_hash(request, player)
        return go(request, f"{reverse('account')}?changed")
    about = "Your other devices will be signed out."
    return form_dialog(request, form, "Change your password", button="Change it", about=about)


@signed_in("GET", "POST")
def new_token(request: HttpRequest, player: Player) -> HttpResponseBase:
    def show(form: BaseForm) -> HttpResponse:
        return form_dialog(request, form, "A new API token", button="Make it")

    def issue(tap: Tap) -> HttpResponse:
        name, made = TokenForm(tap.data).values()["name"], []
        tap.once_on_the_account(player, "token", lambda: made.append(Token.issue(player, name)))
        require(made, "That token was made, and cannot be shown again. Revoke it and make another.")
        about = "It can do all that you can. Copy it now: it is not shown again."
        back = reverse("account")
        return dialog(
            request, "secret", title="Your new token", about=about, secret=made[0], back=back
        )

    if request.method != "POST":
        return show(TokenForm())
    return carry_out(request, tap_from_page(request, "token"), issue, show)


@signed_in("POST")
def revoke_token(request: HttpRequest, player: Player, token_id: int) -> HttpResponse:
    player.tokens.filter(pk=token_id).delete()
    return go(request, reverse("account"))


@signed_in("GET")
@heavy
def export(request: HttpRequest, player: Player) -> HttpResponseBase:
    return download(export_account(player), "application/zip", f"{player.username}.zip")


@signed_in("GET", "POST")
@heavy
def delete(request: HttpRequest, player: Player) -> HttpResponse:
    form = ConfirmWithPasswordForm(player, request.POST if request.method == "POST" else None)
    if throttle.passes(request, player.username, form):
        delete_account(player)
        auth.logout(request)
        return go(request, reverse("login"))
    about = (
        "Your characters and notes, and any campaign with no other member, are gone for good. "
        "Export them first if you may want them."
    )
    title = "Delete your account"
    return form_dialog(request, form, title, button="Delete for good", about=about, grave=True)
