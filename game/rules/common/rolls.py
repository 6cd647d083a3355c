"""What success rolls mean for bursts, defenses and hit points."""

from game.engine.dice import LEAST_SKILL, Check, Modifier, Roll
from game.engine.odds import Roller
from game.engine.ship import Crew, Ship

_BURST_STEPS = (5, 9, 13, 17, 25, 50)


def skill_problem(check: Check) -> str | None:
    """Why an order that calls for this roll cannot be given (dice.success)."""
    if check.allowed:
        return None
    return f"Effective skill {check.target}: no attempt is allowed below {LEAST_SKILL}."


def burst_bonus(shots: int) -> int:
    """The bonus to hit for firing many shots (dice.burst)."""
    return sum(shots >= step for step in _BURST_STEPS) + (shots // 100).bit_length()


def burst_hits(attack: Roll, shots: int, recoil: int) -> int:
    # A 3 or 4 hits even when it is over the skill.
    return min(shots, 1 + max(attack.margin, 0) // recoil) if attack.succeeded else 0


def hits_words(hits: int) -> str:
    """As a row of an attack's odds."""
    return "One hit" if hits == 1 else f"{hits} hits" if hits < 5 else "5 or more hits"


def hits_dodged(dodge: Roll, hits: int) -> int:
    if dodge.critical_success:
        return hits
    return min(hits, 1 + max(dodge.margin, 0)) if dodge.succeeded else 0


def reflexes(person: Crew) -> Modifier:
    """Combat Reflexes' bonus to a defense (dice.traits)."""
    return Modifier("Combat Reflexes", int(person.has("combat reflexes")))


def survival_rolls(full: int, before: int, after: int) -> int:
    """How many HT rolls a fall in hit points calls for (dice.hit-points)."""
    return sum(after <= -multiple * full < before for multiple in range(1, 5))


def beyond_saving(full: int, hit_points: int) -> bool:
    return hit_points <= -5 * full


def health_check(ship: Ship, health: int, key: str, rule: str, why: str) -> Check:
    """A roll against the ship's own HT. Its pilot throws the dice."""
    return Check(key, rule, ship.id, ship.at_station("pilot").name, why, "HT", health, ship.modifiers)


def holds_together(
    roller: Roller, ship: Ship, health: int, full: int, before: int, after: int, key: str
) -> bool:
    """Whether a ship survives a fall in its hit points."""
    check = health_check(ship, health, f"HT {key}", "dice.hit-points", "tries to hold together")
    rolls = range(survival_rolls(full, before, after))
    return not beyond_saving(full, after) and all(roller.check(check).succeeded for _ in rolls)
