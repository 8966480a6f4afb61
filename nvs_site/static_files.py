"""Joining, hashing and compressing the static files into the data folder."""

import hashlib
import re
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# django-htmx also ships htmx 4 and many extensions.
UNUSED = ["ext", "*-4.*", "htmx-2.js", "django-htmx.js"]
SCRIPT = "js/app.js"
IMPORT = re.compile(r'^import (?:\{[\w, ]+\} from )?"\./(\w+\.js)";\n', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:const|function) (\w+))", re.MULTILINE)


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Serves the script's modules as one file.

    Over HTTP/1.1 a browser fetches six files at a time, so even preloaded, they would make a
    first visit wait two more round trips.
    """

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        source, name = paths[SCRIPT]
        script = joined(Path(source.path(name)), set())
        Path(self.path(SCRIPT)).write_text(script, "utf-8")
        return super().post_process(paths | {SCRIPT: (self, SCRIPT)}, **options)


def joined(module: Path, seen: set[Path]) -> str:
    """What it imports, and then the module in a scope of its own, which only its exports leave."""
    if module in seen:
        return ""
    seen.add(module)
    source = module.read_text("utf-8")
    imported = "".join(joined(module.with_name(name), seen) for name in IMPORT.findall(source))
    exports = "{" + ", ".join(name for _, name in EXPORT.findall(source)) + "}"
    body = EXPORT.sub(r"\1", IMPORT.sub("", source))
    return f"{imported}const {exports} = (() => {{\n{body}return {exports};\n}})();\n"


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
