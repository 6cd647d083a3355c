"""Reading TOML as people type it, and saying exactly what is wrong when it will not do."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from difflib import get_close_matches
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from game.frozen import Frozen
from game.typography import FOOTNOTES, plainly

M = TypeVar("M", bound=BaseModel)

LARGEST_FILE = 50_000_000
TOO_LARGE = f"over {LARGEST_FILE // 1_000_000} MB, the most that a file may be"
_SHIP_HEADING = re.compile(r"^[ \t]*\[\[ *ships *\]\]", re.IGNORECASE | re.MULTILINE)

# What word processors, chat windows and habit do to a line, and the cure for each.
_TOML_SLIPS = (
    (r"^\s*```", "Delete the ``` lines."),
    (r"[\u00a0\u2007\u202f]", "It has a no-break space: type the spaces again."),
    (r"[=\[,]\s*[“”‘’„]", 'Use straight quotes, like "this".'),
    (r"[=\[,]\s*[−–]\d", "Use a plain hyphen for minus."),
    (r"=\s*\d{1,3}(,\d{3})+\b", "Write the number without commas."),
    (r"=\s*(True|False|TRUE|FALSE|[Yy]es|[Nn]o)\b", "Write true or false, in small letters."),
    (r"=\s*(?!true|false)[^\W\d]", "Put text in quotes."),
)


class BadFile(Exception):
    """A file that cannot be used. The message names the file, the place and the cure."""


class Fault(Exception):
    """Something wrong at a place in a file, before the file's name is put in front."""

    def __init__(self, place: str, problem: str) -> None:
        # It quotes the file, which must not get to break the line or to steer a terminal.
        super().__init__(printable(f"{place}: {problem}" if place else problem))


@contextmanager
def faults_in(path: Path) -> Iterator[None]:
    """Make any Fault a BadFile that names this file."""
    try:
        yield
    except Fault as fault:
        raise BadFile(f"{path}: {fault}") from fault


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise BadFile(f"{path}: it cannot be read: {error.strerror}.") from error
    if len(content) > LARGEST_FILE:
        raise BadFile(f"{path}: it is {TOO_LARGE}.")
    return content


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BadFile(f"{path}: it is not UTF-8 text. Save it again as UTF-8.") from error


def read_toml(path: Path) -> dict[str, Any]:
    from game.engine.edits import MOST_SHIPS

    text = re.sub(r"\r\n?", "\n", read_text(path))
    # Parsing a vast fleet takes many seconds, and counting it does not.
    if next(islice(_SHIP_HEADING.finditer(text), MOST_SHIPS, None), None):
        raise BadFile(
            f"{path}: ships: that is over {MOST_SHIPS:,} ships, the most that a battle holds. Take some out."
        )
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise BadFile(f"{path}: it is not valid TOML: {error}.{_toml_cure(text, str(error))}") from error
    except (ValueError, RecursionError) as error:
        raise BadFile(f"{path}: a number is too long, or brackets nest too deep. Simplify it.") from error
    with faults_in(path):
        return tidy_keys(data)


def _toml_cure(text: str, error: str) -> str:
    number = re.search(r"at line (\d+)", error)
    if not number:
        return " Close the last quote or bracket."
    line = text.split("\n")[int(number[1]) - 1][:200]
    cure = next((cure for sign, cure in _TOML_SLIPS if re.search(sign, line)), "Check its quotes and commas.")
    return f" The line is: {printable(line)[:80]} — {cure}"


def beside(path: Path, name: str, place: str) -> Path:
    """A file that another names. It must lie in that file's own folder, or below."""
    # Unlike pathlib's, these do not raise on a loop of links or an overlong name.
    named = Path(os.path.realpath(path.parent / name.replace("\\", "/").replace("\0", "")))
    if not named.is_relative_to(os.path.realpath(path.parent)):
        raise Fault(place, f"“{name}” is outside the folder of {path.name}. Put it in that folder.")
    if not os.path.isfile(named):
        raise Fault(place, f"there is no file “{name}” beside {path.name}.")
    return named


