"""What a rule set gives the engine and the general panels: steps, and plain data to show."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, TypeVar

from game.engine.battle import Battle, Order, Step
from game.engine.dice import Check
from game.engine.marks import HullSpot, Mark, Ring, Tone
from game.engine.ship import Crew, Ship, ShipId
from game.space.grid import Spot

if TYPE_CHECKING:
    from game.engine.table import Table

B = TypeVar("B", bound=Battle)
S = TypeVar("S", bound=Ship)


class Phase(NamedTuple):
    """A part of the turn in which ships are given orders."""

    name: str
    order: type[Order]
    # Whether one side of people must not watch another choose.
    secret: bool
    hint: str


def named(*names: str) -> list[tuple[object, str]]:
    """Choices that are shown as they are."""
    return [(name, name) for name in names]


class Figure(NamedTuple):
    """One value that a person can edit, by its dotted path in a ship, an order or the battle."""

    label: str
    path: str
    kind: Literal["number", "text", "switch", "choice", "list", "heading"] = "number"
    choices: Sequence[tuple[object, str]] = ()


class Option(NamedTuple):
    """An order that could be given, as the interface shows it."""

    # The same for the same choice on another ship, which lets a squadron take one order.
    key: str
    label: str
    order: Order
    rule: str
    help: str
    chosen: bool = False
    # Why it cannot be picked.
    illegal: str | None = None
    # What it would cost somebody.
    warning: str | None = None
    chance: float | None = None
    # For a gamble, the chance that it backfires.
    risk: float | None = None
    # What it would do, in a few words.
    effect: str = ""
    # Each outcome with its chance, and what they take for granted.
    odds: Sequence[tuple[str, float]] = ()
    assuming: str = ""
    checks: Sequence[Check] = ()
    # A second choice that picking it opens, or figures of its order to fill in first.
    variants: Sequence["Option"] = ()
    blanks: Sequence[Figure] = ()
    # A refinement of the option above it.
    minor: bool = False
    # Where on the foe's hull it can also be picked.
    spot: HullSpot | None = None
    # Whether opening it also gives the variant that it shows. One with odds always does.
    takes: bool = False
    # A line to go over its variants.
    caption: str = ""


def group(label: str, variants: list[Option]) -> Option:
    """One option that opens into several. It shows the figures of the one chosen, or the first legal one."""
    legal = [variant for variant in variants if not variant.illegal] or variants
    shown = next((variant for variant in legal if variant.chosen), legal[0])
    return shown._replace(
        key=label, label=label, variants=variants, blanks=(), spot=None, risk=None, minor=False
    )


class Cell(NamedTuple):
    text: str
    tone: Tone
    help: str


class Line(NamedTuple):
    """A row of a ship's card. With no value, a heading."""

    label: str
    value: str = ""
    tone: Tone = "plain"
    # A screen's place in the spectrum, to be drawn as a gauge.
    gauge: int | None = None
    help: str = ""
    # In place of a value: a row of boxes, as of a hull section's slots.
    cells: Sequence[Cell] = ()


class Switch(NamedTuple):
    """An optional rule."""

    id: str
    name: str
    heading: str
    line: str


class Switchboard(NamedTuple):
    """Optional rules, of which those that are on are listed at a path in the battle."""

    path: str
    switches: Sequence[Switch]
    presets: Mapping[str, Sequence[str]]
    # Why some cannot be turned on.
    unusable: Mapping[str, str]
    figures: Sequence[Figure] = ()


class GmTool(NamedTuple):
    """Something of a rule set's own that the GM can do to a ship or to the battle, or put on the map."""

    label: str
    on: Literal["ship", "spot", "battle"]
    blanks: Sequence[Figure]
    start: Mapping[str, object]
    # Given the ship's id or the spot, and the blanks as filled in.
    action: Callable[[Any, dict[str, Any]], Step]


