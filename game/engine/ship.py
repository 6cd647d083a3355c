"""A ship and its people, as far as every rule set agrees on them."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field

from game.engine.dice import Check, Modifier
from game.frozen import Frozen
from game.space.grid import Point, Spot, arc_of

ShipId = str
Condition = Literal["working", "disabled", "surrendered", "destroyed", "withdrawn", "docked", "removed"]
Temper = Literal["cautious", "steady", "reckless"]
Name = Annotated[str, Field(min_length=1, max_length=80)]
Skill = Annotated[int, Field(ge=1, le=40)]

DEFAULT_SKILLS = {"piloting": 12, "gunner": 12, "engineer": 10, "perception": 12}
DEFAULT_SKILLS |= {"artillery": 12, "ew": 12, "force_screens": 12}
DEFAULT_SKILLS |= {"tactics": 12, "shiphandling": 12, "navigation": 12, "sensors": 12, "spacer": 12}
# How far each can be raised over Piloting (cine.techniques).
TECHNIQUES = {"aggressive": 2, "ambush": 3, "escape": 4, "evasive": 4, "reversal": 3}


def skill_name(skill: str) -> str:
    return "Electronic Warfare" if skill == "ew" else skill.replace("_", " ").title()


class Seat(Frozen):
    """Who plays a side, a ship or one crew member, and with which dice."""

    by: Literal["player", "gm", "bot"] = "bot"
    dice: Literal["app", "real"] = "app"


BOT = Seat.model_construct()


class Technique(Frozen):
    bonus: Annotated[int, Field(ge=0)]
    # What its owner calls it.
    name: Annotated[str, Field(max_length=80)] = ""


def within_caps(techniques: Mapping[str, Technique]) -> Mapping[str, Technique]:
    for kind, technique in techniques.items():
        if kind not in TECHNIQUES:
            raise ValueError(f"there is no technique “{kind}”. They are {', '.join(TECHNIQUES)}")
        if technique.bonus > TECHNIQUES[kind]:
            raise ValueError(f"{kind} can be at most +{TECHNIQUES[kind]} over Piloting")
    return techniques


class Crew(Frozen):
    name: Name
    # False for the plain crew that `piloting` and `gunner` stand for.
    named: bool = True
    major: bool = False
    # "pilot", "gunner", "engineer", or the name of one weapon.
    stations: tuple[str, ...] = ()
    skills: Mapping[str, Skill] = {}
    basic_speed: float = 5
    traits: tuple[str, ...] = ()
    techniques: Annotated[Mapping[str, Technique], AfterValidator(within_caps)] = {}
    luck_spent: bool = False
    fate: Literal["aboard", "escaped", "dead"] = "aboard"
    seat: Seat | None = None

    def skill(self, name: str) -> int:
        return self.skills.get(name) or DEFAULT_SKILLS[name]

    def has(self, trait: str) -> bool:
        return any(one.casefold() == trait for one in self.traits)


class Look(NamedTuple):
    """What the map shows of a ship's state."""

    # Each screen's place in the battle's spectrum, outermost first. The last place is burnt out; None is off.
    screens: tuple[int | None, ...] = ()
    # From 0, unmarked, to 1, a hulk.
    harm: float = 0
    burning: bool = False
    engines: bool = True
    # A word or two each, to stand by its name.
    badges: tuple[str, ...] = ()


class Perch(Frozen):
    """A small ship's place against a big one's hull (phys.hug). It rides along, in its host's spot."""

    host: ShipId
    # On a hull one unit long, nose at (0.5, 0).
    at: Point
    landed: bool = False


class Ship(Frozen):
    # What a side may know of any ship in its sight. A rule set's ships add to it.
    PUBLIC: ClassVar[frozenset[str]] = frozenset(
        {"id", "name", "side", "squadron", "at", "came_from", "facing", "hull", "length", "hidden"}
        | {"withheld", "condition", "crew", "markers", "seat", "bot_turn", "perch", "scars", "station"}
        | {"color", "temper"}
    )

    id: ShipId
    name: Name
    side: str
    squadron: str = ""
    at: Spot = (0, 0)
    # Where its last move began, which gives its wreck a velocity. None if it did not move.
    came_from: Spot | None = None
    facing: float = 0
    hull: str = "dart"
    # Of its trim, where that is not its side's.
    color: Annotated[str, Field(pattern="^#[0-9a-fA-F]{6}$")] | None = None
    # In hex widths.
    length: Annotated[float, Field(ge=0.1, le=12)] = 0.7
    # A station is solid.
    station: bool = False
    hidden: bool = False
    # Other sides see stand-ins for its figures.
    withheld: bool = False
    notes: str = ""
    condition: Condition = "working"
    crew: tuple[Crew, ...] = ()
    markers: tuple[str, ...] = ()
    perch: Perch | None = None
    # Where stray shots have marked its hull, in the same terms as a perch.
    scars: tuple[Point, ...] = ()
    # The GM's, added to each of its rolls.
    modifiers: tuple[Modifier, ...] = ()
    seat: Seat | None = None
    # How a bot flies it.
    temper: Temper = "steady"
    # The one turn for which the GM has lent it to the bot.
    bot_turn: int = 0

    @property
    def on_map(self) -> bool:
        return self.condition in ("working", "disabled", "surrendered")

    @property
    def in_sight(self) -> bool:
        """Whether counts, random picks, goals and foes take it in (battle.hidden)."""
        return not self.hidden and self.on_map

    @property
    def counter(self) -> Spot:
        """Where it will be after the next move, if nothing changes its course."""
        return self.at

    @property
    def carrier(self) -> ShipId | None:
        """The ship in whose hangar it is, under rules that have hangars."""
        return None

    @property
    def majors(self) -> list[Crew]:
        return [person for person in self.crew if person.major and person.fate == "aboard"]

    @property
    def hull_left(self) -> int | None:
        """Its hit points, under rules that count them."""
        return getattr(self, "hit_points", None)

    @property
    def armed(self) -> bool:
        return True

    @property
    def solid(self) -> bool:
        """Whether it blocks fire and flight (phys.solids)."""
        return self.station

    @property
    def size_modifier(self) -> int:
        """Its SM, or what cover and hugging take that to be."""
        return 5

    def section_facing(self, bearing: float) -> Literal["front", "central", "rear"]:
        return arc_of(self.facing, bearing, 60)

    def at_station(self, *stations: str) -> Crew:
        """Who has the first of `stations` that is manned. Failing that, whoever is left aboard."""
        aboard = [person for person in self.crew if person.fate == "aboard"]
        for station in stations:
            for person in aboard:
                if station in person.stations:
                    return person
        return aboard[0] if aboard else NOBODY

    def check(self, key: str, rule: str, why: str, person: Crew, skill: str, *modifiers: Modifier) -> Check:
        """A roll by someone aboard, with the GM's modifiers and without those that come to nothing."""
        kept = tuple([modifier for modifier in (*modifiers, *self.modifiers) if modifier.value])
        return Check(key, rule, self.id, person.name, why, skill_name(skill), person.skill(skill), kept)

    def look(self) -> Look:
        return Look(harm=0.8, engines=False) if self.condition == "disabled" else Look()

    def stand_in(self) -> Self:
        """The ship as a side that is not told its figures must imagine it."""
        return self.but(
            crew=tuple(person.but(skills={}, traits=(), techniques={}, basic_speed=5) for person in self.crew)
        )


NOBODY = Crew.model_construct(name="Autopilot", named=False)
