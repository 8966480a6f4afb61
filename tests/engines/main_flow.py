"""The main flow in the other two engines. Its name keeps it out of a plain run of the tests."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.people import AKIRA
from tests.server import PASSWORD

BETWEEN_TAPS = 0.5  # any sooner, and two taps in one place are a double tap
CATCH_ERRORS = """window.problems = [];
    for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
        addEventListener(type, (event) => problems.push(`${type}: ${event.message}`));
    }"""
RULES_ARE_KEPT = "caches.match('/rules/').then(Boolean).then(arguments[0])"  # they come last


class Screen:
    def __init__(self, browser):
        self.browser = browser
        self.until = WebDriverWait(browser, 20, 0.05, [StaleElementReferenceException]).until

    def find(self, selector, words=""):
        def shown(browser):
            found = browser.find_elements(By.CSS_SELECTOR, selector)
            return next((one for one in found if one.is_displayed() and words in one.text), None)

        return self.until(shown, f"No {selector} with “{words}”.")

    def tap(self, selector, words="", times=1):
        ActionChains(self.browser).pause(BETWEEN_TAPS).perform()
        control = self.find(selector, words)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", control)
        taps = ActionChains(self.browser, duration=0).move_to_element(control).click()
        for _ in range(times - 1):
            taps.pause(0.1).click()
        taps.perform()
        self.until(lambda browser: not browser.find_elements(By.CSS_SELECTOR, ".busy"))


def sign_in_at_a_sheet(browser, site):
    site.run("adduser", "mika")
    token = site.run("token", "mika").stdout.split()[-1]
    sheet = site.api(token, "characters", AKIRA)["id"]
    screen = Screen(browser)

    browser.get(f"{site.url}/characters/{sheet}/")
    screen.find("[name=username]").send_keys("mika")
    screen.find("[name=password]").send_keys(PASSWORD, Keys.ENTER)
    screen.find("#link[data-state=live]")
    return screen, token, sheet


def test_sign_in_drink_double_tap_undo_a_live_update_and_print(browser, site):
    screen, token, sheet = sign_in_at_a_sheet(browser, site)
    browser.execute_script(CATCH_ERRORS)

    screen.tap(".bar button", "Hurt")
    screen.find("[name=amount]").send_keys("12")
    screen.tap("dialog [data-closes]")
    screen.tap(".bar button", "Hurt")
    screen.find("dialog .draft")
    screen.tap("dialog .primary", "Take the damage")
    screen.find("#hea", "98")

    screen.tap(".bar button", "Drink")
    screen.tap("dialog button", "Matcha")
    screen.find("#hansatsu", "45")

    screen.tap(".skips button", "+1 hour", times=2)
    screen.find(".now b", "Day 1, 09:00")
    screen.tap("#result button", "Undo")
    screen.find(".now b", "Day 1, 08:00")

    hea = site.api(token, f"characters/{sheet}")["hea"]
    site.api(token, f"characters/{sheet}/actions", {"action": "damage", "amount": 5})
    screen.find("#hea", str(hea - 5))
    assert browser.execute_script("return problems") == []

    screen.tap(".tabs a", "Story")
    screen.tap("a.button", "Print the sheet")
    screen.find("#print")
    screen.find("main", "Akira")
    # No driver can answer the browser's own print dialog.
    browser.execute_script("window.print = () => (window.printed = true)")
    screen.tap("#print")
    assert browser.execute_script("return window.printed")


def test_a_sheet_is_read_with_the_server_stopped_and_goes_live_again(browser, site):
    screen, _, sheet = sign_in_at_a_sheet(browser, site)
    screen.until(lambda browser: browser.execute_async_script(RULES_ARE_KEPT), "Nothing is kept.")
    screen.tap(".bar button", "Hurt")
    screen.tap("dialog button", "20")
    screen.find("#hea", "90")

    site.stop()
    browser.get(f"{site.url}/characters/{sheet}/gear/")
    screen.find("#kept", "As it was on")
    screen.find("#hea", "90")
    screen.tap(".tabs a", "Story")
    screen.find("h2", "Who they are")
    screen.tap(".bar button", "Hurt")
    screen.find("#notice", "needs a connection")
    site.start()
    screen.find("#link[data-state=live]")

    browser.get(f"{site.url}/account/")
    screen.tap("button", "Sign out")
    screen.find("[name=username]")
    screen.until(lambda browser: not browser.execute_async_script(RULES_ARE_KEPT), "It is kept.")
