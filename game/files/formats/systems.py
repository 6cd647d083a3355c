"""A Spaceships design's twenty systems, as they are written and as they must be built (ss.hull)."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Any, Literal

from annotated_types import Interval
from pydantic import AfterValidator, BeforeValidator, Field

from game.files.reading import (
    AS_LIST,
    AS_NUMBER,
    AS_WORD,
    Entry,
    Fault,
    Label,
    Number,
    Whole,
    Word,
    measured,
    nearest,
    spelled_as,
    validate,
    word,
)
from game.physics.hulls import Section
from game.rules.common.damage_dice import DamageDice
from game.rules.spaceships.construction import ballistic_battery, beam_battery, output_row
from game.rules.spaceships.ship import CORE, SECTIONS, Amount, Battery, Bonus, Kind, System
from game.rules.spaceships.tables import IGNORES, SMALLEST_SM, Tables

Slots = Annotated[tuple[Any, ...], AS_LIST, Field(max_length=20)]
Core = dict[Word, Any]
Built = tuple[tuple[System, ...], tuple[Battery, ...]]

IN_MPS, IN_TONS = measured("mps"), measured("tons?")

_Amount = Annotated[Amount, AS_NUMBER]
ARRAYS = ("basic", "science", "tactical", "multipurpose")
_SCREEN_TL = 11
# The keys that each kind of system takes, beyond a name, a count and `volatile`.
SYSTEM_KEYS: Mapping[Kind, Sequence[str]] = {
    "armor": ("material", "hardened", "ddr"),
    "engine": ("thrust", "reactionless", "type"),
    "sail": ("thrust",),
    "fuel tank": ("delta_v", "tons"),
    "reactor": ("type",),
    "force screen": ("heavy", "adjustable", "ddr"),
    "sensor array": ("type",),
    "hangar": ("tons",),
    "cargo": ("tons",),
    "battery": (
        "size",
        "mount",
        "beam",
        "gun",
        "missile",
        "rate",
        "improved",
        "shots",
        "nuke",
        "damage",
        "accuracy",
        "divisor",
    ),
}


def _divisor(value: Any) -> Any:
    """As a weapon's table has it: `(2)`, or `(∞)` for one that ignores armor."""
    return value.strip("( )").replace("∞", str(IGNORES)) if isinstance(value, str) else value


class SystemEntry(Entry):
    system: Annotated[Kind, AS_WORD]
    name: Label | None = None
    count: Annotated[Whole, Interval(ge=1, le=6)] = 1
    volatile: bool | None = None
    material: Word = "nanocomposite"
    hardened: bool = False
    ddr: _Amount | None = None
    heavy: bool = False
    adjustable: bool = False
    thrust: Annotated[Number, Interval(ge=0, le=100_000), measured("g")] | None = None
    reactionless: bool = False
    type: Word = ""
    delta_v: Annotated[_Amount, IN_MPS] = 5
    tons: Annotated[_Amount, IN_TONS] | None = None
    size: Word = "major"
    mount: Annotated[Literal["fixed", "turret"], AS_WORD] | None = None
    beam: Word | None = None
    gun: Word | None = None
    missile: Word | None = None
    rate: Word = "ordinary"
    improved: bool = False
    shots: Annotated[Whole, Interval(ge=0, le=100_000)] = 10
    nuke: Word = ""
    damage: (
        Annotated[str, AfterValidator(lambda text: str(DamageDice.parse(text)._replace(kind="")))] | None
    ) = None
    accuracy: Annotated[Bonus, AS_NUMBER] | None = None
    divisor: Annotated[_Amount, BeforeValidator(_divisor)] | None = None


