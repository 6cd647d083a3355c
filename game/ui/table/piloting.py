"""What a player does from the keyboard that the mouse does on the map or in the log."""

from functools import partial
from typing import TYPE_CHECKING

from game.engine.marks import Course
from game.engine.ship import Ship
from game.space.grid import Point

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

# Degrees to a press in free space; on hexes it is a hexside.
_FREE_TURN = 15


def _ordering(table: "TableScreen") -> Ship | None:
    table.show.skip()
    return table.play.ordering if table.settled and not table.play.curtained else None


def _ghost(table: "TableScreen", ship: Ship) -> Course | None:
    return next((mark for mark in table.marks if isinstance(mark, Course) and mark.ship == ship.id), None)


def nudge(table: "TableScreen", way: Point) -> None:
    """Move the plotted end of the ship's move by a hex."""
    play, ship = table.play, _ordering(table)
    area = ship and play.lit_area(ship)
    if not (ship and area):
        return
    grid, ghost = play.now.view.grid, _ghost(table, ship)
    start = ghost.end if ghost else area.center
    (x, y), (dx, dy) = grid.point(start), way
    # Where two hexes lie that way, it takes each in turn, and so keeps straight on.
    lean = 0 if grid.kind == "free" else 0.1 if (start[0] * dx + start[1] * dy) % 2 else -0.1
    to = grid.spot((x + dx + lean * abs(dy), y + dy + lean * abs(dx)))
    if grid.within(area.center, to, area.reach):
        play.trying(partial(play.plot, {ship.id: to}))


def turn(table: "TableScreen", clockwise: bool) -> None:
    play, ship = table.play, _ordering(table)
    if ship is None:
        return
    grid, ghost = play.now.view.grid, _ghost(table, ship)
    facing = ship.facing if ghost is None or ghost.facing is None else ghost.facing
    step = (60 if grid.kind == "hex" else _FREE_TURN) * (1 if clockwise else -1)
    if order := play.plot_facing(ship, grid.square_up(facing + step)):
        play.trying(partial(play.draft, {ship.id: order}))


def ask_the_bot(table: "TableScreen") -> None:
    if _ordering(table):
        table.play.trying(table.play.suggest)


def use_luck(table: "TableScreen") -> None:
    table.show.skip()
    session = table.play.session
    for event in reversed(table.show.log):
        rolled = event.rolled
        if rolled and table.can_bend(event) and not rolled.roll.succeeded and session.has_luck(rolled):
            table.play.trying(partial(session.bend, rolled, "luck"))
            return
    table.play.complain("Nobody with Luck left has failed a roll lately.")
