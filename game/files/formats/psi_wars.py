"""How Psi-Wars ships are written in a file."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval
from pydantic import AfterValidator, BeforeValidator, Field

from game.engine.ship import Crew
from game.files.crews import Duties, man
from game.files.entries import Labels, ScenarioEntry, ShipEntry
from game.files.formats.base import (
    Format,
    Health,
    MountEntry,
    Tally,
    called,
    counted,
    differences,
    given,
    mounts,
    refuse_broken_up,
    refuse_twins,
    survivable,
)
from game.files.reading import (
    AS_LIST,
    AS_NUMBER,
    AS_WORD,
    Entry,
    Fault,
    Label,
    Number,
    Place,
    Whole,
    spelled_as,
    word,
)
from game.rules.common.damage_dice import DamageDice
from game.rules.psi_wars.ship import (
    CLASSES,
    WEAK_POINT,
    Amount,
    Bonus,
    Count,
    Kind,
    LuckyBreak,
    PsiShip,
    Weapon,
)

_DUTIES = Duties(
    ("pilot", "gunner", "ew", "screens"), ("piloting", "gunner", "artillery", "ew", "force_screens")
)
_YARDS_IN = {"": 1, "yd": 1, "yds": 1, "yard": 1, "yards": 1, "mi": 1760, "mile": 1760, "miles": 1760}
_FIGURE = r"(\d{1,3}(?:[, ]\d{3}){1,2}|\d{1,9}(?:\.\d{1,2})?|\.\d{1,2}) ?([a-z]*)\.?"
_AMMO = {"blaster": None, "missile": 6, "torpedo": 2}


def _range(value: Any) -> tuple[float, float]:
    """`2,700/8,000`, `10/30 mi` or `25 mi`, as 1/2D and maximum in yards. One figure serves as both."""
    found = re.fullmatch(
        f"(?:{_FIGURE} ?/ ?)?{_FIGURE}", word(f"{value:.12g}" if isinstance(value, float) else str(value))
    )
    if not found or found[4] not in _YARDS_IN or (found[2] or "") not in _YARDS_IN:
        raise ValueError(
            f"“{str(value)[:60]}” is not a range. Write it like 2700/8000, in yards, or like 10/30 mi"
        )
    most = float(re.sub("[, ]", "", found[3])) * _YARDS_IN[found[4]]
    half = float(re.sub("[, ]", "", found[1])) * _YARDS_IN[found[2] or found[4]] if found[1] else most
    if not half <= most <= 1e9:
        raise ValueError(
            f"in “{value}” the 1/2D range comes first, and the maximum is at most 1,000,000,000 yards"
        )
    return half, most


class WeaponEntry(MountEntry):
    kind: Annotated[Literal["blaster", "missile", "torpedo"], AS_WORD] = "blaster"
    damage: Annotated[str, AfterValidator(lambda text: str(DamageDice.parse(text)))] = "6d×5(5)"
    accuracy: Annotated[Whole, Interval(ge=0, le=30)] = 0
    rof: Annotated[Count, AS_NUMBER] = 1
    recoil: Annotated[Count, AS_NUMBER] = 1
    range: Annotated[tuple[float, float], BeforeValidator(_range)] = (2700, 8000)
    mount: Annotated[Literal["fixed", "turret", "rear"], AS_WORD] | None = None
    ammo: Annotated[Amount, AS_NUMBER] | None = None


class LuckyBreakEntry(Entry):
    name: Label = "Lucky break"
    bonus: Annotated[Bonus, AS_NUMBER] = 4
    least: Annotated[Whole, Interval(ge=-10, le=-1)] = -1
    roll: Annotated[Whole, Interval(ge=0, le=30)] = 0


class PlacedBreakEntry(LuckyBreakEntry):
    at: Place
    radius: Annotated[Number, Interval(ge=0, le=50)] = 1


def _switched(value: Any) -> Any:
    """`true` stands for a table of defaults, and `false` for none."""
    return {} if value is True else None if value is False else value


class PsiEntry(ShipEntry):
    kind: Annotated[
        Kind,
        BeforeValidator(lambda text: spelled_as(re.sub("[ _-]ship$", "", word(str(text))), CLASSES)),
        Field(alias="class"),
    ] = "fighter"
    hp: Annotated[Whole, Interval(ge=1, le=1_000_000)] | None = None
    ht: Health = 12
    dr: Annotated[Amount, AS_NUMBER] | None = None
    screen: Annotated[Amount, AS_NUMBER] = 0
    heavy_screen: bool | None = None
    move: Annotated[Amount, AS_NUMBER] | None = None
    handling: Annotated[Bonus, AS_NUMBER] | None = None
    sr: Annotated[Whole, Interval(ge=0, le=30)] | None = None
    ecm: Annotated[Bonus, AS_NUMBER] = 0
    ace: bool = False
    lucky_break: Annotated[LuckyBreakEntry | None, BeforeValidator(_switched)] = None
    weapons: Annotated[tuple[WeaponEntry, ...], AS_LIST, Field(max_length=50)] = ()
    squadron: Label | None = None

    # How it starts.
    injury: Annotated[Whole, Interval(ge=0)] = 0
    wounds: Tally = {}
    knocked_out: Labels = ()
    ammo: Tally = {}


class PsiScenario(ScenarioEntry):
    lucky_breaks: Annotated[tuple[PlacedBreakEntry, ...], Field(max_length=100)] = ()


class PsiFormat(Format[PsiEntry]):
    entry = PsiEntry
    scenario = PsiScenario
    library = "psi-wars"
    classes = tuple(CLASSES)
    duties = _DUTIES

    def setting(self, scenario: PsiScenario, path: Path | None) -> dict[str, Any]:
        if "universe" in scenario.model_fields_set:
            raise Fault("universe", "only `socs` has universes. Delete the line.")
        return {"lucky_breaks": tuple(LuckyBreak(**dict(one)) for one in scenario.lucky_breaks)}

    def ship(self, entry: PsiEntry, setting: Mapping[str, Any], *, party: bool) -> PsiShip:
        usual, fighter = CLASSES[entry.kind], entry.kind == "fighter"
        weapons = tuple(_weapon(name, gun, fighter) for name, gun in mounts(entry.weapons, "Weapon"))
        crew = man(entry, _DUTIES, [weapon.name for weapon in weapons], party=party, cockpit=fighter)
        typed = {
            name: getattr(entry, name) for name in ("hull", "length", "hp", "dr", "move", "handling", "sr")
        }
        ship = PsiShip(
            id="",
            name="Ship",
            side="",
            squadron=entry.squadron or "",
            crew=tuple(
                p.but(traits=(*p.traits, "ace")) if entry.ace and not p.has("ace") else p for p in crew
            ),
            kind=entry.kind,
            ht=entry.ht,
            screen=entry.screen,
            heavy_screen=entry.kind == "capital" if entry.heavy_screen is None else entry.heavy_screen,
            # A rating is a penalty, whichever way it is written.
            ecm=-abs(entry.ecm),
            weapons=weapons,
            lucky_break=LuckyBreak(**dict(entry.lucky_break)) if entry.lucky_break else None,
            **{name: getattr(usual, name) if value is None else value for name, value in typed.items()},
        )
        refuse_twins([WEAK_POINT, *ship.locations])
        return _worn(ship, entry)

    def figures(self, ship: PsiShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        figures = {"hp", "ht", "dr", "screen", "heavy_screen", "move", "handling", "sr", "ecm"}
        weapons = counted(_weapon_keys(gun, ship.kind == "fighter") for gun in ship.weapons)
        return {"class": ship.kind, **ship.model_dump(include=figures), "weapons": weapons}

    def wear(self, ship: PsiShip, built: PsiShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        """Its screen is whole again. A lucky break belongs to the battle that gave it."""
        full = {gun.name: gun.ammo for gun in built.weapons}
        return given(
            injury=survivable(ship.injury, ship.hp),
            wounds={name: taken for name, taken in ship.wounds.items() if name in ship.locations},
            knocked_out=[name for name in ship.locations if not ship.works(name)],
            ammo={gun.name: gun.ammo for gun in ship.weapons if gun.ammo not in (None, full.get(gun.name))},
        )

    def crew_keys(self, crew: Sequence[Crew], usual: PsiEntry) -> dict[str, Any]:
        if all(person.named for person in crew) or not all(person.has("ace") for person in crew):
            return super().crew_keys(crew, usual)
        others = [person.but(traits=tuple(one for one in person.traits if one != "ace")) for person in crew]
        return {"ace": True} | super().crew_keys(others, usual)


def _worn(ship: PsiShip, entry: PsiEntry) -> PsiShip:
    refuse_broken_up(entry.injury, ship.hp)
    guns = [gun.name for gun in ship.weapons]
    ammo = {called(name, guns, "weapon", "ammo"): left for name, left in entry.ammo.items()}
    return ship.but(
        injury=entry.injury,
        condition="working" if entry.injury < ship.hp else "disabled",
        wounds={
            called(name, ship.locations, "location", "wounds"): hurt for name, hurt in entry.wounds.items()
        },
        knocked_out={
            called(name, ship.locations, "location", "knocked_out"): True for name in entry.knocked_out
        },
        weapons=tuple(gun.but(ammo=ammo.get(gun.name, gun.ammo)) for gun in ship.weapons),
    )


def _weapon_keys(gun: Weapon, fighter: bool) -> dict[str, Any]:
    usual = WeaponEntry.model_construct(damage="", mount="fixed" if fighter else "turret")
    ranges = (
        (min(gun.half_range, gun.max_range), gun.max_range) if gun.kind == "blaster" else (gun.max_range,)
    )
    return {
        **differences(gun, usual, "name", "kind", "damage", "accuracy", "rof", "recoil", "mount"),
        "range": "/".join(f"{round(yards, 2):.12g}" for yards in ranges),
    }


def _weapon(name: str, gun: WeaponEntry, fighter: bool) -> Weapon:
    return Weapon(
        name=name,
        half_range=gun.range[0] if gun.kind == "blaster" else 0,
        max_range=gun.range[1],
        mount=gun.mount or ("fixed" if fighter else "turret"),
        ammo=_AMMO[gun.kind] if gun.ammo is None else gun.ammo,
        **gun.model_dump(include={"kind", "damage", "accuracy", "rof", "recoil"}),
    )
