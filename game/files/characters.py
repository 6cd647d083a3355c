"""From a character sheet to a crew member."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from game.engine.ship import TECHNIQUES, Technique
from game.files.crews import technique_keys
from game.files.entries import CrewEntry
from game.files.gcs import Sheet, SkillRow, read_sheet
from game.files.reading import BadFile, Fault, validate, word


class _Source(NamedTuple):
    """Where one of our skills is found on a sheet. Names and specialties are patterns."""

    # The best fit for a spaceship first. Each is matched against the whole of “name (specialty)”.
    fits: tuple[str, ...]
    # GURPS's defaults: an attribute's id or a skill, and the penalty.
    defaults: Mapping[str, int]


_SPACE = r"space|star|ship|fighter|shuttle|corvette|capital"
_ELECTRONICS = r"electronics? op\w*"
_PILOT, _GUNNER = r"pilot(ing)?", r"gunner(y)?"
_MISSILE = r"missile|torpedo"
_FIXER = r"(engineer(ing)?|mechanic)"
# Anything with no specialty, and a wildcard skill, is taken to cover spaceships.
_PLAIN = r"!?$"


def _electronics(specialty: str) -> _Source:
    return _Source(
        (rf"{_ELECTRONICS} \(.*({specialty})", _ELECTRONICS + _PLAIN), {"iq": -5, _ELECTRONICS: -4}
    )


_SOURCES: Mapping[str, _Source] = {
    "piloting": _Source(
        (
            rf"{_PILOT} \(.*(high.?perf\w* space|star ?fighter|space ?fighter|star ?ship|space ?ship)"
            rf"|({_PILOT}|(fighter |space )?(ace|pilot))!",
            rf"{_PILOT}( \((?!.*airship).*({_SPACE})|$)",
            rf"{_PILOT} \(.*(contr\w*grav|lightsail)",
            rf"{_PILOT} \(",
        ),
        {"iq": -6},
    ),
    "gunner": _Source(
        (
            rf"{_GUNNER}( \(.*(beam|blaster|laser|phaser|disruptor|plasma|energy|particle)|{_PLAIN})",
            rf"{_GUNNER} \((?!.*({_MISSILE}|machine gun|catapult|rocket))",
            rf"{_GUNNER} \(",
        ),
        {"dx": -4},
    ),
    "artillery": _Source(
        (
            rf"artillery( \(.*missile|{_PLAIN})",
            rf"(artillery|{_GUNNER}) \(.*({_MISSILE})",
            r"artillery \((?!.*catapult)",
        ),
        {"iq": -5},
    ),
    "engineer": _Source(
        (
            rf"{_FIXER}( \(.*(space|star|fighter|shuttle)|{_PLAIN})",
            rf"{_FIXER} \(.*(drive|reactor|fusion|antimatter|rocket|warp|power)",
            rf"{_FIXER} \(.*electr|electronics? repair|electrician",
        ),
        {"iq": -5, _FIXER: -4},
    ),
    "ew": _electronics(r"warfare|\bew\b|\becm\b"),
    "force_screens": _electronics("screen|shield|force ?field"),
    "sensors": _electronics("sensor"),
    "tactics": _Source((rf"tactics( \(.*({_SPACE})|{_PLAIN})", r"tactics \("), {"iq": -6, "strategy": -6}),
    "shiphandling": _Source(
        (rf"ship ?handling( \(.*(space|star)|{_PLAIN})",),
        {"iq": -6, "spacer": -5, rf"{_PILOT} \(.*spacecraft": -5},
    ),
    "navigation": _Source(
        (rf"navigation( \((space|star|astro)|{_PLAIN})|astrogation",),
        {"astronomy": -4, r"mathematics \(applied": -4, r"navigation \(hyperspace": -5, "iq": -6},
    ),
    "spacer": _Source((r"spacer\b|crewman \(space",), {"iq": -4}),
}
# No default from an attribute counts more of it than this.
_RULE_OF_20 = 20

# The traits that the rule sets use, and the names on a sheet that give each.
_TRAITS = {
    "Combat Reflexes": r"combat reflexes|enhanced time sense",
    "Luck": r"(extraordinary |ridiculous )?luck",
    "3D Spatial Sense": r"(absolute direction\W+)?3-?d spatial sense\)?",
    "Ace": r"(fighter )?ace( pilot)?",
    "Sapient Computer": r"sapient computer|digital mind",
}
# What is left of a technique's name without these is what its owner calls it.
_TECHNIQUE_WORDS = rf"\b({'|'.join(TECHNIQUES)})( man\w+| action)?\b|\bpiloting\b( ?\([^)]*\)?)?"


class Choice(NamedTuple):
    """One level that a skill could be given, and where on the sheet it comes from."""

    label: str
    level: int
    # False for a default.
    trained: bool = True


class Character(NamedTuple):
    name: str
    title: str
    basic_speed: float
    # For every skill that crew have, the suggested choice first. One with no training has only its default.
    skills: Mapping[str, tuple[Choice, ...]]
    traits: tuple[str, ...]
    techniques: Mapping[str, Technique]

    def level(self, skill: str) -> int | None:
        """The suggested level, or None if the character lacks the skill."""
        best = self.skills[skill][0]
        return best.level if best.trained else None

    def table(self, chosen: Mapping[str, Choice] | None = None) -> dict[str, Any]:
        """A crew member's keys. Every skill is given, lest a missing one become the ship's trained 12."""
        picks = {skill: choices[0] for skill, choices in self.skills.items()} | dict(chosen or {})
        return {
            "name": self.name,
            **{skill: pick.level for skill, pick in picks.items()},
            "basic_speed": self.basic_speed,
            **({"traits": [trait.lower() for trait in self.traits]} if self.traits else {}),
            **({"techniques": technique_keys(self.techniques)} if self.techniques else {}),
        }


def read_character(path: Path) -> Character:
    """Raises BadFile."""
    sheet = read_sheet(path)
    attributes = sheet.attributes
    skills = {skill: _choices(sheet, source) for skill, source in _SOURCES.items()}
    skills["perception"] = (Choice("Per", int(attributes.get("per", attributes["iq"]))),)
    try:
        character = Character(
            name=(sheet.name or path.stem)[:72].strip(),
            title=sheet.title,
            basic_speed=attributes.get("basic_speed", (attributes["dx"] + attributes.get("ht", 10)) / 4),
            skills=skills,
            traits=_traits(sheet),
            techniques=dict(sorted(_techniques(sheet), key=lambda pair: pair[1].bonus)),
        )
        highest = {skill: max(choices, key=lambda one: one.level) for skill, choices in skills.items()}
        validate(CrewEntry, character.table(highest))
    except Fault as fault:
        raise BadFile(f"{path}: {fault} Change it in GCS.") from fault
    return character


def _key(row: SkillRow) -> str:
    """Without the tech level that some type into the name."""
    return re.sub(r" ?/ ?tl ?[\d+^]*", "", word(row.label))


def _choices(sheet: Sheet, source: _Source) -> tuple[Choice, ...]:
    rows = sorted(sheet.skills, key=lambda row: (-row.level, row.label))
    trained = [
        Choice(row.label, row.level) for fit in source.fits for row in rows if re.match(fit, _key(row))
    ]
    defaults = []
    for base, penalty in source.defaults.items():
        bases = (
            [(base.upper(), min(int(sheet.attributes[base]), _RULE_OF_20))]
            if base in ("dx", "iq")
            else [(row.label, row.level) for row in rows if re.match(base, _key(row))]
        )
        defaults += [Choice(f"{name}−{-penalty}", max(level + penalty, 1), False) for name, level in bases]
    return (*dict.fromkeys(trained), max(defaults, key=lambda one: one.level))


def _traits(sheet: Sheet) -> tuple[str, ...]:
    # Fighter Ace is a whole template, so a container can have that name. Any other is only a heading.
    names = [word(row.name) for row in sheet.traits if not row.container or "ace" in word(row.name).split()]
    # 3D Spatial Sense is a modifier on Absolute Direction.
    names += [word(one) for row in sheet.traits if "direction" in word(row.name) for one in row.modifiers]
    return tuple(
        trait
        for trait, pattern in _TRAITS.items()
        if any(re.fullmatch(rf"({pattern})( \d| ?[(,:].*)?", name) for name in names)
    )


def _techniques(sheet: Sheet) -> Iterator[tuple[str, Technique]]:
    for row in sheet.techniques:
        kind = re.search(rf"\b({'|'.join(TECHNIQUES)})\b", word(f"{row.label} {row.notes}"))
        if kind and row.bonus > 0 and re.search(r"pilot|\bace!", word(row.based_on)):
            own = re.sub(_TECHNIQUE_WORDS, "", row.name, flags=re.IGNORECASE)
            own = re.sub(r"\([^)]*\)+", "", own).strip(' -–—:,/“”"()')
            yield kind[1], Technique(bonus=row.bonus, name=own[:72])
