"""Limits on sign-ins and sign-ups. Each is by address, so a stranger locks out only themselves."""

import ipaddress
import math
from datetime import timedelta
from typing import NamedTuple

from django.forms import BaseForm
from django.http import HttpRequest
from django.utils import timezone

from nvs_site.accounts.models import Attempt
from rules.core.words import count, folded
from sheets.errors import TooManyTries
from sheets.models.parts import digest


class Limit(NamedTuple):
    what: str
    most: int
    within: timedelta
    by_name: bool = False


# A whole table may share one address, so the limit on one name is far below that on all of them.
FOR_ONE_NAME = Limit("wrong passwords", 8, timedelta(minutes=15), by_name=True)
FOR_ALL_NAMES = Limit("wrong passwords", 60, timedelta(minutes=15))
SIGN_UPS = Limit("sign-ups", 20, timedelta(hours=1))


def client_address(request: HttpRequest) -> str:
    """The server has already replaced a trusted proxy's address with its client's."""
    address = str(request.META.get("REMOTE_ADDR", ""))
    try:
        ip = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    # One IPv6 customer has a whole /64.
    return str(ip.ipv4_mapped or ipaddress.ip_network((ip, 64), strict=False))


def count_try(request: HttpRequest, name: str, *limits: Limit) -> list[int]:
    """Count a try against each limit before it is made, so that racing tries all count."""
    now, tried = timezone.now(), _digest_of(name)
    counted = []
    for limit in limits:
        bucket = digest(f"{limit} {client_address(request)} {tried if limit.by_name else ''}")
        attempt = Attempt.objects.create(name=tried, bucket=bucket, expires_at=now + limit.within)
        counted.append(attempt.pk)
        tries = Attempt.objects.filter(bucket=bucket, expires_at__gt=now).order_by("expires_at")
        if tries.count() > limit.most:
            minutes = math.ceil((tries[0].expires_at - now).total_seconds() / 60)
            _forgive(counted)
            raise TooManyTries(
                f"Too many {limit.what} from here. Try in {count(minutes, 'minute')}."
            )
    return counted


def forget(name: str) -> None:
    """The wrong passwords for this name, from every address."""
    Attempt.objects.filter(name=_digest_of(name)).delete()


def _digest_of(name: str) -> str:
    return digest(folded(name.strip()[:200]))


def passes(request: HttpRequest, name: str, form: BaseForm, field: str = "") -> bool:
    """Validate a form that tests an account's password. Only a failure stays counted.

    With `field`, a mistake elsewhere in the form, such as a weak new password, is no failure.
    """
    if not form.is_bound:
        return False
    counted = count_try(request, name, FOR_ONE_NAME, FOR_ALL_NAMES)
    if form.is_valid() or (field and field not in form.errors):
        _forgive(counted)
    return form.is_valid()


def _forgive(counted: list[int]) -> None:
    Attempt.objects.filter(pk__in=counted).delete()
