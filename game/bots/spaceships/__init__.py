"""The bots for Spaceships combat. The gunner serves both systems."""

from collections.abc import Mapping, Sequence

from game.bots.spaceships.basic import BasicPilot
from game.bots.spaceships.gunner import Gunner
from game.bots.spaceships.reasons import why_it_fires, why_it_flies
from game.bots.spaceships.repairs import new_duties
from game.bots.spaceships.tactical import TacticalPilot
from game.bots.spaceships.worth import Appraisal
from game.engine.battle import Order
from game.engine.ship import ShipId
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import FlightOrder, GunneryOrder
from game.rules.spaceships.flight import as_ordered
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import TacticalBattle

View = BasicBattle | TacticalBattle


def orders(view: View, ids: Sequence[ShipId]) -> Mapping[ShipId, Order]:
    ships = [view.ships[id] for id in ids]
    if view.phase == "gunnery":
        return Gunner(view, Appraisal(view, ships[0].side)).orders(ships)
    return _fly(view, ships)[0]


def reason(view: View, ship: SsShip, order: Order) -> str:
    """Why the bot gives an order. A pilot's motive is found by having him decide again, with his squadron."""
    if ship.condition != "working":
        return f"{ship.name} is out of the fight."
    if isinstance(order, GunneryOrder):
        return why_it_fires(Gunner(view, Appraisal(view, ship.side)), ship, order)
    assert isinstance(order, FlightOrder)
    mates = [
        one
        for one in view.ships.values()
        if ship.squadron and (one.side, one.squadron) == (ship.side, ship.squadron) and one.id in view.orders
    ]
    _, pilot = _fly(view, mates if ship.id in view.orders and mates else [ship])
    return why_it_flies(pilot.appraisal, pilot.view.ships[ship.id], order, pilot.motives[ship.id])


def _fly(view: View, ships: Sequence[SsShip]) -> tuple[dict[ShipId, FlightOrder], BasicPilot | TacticalPilot]:
    """Standing orders come first, since they decide what a ship can do."""
    changes = {ship.id: duties for ship in ships if (duties := new_duties(view, ship))}
    if changes:
        view = view.with_ships(
            *(as_ordered(view.ships[id], FlightOrder(duties=changes[id])) for id in changes)
        )
    appraisal = Appraisal(view, ships[0].side)
    pilot = BasicPilot(view, appraisal) if isinstance(view, BasicBattle) else TacticalPilot(view, appraisal)
    given: dict[ShipId, FlightOrder] = dict(pilot.orders([view.ships[ship.id] for ship in ships]))
    for id, duties in changes.items():
        given[id] = given[id].but(duties={**given[id].duties, **duties})
    return given, pilot
