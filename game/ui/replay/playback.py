"""A place in a battle's past, and the ways to move it."""

from collections.abc import Iterator
from typing import NamedTuple

from game.engine.battle import Battle
from game.engine.events import Beat, Event, Explosion
from game.engine.reel import Frame, Reel
from game.engine.ship import ShipId

# How many events are looked through for kills between one frame and the next.
_SURVEYED_AT_ONCE = 1500


class Place(NamedTuple):
    turn: int
    frame: int = 0


class Kill(NamedTuple):
    event: Event
    color: str


def first_place(reel: Reel) -> Place:
    """In mid-battle, what people want to see again has only just happened."""
    turns = reel.turns
    return Place(turns[0] if reel.ending.verdict else max(turns[-1] - 1, turns[0]))


class Playback:
    """Whatever takes a viewer goes only by what that side saw, so that no count or gap tells of the rest."""

    def __init__(self, reel: Reel) -> None:
        self.reel = reel
        self.playing = False
        self.kills: dict[ShipId, Kill] = {}
        self._unsurveyed = iter(self.reel.turns)
        self.go(first_place(reel))

    def go(self, place: Place) -> None:
        self.frame: Frame = self.reel.frames(place.turn)[place.frame]
        self.place = place
        self.audience = self.reel.audience(self.battle)

    @property
    def battle(self) -> Battle:
        return self.frame.beat.battle

    def events(self) -> Iterator[Event]:
        """The log so far, newest first."""
        turn, number = self.place
        for frame in reversed(self.reel.frames(turn)[: number + 1]):
            yield from reversed(frame.beat.events)
        for earlier in reversed(range(self.reel.turns[0], turn)):
            yield from reversed(self.reel.events(earlier))

    @property
    def start(self) -> Place:
        return Place(self.reel.turns[0])

    @property
    def end(self) -> Place:
        last = self.reel.turns[-1]
        return Place(last, len(self.reel.frames(last)) - 1)

    def advance(self, viewer: str | None) -> list[Beat]:
        """Go on to the next beat that a viewer can see, and give the beats passed."""
        beats = []
        for place, frame in self._ahead():
            self.go(place)
            beats.append(frame.beat)
            if frame.shows(viewer):
                break
        return beats

    def has_more(self, viewer: str | None) -> bool:
        return self.place.turn < self.reel.turns[-1] or any(frame.shows(viewer) for _, frame in self._ahead())

    def beat_before(self, viewer: str | None) -> Place:
        turn = self.place.turn
        if passed := self._passed(viewer):
            return Place(turn, self._stops(turn, viewer)[passed - 1])
        return (
            Place(turn - 1, self._stops(turn - 1, viewer)[-1]) if turn - 1 in self.reel.turns else self.start
        )

    def turn_before(self, viewer: str | None) -> Place:
        """The start of this turn; or from there, of the one before."""
        return max(Place(self.place.turn - (not self._passed(viewer))), self.start)

    def turn_after(self) -> Place:
        return Place(self.place.turn + 1) if self.place.turn + 1 in self.reel.turns else self.end

    def stored_place(self) -> Place:
        """The nearest moment from which play can go on: only some of a turn's states are saved."""
        entry = self.frame.entry
        places = (
            Place(turn, number)
            for turn in (self.place.turn, self.place.turn - 1, self.place.turn + 1)
            if turn in self.reel.turns
            for number, frame in enumerate(self.reel.frames(turn))
            if frame.exact and frame.entry == entry
        )
        return next(places, self.place)

    def before_kill(self, kill: Kill, viewer: str | None) -> Place:
        """Where the volley that did it is about to be fired."""
        turn = kill.event.turn
        frames, stops = self.reel.frames(turn), self._stops(turn, viewer)
        fatal = next((n for n, stop in enumerate(stops) if kill.event in frames[stop].beat.events), 0)
        return Place(turn, stops[max(fatal - 2, 0)])

    def share(self, viewer: str | None) -> float:
        """How far along the timeline it is, from 0 to 1. Every turn is as long as every other."""
        turns, turn = self.reel.turns, self.place.turn
        steps = len(self._stops(turn, viewer)) - (turn == turns[-1])
        return (turn - turns[0] + (self._passed(viewer) / steps if steps else 1)) / len(turns)

    def place_at(self, share: float, viewer: str | None) -> Place:
        turns = self.reel.turns
        along = min(max(share, 0), 1) * len(turns)
        turn = turns[min(int(along), len(turns) - 1)]
        stops = self._stops(turn, viewer)
        step = round((along - (turn - turns[0])) * (len(stops) - (turn == turns[-1])))
        return Place(turn, stops[step]) if step < len(stops) else Place(turn + 1)

    def survey(self) -> bool:
        """Look a little further for kills, and say whether any were found."""
        ending, count, known = self.reel.ending, 0, dict(self.kills)
        for turn in self._unsurveyed:
            events = self.reel.events(turn)
            for event in events:
                ship = ending.ships.get(event.cue.ship) if isinstance(event.cue, Explosion) else None
                # A story explosion is a kill if its ship is gone, unless that came about out of sight.
                if ship and (
                    event.type == "destroyed"
                    or (ship.condition == "destroyed" and not (ship.hidden and event.seen_by is None))
                ):
                    self.kills[ship.id] = Kill(event, ending.sides[ship.side].color)
            count += len(events) + 10
            if count > _SURVEYED_AT_ONCE:
                break
        return self.kills != known

    def _ahead(self) -> Iterator[tuple[Place, Frame]]:
        start = self.place
        for turn in range(start.turn, self.reel.turns[-1] + 1):
            for number, frame in enumerate(self.reel.frames(turn)):
                if (turn, number) > start:
                    yield Place(turn, number), frame

    def _stops(self, turn: int, viewer: str | None) -> list[int]:
        return [n for n, frame in enumerate(self.reel.frames(turn)) if not n or frame.shows(viewer)]

    def _passed(self, viewer: str | None) -> int:
        """How many of this turn's beats have been seen, after its first."""
        return sum(0 < stop <= self.place.frame for stop in self._stops(self.place.turn, viewer))
