"""Figures against their budgets, as Markdown."""

import math
import os
import platform
import re
import sys
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path


class Unmeasurable(Exception):
    """The work was not really done, so its time would mean nothing."""


def expect(holds: object, otherwise: str) -> None:
    if not holds:
        raise Unmeasurable(otherwise)


def progress(text: str) -> None:
    """Not on standard output, which is kept for the tables."""
    print(text, file=sys.stderr, flush=True)


def percentile(values: Sequence[float], rank: int) -> float:
    return sorted(values)[math.ceil(len(values) * rank / 100) - 1] if values else math.inf


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str = ""  # with its leading space, if it takes one
    budget: float | None = None
    decimals: int = 0
    aside: str = ""

    @property
    def over(self) -> bool:
        return self.budget is not None and self.value > self.budget

    @property
    def allowed(self) -> str:
        return "" if self.budget is None else f"{self.budget:g}{self.unit}"

    def __str__(self) -> str:
        text = f"{self.value:,.{self.decimals}f}{self.unit}"
        return (f"**{text} over**" if self.over else text) + (self.aside and f" ({self.aside})")


@dataclass
class Table:
    title: str
    about: str = ""
    rows: dict[str, dict[str, Figure]] = field(default_factory=dict)  # by name, then column

    def markdown(self) -> str:
        fullest_first = sorted(self.rows.values(), key=len, reverse=True)
        columns = dict.fromkeys(column for figures in fullest_first for column in figures)
        lines = [["", *columns], ["---", *["---:"] * len(columns)]]
        for name, figures in self.rows.items():
            lines.append([name, *(str(figures.get(column, "")) for column in columns)])
        budgets = [
            {column: one.allowed for column, one in figures.items() if one.allowed}
            for figures in self.rows.values()
        ]
        if any(len(set(row.values())) > 1 for row in budgets):  # they go by column, and not by row
            lines.append(["Budget", *(ChainMap(*budgets).get(column, "") for column in columns)])
        elif any(budgets):
            last = ["Budget", "---:", *(next(iter(row.values()), "") for row in budgets)]
            lines = [[*line, cell] for line, cell in zip(lines, last, strict=True)]
        grid = "\n".join(f"| {' | '.join(line)} |" for line in lines)
        return "\n\n".join(filter(None, [f"### {self.title}", self.about, grid]))

    def add(self, name: str, column: str, figure: Figure) -> None:
        self.rows.setdefault(name, {})[column] = figure

    def missed(self) -> list[str]:
        return [
            f"{self.title}: {name} ({column}): {figure}, against {figure.allowed}"
            for name, figures in self.rows.items()
            for column, figure in figures.items()
            if figure.over
        ]


def machine(database: str) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    gigabytes = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES") / 2**30
    return (
        f"{model[1] if model else platform.machine()}, {len(os.sched_getaffinity(0))} cores, "
        f"{gigabytes:.0f} GB, {platform.system()}, load average {os.getloadavg()[0]:.1f} "
        f"at the start. Python {platform.python_version()}, Django {version('django')}, "
        f"uvicorn {version('uvicorn')}, {database}."
    )
