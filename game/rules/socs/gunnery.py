"""What a shot needs, and how it comes out (socs.fire, socs.aiming, socs.range, socs.dodge)."""

from typing import NamedTuple

from game.engine.columns import ships_about
from game.engine.dice import Check, Modifier, Outcome
from game.engine.odds import Roller
from game.rules.common.cover import cover, line_problem
from game.rules.common.hugging import hugs, shelter
from game.rules.common.rolls import reflexes, skill_problem
from game.rules.socs.battle import FireOrder, SocsBattle
from game.rules.socs.ship import SocsShip, Weapon

SNAP_SHOT = Modifier("Snap shot", -5)


def weapon_range(battle: SocsBattle, weapon: Weapon) -> float:
    long = weapon.range == "long" and not battle.universe.short_range_only
    return battle.settings.long_range if long else battle.settings.short_range


def size_of(foe: SocsShip) -> Modifier:
    return Modifier("Size", foe.size)


def attack_check(
    battle: SocsBattle, ship: SocsShip, weapon: Weapon, foe: SocsShip, location: str | None = None
) -> Check | None:
    """The roll to hit, or None where the hit is automatic."""
    if ship.sure_hit_on == foe.id or (foe.kind == "planet" and location is None):
        return None
    position = ship.position_on(foe.id) if weapon.gets_position else 0
    sustained = weapon.sustained_on(foe.id)
    aim = (Modifier("Position", position), Modifier("Sustained fire", sustained))
    gun = f" its {weapon.name}" if len(ship.weapons) > 1 else ""
    return ship.check(
        f"fire {weapon.name}",
        "socs.fire",
        f"fires{gun} at {foe.name}" + (f"’s {location}" if location else ""),
        ship.gunner(weapon),
        "gunner",
        Modifier("Accuracy", weapon.accuracy),
        Modifier("Aimed location", battle.settings.aimed_location, "house") if location else size_of(foe),
        *(aim if position or sustained else (SNAP_SHOT,)),
        *([cover(battle, ship, foe)] if battle.settings.cover else ()),
        shelter(ship, foe),
    )


def dodge_check(ship: SocsShip, attacker: SocsShip, weapon: Weapon) -> Check | None:
    return dodge_of(ship, attacker, weapon.name) if ship.can_dodge(attacker) else None


