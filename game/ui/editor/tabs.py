"""One page of the editor's palette."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from game.ui.kit import theme
from game.ui.kit.controls import write_choice
from game.ui.kit.pane import Box, Pane, columns

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

T = TypeVar("T")


class Tab:
    name: str
    # What the line under the map says while it is open and no tool is in hand.
    hint = "Drag a ship to move it, and its handle to turn it. Shift+drag selects many."

    def __init__(self, editor: "EditorScreen") -> None:
        self.editor, self.bench, self.desk = editor, editor.bench, editor.desk

    def write(self, pane: Pane, room: float) -> None:
        content = pane.inset()
        self.body(content)
        pane.scroll(content, f"editor {self.name}", room)

    def body(self, pane: Pane) -> None:
        raise NotImplementedError


def labelled(pane: Pane, label: str, tip: str = "") -> Box:
    """A row with its label written, and the box that is left for its control."""
    left, right = columns(pane.row(27, 4), 1, 2.7)
    pane.text(left, label, theme.SOFT, 13)
    pane.spot(left, f"about {label}", tip=tip)
    return right


def picker(
    editor: "EditorScreen",
    pane: Pane,
    box: Box,
    name: str,
    choices: Sequence[tuple[T, str]],
    chosen: T,
    pick: Callable[[T], object],
) -> None:
    """A choice whose refusal is shown."""
    write_choice(
        editor.desk, pane, box, choices, chosen, lambda one: editor.attempt(partial(pick, one)), name
    )
