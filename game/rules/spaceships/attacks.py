"""Attacks, from the roll to hit through point defense and the dodge to the hull."""

from typing import NamedTuple

from game.engine.dice import Check, Roll
from game.engine.edits import reveal
from game.engine.events import Beam, Result, Style
from game.engine.odds import Roller
from game.engine.ship import Crew, ShipId
from game.engine.steps import simultaneous, step
from game.physics.hulls import Section
from game.rules.common.collisions import fly_into, knock_apart, tell_crash
from game.rules.common.damage_dice import DamageDice
from game.rules.common.rolls import burst_hits, hits_dodged
from game.rules.spaceships import gunnery
from game.rules.spaceships.attach import attached
from game.rules.spaceships.battle import SsBattle, SsTable, Strike
from game.rules.spaceships.damage import collision, take_strikes
from game.rules.spaceships.gunnery import Attack
from game.rules.spaceships.ship import Battery, SsShip
from game.space.grid import Spot

_STYLES: dict[str, Style] = {
    "plume": "plume",
    "sail": "sail",
    "array": "array",
    "gun": "bolts",
    "missile": "missile",
    "tractor": "tractor",
    "plasma": "torpedo",
    "graser": "needle",
    "x-ray laser": "needle",
}
# The damage of a hit that is drawn at full power.
_MIGHTY = 400
# A waiting gunner spends up to so many shots on each incoming hit, and keeps the rest for later.
_SHOTS_PER_HIT = 10


class Exchange(NamedTuple):
    hits: int
    dodged: bool = False


def after_dodge(roller: Roller, dodge: Check | None, hits: int, critical: bool) -> tuple[int, Roll | None]:
    roll = roller.check(dodge) if dodge and hits and not critical else None
    return hits - (hits_dodged(roll, hits) if roll else 0), roll


def exchange(roller: Roller, attack: Check, dodge: Check | None, most: int, recoil: int) -> Exchange:
    """An attack that meets no point defense."""
    roll = roller.check(attack)
    hits = burst_hits(roll, most, recoil)
    left, _ = after_dodge(roller, dodge, hits, roll.critical_success)
    return Exchange(left, hits > 0 and not left)


def group_for(battle: SsBattle, target: ShipId) -> str:
    return f"{battle.turn}/{battle.phase}/{(battle.acting or [''])[0]}/{target}"


def open_fire(table: SsTable) -> list[tuple[SsShip, Attack]]:
    """Reveal whoever fires, post the point defense, and say what attacks there are."""
    battle = table.battle
    attacks: list[tuple[SsShip, Attack]] = []
    table.update(strikes=())
    for id in [ship.id for ship in battle.taking_orders]:
        ship, order = battle.ships[id], battle.gunnery_order(id)
        if order.named and gunnery.gunnery_problem(battle, ship, order):
            order = order.but(shots={}, ram=None)
            table.update(orders={**table.battle.orders, id: order})
        if order.named:
            reveal(table, id)
        own = gunnery.attacks_in(battle, ship, order) if order.shots else []
        # A cloak is no secret once it has fired.
        cloak = "detected" if own and ship.cloak == "cloaked" else ship.cloak
        ship = gunnery.on_point_defense(battle, table.battle.ships[id], order).but(cloak=cloak)
        table.put(ship)
        attacks += [(ship, attack) for attack in own]
    return attacks


@step
def reload(table: SsTable) -> None:
    """Count off the ammunition that this phase's orders have used."""
    battle = table.battle
    for id in battle.orders:
        ship, order = battle.ships[id], battle.gunnery_order(id)
        for attack in gunnery.attacks_in(battle, ship, order) if order.shots else ():
            if attack.battery.ammo is not None and attack.battery in ship.batteries:
                now = table.battle.ships[id]
                left = (now.battery(attack.battery.name).ammo or 0) - attack.shots
                table.put(now.with_battery(attack.battery.name, ammo=left))
            for rule in attached(battle):
                rule.after_firing(table, id, attack.battery, attack.gunner, attack.shots)


@simultaneous
def shoot(table: SsTable, id: ShipId, key: str) -> None:
    battle = table.battle
    ship = battle.ships[id]
    order = battle.gunnery_order(id)
    name = key.removeprefix("fire ").rpartition(" ")[0]
    # The GM may have changed things since the order was given.
    if (
        ship.hidden
        or name not in order.shots
        or not all(foe in battle.ships and battle.ships[foe].in_sight for foe in order.named)
    ):
        return
    attack = next((one for one in gunnery.attacks_in(battle, ship, order) if one.key == key), None)
    if attack and not gunnery.target_problem(battle, ship, attack.battery, attack.foe):
        mps = gunnery.arrival_speed(battle, ship, attack)
        roll_to_hit(table, ship, attack, mps, battle.section_toward(attack.foe, ship), key)


