"""A hull file's parts, built up into maps of paint, slope and height. docs/art.md gives the format."""

import math
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import Any, NamedTuple

import numpy as np

from game.render.cache import kept
from game.render.colors import Rgb
from game.render.easing import offset, seed_of
from game.render.pixels import Array, bands, bell, noise, planes, slopes, unit
from game.space.grid import Point
from game.space.hulls import hull_file, outline, picture_of

Part = Mapping[str, Any]
# Divided by a model's length in pixels, this is how many parts take a few milliseconds to lay.
SHIFT = 2400


class Paint(NamedTuple):
    color: Rgb
    gloss: float = 0.3
    # How much of the side's color it reflects, how much of it it gives off, and how much lamplight.
    trim: float = 0
    glow: float = 0
    lamp: float = 0
    plated: bool = False


PAINTS = {
    "metal": Paint((112, 120, 134), 0.8),
    "trim": Paint((10, 10, 12), 0.35, trim=0.92, plated=True),
    "glass": Paint((10, 24, 44), 1.7, glow=0.1),
    "glow": Paint((20, 20, 20), 0.7, glow=1),
    "lamp": Paint((30, 26, 20), 0, lamp=1),
    "hazard": Paint((226, 176, 48), 0.2, plated=True),
    "brass": Paint((204, 160, 84), 0.7, plated=True),
    "cargo": Paint((158, 82, 56), 0.2, plated=True),
}
# Each family's dark, hull and light paints, and their gloss.
FAMILIES = {
    "sleek": ((44, 52, 68), (150, 164, 186), (212, 220, 232), 0.45),
    "brutal": ((56, 54, 56), (138, 130, 122), (184, 174, 160), 0.25),
    "organic": ((58, 46, 88), (104, 96, 150), (156, 166, 186), 0.8),
    "civil": ((54, 56, 62), (150, 150, 148), (218, 212, 198), 0.35),
}


@cache
def radius(hull: str) -> float:
    """Of the circle that just holds a hull of length 1."""
    return max(math.hypot(*point) for point in outline(hull))


@cache
def half_beam(hull: str) -> float:
    return max(abs(y) for _, y in outline(hull))


@lru_cache(4096)
def hull_edge(hull: str, bearing: int) -> float:
    """How far from its center a hull ends, along a bearing from its nose."""
    cos, sin = math.cos(math.radians(bearing)), math.sin(math.radians(bearing))
    points = [(x * cos + y * sin, y * cos - x * sin) for x, y in outline(hull)]
    sides = pairwise([*points, points[0]])
    return max(
        (ax + (bx - ax) * ay / (ay - by) for (ax, ay), (bx, by) in sides if (ay > 0) != (by > 0)), default=0
    )


@cache
def fittings(hull: str, kind: str) -> tuple[tuple[float, ...], ...]:
    """A hull's "engines" (x, y, width) or "guns" (x, y), on both sides."""
    if picture_of(hull):
        # Nothing says where a picture's are, so it has one engine, tucked under its stern.
        stern = (0.02 - hull_edge(hull, 180), 0, min(0.09, half_beam(hull) * 0.6))
        return (stern,) if kind == "engines" else ()
    starboard = hull_file(hull).get(kind, ())
    return tuple((x, y * side, *rest) for x, y, *rest in starboard for side in ((1, -1) if y else (1,)))


@cache
def guns(hull: str) -> tuple[Point, ...]:
    """Its turrets, and those of its gun ports that are not on one."""
    if picture_of(hull):
        return ()
    mounts = (part for part in hull_file(hull).get("parts", ()) if "turret" in part)
    discs = [piece["disc"] for part in mounts for piece in _pieces(part) if "disc" in piece]
    turrets = {(round(x, 3), round(y * side, 3)) for x, y, *_ in discs for side in (1, -1)}
    ports = [(x, y) for x, y in fittings(hull, "guns") if all(math.dist((x, y), t) > 0.06 for t in turrets)]
    return (*sorted(turrets), *ports)


def model(hull: str, px: int) -> Array:
    """Planes of red, green, blue, gloss, trim, glow, lamp, slope east, slope south, height and cover."""
    if picture_of(hull):
        # Imported late, to keep Pillow out of the time to the first frame.
        from game.render.pictured import pictured_model

        return pictured_model(hull, px, half_beam(hull))
    return _yard(hull, px).finished()


