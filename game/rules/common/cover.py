"""What stands between two ships (phys.solids, phys.cover)."""

from game.engine.battle import Battle, Field
from game.engine.dice import Modifier
from game.engine.ship import Ship
from game.physics.solids import Block, solids
from game.physics.sweep import field_map
from game.space.grid import Spot


def screened_by(battle: Battle, ship: Ship, foe: Ship) -> Block | None:
    blocks = solids(battle).along(ship.at, foe.at, into=False)
    if not blocks:
        return None
    # A hull's middle can be hollow, and it screens neither itself nor its huggers.
    ends = {one.perch.host if one.perch else one.id for one in (ship, foe)}
    return min((block for block in blocks if block.ship not in ends), default=None)


def line_problem(battle: Battle, ship: Ship, foe: Ship) -> str | None:
    block = screened_by(battle, ship, foe)
    return block and f"The line of fire is blocked by {block.name}."


def path_problem(battle: Battle, start: Spot, end: Spot) -> str | None:
    block = solids(battle).across(start, end)
    return block and f"The way is blocked by {block.name}."


def short_of_solids(battle: Battle, start: Spot, end: Spot) -> Spot:
    """`end`, or as far toward it as a ship can go."""
    grid, there = battle.grid, solids(battle)
    reach = grid.distance(start, end)
    while block := there.across(start, end):
        reach = min(reach - 0.5, block.when * grid.distance(start, end) - 0.3)
        end = grid.toward(start, end, reach) if reach > 0 else start
    return end


def cover(battle: Battle, ship: Ship, foe: Ship) -> Modifier:
    """For the best cover on the line of fire."""
    fields = field_map(battle) if battle.fields else None
    met = (fields.crossed((ship.at, foe.at)) or fields.around(foe.at)) if fields else ()
    return Modifier("Cover", min((_hides(field, foe) for field in met), default=0))


def _hides(field: Field, foe: Ship) -> int:
    # House ruling: a nebula has no fragments, and hides a ship of any size.
    if field.kind == "nebula" or field.size > foe.size_modifier:
        return -2
    return -(field.size == foe.size_modifier)
