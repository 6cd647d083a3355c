"""What a character sheet gives, with the GM's choice among its skills."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from game.engine.ship import skill_name
from game.files.characters import Choice, read_character
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns, padded

_FOREMOST = ("piloting", "gunner")
_ACROSS = 3
# A label of more letters may be cut short.
_LONG = 36


class ImportCharacter(Dialog):
    """The constructor raises BadFile. `take` is given a crew member's table."""

    title = "Import a character"
    width = 820

    def __init__(self, desk: Desk, path: Path, take: Callable[[dict[str, Any]], object]) -> None:
        super().__init__(desk)
        self.character, self.take = read_character(path), take
        self.chosen = {skill: choices[0] for skill, choices in self.character.skills.items()}

    def body(self, pane: Pane, room: float) -> None:
        top = pane.y
        self._write_name(pane)
        content = pane.inset()
        skills = self.character.skills
        content.heading("At the controls")
        open_ = [s for s in skills if s in _FOREMOST or sum(one.trained for one in skills[s]) > 1]
        for skill in open_:
            self._write_choices(content, skill)
            content.y += 6
        content.heading("Other stations")
        rest = sorted((s for s in skills if s not in open_), key=lambda s: not skills[s][0].trained)
        for start in range(0, len(rest), _ACROSS):
            for box, skill in zip(columns(content.row(44, 5), *[1] * _ACROSS), rest[start:], strict=False):
                self._write_skill(content, box, skill)
        content.y += 4
        content.heading("Traits and techniques")
        self._write_traits(content)
        pane.scroll(content, "character", room - (pane.y - top))

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), ("Import", self._import)]

    def _import(self) -> None:
        self.close()
        self.take(self.character.table(self.chosen))

    def _write_name(self, pane: Pane) -> None:
        character = self.character
        x, y, width, _ = box = pane.row(62, 8)
        pane.fill(box, theme.ACCENT, 16)
        pane.fill((x, y, 3, 62), theme.ACCENT)
        pane.text(
            (x + 16, y + 6, width - 140, 32 if character.title else 50),
            character.name,
            size=23,
            face="display",
        )
        pane.text((x + 16, y + 36, width - 140, 20), character.title, theme.SOFT)
        speed = f"{character.basic_speed:.2f}"
        pane.text((x, y + 6, width - 16, 32), speed, theme.ACCENT, 23, "display", "right")
        pane.text((x, y + 36, width - 16, 20), "Basic Speed", theme.SOFT, SMALL, align="right")

    def _write_choices(self, pane: Pane, skill: str) -> None:
        choices = self.character.skills[skill]
        for start in range(0, len(choices), 2):
            label, *boxes = columns(pane.row(44, 5), 1, 2.7, 2.7)
            if not start:
                pane.text(label, skill_name(skill), size=15, face="bold")
            for box, choice in zip(boxes, choices[start:], strict=False):
                self._write_choice(pane, box, skill, choice)

    def _write_choice(self, pane: Pane, box: Box, skill: str, choice: Choice) -> None:
        choices, lit = self.character.skills[skill], choice == self.chosen[skill]
        if not choice.trained:
            line = "By default, if no skill applies" if len(choices) > 1 else "Not on the sheet: the default"
        else:
            line = "Suggested for a spaceship" if choice == choices[0] else "Also on the sheet"
        pane.plate(box, "focus" if lit else "quiet")
        if lit:
            pane.fill(box, theme.ACCENT, 30)
        specialty = re.fullmatch(rf"{skill_name(skill)} \((.+)\)", choice.label)
        _write_level(pane, box, choice, specialty[1] if specialty else choice.label, line, lit)
        pick = partial(self.chosen.update, {skill: choice})
        pane.spot(
            box,
            f"{skill_name(skill)}: {choice.label}",
            pick,
            choice.label if len(choice.label) > _LONG else "",
        )

    def _write_skill(self, pane: Pane, box: Box, skill: str) -> None:
        choice = self.chosen[skill]
        other = next((one for one in self.character.skills[skill] if one != choice), None)
        brief = re.sub(r" \(.*\)", "", choice.label)
        source = choice.label if choice.trained else f"Default: {brief}"
        pane.fill(box, theme.SOFT, 16 if choice.trained else 7)
        _write_level(pane, box, choice, skill_name(skill), source, choice.trained)
        if other:
            tip = f"{choice.label}. Click to use {other.label} instead, at {other.level}."
            pane.spot(box, skill_name(skill), partial(self.chosen.update, {skill: other}), tip)
        elif not choice.trained:
            pane.spot(box, skill_name(skill), None, f"The sheet lacks it, so it is rolled at {choice.label}.")

    def _write_traits(self, pane: Pane) -> None:
        chips = [(trait, theme.GOOD) for trait in self.character.traits] + [
            (f"{kind.capitalize()} +{one.bonus}" + (f" “{one.name}”" if one.name else ""), theme.ACCENT)
            for kind, one in self.character.techniques.items()
        ]
        if not chips:
            pane.text(pane.row(26), "None that these rules use.", theme.FAINT)
        x, y = pane.right, 0.0
        for text, color in chips:
            width = min(pane.kit.measure(text) + 24, pane.inner)
            if x + width > pane.right:
                x, y, *_ = pane.row(26, 5)
            pane.fill((x, y, width, 26), color, 30)
            pane.text(padded((x, y, width, 26), 4, 4), text, color, align="center")
            x += width + 6


def _write_level(pane: Pane, box: Box, choice: Choice, name: str, line: str, lit: bool) -> None:
    x, y, width, height = box
    color = (theme.ACCENT if choice.trained else theme.WARNING) if lit else theme.FAINT
    pane.text((x + 4, y, 44, height), str(choice.level), color, 22, "display", "center")
    pane.text((x + 52, y + 4, width - 58, 19), name, theme.INK if lit else theme.SOFT, face="bold")
    pane.text((x + 52, y + 22, width - 58, 18), line, theme.SOFT if lit else theme.FAINT, SMALL)
