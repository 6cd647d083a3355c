"""Changes to a scenario's data that reach into several of its tables. Each gives a copy."""

from collections.abc import Container, Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from game.editing.bench import Table, typed
from game.files.formats import FORMATS
from game.files.reading import Place, keys_of, tidy_keys
from game.rules import RULE_SETS
from game.space.grid import Grid, Spot

_PLACE: TypeAdapter[Spot] = TypeAdapter(Place)


def spot_of(written: Any) -> Spot:
    return _PLACE.validate_python(written)


def with_keys(table: Mapping[str, Any], keys: Mapping[str, Any]) -> Table:
    """None takes a key away."""
    return {key: value for key, value in {**tidy_keys(table), **keys}.items() if value is not None}


def with_table(data: Table, name: str, number: int | None, table: Table | None) -> Table:
    """With one of a list of tables added, replaced or taken out."""
    tables = list(data.get(name, []))
    start = len(tables) if number is None else number
    tables[start : start + 1] = [table] if table else []
    return with_keys(data, {name: tables or None})


def side_number(data: Table, name: str) -> int | None:
    sides = enumerate(data.get("sides", []))
    return next((number for number, side in sides if _same(tidy_keys(side)["name"], name)), None)


def with_side_renamed(data: Table, old: str, new: str | None, its_ships: Container[int]) -> Table:
    """With no new name, every mention of it goes."""

    def allied(side: Table) -> Table:
        allies = listed(tidy_keys(side).get("allies", []))
        renamed = [name for ally in allies if (name := new if _same(ally, old) else ally)]
        return side if renamed == allies else with_keys(side, {"allies": renamed or None})

    goals = [
        with_keys(goal, {"side": new}) if its else goal
        for goal in data.get("goals", [])
        if not (its := _same(tidy_keys(goal)["side"], old)) or new
    ]
    ships = [
        with_keys(ship, {"side": new}) if number in its_ships else ship
        for number, ship in enumerate(data.get("ships", []))
    ]
    party = new if _same(data.get("party", ""), old) else data.get("party")
    sides = [allied(side) for side in data.get("sides", [])]
    return with_keys(
        data, {"party": party, "sides": sides or None, "ships": ships or None, "goals": goals or None}
    )


def with_goal_ships(
    data: Table, renamed: Mapping[str, Sequence[str]], known: Container[str] | None = None
) -> Table:
    """A goal that is left with none of the ships that it named goes too."""
    goals = []
    for goal in data.get("goals", []):
        old = listed(tidy_keys(goal).get("ships", []))
        new = [name for one in old for name in _renamed(one, renamed)]
        new = [name for name in new if known is None or _folded(name) in known]
        if new == old:
            goals.append(goal)
        elif new:
            goals.append(with_keys(goal, {"ships": new}))
    return with_keys(data, {"goals": goals or None})


def with_carriers_renamed(ships: list[Table], renamed: Mapping[str, Sequence[str]]) -> list[Table]:
    """Craft whose carrier is gone start in space."""

    def stowed(ship: Table) -> Table:
        carrier = tidy_keys(ship).get("aboard")
        names = _renamed(carrier, renamed) if carrier else []
        return with_keys(ship, {"aboard": names[0] if names else None}) if carrier else ship

    return [stowed(ship) for ship in ships] if renamed else ships


def on_grid(data: Table, old: Grid, new: Grid) -> Table:
    """Everything stays where it is on the screen, as nearly as the new grid allows."""

    def moved(written: Any) -> list[float]:
        return typed(new.spot(old.point(spot_of(written))))

    def regridded(table: Table) -> Table:
        keys = tidy_keys(table)
        changes: Table = {key: moved(keys[key]) for key in ("at", "vector", "drift") if key in keys}
        if "spots" in keys:
            changes["spots"] = [list(spot) for spot in dict.fromkeys(tuple(moved(s)) for s in keys["spots"])]
        return with_keys(keys, changes)

    lists = (name for name in ("ships", "fields", "goals", "lucky_breaks") if name in data)
    map = with_keys(
        data.get("map", {}), {"kind": new.kind, "hexes": new.hexes if new.kind == "hex" else None}
    )
    return {**data, **{name: [regridded(table) for table in data[name]] for name in lists}, "map": map}


def under_rules(data: Table, rules: str) -> Table:
    """Without what those rules have no place for."""
    format = FORMATS[rules]
    settings = type(RULE_SETS[rules].battle_type.model_fields["settings"].get_default())
    options = {
        key: one for key, one in tidy_keys(data.get("options", {})).items() if key in keys_of(settings)
    }
    if isinstance(options.get("cinematic"), list):
        unusable = getattr(settings, "UNUSABLE", {})
        options["cinematic"] = [id for id in options["cinematic"] if id not in unusable]
    kept = {key: value for key, value in data.items() if key in keys_of(format.scenario)}
    universe = data.get("universe") if format.universes() else None
    return with_keys(kept, {"rules": rules, "options": options or None, "universe": universe})


def _renamed(name: Any, renamed: Mapping[str, Sequence[str]]) -> list[Any]:
    """The new names of a ship, of a squadron, or of one numbered member of a squadron."""
    stem, _, number = _folded(name).rpartition(" ")
    if _folded(name) in renamed:
        return list(renamed[_folded(name)])
    if number.isdecimal() and stem in renamed and len(renamed[stem]) < 2:
        return [f"{new} {number}" for new in renamed[stem]]
    return [name]


def listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _folded(name: Any) -> str:
    return " ".join(str(name).split()).casefold()


def _same(name: Any, other: Any) -> bool:
    return _folded(name) == _folded(other)
