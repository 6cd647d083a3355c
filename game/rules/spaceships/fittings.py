"""What a ship's twenty systems come to. Every roll asks, and they seldom change, so it is worked out once."""

from collections import defaultdict
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.rules.spaceships.ship import System

CORE = 0
# Enough for every ship of the largest battle, and for its withheld ships' stand-ins.
_MOST_KEPT = 5000


class Fittings:
    def __init__(self, systems: tuple["System", ...]) -> None:
        self.systems = systems
        self.working: dict[str, list[System]] = defaultdict(list)
        # By section, and by the battery's name.
        self.plates: dict[str, list[System]] = defaultdict(list)
        self.battery_states: dict[str, set[str]] = defaultdict(set)
        self.has_disabled = self.has_bridge = False
        self.delta_v = self.thrust = self.free_thrust = self.screen = 0.0
        for system in systems:
            kind, state = system.kind, system.state
            self.has_disabled |= state == "disabled"
            if kind == "armor" and system.slot != CORE:
                self.plates[system.section].append(system)
            elif kind == "battery":
                self.battery_states[system.name].add(state)
            elif kind == "control room":
                self.has_bridge |= state != "destroyed"
            if state != "working":
                continue
            self.working[kind].append(system)
            if kind == "fuel tank":
                self.delta_v += system.fuel
            elif kind == "force screen":
                self.screen += system.ddr
            elif kind in ("engine", "sail"):
                self.thrust += system.thrust
                self.free_thrust += system.thrust * system.reactionless
        self.powered = bool(self.working["reactor"])


# By identity, since to hash twenty systems costs more than to add them up. Each entry holds on to its
# systems, so their id is not used again while it is here.
_kept: dict[int, Fittings] = {}


def fittings_of(systems: tuple["System", ...]) -> Fittings:
    found = _kept.get(id(systems))
    if found is None:
        if len(_kept) >= _MOST_KEPT:
            _kept.clear()
        found = _kept[id(systems)] = Fittings(systems)
    return found
