"""The rows of a campaign's file."""

from dataclasses import replace

from benchmarks.client import send_in_process
from benchmarks.row import A_DIALOG, Row
from benchmarks.seeding import CAMPAIGN, World

EXPORT = Row("Export a campaign, API", "api-export-campaign", '"left_out":', who="gm")


def exported(world: World) -> None:
    world.file = send_in_process(EXPORT.request(world)).text.encode()


IMPORT = Row(
    "Import a campaign, API",
    "api-import-campaign",
    CAMPAIGN,
    "POST",
    who="gm",
    fields={"file": lambda world: world.file},
    given=exported,
)
MOVING = [
    replace(EXPORT, name="Export a campaign", route="export-campaign"),
    EXPORT,
    Row("The import's dialog", "import-campaign", A_DIALOG, htmx_page="home", who="gm"),
    replace(IMPORT, name="Import a campaign", route="import-campaign", shows="→board"),
    IMPORT,
]
