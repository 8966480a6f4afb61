"""Keeps links and tokens out of the log."""

import logging
import re

SECRET = re.compile(r"((?:/|%2F)(?:join|link|invites)(?:/|%2F)|\bnvs_(?!site\b))[\w-]{16,}")


class SecretlessFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return SECRET.sub(r"\1…", super().format(record))
