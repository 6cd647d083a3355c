"""The editor on a battle that is under way. The table waits, and the TV shows its pause picture."""

import tempfile
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.editing.live import Live
from game.engine.ship import ShipId
from game.ui.editor.bars import Button, Filing
from game.ui.editor.screen import EditorScreen
from game.ui.kit import theme
from game.ui.table.screen import TableScreen


def open_on(table: TableScreen, tab: str, dropped: Path | None) -> None:
    if table.replay:
        table = table.replay.table
        table.listen()
    table.skip()
    filing = BattleFiling(table)
    editor = EditorScreen(
        table.app, Live(table.play.session, Path(filing.folder.name, "battle.toml")), filing
    )
    camera = table.show.camera
    editor.camera.size, editor.camera.center, editor.camera.zoom = camera.size, camera.center, camera.zoom
    editor.tab = next(one for one in editor.tabs if one.name == tab)
    table.app.aside = table
    table.desk.swap(editor)
    if dropped:
        editor.select(table.play.selection)
        editor.hover = table.hover
        editor.drop(dropped)


class BattleFiling(Filing):
    def __init__(self, table: TableScreen) -> None:
        self.table = table
        self._was_paused = table.play.session.paused
        # For the pictures of designs from the library, until the save has its own copies.
        self.folder = tempfile.TemporaryDirectory(prefix="coruscate", ignore_cleanup_errors=True)

    def state(self, editor: EditorScreen) -> tuple[str, theme.Rgb]:
        if trouble := self.table.play.session.history.trouble:
            return f"not being saved. {trouble}", theme.BAD
        return f"turn {editor.bench.battle.turn}", theme.FAINT

    def buttons(self, editor: EditorScreen) -> Sequence[Button]:
        fair = partial(self._balance, editor) if editor.bench.rules.phases else None
        return [
            ("Balance", fair, "Who is likely to win from here."),
            (
                "Back to the battle",
                partial(self._back, editor),
                "Undo at the table takes back these changes too.",
            ),
        ]

    def edit_figures(self, editor: EditorScreen, ship: ShipId) -> None:
        if editor.bench.arrives(ship) is None:
            assert isinstance(editor.bench, Live)
            self.table.tools.edit_figures(editor.bench.battle, ship, editor.bench.do)

    def close(self, editor: EditorScreen) -> None:
        editor.app.aside = None
        self.table.close()

    def _balance(self, editor: EditorScreen) -> None:
        from game.ui.balance.panel import Balance

        Balance(editor.app, editor.bench.battle).show()

    def _back(self, editor: EditorScreen) -> None:
        self.table.play.session.paused = self._was_paused
        editor.app.aside = None
        editor.desk.swap(self.table)
        self.table.skip()
