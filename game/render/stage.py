"""The show that trails the rules, so that nothing gives a hit away before its beam lands."""

import math
from collections import Counter, deque
from collections.abc import Iterable
from typing import Any, NamedTuple

from game.engine.battle import Battle
from game.engine.events import Banner, Beam, Beat, Callout, Event, Explosion, Impact, Skid
from game.engine.ship import Look, Ship, ShipId
from game.render.easing import ease, seed_of
from game.render.flights import Flight, Pose, poses, poses_after, stowed
from game.render.shows import (
    BLASTS,
    COLLAPSE_SECONDS,
    DEPARTURE_SECONDS,
    DRIFT_SECONDS,
    LANDING,
    TRAIL_SECONDS,
    Departure,
    Shift,
    Show,
    cast_of,
    delay,
    fuse,
    missiles_of,
    timing,
)
from game.space.grid import Point

# Real seconds between one beat's flash and the next's, at any speed: fewer than three a second.
FLASH_GAP = 0.4
# Added for each further flash within one beat, since those come close together.
SECOND_FLASH = 0.65
# Between one shot of a volley and the next, and between its first and its last.
STAGGER, LONGEST_VOLLEY = 0.09, 0.4
STILL_SECONDS = 0.8
SHUFFLE_SECONDS = 0.35
HANGAR_SECONDS = 0.8


class _Playing(NamedTuple):
    beat: Beat
    poses: dict[ShipId, Pose]
    lands: float


def _mark(event: Event) -> object:
    """The same for cues that do the same to the same ship."""
    cue = event.cue
    return cue and (cue.show, cast_of(cue)[:1], isinstance(cue, Beam) and cue.result in LANDING)


