"""Shears, then locks, at the start of the fire phase (socs.tractor)."""

from game.engine.events import Beam
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.socs.battle import Pair, SocsBattle, SocsTable
from game.rules.socs.gunnery import lock_check, shear_check, shear_problem
from game.rules.socs.relations import part
from game.rules.socs.ship import SocsShip


@step
def open_tractors(table: SocsTable) -> None:
    battle = table.battle
    shears = [shear.later(id) for id in battle.ships if battle.fire_order(id).shear]
    table.then(*shears, apply_cuts.later())


@simultaneous
def shear(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    ship, foe = battle.ships[id], battle.ships[battle.fire_order(id).shear or ""]
    if shear_problem(battle, ship, foe):
        return
    if id not in foe.locks:
        table.tell("socs.tractor", f"{ship.name} lets {foe.name} go.", id)
    else:
        cut = table.check(shear_check(ship, foe)).succeeded
        beam = Beam(source=id, target=foe.id, style="shears", result="hit" if cut else "miss")
        table.tell("socs.tractor", "", id, cue=beam)
        if not cut:
            return
    table.update(cuts=(*table.battle.cuts, _pair(id, foe.id)))


@step
def apply_cuts(table: SocsTable) -> None:
    """Part the sheared pairs, turn projectors to their new targets, and have them reach."""
    cuts = table.battle.cuts
    for ship in table.battle.ships.values():
        if any(_pair(ship.id, foe) in cuts for foe in ship.locks):
            table.change(ship.id, locks=tuple(foe for foe in ship.locks if _pair(ship.id, foe) not in cuts))
    # All projectors turn at once. That can free a ship that counted on its foe's lock, and must make its own.
    while turned := [
        ship.but(locks=kept)
        for ship in table.battle.ships.values()
        if ship.locks and len(kept := _locks_kept(table.battle, ship)) < len(ship.locks)
    ]:
        table.put(*turned)
    battle = table.battle
    table.then(
        *(lock.later(ship.id, id) for ship in battle.ships.values() for id in _locks_wanted(battle, ship))
    )
    table.update(cuts=())
    table.then(apply_locks.later())


def _locks_wanted(battle: SocsBattle, ship: SocsShip) -> list[ShipId]:
    targets = battle.fire_order(ship.id).targets
    wanted = [
        id
        for id in targets
        if not battle.locked(ship, battle.ships[id]) and _pair(ship.id, id) not in battle.cuts
    ]
    return wanted[: max(ship.live_projectors - sum(id in targets for id in ship.locks), 0)]


def _locks_kept(battle: SocsBattle, ship: SocsShip) -> tuple[ShipId, ...]:
    """The locks on its targets, and as many others as it has projectors to spare for."""
    targets = battle.fire_order(ship.id).targets
    in_use = [id for id in ship.locks if id in targets]
    spare = max(ship.live_projectors - len(in_use) - len(_locks_wanted(battle, ship)), 0)
    return (*in_use, *[id for id in ship.locks if id not in targets][:spare])


@simultaneous
def lock(table: SocsTable, id: ShipId, foe: ShipId) -> None:
    battle = table.battle
    ship, target = battle.ships[id], battle.ships[foe]
    if not (ship.can_act and battle.opposed(ship, target) and battle.in_short_range(ship, target)):
        return
    check = lock_check(ship, target)
    holds = check is None or (check.allowed and table.check(check).succeeded)
    table.tell(
        "socs.tractor",
        "",
        id,
        cue=Beam(source=id, target=foe, style="tractor", result="hit" if holds else "miss"),
    )
    if holds:
        table.update(new_locks=(*table.battle.new_locks, (id, foe)))


@step
def apply_locks(table: SocsTable) -> None:
    for id, foe in table.battle.new_locks:
        table.change(id, locks=tuple(sorted({*table.battle.ships[id].locks, foe})))
    table.update(new_locks=())
    part(table)


def _pair(one: ShipId, other: ShipId) -> Pair:
    return (min(one, other), max(one, other))
