"""The program of one worker: battles and seeds come down its standard input, and outcomes go back."""

import os
import pickle
import sys
from queue import SimpleQueue
from threading import Thread

from game.bots.simulation.playing import play_out
from game.engine.battle import Battle


def _listen(jobs: SimpleQueue[tuple[Battle | None, int]]) -> None:
    try:
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        # The pipe closes however the program ends, even if it is killed.
        os._exit(0)


def main() -> None:
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs: SimpleQueue[tuple[Battle | None, int]] = SimpleQueue()
    Thread(target=_listen, args=(jobs,), daemon=True).start()
    # The first reply only says that it has started.
    battle, reply = None, None
    while True:
        try:
            pickle.dump(reply, replies)
            replies.flush()
        except OSError:
            os._exit(0)
        sent, seed = jobs.get()
        battle = sent or battle
        assert battle
        reply = play_out(battle, seed)


if __name__ == "__main__":
    main()
