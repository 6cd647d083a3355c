"""How SOCS ships are written in a file. The open table takes them too."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval
from pydantic import BeforeValidator, Field

from game.engine.battle import SPECTRUM, ScreenLevel
from game.files.crews import Duties, man
from game.files.entries import Labels, ScenarioEntry, ShipEntry
from game.files.formats.base import (
    Format,
    MountEntry,
    called,
    counted,
    differences,
    given,
    mounts,
    refuse_twins,
)
from game.files.reading import (
    AS_LIST,
    AS_NUMBER,
    AS_WORD,
    Entry,
    Fault,
    Label,
    Rating,
    Whole,
    spelled_as,
    word,
)
from game.files.universes import find_universe, universe_names
from game.rules.open_table import OpenShip
from game.rules.socs.battle import SocsBattle
from game.rules.socs.ship import CLASSES, WHOLE, Bonus, Kind, Location, Move, Screen, SocsShip, Weapon
from game.rules.socs.universe import Band, Universe, band_of

_CLASS_WORDS: dict[str, str] = {
    **{kind.name.lower(): id for id, kind in CLASSES.items()},
    **{kind.unarmed_name.lower(): id for id, kind in CLASSES.items()},
    **{id: id for id in CLASSES},
    "small": "small craft",
}
_Kind = Annotated[
    Kind, BeforeValidator(lambda text: _CLASS_WORDS.get(spelled_as(str(text), _CLASS_WORDS), word(text)))
]

_UNIVERSE_FILE = "universe.toml"
_DUTIES = Duties(("pilot", "gunner", "engineer"), ("piloting", "gunner", "engineer", "perception"))


def _layers(screens: Any) -> Any:
    """Several may be typed as one: `10/30`."""
    return re.split(r"/|, ", screens) if isinstance(screens, str) else screens


# What a weapon with no firepower is rated, in a universe that has no level called light.
_LIGHT = 100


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
    screens: Annotated[tuple[Rating, ...], AS_LIST, BeforeValidator(_layers), Field(max_length=8)] = ()
    weapons: Annotated[tuple[WeaponEntry, ...], AS_LIST, Field(max_length=50)] = ()
    projectors: Annotated[Whole, Interval(ge=0, le=50)] | None = None
    locations: Annotated[tuple[LocationEntry, ...], AS_LIST, Field(max_length=50)] = ()
    squadron: Label | None = None

    # How it starts.
    screen_levels: Annotated[tuple[Rating, ...], AS_LIST, Field(max_length=8)] = ()
    knocked_out: Labels = ()
    destroyed: Labels = ()


class SocsFormat(Format[SocsEntry]):
    entry = SocsEntry
    library = "socs"
    classes = tuple(CLASSES)
    duties = _DUTIES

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
            Screen(strength=_band(factor, universe.defenses, "screens"), level=level)
            for factor, level in zip(entry.screens, _levels(entry, universe.levels), strict=True)
        )
        strengths = [universe.strength(screen.strength) for screen in screens]
        if strengths != sorted(strengths):
            raise Fault("screens", "the weakest screen goes outermost. List them from weakest to strongest.")
        projectors = max(sum(one.holds == "projector" for one in entry.locations), int(bool(weapons)))
        ship = SocsShip(
            id="",
            name="Ship",
            side="",
            squadron=entry.squadron or "",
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
        refuse_twins([WHOLE, *_parts(ship)])
        for key, state in (("knocked_out", "out"), ("destroyed", "lost")):
            for name in getattr(entry, key):
                ship = ship.with_state(called(name, _parts(ship), "location", key), **{state: True})
        return ship.with_state(WHOLE, out=True) if entry.disabled else ship

    def setting_keys(self, battle: SocsBattle) -> dict[str, Any]:
        return {"universe": _bundled_name(battle.universe) or _UNIVERSE_FILE} | super().setting_keys(battle)

    def named_files(self, battle: SocsBattle) -> dict[str, bytes]:
        # The writer is slow to import, and a game can start without it.
        from game.files.writing import as_toml

        if _bundled_name(battle.universe):
            return {}
        return {_UNIVERSE_FILE: as_toml(battle.universe.model_dump(mode="json", exclude_none=True)).encode()}

    def figures(self, ship: SocsShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        usual = WeaponEntry.model_construct(firepower="", mount=_usual_mount(ship.kind))
        keys = [key for key in WeaponEntry.model_fields if key != "count"]
        return {
            "class": ship.kind,
            **ship.model_dump(include={"size", "mr", "move", "projectors"}),
            "screens": [screen.strength for screen in _weakest_first(ship, setting["universe"])],
            "weapons": counted(differences(gun, usual, *keys) for gun in ship.weapons),
            "locations": [one.model_dump(exclude_defaults=True) for one in ship.extra_locations],
        }

    def wear(self, ship: SocsShip, built: SocsShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        """Black stays black (socs.coruscation). Other screens cool; fires, jams and overrides end."""
        universe: Universe = setting["universe"]
        levels = [
            universe.black * (screen.level >= universe.black) for screen in _weakest_first(ship, universe)
        ]
        return given(
            screen_levels=any(levels) and [universe.levels[level].name for level in levels],
            knocked_out=[name for name in _parts(ship) if ship.state(name).out],
            destroyed=[name for name in _parts(ship) if ship.state(name).lost],
            disabled=ship.state(WHOLE).out,
        )


def _parts(ship: SocsShip) -> list[str]:
    """A fighter has no locations, but can lose a gun."""
    return ship.locations or [weapon.name for weapon in ship.weapons]


def _weakest_first(ship: SocsShip, universe: Universe) -> list[Screen]:
    """As a file must list them, whatever the GM has made of them."""
    return sorted(ship.screens, key=lambda screen: universe.strength(screen.strength))


def _bundled_name(universe: Universe) -> str | None:
    return next((name for name in universe_names() if find_universe(name, None) == universe), None)


def _levels(entry: SocsEntry, spectrum: Sequence[ScreenLevel]) -> list[int]:
    if len(entry.screen_levels) > len(entry.screens):
        raise Fault("screen_levels", "there are more of them than screens. Take some out.")
    names = [level.name for level in spectrum]
    levels = [
        int(level)
        if isinstance(level, float) and level in range(len(names))
        else names.index(
            called(f"{level:g}" if isinstance(level, float) else level, names, "level", "screen_levels")
        )
        for level in entry.screen_levels
    ]
    return levels + [0] * (len(entry.screens) - len(levels))


def _usual_mount(kind: Kind) -> Literal["fixed", "turret"]:
    return "fixed" if CLASSES[kind].rank <= 1 else "turret"


def _weapons(entry: SocsEntry, universe: Universe) -> tuple[Weapon, ...]:
    return tuple(
        Weapon(
            name=name,
            firepower=_band(_rating(gun, universe), universe.firepower, f"weapon “{name}”, firepower"),
            accuracy=gun.accuracy,
            range=gun.range,
            beam=gun.beam,
            mount=gun.mount or _usual_mount(entry.kind),
            gets_position=gun.gets_position,
        )
        for name, gun in mounts(entry.weapons, "Beam")
    )


def _rating(gun: WeaponEntry, universe: Universe) -> float | str:
    named = "firepower" in gun.model_fields_set or any(
        one.name == gun.firepower for one in universe.firepower
    )
    return gun.firepower if named else _LIGHT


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
    duties = _DUTIES
    basis = "hull"

    def ship(self, entry: SocsEntry, setting: Mapping[str, Any], *, party: bool) -> OpenShip:
        typical = CLASSES[entry.kind]
        guns = [name for name, _ in mounts(entry.weapons, "Beam")]
        return OpenShip(
            id="",
            name="Ship",
            side="",
            squadron=entry.squadron or "",
            hull=entry.hull or typical.hull,
            length=entry.length or typical.length,
            crew=man(entry, _DUTIES, guns, party=party, cockpit=True),
            screens=tuple(_levels(entry, SPECTRUM)),
        )

    def figures(self, ship: OpenShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        return {"screens": ["light"] * len(ship.screens)}

    def wear(self, ship: OpenShip, built: OpenShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        guns = {station for person in ship.crew for station in person.stations} - {*_DUTIES.stations}
        return given(
            screen_levels=any(ship.screens) and [SPECTRUM[level].name for level in ship.screens],
            # Only so that its gunners keep their stations.
            weapons=[{"name": name} for name in sorted(guns)],
        )
