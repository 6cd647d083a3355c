"""What one side may know. A view is itself a battle, built by allowing and never by deleting."""

from collections.abc import Iterable, Mapping
from functools import cache
from itertools import compress
from operator import is_not
from typing import Any, NamedTuple, TypeVar

from game.engine.battle import Battle, Goal
from game.engine.events import Beat, Event
from game.engine.lineage import amended, changed_since
from game.engine.ship import Ship, ShipId

B = TypeVar("B", bound=Battle)


class _Fleet(NamedTuple):
    ships: Mapping[ShipId, Ship]
    # Of those that can be seen, and their sides.
    views: Mapping[ShipId, Ship]
    sides: frozenset[str]


# Most beats change no ship, and the rest change few, so each view of the ships starts from the last one.
# The key is the sides that are looking.
_last: dict[frozenset[str], _Fleet] = {}
_MOST_KEPT = 8


def side_view(battle: B, side: str) -> B:
    friends = frozenset(
        other for other in battle.sides if side in battle.sides and battle.allied(side, other)
    )
    _, ships, seen = _fleet_view(battle.ships, friends)
    known = seen | {side}
    allowed: dict[str, Any] = {name: getattr(battle, name) for name in battle.PUBLIC}
    allowed["ships"] = ships
    allowed["sides"] = {
        name: entry.but(allies=tuple(ally for ally in entry.allies if ally in known))
        for name, entry in battle.sides.items()
        if name in known
    }
    allowed["acting"] = battle.acting and tuple(id for id in battle.acting if id in ships)
    allowed["goals"] = tuple(goal for goal in battle.goals if _may_know(goal, known, ships.keys()))
    allowed["orders"] = {
        id: order
        for id, order in battle.orders.items()
        if id in ships and ships[id].side == side and all(other in ships for other in order.named)
    }
    return battle.but(**{**_blanks(type(battle)), **allowed})


def gm_view(battle: B, ordering: str | None) -> B:
    """Everything, except the orders of sides other than the one at the screen."""
    orders = {id: one for id, one in battle.orders.items() if battle.ships[id].side == ordering}
    # A sealed order is also kept as a habit.
    return battle.but(orders=orders, habits={})


def events_for(events: Iterable[Event], battle: Battle, side: str) -> tuple[Event, ...]:
    return tuple(
        _event_view(event, battle, side) for event in events if event.seen_by is None or side in event.seen_by
    )


def beat_for(beat: Beat, side: str) -> Beat:
    return Beat(events_for(beat.events, beat.battle, side), side_view(beat.battle, side))


def _may_know(goal: Goal, sides: frozenset[str], ships: Any) -> bool:
    return goal.side in sides and all(id in ships for id in goal.ships)


@cache
def _blanks(model: type[Battle] | type[Ship]) -> dict[str, Any]:
    """The default of every field that is not public."""
    return {
        name: field.get_default() for name, field in model.model_fields.items() if name not in model.PUBLIC
    }


def _fleet_view(ships: Mapping[ShipId, Ship], friends: frozenset[str]) -> _Fleet:
    last = _last.get(friends)
    if last and last.ships is ships:
        return last
    if not (fleet := last and _updated(last, ships, friends)):
        views = {
            id: _ship_view(ship, ship.side in friends)
            for id, ship in ships.items()
            if ship.condition != "removed" and (not ship.hidden or ship.side in friends)
        }
        fleet = _Fleet(ships, views, frozenset(ship.side for ship in views.values()))
    if len(_last) > _MOST_KEPT:
        _last.clear()
    _last[friends] = fleet
    return fleet


def _updated(last: _Fleet, ships: Mapping[ShipId, Ship], friends: frozenset[str]) -> _Fleet | None:
    """None if a ship has come, gone or changed sides."""
    changed: Iterable[ShipId] | None = changed_since(last.ships, ships)
    if changed is None:
        if list(ships) != list(last.ships):
            return None
        changed = compress(ships, map(is_not, ships.values(), last.ships.values()))
    views = {}
    for id in changed:
        old, ship = last.ships[id], ships[id]
        if (old.side, old.hidden) != (ship.side, ship.hidden) or "removed" in (old.condition, ship.condition):
            return None
        if id in last.views and ship is not old:
            views[id] = _ship_view(ship, ship.side in friends)
    return _Fleet(ships, amended(last.views, views), last.sides)


def _ship_view(ship: Ship, friend: bool) -> Ship:
    blanks = _blanks(type(ship))
    for name, blank in blanks.items():
        if getattr(ship, name) != blank:
            ship = ship.but(**blanks)
            break
    return ship.stand_in() if ship.withheld and not friend else ship


def _event_view(event: Event, battle: Battle, side: str) -> Event:
    ship = battle.ships.get(event.ship or "")
    if ship and ship.withheld and not (side in battle.sides and battle.allied(side, ship.side)):
        return event._replace(text=event.vague_text or event.text, rolled=None, facts=None)
    if event.rolled is None:
        return event
    check = event.rolled.check
    shown = check.known.modifiers
    # The GM's modifiers melt into the base, so that the sum still explains the result.
    base = check.target - sum(modifier.value for modifier in shown)
    return event._replace(rolled=event.rolled._replace(check=check._replace(base=base, modifiers=shown)))
