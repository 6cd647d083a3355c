"""All that the TV is told of the GM's window. Whatever is not put here cannot reach it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from game.engine.asks import Ask, Question
from game.engine.battle import Battle
from game.engine.marks import HullSpot
from game.engine.ruleset import Option
from game.engine.ship import ShipId
from game.engine.views import side_view
from game.space.grid import Spot
from game.ui.table.gestures import Drag
from game.ui.table.play import on_the_hull, opened_list

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


class Prompt(NamedTuple):
    view: Battle
    # The side of players that is giving orders, and the ship and foe in hand if they are doing so openly.
    side: str | None = None
    ship: ShipId | None = None
    foe: ShipId | None = None
    options: Sequence[Option] = ()
    caption: str = ""
    targets: Sequence[HullSpot] = ()
    asks: Sequence[Ask] = ()
    # The one that the keyboard answers, and what has been typed for it.
    active: Ask | None = None
    typed: str = ""


def being_plotted(table: "TableScreen") -> dict[ShipId, Spot]:
    gesture = table.gesture
    return gesture.spots if isinstance(gesture, Drag) and gesture.kind == "plot" else {}


def prompt_for(table: "TableScreen", last: Prompt | None) -> Prompt:
    play, now = table.play, table.play.now
    battle = now.battle
    view = side_view(battle, now.audience).but(orders={})

    def is_open(id: ShipId | None) -> bool:
        """Whether the room may see a ship's own numbers."""
        ship = view.ships.get(id or "")
        return ship is not None and (
            not ship.withheld or (bool(now.audience) and view.allied(ship.side, now.audience))
        )

    def is_a_players(ask: Ask) -> bool:
        if (isinstance(ask, Question) and ask.for_gm) or not is_open(ask.ship):
            return False
        ship = battle.ships[ask.ship or ""]
        crew = [one for one in ship.crew if isinstance(ask, Question) or one.name == ask.check.who]
        return any(battle.seat(ship, person).by == "player" for person in crew)

    asks = [ask for ask in play.session.waiting.asks if is_a_players(ask)]
    if now.side not in now.player_sides or now.side not in view.sides:
        active = table.sheet.active if table.sheet.active in asks else None
        return Prompt(view, asks=asks, active=active, typed=table.sheet.typed if active else "")
    if now.secret:
        return Prompt(view, now.side)
    orders = {id: order for id, order in now.view.orders.items() if is_open(id)}
    view = view.but(orders=orders)
    plotted = {
        id: play.rules.plot(view, view.ships[id], view.ships.get(play.foe or ""), to)
        for id, to in being_plotted(table).items()
        if id in orders
    }
    view = view.but(orders={**orders, **plotted})
    ship = play.ordering
    if ship is None or ship.id not in orders:
        # While the GM looks at something else, the players keep their choices: losing them would be a tell.
        return (
            last
            if last
            and last.side == now.side
            and last.view.orders == view.orders
            and last.view.ships == view.ships
            else Prompt(view, now.side)
        )
    foe = view.ships.get(play.foe or "")
    menu = play.rules.options(view, view.ships[ship.id], foe)
    return Prompt(
        view,
        now.side,
        ship.id,
        foe.id if foe else None,
        *opened_list(menu, play.opened),
        list(on_the_hull(menu)),
    )
