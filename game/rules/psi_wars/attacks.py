"""A slot's attacks. They are rolled together, so that a squadron fires as one, and then land in turn."""

from collections import Counter

from game.engine.edits import reveal
from game.engine.events import Beam, Impact
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.psi_wars import gunnery
from game.rules.psi_wars.battle import Burst, PsiBattle, PsiTable
from game.rules.psi_wars.damage import blow, settle_injury
from game.rules.psi_wars.ship import WEAK_POINT, PsiShip

# The damage of a hit that is drawn at full power.
_MIGHTY = 3000


@step
def open_attacks(table: PsiTable) -> None:
    battle = table.battle
    firing = [ship.id for ship in battle.taking_orders if battle.attack_order(ship.id).shots]
    for id in firing:
        reveal(table, id)
    table.update(bursts=())
    if firing:
        guns = [(id, gun) for id in firing for gun in sorted(battle.attack_order(id).shots)]
        table.then(*(attack.later(*gun) for gun in guns), close_attacks.later())


def _group(battle: PsiBattle, target: ShipId) -> str:
    return f"{battle.turn}/{(battle.acting or [''])[0]}/{target}"


def _is_squadron(battle: PsiBattle) -> bool:
    return sum(bool(battle.attack_order(id).shots) for id in battle.orders) > 1


@simultaneous
def attack(table: PsiTable, id: ShipId, gun: str) -> None:
    battle = table.battle
    ship, shot = battle.ships[id], battle.attack_order(id).shots[gun]
    weapon = ship.weapon(gun)
    # The GM may have changed things since the order was given.
    if ship.hidden or gunnery.shot_problem(battle, ship, weapon, shot):
        return
    foe = battle.ships[shot.target]
    table.group = _group(battle, foe.id) if _is_squadron(battle) else None
    hits, result = gunnery.exchange(table, *gunnery.exchange_rolls(battle, ship, weapon, foe, shot))
    if result == "too wild":
        table.tell("psi.wild-attack", f"A wild attack misses on any roll over {gunnery.WILD_LIMIT}.", id)
    beam = Beam(
        source=id,
        target=foe.id,
        style="bolts" if weapon.kind == "blaster" else weapon.kind,
        result="miss" if result == "too wild" else result,
        shots=weapon.shots,
        power=min(weapon.dice.mean / _MIGHTY, 1) ** 0.35,
    )
    table.tell("psi.attack", "", id, cue=beam)
    table.update(bursts=(*battle.bursts, Burst(foe.id, id, gun, hits, shot.aim, result == "blocked")))


@step
def close_attacks(table: PsiTable) -> None:
    battle = table.battle
    for burst in battle.bursts:
        ship = table.battle.ships[burst.attacker]
        fired = ship.weapon(burst.weapon)
        if fired.ammo is not None:
            left = fired.but(ammo=fired.ammo - fired.shots)
            table.change(
                ship.id, weapons=tuple(left if weapon is fired else weapon for weapon in ship.weapons)
            )
    table.then(*(suffer.later(id) for id in sorted({burst.target for burst in battle.bursts})))


@simultaneous
def suffer(table: PsiTable, id: ShipId) -> None:
    battle = table.battle
    before = ship = battle.ships[id]
    bursts = sorted((burst for burst in battle.bursts if burst.target == id), key=lambda burst: burst[:3])
    if not before.on_map or not (_is_squadron(battle) or any(burst.hits for burst in bursts)):
        return
    table.group = _group(battle, id)
    for burst in bursts:
        ship = _take(table, ship, burst)
    table.put(ship)
    _sum_up(table, before, ship, bursts)
    table.group = None
    if ship.spent != before.spent:
        table.stir(id)
    settle_injury(table, before, bursts[0].attacker)


def _take(table: PsiTable, ship: PsiShip, burst: Burst) -> PsiShip:
    weapon = table.battle.ships[burst.attacker].weapon(burst.weapon)
    screen, injury = ship.screen_left, 0
    for _ in range(burst.hits):
        rolled = weapon.dice.total(
            table.dice(f"damage {burst.weapon} {ship.id}", burst.attacker, weapon.dice.dice)
        )
        absorbed, hurt = blow(table.battle, ship, screen, weapon, rolled, burst.aim, burst.blocked)
        screen, injury = max(screen - absorbed, 0), injury + hurt
        stopped = f", the screen stops {absorbed:,}" if absorbed else ""
        table.tell(
            "psi.weak-point" if burst.aim == WEAK_POINT else "psi.damage",
            f"{rolled:,} damage{stopped}: {ship.name} loses {hurt:,} HP.",
            ship.id,
            type="damage",
            facts={"rolled": rolled, "injury": hurt},
            vague=f"{rolled:,} damage to {ship.name}.",
        )
    wounds = Counter(ship.wounds) + Counter(
        {burst.aim: injury} if burst.aim and burst.aim != WEAK_POINT else {}
    )
    return ship.but(
        spent=ship.spent + ship.screen_left - screen, injury=ship.injury + injury, wounds=dict(wounds)
    )


def _sum_up(table: PsiTable, before: PsiShip, ship: PsiShip, bursts: list[Burst]) -> None:
    attackers = [table.battle.ships[id] for id in dict.fromkeys(burst.attacker for burst in bursts)]
    who = attackers[0].name if len(attackers) == 1 else f"{attackers[0].squadron}, {len(attackers)} strong,"
    hits, injury = sum(burst.hits for burst in bursts), ship.injury - before.injury
    head = (
        f"{who} hits {ship.name} {'once' if hits == 1 else f'{hits} times'}"
        if hits
        else f"{who} misses {ship.name}"
    )
    harm = (
        f" for {injury:,} injury, leaving {ship.hit_points:,} HP" if injury else ", to no effect" * bool(hits)
    )
    vague = f"{head}{', and it tells' if injury else harm}."
    cue = (
        Impact(ship=ship.id, source=attackers[0].id, power=min(injury / ship.hp * 3, 1) ** 0.5)
        if injury
        else None
    )
    table.tell("psi.damage", f"{head}{harm}.", ship.id, type="summary", cue=cue, vague=vague)
