"""The named points at which an optional rule attaches. The base rules call these, and test no switch."""

from collections.abc import Sequence
from functools import cache
from typing import Any, ClassVar, Literal, NamedTuple

from game.engine.dice import Check, Roll
from game.engine.marks import Mark
from game.engine.ruleset import GmTool, Option
from game.engine.ship import Crew, ShipId
from game.engine.table import Table
from game.rules.spaceships.battle import FlightOrder, GunneryOrder, SsBattle, Strike
from game.rules.spaceships.ship import Battery, SsShip, System


class Situation(NamedTuple):
    """What a roll is for."""

    kind: Literal["attack", "dodge", "closing", "being closed on", "piloting", "tactics", "task"]
    ship: SsShip
    person: Crew
    other: SsShip | None = None
    battery: Battery | None = None
    order: FlightOrder | None = None


class Wound(NamedTuple):
    """What one hit has done."""

    strike: Strike
    rolled: int
    # The screen's dDR as the hit found it.
    screen: int
    injury: int


class Attachment:
    """An optional rule. It overrides the points that it needs."""

    id: ClassVar[str]

    # Offered orders.

    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        return ()

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        return None

    def gunnery_problem(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> str | None:
        return None

    def batteries(self, view: SsBattle, ship: SsShip) -> Sequence[Battery]:
        """Weapons that the ship has only by this rule."""
        return ()

    def on_watch(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> Sequence[Battery]:
        """Those of them that stand point defense, given what the ship fires."""
        return ()

    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        return None

    # Modifiers.

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        return check

    def multitasking(self, ship: SsShip, tasks: Sequence[str], penalty: int) -> int:
        return penalty

    def prizes(self, order: FlightOrder, decisive: bool, offered: list[Any]) -> list[Any]:
        """What the winner of a Closing contest may take."""
        return offered

    # Reactions.

    def turn_begins(self, table: Table[Any], ship: ShipId) -> None:
        pass

    def turn_ends(self, table: Table[Any], ship: ShipId) -> None:
        pass

    def before_flight(self, table: Table[Any], ship: ShipId, order: FlightOrder) -> None:
        pass

    def landing_made(self, table: Table[Any], ship: SsShip, carrier: SsShip, roll: Roll) -> bool:
        """Whether it has settled what comes of a roll to enter a hangar."""
        return False

    def after_flight(self, table: Table[Any], ship: ShipId, order: FlightOrder) -> None:
        pass

    def after_firing(self, table: Table[Any], ship: ShipId, battery: Battery, by: Crew, shots: int) -> None:
        pass

    def misfired(self, table: Table[Any], ship: ShipId, battery: str) -> None:
        """A critical failure with a weapon that is not among the ship's own batteries."""

    def dodged(self, table: Table[Any], check: Check, roll: Roll) -> None:
        """After any roll to dodge, good or bad."""

    def before_defense(self, table: Table[Any], strike: Strike) -> Strike:
        return strike

    def after_defense(self, table: Table[Any], strike: Strike, dodge: Roll | None) -> None:
        pass

    # After damage.

    def after_hit(self, table: Table[Any], wound: Wound) -> None:
        pass

    def goes_up(self, table: Table[Any], ship: SsShip, system: System, key: str) -> bool:
        """Whether a broken volatile system blows the ship up at once."""
        return False

    def before_blast(self, table: Table[Any], ship: SsShip) -> None:
        pass

    def gm_tools(self, view: SsBattle) -> Sequence[GmTool]:
        return ()

    def tidy(self, table: Table[Any]) -> None:
        """Between the parts of a turn, and after the GM's edits."""

    def marks(self, view: SsBattle) -> Sequence[Mark]:
        return ()


ALWAYS: list[Attachment] = []
ATTACHMENTS: dict[str, Attachment] = {}


def attached(battle: SsBattle) -> Sequence[Attachment]:
    return _switched_on(battle.settings.cinematic)


@cache
def _switched_on(ids: tuple[str, ...]) -> Sequence[Attachment]:
    return (*ALWAYS, *(ATTACHMENTS[id] for id in ids))


def dodges(table: Table[Any], check: Check | None) -> bool:
    """Roll a dodge, if there is one to roll."""
    if check is None:
        return False
    roll = table.check(check)
    for rule in attached(table.battle):
        rule.dodged(table, check, roll)
    return roll.succeeded


def modified(battle: SsBattle, check: Check, situation: Situation) -> Check:
    for rule in attached(battle):
        check = rule.modified(battle, check, situation)
    return check
