"""When Promote is offered."""

from rules.core.needs import require_awake
from rules.core.scene import Scene
from rules.sheet import promotion
from sheets.access.seats import Seat
from sheets.forms.promotion import require_a_known_step


def a_belt_within_reach(seat: Seat, scene: Scene) -> None:
    """The GM can enter any step, and so is always offered it."""
    require_awake(seat.character)
    if not seat.is_gm:
        require_a_known_step(step := promotion.next_step(seat.table, seat.character))
        assert step
        promotion.promote(seat.table, scene, seat.character, step)
