"""Sessions, recaps, the story, the folded journal, the search, notes and belts."""

from types import SimpleNamespace

import pytest

from sheets.journal.reading import Part
from sheets.models import Entry, Line, Words
from sheets.telling.recap import recap
from tests.people import ok
from tests.sheets.forms_on_a_page import fields_in
from tests.sheets.test_secrets import all_that_ann_can_fetch
from tests.sheets.visiting import soup


def sessions(party, person=None):
    return ok((person or party.gm).get(f"campaigns/{party.id}/sessions"))["sessions"]


def found(party, person, words):
    return [
        one["text"] for one in ok(person.get(f"campaigns/{party.id}/journal", q=words))["entries"]
    ]


def words(element):
    return " ".join(element.get_text(" ").split())


def says(party, person, text, **fields):
    return person.do_at(party.id, "story", text=text, **fields)["entry"]["id"]


@pytest.fixture
def evening(party):
    """One session: a march, an ambush that Benkei barely survives, and a promotion."""
    party.ann.do(party.akira, "edit", group="Katsunoka")
    party.run("start_session", title="The ford")
    says(party, party.ann, "We take the mountain road")
    party.run("journey", days=2)
    party.gm.undo(party.gm.do(party.akira, "damage", amount=105))
    party.run("add_npcs", name="Bandit", hea_max=15, count=2)
    bandits = [one["id"] for one in party.gm.table(party.id)["characters"][2:]]
    party.run("start_fight", 9, 5, 12, 1, characters=[party.akira, party.benkei, *bandits])
    party.run("attack", 6, 1, target=party.benkei, damage=110)
    party.ben.do(party.benkei, "fortitude_test", 6, 1)
    party.run("end_turn")
    for bandit in bandits:
        party.run("attack", 6, 1, target=bandit, damage=9)
    party.run("end_fight", experience=40)
    says(party, party.gm, "The monk paid the bandits", secret=True)
    party.gm.do(party.npc("Yurei", hidden=True), "damage", amount=105)
    party.ann.do(party.akira, "promote")
    party.ann.do(party.akira, "spend", amount=5)
    party.run("end_session", hours=48)
    return party


def test_a_recap_reads_as_prose_and_leaves_out_the_undone_and_the_secret(evening):
    [session] = sessions(evening, evening.ann)
    assert (session["number"], session["title"]) == (1, "The ford")
    assert session["recap"].split("\n\n") == [
        "2 days went by, from day 1 to day 3. We take the mountain road. The party travelled for "
        "2 days. The party defeated the Bandit pair in 2 rounds. Benkei came within a breath of "
        "death. Akira earned a new belt: White.",
        "Everyone gained 40 experience. Akira parted with 5 Hansatsu. Akira gained 10 Ki.",
    ]
    assert "(In secret: The monk paid the bandits.)" in sessions(evening)[0]["recap"]


def test_the_gm_and_the_players_are_told_of_the_same_victory(party):
    party.run("start_session")
    for name, number in (("Wolf", 4), ("Tengu", 3), ("Oni", 1)):
        party.run("add_npcs", name=name, hea_max=15, count=number)
    wolf, *others = [one["id"] for one in party.gm.table(party.id)["characters"][2:]]
    party.run("start_fight", characters=[party.akira, wolf, *others])
    party.gm.do(wolf, "damage", amount=99, dice=[6, 1])  # and lives, by its Fortitude
    party.run("damage", characters=others, amount=9)
    party.run("end_fight")
    for reader in (party.gm, party.ann):
        recap = sessions(party, reader)[0]["recap"]
        assert "defeated the Wolf troop of 4, the Tengu trio and Oni in" in recap


def test_starting_a_session_from_its_dialog_ends_the_downtime_and_rests_the_hurt(evening):
    path = f"/campaigns/{evening.id}/do/start_session/"
    evening.gm.do(evening.akira, "damage", amount=1)
    hurt = evening.gm.see(evening.akira)["hea"]
    board = evening.gm.tap(
        path, on=f"/campaigns/{evening.id}/", **fields_in(evening.gm.dialog(path))
    )
    assert "Previously" in board.text and "End the downtime" not in board.text
    assert evening.gm.see(evening.akira)["hea"] > hurt
    assert "End the downtime" not in evening.gm.dialog(path)


def test_a_script_starts_a_session_and_leaves_the_downtime_on(evening):
    evening.run("start_session")
    assert "End the downtime" in evening.gm.page(f"/campaigns/{evening.id}/")


