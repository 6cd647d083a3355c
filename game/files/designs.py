"""The library of stock ships, and design files."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from game.bundled import ASSETS
from game.files.reading import Fault, beside, nearest, read_toml, word

# What a design file may say besides a ship's own keys.
OWN_KEYS = ("rules", "universe")


@cache
def library(folder: str) -> Mapping[str, Mapping[str, Any]]:
    """Each stock design's keys, by its id."""
    return {path.stem: read_toml(path) for path in sorted((ASSETS / "designs" / folder).glob("*.toml"))}


def ship_keys(design: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in design.items() if key not in OWN_KEYS}


def find_design(name: str, folder: str, scenario: Path | None) -> dict[str, Any]:
    """A stock design by its id or its name, or a file beside the scenario."""
    if scenario and name.lower().endswith(".toml"):
        design = read_toml(beside(scenario, name, "design"))
        if "design" in design:
            return {**find_design(str(design["design"]), folder, None), **ship_keys(design)}
        return ship_keys(design)
    stock = library(folder)
    for id, keys in stock.items():
        if word(name) in (id, word(keys["name"])):
            return ship_keys(keys)
    raise Fault("design", f"there is no design “{name}”. {nearest(name, stock)}")
