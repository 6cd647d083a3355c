"""Writing users' files: as TOML that they could have typed, and all at once or not at all."""

import filecmp
import re
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import AoT, Item, Table

from game.files.reading import LARGEST_FILE, BadFile
from game.files.replacing import replacing
from game.files.saves import unused_path

# Lists of tables that get a [[heading]] each. The rest are written inline, one to a line.
_HEADED = ("sides", "ships", "fields", "goals", "lucky_breaks")
_WIDEST = 100


def as_toml(data: Mapping[str, Any], was: str = "") -> str:
    """Whatever is the same as in `was`, the file's earlier text, keeps its spelling and its comments."""
    if "#" in was:
        # If its layout cannot hold the new data, the data matter more than the comments.
        with suppress(TOMLKitError, ValueError, TypeError):
            document = tomlkit.parse(was.replace("\r\n", "\n"))
            _update(document, data, top=True)
            text = re.sub(r"(?m)^([^#\n].*)\n+(?=(#.*\n)*\[\[\w+]]$)", r"\1\n\n", tomlkit.dumps(document))
            if tomllib.loads(text) == data:
                return text
    document = tomlkit.document()
    _update(document, data, top=True)
    return tomlkit.dumps(document).lstrip("\n")


def write_toml(path: Path, data: Mapping[str, Any], was: str = "") -> None:
    write_atomically(path, as_toml(data, was).encode())


def write_atomically(path: Path, content: bytes) -> None:
    """Raises BadFile, leaving what was there."""
    try:
        with replacing(path) as draft:
            draft.write_bytes(content)
    except OSError as error:
        raise BadFile(f"{path}: it cannot be written: {error.strerror}.") from error


def copy_beside(source: Path, path: Path, name: str = "") -> str:
    """Put a copy of a file in the folder of `path`, and give its name there. Nothing is overwritten."""
    try:
        if source.stat().st_size > LARGEST_FILE:
            raise BadFile(
                f"{source}: it is over {LARGEST_FILE // 1_000_000} MB, the most that a file may be."
            )
        wanted = path.parent / (name or source.name)
        wanted.parent.mkdir(parents=True, exist_ok=True)
        namesakes = (one for one in sorted(wanted.parent.iterdir()) if one.stem.startswith(wanted.stem))
        copy = next((one for one in namesakes if one != path and filecmp.cmp(source, one, False)), None)
        if copy is None:
            copy = unused_path(wanted.with_stem(f"{wanted.stem} 2") if wanted == path else wanted)
            write_atomically(copy, source.read_bytes())
    except OSError as error:
        raise BadFile(f"{source}: it cannot be copied: {error.strerror}.") from error
    return copy.relative_to(path.parent).as_posix()


def _update(table: Any, data: Mapping[str, Any], *, top: bool = False) -> None:
    old = table.unwrap()
    for key in old.keys() - data.keys():
        del table[key]
    # TOML wants a table's plain keys before its headings.
    for key, value in sorted(data.items(), key=lambda pair: top and _is_headed(*pair)):
        if key in old and old[key] == value:
            continue
        if not (top and _is_headed(key, value)):
            table[key] = _inline(value, top=True)
        elif isinstance(value, Mapping):
            table[key] = _headed(value, table.get(key))
        else:
            table[key] = _list_of_headed(value, table.get(key))


def _is_headed(key: str, value: Any) -> bool:
    return bool(value) and ((isinstance(value, Mapping) and key != "core") or key in _HEADED)


def _headed(data: Mapping[str, Any], was: object) -> Table:
    table = was if isinstance(was, Table) else tomlkit.table()
    _update(table, data)
    return table


def _list_of_headed(tables: list[Mapping[str, Any]], was: object) -> AoT:
    """An old table is used again for the new one that equals it, or else for one of its name."""
    olds = {index: (one, one.unwrap()) for index, one in enumerate(was)} if isinstance(was, AoT) else {}
    matches: dict[int, Table] = {}
    for gist in (repr, lambda one: repr(one.get("name", one.get("design")))):
        spare: dict[str, list[int]] = {}
        for index, (_, keys) in olds.items():
            spare.setdefault(gist(keys), []).append(index)
        for number, keys in enumerate(tables):
            if number not in matches and (same := spare.get(gist(keys))):
                matches[number] = olds.pop(same.pop(0))[0]
    listed = tomlkit.aot()
    for number, keys in enumerate(tables):
        listed.append(_headed(keys, matches.get(number)))
    return listed


def _inline(value: Any, *, top: bool = False) -> Item:
    if isinstance(value, Mapping):
        table = tomlkit.inline_table()
        table.update({key: _inline(one) for key, one in value.items()})
        return table
    if isinstance(value, list | tuple):
        array = tomlkit.array()
        array.extend(_inline(one) for one in value)
        nested = any(isinstance(one, Mapping) for one in value)
        return array.multiline(top and nested and len(array.as_string()) > _WIDEST - 20)
    if isinstance(value, str) and top and "\n" in value.strip():
        return tomlkit.string(value, multiline=True)
    item: Item = tomlkit.item(int(value) if isinstance(value, float) and value.is_integer() else value)
    return item
