"""What one ship's fire at another is worth, in any position that either could be in.

A big battle asks the same few questions again and again, so each is put as bare figures and remembered.
"""

import json
from functools import lru_cache
from typing import NamedTuple

from game.engine.battle import Side
from game.engine.dice import Modifier
from game.engine.ship import Perch
from game.rules.psi_wars.battle import PsiBattle, PsiSettings, Shot
from game.rules.psi_wars.forecasts import forecast
from game.rules.psi_wars.gunnery import defenses, one_gun_each, shot_problem
from game.rules.psi_wars.ship import WEAK_POINT, AllOut, PsiShip, Stance, Weapon
from game.space.grid import Grid

# A shot that uses ammunition must be worth at least this share of a ship.
_ROUND_IS_WORTH = 0.04
# Wearing down a screen helps whoever fires next.
_SCREEN_IS_WORTH = 0.02
# Injury and a screen's wear are rounded down to so many steps, so that more questions are alike.
_STEPS = 8
_DEEPEST_FEINT = 8
# A fancier shot has to be this much better than a plainer one.
_CLEAR_GAIN = 1.02
# What bears on no shot, or is in a Pose.
_NOT_FIGURES = {
    *("id", "name", "side", "squadron", "at", "came_from", "facing", "hull", "length", "hidden", "notes"),
    *("markers", "seat", "bot_turn", "opponent", "denied", "lucky_break", "terrain_turn", "adrift"),
    *("stance", "all_out", "shaken", "advantage", "injury", "spent", "perch", "scars", "temper", "color"),
}
_ARENA = PsiBattle.model_construct(
    name="",
    rules="",
    grid=Grid.model_construct(),
    sides={name: Side.model_construct(name=name) for name in ("ship", "foe")},
)


class Pose(NamedTuple):
    """A ship as it is, or as it might be, toward one foe."""

    figures: str
    stance: Stance = "moving"
    all_out: AllOut = "no"
    shaken: bool = False
    advantaged: bool = False
    injury: int = 0
    spent: int = 0
    # The foe's penalty for cover and for its hugging a hull, and whether that hull is the foe's.
    shelter: int = 0
    hugs: bool = False

    @classmethod
    def of(cls, ship: PsiShip) -> "Pose":
        injury, spent = _roughly(ship.injury, ship.hp), _roughly(ship.spent, ship.screen)
        figures = ship.model_dump_json(exclude=_NOT_FIGURES)
        return cls(figures, ship.stance, ship.all_out, bool(ship.shaken), False, injury, spent)


class Pick(NamedTuple):
    weapon: str
    # The share of the target that it may be expected to destroy.
    worth: float
    aim: str | None
    deceptive: int


class Volley(NamedTuple):
    # The best use of each weapon that is worth firing.
    picks: tuple[Pick, ...]
    worth: float


NO_SHOT = Volley((), 0)


def volley(settings: PsiSettings, ship: Pose, foe: Pose, band: int, mates: int = 0) -> Volley:
    """`mates` more like it are firing at the same foe."""
    return _volley(settings, ship._replace(injury=0, spent=0, shelter=0, hugs=False), foe, band, mates)


@lru_cache(maxsize=20_000)
def _volley(settings: PsiSettings, pose: Pose, foes: Pose, band: int, mates: int) -> Volley:
    ship = _posed(pose, "ship", "foe").but(at=(band * settings.band_depth, 0))
    if foes.shelter:
        ship = ship.but(modifiers=(*ship.modifiers, Modifier("Shelter", foes.shelter)))
    duel = _ARENA.but(settings=settings, ships={"ship": ship, "foe": _posed(foes, "foe", "ship")})
    # A great ship's guns come in batteries of the same.
    uses: dict[object, Pick | None] = {}
    picks = []
    for weapon in ship.weapons:
        kind = (weapon.but(name=""), ship.gunner(weapon).name, ship.works(weapon.name))
        if kind not in uses:
            uses[kind] = _best_use(duel, weapon, mates)
        if pick := uses[kind]:
            picks.append(pick._replace(weapon=weapon.name))
    worths = [pick.worth for pick in picks]
    return Volley(tuple(picks), max(worths, default=0) if one_gun_each(ship) else sum(worths))


def _best_use(duel: PsiBattle, weapon: Weapon, mates: int) -> Pick | None:
    ship, foe = duel.ships["ship"], duel.ships["foe"]
    plain = Shot(target=foe.id)
    if shot_problem(duel, ship, weapon, plain):
        return None
    # Torpedoes are kept for something big, by any ship that has another way to fight.
    if weapon.kind == "torpedo" and foe.kind == "fighter" and any(w.ammo is None for w in ship.weapons):
        return None
    if mates:
        # On average, half of them will have been at the screen first.
        worn = foe.spent + int(forecast(duel, ship, weapon, plain).absorbed * mates / 2)
        duel = duel.with_ships(foe.but(spent=worn))
    left = max(foe.hit_points, foe.hp // _STEPS, 1)
    best = Pick(weapon.name, 0, None, 0)
    deepest = _DEEPEST_FEINT if any(defenses(duel, foe, ship, weapon, 0)) else 0
    for aim in (None, WEAK_POINT):
        last = 0.0
        for deceptive in range(deepest + 1):
            shot = plain.but(aim=aim, deceptive=deceptive)
            if (aim or deceptive) and shot_problem(duel, ship, weapon, shot):
                break
            _, _, injury, absorbed = forecast(duel, ship, weapon, shot, most=left)
            worth = injury / left + _SCREEN_IS_WORTH * absorbed / (foe.screen + left)
            if worth <= last * _CLEAR_GAIN:
                break
            last = worth
            if worth > best.worth * _CLEAR_GAIN:
                best = Pick(weapon.name, worth, aim, deceptive)
    return best if best.worth > (0 if weapon.ammo is None else _ROUND_IS_WORTH) else None


def _posed(pose: Pose, id: str, other: str) -> PsiShip:
    return _built(pose.figures, id).but(
        stance=pose.stance,
        all_out=pose.all_out,
        shaken=int(pose.shaken),
        advantage={other: 1} if pose.advantaged else {},
        injury=pose.injury,
        spent=pose.spent,
        perch=Perch(host=other, at=(0, 0)) if pose.hugs else None,
    )


@lru_cache(maxsize=1000)
def _built(figures: str, id: str) -> PsiShip:
    return PsiShip.model_validate({**json.loads(figures), "id": id, "name": id, "side": id})


def _roughly(part: int, whole: int) -> int:
    return min(part, whole) * _STEPS // whole * whole // _STEPS if whole else 0
