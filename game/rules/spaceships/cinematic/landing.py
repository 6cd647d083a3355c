"""cine.landing"""

from collections.abc import Sequence

from game.engine.dice import Check
from game.engine.events import Callout
from game.engine.odds import chance
from game.engine.ruleset import Option
from game.engine.ship import Perch, ShipId
from game.engine.steps import step
from game.rules.common.hugging import hugs, take_perch
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.basic.battle import DRIFTS, BasicBattle, ManeuverOrder
from game.rules.spaceships.basic.closing import maneuver_problem
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import is_allowed
from game.rules.spaceships.flight import flight_problem
from game.rules.spaceships.hangars import bump, recovery_check
from game.rules.spaceships.ship import Approach, SsShip
from game.rules.spaceships.tactical.battle import PilotOrder

LEAST_GAP = 8
_AT_REST = ("hold course", *DRIFTS)
_ID = "cine.landing"
_HELP = (
    "Piloting + Handling at −4. A failure aborts, and a blunder is a collision. Once down, it rides along."
)


def landing_check(battle: SsBattle, ship: SsShip, host: SsShip) -> Check:
    return recovery_check(battle, ship, host).plus(-4, "No hangar")._replace(rule=_ID)


def _is_down(ship: SsShip, host: SsShip) -> bool:
    return hugs(ship, host) and ship.perch is not None and ship.perch.landed


def _problem(battle: SsBattle, ship: SsShip, host: SsShip | None) -> str | None:
    if host is None or not host.in_sight or host.sm - ship.sm < LEAST_GAP:
        return f"It can land only on a ship at least {LEAST_GAP} SM larger."
    if not is_allowed(battle, ship):
        return "Only a major character can try that."
    if not host.landable:
        return f"{host.name} has nowhere to land."
    if not (ship.controlled and battle.rendezvoused(ship, host)):
        return f"It must rendezvous with {host.name} first."
    return landing_check(battle, ship, host).problem


def _at_rest(view: SsBattle, ship: SsShip, draft: FlightOrder) -> FlightOrder:
    """Attitude thrusters are enough, so a ship that cannot hold a course drifts instead."""
    order = view.holding_still(draft).but(dock=None)
    if not (isinstance(view, BasicBattle) and isinstance(order, ManeuverOrder)):
        return order
    orders = (order.but(maneuver=maneuver) for maneuver in _AT_REST)
    return next((one for one in orders if not maneuver_problem(view, ship, one.but(hug=None))), order)


class Landing(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        draft = view.flight_order(ship.id)
        if ship.perch and ship.perch.landed:
            stay = _at_rest(view, ship, draft.but(hug=ship.perch))
            return [
                Option("stay down", "Stay on the hull", stay, _ID, "It rides along.", draft.hug is not None),
                Option(
                    "take off", "Take off", draft.but(hug=None), _ID, "No roll, and no harm.", not draft.hug
                ),
            ]
        options = []
        for host in view.ships.values():
            if (
                host.sm - ship.sm >= LEAST_GAP
                and host.in_sight
                and view.rendezvoused(ship, host)
                and is_allowed(view, ship)
            ):
                at = ship.perch.at if ship.perch else (0, -0.3)
                order = _at_rest(view, ship, draft.but(hug=Perch(host=host.id, at=at, landed=True)))
                chosen, check = (
                    bool(draft.hug and draft.hug.landed and draft.hug.host == host.id),
                    landing_check(view, ship, host),
                )
                label, problem = f"Land on {host.name}’s hull", flight_problem(view, ship, order)
                options.append(
                    Option(
                        f"land on {host.id}",
                        label,
                        draft.but(hug=None) if chosen else order,
                        _ID,
                        _HELP,
                        chosen,
                        problem,
                        chance=chance(check),
                        checks=[check],
                    )
                )
        return options

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        if not (order.hug and order.hug.landed):
            return None
        host = view.ships.get(order.hug.host)
        still = (
            order.maneuver in _AT_REST
            if isinstance(order, ManeuverOrder)
            else isinstance(order, PilotOrder) and order.thrust == (0, 0)
        )
        if not still:
            return "It cannot do that and be on a hull."
        return None if host and _is_down(ship, host) else _problem(view, ship, host)

    def before_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        craft = table.battle.ships[ship]
        if order.hug and order.hug.landed:
            if not _is_down(craft, table.battle.ships[order.hug.host]):
                # The rendezvous is judged now, before a turn spent holding still lets it lapse.
                table.then(touch_down.later(ship, order.hug.host, list(order.hug.at)))
        elif craft.perch and craft.perch.landed:
            table.change(ship, perch=None)
            table.tell(_ID, f"{craft.name} takes off.", ship)

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        perch = table.battle.ships[ship].perch
        if perch and perch.landed:
            _settle(table, ship, perch.host)


def _settle(table: SsTable, id: ShipId, host: ShipId) -> None:
    if isinstance(table.battle, BasicBattle):
        table.change(id, approach=Approach(target=host, course="rendezvous"))
    else:
        table.change(id, vector=table.battle.ships[host].vector)


@step
def touch_down(table: SsTable, id: ShipId, host_id: ShipId, at: list[float]) -> None:
    battle = table.battle
    ship, host = battle.ships[id], battle.ships[host_id]
    if _problem(battle, ship, host):
        return
    roll = table.check(landing_check(battle, ship, host))
    if roll.succeeded:
        take_perch(table, id, Perch(host=host_id, at=(at[0], at[1]), landed=True), _ID)
        _settle(table, id, host_id)
        table.tell(
            _ID, f"{ship.name} lands on {host.name}.", id, cue=Callout(ship=id, text="Touchdown", tone="good")
        )
        return
    table.change(id, perch=None)
    if roll.critical_failure:
        bump(table, id, host_id, _ID)
    else:
        table.tell(_ID, f"{ship.name} aborts its landing.", id)


RULE = Landing()