def build_systems(
    tables: Tables,
    sm: int,
    tl: int,
    streamlined: bool,
    sections: Mapping[Section, Sequence[Any]],
    core: Mapping[str, Any],
) -> Built:
    """Raises Fault, naming the slot and the rule that it breaks."""
    placed = _placed(tables, sections, core)
    shipwright = Shipwright(tables, sm, tl, streamlined)
    spine = [
        (section, slot, entry)
        for section, slot, entry in placed
        if entry.system == "battery" and entry.size == "spinal"
    ]
    if len(spine) not in (0, 3):
        raise Fault(_place(*spine[0][:2]), f"a spinal battery takes exactly three systems, not {len(spine)}.")
    # The spine's one weapon is described by whichever of its systems says most.
    described = max(
        (entry for *_, entry in spine), key=lambda entry: len(entry.model_fields_set), default=None
    )
    for section, slot, entry in spine:
        for key in sorted(entry.model_fields_set - {"count"}):
            if getattr(entry, key) != getattr(described, key):
                raise Fault(
                    _place(section, slot),
                    f"a spinal battery is one weapon, and its systems differ in “{key}”. Describe it once.",
                )
    systems, batteries = [], {}
    guns = [entry for *_, entry in placed if entry.system == "battery" and entry.size != "spinal"]
    namesakes = Counter(system_name(entry) for entry in (*guns, described) if entry)
    for section, slot, entry in placed:
        try:
            if entry.system == "battery":
                spinal = described is not None and entry.size == "spinal"
                entry = described if described and spinal else entry
                name = (
                    system_name(entry)
                    if spinal or namesakes[system_name(entry)] == 1
                    else f"{system_name(entry)} ({_place(section, slot)})"
                )
                batteries[name] = shipwright.battery(entry, name, "front" if spinal else section)
                entry = entry.but(name=name)
            systems.append(shipwright.system(entry, section, slot))
        except ValueError as error:
            raise Fault(
                _place(section, slot), f"{str(error).rstrip('.')}{'' if str(error).endswith('?') else '.'}"
            ) from error
    if not any(system.kind == "reactor" for system in systems):
        for system in systems:
            if system.kind in ("force screen", "stardrive") or (
                system.kind == "battery" and batteries[system.name].kind == "beam"
            ):
                raise Fault(
                    system.place,
                    f"its {system.name} is a high-energy system, and the ship has no reactor. Add one.",
                )
    return tuple(systems), tuple(batteries.values())


def _place(section: Section, slot: int) -> str:
    return f"{section} {slot or 'core'}"


def _placed(
    tables: Tables, sections: Mapping[Section, Sequence[Any]], core: Mapping[str, Any]
) -> list[tuple[Section, int, SystemEntry]]:
    if len(core) != 2 or not {*core} <= {*SECTIONS}:
        raise Fault(
            "core",
            'it holds two systems, in different sections, like { front = "control room", rear = "reactor" }.',
        )
    placed: list[tuple[Section, int, SystemEntry]] = []
    for section, listed in sections.items():
        entries: list[SystemEntry] = []
        for written in listed:
            entry = system_entry(tables, written, _place(section, len(entries) + 1))
            entries += [entry] * entry.count
        if len(entries) != 6:
            slot = _place(section, min(len(entries) + 1, 7))
            raise Fault(
                slot,
                f"a section has six slots, and this one lists {len(entries)}. Fill a spare one with “other”.",
            )
        placed += [(section, slot, entry) for slot, entry in enumerate(entries, 1)]
        if section in core:
            entry = system_entry(tables, core[section], _place(section, CORE))
            if entry.count > 1 or entry.system == "armor":
                raise Fault(_place(section, CORE), "a core slot holds one system, and not armor.")
            placed.append((section, CORE, entry))
    return placed


def system_entry(tables: Tables, written: Any, place: str) -> SystemEntry:
    """A table; or words such as "armor", "diamondoid armor" and "medium battery"."""
    if isinstance(written, str):
        first, _, last = word(written).rpartition(" ")
        key = {"armor": "material", "battery": "size", "reactor": "type"}.get(last) if first else None
        written = {"system": last, key: first} if key else {"system": written}
    entry = validate(SystemEntry, written, place)
    allowed = {"system", "name", "count", "volatile", *SYSTEM_KEYS.get(entry.system, ())}
    if strays := sorted(entry.model_fields_set - allowed):
        raise Fault(place, f"“{strays[0]}” means nothing for {entry.system}. Delete it.")
    # Names are made of these words, and they are compared, so each has one spelling.
    rows: Mapping[str, Iterable[str]] = {"size": tables.batteries, "beam": tables.beams, "gun": tables.guns}
    if entry.system == "sensor array":
        rows = {"type": ARRAYS}
    spelled = {
        key: spelled_as(getattr(entry, key), rows[key])
        for key in entry.model_fields_set & {*rows}
        if getattr(entry, key)
    }
    return entry.but(**spelled)


def system_name(entry: SystemEntry) -> str:
    if entry.name or entry.system != "battery":
        return entry.name or {"ecm": "ECM"}.get(entry.system, entry.system.capitalize())
    weapon = f"{entry.gun} gun" if entry.gun else "missiles" if entry.missile else entry.beam or "laser"
    return f"{entry.size.capitalize()} {weapon}"


def _one_of(name: str, rows: Mapping[str, object] | Sequence[str], what: str) -> str:
    if (spelled := spelled_as(name, rows)) not in rows:
        raise ValueError(f"there is no {what} “{name}”. {nearest(name, rows)}")
    return spelled


