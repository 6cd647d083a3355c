"""Memory for pictures. Only pure functions are kept, so no window's pixels depend on another's."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar

import pygame

P = ParamSpec("P")
T = TypeVar("T")


def kept(megabytes: float) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Like `lru_cache`, but bounded by weight: one picture may be a thousand times another's size."""

    def decorate(make: Callable[P, T]) -> Callable[P, T]:
        store: OrderedDict[object, T] = OrderedDict()
        room = megabytes * 2**20

        @wraps(make)
        def fetch(*args: P.args, **kwargs: P.kwargs) -> T:
            nonlocal room
            key = (args, *kwargs.items()) if kwargs else args
            if (found := store.get(key)) is not None:
                store.move_to_end(key)
                return found
            made = store[key] = make(*args, **kwargs)
            room -= _weight(made)
            while room < 0 and len(store) > 1:
                room += _weight(store.popitem(last=False)[1])
            return made

        return fetch

    return decorate


def _weight(thing: object) -> int:
    if isinstance(thing, pygame.Surface):
        # A Surface and its key cost about this much before any pixels.
        return 900 + 4 * thing.width * thing.height
    if isinstance(thing, tuple):
        return sum(map(_weight, thing))
    return 50 + getattr(thing, "nbytes", 0)
