"""The log, and what can be done to a roll in it."""

import math
from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING

from game.engine.answers import Bend
from game.engine.events import Event, Rolled
from game.engine.ruleset import Figure
from game.ui.explain import EVENT_COLORS, breakdown, counted, folded, write_dice
from game.ui.kit import theme
from game.ui.kit.form import Form
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Kit, Pane, TipLine

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

WIDTH = 296
_SHORTEST_LINE = 20


def log_pane(table: "TableScreen", kit: Kit, room: float) -> Pane:
    show = table.show
    pane = Pane(kit, WIDTH)
    content = pane.inset()
    if show.log_is_cut:
        content.button(content.row(24), "Earlier…", show.read_further_back, "quiet", size=SMALL)
    details = defaultdict(list)
    for event in show.log:
        if event.folded:
            details[event.group].append(event)
    summed = {event.group for event in show.log if event.type == "summary"}
    # Until its summary lands, a group's rolls are there to be seen.
    lines = list(folded(event for event in show.log if not (event.folded and event.group in summed)))
    # Only what can be seen is laid out, and a little more, so that there is always something to scroll to.
    lines = lines[-math.ceil((room + kit.scrolled.get("log", 0)) / _SHORTEST_LINE) - 8 :]
    for event, times in lines:
        top = content.y
        _write_event(table, content, event, times)
        if event.type == "summary" and (inside := details[event.group]):
            unfolded = event.group in table.unfolded
            label = "▲ Fold" if unfolded else f"▼ {len(inside)} roll{'s' * (len(inside) > 1)}"
            content.y -= 4
            content.text(content.row(17), label, theme.ACCENT, 11.5)
            toggle = partial(_toggle, table, kit, event.group or "")
            content.spot((0, top, content.width, content.y - top - 2), event.text, toggle)
            content.left, top = 10, content.y
            for detail in inside if unfolded else ():
                _write_event(table, content, detail, 1)
            content.left = 0
            if unfolded and not table.unfolded[event.group or ""]:
                # The log hangs from its foot, so this keeps the summary under the pointer.
                table.unfolded[event.group or ""] = content.y - top
                kit.scrolled["log"] = kit.scrolled.get("log", 0) + content.y - top
    pane.scroll(content, "log", room - 28, upward=True)
    return pane


def _toggle(table: "TableScreen", kit: Kit, group: str) -> None:
    if group in table.unfolded:
        kit.scrolled["log"] = max(kit.scrolled.get("log", 0) - table.unfolded.pop(group), 0)
    else:
        table.unfolded[group] = 0


def _write_event(table: "TableScreen", pane: Pane, event: Event, times: int) -> None:
    if event.type == "turn":
        pane.y += 5 if pane.y else 0
        pane.heading(event.text)
    elif event.rolled:
        _write_roll(table, pane, event, event.rolled)
    else:
        secret = event.seen_by is not None and table.show.viewer is None
        color = theme.SECRET if secret else EVENT_COLORS.get(event.type, theme.INK)
        pane.paragraph(counted(event, times), color, 13, most=6)
        pane.y += 4


def _write_roll(table: "TableScreen", pane: Pane, event: Event, rolled: Rolled) -> None:
    session, (_, check, roll) = table.play.session, rolled
    top = pane.y
    name = (
        table.show.stage.battle.ships[check.ship].name
        if check.ship in table.show.stage.battle.ships
        else check.ship
    )
    pane.paragraph(
        f"{name} {check.why}", theme.SECRET if event.seen_by is not None else theme.INK, 13, most=2
    )
    x, y, width, height = pane.row(19, 6)
    used = write_dice(pane, x, y + 1, 17, roll) + 8
    used += pane.text((x + used, y, 80, height), f"{roll.total} vs {roll.target}", theme.SOFT, SMALL) + 8
    pane.text(
        (x + used, y, width - used, height), roll.outcome, theme.OUTCOME_COLORS[roll.outcome], SMALL, "bold"
    )
    recent = table.can_bend(event)

    def tip() -> list[TipLine]:
        more = [TipLine("Click to re-roll or change it.", color=theme.FAINT)] if recent else []
        return [*breakdown(check), *more]

    pane.spot(
        (x, top, width, y + height + 2 - top),
        event.text,
        partial(_roll_menu, table, rolled) if recent else None,
        tip,
    )
    if recent and not roll.succeeded and session.has_luck(rolled):
        luck = partial(table.play.trying, partial(session.bend, rolled, "luck"))
        why = f"Once a battle, {check.who} may roll twice more and keep the best."
        pane.button((x + width - 46, y - 1, 46, height + 2), "Luck", luck, tip=why, size=SMALL)


def _roll_menu(table: "TableScreen", rolled: Rolled) -> None:
    session, desk = table.play.session, table.desk

    def now(how: Bend) -> None:
        table.play.trying(partial(session.bend, rolled, how))

    def ask(title: str, label: str, how: Bend, start: int) -> None:
        about = "The battle goes back to that roll and runs on from there. Undo brings back the old result."
        figures = [Figure(label, "value")]
        Form(
            desk,
            title,
            figures,
            {"value": start},
            lambda v: session.bend(rolled, how, v["value"]),
            about=about,
        ).show()

    items = [
        Item("Roll it again", partial(now, "reroll")),
        Item(
            "Force the total…", partial(ask, "Force the total", "Total, 3 to 18", "force", rolled.roll.total)
        ),
        Item("Add a modifier…", partial(ask, "Add a modifier", "To the target", "modifier", 1)),
    ]
    if session.has_luck(rolled):
        items.insert(0, Item(f"Use {rolled.check.who}’s Luck", partial(now, "luck")))
    desk.open(Menu(desk, items))
