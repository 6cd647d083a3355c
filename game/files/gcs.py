"""GURPS Character Sheet's file format, JSON versions 2 to 5."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from game.files.reading import Fault, faults_in, printable, read_bytes, read_text, word

_NEWEST = 5
_RESAVE = "Open it in a current GCS, and save it again."
_FOREIGN = "it is not a GURPS Character Sheet. Choose a character that GCS has saved as .gcs."


class SkillRow(NamedTuple):
    name: str
    specialty: str
    level: int
    # For a technique: the skill that it builds on, and how far it is above that.
    based_on: str = ""
    bonus: int = 0
    notes: str = ""

    @property
    def label(self) -> str:
        return f"{self.name} ({self.specialty})" if self.specialty else self.name


class TraitRow(NamedTuple):
    name: str
    modifiers: tuple[str, ...]
    container: bool


class Sheet(NamedTuple):
    """Only the rows that are switched on."""

    name: str
    title: str
    # By GCS's ids: dx, iq, per, basic_speed.
    attributes: Mapping[str, float]
    skills: tuple[SkillRow, ...]
    techniques: tuple[SkillRow, ...]
    traits: tuple[TraitRow, ...]


def read_sheet(path: Path) -> Sheet:
    with faults_in(path):
        _refuse_other_forms(read_bytes(path).removeprefix(BOM_UTF8).lstrip()[:2000])
        return _sheet(_character_data(read_text(path).strip()))


def _refuse_other_forms(start: bytes) -> None:
    if not start:
        raise Fault("", "it is empty. Save the character again from GCS.")
    if start.startswith(b"<") and re.search(rb"<(character|template|\w+_list)\b", start):
        raise Fault("", f"it is in the XML form of an old GCS. {_RESAVE}")
    # In UTF-16 the brace comes after a mark, and the cure is to save it as UTF-8.
    if not start.lstrip(b"\xff\xfe\0").startswith(b"{"):
        raise Fault("", _FOREIGN)


def _character_data(text: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(text)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text) or not text.endswith("}") or error.msg.startswith("Unterminated")
        flaw = "it is cut short" if cut else f"it is damaged at line {error.lineno}"
        raise Fault("", f"{flaw}. Copy it afresh, or save the character again from GCS.") from error
    except (ValueError, RecursionError) as error:
        raise Fault("", "it has a number too long or rows nested too deep for a character sheet.") from error
    version, kind = _number(data.get("version")), _text(data, "type")
    if version is None:
        raise Fault("", _FOREIGN)
    if "rows" in data:
        raise Fault("", "it is a GCS library list, not a character. Choose a character’s .gcs file.")
    # Version 5 has no `type`. The first letter of its id says what it is.
    if kind == "template" or (not kind and _text(data, "id").startswith("B")):
        raise Fault("", "it is a GCS template, not a character. Apply it to a sheet in GCS, and save that.")
    if kind not in ("", "character") or not (kind or {"profile", "attributes"} & data.keys()):
        raise Fault("", _FOREIGN)
    if version < 2:
        raise Fault("", f"it is of GCS’s version {version:g} form, which stores no skill levels. {_RESAVE}")
    if version > _NEWEST:
        raise Fault(
            "",
            f"it is of GCS’s version {version:g} form, and Coruscate reads 2 to {_NEWEST}. "
            "Update Coruscate, or type the skills in.",
        )
    return data


def _sheet(data: Mapping[str, Any]) -> Sheet:
    attributes = {
        word(_text(row, "attr_id")): value
        for row in _rows(data.get("attributes"))
        if (value := _number(_table(row, "calc").get("value"))) is not None
    }
    for id, name in (("dx", "DX"), ("iq", "IQ")):
        if id not in attributes:
            raise Fault("attributes", f"no value is stored for {name}. {_RESAVE}")
    rows = [skill for row in _rows(data.get("skills")) if (skill := _skill(row))]
    traits = (
        TraitRow(
            _text(row, "name"),
            tuple(_text(one, "name") for one in _rows(row.get("modifiers"))),
            "children" in row,
        )
        for row in _rows(data.get("traits") or data.get("advantages"))
    )
    profile = _table(data, "profile")
    return Sheet(
        _text(profile, "name"),
        _text(profile, "title"),
        attributes,
        tuple(row for row in rows if not row.based_on),
        tuple(row for row in rows if row.based_on),
        tuple(traits),
    )


def _skill(row: Mapping[str, Any]) -> SkillRow | None:
    name, calc, base = _text(row, "name").rstrip("."), _table(row, "calc"), _table(row, "default")
    level = _number(calc.get("level"))
    if "children" in row or not name:
        return None
    # GCS stores no level for what cannot be used: a skill with no points, or a technique without its skill.
    if level is None and row.get("points") and not base and not calc:
        raise Fault(f"skill “{name[:72]}”", f"no level is stored for it. {_RESAVE}")
    if level is None or level < 1:
        return None
    # The newest sheets name a technique's skill by a criterion.
    based_on = _text(base, "name", row) or _text(_table(base, "name"), "qualifier", row)
    return SkillRow(
        name,
        ", ".join(filter(None, [_text(row, "specialization"), _text(row, "optional_specialization")])),
        int(level),
        based_on or _text(base, "type"),
        int(_number(calc.get("rsl")) or 0),
        _text(row, "local_notes") or _text(row, "notes"),
    )


def _rows(listed: Any) -> Iterator[dict[str, Any]]:
    """Containers, then what is in them. Switching a container off switches off all that it holds."""
    stack = [{"children": listed}]
    while stack:
        children = stack.pop().get("children")
        rows = [row for row in children if isinstance(row, dict)] if isinstance(children, list) else []
        enabled = [row for row in rows if not row.get("disabled")]
        yield from enabled
        stack += reversed(enabled)


def _table(row: Mapping[str, Any], key: str) -> dict[str, Any]:
    table = row.get(key)
    return table if isinstance(table, dict) else {}


def _text(table: Mapping[str, Any], key: str, row: Mapping[str, Any] | None = None) -> str:
    """With each @blank@ filled in from the row's replacements."""
    text, fills = table.get(key), _table(row or table, "replacements")
    if not isinstance(text, str):
        return ""
    return printable(re.sub("@([^@]*)@", lambda blank: str(fills.get(blank[1], blank[0]))[:200], text[:200]))


def _number(value: Any) -> float | None:
    found = (
        re.fullmatch(r"[-+]?\d{1,9}(\.\d+)?", str(value).strip())
        if type(value) in (int, float, str)
        else None
    )
    return float(found[0]) if found else None
