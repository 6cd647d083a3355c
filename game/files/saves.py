"""One battle in one SQLite file. What the disk will not take waits in memory until it will."""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self
from weakref import WeakSet

from game.engine.battle import Battle
from game.engine.history import Entry, History, Link
from game.files.reading import BadFile
from game.files.replacing import replacing
from game.files.save_rows import Row, StateReader, entry_of, row_of
from game.space.album import keep, kept_picture

SUFFIX = ".coruscate"
FORMAT = 1
_APPLICATION_ID = b"Cora"
_MAGIC = b"SQLite format 3\0"
_HEADER_BYTES = 100

_NOT_A_SAVE = "this is not a Coruscate save. Pick a file that the game has saved."
_DAMAGED = "the save is damaged or cut short. It has been left as it is."
_IN_USE = "it is open in another Coruscate. Close it there first."
_TAKEN = "another file has taken its place."
_UNWRITABLE = "Check that its folder is there and can be written to."
_WHY = {
    sqlite3.SQLITE_BUSY: _IN_USE,
    sqlite3.SQLITE_FULL: "the disk is full.",
    sqlite3.SQLITE_IOERR: "the disk is full, or is not working.",
    sqlite3.SQLITE_READONLY: "it is read-only, or its folder is.",
    sqlite3.SQLITE_CANTOPEN: f"it cannot be opened. {_UNWRITABLE}",
}

_SCHEMA = f"""
    PRAGMA journal_mode = OFF;
    BEGIN;
    PRAGMA application_id = {int.from_bytes(_APPLICATION_ID)};
    PRAGMA user_version = {FORMAT};
    -- `ahead` is how many entries lie past the cursor, so that a change in either number shows.
    CREATE TABLE present (cursor INTEGER NOT NULL, ahead INTEGER NOT NULL);
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, parent INTEGER, undo_to INTEGER, turn INTEGER,
        patched TEXT, record BLOB, state BLOB, checksum INTEGER
    );
    -- Each user's picture that a row names, once.
    CREATE TABLE pictures (id TEXT PRIMARY KEY, content BLOB NOT NULL);
"""

# Closing any handle on a file drops this process's lock on it, so nothing else here may look into these.
_open_saves: WeakSet["SaveFile"] = WeakSet()


class BadSave(BadFile, OSError):
    """To the engine, which knows no files, it is the disk's error."""


class Unreadable(BadSave):
    """What an open save has written cannot be had back."""


def is_save(path: Path) -> bool:
    """Whether a file is meant to be a save, though it may be a broken one."""
    try:
        # Reading a pipe uses it up: look only if need be.
        return path.is_file() and (
            path.suffix.lower() == SUFFIX or _is_open(path) or _header(path).startswith(_MAGIC)
        )
    except OSError:
        return False


def unused_path(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem} {number}") for number in range(2, 1_000_000))
    return path if not os.path.exists(path) else next(one for one in numbered if not one.exists())