class Stage:
    def __init__(self, battle: Battle) -> None:
        self.speed: float = 1
        self.held = False
        self.reduced_motion = False
        # The events whose cues began in the last tick.
        self.started: list[Event] = []
        # Seconds of show so far.
        self.time = 0.0
        self._now: float | None = None
        # By identity. Each entry keeps its ship alive.
        self._looks: dict[int, tuple[Ship, Look]] = {}
        self.snap(battle)

    def snap(self, battle: Battle) -> None:
        """Show `battle` at once, and drop whatever was queued or playing."""
        self.battle = battle
        self.shows: list[Show[Any]] = []
        self.flights: dict[ShipId, Flight] = {}
        # Salvos on their way from one spot to the next.
        self.glides: dict[str, Flight] = {}
        # Where each ship rests. One that has left the map keeps its last pose.
        self.poses = poses(battle)
        self._queue: deque[Beat] = deque()
        self._playing: _Playing | None = None
        # The next beat and its flashes, which would otherwise be counted in every frame that it waits.
        self._counted: tuple[Beat, int] | None = None
        self._coming: list[tuple[float, Event]] = []
        self._free_at = self._calm_at = self.time
        self._drift = (battle, -math.inf)

    def play(self, beats: Iterable[Beat]) -> None:
        self._queue.extend(beats)

    def skip(self) -> list[Event]:
        """Land everything at once. A victory banner still shows."""
        beats = [*([self._playing.beat] if self._playing else []), *self._queue]
        self.snap(beats[-1].battle if beats else self.battle)
        events = [event for beat in beats for event in beat.events]
        if self.battle.verdict:
            self._cue(
                [e for e in events if isinstance(e.cue, Banner) and e.cue.final], self.time, self.battle
            )
        return events

    @property
    def busy(self) -> bool:
        return bool(self._queue or self._playing)

    @property
    def lively(self) -> bool:
        """Whether anything but ambient motion needs frames at the full rate."""
        return not self.held and bool(self.busy or self.shows or self.flights or self.drifting[1] < 1)

    @property
    def drifting(self) -> tuple[Battle, float]:
        """The battle that fields and pieces are gliding from, and how far they have come, from 0 to 1."""
        before, start = self._drift
        return before, ease((self.time - start) / DRIFT_SECONDS)

    def pose(self, ship_id: ShipId) -> Pose:
        if flight := self.flights.get(ship_id):
            return flight.pose(self.time)
        if pose := self.poses.get(ship_id):
            return pose
        ship = self.battle.ships[ship_id]
        return Pose(self.battle.grid.point(ship.at), ship.facing)

    def look(self, ship: Ship) -> Look:
        """`ship.look()`, which a beat asks of every changed ship several times."""
        if not (known := self._looks.get(id(ship))):
            if len(self._looks) > len(self.battle.ships) * 4:
                self._looks.clear()
            known = self._looks[id(ship)] = (ship, ship.look())
        return known[1]

    def place(self, ship_id: ShipId) -> Point:
        """Where the ship is drawn now."""
        return self.pose(ship_id).place

    def tick(self, now: float) -> list[Event]:
        """Advance to `now`, and return the events that have just landed."""
        elapsed = 0 if self._now is None else max(0, now - self._now)
        self._now, self.started = now, []
        if self.held:
            return []
        self.time += elapsed * self.speed
        if not self._playing and self._free_at < self.time - elapsed * self.speed + 1e-9:
            # After a lull a beat starts now, not when the last frame happened to be drawn.
            self._free_at = self.time
        landed: list[Event] = []
        while True:
            if self._playing and self._playing.lands <= self.time:
                landed += self._land(self._playing)
            elif not self._playing and self._queue and (start := self._next_start()) <= self.time:
                self._begin(self._queue.popleft(), start)
            else:
                break
        self.started = [event for start, event in self._coming if start <= self.time]
        self._coming = [(start, event) for start, event in self._coming if start > self.time]
        self.shows = [show for show in self.shows if show.end > self.time]
        if not self._playing:
            gone = self.time - TRAIL_SECONDS
            self.flights = {id: f for id, f in self.flights.items() if f.start + f.seconds > gone}
        return landed

    def _next_start(self) -> float:
        if self._calm_at > self._free_at and self._flashes(self._queue[0]):
            return self._calm_at
        return self._free_at

    def _flashes(self, beat: Beat) -> int:
        """How many times a beat lights the map up: with its beams, with what they do, and a moment after."""
        if not self._counted or self._counted[0] is not beat:
            self._counted = (beat, self._count_flashes(beat))
        return self._counted[1]

    def _count_flashes(self, beat: Beat) -> int:
        cues, ships = [event.cue for event in self._playable(beat)], beat.battle.ships
        burnt = len(beat.battle.spectrum) - 1
        fused = any(
            isinstance(cue, Explosion) and fuse(cue, ships.get(cue.ship) or self.battle.ships[cue.ship])
            for cue in cues
        )
        collapsing = ships is not self.battle.ships and any(
            self.look(ship).screens.count(burnt) > self.look(old).screens.count(burnt)
            for id, old in self.battle.ships.items()
            if (ship := ships.get(id, old)) is not old and ship.on_map
        )
        fired = any(isinstance(cue, Beam) for cue in cues)
        return fired + any(isinstance(cue, BLASTS) for cue in cues) + (fused or collapsing)

    def _playable(self, beat: Beat) -> list[Event]:
        ships = (self.battle.ships, beat.battle.ships)
        return [
            event
            for event in beat.events
            if event.cue and all(id in ships[0] or id in ships[1] for id in cast_of(event.cue))
        ]

    def _begin(self, beat: Beat, start: float) -> None:
        """Ships fly, then beams; the rest of a beat waits until it lands."""
        same = beat.battle.ships is self.battle.ships and beat.battle.grid is self.battle.grid
        after = self.poses if same else poses_after(beat.battle, self.poses)
        # A skid takes the place of the flight into the hangar.
        for cue in (*(event.cue for event in beat.events), *(show.what for show in self.shows)):
            if isinstance(cue, Skid) and cue.ship in self.poses and (ship := beat.battle.ships.get(cue.ship)):
                after = after if ship.on_map else {**after, cue.ship: self.poses[cue.ship]}
        if not (self.reduced_motion or (same and beat.battle.salvos is self.battle.salvos)):
            start += self._fly(beat.battle, after, start)
        if flashes := self._flashes(beat):
            self._calm_at = start + (FLASH_GAP + SECOND_FLASH * (flashes - 1)) * self.speed
        beams = [event for event in self._playable(beat) if isinstance(event.cue, Beam)]
        self._playing = _Playing(beat, after, self._cue(beams, start, beat.battle, after))

    def _fly(self, battle: Battle, after: dict[ShipId, Pose], start: float) -> float:
        """Launch the ships and salvos that have moved, and return how long they take."""
        ships, point = self.battle.ships, battle.grid.point
        moves = {
            id: (before, after[id])
            for id, before in self.poses.items()
            if id in after
            and before != (pose := after[id])
            and (
                before[:2] != pose[:2] or before.perch != pose.perch or battle.ships[id].condition == "docked"
            )
            and ships[id].on_map
        }
        glides = {
            id: (Pose(point(old.at), 0), Pose(point(salvo.at), 0))
            for id, old in self.battle.salvos.items()
            if (salvo := battle.salvos.get(id, old)).at != old.at
        }
        if not (moves or glides):
            return 0
        farthest = max(math.dist(a.at, b.at) for a, b in (*moves.values(), *glides.values()))
        seconds = min(0.4 + 0.24 * math.sqrt(farthest), 1.1)
        for id, (a, b) in moves.items():
            coasts = any(ship.counter != ship.at for ship in (ships[id], battle.ships[id]))
            self.flights[id] = Flight(a, b, start, seconds, coasts)
        self.glides = {id: Flight(a, b, start, seconds, coasts=True) for id, (a, b) in glides.items()}
        return seconds

    def _land(self, playing: _Playing) -> tuple[Event, ...]:
        beat, after, time = playing
        rest = [event for event in self._playable(beat) if not isinstance(event.cue, Beam)]
        self._free_at = self._cue(rest, time, beat.battle, after)
        before = self.battle
        if not self.reduced_motion:
            same = beat.battle.ships is before.ships and after is self.poses
            for id, ship in () if same else beat.battle.ships.items():
                if (old := before.ships.get(id)) and old.on_map:
                    self._follow(old, ship, after[id] if id in after else self.pose(id), time)
                elif old and old.condition == "docked" and ship.on_map:
                    hangar = stowed(before, old, after[id].facing)
                    self.flights[id] = Flight(hangar, after[id], time, HANGAR_SECONDS)
                    self._free_at = max(self._free_at, time + HANGAR_SECONDS)
            if (before.fields, before.pieces) != (beat.battle.fields, beat.battle.pieces):
                self._drift = (before, time)
        if after is not self.poses:
            self.flights = {id: f for id, f in self.flights.items() if f.after == after.get(id)}
        self.glides = {}
        self.battle, self.poses, self._playing, self._counted = beat.battle, after, None, None
        return beat.events

    def _follow(self, old: Ship, ship: Ship, pose: Pose, time: float) -> None:
        """Animate what has become of one ship, where no cue does."""
        was = self.poses[ship.id]
        if was != pose and was[:2] == pose[:2] and ship.on_map:
            self.flights[ship.id] = Flight(was, pose, time, SHUFFLE_SECONDS)
        if old is ship:
            return
        if ship.condition == "withdrawn":
            self.shows.append(Show(Departure(), time, DEPARTURE_SECONDS, 0, ((old, pose),)))
        elif ship.on_map and (screens := self.look(old).screens) != self.look(ship).screens:
            self.shows.append(Show(Shift(screens), time, COLLAPSE_SECONDS, seed_of(ship.id), ((ship, pose),)))

    def _cue(
        self, events: list[Event], start: float, battle: Battle, after: dict[ShipId, Pose] | None = None
    ) -> float:
        """Start the events' cues as a volley, and return when whatever follows them may go on."""
        counts = Counter(type(event.cue) for event in events)
        begun: Counter[type] = Counter()
        marks = [_mark(event) for event in events]
        rivals, ranks = Counter(marks), Counter[object]()
        done = start
        for event, mark in zip(events, marks, strict=True):
            cue = event.cue
            assert cue
            kind = type(cue)
            ships = [self.battle.ships.get(id) or battle.ships[id] for id in cast_of(cue)]
            if isinstance(cue, Impact) and cue.source and cue.source in self.battle.ships:
                ships.append(self.battle.ships[cue.source])
            seconds, wait = timing(cue, ships[0] if ships else None)
            stagger = min(STAGGER, LONGEST_VOLLEY / counts[kind] / (1 if kind is Beam else 3))
            # An explosion takes over from its ship, so it cannot be late.
            late = 0 if kind is Explosion else begun[kind] * stagger
            if kind is Beam:
                # The first to fire keep firing until the last has, so that the volley ends as one.
                seconds += (counts[kind] - 1) * stagger - late
            late += delay(cue, ships, (event.cue for event in events))
            if not isinstance(cue, Banner | Callout):
                if self.reduced_motion:
                    late, seconds, wait = 0, STILL_SECONDS * 1.5, STILL_SECONDS / 2
            else:
                # Words are read at the same pace however fast the show runs.
                seconds *= self.speed if kind is Banner else math.sqrt(self.speed)
            if kind is Banner:
                self.shows = [show for show in self.shows if not isinstance(show.what, Banner)]
            cast = tuple((ship, (after or {}).get(ship.id) or self.pose(ship.id)) for ship in ships)
            if isinstance(cue, Beam) and cue.origin is not None:
                salvo = (missiles_of(cue, self.battle), Pose(battle.grid.point(cue.origin), 0))
                cast = (salvo, *cast) if cue.style == "point defense" else (*cast, salvo)
            seed = seed_of(event.turn, mark, begun[kind])
            self.shows.append(
                Show(cue, start + late, seconds, seed, cast, counts[kind], rivals[mark], ranks[mark])
            )
            ranks[mark] += 1
            self._coming.append((start + late, event))
            begun[kind] += 1
            done = max(done, start + late + wait)
        return done
