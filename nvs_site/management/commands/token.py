from nvs_site.management.accounts import AccountCommand
from sheets.models import Player, Token


class Command(AccountCommand):
    help = "Prints a new API token for an account."

    def for_account(self, player: Player) -> str:
        return Token.issue(player, "From the command line")
