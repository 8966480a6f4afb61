"""Reading the host's settings strictly. Each mistake gets one line that says the fix."""

import ipaddress
import os
import secrets
import tempfile
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the templates inside this package. In a clone they are beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str) -> bool:
    value = text(name, "no").lower()
    if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
        raise ImproperlyConfigured(f"{name} is “{value}”. Set it to true or false.")
    return value in ("1", "true", "yes", "on")


def whole(name: str, default: int, highest: int) -> int:
    value = text(name, str(default))
    if not (value.isdecimal() and 1 <= int(value) <= highest):
        raise ImproperlyConfigured(f"{name} is “{value}”. Set it to a number from 1 to {highest}.")
    return int(value)


def data_folder() -> Path:
    usual = platformdirs.user_data_path("nvs-sheets", False) if INSTALLED else ROOT / "data"
    folder = Path(text("NVS_DATA_DIR") or usual).expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK | os.X_OK):
            raise PermissionError(0, "Permission denied")
    except OSError as error:
        raise unwritable(folder, error) from None
    return folder


def unwritable(folder: Path, error: OSError) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"The data folder {folder} cannot be written ({error.strerror}). "
        "Fix that, or set NVS_DATA_DIR to another folder."
    )


def secret_key(folder: Path) -> str:
    """Made once, and readable by its owner only."""
    if given := text("NVS_SECRET_KEY"):
        return given
    file = folder / "secret-key"
    try:
        if not file.exists():
            with tempfile.NamedTemporaryFile("w", dir=folder, delete=False) as draft:
                draft.write(secrets.token_urlsafe(50))
            Path(draft.name).replace(file)
        return file.read_text().strip()
    except OSError as error:
        raise unwritable(folder, error) from None


def public_url() -> str:
    value = text("NVS_PUBLIC_URL").rstrip("/").lower()
    parts = urlsplit(value)
    if value and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            f"NVS_PUBLIC_URL is “{value}”. Set it to an address with no path, "
            "such as https://sheets.example.org."
        )
    # A browser leaves the usual port out of its Origin.
    return value.removesuffix(":443" if parts.scheme == "https" else ":80")


def lan_addresses() -> list[str]:
    """This machine's own, from its interfaces. A home network's comes first."""
    found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
    addresses = [ipaddress.ip_address(str(ip)) for ip in found]
    usable = [str(ip) for ip in addresses if not (ip.is_loopback or ip.is_link_local)]
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10.")))


def sqlite(path: Path | str) -> dict[str, Any]:
    """Writers queue for the lock instead of failing, and a commit is on disk when it returns."""
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return sqlite(folder / "nvs.sqlite3")
    if not url.startswith(("postgres://", "postgresql://", "sqlite://")):
        raise ImproperlyConfigured("DATABASE_URL must start with postgres://. Unset it for SQLite.")
    config: dict[str, Any] = environ.Env.db_url_config(url)
    if url.startswith("sqlite"):
        return sqlite(config["NAME"])
    options = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    return config | {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True, "OPTIONS": options}
