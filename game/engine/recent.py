"""Memory of what was worked out from parts of a battle. They are frozen, so their identity says it all."""

from collections import OrderedDict
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

T = TypeVar("T")


class Recent(Generic[T]):
    def __init__(self, most: int) -> None:
        self._most = most
        # Each entry keeps its parts alive, so that nothing else can take their identities.
        self._kept: OrderedDict[tuple[int, ...], tuple[Sequence[object], T]] = OrderedDict()

    def of(self, parts: Sequence[object], make: Callable[[], T]) -> T:
        """What `make` gave for these very `parts`."""
        key = tuple(map(id, parts))
        kept = self._kept[key] = self._kept.pop(key) if key in self._kept else (parts, make())
        if len(self._kept) > self._most:
            self._kept.popitem(last=False)
        return kept[1]
