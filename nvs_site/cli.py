"""The `nvs` command."""

import io
import os
import signal
import sys

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, execute_from_command_line
from django.db import DatabaseError

from nvs_site.config.data_folder import writing_to
from nvs_site.database.damage import SiteDamaged, is_damage
from nvs_site.database.locks import site_lock

USAGE = """\
Usage: nvs [--lan | COMMAND]

  (nothing)               migrate if needed, then serve
  --lan                   also serve the phones on this network
  adduser NAME [--admin]  make an account
  resetlink NAME          print a one-time link that sets a new password
  token NAME              print a new API token
  demo                    add a sample campaign
  backup FILE             save the whole site in one file
  restore FILE            bring it back; over a site with accounts, add --replace
  help                    list Django's commands, which all work here"""
# These need the tables, and may well be the first thing that a host runs.
NEED_TABLES = ("adduser", "resetlink", "token", "demo")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        print(USAGE)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nvs_site.settings")
    os.umask(0o077)  # the database is private even in a folder that others can open
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows log file has no room for a QR code
    try:
        if arguments in ([], ["--lan"]):
            _serve(lan=bool(arguments))
        else:
            _run_command(arguments)
    except (ImproperlyConfigured, CommandError) as problem:
        sys.exit(str(problem))
    except DatabaseError as problem:
        if is_damage(problem):
            sys.exit(str(SiteDamaged()))
        cause = str(problem).splitlines()[0]
        sys.exit(f"The database cannot be used ({cause}). Check DATABASE_URL and the data folder.")
    except UnicodeEncodeError:
        sys.exit("Some of what was typed is not valid text. Set the terminal to UTF-8.")
    except KeyboardInterrupt:
        sys.exit(130)


def _serve(*, lan: bool) -> None:
    if lan:
        os.environ["NVS_HOST"] = "0.0.0.0"
    os.environ["NVS_STATIC_COLLECTED"] = "true"
    django.setup()

    from nvs_site.server.starting import serve

    serve()


def _run_command(arguments: list[str]) -> None:
    if arguments[0] == "collectstatic":
        os.environ["NVS_STATIC_COLLECTED"] = "true"
    # Stopped by the system as by Ctrl-C, a backup still clears away its draft.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    django.setup()
    if arguments[0] in NEED_TABLES:
        from nvs_site.backups.upgrading import bring_up_to_date

        with writing_to(settings.DATA_DIR), site_lock(settings.DATA_DIR):
            bring_up_to_date()
    execute_from_command_line(["nvs", *arguments])
