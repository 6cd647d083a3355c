"""The tables of a scenario file that every rule set shares."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from annotated_types import Interval, MinLen
from pydantic import AfterValidator, BeforeValidator, Field

from game.engine.battle import Badge
from game.engine.ship import Technique, Temper, within_caps
from game.files.pictures import NOSES
from game.files.reading import AS_LIST, AS_WORD, Entry, Label, Number, Place, Text, Whole, Word, nearest, word
from game.space.hulls import hull_names

_COLORS = {
    "blue": "#4db8ff",
    "red": "#ff5a4d",
    "green": "#5fe08a",
    "gold": "#ffc94d",
    "yellow": "#ffe14d",
    "orange": "#ff9a3d",
    "purple": "#c98bff",
    "pink": "#ff8ac2",
    "cyan": "#4de8e0",
    "white": "#e8eef5",
    "grey": "#9aa5b1",
    "gray": "#9aa5b1",
    "black": "#14121c",
}


def _color(text: str) -> str:
    if re.fullmatch("#?[0-9a-f]{6}", text):
        return "#" + text[-6:]
    if text not in _COLORS:
        raise ValueError(f"“{text}” is not a color. Write it like #4db8ff, or as one of {', '.join(_COLORS)}")
    return _COLORS[text]


def _hull(name: str) -> str:
    if name not in hull_names():
        raise ValueError(f"there is no hull “{name}”. {nearest(name, hull_names())}")
    return name


def _nose(value: Any) -> Any:
    if isinstance(way := word(value), str) and way.isalpha():
        if way not in NOSES:
            raise ValueError(f"needs degrees, or one of {', '.join(NOSES)}")
        return NOSES[way]
    return way.removesuffix("°") if isinstance(way, str) else way


FileName = Annotated[str, AfterValidator(str.strip)]
Color = Annotated[Word, AfterValidator(_color)]
Skill = Annotated[Whole, Interval(ge=1, le=40)]
Labels = Annotated[tuple[Label, ...], AS_LIST]
Player = Annotated[Literal["player", "gm", "bot"], AS_WORD]
Dice = Annotated[Literal["app", "real"], AS_WORD]


class Skills(Entry):
    piloting: Skill | None = None
    gunner: Skill | None = None
    engineer: Skill | None = None
    perception: Skill | None = None
    artillery: Skill | None = None
    ew: Skill | None = None
    force_screens: Skill | None = None
    tactics: Skill | None = None
    shiphandling: Skill | None = None
    navigation: Skill | None = None
    sensors: Skill | None = None
    spacer: Skill | None = None
    basic_speed: Annotated[Number, Interval(ge=0, le=40)] | None = None


class TechniqueEntry(Entry):
    bonus: Annotated[Whole, Interval(ge=0)]
    name: Label | None = None


def _techniques(entries: dict[str, TechniqueEntry]) -> Mapping[str, Technique]:
    return within_caps(
        {kind: Technique(bonus=one.bonus, name=one.name or "") for kind, one in entries.items()}
    )


# Just its bonus, or a table with its name too.
_Technique = Annotated[TechniqueEntry, BeforeValidator(lambda v: v if isinstance(v, dict) else {"bonus": v})]


class CrewEntry(Skills):
    name: Label
    stations: Labels = ()
    traits: Labels = ()
    techniques: Annotated[dict[Word, _Technique], AfterValidator(_techniques)] = {}
    major: bool | None = None
    seat: Player | None = None
    dice: Dice = "app"


class ShipEntry(Skills):
    name: Label | None = None
    design: str | None = None
    # A design's one line in the library.
    about: Text = ""
    side: Label | None = None
    count: Annotated[Whole, Interval(ge=1)] = 1
    at: Place | None = None
    facing: Number | None = None
    hull: Annotated[Word, AfterValidator(_hull)] | None = None
    picture: FileName | None = None
    nose: Annotated[Number, BeforeValidator(_nose)] = NOSES["up"]
    length: Annotated[Number, Interval(ge=0.1, le=12)] | None = None
    color: Color | None = None
    station: bool = False
    disabled: bool = False
    hidden: bool = False
    withheld: bool = False
    arrives: Annotated[Whole, Interval(ge=1, le=10_000)] = 1
    temper: Annotated[Temper, AS_WORD] = "steady"
    notes: Text = ""
    markers: Labels = ()
    crew: Annotated[tuple[CrewEntry, ...], AS_LIST, Field(max_length=100)] = ()
    seat: Player | None = None
    dice: Dice = "app"


class MapEntry(Entry):
    kind: Annotated[Literal["hex", "free"], AS_WORD] = "hex"
    hexes: Annotated[Literal["pointy", "flat"], AS_WORD] = "pointy"
    backdrop: Annotated[Literal["deep", "ember", "verdant", "violet", "frost"], AS_WORD] = "deep"
    picture: FileName | None = None
    picture_at: Place = (0, 0)
    picture_width: Annotated[Number, Interval(ge=0.1, le=10_000)] = 40
    picture_turn: Number = 0
    picture_dim: Annotated[Number, Interval(ge=0, le=1)] = 0.3


class SideEntry(Entry):
    name: Label
    color: Color | None = None
    badge: Annotated[Badge, AS_WORD] | None = None
    allies: Labels = ()
    seat: Player | None = None
    dice: Dice = "app"


class FieldEntry(Entry):
    name: Label | None = None
    kind: Annotated[Literal["asteroids", "debris", "nebula", "rock", "planet"], AS_WORD] = "asteroids"
    at: Place | None = None
    spots: Annotated[tuple[Place, ...], MinLen(1), Field(max_length=500)] | None = None
    radius: Annotated[Number, Interval(ge=0, le=50)] = 1
    density: Annotated[Literal["sparse", "dense", "packed"], AS_WORD] = "sparse"
    drift: Place = (0, 0)
    size: Annotated[Whole, Interval(ge=0, le=15)] = 6


class GoalEntry(Entry):
    side: Label
    kind: Annotated[Literal["destroy", "protect", "reach", "escape", "survive"], AS_WORD]
    ships: Labels = ()
    at: Place | None = None
    radius: Annotated[Number, Interval(ge=0, le=100)] = 2
    turns: Annotated[Whole, Interval(ge=1)] | None = None
    text: Text = ""


class ScenarioEntry(Entry):
    name: Label | None = None
    # One line for the gallery.
    about: Text = ""
    briefing: Text = ""
    notes: Text = ""
    rules: Word = "socs"
    universe: str = "plain"
    party: Label | None = None
    map: MapEntry = MapEntry.model_construct()
    options: dict[str, Any] = {}
    sides: tuple[SideEntry, ...] = ()
    ships: tuple[dict[str, Any], ...] = ()
    fields: Annotated[tuple[FieldEntry, ...], Field(max_length=200)] = ()
    goals: tuple[GoalEntry, ...] = ()
