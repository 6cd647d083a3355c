"""Finding a few ships among many. Where ships take turns singly, a look at them all makes a turn quadratic.

Each answer is worked out from an earlier one and the ships that have changed since, and is the same as if it
were worked out afresh. What is noted of a ship must therefore depend on that ship alone.
"""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import OrderedDict, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from typing import Any, Generic, TypeVar

from game.engine.lineage import SMALL, S, Ships, ancestry, changed_since
from game.engine.recent import Recent
from game.engine.ship import ShipId
from game.engine.table import Table

T = TypeVar("T")
K = TypeVar("K", bound=Hashable)
Ids = tuple[ShipId, ...]

# Enough that the battle's own answer outlasts those for the views of a few slots.
_STATES_KEPT = 32
# A bot may suppose a change or two to its view. The battle goes on from the state before them.
_SUPPOSINGS = 2


class Census(ABC, Generic[T]):
    def __init__(self) -> None:
        # By a state's identity: itself, the state that was counted, the ships that differ, and the answer.
        self._kept: OrderedDict[int, tuple[Ships, Ships, frozenset[ShipId], T]] = OrderedDict()

    def of(self, ships: Ships) -> T:
        if (kept := self._kept.get(id(ships))) and kept[1] is ships:
            return kept[3]
        for earlier, changed in ancestry(ships):
            if kept := self._kept.get(id(earlier)):
                _, counted, aside, found = kept
                found = self._amend(found, counted, ships, changed | aside)
                break
        else:
            found = self._take(ships)
        for earlier, changed in islice(ancestry(ships), _SUPPOSINGS + 1):
            self._kept.pop(id(earlier), None)
            self._kept[id(earlier)] = (earlier, ships, frozenset(changed), found)
        while len(self._kept) > _STATES_KEPT:
            self._kept.popitem(last=False)
        return found

    @abstractmethod
    def _take(self, ships: Ships) -> T: ...

    @abstractmethod
    def _amend(self, found: T, earlier: Ships, ships: Ships, changed: Collection[ShipId]) -> T:
        """It leaves `found` as it is."""


class Index(Census[Mapping[K, Ids]]):
    """Ships filed under the headings that each one gives, in the battle's order."""

    def __init__(self, headings: Callable[[Any], Collection[K]]) -> None:
        super().__init__()
        self._headings = headings
        self._merged: Recent[Ids] = Recent(_STATES_KEPT)

    def ids(self, ships: Ships, headings: Iterable[K]) -> Ids:
        """The very same tuple, for as long as no ship joins or leaves it."""
        filed = self.of(ships)
        groups = [filed[heading] for heading in headings if heading in filed]
        if len(groups) < 2:
            return groups[0] if groups else ()
        return self._merged.of(groups, lambda: tuple(dict.fromkeys(sorted(chain(*groups)))))

    def narrow(self, ships: Mapping[ShipId, S], *headings: K) -> Iterable[S]:
        """At least the ships under some headings. In a small battle it is all of them."""
        return ships.values() if len(ships) <= SMALL else map(ships.__getitem__, self.ids(ships, headings))

    def _take(self, ships: Ships) -> Mapping[K, Ids]:
        filed: dict[K, list[ShipId]] = defaultdict(list)
        for id, ship in ships.items():
            for heading in set(self._headings(ship)):
                filed[heading].append(id)
        return {heading: tuple(ids) for heading, ids in filed.items()}

    def _amend(
        self, found: Mapping[K, Ids], earlier: Ships, ships: Ships, changed: Collection[ShipId]
    ) -> Mapping[K, Ids]:
        moves: dict[K, list[ShipId]] = defaultdict(list)
        for id in changed:
            old, new = self._headings(earlier[id]), self._headings(ships[id])
            for heading in () if old == new else set(old) ^ set(new):
                moves[heading].append(id)
        if not moves:
            return found
        filed = dict(found)
        for heading, ids in moves.items():
            if group := _toggled(filed.pop(heading, ()), ids):
                filed[heading] = group
        return filed


def _toggled(group: Ids, ids: Sequence[ShipId]) -> Ids:
    """With those of `ids` that it lacks, and without those that it has."""
    members = list(group)
    for id in ids:
        place = bisect_left(members, id)
        if members[place : place + 1] == [id]:
            del members[place]
        else:
            members.insert(place, id)
    return tuple(members)


class Those(Index[bool]):
    """The ships of which something is true."""

    def __init__(self, test: Callable[[Any], object]) -> None:
        super().__init__(lambda ship: (True,) if test(ship) else ())

    def among(self, ships: Mapping[ShipId, S]) -> Iterable[S]:
        """At least those, as for `narrow`."""
        return self.narrow(ships, True)


class Relations:
    """For a rule that tidies each ship by looking only at it, the ships that it names, and the settings."""

    def __init__(self, named: Callable[[Any], Collection[ShipId | None]]) -> None:
        self._naming = Index(lambda ship: [id for id in named(ship) if id])
        # The last ships in which the rule found nothing to do, and what else it went by.
        self._tidy: tuple[Ships, object] = ({}, None)

    def to_tidy(self, table: Table[Any]) -> Iterable[Any]:
        """At least the ships that may need it. The rule makes its changes as it goes through them."""
        ships = table.battle.ships
        return ships.values() if len(ships) <= SMALL else self._stirred(table)

    def _stirred(self, table: Table[Any]) -> Iterator[Any]:
        battle = table.battle
        ships, terms = battle.ships, (battle.sides, battle.settings, battle.grid)
        tidy, then = self._tidy
        changed = changed_since(tidy, ships)
        if changed is None or terms != then:
            yield from ships.values()
        else:
            yield from (ships[id] for id in sorted(changed.union(self._naming.ids(ships, changed))))
        if table.battle.ships is ships:
            self._tidy = (ships, terms)


_ROSTER = Index(lambda ship: ((ship.side, ship.condition, ship.hidden),))


def roster(ships: Ships, sides: Collection[str], *conditions: str, hidden: bool = False) -> Ids:
    """The ships of some sides that are in some conditions. `hidden` takes in the hidden ones too."""
    if len(ships) <= SMALL:
        return tuple(
            [
                id
                for id, ship in ships.items()
                if ship.side in sides and ship.condition in conditions and (hidden or not ship.hidden)
            ]
        )
    return _ROSTER.ids(ships, product(sorted(sides), conditions, {False, hidden}))
