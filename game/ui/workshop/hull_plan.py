"""A Spaceships design as twenty places that can each be changed alone, however its file groups them."""

from itertools import groupby
from typing import Any, get_args

from game.files.formats.systems import SYSTEM_KEYS, SystemEntry, system_entry
from game.files.reading import Fault, keys_of, spelled_as, word
from game.rules.spaceships.ship import CORE, SECTIONS, Kind
from game.rules.spaceships.tables import Tables
from game.ui.workshop.draft import EntryDraft, Table, tidied

# A section, and a slot from 1 to 6 or CORE.
Place = tuple[str, int]
SLOTS = range(1, 7)
WEAPONS = {"beam": "laser", "gun": "electromagnetic", "missile": "standard"}
_SPINAL = {"system": "battery", "size": "spinal"}
_BEAMS_ONLY, _SHELLS_ONLY = ("rate", "improved"), ("shots", "nuke")


def kind_of(system: Table) -> str:
    return spelled_as(str(system.get("system", "other")), get_args(Kind))


def weapon_of(system: Table) -> str:
    return next((kind for kind in WEAPONS if kind in system), "beam")


def system_keys(system: Table) -> list[str]:
    """The keys that it takes, besides its kind."""
    kind, weapon = kind_of(system), weapon_of(system)
    keys = next((keys for known, keys in SYSTEM_KEYS.items() if known == kind), ())
    barred = {*WEAPONS, *(_SHELLS_ONLY if weapon == "beam" else _BEAMS_ONLY)} - {weapon}
    # One that it should not have must be there to be taken out.
    strays = [key for key in keys_of(SystemEntry) if key in system and key != "system"]
    return list(dict.fromkeys(["name", *(key for key in keys if key not in barred), "volatile", *strays]))


def rearmed(battery: Table, weapon: str) -> Table:
    kept: Table = {
        key: battery[key] for key in ("system", "name", "size", "mount", "volatile") if key in battery
    }
    return kept if weapon == "beam" else kept | {weapon: WEAPONS[weapon]}


class HullPlan:
    def __init__(self, draft: EntryDraft, tables: Tables) -> None:
        self.draft, self.tables = draft, tables

    @property
    def systems(self) -> dict[Place, Table]:
        """Each system of a spinal battery is given the whole weapon's description."""
        placed = self._placed()
        spine = max(filter(_is_spinal, placed.values()), key=len, default={})
        return {place: spine if _is_spinal(system) else system for place, system in placed.items()}

    def put(self, place: Place, system: Table) -> None:
        placed, spine = self._placed(), next(filter(_is_spinal, self.systems.values()), None)
        if _is_spinal(system) and (spine is None or _is_spinal(placed.get(place, {}))):
            spine = system
        placed[place] = system
        # A spinal battery is described once, in the system that says most.
        parts = sorted((at for at in placed if _is_spinal(placed[at])), key=lambda at: at == place)
        holder = max(parts, key=lambda at: len(placed[at]), default=None)
        self._write(placed | {at: spine if spine and at == holder else _SPINAL for at in parts})

    def move_core(self, old: str, new: str) -> None:
        placed = self._placed()
        placed[new, CORE] = placed.pop((old, CORE))
        self._write(placed)

    def _placed(self) -> dict[Place, Table]:
        placed: dict[Place, Table] = {}
        core = tidied(self.draft["core"].table)
        for section in SECTIONS:
            listed = [one for written in self.draft[section].items for one in _spread(self.tables, written)]
            listed += [{"system": "other"}] * len(SLOTS)
            placed |= {(section, slot): listed[slot - 1] for slot in SLOTS}
            if section in core:
                placed[section, CORE] = _spread(self.tables, core[section])[0]
        return placed

    def _write(self, placed: dict[Place, Table]) -> None:
        """Sections that are the same stay as they were written."""
        before = self._placed()
        for section in SECTIONS:
            systems = [placed[section, slot] for slot in SLOTS]
            if systems != [before[section, slot] for slot in SLOTS]:
                self.draft[section].put(_gathered(systems))
        old, new = ({s: one[s, CORE] for s in SECTIONS if (s, CORE) in one} for one in (before, placed))
        if new != old:
            self.draft["core"].put({section: _gathered([system])[0] for section, system in new.items()})


def _is_spinal(system: Table) -> bool:
    return kind_of(system) == "battery" and word(system.get("size")) == "spinal"


def _spread(tables: Tables, written: Any) -> list[Table]:
    """A table for each slot that it fills."""
    if isinstance(written, dict):
        count = EntryDraft(SystemEntry, written)["count"].meant
        system = {key: value for key, value in tidied(written).items() if key != "count"}
        return [system] * (count if count in SLOTS and isinstance(count, int) else 1)
    try:
        return [system_entry(tables, written, "").model_dump(exclude_unset=True)]
    except Fault:
        return [{"system": written}]


def _gathered(systems: list[Table]) -> list[Any]:
    written: list[Any] = []
    for system, run in groupby(systems):
        count = len(list(run))
        if system == _SPINAL:
            written += ["spinal battery"] * count
        elif count > 1:
            written.append({"system": kind_of(system), "count": count} | system)
        else:
            written.append(system["system"] if [*system] == ["system"] else system)
    return written
