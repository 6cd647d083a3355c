"""The odds of a Stunt or an attack, for the options and for the bot."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.odds import odds
from game.rules.psi_wars import gunnery, piloting
from game.rules.psi_wars.battle import MoveOrder, PsiBattle, Shot
from game.rules.psi_wars.damage import blow, screen_after
from game.rules.psi_wars.gunnery import Exchange
from game.rules.psi_wars.ship import PsiShip, Weapon


def stunt_odds(
    view: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder
) -> Mapping[piloting.StuntResult, float]:
    return odds(piloting.stunt, *piloting.stunt_rolls(view, ship, foe, order))


class Forecast(NamedTuple):
    results: Mapping[Exchange, float]
    # Means, with each hit's damage taken at its average.
    hits: float
    injury: float
    absorbed: float


def forecast(
    view: PsiBattle, ship: PsiShip, weapon: Weapon, shot: Shot, most: float = float("inf")
) -> Forecast:
    """`most` caps the injury that any one result counts for."""
    foe = view.ships[shot.target]
    results = odds(gunnery.exchange, *gunnery.exchange_rolls(view, ship, weapon, foe, shot))
    rolled, longest = round(weapon.dice.mean), max(result.hits for result in results)
    totals = {}
    for blocked in {result.result == "blocked" for result in results}:
        running = totals[blocked] = [(0, 0)]
        screen, last = foe.screen_left, None
        for _ in range(longest):
            # With the screen gone, every further hit is the same.
            last = (
                last
                if last and not screen and not last.absorbed
                else blow(view, foe, screen, weapon, rolled, shot.aim, blocked)
            )
            screen = screen_after(view, screen, last.absorbed)
            running.append((running[-1][0] + last.injury, foe.screen_left - screen))
    hits = injury = absorbed = 0.0
    for (count, result), p in results.items():
        hurt, spent = totals[result == "blocked"][count]
        hits, injury, absorbed = hits + p * count, injury + p * min(hurt, most), absorbed + p * spent
    return Forecast(results, hits, injury, absorbed)
