import re

from nvs_site.config.network import adapters
from tests.hosting.browser import Browser, revision_from
from tests.hosting.needs import need
from tests.hosting.table import Table


def test_an_unknown_host_gets_a_page_that_names_the_setting(shared):
    page = Browser(shared, "http://192.168.77.7:8000").get("/")
    assert page.status == 400
    assert "NVS_PUBLIC_URL" in page.text
    assert "--lan" in page.text


def test_with_lan_a_phone_joins_and_watches_by_the_printed_address(site, seed):
    own = need(adapters(), "This test needs a network interface other than loopback.")
    server = site().start("--lan")
    address = re.search(r"On this network: (\S+)/", server.output)[1]
    assert address == f"http://{own[0].address}:{server.port}"
    assert all(f"http://{other.address}:{server.port}/" in server.output for other in own)
    assert "█" in server.output  # the QR code

    table = Table(server, seed.token)
    link = table.invite()["url"]
    assert link.startswith(f"{address}/join/")
    with Browser(server, address).sign_up(link, "ann").watch(table.id) as watching:
        assert revision_from(watching) > 0
    assert Browser(server, "http://elsewhere.test").get("/").status == 400


def test_a_proxy_that_is_not_trusted_is_served_but_not_believed(site):
    public = "https://sheets.example.org"
    server = site(NVS_PUBLIC_URL=public, NVS_TRUSTED_PROXIES="10.0.0.5").start()
    assert server.request("GET", "/healthz", headers={"X-Forwarded-Proto": "https"}).status == 200
    guesses = [Browser(server, public).try_password("gm", "a guess").status for _ in range(9)]
    assert guesses == [200] * 8 + [429]
