"""HEA over game time, as the points of an SVG."""

from typing import Any, NamedTuple

from django.db.models import Q

from rules.core.limits import KNOCKOUT_HEA
from sheets.access.seats import Seat
from sheets.models import Line
from sheets.storage.prepared import mostly_true, prepared

WIDTH, HEIGHT = 600, 160
MOST_LINES = 100


class Chart(NamedTuple):
    line: str
    area: str
    knockout_y: float
    first_hour: int
    last_hour: int
    top: int
    lowest: int


@prepared
def _trails(character_id: int, campaign_id: int) -> Any:
    """Only this table's lines: another table's are on another clock."""
    standing_here = mostly_true(Q(entry__campaign=campaign_id, entry__undone_by=""))
    lines = Line.objects.filter(standing_here, character=character_id, trail__isnull=False)
    return lines.order_by("-entry_id").values_list("trail")[:MOST_LINES]


def hea_chart(seat: Seat) -> Chart:
    one = seat.character
    now = seat.table.hour - one.downtime_hours
    trails = reversed(_trails(one.id, seat.campaign_id))
    points = [(min(hour, now), hea) for (trail,) in trails for hour, hea in trail]
    points = [*points, (now, one.hea)]
    first, top = min(hour for hour, _ in points), max(one.hea_max, *(hea for _, hea in points))

    def y(hea: int) -> float:
        return round(HEIGHT * (1 - hea / top), 1)

    # Each hour has a width, and its changes share it, so that a fight is not one vertical line.
    in_hour: dict[int, list[int]] = {}
    for hour, hea in points:
        in_hour.setdefault(hour, []).append(hea)
    hour_width = WIDTH / (now - first + 1)
    steps = [
        f"H{(hour - first + place / len(values)) * hour_width:.1f}V{y(hea)}"
        for hour, values in sorted(in_hour.items())
        for place, hea in enumerate(values)
    ]
    line = f"M0 {y(points[0][1])}{''.join(steps)}H{WIDTH}"
    lowest = min(hea for _, hea in points)
    return Chart(line, f"{line}V{HEIGHT}H0Z", y(KNOCKOUT_HEA), first, now, top, lowest)
