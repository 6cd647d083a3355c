"""Hull outlines, shared by the pictures and the physics (phys.hulls)."""

import tomllib
from functools import cache
from typing import Any

from game.bundled import ASSETS
from game.space.grid import Point


@cache
def hull_names() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (ASSETS / "hulls").glob("*.toml")))


@cache
def hull_file(hull: str) -> dict[str, Any]:
    return tomllib.loads((ASSETS / "hulls" / f"{hull}.toml").read_text("utf-8"))


@cache
def outline(hull: str) -> tuple[Point, ...]:
    """The silhouette of a ship one unit long, nose at (0.5, 0). The file holds its starboard half."""
    starboard = [(float(x), float(y)) for x, y in hull_file(hull)["outline"]]
    return (*starboard, *((x, -y) for x, y in reversed(starboard) if y))
