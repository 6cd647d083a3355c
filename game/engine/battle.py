"""The whole state of a battle. It is frozen: a change copies only what it touches."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from annotated_types import Ge, Gt, Interval
from pydantic import JsonValue

from game.engine.lineage import amended
from game.engine.ship import BOT, Crew, Perch, Seat, Ship, ShipId
from game.frozen import Frozen
from game.space.grid import Grid, Point, Spot

Badge = Literal["circle", "diamond", "square", "triangle", "hexagon", "star"]
_OnTheMap = Annotated[float, Interval(ge=-100_000, le=100_000)]


class Side(Frozen):
    name: str
    color: str = "#4db8ff"
    badge: Badge = "circle"
    allies: tuple[str, ...] = ()
    seat: Seat = BOT


class ScreenLevel(Frozen):
    name: str
    color: str


SPECTRUM = tuple(
    ScreenLevel.model_construct(name=name, color=color)
    for name, color in (
        ("none", "#9fc4dd"),
        ("red", "#ff3b30"),
        ("orange", "#ff8c1a"),
        ("yellow", "#ffe033"),
        ("green", "#3ddc68"),
        ("blue", "#2f9bff"),
        ("indigo", "#5a5cff"),
        ("violet", "#c95cff"),
        ("black", "#14121c"),
    )
)


class Field(Frozen):
    """A painted area (phys.fields): one disc around each of its spots. A rock is one solid asteroid."""

    id: str
    name: str
    kind: Literal["asteroids", "debris", "nebula", "cargo", "rock"] = "asteroids"
    spots: tuple[Spot, ...]
    radius: Annotated[float, Interval(ge=0, le=50)] = 1
    density: Literal["sparse", "dense", "packed"] = "sparse"
    drift: Spot = (0, 0)
    # A rock that is drawn as a world.
    planet: bool = False
    # The SM of its fragments, where the rules ask.
    size: Annotated[int, Interval(ge=0, le=15)] = 6
    # A wreck's field is gone once this turn has ended.
    last_turn: int | None = None
    # The turn in which a wreck does not drift, because its ship had already flown that turn's vector.
    moved_turn: int = 0

    @property
    def hazardous(self) -> bool:
        return self.kind not in ("nebula", "rock")

    @property
    def reach(self) -> float:
        """Each disc's radius on the plane: a radius of 0 still fills its hex."""
        return self.radius + 0.5


class Piece(Frozen):
    """Part of a dead ship (phys.wrecks). Its figures are on the plane, and its speeds are a turn's."""

    id: str
    hull: str
    side: str
    color: str | None = None
    length: float
    # About its own center, as it lay when the ship faced east.
    polygon: tuple[Point, ...]
    # Where that center was, measured from the ship's.
    origin: Point
    at: Point
    angle: float
    velocity: Point
    spin: float
    last_turn: int


class MapPicture(Frozen):
    """A user's picture that lies under the grid. Its pixels are in the album."""

    id: str
    # Its width over its height.
    aspect: Annotated[float, Gt(0)]
    # Its middle on the plane, and its width, in hex widths.
    at: tuple[_OnTheMap, _OnTheMap] = (0, 0)
    width: Annotated[float, Interval(ge=0.1, le=10_000)] = 40
    # In degrees clockwise.
    turn: float = 0
    dim: Annotated[float, Interval(ge=0, le=1)] = 0.3


class Salvo(Frozen):
    """Missiles or shells with counters of their own."""

    id: str
    side: str
    at: Spot
    vector: Spot
    count: int
    target: ShipId


class Goal(Frozen):
    side: str
    kind: Literal["destroy", "protect", "reach", "escape", "survive"]
    text: str
    ships: tuple[ShipId, ...] = ()
    at: Spot | None = None
    radius: float = 2
    turns: int | None = None


class Reinforcement(Frozen):
    """A ship that arrives as a turn begins."""

    turn: int
    side: str
    ship: dict[str, JsonValue]


class Verdict(Frozen):
    winner: str | None
    reason: str

    @property
    def headline(self) -> str:
        return f"Victory for {self.winner}" if self.winner else "A draw"


class Order(Frozen):
    """What one ship is to do in a phase. Each rule set adds its own fields."""

    # Picked by a person rather than suggested, and so worth repeating next turn.
    by_hand: bool = False

    @property
    def named(self) -> Sequence[ShipId]:
        """The other ships that it speaks of."""
        return ()

    @property
    def chief_foe(self) -> ShipId | None:
        return next(iter(self.named), None)


class Move(Order):
    """An order that flies a ship."""

    # Where it means to hug a hull, if its move brings it near enough.
    hug: Perch | None = None


class Step(NamedTuple):
    """A call to a registered function, as data."""

    name: str
    args: tuple[JsonValue, ...] = ()
    # Neighboring steps marked so are independent, and their open rolls share one sheet.
    together: bool = False
    # What it has logged so far: a step that waited runs again from its top, and must not repeat itself.
    told: tuple[str, ...] = ()


class Tweak(Frozen):
    """What the GM, or Luck, has done to one roll."""

    rerolls: int = 0
    forced: int | None = None
    modifier: int = 0
    luck: bool = False


