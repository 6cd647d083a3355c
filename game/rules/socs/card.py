"""What a ship's card shows, and what of it the GM can edit."""

from typing import get_args

from game.engine.edits import escaped
from game.engine.marks import Tone
from game.engine.ruleset import Figure, Line, named
from game.rules.common.figures import BORROWED, crew_figures, foe_choices
from game.rules.socs.battle import SocsBattle
from game.rules.socs.gunnery import weapon_range
from game.rules.socs.ship import CLASSES, WHOLE, Damage, Kind, SocsShip

_FLYING = "The pilot’s skill; the ship’s Maneuver Rating, which adds to it; and how many hexes it moves."


def card(view: SocsBattle, ship: SocsShip) -> list[Line]:
    known = all(weapon.firepower for weapon in ship.weapons) and all(
        screen.strength for screen in ship.screens
    )
    lines = _standing(view, ship)
    if not ship.solid and known:
        pilot = ship.pilot.skill("piloting")
        lines.append(Line("Piloting · MR · Move", f"{pilot} · {ship.mr:+} · {ship.reach:g}", help=_FLYING))
    for index, screen in enumerate(ship.screens):
        color = view.universe.levels[screen.level].name if screen.level else "clear"
        label = ship.screen_name(index) + (f", {screen.strength}" if screen.strength else "")
        lines.append(Line(label, color if ship.powers_screen(index) else "off", gauge=screen.level))
    for weapon in ship.weapons:
        figures = [f"{weapon.firepower} {'needle' if weapon.beam == 'needle' else ''}".strip() or "unknown"]
        if known:
            skill = ship.gunner(weapon).skill("gunner") + weapon.accuracy
            figures += [f"skill {skill}", f"range {weapon_range(view, weapon):g}"]
        trouble = _trouble(ship.state(weapon.name))
        lines.append(Line(weapon.name, trouble or " · ".join(figures), "bad" if trouble else "plain"))
        if weapon.sustained and weapon.target:
            lines.append(
                Line("   Sustained fire", f"+{weapon.sustained} on {view.ships[weapon.target].name}", "good")
            )
    guns = {weapon.name for weapon in ship.weapons}
    lines += [
        Line("Damage" if name == WHOLE else name, _trouble(state), "bad")
        for name, state in ship.damage.items()
        if name not in guns
    ]
    return lines


def _standing(view: SocsBattle, ship: SocsShip) -> list[Line]:
    rows: list[tuple[str, str, Tone]] = []
    if ship.quarry:
        rows.append(("Position", f"+{ship.position} on {view.ships[ship.quarry].name}", "good"))
    rows += [("On its tail", f"{foe.name} +{foe.position}", "bad") for foe in view.on_tail_of(ship)[:3]]
    rows += [("Tractor lock", other.name, "warning") for other in view.tethers(ship)[:3]]
    if ship.sure_hit_on:
        rows.append(("Cannot miss", view.ships[ship.sure_hit_on].name, "good"))
    if ship.holds_fire:
        rows.append(("Totally defensive", "no fire this turn", "warning"))
    return [Line(*row) for row in rows]


def _trouble(state: Damage) -> str:
    words = (
        (state.lost, "wrecked"),
        (state.out and not state.lost, "overridden" if state.overridden else "out"),
        (state.jammed, "jammed"),
        (state.stunned, "out this turn"),
        (state.stunned_next and not state.stunned, "out next turn"),
        (state.burning != "no", "burning"),
    )
    return ", ".join(word for applies, word in words if applies)


def figures(battle: SocsBattle, ship: SocsShip) -> list[Figure]:
    universe = battle.universe
    foes = foe_choices(battle, ship)
    listed = [
        Figure("Class", "kind", "choice", [(kind, CLASSES[kind].name) for kind in get_args(Kind)]),
        Figure("Size modifier", "size"),
        Figure("MR", "mr"),
        Figure("Move", "move"),
        Figure("On the tail of", "quarry", "choice", foes),
        Figure("Position AB", "position"),
        Figure("Cannot miss", "sure_hit_on", "choice", foes),
        Figure("May not fire this turn", "holds_fire", "switch"),
    ]
    if universe.tractor_locks:
        listed += [Figure("Projectors", "projectors"), Figure("Holds locks on", "locks", "list")]
    for index, weapon in enumerate(ship.weapons):
        path = f"weapons.{index}"
        listed += [
            Figure(weapon.name, "", "heading"),
            Figure(
                "Firepower",
                f"{path}.firepower",
                "choice",
                named(*(level.name for level in universe.firepower[1:])),
            ),
            Figure("Accuracy", f"{path}.accuracy"),
            Figure("Range", f"{path}.range", "choice", named("short", "long")),
            Figure("Beam", f"{path}.beam", "choice", named("macro", "needle")),
            Figure("Mount", f"{path}.mount", "choice", named("fixed", "turret")),
            Figure("Gets Position AB", f"{path}.gets_position", "switch"),
            Figure("Sustained on", f"{path}.target", "choice", foes),
            Figure("Sustained Fire AB", f"{path}.sustained"),
        ]
    for index in range(len(ship.screens)):
        listed += [
            Figure(ship.screen_name(index), "", "heading"),
            Figure(
                "Strength",
                f"screens.{index}.strength",
                "choice",
                named(*(band.name for band in universe.defenses)),
            ),
            Figure(
                "Level",
                f"screens.{index}.level",
                "choice",
                list(enumerate(level.name for level in universe.levels)),
            ),
        ]
    listed += crew_figures(ship)
    listed.append(Figure("Damage", "", "heading"))
    for location in dict.fromkeys([WHOLE, *(weapon.name for weapon in ship.weapons), *ship.locations]):
        now = ship.state(location)
        states = dict.fromkeys([*_states(location, ship), now])
        choices = [
            (state.model_dump() if state != Damage() else None, _trouble(state) or "sound")
            for state in states
        ]
        if location != WHOLE or ship.rank <= 1:
            listed.append(Figure(location, f"damage.{escaped(location)}", "choice", choices))
    return listed


def _states(location: str, ship: SocsShip) -> list[Damage]:
    states = [Damage(), Damage(stunned=True), Damage(stunned_next=True, burning="new"), Damage(burning="old")]
    if location != WHOLE:
        states.append(Damage(out=True))
    if any(weapon.name == location for weapon in ship.weapons):
        states += [Damage(jammed=True), Damage(lost=True)]
    return states


SETTINGS = (
    Figure("Short range, in hexes", "settings.short_range"),
    Figure("Long range, in hexes", "settings.long_range"),
    Figure(
        "Furball",
        "settings.furball",
        "choice",
        [("auto", "by the rules"), ("on", "always"), ("off", "never")],
    ),
    Figure("Minor gunners rarely harm majors", "settings.plot_armor", "switch"),
    Figure("Needles never gain strength", "settings.cap_needles", "switch"),
    *BORROWED,
)
