"""Choosing a file to open, or to save in."""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from game.files.home import battles_folder, file_stem
from game.files.reading import BadFile
from game.files.saves import SUFFIX
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog, Notice
from game.ui.kit.pane import SMALL, Action, Pane, columns, padded
from game.ui.kit.text_field import TextField

_MOST_LISTED = 400


class FileDialog(Dialog):
    width = 720
    suffixes: tuple[str, ...] = (SUFFIX,)

    def __init__(self, desk: Desk, folder: Path, name: str = "") -> None:
        super().__init__(desk)
        self.name = TextField(name, "A name, or a whole path")
        self._enter(folder)

    def chosen(self, path: Path) -> None:
        """A file in the list has been clicked."""

    def body(self, pane: Pane, room: float) -> None:
        up, battles, home, here, where = columns(pane.row(28, 8), 0.6, 1.2, 0.8, 1.3, 4)
        pane.button(
            up,
            "Up",
            partial(self._enter, self.folder.parent) if self.folder.parent != self.folder else None,
            size=13,
        )
        pane.button(battles, "My battles", partial(self._enter, battles_folder()), "quiet", size=13)
        pane.button(home, "Home", partial(self._enter, Path.home()), "quiet", size=13)
        pane.button(here, "Start folder", partial(self._enter, Path.cwd()), "quiet", size=13)
        pane.text(
            padded(where, 6),
            str(Path("…", *self.folder.parts[-3:])) if len(self.folder.parts) > 4 else str(self.folder),
            theme.SOFT,
            SMALL,
        )
        content = pane.inset()
        for path, when in self._listing:
            box = content.row(27, 2)
            content.plate(box, "quiet")
            used = content.text(padded(box, 0, 10), when or "folder", theme.FAINT, SMALL, align="right")
            content.text(padded(box, 10, used + 20), path.name, theme.INK if when else theme.ACCENT)
            content.spot(box, path.name, partial(self.chosen if when else self._enter, path))
        if not self._listing:
            content.paragraph("Nothing here.", theme.FAINT)
        pane.scroll(content, "files", min(room - 80, 380), fill=True)
        pane.y += 4
        pane.field(pane.row(), self.name, "file name")

    def typed(self) -> Path | None:
        """The file that the name field gives. A folder's name opens that folder instead."""
        text = self.name.text.strip().strip('"')
        try:
            path = self.folder / Path(text).expanduser()
            if not path.is_dir():
                return path
        except (OSError, RuntimeError):
            self.problem = f"“{text}” cannot be a file’s name."
            return None
        self.name.select_all()
        self._enter(path)
        return None

    def _enter(self, folder: Path) -> None:
        self.folder, self.problem = folder, ""
        self.desk.kit.scrolled.pop("files", None)
        try:
            paths = (
                [path for path in folder.iterdir() if not path.name.startswith(".")]
                if folder.exists()
                else []
            )
            folders = sorted((path for path in paths if path.is_dir()), key=lambda path: path.name.casefold())
            files = [
                (path.stat().st_mtime, path)
                for path in paths
                if path.suffix.lower() in self.suffixes and path.is_file()
            ]
        except OSError as error:
            folders, files, self.problem = [], [], f"{folder} cannot be read: {error.strerror}."
        dated = [
            (path, f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}")
            for when, path in sorted(files, reverse=True)
        ]
        self._listing = [*dated, *((path, "") for path in folders)][:_MOST_LISTED]


class OpenFile(FileDialog):
    title = "Open a scenario or a saved battle"
    suffixes = (SUFFIX, ".toml")

    def __init__(self, desk: Desk, open: Callable[[Path], object]) -> None:
        super().__init__(desk, battles_folder() if battles_folder().is_dir() else Path.cwd())
        self._open = open

    def chosen(self, path: Path) -> None:
        self.close()
        self._open(path)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Open", self._open_typed if self.name.text.strip() else None)]

    def _open_typed(self) -> None:
        if path := self.typed():
            self.chosen(path)


class SaveAs(FileDialog):
    title = "Save as"

    def __init__(self, desk: Desk, battle_name: str, save: Callable[[Path], object]) -> None:
        super().__init__(
            desk, battles_folder() if battles_folder().is_dir() else Path.home(), file_stem(battle_name)
        )
        self._save = save

    def chosen(self, path: Path) -> None:
        self.name = TextField(path.name)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Save", self._save_typed if self.name.text.strip() else None)]

    def _save_typed(self) -> None:
        if path := self.typed():
            path = path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX)
            if path.exists():
                text = f"{path.name} is already there. Replacing it loses the battle that it holds."
                self.desk.open(
                    Notice(self.desk, "Replace it?", text, ("Replace", partial(self._write, path)))
                )
            else:
                self._write(path)

    def _write(self, path: Path) -> None:
        try:
            self._save(path)
        except (BadFile, OSError) as error:
            self.problem = f"It cannot be saved there. {error}"
        else:
            self.close()
