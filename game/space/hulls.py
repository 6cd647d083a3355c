"""Hull outlines, shared by the pictures and the physics (phys.hulls).

A hull is a stock one's name, or a picture's id followed by the outline that was traced from it. So the rules
need nothing but the battle, in whatever process they run.
"""

import tomllib
from base64 import b64decode, b64encode
from collections.abc import Iterable
from functools import cache
from typing import Any

from game.bundled import ASSETS
from game.space.album import PREFIX
from game.space.grid import Point

# A traced corner lies on a grid of this many steps to the ship's length, so that it packs into two bytes.
STEPS = 250


@cache
def hull_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (ASSETS / "hulls").glob("*.toml")))


@cache
def hull_file(hull: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "hulls" / f"{hull}.toml").read_text("utf-8"))


def traced_hull(picture: str, corners: Iterable[tuple[int, int]]) -> str:
    """`corners` run from 0 to STEPS."""
    return f"{picture}:{b64encode(bytes(figure for corner in corners for figure in corner)).decode()}"


def picture_of(hull: str) -> str | None:
    """The id of the picture that a hull was traced from."""
    return hull.rpartition(":")[0] if hull.startswith(PREFIX) else None


@cache
def outline(hull: str) -> tuple[Point, ...]:
    """The silhouette of a ship one unit long, nose at (0.5, 0). A file holds its starboard half."""
    if picture_of(hull):
        figures = [byte / STEPS - 0.5 for byte in b64decode(hull.rpartition(":")[2])]
        return tuple(zip(figures[::2], figures[1::2], strict=True))
    starboard = [(float(x), float(y)) for x, y in hull_file(hull)["outline"]]
    return (*starboard, *((x, -y) for x, y in reversed(starboard) if y))
