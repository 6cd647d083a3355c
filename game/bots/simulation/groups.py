"""An enemy ship or squadron, and the same battle with more or fewer of it."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from game.bots.simulation.playing import every_ship
from game.engine.battle import Battle, Goal
from game.engine.edits import MOST_SHIPS, add_ships
from game.engine.orders import forget_suggestions
from game.engine.reinforcements import due_in, held_back, ships_due
from game.engine.ship import Ship, ShipId
from game.engine.table import Table
from game.physics.solids import solid_things
from game.rules import RULE_SETS
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.hangars import room_in
from game.rules.spaceships.ship import SsShip
from game.space.crowd import crowd_around
from game.space.grid import Spot

# The search goes up to this many ships, or to this many times the present number if that is more.
_MOST, _TIMES = 48, 4


class Group(NamedTuple):
    name: str
    side: str
    ships: tuple[ShipId, ...]


def enemy_groups(battle: Battle) -> list[Group]:
    """The party's foes that can still fight, by squadron, the largest first."""
    groups: dict[tuple[str, str], list[ShipId]] = {}
    for ship in every_ship(battle).values():
        if ship.condition in ("working", "docked") and not battle.allied(ship.side, battle.party):
            groups.setdefault((ship.squadron or ship.name, ship.side), []).append(ship.id)
    listed = [Group(name, side, tuple(ids)) for (name, side), ids in groups.items()]
    return sorted(listed, key=lambda group: (-len(group.ships), group.name))


def most_of(battle: Battle, group: Group) -> tuple[int, str]:
    """The highest count to try, and why it is no higher."""
    battle = _all_present(battle)
    now, model = len(group.ships), _model(battle, group)
    room = (MOST_SHIPS - len(battle.ships)) // (1 + len(_craft(battle, model.id)))
    limits = [
        (max(_MOST, _TIMES * now), "the most that is tried"),
        (now + room, f"all that a battle of {MOST_SHIPS:,} ships has room for"),
    ]
    if isinstance(battle, SsBattle) and isinstance(model, SsShip) and model.aboard:
        carrier = battle.ships[model.aboard]
        berths = max(0, int(room_in(battle, carrier) / model.tons))
        limits.append((now + berths, f"all that {carrier.name} holds"))
    return min(limits)


def with_count(battle: Battle, group: Group, count: int) -> Battle:
    if count == len(group.ships):
        return battle
    whole = _all_present(battle)
    table = Table(whole, RULE_SETS[battle.rules])
    turns = {id: one.turn for id, one in battle.reinforcements.items()}
    if count < len(group.ships):
        _remove(table, _by_worth(whole, group)[count:])
    else:
        _copy(table, group, count - len(group.ships))
        if turn := turns.get(_model(whole, group).id):
            turns |= {id: turn for id in table.battle.ships if id not in whole.ships}
    ships = table.battle.ships
    due = {id: due_in(turn, ships[id]) for id, turn in turns.items() if ships[id].condition != "removed"}
    return held_back(table.battle, due)


def _all_present(battle: Battle) -> Battle:
    return battle.with_ships(*ships_due(battle, RULE_SETS[battle.rules])).but(reinforcements={})


def _by_worth(battle: Battle, group: Group) -> list[ShipId]:
    """Those that a goal singles out or that have a named crew are kept longest, and then the low numbers."""

    def rank(id: ShipId) -> tuple[int, bool, int, str]:
        named = any(person.named for person in battle.ships[id].crew)
        return -sum(id in goal.ships for goal in battle.goals), not named, len(id), id

    return sorted(group.ships, key=rank)


def _model(battle: Battle, group: Group) -> Ship:
    """The one to copy: in flight if any is, the least harmed, and the most ordinary."""
    ships = [battle.ships[id] for id in reversed(_by_worth(battle, group))]
    return min(ships, key=lambda ship: (not ship.on_map, ship.look().harm))


def _craft(battle: Battle, carrier: ShipId) -> list[SsShip]:
    return battle.hangar_of(battle.ships[carrier]) if isinstance(battle, SsBattle) else []


def _remove(table: Table[Battle], ids: list[ShipId]) -> None:
    battle = table.battle
    gone = {*ids, *(craft.id for id in ids for craft in _craft(battle, id))}
    table.put(*(battle.ships[id].but(condition="removed") for id in sorted(gone)))
    # A goal that named nobody would be about a whole side.
    goals = [goal for goal in battle.goals if not goal.ships or not gone.issuperset(goal.ships)]
    table.update(goals=tuple(g.but(ships=tuple(id for id in g.ships if id not in gone)) for g in goals))
    table.rules.part(table)
    forget_suggestions(table)


def _copy(table: Table[Battle], group: Group, more: int) -> None:
    battle = table.battle
    table.put(*(battle.ships[id].but(squadron=group.name) for id in group.ships))
    model = _model(table.battle, group)
    spots = _berths(battle, model, battle.ships[_by_worth(battle, group)[0]].at, more)
    copies = _add(
        table, [model.but(at=next(spots) if model.on_map else model.at, perch=None) for _ in range(more)]
    )
    if craft := _craft(battle, model.id):
        _add(table, [one.but(aboard=ship.id, at=ship.at) for ship in copies for one in craft])
        table.put(*(ship.but(carries=any(one.armed for one in craft)) for ship in copies))

    def widened(goal: Goal) -> Goal:
        whole = set(group.ships) <= set(goal.ships)
        return goal.but(ships=(*goal.ships, *(ship.id for ship in copies))) if whole else goal

    table.update(goals=tuple(map(widened, battle.goals)))


def _add(table: Table[Battle], ships: list[Ship]) -> list[Ship]:
    before = table.battle.ships
    add_ships(table, [ship.model_dump(mode="json") for ship in ships])
    return [ship for id, ship in table.battle.ships.items() if id not in before]


def _berths(battle: Battle, model: Ship, center: Spot, wanted: int) -> Iterator[Spot]:
    """Spots clear of other hulls and of rocks, nearest first."""
    grid = battle.grid
    crowd = crowd_around(battle.ships.values(), grid, center, math.inf)
    for ship in battle.ships.values():
        if ship.hidden and ship.on_map:
            crowd.add(grid.point(ship.at), ship.length)
    for rock in solid_things(battle)[1]:
        for spot in rock.spots:
            crowd.add(grid.point(spot), 2.4 * rock.reach)
    reach = 1 + math.isqrt(wanted)
    while True:
        for spot in grid.around(center, reach):
            if crowd.has_room(grid.point(spot), model.length):
                crowd.add(grid.point(spot), model.length)
                yield spot
        reach *= 2
