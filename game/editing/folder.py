"""Where a draft and the files that it names are kept while it is written, and how it is saved from there."""

import json
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

from game.bundled import MAPS
from game.editing.bench import Table
from game.editing.rewrites import with_keys
from game.files.home import home
from game.files.packs import files_named, scenario_file
from game.files.reading import BadFile, Fault, beside, read_text, read_toml, tidy_keys
from game.files.writing import copy_beside, write_atomically, write_toml

_KEPT = "draft.json"


class Folder:
    """The user's own file is not touched until it is saved, and an unsaved draft outlives a crash."""

    def __init__(self, name: str = "New scenario", *, there: Path | None = None) -> None:
        self.path = (there or _new_folder()) / f"{name}.toml"
        # The user's file, and its text as it was last read or written.
        self.file: Path | None = None
        self.text = ""
        # The data as they are in that file, or were at the start.
        self.saved: Table | None = None

    @classmethod
    def open(cls, source: Path) -> tuple[Table, Self]:
        """A scenario or a pack. Raises BadFile."""
        with scenario_file(source) as path:
            data = read_toml(path)
            named = files_named(data, path)
        folder = cls(path.stem)
        for file in named:
            copy_beside(file, folder.path, file.relative_to(path.parent.resolve()).as_posix())
        folder.text, folder.saved = read_text(path), data
        folder.file = path if path == source and path.resolve().parent != MAPS.resolve() else None
        return data, folder

    @classmethod
    def resume(cls, there: Path) -> tuple[Table, Self]:
        try:
            kept = json.loads((there / _KEPT).read_bytes())
            folder = cls(kept["name"], there=there)
            folder.file, folder.text = Path(kept["file"]) if kept["file"] else None, kept["text"]
            return kept["data"], folder
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise BadFile(f"{there}: the draft is damaged. It has been left as it is.") from error

    def keep(self, data: Table) -> None:
        """Raises BadFile."""
        kept = self.path.with_name(_KEPT)
        if data == self.saved:
            with suppress(OSError):
                kept.unlink()
        else:
            file = str(self.file.absolute()) if self.file else ""
            fields = {"name": self.path.stem, "file": file, "text": self.text, "data": data}
            write_atomically(kept, json.dumps(fields).encode())

    def discard(self) -> None:
        shutil.rmtree(self.path.parent, ignore_errors=True)

    def save(self, data: Table, target: Path) -> None:
        """Its pictures and the like go beside it. Raises BadFile."""
        with suppress(OSError):
            target.parent.mkdir(parents=True, exist_ok=True)
        write_toml(target, self._with_files_beside(data, target), self.text)
        self.file, self.text, self.saved = target, read_text(target), data
        self.keep(data)

    @property
    def changed_on_disk(self) -> bool:
        try:
            return self.file is not None and self.file.exists() and read_text(self.file) != self.text
        except BadFile:
            return True

    def _with_files_beside(self, data: Table, target: Path) -> Table:
        """A file of the same name that is already there is left alone, and ours takes another name."""
        here = self.path.parent.resolve()
        names = {file: file.relative_to(here).as_posix() for file in files_named(data, self.path)}
        moved = {file: new for file, old in names.items() if (new := copy_beside(file, target, old)) != old}
        followed = set()

        def follow(table: Any, *keys: str) -> Any:
            tidy = tidy_keys(table)
            for key in keys:
                with suppress(Fault):
                    if key in tidy and (file := beside(self.path, str(tidy[key]), key)) in moved:
                        followed.add(file)
                        table = with_keys(table, {key: moved[file]})
            return table

        if moved:
            data = follow(data, "universe")
            ships = [follow(ship, "design", "picture") for ship in data.get("ships", [])]
            data = with_keys(
                data, {"ships": ships or None, "map": follow(data.get("map", {}), "picture") or None}
            )
        if clash := next((names[file] for file in moved if file not in followed), None):
            raise BadFile(f"{target.parent} has a different file called {clash}. Choose another folder.")
        return data


def unsaved_drafts() -> list[Path]:
    """Their folders, the latest first."""
    kept = sorted((home() / "drafts").glob(f"*/{_KEPT}"), key=lambda path: -path.stat().st_mtime)
    return [path.parent for path in kept]


def _new_folder() -> Path:
    try:
        (home() / "drafts").mkdir(parents=True, exist_ok=True)
        return Path(tempfile.mkdtemp(prefix="", dir=home() / "drafts"))
    except OSError:
        # A scenario can still be written, and saved elsewhere.
        return Path(tempfile.mkdtemp(prefix="coruscate"))
