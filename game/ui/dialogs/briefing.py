"""A battle's briefing and its ways to win."""

from collections import Counter
from itertools import pairwise

from game.engine.battle import Battle
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import Pane

# In letters: how long the lines of a wrapped paragraph are.
_WRAPPED = range(50, 131)


def write_briefing(pane: Pane, view: Battle) -> None:
    if view.briefing:
        pane.paragraph(_reflowed(view.briefing), size=15)
        pane.y += 12
    if view.rules != "none":
        pane.heading("Ways to win")
        for goal in view.goals:
            write_side(pane, pane.row(20, 0), view, goal.side, goal.side, 13)
            pane.paragraph(goal.text)
            pane.y += 5
        pane.paragraph("A side with no armed, working ship left is beaten.", theme.SOFT, 13)
        pane.y += 12
    if view.notes or view.reinforcements:
        pane.heading("For the GM", theme.SECRET)
        pane.paragraph(_reflowed(view.notes), theme.SECRET)
    waves = Counter((one.turn, one.side) for one in view.reinforcements.values())
    for (turn, side), count in sorted(waves.items()):
        pane.paragraph(f"Turn {turn}: {count} more ship{'s' * (count > 1)} for {side}.", theme.SECRET)


def _reflowed(text: str) -> str:
    """A line that was broken only to fit a file's width runs on. Any other break is meant."""
    lines = [" ".join(line.split()) for line in text.strip().splitlines()]
    return "".join(
        line + (" " if following and len(line) in _WRAPPED else "\n")
        for line, following in pairwise([*lines, ""])
    ).rstrip()


class Briefing(Dialog):
    width = 640

    def __init__(self, desk: Desk, view: Battle) -> None:
        super().__init__(desk)
        self.title, self.view = view.name, view

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        write_briefing(content, self.view)
        pane.scroll(content, "briefing", room)
