"""Pieces that several models share."""

import hashlib
from collections.abc import Iterable, Mapping

from django.db import models

from rules.core.limits import Range
from rules.core.words import label


def in_range(model: str, ranges: Mapping[str, Range]) -> list[models.BaseConstraint]:
    return [
        models.CheckConstraint(
            condition=models.Q(**{f"{field}__range": limits}), name=f"{model}_{field}_in_range"
        )
        for field, limits in ranges.items()
    ]


def one_to_a_slot(model: str, owner: str) -> models.UniqueConstraint:
    return models.UniqueConstraint(fields=[owner, "slot"], name=f"{model}_one_to_a_slot")


def choices(values: Iterable[str]) -> list[tuple[str, str]]:
    return [(value, label(value)) for value in values]


def digest(secret: str) -> str:
    """Our secrets are long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode()).hexdigest()
