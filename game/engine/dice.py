"""Three dice against a target number (dice.success, dice.critical, dice.contest)."""

from functools import cache
from hashlib import blake2b
from typing import Literal, NamedTuple

Outcome = Literal["critical success", "success", "failure", "critical failure"]
OUTCOMES: tuple[Outcome, ...] = ("critical success", "success", "failure", "critical failure")
ByMargin = bool | Literal["of success"]

LEAST_SKILL = 3


class Modifier(NamedTuple):
    label: str
    value: int
    # "house": our own ruling, which the breakdown marks. "gm": for the GM's eyes only.
    origin: Literal["rules", "house", "gm"] = "rules"


class Check(NamedTuple):
    """A success roll waiting to be made. Its target is its reasons, so the two cannot disagree."""

    key: str
    rule: str
    ship: str
    who: str
    why: str
    skill: str
    base: int
    modifiers: tuple[Modifier, ...] = ()
    # Whether the margin matters, or only the outcome. The odds branch accordingly.
    by_margin: ByMargin = False

    @property
    def target(self) -> int:
        return self.base + sum([modifier.value for modifier in self.modifiers])

    @property
    def allowed(self) -> bool:
        """Whether it may be tried. A defense, or a roll that the rules force, is made regardless."""
        return self.target >= LEAST_SKILL

    @property
    def problem(self) -> str | None:
        return None if self.allowed else f"No attempt is allowed below effective skill {LEAST_SKILL}."

    @property
    def known(self) -> "Check":
        """Without the GM's secret modifiers."""
        return self._replace(modifiers=tuple(one for one in self.modifiers if one.origin != "gm"))

    def plus(self, value: int, label: str) -> "Check":
        return self._replace(modifiers=(*self.modifiers, Modifier(label, value))) if value else self


class Roll(NamedTuple):
    target: int
    total: int
    # None when only a total was typed in.
    dice: tuple[int, ...] | None = None

    @property
    def outcome(self) -> Outcome:
        return outcome(self.total, self.target)

    @property
    def margin(self) -> int:
        return self.target - self.total

    @property
    def succeeded(self) -> bool:
        return outcome(self.total, self.target) in ("success", "critical success")

    @property
    def critical_success(self) -> bool:
        return self.outcome == "critical success"

    @property
    def critical_failure(self) -> bool:
        return self.outcome == "critical failure"


@cache
def outcome(total: int, target: int) -> Outcome:
    if total <= 4 or (total <= 6 and target >= total + 10):
        return "critical success"
    if total <= min(target, 16):
        return "success"
    if total == 18 or (total == 17 and target <= 15) or total - target >= 10:
        return "critical failure"
    return "failure"


def contest(first: Roll, second: Roll) -> int:
    """The first roller's margin of victory in a Quick Contest: 0 for a tie, negative for a loss."""
    gap = first.margin - second.margin
    if first.succeeded == second.succeeded:
        return gap
    return max(gap, 1) if first.succeeded else min(gap, -1)


def app_dice(name: str, count: int, sides: int = 6) -> tuple[int, ...]:
    """Dice that depend on nothing but their name, so that no other roll can disturb them."""
    faces: list[int] = []
    while len(faces) < count:
        number = int.from_bytes(blake2b(f"{name}#{len(faces)}".encode(), digest_size=32).digest())
        for _ in range(min(count - len(faces), 8)):
            number, face = divmod(number, sides)
            faces.append(face + 1)
    return tuple(faces)
