from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from tests.people import PASSWORD


def test_a_login_ends_when_it_expires(solo):
    solo.page("/")
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))
    assert solo.browser.get("/").status_code == 302


@pytest.mark.parametrize("key", ["a" * 32, '"made\\000up-key"'])
def test_a_made_up_session_key_opens_nothing_and_is_never_adopted(solo, key):
    client = Client(HTTP_COOKIE=f"sessionid={key}")
    assert client.get("/").status_code == 302
    client.post("/accounts/login/", {"username": "mika", "password": PASSWORD})
    assert [
        len(stored) == 32 and stored != key
        for stored in Session.objects.values_list("pk", flat=True)
    ] == [True]
