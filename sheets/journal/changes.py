"""Each value before and after, in words."""

from typing import Any

from rules.core.words import label, moment
from sheets.storage.saving import Changes

# Timers and the like are left to the events, which say them better.
SHOWN = (
    *("name", "hea", "hea_max", "ki", "ki_max", "hansatsu", "experience", "fame", "infamy"),
    *("scars", "group", "discipline", "belt"),
)


def headline_changes(changes: Changes) -> list[tuple[str, Any, Any]]:
    return [
        (label(key), before, after)
        for key, (before, after) in changes.items()
        if key in SHOWN or key.startswith("base_")
    ]


def every_change(changes: Changes) -> list[tuple[str, str, str]]:
    described = []
    for key, (before, after) in changes.items():
        name, _, slot = key.partition(".")
        if key == "hour":
            described.append(("Clock", moment(before), moment(after)))
        elif not slot:
            described.append((label(key), _plain(before), _plain(after)))
        elif before and after:
            row = after.get("name") or label(name)
            described += [
                (f"{row}, {label(column)}", _plain(before[column]), _plain(value))
                for column, value in after.items()
                if value != before[column]
            ]
        else:
            described.append((label(name), _row(before), _row(after)))
    return described


def _row(row: dict[str, Any] | None) -> str:
    return str(row.get("name", "one")) if row else "none"


def _plain(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value) or "none"
