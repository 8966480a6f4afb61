"""Each budget, at exactly the size for which it is set."""

from dataclasses import replace

from benchmarks.requests import budgets, uses
from benchmarks.requests.action_rows import SHEET, TABLE, Place
from benchmarks.requests.api_rows import API_UNDO
from benchmarks.requests.page_rows import BOARD, UNDO
from benchmarks.requests.page_rows import SHEET as SHEET_PAGE
from benchmarks.requests.row import Row
from benchmarks.requests.situations import laid_low
from benchmarks.requests.uses import Use
from benchmarks.seeding.world import LONG_JOURNAL, USUAL, Size

FULL_PACK = USUAL._replace(items=100)
CROWD = USUAL._replace(party=60)
BATTLE = USUAL._replace(fighters=20)
SIX = (USUAL, LONG_JOURNAL)
ALONE = tuple(size._replace(party=1) for size in SIX)

# One who plays alone has the table's controls on their sheet, as a fighter has the attack.
TABLE_FROM_A_SHEET = replace(TABLE, page="sheet", usual_doer="player")
SKIP = Use({"hours": 30 * 24}, [laid_low])


def _held(name: str, row: Row, budget: int, *sizes: Size) -> Row:
    return replace(row, name=name, sizes=sizes, budgets=dict.fromkeys(sizes, budget))


def _skips(name: str, place: Place, budget: int, *sizes: Size) -> list[Row]:
    """Unless the skip reached the discharge, it did not do its work."""
    both = {name: place.tap("advance", SKIP), f"{name}, API": place.call("advance", SKIP)}
    return [
        _held(title, replace(row, shows="Discharged"), budget, *sizes)
        for title, row in both.items()
    ]


def headlines() -> list[Row]:
    drink, hour = ("drink", uses.ON_A_SHEET["drink"]), ("advance", Use({"hours": 1}))
    attack, alone = ("attack", uses.ATTACK), TABLE_FROM_A_SHEET
    return [
        _held("Sheet", SHEET_PAGE, budgets.SHEET, *SIX),
        _held("Sheet, playing alone", SHEET_PAGE, budgets.SHEET, *ALONE),
        _held("Sheet with 100 items", SHEET_PAGE, budgets.SHEET_WITH_100_ITEMS, FULL_PACK),
        _held(
            "Gear tab with 100 items",
            Row("", "sheet-gear", "Keepsake 99"),
            budgets.SHEET_WITH_100_ITEMS,
            FULL_PACK,
        ),
        _held("Board of 6", BOARD, budgets.BOARD_OF_6, *SIX),
        _held("Board of 60", BOARD, budgets.BOARD_OF_60, CROWD),
        _held("A drink", SHEET.tap(*drink), budgets.ACTION, *SIX),
        _held("A drink, API", SHEET.call(*drink), budgets.API_ACTION, *SIX),
        _held("Undo", UNDO, budgets.ACTION, *SIX),
        _held("Undo, API", API_UNDO, budgets.API_ACTION, *SIX),
        _held("An hour passes for one", alone.tap(*hour), budgets.ACTION, *ALONE),
        _held("An hour passes for one, API", alone.call(*hour), budgets.API_ACTION, *ALONE),
        *_skips("30-day skip for one", alone, budgets.SKIP_FOR_ONE, *ALONE),
        *_skips("30-day skip for six", TABLE, budgets.SKIP_FOR_SIX, *SIX),
        _held(
            "Attack in a fight of 20, from the board", TABLE.tap(*attack), budgets.ATTACK, BATTLE
        ),
        _held("Attack in a fight of 20, from a sheet", alone.tap(*attack), budgets.ATTACK, BATTLE),
        _held("Attack in a fight of 20, API", TABLE.call(*attack), budgets.ATTACK, BATTLE),
    ]
