"""From a ship's twenty systems back to how they are written."""

from contextlib import suppress
from itertools import groupby
from typing import Any

from game.files.formats.base import differences
from game.files.formats.systems import Shipwright, SystemEntry, system_name
from game.rules.spaceships.ship import CORE, SECTIONS, Battery, SsShip, System
from game.rules.spaceships.tables import Tables

_TYPED_OVER = ("damage", "accuracy", "divisor")


def blueprint(ship: SsShip, tables: Tables) -> dict[str, Any]:
    """Its `front`, `central`, `rear` and `core` keys, as it was built."""
    shipwright = Shipwright(tables, ship.sm, ship.tl, ship.streamlined)
    written = [(system, _keys(shipwright, ship, system)) for system in ship.systems]
    keys: dict[str, Any] = {}
    for section in SECTIONS:
        slots = (one for system, one in written if system.section == section and system.slot != CORE)
        keys[section] = [_brief(one, len(list(run))) for one, run in groupby(slots)]
    return keys | {"core": {system.section: _brief(one, 1) for system, one in written if system.slot == CORE}}


def _brief(keys: dict[str, Any], count: int) -> Any:
    return keys | {"count": count} if count > 1 else keys if len(keys) > 1 else keys["system"]


def _keys(shipwright: Shipwright, ship: SsShip, system: System) -> dict[str, Any]:
    keys: dict[str, Any] = {"system": system.kind}
    if system.kind == "battery":
        keys |= _battery(shipwright, ship.battery(system.name))
    figures = ("hardened", "adjustable", "type", *(("reactionless",) if system.kind == "engine" else ()))
    keys |= {name: value for name in figures if (value := getattr(system, name))}
    if system.name != system_name(SystemEntry.model_construct(**keys)):
        keys = {"system": system.kind, "name": system.name, **keys}
    # The words that may account for its dDR, tried before a figure is typed over.
    materials = [{"material": name} for name in shipwright.tables.materials]
    grades: list[dict[str, Any]] = materials if system.kind == "armor" else [{"heavy": True}]
    for grade in ({}, *grades, {"ddr": system.ddr}):
        with suppress(ValueError):
            built = shipwright.system(
                SystemEntry.model_construct(**keys, **grade), system.section, system.slot
            )
            if built.ddr == system.ddr:
                return keys | grade | differences(system, built, "thrust", "delta_v", "tons", "volatile")
    return keys


def _battery(shipwright: Shipwright, battery: Battery) -> dict[str, Any]:
    keys: dict[str, Any] = {"size": battery.size, battery.kind: battery.type}
    if battery.kind == "beam":
        keys |= differences(battery, SystemEntry.model_construct(), "rate", "improved")
    else:
        keys["shots"] = battery.load // battery.weapons
        keys |= {"nuke": battery.rating.partition(" cm ")[2]} if battery.nuclear else {}
    try:
        built = shipwright.battery(SystemEntry.model_construct(**keys), battery.name, battery.section)
    except ValueError:
        # The GM has shrunk the hull. The reader will say what no longer fits.
        return keys
    typed = differences(battery, built, "mount", *_TYPED_OVER)
    return keys | {key: value for key, value in typed.items() if value != ""}
