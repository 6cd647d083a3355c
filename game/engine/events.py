"""What happened, with all that is needed to word it and to animate it."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, JsonValue

from game.engine.battle import Battle
from game.engine.dice import Check, Roll
from game.engine.ship import ShipId
from game.frozen import Frozen
from game.space.grid import Point, Spot

Style = Literal[
    "macro",
    "needle",
    "tractor",
    "shears",
    "bolts",
    "missile",
    "torpedo",
    "point defense",
    "plume",
    "sail",
    "array",
]


Result = Literal["hit", "miss", "dodged", "jammed", "blocked"]


class Beam(Frozen):
    show: Literal["beam"] = "beam"
    source: ShipId
    target: ShipId
    style: Style = "macro"
    # A dodged shot grazes a jinking ship.
    result: Result = "hit"
    shots: int = 1
    # The friend that it was meant for, if `target` has cut in front.
    instead_of: ShipId | None = None
    # Where a salvo makes its run from, if not from `source`. Point defense fires at that, or else toward
    # `target`.
    origin: Spot | None = None
    # From 0, which blisters paint, to 1, which vaporizes.
    power: float = 0.5


class Impact(Frozen):
    """Something has reached the hull."""

    show: Literal["impact"] = "impact"
    ship: ShipId
    source: ShipId | None = None
    power: float = 0.5


class Explosion(Frozen):
    show: Literal["explosion"] = "explosion"
    ship: ShipId
    vaporized: bool = False


class Crash(Frozen):
    """Two hulls meet at a point on the plane. With no `other`, a ship meets a rock."""

    show: Literal["crash"] = "crash"
    ship: ShipId
    other: ShipId | None
    at: Point
    power: float = 0.5


class Shake(Frozen):
    show: Literal["shake"] = "shake"
    ship: ShipId


class Fireball(Frozen):
    """A blast that swells from a dying ship, over those that it catches and behind those that outrun it."""

    show: Literal["fireball"] = "fireball"
    ship: ShipId
    caught: tuple[ShipId, ...] = ()
    outrun: tuple[ShipId, ...] = ()


class Skid(Frozen):
    """A crash landing, into a carrier's hangar."""

    show: Literal["skid"] = "skid"
    ship: ShipId
    carrier: ShipId


class Callout(Frozen):
    """A word or two over a ship. A radio call is speech, and stays longer."""

    show: Literal["callout"] = "callout"
    ship: ShipId
    text: str
    tone: Literal["good", "bad", "plain", "radio"] = "plain"


class Banner(Frozen):
    show: Literal["banner"] = "banner"
    text: str
    caption: str = ""
    # The winner's side, on a victory banner.
    side: str | None = None
    final: bool = False


Cue = Annotated[
    Beam | Impact | Explosion | Crash | Shake | Fireball | Skid | Callout | Banner,
    Field(discriminator="show"),
]


class Rolled(NamedTuple):
    """A success roll as it was made. `id` finds it again for a re-roll."""

    id: str
    check: Check
    roll: Roll


class Event(NamedTuple):
    turn: int
    type: str
    rule: str | None
    # Empty for an event that is only shown.
    text: str
    ship: ShipId | None = None
    rolled: Rolled | None = None
    cue: Cue | None = None
    facts: Mapping[str, JsonValue] | None = None
    # The sides that may know of it: None for all, empty for the GM alone.
    seen_by: tuple[str, ...] | None = None
    # For sides that are not told the ship's figures, where `text` would give them away.
    vague_text: str | None = None
    # Events of one group are folded, in the log, under the one of type "summary".
    group: str | None = None

    @property
    def folded(self) -> bool:
        return self.group is not None and self.type != "summary"


class Beat(NamedTuple):
    """Events that play together, and the battle as they leave it."""

    events: tuple[Event, ...]
    battle: Battle
