"""The manual is true."""

import json
import re
import shlex

import pytest

from sheets.actions.catalog import ON_A_CAMPAIGN, ON_A_SHEET
from sheets.api.urls import urlpatterns
from sheets.files.menu_csv import read_menu
from tests.server import ROOT, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
API = (ROOT / "docs" / "api.md").read_text("utf-8")


def shortened(answer, example):
    if not isinstance(example, dict):
        return answer
    return {key: shortened(answer[key], value) for key, value in example.items()}


def test_the_api_examples_give_their_answers(tmp_path):
    examples = re.findall(r"```sh\n(curl .*?)```\n```json\n(.*?)```", API, re.DOTALL)
    assert len(examples) == API.count("curl ") > 0
    with Server(tmp_path) as site:
        site.run("adduser", "mika")
        token = site.run("token", "mika").stdout.strip()
        for command, example in examples:
            _, _, header, url, _, body = shlex.split(command.replace("$TOKEN", token))
            response = site.request(
                "POST", url.removeprefix("$SITE"), body, dict([header.split(": ")])
            )
            assert shortened(json.loads(response.content), json.loads(example)) == json.loads(
                example
            )


def test_the_api_page_lists_every_call_and_action():
    calls = {
        "/api/" + re.sub(r"<(\w+):\w+>", lambda m: m[1].upper(), str(one.pattern))
        for one in urlpatterns
    }
    assert set(re.findall(r"`(?:GET|POST) (/api/\S+?)`", API)) == calls

    def listed(text):
        first_cells = " ".join(re.findall(r"^\| (`.*?) \|", text, re.MULTILINE))
        return dict(re.findall(r"`(\w+)`(\*?)", first_cells))

    on_a_sheet, on_a_campaign = map(listed, API.split("### On a ")[1:])
    together = {name for name, star in on_a_sheet.items() if star}
    # These two take a file, and have calls of their own.
    assert set(on_a_sheet) | {"portrait"} == set(ON_A_SHEET)
    assert set(on_a_campaign) | together | {"load_menu"} == set(ON_A_CAMPAIGN)


def test_the_menu_example_is_read():
    example = re.search(
        r"```csv\n(.*?)```", (ROOT / "docs" / "files.md").read_text("utf-8"), re.DOTALL
    )
    assert [row.name for row in read_menu(example[1].encode()).rows] == [
        "Onigiri",
        "Sake",
        "Matcha",
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in {re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings}
