"""A setting's firepower, screens and tables (socs.universe)."""

import re
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Self, get_args

from pydantic import model_validator

from game.engine.battle import ScreenLevel
from game.frozen import Frozen

Harm = Literal["none", "cosmetic", "light", "heavy", "great", "stark"]
HARMS: tuple[Harm, ...] = get_args(Harm)

_CELL = re.compile(r"radiate|(?P<gain>down|\+?\d{1,3})(?: ?/ ?(?P<through>.+))?")


class Band(Frozen):
    name: str
    up_to: float | None = None


class Firepower(Band):
    # What it does to a bare hull. By default, the level of the same name.
    damage: Harm | None = None


class MacroResult(NamedTuple):
    # None for Radiate.
    gain: int | None
    through: int


class Universe(Frozen):
    """Firepower is handled as its rung: its place in `firepower`, where 0 is none."""

    name: str
    tractor_locks: bool = False
    short_range_only: bool = False
    firepower: tuple[Firepower, ...]
    defenses: tuple[Band, ...]
    levels: tuple[ScreenLevel, ...]
    macro: Mapping[str, tuple[str, ...]]
    needle_columns: Mapping[str, tuple[str, ...]]
    needle_through: Mapping[str, tuple[str, ...]]

    @property
    def black(self) -> int:
        return len(self.levels) - 1

    def rung(self, firepower: str) -> int:
        return _names(self.firepower).index(firepower)

    def strength(self, defense: str) -> int:
        return _names(self.defenses).index(defense)

    def raised(self, rung: int, by: int) -> int:
        return min(max(rung + by, 0), len(self.firepower) - 1)

    def harm(self, rung: int) -> Harm:
        level = self.firepower[rung]
        return level.damage or next(harm for harm in HARMS if harm == level.name)

    def macro_result(self, rung: int, defense: str) -> MacroResult:
        cell = _CELL.fullmatch(self.macro[self.firepower[rung].name][self.strength(defense)])
        assert cell
        gain = None if not cell["gain"] else self.black if cell["gain"] == "down" else int(cell["gain"])
        return MacroResult(gain, self.rung(cell["through"]) if cell["through"] else 0)

    def needle_result(self, rung: int, defense: str, level: int) -> int:
        row = self.needle_columns.get(self.firepower[rung].name, ())
        through = self.needle_through[self.levels[level].name][row.index(defense)] if defense in row else ""
        return self.rung(through) if through else 0

    @model_validator(mode="after")
    def _tables_fit(self) -> Self:
        powers, defenses, levels = _names(self.firepower), _names(self.defenses), _names(self.levels)
        for key, names, least in (("firepower", powers, 2), ("defenses", defenses, 1), ("levels", levels, 2)):
            if len(names) < least or len(set(names)) < len(names):
                raise ValueError(f"{key} needs at least {least} entries, each with a name of its own")
        for key, bands in (("firepower", self.firepower), ("defenses", self.defenses)):
            limits = [band.up_to for band in bands if band.up_to is not None]
            if limits != sorted(set(limits)):
                raise ValueError(f"{key}: each up_to must be higher than the one before")
        for level in self.firepower:
            if level.damage is None and level.name not in HARMS:
                raise ValueError(f"firepower “{level.name}” needs a damage: one of {', '.join(HARMS)}")
        if self.harm(0) != "none":
            raise ValueError("the first firepower must be “none”")
        width = max(map(len, self.needle_columns.values()), default=0)
        _check_rows("macro", self.macro, powers, powers, len(defenses))
        _check_rows("needle_columns", self.needle_columns, (), powers, width, defenses)
        _check_rows("needle_through", self.needle_through, levels[:-1], levels[:-1], width, powers)
        for row, cells in self.macro.items():
            for text in cells:
                cell = _CELL.fullmatch(text)
                if not cell or (cell["through"] or powers[0]) not in powers:
                    raise ValueError(
                        f"macro, row {row}: “{text}” is not like radiate, 0, +1 or down/{powers[-1]}"
                    )
        return self


def band_of(rating: float | str, bands: Sequence[Band]) -> str:
    """The name of the band that a number falls in; a band's own name is taken as it is."""
    if isinstance(rating, str):
        if rating not in _names(bands):
            raise ValueError(f"“{rating}” is not a number or one of {', '.join(_names(bands))}")
        return rating
    if rating <= 0:
        raise ValueError("must be more than 0")
    return next((band for band in bands if band.up_to is not None and rating <= band.up_to), bands[-1]).name


def _names(entries: Sequence[Band | ScreenLevel]) -> list[str]:
    return [entry.name for entry in entries]


def _check_rows(
    key: str,
    rows: Mapping[str, tuple[str, ...]],
    needed: Sequence[str],
    allowed: Sequence[str],
    width: int,
    words: Sequence[str] = (),
) -> None:
    if missing := [name for name in needed if name not in rows]:
        raise ValueError(f"{key} needs a row for {missing[0]}")
    for name, cells in rows.items():
        if name not in allowed:
            raise ValueError(f"{key}: the row “{name}” is not one of {', '.join(allowed)}")
        if len(cells) != width:
            raise ValueError(f"{key}, row {name}: needs {width} entries, not {len(cells)}")
        if strange := [cell for cell in cells if words and cell and cell not in words]:
            raise ValueError(f"{key}, row {name}: “{strange[0]}” is not blank or one of {', '.join(words)}")