def build(hull: str, px: int, shifts: int) -> bool:
    """See that the first so many short shifts of work on a model are done. True if it needs no more.

    The answer does not depend on how much of the work somebody else has done already.
    """
    if picture_of(hull):
        model(hull, px)
        return shifts > 1
    yard = _yard(hull, px)
    parts = (shifts - 1) * max(1, SHIFT // px)
    yard.lay(parts)
    return parts >= len(yard.parts) + SHIFT // px


@kept(24, dear=True)
def _yard(hull: str, px: int) -> "_Yard":
    return _Yard(hull, px)


def _pieces(part: Part) -> Iterator[Part]:
    """A part as plain plates, lines and discs, with its copies laid out."""
    if "turret" in part:
        x, y, r = part["turret"]
        rest = {key: value for key, value in part.items() if key != "turret"}
        house = [(0.9, 0.5), (0.2, 0.85), (-0.8, 0.7), (-0.8, -0.7), (0.2, -0.85), (0.9, -0.5)]
        yield from _pieces({**rest, "disc": (x, y, r * 1.2, r * 1.2), "paint": "dark", "rise": r * 0.1})
        for side in (-0.32, 0.32):
            barrel = [(x, y + side * r), (x + 2.2 * r, y + side * r)]
            yield from _pieces({**rest, "line": barrel, "width": r * 0.34, "rise": r * 0.3, "round": r * 0.2})
        plate = [offset((x, y), corner, 0, r) for corner in house]
        yield from _pieces({**rest, "plate": plate, "paint": "light", "rise": r * 0.5, "bevel": r * 0.45})
        return
    if "box" in part:
        x, y, w, h = part["box"]
        corners = [(x + i * w / 2, y + j * h / 2) for i, j in ((1, 1), (-1, 1), (-1, -1), (1, -1))]
        part = {**part, "plate": corners}
    count, dx, dy = part.get("repeat", (1, 0, 0))
    spokes = part.get("around", 1)
    for copy in range(count):
        for spoke in range(spokes // 2 + 1):
            shift, angle = (copy * dx, copy * dy), spoke * 360 / spokes
            if "disc" in part:
                yield {**part, "disc": (*offset(shift, part["disc"], angle), *part["disc"][2:])}
            else:
                kind = "line" if "line" in part else "plate"
                yield {**part, kind: [offset(shift, point, angle) for point in part[kind]]}


class _Yard:
    """A hull while it is being built. Parts are laid on its starboard half."""

    def __init__(self, hull: str, px: int) -> None:
        file = hull_file(hull)
        self.px = px
        self.x = (np.arange(px + 4, dtype=np.float32)[None, :] - 1.5) / px - 0.5
        self.y = (
            np.arange(math.ceil(half_beam(hull) * px / 2) * 2 + 2, dtype=np.float32)[:, None] + 0.5
        ) / px
        # The starboard half, and then the whole at half the precision.
        self.maps: Array = np.zeros((11, self.y.size, self.x.size), np.float32)
        *colors, gloss = FAMILIES[file["family"]]
        own = zip(("dark", "hull", "light"), colors, strict=True)
        self.paints = PAINTS | {name: Paint(color, gloss, plated=True) for name, color in own}
        self.plating = _plating(file["family"], file["panel"], seed_of(hull), self.x, self.y, px)
        self.grime = 0.08 if file["family"] == "brutal" else 0.03
        self.parts = [{"plate": file["outline"], **file["base"]}, *chain(*map(_pieces, file["parts"]))]
        self.count = 0
        self.nbytes = self.maps.nbytes

    def lay(self, count: int) -> None:
        for part in self.parts[self.count : count]:
            self._add(part)

    def finished(self) -> Array:
        if self.grime:
            self.lay(len(self.parts))
            # Grime is the one thing that differs from side to side.
            rows, columns = (np.arange(count) * 256 / self.px for count in (self.y.size * 2, self.x.size))
            streaks = noise(3, 1.2)[(rows * 0.9).astype(int) % 256][:, (columns * 0.4).astype(int)]
            dirt = 1 + streaks * self.grime
            # Half precision is still finer than a pixel's shades, and lets the whole take the half's place.
            whole = self.maps.view(np.float16).reshape(11, *dirt.shape)
            for index, half in enumerate(self.maps):
                both = np.concatenate([-half[::-1] if index == 8 else half[::-1], half])
                whole[index] = both * dirt if index < 5 else both
            self.maps, self.grime = whole, 0
            del self.plating
        return self.maps

    def _add(self, part: Part) -> None:
        rows, columns = self._bounds(part) if self.count else (slice(None), slice(None))
        self.count += 1
        x, y, maps = self.x[:, columns], self.y[rows], self.maps[:, rows, columns]
        if min(x.size, y.size) < 2:
            return
        depth = _depth(part, x, y)
        cover = unit(depth * self.px + 0.5)
        paint = self.paints[part["paint"]]
        coat = planes([*(c / 255 for c in paint.color), paint.gloss, paint.trim, paint.glow, paint.lamp], 1)
        tone = np.ones_like(depth)
        rise = part.get("rise", 0)
        if paint.plated:
            # Each raised part starts its plating afresh, so that seams stop at its edge.
            tone *= np.roll(self.plating[rows], self.count * self.px // 7 if rise else 0, axis=1)[:, columns]
        if part["paint"] == "hazard":
            tone *= 0.16 + 0.84 * unit(np.sin((x + y) * 190) * self.px / 190 + 0.5)
        if rise:
            shoulder = part.get("round") or part.get("bevel") or abs(rise)
            climb = unit(depth / shoulder)
            relief = rise * (np.sqrt(1.02 - (1 - climb) ** 2) if "round" in part else climb)
            maps[7:9] += (slopes(relief, self.px) - maps[7:9] * 0.75) * cover
            maps[9] += relief * cover
            maps[:5] *= 1 - 0.5 * bell(np.minimum(depth, 0), 0.004 + abs(rise) * 0.2)
            if "bevel" in part and rise > 0:
                tone *= 1 + 0.22 * bell(depth - shoulder, 0.8 / self.px)
        if paint.glow and rise:
            tone *= 0.45 + 0.75 * unit(depth / max(float(depth.max()), 1e-4))
        for band in bands(*tone.shape):
            maps[:7, band] += (coat * tone[band] - maps[:7, band]) * (cover[band] if self.count > 1 else 1)
        if self.count == 1:
            maps[10] = cover

    def _bounds(self, part: Part) -> tuple[slice, slice]:
        if "disc" in part:
            x, y, rx, ry = part["disc"]
            points = [(x - rx, y - ry), (x + rx, y + ry)]
        else:
            points = part.get("line") or part["plate"]
        xs, ys = zip(*points, strict=True)
        room = part.get("width", 0) / 2 + abs(part.get("rise", 0)) * 0.4 + 0.008 + 1.5 / self.px

        def span(low: float, high: float) -> slice:
            return slice(max(0, int((low - room) * self.px)), max(0, math.ceil((high + room) * self.px)))

        return span(min(ys), max(ys)), span(min(xs) + 0.5 + 2 / self.px, max(xs) + 0.5 + 2 / self.px)


def _depth(part: Part, x: Array, y: Array) -> Array:
    """How far inside the part each pixel is: negative outside."""
    if "disc" in part:
        cx, cy, rx, ry = part["disc"]
        inside: Array = (1 - np.sqrt(((x - cx) / rx) ** 2 + ((y - cy) / ry) ** 2)) * min(rx, ry)
    elif "line" in part:
        inside = part["width"] / 2 - _distance(list(zip(part["line"], part["line"][1:], strict=False)), x, y)
    else:
        inside = polygon_depth(part["plate"], x, y, mirrored=True)
    return inside


def polygon_depth(points: list[Point], x: Array, y: Array, mirrored: bool = False) -> Array:
    """The distance into a polygon. If it is `mirrored`, an edge along the keel is no edge."""
    if len(parts := bands(y.size, x.size)) > 1:
        return np.concatenate([polygon_depth(points, x, y[rows], mirrored) for rows in parts])
    edges = list(zip(points, [*points[1:], points[0]], strict=True))
    ax, ay, bx, by = np.array(edges, np.float32).reshape(-1, 4).T[:, :, None, None]
    crossing = np.where((ay > y) != (by > y), ax + (y - ay) * (bx - ax) / (by - ay + 1e-12), -np.inf)
    distance = _distance([(a, b) for a, b in edges if a[1] or b[1] or not mirrored], x, y)
    return np.where(np.logical_xor.reduce(x < crossing), distance, -distance)


def _distance(edges: list[tuple[Point, Point]], x: Array, y: Array) -> Array:
    nearest = np.full((y.size, x.size), 9, np.float32)
    # As many edges at once as stay in the processor's cache.
    batch = max(1, 40_000 // nearest.size)
    for first in range(0, len(edges), batch):
        ax, ay, bx, by = np.array(edges[first : first + batch], np.float32).reshape(-1, 4).T[:, :, None, None]
        length = np.hypot(bx - ax, by - ay) + 1e-9
        ux, uy = (bx - ax + 1e-9) / length, (by - ay) / length
        beyond = np.abs(((x - ax) * ux - length / 2) + (y - ay) * uy) - length / 2
        np.maximum(beyond, 0, out=beyond)
        aside = (x - ax) * uy - (y - ay) * ux
        np.minimum(nearest, (beyond * beyond + aside * aside).min(axis=0), out=nearest)
    return np.sqrt(nearest)


def _plating(family: str, panel: float, seed: int, x: Array, y: Array, px: int) -> Array:
    """The tone of the skin: plates with dark seams, or a living ship's scales."""
    tones = np.random.default_rng(seed).random((32, 32), np.float32)
    if family == "organic":
        ribs = (x + y * y * 3 + 0.012 * np.abs(np.sin(y / panel * 3))) / panel * 1.6 % 1
        scales: Array = 0.84 + 0.3 * (1 - ribs) * unit(ribs * panel * px / 2)
        return scales
    tone = np.ones((y.size, x.size), np.float32)
    for size, contrast, seam in ((panel * 1.25, 0.2, 0.4), (panel / 2.3, 0.09, 0)):
        # Strakes of uneven width, or it would look like brickwork.
        down = y / size * 1.7 + 0.5 + 0.36 * np.sin(y / size * 3.9)
        row = down.astype(np.intp) % 32
        along = (x + 1 + (y * 0.55 if family == "sleek" else 0)) / size * (0.35 + tones[row, 0])
        along = along + tones[row, 1]
        edge = np.minimum((0.5 - np.abs(along % 1 - 0.5)), (0.5 - np.abs(down % 1 - 0.5)) / 1.7) * size
        width = size * 0.022
        tone *= 1 + contrast * (tones[row, along.astype(np.intp) % 32] - 0.5)
        tone *= 1 - seam * min(1, width * px * 2) * unit((width - edge) * px + 0.6)
    return tone
