"""What a ship's card shows, and what of it the GM can edit."""

from typing import get_args

from game.engine.edits import escaped
from game.engine.marks import Tone
from game.engine.ruleset import Figure, Line, named
from game.rules.common.figures import BORROWED, crew_figures, foe_choices
from game.rules.psi_wars.battle import BANDS, PsiBattle
from game.rules.psi_wars.gunnery import is_ace, reach_at
from game.rules.psi_wars.ship import ENGINES, GENERATOR, AllOut, Kind, PsiShip, Stance, Weapon

_ALL_OUT = {
    "attack": "no defenses",
    "aggressive": "no defenses",
    "defend": "+2 to defend",
    "evasive": "no attack",
}


def subtitle(ship: PsiShip) -> str:
    return "Ejected pilot" if ship.ejected else ship.kind.capitalize() + ", ace" * is_ace(ship.pilot)


def card(view: PsiBattle, ship: PsiShip) -> list[Line]:
    # A stand-in has no skills to tell.
    known = all(person.skills for person in ship.crew)
    share = ship.hit_points / ship.hp
    health: Tone = "bad" if share < 1 / 3 else "warning" if share < 2 / 3 else "plain"
    state = "unhurt" if not ship.injury else "crippled" if share <= 0 else "hurt"
    lines = [Line("HP", f"{ship.hit_points:,} of {ship.hp:,}" if known else state, health)]
    if ship.screen:
        left = f"{ship.screen_left:,}" if known else ""
        lines.append(
            Line(
                "Heavy screen" if ship.heavy_screen else "Screen",
                left if ship.screen_up else "off",
                gauge=ship.screen_level,
            )
        )
    lines += _standing(view, ship)
    if known and not ship.ejected:
        lines.append(Line("DR · ECM", f"{ship.dr:,} · {ship.ecm}"))
        lines.append(
            Line(
                "Piloting · Hnd/SR · Move",
                f"{ship.pilot.skill('piloting')} · {ship.handling:+}/{ship.sr} · {ship.speed}",
            )
        )
    for weapon in ship.weapons:
        out = not ship.works(weapon.name)
        lines.append(
            Line(
                weapon.name,
                "knocked out" if out else _figures(weapon) if known else weapon.kind,
                "bad" if out else "plain",
            )
        )
    return lines + [Line(name, "knocked out", "bad") for name in (GENERATOR, ENGINES) if not ship.works(name)]


def _figures(weapon: Weapon) -> str:
    reach = [name for band, (name, _) in enumerate(BANDS) if reach_at(weapon, band) == "in range"]
    left = f" · {weapon.ammo} left" if weapon.ammo is not None else ""
    return f"{weapon.damage}{left} · {reach[-1] if reach else 'snipes only'}"


def _standing(view: PsiBattle, ship: PsiShip) -> list[Line]:
    lines = []
    if ship.condition == "working" and ship.static:
        lines.append(Line("Static", "cannot dodge or Stunt", "warning"))
    if ship.shaken:
        lines.append(Line("Shaken", "no Stunt or attack", "bad"))
    if ship.all_out != "no":
        lines.append(Line("All-out", _ALL_OUT[ship.all_out], "warning"))
    lines += [Line("Advantage on", view.ships[id].name, "good") for id in ship.advantage]
    if above := [foe for foe in view.ships.values() if ship.id in foe.advantage]:
        lines.append(
            Line("Outflown by", above[0].name + f" and {len(above) - 1} more" * (len(above) > 1), "bad")
        )
    if ship.lucky_break:
        lines.append(Line(ship.lucky_break.name, f"{ship.lucky_break.bonus:+} to a Stunt", "good"))
    return lines


def figures(battle: PsiBattle, ship: PsiShip) -> list[Figure]:
    foes = foe_choices(battle, ship)
    edges = [({id: 2} if id else {}, name) for id, name in foes]
    listed = [
        Figure("Class", "kind", "choice", named(*get_args(Kind))),
        *(
            Figure(label, path)
            for label, path in (("Injury", "injury"), ("Full HP", "hp"), ("HT", "ht"), ("DR", "dr"))
        ),
        *(
            Figure("Screen DR", "screen"),
            Figure("Screen spent", "spent"),
            Figure("Heavy screen", "heavy_screen", "switch"),
        ),
        *(
            Figure(label, path)
            for label, path in (("Move", "move"), ("Handling", "handling"), ("SR", "sr"), ("ECM", "ecm"))
        ),
        Figure("Is", "stance", "choice", named(*get_args(Stance))),
        Figure("All-out", "all_out", "choice", named(*get_args(AllOut))),
        Figure("Shaken for turns", "shaken"),
        Figure("Opponent", "opponent", "choice", foes),
        Figure("Advantage on", "advantage", "choice", edges),
    ]
    if ship.lucky_break:
        listed.append(
            Figure(
                "Lucky break",
                "lucky_break",
                "choice",
                [(ship.lucky_break.model_dump(mode="json"), "keeps it"), (None, "loses it")],
            )
        )
    for index, weapon in enumerate(ship.weapons):
        path = f"weapons.{index}"
        numbers = (
            ("Acc", "accuracy"),
            ("RoF", "rof"),
            ("Rcl", "recoil"),
            ("1/2D, in yards", "half_range"),
            ("Max, in yards", "max_range"),
        )
        listed += [Figure(weapon.name, "", "heading"), Figure("Damage", f"{path}.damage", "text")]
        listed += [Figure(label, f"{path}.{name}") for label, name in numbers]
        listed += [Figure("Mount", f"{path}.mount", "choice", named("fixed", "turret", "rear"))]
        listed += [Figure("Ammunition", f"{path}.ammo")] if weapon.ammo is not None else []
    listed += [*crew_figures(ship), Figure("Locations", "", "heading")]
    states = [(None, "working"), (True, "knocked out")]
    listed += [Figure(name, f"knocked_out.{escaped(name)}", "choice", states) for name in ship.locations]
    return listed


SETTINGS = (
    Figure("Hexes to a range band", "settings.band_depth"),
    Figure("Force screen blocks", "settings.screen_block", "switch"),
    Figure("Corvettes stunt at −5 on fighters", "settings.corvette_stunt_penalty", "switch"),
    *BORROWED,
)
LUCKY_BREAK = (
    Figure("What it is", "name", "text"),
    Figure("Bonus to one Stunt", "bonus"),
    Figure("Least penalty", "least"),
    Figure("A roll first, against; or 0", "roll"),
)
