"""Spawned processes that play battles."""

import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import blake2b
from queue import Empty, SimpleQueue
from threading import Lock, Thread
from typing import Literal

from game.bots.simulation.playing import Outcome, play_out
from game.engine.asks import Refused
from game.engine.battle import Battle

Job = tuple[Battle, int]
# Jobs in, and their outcomes out in the same order.
Play = Callable[[Sequence[Job]], Iterator[Outcome]]
_News = tuple["_Worker", Outcome | Literal["ready", "gone"]]

_MOST_WORKERS = 64
_MOST_FALSE_STARTS = 3
# In seconds. On Windows, a wait with no end cannot be interrupted.
_PATIENCE = 0.2
if sys.platform == "win32":
    _WINDOWS_FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _WINDOWS_FLAGS = 0


class Stopped(Exception):
    """The pool was closed while it had battles to play."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def jobs_for(battle: Battle, seed: int, numbers: range) -> list[Job]:
    """Each battle's seed is a hash, so that neighboring seeds share no battles, and none is the table's."""
    return [
        (battle, int.from_bytes(blake2b(f"{seed}/{number}".encode(), digest_size=5).digest()))
        for number in numbers
    ]


def play_here(jobs: Sequence[Job]) -> Iterator[Outcome]:
    """For so few battles that starting a worker would take longer."""
    return (play_out(*job) for job in jobs)


class _Worker:
    """Unlike `multiprocessing`, this does not import the parent's main module again, and so never pygame."""

    def __init__(self, news: SimpleQueue[_News]) -> None:
        self.ready = self.dismissed = False
        # The numbers of the jobs that it has been sent. It is playing the first.
        self.hand: deque[int] = deque()
        self._battle: Battle | None = None
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "game.bots.simulation.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            # Ctrl+C is for the parent alone.
            process_group=0,
            creationflags=_WINDOWS_FLAGS,
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, 10)
        Thread(target=self._listen, args=(news,), daemon=True).start()

    def send(self, number: int, battle: Battle, seed: int) -> None:
        assert self._process.stdin
        self.hand.append(number)
        message = pickle.dumps((None if battle is self._battle else battle, seed))
        self._battle = battle
        # If it has died, that news is on its way.
        with suppress(OSError, ValueError):
            self._process.stdin.write(message)
            self._process.stdin.flush()

    def dismiss(self) -> None:
        self.dismissed = True
        self._process.kill()

    def _listen(self, news: SimpleQueue[_News]) -> None:
        assert self._process.stdout
        with suppress(OSError, EOFError, pickle.UnpicklingError), self._process:
            while True:
                news.put((self, pickle.load(self._process.stdout) or "ready"))
        news.put((self, "gone"))


class Pool:
    """Starts its workers when they are first needed. Any thread may rest or close it."""

    def __init__(self, cores: int | None = None) -> None:
        self._cores = min(cores or usable_cores(), _MOST_WORKERS)
        self._workers: list[_Worker] = []
        self._news: SimpleQueue[_News] = SimpleQueue()
        self._lock = Lock()
        self._closed = self.resting = False
        self._false_starts = 0

    def play(self, jobs: Sequence[Job]) -> Iterator[Outcome]:
        """Each job's outcome, in order. One call must be read to its end before the next begins."""
        waiting = deque(range(len(jobs)))
        done: dict[int, Outcome] = {}
        for number in range(len(jobs)):
            while number not in done:
                self._hire(len(jobs) - number - len(done))
                self._deal(jobs, waiting)
                with suppress(Empty):
                    self._hear(*self._news.get(timeout=_PATIENCE), jobs, waiting, done)
            yield done.pop(number)

    def close(self) -> None:
        self._closed = True
        self.rest()

    def rest(self) -> None:
        """End the workers. `play` waits until `resting` is cleared, and then deals their battles again."""
        with self._lock:
            self.resting = True
            for worker in self._workers:
                worker.dismiss()

    def _hire(self, unfinished: int) -> None:
        if self._closed:
            raise Stopped
        while len(self._workers) < min(self._cores, unfinished):
            with self._lock:
                if self.resting or self._closed:
                    return
                try:
                    self._workers.append(_Worker(self._news))
                except OSError as error:
                    raise Refused(f"No process could be started to play the battles: {error}.") from error

    def _deal(self, jobs: Sequence[Job], waiting: deque[int]) -> None:
        for worker in self._workers:
            # A second job in hand spares a worker the wait, until there are too few to go round.
            while worker.ready and waiting and len(worker.hand) < 1 + (len(waiting) > self._cores):
                number = waiting.popleft()
                worker.send(number, *jobs[number])

    def _hear(
        self,
        worker: _Worker,
        news: Outcome | Literal["ready", "gone"],
        jobs: Sequence[Job],
        waiting: deque[int],
        done: dict[int, Outcome],
    ) -> None:
        if isinstance(news, Outcome):
            done[worker.hand.popleft()] = news
        elif news == "ready":
            worker.ready, self._false_starts = True, 0
        else:
            with self._lock:
                self._workers.remove(worker)
            self._false_starts += not (worker.ready or worker.dismissed)
            if self._false_starts >= _MOST_FALSE_STARTS:
                raise Refused("The processes that play the battles end as soon as they are started.")
            if worker.hand and not worker.dismissed:
                number = worker.hand.popleft()
                done[number] = Outcome(jobs[number][1], fault="The process that was playing it died.")
            waiting.extendleft(reversed(worker.hand))
