"""Hashing and compressing the static files into the data folder."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command

# django-htmx also ships htmx 4 and many extensions.
UNUSED = ["ext", "*-4.*", "htmx-2.js", "django-htmx.js"]


def collect_if_changed() -> None:
    """By content, since a file's date says nothing after a return to an older release."""
    assert settings.STATIC_ROOT
    stamp, sources = settings.STATIC_ROOT / "collected", _digest_of_sources()
    if not (stamp.exists() and stamp.read_text() == sources):
        stamp.parent.mkdir(exist_ok=True)
        call_command(
            "collectstatic", clear=True, ignore_patterns=UNUSED, interactive=False, verbosity=0
        )
        stamp.write_text(sources)


def _digest_of_sources() -> str:
    found = {name: storage for finder in get_finders() for name, storage in finder.list(UNUSED)}
    digest = hashlib.sha256()
    for name in sorted(found):
        digest.update(name.encode() + Path(found[name].path(name)).read_bytes())
    return digest.hexdigest()
