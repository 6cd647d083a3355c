"""The table's keys, and the list that `?` shows."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.ui.kit import theme
from game.ui.kit.desk import Desk
from game.ui.kit.keyboard import ARROWS
from game.ui.kit.layers import Dialog, Key
from game.ui.kit.pane import Pane, columns
from game.ui.replay import open_replay
from game.ui.table import piloting
from game.ui.table.gestures import PLACE, RULER

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


class Binding(NamedTuple):
    shown: str
    does: str
    # Letters as typed, "^" and a letter with Ctrl, or key codes.
    keys: Sequence[str | int] = ()
    action: Callable[["TableScreen", Key], object] | None = None


def _arrow(table: "TableScreen", key: Key) -> None:
    x, y = ARROWS[key.code]
    piloting.nudge(table, (x, y)) if key.shift else table.pan(-x * 80, -y * 80)


# These change nothing in the battle, and work in its replay too.
VIEWING = (
    Binding("F", "Fit every ship in", "f", lambda t, k: t.fit()),
    Binding("+ and −", "Zoom", "+=-", lambda t, k: t.zoom(1 / 1.3 if k.letter == "-" else 1.3)),
    Binding("L", "Fold the log", "l", lambda t, k: t.toggle_log()),
    Binding("V", "Show or hide the GM’s secrets", "v", lambda t, k: t.toggle_secrets()),
    Binding("T", "Open or close the TV", "t", lambda t, k: t.app.remote.toggle_window()),
    Binding("Shift+T", "The TV’s view in this window"),
    Binding("C", "The TV’s camera", "c", lambda t, k: t.app.remote.next_camera()),
    Binding("H", "Hold the TV’s animation", "h", lambda t, k: t.app.remote.toggle_hold()),
    Binding("B", "Draw the TV’s curtain", "b", lambda t, k: t.app.remote.toggle_curtain()),
    Binding("M", "Mute", "m", lambda t, k: t.app.prefer(muted=not t.app.preferences.muted)),
    Binding("F11", "Full screen"),
    Binding("?", "This list", "?", lambda t, k: t.list_keys()),
)
BINDINGS = (
    Binding("Enter", "Commit orders, or go on", (pygame.K_RETURN, pygame.K_KP_ENTER), lambda t, k: t.go_on()),
    Binding("Space", "Skip the animation", " ", lambda t, k: t.skip()),
    Binding("1 to 9, 0", "Pick an order", "1234567890", lambda t, k: t.pick_number(int(k.letter) or 10)),
    Binding("Tab", "Next ship", (pygame.K_TAB,), lambda t, k: t.play.next_ship(-1 if k.shift else 1)),
    Binding("N", "Next foe", "n", lambda t, k: t.play.next_foe(-1 if k.shift else 1)),
    Binding("Shift+arrows", "Plot the ship’s move"),
    Binding(
        "[ and ]",
        "Turn the ship, where that is an order",
        "[]",
        lambda t, k: piloting.turn(t, k.letter == "]"),
    ),
    Binding("Q", "Ask the bot", "q", lambda t, k: piloting.ask_the_bot(t)),
    Binding("U", "Use Luck on the last failed roll", "u", lambda t, k: piloting.use_luck(t)),
    Binding(
        "Ctrl+A", "Select all that await orders", ("^a",), lambda t, k: t.play.select(*t.play.now.awaiting)
    ),
    Binding("A, Shift+A", "Let the app roll one, or all"),
    Binding("Ctrl+Z", "Undo", ("^z",), lambda t, k: t.redo() if k.shift else t.undo()),
    Binding("Ctrl+Y", "Redo", ("^y",), lambda t, k: t.redo()),
    Binding("Ctrl+S", "Save under a name", ("^s",), lambda t, k: t.tools.save(again=k.shift)),
    Binding("Esc", "Cancel, or open the menu", (pygame.K_ESCAPE,), lambda t, k: t.cancel()),
    Binding("Arrows", "Pan; in a menu, choose", tuple(ARROWS), _arrow),
    Binding("Shift+drag", "Select with a box"),
    Binding("P, Alt+drag", "Place ships, as the GM", "p", lambda t, k: t.take_up(PLACE)),
    Binding("R", "Ruler", "r", lambda t, k: t.take_up(RULER)),
    Binding("G", "Ping under the mouse", "g", lambda t, k: t.ping(t.desk.mouse)),
    Binding("E", "Edit the selected ship", "e", lambda t, k: t.tools.edit_ship()),
    Binding("O", "The GM’s menu for it", "o", lambda t, k: t.tools.ship_menu()),
    Binding("Delete", "Remove the selected ships", (pygame.K_DELETE,), lambda t, k: t.tools.remove_ships()),
    Binding("S", "Story tools", "s", lambda t, k: t.toggle_story()),
    Binding("D", "Dice", "d", lambda t, k: t.tools.dice_menu()),
    Binding("I", "Instant replay", "i", lambda t, k: open_replay(t)),
    *VIEWING,
)


def press(table: "TableScreen", key: Key, bindings: Sequence[Binding] = BINDINGS) -> None:
    typed = f"^{pygame.key.name(key.code)}" if key.control else key.letter.lower()
    for binding in bindings:
        if binding.action and any(one == typed or one == key.code for one in binding.keys):
            binding.action(table, key)


class KeyList(Dialog):
    title = "Keys"
    width = 780

    def __init__(self, desk: Desk, bindings: Sequence[Binding] = BINDINGS) -> None:
        super().__init__(desk)
        self.bindings = bindings

    def body(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        half = (len(self.bindings) + 1) // 2
        for index in range(half):
            for box, binding in zip(
                columns(content.row(23, 1), 1, 1, gap=20), self.bindings[index::half], strict=False
            ):
                keys, does = columns(box, 1, 2.3)
                content.text(keys, binding.shown, theme.ACCENT, face="bold")
                content.text(does, binding.does)
        pane.scroll(content, "keys", room)
