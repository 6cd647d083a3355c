"""A battle's past, a turn at a time, for the replay and the report. It only reads."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from game.engine.audience import audience
from game.engine.battle import Battle
from game.engine.events import Beam, Beat, Event
from game.engine.history import History
from game.engine.orders import commit
from game.engine.retell import retold
from game.engine.ship import Ship

# Reading a state costs by the ship, so a turn of a large battle is told from fewer of its states.
_SHIPS_READ_A_TURN = 200


class Frame(NamedTuple):
    beat: Beat
    # The ships that it moves, turns or changes with no word said.
    stirred: tuple[Ship, ...]
    # The entry from which play can go on, and whether that is this very moment.
    entry: int
    exact: bool

    def shows(self, viewer: str | None) -> bool:
        """Whether there is anything in it for a side, or for the GM, to see."""
        battle = self.beat.battle
        return any(
            viewer is None or event.seen_by is None or viewer in event.seen_by for event in self.beat.events
        ) or any(
            viewer is None or not ship.hidden or (viewer in battle.sides and battle.allied(viewer, ship.side))
            for ship in self.stirred
        )


class Reel:
    """The entries that led to the present: nothing undone or re-rolled. It keeps only a few turns in hand."""

    def __init__(self, history: History) -> None:
        self._history = history
        line = list(history.line())[::-1]
        prepared = self._preparation(line)
        self._prepared, self._line = line[: prepared + 1], line[prepared:]
        self._turns = [history.links[index].turn for index in self._line]
        self._state = lru_cache(8)(self._read_state)
        self._stretch = lru_cache(8)(self._read_stretch)
        self.frames = lru_cache(4)(self._read_turn)
        self.opening, self.ending = self._state(0), self._state(len(self._line) - 1)
        self.turns = range(self.opening.turn, self.ending.turn + 1)

    def audience(self, *moments: Battle) -> str:
        """A side's secrets are shown only if it had the room to itself at first, then, and at last."""
        sides = {audience(battle) for battle in (self.opening, self.ending, *moments)}
        return sides.pop() if len(sides) == 1 else ""

    def events(self, turn: int) -> list[Event]:
        """One turn's, oldest first, without the cost of reading its states."""
        told = (event for place in self._places(turn) for event in self._events(place))
        return [event for event in told if max(event.turn, self.turns[0]) == turn]

    def _places(self, turn: int) -> range:
        """A turn's last moments may be in the entry that begins the next."""
        first, next_turns = bisect_left(self._turns, turn), bisect_left(self._turns, turn + 1)
        return range(first, min(next_turns + 1, len(self._line)))

    def _events(self, place: int) -> Sequence[Event]:
        if place:
            return self._history.entry(self._line[place]).events
        events = [event for index in self._prepared for event in self._history.entry(index).events]
        # What was said before a ship was hidden may name it.
        hides = any(ship.hidden or ship.withheld for ship in self.opening.ships.values())
        return [e._replace(seen_by=()) if hides and e.type != "turn" else e for e in events]

    def _preparation(self, line: Sequence[int]) -> int:
        """The place of the last edit made before play began. A ship added and then hidden was never there."""
        last = 0
        for place, index in enumerate(line):
            link, actions, events = self._history.entry(index)
            edit = _is_edit(events)
            if (
                link.turn != self._history.links[line[0]].turn
                or any(action.name == commit.name for action in actions)
                or (actions and events and not edit)
                or any(isinstance(event.cue, Beam) for event in events)
            ):
                break
            last = place if edit else last
        return last

    def _read_state(self, place: int) -> Battle:
        return self._history.peek(self._line[place]).but(orders={}, habits={})

    def reading(self, turn: int) -> Iterator[None]:
        """Read what `frames` will need, a slice at a time."""
        for start, end in self._stretches(turn):
            for place in (max(start, 0), end):
                self._state(place)
                yield
            self._stretch(start, end)
            yield

    def _stretches(self, turn: int) -> list[tuple[int, int]]:
        places = self._places(turn)
        own = [place for place in places if self._turns[place] == turn]
        # The entry that begins a turn stands alone, since the turn before reads it too.
        ends = sorted({places[0], *self._stops(own[1:]), *own[-1:], places[-1]})
        return list(zip([places[0] - 1, *ends], ends, strict=False))

    def _read_turn(self, turn: int) -> list[Frame]:
        frames = [frame for start, end in self._stretches(turn) for frame in self._stretch(start, end)]
        return [frame for frame in frames if frame.beat.battle.turn == turn] or frames[-1:]

    def _stops(self, places: Sequence[int]) -> list[int]:
        """The entries whose states are worth reading. A run of the GM's edits counts as one."""
        told = [(place, _is_edit(events)) for place in places if (events := self._events(place))]
        stops = [
            place
            for (place, edit), (_, edit_next) in zip(told, [*told[1:], (0, False)], strict=False)
            if not (edit and edit_next)
        ]
        most = max(_SHIPS_READ_A_TURN // max(len(self.ending.ships), 1), 1)
        return stops[:: -(len(stops) // (most + 1) + 1)]

    def _read_stretch(self, start: int, end: int) -> list[Frame]:
        if end == 0:
            return [Frame(Beat(tuple(self._events(0)), self.opening), (), self._line[0], True)]
        before = self._state(start)
        events = [event for place in range(start + 1, end + 1) for event in self._events(place)]
        beats = retold(before, events, self._state(end))
        return list(self._frames(before, beats, self._line[start], self._line[end]))

    @staticmethod
    def _frames(before: Battle, beats: Sequence[Beat], start: int, end: int) -> Iterator[Frame]:
        after = beats[-1].battle
        # A turn that has only just begun is taken up from the stretch's end, where it waits for orders.
        unfought = bool(after.agenda) and after.turn > before.turn
        for beat in beats:
            ships = beat.battle.ships
            stirred = tuple(
                ship
                for id, ship in (ships.items() if ships is not before.ships else ())
                if ship is not (old := before.ships.get(id)) and (not old or _looks(old) != _looks(ship))
            )
            last = beat is beats[-1]
            yield Frame(
                beat, stirred, end if last or (unfought and beat.battle.turn == after.turn) else start, last
            )
            before = beat.battle


def _is_edit(events: Sequence[Event]) -> bool:
    return bool(events) and all(event.type == "gm" for event in events)


def _looks(ship: Ship) -> object:
    return ship.at, ship.facing, ship.condition, ship.hidden
