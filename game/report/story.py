"""What the report tells. The players' edition is gathered from their views, and from nothing else."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from game.engine.battle import Battle, Side
from game.engine.dice import OUTCOMES, Roll
from game.engine.events import Beam, Event
from game.engine.history import History
from game.engine.reel import Reel
from game.engine.ship import Ship, ShipId
from game.engine.views import events_for, gm_view, side_view
from game.report.chart import Chart, chart_of
from game.rules import RULE_SETS

MOST_MAPS, FEWEST_MAPS = 60, 8
# Over all the maps.
_MOST_SHIPS_DRAWN = 4000
_ROLLS_SHOWN = 5
_MOST_HEADLINES = 9
_NOT_ATTACKS = ("point defense", "tractor", "shears")


@dataclass
class Fate:
    """A ship as it was last seen, and what it did."""

    ship: Ship
    subtitle: str = ""
    # The turn in which it was last seen, and that in which it came to its condition.
    seen: int = 0
    since: int = 0
    in_sight: bool = True
    attacks: int = 0
    hits: int = 0
    # Who hit it in the turn that it was lost.
    struck_by: Sequence[str] = ()

    @property
    def state(self) -> str:
        ship = self.ship
        if not self.in_sight and (ship.on_map or ship.condition == "docked"):
            return "unseen"
        look = ship.look()
        return "damaged" if ship.condition == "working" and (look.harm or look.burning) else ship.condition


class Force(NamedTuple):
    side: Side
    fates: list[Fate]
    states: Counter[str]


class Throw(NamedTuple):
    turn: int
    roll: Roll
    ship: str
    why: str
    # Empty for a plain crew.
    who: str
    color: str


class Scene(NamedTuple):
    """A map, with the news since the one before. Turn 0 is the opening."""

    turn: int
    chart: Chart
    headlines: Sequence[Event]
    more: int
    attacks: int
    hits: int


@dataclass
class Story:
    view: Battle
    turns: range
    scenes: list[Scene] = field(default_factory=list)
    fates: dict[ShipId, Fate] = field(default_factory=dict)
    sides: dict[str, Side] = field(default_factory=dict)
    best: list[Throw] = field(default_factory=list)
    worst: list[Throw] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)
    log: dict[int, list[Event]] = field(default_factory=dict)
    # Each hull that is drawn, by the number that the page knows it by.
    hulls: dict[str, int] = field(default_factory=dict)

    @property
    def rules(self) -> str:
        return RULE_SETS[self.view.rules].name

    @property
    def to_scale(self) -> bool:
        return RULE_SETS[self.view.rules].to_scale

    @property
    def forces(self) -> list[Force]:
        forces = []
        for side in sorted(self.sides.values(), key=lambda side: side.name != self.view.party):
            fates = [fate for fate in self.fates.values() if fate.ship.side == side.name]
            fates.sort(key=lambda fate: _billing(fate.ship))
            forces += [Force(side, fates, Counter(fate.state for fate in fates))] if fates else []
        return forces

    def color(self, ship: Ship) -> str:
        return ship.color or self.sides[ship.side].color


def story_of(history: History, *, gm: bool) -> Story:
    reel = Reel(history)
    # If players were rivals at any time, it is told again with only what they all knew.
    story = _told(reel, None if gm else reel.audience()) or _told(reel, "")
    assert story
    return story


def _told(reel: Reel, viewer: str | None) -> Story | None:
    def view_of(battle: Battle) -> Battle:
        return gm_view(battle, None) if viewer is None else side_view(battle, viewer)

    story, view = Story(view_of(reel.ending), reel.turns), view_of(reel.opening)
    mapped = _mapped_turns(reel.turns, len(story.view.ships))
    _note_ships(story, view, ())
    story.scenes.append(Scene(0, chart_of(view, view, (), opening=True), (), 0, 0, 0))
    news: list[Event] = []
    for turn in reel.turns:
        beats = [frame.beat for frame in reel.frames(turn)]
        if viewer and reel.audience(beats[-1].battle) != viewer:
            return None
        events = [
            event
            for told, battle in beats
            for event in (told if viewer is None else events_for(told, battle, viewer))
        ]
        before, view = view, view_of(beats[-1].battle)
        attacks = list(_attacks(events, view))
        _note_ships(story, view, attacks)
        _note_rolls(story, events)
        story.log[turn] = [event for event in events if event.text and event.type != "turn"]
        news += filter(_is_news, story.log[turn])
        if turn in mapped:
            shown = sorted(news, key=lambda event: event.type not in ("end", "destroyed"))[:_MOST_HEADLINES]
            headlines = sorted(shown, key=news.index)
            hits = sum(beam.result == "hit" for beam in attacks)
            chart = chart_of(before, view, attacks)
            story.scenes.append(Scene(turn, chart, headlines, len(news) - len(shown), len(attacks), hits))
            news = []
    return story


def _mapped_turns(turns: range, ships: int) -> set[int]:
    """Every turn; or as many as there is room for, evenly spread from the first to the last."""
    most = min(max(_MOST_SHIPS_DRAWN // max(ships, 1), FEWEST_MAPS), MOST_MAPS)
    return {turns[round(number * (len(turns) - 1) / (most - 1))] for number in range(most)}


def _attacks(events: Sequence[Event], view: Battle) -> Iterator[Beam]:
    for event in events:
        if isinstance(beam := event.cue, Beam) and beam.style not in _NOT_ATTACKS:
            yield from [beam] if beam.source in view.ships and beam.target in view.ships else ()


def _is_news(event: Event) -> bool:
    spoken = event.cue is not None and event.cue.show not in ("beam", "shake")
    return event.type in ("destroyed", "end", "radio") or (
        not (event.rolled or event.folded)
        and event.type != "gm"
        and (spoken or event.rule in ("battle.fate", "battle.end"))
    )


def _note_ships(story: Story, view: Battle, attacks: Sequence[Beam]) -> None:
    rules = RULE_SETS[view.rules]
    story.sides |= view.sides
    strikers: defaultdict[ShipId, dict[str, None]] = defaultdict(dict)
    for beam in attacks:
        if beam.result == "hit":
            strikers[beam.target][view.ships[beam.source].name] = None
    for id, fate in story.fates.items():
        fate.in_sight = id in view.ships
    for id, ship in view.ships.items():
        fate = story.fates.get(id) or story.fates.setdefault(id, Fate(ship, since=view.turn))
        if fate.ship.condition != ship.condition:
            fate.since, fate.struck_by = view.turn, list(strikers[id])
        fate.ship, fate.seen, fate.subtitle = ship, view.turn, rules.subtitle(view, ship)
        story.hulls.setdefault(ship.hull, len(story.hulls))
    for beam in attacks:
        story.fates[beam.source].attacks += 1
        story.fates[beam.source].hits += beam.result == "hit"


def _note_rolls(story: Story, events: Sequence[Event]) -> None:
    for event in events:
        if event.rolled and (fate := story.fates.get(event.rolled.check.ship)):
            (_, check, roll), ship = event.rolled, fate.ship
            who = check.who if any(one.named and one.name == check.who for one in ship.crew) else ""
            throw = Throw(event.turn, roll, ship.name, check.why, who, story.sides[ship.side].color)
            (story.best if roll.succeeded else story.worst).append(throw)
            story.outcomes[roll.outcome] += 1
    story.best = sorted(story.best, key=_rank)[:_ROLLS_SHOWN]
    story.worst = sorted(story.worst, key=_rank, reverse=True)[:_ROLLS_SHOWN]


def _rank(throw: Throw) -> tuple[int, int, int]:
    """Of equal totals, the best beat the longest odds, and the worst threw away the surest thing."""
    return OUTCOMES.index(throw.roll.outcome), throw.roll.total, throw.roll.target


def _billing(ship: Ship) -> tuple[object, ...]:
    """Heroes first, and then the largest. Number 2 comes before number 10."""
    major, named = any(one.major for one in ship.crew), any(one.named for one in ship.crew)
    return not major, not named, -ship.length, ship.squadron or ship.name, len(ship.name), ship.name
