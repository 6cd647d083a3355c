"""What an attack needs, and how it comes out (psi.attack, psi.missile, and the defenses)."""

from typing import Literal, NamedTuple

from game.engine.dice import Check, Modifier
from game.engine.odds import Roller
from game.engine.ship import Crew
from game.rules.common import cover
from game.rules.common.hugging import hugs, shelter
from game.rules.common.rolls import burst_bonus, burst_hits, hits_dodged, reflexes, skill_problem
from game.rules.psi_wars.battle import BANDS, AttackOrder, PsiBattle, Shot
from game.rules.psi_wars.ship import WEAK_POINT, PsiShip, Stance, Weapon

Share = Literal["wild", "none", "half", "full"]
Reach = Literal["in range", "snipe", "out of range"]

# By whether the gunner is an ace and whether the ship is advantaged: Stunting, Moving, Stopped.
_SHARES: dict[tuple[bool, bool], tuple[Share, Share, Share]] = {
    (False, False): ("wild", "none", "half"),
    (False, True): ("none", "half", "full"),
    (True, False): ("none", "half", "half"),
    (True, True): ("half", "full", "full"),
}
_COLUMNS: tuple[Stance, ...] = ("stunting", "moving", "stopped")
WILD_LIMIT = 9
LEAST_DECEPTIVE_SKILL = 10


def is_ace(person: Crew) -> bool:
    return person.has("ace") or person.has("fighter ace")


def reach_at(weapon: Weapon, band: int) -> Reach:
    """psi.range"""
    passes_inner_edge = weapon.max_range > (BANDS[band - 1][1] if band else 0)
    if weapon.kind != "blaster":
        return "in range" if passes_inner_edge else "out of range"
    return (
        "in range"
        if weapon.half_range >= BANDS[band][1]
        else "snipe"
        if passes_inner_edge
        else "out of range"
    )


def attacks_as(ship: PsiShip) -> Stance:
    if ship.static:
        return "stopped"
    return "moving" if ship.all_out in ("attack", "aggressive") else ship.stance


def share_of_accuracy(battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip) -> Share:
    stance, ace = attacks_as(ship), is_ace(ship.gunner(weapon))
    if weapon.kind == "missile":
        return "full" if stance == "stopped" or (ace and stance == "moving") else "none"
    if stance == "stopped" and foe.rank < ship.rank:
        stance = "moving"
    return _SHARES[ace, battle.advantaged(ship, foe)][_COLUMNS.index(stance)]


def _is_house_share(battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip) -> bool:
    """Whether one of our readings of the accuracy table decides the share."""
    advantaged = battle.advantaged(ship, foe)
    if weapon.kind == "missile":
        return ship.stance == "stunting" and attacks_as(ship) == "moving"
    if ship.static:
        return foe.rank < ship.rank or (is_ace(ship.gunner(weapon)) and not advantaged)
    return advantaged and ship.stance != attacks_as(ship)


def is_small_target(ship: PsiShip, foe: PsiShip, aim: str | None) -> bool:
    """Whether the −5 is paid (psi.small-target)."""
    if foe.ejected or (ship.kind == "capital" and foe.kind != "capital"):
        return True
    return aim is not None and (foe.kind != "capital" or ship.kind == "capital")


