"""What the commands about one account share."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from rules.core.refusal import Refused
from sheets.models import Player


class AccountCommand(BaseCommand):
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, **options: Any) -> str:
        try:
            player = Player.objects.get_by_natural_key(options["name"])
            if not player.is_active:
                raise CommandError(f"The account {player.username} is disabled.")
            return self.for_account(player)
        except Player.DoesNotExist:
            raise CommandError(f"There is no account {options['name']}. Use adduser.") from None
        except Refused as refusal:
            raise CommandError(refusal.message) from None

    def for_account(self, player: Player) -> str:
        raise NotImplementedError