class RuleSet(Generic[B, S]):
    """The defaults are those of a table with no rules at all."""

    id: ClassVar[str]
    name: ClassVar[str]
    short_name: ClassVar[str]
    phases: ClassVar[Mapping[str, Phase]] = {}
    # False where the game only stages the ships, so that distances on the map mean nothing.
    to_scale: ClassVar[bool] = True
    battle_type: type[B]
    ship_type: type[S]

    def turn(self) -> Sequence[Step]:
        """One turn's agenda."""
        raise NotImplementedError

    def commanders(self, battle: B, ship: S) -> Sequence[Crew]:
        """Who aboard gives this phase's order. Nobody, if the ship has no choice to make."""
        return ()

    def problem(self, view: B, ship: S, order: Order) -> str | None:
        """Why an order is illegal."""
        return None

    def repeat(self, view: B, ship: S, habit: Order | None, suggestion: Order) -> Order:
        """The draft for a person's ship, which was last given `habit` by hand. It spends nothing unasked."""
        return suggestion

    def holding_on(self, view: B, ship: S, draft: Any) -> Order:
        """A hugger's draft, changed to keep its perch."""
        held: Order = draft.but(hug=ship.perch)
        return held

    def options(self, view: B, ship: S, foe: S | None) -> Sequence[Option]:
        return ()

    def describe(self, view: B, ship: S, order: Order) -> str:
        return ""

    def reach(self, view: B, ship: S, foe: S | None) -> float:
        """How far a move plotted now may go; 0 where none can be."""
        return 0

    def lit_area(self, view: B, ship: S, foe: S | None) -> Ring | None:
        """Where a drag plots a move. It is around the ship, unless the ship is already going somewhere."""
        reach = self.reach(view, ship, foe)
        return Ring(ship.at, reach, kind="move") if reach else None

    def plot_facing(self, view: B, ship: S, facing: float) -> Order | None:
        """The ship's draft, turned that way. None where turning is no order, and so is the GM's doing."""
        return None

    def preview(self, view: B, ship: S, order: Order, selected: bool) -> Sequence[Mark]:
        """How a draft would fly, where that takes more than a line to the plotted spot."""
        return ()

    def plot(self, view: B, ship: S, foe: S | None, to: Spot) -> Order:
        """The ship's draft, with a move to `to`."""
        raise NotImplementedError

    def hazards(self, view: B, ship: S, to: Spot) -> str:
        """What a move would meet."""
        return ""

    def range_name(self, view: B, distance: float) -> str:
        return ""

    def range_between(self, view: B, ship: S, foe: S) -> str:
        distance = view.grid.distance(ship.at, foe.at)
        return ", ".join(filter(None, (view.grid.word(distance), self.range_name(view, distance))))

    def marks(self, view: B, selected: S | None, foe: S | None) -> Sequence[Mark]:
        return ()

    def notices(self, view: B) -> Sequence[str]:
        """States of the whole battle, for the top bar."""
        return ()

    def subtitle(self, view: B, ship: S) -> str:
        return ""

    def card(self, view: B, ship: S) -> Sequence[Line]:
        return ()

    def figures(self, battle: B, ship: S) -> Sequence[Figure]:
        return ()

    def settings(self, battle: B) -> Sequence[Figure]:
        return ()

    def switchboard(self, battle: B) -> Switchboard | None:
        return None

    def gm_tools(self, view: B) -> Sequence[GmTool]:
        return ()

    def mend(self, battle: B, ship: S) -> S:
        """Make an edited ship agree with itself, or raise ValueError saying why it cannot."""
        return ship

    def fresh(self, ship: S) -> S:
        """The ship with none of its relations to others, fit to be copied."""
        return ship

    def shift_screen(self, battle: B, ship: S, by: int) -> S:
        """The ship with a screen one color up or down."""
        raise NotImplementedError

    def wreck_radius(self, ship: S) -> int | None:
        """The size of the field that its wreck makes. None if its pieces are only for show."""
        return None if ship.length < 1 else 1 if ship.length < 2.4 else 2

    def swerve(self, battle: B, ship: S, other: S) -> Check | None:
        """The roll to dodge a collision, for a ship that can."""
        return None

    def collide(self, table: "Table[B]", ship: ShipId, other: ShipId | None, contact: Any) -> None:
        """Deal the damage of a collision, which with no `other` is with a rock."""

    def jolted(self, ship: S, kick: Spot) -> S:
        """The ship with its velocity changed, where it has one."""
        return ship

    def part(self, table: "Table[B]") -> None:
        """End every relation with a ship that has gone, been hidden or changed sides."""

    def placed(self, table: "Table[B]", ships: Sequence[ShipId]) -> None:
        """React to the GM having put ships somewhere else."""
