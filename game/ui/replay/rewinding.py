"""The wait while a large battle's past is read, a little between one frame and the next."""

from collections.abc import Iterator
from time import perf_counter

from game.engine.reel import Reel
from game.ui.kit import theme
from game.ui.kit.layers import Dialog, Key
from game.ui.kit.pane import Kit, Pane, Panel
from game.ui.replay.playback import first_place
from game.ui.replay.screen import ReplayScreen
from game.ui.table.screen import TableScreen

# With no more ships than this, all of it is read within a frame.
_READ_AT_ONCE = 100
# In seconds.
_SLICE = 0.01
_WORDS = "REWINDING…"


class Rewinding(Dialog):
    light = True

    def __init__(self, table: TableScreen) -> None:
        super().__init__(table.desk)
        self.table = table
        self._work, self._answered = self._read(), False

    def show(self) -> None:
        if len(self.table.play.session.battle.ships) > _READ_AT_ONCE:
            self.desk.open(self)
        else:
            self.desk.swap(ReplayScreen(self.table, Reel(self.table.play.session.history)))

    def tick(self, now: float) -> None:
        self.desk.needs_paint = True
        # The first frame only answers the click.
        if self._answered:
            deadline = perf_counter() + _SLICE
            for _ in self._work:
                if perf_counter() > deadline:
                    break
        self._answered = True

    def panels(self, kit: Kit) -> list[Panel]:
        pane = Pane(kit, kit.measure(_WORDS, 18, "display") + 34, 16)
        pane.text(pane.row(22, 0), _WORDS, theme.INK, 18, "display")
        return [pane.place((kit.width - pane.width) / 2, kit.height * 0.45, "dialog")]

    def key(self, key: Key) -> None:
        if key.escape:
            self.close()

    def _read(self) -> Iterator[None]:
        reel = Reel(self.table.play.session.history)
        yield
        yield from reel.reading(first_place(reel).turn)
        self.desk.swap(ReplayScreen(self.table, reel))
