"""What a battle can be waiting for."""

from typing import NamedTuple

from game.engine.dice import Check
from game.engine.ship import ShipId


class RollAsk(NamedTuple):
    """Three real dice, to be typed in."""

    id: str
    check: Check

    @property
    def ship(self) -> ShipId:
        return self.check.ship

    @staticmethod
    def problem(total: int) -> str | None:
        return None if 3 <= total <= 18 else f"Three dice make 3 to 18, not {total}."


class Choice(NamedTuple):
    value: str
    label: str


class Question(NamedTuple):
    """A reaction for a ship's player, or a ruling for the GM."""

    id: str
    rule: str
    ship: ShipId | None
    text: str
    choices: tuple[Choice, ...]
    suggestion: str
    for_gm: bool


Ask = RollAsk | Question


class Suspended(BaseException):
    """Stops a step until its ask is answered. No rule's `except Exception` can swallow it."""

    def __init__(self, ask: Ask) -> None:
        self.ask = ask


class Refused(Exception):
    """A person asked for something that cannot be done. The message says why, in their words."""


class Waiting(NamedTuple):
    """Why the rules have stopped. With nothing set, they can run on."""

    asks: tuple[Ask, ...] = ()
    # The side that is giving orders.
    side: str | None = None
    # No rules are running, and the GM says when the turn is over.
    free_play: bool = False
    fault: str | None = None
    over: bool = False

    def __bool__(self) -> bool:
        return any(self)
