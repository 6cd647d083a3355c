"""What becomes of a picture or a character sheet that is dropped on the editor, or opened in it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.editing.bench import Table
from game.files import shelves
from game.files.reading import BadFile
from game.ui.dialogs.character import ImportCharacter
from game.ui.dialogs.picture import ShipPicture
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog, Notice
from game.ui.kit.question import Question

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


def open_or_say(desk: Desk, make: Callable[[], Dialog]) -> None:
    try:
        desk.open(make())
    except BadFile as error:
        desk.open(Notice(desk, "That file will not open", str(error)))


def shelve_sheet(desk: Desk, path: Path) -> None:
    def keep(person: Table) -> None:
        try:
            shelves.keep_crew(person)
        except BadFile as error:
            desk.open(Notice(desk, "It cannot be kept", str(error)))
        else:
            desk.toast(f"{person['name']} is in your library, ready to join a crew.")

    open_or_say(desk, partial(ImportCharacter, desk, path, keep))


def picture_dropped(editor: "EditorScreen", path: Path) -> None:
    name = _target(editor)
    text = f"What is {path.name}?" + " To give it to a ship, select the ship first." * (not name)
    answers = [
        ("A backdrop", editor.action(editor.backdrop.use, path)),
        ("The ship’s picture", partial(give_picture, editor, path) if name else None),
    ]
    editor.desk.open(Question(editor.desk, name or "A picture", text, answers[:: 1 if name else -1]))


def give_picture(editor: "EditorScreen", path: Path) -> None:
    def take(nose: float) -> None:
        editor.attempt(partial(editor.bench.set_picture, editor.selection, path, nose))

    open_or_say(editor.desk, partial(ShipPicture, editor.desk, path, take))


def sheet_dropped(editor: "EditorScreen", path: Path) -> None:
    """The character joins the selected ship, or else the library."""
    desk, name = editor.desk, _target(editor)

    def board(person: Table) -> None:
        editor.select(editor.bench.add_crew(editor.selection[0], person))
        desk.toast(f"{person['name']} is aboard {editor.view.ships[editor.selection[0]].name}.")

    if name:
        open_or_say(
            desk, partial(ImportCharacter, desk, path, lambda one: editor.attempt(partial(board, one)))
        )
    else:
        shelve_sheet(desk, path)


def _target(editor: "EditorScreen") -> str:
    """The name of the ship that a dropped file is for: the one under the mouse, or else the selected one."""
    if editor.hover and editor.hover in editor.view.ships and editor.hover not in editor.selection:
        editor.select([editor.hover])
    ship = editor.view.ships.get(editor.selection[0]) if editor.selection else None
    return ((ship.squadron if editor.selection[1:] else "") or ship.name) if ship else ""
