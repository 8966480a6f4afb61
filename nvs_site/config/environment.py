"""Reading the host's settings strictly. Each mistake gets one line that says the fix."""

import ipaddress
import os
import re
import secrets
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import environ
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from nvs_site.config.data_folder import folder_lock, writing_to
from sheets.access.webhook_addresses import as_a_prefix

PACKAGE = Path(__file__).resolve().parent.parent
# A wheel carries the templates inside this package. In a clone they are beside it.
INSTALLED = (PACKAGE / "templates").is_dir()
ROOT = PACKAGE if INSTALLED else PACKAGE.parent

PUBLIC_URL = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/*")
# The last is how IPv4's loopback looks to a server that listens on “::”.
LOOPBACK = "127.0.0.1,::1,::ffff:127.0.0.1"
DISCORD = ",".join(
    f"https://{name}/api/webhooks/"
    for name in ("discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com")
)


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
    try:
        folder = Path(text("NVS_DATA_DIR") or usual).expanduser().resolve()
    except RuntimeError:  # a “~” that stands for nobody's home
        raise ImproperlyConfigured("NVS_DATA_DIR cannot be found. Set it to a full path.") from None
    with writing_to(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(folder, os.W_OK | os.X_OK):
            raise PermissionError(0, "Permission denied")
    return folder


def secret_key(folder: Path) -> str:
    """Made once, and readable by its owner only."""
    if given := text("NVS_SECRET_KEY"):
        return given
    file = folder / "secret-key"

    def kept() -> str:
        return file.read_text().strip() if file.exists() else ""

    with writing_to(folder):
        if not kept():
            with folder_lock(folder):
                if not kept():  # nor made by a process that started with this one
                    file.touch(0o600)
                    file.write_text(secrets.token_urlsafe(50))
        return kept()


def host() -> str:
    value = text("NVS_HOST", "127.0.0.1")
    if not re.fullmatch(r"[\w.:%-]+", value, re.ASCII):
        raise ImproperlyConfigured(f"NVS_HOST is “{value}”. Set it to an address, such as 0.0.0.0.")
    return value


def public_url() -> str:
    """Spelled as a browser spells its Origin: in lower-case ASCII, without the usual port."""
    value = text("NVS_PUBLIC_URL")
    if not value:
        return ""
    with suppress(UnicodeError):
        if parts := PUBLIC_URL.fullmatch(value.lower()):
            scheme, name, port = parts.groups("")
            usual = ":443" if scheme == "https" else ":80"
            return f"{scheme}://{name.encode('idna').decode()}{'' if port == usual else port}"
    raise ImproperlyConfigured(
        f"NVS_PUBLIC_URL is “{value}”. Set it to an address with no path, "
        "such as https://sheets.example.org."
    )


def trusted_proxies() -> list[str]:
    """uvicorn would take a mistyped address in silence, and trust nobody."""
    value = text("NVS_TRUSTED_PROXIES", LOOPBACK)
    if value == "*":
        return [value]
    try:
        return [str(ipaddress.ip_network(one.strip(), strict=False)) for one in value.split(",")]
    except ValueError:
        raise ImproperlyConfigured(
            f"NVS_TRUSTED_PROXIES is “{value}”. Set it to IP addresses or networks, "
            "such as 10.0.0.5,172.17.0.0/16."
        ) from None


def webhook_prefixes() -> list[str]:
    value = text("NVS_WEBHOOK_PREFIXES", DISCORD)
    if value.lower() == "none":
        return []
    prefixes = [as_a_prefix(one) for one in value.replace(",", " ").split()]
    if not (prefixes and all(prefixes)):
        raise ImproperlyConfigured(  # without the value, which may be a whole secret address
            "NVS_WEBHOOK_PREFIXES cannot be read. Set it to none, or to the beginnings of "
            "addresses, with commas, such as https://discord.com/api/webhooks/."
        )
    return list(filter(None, prefixes))


def sqlite(path: Path | str) -> dict[str, Any]:
    """Writers queue for the lock instead of failing, and a commit is on disk when it returns."""
    return {
        "ENGINE": "nvs_site.database.sqlite3",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    }


def database(folder: Path) -> dict[str, Any]:
    url = text("DATABASE_URL")
    if not url:
        return sqlite(folder / "nvs.sqlite3")
    config: dict[str, Any] = {}
    if url.startswith(("postgres://", "postgresql://", "sqlite://")):
        with suppress(ValueError):
            config = environ.Env.db_url_config(url)
    if config.get("NAME") in (None, "", ":memory:"):
        raise ImproperlyConfigured(  # without the value, which may hold a password
            "DATABASE_URL must look like postgres://USER:PASSWORD@HOST/NAME. Unset it for SQLite."
        )
    if url.startswith("sqlite"):
        return sqlite(config["NAME"])
    if not find_spec("psycopg"):
        raise ImproperlyConfigured(
            "DATABASE_URL needs PostgreSQL's driver. Add it with: pip install 'psycopg[binary]'"
        )
    # Planning a query costs the server more than running it, so those in steady use are prepared.
    prepared = {"server_side_binding": True, "prepare_threshold": 2}
    options = {"connect_timeout": 5, **prepared, **config.get("OPTIONS", {})}
    return config | {
        "ENGINE": "nvs_site.database.postgresql",
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "OPTIONS": options,
    }