def tidy_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    tidied = {}
    for key, value in table.items():
        if (tidy := tidy_key(key)) in tidied:
            raise Fault("", f"“{tidy}” is given twice, in different spellings. Delete one.")
        tidied[tidy] = value
    return tidied


@lru_cache(maxsize=1000)
def tidy_key(key: str) -> str:
    return re.sub(r"[\s-]+", "_", word(key))


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests what was meant."""
    names = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold()[:100], names, 1):
        return f"Did you mean “{names[close[0]]}”?"
    listed = sorted(names.values())
    return f"It can be {', '.join(listed[:30])}{'…' if len(listed) > 30 else '.'}" if listed else ""


def word(value: Any) -> Any:
    return plainly(value) if isinstance(value, str) else value


def spelled_as(text: str, known: Iterable[str]) -> str:
    """The one known name that it is, but for case, spaces, marks and a plural. Failing that, itself."""
    names = list(known)
    for gist in (word, _letters):
        if len(same := {name for name in names if gist(name) == gist(text)}) == 1:
            return same.pop()
    return text


def _letters(text: str) -> str:
    return re.sub(r"(?<!\d)\.|[\s_'’-]", "", plainly(text)).removesuffix("s")


def _choice(value: Any, handler: ValidatorFunctionWrapHandler) -> Any:
    try:
        return handler(word(value))
    except ValidationError as error:
        if not isinstance(value, str):
            raise
        return handler(spelled_as(word(value), _allowed(error.errors()[0])))


def _allowed(error: ErrorDetails) -> list[str]:
    expected = error.get("ctx", {}).get("expected", "")
    return re.findall(r"'([^']*)'", expected) or re.findall(r"\d+", expected)


def measured(*units: str) -> BeforeValidator:
    """For a figure that may have its unit or its heading with it: `8 mps`, `SM +9`."""
    unit = "|".join(units)
    return BeforeValidator(
        lambda value: re.sub(rf"^({unit})|({unit})\.?$", "", word(value)) if isinstance(value, str) else value
    )


def plain_number(value: Any) -> Any:
    if isinstance(value, bool):
        raise PydanticCustomError("number", "needs a number, not true or false")
    if not isinstance(value, str):
        return value
    text = re.sub(r"^([-+]) ", r"\1", plainly(value).rstrip(FOOTNOTES + "° "))
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.000", text):
        _refuse_as_ambiguous(text)
    return re.sub("[, ]", "", text) if re.fullmatch(r"[-+]?[1-9]\d{0,2}([, ]\d{3})+", text) else text


def _refuse_as_ambiguous(text: str) -> None:
    raise ValueError(
        f"“{text}” could be {float(text):g} or {text.replace('.', '')}. Write the one that is meant"
    )


def _rating(value: Any) -> Any:
    text = plain_number(value)
    if isinstance(text, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        _refuse_as_ambiguous(text)
    return float(text) if isinstance(text, str) and re.fullmatch(r"[-+]?\d+(\.\d+)?", text) else word(value)


def printable(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    # The two joiners are part of the spelling of some scripts, and of emoji.
    return " ".join("".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text).split())


def _one_line(text: str) -> str:
    line = printable(text)
    if not 1 <= len(line) <= 72:
        raise ValueError("needs 1 to 72 characters")
    return line


def _spot(value: Any) -> Any:
    value = value.strip("([ ])").split(",") if isinstance(value, str) else value
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("needs two numbers, like [3, -2]")
    return value


def _on_the_map(value: float) -> float:
    if abs(value) > 100_000:
        raise ValueError("must be between -100,000 and 100,000")
    return value


AS_WORD = WrapValidator(_choice)
AS_NUMBER = BeforeValidator(plain_number)
AS_LIST = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])

Word = Annotated[str, BeforeValidator(word)]
Whole = Annotated[int, AS_NUMBER]
Number = Annotated[float, AS_NUMBER]
# A number, or the name of a level.
Rating = Annotated[float | str, BeforeValidator(_rating)]
Label = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) is int else v), AfterValidator(_one_line)]
Text = Annotated[
    str, AfterValidator(lambda text: unicodedata.normalize("NFC", text).replace("\r\n", "\n").strip())
]
_Coordinate = Annotated[Number, AfterValidator(_on_the_map)]
Place = Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(_spot)]


class Entry(Frozen):
    """A table in a user's file."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        return with_known_keys(cls, data) if isinstance(data, dict) else data


