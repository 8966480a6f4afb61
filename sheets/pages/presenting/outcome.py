"""What matters most in an entry, in a sentence that comes before its dice."""

from rules.core.events import Kind
from rules.core.words import as_a_sentence, listing
from sheets.journal.reading import Report

# Gravest first: said of one, and of several.
SAID = {
    Kind.DIED: ("dies", "die"),
    Kind.DYING: ("is dying", "are dying"),
    Kind.SURVIVED: ("lives, in a coma", "live, in a coma"),
    Kind.COMATOSE: ("falls into a coma", "fall into a coma"),
    Kind.COLLAPSED: ("collapses", "collapse"),
    Kind.KNOCKED_OUT: ("is knocked out", "are knocked out"),
    Kind.REVIVED: ("lives again", "live again"),
}
MOST_NAMES = 4
AT_A_GLANCE = 45  # letters


def outcome(entry: Report) -> str:
    names: dict[str, list[str]] = {}
    for part in entry.parts:
        grave = [kind for _, _, kind in part.events if kind in SAID]
        if grave:
            names.setdefault(min(grave, key=list(SAID).index), []).append(part.name)
    return " ".join(_sentence(names[kind], *said) for kind, said in SAID.items() if kind in names)


def _sentence(names: list[str], of_one: str, of_several: str) -> str:
    if len(names) > MOST_NAMES:
        names = [*names[: MOST_NAMES - 1], f"{len(names) - MOST_NAMES + 1} others"]
    return f"{listing(names)} {of_several if names[1:] else of_one}."


def in_a_line(entry: Report) -> str:
    """For a glance across the table: who fell, and what was done."""
    gravest, done = outcome(entry), entry.title
    if entry.who([Kind.HIT]):
        health = [part.changes["hea"] for part in entry.parts if "hea" in part.changes]
        done += "".join(f" for {before - after:,}" for before, after in health[:1])
    elif gravest:
        return gravest
    elif len(entry.told) == 1 and entry.told[0].name and not entry.who([Kind.MISSED]):
        [part] = entry.told
        done = f"{part.name}: {part.text if len(part.text) < AT_A_GLANCE else entry.title}"
    return f"{gravest} {as_a_sentence(done)}".strip()
