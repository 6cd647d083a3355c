"""The page that says how many of one enemy make the fight easy, even or deadly."""

from collections.abc import Callable, Sequence
from functools import partial

from game.bots.simulation.finder import Answer, Finding
from game.bots.simulation.groups import Group
from game.engine.battle import Battle
from game.ui.balance.charts import GRADE_COLORS, curve, interval_text
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Box, Pane, columns, padded

LIST_WIDTH = 236
_MOST_GROUPS = 100
_CARD = 104


def write_groups(
    pane: Pane, battle: Battle, groups: Sequence[Group], chosen: Group, pick: Callable[[Group], object]
) -> None:
    pane.heading("Which enemy")
    for group in groups[:_MOST_GROUPS]:
        box = pane.row(30, 3)
        pane.plate(box, "chosen" if group == chosen else "quiet")
        used = pane.text(padded(box, 0, 10), f"×{len(group.ships)}", theme.SOFT, SMALL, align="right")
        write_side(pane, padded(box, 10, used + 16), battle, group.side, group.name, 13.5, "body")
        pane.spot(box, group.name, partial(pick, group))
    if groups[_MOST_GROUPS:]:
        pane.paragraph(f"And {len(groups) - _MOST_GROUPS:,} more.", theme.FAINT, SMALL)


def write_finding(
    pane: Pane, battle: Battle, finding: Finding, room: float, use: Callable[[int], object] | None, done: bool
) -> None:
    pane.heading(f"{battle.party}’s chance, by the number of {finding.group.name}")
    answers = finding.answers()
    marked = {answer.number: GRADE_COLORS[answer.grade] for answer in answers if answer.number}
    curve(pane, pane.row(room - _CARD - 34, 8), finding, battle.sides[battle.party].color, marked)
    for box, answer in zip(columns(pane.row(_CARD, 0), 1, 1, 1, gap=10), answers, strict=True):
        _write_answer(pane, box, finding, answer, use, done)


def _write_answer(
    pane: Pane, box: Box, finding: Finding, answer: Answer, use: Callable[[int], object] | None, done: bool
) -> None:
    (x, y, width, height), color = padded(box, 14, 12), GRADE_COLORS[answer.grade]
    pane.plate(box, "quiet")
    pane.fill((box[0], y + 8, 3, height - 8), color)
    pane.text((x, y + 8, width, 20), answer.grade.upper(), color, 14, "display")
    if answer.number is None:
        note = f"No number does it. {answer.note}" if done and finding.settled else answer.note
        for index, line in enumerate(pane.kit.wrap(note if done else "Looking…", width, SMALL)[:4]):
            pane.text((x, y + 30 + 17 * index, width, 17), line, theme.SOFT, SMALL)
        return
    chance = finding.chances[answer.number]
    used = pane.text((x, y + 32, width, 40), str(answer.number), theme.INK, 34, "display") + 8
    pane.text((x + used, y + 46, width - used, 22), f"× {finding.group.name}", theme.SOFT)
    odds = f"Party’s chance {theme.percent(chance.share)} ({interval_text(chance)})"
    pane.text((x, y + 76, width, 18), odds, theme.SOFT, SMALL)
    if use:
        tip = f"Make it {answer.number} in the scenario."
        button = (x + width - 64, y + 9, 66, 27)
        pane.button(button, "Use", partial(use, answer.number), tip=tip, name=f"Use {answer.grade}")
