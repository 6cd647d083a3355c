"""What becomes of a picture or a character sheet that is dropped on the editor, or opened in it."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.editing.bench import Table
from game.files import shelves
from game.files.reading import BadFile
from game.ui.dialogs.picture import ShipPicture
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Notice
from game.ui.kit.question import Question
from game.ui.workshop.keeping import import_sheet, keep

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


def shelve_sheet(desk: Desk, path: Path) -> None:
    def shelve(person: Table) -> None:
        keep(desk, person["name"], shelves.crew(), partial(shelves.keep_crew, person))

    import_sheet(desk, path, shelve)


def picture_dropped(editor: "EditorScreen", path: Path) -> None:
    name = _target(editor)
    text = f"{path.name} can lie under the map, or be drawn in place of "
    text += f"{name}." if name else "a ship. For that, select the ship first."
    answers = [
        ("A backdrop", editor.action(editor.backdrop.use, path)),
        ("The ship’s picture", partial(give_picture, editor, path) if name else None),
    ]
    editor.desk.open(Question(editor.desk, "What is this picture?", text, answers[:: 1 if name else -1]))


def give_picture(editor: "EditorScreen", path: Path) -> None:
    def take(nose: float) -> None:
        editor.attempt(partial(editor.bench.set_picture, editor.selection, path, nose))

    try:
        editor.desk.open(ShipPicture(editor.desk, path, take))
    except BadFile as error:
        editor.desk.open(Notice(editor.desk, "That picture will not open", str(error)))


def sheet_dropped(editor: "EditorScreen", path: Path) -> None:
    """The character joins the selected ship, or else the library."""
    desk, name = editor.desk, _target(editor)

    def board(person: Table) -> None:
        editor.select(editor.bench.add_crew(editor.selection[0], person))
        desk.toast(f"{person['name']} is aboard {editor.view.ships[editor.selection[0]].name}.")

    if name:
        import_sheet(desk, path, lambda person: editor.attempt(partial(board, person)))
    else:
        shelve_sheet(desk, path)


def _target(editor: "EditorScreen") -> str:
    """The name of the ship that a dropped file is for: the one under the mouse, or else the selected one."""
    if editor.hover and editor.hover in editor.view.ships:
        editor.select([editor.hover, *editor.selection * (editor.hover in editor.selection)])
    ship = editor.view.ships.get(editor.selection[0]) if editor.selection else None
    return ((ship.squadron if editor.selection[1:] else "") or ship.name) if ship else ""
