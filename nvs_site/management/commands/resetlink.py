from nvs_site.accounts.models import Link
from nvs_site.management.accounts import AccountCommand
from nvs_site.server.addresses import address
from sheets.models import Player


class Command(AccountCommand):
    help = "Prints a one-time link with which an account sets a new password."

    def for_account(self, player: Player) -> str:
        return address(Link.issue(Link.Purpose.RESET, player))
