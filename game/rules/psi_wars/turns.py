"""Ships act one after another: each slot moves, then attacks (psi.turn)."""

from game.engine.asks import Refused
from game.engine.census import Relations
from game.engine.orders import AWAIT_ORDERS, begin_phase, forget_suggestions
from game.engine.ship import ShipId
from game.engine.steps import action, step
from game.rules.common.collisions import sweep_moves
from game.rules.common.ending import judge, offer_a_rout, spare_the_victors
from game.rules.common.hugging import can_perch, let_go, may_borrow, take_perch
from game.rules.common.initiative import call_initiative
from game.rules.psi_wars.attacks import open_attacks
from game.rules.psi_wars.battle import PsiBattle, PsiTable
from game.rules.psi_wars.moves import open_moves
from game.rules.psi_wars.piloting import beside
from game.rules.psi_wars.ship import LuckyBreak, PsiShip

_RELATIONS = Relations(lambda ship: (ship.opponent, *ship.advantage, *ship.denied))


@step
def call_turns(table: PsiTable) -> None:
    table.then(*(take_turn.later(slot) for slot in call_initiative(table)))


@step
def take_turn(table: PsiTable, slot: list[ShipId]) -> None:
    ships = [ship for id in slot if (ship := table.battle.ships[id]).condition == "working"]
    if ships:
        # A screen is whole again at its ship's turn (psi.damage).
        table.put(*(ship.but(spent=0) for ship in ships if ship.spent))
        table.update(acting=tuple(ship.id for ship in ships))
        table.then(
            *(
                begin_phase.later("move"),
                spare_the_victors.later(),
                AWAIT_ORDERS,
                open_moves.later(),
                take_perches.later(),
            ),
            *(begin_phase.later("attack"), AWAIT_ORDERS, open_attacks.later(), end_turn.later()),
        )


@step
def take_perches(table: PsiTable) -> None:
    battle = table.battle
    for ship in battle.taking_orders if battle.settings.hugging or battle.huggers else ():
        wanted = battle.move_order(ship.id).hug
        host = can_perch(battle, ship, wanted) if battle.settings.hugging else None
        if wanted and host and may_borrow(ship, host) and beside(battle, ship.at, battle.ships[host.id]):
            take_perch(table, ship.id, wanted, "phys.hug")
        elif ship.perch:
            let_go(table, ship)


@step
def end_turn(table: PsiTable) -> None:
    battle = table.battle
    for ship in (battle.ships[id] for id in battle.acting or ()):
        if ship.advantage or ship.shaken:
            lasting = {foe: turns - 1 for foe, turns in ship.advantage.items() if turns > 1}
            table.put(ship.but(advantage=lasting, shaken=max(ship.shaken - 1, 0)))
    table.update(acting=(), orders={}, bursts=())
    part(table)


@step
def drift_hulks(table: PsiTable) -> None:
    grid, pace = table.battle.grid, table.battle.settings.drift_hexes
    hulks = [
        ship
        for ship in table.battle.ships.values()
        if ship.condition == "disabled" and (ship.adrift or ship.came_from)
    ]
    table.put(
        *(
            ship.but(at=grid.ahead(ship.at, ship.facing, pace), came_from=ship.at, adrift=ship.adrift - 1)
            if ship.adrift
            else ship.but(came_from=None)
            for ship in hulks
        )
    )
    if adrift := [ship.id for ship in hulks if ship.adrift]:
        table.then(sweep_moves.later(adrift, True))


@step
def judge_the_turn(table: PsiTable) -> None:
    judge(table)
    ships = table.battle.ships.values()
    offer_a_rout(table, [s for s in ships if s.running and s.condition == "working" and not s.hidden])


def part(table: PsiTable) -> None:
    """End every relation that one of its two ships can no longer keep."""
    battle = table.battle
    for ship in _RELATIONS.to_tidy(table):
        if (ship.opponent or ship.advantage or ship.denied) and (new := _parted(battle, ship)) is not ship:
            table.put(new)


def _parted(battle: PsiBattle, ship: PsiShip) -> PsiShip:
    def holds(id: ShipId) -> bool:
        foe = battle.ships.get(id)
        if foe is None or foe.hidden or ship.condition != "working" or foe.condition != "working":
            return False
        return not battle.allied(ship.side, foe.side)

    if ship.opponent and not holds(ship.opponent):
        ship = ship.but(opponent=None)
    if ship.denied and not all(map(holds, ship.denied)):
        ship = ship.but(denied=tuple(filter(holds, ship.denied)))
    if ship.advantage:
        kept = {
            id: turns
            for id, turns in ship.advantage.items()
            if holds(id) and not ship.hidden and battle.advantaged(ship, battle.ships[id])
        }
        ship = ship if kept == ship.advantage else ship.but(advantage=kept)
    return ship


@action
def grant_lucky_break(table: PsiTable, ship: ShipId | None, lucky: LuckyBreak) -> None:
    """To a ship, or with none, on the map."""
    if ship is None and lucky.at is None:
        raise Refused("Say who gets it, or where it is.")
    if ship is None:
        table.update(lucky_breaks=(*table.battle.lucky_breaks, lucky))
        table.tell("psi.lucky-break", f"{lucky.name} opens up.")
    else:
        table.change(ship, lucky_break=lucky)
        table.tell("psi.lucky-break", f"{table.battle.ships[ship].name} sees a chance: {lucky.name}.", ship)
    forget_suggestions(table)
