"""Breaking a hull into pieces, and drifting them (phys.wrecks)."""

import math
from collections.abc import Iterable, Mapping, Sequence

import pymunk
from pymunk import Vec2d

from game.engine.battle import Battle, Piece
from game.engine.ship import Ship
from game.physics.hulls import Polygon, clip, new_space, signed_area
from game.physics.solids import add_solids, solid_things
from game.space.grid import Point
from game.space.hulls import outline

MOST_PIECES = 200
DICE_NEEDED = 24

# In hex widths a turn, away from the middle of the wreck.
_SPREAD = 0.22
# No piece goes farther than this in one step, so that none can pass through another.
_LONGEST_STEP = 0.08
# Pieces start edge to edge; bodies a little smaller than their pictures do not start by overlapping.
_BODY_SCALE = 0.8


def break_up(ship: Ship, at: Point, velocity: Point, dice: Sequence[int], last_turn: int) -> list[Piece]:
    """Cut a ship along its own outline. `dice` are six-sided, and decide where it cracks."""
    wobble = iter((face - 3.5) / 2.5 for face in dice)
    turn = math.radians(ship.facing)
    pieces = []
    for number, shard in enumerate(_shards(ship, [next(wobble) for _ in range(8)])):
        corners = [Vec2d(*corner) * ship.length for corner in shard]
        center = sum(corners, Vec2d(0, 0)) / len(corners)
        outward = center.rotated(turn)
        pieces.append(
            Piece(
                id=f"{ship.id} piece {number}",
                hull=ship.hull,
                side=ship.side,
                color=ship.color,
                length=ship.length,
                polygon=tuple(_rounded(corner - center) for corner in corners),
                origin=_rounded(center),
                at=_rounded(outward + at),
                angle=ship.facing,
                velocity=_rounded(outward.normalized() * _SPREAD * (1 + next(wobble) / 3) + velocity),
                spin=round(next(wobble) * 40, 1),
                last_turn=last_turn,
            )
        )
    return pieces


def drift(pieces: Mapping[str, Piece], battle: Battle) -> dict[str, Piece]:
    """Where the pieces are a turn later, having bounced off each other and off whatever is solid."""
    if not pieces:
        return {}
    space = new_space()
    add_solids(space, battle.grid, *solid_things(battle), {})
    _bouncy(space.shapes)
    bodies = {id: _add_piece(space, pieces[id]) for id in sorted(pieces)}
    fastest = max(body.velocity.length for body in bodies.values())
    steps = min(400, max(4, math.ceil(fastest / _LONGEST_STEP)))
    for _ in range(steps):
        space.step(1 / steps)
    return {
        id: pieces[id].but(
            at=_rounded(body.position),
            angle=round(math.degrees(body.angle), 1),
            velocity=_rounded(body.velocity),
            spin=round(math.degrees(body.angular_velocity), 1),
        )
        for id, body in bodies.items()
    }


def _shards(ship: Ship, wobble: Sequence[float]) -> list[Polygon]:
    rest: Polygon = outline(ship.hull)
    slices = []
    for number, x in enumerate((0.17, -0.17) if ship.length > 1.5 else (0.0,)):
        through, slant = (x + wobble[number] * 0.06, 0.0), wobble[2 + number] * 0.4
        slices.append(clip(rest, through, (-1, -slant)))
        rest = clip(rest, through, (1, slant))
    halves = []
    for number, part in enumerate((*slices, rest)):
        # A ship that is wider than it is long may end short of a cut.
        if not part:
            continue
        keel, slant = (sum(x for x, _ in part) / len(part), 0.0), wobble[4 + number] * 0.3
        halves += [clip(part, keel, (slant, 1)), clip(part, keel, (-slant, -1))]
    return [half for half in halves if abs(signed_area(half)) > 1e-4]


def _add_piece(space: pymunk.Space, piece: Piece) -> pymunk.Body:
    body = pymunk.Body()
    shape = pymunk.Poly(body, piece.polygon, pymunk.Transform.scaling(_BODY_SCALE))
    shape.density = 1
    space.add(body, *_bouncy([shape]))
    body.angle = math.radians(piece.angle)
    body.position, body.velocity = piece.at, piece.velocity
    body.angular_velocity = math.radians(piece.spin)
    return body


def _bouncy(shapes: Iterable[pymunk.Shape]) -> list[pymunk.Shape]:
    listed = list(shapes)
    for shape in listed:
        shape.elasticity = 0.8
    return listed


def _rounded(point: Vec2d) -> Point:
    return (round(point.x, 3), round(point.y, 3))
