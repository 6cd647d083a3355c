"""The fire phase. Every attack reads the state as the phase began, and all land together (socs.turn)."""

from collections import Counter, defaultdict

from game.engine.edits import reveal
from game.engine.events import Beam, Callout
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.hugging import strays
from game.rules.socs import gunnery, squadrons
from game.rules.socs.battle import Fired, Hit, Mishap, SocsBattle, SocsTable
from game.rules.socs.damage import hurt, take_hits
from game.rules.socs.furball import is_furball
from game.rules.socs.relations import part
from game.rules.socs.screens import pass_screens
from game.rules.socs.ship import SocsShip, Weapon
from game.rules.socs.tractors import open_tractors
from game.rules.socs.universe import Harm

_MISHAPS: dict[Mishap, str] = {
    "out": "burns out for the rest of the battle",
    "cosmetic hit": "flashes back and scorches its own ship",
    "loses aim": "loses its aim",
    "miss": "merely misses",
    "jammed": "jams",
    "out a turn": "overheats, and is out next turn",
    "destroyed": "blows up in its mount",
}


@step
def open_fire(table: SocsTable) -> None:
    battle = table.battle
    named = []
    for ship in battle.ships.values():
        order = battle.fire_order(ship.id)
        if order.shots or ship.fired_at:
            named.append(ship.but(fired_at=tuple(order.targets)))
    table.put(*named)
    for ship in named:
        if ship.hidden and ship.fired_at:
            reveal(table, ship.id)
    table.update(furball=is_furball(table.battle), fired=(), hits=(), cuts=(), new_locks=())
    if battle.universe.tractor_locks:
        table.then(open_tractors.later())
    groups = squadrons.groups(table.battle, _firing(battle))
    for id in _firing(battle):
        table.then(*(attack.later(id, gun, groups.get(id)) for gun in sorted(battle.fire_order(id).shots)))
    table.then(close_fire.later())


def _firing(battle: SocsBattle) -> list[ShipId]:
    return [id for id in battle.ships if battle.fire_order(id).shots]


@simultaneous
def attack(table: SocsTable, id: ShipId, gun: str, group: str | None = None) -> None:
    battle = table.battle
    shot = battle.fire_order(id).shots[gun]
    ship, foe, location = battle.ships[id], battle.ships[shot.target], shot.location
    weapon = next((weapon for weapon in ship.weapons if weapon.name == gun), None)
    if weapon is None or not battle.opposed(ship, foe):
        return
    if gunnery.needs_lock(battle, ship, foe):
        table.tell("socs.tractor", f"{ship.name} has no lock on {foe.name}, so its {gun} cannot fire.", id)
        return
    # The GM's secret modifiers, or an edit since the order was given, can rule the shot out.
    if problem := gunnery.shot_problem(battle, ship, weapon, foe, location):
        table.whisper(f"{ship.name}’s {gun} does not fire. {problem}", id, "socs.fire")
        return
    check = gunnery.attack_check(battle, ship, weapon, foe, location)
    if check is None:
        table.tell("socs.fire", f"{ship.name}’s {gun} cannot miss {foe.name}.", id)
    perception = gunnery.perception_check(battle, ship, weapon, check) if battle.furball else None
    table.group = group
    result = gunnery.exchange(table, check, perception, gunnery.dodge_check(foe, ship, weapon))
    table.group = None
    if result.stray:
        foe, location = (
            table.pick(f"friend {gun}", id, gunnery.friends_in_the_way(battle, ship, weapon)),
            None,
        )
        cue = Callout(ship=id, text="Friendly fire!", tone="bad")
        table.tell("socs.furball", f"In the confusion, {ship.name} hits {foe.name}!", id, cue=cue)
        dodge = gunnery.dodge_check(foe, ship, weapon)
        result = result._replace(dodged=bool(dodge and table.check(dodge).succeeded))

    rung = result.rung(battle, weapon)
    beam = Beam(
        source=id,
        target=foe.id,
        style=weapon.beam,
        result="miss" if not result.hits else "dodged" if result.dodged else "hit",
        power=rung / (len(battle.universe.firepower) - 1),
    )
    table.tell("socs.fire", "", id, cue=beam)
    if result.critical:
        table.tell("socs.critical-hit", f"A critical hit on {foe.name}: one level higher.", id)
    mishap = _critical_miss(table, ship, weapon) if result.attack == "critical failure" else "miss"
    hit = Hit(foe.id, id, gun, rung, weapon.beam, location, result.critical, not ship.gunner(weapon).major)
    hits = [hit] * result.hits
    if (result.dodged or not result.hits) and (host := strays(table, id, foe, gun, "phys.hug")):
        rung = battle.universe.rung(weapon.firepower)
        hits.append(hit._replace(target=host.id, rung=rung, location=None, critical=False))
    table.update(fired=(*battle.fired, Fired(id, gun, foe.id, mishap)), hits=(*battle.hits, *hits))


