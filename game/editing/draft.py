"""A scenario being written. Its data are the truth, and what has not been edited stays as it was typed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.editing import rewrites
from game.editing.bench import Bench, Table, refusing, shifted, typed
from game.editing.folder import Folder
from game.editing.rewrites import with_keys
from game.engine.asks import Refused
from game.engine.battle import Battle
from game.engine.ship import Ship, ShipId
from game.files.fleets import Memory
from game.files.formats import FORMATS
from game.files.reading import tidy_keys
from game.files.scenarios import lay_out
from game.files.shelves import whole_ship
from game.files.writing import copy_beside
from game.space.grid import Grid, Spot

_STORY = ("name", "about", "briefing", "notes", "party")


class _Version(NamedTuple):
    data: Table
    battle: Battle
    # Which ship table each ship comes from.
    tables: Mapping[ShipId, int]


class Draft(Bench):
    live = False

    def __init__(self, data: Table, folder: Folder) -> None:
        """Raises Fault or BadFile."""
        self.folder, self.path = folder, folder.path
        self._setting: list[object] = []
        self._memory = Memory()
        self._now = self._built(data)
        # Only the data are kept for undo: they share all that is unchanged, and battles do not.
        self._past: list[Table] = []
        self._undone: list[Table] = []

    @property
    def data(self) -> Table:
        return self._now.data

    @property
    def battle(self) -> Battle:
        return self._now.battle

    @property
    def undo(self) -> Callable[[], object] | None:
        return partial(self._step, self._past, self._undone) if self._past else None

    @property
    def redo(self) -> Callable[[], object] | None:
        return partial(self._step, self._undone, self._past) if self._undone else None

    def change(self, data: Table) -> None:
        if data != self.data:
            with refusing():
                built = self._built(data)
            self._past.append(self.data)
            self._now, self._undone = built, []

    def together(self, ships: Sequence[ShipId]) -> list[ShipId]:
        numbers = self._numbers(ships)
        return list(
            dict.fromkeys([*(id for id in ships if id in self._now.tables), *self._ships_of(numbers)])
        )

    def ship_table(self, ship: ShipId) -> Table:
        return tidy_keys(self.data["ships"][self._now.tables[ship]])

    def add_ships(self, table: Table) -> list[ShipId]:
        return self._append([table])

    def copy_ships(self, ships: Sequence[ShipId], by: Spot) -> list[ShipId]:
        copies, names = [], set()
        for ship, table in self._tables(ships).values():
            name = self.unused_name(str(table.get("name") or ship.squadron or ship.name))
            # Two tables of one name would get the same letter.
            while name in names:
                name = self.unused_name(f"{name} B")
            names.add(name)
            copies.append({**table, "name": name, "side": ship.side, "at": shifted(_spot(table, ship), by)})
        return self._append(copies)

    def move_ships(self, ships: Sequence[ShipId], by: Spot) -> None:
        self._replace(ships, lambda ship, table: [{**table, "at": shifted(_spot(table, ship), by)}])

    def set_ships(self, ships: Sequence[ShipId], keys: Table) -> list[ShipId]:
        return self._replace(ships, lambda ship, table: [with_keys(table, keys)])

    def set_ship_table(self, ship: ShipId, table: Table) -> list[ShipId]:
        return self._replace([ship], lambda ship, old: [table])

    def remove_ships(self, ships: Sequence[ShipId]) -> None:
        self._replace(ships, lambda ship, table: [])

    def break_up(self, ships: Sequence[ShipId]) -> list[ShipId]:
        """Make each member of a squadron a ship of its own."""
        members: dict[int, list[Ship]] = {}
        for id in self.together(ships):
            members.setdefault(self._now.tables[id], []).append(self.whole.ships[id])
        return self._replace(
            ships,
            lambda ship, table: [
                with_keys(table, {"name": one.name, "side": one.side, "count": None, "at": typed(one.at)})
                for one in members[self._now.tables[ship.id]]
            ],
        )

    def set_picture(self, ships: Sequence[ShipId], picture: Path, nose: float) -> None:
        with refusing():
            self.set_ships(ships, {"picture": copy_beside(picture, self.path), "nose": nose})

    def add_crew(self, ship: ShipId, person: Table) -> list[ShipId]:
        if self.together([ship])[1:]:
            # A squadron's ships all have one crew.
            self.break_up([ship])
        with refusing():
            crew = whole_ship(self.ship_table(ship), FORMATS[self.battle.rules].library, self.path).get(
                "crew", []
            )
        return self.set_ships([ship], {"crew": [*rewrites.listed(crew), person]})

    def set_count(self, ships: Sequence[ShipId], count: int) -> list[ShipId]:
        """Make so many of them in all. If they come from several tables, the first stands for them all."""
        first = self._now.tables[ships[0]]
        keys = {"count": count if count > 1 else None}
        return self._replace(
            ships,
            lambda ship, table: [with_keys(table, keys)] * (self._now.tables[ship.id] == first and count > 0),
        )

    def field(self, id: str) -> Table:
        return tidy_keys(self.data["fields"][list(self.battle.fields).index(id)])

    def set_field(self, id: str | None, table: Table | None) -> str | None:
        number = list(self.battle.fields).index(id) if id else None
        self.change(rewrites.with_table(self.data, "fields", number, table))
        return (id or list(self.battle.fields)[-1]) if table else None

    def side(self, name: str) -> Table:
        number = rewrites.side_number(self.data, name)
        return {"name": name} if number is None else tidy_keys(self.data["sides"][number])

    def set_side(self, name: str | None, table: Table | None) -> None:
        others = {other.casefold() for other in self.battle.sides if other != name}
        if table and str(table["name"]).casefold() in others:
            raise Refused(f"There is a side called {table['name']} already.")
        number = None if name is None else rewrites.side_number(self.data, name)
        data = rewrites.with_table(self.data, "sides", number, table)
        if name is not None and (table is None or table["name"] != name):
            own = self._numbers(id for id, ship in self.whole.ships.items() if ship.side == name)
            if own and table is None:
                raise Refused(f"{name} still has ships. Remove them, or give them to another side.")
            data = rewrites.with_side_renamed(data, name, table["name"] if table else None, own)
        self.change(data)

    def goal(self, number: int) -> Table:
        return tidy_keys(self.data["goals"][number])

    def set_goal(self, number: int | None, table: Table | None) -> None:
        self.change(rewrites.with_table(self.data, "goals", number, table))

    def story(self) -> Table:
        return {key: self.data[key] for key in _STORY if key in self.data}

    def set_story(self, keys: Table) -> None:
        self.change(with_keys(self.data, {key: keys.get(key) for key in _STORY}))

    def set_options(self, changes: Mapping[str, Any]) -> None:
        self._set_in("options", {path.removeprefix("settings."): value for path, value in changes.items()})

    def set_sky(self, backdrop: str) -> None:
        self._set_in("map", {"backdrop": backdrop})

    def set_backdrop(self, picture: Path | None) -> None:
        with refusing():
            name = copy_beside(picture, self.path) if picture else None
        figures = dict.fromkeys(f"picture_{key}" for key in ("at", "width", "turn", "dim"))
        self._set_in("map", {"picture": name, **figures})

    def align_backdrop(self, figures: Mapping[str, Any]) -> None:
        self._set_in("map", {f"picture_{key}": value for key, value in figures.items()})

    def set_grid(self, grid: Grid) -> None:
        self.change(rewrites.on_grid(self.data, self.battle.grid, grid))

    def set_universe(self, name: str) -> None:
        self.change({**self.data, "universe": name})

    def keeps_ships_under(self, rules: str) -> bool:
        return not self._now.tables or FORMATS[rules].library == FORMATS[self.battle.rules].library

    def set_rules(self, rules: str) -> None:
        data = self.data if self.keeps_ships_under(rules) else with_keys(self.data, {"ships": None})
        self.change(self._with_true_goals(rewrites.under_rules(data, rules), {}))

    def _set_in(self, name: str, keys: Table) -> None:
        self.change(with_keys(self.data, {name: with_keys(self.data.get(name, {}), keys) or None}))

    def _step(self, source: list[Table], other: list[Table]) -> None:
        with refusing():
            built = self._built(source[-1])
        other.append(self.data)
        source.pop()
        self._now = built

    def _built(self, data: Table) -> _Version:
        setting = [data.get(key) for key in ("rules", "universe", "tables")]
        if setting != self._setting:
            self._setting, self._memory = setting, Memory()
        scenario, tables = lay_out(data, self.path, self._memory)
        return _Version(data, scenario.battle, tables)

    def _numbers(self, ships: Iterable[ShipId]) -> set[int]:
        return {self._now.tables[id] for id in ships if id in self._now.tables}

    def _ships_of(self, numbers: Iterable[int]) -> list[ShipId]:
        wanted = set(numbers)
        return [id for id, number in self._now.tables.items() if number in wanted]

    def _tables(self, ships: Sequence[ShipId]) -> dict[int, tuple[Ship, Table]]:
        """Each of their tables, with the first ship that it makes."""
        firsts = {self._now.tables[id]: id for id in reversed(self._ships_of(self._numbers(ships)))}
        return {number: (self.whole.ships[id], self.ship_table(id)) for number, id in sorted(firsts.items())}

    def _append(self, tables: list[Table]) -> list[ShipId]:
        old = self.data.get("ships", [])
        self.change({**self.data, "ships": [*old, *tables]})
        return self._ships_of(range(len(old), len(old) + len(tables)))

    def _replace(self, ships: Sequence[ShipId], by: Callable[[Ship, Table], list[Table]]) -> list[ShipId]:
        """Goals and hangars that name a ship follow it to its new name."""
        chosen = self._tables(ships)
        tables: list[Table] = []
        numbers: list[int] = []
        renamed: dict[str, list[str]] = {}
        for number, table in enumerate(self.data.get("ships", [])):
            if number not in chosen:
                tables.append(table)
                continue
            ship, table = chosen[number]
            new = by(ship, table)
            old_name = str(table.get("name") or ship.squadron or ship.name)
            names = [str(one.get("name") or old_name) for one in new]
            if names != [old_name]:
                renamed[old_name.casefold()] = names
                # A ship with no side is on one of its own name, which must not change with it.
                new = [one if "side" in one else {**one, "side": ship.side} for one in new]
            numbers += range(len(tables), len(tables) + len(new))
            tables += new
        data = with_keys(self.data, {"ships": rewrites.with_carriers_renamed(tables, renamed) or None})
        try:
            self.change(rewrites.with_goal_ships(data, renamed))
        except Refused:
            self.change(self._with_true_goals(data, renamed))
        return self._ships_of(numbers)

    def _with_true_goals(self, data: Table, renamed: Mapping[str, list[str]]) -> Table:
        """Without the mentions of ships and sides that are gone."""
        with refusing():
            for name in self.battle.sides:
                # A side that only its ships named would otherwise vanish with the last of them.
                if rewrites.side_number(data, name) is None:
                    data = rewrites.with_table(data, "sides", None, {"name": name})
            bare = self._built(with_keys(data, {"goals": None}))
        squadrons = {str(tidy_keys(table).get("name", "")) for table in data.get("ships", [])}
        known = {name.casefold() for name in (*bare.tables, *squadrons)}
        known |= {ship.squadron.casefold() for ship in bare.battle.ships.values()}
        return rewrites.with_goal_ships(data, renamed, known)


def _spot(table: Table, first: Ship) -> Spot:
    return rewrites.spot_of(table["at"]) if "at" in table else first.at
