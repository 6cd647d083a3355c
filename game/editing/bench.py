"""What the editor's tools work on. They speak in a scenario's own tables, before a battle and during one."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count, product
from pathlib import Path
from string import ascii_uppercase
from typing import Any

from game.engine.asks import Refused
from game.engine.battle import Battle
from game.engine.reinforcements import ships_due
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship, ShipId
from game.files.fleets import new_ships
from game.files.reading import BadFile, Fault
from game.rules import RULE_SETS
from game.space.grid import Spot

Table = dict[str, Any]


class Bench:
    """Every change is one step of undo, or raises Refused and changes nothing."""

    # Whether the battle has begun.
    live: bool
    # Files that its tables name lie beside this one.
    path: Path
    _whole: tuple[Battle, Battle] | None = None

    @property
    def battle(self) -> Battle:
        raise NotImplementedError

    @property
    def rules(self) -> RuleSet[Any, Any]:
        return RULE_SETS[self.battle.rules]

    @property
    def whole(self) -> Battle:
        """The battle with its reinforcements in their places."""
        battle = self.battle
        if self._whole is None or self._whole[0] is not battle:
            self._whole = (battle, battle.with_ships(*ships_due(battle, self.rules)))
        return self._whole[1]

    def arrives(self, ship: ShipId) -> int | None:
        due = self.battle.reinforcements.get(ship)
        return due.turn if due else None

    def preview(self, table: Table) -> list[Ship]:
        """The ships that adding a table would make."""
        with refusing():
            return new_ships(self.whole, {**table, "arrives": 1}, self.path)

    def unused_name(self, wanted: str) -> str:
        """Letters tell namesakes apart, since numbers are for the members of a squadron."""
        taken = {name.casefold() for s in self.whole.ships.values() for name in (s.name, s.squadron)}
        letters = ("".join(word) for size in count(1) for word in product(ascii_uppercase, repeat=size))
        names = (wanted if letter == "A" else f"{wanted[:64]} {letter}" for letter in letters)
        return next(name for name in names if not {name.casefold(), f"{name.casefold()} 1"} & taken)

    def together(self, ships: Sequence[ShipId]) -> list[ShipId]:
        """These, and any that cannot be moved or changed without them."""
        return list(ships)

    @property
    def undo(self) -> Callable[[], object] | None:
        raise NotImplementedError

    @property
    def redo(self) -> Callable[[], object] | None:
        raise NotImplementedError

    def add_ships(self, table: Table) -> list[ShipId]:
        raise NotImplementedError

    def copy_ships(self, ships: Sequence[ShipId], by: Spot) -> list[ShipId]:
        raise NotImplementedError

    def move_ships(self, ships: Sequence[ShipId], by: Spot) -> None:
        raise NotImplementedError

    def set_ships(self, ships: Sequence[ShipId], keys: Table) -> list[ShipId]:
        """Give them some of a ship table's keys, of which None takes one away. Their ids may change."""
        raise NotImplementedError

    def remove_ships(self, ships: Sequence[ShipId]) -> None:
        raise NotImplementedError

    def set_picture(self, ships: Sequence[ShipId], picture: Path, nose: float) -> None:
        raise NotImplementedError

    def add_crew(self, ship: ShipId, person: Table) -> list[ShipId]:
        """They take the first station that nobody with a name has."""
        raise NotImplementedError

    def field(self, id: str) -> Table:
        raise NotImplementedError

    def set_field(self, id: str | None, table: Table | None) -> str | None:
        """With no id it is a new one, and with no table it is cleared. Gives its id."""
        raise NotImplementedError

    def side(self, name: str) -> Table:
        raise NotImplementedError

    def set_side(self, name: str | None, table: Table | None) -> None:
        raise NotImplementedError

    def goal(self, number: int) -> Table:
        raise NotImplementedError

    def set_goal(self, number: int | None, table: Table | None) -> None:
        raise NotImplementedError

    def story(self) -> Table:
        """Its name, briefing, notes and party."""
        raise NotImplementedError

    def set_story(self, keys: Table) -> None:
        raise NotImplementedError

    def set_options(self, changes: Mapping[str, Any]) -> None:
        """By their paths in the battle, such as `settings.cover`."""
        raise NotImplementedError

    def set_sky(self, backdrop: str) -> None:
        raise NotImplementedError

    def set_backdrop(self, picture: Path | None) -> None:
        raise NotImplementedError

    def align_backdrop(self, figures: Mapping[str, Any]) -> None:
        """Some of `at`, `width`, `turn` and `dim`."""
        raise NotImplementedError


@contextmanager
def refusing() -> Iterator[None]:
    try:
        yield
    except (Fault, BadFile) as fault:
        raise Refused(str(fault)) from fault


def typed(spot: Sequence[float]) -> list[float]:
    """A place as a person would write it."""
    return [int(figure) if figure == int(figure) else round(figure, 3) for figure in spot]


def shifted(spot: Sequence[float], by: Spot) -> list[float]:
    return typed((round(spot[0] + by[0], 3), round(spot[1] + by[1], 3)))


def placed(table: Table, spots: Sequence[Sequence[float]]) -> Table:
    """A field's table, with these for its spots."""
    rest = {key: value for key, value in table.items() if key not in ("at", "spots")}
    return rest | ({"spots": [typed(spot) for spot in spots]} if spots[1:] else {"at": typed(spots[0])})