class SaveFile:
    """Holds its file's lock until it is closed, so that a second copy of the game cannot write to it."""

    def __init__(self, path: Path | None) -> None:
        # None for a battle that is kept only in memory.
        self.path = path
        # None until there is a file.
        self._db: sqlite3.Connection | None = None
        self._file: os.stat_result | None = None
        self._read_only = False
        # Set while writes fail. See `_look_past_the_journal`.
        self._onlooker: sqlite3.Connection | None = None
        # The file's first so many rows are good, and the rest of them are here.
        self._saved = 0
        self._unsaved: list[Row] = []
        self._cursor = -1
        self._reader = StateReader()
        self._pictures: set[str] = set()
        # Whether the file holds undone turns that must be copied before it is written again.
        self._owes_copy = False

    @classmethod
    def create(cls, path: Path | None) -> Self:
        """A new save. Its file appears, whole, with its first entry."""
        if path and os.path.lexists(path):
            raise BadSave(f"{path}: there is a file of that name already. Choose another.")
        return cls(path)

    @classmethod
    def open(cls, path: Path) -> Self:
        """Raises BadFile, leaving the file as it was."""
        save = cls(path)
        try:
            with _explained(path):
                _check_header(path)
                save._read_contents(save._connect(path))
            save.battle(save.cursor())
        except BadSave as error:
            save.close()
            raise BadSave(str(error)) from error
        return save

    def close(self) -> None:
        _open_saves.discard(self)
        self._stop_looking()
        if self._db:
            self._db.close()

    @property
    def in_place(self) -> bool:
        """Whether its file is still there, under its name."""
        return self.path is not None and self.holds(self.path) and not self._written_over

    def holds(self, path: Path) -> bool:
        try:
            return self._file is not None and os.path.samestat(self._file, path.stat())
        except OSError:
            return False

    def move_to(self, path: Path | None) -> None:
        """Go on in a new file that has the whole history, or in memory. Raises BadFile, changing nothing."""
        count = self._count
        if path is None:
            self._unsaved, self._saved = list(self._rows(0, count)), 0
            self.close()
            self._db = self._file = None
        else:
            if os.path.isfile(path) and path.stat().st_size:
                # Opening it is how to learn that another copy of the game is playing it.
                SaveFile.open(path).close()
            self._write_whole(path, self._rows(0, count), self._cursor)
            with _explained(path):
                self._connect(path)
            self._unsaved, self._saved = [], count
        self.path, self._owes_copy = path, False

    def verify(self) -> None:
        """Read every entry, each whole state, and the last that is built on it."""
        for row in self._rows(0, self._count):
            self.entry(row.id)
            if row.patched is None:
                self.battle(row.id)
                self.battle(max(row.id - 1, 0))
        self.battle(self._count - 1)

    def links(self) -> list[Link]:
        query = "SELECT parent, undo_to, turn FROM entries WHERE id < ? ORDER BY id"
        with _explained(self.path, Unreadable):
            saved = self._db.execute(query, (self._saved,)) if self._db else ()
            return [*map(Link._make, saved), *(row.link for row in self._unsaved)]

    def cursor(self) -> int:
        return self._cursor

    def entry(self, index: int) -> Entry:
        with self._decoding():
            return entry_of(self._row(index))

    def battle(self, index: int) -> Battle:
        rows = [self._row(index)]
        while rows[-1].patched is not None:
            rows.append(self._row(rows[-1].id - 1))
        with self._decoding():
            return self._reader.battle_of(*reversed(rows))

    def put(self, index: int, entry: Entry, battle: Battle, before: Battle | None) -> None:
        row, pictures = row_of(index, entry, battle, before)
        self._saved = min(self._saved, index)
        self._unsaved[index - self._saved :] = [row]
        self._pictures |= pictures
        # Play has moved on, and what the reader holds is many megabytes in a large battle.
        self._reader = StateReader()

    def keep_copy(self) -> None:
        try:
            self._copy_beside(self._rows(0, self._count), self._count - 1)
        except BadSave:
            self._owes_copy = self._db is not None

    def write(self, cursor: int) -> None:
        self._cursor = cursor
        if self.path is None:
            return
        if not self.in_place:
            if os.path.exists(self.path):
                raise BadSave(f"{self.path}: {_TAKEN}")
            # It is new, or it has been deleted or moved, and is put back.
            self.move_to(self.path)
            return
        with _explained(self.path):
            db = self._connect(self.path) if self._read_only and os.access(self.path, os.W_OK) else self._db
            assert db
            if self._owes_copy:
                (last,) = db.execute("SELECT max(id) FROM entries").fetchone()
                self._copy_beside(self._in_file(0, last + 1), last)
                self._owes_copy = False
            try:
                with db:
                    db.execute("DELETE FROM entries WHERE id >= ?", (self._saved,))
                    self._fill(db, self._unsaved, cursor)
            except sqlite3.Error:
                self._look_past_the_journal(self.path)
                raise
            self._file = self.path.stat()
        self._stop_looking()
        self._unsaved, self._saved = [], self._count

    @property
    def _written_over(self) -> bool:
        """By a program that heeds no locks, as in copying another file onto it."""
        try:
            now = self.path.stat() if self.path and not self._onlooker else None
        except OSError:
            return False
        return bool(
            now and self._file and os.path.samestat(now, self._file) and now.st_size != self._file.st_size
        )

    @property
    def _count(self) -> int:
        return self._saved + len(self._unsaved)

    def _row(self, index: int) -> Row:
        [row] = self._rows(index, index + 1)
        return row

    def _rows(self, start: int, stop: int) -> Iterator[Row]:
        if start < self._saved:
            yield from self._in_file(start, min(stop, self._saved))
        yield from self._unsaved[max(start - self._saved, 0) : max(stop - self._saved, 0)]

    def _in_file(self, start: int, stop: int) -> Iterator[Row]:
        assert self._db
        query = "SELECT * FROM entries WHERE id >= ? AND id < ? ORDER BY id"
        if self._written_over:
            raise Unreadable(f"{self.path}: {_TAKEN}")
        with _explained(self.path, Unreadable):
            rows = map(Row._make, (self._onlooker or self._db).execute(query, (start, stop)))
            for index, row in zip(range(start, stop), rows, strict=True):
                # History is walked by these numbers, so a gap or a loop must not get as far as the table.
                if row.checksum != row.true_checksum or not max(row.parent, row.undo_to) < row.id == index:
                    raise ValueError("damaged row")
                yield row

    def _connect(self, path: Path) -> sqlite3.Connection:
        """Take up a file and its lock, in place of the one that is held."""
        if self.holds(path):
            self.close()
        file, read_only = path.stat(), not os.access(path, os.W_OK)
        db = _database(path, "rw")
        old, self._db, self._file, self._read_only = self._db, db, file, read_only
        self._stop_looking()
        if old:
            old.close()
        _open_saves.add(self)
        try:
            db.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            # A read-only file still opens; its first save will say what is wrong.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_READONLY:
                raise
        # Taking back what a crash left half written may have shortened it.
        self._file = path.stat()
        return db

    def _look_past_the_journal(self, path: Path) -> None:
        """Some full disks refuse even to take a failed write back, and SQLite reads nothing until they do.

        The earlier rows are still there, and their checksums vouch for them.
        """
        if self._onlooker is None:
            self._onlooker = _database(path, "ro&immutable=1")
            # Or it would refuse a file that is shorter than its header says.
            self._onlooker.execute("PRAGMA writable_schema = ON")

    def _stop_looking(self) -> None:
        if self._onlooker:
            self._onlooker.close()
        self._onlooker = None

    def _read_contents(self, db: sqlite3.Connection) -> None:
        """Check all of it, so that damage is met now and not in the middle of the evening."""
        [(cursor, ahead)] = db.execute("SELECT cursor, ahead FROM present")
        [(last,)] = db.execute("SELECT max(id) FROM entries")
        if not 0 <= cursor <= last == cursor + ahead or db.execute("PRAGMA quick_check").fetchone() != (
            "ok",
        ):
            raise ValueError("damaged tables")
        self._cursor, self._saved = cursor, sum(1 for _ in self._in_file(0, last + 1))
        for id, content in db.execute("SELECT id, content FROM pictures"):
            if keep(content) != id:
                raise ValueError("damaged picture")
            self._pictures.add(id)

    def _copy_beside(self, rows: Iterable[Row], last: int) -> None:
        if self.path:
            self._write_whole(unused_path(self.path.with_stem(f"{self.path.stem} before undo")), rows, last)

    def _write_whole(self, path: Path, rows: Iterable[Row], cursor: int) -> None:
        with _explained(path), replacing(path) as draft, closing(_database(draft, "rwc")) as db:
            db.executescript(_SCHEMA)
            self._fill(db, rows, cursor)
            db.commit()
            # The journal of a dead namesake would be played back into this file.
            Path(f"{os.path.realpath(path)}-journal").unlink(missing_ok=True)

    def _fill(self, db: sqlite3.Connection, rows: Iterable[Row], cursor: int) -> None:
        db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
        for id in sorted(self._pictures.difference(id for (id,) in db.execute("SELECT id FROM pictures"))):
            if content := kept_picture(id):
                db.execute("INSERT INTO pictures VALUES (?, ?)", (id, content))
        db.execute("DELETE FROM present")
        db.execute("INSERT INTO present SELECT :at, max(id) - :at FROM entries", {"at": cursor})

    @contextmanager
    def _decoding(self) -> Iterator[None]:
        """A row whose checksum is right, and which still makes no sense, is another version's."""
        try:
            yield
        except (ValueError, KeyError) as error:
            raise Unreadable(
                f"{self.path or 'The save'}: it holds something that this version does not know. "
                "Update Coruscate to open it."
            ) from error


