from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from nvs_site.accounts.models import Attempt, Link, UsedLink
from nvs_site.backups.drafts import PREFIX, draft_in
from nvs_site.server import housekeeping
from sheets.models import Receipt
from sheets.operations import sweeping
from tests.hosting.table import rows, wait_until


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(sweeping, "PAUSE_S", 0)


def killed_draft(folder):
    draft = folder / f"{PREFIX}killed" / "draft"
    draft.parent.mkdir(parents=True)
    draft.write_text("half a site")
    return draft.parent


def test_what_has_expired_goes_and_the_rest_stays(solo):
    now, models = timezone.now(), (Session, Link, UsedLink, Attempt, Receipt)
    for model in models:
        model.objects.all().delete()
    for key, when in (("old", now - timedelta(minutes=1)), ("new", now + timedelta(minutes=1))):
        Session.objects.create(pk=key, expire_date=when)
        Link.objects.create(digest=key, expires_at=when)
        UsedLink.objects.create(digest=key, player=solo.player, expires_at=when)
        Attempt.objects.create(bucket=key, expires_at=when)
        Receipt.objects.create(player=solo.player, key=key)
        Receipt.objects.filter(key=key).update(made_at=when - Receipt.LIFE)
    housekeeping.clear_away()
    for model in models:
        assert "new" in model.objects.values_list().get()


def test_a_heap_goes_in_small_batches(db):
    heap = 2 * sweeping.ROWS_AT_ONCE + 1
    Attempt.objects.bulk_create(Attempt(expires_at=timezone.now()) for _ in range(heap))
    with CaptureQueriesContext(connection) as queries:
        housekeeping.clear_away()
    assert sum(query["sql"].startswith('DELETE FROM "accounts_attempt"') for query in queries) == 3
    assert not Attempt.objects.exists()


def test_a_new_draft_clears_a_killed_one_and_not_one_under_way(tmp_path):
    killed = killed_draft(tmp_path)
    with draft_in(tmp_path) as under_way, draft_in(tmp_path):
        assert (killed.exists(), under_way.exists()) == (False, True)


def test_the_running_server_keeps_house(site):
    server = site()
    killed = [killed_draft(server.folder / "data" / folder) for folder in ("", "copies")]
    rows(server, "UPDATE django_session SET expire_date = '2020-01-01 00:00:00'")
    server.start()
    wait_until(lambda: not rows(server, "SELECT 1 FROM django_session"))
    assert not any(folder.exists() for folder in killed)