class Shipwright:
    """Its methods raise ValueError."""

    def __init__(self, tables: Tables, sm: int, tl: int, streamlined: bool) -> None:
        self.tables, self.sm, self.tl, self.streamlined = tables, sm, tl, streamlined

    def system(self, entry: SystemEntry, section: Section, slot: int) -> System:
        tables, row, kind = self.tables, self.sm - SMALLEST_SM, entry.system
        figures: dict[str, Any] = {}
        if kind == "armor":
            column = (
                row
                + tables.materials[_one_of(entry.material, tables.materials, "material")]
                - self.streamlined
            )
            figures = {"ddr": tables.armor_at(column), "hardened": entry.hardened}
        elif kind == "force screen":
            if entry.ddr is None and (self.tl < _SCREEN_TL or not tables.screen[row]):
                raise ValueError(f"a force screen needs TL{_SCREEN_TL} and a hull of SM +5")
            figures = {
                "ddr": tables.screen[row + (self.tl > _SCREEN_TL)] * (1 + entry.heavy),
                "adjustable": entry.adjustable,
            }
        elif kind in ("engine", "sail"):
            usual = 1 if kind == "engine" else 0.0001
            figures = {
                "thrust": usual if entry.thrust is None else entry.thrust,
                "reactionless": entry.reactionless or kind == "sail",
            }
        elif kind in ("fuel tank", "cargo"):
            figures = {"tons": tables.tons[row] / 20} | (
                {"delta_v": entry.delta_v, "fuel": entry.delta_v} if kind == "fuel tank" else {}
            )
        elif kind == "hangar":
            if not tables.hangar[row]:
                raise ValueError("a hangar needs a hull of SM +5")
            figures = {"tons": tables.hangar[row]}
        elif kind == "sensor array":
            _one_of(entry.type or "basic", ARRAYS, "type of array")
        typed = {name: value for name in ("ddr", "tons") if (value := getattr(entry, name)) is not None}
        volatile = (
            "antimatter" in entry.type and kind == "reactor" if entry.volatile is None else entry.volatile
        )
        return System(
            kind=kind,
            name=system_name(entry),
            section=section,
            slot=slot,
            type=entry.type,
            volatile=volatile,
            **{**figures, **typed},
        )

    def battery(self, entry: SystemEntry, name: str, section: Section) -> Battery:
        tables, size = self.tables, _one_of(entry.size, self.tables.batteries, "size of battery")
        if sum(kind is not None for kind in (entry.beam, entry.gun, entry.missile)) > 1:
            raise ValueError("a battery holds one of beam, gun and missile")
        # Only a scenario's own tables can do this. Very rapid fire takes four rows more.
        if output_row(tables, self.sm, size) < 4:
            raise ValueError(f"a {size} battery on this hull is off the table of outputs")
        if size == "spinal" and entry.mount == "turret":
            raise ValueError("a spinal battery is fixed")
        mount = entry.mount or ("fixed" if size in ("spinal", "major") else "turret")
        if not (entry.gun or entry.missile):
            if entry.model_fields_set & {"shots", "nuke"}:
                raise ValueError("a beam has no shots to count, and no warhead")
            beam, rate = (
                _one_of(entry.beam or "laser", tables.beams, "beam"),
                _one_of(entry.rate, tables.shots, "rate"),
            )
            battery = beam_battery(
                tables, name, self.sm, size, section, mount, beam, rate, improved=entry.improved
            )
        elif entry.model_fields_set & {"rate", "improved"}:
            raise ValueError("only a beam can be rapid or improved")
        else:
            kind: Literal["gun", "missile"] = "gun" if entry.gun else "missile"
            type = (
                _one_of(entry.gun, tables.guns, "gun")
                if entry.gun
                else _one_of(entry.missile or "", tables.missiles, "missile")
            )
            type = "early" if type == "standard" and self.tl < 9 else type
            nuke = entry.nuke and _one_of(entry.nuke, tables.nukes, "nuke")
            battery = ballistic_battery(
                tables, name, self.sm, self.tl, size, section, mount, kind, type, entry.shots, nuke
            )
        typed: dict[str, object] = {
            key: value for key in ("accuracy", "divisor") if (value := getattr(entry, key)) is not None
        }
        if entry.damage:
            dice = DamageDice.parse(entry.damage)
            typed = {
                "damage": str(dice._replace(divisor=1)),
                **({"divisor": dice.divisor} if dice.divisor != 1 else {}),
                **typed,
            }
        return battery.but(**typed)
