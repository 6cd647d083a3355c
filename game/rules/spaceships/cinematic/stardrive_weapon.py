"""cine.stardrive-weapon"""

from collections.abc import Sequence

from game.engine.edits import reveal
from game.engine.events import Explosion
from game.engine.ruleset import Option
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import at_zero_range, declaring, in_one_small_hex, noted
from game.rules.spaceships.damage import lose
from game.rules.spaceships.ship import SsShip

_ID, JUMP = "cine.stardrive-weapon", "jump"


def can_doom(battle: SsBattle, ship: SsShip, foe: SsShip | None) -> bool:
    ready = foe is not None and foe.in_sight and ship.controlled and bool(ship.working("stardrive"))
    return bool(foe and ready and (at_zero_range(battle, ship, foe) or in_one_small_hex(battle, ship, foe)))


class StardriveWeapon(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        if not (foe and can_doom(view, ship, foe)):
            return ()
        fate = "lost in space" if view.settings.stardrive_leaves == "lost" else "destroyed"
        option = declaring(view, ship, JUMP, foe.id, f"Jump beside {foe.name}", _ID, "No roll is needed.")
        return [option._replace(warning=f"Both ships are {fate}.")]

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        if JUMP in order.feats and not can_doom(view, ship, view.ships.get(noted(order, JUMP, ""))):
            return "It takes a working stardrive, and a ship at zero range."
        return None

    def before_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        if JUMP in order.feats:
            table.then(jump.later(ship, noted(order, JUMP, "")))


@step
def jump(table: SsTable, id: ShipId, foe: ShipId) -> None:
    battle = table.battle
    if not can_doom(battle, battle.ships[id], battle.ships.get(foe)):
        return
    reveal(table, id)
    table.tell(_ID, f"{battle.ships[id].name} fires its stardrive beside {battle.ships[foe].name}!", id)
    for ship in (battle.ships[foe], battle.ships[id]):
        if battle.settings.stardrive_leaves == "destroyed":
            lose(table, ship.id, _ID, "is torn apart")
            continue
        for one in (*table.battle.hangar_of(ship), ship):
            crew = tuple(p.but(fate="escaped") if p.fate == "aboard" else p for p in one.crew)
            table.change(one.id, condition="destroyed", crew=crew)
        cue = Explosion(ship=ship.id, vaporized=True)
        table.tell(
            _ID, f"{ship.name} is lost in space, with its crew alive.", ship.id, type="destroyed", cue=cue
        )
    table.stir(id)
    table.rules.part(table)


RULE = StardriveWeapon()
