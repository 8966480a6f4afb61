"""The `nvs` command."""

import os
import sys

from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

USAGE = """\
Usage: nvs [--lan | COMMAND]

  (nothing)               migrate if needed, then serve
  --lan                   also serve the phones on this network
  adduser NAME [--admin]  make an account
  resetlink NAME          print a one-time link that sets a new password
  token NAME              print a new API token
  demo                    add a sample campaign
  backup FILE             save the whole site in one file
  restore FILE            bring it back
  help                    list Django's commands, which all work here"""
# These need the tables, and may well be the first thing that a host runs.
NEED_TABLES = ("adduser", "resetlink", "token", "demo")


def main() -> None:
    arguments = sys.argv[1:]
    if arguments in (["-h"], ["--help"]):
        print(USAGE)
        return
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "nvs_site.settings")
    try:
        _run(arguments)
    except ImproperlyConfigured as problem:
        sys.exit(str(problem))
    except OperationalError as problem:
        cause = str(problem).splitlines()[0]
        sys.exit(f"The database cannot be used ({cause}). Check DATABASE_URL and the data folder.")
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    import django
    from django.core.management import execute_from_command_line

    serving = arguments in ([], ["--lan"])
    if arguments == ["--lan"]:
        os.environ["NVS_HOST"] = "0.0.0.0"
    if serving or arguments[0] == "collectstatic":
        os.environ["NVS_STATIC_COLLECTED"] = "true"
    django.setup()

    from nvs_site import serving as server
    from nvs_site.upgrading import migrate_if_needed

    if serving:
        server.serve()
        return
    if arguments[0] in NEED_TABLES:
        migrate_if_needed()
    execute_from_command_line(["nvs", *arguments])
