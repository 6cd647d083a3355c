"""What an attack needs (ss.bearing, ss.beam-attack, ss.ballistic-attack, ss.dodge, ss.point-defense)."""

from collections.abc import Mapping
from typing import NamedTuple

from game.engine.dice import Check, Modifier
from game.engine.ship import Crew
from game.physics.hulls import Section
from game.rules.common.rolls import burst_bonus, reflexes, skill_problem
from game.rules.spaceships.attach import Situation, attached, modified
from game.rules.spaceships.battle import WEAK_POINT, GunneryOrder, Payload, Shot, SsBattle, Strike
from game.rules.spaceships.construction import LARGE_MISSILE
from game.rules.spaceships.crew import MULTITASKING, load_on, man_guns, roll_for
from game.rules.spaceships.ship import Battery, SsShip

_TURRET_ARCS: Mapping[Section, tuple[Section, ...]] = {
    "front": ("front", "central"),
    "central": ("front", "central", "rear"),
    "rear": ("rear", "central"),
}
AIMS = (WEAK_POINT, *"123456")
# The velocity step at which a target first becomes too fast for point defense: 300 mps.
_TOO_FAST = 7


class Attack(NamedTuple):
    """One roll to hit: a turret, or all of a battery's fixed mounts."""

    battery: Battery
    gunner: Crew
    foe: SsShip
    shots: int
    # How many other ships this same gunner fires at.
    others: int
    shot: Shot
    number: int

    @property
    def key(self) -> str:
        return f"fire {self.battery.name} {self.number}"

    @property
    def most_hits(self) -> int:
        return self.shots * (10 if self.shot.proximity else 1)


def batteries_of(battle: SsBattle, ship: SsShip) -> dict[str, Battery]:
    batteries = {battery.name: battery for battery in ship.batteries}
    for rule in attached(battle):
        for battery in rule.batteries(battle, ship):
            batteries[battery.name] = battery
    return batteries


def covers(battery: Battery, section: Section) -> bool:
    return (
        section == battery.section if battery.mount == "fixed" else section in _TURRET_ARCS[battery.section]
    )


