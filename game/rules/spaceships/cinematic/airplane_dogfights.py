"""cine.airplane-dogfights"""

from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.basic.battle import CLOSING, BasicBattle, ManeuverOrder
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import PilotOrder, TacticalBattle
from game.rules.spaceships.tactical.vectors import ORIGIN, thrust_rating

# Times the Thrust Rating.
TOP_SPEED = 12


class AirplaneDogfights(Attachment):
    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        if isinstance(view, TacticalBattle) and isinstance(order, PilotOrder):
            vector = (ship.vector[0] + order.thrust[0], ship.vector[1] + order.thrust[1])
            top = TOP_SPEED * thrust_rating(view, ship)
            # One that is already too fast may still coast and brake.
            allowed = view.grid.within(ORIGIN, vector, max(top, view.grid.distance(ORIGIN, ship.vector)))
            return None if allowed else f"Its top speed is {view.grid.word(top)} a turn."
        if not (isinstance(view, BasicBattle) and isinstance(order, ManeuverOrder)):
            return None
        if order.maneuver == "controlled drift":
            return "In a dogfight there is no Controlled Drift."
        foe = view.ships.get(order.foe or "")
        won = foe and order.maneuver in CLOSING and view.approach(foe, ship)
        on_its_tail = won and won.advantaged and won.pinned == "rear"
        return f"{foe.name} is on its tail: shake it off first." if foe and on_its_tail else None

    def tidy(self, table: SsTable) -> None:
        ships = table.battle.ships.values() if isinstance(table.battle, BasicBattle) else ()
        for one in [one for one in ships if one.fast_pass]:
            table.change(one.id, fast_pass=0)
            table.tell(
                "cine.airplane-dogfights",
                f"There are no fast passes here: {one.name} joins the fight.",
                one.id,
            )


RULE = AirplaneDogfights()
