"""The script is modules that run as they are written, and a visitor gets them as one file."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.server import ROOT

MODULES = ROOT / "static" / "js"


def test_a_page_loads_htmx_and_one_script(alone):
    scripts = alone.page.evaluate("""() => performance.getEntriesByType("resource")
        .map(({name}) => name.split("/").pop()).filter((name) => name.endsWith(".js"))""")
    assert sorted(name.split(".")[0] for name in scripts) == ["app", "htmx-2"]


def test_the_modules_run_unjoined_as_they_do_under_runserver(alone):
    served = set()

    def as_written(route):
        name = urlsplit(route.request.url).path.split("/")[-1].split(".")[0]
        served.add(name)
        route.fulfill(path=MODULES / f"{name}.js")

    alone.page.route("**/static/js/*", as_written)
    alone.open(f"/characters/{alone.sheet}/")
    alone.hurt(7)
    alone.do(alone.sheet, "damage", amount=3)
    expect(alone.hea).to_have_text("100")
    assert served == {module.stem for module in MODULES.iterdir()}