def keys_of(model: type[BaseModel]) -> tuple[str, ...]:
    return tuple(field.alias or name for name, field in model.model_fields.items())


def with_known_keys(model: type[BaseModel], data: Mapping[str, Any]) -> dict[str, Any]:
    known = keys_of(model)
    try:
        tidied = tidy_keys(data)
    except Fault as fault:
        raise ValueError(str(fault)) from fault
    for key in tidied:
        if key not in known:
            raise ValueError(f"“{key}” is not a key that goes here. {nearest(key, known)}")
    return tidied


def validate(model: type[M], data: Any, place: str = "") -> M:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        first = error.errors()[0]
        where = ", ".join(filter(None, [place, *_places(first["loc"], data)]))
        raise Fault(where, problem_of(first)) from error


def _places(path: Sequence[int | str], data: Any) -> list[str]:
    """A path through the data in the user's terms: `ship “Kestrel”`, not `ships.3`."""
    places: list[str] = []
    for part in path:
        if isinstance(part, int):
            data = data[part] if isinstance(data, list) and part < len(data) else data
            if isinstance(data, dict) and places:
                places[-1] = entry_name(places[-1].removesuffix("s"), data, part)
        elif isinstance(data, dict):
            places.append(part)
            data = next((value for key, value in data.items() if part == tidy_key(key)), None)
    return places


def entry_name(kind: str, data: Mapping[str, Any], index: int) -> str:
    name = next((value for key, value in data.items() if key.lower() == "name"), None)
    return f"{kind} “{str(name)[:72]}”" if name else f"{kind} {index + 1}"


def problem_of(error: ErrorDetails) -> str:
    given = error["input"]
    shown = (
        "a table"
        if isinstance(given, dict)
        else "a list"
        if isinstance(given, list)
        else f"“{str(given)[:60]}”"
    )
    match error["type"]:
        case "missing":
            return "this is needed. Add it."
        case "value_error" | "number":
            message = error["msg"].removeprefix("Value error, ").rstrip()
            return message if message.endswith((".", "?", "…")) else f"{message}."
        case "literal_error":
            return f"{shown} is not one of {', '.join(_allowed(error))}."
        case "int_parsing" | "float_parsing" if re.search(r"\d ?[/+] ?\d", given):
            return f"needs one number, not {shown}. Give one figure of a pair, and write a half as 0.5."
        case "float_parsing" if re.fullmatch(r"[-+]?\d+,\d+", given):
            return f"needs a number with a decimal point, not {shown}."
        case "too_long":
            return f"can have at most {error['ctx']['max_length']} entries. Take some out."
        case "too_short":
            return "is empty. Fill it in, or leave it out."
        case "bool_type" | "bool_parsing":
            return f"needs true or false, not {shown}."
        case "string_type":
            return f"needs text in quotes, not {shown}."
        case "extra_forbidden":
            return "this is not a key that goes here."
        case "model_type" | "dict_type":
            return f"needs a table of keys, not {shown}."
        case "tuple_type" | "list_type":
            return f"needs a list, not {shown}. For a list of tables, write [[double brackets]]."
    wanted = error["msg"].removeprefix("Input ").split(", unable")[0].split(", got")[0].replace("valid ", "")
    return f"{re.sub('an? integer', 'a whole number', wanted)}, not {shown}."
