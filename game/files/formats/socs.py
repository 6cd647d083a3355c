"""How SOCS ships are written in a file. The open table takes them too."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval
from pydantic import BeforeValidator, Field

from game.files.crews import Duties, man
from game.files.entries import ScenarioEntry, ShipEntry
from game.files.formats.base import Format, MountEntry, mounts, refuse_twins
from game.files.reading import AS_LIST, AS_NUMBER, AS_WORD, Entry, Fault, Label, Rating, Whole, word
from game.files.universes import find_universe, universe_names
from game.rules.open_table import OpenShip
from game.rules.socs.ship import CLASSES, WHOLE, Bonus, Kind, Location, Move, Screen, SocsShip, Weapon
from game.rules.socs.universe import Band, Universe, band_of

_CLASS_WORDS = {
    **{kind.name.lower(): id for id, kind in CLASSES.items()},
    **{kind.unarmed_name.lower(): id for id, kind in CLASSES.items()},
    "small": "small craft",
}
_Kind = Annotated[Kind, BeforeValidator(lambda text: _CLASS_WORDS.get(str(word(text)), word(text)))]


_DUTIES = Duties(("pilot", "gunner", "engineer"), ("piloting", "gunner", "engineer", "perception"))


class WeaponEntry(MountEntry):
    firepower: Rating = "light"
    accuracy: Annotated[Bonus, AS_NUMBER] = 0
    range: Annotated[Literal["short", "long"], AS_WORD] = "short"
    beam: Annotated[Literal["macro", "needle"], AS_WORD] = "macro"
    mount: Annotated[Literal["fixed", "turret"], AS_WORD] | None = None
    gets_position: bool = True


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
    classes = tuple(CLASSES)

    def universes(self) -> Sequence[str]:
        return universe_names()[::-1]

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
            crew=man(
                entry, _DUTIES, [weapon.name for weapon in weapons], party=party, cockpit=typical.rank <= 1
            ),
            kind=entry.kind,
            size=typical.size if entry.size is None else entry.size,
            mr=entry.mr,
            move=typical.move if entry.move is None else entry.move,
            weapons=weapons,
            screens=screens,
            projectors=projectors if entry.projectors is None else entry.projectors,
            extra_locations=tuple(Location(name=one.name, holds=one.holds) for one in entry.locations),
        )
        refuse_twins([WHOLE, *(ship.locations or [weapon.name for weapon in weapons])])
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
        for name, gun in mounts(entry.weapons, "Beam")
    )


def _band(rating: float | str, bands: tuple[Band, ...], place: str) -> str:
    try:
        return band_of(rating, bands)
    except ValueError as error:
        raise Fault(place, f"{error}.") from error


class OpenFormat(Format[SocsEntry]):
    """Takes a SOCS ship, and keeps its looks, its people and how many screens it has."""

    entry = SocsEntry
    library = "socs"
    classes = tuple(CLASSES)

    def ship(self, entry: SocsEntry, setting: Mapping[str, Any], *, party: bool) -> OpenShip:
        typical = CLASSES[entry.kind]
        guns = [name for name, _ in mounts(entry.weapons, "Beam")]
        return OpenShip(
            id="",
            name="Ship",
            side="",
            hull=entry.hull or typical.hull,
            length=entry.length or typical.length,
            crew=man(entry, _DUTIES, guns, party=party, cockpit=True),
            screens=(0,) * len(entry.screens),
        )
