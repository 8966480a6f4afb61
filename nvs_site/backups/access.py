"""Who may come in. A restore takes the game back, and must not let in what was shut out since."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.models import QuerySet

from nvs_site.accounts.models import Attempt, Link
from nvs_site.database import counters
from sheets.models import Entry, Invite, Notice, Player, Token, Webhook

RIGHTS = ("password", "is_active", "is_superuser")
# Signing in, playing or changing a password takes an id from one of these.
SIGNS_OF_LIFE = [model._meta.db_table for model in (Attempt, Entry, Link, Player, Token)]


def _secrets() -> list[tuple[QuerySet[Any], str]]:
    """Each kind of thing that lets its holder in, and the column that tells them apart."""
    return [
        (Token.objects.all(), "digest"),
        (Session.objects.all(), "session_key"),
        (Invite.objects.live(), "code"),
        (Link.objects.all(), "digest"),
    ]


class Webhooks(NamedTuple):
    """An address that was given up must not be called again, nor any news be sent twice."""

    settings: dict[int, tuple[str, str]]
    waiting: set[int]

    @classmethod
    def read(cls) -> "Webhooks":
        if Webhook._meta.db_table not in connection.introspection.table_names():
            return cls({}, set())
        rows = Webhook.objects.values_list("pk", "url", "topics")
        waiting = set(Notice.objects.values_list("pk", flat=True))
        return cls({key: (url, topics) for key, url, topics in rows}, waiting)

    def impose(self) -> None:
        for key in set(Webhook.objects.values_list("pk", flat=True)) - self.settings.keys():
            Webhook.objects.filter(pk=key).delete()
        for key, (url, topics) in self.settings.items():
            Webhook.objects.filter(pk=key).update(url=url, topics=topics)
        for key in set(Notice.objects.values_list("pk", flat=True)) - self.waiting:
            Notice.objects.filter(pk=key).delete()


@dataclass(frozen=True)
class Access:
    # An id alone would also match a stranger in another site's backup.
    accounts: dict[tuple[int, datetime], list[Any]]
    secrets: list[set[str]]
    tokens: list[Any]
    webhooks: Webhooks
    last_ids: dict[str, int]

    @classmethod
    def read(cls) -> "Access":
        """Only columns that every release has: the site may not have been upgraded yet."""
        players = Player.objects.values_list("pk", "date_joined", *RIGHTS)
        return cls(
            {(key, joined): rights for key, joined, *rights in players},
            [set(rows.values_list(column, flat=True)) for rows, column in _secrets()],
            list(Token.objects.values("id", "player_id", "name", "digest", "made_at")),
            Webhooks.read(),
            counters.last_ids(connection),
        )

    def impose(self) -> bool:
        """On a backup. False, and nothing is done, unless it is from this site's own past."""
        known = self.accounts.keys() & set(Player.objects.values_list("pk", "date_joined"))
        if not known or self._is_outdated():
            return False
        with transaction.atomic():
            for key, joined in known:
                rights = dict(zip(RIGHTS, self.accounts[key, joined], strict=True))
                Player.objects.filter(pk=key).update(**rights)
            for (rows, column), standing in zip(_secrets(), self.secrets, strict=True):
                for ended in set(rows.values_list(column, flat=True)) - standing:
                    rows.filter(**{column: ended}).delete()
            self._add_newer_tokens({key for key, _ in known})
            self.webhooks.impose()
        return True

    def _add_newer_tokens(self, owners: set[int]) -> None:
        """Or a script whose token was replaced since the backup would be left with none."""
        there = set(Token.objects.values_list("pk", flat=True))
        for token in self.tokens:
            if token["player_id"] in owners and token["id"] not in there:
                Token(**token).save_base(raw=True)  # raw keeps the day that it was made

    def _is_outdated(self) -> bool:
        """The site moved away and is coming back: the backup has ids that were never given here."""
        theirs = counters.last_ids(connection)
        return any(theirs.get(table, 0) > self.last_ids.get(table, 0) for table in SIGNS_OF_LIFE)
