"""One window's picture of a battle: a stage and a log that trail the rules, through one pair of eyes."""

from collections.abc import Container, Iterable, Sequence
from itertools import islice
from typing import Any, Protocol

from game.engine.battle import Battle
from game.engine.events import Beam, Beat, Event
from game.engine.marks import Course, Mark, Ring
from game.engine.ruleset import RuleSet
from game.engine.session import Session
from game.engine.ship import Ship, ShipId
from game.engine.views import beat_for, events_for, gm_view, side_view
from game.render.camera import Camera
from game.render.painter import MapPainter
from game.render.stage import Stage
from game.rules.common.collisions import in_the_line, in_the_way
from game.space.grid import Point

LOG_PAGE = 120


class Source(Protocol):
    """A battle's history, or a place in its replay."""

    @property
    def battle(self) -> Battle: ...

    def events(self) -> Iterable[Event]:
        """Newest first."""


class Show:
    def __init__(self, session: Session, viewer: str | None) -> None:
        self.source: Source = session.history
        # The side through whose eyes it looks; None for the GM's.
        self.viewer = viewer
        self.stage = Stage(self.view_of(session.battle))
        self.camera = Camera((1, 1))
        self.painter = MapPainter()
        self.log_limit = LOG_PAGE
        self.log_is_cut = False
        # Oldest first.
        self.log: list[Event] = []
        self.jump(session.battle)

    def view_of(self, battle: Battle) -> Battle:
        return gm_view(battle, None) if self.viewer is None else side_view(battle, self.viewer)

    def look_as(self, viewer: str | None, battle: Battle, coming: Sequence[Event] = ()) -> None:
        if viewer != self.viewer:
            self.viewer = viewer
            self.jump(battle, coming)

    def jump(self, battle: Battle, coming: Sequence[Event] = ()) -> None:
        """Show `battle` at once. `coming` are the history's newest events, yet to be played."""
        self.stage.snap(self.view_of(battle))
        told: Iterable[Event] = (
            event for event in islice(self.source.events(), len(coming), None) if event.text
        )
        if (viewer := self.viewer) is not None:
            told = (seen for event in told for seen in events_for([event], battle, viewer))
        self.log = self._page(told)

    def play(self, beats: Sequence[Beat]) -> list[Beat]:
        viewer = self.viewer
        seen = [
            b._replace(battle=gm_view(b.battle, None)) if viewer is None else beat_for(b, viewer)
            for b in beats
        ]
        self.stage.play(_with_rolls_held_back(seen))
        return seen

    def tick(self, now: float) -> bool:
        """Whether anything has landed."""
        before = self.stage.battle
        return self._note(self.stage.tick(now)) or self.stage.battle is not before

    def moving(self, now: float) -> bool:
        """Whether the picture needs frames at the full rate."""
        return self.camera.tick(now) or self.stage.lively or not self.painter.settled

    def skip(self) -> None:
        self._note(self.stage.skip())

    def read_further_back(self) -> None:
        self.log_limit += LOG_PAGE
        self.jump(self.source.battle)

    def _page(self, newest_first: Iterable[Event]) -> list[Event]:
        """As much of the log as is kept, oldest first. What is folded away takes up no lines."""
        page, lines = [], 0
        for event in newest_first:
            lines += not event.folded
            if lines > self.log_limit:
                break
            page.append(event)
        self.log_is_cut = lines > self.log_limit or (self.log_is_cut and lines == self.log_limit)
        return page[::-1]

    def _note(self, landed: Sequence[Event]) -> bool:
        if landed:
            self.log = self._page(reversed([*self.log, *(event for event in landed if event.text)]))
        return bool(landed)


def _with_rolls_held_back(beats: Sequence[Beat]) -> list[Beat]:
    """Rolls made ahead of their volley join it, so that the log gives no hit away before its beam lands."""
    merged: list[Beat] = []
    for beat in beats:
        if any(isinstance(event.cue, Beam) for event in beat.events):
            while merged and all(event.rolled for event in merged[-1].events):
                beat = Beat((*merged.pop().events, *beat.events), beat.battle)
        merged.append(beat)
    return merged


def standing_marks(
    rules: RuleSet[Any, Any],
    view: Battle,
    selected: ShipId | None,
    foe: ShipId | None,
    dragged: Container[ShipId] = (),
) -> list[Mark]:
    marks: list[Mark] = [
        Ring(goal.at, goal.radius, f"Goal: {goal.side}", "goal") for goal in view.goals if goal.at
    ]
    ship, other = (
        one if (one := view.ships.get(id or "")) and one.on_map else None for id in (selected, foe)
    )
    if ship and ship.id in view.orders and (area := rules.lit_area(view, ship, other)):
        marks.append(area)
    for id, order in view.orders.items():
        marks += rules.preview(view, view.ships[id], order, id == selected) if id not in dragged else ()
    marks += rules.marks(view, ship, other)
    if ship and ship.id not in dragged:
        marks += obstacles(rules, view, ship, marks)
        marks += in_the_line(view, ship, other) if other else ()
    return marks


def obstacles(rules: RuleSet[Any, Any], view: Battle, ship: Ship, marks: Iterable[Mark]) -> list[Mark]:
    """What lies on the course that some marks show for a ship."""
    ends = [mark.end for mark in marks if isinstance(mark, Course) and mark.ship == ship.id]
    return [*in_the_way(view, rules, ship, ends[0])] if ends else []


def extent(view: Battle, only: Iterable[ShipId] | None = None) -> list[Point]:
    """Points that frame some ships; or else all of them, and the goals."""
    ships = view.ships.values() if only is None else [view.ships[id] for id in only if id in view.ships]
    discs = [(ship.at, ship.length / 2) for ship in ships if ship.on_map]
    discs += [(goal.at, goal.radius / 2) for goal in view.goals if goal.at and only is None]
    discs += [(ship.counter, 0) for ship in ships if ship.on_map]
    centers = ((view.grid.point(spot), radius) for spot, radius in discs)
    return [(x + way * radius, y + way * radius) for (x, y), radius in centers for way in (-1, 1)]
