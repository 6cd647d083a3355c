"""One battle in one SQLite file: a row for each action, with what changed, and a snapshot each turn."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from typing import Any, Self

from pydantic import TypeAdapter

from game.engine.battle import Battle, Step
from game.engine.events import Event
from game.engine.history import Entry, History, Link
from game.files.reading import BadFile
from game.rules import RULE_SETS
from game.space.album import ids_in, keep, kept_picture

SUFFIX = ".coruscate"
FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"Cora")
_MAGIC = b"SQLite format 3\0"

_NOT_A_SAVE = "this is not a Coruscate save. Pick a file that the game has saved."

_SCHEMA = f"""
    BEGIN;
    PRAGMA application_id = {_APPLICATION_ID};
    PRAGMA user_version = {FORMAT};
    CREATE TABLE present (cursor INTEGER NOT NULL);
    INSERT INTO present VALUES (-1);
    -- `state` is the whole battle where `patched` is null. Otherwise it holds the fields that changed since
    -- the row before, and `patched` lists those of them that hold only their changed keys.
    CREATE TABLE entries (
        id INTEGER PRIMARY KEY, parent INTEGER, undo_to INTEGER, turn INTEGER,
        patched TEXT, actions TEXT, events TEXT, state TEXT
    );
    -- Each user's picture that a row names, once.
    CREATE TABLE pictures (id TEXT PRIMARY KEY, content BLOB NOT NULL);
    COMMIT;
"""


def is_save(path: Path) -> bool:
    """Whether a file is meant to be a save, though it may be a broken one."""
    try:
        # Closing a file drops this process's lock on it, and reading a pipe uses it up: look only if need be.
        if not path.is_file() or path.suffix.lower() == SUFFIX:
            return path.is_file()
        with path.open("rb") as file:
            return file.read(len(_MAGIC)) == _MAGIC
    except OSError:
        return False


def unused_path(path: Path) -> Path:
    numbered = (path.with_stem(f"{path.stem} {number}") for number in range(2, 1_000_000))
    return path if not path.exists() else next(one for one in numbered if not one.exists())


class SaveFile:
    """Holds its file's lock until it is closed, so that a second copy of the game cannot write to it."""

    def __init__(self, path: Path | None, connection: sqlite3.Connection) -> None:
        # None for a battle that is kept only in memory.
        self.path = path
        self._db = connection

    @classmethod
    def create(cls, path: Path | None) -> Self:
        """A new, empty save."""
        if path and os.path.isfile(path) and path.stat().st_size:
            raise BadFile(f"{path}: there is a file of that name already. Choose another.")
        save = cls(path, _connect(path, "rwc"))
        with save._reading():
            save._db.executescript(_SCHEMA)
        return save

    @classmethod
    def open(cls, path: Path) -> Self:
        save = cls(path, _connect(path, "rw"))
        try:
            with save._reading():
                (application,), (format,) = (
                    save._db.execute(f"PRAGMA {name}").fetchone()
                    for name in ("application_id", "user_version")
                )
                if application != _APPLICATION_ID:
                    raise BadFile(f"{path}: {_NOT_A_SAVE}")
                if format > FORMAT:
                    raise BadFile(f"{path}: it was saved by a newer Coruscate. Update this one to open it.")
                save._lock()
                save._check_links()
                save._read_pictures()
                save.battle(save.cursor())
        except BadFile:
            save.close()
            raise
        return save

    def close(self) -> None:
        self._db.close()

    def copy_to(self, path: Path | None) -> "SaveFile":
        """The same history in another file, which is then open too."""
        copy = SaveFile(path, _connect(path, "rwc"))
        with copy._reading():
            self._db.backup(copy._db)
        return copy

    def verify(self) -> None:
        """Read every row."""
        for index in range(len(self.links())):
            self.entry(index)
        with self._reading():
            for (index,) in self._db.execute("SELECT id FROM entries WHERE patched IS NULL").fetchall():
                self.battle(index)
                self.battle(max(index - 1, 0))

    def links(self) -> list[Link]:
        with self._reading():
            return [
                Link(*row)
                for row in self._db.execute("SELECT parent, undo_to, turn FROM entries ORDER BY id")
            ]

    def cursor(self) -> int:
        with self._reading():
            return int(self._db.execute("SELECT cursor FROM present").fetchone()[0])

    def entry(self, index: int) -> Entry:
        with self._reading():
            query = "SELECT parent, undo_to, turn, actions, events FROM entries WHERE id = ?"
            *link, actions, events = self._db.execute(query, (index,)).fetchone()
            return Entry(Link(*link), _actions().validate_json(actions), _events().validate_json(events))

    def battle(self, index: int) -> Battle:
        query = """SELECT patched, state FROM entries WHERE id <= :id AND id >=
            (SELECT id FROM entries WHERE id <= :id AND patched IS NULL ORDER BY id DESC LIMIT 1)
            ORDER BY id"""
        with self._reading():
            fields: dict[str, Any] = {}
            for patched, state in self._db.execute(query, {"id": index}):
                partial = json.loads(patched or "[]")
                for name, value in json.loads(state).items():
                    fields[name] = {**fields[name], **value} if name in partial else value
            if fields["rules"] not in RULE_SETS:
                raise BadFile(
                    f"{self.path}: it uses rules that this version does not have. Update Coruscate."
                )
            battle: Battle = RULE_SETS[fields["rules"]].battle_type.model_validate(fields)
            return battle

    def write(
        self, first: int, added: Sequence[tuple[Entry, Battle]], before: Battle | None, cursor: int
    ) -> None:
        rows = []
        pictures: set[str] = set()
        for index, (entry, battle) in enumerate(added, first):
            record = (
                _actions().dump_json(entry.actions).decode(),
                _events().dump_json(entry.events).decode(),
            )
            patched, state = _changes(before, battle)
            rows.append((index, *entry.link, patched, *record, state))
            pictures |= ids_in(record[0]) | ids_in(state)
            before = battle
        try:
            with self._db:
                self._db.execute("DELETE FROM entries WHERE id >= ?", (first,))
                self._db.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", rows)
                self._add_pictures(pictures)
                self._db.execute("UPDATE present SET cursor = ?", (cursor,))
        except sqlite3.Error as error:
            raise OSError(f"{self.path}: {error}") from error

    def keep_copy(self) -> None:
        if self.path:
            try:
                self.copy_to(unused_path(self.path.with_stem(f"{self.path.stem} before undo"))).close()
            except BadFile as error:
                raise OSError(str(error)) from error

    def _add_pictures(self, ids: set[str]) -> None:
        for id in sorted(ids):
            held = self._db.execute("SELECT 1 FROM pictures WHERE id = ?", (id,)).fetchone()
            if not held and (content := kept_picture(id)):
                self._db.execute("INSERT INTO pictures VALUES (?, ?)", (id, content))

    def _read_pictures(self) -> None:
        for id, content in self._db.execute("SELECT id, content FROM pictures"):
            if keep(content) != id:
                raise ValueError("damaged picture")

    def _check_links(self) -> None:
        """History is walked by these numbers, so a gap or a loop in them must not get as far as the table."""
        query = "SELECT count(*), max(id), min(parent < id AND undo_to < id) FROM entries"
        count, last, backward = self._db.execute(query).fetchone()
        if not (backward and last == count - 1 and 0 <= self.cursor() < count):
            raise ValueError("broken links")

    def _lock(self) -> None:
        try:
            self._db.executescript("BEGIN EXCLUSIVE; COMMIT")
        except sqlite3.OperationalError as error:
            # A read-only file still opens; its first save will say what is wrong.
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_READONLY:
                raise

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, ValueError, KeyError, TypeError, AttributeError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code == sqlite3.SQLITE_BUSY:
                raise BadFile(
                    f"{self.path}: it is open in another Coruscate. Close it there first."
                ) from error
            if code == sqlite3.SQLITE_NOTADB:
                raise BadFile(f"{self.path}: {_NOT_A_SAVE}") from error
            if code in (
                sqlite3.SQLITE_FULL,
                sqlite3.SQLITE_IOERR,
                sqlite3.SQLITE_READONLY,
                sqlite3.SQLITE_CANTOPEN,
            ):
                raise BadFile(f"{self.path}: {error}.") from error
            raise BadFile(
                f"{self.path}: the save is damaged or cut short. It has been left as it is."
            ) from error


