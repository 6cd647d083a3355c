"""Universe files (socs.universe)."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator

from game.bundled import ASSETS
from game.files.entries import Color
from game.files.reading import (
    AS_WORD,
    Entry,
    Fault,
    Label,
    Number,
    Word,
    beside,
    faults_in,
    nearest,
    read_toml,
    validate,
    word,
)
from game.rules.socs.universe import Harm, Universe

_FOLDER = ASSETS / "universes"

_Name = Annotated[Label, AS_WORD]
_Cell = Annotated[str, BeforeValidator(lambda cell: word(str(cell)))]


class BandEntry(Entry):
    name: _Name
    up_to: Number | None = None


class FirepowerEntry(BandEntry):
    damage: Annotated[Harm, AS_WORD] | None = None


class LevelEntry(Entry):
    name: _Name
    color: Color


class UniverseEntry(Entry):
    name: Label = "Unnamed"
    based_on: Word | None = None
    tractor_locks: bool = False
    short_range_only: bool = False
    firepower: tuple[FirepowerEntry, ...] = ()
    defenses: tuple[BandEntry, ...] = ()
    levels: tuple[LevelEntry, ...] = ()
    macro: dict[Word, tuple[_Cell, ...]] = {}
    needle_columns: dict[Word, tuple[_Cell, ...]] = {}
    needle_through: dict[Word, tuple[_Cell, ...]] = {}


def universe_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


def find_universe(name: str, scenario: Path | None) -> Universe:
    """A bundled universe by its name, or a file beside the scenario."""
    if scenario and name.lower().endswith(".toml"):
        return read_universe(beside(scenario, name, "universe"))
    return _bundled(word(name), "universe")


def read_universe(path: Path) -> Universe:
    with faults_in(path):
        return build_universe(read_toml(path))


def build_universe(data: Mapping[str, Any]) -> Universe:
    """Raises Fault."""
    entry = validate(UniverseEntry, data)
    base: dict[str, Any] = _bundled(entry.based_on, "based_on").model_dump() if entry.based_on else {}
    given = entry.model_dump(exclude_unset=bool(base), exclude={"based_on"})
    figures = {**base, **given}
    if not figures["needle_columns"]:
        # With no table for them, no needle passes a screen.
        figures["needle_through"] = {level["name"]: () for level in figures["levels"][:-1]}
    return validate(Universe, figures)


@cache
def _bundled(name: str, place: str) -> Universe:
    if name not in universe_names():
        hint = nearest(name, universe_names())
        raise Fault(place, f"there is no universe “{name}”. {hint} A file’s name must end in .toml.")
    return read_universe(_FOLDER / f"{name}.toml")
