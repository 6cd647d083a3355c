"""What every rule set's format has."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from annotated_types import Interval

from game.engine.battle import Battle
from game.engine.ship import Ship
from game.files.entries import ScenarioEntry, ShipEntry
from game.files.reading import Entry, Fault, Label, Whole

E = TypeVar("E", bound=ShipEntry)

_MOST_WEAPONS = 100


class Format(Generic[E]):
    entry: type[E]
    # The folder of the library that its designs come from.
    library: str
    # The values of `class`, in the order in which the library lists them.
    classes: Sequence[str]
    scenario: type[ScenarioEntry] = ScenarioEntry

    def universes(self) -> Sequence[str]:
        return ()

    def setting(self, scenario: Any, path: Path | None) -> dict[str, Any]:
        """The battle's fields that are this rule set's own."""
        return {}

    def ship(self, entry: E, setting: Mapping[str, Any], *, party: bool) -> Ship:
        """A ship with all but its name, side and place. Raises Fault."""
        raise NotImplementedError

    def finish(self, battle: Battle, scenario: Any) -> Battle:
        """Settle what takes all the ships to be in place. Raises Fault."""
        return battle


class MountEntry(Entry):
    name: Label | None = None
    count: Annotated[Whole, Interval(ge=1, le=50)] = 1


M = TypeVar("M", bound=MountEntry)


def mounts(weapons: Sequence[M], unnamed: str) -> list[tuple[str, M]]:
    """Each gun under a name of its own."""
    guns = [gun for gun in weapons for _ in range(gun.count)]
    if len(guns) > _MOST_WEAPONS:
        raise Fault("weapons", f"a ship carries at most {_MOST_WEAPONS}. Take some off.")
    names = [gun.name or unnamed for gun in guns]
    return [
        (name if names.count(name) == 1 else f"{name} {names[: index + 1].count(name)}", gun)
        for index, (name, gun) in enumerate(zip(names, guns, strict=True))
    ]


def refuse_twins(locations: Sequence[str]) -> None:
    if twice := next((name for name in locations if locations.count(name) > 1), None):
        raise Fault("weapons", f"two locations would be called “{twice}”. Rename one.")
