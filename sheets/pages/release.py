"""Which release drew a page, so that neither an open page nor a kept one outlives it."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.template import engines


@cache
def release() -> str:
    """By content, so that it needs no one to remember a number."""
    folders = map(Path, (*settings.STATICFILES_DIRS, *engines["jinja2"].template_dirs))
    files = sorted(path for folder in folders for path in folder.rglob("*") if path.is_file())
    content = b"".join(path.read_bytes() for path in (*files, settings.RULES_PAGE))
    return sha256(content).hexdigest()[:8]
