"""The GM's own library of designs, crew and universes: a folder of TOML files, one to each.

A scenario never reads it. What is taken from it is written into the scenario, or copied beside it.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Any, TypeVar

from game.engine.battle import Battle
from game.files.designs import OWN_KEYS, find_design, library, ship_keys
from game.files.entries import CrewEntry
from game.files.formats import FORMATS
from game.files.home import file_stem, home
from game.files.reading import (
    BadFile,
    Fault,
    beside,
    entry_name,
    printable,
    read_text,
    read_toml,
    tidy_keys,
    validate,
    word,
)
from game.files.saves import unused_path
from game.files.scenarios import build_scenario
from game.files.universes import build_universe, find_universe, universe_names
from game.files.writing import copy_beside, write_toml

Table = dict[str, Any]

# Where a ship stands in its scenario, and who plays it.
PLACEMENT = ("side", "at", "facing", "count", "hidden", "withheld", "arrives", "seat", "dice")
# What has befallen it, and how else it starts one battle. Like its placement, these are no part of a design.
WEAR = (
    *("disabled", "injury", "doomed", "fuel", "cargo", "screen_levels", "knocked_out", "destroyed"),
    *("wounds", "ammo", "weapons_lost", "tanks"),
)
CIRCUMSTANCES = (
    *WEAR,
    "markers",
    "squadron",
    "aboard",
    "formation",
    "maneuver",
    "bonus",
    "fast_pass",
    "vector",
)


@dataclass(frozen=True)
class Kept:
    """One thing on a shelf."""

    # No id of the GM's own can be a stock one's.
    id: str
    name: str
    # As its file has them.
    keys: Mapping[str, Any] = field(default_factory=dict)
    # None for a stock one.
    file: Path | None = None
    # What is wrong with its file.
    problem: str = ""
    about: str = ""
    kind: str = ""

    @property
    def mine(self) -> bool:
        return self.file is not None

    def matches(self, query: str) -> bool:
        """Whether each word of the query is in its name, or starts a word of its description."""
        text = word(f"{self.kind} {self.about} {'mine' if self.mine else 'stock'}")
        name = word(self.name)
        return all(part in name or re.search(rf"\b{re.escape(part)}", text) for part in word(query).split())


@dataclass(frozen=True)
class Design(Kept):
    hull: str = "dart"
    color: str | None = None

    def table(self, path: Path) -> Table:
        """A `[[ships]]` table for the scenario at `path`. Raises BadFile."""
        if self.file is None:
            return {"design": self.id}
        return {"name": self.name, **design_keys(self.keys, self.file.parent.name, self.file, path)}


class KeptUniverse(Kept):
    def key(self, path: Path) -> str:
        """The value of `universe` for the scenario at `path`. Raises BadFile."""
        return self.id if self.file is None else copy_beside(self.file, path)


K = TypeVar("K", bound=Kept)


def design_shelf(rules: str) -> Path:
    return home() / "library" / "designs" / FORMATS[rules].library


def crew_shelf() -> Path:
    return home() / "library" / "crew"


def universe_shelf() -> Path:
    return home() / "library" / "universes"


def designs(rules: str, *, broken: bool = False) -> list[Design]:
    """The GM's own by name, then the stock ones by class."""
    format = FORMATS[rules]
    stock = [
        Design(id, keys["name"], keys, about=keys["about"], kind=kind, hull=keys["hull"])
        for kind in format.classes
        for id, keys in library(format.library).items()
        if keys["class"] == kind
    ]
    return _shelved(design_shelf(rules), Design, _design, broken) + stock


def crew(*, broken: bool = False) -> list[Kept]:
    return _shelved(crew_shelf(), Kept, _person, broken)


def universes(*, broken: bool = False) -> list[KeptUniverse]:
    stock = [(id, find_universe(id, None)) for id in universe_names()[::-1]]
    return _shelved(universe_shelf(), KeptUniverse, _universe, broken) + [
        KeptUniverse(id, one.name, one.model_dump(mode="json", exclude_none=True)) for id, one in stock
    ]


def keep_design(
    rules: str,
    table: Mapping[str, Any],
    path: Path,
    scenario: Mapping[str, Any] | None = None,
    *,
    over: Path | None = None,
) -> Path:
    """Shelve a ship of the file at `path`. Raises Fault or BadFile, and replaces only the file `over`."""
    shelf = design_shelf(rules)
    if over == path:
        # A design that is edited where it lies stays as its owner wrote it.
        own = {key: value for key, value in (scenario or {}).items() if key in OWN_KEYS}
        try_out(shelf.name, table, path, own)
        return _write(path, {"rules": shelf.name, **own, **table})
    file = over or _new_file(shelf, whole_ship(table, shelf.name, path).get("name", "Ship"))
    keys = design_keys(table, shelf.name, path, file)
    own = {"rules": shelf.name}
    try:
        try_out(shelf.name, keys, file)
    except Fault:
        # It may use the names of its scenario's universe, which must then go with it.
        universe = str(tidy_keys(scenario or {}).get("universe", ""))
        if not universe.lower().endswith(".toml"):
            raise
        source = beside(path, universe, "universe")
        own["universe"] = copy_beside(source, file, f"universes/{source.name}")
        try_out(shelf.name, keys, file, own)
    return _write(file, own | keys)


