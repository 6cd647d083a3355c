"""What can make a pilot fly as he does. Each is put into words only if somebody asks."""

from enum import Enum
from typing import NamedTuple

from game.rules.spaceships.ship import SsShip


class Why(Enum):
    """`other` is the ship concerned; `beaten`, why it has had enough; and `focus`, why it picks that foe."""

    IDLE = "There is no foe in sight to fly against."
    ADRIFT = "It cannot maneuver as things stand."
    MEND = "Its gun is disabled, and nobody but the pilot can mend it."
    DIVE = "It is all but lost, and can still take {other} with it by ramming."
    LAND = "It is hurt or short of stores, so it makes for {other}’s hangar."
    RECOVER = "{other} is coming in to land, and must be able to reach the hangar."
    ERRAND = "That serves your goal: “{goal}”"
    LEAVE = "{beaten} It is time to get away."
    SURRENDER = "{beaten} It cannot get away."
    STRANDED = "It can no longer steer, and would only coast farther off."
    UNARMED = "It has nothing to fire, so it keeps out of {other}’s way."
    HUNTED = "{other} must come through, and missiles are after it: evading adds to the dodge."
    GUARD = "Missiles threaten {other}, and point defense covers only a ship that flies with it."
    SHELTER = "{other}’s guns can hardly bear on a ship against its hull."
    SHIRK = "The way to its foe lies through a field that is too great a risk."
    SWERVE = "It must burn this way to keep clear of what lies ahead."
    SAIL = "A sail cannot both push and burn, and it can burn {other}."
    ATTACK = "{focus}"
    AMBUSH = "{other} can be taken by surprise, once. {focus}"
    UNOPPOSED = "Nobody can shoot back, so it has no use for its dodge. {focus}"
    HEADLONG = "Being reckless, it gives up its dodge to win the contest. {focus}"
    REVERSE = "A Reversal turns {other}’s own speed against it. {focus}"
    HOLD = "It has {other} engaged, and another contest would gain little or lose that."
    BROADSIDE = "Its best guns do not bear ahead, and {other} is already near."
    SHAKE = "{other} is on its tail, and must be shaken off first."
    SPARE = "{other} is leaving, and a cautious pilot lets it go."


class Motive(NamedTuple):
    why: Why
    other: SsShip | None = None
