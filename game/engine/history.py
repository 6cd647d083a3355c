"""Every state that a battle has been in, for undo, redo and the log."""

from collections.abc import Iterator, Sequence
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
    """Where history is kept between runs."""

    def links(self) -> list[Link]: ...
    def cursor(self) -> int: ...
    def entry(self, index: int) -> Entry: ...
    def battle(self, index: int) -> Battle: ...
    def keep_copy(self) -> None: ...

    def write(
        self, first: int, added: Sequence[tuple[Entry, Battle]], before: Battle | None, cursor: int
    ) -> None:
        """Replace all entries from `first` on, and move the cursor, all or nothing. Raises OSError."""


class History:
    # How many states stay in memory once they are safe in the store.
    REMEMBERED = 200

    def __init__(self, store: Store, opening: Battle | None = None) -> None:
        """Go on from what `store` holds, or start it with `opening`."""
        self.store = store
        self.links = store.links()
        self.cursor = store.cursor()
        # Why the last save failed, for as long as anything is unsaved.
        self.trouble: str | None = None
        self._entries: dict[int, Entry] = {}
        self._battles: dict[int, Battle] = {}
        self._saved = len(self.links)
        if opening is not None:
            self.add(Entry(Link(-1, -1, opening.turn), (), ()), opening)

    @property
    def battle(self) -> Battle:
        return self.battle_at(self.cursor)

    def battle_at(self, index: int) -> Battle:
        if index not in self._battles:
            self._battles[index] = self.store.battle(index)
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
        for index in self.line():
            yield from reversed(self.entry(index).events)

    def add(self, entry: Entry, battle: Battle) -> None:
        """Record a new present. Whatever had been undone is gone, but a whole lost turn is kept in a copy."""
        if self.links and self.loses_turns(self.cursor):
            try:
                self.store.keep_copy()
            except OSError as error:
                self.trouble = str(error)
        self.cursor += 1
        del self.links[self.cursor :]
        self.links.append(entry.link)
        self._saved = min(self._saved, self.cursor)
        self._entries = {n: kept for n, kept in self._entries.items() if self._worth_keeping(n)}
        self._battles = {n: kept for n, kept in self._battles.items() if self._worth_keeping(n)}
        self._entries[self.cursor] = entry
        self._battles[self.cursor] = battle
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
        added = [(self._entries[n], self._battles[n]) for n in range(self._saved, len(self.links))]
        try:
            self.store.write(self._saved, added, self._battles.get(self._saved - 1), self.cursor)
        except OSError as error:
            self.trouble = str(error)
        else:
            self._saved = len(self.links)
            self.trouble = None

    def _worth_keeping(self, index: int) -> bool:
        return min(self._saved, self.cursor - self.REMEMBERED) <= index < self.cursor
