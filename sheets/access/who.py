"""Who may do an action or open a page. Each takes a seat, and raises `Forbidden`."""

from sheets.access.seats import Seat, permit


def member(seat: Seat) -> None:
    """Having a seat is enough."""


def gm(seat: Seat) -> None:
    permit(seat.is_gm, "Only the GM can do that.")


def reader(seat: Seat) -> None:
    permit(seat.sees_numbers, "Only the GM reads an NPC's sheet.")


def keeper(seat: Seat) -> None:
    permit(seat.keeps_sheet, "Only this character's player or the GM can do that.")


def trusted_keeper(seat: Seat) -> None:
    keeper(seat)
    permit(seat.trusted, "At this table only the GM can do that.")


def editor(seat: Seat) -> None:
    keeper(seat)
    beyond_help = seat.character.dead or seat.character.dying
    permit(seat.is_gm or not beyond_help, "Only the GM edits one who is dying or dead.")


def owner(seat: Seat) -> None:
    permit(seat.owns or (seat.npc and seat.is_gm), "Only this character's player can do that.")


def player(seat: Seat) -> None:
    permit(seat.owns, "Only this character's player can do that.")


def turn_holder(seat: Seat) -> None:
    up = seat.table.up
    permit(seat.is_gm or (up and up.player_id == seat.player.pk), "It is not your turn.")
