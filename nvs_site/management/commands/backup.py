from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from nvs_site.backups.saving import back_up


class Command(BaseCommand):
    help = "Saves the whole site in one file. The site can keep serving."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, **options: Any) -> str:
        back_up(options["file"])
        return f"Saved the site as {options['file']}"
