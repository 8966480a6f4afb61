"""Starting the real server."""

import socket

import segno
import uvicorn
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import connection
from uvicorn.supervisors import Multiprocess

from nvs_site.accounts.models import Link
from nvs_site.backups.upgrading import bring_up_to_date
from nvs_site.config.data_folder import writing_to
from nvs_site.database.locks import site_lock
from nvs_site.discord import sender
from nvs_site.server import housekeeping
from nvs_site.server.addresses import address
from nvs_site.static_files import collect_if_changed
from sheets.models import Player


def serve() -> None:
    listener = _listen()
    with writing_to(settings.DATA_DIR), site_lock(settings.DATA_DIR):
        bring_up_to_date()
        collect_if_changed()
    _welcome()
    connection.close()
    housekeeping.start()
    sender.start()

    config = uvicorn.Config(
        "nvs_site.asgi:application",
        workers=settings.WORKERS,
        forwarded_allow_ips=settings.TRUSTED_PROXIES,
        lifespan="off",
        log_config=None,
        access_log=False,  # addresses hold invite codes
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=2,
        timeout_worker_healthcheck=30,  # a small machine's workers are slow to start, not hung
        ws="websockets-sansio",
        ws_max_size=1024,
        ws_per_message_deflate=False,
    )
    if settings.WORKERS > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run([listener])


def _listen() -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.HOST else socket.AF_INET
    try:
        listener = socket.create_server(
            (settings.HOST, settings.PORT),
            family=family,
            backlog=2048,
            dualstack_ipv6=settings.HOST == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise ImproperlyConfigured(
            f"Cannot listen on {settings.HOST}, port {settings.PORT} ({cause}). "
            "Stop what is using it, or set NVS_PORT or NVS_HOST to another."
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _welcome() -> None:
    print(f"Ninja vs. Samurai sheets: {settings.PUBLIC_URL or settings.LOCAL_URL}/")
    if settings.SHARED_URL and not settings.PUBLIC_URL:
        print(f"On this network: {settings.SHARED_URL}/")
        segno.make(f"{settings.SHARED_URL}/").terminal(compact=True)
        for other in settings.ADAPTERS[1:]:
            print(f"Or, through {other.name}: http://{other.address}:{settings.PORT}/")
    if not Player.objects.filter(is_superuser=True).exists():
        print("Open this one-time link to make the first account, the admin:")
        print(f"  {address(Link.issue(Link.Purpose.SETUP))}")
    print("Ctrl-C stops it.", flush=True)
