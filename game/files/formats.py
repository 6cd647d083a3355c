"""How each rule set's ships and battle are written in a file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, TypeVar

from annotated_types import Interval
from pydantic import BeforeValidator, Field

from game.engine.ship import Ship
from game.files.crews import man
from game.files.entries import ScenarioEntry, ShipEntry
from game.files.reading import AS_LIST, AS_NUMBER, AS_WORD, Entry, Fault, Label, Rating, Whole, word
from game.files.universes import find_universe
from game.rules.open_table import OpenShip
from game.rules.socs.ship import CLASSES, WHOLE, Bonus, Kind, Location, Move, Screen, SocsShip, Weapon
from game.rules.socs.universe import Band, Universe, band_of

E = TypeVar("E", bound=ShipEntry)

_CLASS_WORDS = {
    **{kind.name.lower(): id for id, kind in CLASSES.items()},
    **{kind.unarmed_name.lower(): id for id, kind in CLASSES.items()},
    "small": "small craft",
}
_Kind = Annotated[Kind, BeforeValidator(lambda text: _CLASS_WORDS.get(str(word(text)), word(text)))]


class Format(Generic[E]):
    entry: type[E]
    # The folder of the library that its designs come from.
    library: str

    def setting(self, scenario: ScenarioEntry, path: Path | None) -> dict[str, Any]:
        """The battle's fields that are this rule set's own."""
        return {}

    def ship(self, entry: E, setting: Mapping[str, Any], *, party: bool) -> Ship:
        """A ship with all but its name, side and place. Raises Fault."""
        raise NotImplementedError


class WeaponEntry(Entry):
    name: Label | None = None
    firepower: Rating = "light"
    accuracy: Annotated[Bonus, AS_NUMBER] = 0
    range: Annotated[Literal["short", "long"], AS_WORD] = "short"
    beam: Annotated[Literal["macro", "needle"], AS_WORD] = "macro"
    mount: Annotated[Literal["fixed", "turret"], AS_WORD] | None = None
    gets_position: bool = True
    count: Annotated[Whole, Interval(ge=1, le=50)] = 1


class LocationEntry(Entry):
    name: Label
    holds: Annotated[Literal["projector", "other"], AS_WORD] = "other"


class SocsEntry(ShipEntry):
    kind: Annotated[_Kind, Field(alias="class")] = "fighter"
    size: Annotated[Bonus, AS_NUMBER] | None = None
    mr: Annotated[Bonus, AS_NUMBER] = 0
    move: Annotated[Move, AS_NUMBER] | None = None
    screens: Annotated[tuple[Rating, ...], AS_LIST, Field(max_length=8)] = ()
    weapons: Annotated[tuple[WeaponEntry, ...], AS_LIST, Field(max_length=50)] = ()
    projectors: Annotated[Whole, Interval(ge=0, le=50)] | None = None
    locations: Annotated[tuple[LocationEntry, ...], AS_LIST, Field(max_length=50)] = ()


class SocsFormat(Format[SocsEntry]):
    entry = SocsEntry
    library = "socs"

    def setting(self, scenario: ScenarioEntry, path: Path | None) -> dict[str, Any]:
        universe = find_universe(scenario.universe, path)
        return {"universe": universe, "spectrum": universe.levels}

    def ship(self, entry: SocsEntry, setting: Mapping[str, Any], *, party: bool) -> SocsShip:
        universe: Universe = setting["universe"]
        typical = CLASSES[entry.kind]
        weapons = _weapons(entry, universe)
        screens = tuple(
            Screen(strength=_band(factor, universe.defenses, "screens")) for factor in entry.screens
        )
        strengths = [universe.strength(screen.strength) for screen in screens]
        if strengths != sorted(strengths):
            raise Fault("screens", "the weakest screen goes outermost. List them from weakest to strongest.")
        projectors = max(sum(one.holds == "projector" for one in entry.locations), int(bool(weapons)))
        ship = SocsShip(
            id="",
            name="Ship",
            side="",
            hull=entry.hull or (typical.hull if weapons else typical.unarmed_hull),
            length=entry.length or typical.length,
            crew=man(entry, [weapon.name for weapon in weapons], party=party, cockpit=typical.rank <= 1),
            kind=entry.kind,
            size=typical.size if entry.size is None else entry.size,
            mr=entry.mr,
            move=typical.move if entry.move is None else entry.move,
            weapons=weapons,
            screens=screens,
            projectors=projectors if entry.projectors is None else entry.projectors,
            extra_locations=tuple(Location(name=one.name, holds=one.holds) for one in entry.locations),
        )
        names = [WHOLE, *(ship.locations or [weapon.name for weapon in weapons])]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise Fault("weapons", f"two locations would be called “{twice}”. Rename one.")
        return ship


def _weapons(entry: SocsEntry, universe: Universe) -> tuple[Weapon, ...]:
    return tuple(
        Weapon(
            name=name,
            firepower=_band(gun.firepower, universe.firepower, f"weapon “{name}”, firepower"),
            accuracy=gun.accuracy,
            range=gun.range,
            beam=gun.beam,
            mount=gun.mount or ("fixed" if CLASSES[entry.kind].rank <= 1 else "turret"),
            gets_position=gun.gets_position,
        )
        for name, gun in _mounts(entry)
    )


def _mounts(entry: SocsEntry) -> list[tuple[str, WeaponEntry]]:
    """Each gun under a name of its own."""
    guns = [gun for gun in entry.weapons for _ in range(gun.count)]
    if len(guns) > 100:
        raise Fault("weapons", "a ship carries at most 100. Take some off.")
    names = [gun.name or "Beam" for gun in guns]
    return [
        (name if names.count(name) == 1 else f"{name} {names[: index + 1].count(name)}", gun)
        for index, (name, gun) in enumerate(zip(names, guns, strict=True))
    ]


def _band(rating: float | str, bands: tuple[Band, ...], place: str) -> str:
    try:
        return band_of(rating, bands)
    except ValueError as error:
        raise Fault(place, f"{error}.") from error


class OpenFormat(Format[SocsEntry]):
    """Takes a SOCS ship, and keeps its looks, its people and how many screens it has."""

    entry = SocsEntry
    library = "socs"

    def ship(self, entry: SocsEntry, setting: Mapping[str, Any], *, party: bool) -> OpenShip:
        typical = CLASSES[entry.kind]
        guns = [name for name, _ in _mounts(entry)]
        return OpenShip(
            id="",
            name="Ship",
            side="",
            hull=entry.hull or typical.hull,
            length=entry.length or typical.length,
            crew=man(entry, guns, party=party, cockpit=True),
            screens=(0,) * len(entry.screens),
        )


FORMATS: Mapping[str, Format[Any]] = {"socs": SocsFormat(), "none": OpenFormat()}
