"""One turn's map, laid out for an SVG picture."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from game.engine.battle import Battle, Field
from game.engine.events import Beam
from game.engine.ship import Ship, ShipId
from game.render.flights import poses_after
from game.space.grid import ROW, Point, along
from game.space.hulls import hull_file, outline, picture_of

WIDTH, HEIGHT = 900, 620
# Names are set twice: for a desk, and larger for a phone.
TYPE_SIZES = {"desk": 14, "phone": 27}
_MARGIN = 62
_MOST_ZOOM = 92
_LEAST_SHIP, _LEAST_IN_A_CROWD, _CROWD = 30, 13, 60
_MOST_SHOTS = 200
_LONGEST_NAME = 24

Box = tuple[float, float, float, float]


class Token(NamedTuple):
    ship: Ship
    x: int
    y: int
    facing: int
    size: int
    # "lost" in this turn, a "wreck" from before, "gone" from the field, or else its condition.
    state: str
    # The color of its outermost screen that has any.
    screen: str | None


class Stroke(NamedTuple):
    side: str
    kind: str
    path: str


class Area(NamedTuple):
    kind: str
    path: str


class Label(NamedTuple):
    text: str
    # None for a place.
    side: str | None
    x: int
    y: int


class Chart(NamedTuple):
    # The hex lattice's SVG transform. Empty in free space, or where hexes would be too small to see.
    lattice: str
    areas: Sequence[Area]
    strokes: Sequence[Stroke]
    tokens: Sequence[Token]
    labels: dict[str, list[Label]]
    # The scale bar's length, and what that stands for.
    scale: tuple[int, str]


class _Lens:
    """From the plane to the picture."""

    def __init__(self, discs: Sequence[tuple[Point, float]]) -> None:
        (left, right), (top, bottom) = (
            (min(at[axis] - reach for at, reach in discs), max(at[axis] + reach for at, reach in discs))
            for axis in (0, 1)
        )
        self.center = ((left + right) / 2, (top + bottom) / 2)
        across, down = max(right - left, 1), max(bottom - top, 1)
        self.zoom = min((WIDTH - 2 * _MARGIN) / across, (HEIGHT - 2 * _MARGIN) / down, _MOST_ZOOM)

    def __call__(self, point: Point) -> tuple[int, int]:
        return (
            round((point[0] - self.center[0]) * self.zoom + WIDTH / 2),
            round((point[1] - self.center[1]) * self.zoom + HEIGHT / 2),
        )

    def line(self, *points: Point) -> str:
        return "M" + " ".join("{} {}".format(*self(point)) for point in points)

    def disc(self, center: Point, reach: float) -> str:
        (x, y), r = self(center), max(round(reach * self.zoom), 2)
        if not (-r < x < WIDTH + r and -r < y < HEIGHT + r):
            return ""
        return f"M{x - r} {y}a{r} {r} 0 1 0 {2 * r} 0a{r} {r} 0 1 0 {-2 * r} 0"


def chart_of(before: Battle, view: Battle, attacks: Sequence[Beam], *, opening: bool = False) -> Chart:
    """Ships as a turn leaves them, with the way that they came and whom they fired at."""
    point, was, poses = view.grid.point, poses_after(before, {}), poses_after(view, {})
    states = {id: state for id, ship in view.ships.items() if (state := _state(before.ships.get(id), ship))}
    present = [view.ships[id] for id, state in states.items() if state != "wreck"]
    movers = [
        ship for ship in present if (old := before.ships.get(ship.id)) and old.on_map and old.at != ship.at
    ]
    goals = [(point(goal.at), goal) for goal in view.goals if goal.at]
    discs = [(poses[ship.id].place, ship.length / 2) for ship in present]
    discs += [(was[ship.id].place, 0.0) for ship in movers]
    # A far goal is shown at the start; after that it would only make the ships small.
    discs += [(at, goal.radius) for at, goal in goals if opening]
    lens = _Lens(discs or [((0, 0), 0)])

    least = _LEAST_SHIP if len(present) <= _CROWD else _LEAST_IN_A_CROWD
    tokens = []
    for id, state in states.items():
        ship, pose = view.ships[id], poses[id]
        size = round(max(ship.length * lens.zoom, least * min(max(ship.length, 1), 2)) * pose.shrink)
        tokens.append(Token(ship, *lens(pose.place), round(pose.facing), size, state, _screen(view, ship)))
    tokens.sort(key=lambda token: (token.state != "wreck", -token.size))

    strokes = [
        Stroke(piece.side, "piece", lens.line(*_corners(piece.polygon, piece.at, piece.angle)) + "z")
        for piece in list(view.pieces.values())[:_MOST_SHOTS]
    ]
    strokes += [Stroke(s.side, "move", lens.line(was[s.id].place, poses[s.id].place)) for s in movers]
    strokes += [
        Stroke(salvo.side, "salvo", lens.disc(point(salvo.at), 5 / lens.zoom))
        for salvo in view.salvos.values()
    ]
    strokes += _fire(view, attacks, {token.ship.id: token for token in tokens})

    areas = [Area(field.kind, _painted(lens, view, field)) for field in view.fields.values()]
    areas += [Area("goal", lens.disc(at, goal.radius + 0.5)) for at, goal in goals]
    places = [(f"Goal: {goal.side}", lens(at)) for at, goal in goals]
    places += [
        (field.name, lens(point(field.spots[len(field.spots) // 2])))
        for field in view.fields.values()
        if field.spots and field.last_turn is None
    ]
    x, y = lens(point(view.grid.spot(lens.center)))
    turned = " rotate(30)" * (view.grid.hexes == "flat")
    hexed = view.grid.kind == "hex" and lens.zoom >= 12
    span = next(n * 10**power for power in range(99) for n in (1, 2, 5) if n * 10**power * lens.zoom >= 50)
    return Chart(
        f"translate({x} {y}) scale({lens.zoom / 100:.5f}){turned}" if hexed else "",
        [area for area in areas if area.path],
        strokes,
        tokens,
        {name: list(_labels(tokens, places, size)) for name, size in TYPE_SIZES.items()},
        (round(span * lens.zoom), view.grid.word(span)),
    )


def hex_tile() -> tuple[float, str]:
    """The height and the lines of a tile that repeats into pointy hexes 100 wide."""
    side = 100 / ROW / 2
    return 3 * side, (
        f"M0 {side:.2f}L50 {side / 2:.2f} 100 {side:.2f}M50 0V{side / 2:.2f}M0 {side:.2f}V{2 * side:.2f}"
        f"L50 {2.5 * side:.2f} 100 {2 * side:.2f}V{side:.2f}M50 {2.5 * side:.2f}V{3 * side:.2f}"
    )


def plating(hull: str) -> Iterator[tuple[str, str]]:
    """A hull 100 long, as paths and their paints: its silhouette, and then its plates."""
    yield "skin", _closed(outline(hull))
    for part in () if picture_of(hull) else hull_file(hull).get("parts", ()):
        plate = part.get("plate")
        if disc := part.get("disc"):
            rim = (along((0, 0), angle, 1) for angle in range(0, 360, 15))
            plate = [(disc[0] + x * disc[2], disc[1] + y * disc[-1]) for x, y in rim]
        if plate:
            port = [(x, -y) for x, y in reversed(plate)]
            yield part.get("paint", "hull"), _closed(plate) + _closed(port)


def _closed(corners: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{round(x * 100, 1):g} {round(y * 100, 1):g}" for x, y in corners) + "z"


def _state(old: Ship | None, ship: Ship) -> str | None:
    if ship.on_map:
        return ship.condition
    just_now = old is None or old.condition != ship.condition
    if ship.condition == "destroyed":
        return "lost" if just_now else "wreck"
    return "gone" if just_now and ship.condition == "withdrawn" else None


def _screen(view: Battle, ship: Ship) -> str | None:
    lit = (level for level in ship.look().screens if level and level < len(view.spectrum) - 1)
    return next((view.spectrum[level].color for level in lit), None) if ship.on_map else None


def _corners(polygon: Sequence[Point], at: Point, angle: float) -> Iterator[Point]:
    return (along(along(at, angle, x), angle + 90, y) for x, y in polygon)


def _painted(lens: _Lens, view: Battle, field: Field) -> str:
    return "".join(lens.disc(view.grid.point(spot), field.reach) for spot in field.spots)


def _fire(view: Battle, attacks: Sequence[Beam], tokens: dict[ShipId, Token]) -> Iterator[Stroke]:
    """One line for each pair. A hit stops at the hull, and a miss goes wide."""
    pairs: dict[tuple[ShipId, ShipId], bool] = {}
    for beam in sorted(attacks, key=lambda beam: beam.result != "hit"):
        if beam.source in tokens and beam.target in tokens:
            pairs.setdefault((beam.source, beam.target), beam.result == "hit")
    for (source, target), hit in reversed(list(pairs.items())[:_MOST_SHOTS]):
        start, end = tokens[source], tokens[target]
        bearing = math.degrees(math.atan2(end.y - start.y, end.x - start.x))
        # Kept to one side, so that fire both ways shows as two lines.
        x0, y0 = along((start.x, start.y), bearing + 20, start.size * 0.3)
        x1, y1 = along((end.x, end.y), bearing + (160 if hit else 90), end.size * (0.3 if hit else 0.5))
        yield Stroke(
            view.ships[source].side, "hit" if hit else "miss", f"M{x0:.0f} {y0:.0f} {x1:.0f} {y1:.0f}"
        )


def _labels(tokens: Sequence[Token], places: Sequence[tuple[str, Point]], size: int) -> Iterator[Label]:
    """As many as fit with no overlap: heroes first, and then the largest."""
    ships = [token for token in tokens if token.state != "wreck"]
    # Names read backward take each squadron's ships in turn, where a crowd leaves room for only some.
    ships.sort(key=lambda one: (not one.ship.majors, -one.size, one.ship.name[::-1]))
    taken: list[Box] = [(0, HEIGHT - 50, 200, HEIGHT)]
    # A giant's hull may carry a name, or those that fly over it would have none.
    taken += [
        (one.x - (r := one.size * 0.36), one.y - r, one.x + r, one.y + r) for one in ships if one.size < 130
    ]
    wanted: list[tuple[str, str | None, Point, float]] = [
        (one.ship.name, one.ship.side, (one.x, one.y), one.size * (0.6 if one.screen else 0.5))
        for one in ships[: 2 * _CROWD]
    ]
    for name, side, (x, y), reach in (*wanted, *((name, None, at, 0) for name, at in places)):
        text = name if len(name) <= _LONGEST_NAME else name[: _LONGEST_NAME - 1] + "…"
        across = sum(0.29 if ord(letter) < 0x2E80 else 0.5 for letter in text) * size + 3
        down = size * 0.6
        for dx, dy in ((0, 1), (0, -1), (1, 0), (-1, 0), (0.8, 0.8), (-0.8, 0.8), (0.8, -0.8), (-0.8, -0.8)):
            cx, cy = x + dx * (reach + across), y + dy * (reach + down)
            left, top, right, bottom = box = (cx - across, cy - down, cx + across, cy + down)
            inside = left >= 0 and top >= 0 and right <= WIDTH and bottom <= HEIGHT
            if inside and not any(
                left < x1 and x0 < right and top < y1 and y0 < bottom for x0, y0, x1, y1 in taken
            ):
                taken.append(box)
                yield Label(text, side, round(cx), round(cy + size * 0.35))
                break
