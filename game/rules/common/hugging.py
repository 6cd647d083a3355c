"""Hugging a big ship's hull, under any rule set (phys.hug, cine.hugging)."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from game.engine.battle import Battle, Move
from game.engine.dice import Modifier
from game.engine.edits import reveal
from game.engine.events import Beam, Callout
from game.engine.marks import HullSpot, Mark, Turrets
from game.engine.ruleset import Option, group
from game.engine.ship import Perch, Ship, ShipId
from game.engine.table import Table
from game.physics.perches import berth, section_at
from game.physics.solids import solids
from game.space.grid import Point, Spot, along

PLACES: dict[str, Point] = {
    f"{side} {end}": (x, y)
    for end, x in (("bow", 0.32), ("beam", 0.0), ("quarter", -0.32))
    for side, y in (("Port", -0.3), ("Starboard", 0.3))
}
# What SOCS and Psi-Wars take a ship of the line or a capital ship to be.
GREAT_SHIP = 12
_MOST_SCARS = 12
_HELP = (
    "Skim its hull until your next move. Others fire at you at −3, and their misses may hit it. "
    "Once it is picked, click anywhere on the hull to choose the spot."
)


def hugs(ship: Ship, host: Ship) -> bool:
    return ship.perch is not None and ship.perch.host == host.id


def may_borrow(ship: Ship, host: Ship) -> bool:
    """Whether the `hugging` switch lets one hug the other."""
    return ship.size_modifier < 6 and host.size_modifier == GREAT_SHIP


def shelter(attacker: Ship, foe: Ship) -> Modifier:
    return Modifier("Hugging a hull", -3 * bool(foe.perch and foe.perch.host != attacker.id))


def and_hug(view: Battle, order: Move) -> str:
    """The end of an order's description."""
    host = view.ships.get(order.hug.host) if order.hug else None
    return f"; hug {host.name}" if host else ""


def hug_option(draft: Move, host: Ship, rule: str, effect: Callable[[Point], str], hugging: Move) -> Option:
    """`hugging` is the draft, changed as it must be to get there."""
    now = draft.hug if draft.hug and draft.hug.host == host.id else None
    picked = now and min(PLACES, key=lambda name: _nearness(PLACES[name], now.at))
    variants = [
        Option(
            f"hug {name}",
            name,
            hugging.but(hug=Perch(host=host.id, at=at)),
            rule,
            _HELP,
            name == picked,
            effect=effect(at),
            spot=HullSpot(name, berth(host.hull, at, 0), "chosen" if name == picked else "open")
            if now
            else None,
        )
        for name, at in PLACES.items()
    ]
    if now:
        variants.append(Option("let go", "Do not hug it", draft.but(hug=None), rule, _HELP))
    listed = group(f"Hug {host.name}…", variants)
    return listed._replace(takes=True, caption="Or click any spot on its hull.")


def borrowed_hug_option(
    draft: Move, host: Ship, turrets: Sequence[bool], hugging: Move, problem: str | None
) -> Option:
    """For the `hugging` switch. `turrets` says which of the host's weapons are working turrets."""
    effect = f"{sum(turrets)} of its {len(turrets)} weapons can bear"
    return hug_option(draft, host, "phys.hug", lambda at: effect, hugging)._replace(illegal=problem)


def _nearness(place: Point, at: Point) -> tuple[bool, float]:
    return section_at(place) != section_at(at), abs(place[1] - at[1])


def take_perch(table: Table[Any], id: ShipId, wanted: Perch, rule: str) -> None:
    battle: Battle = table.battle
    ship, host = battle.ships[id], battle.ships[wanted.host]
    others = (battle.ships[other] for other in battle.huggers if other != id)
    taken = [(s.perch.at, s.length / host.length) for s in others if s.perch and hugs(s, host)]
    stays = ship.perch == wanted
    perch = wanted if stays else wanted.but(at=berth(host.hull, wanted.at, ship.length / host.length, taken))
    reveal(table, id)
    table.change(id, perch=perch, at=host.at)
    if not stays and not perch.landed:
        text = f"{ship.name} hugs {host.name}’s {section_at(perch.at)} hull."
        table.tell(rule, text, id, cue=Callout(ship=id, text="Hugging", tone="good"))


def clear_of_host(battle: Battle, ship: Ship, to: Spot) -> Spot:
    """Where a hugger ends if it lets go and flies to a spot: never inside a solid hull (phys.solids)."""
    host = battle.ships[ship.perch.host] if ship.perch else None
    if not (ship.perch and host and host.solid and solids(battle).at(to)):
        return to
    grid = battle.grid
    # It shares its host's spot, so one that stays put comes out where it lay on the hull.
    x, y = (figure * host.length for figure in ship.perch.at)
    lay = along(along(grid.point(host.at), host.facing, x), host.facing + 90, y)
    wanted = lay if to == host.at else grid.point(to)
    clear = (spot for spot in grid.around(grid.spot(wanted), host.length) if not solids(battle).at(spot))
    return grid.spot(grid.point(min(clear, key=lambda s: math.dist(grid.point(s), wanted), default=to)))


def let_go(table: Table[Any], ship: Ship) -> None:
    table.change(ship.id, perch=None, at=clear_of_host(table.battle, ship, ship.at))


def can_perch(battle: Battle, ship: Ship, wanted: Perch | None) -> Ship | None:
    """The host of a declared hug, if both are still there to be had."""
    host = battle.ships.get(wanted.host) if wanted else None
    fit = host and host.in_sight and host.perch is None and not battle.allied(ship.side, host.side)
    return host if fit and ship.condition == "working" else None


def strays(table: Table[Any], attacker: ShipId, foe: Ship, key: str, rule: str) -> Ship | None:
    """The host, if a shot that has missed its hugger hits it instead. That leaves a scar."""
    if foe.perch is None or foe.perch.host == attacker:
        return None
    host: Ship = table.battle.ships[foe.perch.host]
    total, needed = sum(table.dice(f"stray {key}", attacker, 3)), host.size_modifier - 3
    if total > needed:
        return None
    across, along = table.dice(f"scar {key}", attacker, 2)
    x, y = berth(host.hull, foe.perch.at, 0)
    scar = (round(x * 0.95 + (along - 3.5) * 0.015, 3), round(y * (0.95 - across * 0.07), 3))
    # Sorted, so that the order of simultaneous shots decides nothing.
    table.change(host.id, scars=tuple(sorted({*host.scars, scar})[:_MOST_SCARS]))
    # The beam that was told of as a miss is shown going where it went.
    for index, event in enumerate(table.events):
        if isinstance(event.cue, Beam) and (event.cue.target, event.cue.result) == (foe.id, "miss"):
            table.events[index] = event._replace(cue=event.cue.but(target=host.id, result="hit"))
    text = f"The shot at {foe.name} strays into {host.name}: {total} against {needed}."
    table.tell(rule, text, host.id, cue=Callout(ship=host.id, text="Stray shot!", tone="bad"))
    return host


def lit_turrets(view: Battle) -> Sequence[Mark]:
    """The sections that bear on those who hug, or who are about to."""
    planned = (order.hug for order in view.orders.values() if isinstance(order, Move))
    perches = (*planned, *(ship.perch for ship in view.ships.values()))
    return list(
        dict.fromkeys(Turrets(p.host, section_at(p.at)) for p in perches if p and p.host in view.ships)
    )
