"""The ways into the editor, none of which is loaded until it is wanted."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.battle import Battle

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.table.screen import TableScreen

SHEET = ".gcs"
# Files that are brought into a scenario or a battle, rather than opened.
BROUGHT = (".png", ".jpg", ".jpeg", ".webp", SHEET)


def edit_scenario(app: "App", source: Path) -> None:
    from game.ui.editor.scenario import scenario_editor

    app.edit(partial(scenario_editor, app, source))


def new_scenario(app: "App", rules: str = "socs") -> None:
    from game.ui.editor.scenario import blank_editor

    app.edit(partial(blank_editor, app, rules))


def edit_battle(table: "TableScreen", tab: str = "Ships", dropped: Path | None = None) -> None:
    from game.ui.editor.midbattle import open_on

    table.app.with_secrets("The editor shows every secret.", partial(open_on, table, tab, dropped))


def ask_survivors(app: "App", battle: Battle) -> None:
    from game.ui.editor.sequel import Survivors

    app.with_secrets("The editor shows every secret.", partial(app.desk.open, Survivors(app, battle)))


def show_library(app: "App", rules: str = "socs") -> None:
    from game.ui.workshop.library import LibraryDialog

    LibraryDialog(app.desk, rules).show()


def bring(app: "App", path: Path) -> None:
    """A picture or a character sheet goes to the battle or the scenario in hand; with none, to a new home."""
    if app.desk.screen.drop(path):
        return
    if app.table:
        edit_battle(app.table, dropped=path)
    elif path.suffix.lower() == SHEET:
        from game.ui.editor.drops import shelve_sheet

        shelve_sheet(app.desk, path)
    else:
        new_scenario(app)
        app.desk.screen.drop(path)
