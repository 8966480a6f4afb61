"""All the rows, by the table in which they are printed. No URL may go without one."""

from collections.abc import Iterable, Iterator

from django.urls import URLPattern, URLResolver, get_resolver

from benchmarks.report import expect
from benchmarks.requests import account_rows, api_rows, page_rows
from benchmarks.requests.action_rows import action_sections
from benchmarks.requests.headline_rows import headlines
from benchmarks.requests.row import Row

HEADLINES = "Headline budgets"


def all_sections() -> dict[str, list[Row]]:
    sections = {
        HEADLINES: headlines(),
        "Live pages": page_rows.LIVE_PAGES,
        "Live refreshes": page_rows.LIVE_REFRESHES,
        "Other pages and files": page_rows.OTHER_PAGES,
        **action_sections(),
        "Other dialogs": page_rows.DIALOGS,
        "Other taps": page_rows.TAPS,
        "Other API calls": api_rows.CALLS,
        "Accounts": account_rows.ACCOUNTS,
    }
    timed = {(row.method, row.route) for rows in sections.values() for row in rows}
    untimed = [" ".join(one) for one in _routes(get_resolver().url_patterns) if one not in timed]
    expect(not untimed, f"These have no row in benchmarks/requests/: {', '.join(untimed)}.")
    return sections


def _routes(patterns: Iterable[URLPattern | URLResolver]) -> Iterator[tuple[str, str]]:
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from _routes(pattern.url_patterns)
        else:  # a view's access policy states its methods
            for method in vars(pattern.callback)["methods"]:
                yield method, pattern.name or str(pattern.pattern)