def roll_to_hit(
    table: SsTable,
    ship: SsShip,
    attack: Attack,
    mps: float,
    section: Section,
    key: str,
    origin: Spot | None = None,
) -> None:
    battle, battery = table.battle, attack.battery
    check = gunnery.attack_check(battle, ship, attack, mps, section)._replace(key=key)
    if not check.allowed:
        table.tell(
            check.rule, f"{ship.name}’s {battery.name} has no hope of hitting {attack.foe.name}.", ship.id
        )
        return
    table.group = group_for(battle, attack.foe.id)
    roll = table.check(check)
    hits, payload = (
        burst_hits(roll, attack.most_hits, battery.recoil),
        gunnery.payload_of(battle, ship, attack, mps),
    )
    strike = Strike(
        attack.foe.id,
        ship.id,
        key,
        battery.kind,
        attack.shots,
        hits,
        roll.critical_success,
        section,
        payload,
        attack.shot.aim,
        mps,
        battery.cm,
    )
    style = (
        (battery.kind == "beam" and _STYLES.get(battery.look))
        or _STYLES.get(battery.type)
        or _STYLES.get(battery.kind)
        or ("macro" if attack.shots < 5 else "bolts")
    )
    table.update(
        strikes=(
            *battle.strikes,
            strike._replace(
                style=style,
                origin=origin,
                blunder=battery.name if roll.critical_failure and origin is None else "",
            ),
        )
    )


@simultaneous
def ram(table: SsTable, id: ShipId, target: ShipId) -> None:
    battle = table.battle
    ship, foe = battle.ships[id], battle.ships[target]
    mps = battle.intercept(ship, None, foe)
    if gunnery.ram_problem(battle, ship, foe) or isinstance(mps, str):
        return
    reveal(table, id)
    table.group = group_for(battle, target)
    roll = table.check(gunnery.ram_check(battle, ship, foe, mps))
    payload = collision(ship.hp, foe.hp, mps)
    strike = Strike(
        target,
        id,
        "ram",
        "ram",
        1,
        int(roll.succeeded),
        roll.critical_success,
        battle.section_toward(foe, ship),
        payload,
        mps=mps,
    )
    table.update(strikes=(*battle.strikes, strike))


@step
def resolve_strikes(table: SsTable) -> None:
    """Point defense shares its shots among all that comes in, so it is settled in one go."""
    strikes = sorted(table.battle.strikes, key=lambda strike: strike[:3])
    for strike in strikes:
        if strike.blunder:
            _disable_weapon(table, strike.attacker, strike.blunder)
    strikes = [
        _intercepted(table, strike) if strike.kind in ("gun", "missile") else strike for strike in strikes
    ]
    table.update(strikes=tuple(strikes))
    table.then(*(defend.later(strike.attacker, strike.key) for strike in strikes), land_strikes.later())


def _disable_weapon(table: SsTable, id: ShipId, name: str) -> None:
    ship = table.battle.ships[id]
    battery = next((battery for battery in ship.batteries if battery.name == name), None)
    if battery and ship.on_map:
        system = next(system for system in ship.systems if system.kind == "battery" and system.name == name)
        single = battery.weapons == 1 and system.state == "working"
        table.put(
            ship.with_system(system, state="disabled")
            if single
            else ship.with_battery(name, lost=battery.lost + 1)
        )
        table.tell(
            "ss.beam-attack",
            f"{ship.name}’s blunder disables {'its' if single else 'a weapon of its'} {name}.",
            id,
        )
    elif ship.on_map:
        for rule in attached(table.battle):
            rule.misfired(table, id, name)


def waiting_guns(battle: SsBattle, ship: SsShip, section: Section) -> list[tuple[SsShip, Battery]]:
    """What can cover one section of a ship: its own waiting beams, then its escorts'."""
    return [
        (guard, battery)
        for guard in (ship, *battle.escorts(ship))
        if guard.waiting and guard.controlled and (guard is ship or not guard.hidden)
        for battery in gunnery.batteries_of(battle, guard).values()
        if any(guard.waiting.get(battery.name, ()))
        and guard.mounts(battery)
        and gunnery.covers(battery, section)
    ]


def posted_gunners(ship: SsShip, battery: Battery) -> list[tuple[int, Crew]]:
    """Who waits at each of a battery's working weapons."""
    crew = {person.name: person for person in ship.crew if person.fate == "aboard"}
    names = ship.posted.get(battery.name, ())[: ship.mounts(battery)]
    return [(index, crew[name]) for index, name in enumerate(names) if name in crew]


