"""cine.hugging. What a perch does to fire is in `terrain.shelter`, since a landing has it too."""

from collections.abc import Sequence
from typing import Any

from game.engine.ruleset import Option
from game.engine.ship import Perch, ShipId
from game.physics.perches import section_at
from game.rules.common.hugging import can_perch, hug_option, take_perch
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.basic.battle import CLOSING, BasicBattle
from game.rules.spaceships.basic.closing import (
    Prize,
    closing_checks,
    free_bonus,
    is_willing,
    maneuver_problem,
)
from game.rules.spaceships.basic.options import closing_odds
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import is_allowed
from game.rules.spaceships.flight import as_ordered
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.terrain.shelter import CLUMSY
from game.space.grid import Point

LEAST_GAP = 3
_ID = "cine.hugging"


def near_enough(battle: SsBattle, ship: SsShip, host: SsShip) -> bool:
    if isinstance(battle, BasicBattle):
        return battle.band(ship, host) == 0
    return battle.grid.within(ship.at, host.at, 0.5)


def turrets_at(host: SsShip, at: Point) -> str:
    bearing = [
        b for b in host.batteries if (b.mount, b.section) == ("turret", section_at(at)) and host.mounts(b)
    ]
    listed = ", ".join(f"{host.mounts(b)} at {CLUMSY.get(b.size, 0):+}".replace("-", "−") for b in bearing)
    return f"Turrets that bear: {listed}" if bearing else "No turret can bear"


def _problem(battle: SsBattle, ship: SsShip, host: SsShip | None) -> str | None:
    if host is None or not host.in_sight or battle.allied(ship.side, host.side):
        return "That is not a foe in sight."
    if host.sm - ship.sm < LEAST_GAP:
        return f"It can hug only a ship at least {LEAST_GAP} SM larger."
    if not is_allowed(battle, ship):
        return "Only a major character can try that."
    return (
        None if can_perch(battle, ship, Perch(host=host.id, at=(0, 0))) else f"It cannot hug {host.name} now."
    )


def _each(listed: Option, **figures: Any) -> Option:
    """The same figures for every place on the hull."""
    variants = [one if one.key == "let go" else one._replace(**figures) for one in listed.variants]
    return listed._replace(variants=variants, **figures)


def _by_closing(view: BasicBattle, ship: SsShip, foe: SsShip) -> Option:
    """With the chance of the rendezvous that it takes."""
    draft = order = view.flight_order(ship.id)
    if draft.maneuver not in CLOSING or draft.foe != foe.id or draft.strategy:
        bonus = max(draft.bonus, free_bonus(view, ship))
        order = draft.but(maneuver="closing", strategy="", foe=foe.id, bonus=bonus, shows=None, leave="no")
    listed = hug_option(draft, foe, _ID, lambda at: turrets_at(foe, at), order)
    if problem := _problem(view, ship, foe) or maneuver_problem(view, ship, order.but(hug=None)):
        return _each(listed, illegal=problem)
    ours, theirs = view.approach(ship, foe), view.approach(foe, ship)
    if is_willing(view, ship, foe) or (theirs and theirs.course == "rendezvous"):
        return listed
    results = closing_odds(view, ship, foe, order)
    easy = (view.drifting(foe) or bool(ours and ours.engaged)) and not (ship.fast_pass or foe.fast_pass)
    holds = bool(ours and ours.course == "rendezvous")
    made = results.get("decisive", 0) * (easy or holds) + results.get("won", 0) * holds
    warning = (
        None
        if holds
        else "It takes a rendezvous: a decisive win in this turn’s Closing contest."
        if easy
        else "It takes a rendezvous, which cannot be won this turn: engage it first."
    )
    checks = [check for check in closing_checks(view, [as_ordered(ship, order)], foe, order) if check]
    odds = [("It hugs the hull", made), ("It does not", 1 - made)]
    return _each(listed, chance=made, odds=odds, checks=checks, warning=warning)


class Hugging(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        draft = view.flight_order(ship.id)
        if not (foe and foe.sm - ship.sm >= LEAST_GAP and is_allowed(view, ship)) or (
            draft.hug and draft.hug.landed
        ):
            return ()
        if isinstance(view, BasicBattle):
            return [_by_closing(view, ship, foe)]
        if not near_enough(view, ship, foe):
            return ()
        listed = hug_option(draft, foe, _ID, lambda at: turrets_at(foe, at), draft)
        return [_each(listed, illegal=_problem(view, ship, foe))]

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        if order.hug is None or order.hug.landed:
            return None
        return _problem(view, ship, view.ships.get(order.hug.host))

    def prizes(self, order: FlightOrder, decisive: bool, offered: list[Prize]) -> list[Prize]:
        """The first is the one suggested, and a hug needs the rendezvous."""
        return sorted(offered, key=lambda prize: prize.course != "rendezvous") if order.hug else offered

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        battle, wanted = table.battle, order.hug
        craft = battle.ships[ship]
        if wanted and wanted.landed:
            return
        if wanted and can_perch(battle, craft, wanted) and is_allowed(battle, craft):
            host = battle.ships[wanted.host]
            if host.sm - craft.sm >= LEAST_GAP and near_enough(battle, craft, host):
                take_perch(table, ship, wanted, _ID)
                return
        if craft.perch and not craft.perch.landed:
            table.change(ship, perch=None)
            table.tell(_ID, f"{craft.name} pulls away from {battle.ships[craft.perch.host].name}.", ship)


RULE = Hugging()
