"""Reading TOML as people type it, and saying exactly what is wrong when it will not do."""

import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError, model_validator
from pydantic_core import ErrorDetails, PydanticCustomError

from game.frozen import Frozen

M = TypeVar("M", bound=BaseModel)

LARGEST_FILE = 50_000_000


class BadFile(Exception):
    """A file that cannot be used. The message names the file, the place and the cure."""


class Fault(Exception):
    """Something wrong at a place in a file, before the file's name is put in front."""

    def __init__(self, place: str, problem: str) -> None:
        super().__init__(f"{place}: {problem}" if place else problem)


def read_toml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise BadFile(f"{path}: it is over {LARGEST_FILE // 1_000_000} MB, the most that a file may be.")
        return tidy_keys(tomllib.loads(path.read_text("utf-8-sig")))
    except OSError as error:
        raise BadFile(f"{path}: it cannot be read: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise BadFile(f"{path}: it is not UTF-8 text. Save it again as UTF-8.") from error
    except (ValueError, RecursionError, Fault) as error:
        raise BadFile(f"{path}: it is not valid TOML: {error}.") from error


def beside(path: Path, name: str, place: str) -> Path:
    """A file that another names. It must lie in that file's own folder, or below."""
    named = (path.parent / name.replace("\\", "/").replace("\0", "")).resolve()
    if not named.is_relative_to(path.parent.resolve()):
        raise Fault(place, f"“{name}” is outside the folder of {path.name}. Put it in that folder.")
    if not named.is_file():
        raise Fault(place, f"there is no file “{name}” beside {path.name}.")
    return named


def tidy_keys(table: Mapping[str, Any]) -> dict[str, Any]:
    tidied = {re.sub(r"[\s-]+", "_", key.strip().lower()): value for key, value in table.items()}
    if len(tidied) < len(table):
        raise Fault("", "a key is given twice, in different spellings")
    return tidied


def nearest(word: str, known: Iterable[str]) -> str:
    """A sentence that suggests what was meant."""
    names = {name.casefold(): name for name in known}
    if close := get_close_matches(word.casefold(), names, 1):
        return f"Did you mean “{names[close[0]]}”?"
    listed = sorted(names.values())
    return f"It can be {', '.join(listed[:30])}{'…' if len(listed) > 30 else '.'}" if listed else ""


def word(value: Any) -> Any:
    return " ".join(value.lower().split()) if isinstance(value, str) else value


def _number(value: Any) -> Any:
    if isinstance(value, bool):
        raise PydanticCustomError("number", "needs a number, not true or false")
    if not isinstance(value, str):
        return value
    text = value.strip().replace("−", "-").replace("–", "-")
    return text.replace(",", "") if re.fullmatch(r"[-+]?[1-9]\d{0,2}(,\d{3})+", text) else text


def _rating(value: Any) -> Any:
    text = word(_number(value))
    return float(text) if isinstance(text, str) and re.fullmatch(r"[-+]?\d+(\.\d+)?", text) else text


def _one_line(text: str) -> str:
    line = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    if not 1 <= len(line) <= 72:
        raise ValueError("needs 1 to 72 characters")
    return line


def _spot(value: Any) -> Any:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError("needs two numbers, like [3, -2]")
    return value


def _on_the_map(value: float) -> float:
    if abs(value) > 100_000:
        raise ValueError("must be between -100,000 and 100,000")
    return value


AS_WORD = BeforeValidator(word)
AS_NUMBER = BeforeValidator(_number)
AS_LIST = BeforeValidator(lambda value: value if isinstance(value, list | tuple) else [value])

Word = Annotated[str, AS_WORD]
Whole = Annotated[int, AS_NUMBER]
Number = Annotated[float, AS_NUMBER]
# A number, or the name of a level.
Rating = Annotated[float | str, BeforeValidator(_rating)]
Label = Annotated[str, BeforeValidator(lambda v: str(v) if type(v) is int else v), AfterValidator(_one_line)]
Text = Annotated[str, AfterValidator(lambda text: text.replace("\r\n", "\n").strip())]
_Coordinate = Annotated[Number, AfterValidator(_on_the_map)]
Place = Annotated[tuple[_Coordinate, _Coordinate], BeforeValidator(_spot)]


class Entry(Frozen):
    """A table in a user's file."""

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        return with_known_keys(cls, data) if isinstance(data, dict) else data


def with_known_keys(model: type[BaseModel], data: Mapping[str, Any]) -> dict[str, Any]:
    known = [field.alias or name for name, field in model.model_fields.items()]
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
        raise Fault(where, _problem(first)) from error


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
            data = next((value for key, value in data.items() if part in tidy_keys({key: None})), None)
    return places


def entry_name(kind: str, data: Mapping[str, Any], index: int) -> str:
    name = next((value for key, value in data.items() if key.lower() == "name"), None)
    return f"{kind} “{str(name)[:72]}”" if name else f"{kind} {index + 1}"


def _problem(error: ErrorDetails) -> str:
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
            allowed = re.findall(r"'([^']*)'", error["ctx"]["expected"])
            return f"{shown} is not one of {', '.join(allowed)}."
        case "extra_forbidden":
            return "this is not a key that goes here."
        case "model_type" | "dict_type":
            return f"needs a table of keys, not {shown}."
        case "tuple_type" | "list_type":
            return f"needs a list, not {shown}. For a list of tables, write [[double brackets]]."
    wanted = error["msg"].removeprefix("Input ").split(", unable")[0].split(", got")[0].replace("valid ", "")
    return f"{re.sub('an? integer', 'a whole number', wanted)}, not {shown}."
