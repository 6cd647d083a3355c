"""Which ships differ between two states of a large battle, known without looking at the rest."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from game.engine.ship import Ship, ShipId

S = TypeVar("S", bound=Ship)
Ships = Mapping[ShipId, Any]

# Up to so many ships, looking at them all is quicker than keeping track.
SMALL = 40
_MOST_KEPT = 64
# By a mapping's identity: itself, which keeps that identity taken, its parent, and the ships that differ.
_births: OrderedDict[int, tuple[Ships, Ships, tuple[ShipId, ...]]] = OrderedDict()


def amended(ships: Mapping[ShipId, S], changes: Mapping[ShipId, S]) -> dict[ShipId, S]:
    """A copy with some ships replaced or added. It must not be changed afterward."""
    merged = {**ships, **changes}
    if len(merged) != len(ships):
        return dict(sorted(merged.items()))
    if len(merged) > SMALL:
        _births[id(merged)] = (merged, ships, tuple(changes))
        if len(_births) > _MOST_KEPT:
            _births.popitem(last=False)
    return merged


def changed_since(earlier: Ships, ships: Ships) -> set[ShipId] | None:
    """At least the ships that differ. None if the one is not known to have come from the other."""
    return next((changed for state, changed in ancestry(ships) if state is earlier), None)


def ancestry(ships: Ships) -> Iterator[tuple[Ships, set[ShipId]]]:
    """These ships and their remembered states, latest first, with a growing set of those changed since."""
    changed: set[ShipId] = set()
    yield ships, changed
    while birth := _births.get(id(ships)):
        _, ships, ids = birth
        changed.update(ids)
        yield ships, changed