def test_a_recap_keeps_each_npcs_side_whatever_becomes_of_it_later(party):
    party.run("start_session")
    ronin, kenji, monk = party.npc("Ronin"), party.npc("Kenji", ally=True), party.npc("Monk")
    party.run("start_fight", 1, 12, 6, 3, characters=[party.akira, ronin, kenji, monk])
    party.gm.do(monk, "edit", ally=True)
    party.gm.do(ronin, "edit", name="Jubei")
    party.run("end_turn")
    party.run("end_fight")
    party.gm.do(ronin, "edit", ally=True)
    party.gm.do(kenji, "delete")
    for reader in (party.gm, party.ann):
        assert "The party fought Jubei for 1 round." in sessions(party, reader)[0]["recap"]


def test_in_entries_that_do_not_tell_sides_an_ally_is_one_who_is_now():
    def fighter(key, name):
        return Part(0, key, name, "character", [], {}, 0, None, [])

    parts = [
        Part(0, None, "", "fight", [], {}, 0, None, []),
        fighter(2, "Ronin"),
        fighter(3, "Kenji"),
    ]
    began = SimpleNamespace(version=1, action="start_fight", hour=0, undone_by="", parts=parts)
    assert recap([began], {1}, [3]) == ["It was day 1. The party was still fighting Ronin."]


def test_players_get_nothing_of_an_npcs_promotion(party):
    spy = party.npc("Spy", hidden=True, group="Yakama")
    party.gm.do(spy, "promote", belt="Red", experience=0, hea=737)
    fetched = all_that_ann_can_fetch(party)
    assert "Yakama" not in fetched and "A new belt" not in fetched


def test_the_next_session_opens_on_what_went_before_until_play_begins(evening):
    evening.ann.do(evening.akira, "spend_downtime", hours=24, doing="Trains with the bo")
    evening.run("end_downtime")
    evening.run("start_session")
    for person, path in (
        (evening.gm, f"/campaigns/{evening.id}/"),
        (evening.ben, f"/characters/{evening.benkei}/"),
    ):
        shown = words(soup(person.page(path)).select_one(".previously"))
        assert "The party defeated" in shown and shown.endswith(
            "Since then Akira : Trains with the bo."
        )
        assert ("monk" in shown) == (person is evening.gm)
    evening.run("advance", hours=1)
    assert "Previously" not in evening.ben.page(f"/characters/{evening.benkei}/")


def test_no_recap_search_or_chronicle_gives_a_secret_away(evening):
    evening.run("note", text="The monk is a tengu")
    evening.gm.do(evening.akira, "note", kind="gm", text="The monk is her father")
    evening.ben.do(evening.benkei, "note", kind="private", text="I trust no monk")
    base = f"/campaigns/{evening.id}/"
    for person, knows in ((evening.gm, True), (evening.ann, False)):
        for page in ("chronicle/", "chronicle.md", "story/", "journal/"):
            assert ("monk paid" in person.page(base + page)) == knows
        for secret in ("monk", "Yurei", "Reaction 1 hit for 9"):
            assert bool(found(evening, person, secret)) == knows
    nothing = evening.ann.dialog(base + "search/", q="zzzz")
    assert evening.ann.dialog(base + "search/", q="monk") == nothing.replace("zzzz", "monk")
    gms = evening.gm.dialog(base + "search/", q="monk")
    assert ("tengu" in gms, "father" in gms, "trust" in gms) == (True, True, False)
    assert "I trust no monk" in evening.ben.dialog(base + "search/", q="monk")


def test_an_npc_that_is_hidden_again_by_an_undo_is_no_longer_found(party):
    reveal = party.gm.do(party.npc("Yurei", hidden=True), "reveal")
    assert found(party, party.ann, "yurei")
    party.gm.undo(reveal)
    assert not found(party, party.ann, "yurei")


@pytest.mark.parametrize(
    ("text", "query", "is_found"),
    [
        ("At the ŌSAKA café", "osaka CAFE", True),
        ("At the Osaka cafe", "Ōsaka", True),
        ("服部半蔵がサケを飲む", "半蔵", True),
        ("服部半蔵がサケを飲む", "さけ", True),
        ("服部半蔵がサケを飲む", "ｻｹ", True),
        ("かき", "がき", False),
        ("Straße", "STRASSE", True),
        ("A 50% cut", "%", True),
        ("A cut", "%", False),
        ("A cut", "c_t", False),
        ("A cut", "cut purse", False),
    ],
)
def test_search_ignores_case_and_accents_and_takes_no_wildcards(party, text, query, is_found):
    says(party, party.ann, text)
    assert found(party, party.ben, query) == [f"Story. {text}"] * is_found


def test_search_pages_on(party):
    for number in range(52):
        says(party, party.ann, f"Rain {number}")
    first = ok(party.ben.get(f"campaigns/{party.id}/journal", q="rain"))["entries"]
    rest = ok(party.ben.get(f"campaigns/{party.id}/journal", q="rain", before=first[-1]["id"]))
    assert (len(first), [one["text"] for one in rest["entries"]]) == (
        50,
        ["Story. Rain 1", "Story. Rain 0"],
    )


