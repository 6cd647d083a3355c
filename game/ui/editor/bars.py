"""The bar along the editor's top, and the line under its map."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.engine.ship import ShipId
from game.ui.dialogs.files import OpenFile
from game.ui.editor import BROUGHT
from game.ui.editor.gestures import BoxTool
from game.ui.kit import theme
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Action, Kit, Pane, Panel
from game.ui.table.bars import HEIGHT

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

Button = tuple[str, Action | None, str]


class Filing:
    """Where the editor's work goes: to a scenario file, or back to the table."""

    def state(self, editor: "EditorScreen") -> tuple[str, theme.Rgb]:
        raise NotImplementedError

    def buttons(self, editor: "EditorScreen") -> Sequence[Button]:
        """The last is the way on."""
        raise NotImplementedError

    def items(self, editor: "EditorScreen") -> Sequence[Item]:
        return ()

    def save(self, editor: "EditorScreen") -> None:
        pass

    def edit_figures(self, editor: "EditorScreen", ship: ShipId) -> None:
        pass

    def tick(self, editor: "EditorScreen", now: float) -> None:
        pass

    def close(self, editor: "EditorScreen") -> None:
        pass


def top_bar(editor: "EditorScreen", kit: Kit) -> Panel:
    bench, pane = editor.bench, Pane(kit, kit.width, 8)
    boxing = isinstance(editor.tool, BoxTool)
    groups: list[Sequence[Button]] = [
        [
            ("Undo", bench.undo and editor.action(bench.undo), "Ctrl+Z"),
            ("Redo", bench.redo and editor.action(bench.redo), "Ctrl+Y"),
        ],
        [
            ("Select", partial(editor.take_up, None), "Click and drag things, or the map (Esc)"),
            ("Box", partial(editor.take_up, BoxTool(editor)), "Select many (Shift+drag)"),
        ],
        editor.filing.buttons(editor),
    ]
    lit = "Box" if boxing else "" if editor.tool else "Select"
    x, skin = pane.right, "primary"
    for group in reversed(groups):
        for label, action, tip in reversed(group):
            width = kit.measure(label, 13, "bold") + (36 if skin == "primary" else 20)
            x -= width + 3
            look: theme.Skin = "primary" if skin == "primary" else "chosen" if label == lit else "quiet"
            pane.button((x, 8, width, 28), label, action, look, tip, size=13)
            skin = ""
        x -= 12
    pane.button((8, 8, 62, 28), "Menu", partial(_menu, editor), "quiet", size=13)
    left = 84 + pane.text((84, 0, 90, HEIGHT), "EDITOR", theme.ACCENT, 15, "display") + 14
    state, color = editor.filing.state(editor)
    left += pane.text((left, 0, (x - left) * 0.55, HEIGHT), bench.battle.name, size=20, face="display") + 14
    pane.text((left, 0, x - left, HEIGHT), f"{bench.rules.short_name} · {state}", color, SMALL)
    pane.spot((left, 0, x - left, HEIGHT), "state", tip=state)
    pane.fill((0, HEIGHT - 1, kit.width, 1), theme.ACCENT, 70)
    return pane.place(0, 0, "bar", HEIGHT)


def hint_pane(editor: "EditorScreen", kit: Kit, width: float) -> Pane:
    ships = "Drag to move, drag the handle to turn, or click again to edit."
    text = editor.tool.hint if editor.tool else ships if editor.selection else editor.tab.hint
    pane = Pane(kit, min(kit.measure(text, 13) + 30, width), 11)
    pane.paragraph(text, theme.INK if editor.tool else theme.SOFT, 13, align="center", most=3)
    pane.y += 4
    return pane


def _menu(editor: "EditorScreen") -> None:
    def take(path: Path) -> None:
        editor.drop(path)

    bring = OpenFile(editor.desk, take, BROUGHT, "A picture or a character sheet")
    items = [
        Item("A picture or a character sheet…", bring.show, tip="You can also drop one on the window."),
        *editor.filing.items(editor),
        Item("Settings…", editor.app.show_settings),
        Item("Quit", editor.app.quit),
    ]
    editor.desk.open(Menu(editor.desk, items))
