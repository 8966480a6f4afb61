"""Addresses that are handed to someone else."""

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse


def absolute_url(request: HttpRequest, path: str) -> str:
    """A GM who browses on localhost must still hand out an address that a phone can open."""
    return (
        f"{settings.SHARED_URL}{path}" if settings.SHARED_URL else request.build_absolute_uri(path)
    )


def invite_url(request: HttpRequest, code: str) -> str:
    return absolute_url(request, reverse("join", args=[code]))
