"""What is playing on the stage, and for how long. Times are seconds of show, which speed and hold affect."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from game.engine.battle import Battle
from game.engine.events import Banner, Beam, Callout, Crash, Cue, Explosion, Fireball, Impact, Shake, Skid
from game.engine.ship import Ship
from game.render.flights import Pose

# How long each style takes to arrive, and how long it shines after that.
BEAM_SECONDS = {
    "macro": (0.24, 0.7),
    "needle": (0.16, 0.65),
    "tractor": (0.36, 0.9),
    "shears": (0.32, 0.7),
    "bolts": (0.36, 0.7),
    "missile": (0.8, 0.7),
    "torpedo": (1.15, 0.8),
    "point defense": (0.26, 0.8),
    "plume": (0.45, 1.0),
    "sail": (0.85, 1.0),
    "array": (0.3, 0.9),
}
# How long each of these plays, and how much of that the next beat waits for.
SECONDS: dict[type, tuple[float, float]] = {
    Impact: (0.8, 0.4),
    Crash: (1.3, 0.5),
    Shake: (0.8, 0.3),
    Fireball: (2.4, 1.1),
    Skid: (2.0, 1.6),
}
# The cues that count as a flash, besides beams.
BLASTS = (Impact, Explosion, Crash, Fireball, Skid)
# The time that a ship has to swing its drive round, or to start for its friend, before the shot.
WIND_UP = 0.3
LANDING = ("hit", "blocked")
SHIFT_SECONDS = 0.55
COLLAPSE_SECONDS = 1.0
DRIFT_SECONDS = 0.9
DEPARTURE_SECONDS = 0.9
TRAIL_SECONDS = 0.55
# A ship of at least this length burns for a moment before it blows up.
GREAT_SHIP = 1.5


class Shift(NamedTuple):
    """A ship's screens are on their way from these levels."""

    before: tuple[int | None, ...]


class Departure(NamedTuple):
    """A ship streaks away."""


T = TypeVar("T", covariant=True)


@dataclass(frozen=True, slots=True)
class Show(Generic[T]):
    what: T
    start: float
    seconds: float
    seed: int
    # The ships that it is about, as and where they were: the one it happens to, then the one that does it.
    cast: tuple[tuple[Ship, Pose], ...]
    # How many of its kind play with it; how many of those fall on the same ship, and how many came before it.
    volley: int = 1
    rivals: int = 1
    rank: int = 0

    @property
    def end(self) -> float:
        return self.start + self.seconds

    @property
    def glare(self) -> float:
        """Its share of the light, so that many hits on one ship do not burn out to white."""
        return float(self.rivals**-0.45)


def cast_of(cue: Cue) -> tuple[str, ...]:
    """The ships without which a cue cannot play."""
    if isinstance(cue, Beam):
        if cue.origin is None:
            return (cue.target, cue.source)
        return (cue.source,) if cue.style == "point defense" else (cue.target,)
    if isinstance(cue, Skid):
        return (cue.ship, cue.carrier)
    return () if isinstance(cue, Banner) else (cue.ship,)


def missiles_of(cue: Beam, battle: Battle) -> Ship:
    """A stand-in for a salvo, to be fired from or at like any ship."""
    source = battle.ships.get(cue.source)
    sides = (salvo.side for salvo in battle.salvos.values() if salvo.target == cue.target)
    return Ship.model_construct(id="", name="", side=source.side if source else next(sides, ""), hull="pod")


def delay(cue: Cue, cast: list[Ship], others: Iterable[Cue | None]) -> float:
    """How long a cue waits for what must be seen first."""
    if isinstance(cue, Fireball):
        deaths = (other for other in others if isinstance(other, Explosion) and other.ship == cue.ship)
        return max((fuse(death, cast[0]) for death in deaths), default=0)
    return WIND_UP if isinstance(cue, Beam) and (cue.instead_of or cue.style == "plume") else 0


def fuse(cue: Explosion, ship: Ship) -> float:
    """From an explosion's first spark to its fireball."""
    return 0.5 if ship.length >= GREAT_SHIP and not cue.vaporized else 0


def fireball_seconds(ship: Ship) -> float:
    return 0.9 + 0.5 * min(ship.length, 3)


def timing(cue: Cue, ship: Ship | None) -> tuple[float, float]:
    """How long a cue plays, and how much of that the next beat must wait for."""
    if isinstance(cue, Beam):
        travel, shine = BEAM_SECONDS[cue.style]
        return travel + shine, travel + 0.04
    if type(cue) in SECONDS:
        return SECONDS[type(cue)]
    if isinstance(cue, Explosion) and ship:
        return fuse(cue, ship) + fireball_seconds(ship) + 0.4, fuse(cue, ship) + 0.5
    if isinstance(cue, Callout):
        return (min(3.2 + len(cue.text) / 25, 7), 0.2) if cue.tone == "radio" else (1.7, 0.2)
    return 5.5 if isinstance(cue, Banner) and (cue.final or cue.caption) else 1.8, 0
