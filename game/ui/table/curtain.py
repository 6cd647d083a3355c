"""The curtain between two sides that share one screen."""

from typing import TYPE_CHECKING

from game.render.portraits import badge
from game.ui.kit import theme
from game.ui.kit.pane import Kit, Pane, Panel, columns

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


def curtain_panel(table: "TableScreen", kit: Kit) -> Panel:
    now = table.play.now
    side = now.battle.sides[now.side or ""]
    players = side.name in now.player_sides
    pane = Pane(kit, 560, 34)
    if players:
        pane.picture(badge(side.badge, side.color, kit.px(56)), (pane.width - 56) / 2, pane.row(56, 14)[1])
    phase = table.play.rules.phases[now.battle.phase].name
    pane.text(
        pane.row(20), f"TURN {now.battle.turn} · {phase.upper()}", theme.ACCENT, 14, "display", "center"
    )
    pane.paragraph(
        f"Pass the screen to {side.name if players else 'the GM'}", theme.INK, 30, "display", "center"
    )
    pane.y += 4
    pane.paragraph("Everyone else, look away until the orders are in.", theme.SOFT, 15, align="center")
    pane.y += 20
    leave, undo, lift = columns(pane.row(42), 1.2, 1, 2.2, gap=10)
    pane.button(leave, "Title screen", table.app.show_title)
    pane.button(undo, "Undo", table.undo if table.play.session.history.undo_to is not None else None)
    pane.button(lift, "We have the screen", table.play.lift_curtain, "primary", "Enter")
    return pane.place((kit.width - pane.width) / 2, (kit.height - pane.height) * 0.45, "dialog")
