"""What the weapons that are not weapons have in common."""

from game.engine.dice import Check
from game.engine.ship import Crew, ShipId
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import note, replaced
from game.rules.spaceships.crew import MULTITASKING, load_on, tasks_of
from game.rules.spaceships.ship import Battery, SsShip, System
from game.rules.spaceships.tactical.battle import PilotOrder

_THRUST = "thrust"


def thrust_made(ship: SsShip) -> float:
    """In tactical combat, by how many hexes it has shifted its counter this turn."""
    return float(ship.feats.get(_THRUST, 0))


class Improvised(Attachment):
    """Its batteries have this look. Whoever works one takes it on as one more task."""

    look: str

    def system_of(self, ship: SsShip, battery: str) -> System | None:
        """The working system behind one of its batteries."""
        raise NotImplementedError

    def after_firing(self, table: SsTable, ship: ShipId, battery: Battery, by: Crew, shots: int) -> None:
        """The added task weighs on his other rolls too, until the ship's next turn."""
        craft = table.battle.ships[ship]
        if battery.look == self.look and "attack" not in (tasks := tasks_of(craft, by)):
            table.change(ship, busy={**craft.busy, by.name: (*tasks, "attack")})

    def misfired(self, table: SsTable, ship: ShipId, battery: str) -> None:
        craft = table.battle.ships[ship]
        if system := self.system_of(craft, battery):
            text, vague = (
                f"{craft.name}’s blunder disables {what}." for what in (f"its {system.name}", "something")
            )
            table.tell(f"cine.{self.id}", text, ship, vague=vague)
            table.put(craft.with_system(system, state="disabled"))

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        if not (situation.battery and situation.battery.look == self.look):
            return check
        load = load_on(view, situation.ship, situation.person, "attack")
        return replaced(check, MULTITASKING, load)._replace(rule=f"cine.{self.id}")

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        if isinstance(order, PilotOrder):
            note(table, ship, _THRUST, round(table.battle.grid.distance((0, 0), order.thrust), 3) or None)
