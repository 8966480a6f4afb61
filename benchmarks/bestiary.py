"""The bestiary's rows, with 100 creatures in the GM's."""

from functools import partial

from benchmarks.filling import photo
from benchmarks.row import A_DIALOG, Row
from benchmarks.seeding import STAT_BLOCK, USUAL, World
from sheets.files.portrait import read_portrait
from sheets.models import BestiaryEntry


def stat_blocks(name: str) -> str:
    return "\n".join(f"{name} {n} 40/3/1/2/2/2/3/2/1, Club 4, Dart 1 (x6)" for n in range(100))


def stocked(world: World) -> None:
    world.gm.post("bestiary/import", file=stat_blocks("Bandit").encode())
    world.creature_id = BestiaryEntry.objects.latest("pk").pk
    BestiaryEntry.objects.filter(pk=world.creature_id).update(portrait=read_portrait(photo()))


row = partial(Row, who="gm", given=stocked, sizes={USUAL: None})
dialog = partial(row, shows=A_DIALOG, htmx_page="bestiary")
post = partial(row, method="POST")
tap = partial(post, htmx_page="bestiary")
WOLVES = stat_blocks("Wolf")
A_FILE = {"file": WOLVES.encode()}

BESTIARY = [
    row("Bestiary", "bestiary", "Bandit 23"),
    row("Bestiary as CSV", "bestiary-csv", "Bandit 99"),
    row("A creature's portrait", "creature-portrait", "JFIF"),
    dialog("New creature's dialog", "bestiary-add"),
    dialog("A creature's dialog", "creature"),
    dialog("Dialog to delete a creature", "creature-delete"),
    dialog("Dialog to paste", "bestiary-paste"),
    dialog("Dialog to import", "bestiary-import"),
    tap("Add a creature", "bestiary-add", "→bestiary", fields=STAT_BLOCK | {"name": "Oni"}),
    tap("Edit a creature", "creature", "→bestiary", fields={"weapons": "Spear 6"}),
    tap("Delete a creature", "creature-delete", "→bestiary"),
    tap("Paste 100 creatures", "bestiary-paste", "→bestiary", fields={"text": WOLVES}),
    tap("Import 100 creatures", "bestiary-import", "→bestiary", fields=A_FILE),
    row("List creatures, API", "api-bestiary", "Bandit 99"),
    row("Bestiary as CSV, API", "api-bestiary-csv", "Bandit 99"),
    post("Import 100 creatures, API", "api-bestiary-import", "Wolf 99", fields=A_FILE),
    post("Delete a creature, API", "api-bestiary-delete", "deleted", fields={"name": "Bandit 1"}),
]
