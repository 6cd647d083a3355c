"""cine.hugging. What a perch does to fire is in `terrain.shelter`, since a landing has it too."""

from collections.abc import Sequence

from game.engine.ruleset import Option
from game.engine.ship import ShipId
from game.physics.perches import section_at
from game.rules.common.hugging import can_perch, hug_option, take_perch
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.basic.battle import CLOSING, BasicBattle
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import is_allowed
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.terrain.shelter import CLUMSY
from game.space.grid import Point

LEAST_GAP = 3


def near_enough(battle: SsBattle, ship: SsShip, host: SsShip) -> bool:
    if isinstance(battle, BasicBattle):
        return battle.band(ship, host) == 0
    return battle.grid.within(ship.at, host.at, 0.5)


def turrets_at(host: SsShip, at: Point) -> str:
    bearing = [
        b for b in host.batteries if (b.mount, b.section) == ("turret", section_at(at)) and host.mounts(b)
    ]
    listed = ", ".join(f"{host.mounts(b)} at {CLUMSY.get(b.size, 0):+}".replace("-", "−") for b in bearing)
    return f"Turrets that bear: {listed}" if bearing else "No turret can bear"


class Hugging(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        draft = view.flight_order(ship.id)
        if not (foe and foe.sm - ship.sm >= LEAST_GAP and is_allowed(view, ship)) or (
            draft.hug and draft.hug.landed
        ):
            return ()
        order, warning = draft, None
        if isinstance(view, BasicBattle):
            warning = "It takes a rendezvous from this turn’s Closing contest."
            if view.flight_order(ship.id).maneuver not in CLOSING or draft.foe != foe.id:
                order = draft.but(maneuver="closing", strategy="", foe=foe.id, shows=None, leave="no")
        elif not near_enough(view, ship, foe):
            return ()
        return [hug_option(draft, foe, "cine.hugging", lambda at: turrets_at(foe, at), order, warning)]

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        battle, wanted = table.battle, order.hug
        craft = battle.ships[ship]
        if wanted and wanted.landed:
            return
        if wanted and can_perch(battle, craft, wanted) and is_allowed(battle, craft):
            host = battle.ships[wanted.host]
            if host.sm - craft.sm >= LEAST_GAP and near_enough(battle, craft, host):
                take_perch(table, ship, wanted, "cine.hugging")
                return
        if craft.perch and not craft.perch.landed:
            table.change(ship, perch=None)


RULE = Hugging()