def history_of(path: Path) -> History:
    """A save's history, copied into memory, so that nothing done with it touches the file."""
    with closing(SaveFile.open(path)) as save:
        return History(save.copy_to(None))


def _connect(path: Path | None, mode: str) -> sqlite3.Connection:
    try:
        connection = sqlite3.connect(
            f"{path.resolve().as_uri()}?mode={mode}" if path else ":memory:", uri=True, timeout=0.2
        )
        connection.execute("PRAGMA locking_mode = EXCLUSIVE")
    except sqlite3.Error as error:
        raise BadFile(
            f"{path}: it cannot be opened. Check that its folder is there and can be written to."
        ) from error
    return connection


def _changes(before: Battle | None, after: Battle) -> tuple[str | None, str]:
    """What is shared has not changed, so finding the changes is a matter of identity."""
    if before is None or before.turn != after.turn:
        return None, after.model_dump_json()
    changed: dict[str, Any] = {}
    for name, value in after:
        old = getattr(before, name)
        if value is old:
            continue
        same_keys = isinstance(value, Mapping) and list(value) == list(old)
        if not same_keys:
            changed[name] = True
        elif keys := {key: True for key in value if value[key] is not old[key]}:
            changed[name] = keys
    return json.dumps([name for name, part in changed.items() if part is not True]), after.model_dump_json(
        include=changed
    )


@cache
def _actions() -> TypeAdapter[tuple[Step, ...]]:
    return TypeAdapter(tuple[Step, ...])


@cache
def _events() -> TypeAdapter[tuple[Event, ...]]:
    return TypeAdapter(tuple[Event, ...])
