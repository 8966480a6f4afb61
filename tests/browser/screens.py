"""People at real screens."""

from functools import cached_property

from playwright.sync_api import expect

from tests.people import AKIRA

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1280, "height": 720}
# A test cannot hold a worker's requests. With motion, a tap under way is drawn 60 times a second.
USUAL = {"viewport": PHONE, "service_workers": "block", "reduced_motion": "reduce"}
NOTE_CLICKS = 'addEventListener("click", () => (window.clickedAt = performance.now()), true)'
# Any sooner, and the same button is a double tap.
PAUSE = "new Promise((go) => setTimeout(go, (window.clickedAt ?? -70) + 70 - performance.now()))"


def part(selector):
    return property(lambda guest: guest.page.locator(selector))


class Guest:
    dialog, result, hea, link, notice = map(
        part, ("#dialog", "#result", "#hea", "#link", "#notice")
    )
    badges = part(".identity .badges")

    def __init__(self, browser, server, account, **options):
        self.browser, self.server, self.options = browser, server, USUAL | options
        self.id, self.name, self.token, self.session = account or [None] * 4
        self.problems, self.loads = [], 0

    @cached_property
    def page(self):
        """Made when first wanted: some people act only through the API."""
        context = self.browser.new_context(base_url=self.server.url, **self.options)
        context.set_default_timeout(15_000)
        context.add_init_script(NOTE_CLICKS)
        if self.session:
            context.add_cookies(
                [{"name": "sessionid", "value": self.session, "url": self.server.url}]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("console", self._read_console)
        page.on("load", self._count_load)
        return page

    def leave(self):
        if page := vars(self).get("page"):
            page.context.unroute_all(behavior="ignoreErrors")  # a refresh may be on its way
            if not page.is_closed():
                page.unroute_all(behavior="ignoreErrors")
            page.context.close()

    def _read_console(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def _count_load(self, page):
        self.loads += 1

    # Behind the screen, through the API

    def api(self, path, body=None):
        return self.server.api(self.token, path, body)

    def create(self, **changes):
        return self.api("characters", AKIRA | changes)["id"]

    def do(self, sheet, action, **fields):
        return self.api(f"characters/{sheet}/actions", {"action": action, **fields})

    def run(self, campaign, action, **fields):
        return self.api(f"campaigns/{campaign}/actions", {"action": action, **fields})

    # On it

    def open(self, path):
        self.page.goto(path)
        self.settle()

    def settle(self):
        """From here on, `loads` counts reloads."""
        self.page.wait_for_load_state()
        if self.link.count():
            expect(self.link).to_have_text("Live")
        self.loads = 0

    @cached_property
    def devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def resize(self, width, height, text=16):
        if self.page.viewport_size != {"width": width, "height": height}:
            self.page.set_viewport_size({"width": width, "height": height})
        self.devtools.send("Page.setFontSizes", {"fontSizes": {"standard": text}})

    def open_dialog(self, path):
        self.page.evaluate("path => htmx.ajax('GET', path, {source: 'body'})", path)
        assert self.page.evaluate("dialog.open && notice.hidden"), path

    def clear_the_page(self):
        """Before a run of dialogs: what lies behind them would be laid out and read each time."""
        self.page.evaluate("live.replaceChildren()")

    def button(self, name, exact=True):
        within = self.dialog if self.dialog.is_visible() else self.page.locator("main")
        return within.get_by_role("button", name=name, exact=exact).first

    def tap(self, *names, exact=True):
        """Each button in turn, waiting for its reply."""
        for name in names:
            self.press(self.button(str(name), exact).click)

    def press(self, act):
        self.page.evaluate(PAUSE)
        loads = self.loads
        with self.page.expect_response(self._is_reply) as reply:
            act()
        if "hx-redirect" in reply.value.headers:
            if self.loads == loads:  # it may lead to the address that is open already
                self.page.wait_for_event("load")
            self.page.wait_for_url(f"**{reply.value.headers['hx-redirect']}")
            return
        reply.value.finished()
        expect(self.page.locator(".busy, .htmx-request:not(#live)")).to_have_count(0)

    def _is_reply(self, response):
        headers = response.request.headers
        return "hx-request" in headers and headers.get("hx-trigger") not in ("live", "preview")

    def fill(self, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(str(value))

    def use_own_dice(self):
        self.tap("I roll my own dice")

    def drink(self, name, *faces):
        self.tap("Drink")
        self.tap(name, exact=False)
        self.tap(*faces)

    def hurt(self, amount):
        self.tap("Hurt")
        self.fill(amount=amount)
        self.tap("Take the damage")


class Table:
    """A GM at the board on a laptop, and `ann` at Akira's sheet on a phone."""

    def __init__(self, guest, watching=True):
        self.guest = guest
        self.gm = guest(viewport=LAPTOP)
        self.id = self.gm.api("campaigns", {"name": "The Road to Edo"})["id"]
        self.code = self.gm.api(f"campaigns/{self.id}/invites", {})["code"]
        self.ann = self.seat("Akira", watching)
        self.akira = self.ann.sheet
        if watching:
            self.gm.open(f"/campaigns/{self.id}/")

    def seat(self, name, watching=True):
        player = self.guest()
        player.api(f"invites/{self.code}/accept", {})
        player.sheet = player.create(name=name, campaign=self.id)
        if watching:
            player.open(f"/characters/{player.sheet}/")
        return player

    def run(self, action, **fields):
        return self.gm.run(self.id, action, **fields)

    def add(self, name, **changes):
        return self.gm.create(name=name, campaign=self.id, **changes)

    def card(self, sheet):
        return self.gm.page.locator(f"#card-{sheet}")