def _critical_miss(table: SocsTable, ship: SocsShip, weapon: Weapon) -> Mishap:
    total = sum(table.dice(f"critical miss {weapon.name}", ship.id, 3))
    mishap = table.battle.settings.critical_misses[total - 3]
    text = f"Critical miss, {total} on the table: {ship.name}’s {weapon.name} {_MISHAPS[mishap]}."
    table.tell("socs.critical-miss", text, ship.id)
    return mishap


@step
def close_fire(table: SocsTable) -> None:
    battle = table.battle
    fired: dict[ShipId, dict[str, Fired]] = defaultdict(dict)
    for shot in battle.fired:
        fired[shot.ship][shot.weapon] = shot
    landed = Counter(hit.attacker for hit in battle.hits)
    for group, wing in squadrons.wings(battle, _firing(battle)).items():
        if shots := sum(len(fired.get(id, ())) for id in wing):
            hits = sum(landed[id] for id in wing)
            text = f"{shots} shot{'s' * (shots != 1)}, {hits or 'no'} hit{'s' * (hits != 1)}"
            squadrons.sum_up(table, group, "socs.fire", wing[0], text)
    table.put(
        *(
            _after_firing(ship, fired[ship.id])
            for ship in battle.ships.values()
            if ship.id in fired or ship.holds_fire or ship.sure_hit_on or any(w.target for w in ship.weapons)
        )
    )
    part(table)
    backfired = {shot.ship for shot in battle.fired if shot.mishap in ("cosmetic hit", "destroyed")}
    struck = sorted({hit.target for hit in battle.hits} | backfired)
    table.then(*(suffer.later(id) for id in struck), end_fire.later())


def _after_firing(ship: SocsShip, fired: dict[str, Fired]) -> SocsShip:
    weapons = []
    for weapon in ship.weapons:
        shot = fired.get(weapon.name)
        if shot is None or shot.mishap == "loses aim":
            weapons.append(weapon.but(target=None, sustained=0))
            continue
        weapons.append(weapon.but(target=shot.target, sustained=weapon.sustained_on(shot.target) + 1))
        if shot.mishap in ("out", "destroyed"):
            ship = ship.with_state(weapon.name, lost=True)
        elif shot.mishap == "jammed":
            ship = ship.with_state(weapon.name, jammed=True)
        elif shot.mishap == "out a turn":
            ship = ship.with_state(weapon.name, stunned_next=True)
    return ship.but(weapons=tuple(weapons), holds_fire=False, sure_hit_on=None)


@simultaneous
def suffer(table: SocsTable, id: ShipId) -> None:
    battle = table.battle
    hits = sorted(
        (hit for hit in battle.hits if hit.target == id), key=lambda hit: (hit.attacker, hit.weapon)
    )
    take_hits(table, id, pass_screens(table, id, hits))
    # A gun's own blast is inside the screens.
    for shot in sorted(shot for shot in battle.fired if shot.ship == id):
        if shot.mishap in ("cosmetic hit", "destroyed"):
            harm: Harm = "light" if shot.mishap == "destroyed" else "cosmetic"
            hurt(table, id, harm, None, "socs.critical-miss", key=shot.weapon)


@step
def end_fire(table: SocsTable) -> None:
    table.update(fired=(), hits=())
    part(table)
