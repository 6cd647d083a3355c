"""The ship editor's page of what has befallen a ship before its battle."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from game.engine.ship import Ship
from game.ui.kit.pane import Pane

if TYPE_CHECKING:
    from game.ui.workshop.ship_editor import ShipEditor


def weapons_of(ship: Ship) -> Sequence[Any]:
    return getattr(ship, "batteries", None) or getattr(ship, "weapons", ())


def write(pane: Pane, editor: "ShipEditor") -> None:
    """Each key offers the parts that this ship has."""
    ship, writer, draft = editor.ship, editor.writer, editor.draft
    weapons, systems = weapons_of(ship), getattr(ship, "systems", ())
    locations: Sequence[str] = getattr(ship, "locations", ())
    parts = [one.place for one in systems] or locations or [one.name for one in weapons]
    writer.choices |= {"knocked_out": parts, "destroyed": parts}
    writer.offers |= {
        "screen_levels": [level.name for level in editor.battle.spectrum],
        "wounds": locations,
        "ammo": [one.name for one in weapons if getattr(one, "ammo", None) is not None],
        "weapons_lost": [one.name for one in weapons],
        "tanks": [one.place for one in systems if one.kind == "fuel tank"],
    }
    slots = [draft[key] for key in editor.pages["Damage"]]
    writer.slots(
        pane, [one for one in slots if one.shape.kind != "named" or one.written or writer.offered(one)]
    )