def fire_waiting(
    table: SsTable,
    id: ShipId,
    battery: Battery,
    index: int,
    gunner: Crew,
    strike: Strike,
    most: int,
    size: int | None = None,
) -> int | None:
    """One waiting gunner's hits, from at `most` so many of his shots. None if he does not fire."""
    ship = table.battle.ships[id]
    left = list(ship.waiting[battery.name])
    shots = min(left[index], most)
    check = gunnery.point_defense_check(table.battle, ship, battery, gunner, strike, shots, size)
    if not (shots and check.allowed):
        return None
    roll = table.check(check)
    left[index] = 0 if roll.critical_failure else left[index] - shots
    table.change(id, waiting={**ship.waiting, battery.name: tuple(left)})
    if roll.critical_failure:
        _disable_weapon(table, id, battery.name)
    return burst_hits(roll, shots, battery.recoil)


def _intercepted(table: SsTable, strike: Strike) -> Strike:
    """ss.point-defense"""
    target = table.battle.ships[strike.target]
    table.group = group_for(table.battle, target.id)
    for guard, battery in waiting_guns(table.battle, target, strike.section) if strike.hits else ():
        for index, gunner in posted_gunners(guard, battery):
            hits = fire_waiting(table, guard.id, battery, index, gunner, strike, strike.hits * _SHOTS_PER_HIT)
            if hits is not None:
                downed = min(hits, strike.hits)
                strike = strike._replace(
                    hits=strike.hits - downed, downed=strike.downed + downed, downed_by=guard.id
                )
    table.group = None
    return strike


@simultaneous
def defend(table: SsTable, attacker: ShipId, key: str) -> None:
    old = strike = next(one for one in table.battle.strikes if (one.attacker, one.key) == (attacker, key))
    # The GM may have hidden it since it fired.
    reveal(table, attacker)
    for rule in attached(table.battle):
        strike = rule.before_defense(table, strike)
    battle = table.battle
    ship, foe = battle.ships[strike.target], battle.ships[attacker]
    table.group = group_for(battle, ship.id)
    dodge = None if strike.instead_of else gunnery.dodge_check(battle, ship, foe, f"{attacker} {key}")
    hits, roll = after_dodge(table, dodge, strike.hits * ship.on_map, strike.critical)
    result: Result = "hit" if hits else "dodged" if roll else "jammed" if strike.downed else "miss"
    if strike.kind != "ram" and ship.on_map:
        power = (
            min(DamageDice.parse(strike.payload.dice or "1d").mean * strike.payload.times / _MIGHTY, 1) ** 0.3
        )
        beam = Beam(
            source=attacker,
            target=ship.id,
            style=strike.style,
            result=result,
            shots=strike.shots,
            instead_of=strike.instead_of,
            power=power,
            origin=strike.origin,
        )
        table.tell(
            "ss.beam-attack" if strike.kind == "beam" else "ss.ballistic-attack", "", ship.id, cue=beam
        )
    if strike.downed_by:
        cue = Beam(
            source=strike.downed_by, target=attacker, style="point defense", power=0.2, origin=strike.origin
        )
        table.tell(
            "ss.point-defense",
            f"Point defense stops {strike.downed}." if strike.downed else "",
            strike.downed_by,
            cue=cue,
        )
    strike = strike._replace(hits=hits)
    table.update(strikes=tuple(strike if one is old else one for one in table.battle.strikes))
    table.group = None
    for rule in attached(battle):
        rule.after_defense(table, strike, roll)
        if dodge and roll:
            rule.dodged(table, dodge, roll)


@step
def land_strikes(table: SsTable) -> None:
    battle = table.battle
    strikes, knocks = [], []
    for strike in battle.strikes:
        ship, foe = battle.ships[strike.attacker], battle.ships[strike.target]
        if strike.kind == "ram" and strike.hits and strike.key == "ram" and ship.on_map and foe.on_map:
            bearing, facing = battle.ramming_from(ship, foe, strike.section)
            contact = fly_into(table, ship.id, foe.id, bearing, facing)
            # Where the rules have named the section, they stand.
            contact = contact._replace(sections=("front", strike.section)) if facing is None else contact
            tell_crash(
                table, ship.id, foe.id, contact, "ss.collision", f"rams {foe.name} at {strike.mps:.3g} mps"
            )
            strike = strike._replace(section=contact.sections[1])
            strikes.append(
                strike._replace(
                    target=ship.id, attacker=foe.id, key=f"rammed by {ship.id}", section=contact.sections[0]
                )
            )
            knocks.append(knock_apart.later(ship.id, foe.id, bearing))
        strikes.append(strike)
    table.update(strikes=tuple(strikes))
    table.then(
        *(suffer.later(id) for id in sorted({s.target for s in strikes})), *knocks, clear_strikes.later()
    )


@simultaneous
def suffer(table: SsTable, id: ShipId) -> None:
    battle = table.battle
    if battle.ships[id].on_map:
        strikes = sorted(
            (strike for strike in battle.strikes if strike.target == id), key=lambda strike: strike[:3]
        )
        take_strikes(table, id, strikes, group_for(battle, id))


@step
def clear_strikes(table: SsTable) -> None:
    table.update(strikes=())
    table.rules.part(table)
