"""cine.reversal"""

from collections.abc import Sequence

from game.engine.dice import Check
from game.engine.events import Callout
from game.engine.ruleset import Option
from game.engine.ship import ShipId
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.basic.battle import CLOSING, BasicBattle, ManeuverOrder
from game.rules.spaceships.basic.closing import Prize, free_bonus
from game.rules.spaceships.basic.options import judged
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import is_allowed, note, replaced
from game.rules.spaceships.ship import SsShip

REVERSAL = "reversal"
_HELP = "Closing at −2, with the better of the two Acceleration Bonuses. Win, and you have the advantage."


def reverses(order: FlightOrder | None) -> bool:
    return isinstance(order, ManeuverOrder) and order.strategy == REVERSAL


def _closed_on(view: BasicBattle, ship: SsShip, foe: SsShip) -> bool:
    won = view.approach(foe, ship)
    return foe.maneuver in CLOSING and won is not None and won.course in ("attack vector", "collision course")


class Reversal(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        if not (
            isinstance(view, BasicBattle) and foe and _closed_on(view, ship, foe) and is_allowed(view, ship)
        ):
            return ()
        draft = view.flight_order(ship.id)
        bonus = max(draft.bonus, free_bonus(view, ship))
        order = draft.but(
            maneuver="closing", strategy=REVERSAL, foe=foe.id, bonus=bonus, shows=None, leave="no"
        )
        chosen = reverses(draft) and draft.foe == foe.id
        return [
            judged(
                view, ship, Option(REVERSAL, f"Reversal on {foe.name}", order, "cine.reversal", _HELP, chosen)
            )
        ]

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        if not (isinstance(view, BasicBattle) and isinstance(order, ManeuverOrder) and reverses(order)):
            return None
        foe = view.ships.get(order.foe or "")
        if not is_allowed(view, ship):
            return "Only a major character can try that."
        if foe is None or order.maneuver != "closing" or not _closed_on(view, ship, foe):
            return "A Reversal answers a foe who has just closed to an attack vector or a collision course."
        if view.engaged(ship, foe):
            return f"It is engaged with {foe.name}."
        return (
            f"{foe.name}’s defensive tactics rule it out." if foe.outwitted == (ship.id, "defense") else None
        )

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        order, foe = situation.order, situation.other
        if not (situation.kind == "closing" and isinstance(order, ManeuverOrder) and reverses(order) and foe):
            return check
        seen = any(f"reversed {one.id}" in situation.ship.feats for one in (foe, *view.escorts(foe)))
        check = replaced(check, "Acceleration", max(order.bonus, foe.bonus)).plus(-2, "Reversal")
        return check.plus(-2 * seen, "It has seen this before")._replace(
            rule="cine.reversal", why=f"tries a Reversal on {foe.name}"
        )

    def prizes(self, order: FlightOrder, decisive: bool, offered: list[Prize]) -> list[Prize]:
        return [Prize("attack vector" if decisive else "neutral", True)] if reverses(order) else offered

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        if reverses(order):
            note(table, ship, f"reversed {order.foe}", 1)
            won = table.battle.ships[ship].approach
            if won and won.advantaged:
                table.tell("cine.reversal", "", ship, cue=Callout(ship=ship, text="Reversal!", tone="good"))


RULE = Reversal()
