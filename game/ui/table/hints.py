"""The few hints with which a first battle teaches itself."""

from functools import partial
from typing import TYPE_CHECKING

from game.ui.kit import theme
from game.ui.kit.pane import SMALL, Kit, Pane, columns

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

HINTS = {
    "move": "The ghost shows where your ship will fly. To change that, drag the ship into the lit area. "
    "Drag it any farther, and you are the GM putting it there.",
    "orders": "Ships with a yellow dot await orders. Each has a sensible one, so Enter always works. "
    "To change it, click the ship, click a foe, and pick from the list. Hover over a choice for its odds.",
    "story": (
        "Pick a tool from the strip. Drag from one ship to another for a beam, or click a ship for the rest."
    ),
    "map": "The wheel zooms, a drag on empty space pans, and F fits everything in. "
    "The battle saves itself after every action, and Ctrl+Z undoes anything.",
}


def hint_pane(table: "TableScreen", kit: Kit, width: float) -> Pane | None:
    play, app = table.play, table.app
    ship = play.ordering
    fitting = {
        "move": ship is not None and play.lit_area(ship) is not None,
        "orders": ship is not None,
        "story": play.session.waiting.free_play,
        "map": play.now.battle.turn > 1,
    }
    seen = app.preferences.hints_seen
    due = next((name for name, fits in fitting.items() if fits and name not in seen), None)
    if due is None or not table.settled:
        return None
    pane = Pane(kit, width)
    pane.paragraph(HINTS[due], theme.INK, 13.5)
    pane.y += 6
    never, got_it = columns(pane.row(24), 1.3, 1)
    pane.button(never, "No more hints", partial(app.prefer, hints_seen=tuple(HINTS)), "quiet", size=SMALL)
    pane.button(got_it, "Got it", partial(app.prefer, hints_seen=(*seen, due)), size=SMALL)
    return pane
