"""The ways a request fails. Pages and the API each put them in their own words."""

from collections.abc import Sequence
from typing import Any

from django.forms import BaseForm

from rules.core.dice import Roll, RollNeeded
from rules.core.refusal import ForTheGM, Refused


class Failure(Exception):
    status = 409
    code = "refused"

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message

    def details(self) -> dict[str, Any]:
        return {}


class Invalid(Failure):
    status, code = 400, "invalid"

    def __init__(self, fields: dict[str, list[str]], form: BaseForm | None = None) -> None:
        labels = {name: field.label for name, field in form.fields.items()} if form else {}
        super().__init__(
            " ".join(
                " ".join([f"{labels[name]}:", *messages] if labels.get(name) else messages)
                for name, messages in fields.items()
            )
        )
        self.fields = fields
        self.form = form

    @classmethod
    def from_form(cls, form: BaseForm) -> "Invalid":
        return cls({name: list(map(str, errors)) for name, errors in form.errors.items()}, form)

    def details(self) -> dict[str, Any]:
        fields: dict[str, list[str]] = {}
        for name, messages in self.fields.items():
            # The eight attributes are eight form fields, and one object in JSON.
            fields.setdefault("base" if name.startswith("base_") else name, []).extend(messages)
        return {"fields": fields}


class Conflict(Invalid):
    """Someone else saved first. The form comes back with both versions."""

    status, code = 409, "refused"


class Unauthorized(Failure):
    status, code = 401, "unauthorized"


class Forbidden(Failure):
    status, code = 403, "forbidden"


class NotFound(Failure):
    status, code = 404, "not_found"

    def __init__(self, message: str = "That is not here, or is not yours to see.") -> None:
        super().__init__(message)


class WrongMethod(Failure):
    status, code = 405, "method_not_allowed"


class TooLarge(Failure):
    status, code = 413, "too_large"


class DieWanted(Failure):
    status, code = 422, "roll_needed"

    def __init__(self, need: RollNeeded, so_far: Sequence[Roll]) -> None:
        super().__init__(str(need))
        self.question = need.question
        self.so_far = so_far

    def details(self) -> dict[str, Any]:
        sides, by, character_id, _, reason, *_ = self.question
        return {"roll": {"sides": sides, "by": by, "character": character_id, "reason": reason}}


class StaleDice(Failure):
    """The sheet changed while dice were being typed, so the faces would answer other rolls."""


class TooManyTries(Failure):
    status, code = 429, "too_many_tries"


class Broken(Failure):
    status, code = 500, "server_error"


class Unavailable(Failure):
    status, code = 503, "unavailable"


def as_failure(error: Failure | Refused) -> Failure:
    if isinstance(error, Refused):
        return (Forbidden if isinstance(error, ForTheGM) else Failure)(error.message)
    return error
