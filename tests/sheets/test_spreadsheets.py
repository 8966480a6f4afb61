import csv
import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.core.menu import MenuItem
from sheets.errors import Invalid
from sheets.files.forms import MenuFileForm
from sheets.files.menu_csv import read_menu
from sheets.files.text import to_csv
from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in

CLEAN = """\
Name,Kind,HEA,Tolerance,Price,On sale
Crème brûlée,dish,7,,1200,yes
"Fish, grilled",dish,8,,3,no
Sake,drink,,1D4+1,5,yes
Umeshu,drink,,1D8-2,8,yes
Matcha,drink,,N/A,5,yes
"""
NOTED = "Name,HEA,Price,Notes\n"
EXPECTED = [
    ("Crème brûlée", "dish", 7, 0, 0, 1200, True),
    ("Fish, grilled", "dish", 8, 0, 0, 3, False),
    ("Sake", "drink", 0, 4, 1, 5, True),
    ("Umeshu", "drink", 0, 8, -2, 8, True),
    ("Matcha", "drink", 0, 0, 0, 5, True),
]


def read(raw, menu=(), encoding=""):
    return [
        (i.name, i.kind, i.hea, i.tolerance_sides, i.tolerance_bonus, i.price, i.on_sale)
        for i in read_menu(raw if isinstance(raw, bytes) else raw.encode(), encoding).items(menu)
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
    "notes of several lines": rewritten(
        lambda row: [*row, 'Notes:\nhot, "sweet", and, so, on, on']
    ),
    "a quotation mark within a note": CLEAN.replace("\n", ',a 12" bowl\n'),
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
        (CLEAN.replace("1200", ""), "Row 2, column Price: A new item needs its price"),
        (CLEAN.replace("Umeshu", "SAKE"), "Row 5, column Name: SAKE is already in row 4"),
        (CLEAN.replace("Matcha,drink", "Matcha,potion"), "Row 6, column Kind"),
        (CLEAN.replace(",no", ",maybe"), "Row 3, column On sale"),
        (
            CLEAN.replace("Tolerance", "Tolerence"),
            "Row 4, column Tolerance: A new drink needs its Tolerance",
        ),
        (CLEAN.replace('"Fish, grilled"', "Fish, grilled"), "Row 3: “no” stands under no heading"),
        (CLEAN.replace("Sake,drink,", "Sake,drink,4"), "Row 4, column HEA: Only a dish"),
        (CLEAN.replace("Kind", "Price"), "two Price columns"),
        (CLEAN.partition("\n")[2], "No header row"),
        (CLEAN.partition("\n")[0], "no dishes or drinks"),
        (b"PK\x03\x04rest of a workbook", "Save As"),
        ("Name,HEA,Price\n" + "x,1,1\n" * 501, "a menu holds 500"),
        ("Name,HEA,Price\n" + "x,1,1\n" * 5_000, "more than 500 rows"),
        ("Name,HEA,Price\n" + ",\n" * 30_000, "more than 20,000 lines"),
        ("Name,HEA,Price\n" + "x,1,1\n" * 200_000, "over 1 MB"),
        ("Name,HEA,Price\n" + "x," * 300, "more than 256 columns"),
        ("Name,HEA,Price\nTotal,15,1221\n", "no dishes or drinks"),
        ("Name,Price\nEel,1\n", "Row 2, column Kind: A new item needs"),
        ("Name,Kind,Price\nEel,dish,1\n", "Row 2, column HEA: A new dish needs"),
        (CLEAN.replace("1D4+1", ""), "Row 4, column Tolerance: A new drink needs"),
        (CLEAN.replace("yes", "x").replace(",no", ","), "Row 3, column On sale: Other rows"),
        ("Name;HEA;Price\nEel;1;5,000\n", "can be read two ways"),
        (NOTED + 'Eel,1,1,"fresh\nTofu,2,2,\n', "Row 2: A quotation mark is not closed"),
        (NOTED + 'Eel,1,1,"fresh\nTofu,2,2,"soft"\n', "Row 2: A quotation mark"),
        (NOTED + 'Eel,1,1,"\nTofu,2,2,"\nSoba,3,3,\n', "Row 2: A quotation mark"),
        (NOTED + 'Eel,1,1,\nTofu,2,2,"soft', "Row 3: A quotation mark"),
        (NOTED + 'Eel,1,1,"\n' + "Tofu,2,2,\n" * 15_000, "Row 2 has a quotation mark"),
        ('Name,HEA,Price,"Notes\nEel,1,1,\n', "Row 1: A quotation mark"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_problem_names_its_row_and_column(text, message):
    with pytest.raises(Invalid) as invalid:
        read(text)
    assert message in invalid.value.message


KNOWN = (
    MenuItem(name="Sake", kind="drink", price=5, tolerance_sides=4, tolerance_bonus=1),
    MenuItem(name="Soba", kind="dish", price=2, hea=6, on_sale=False),
)
SAKE, SOBA = ("Sake", "drink", 0, 4, 1, 5, True), ("Soba", "dish", 6, 0, 0, 2, False)
HEADER = CLEAN.partition("\n")[0]


@pytest.mark.parametrize(
    ("text", "items"),
    [
        ("Name,Price\nSake,5\nSoba,2", [SAKE, SOBA]),
        (f"{HEADER}\nSake,,,,,\nSoba", [SAKE, SOBA]),
        (f"{HEADER}\nSake,drink,,,5,\nSoba,dish,,,2,", [SAKE, SOBA]),
        (f"{HEADER}\nSake,,0,,,\nSoba,,,N/A,,", [SAKE, SOBA]),
        (f"{HEADER}\nSake,,,N/A,0,no", [("Sake", "drink", 0, 0, 0, 0, False)]),
        (f"{HEADER}\nSoba,drink,,1D6,,", [("Soba", "drink", 0, 6, 0, 2, False)]),
        (f"{HEADER}\nTotal,dish,1,,1,", [("Total", "dish", 1, 0, 0, 1, True)]),
    ],
)
def test_what_a_row_leaves_unsaid_stays_as_it_is(text, items):
    assert read(text, KNOWN) == items


def test_a_dish_that_becomes_a_drink_needs_its_tolerance():
    with pytest.raises(Invalid, match="needs its Tolerance"):
        read(f"{HEADER}\nSoba,drink,,,,", KNOWN)


def test_a_file_is_read_with_no_seat():
    form = MenuFileForm({"file": CLEAN.encode(), "_form": "1"})
    assert form.is_valid()
    assert len(form.read.rows) == 5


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


def test_replacing_keeps_what_the_file_leaves_unsaid(party):
    party.run("edit_menu_item", name="Sake", on_sale=False)
    [sake] = [item for item in menu(party) if item["name"] == "Sake"]
    ok(party.gm.post(f"campaigns/{party.id}/menu/import?replace_all=true", "Name,Price\nSake,9"))
    assert menu(party) == [sake | {"price": 9}]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("味噌汁", "Shift_JIS"), ("スシ", "Shift_JIS"), ("Борщ", "windows-1251")],
)
def test_the_api_saves_no_name_on_an_assumed_encoding(party, name, encoding):
    file = f"Name,HEA,Price\n{name},3,1\n".encode(encoding)
    path = f"campaigns/{party.id}/menu/import?replace_all=true"
    assert "add encoding=" in party.gm.post(path, file).json()["message"]
    assert "not in utf-8" in party.gm.post(f"{path}&encoding=utf-8", file).json()["message"]
    assert "Use one of" in party.gm.post(f"{path}&encoding=rot13", file).json()["message"]
    ok(party.gm.post(f"{path}&encoding={encoding}", file))
    assert [item["name"] for item in menu(party)] == [name]


