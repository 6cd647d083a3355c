"""Battles that are played while a window stays live."""

import logging
from collections.abc import Callable, Iterable
from contextlib import closing
from queue import SimpleQueue
from threading import Thread
from typing import Generic, TypeVar

from game.bots.simulation.pool import Play, Pool, Stopped
from game.engine.asks import Refused

log = logging.getLogger(__name__)
T = TypeVar("T")


class Background(Generic[T]):
    """Its thread only starts workers and waits on them. It plays no battle, and no frame waits for it."""

    def __init__(self, work: Callable[[Play], Iterable[T]]) -> None:
        self._pool = Pool()
        # `done` is as of the last `take`.
        self.done = self.paused = False
        self.trouble = ""
        self._results: SimpleQueue[T] = SimpleQueue()
        self._thread = Thread(target=self._run, args=(work,), daemon=True)
        self._thread.start()

    def pause(self) -> None:
        self.paused = True
        self._pool.rest()

    def resume(self) -> None:
        self.paused = self._pool.resting = False

    def close(self) -> None:
        self._pool.close()

    def take(self) -> list[T]:
        """What has come since the last call."""
        self.done = not self._thread.is_alive()
        return [self._results.get() for _ in range(self._results.qsize())]

    def _run(self, work: Callable[[Play], Iterable[T]]) -> None:
        try:
            with closing(self._pool):
                for result in work(self._pool.play):
                    self._results.put(result)
        except Stopped:
            pass
        except Refused as refusal:
            self.trouble = str(refusal)
        except Exception as error:
            log.exception("fault in a simulation")
            self.trouble = f"That failed: {type(error).__name__}: {error}"
