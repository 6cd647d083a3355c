"""`coruscate import`"""

import json
from pathlib import Path

from game.engine.ship import skill_name
from game.files.characters import Character, read_character
from game.files.writing import as_toml


def import_character(path: Path, *, as_json: bool) -> None:
    """Raises BadFile."""
    character = read_character(path)
    print(json.dumps(_facts(character), indent=2) if as_json else _for_pasting(character))


def _facts(character: Character) -> dict[str, object]:
    return {
        "name": character.name,
        **{skill: character.level(skill) for skill in character.skills},
        "basic_speed": character.basic_speed,
        "traits": character.traits,
        "techniques": {kind: one.model_dump() for kind, one in character.techniques.items()},
        "choices": {skill: [one._asdict() for one in choices] for skill, choices in character.skills.items()},
    }


def _for_pasting(character: Character) -> str:
    remarks = {}
    for skill, (best, *others) in character.skills.items():
        sources = [best.label, *(f"or {one.level} for {one.label}" for one in others if one.trained)]
        remarks[skill] = "; ".join(sources) if best.trained else f"no {skill_name(skill)}: {best.label}"
    lines = ["# Paste this after the keys of a [[ships]] table that has no `crew` key.", "[[ships.crew]]"]
    # Under a heading, its techniques are written inline.
    for line in as_toml({"crew": character.table()}).splitlines()[1:]:
        remark = remarks.get(line.partition(" ")[0])
        lines.append(f"{line:<20}# {remark}" if remark else line)
    return "\n".join(lines)
