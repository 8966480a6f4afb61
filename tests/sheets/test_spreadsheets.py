import csv
import io

import pytest

from sheets.errors import Invalid
from sheets.files.menu_csv import read_menu
from tests.people import ok

CLEAN = """\
Name,Kind,HEA,Tolerance,Price,On sale
Crème brûlée,dish,7,,1200,yes
"Fish, grilled",dish,8,,3,no
Sake,drink,,1D4+1,5,yes
Umeshu,drink,,1D8-2,8,yes
Matcha,drink,,N/A,5,yes
"""
EXPECTED = [
    ("Crème brûlée", "dish", 7, 0, 0, 1200, True),
    ("Fish, grilled", "dish", 8, 0, 0, 3, False),
    ("Sake", "drink", 0, 4, 1, 5, True),
    ("Umeshu", "drink", 0, 8, -2, 8, True),
    ("Matcha", "drink", 0, 0, 0, 5, True),
]


def read(raw):
    return [
        (i.name, i.kind, i.hea, i.tolerance_sides, i.tolerance_bonus, i.price, i.on_sale)
        for i in read_menu(raw if isinstance(raw, bytes) else raw.encode())
    ]


def rewritten(change=lambda row: row, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(map(change, csv.reader(CLEAN.splitlines())))
    return text.getvalue()


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows": rewritten().encode("cp1252"),
    "Unicode text": rewritten(delimiter="\t").encode("utf-16"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "semicolons": rewritten(delimiter=";"),
    "a separator hint": "sep=;\n" + rewritten(delimiter=";"),
    "a title": "Food charts, page 124,,,,\n,,,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,,,\n\n"),
    "an empty first column": rewritten(lambda row: ["", *row]),
    "other letter case": CLEAN.replace("Name,Kind,HEA", "NAME,kind,Hea")
    .replace("dish", "Dish")
    .replace("yes", "TRUE"),
    "other order": rewritten(lambda row: row[::-1]),
    "a column of the GM's own": rewritten(lambda row: [*row, "Notes"]),
    "no Kind column": rewritten(lambda row: row[:1] + row[2:]),
    "spaces": CLEAN.replace(",dish,", " , dish , ").replace("Name,", " Name , "),
    "other ways to write a die": CLEAN.replace("1D4+1", "d4 + 1")
    .replace("1D8-2", "1d8−2")
    .replace("N/A", "n/a"),
    "dressed numbers": CLEAN.replace("1200", '"1,200"').replace(",7,", ",7.00,"),
    "German numbers": rewritten(delimiter=";").replace("1200", "1.200,00"),
    "a row of sums": CLEAN + "Total,,15,,1221,\n",
    "a repeated header": CLEAN.replace("Sake,", CLEAN.splitlines()[0] + "\nSake,"),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_menu_as_people_save_it_reads_the_same(how):
    assert read(SAVED[how]) == EXPECTED


@pytest.mark.parametrize("name", ["味噌汁", "Ñoqui", "Œuf", "🍙"])
def test_utf_8_is_never_taken_for_anything_else(name):
    assert read(f"Name,HEA,Price\n{name},3,1\n")[0][0] == name


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace("1D4+1", "2D6"), "Row 4, column Tolerance: Write one die"),
        (
            "Title\n\n" + CLEAN.replace(",8,,3", ",lots,,3"),
            "Row 5, column HEA: Enter a whole number",
        ),
        (CLEAN.replace("1200", "-1"), "Row 2, column Price"),
        (CLEAN.replace("1200", "1.5"), "Row 2, column Price"),
        (CLEAN.replace("1200", "1.000"), "can be read two ways"),
        (CLEAN.replace("1200", ""), "Row 2, column Price: This is empty"),
        (CLEAN.replace("Umeshu", "SAKE"), "Row 5, column Name: SAKE is already in row 4"),
        (CLEAN.replace("Matcha,drink", "Matcha,potion"), "Row 6, column Kind"),
        (CLEAN.replace(",no", ",maybe"), "Row 3, column On sale"),
        (
            CLEAN.replace("Tolerance", "Tolerence"),
            "Row 4, column Tolerance: A drink needs this column",
        ),
        (CLEAN.replace('"Fish, grilled"', "Fish, grilled"), "Row 3: “no” stands under no heading"),
        (CLEAN.replace("Sake,drink,", "Sake,drink,4"), "Row 4, column HEA: Only a dish"),
        (CLEAN.replace("Kind", "Price"), "two Price columns"),
        (CLEAN.partition("\n")[2], "No header row"),
        (CLEAN.partition("\n")[0], "no dishes or drinks"),
        (b"PK\x03\x04rest of a workbook", "Save As"),
        ("Name,HEA,Price\n" + "x,1,1\n" * 501, "a menu holds 500"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_problem_names_its_row_and_column(text, message):
    with pytest.raises(Invalid) as invalid:
        read(text)
    assert message in invalid.value.message


def menu(party):
    return ok(party.gm.get(f"campaigns/{party.id}/menu"))["menu"]


def test_an_import_is_all_or_nothing_and_can_be_undone(party):
    before, path = menu(party), f"campaigns/{party.id}/menu/import"
    assert party.gm.post(path, CLEAN.replace("N/A", "weak")).status_code == 400
    assert menu(party) == before
    ok(party.gm.post(path, CLEAN))
    assert len(menu(party)) == len(before) + 2
    replaced = ok(party.gm.post(f"{path}?replace_all=true", CLEAN))
    assert [item["name"] for item in menu(party)] == [row[0] for row in EXPECTED]
    ok(party.gm.undo(replaced))
    assert len(menu(party)) == len(before) + 2


def test_a_menu_goes_out_and_comes_back_the_same_with_formulas_as_text(party):
    for name in ("=1+1", "'=quoted", "@home", "-ish"):
        party.run("add_to_menu", name=name, hea=1)
    before, file = menu(party), party.gm.get(f"campaigns/{party.id}/menu.csv").content
    assert b"\r\n'=1+1,dish" in file
    ok(party.gm.post(f"campaigns/{party.id}/menu/import", file))
    assert menu(party) == before


def test_the_journal_as_csv_holds_dice_and_changes_and_no_formula(solo):
    solo.do(solo.sheet, "edit", name="=1+1")
    solo.do(solo.sheet, "drink", 4, 2, name="Sake")
    file = solo.get(f"characters/{solo.sheet}/journal.csv").content
    rows = list(csv.DictReader(io.StringIO(file.decode("utf-8-sig"))))
    assert [row["Action"] for row in rows] == ["A new character", "Edit the sheet", "Sake"]
    assert (rows[-1]["Character"], rows[-1]["Changes"]) == ("'=1+1", "Hansatsu: 50 → 45")
    assert rows[-1]["Dice"] == "Tolerance: 1D4 = 4 (typed); Tolerance: GM's 1D4 = 2 (typed)"
