from datetime import timedelta

import pytest
from django.utils import timezone

from nvs_site.discord import letters
from nvs_site.discord.sender import Sender
from sheets.models import Webhook
from tests.discord.stand_in import StandIn
from tests.sheets.visiting import soup


class Channel(StandIn):
    """The party's. The real sender works on the test's thread, and only when it is told to."""

    def __init__(self, party):
        super().__init__()
        self.party, self.sender = party, Sender()

    def send(self):
        """All that is due."""
        while not self.sender.take_a_turn() or self.sender.calls:
            if self.sender.calls:
                self.sender.wait(15)
        return self.lines

    def send_later(self):
        Webhook.objects.update(not_before=timezone.now())
        return self.send()

    @property
    def pause_s(self):
        return (Webhook.objects.get().not_before - timezone.now()).total_seconds()

    @property
    def panel(self):
        page = soup(self.party.gm.page(f"/campaigns/{self.party.id}/settings/"))
        return " ".join(page.select_one("#discord").get_text(" ").split())


@pytest.fixture
def channel(party, settings, monkeypatch):
    monkeypatch.setattr(letters, "GRACE", timedelta())
    with Channel(party) as stand_in:
        settings.WEBHOOK_PREFIXES = [stand_in.prefix]
        party.run("webhook", url=stand_in.address())
        yield stand_in
