"""Choosing whose survivors go on into a new scenario."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.engine.battle import Battle
from game.files.survivors import castaways, surviving
from game.ui.editor.scenario import sequel
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import SMALL, Action, Pane, padded

if TYPE_CHECKING:
    from game.ui.app import App


class Survivors(Dialog):
    title = "Carry the survivors on"

    def __init__(self, app: "App", battle: Battle) -> None:
        super().__init__(app.desk)
        self.app, self.battle = app, battle
        self.left = Counter(ship.side for ship in surviving(battle, battle.sides))
        self.left.update(side for side, _ in castaways(battle, battle.sides))
        self.chosen = {side for side in self.left if battle.allied(side, battle.party)}

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        text = "They begin a new scenario with their damage, and the fuel and ammunition that is left. "
        text += "Anyone with a name who has escaped from a ship comes in a lifeboat."
        content.paragraph(text if self.left else "No ship is left.", theme.SOFT)
        content.y += 8
        for side, count in self.left.items():
            box, on = content.row(34), side in self.chosen
            content.plate(box, "chosen" if on else "quiet")
            words = f"{count} ship{'s' * (count > 1)} {'carried on' if on else 'left behind'}"
            used = content.text(
                padded(box, 0, 12), words, theme.INK if on else theme.FAINT, SMALL, align="right"
            )
            write_side(content, padded(box, 12, used + 20), self.battle, side, side, 15)
            content.spot(box, side, partial(self.chosen.symmetric_difference_update, {side}))
        pane.scroll(content, "survivors", room)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        go = partial(self.app.edit, partial(sequel, self.app, self.battle, sorted(self.chosen)))
        return [("Cancel", self.close), ("Open the editor", go if self.chosen else None)]
