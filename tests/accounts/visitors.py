"""People who come to the door, with or without an account."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

from django.db import connection
from django.db.models import F
from django.test import Client

from tests.people import PASSWORD

NEW_PASSWORD = "plum rain on the Tokaido"


class Visitor(Client):
    def __init__(self, address="203.0.113.1"):
        super().__init__(REMOTE_ADDR=address)

    def sign_in(self, name, password=PASSWORD, at="/accounts/login/"):
        return self.post(at, {"username": name, "password": password})

    def sign_up(self, at, name, password=PASSWORD):
        return self.post(at, {"username": name, "password1": password, "password2": password})

    def reset(self, at, password=NEW_PASSWORD):
        return self.post(at, {"new_password1": password, "new_password2": password})


def signed_in(browser):
    return browser.get("/account/").status_code == 200


def secret_in(response):
    """The token or link that a dialog shows once."""
    return re.search(r'class="secret">([^<]+)<', response.text)[1]


def let_pass(model, **time):
    model.objects.update(expires_at=F("expires_at") - timedelta(**time))


def at_once(*calls):
    ready = Barrier(len(calls))

    def race(call):
        ready.wait()
        try:
            return call()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(race, calls))