def choose(party, raw, **fields):
    file = SimpleUploadedFile("menu.csv", raw)
    return party.gm.tap(f"/campaigns/{party.id}/do/load_menu/", _form="1", file=file, **fields)


def tap_again(party, dialog, **changes):
    return party.gm.tap(f"/campaigns/{party.id}/do/load_menu/", **fields_in(dialog.text) | changes)


def test_a_page_shows_what_will_change_and_saves_on_the_second_tap(party):
    before = menu(party)
    file = b"Name,HEA,Price,Cook\n<i>Eel,9,6,Ito\nSake,,25\nSoba,6,2\nTotal,15,33\n"
    shown = choose(party, file, replace_all="on")
    assert (shown.status_code, menu(party)) == (200, before)
    for words in ("1 to add, 1 to change, 21 to remove", "&lt;i&gt;Eel", "5 → 25 Hansatsu"):
        assert words in shown.text
    for words in ("1 unchanged", "Umeshu", "column “Cook”", "row 5, a sum"):
        assert words in shown.text
    tap_again(party, shown)
    assert [(one["name"], one["price"]) for one in menu(party)] == [
        *(("<i>Eel", 6), ("Sake", 25), ("Soba", 2))
    ]


def test_a_second_tap_never_saves_what_was_not_shown(party):
    shown = choose(party, b"Name,Price\nSake,25\n")
    party.run("edit_menu_item", name="Sake", price=7)
    before = menu(party)
    shown = tap_again(party, shown)
    assert "7 → 25 Hansatsu" in shown.text
    assert "22 to remove" in tap_again(party, shown, replace_all="on").text
    assert menu(party) == before


def test_a_page_shows_garbled_names_and_takes_the_encoding_without_the_file_again(party):
    shown = choose(party, "Name,HEA,Price\n味噌汁,3,1\n".encode("shift_jis"))
    assert "If a name looks wrong" in shown.text
    wrong = tap_again(party, shown, encoding="utf-8")
    assert wrong.status_code == 400
    shown = tap_again(party, wrong, encoding="shift_jis")
    assert "味噌汁" in shown.text
    tap_again(party, shown)
    assert menu(party)[-1]["name"] == "味噌汁"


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


def test_the_api_reads_western_spelling_with_no_encoding_named(party):
    file = "Name,HEA,Price\nCrème brûlée,3,1\n".encode("cp1252")
    ok(party.gm.post(f"campaigns/{party.id}/menu/import?replace_all=true", file))
    assert [item["name"] for item in menu(party)] == ["Crème brûlée"]


@pytest.mark.parametrize("cell", ["=1", "+1", "-1", "@a", "\t1", "\r1", "＝1", "'=1", '=a,"b"\n'])
@pytest.mark.parametrize("place", range(4))
def test_a_formula_is_made_text_wherever_it_stands(cell, place):
    cells = ["", "a", "", ""]
    cells[place] = cell
    written = to_csv([cells[:2], cells[2:]], first=False).decode()
    first, second = csv.reader(io.StringIO(written, newline=""))
    assert (first + second)[place] == f"'{cell}"
