from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from nvs_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Brings back a file that backup made, into SQLite or PostgreSQL."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="over a site with accounts, which is saved first"
        )

    def handle(self, *args: Any, **options: Any) -> str:
        restore(options["file"], replace=options["replace"])
        return f"Restored the site from {options['file']}"
