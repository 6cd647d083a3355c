"""What every rule set's format has."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar

from annotated_types import Interval
from pydantic import BeforeValidator

from game.engine.battle import Battle
from game.engine.ship import Crew, Ship
from game.files.crews import Duties, crew_keys
from game.files.entries import ScenarioEntry, ShipEntry
from game.files.reading import Entry, Fault, Label, Whole, nearest, spelled_as, word
from game.typography import FOOTNOTES

E = TypeVar("E", bound=ShipEntry)

_MOST_WEAPONS, _MOST_ALIKE = 100, 50

# A figure for each of some weapons or locations, by name.
Tally = dict[Label, Annotated[Whole, Interval(ge=0, le=1_000_000_000)]]


def _without_flags(value: Any) -> Any:
    """A vehicle's HT may carry letters, as in `9f`."""
    return word(value).rstrip("cfx " + FOOTNOTES) if isinstance(value, str) else value


Health = Annotated[Whole, Interval(ge=1, le=30), BeforeValidator(_without_flags)]


class Format(Generic[E]):
    entry: type[E]
    # The folder of the library that its designs come from.
    library: str
    # The values of `class`, in the order in which the library lists them.
    classes: Sequence[str]
    scenario: type[ScenarioEntry] = ScenarioEntry
    duties: Duties
    # The key from which a ship's other defaults follow, and the one that names its squadron.
    basis = "class"
    squadron = "squadron"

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

    def setting_keys(self, battle: Any) -> dict[str, Any]:
        """The scenario's keys that give a battle its options and its own tables."""
        return {"options": battle.settings.model_dump(mode="json", exclude_defaults=True)}

    def named_files(self, battle: Any) -> dict[str, bytes]:
        """The files that those keys name."""
        return {}

    def figures(self, ship: Any, setting: Mapping[str, Any]) -> dict[str, Any]:
        """Every key of this format's own that describes a ship as it was built."""
        raise NotImplementedError

    def wear(self, ship: Any, built: Any, setting: Mapping[str, Any]) -> dict[str, Any]:
        """The keys for what has befallen a ship and will last. `built` is what its figures alone give."""
        raise NotImplementedError

    def crew_keys(self, crew: Sequence[Crew], usual: E) -> dict[str, Any]:
        return crew_keys(crew, usual, self.duties)


class MountEntry(Entry):
    name: Label | None = None
    count: Annotated[Whole, Interval(ge=1, le=_MOST_ALIKE)] = 1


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


def counted(tables: Iterable[dict[str, Any]], most: int = _MOST_ALIKE) -> list[dict[str, Any]]:
    """With “Gun 1”, “Gun 2” and so on made one table with a `count`, where they are otherwise alike."""
    tables = list(tables)
    names = {table["name"] for table in tables}
    merged = []
    for shared, alike in groupby(tables, lambda one: one | {"name": re.sub(r" \d+$", "", one["name"])}):
        run, stem = list(alike), shared["name"]
        in_order = all(one["name"] == f"{stem} {number}" for number, one in enumerate(run, 1))
        if len(run) > 1 and in_order and stem not in names:
            merged += [
                {"name": stem, "count": min(left, most)} | shared for left in range(len(run), 0, -most)
            ]
        else:
            merged += run
    return merged


def called(name: str, known: Iterable[str], what: str, place: str) -> str:
    """One of a ship's parts, however its name is typed."""
    names = list(known)
    if (spelled := spelled_as(name, names)) not in names:
        raise Fault(place, f"it has no {what} “{name}”. {nearest(name, names) or 'Delete it.'}")
    return spelled


def given(**keys: Any) -> dict[str, Any]:
    """Those that say something."""
    return {key: value for key, value in keys.items() if value}


def differences(one: object, usual: object, *names: str) -> dict[str, Any]:
    return {name: getattr(one, name) for name in names if getattr(one, name) != getattr(usual, name)}


def survivable(injury: int, hp: int) -> int:
    """At −5 times its hit points a ship is lost (dice.hit-points)."""
    return min(injury, 6 * hp - 1)


def refuse_broken_up(injury: int, hp: int) -> None:
    if injury > survivable(injury, hp):
        raise Fault(
            "injury", f"at most {survivable(injury, hp):,}, since at six times its hit points it is lost."
        )
