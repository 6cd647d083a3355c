"""Shears, then locks, at the start of the fire phase (socs.tractor)."""

from game.engine.events import Beam
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.socs.battle import Pair, SocsTable
from game.rules.socs.gunnery import lock_check, shear_check


@step
def open_tractors(table: SocsTable) -> None:
    battle = table.battle
    shears = [shear.later(id) for id in battle.ships if battle.fire_order(id).shear]
    table.then(*shears, apply_cuts.later())


@simultaneous
def shear(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    ship, foe = battle.ships[id], battle.ships[battle.fire_order(id).shear or ""]
    if not battle.locked(ship, foe):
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
    # Whether a lock is needed is judged before any projector is turned, so that no ship goes first.
    battle = table.battle
    for ship in battle.ships.values():
        targets = battle.fire_order(ship.id).targets if ship.on_map else []
        wanted = [
            id
            for id in targets
            if not battle.locked(ship, battle.ships[id]) and _pair(ship.id, id) not in cuts
        ]
        if wanted:
            kept = [id for id in ship.locks if id in targets]
            wanted = wanted[: max(ship.live_projectors - len(kept), 0)]
            spare = max(ship.live_projectors - len(kept) - len(wanted), 0)
            table.change(ship.id, locks=(*kept, *[id for id in ship.locks if id not in targets][:spare]))
            table.then(*(lock.later(ship.id, id) for id in wanted))
    table.update(cuts=())
    table.then(apply_locks.later())


@simultaneous
def lock(table: SocsTable, id: ShipId, foe: ShipId) -> None:
    ship, target = table.battle.ships[id], table.battle.ships[foe]
    if not (ship.on_map and target.in_sight):
        return
    check = lock_check(ship, target)
    holds = check is None or table.check(check).succeeded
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


def _pair(one: ShipId, other: ShipId) -> Pair:
    return (min(one, other), max(one, other))
