"""Cutting a ship out of its picture."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from game.physics.tracing import Corner, polygon, silhouette
from game.space.album import SHIP_PX

Mask = NDArray[np.bool_]

# A silhouette is traced at this many pixels long.
_TRACED_PX = 128
# How far a color may be from the background's and still be it, for a clean picture and for a grainy one.
_LEAST_LEEWAY, _MOST_LEEWAY = 14, 44
# A background is plain if this share of the border is of it.
_PLAIN = 0.6


def without_background(image: Image.Image) -> Image.Image:
    """An RGB picture as RGBA, clear wherever a plain background can be reached from its border."""
    colors = np.asarray(image, np.float32)
    border = np.ones(colors.shape[:2], np.bool_)
    border[1:-1, 1:-1] = False
    ground = _background(colors, border)
    apart = np.abs(colors - ground).max(axis=2)
    leeway = np.clip(np.quantile(apart[border], _PLAIN) * 4, _LEAST_LEEWAY, _MOST_LEEWAY)
    if (apart[border] <= leeway).mean() < _PLAIN:
        return image.convert("RGBA")
    clear = _flooded(apart <= leeway, border)
    # A pixel at the edge is a blend of ship and background. Unblending it leaves no fringe.
    edge = _most_nearby(_most_nearby(clear)) & ~clear
    alpha = (~clear).astype(np.float32)
    if max(image.size) > _TRACED_PX:
        alpha[edge] = apart[edge] / np.maximum(_most_nearby(apart)[edge], 1) + 1e-3
    colors[edge] = ground[edge] + (colors[edge] - ground[edge]) / alpha[edge][:, None]
    return Image.fromarray(np.dstack([colors, alpha * 255]).clip(0, 255).round().astype(np.uint8))


def _background(colors: NDArray[np.float32], border: Mask) -> NDArray[np.float32]:
    """The border's usual color, sloping as the light does across a photo."""
    rim = colors[border]
    apart = np.abs(rim - np.median(rim, axis=0)).max(axis=1)
    usual = apart <= max(np.quantile(apart, _PLAIN) * 2, _LEAST_LEEWAY)
    places = np.dstack([*np.indices(border.shape, np.float32), np.ones(border.shape, np.float32)])
    ground: NDArray[np.float32] = places @ np.linalg.lstsq(places[border][usual], rim[usual])[0]
    return ground


def _flooded(open_: Mask, start: Mask) -> Mask:
    """What can be reached from `start`, by filling whole runs along rows and down columns in turn."""
    across, down = (np.cumsum(~np.pad(one, ((0, 0), (1, 0))), dtype=np.int32) for one in (open_, open_.T))
    runs = (across.reshape(len(open_), -1)[:, 1:][open_], down.reshape(len(open_.T), -1)[:, 1:].T[open_])
    wet = start[open_]
    # Only a maze has more bends than this.
    for _ in range(24):
        before = wet.sum()
        for run in runs:
            reached = np.zeros(open_.size + sum(open_.shape) + 1, np.bool_)
            reached[run[wet]] = True
            wet = reached[run]
        if wet.sum() == before:
            break
    flooded = np.zeros_like(open_)
    flooded[open_] = wet
    return flooded


def _most_nearby(plane: NDArray[Any]) -> NDArray[Any]:
    wide = np.pad(plane, 1, "edge")
    rows = np.maximum(np.maximum(wide[:-2], wide[1:-1]), wide[2:])
    most: NDArray[Any] = np.maximum(np.maximum(rows[:, :-2], rows[:, 1:-1]), rows[:, 2:])
    return most


def cut_out(image: Image.Image, nose: float) -> tuple[Image.Image, list[Corner]] | None:
    """The ship facing east in the middle of a square that just holds it, and its outline. None if blank."""
    image = image.convert("RGBa").rotate(nose, Image.Resampling.BICUBIC, expand=True).convert("RGBA")
    # The first tracing finds the ship among any specks, and the second has it fill the frame.
    for _ in range(2):
        if not (edge := _edge(image)):
            return None
        xs, ys = zip(*edge, strict=True)
        side = max(max(xs) - min(xs), max(ys) - min(ys))
        left, top = (min(xs) + max(xs) - side) / 2, (min(ys) + max(ys) - side) / 2
        edge = [((x - left) / side, (y - top) / side) for x, y in edge]
        image = image.crop((left, top, left + max(side, 1), top + max(side, 1)))
        image = image.resize((SHIP_PX, SHIP_PX), Image.Resampling.BICUBIC)
    near = Image.new("L", image.size)
    points = [(x * SHIP_PX, y * SHIP_PX) for x, y in edge]
    ImageDraw.Draw(near).polygon(points, 255)
    near = near.filter(ImageFilter.BoxBlur(SHIP_PX / 64)).point(lambda level: min(level * 16, 255))
    return Image.composite(image, Image.new("RGBA", image.size), near), polygon(edge)


def _edge(image: Image.Image) -> list[tuple[float, float]]:
    alpha = image.getchannel("A")
    # A faint glow or shadow is no part of the hull, unless the whole ship is faint.
    least = np.asarray(alpha).max() / 2
    solid = alpha.point(lambda level: 255 * (level > least))
    if not (box := solid.getbbox()):
        return []
    solid = solid.crop(box)
    size = [max(round(side * _TRACED_PX / max(solid.size)), 3) for side in solid.size]
    # A low threshold keeps thin struts, and so keeps the parts in one piece.
    rows = np.asarray(solid.resize((size[0], size[1]), Image.Resampling.BOX)) > 48
    return [
        (box[0] + x * solid.width / size[0], box[1] + y * solid.height / size[1])
        for x, y in silhouette(rows.tolist())
    ]