def bears(battle: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> bool:
    return battle.all_bear(ship, foe) or covers(battery, battle.section_toward(ship, foe))


def shots_each(battle: SsBattle, battery: Battery) -> int:
    return battle.tables.shots[battery.rate][battle.settings.column] * (1 + battery.improved)


def _hands(ship: SsShip, battery: Battery, shot: Shot | None = None) -> int:
    """How many gunners a battery takes."""
    return min(ship.mounts(battery), 1 if battery.mount == "fixed" else shot.turrets if shot else 100)


def attacks_in(battle: SsBattle, ship: SsShip, order: GunneryOrder) -> list[Attack]:
    batteries = batteries_of(battle, ship)
    ordered = [(batteries[name], order.shots[name]) for name in batteries if name in order.shots]
    crews = man_guns(ship, [(battery, _hands(ship, battery, shot)) for battery, shot in ordered])
    attacks: list[Attack] = []
    for battery, shot in ordered:
        foes = [battle.ships[id] for id in (shot.target, *shot.also)]
        each = min(shots_each(battle, battery), shot.shots) * (
            ship.mounts(battery) if battery.mount == "fixed" else 1
        )
        ammo, crew = battery.ammo, crews[battery.name]
        for number, gunner in enumerate(crew):
            shots = each if ammo is None else min(each, ammo)
            ammo = None if ammo is None else ammo - shots
            # Turrets are dealt out among the targets. A lone gunner must split his own shots, and pays for
            # it.
            split = foes[:shots] if len(crew) == 1 else [foes[number % len(foes)]][:shots]
            for index, foe in enumerate(split):
                share = shots // len(split) + (index < shots % len(split))
                attacks.append(Attack(battery, gunner, foe, share, len(split) - 1, shot, number + index + 1))
    return attacks


def on_point_defense(battle: SsBattle, ship: SsShip, order: GunneryOrder) -> SsShip:
    """The ship with every beam that does not fire waiting for missiles, if anyone is left to man it."""
    batteries = batteries_of(battle, ship)
    firing = [
        (battery, _hands(ship, battery, order.shots[name]))
        for name, battery in batteries.items()
        if name in order.shots
    ]
    used = {battery.name: count for battery, count in firing}
    beams = sorted(
        (b for b in ship.batteries if b.kind == "beam" and b.damage), key=lambda b: -shots_each(battle, b)
    )
    beams += [battery for rule in attached(battle) for battery in rule.on_watch(battle, ship, order)]
    crews = man_guns(
        ship, [*firing, *((battery, _hands(ship, battery) - used.get(battery.name, 0)) for battery in beams)]
    )
    waiting, posted = {}, {}
    for battery in beams if ship.controlled else ():
        each = shots_each(battle, battery) * (ship.mounts(battery) if battery.mount == "fixed" else 1)
        if (count := len(crews[battery.name]) - used.get(battery.name, 0)) > 0:
            waiting[battery.name] = (each,) * count
            posted[battery.name] = tuple(gunner.name for gunner in crews[battery.name][-count:])
    return ship.but(waiting=waiting, posted=posted)


def _velocity(battle: SsBattle, mps: float) -> Modifier:
    return Modifier(f"Velocity, {mps:.3g} mps", 6 - 3 * battle.tables.velocity_step(mps))


def _target(battle: SsBattle, ship: SsShip, foe: SsShip, section: Section, aim: str | None) -> list[Modifier]:
    keen = any(array.type in ("tactical", "multipurpose") for array in ship.working("sensor array"))
    return [
        Modifier("Size", foe.sm),
        Modifier("ECM", -foe.ecm * (1 if keen else 2)),
        Modifier("Streamlined", -(foe.streamlined and section != "central")),
        Modifier("Cloaked", {"none": 0, "cloaked": -10, "detected": -4}[foe.cloak]),
        Modifier("Weak point", -10) if aim == WEAK_POINT else Modifier("Chosen slot", -5 * bool(aim)),
    ]


def attack_check(
    battle: SsBattle, ship: SsShip, attack: Attack, mps: float = 0, section: Section | None = None
) -> Check:
    """A ballistic attack needs its velocity; a salvo, the section that it meets."""
    battery, foe, shot = attack.battery, attack.foe, attack.shot
    modifiers = _target(battle, ship, foe, section or battle.section_toward(foe, ship), shot.aim)
    modifiers += [
        Modifier("sAcc", battery.accuracy),
        Modifier(f"{attack.shots} shots", burst_bonus(attack.shots)),
    ]
    if battery.kind == "beam":
        reach = battle.beam_reach(ship, battery, foe)
        modifiers += [*([reach.modifier] if reach else []), *_beam_modifiers(ship, battery)]
    else:
        modifiers += [_velocity(battle, mps), Modifier("Proximity burst", 4 * shot.proximity)]
    modifiers.append(Modifier("Extra targets", -attack.others * (2 if battery.kind == "beam" else 1)))
    return roll_for(
        battle,
        Situation("attack", ship, attack.gunner, foe, battery),
        attack.key,
        "ss.beam-attack" if battery.kind == "beam" else "ss.ballistic-attack",
        f"fires its {battery.name} at {foe.name}",
        "artillery" if battery.kind == "missile" else "gunner",
        *modifiers,
    )._replace(by_margin=attack.most_hits > 1)


def _beam_modifiers(ship: SsShip, battery: Battery) -> list[Modifier]:
    fixed, mighty = 2 * (battery.mount == "fixed"), int(battery.mighty)
    return [
        Modifier("Fixed mount", fixed),
        Modifier("1 GJ or more", mighty),
        Modifier("At 0 dHP", -2 * (ship.hit_points <= 0)),
    ]


def ram_check(battle: SsBattle, ship: SsShip, foe: SsShip, mps: float) -> Check:
    modifiers = [
        *_target(battle, ship, foe, battle.section_toward(foe, ship), None),
        Modifier("Handling", battle.handling(ship)),
    ]
    situation = Situation("attack", ship, ship.pilot, foe)
    return roll_for(
        battle,
        situation,
        "ram",
        "ss.ballistic-attack",
        f"rams {foe.name}",
        "piloting",
        *modifiers,
        _velocity(battle, mps),
    )


def payload_of(battle: SsBattle, ship: SsShip, attack: Attack, mps: float) -> Payload:
    battery, burst = attack.battery, attack.shot.proximity
    if battery.kind == "beam":
        reach = battle.beam_reach(ship, battery, attack.foe)
        return Payload(
            battery.damage, 0.5 if reach and reach.half_damage else 1, battery.divisor, battery.labels
        )
    times = mps if not battery.nuclear else 0.01 if burst else 1
    return Payload(battery.damage, times, 1 if burst else battery.divisor)


def evasion_of(battle: SsBattle, ship: SsShip) -> Modifier | None:
    """None for a ship that cannot dodge."""
    return battle.evasion(ship) if ship.controlled and not (ship.perch and ship.perch.landed) else None


def dodge_check(
    battle: SsBattle, ship: SsShip, attacker: SsShip | None, key: str, what: str = ""
) -> Check | None:
    evasion = evasion_of(battle, ship)
    if evasion is None:
        return None
    pilot = ship.pilot
    tactics = bool(attacker and ship.outwitted == (attacker.id, "defense")) - bool(
        attacker and attacker.outwitted == (ship.id, "attack")
    )
    # House ruling: what multitasking takes from Piloting is halved with it.
    half = (pilot.skill("piloting") + load_on(battle, ship, pilot) + battle.settings.dodge_rounds_up) // 2
    base = (pilot.skill("piloting") + battle.settings.dodge_rounds_up) // 2
    check = ship.check(
        f"dodge {key}",
        "ss.dodge",
        f"tries to dodge {what or (attacker.name if attacker else '')}",
        pilot,
        "piloting",
        Modifier("Handling", battle.handling(ship)),
        Modifier("ECM", ship.ecm),
        Modifier("Turn length", battle.tables.dodge[battle.settings.column]),
        evasion,
        Modifier("Tactics", tactics, "house"),
        Modifier(MULTITASKING, half - base, "house"),
        reflexes(pilot),
    )
    return modified(
        battle, check._replace(skill="Piloting / 2", base=base), Situation("dodge", ship, pilot, attacker)
    )


def point_defense_check(
    battle: SsBattle,
    ship: SsShip,
    battery: Battery,
    gunner: Crew,
    strike: Strike,
    shots: int,
    size: int | None = None,
) -> Check:
    size = int(strike.cm >= LARGE_MISSILE) if size is None else size
    return roll_for(
        battle,
        Situation("attack", ship, gunner, None, battery),
        f"point defense {strike.attacker} {strike.key} {battery.name}",
        "ss.point-defense",
        f"fires its {battery.name} in point defense",
        "gunner",
        Modifier("Size", size, "house"),
        Modifier("Point-blank", battle.tables.band_modifiers[1]),
        Modifier("sAcc", battery.accuracy),
        Modifier(f"{shots} shots", burst_bonus(shots)),
        *_beam_modifiers(ship, battery),
        Modifier("Velocity", -3 * max(battle.tables.velocity_step(strike.mps * 1.001) - _TOO_FAST, 0)),
    )


def battery_problem(ship: SsShip, battery: Battery) -> str | None:
    """Why a battery cannot fire at anyone."""
    if not ship.controlled:
        return f"{ship.name} is out of control."
    if not ship.mounts(battery):
        return (
            f"{battery.name} is out." if ship.powered or battery.kind != "beam" else "No reactor is working."
        )
    return f"{battery.name} is empty." if battery.ammo == 0 else None


def _foe_problem(battle: SsBattle, ship: SsShip, foe: SsShip | None) -> str | None:
    return (
        "That is not a foe in sight."
        if foe is None or not foe.in_sight or battle.allied(ship.side, foe.side)
        else None
    )


def target_problem(battle: SsBattle, ship: SsShip, battery: Battery, foe: SsShip | None) -> str | None:
    if (problem := battery_problem(ship, battery) or _foe_problem(battle, ship, foe)) or foe is None:
        return problem
    for rule in attached(battle):
        if problem := rule.shot_problem(battle, ship, battery, foe):
            return problem
    if not bears(battle, ship, battery, foe):
        return f"It does not bear: the {battle.section_toward(ship, foe)} section faces {foe.name}."
    if battery.kind == "beam":
        return (
            None
            if battle.beam_reach(ship, battery, foe)
            else f"Out of range, at {battle.range_between(ship, foe)}."
        )
    arrival = battle.intercept(ship, battery, foe)
    return arrival if isinstance(arrival, str) else None


def arrival_speed(battle: SsBattle, ship: SsShip, attack: Attack) -> float:
    arrival = 0.0 if attack.battery.kind == "beam" else battle.intercept(ship, attack.battery, attack.foe)
    return 0 if isinstance(arrival, str) else arrival


def ram_problem(battle: SsBattle, ship: SsShip, foe: SsShip | None) -> str | None:
    if (problem := _foe_problem(battle, ship, foe)) or foe is None:
        return problem
    arrival = battle.intercept(ship, None, foe) if ship.controlled else f"{ship.name} is out of control."
    if isinstance(arrival, str):
        return arrival
    return ram_check(battle, ship, foe, arrival).problem


def gunnery_problem(battle: SsBattle, ship: SsShip, order: GunneryOrder) -> str | None:
    batteries = batteries_of(battle, ship)
    for name, shot in order.shots.items():
        if name not in batteries:
            return f"{ship.name} has no {name}."
        for id in (shot.target, *shot.also):
            if problem := target_problem(battle, ship, batteries[name], battle.ships.get(id)):
                return problem
        if shot.proximity and (batteries[name].kind == "beam" or shot.aim):
            return "Only an unaimed warhead can burst."
        if shot.aim not in (None, *AIMS):
            return "Aim at a slot from 1 to 6, or at a weak point."
    for rule in attached(battle):
        if problem := rule.gunnery_problem(battle, ship, order):
            return problem
    attacks = attacks_in(battle, ship, order)
    for name in order.shots:
        first = next((attack for attack in attacks if attack.battery.name == name), None)
        if first is None:
            return f"Nobody is free to fire {name}: a gunner fires one weapon a turn."
        check = attack_check(battle, ship, first, arrival_speed(battle, ship, first))
        if problem := skill_problem(check):
            return problem
    return ram_problem(battle, ship, battle.ships.get(order.ram)) if order.ram else None
