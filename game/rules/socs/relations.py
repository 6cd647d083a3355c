"""Keeping tails, aims and locks true as ships die, hide, or are put somewhere else."""

from collections.abc import Sequence

from game.engine.orders import forget_suggestions
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.socs.battle import SocsBattle, SocsTable
from game.rules.socs.ship import SocsShip


@step
def part(table: SocsTable) -> None:
    """End every relation that one of its two ships can no longer keep."""
    battle = table.battle
    parted = [new for ship in battle.ships.values() if (new := _parted(battle, ship)) is not ship]
    if parted:
        table.put(*parted)


def _parted(battle: SocsBattle, ship: SocsShip) -> SocsShip:
    able = ship.condition == "working" and not ship.hidden

    def lost(id: ShipId) -> bool:
        foe = battle.ships.get(id)
        return not (able and foe and foe.in_sight) or battle.allied(ship.side, battle.ships[id].side)

    if ship.quarry and (lost(ship.quarry) or battle.ships[ship.quarry].condition != "working"):
        ship = ship.with_position(None, 0)
    if ship.sure_hit_on and lost(ship.sure_hit_on):
        ship = ship.but(sure_hit_on=None)
    if ship.flew_against and lost(ship.flew_against):
        ship = ship.but(flew_against=None)
    if any(map(lost, ship.fired_at)):
        ship = ship.but(fired_at=tuple(id for id in ship.fired_at if not lost(id)))
    for weapon in ship.weapons:
        if weapon.target and lost(weapon.target):
            ship = ship.with_weapon(weapon.name, target=None, sustained=0)
    if ship.locks:
        locks = tuple(id for id in ship.locks if not lost(id))[: ship.live_projectors]
        ship = ship if locks == ship.locks else ship.but(locks=locks)
    return ship


def unrelated(ship: SocsShip) -> SocsShip:
    weapons = tuple(weapon.but(target=None, sustained=0) for weapon in ship.weapons)
    alone = ship.with_position(None, 0)
    return alone.but(weapons=weapons, locks=(), sure_hit_on=None, fired_at=(), flew_against=None)


def offer_to_clear(table: SocsTable, placed: Sequence[ShipId]) -> None:
    """When the GM drags a chaser and its quarry apart, ask whether the bonus goes (socs.movement)."""
    battle = table.battle
    # A move plotted from the old spot must not be made, or swept for hazards, from the new one.
    unplotted = {
        id: order.but(to=None, plotted=False)
        for id in placed
        if (order := battle.maneuver_order(id)).to is not None
    }
    table.update(orders={**battle.orders, **unplotted})
    for ship in battle.ships.values():
        if ship.quarry and (ship.id in placed) != (ship.quarry in placed):
            quarry = battle.ships[ship.quarry]
            asked = shaken_off.later(ship.id, f"{ship.at} {quarry.at}")
            if (
                battle.gap(ship, quarry) > max(2, (ship.length + quarry.length) / 2 + 1)
                and asked not in battle.agenda
            ):
                table.then(asked)


@simultaneous
def shaken_off(table: SocsTable, id: ShipId, where: str) -> None:
    ship = table.battle.ships[id]
    if ship.quarry:
        question = f"{ship.name} is no longer on {table.battle.ships[ship.quarry].name}’s tail."
        choices = {"clear": f"Clear its +{ship.position}", "keep": "Keep it"}
        if table.ruling("socs.movement", id, question, choices, "clear", where) == "clear":
            table.put(ship.with_position(None, 0))
            table.whisper(f"The GM clears {ship.name}’s Position AB.", id, "socs.movement")
            forget_suggestions(table)
