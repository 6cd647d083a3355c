"""Choosing a file to open, or to save in."""

import os
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from game.files.home import battles_folder, file_stem, scenarios_folder
from game.files.reading import BadFile
from game.files.saves import SUFFIX
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog, Notice
from game.ui.kit.pane import SMALL, Action, Pane, columns, padded
from game.ui.kit.text_field import TextField

_MOST_LISTED = 400
# Where each kind of file was last looked for.
_last_folders: dict[tuple[str, ...], Path] = {}


def _usual_folder(suffixes: tuple[str, ...]) -> Path:
    return battles_folder() if SUFFIX in suffixes and battles_folder().is_dir() else Path.home()


class FileDialog(Dialog):
    width = 820
    suffixes: tuple[str, ...] = (SUFFIX,)

    def __init__(self, desk: Desk, folder: Path, name: str = "") -> None:
        super().__init__(desk)
        self.name = TextField(name, "A name, or a whole path")
        self._enter(folder)

    def show(self) -> None:
        self.desk.open(self, self.name)

    def chosen(self, path: Path) -> None:
        """A file in the list has been clicked."""

    def body(self, pane: Pane, room: float) -> None:
        up, battles, scenarios, home, here, where = columns(pane.row(28, 8), 0.6, 1.2, 1.45, 0.8, 1.3, 3.4)
        pane.button(
            up,
            "Up",
            partial(self._enter, self.folder.parent) if self.folder.parent != self.folder else None,
            size=13,
        )
        pane.button(battles, "My battles", partial(self._enter, battles_folder()), "quiet", size=13)
        pane.button(scenarios, "My scenarios", partial(self._enter, scenarios_folder()), "quiet", size=13)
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
            box, name = content.row(27, 2), path.name or path.drive
            content.plate(box, "quiet")
            used = content.text(padded(box, 0, 10), when or "folder", theme.FAINT, SMALL, align="right")
            content.text(padded(box, 10, used + 20), name, theme.INK if when else theme.ACCENT)
            content.spot(box, name, partial(self.chosen if when else self._enter, path))
        if self._unlisted:
            content.paragraph(f"And {self._unlisted:,} more: type the name of one below.", theme.FAINT)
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
        _last_folders[self.suffixes] = folder
        self.desk.kit.scrolled.pop("files", None)
        paths: list[Path] = []
        try:
            paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        except FileNotFoundError:
            pass
        except OSError as error:
            self.problem = f"{folder} cannot be read: {error.strerror}."
        # Unlike pathlib's, these tests take what cannot be read for what is not there.
        folders = sorted(filter(os.path.isdir, paths), key=lambda path: path.name.casefold())
        files = [path for path in paths if path.suffix.lower() in self.suffixes and os.path.isfile(path)]
        dated = [
            (path, f"{datetime.fromtimestamp(when):%Y-%m-%d %H:%M}")
            for when, path in sorted(((path.stat().st_mtime, path) for path in files), reverse=True)
        ]
        # On Windows, the other drives lie beside the top of each.
        drives = (
            [Path(f"{letter}:/") for letter in ascii_uppercase]
            if folder.drive and folder == folder.parent
            else []
        )
        folders += [drive for drive in drives if drive != folder and os.path.isdir(drive)]
        self._listing = [*dated[:_MOST_LISTED], *((path, "") for path in folders[:_MOST_LISTED])]
        self._unlisted = len(dated) + len(folders) - len(self._listing)


class OpenFile(FileDialog):
    def __init__(
        self, desk: Desk, take: Callable[[Path], object], suffixes: Sequence[str], title: str = "Open a file"
    ) -> None:
        self.title, self.suffixes, self._open = title, tuple(suffixes), take
        super().__init__(desk, _last_folders.get(self.suffixes) or _usual_folder(self.suffixes))

    def chosen(self, path: Path) -> None:
        self.close()
        self._open(path)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Open", self._open_typed if self.name.text.strip() else None)]

    def _open_typed(self) -> None:
        if path := self.typed():
            self.chosen(path)


class SaveAs(FileDialog):
    def __init__(
        self,
        desk: Desk,
        name: str,
        save: Callable[[Path], object],
        *,
        suffix: str = SUFFIX,
        folder: Path | None = None,
        title: str = "Save as",
    ) -> None:
        self.title, self.suffixes, self._save = title, (suffix,), save
        folder = folder or _last_folders.get(self.suffixes) or _usual_folder(self.suffixes)
        super().__init__(desk, folder, file_stem(name))

    def chosen(self, path: Path) -> None:
        self.name = TextField(path.name)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Save", self._save_typed if self.name.text.strip() else None)]

    def _save_typed(self) -> None:
        if path := self.typed():
            [suffix] = self.suffixes
            path = path if path.suffix.lower() == suffix else path.with_name(path.name + suffix)
            if os.path.exists(path):
                text = f"{path.name} is already there. Replacing it loses what it holds."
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
