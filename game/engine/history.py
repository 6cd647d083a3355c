"""Every state that a battle has been in, for undo, redo and the log."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple, Protocol

from game.engine.battle import Battle, Step
from game.engine.events import Event


class Link(NamedTuple):
    """Where an entry stands among the others."""

    # The entry that it grew from: the one before, unless a re-roll rewound the battle.
    parent: int
    # Where undo goes from here.
    undo_to: int
    turn: int


class Entry(NamedTuple):
    link: Link
    # What a person did. None for a slice of automatic play.
    actions: tuple[Step, ...]
    events: tuple[Event, ...]


class Store(Protocol):
    """Where history is kept between runs. It raises OSError for what the disk will not give or take."""

    def links(self) -> list[Link]: ...
    def cursor(self) -> int: ...
    def entry(self, index: int) -> Entry: ...
    def battle(self, index: int) -> Battle: ...

    def keep_copy(self) -> None:
        """See that the history as it stands is kept, before any of it is written over."""

    def put(self, index: int, entry: Entry, battle: Battle, before: Battle | None) -> None:
        """Replace all entries from `index` on. It never fails, and the entry can be read back at once."""

    def write(self, cursor: int) -> None:
        """Make the cursor and all that has been put last, all or nothing."""


class History:
    # How much of what the store has stays in memory too: so many states, or fewer if it takes more than so
    # many ships and events to tell them apart.
    MOST_STATES, MOST_WEIGHT = 200, 3000

    def __init__(self, store: Store, opening: Battle | None = None) -> None:
        """Go on from what `store` holds, or start it with `opening`."""
        self.store = store
        self.links = store.links()
        self.cursor = store.cursor()
        # Why the last save failed, for as long as anything is unsaved.
        self.trouble: str | None = None
        self._entries: dict[int, Entry] = {}
        self._battles: dict[int, Battle] = {}
        self._weights: dict[int, int] = {}
        if opening is not None:
            self.add(Entry(Link(-1, -1, opening.turn), (), ()), opening)

    @property
    def battle(self) -> Battle:
        return self.battle_at(self.cursor)

    def battle_at(self, index: int) -> Battle:
        if index not in self._battles:
            battle = self.store.battle(index)
            self._remember(index, battle, len(battle.ships))
        return self._battles[index]

    def peek(self, index: int) -> Battle:
        """A state, without keeping it in memory."""
        return self._battles.get(index) or self.store.battle(index)

    def entry(self, index: int) -> Entry:
        return self._entries.get(index) or self.store.entry(index)

    def line(self) -> Iterator[int]:
        """The entries that led to the present, newest first."""
        index = self.cursor
        while index >= 0:
            yield index
            index = self.links[index].parent

    def events(self) -> Iterator[Event]:
        """The log, newest first, read only as far as it is wanted."""
        # If the disk has gone, the log ends with what is in memory, and the battle goes on.
        with suppress(OSError):
            for index in self.line():
                yield from reversed(self.entry(index).events)

    def add(self, entry: Entry, battle: Battle) -> None:
        """Record a new present. Whatever had been undone is gone, but a whole lost turn is kept in a copy."""
        if self.links and self.loses_turns(self.cursor):
            self.store.keep_copy()
        before = self._battles.get(self.cursor)
        self.store.put(self.cursor + 1, entry, battle, before)
        self.cursor += 1
        self.links[self.cursor :] = [entry.link]
        for index in [index for index in self._battles if index >= self.cursor]:
            self._forget(index)
        shared = before.ships if before else {}
        changed = sum(ship is not shared.get(id) for id, ship in battle.ships.items())
        self._entries[self.cursor] = entry
        self._remember(self.cursor, battle, changed + len(entry.events) // 2)
        self.save()

    def loses_turns(self, index: int) -> bool:
        """Whether acting from an entry would throw a later turn away, and so keeps a copy first."""
        return self.links[-1].turn > self.links[index].turn

    @property
    def undo_to(self) -> int | None:
        target = self.links[self.cursor].undo_to
        return target if target >= 0 else None

    @property
    def redo_to(self) -> int | None:
        ahead = range(len(self.links) - 1, self.cursor, -1)
        # A replay can resume part of the way through automatic play. Redo then goes to the end of it.
        starts = (self.cursor, self.links[self.cursor].undo_to)
        return next(
            (index for start in starts for index in ahead if self.links[index].undo_to == start), None
        )

    def go_to(self, index: int) -> None:
        self.battle_at(index)
        self.cursor = index
        self.save()

    def save(self) -> None:
        try:
            self.store.write(self.cursor)
        except OSError as error:
            self.trouble = str(error)
        else:
            self.trouble = None

    def _remember(self, index: int, battle: Battle, weight: int) -> None:
        self._battles[index], self._weights[index] = battle, weight
        # The present stays, with what it grew from and where undo goes from it.
        link = self.links[self.cursor]
        wanted = (index, self.cursor, link.parent, link.undo_to)
        for oldest in [one for one in self._battles if one not in wanted]:
            if len(self._battles) <= self.MOST_STATES and sum(self._weights.values()) <= self.MOST_WEIGHT:
                break
            self._forget(oldest)

    def _forget(self, index: int) -> None:
        del self._battles[index], self._weights[index]
        self._entries.pop(index, None)
