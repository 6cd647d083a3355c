"""The panel in which the selected ship is given its order."""

from functools import partial
from typing import TYPE_CHECKING

from game.engine.edits import edited, figure_at
from game.engine.ruleset import Option
from game.engine.ship import Ship
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.form import Form, Values
from game.ui.kit.pane import SMALL, Kit, Pane, columns
from game.ui.option_list import write_options
from game.ui.table.card import WIDTH
from game.ui.table.play import opened_list

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


# In seconds.
_DOUBLE_CLICK = 0.4


def orders_pane(table: "TableScreen", kit: Kit, ship: Ship, room: float) -> Pane:
    play = table.play
    now, view = play.now, play.now.view
    pane = Pane(kit, WIDTH)
    x, y, width, height = pane.row(24)
    count = sum(id in view.orders for id in play.selection)
    title = play.rules.phases[view.phase].name + (f" · {count} ships" if count > 1 else "")
    pane.text((x, y, width - 124, height), title.upper(), theme.ACCENT, 14, "display")
    if len(now.awaiting) > 1 or ship.id not in now.awaiting:
        place = f"{now.awaiting.index(ship.id) + 1} of {len(now.awaiting)}" if ship.id in now.awaiting else ""
        back, label, on = columns((x + width - 124, y, 124, height), 1, 2.4, 1, gap=2)
        pane.button(
            back, "‹", partial(play.next_ship, -1), "quiet", "The ship before (Shift+Tab)", "previous ship"
        )
        pane.text(label, place, theme.SOFT, SMALL, align="center")
        pane.button(on, "›", partial(play.next_ship, 1), "quiet", "The next ship (Tab)", "next ship")
    pane.paragraph(play.rules.describe(view, ship, view.orders[ship.id]), face="bold", most=2)
    if reason := play.reason(ship.id):
        pane.paragraph(reason, theme.SOFT, SMALL, most=5)
    pane.y += 4

    if foe := play.target:
        x, y, width, height = pane.row(24, 6)
        far = play.rules.range_between(view, ship, foe)
        used = pane.text((x, y, width - 34, height), far, theme.SOFT, SMALL, align="right")
        write_side(pane, (x, y, width - used - 42, height), view, foe.side, foe.name, 13)
        tip = "The next foe (N). Or click one on the map."
        pane.button((x + width - 27, y, 27, height), "›", partial(play.next_foe, 1), "quiet", tip, "next foe")

    content = pane.inset()
    options, caption = opened_list(play.menu, play.opened)
    write_options(content, options, partial(_click, table), caption=caption)
    pane.scroll(content, f"options {play.opened}", room - pane.y - 46)
    left, right = columns(pane.row(26), 1, 1)
    squadron = [
        id for id in play.squadron(ship) if id in view.orders and view.ships[id].condition == "working"
    ]
    if play.opened:
        pane.button(left, "‹ Back", partial(setattr, play, "opened", None), "quiet", size=SMALL)
    elif len(squadron) > count:
        tip = "Give the whole squadron one order."
        pane.button(
            left, f"Select all {len(squadron)}", partial(play.select, *squadron), "quiet", tip, size=SMALL
        )
    elif count > 1:
        pane.button(left, "Only this ship", partial(play.select, ship.id), "quiet", size=SMALL)
    pane.button(
        right,
        "Ask the bot",
        partial(play.trying, play.suggest),
        "quiet",
        "Take the order that a bot would give, and see why (Q).",
        size=SMALL,
    )
    return pane


def _click(table: "TableScreen", option: Option) -> None:
    """The second half of a double click would pick whatever the first has opened under the pointer."""
    where, when = table.list_opened
    if where != table.desk.mouse or table.desk.now - when > _DOUBLE_CLICK:
        pick(table, option)
        table.list_opened = (table.desk.mouse if option.variants else None, table.desk.now)


def pick(table: "TableScreen", option: Option) -> None:
    play = table.play
    if option.illegal:
        play.complain(option.illegal)
    elif option.variants:
        # An entry that shows odds stands for one of its variants, so picking it gives that order too.
        shown = next((one for one in option.variants if one.order is option.order), None)
        if shown and (option.takes or option.chance is not None) and not option.chosen:
            play.trying(partial(play.give, shown))
        play.opened = option.key
    elif option.blanks:

        def give(values: Values) -> None:
            filled = edited(option.order, values)
            play.give(option, **{path: getattr(filled, path) for path in values})

        values = {blank.path: figure_at(option.order, blank.path) for blank in option.blanks}
        Form(
            table.desk,
            option.label.rstrip("…"),
            option.blanks,
            values,
            give,
            verb="Order it",
            about=option.help,
        ).show()
    else:
        play.trying(partial(play.give, option))