def test_its_author_corrects_or_removes_a_line_of_the_story(party):
    entry = says(party, party.ann, "We meet a munk")
    assert found(party, party.ben, "munk")
    for person in (party.ben, party.gm):
        assert (
            person.attempt_at(party.id, "edit_story", entry=entry, text="Lies").status_code == 403
        )
    party.ann.do_at(party.id, "edit_story", entry=entry, text="We meet a monk")
    assert (found(party, party.ben, "munk"), found(party, party.ben, "monk")) == (
        [],
        ["Story. We meet a monk"],
    )
    assert party.ann.attempt_at(party.id, "edit_story", entry=entry).status_code == 400
    party.ann.do_at(party.id, "edit_story", entry=entry, text="")
    assert not found(party, party.ben, "monk") and not Words.objects.filter(entry=entry).exists()

    blow = party.ann.do(party.akira, "damage", amount=1)["entry"]["id"]
    assert party.ann.attempt_at(party.id, "edit_story", entry=blow, text="").status_code == 409
    assert party.ann.attempt_at(party.id, "story", text="x", secret=True).status_code == 403
    secret = says(party, party.gm, "Hush", secret=True)
    assert party.ann.attempt_at(party.id, "edit_story", entry=secret, text="").status_code == 404


def test_a_forgotten_start_or_end_is_put_right(party):
    def lines():
        return [
            "".join(c for c in "abcd" if f" {c}." in one["recap"]) for one in sessions(party)[::-1]
        ]

    a = says(party, party.gm, "a")
    party.run("start_session")
    b, c = says(party, party.gm, "b"), says(party, party.gm, "c")
    party.run("start_session")
    says(party, party.gm, "d")
    assert lines() == ["bc", "d"]
    party.run("mark_session", session=1, entry=a)
    party.run("mark_session", session=1, entry=b, edge="end")
    assert lines() == ["ab", "d"]
    party.run("mark_session", entry=c, title="Forgotten")
    assert lines() == ["ab", "c", "d"]
    assert party.gm.attempt_at(party.id, "mark_session", session=3, entry=a).status_code == 409
    party.run("edit_session", session=2, remove=True)
    party.run("mark_session", session=2, entry=b)
    assert lines() == ["a", "bcd"]


def test_ending_gives_awards_and_downtime_in_one_form_or_nothing_at_all(party):
    party.run("start_session")
    party.run("start_fight", characters=[party.akira, party.benkei])
    ending = {"experience": 7, "hours": 24}
    assert party.gm.attempt_at(party.id, "end_session", **ending).status_code == 409
    party.run("end_fight")
    path = f"/campaigns/{party.id}/do/end_session/"
    assert party.gm.tap(path, **fields_in(party.gm.dialog(path)) | ending).status_code == 200
    akira = party.ann.see(party.akira)
    assert (akira["experience"], akira["downtime"]) == (7, 24)
    assert sessions(party)[0]["recap"].endswith("Everyone gained 7 experience.")
    assert party.gm.attempt_at(party.id, "end_session").status_code == 409


def test_the_journal_has_headings_and_folds_each_fight_and_journey_to_a_line(evening):
    page = soup(evening.ann.page(f"/campaigns/{evening.id}/journal/")).select_one(".table")
    assert [words(one) for one in page.select(".session")] == [
        "Session 1: The ford",
        "Between sessions",
    ]
    [fight] = page.select(".fold")
    assert words(fight) == "A fight Day 3, 08:00 · 7 entries" and "hits" not in page.text
    assert words(page.select("details summary")[1]) == "A journey of 2 days Day 3, 08:00"
    assert "Bandit 1 hits Benkei" in evening.ann.page(fight["href"])


def test_the_journal_jumps_to_a_day(evening):
    reply = evening.ann.browser.get(f"/campaigns/{evening.id}/search/?day=1", follow=True)
    assert words(soup(reply.text).select_one(".table .entry")).endswith("We take the mountain road")


def test_the_chronicle_in_markdown_keeps_peoples_text_as_text(party):
    party.run("start_session", title="# <b>One</b>")
    says(party, party.ann, "![x](http://example.org/x) *loud*")
    assert party.ann.get(f"campaigns/{party.id}/chronicle.md").text.splitlines() == [
        *("# The Road to Edo", "", r"## Session 1: \# \<b\>One\</b\>", ""),
        r"It was day 1. \!\[x\](http://example.org/x) \*loud\*.",
    ]


