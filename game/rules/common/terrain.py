"""Fields and wrecks, whatever the rule set (phys.fields, phys.wrecks)."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from game.engine.battle import Battle, Field, Piece
from game.engine.dice import Modifier
from game.engine.odds import percent
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship
from game.engine.steps import step
from game.engine.table import Table
from game.physics import wrecks
from game.physics.sweep import field_map
from game.space.grid import Grid, Point, Spot, moved_by, shift_between

# House ruling: by so many SM.
_FRAGMENTS_SMALLER = 4
# In hex widths a turn: a smaller change in a wreck's velocity is only its pieces jostling.
_BOUNCED = 0.3


def worst_hazard(battle: Battle, path: Sequence[Spot]) -> Field | None:
    """The one field that a move along `path`, or about one spot, rolls for. A nebula is no hazard."""
    if not battle.fields:
        return None
    fields = field_map(battle)
    hazards = [
        field for field in (fields.crossed(path) if path[1:] else fields.around(path[0])) if field.hazardous
    ]
    return min(hazards, key=lambda field: density_penalty(battle, field).value, default=None)


def density_penalty(battle: Battle, field: Field) -> Modifier:
    return Modifier(
        f"{field.density.capitalize()} {field.kind}", getattr(battle.settings, field.density), "house"
    )


def hazard_words(field: Field, chance: float) -> str:
    return f"{field.name}: {percent(chance)} to get through"


def has_vector(rules: RuleSet[Any, Any], ship: Ship) -> bool:
    """Whether ships keep a velocity under these rules, even one that is now at rest."""
    return bool(rules.jolted(ship, (1, 0)).counter != ship.counter)


def leave_wreck(table: Table[Any], ship: Ship) -> None:
    battle: Battle = table.battle
    size = table.rules.wreck_radius(ship)
    # Wreckage would give away a ship that nobody ever saw.
    if size is None or ship.hidden:
        return
    coasts = has_vector(table.rules, ship)
    start, end = (ship.at, ship.counter) if coasts else (ship.came_from or ship.at, ship.at)
    heading = shift_between(start, end)
    last_turn = battle.turn + battle.settings.wreck_turns
    field = Field(
        id=f"wreck of {ship.id}",
        name=f"Wreck of {ship.name}",
        kind="debris",
        spots=(ship.at,),
        radius=battle.settings.large_wreck_radius if size > 1 else battle.settings.wreck_radius,
        drift=heading,
        size=max(ship.size_modifier - _FRAGMENTS_SMALLER, 0),
        last_turn=last_turn,
        moved_turn=battle.turn if coasts and battle.phase == "movement" else 0,
    )
    dice = table.dice("wreck", ship.id, wrecks.DICE_NEEDED)
    pieces = wrecks.break_up(ship, battle.grid.point(ship.at), battle.grid.point(heading), dice, last_turn)
    # Past the cap, the oldest wreckage goes.
    every = sorted([*battle.pieces.values(), *pieces], key=lambda piece: (piece.last_turn, piece.id))
    kept = every[-wrecks.MOST_PIECES :]
    table.update(fields={**battle.fields, field.id: field}, pieces={piece.id: piece for piece in kept})
    table.tell("phys.wrecks", f"The wreck of {ship.name} is a hazard until turn {last_turn} ends.", ship.id)


@step
def drift_fields(table: Table[Any]) -> None:
    battle: Battle = table.battle
    if not battle.pieces and not any(any(field.drift) or field.last_turn for field in battle.fields.values()):
        return
    fields = {
        id: field if field.moved_turn == battle.turn else drifted(field)
        for id, field in battle.fields.items()
        if field.last_turn is None or field.last_turn > battle.turn
    }
    pieces = {id: piece for id, piece in battle.pieces.items() if piece.last_turn > battle.turn}
    waiting = {id for id, field in fields.items() if field.moved_turn == battle.turn}
    moved = wrecks.drift(
        {id: piece for id, piece in pieces.items() if _field_of(piece) not in waiting}, battle
    )
    by_field = defaultdict(list)
    for id, piece in moved.items():
        by_field[_field_of(piece)].append((pieces[id], piece))
    fields |= {id: _bounced(battle.grid, fields[id], own) for id, own in by_field.items() if id in fields}
    table.update(fields=fields, pieces={**pieces, **moved})


def drifted(field: Field) -> Field:
    moved = tuple(moved_by(spot, field.drift) for spot in field.spots)
    return field.but(spots=moved) if any(field.drift) else field


def _field_of(piece: Piece) -> str:
    return f"wreck of {piece.id.rpartition(' piece ')[0]}"


def _bounced(grid: Grid, field: Field, pieces: Sequence[tuple[Piece, Piece]]) -> Field:
    """A wreck's field goes where its pieces do, so that the hazard is where the wreckage is seen."""

    def mean(points: Iterable[Point]) -> Point:
        x, y = map(fmean, zip(*points, strict=True))
        return (x, y)

    velocity = mean(after.velocity for _, after in pieces)
    if math.dist(velocity, mean(before.velocity for before, _ in pieces)) < _BOUNCED:
        return field
    return field.but(spots=(grid.spot(mean(after.at for _, after in pieces)),), drift=grid.spot(velocity))
