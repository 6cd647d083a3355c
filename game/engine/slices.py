"""Long work that can be put down between frames, and taken up again to the same result."""

from collections.abc import Generator, Iterable, Iterator, Mapping
from itertools import islice
from typing import TypeVar

from game.engine.battle import Order
from game.engine.ship import ShipId

T = TypeVar("T")

# It yields wherever it can be put down, and returns its result.
Work = Generator[None, None, T]

# Work on no more ships or steps than this is quick, and is done in one go.
FEW = 12


def finished(work: Work[T]) -> T:
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


class Decisions(Mapping[ShipId, Order]):
    """A bot's orders, each decided only when it is wanted. They always come in the bot's own sequence."""

    def __init__(self, decisions: Iterable[tuple[ShipId, Order]]) -> None:
        self._coming = iter(decisions)
        self._made: dict[ShipId, Order] = {}
        self._sequence: list[ShipId] = []

    def __getitem__(self, id: ShipId) -> Order:
        while id not in self._made and self._decide():
            pass
        return self._made[id]

    def __iter__(self) -> Iterator[ShipId]:
        index = 0
        while index < len(self._sequence) or self._decide():
            yield self._sequence[index]
            index += 1

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def _decide(self) -> bool:
        for id, order in islice(self._coming, 1):
            self._made[id] = order
            self._sequence.append(id)
            return True
        return False
