"""Keeps links, tokens and webhooks out of the log."""

import logging
import re

from django.conf import settings

SECRET = re.compile(r"((?:/|%2F)(?:join|link|invites)(?:/|%2F)|\bnvs_(?!site\b))[\w-]{16,}")
WEBHOOK = re.compile(r"(/webhooks/)[\w/-]+")


class SecretlessFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        text = WEBHOOK.sub(r"\1…", super().format(record))
        for prefix in settings.WEBHOOK_PREFIXES:
            text = re.sub(rf"(?<={re.escape(prefix)})\S+", "…", text)
        return SECRET.sub(r"\1…", text)
