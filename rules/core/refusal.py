"""How a rule says no."""


class Refused(Exception):
    """The rules do not allow this. `brief` is short enough to stand on a button."""

    def __init__(self, message: str, brief: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.brief = brief or message


class ForTheGM(Refused):
    """The rules allow this, but not to a player."""


def require(condition: object, message: str, brief: str = "") -> None:
    if not condition:
        raise Refused(message, brief)