def history_of(path: Path) -> History:
    """A save's history, copied into memory, so that nothing done with it touches the file."""
    with closing(SaveFile.open(path)) as save:
        save.move_to(None)
    return History(save)


def _is_open(path: Path) -> bool:
    return any(save.holds(path) for save in _open_saves)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_HEADER_BYTES)


def _check_header(path: Path) -> None:
    """SQLite tidies up a database as it opens it, so it is shown none but our own."""
    if _is_open(path):
        raise BadSave(f"{path}: {_IN_USE}")
    header = _header(path)
    if not header:
        raise BadSave(f"{path}: it is empty, so {_NOT_A_SAVE}")
    if len(header) < _HEADER_BYTES and _MAGIC.startswith(header[: len(_MAGIC)]):
        raise BadSave(f"{path}: {_DAMAGED}")
    if not header.startswith(_MAGIC) or header[68:72] != _APPLICATION_ID:
        raise BadSave(f"{path}: {_NOT_A_SAVE}")
    if int.from_bytes(header[60:64]) > FORMAT:
        raise BadSave(f"{path}: it was saved by a newer Coruscate. Update this one to open it.")


def _database(path: Path, mode: str) -> sqlite3.Connection:
    # SQLite takes no host in a URI, so a Windows network share's goes into the path.
    uri = re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())
    db = sqlite3.connect(f"{uri}?mode={mode}", uri=True, timeout=0.2)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    return db


@contextmanager
def _explained(path: Path | None, kind: type[BadSave] = BadSave) -> Iterator[None]:
    try:
        yield
    except BadSave:
        raise
    except OSError as error:
        raise kind(f"{path}: it cannot be opened or written: {error.strerror}.") from error
    except (sqlite3.Error, ValueError, TypeError) as error:
        raise kind(f"{path}: {_WHY.get(getattr(error, 'sqlite_errorcode', 0) & 0xFF, _DAMAGED)}") from error
