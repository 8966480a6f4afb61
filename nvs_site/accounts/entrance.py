"""Ways in: signing in, signing up by a link or an invite, and setting a forgotten password."""

from collections.abc import Callable

from django.conf import settings
from django.contrib import auth
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from nvs_site.accounts import operations, throttle
from nvs_site.accounts.forms import NewPasswordForm, SignInForm, SignUpForm
from nvs_site.accounts.models import Link
from sheets.errors import Forbidden
from sheets.models import Player
from sheets.operations import campaigns
from sheets.pages.replies import go, page
from sheets.web.policies import anyone


@anyone("GET", "POST")
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST if request.method == "POST" else None)
    if throttle.passes(request, request.POST.get("username", ""), form):
        auth.login(request, form.get_user())
        wanted = request.GET.get("next") or request.POST.get("next", "")
        ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return go(request, wanted if ours else reverse("home"))
    return page(
        request,
        "accounts/sign_in.html",
        form=form,
        unsaved="unsaved" in request.GET,
        open_signup=settings.OPEN_SIGNUP,
        empty_site=not Player.objects.exists(),
    )


@anyone("POST")
def sign_out(request: HttpRequest) -> HttpResponse:
    auth.logout(request)
    return go(request, reverse("login"))


def _sign_up(
    request: HttpRequest,
    title: str,
    about: str,
    welcome: Callable[[Player], str],
    admin: bool = False,
) -> HttpResponse:
    """`welcome` runs in the new account's transaction, and gives the address to go to."""
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        throttle.count_try(request, (throttle.SIGN_UPS, ""))
        player = form.save(commit=False)  # hashing is slow, so it comes before the transaction
        player.is_superuser = admin
        try:
            with transaction.atomic():
                player.save()
                destination = welcome(player)
        except IntegrityError:
            form.add_error("username", "That name is taken.")
        else:
            auth.login(request, player)
            return go(request, destination)
    return page(request, "accounts/sign_up.html", form=form, title=title, about=about)


@anyone("GET", "POST")
def open_sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.OPEN_SIGNUP:
        raise Forbidden("Accounts here are by invite. Ask your GM for a link.")
    return _sign_up(
        request, "Make an account", "No e-mail is needed.", lambda player: reverse("home")
    )


@anyone("GET", "POST")
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = campaigns.find_invite(code).campaign

    def take_a_seat(player: Player) -> str:
        return f"{reverse('new-character')}?campaign={campaigns.accept(player, code)}"

    player = request.user
    if not isinstance(player, Player):
        about = "Make an account to take your seat. No e-mail is needed."
        return _sign_up(request, f"Join {campaign.name}", about, take_a_seat)
    if campaign.members.filter(player=player.pk).exists():
        return go(request, reverse("board", args=[campaign.pk]))
    if request.method == "POST":
        return go(request, take_a_seat(player))
    return page(request, "accounts/join.html", name=campaign.name)


@anyone("GET", "POST")
def follow_link(request: HttpRequest, code: str) -> HttpResponse:
    link = Link.find(code)
    if link.player:
        return _reset_password(request, link, link.player)

    def welcome(player: Player) -> str:
        link.use_up()
        return reverse("home")

    if link.purpose == Link.Purpose.SETUP:
        about = "This first account is the site's admin. No e-mail is needed."
        return _sign_up(request, "Welcome. Make your account", about, welcome, admin=True)
    return _sign_up(request, "Make your account", "Then found a campaign, or play alone.", welcome)


def _reset_password(request: HttpRequest, link: Link, player: Player) -> HttpResponse:
    if not player.is_active:
        raise Forbidden("This account is disabled.")
    form = NewPasswordForm(player, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save(commit=False)
        with transaction.atomic():
            link.use_up()
            operations.save_password(player)
        auth.login(request, player)
        return go(request, reverse("home"))
    return page(request, "accounts/reset.html", form=form, name=player.username)
