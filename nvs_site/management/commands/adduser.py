import os
import sys
from getpass import getpass
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from nvs_site.accounts.forms import SignUpForm


class Command(BaseCommand):
    help = "Makes an account. The password comes from NVS_PASSWORD, or else a prompt."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("--admin", action="store_true", help="may manage the site's accounts")

    def handle(self, *args: Any, **options: Any) -> str:
        password = again = os.environ.get("NVS_PASSWORD")
        if not password:
            if not sys.stdin.isatty():
                raise CommandError("There is no terminal to ask at. Set NVS_PASSWORD.")
            try:
                password, again = getpass("Password: "), getpass("Password again: ")
            except EOFError:
                raise CommandError("No password was given.") from None
        form = SignUpForm({"username": options["name"], "password1": password, "password2": again})
        if not form.is_valid():
            raise CommandError(" ".join(str(e) for errors in form.errors.values() for e in errors))
        form.instance.is_superuser = options["admin"]
        return f"Made the account {form.save().username}."
