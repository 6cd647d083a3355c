"""A scenario and every file that it names, as one zip file to pass to another GM."""

import os
import posixpath
import re
import shutil
import unicodedata
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from io import BufferedReader, BytesIO, FileIO
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from game.files.reading import (
    LARGEST_FILE,
    TOO_LARGE,
    BadFile,
    Fault,
    beside,
    entry_name,
    faults_in,
    read_toml,
    tidy_keys,
)

SUFFIX = ".zip"
LARGEST_PACK = 250_000_000
MOST_FILES = 5000

_TOO_MANY = f"it holds over {MOST_FILES:,} files, the most that a pack may. Take some out."
_SCENARIO = re.compile(rb"(?im)^\W{0,20}(ships|sides|map)[ \t\"']{0,9}[]=]")
_ENCRYPTED, _UTF8 = 0x1, 0x800
# Each is deleted as the process ends.
_folders: list[TemporaryDirectory[str]] = []


def is_pack(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def files_named(data: Mapping[str, Any], path: Path) -> list[Path]:
    """The designs, universes and pictures that a scenario at `path` names. Raises BadFile."""
    return list(dict.fromkeys(_named(data, path).values()))


def write_pack(data: Mapping[str, Any], path: Path, out: Path) -> None:
    """Raises BadFile, leaving what was at `out`."""
    # Imported late, to keep it out of the time to the first frame.
    from game.files.writing import as_toml, write_atomically

    files, content = _named(data, path), BytesIO()
    for name in files:
        if PureWindowsPath(name).anchor or name.startswith("../"):
            raise BadFile(
                f"{path}: “{name}” will not be there on another computer. Name it from this folder."
            )
    try:
        _check_sizes({name: file.stat().st_size for name, file in files.items()})
        with ZipFile(content, "w", ZIP_DEFLATED, strict_timestamps=False) as pack:
            pack.writestr(f"{path.stem}.toml", as_toml(data))
            for name, file in files.items():
                # Pictures are compressed already.
                pack.write(file, name, ZIP_DEFLATED if name.lower().endswith(".toml") else ZIP_STORED)
    except OSError as error:
        raise BadFile(f"{error.filename}: it cannot be read: {error.strerror}.") from error
    except Fault as fault:
        raise BadFile(f"{out}: {fault}") from fault
    write_atomically(out, content.getvalue())


def _named(data: Mapping[str, Any], path: Path) -> dict[str, Path]:
    """By the name that leads to each from the scenario's folder."""
    files: dict[str, Path] = {}

    def add(table: object, key: str, namer: Path, folder: str, place: str) -> str | None:
        name = tidy_keys(table).get(key) if isinstance(table, Mapping) else None
        name = name.strip() if key == "picture" and isinstance(name, str) else name
        if not isinstance(name, str) or not (key == "picture" or name.lower().endswith(".toml")):
            return None
        packed = posixpath.normpath(posixpath.join(folder, name.replace("\\", "/")))
        if packed in files:
            return None
        files[packed] = beside(namer, name, f"{place}{key}")
        return packed

    with faults_in(path):
        data = tidy_keys(data)
        add(data, "universe", path, "", "")
        add(data.get("map"), "picture", path, "", "map, ")
        for index, ship in enumerate(data.get("ships", ())):
            place = f"{entry_name('ship', ship, index)}, "
            add(ship, "picture", path, "", place)
            if name := add(ship, "design", path, "", place):
                design, folder = read_toml(files[name]), posixpath.dirname(name)
                add(design, "picture", files[name], folder, place)
                # A scenario plays without its designs' own universes.
                with suppress(Fault):
                    add(design, "universe", files[name], folder, place)
    return files


def unpacked(path: Path) -> Path:
    """A pack's scenario, in a folder that lasts as long as this process; or any other path as it is.

    Raises BadFile.
    """
    if not is_pack(path):
        return path
    folder = TemporaryDirectory(prefix="coruscate-", ignore_cleanup_errors=True)
    try:
        scenario = _scenario_among(_unpack(path, Path(os.path.realpath(folder.name))))
    except Fault as fault:
        folder.cleanup()
        raise BadFile(f"{path}: {fault}") from fault
    _folders.append(folder)
    return scenario


@contextmanager
def scenario_file(path: Path) -> Iterator[Path]:
    """`unpacked`, with every complaint about it made a BadFile that names the user's own path."""
    file = unpacked(path)
    folder = os.path.realpath(_folders[-1].name) if is_pack(path) else str(path)
    try:
        yield file
    except Fault as fault:
        raise BadFile(f"{file}: {fault}".replace(folder, str(path))) from fault
    except BadFile as error:
        raise BadFile(str(error).replace(folder, str(path))) from error


class _Sipped(BufferedReader):
    """A zip file's list of contents is read in one gulp, and a vast one would take long to parse."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > MOST_FILES * 400:
            raise Fault("", _TOO_MANY)
        return super().read(size)


def _unpack(path: Path, folder: Path) -> list[Path]:
    try:
        with _Sipped(FileIO(path)) as file, ZipFile(file) as pack:
            members = {name: one for one in pack.infolist() if not _is_litter(name := _name_of(one))}
            _check_sizes({name: one.file_size for name, one in members.items()})
            for name, member in members.items():
                if not Path(os.path.abspath(folder / name)).is_relative_to(folder):
                    raise Fault(
                        "", f"“{name}” would land outside the pack’s folder. Ask for it to be packed again."
                    )
                # Only these two methods unpack a little at a time, and so stop at the size that they declare.
                if member.flag_bits & _ENCRYPTED or member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Fault("", "it has a password, or an unusual compression. Zip it again without.")
            for name, member in members.items():
                target = Path(os.path.abspath(folder / name))
                target.parent.mkdir(parents=True, exist_ok=True)
                with pack.open(member) as source, target.open("wb") as copy:
                    shutil.copyfileobj(source, copy)
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, RecursionError) as error:
        raise Fault("", "it is not a zip file, or it is damaged or cut short. Ask for it again.") from error
    except OSError as error:
        raise Fault("", f"it cannot be unpacked: {error.strerror}.") from error
    return [Path(os.path.abspath(folder / name)) for name in members]


def _name_of(member: ZipInfo) -> str:
    name = member.filename.replace("\\", "/")
    if not member.flag_bits & _UTF8:
        # A Mac writes UTF-8 without saying so, and with its accents apart from their letters.
        with suppress(UnicodeError):
            name = unicodedata.normalize("NFC", name.encode("cp437").decode())
    return name


def _is_litter(name: str) -> bool:
    return name.endswith("/") or any(part == "__MACOSX" or part.startswith("._") for part in name.split("/"))


def _check_sizes(sizes: Mapping[str, int]) -> None:
    if len(sizes) > MOST_FILES:
        raise Fault("", _TOO_MANY)
    if large := next((name for name, size in sizes.items() if size > LARGEST_FILE), None):
        raise Fault("", f"“{large}” is {TOO_LARGE}.")
    if sum(sizes.values()) > LARGEST_PACK:
        raise Fault(
            "", f"its files come to over {LARGEST_PACK // 1_000_000} MB, the most that a pack may hold."
        )


def _scenario_among(files: list[Path]) -> Path:
    texts = [file for file in files if file.suffix.lower() == ".toml"]
    found = texts if len(texts) == 1 else [file for file in texts if _SCENARIO.search(file.read_bytes())]
    if not found:
        raise Fault("", "there is no scenario in it. A pack needs a .toml file with [[ships]].")
    depth = min(len(file.parts) for file in found)
    first, *others = sorted(file for file in found if len(file.parts) == depth)
    if others:
        raise Fault(
            "",
            f"it holds more than one scenario: “{first.name}” and “{others[0].name}”. Unzip it and open one.",
        )
    return first
