"""Memory for pictures. Only pure functions are kept, so no window's pixels depend on another's."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from heapq import heapify, heapreplace
from time import perf_counter
from typing import Any, ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
T = TypeVar("T")

# In megabytes: what all stores together may keep, what each ship's own records take from that, and the least
# that is left for pictures that are not dear.
_SHARED, _A_SHIP, _LEAST = 90, 0.18, 18
# What so many frames have used is kept regardless: one for each window.
_FRAMES_IN_USE = 2


class _Store:
    def __init__(self) -> None:
        # Each thing, the frame that last used it, and its weight. The least recently used is first.
        self.entries: OrderedDict[object, list[Any]] = OrderedDict()
        self.weight = 0
        # The weight of all that it has ever made, and the seconds that took.
        self.made, self.seconds = 0, 1e-6

    def drop_oldest(self) -> int:
        weight: int = self.entries.popitem(last=False)[1][2]
        self.weight -= weight
        return weight

    def waste(self) -> float:
        """Of keeping its oldest entry: more, the longer it has lain and the quicker its kind is made."""
        idle: int = _frame - next(iter(self.entries.values()))[1] if self.entries else 0
        return max(idle - _FRAMES_IN_USE, 0) * self.made / self.seconds


_sharing: list[_Store] = []
_dear: list[_Store] = []
_frame = 0


def kept(megabytes: float, *, dear: bool = False) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, but bounded by weight: one picture may be a thousand times another's size.

    What is `dear` takes more than a frame to make again, and so never gives way to other stores.
    """

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        store = _Store()
        entries = store.entries
        (_dear if dear else _sharing).append(store)

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> T:
            key = (args, *kwargs.items()) if kwargs else args
            if (found := entries.get(key)) is not None:
                entries.move_to_end(key)
                found[1] = _frame
                thing: T = found[0]
                return thing
            start = perf_counter()
            made = make(*args, **kwargs)
            store.seconds += perf_counter() - start
            entries[key] = [made, _frame, weight := _weight(made)]
            store.weight += weight
            store.made += weight
            while store.weight > megabytes * 2**20 and len(entries) > 1:
                store.drop_oldest()
            return made

        return fetch

    return decorate


def next_frame(ships: int) -> None:
    """Forget what is least worth keeping, until the stores are within what they share."""
    global _frame
    _frame += 1
    room = (_SHARED - ships * _A_SHIP) * 2**20 - sum(store.weight for store in _dear)
    excess = sum(store.weight for store in _sharing) - max(room, _LEAST * 2**20)
    heap = [(-store.waste(), index) for index, store in enumerate(_sharing)] if excess > 0 else []
    heapify(heap)
    while excess > 0 and heap[0][0]:
        index = heap[0][1]
        excess -= _sharing[index].drop_oldest()
        heapreplace(heap, (-_sharing[index].waste(), index))


def _weight(thing: object) -> int:
    if isinstance(thing, pygame.Surface):
        # A Surface and its key cost about this much before any pixels.
        return 900 + 4 * thing.width * thing.height
    if isinstance(thing, tuple):
        return sum(map(_weight, thing))
    return 50 + getattr(thing, "nbytes", 0)
