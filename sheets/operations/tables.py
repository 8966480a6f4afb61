"""Making a table, and whether there is room at one."""

from rules.core.menu import STARTER_MENU
from rules.core.refusal import require
from rules.core.table import Table
from sheets import limits, models
from sheets.access.seats import Seat, require_open
from sheets.storage import saving, shapes

NEW_TABLE = Table(menu=STARTER_MENU)


def create_table(player: models.Player, name: str, table: Table, *, solo: bool = False) -> int:
    """A new campaign, with its GM."""
    columns = {column: getattr(table, column) for column in shapes.TABLE.columns}
    campaign = models.Campaign.objects.create(name=name, solo=solo, **columns)
    models.Membership.objects.create(campaign=campaign, player_id=player.pk, is_gm=True)
    for name, rows in {"menu": table.menu, "ladder": table.ladder}.items():
        saving.save_rows(shapes.TABLE, name, ((campaign.pk, vars(one)) for one in rows))
    return campaign.pk


def create_private_table(player: models.Player, table: Table) -> int:
    return create_table(player, "Playing alone", table, solo=True)


def require_shared(seat: Seat) -> None:
    require(not seat.solo, "This table is for one who plays alone. Found a campaign for company.")


def require_room_at(seat: Seat, count: int) -> None:
    require_shared(seat)
    require_open(seat)
    most = limits.CHARACTERS_PER_CAMPAIGN
    present = models.Character.objects.filter(campaign=seat.campaign_id).count()
    require(present + count <= most, f"A campaign has room for {most} characters.")


def require_room_with(player_id: int) -> None:
    most = limits.CHARACTERS_PER_ACCOUNT
    held = models.Character.objects.filter(player=player_id).count()
    require(held < most, f"An account has room for {most:,} characters. Delete one first.")
