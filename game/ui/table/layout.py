"""Where the table's panels go."""

from typing import TYPE_CHECKING

from game.ui.kit import theme
from game.ui.kit.pane import Kit, Pane, Panel
from game.ui.table import bars, card, log, orders
from game.ui.table.curtain import curtain_panel
from game.ui.table.hints import hint_pane

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

GAP = 10.0


def table_panels(table: "TableScreen", kit: Kit) -> list[Panel]:
    if table.curtained:
        return [curtain_panel(table, kit)]
    top, bottom = bars.HEIGHT + GAP, kit.height - GAP
    panels = _ship_column(table, kit, top, bottom)
    left, right = card.WIDTH + 2 * GAP, kit.width - GAP
    zoom = bars.zoom_pane(table, kit)
    panels.append(zoom.place(right - zoom.width, bottom - zoom.height, None))
    floor = bottom - zoom.height - GAP
    if hint := hint_pane(table, kit, log.WIDTH):
        panels.append(hint.place(right - log.WIDTH, floor - hint.height, "tip"))
        floor -= hint.height + GAP
    if table.log_open and table.show.log:
        panels.append(log.log_pane(table, kit, floor - top).place(right - log.WIDTH, top))
    width = right - log.WIDTH - GAP - left

    def centered(pane: Pane, y: float, skin: theme.Skin) -> float:
        panels.append(pane.place(left + (width - pane.width) / 2, y, skin))
        return pane.height + 6

    if why := table.play.session.history.trouble:
        top += centered(bars.unsaved_pane(table, kit, width, why), top, "alarm")
    if table.story_open:
        top += centered(bars.story_pane(table, kit, width), top, "tip")
    status = bars.status_pane(table, kit, width)
    centered(status, bottom - status.height, "panel")
    if table.settled and table.play.now.battle.verdict:
        after = bars.afterward_pane(table, kit, width)
        centered(after, bottom - status.height - after.height - 6, "panel")
    return [*panels, bars.top_bar(table, kit)]


def _ship_column(table: "TableScreen", kit: Kit, top: float, bottom: float) -> list[Panel]:
    """The card, and under it whatever is being asked. Neither ever covers the map's own area."""
    play, view, room = table.play, table.shown, bottom - top
    ordering = play.ordering if table.settled else None
    below = orders.orders_pane(table, kit, ordering, room - 170) if ordering else None
    below = table.sheet.pane(kit, room - 110) if table.sheet.asks else below
    panels = [below.place(GAP, bottom - below.height)] if below else []
    if ship := view.ships.get(play.selection[0]) if play.selection else None:
        above = card.card_pane(table, kit, view, ship, room - (below.height + GAP if below else 0))
        panels.append(above.place(GAP, top))
    return panels