def test_the_partys_notes_take_markdown_and_nothing_that_runs_or_loads(party):
    text = "# Quests\n- **Find** [it](https://example.org)\n\n"
    text += "<script>x</script> ![a](//example.org/a) [b](javascript:x)"
    party.ann.do_at(party.id, "note", kind="party", text=text)
    party.run("note", text="Mine")
    note = soup(party.ben.page(f"/campaigns/{party.id}/story/")).select_one(".note")
    assert {one.name for one in note.find_all()} == {"h3", "ul", "li", "strong", "a", "p"}
    assert not any("javascript" in one["href"] for one in note("a"))
    assert party.ben.attempt_at(party.id, "note", kind="party", text="Stale").status_code == 409
    assert ok(party.ben.get(f"campaigns/{party.id}/notes")) == {
        "party": {"text": text, "version": 1}
    }
    assert text in [one["text"] for one in ok(party.ann.get("notes"))["notes"]]


def test_the_gm_enters_a_step_once_and_players_then_take_it_unless_the_table_is_strict(party):
    for sheet in (party.akira, party.benkei):
        party.gm.do(sheet, "edit", group="Sanzo", belt="Green", experience=90)
    assert party.ann.attempt(party.akira, "promote").status_code == 409
    assert party.ann.attempt(party.akira, "promote", experience=1).status_code == 403
    assert party.gm.attempt(party.akira, "promote").status_code == 400
    entered = party.gm.do(party.akira, "promote", experience=80, hea=4, change_awa=1)
    assert (entered["character"]["belt"], entered["character"]["hea_max"]) == ("Blue", 114)

    story = words(soup(party.ben.page(f"/characters/{party.benkei}/story/")).main)
    assert "Toward Blue Promote 90 of 80 experience. It brings +4 HEA, +1 AWA." in story
    party.run("house_rules", strict=True)
    assert party.ben.attempt(party.benkei, "promote").status_code == 403
    party.run("house_rules", strict=False)
    taken = party.ben.do(party.benkei, "promote")
    assert taken["character"]["base"]["awa"] == 4
    assert "Blue · 10 exp. · 24 Ki" in party.gm.page(f"/campaigns/{party.id}/")
    assert ok(party.gm.undo(taken)) and ok(party.gm.undo(entered))
    assert party.ben.attempt(party.benkei, "promote").status_code == 409


def test_the_file_of_one_who_plays_alone_keeps_the_steps_that_they_entered(solo):
    solo.do(solo.sheet, "promote", experience=0, ki=3)
    solo.do(solo.sheet, "edit", belt="")
    copy = ok(solo.post("characters/import", solo.get(f"characters/{solo.sheet}/export").content))
    assert solo.do(copy["id"], "promote")["character"]["ki"] == 30


def test_a_newly_rolled_character_is_led_through_the_first_steps(solo):
    sheet = ok(solo.post("characters/roll", {"name": "Kenji"}))["id"]

    def steps():
        return [
            one.text
            for one in soup(solo.page(f"/characters/{sheet}/")).select(".first-steps button")
        ]

    assert steps() == ["Choose a group and a belt", "Add a favorite food", "Add a first weapon"]
    solo.do(sheet, "add_favorite", name="Mochi", number=1)
    assert steps() == ["Choose a group and a belt", "Add a first weapon"]
    for _ in range(4):
        solo.do(sheet, "attribute_test", attribute="str")
    assert steps() == []


def test_a_recap_keeps_one_who_has_since_been_deleted_in_the_party(evening):
    before = sessions(evening)
    evening.ben.do(evening.benkei, "delete")
    assert sessions(evening) == before


def test_one_who_plays_alone_writes_corrects_and_finds_their_story(solo):
    home = solo.see(solo.sheet)["campaign"]
    entry = solo.do_at(home, "story", text="I meet a munk")["entry"]["id"]
    solo.do_at(home, "edit_story", entry=entry, text="I meet a monk")
    assert "I meet a monk" in solo.page(f"/characters/{solo.sheet}/journal/")
    assert "I meet a monk" in solo.dialog(f"/campaigns/{home}/search/", q="MONK")


def test_a_recap_past_its_bound_tells_the_end_and_says_so(party, monkeypatch):
    monkeypatch.setattr("sheets.telling.chronicle.RECAP_ENTRIES", 2)
    party.run("start_session")
    for text in ("One", "Two", "Three"):
        says(party, party.ann, text)
    assert sessions(party)[0]["recap"].startswith(
        "It was day 1. Two. Three.\n\nThis tells of its last"
    )


def test_entries_in_the_first_format_are_found(party):
    entry = party.ann.do(party.akira, "damage", amount=7)["entry"]["id"]
    Entry.objects.filter(pk=entry).update(version=1)
    Line.objects.filter(entry=entry).update(events=[["Takes 7 damage.", []]])
    assert found(party, party.ben, "7 DAMAGE") == ["Hurt. Akira: Takes 7 damage."]