def dodge_of(ship: SocsShip, other: SocsShip, what: str) -> Check:
    pilot = ship.pilot
    key, why = f"dodge {other.id} {what}", f"tries to dodge {other.name}"
    check = ship.check(key, "socs.dodge", why, pilot, "piloting", reflexes(pilot))
    return check._replace(skill="Dodge, (Piloting + MR) / 2", base=(check.base + ship.mr) // 2)


def friends_in_the_way(battle: SocsBattle, ship: SocsShip, weapon: Weapon) -> list[SocsShip]:
    reach = weapon_range(battle, weapon)
    return [
        other
        for other in ships_about(battle.ships, battle.grid, ship.at, reach)
        if battle.grid.within(ship.at, other.at, reach)
        and other.id != ship.id
        and other.in_sight
        and battle.allied(ship.side, other.side)
    ]


def perception_check(
    battle: SocsBattle, ship: SocsShip, weapon: Weapon, attack: Check | None
) -> Check | None:
    """In a furball, the roll to have snapped a shot at the right ship (socs.furball)."""
    if attack is None or SNAP_SHOT not in attack.modifiers or not friends_in_the_way(battle, ship, weapon):
        return None
    return ship.check(
        f"spot {weapon.name}", "socs.furball", "tells friend from foe", ship.gunner(weapon), "perception"
    )


class Exchange(NamedTuple):
    attack: Outcome
    dodged: bool = False
    # It was a friend that the gunner hit.
    stray: bool = False

    @property
    def hits(self) -> bool:
        return self.attack in ("success", "critical success")

    @property
    def critical(self) -> bool:
        return self.attack == "critical success"

    def rung(self, battle: SocsBattle, weapon: Weapon) -> int:
        """The firepower that arrives: first the critical, then the dodge (socs.critical-hit)."""
        universe = battle.universe
        return universe.raised(universe.raised(universe.rung(weapon.firepower), self.critical), -self.dodged)


def exchange(roller: Roller, attack: Check | None, perception: Check | None, dodge: Check | None) -> Exchange:
    """One shot, from the trigger to the dodge. Rolls that cannot matter are not made."""
    shot = Exchange(roller.check(attack).outcome if attack else "success")
    if not shot.hits:
        return shot
    if perception and not roller.check(perception).succeeded:
        return shot._replace(stray=True)
    return shot._replace(dodged=bool(dodge and roller.check(dodge).succeeded))


def lock_check(ship: SocsShip, foe: SocsShip) -> Check | None:
    if foe.kind == "planet":
        return None
    why = f"reaches for {foe.name} with a tractor"
    return ship.check(f"lock {foe.id}", "socs.tractor", why, ship.gunner(), "gunner", size_of(foe))


def shear_check(ship: SocsShip, foe: SocsShip) -> Check:
    return ship.check("shear", "socs.tractor", f"shears {foe.name}’s tractor", ship.gunner(), "gunner")


def needs_lock(battle: SocsBattle, ship: SocsShip, foe: SocsShip) -> bool:
    return battle.universe.tractor_locks and not battle.locked(ship, foe)


def weapon_problem(ship: SocsShip, weapon: Weapon) -> str | None:
    """Why a weapon cannot fire at anyone."""
    if not ship.can_act:
        return (
            f"{ship.name} has lost this turn."
            if ship.condition == "working"
            else f"{ship.name} is out of action."
        )
    if ship.holds_fire:
        return "No fire in the turn after going Totally Defensive."
    if not ship.works(weapon.name):
        return f"{weapon.name} is {'jammed' if ship.state(weapon.name).jammed else 'out'}."
    return None


def shot_problem(
    battle: SocsBattle, ship: SocsShip, weapon: Weapon, foe: SocsShip | None, location: str | None = None
) -> str | None:
    if problem := weapon_problem(ship, weapon):
        return problem
    if foe is None or not foe.in_sight:
        return "That ship is not in sight."
    if battle.allied(ship.side, foe.side):
        return f"{foe.name} is a friend."
    reach = weapon_range(battle, weapon)
    if not battle.grid.within(ship.at, foe.at, reach):
        return f"Out of range: {battle.grid.word(battle.gap(ship, foe))} away, and it reaches {reach:g}."
    if weapon.mount == "fixed" and foe.quarry == ship.id:
        return f"A fixed gun cannot bear on {foe.name}, which is on its tail."
    if weapon.mount == "fixed" and hugs(foe, ship):
        return f"A fixed gun cannot bear on {foe.name}, which hugs its hull."
    if problem := line_problem(battle, ship, foe):
        return problem
    if location is not None and location not in foe.locations:
        return f"{foe.name} has no {location}."
    if needs_lock(battle, ship, foe) and (problem := _lock_problem(battle, ship, foe)):
        return problem
    attack = attack_check(battle, ship, weapon, foe, location)
    return skill_problem(attack) if attack else None


def _lock_problem(battle: SocsBattle, ship: SocsShip, foe: SocsShip) -> str | None:
    if not ship.live_projectors:
        return "It needs a tractor lock, and has no working projector."
    if not battle.in_short_range(ship, foe):
        return "It needs a tractor lock, which takes short range."
    lock = lock_check(ship, foe)
    return (
        None
        if lock is None or lock.allowed
        else "It needs a tractor lock, and the skill for that is below 3."
    )


def shear_problem(battle: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> str | None:
    if foe is None or not battle.locked(ship, foe):
        return "No tractor joins them."
    if ship.id not in foe.locks:
        return None
    if not ship.can_act:
        return f"{ship.name} has lost this turn."
    if not battle.in_short_range(ship, foe):
        return "Shears work only at short range."
    return shear_check(ship, foe).problem


def fire_problem(battle: SocsBattle, ship: SocsShip, order: FireOrder) -> str | None:
    for name, shot in order.shots.items():
        if all(weapon.name != name for weapon in ship.weapons):
            return f"{ship.name} has no {name}."
        if problem := shot_problem(
            battle, ship, ship.weapon(name), battle.ships.get(shot.target), shot.location
        ):
            return problem
    if order.shear is not None:
        if order.shear in order.targets:
            return "It cannot fire down a tractor that it is cutting."
        if problem := shear_problem(battle, ship, battle.ships.get(order.shear)):
            return problem
    if battle.universe.tractor_locks:
        held = [id for id in order.targets if id in ship.locks or ship.id not in battle.ships[id].locks]
        if len(held) > ship.live_projectors:
            return f"That takes {len(held)} tractor locks, and it can hold {ship.live_projectors}."
    return None
