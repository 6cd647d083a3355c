"""What the weapons that are not weapons have in common."""

from game.engine.dice import Check
from game.engine.ship import ShipId
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import note, replaced
from game.rules.spaceships.crew import MULTITASKING, load_on
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import PilotOrder

_THRUST = "thrust"


def thrust_made(ship: SsShip) -> float:
    """In tactical combat, by how many hexes it has shifted its counter this turn."""
    return float(ship.feats.get(_THRUST, 0))


class Improvised(Attachment):
    """Its batteries have this look. Whoever works one takes it on as one more task."""

    look: str

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        if not (situation.battery and situation.battery.look == self.look):
            return check
        load = load_on(view, situation.ship, situation.person, "attack")
        return replaced(check, MULTITASKING, load)._replace(rule=f"cine.{self.id}")

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        if isinstance(order, PilotOrder):
            note(table, ship, _THRUST, round(table.battle.grid.distance((0, 0), order.thrust), 3) or None)
