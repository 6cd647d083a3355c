"""Users' pictures out of the album, and the model of a hull that was traced from one."""

import math
from contextlib import suppress
from io import BytesIO

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from game.render.cache import kept
from game.render.pixels import Array, unit
from game.space.album import FORMATS, MAP_PX, SHIP_PX, kept_picture
from game.space.hulls import outline, picture_of

# A picture brings its own shading, so it lies flat. The map's lights leave a flat thing this bright.
FLAT_LIGHT = 0.8


def opened(id: str) -> Image.Image | None:
    """With premultiplied alpha. None if a save came without it, or with something else in its place."""
    with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        image = Image.open(BytesIO(kept_picture(id) or b""), formats=FORMATS)
        if max(image.size) <= MAP_PX:
            return image.convert("RGBA").convert("RGBa")
    return None


@kept(48, dear=True)
def pictured_model(hull: str, px: int, half_beam: float) -> Array:
    """As `hull_model.model`. Its trim is a line round it, which tells its side at any size."""
    rim = 1.7 + px / 190
    side = px + 4
    inset = math.ceil(rim)
    frame = Image.new("RGBa", (side, side))
    ship = opened(picture_of(hull) or "") or _plain(hull)
    frame.paste(ship.resize((side - 2 * inset,) * 2, Image.Resampling.BICUBIC), (inset, inset))
    spare = max(0, side // 2 - math.ceil(max(half_beam, 0.12) * px) - 2 * inset)
    frame = frame.crop((0, spare, side, side - spare))
    pixels = np.asarray(frame, np.float32).transpose(2, 0, 1) / 255
    solid = frame.getchannel(3).point(lambda level: max(0, min(255, level * 3 - 255)))
    line = unit(np.asarray(solid.filter(ImageFilter.GaussianBlur(rim * 0.62)), np.float32) / 255 * 7 - 0.3)
    line *= 1 - pixels[3]
    cover = pixels[3] + line
    maps = np.zeros((11, *cover.shape), np.float32)
    maps[:3] = pixels[:3] / np.maximum(cover, 1e-3) / FLAT_LIGHT
    maps[4] = line / np.maximum(cover, 1e-3)
    maps[5] = maps[4] * 0.2
    maps[10] = cover
    return maps


def _plain(hull: str) -> Image.Image:
    """Its bare shape, for a hull whose picture did not come with it."""
    image = Image.new("RGBA", (SHIP_PX, SHIP_PX))
    corners = [((x + 0.5) * SHIP_PX, (y + 0.5) * SHIP_PX) for x, y in outline(hull)]
    ImageDraw.Draw(image).polygon(corners, (112, 120, 134, 255))
    return image.convert("RGBa")