class Settings(Frozen):
    """The numbers of our house rulings, which a scenario can override. Each rule set adds its own."""

    # The hazard roll's modifier in a field of each density.
    sparse: int = 0
    dense: int = -2
    packed: int = -4
    # Whether ships whose paths cross can collide.
    solid_hulls: bool = False
    wreck_turns: Annotated[int, Ge(0)] = 3
    wreck_radius: Annotated[float, Interval(ge=0, le=50)] = 1
    large_wreck_radius: Annotated[float, Interval(ge=0, le=50)] = 2
    minor_dies_on: Annotated[int, Interval(ge=0, le=6)] = 3
    # With no GM, a draw comes after so many quiet turns, or at the last turn.
    quiet_turns: Annotated[int, Ge(1)] = 10
    last_turn: Annotated[int, Interval(ge=1, le=10_000)] = 100


class Borrowing(Settings):
    """What the simpler rule sets can borrow from Spaceships."""

    cover: bool = False
    hugging: bool = False


class Battle(Frozen):
    # What any side may know. Ships, sides, goals and orders are filtered one by one.
    PUBLIC: ClassVar[frozenset[str]] = frozenset(
        {"name", "briefing", "rules", "backdrop", "grid", "party", "spectrum", "turn", "phase"}
        | {"fields", "settings", "pieces", "salvos", "huggers", "verdict", "picture"}
    )

    name: str
    briefing: str = ""
    notes: str = ""
    rules: str
    seed: int = 0
    backdrop: str = "deep"
    picture: MapPicture | None = None
    grid: Grid
    party: str = ""
    settings: Settings = Settings.model_construct()
    spectrum: tuple[ScreenLevel, ...] = SPECTRUM
    sides: Mapping[str, Side] = {}
    # Sorted by id, so that the order of a scenario's list decides nothing.
    ships: Mapping[ShipId, Ship] = {}
    # The ships that have a perch.
    huggers: tuple[ShipId, ...] = ()
    fields: Mapping[str, Field] = {}
    pieces: Mapping[str, Piece] = {}
    salvos: Mapping[str, Salvo] = {}
    goals: tuple[Goal, ...] = ()
    reinforcements: Mapping[ShipId, Reinforcement] = {}

    turn: int = 1
    phase: str = ""
    agenda: tuple[Step, ...] = ()
    # Where ships act in turn, those whose turn it is. None where all take orders at once.
    acting: tuple[ShipId, ...] | None = None
    orders: Mapping[ShipId, Order] = {}
    # Orders picked by hand in earlier turns, under "phase/ship".
    habits: Mapping[str, Order] = {}
    sealed: tuple[str, ...] = ()
    # People's answers in this turn, and what was done to its rolls, by the ask's id.
    answers: Mapping[str, int | str | None] = {}
    tweaks: Mapping[str, Tweak] = {}
    # Kinds of ruling for which the GM always takes the suggestion.
    standing: tuple[str, ...] = ()
    # How many story tools have been used, which names their dice.
    story_rolls: int = 0

    # The last turn in which something was damaged, a screen changed or somebody came nearer.
    eventful_turn: int = 0
    played_past: tuple[Verdict, ...] = ()
    verdict: Verdict | None = None

    def allied(self, side: str, other: str) -> bool:
        """Sides are hostile unless one of them names the other (battle.sides)."""
        return side == other or other in self.sides[side].allies or side in self.sides[other].allies

    def seat(self, ship: Ship, person: Crew | None = None) -> Seat:
        if ship.bot_turn == self.turn:
            return BOT
        return (person and person.seat) or ship.seat or self.sides[ship.side].seat

    @property
    def taking_orders(self) -> list[Ship]:
        ships = self.ships.values() if self.acting is None else map(self.ships.__getitem__, self.acting)
        return [ship for ship in ships if ship.on_map]

    def with_ships(self, *ships: Ship) -> Self:
        changes = {ship.id: ship for ship in ships}
        if huggers := sorted({*self.huggers, *(ship.id for ship in ships if ship.perch)}):
            merged = {**self.ships, **changes}
            # The larger first, since a host can itself be hugging.
            for id in sorted(huggers, key=lambda id: -merged[id].size_modifier):
                merged[id] = changes[id] = self._carried(merged[id], merged)
            still = tuple(id for id in huggers if merged[id].perch)
            return self.but(ships=amended(self.ships, changes), huggers=still)
        return self.but(ships=amended(self.ships, changes))

    def _carried(self, ship: Ship, ships: Mapping[ShipId, Ship]) -> Ship:
        """A hugger rides along with its host, until one of them is gone or it leaves (phys.hug)."""
        host = ships.get(ship.perch.host) if ship.perch else None
        left = host and ship.at not in (host.at, self.ships.get(ship.id, ship).at)
        holds = ship.condition == "working" or (ship.perch and ship.perch.landed)
        if host is None or left or not (holds and host.in_sight and ship.in_sight):
            return ship.but(perch=None)
        return ship if ship.at == host.at else ship.but(at=host.at, came_from=host.came_from)
