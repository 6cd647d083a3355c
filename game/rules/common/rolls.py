"""What success rolls mean for bursts, defenses and hit points."""

from game.engine.dice import Check, Modifier, Roll
from game.engine.odds import Roller
from game.engine.ship import Crew, Ship

_BURST_STEPS = (5, 9, 13, 17, 25, 50)


def burst_bonus(shots: int) -> int:
    """The bonus to hit for firing many shots (dice.burst)."""
    return sum(shots >= step for step in _BURST_STEPS) + (shots // 100).bit_length()


def burst_hits(attack: Roll, shots: int, recoil: int) -> int:
    # A 3 or 4 hits even when it is over the skill.
    return min(shots, 1 + max(attack.margin, 0) // recoil) if attack.succeeded else 0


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


def holds_together(
    roller: Roller, ship: Ship, health: int, full: int, before: int, after: int, key: str
) -> bool:
    """Whether a ship survives a fall in its hit points."""
    who = ship.at_station("pilot").name
    check = Check(
        f"HT {key}", "dice.hit-points", ship.id, who, "tries to hold together", "HT", health, ship.modifiers
    )
    rolls = range(survival_rolls(full, before, after))
    return not beyond_saving(full, after) and all(roller.check(check).succeeded for _ in rolls)
