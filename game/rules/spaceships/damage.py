"""Hits on the hull, and what they break (ss.damage, ss.screen, ss.volatile, ss.collision)."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from game.engine.edits import reveal
from game.engine.events import Callout, Impact
from game.engine.ship import ShipId
from game.engine.steps import step
from game.physics.hulls import Section
from game.rules.common.damage_dice import DamageDice
from game.rules.common.fate import destroy
from game.rules.common.rolls import health_check, holds_together
from game.rules.spaceships.attach import Wound, attached
from game.rules.spaceships.battle import WEAK_POINT, Payload, SsBattle, SsTable, Strike
from game.rules.spaceships.ship import CORE, SECTIONS, SsShip, System
from game.rules.spaceships.tables import IGNORES

# A label for damage that meets no armor and no screen.
FROM_WITHIN = "from within"
LOW_SPEED = 0.1
_MEAN_OF_COLLISION_DICE = 63


class Blow(NamedTuple):
    screen: int
    injury: int


def blow(
    battle: SsBattle,
    ship: SsShip,
    section: Section,
    slot: int,
    payload: Payload,
    rolled: int,
    aim: str | None,
) -> Blow:
    """What one hit gets past the screen and the armor, each over the divisor and rounded down."""
    if FROM_WITHIN in payload.labels:
        return Blow(0, rolled)
    armor = 0.0
    for plate in ship.plates(section):
        if plate.slot != slot or plate.state != "destroyed":
            divisor = battle.tables.hardened(payload.divisor) if plate.hardened else payload.divisor
            armor += 0 if divisor == IGNORES else plate.ddr / divisor
    armor /= 2 if aim == WEAK_POINT and battle.settings.weak_point_halves_armor else 1
    screen = ship.screen_on(section)
    stopped = 0 if payload.divisor == IGNORES else int(screen / payload.divisor + 1e-9)
    return Blow(screen, max(rolled - stopped - int(armor + 1e-9), 0))


def collision(one: int, other: int, mps: float) -> Payload:
    """What each of two bodies takes, given their dST (ss.collision)."""
    return Payload("6d×3", min(one, other) * mps)


def mean_collision(one: int, other: int, mps: float) -> float:
    return _MEAN_OF_COLLISION_DICE * collision(one, other, mps).times


def take_strikes(table: SsTable, id: ShipId, strikes: Iterable[Strike], group: str) -> None:
    """Land some strikes on one ship, with one line in the log for them all."""
    before, hits, attackers = table.battle.ships[id], 0, []
    table.group = group
    broken: list[System] = []
    for strike in strikes:
        attackers.append(table.battle.ships[strike.attacker])
        for _ in range(strike.hits):
            # Past −5 times its dHP there is nothing left to hit.
            if strike.payload.dice and table.battle.ships[id].injury < 6 * before.hp:
                broken += _take_hit(table, strike)
        hits += strike.hits
    _sum_up(table, before, attackers, hits)
    table.group = None
    _aftermath(table, before, broken, group)


def _take_hit(table: SsTable, strike: Strike) -> list[System]:
    battle, id, payload = table.battle, strike.target, strike.payload
    ship, dice, key = battle.ships[id], DamageDice.parse(payload.dice), f"{strike.key} {strike.target}"
    rolled = int(dice.total(table.dice(f"damage {key}", strike.attacker, dice.dice)) * payload.times + 1e-6)
    slot = (
        int(strike.aim)
        if strike.aim and strike.aim != WEAK_POINT
        else table.dice(f"slot {key}", strike.attacker, 1)[0]
    )
    screen, injury = blow(battle, ship, strike.section, slot, payload, rolled, strike.aim)
    worn = min(rolled // 10, max(ship.full_screen - ship.spent, 0)) if screen else 0
    ship = ship.but(injury=ship.injury + injury, spent=ship.spent + worn)
    broken = []
    if injury * 10 >= ship.hp:
        severe = injury * 2 >= ship.hp
        slots = [slot, table.dice(f"second slot {key}", strike.attacker, 1)[0]] if severe else [slot]
        for index, number in enumerate(slots):
            if system := _struck(ship, strike.section, number):
                wrecked = (severe and not index) or system.state == "disabled"
                broken.append(system.but(state="destroyed" if wrecked else "disabled"))
                ship = ship.with_system(system, state=broken[-1].state)
    table.put(ship)
    labels = f" ({', '.join(payload.labels)})" if payload.labels and injury else ""
    table.tell(
        "ss.damage" if strike.kind == "beam" else "ss.collision" if strike.kind == "ram" else "ss.warhead",
        f"{rolled:,} on {strike.section} {slot}{labels}: {ship.name} loses {injury:,} dHP.",
        id,
        type="damage",
        facts={"rolled": rolled, "injury": injury},
        vague=f"{rolled:,} damage to {ship.name}.",
    )
    for rule in attached(battle):
        rule.after_hit(table, Wound(strike, rolled, screen, injury))
    return broken


def _struck(ship: SsShip, section: Section, slot: int) -> System | None:
    """A destroyed slot passes a hit to the next number, the core, round to 1, then the next section."""
    start = SECTIONS.index(section)
    intact = {(system.section, system.slot): system for system in ship.systems if system.state != "destroyed"}
    order = (
        (part, number)
        for part in (*SECTIONS[start:], *SECTIONS[:start])
        for number in (*range(slot, 7), CORE, *range(1, slot))
    )
    return next((intact[place] for place in order if place in intact), None)


def _sum_up(table: SsTable, before: SsShip, attackers: list[SsShip], hits: int) -> None:
    ship, names = table.battle.ships[before.id], {one.id: one for one in attackers if one.id != before.id}
    injury = ship.injury - before.injury
    first = next(iter(names.values()), None)
    who = first.name if first and len(names) == 1 else f"{len(names)} ships"
    missed = "Nothing hits" if first is None else f"{who} {'fails' if len(names) == 1 else 'fail'} to hit"
    by = f" from {who}" * bool(first)
    head = f"{ship.name} takes {hits} hit{'s' * (hits != 1)}{by}" if hits else f"{missed} {ship.name}"
    harm = (
        f": {injury:,} injury, leaving {ship.hit_points:,} dHP" if injury else ", to no effect" * bool(hits)
    )
    if hits and not injury and before.full_screen:
        harm = ", but its screen and armor hold"
    cue = (
        Impact(ship=ship.id, source=first.id if first else None, power=min(injury / ship.hp * 2, 1) ** 0.5)
        if injury
        else None
    )
    table.tell("ss.damage", f"{head}{harm}.", ship.id, type="summary", cue=cue, vague=f"{head}.")
    if injury or ship.spent != before.spent:
        table.stir(ship.id)


def _aftermath(table: SsTable, before: SsShip, broken: list[System], key: str) -> None:
    id = before.id
    ship = table.battle.ships[id]
    worst = {system.place: system for system in broken}
    if worst:
        counts = Counter((system.name, system.state) for system in worst.values())
        listed = ", ".join(f"{name}{f' ×{n}' * (n > 1)} {state}" for (name, state), n in counts.items())
        cue = Callout(
            ship=id, text=listed if len(worst) == 1 and not ship.withheld else "Systems hit", tone="bad"
        )
        table.tell("ss.damage", f"{ship.name}: {listed}.", id, cue=cue, vague=f"{ship.name} loses systems.")
    if not holds_together(table, ship, ship.ht, ship.hp, before.hit_points, ship.hit_points, key):
        lose(table, id, "dice.hit-points", "breaks up")
        return
    for system in broken:
        if system.volatile and _goes_critical(table, id, system, key):
            return
    if any(system.kind == "hangar" and system.state == "destroyed" for system in broken):
        table.then(empty_hangars.later(id))
    ship = table.battle.ships[id]
    if (
        ship.condition == "working"
        and all(s.state == "destroyed" for s in ship.systems if s.kind == "control room")
        and worst
    ):
        table.change(id, condition="disabled")
        table.tell("ss.damage", f"{ship.name} has no control room left, and is a hulk.", id)


def break_system(table: SsTable, id: ShipId, system: System, at_risk: ShipId, volatile: bool) -> None:
    """Disable a system by accident."""
    table.put(table.battle.ships[id].with_system(system, state="disabled"))
    if volatile:
        _goes_critical(table, at_risk, system.but(state="disabled"), "accident")


def _goes_critical(table: SsTable, id: ShipId, system: System, key: str) -> bool:
    """Whether it blows up at once."""
    ship = table.battle.ships[id]
    if any(rule.goes_up(table, ship, system, key) for rule in attached(table.battle)):
        table.then(blow_up.later(id))
        return True
    if ship.doomed:
        return False
    check = health_check(ship, ship.ht, f"volatile {key} {system.place}", "ss.volatile", "fights a breach")
    roll = table.check(check.plus(-5 * (system.state == "destroyed"), "Destroyed"))
    if roll.critical_failure and not ship.majors:
        table.then(blow_up.later(id))
        return True
    if not roll.succeeded:
        # In its own turn, this turn's end comes before its next.
        acting, shared = table.battle.acting, table.battle.phase == "piloting"
        table.change(id, doomed=2 if acting is None or shared or id in acting else 1)
        cue = Callout(ship=id, text="Going critical!", tone="bad")
        table.tell("ss.volatile", f"{ship.name} will blow up as its next turn ends!", id, cue=cue)
    return False


def lose(table: SsTable, id: ShipId, rule: str, how: str) -> None:
    table.change(id, doomed=0)
    if destroy(table, id, rule, how):
        table.then(empty_hangars.later(id))
    else:
        ship = table.battle.ships[id]
        table.change(id, condition="disabled", injury=min(max(ship.injury, ship.hp), 2 * ship.hp - 1))
        table.tell("battle.fate", f"{ship.name} is crippled.", id)


@step
def blow_up(table: SsTable, id: ShipId) -> None:
    """ss.volatile"""
    battle = table.battle
    ship = battle.ships[id]
    docked = [other for other in battle.ships.values() if other.id == ship.aboard and other.on_map]
    docked += [
        other
        for other in battle.ships.values()
        if other.on_map
        and other.id != id
        and battle.rendezvoused(ship, other)
        and battle.allied(ship.side, other.side)
    ]
    if ship.on_map:
        if any(not other.hidden for other in docked):
            reveal(table, id)
        for rule in attached(battle):
            rule.before_blast(table, ship)
        lose(table, id, "ss.volatile", "blows up")
        for other in docked if table.battle.ships[id].condition == "destroyed" else ():
            strike = Strike(
                other.id,
                id,
                "blast",
                "gun",
                1,
                1,
                False,
                battle.section_toward(other, ship),
                Payload("6d", ship.hp),
            )
            take_strikes(table, other.id, [strike], f"{battle.turn}/blast {id}/{other.id}")


@step
def empty_hangars(table: SsTable, id: ShipId) -> None:
    """What no longer has a hangar to be in is lost, the last by name first."""
    battle = table.battle
    carrier = battle.ships[id]
    room = sum(s.tons for s in carrier.systems if s.kind == "hangar" and s.state != "destroyed") * (
        carrier.condition != "destroyed"
    )
    for ship in battle.hangar_of(carrier):
        room -= ship.tons
        if room < 0:
            table.change(ship.id, at=carrier.at, vector=carrier.vector, aboard=None, condition="working")
            lose(table, ship.id, "ss.hangar", f"is lost in {carrier.name}’s hangar")
    table.change(id, carries=any(ship.armed for ship in table.battle.hangar_of(carrier)))
