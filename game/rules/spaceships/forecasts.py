"""The odds of a battery's fire, for the options and for the bot."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.engine.dice import Check
from game.engine.odds import odds
from game.rules.common.damage_dice import DamageDice
from game.rules.spaceships import gunnery
from game.rules.spaceships.attacks import Exchange, exchange
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.damage import blow
from game.rules.spaceships.gunnery import Attack
from game.rules.spaceships.ship import SsShip

# Where a roll of damage is sampled, in standard deviations, so that a hit that only sometimes gets through
# counts.
_SAMPLES = (-1.28, -0.52, 0, 0.52, 1.28)
_DIE_DEVIATION = 1.708


class Forecast(NamedTuple):
    attack: Check
    dodge: Check | None
    results: Mapping[Exchange, float]
    # Means.
    hits: float
    injury: float


def any_hit(forecasts: Iterable[Forecast]) -> float:
    """The chance that at least one of some attacks lands."""
    misses = (math.fsum([p for result, p in one.results.items() if not result.hits]) for one in forecasts)
    return 1 - math.prod(misses)


def forecast(view: SsBattle, ship: SsShip, attack: Attack) -> Forecast:
    """One attack, if it meets no point defense and the screen stays as it is."""
    foe, mps = attack.foe, gunnery.arrival_speed(view, ship, attack)
    check = gunnery.attack_check(view, ship, attack, mps)
    dodge = gunnery.dodge_check(view, foe, ship, "")
    dodge = dodge._replace(by_margin=check.by_margin) if dodge else None
    # No margin buys more hits than this, and a smaller number is likelier to have been worked out already.
    most = min(attack.most_hits, max(check.target, 1))
    results = odds(exchange, check, dodge, most, attack.battery.recoil)
    hits = math.fsum(result.hits * p for result, p in results.items())
    payload = gunnery.payload_of(view, ship, attack, mps)
    if not payload.dice:
        return Forecast(check, dodge, results, hits, 0)
    dice = DamageDice.parse(payload.dice)
    spread = _DIE_DEVIATION * math.sqrt(dice.dice) * dice.times
    rolls = [max(int((dice.mean + z * spread) * payload.times), 0) for z in _SAMPLES]
    # What is stopped does not depend on the roll, so one huge blow measures it.
    stopped = (
        10**9 - blow(view, foe, view.section_toward(foe, ship), 0, payload, 10**9, attack.shot.aim).injury
    )
    return Forecast(
        check, dodge, results, hits, hits * sum(max(roll - stopped, 0) for roll in rolls) / len(rolls)
    )