def attack_check(battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip, shot: Shot) -> Check:
    share, missile = share_of_accuracy(battle, ship, weapon, foe), weapon.kind == "missile"
    gun = f" its {weapon.name}" if len(ship.weapons) > 1 else ""
    where = f"’s {shot.aim.lower() if shot.aim == WEAK_POINT else shot.aim}" if shot.aim else ""
    accuracy = {"full": weapon.accuracy, "half": weapon.accuracy // 2}.get(share, 0)
    house = accuracy and _is_house_share(battle, ship, weapon, foe)
    check = ship.check(
        f"fire {weapon.name}",
        "psi.missile" if missile else "psi.attack",
        f"fires{gun} {'wildly ' * (share == 'wild')}at {foe.name}{where}",
        ship.gunner(weapon),
        "artillery" if missile else "gunner",
        Modifier(f"{share.capitalize()} Acc", accuracy, "house" if house else "rules"),
        Modifier("Wild attack", -4 * (share == "wild")),
        Modifier(f"Burst of {weapon.shots}", burst_bonus(weapon.shots)),
        Modifier("ECM", foe.ecm * missile, "gm" if foe.withheld else "rules"),
        Modifier("Sniping", -5 * (reach_at(weapon, battle.band(ship, foe)) == "snipe")),
        Modifier("Small target", -5 * is_small_target(ship, foe, shot.aim)),
        Modifier("All-Out Attack", int(ship.all_out == "attack")),
        Modifier("Deceptive", -2 * shot.deceptive),
        *([cover.cover(battle, ship, foe)] if battle.settings.cover else ()),
        shelter(ship, foe),
    )
    return check._replace(by_margin="of success") if weapon.shots > 1 or share == "wild" else check


class Defenses(NamedTuple):
    jam: Check | None = None
    dodge: Check | None = None
    block: Check | None = None


def defenses(battle: PsiBattle, ship: PsiShip, attacker: PsiShip, weapon: Weapon, deceptive: int) -> Defenses:
    """One defense from each crew member, and each kind once (psi.crew-defenses)."""
    if ship.condition != "working" or ship.all_out in ("attack", "aggressive"):
        return Defenses()

    def defense(rule: str, verb: str, person: Crew, skill: str, own: Modifier) -> Check:
        shared = (
            reflexes(person),
            Modifier("All-Out Defense", 2 * (ship.all_out == "defend")),
            Modifier("Deceptive", -deceptive),
        )
        check = ship.check(
            f"{verb}s {attacker.id} {weapon.name}",
            rule,
            f"tries to {verb} {attacker.name}",
            person,
            skill,
            own,
            *shared,
        )
        halved = check._replace(skill=f"{check.skill} / 2", base=check.base // 2)
        return halved._replace(by_margin="of success") if weapon.shots > 1 else halved

    jam = dodge = block = None
    if not ship.static:
        dodge = defense("psi.dodge", "dodge", ship.pilot, "piloting", Modifier("Handling", ship.handling))
    if weapon.kind == "missile" and ship.ecm:
        jam = defense("psi.ecm-dodge", "jam", ship.at_station("ew"), "ew", Modifier("ECM", -ship.ecm))
    if jam and dodge and jam.who == dodge.who:
        jam, dodge = (jam, None) if jam.target > dodge.target else (None, dodge)
    operator = ship.at_station("screens")
    if (
        battle.settings.screen_block
        and ship.screen_left
        and all(operator.name != one.who for one in (jam, dodge) if one)
    ):
        block = defense("psi.screen-block", "block", operator, "force_screens", Modifier("", 0))._replace(
            by_margin=False
        )
    return Defenses(jam, dodge, block)


class Exchange(NamedTuple):
    hits: int
    # What kept the rest of it off, or blunted it.
    result: Literal["hit", "miss", "too wild", "dodged", "jammed", "blocked"]


def exchange(
    roller: Roller,
    attack: Check,
    jam: Check | None,
    dodge: Check | None,
    block: Check | None,
    shots: int,
    recoil: int,
    wild: bool,
) -> Exchange:
    roll = roller.check(attack)
    hits = burst_hits(roll, shots, recoil)
    if not hits or (wild and roll.total > WILD_LIMIT):
        return Exchange(0, "too wild" if hits else "miss")
    if roll.critical_success:
        return Exchange(hits, "hit")
    if jam and not (hits := hits - hits_dodged(roller.check(jam), hits)):
        return Exchange(0, "jammed")
    if dodge and not (hits := hits - hits_dodged(roller.check(dodge), hits)):
        return Exchange(0, "dodged")
    return Exchange(hits, "blocked" if block and roller.check(block).succeeded else "hit")


def exchange_rolls(
    battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip, shot: Shot
) -> tuple[Check, Check | None, Check | None, Check | None, int, int, bool]:
    """What `exchange` takes."""
    wild = share_of_accuracy(battle, ship, weapon, foe) == "wild"
    attack = attack_check(battle, ship, weapon, foe, shot)
    return (attack, *defenses(battle, foe, ship, weapon, shot.deceptive), weapon.shots, weapon.recoil, wild)


def weapon_problem(ship: PsiShip, weapon: Weapon) -> str | None:
    """Why a weapon cannot fire at anyone."""
    if ship.condition != "working":
        return f"{ship.name} is out of the fight."
    if ship.shaken:
        return "It is still recovering from a wipeout."
    if ship.all_out in ("defend", "evasive"):
        return "It has gone all out to stay alive, and cannot attack."
    if not ship.works(weapon.name):
        return f"{weapon.name} is knocked out."
    if not weapon.shots:
        return f"{weapon.name} is empty."
    if weapon.kind == "missile" and attacks_as(ship) == "stunting" and not is_ace(ship.gunner(weapon)):
        return "Only an ace can get a lock in a Stunt."
    return None


def cannot_bear(battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip) -> bool:
    """psi.fixed-mounts"""
    return weapon.mount == "fixed" and battle.advantaged(foe, ship)


def rule_of(battle: PsiBattle, ship: PsiShip, weapon: Weapon, foe: PsiShip) -> str:
    """The rule that has most to say about a shot."""
    if cannot_bear(battle, ship, weapon, foe):
        return "psi.fixed-mounts"
    if weapon.kind == "missile":
        return "psi.missile"
    if reach_at(weapon, battle.band(ship, foe)) == "snipe":
        return "psi.snipe"
    return "psi.wild-attack" if share_of_accuracy(battle, ship, weapon, foe) == "wild" else "psi.attack"


def shot_problem(battle: PsiBattle, ship: PsiShip, weapon: Weapon, shot: Shot) -> str | None:
    if problem := line_problem(battle, ship, weapon, shot):
        return problem
    check = attack_check(battle, ship, weapon, battle.ships[shot.target], shot)
    if shot.deceptive and check.target < LEAST_DECEPTIVE_SKILL:
        return f"A deceptive attack cannot take the skill below {LEAST_DECEPTIVE_SKILL}."
    return skill_problem(check)


def line_problem(battle: PsiBattle, ship: PsiShip, weapon: Weapon, shot: Shot) -> str | None:
    """Why a shot cannot be taken, however good the gunner."""
    foe = battle.ships.get(shot.target)
    if problem := weapon_problem(ship, weapon):
        return problem
    if foe is None or not foe.in_sight or battle.allied(ship.side, foe.side):
        return "That is not a foe in sight."
    band = battle.band(ship, foe)
    if (reach := reach_at(weapon, band)) == "out of range":
        return f"{BANDS[band][0]} is out of its range."
    if reach == "snipe" and not ship.static:
        return f"At {BANDS[band][0]} it can only snipe, which takes a Stop."
    if cannot_bear(battle, ship, weapon, foe):
        return f"A fixed mount cannot bear on {foe.name}, which has the advantage."
    if weapon.mount == "fixed" and hugs(foe, ship):
        return f"A fixed mount cannot bear on {foe.name}, which hugs its hull."
    if problem := cover.line_problem(battle, ship, foe):
        return problem
    if shot.aim is not None and (foe.ejected or shot.aim not in (WEAK_POINT, *foe.locations)):
        return f"{foe.name} has no {shot.aim}."
    if weapon.kind == "missile" and (shot.aim or is_small_target(ship, foe, None)):
        return "A missile cannot attack a small target."
    return None


def one_gun_each(ship: PsiShip) -> bool:
    """House ruling: in a fighter nobody has a hand free for a second weapon. Bigger ships have gun crews."""
    return ship.kind == "fighter"


def attack_problem(battle: PsiBattle, ship: PsiShip, order: AttackOrder) -> str | None:
    for name, shot in order.shots.items():
        if all(weapon.name != name for weapon in ship.weapons):
            return f"{ship.name} has no {name}."
        if problem := shot_problem(battle, ship, ship.weapon(name), shot):
            return problem
    gunners = {ship.gunner(ship.weapon(name)).name for name in order.shots}
    return (
        "In a fighter, one person fires one weapon."
        if one_gun_each(ship) and len(gunners) < len(order.shots)
        else None
    )
