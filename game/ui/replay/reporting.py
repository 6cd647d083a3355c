"""Asking for the report from the window."""

import webbrowser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.report import SUFFIX, save_report
from game.ui.dialogs.files import SaveAs
from game.ui.kit import theme
from game.ui.kit.layers import Dialog, Notice
from game.ui.kit.pane import Action, Pane

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

_ABOUT = {
    False: "Only what the players knew, so it is safe to share.",
    True: "Everything: hidden ships, withheld figures, and your notes and edits.",
}


class Saved(Notice):
    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        """There is nothing left to cancel."""
        return [("Close", self.close), super().buttons()[-1]]


class Editions(Dialog):
    title = "Report"

    def __init__(self, table: "TableScreen") -> None:
        super().__init__(table.desk)
        self.table = table
        self.gm = False

    def body(self, pane: Pane, room: float) -> None:
        pane.paragraph(
            "One web page to keep: the map turn by turn, each ship’s fate, the best and worst rolls, and "
            "the whole log.",
            size=15,
        )
        pane.y += 12
        editions = [(False, "The players’ edition"), (True, "The GM’s edition")]
        pane.choices(pane.row(34, 8), editions, self.gm, partial(setattr, self, "gm"))
        pane.paragraph(_ABOUT[self.gm], theme.SECRET if self.gm else theme.SOFT)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Save…", self._choose_file)]

    def _choose_file(self) -> None:
        self.close()
        # A long name is cut, so what tells the editions apart goes first.
        name = "GM " * self.gm + self.table.play.session.battle.name
        SaveAs(self.desk, name, self._write, suffix=SUFFIX, title="Save the report").show()

    def _write(self, path: Path) -> None:
        save_report(self.table.play.session.history, path, gm=self.gm)
        show = ("Open it", partial(self._open, path))
        self.desk.open(Saved(self.desk, "The report is saved", f"It is in {path}.", show))

    def _open(self, path: Path) -> None:
        if not webbrowser.open(path.resolve().as_uri()):
            self.desk.toast(f"No browser could be started. The report is in {path}.", theme.WARNING)
