"""The bestiary as a spreadsheet, out and in."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import islice

from rules.core.words import folded
from sheets.files.bestiary.reading import NEEDED, Reading, require_room_for
from sheets.files.menu_csv import SUMS
from sheets.files.spreadsheet import (
    ROWS_ABOVE_THE_HEADER,
    SEPARATORS,
    Layout,
    Row,
    read_spreadsheet,
)
from sheets.files.text import to_csv
from sheets.forms.gear_text import write_gear
from sheets.forms.pickers import as_people_sort
from sheets.limits import SPREADSHEET_COLUMNS
from sheets.operations.bestiary import MOST_CREATURES
from sheets.storage.creatures import GEAR_LISTS, NINE_NUMBERS, Creature, facts_of

BESTIARY = Layout(
    {
        "name": ("Name", "creature"),
        "hea_max": ("HEA", "hea max", "maximum hea", "health", "health points"),
        "base_car": ("CAR", "carry"),
        "base_phb": ("PhB", "ph b", "physical beauty"),
        "base_mov": ("MOV", "movement"),
        "base_awa": ("AWA", "awareness"),
        "base_def": ("DEF", "defense", "defensive"),
        "base_str": ("STR", "strength"),
        "base_sta": ("STA", "stamina"),
        "base_ste": ("STE", "stealth"),
        "ki_max": ("Ki", "ki max", "ki energy"),
        "hansatsu": ("Hansatsu", "money"),
        "weapons": ("Weapons", "weapon"),
        "techniques": ("Techniques", "technique"),
        "armor": ("Armor", "armour"),
        "gear": ("Gear", "other gear", "items"),
        "reward_experience": ("Reward experience", "rewardexperience", "experience", "exp", "xp"),
        "reward_ki": ("Reward Ki", "rewardki", "ki reward"),
        "ally": ("Ally",),
        "reacts": ("Reacts",),
        "reaction_modifier": ("Reaction modifier", "reactionmodifier"),
        "scars": ("Scars",),
        "group": ("Group",),
        "discipline": ("Discipline",),
        "belt": ("Belt",),
        "first_quirk": ("First quirk", "firstquirk"),
        "second_quirk": ("Second quirk", "secondquirk"),
        "abilities": ("Abilities",),
        "notes": ("Notes", "note"),
    },
    required=NEEDED,
    most_rows=MOST_CREATURES,
)
HEADER = [names[0] for names in BESTIARY.headings.values()]
# A line of notes with ten numbers is then too short to pass for a row behind an open quote.
AS_DOWNLOADED = replace(BESTIARY, required=tuple(BESTIARY.headings))
BETWEEN_CELLS = re.compile(f"[{''.join(SEPARATORS)}]")
LONGEST_HEADER = 2_000


def write_bestiary(creatures: Iterable[Creature]) -> bytes:
    in_order = sorted(creatures, key=lambda one: as_people_sort(one.npc.name))
    rows = ([_cell(facts[key]) for key in BESTIARY.headings] for facts in map(facts_of, in_order))
    return to_csv([HEADER, *rows])


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return write_gear(value) if isinstance(value, tuple) else value


def is_a_table(text: str) -> bool:
    """Whether it has something like our header, though columns may be missing."""
    lines = (line[0][:LONGEST_HEADER] for line in re.finditer(r"\w[^\r\n]*", text))
    for line in islice(lines, ROWS_ABOVE_THE_HEADER + 1):
        cells = BETWEEN_CELLS.split(line.replace('"', ""), SPREADSHEET_COLUMNS)
        columns = set(map(BESTIARY.column, set(cells))) - {None}
        if "name" in columns and len(columns) > 1:
            return True
    return False


def read_table(raw: bytes, encoding: str = "") -> Reading:
    layout = AS_DOWNLOADED if raw.startswith(to_csv([HEADER])) else BESTIARY
    sheet = read_spreadsheet(raw, layout, encoding)
    reading = Reading(sheet.marks)
    for heading in sheet.other_headings:
        reading.passed_over.add(f"The column “{heading[:40]}”.")
    rows = []
    for row in sheet.rows:
        if _is_a_sum(row):
            reading.passed_over.add(f"Row {row.number}, a sum.")
        elif _is_a_caption(row):
            reading.passed_over.add(f"Row {row.number}, which has no name and no numbers.")
        else:
            rows.append(row)
    require_room_for(len(rows), (row.cells[key] for row in rows for key in GEAR_LISTS))
    for row in rows:
        reading.add(f"Row {row.number}", row.cells)
    return reading


def _is_a_caption(row: Row) -> bool:
    """Such as a row of units, or a ruled line."""
    numbers = "".join(row.cells[key] for key in NINE_NUMBERS)
    return not (re.search(r"\w", row.cells["name"]) or re.search(r"\d", numbers))


def _is_a_sum(row: Row) -> bool:
    """With a word under Reacts, it is a creature that happens to be called Total."""
    return folded(row.cells["name"][:20]).rstrip(":") in SUMS and not row.cells["reacts"].isalpha()
