"""A slot's attacks. They are rolled together, so that a squadron fires as one, and then land in turn."""

from game.engine.edits import reveal
from game.engine.events import Beam, Impact
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.hugging import strays
from game.rules.psi_wars import gunnery
from game.rules.psi_wars.battle import Burst, PsiBattle, PsiTable, Shot
from game.rules.psi_wars.damage import blow, screen_after, settle_injury, wounded
from game.rules.psi_wars.ship import WEAK_POINT, PsiShip, Weapon

# The damage of a hit that is drawn at full power.
_MIGHTY = 3000
# How a withheld ship's blasters are drawn, whatever their RoF.
_TYPICAL_BURST = 6


@step
def open_attacks(table: PsiTable) -> None:
    battle = table.battle
    firing = [ship.id for ship in battle.taking_orders if battle.attack_order(ship.id).shots]
    for id in firing:
        reveal(table, id)
    table.update(bursts=())
    if firing:
        # Several ships' rolls are folded under their summary.
        volley, many = f"{battle.turn}/{firing[0]}", len(firing) > 1
        guns = [(id, gun) for id in firing for gun in sorted(battle.attack_order(id).shots)]
        attacks = (attack.later(id, gun, volley if many else "") for id, gun in guns)
        table.then(*attacks, close_attacks.later(volley, many))


@simultaneous
def attack(table: PsiTable, id: ShipId, gun: str, volley: str) -> None:
    battle = table.battle
    ship, shot = battle.ships[id], battle.attack_order(id).shots[gun]
    weapon = ship.weapon(gun)
    # The GM may have changed things since the order was given.
    if ship.hidden or gunnery.line_problem(battle, ship, weapon, shot):
        return
    foe = battle.ships[shot.target]
    shot = _within_skill(battle, ship, weapon, foe, shot)
    if gunnery.shot_problem(battle, ship, weapon, shot):
        table.tell("dice.success", f"{ship.name} has no chance with its {gun}, and holds it.", id)
        return
    table.group = f"{volley}/{foe.id}" if volley else None
    hits, result = gunnery.exchange(table, *gunnery.exchange_rolls(battle, ship, weapon, foe, shot))
    if result == "too wild":
        table.tell("psi.wild-attack", f"A wild attack misses on any roll over {gunnery.WILD_LIMIT}.", id)
    beam = Beam(
        source=id,
        target=foe.id,
        style="bolts" if weapon.kind == "blaster" else weapon.kind,
        result="miss" if result == "too wild" else result,
        shots=(_TYPICAL_BURST if weapon.kind == "blaster" else 1) if ship.withheld else weapon.shots,
        power=ship.rank / 4 if ship.withheld else min(weapon.dice.mean / _MIGHTY, 1) ** 0.35,
    )
    table.tell(gunnery.rule_of(battle, ship, weapon, foe), "", id, cue=beam)
    bursts = [Burst(foe.id, id, gun, hits, shot.aim, result == "blocked")]
    if not hits and (host := strays(table, id, foe, gun, "phys.hug")):
        bursts.append(Burst(host.id, id, gun, 1))
    table.update(bursts=(*battle.bursts, *bursts))


def _within_skill(battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip, shot: Shot) -> Shot:
    """Withheld ECM, or the GM, can leave less skill to feint with than the order counted on."""
    if not shot.deceptive:
        return shot
    straight = gunnery.attack_check(battle, ship, weapon, foe, shot.but(deceptive=0))
    spare = max(straight.target - gunnery.LEAST_DECEPTIVE_SKILL, 0)
    return shot.but(deceptive=min(shot.deceptive, spare // 2))


@step
def close_attacks(table: PsiTable, volley: str, many: bool) -> None:
    battle = table.battle
    for id, gun in dict.fromkeys((burst.attacker, burst.weapon) for burst in battle.bursts):
        ship = table.battle.ships[id]
        fired = ship.weapon(gun)
        if fired.ammo is not None:
            left = fired.but(ammo=fired.ammo - fired.shots)
            table.change(
                ship.id, weapons=tuple(left if weapon is fired else weapon for weapon in ship.weapons)
            )
    table.then(*(suffer.later(id, volley, many) for id in sorted({burst.target for burst in battle.bursts})))


@simultaneous
def suffer(table: PsiTable, id: ShipId, volley: str, many: bool) -> None:
    battle = table.battle
    before = ship = battle.ships[id]
    bursts = sorted((burst for burst in battle.bursts if burst.target == id), key=lambda burst: burst[:3])
    if not before.on_map or not (many or any(burst.hits for burst in bursts)):
        return
    table.group = f"{volley}/{id}"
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
        screen, injury = screen_after(table.battle, screen, absorbed), injury + hurt
        stopped = f", the screen stops {absorbed:,}" if absorbed else ""
        table.tell(
            "psi.weak-point" if burst.aim == WEAK_POINT else "psi.damage",
            f"{rolled:,} damage{stopped}: {ship.name} loses {hurt:,} HP.",
            ship.id,
            type="damage",
            facts={"rolled": rolled, "injury": hurt},
            vague=f"{rolled:,} damage to {ship.name}.",
        )
    return wounded(table.battle, ship.but(spent=ship.spent + ship.screen_left - screen), burst.aim, injury)


def _sum_up(table: PsiTable, before: PsiShip, ship: PsiShip, bursts: list[Burst]) -> None:
    attackers = list(dict.fromkeys(burst.attacker for burst in bursts))
    seen = [id for id in attackers if not table.battle.ships[id].hidden]
    who = table.battle.called(seen) if seen else "Something"
    hits, injury = sum(burst.hits for burst in bursts), ship.injury - before.injury
    head = (
        f"{who} {'hits' if hits == 1 else f'lands {hits} hits on'} {ship.name}"
        if hits
        else f"{who} misses {ship.name}"
    )
    harm = (
        f" for {injury:,} injury, leaving {ship.hit_points:,} HP" if injury else ", to no effect" * bool(hits)
    )
    vague = f"{head}{', and it tells' if injury else ', and its hull holds' * bool(hits)}."
    if not injury and ship.spent != before.spent:
        harm = f", wearing its screen down to {ship.screen_left:,}"
    power = 0.5 if ship.withheld else min(injury / ship.hp * 3, 1) ** 0.5
    cue = Impact(ship=ship.id, source=next(iter(seen), None), power=power) if injury else None
    table.tell("psi.damage", f"{head}{harm}.", ship.id, type="summary", cue=cue, vague=vague)
