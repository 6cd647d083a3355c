"""Putting things in the library, and taking them from the GM's files, with the questions that go with it."""

from collections.abc import Callable, Iterable
from pathlib import Path

from game.files.reading import BadFile, Fault, word
from game.files.shelves import Kept
from game.ui.dialogs.character import ImportCharacter
from game.ui.dialogs.files import OpenFile
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Notice
from game.ui.workshop.draft import Table

SHEETS = (".gcs",)


def namesake(name: object, shelf: Iterable[Kept]) -> Kept | None:
    return next((one for one in shelf if one.mine and word(one.name) == word(str(name))), None)


def keep(desk: Desk, name: str, shelf: Iterable[Kept], write: Callable[..., object]) -> None:
    """`write` takes `over`, the file to replace. That is asked first."""
    old = namesake(name, shelf)

    def go_ahead() -> None:
        try:
            write(over=old.file if old else None)
        except (Fault, BadFile) as error:
            desk.open(Notice(desk, "It cannot be kept", str(error)))
        else:
            desk.toast(f"{name} is in your library.", theme.GOOD)

    if old:
        text = f"Your library already has “{old.name}”. Replacing it loses what it holds."
        desk.open(Notice(desk, "Replace it?", text, ("Replace", go_ahead)))
    else:
        go_ahead()


def choose_sheet(desk: Desk, take: Callable[[Table], object]) -> None:
    OpenFile(desk, lambda path: import_sheet(desk, path, take), SHEETS, "Import a character sheet").show()


def import_sheet(desk: Desk, path: Path, take: Callable[[Table], object]) -> None:
    try:
        desk.open(ImportCharacter(desk, path, take))
    except BadFile as error:
        desk.open(Notice(desk, "It cannot be imported", str(error)))