def keep_crew(table: Mapping[str, Any], *, over: Path | None = None) -> Path:
    """Raises Fault or BadFile."""
    name = validate(CrewEntry, table).name
    keys = {key: value for key, value in tidy_keys(table).items() if key not in PLACEMENT}
    return _write(over or _new_file(crew_shelf(), name), keys)


def keep_universe(data: Mapping[str, Any], *, over: Path | None = None) -> Path:
    """Raises Fault or BadFile."""
    name = build_universe(data).name
    return _write(over or _new_file(universe_shelf(), name), data)


def discard(file: Path) -> None:
    try:
        file.unlink(missing_ok=True)
    except OSError as error:
        raise BadFile(f"{file}: it cannot be deleted: {error.strerror}.") from error


def whole_ship(table: Mapping[str, Any], folder: str, path: Path) -> Table:
    """The same ship with no `design`, for the file at `path`. Raises Fault or BadFile."""
    keys = ship_keys(tidy_keys(table))
    name = str(keys.get("design", ""))
    design = find_design(name, folder, path) if "design" in keys else {}
    if "picture" in keys or "hull" in keys:
        design = {key: value for key, value in design.items() if key not in ("picture", "nose")}
    elif "picture" in design:
        design["picture"] = str(PurePosixPath(name.replace("\\", "/")).parent / str(design["picture"]))
    return {key: value for key, value in (design | keys).items() if key != "design"}


def design_keys(table: Mapping[str, Any], folder: str, source: Path, path: Path) -> Table:
    """What makes a design of a ship in the file `source`, to be written in the file at `path`."""
    try:
        whole = whole_ship(table, folder, source)
        keys = {key: value for key, value in whole.items() if key not in (*PLACEMENT, *CIRCUMSTANCES)}
        if keys.get("picture") and source.parent != path.parent:
            keys["picture"] = copy_beside(beside(source, str(keys["picture"]).strip(), "picture"), path)
    except Fault as fault:
        raise BadFile(f"{source}: {fault}") from fault
    return deepcopy(keys)


def try_out(
    rules: str, table: Mapping[str, Any], path: Path | None, scenario: Mapping[str, Any] | None = None
) -> Battle:
    """A battle of one ship, under a scenario's universe, tables and options. Raises Fault or BadFile."""
    setting = {k: v for k, v in tidy_keys(scenario or {}).items() if k in ("universe", "tables", "options")}
    ship = {k: v for k, v in ship_keys(tidy_keys(table)).items() if k not in (*PLACEMENT, "aboard")}
    alone = {**ship, "side": "Side", "count": 1}
    try:
        return build_scenario(
            {**setting, "rules": rules, "map": {"kind": "free"}, "ships": [alone]}, path
        ).battle
    except Fault as fault:
        # With one ship there is no need to say which.
        place = printable(entry_name("ship", ship, 0))
        raise Fault("", str(fault).removeprefix(f"{place}, ").removeprefix(f"{place}: ")) from fault


def _shelved(shelf: Path, kind: type[K], read: Callable[[Path, Table], Table], broken: bool) -> list[K]:
    kept = []
    for file in shelf.glob("[!.]*.[tT][oO][mM][lL]"):
        stamp: tuple[int, ...] = ()
        with suppress(OSError):
            # The folder's time changes when a picture comes or goes.
            status = file.stat()
            stamp = (status.st_mtime_ns, status.st_size, status.st_ino, shelf.stat().st_mtime_ns)
        kept.append(kind(id=f"my {file.name}", file=file, **_figures(file, read, stamp)))
    return sorted(
        (one for one in kept if broken or not one.problem), key=lambda one: (word(one.name), one.id)
    )


@lru_cache(2048)
def _figures(file: Path, read: Callable[[Path, Table], Table], stamp: tuple[int, ...]) -> Table:
    keys: Table = {}
    try:
        if not file.is_file():
            raise Fault("", "it is not a file.")
        keys = read_toml(file)
        return {"keys": keys, **read(file, keys)}
    except (BadFile, Fault) as error:
        return {"name": file.name, "keys": keys, "problem": str(error).removeprefix(f"{file}: ")}


def _design(file: Path, keys: Table) -> Table:
    rules = file.parent.name
    [ship] = try_out(rules, keys, file, keys).ships.values()
    whole = whole_ship(keys, rules, file)
    entry = validate(FORMATS[rules].entry, whole)
    name = entry.name or printable(file.stem)[:72] or "Ship"
    return {"name": name, "about": entry.about, "kind": entry.kind, "hull": ship.hull, "color": entry.color}


def _person(file: Path, keys: Table) -> Table:
    person = validate(CrewEntry, keys)
    return {"name": person.name, "about": ", ".join(person.traits), "kind": ", ".join(person.stations)}


def _universe(file: Path, keys: Table) -> Table:
    return {"name": build_universe(keys).name}


def _new_file(shelf: Path, name: object) -> Path:
    return unused_path(shelf / f"{file_stem(str(name))}.toml")


def _write(file: Path, data: Mapping[str, Any]) -> Path:
    was = ""
    with suppress(OSError):
        # If it cannot be made, writing says so.
        file.parent.mkdir(parents=True, exist_ok=True)
    with suppress(BadFile):
        was = read_text(file)
    write_toml(file, data, was)
    return file
