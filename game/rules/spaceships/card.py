"""What a ship's card shows, and what of it the GM can edit."""

from typing import get_args

from game.engine.marks import Tone
from game.engine.ruleset import Cell, Figure, Line, named
from game.rules.common.figures import SOLID_HULLS, crew_figures
from game.rules.spaceships.battle import SsBattle, TurnLength
from game.rules.spaceships.crew import load_on
from game.rules.spaceships.ship import CORE, SECTIONS, Battery, SsShip, State, System
from game.rules.spaceships.tables import IGNORES

_SHORT = {
    "armor": "ARM",
    "control room": "CTL",
    "engine": "ENG",
    "sail": "SAIL",
    "fuel tank": "FUEL",
    "reactor": "PWR",
    "battery": "GUN",
    "force screen": "SCR",
    "ecm": "ECM",
    "sensor array": "SEN",
    "hangar": "HGR",
    "cargo": "HLD",
    "stardrive": "FTL",
    "other": "·",
}
_TONES: dict[State, Tone] = {"working": "plain", "disabled": "warning", "destroyed": "bad"}


def is_known(ship: SsShip) -> bool:
    """A stand-in has no skills to tell."""
    return all(person.skills for person in ship.crew)


def card(view: SsBattle, ship: SsShip, flying: list[Line]) -> list[Line]:
    known, share = is_known(ship), ship.hit_points / ship.hp
    health: Tone = "bad" if share <= 0 else "warning" if share < 0.5 else "plain"
    state = "unhurt" if not ship.injury else "crippled" if share <= 0 else "hurt"
    lines = [Line("dHP", f"{ship.hit_points:,} of {ship.hp:,}" if known else state, health)]
    if any(system.kind == "force screen" for system in ship.systems):
        left = f"{max(ship.full_screen - ship.spent, 0):,}" if known else ""
        label = f"Screen, doubled {ship.reinforced}" if ship.reinforced else "Screen"
        lines.append(
            Line(
                label, left if ship.full_screen else "off", gauge=ship.screen_level if ship.full_screen else 0
            )
        )
    for section in SECTIONS:
        systems = sorted(
            (s for s in ship.systems if s.section == section), key=lambda s: (s.slot == CORE, s.slot)
        )
        armor = f" {ship.armor_on(section)}" if known else ""
        lines.append(
            Line(
                f"{section.capitalize()}{armor}",
                cells=[_cell(s) for s in systems],
                help="The section, and its armor’s dDR.",
            )
        )
    lines += [Line("Going critical", "unless the catastrophe is halted", "bad")] if ship.doomed else []
    lines += flying
    if not known:
        return lines
    pilot = ship.pilot
    load = load_on(view, ship, pilot)
    lines.append(
        Line(
            "Piloting · Hnd · thrust",
            (
                f"{pilot.skill('piloting') + load}{' (busy)' * bool(load)} · {view.handling(ship):+} · "
                f"{ship.thrust:.3g}G"
            ),
        )
    )
    for battery in ship.batteries:
        mounts = ship.mounts(battery)
        ammo = f" · {battery.ammo} left" if battery.ammo is not None else ""
        waits = " · waiting" * any(ship.waiting.get(battery.name, ()))
        value = f"{f'{mounts} × ' * (battery.weapons > 1)}{_damage(battery)}{ammo}{waits}"
        about = (
            f"{battery.size.capitalize()} battery, {battery.section}, {battery.mount}: "
            f"{battery.rating} {battery.type}, sAcc {battery.accuracy:+}."
        )
        lines.append(Line(battery.name, value if mounts else "out", "plain" if mounts else "bad", help=about))
    if docked := view.hangar_of(ship):
        lines.append(Line("In its hangar", docked[0].name if len(docked) == 1 else f"{len(docked)} craft"))
    return lines


def _cell(system: System) -> Cell:
    about = f"{system.place.capitalize()}: {system.name}, {system.state}{', volatile' * system.volatile}."
    return Cell(_SHORT[system.kind], _TONES[system.state], about)


def _damage(battery: Battery) -> str:
    divisor = "(∞)" if battery.divisor == IGNORES else f"({battery.divisor:g})" * (battery.divisor != 1)
    return f"{battery.damage}{divisor}" if battery.damage else "tractor"


def figures(ship: SsShip, flying: list[Figure]) -> list[Figure]:
    holds = any(system.kind == "cargo" for system in ship.systems)
    numbers = (
        ("Injury", "injury"),
        ("Full dHP", "hp"),
        ("HT", "ht"),
        ("SM", "sm"),
        ("Handling at 1G", "handling"),
    )
    listed = [
        Figure(label, path)
        for label, path in (*numbers, ("Screen spent", "spent"), ("Turns to blowing up", "doomed"))
    ]
    listed += [
        Figure("Cloak", "cloak", "choice", named("none", "cloaked", "detected")),
        Figure("Streamlined", "streamlined", "switch"),
        Figure("Has room to be landed on", "landable", "switch"),
        Figure("Prismatic screen level", "glow"),
        *([Figure("Cargo, in tons (None is full)", "cargo")] if holds else []),
        *flying,
    ]
    for index, system in enumerate(ship.systems):
        path, label = f"systems.{index}", f"{system.slot or 'Core'}: {system.name}"
        listed += (
            [Figure(f"{system.section} section", "", "heading")]
            if not index or ship.systems[index - 1].section != system.section
            else []
        )
        listed.append(Figure(label, f"{path}.state", "choice", named(*get_args(State))))
        own = {
            "armor": "ddr",
            "force screen": "ddr",
            "engine": "thrust",
            "sail": "thrust",
            "fuel tank": "fuel",
        }.get(system.kind)
        listed += [Figure(f"    its {_UNITS[own]}", f"{path}.{own}")] if own else []
    for index, battery in enumerate(ship.batteries):
        path = f"batteries.{index}"
        listed += [Figure(battery.name, "", "heading"), Figure("Damage", f"{path}.damage", "text")]
        listed += [
            Figure(label, f"{path}.{name}")
            for label, name in (
                ("Divisor, or 0 for none", "divisor"),
                ("sAcc", "accuracy"),
                ("Weapons lost", "lost"),
            )
        ]
        listed += [Figure("Ammunition", f"{path}.ammo")] if battery.ammo is not None else []
    return [*listed, *crew_figures(ship)]


_UNITS = {"ddr": "dDR", "thrust": "thrust, in G", "fuel": "delta-V, in mps"}

SETTINGS = (
    Figure("Turn length", "settings.turn_length", "choice", named(*get_args(TurnLength))),
    Figure("A weak point halves armor", "settings.weak_point_halves_armor", "switch"),
    Figure("A dodge’s half rounds up", "settings.dodge_rounds_up", "switch"),
    Figure("Screens recover each turn", "settings.screens_recover", "switch"),
    SOLID_HULLS,
)
CINEMATIC = (
    Figure("Feats are for major characters only", "settings.feats_for_majors", "switch"),
    Figure("A sacrificial dodge can stop beams", "settings.cut_into_beams", "switch"),
    Figure("Prismatic levels recovered a turn", "settings.levels_recovered"),
    Figure(
        "A stardrive leaves both ships", "settings.stardrive_leaves", "choice", named("lost", "destroyed")
    ),
)
