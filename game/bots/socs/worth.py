"""How much a hit is worth to the bot, where a kill is 1."""

from collections.abc import Sequence

from game.bots.aims import Aims
from game.rules.socs.battle import SocsBattle
from game.rules.socs.fire_options import shot_odds
from game.rules.socs.gunnery import shot_problem
from game.rules.socs.screens import forecast, live_screens
from game.rules.socs.ship import SocsShip, Weapon

# For burning out all the screens that a foe has left.
_STRIPPED = 0.8
# The chance that a miss at a hugger hits its host: 9 or less, for a great ship.
_STRAYS = 0.375


def aims_of(view: SocsBattle, side: str) -> Aims:
    return Aims(view, side, lambda foe: (foe.quarry, *foe.fired_at))


def hit_worth(
    view: SocsBattle, ship: SocsShip, weapon: Weapon, rung: int, foe: SocsShip, aimed: bool = False
) -> float:
    through, heat = forecast(view, foe, rung, weapon.beam) if foe.screens else (rung, 0)
    harm = view.universe.harm(through)
    if harm == "light":
        worth = 0.4 if foe.rank <= 1 else 0.15
    elif harm == "heavy":
        worth = 0 if foe.condition == "disabled" else 0.3 if aimed or foe.kind == "planet" else 1
    else:
        worth = 0 if harm in ("none", "cosmetic") else 1
    if view.settings.plot_armor and foe.majors and not ship.gunner(weapon).major:
        worth = min(worth, 0.05)
    if heat:
        left = sum(view.universe.black - foe.screens[index].level for index in live_screens(view, foe))
        worth += _STRIPPED * heat / left
    return worth


def guns_of(view: SocsBattle, ship: SocsShip) -> Sequence[Weapon]:
    """Its weapons, with any withheld firepower guessed at the middle of the scale."""
    scale = view.universe.firepower
    return [gun if gun.firepower else gun.but(firepower=scale[len(scale) // 2].name) for gun in ship.weapons]


def fire_worth(view: SocsBattle, ship: SocsShip, foe: SocsShip) -> float:
    """What a turn's fire may be expected to do, from where the two are said to be."""
    return sum(
        p * hit_worth(view, ship, weapon, result.rung(view, weapon), foe)
        for weapon in guns_of(view, ship)
        if not shot_problem(view, ship, weapon, foe)
        for result, p in shot_odds(view, ship, weapon, foe, None, furball=False).items()
        if result.hits
    )


def stray_worth(view: SocsBattle, ship: SocsShip, weapon: Weapon, foe: SocsShip) -> float:
    """What a shot at a hugger may be expected to do to its host."""
    if foe.perch is None or foe.perch.host == ship.id or shot_problem(view, ship, weapon, foe):
        return 0
    results = shot_odds(view, ship, weapon, foe, None, furball=False)
    misses = sum(p for result, p in results.items() if result.dodged or not result.hits)
    rung = view.universe.rung(weapon.firepower)
    return misses * _STRAYS * hit_worth(view, ship, weapon, rung, view.ships[foe.perch.host])


def can_harm(view: SocsBattle, ship: SocsShip, weapon: Weapon, foe: SocsShip) -> bool:
    """Whether even a critical hit would do anything."""
    universe = view.universe
    return hit_worth(view, ship, weapon, universe.raised(universe.rung(weapon.firepower), 1), foe) > 0
