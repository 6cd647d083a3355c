"""What each maneuver needs, and what its roll means."""

from typing import Literal, NamedTuple

from game.engine.battle import Field
from game.engine.dice import Check, Modifier, Outcome, Roll, contest
from game.rules.common.cover import path_problem
from game.rules.common.ending import foes_of
from game.rules.common.rolls import skill_problem
from game.rules.common.terrain import density_penalty, worst_hazard
from game.rules.socs.battle import Maneuver, ManeuverOrder, SocsBattle
from game.rules.socs.ship import SocsShip
from game.space.grid import Spot

# The rule that each rolled maneuver comes under, and how the log words it.
ROLLED: dict[Maneuver, tuple[str, str]] = {
    "offensive": ("socs.offensive", "goes for {foe}’s tail"),
    "defensive": ("socs.defensive", "tries to shake {foe}"),
    "totally defensive": ("socs.totally-defensive", "goes totally defensive"),
    "reversal": ("socs.reversal", "tries a Reversal on {foe}"),
    "follow-the-leader": ("socs.follow-the-leader", "leads the chase into danger"),
    "chase": ("socs.follow-the-leader", "follows {foe} in"),
    "unorthodox": ("socs.unorthodox", "tries something unorthodox"),
    "custom": ("socs.custom-maneuver", "flies “{text}”"),
}


def maneuver_check(
    battle: SocsBattle, ship: SocsShip, order: ManeuverOrder, *, reversed_: bool = False
) -> Check:
    """A maneuver's roll. An attacker who meets a Reversal rolls in its contest instead."""
    rule, wording = ROLLED[order.maneuver]
    foe = battle.ships.get(order.foe or "")
    own = Modifier("Leader’s penalty" if rule == "socs.follow-the-leader" else order.text, order.modifier)
    check = ship.check(
        "maneuver",
        "socs.reversal" if reversed_ else rule,
        wording.format(foe=foe.name if foe else "", text=order.text),
        ship.pilot,
        "piloting",
        Modifier("MR", 0 if order.maneuver == "totally defensive" else ship.mr),
        *([own] if order.maneuver in ("follow-the-leader", "chase", "custom") else []),
        Modifier("Own Position AB", -ship.position_on(order.foe or "") if reversed_ else 0),
    )
    return check._replace(by_margin=True) if reversed_ or order.maneuver == "reversal" else check


def hazard_check(battle: SocsBattle, ship: SocsShip, field: Field) -> Check:
    mr = Modifier("MR", ship.mr)
    return ship.check(
        "hazard",
        "phys.fields",
        f"threads {field.name}",
        ship.pilot,
        "piloting",
        mr,
        density_penalty(battle, field),
    )


def hazard_on(battle: SocsBattle, ship: SocsShip, *path: Spot) -> Field | None:
    """The field that a ship must roll for on a path. Ships of the line shrug them off."""
    return None if ship.rank >= 3 else worst_hazard(battle, path)


def outturns(roll: Roll, theirs: Roll) -> bool:
    """When two ships go for each other's tails, only the winner of the contest gains (socs.offensive)."""
    return roll.succeeded and contest(roll, theirs) > 0


def after_offense(outcome: Outcome, bonus: int) -> int:
    """The attacker's Position AB after Maneuvering Offensively (socs.offensive)."""
    return {
        "critical success": bonus * 2 or 2,
        "success": bonus + 1,
        "failure": bonus,
        "critical failure": 0,
    }[outcome]


def after_defense(outcome: Outcome, bonus: int) -> int:
    """An enemy's bonus after a defensive maneuver against it (socs.defensive)."""
    return {
        "critical success": 0,
        "success": max(bonus - 1, 0),
        "failure": bonus,
        "critical failure": bonus * 2,
    }[outcome]


def after_chase(leader: Roll, chaser: Roll, bonus: int) -> int:
    """A chaser's Position AB after Follow-the-Leader (socs.follow-the-leader)."""
    if not chaser.succeeded:
        return 0
    return bonus + chaser.critical_success - leader.critical_success + (not leader.succeeded)


class Reversal(NamedTuple):
    winner: Literal["attacker", "defender", "nobody"]
    twist: Literal["none", "collision", "sure hit", "trade places"] = "none"


def reversal(attacker: Roll, defender: Roll) -> Reversal:
    if attacker.critical_failure or defender.critical_failure:
        return Reversal("nobody", "collision")
    margin = contest(attacker, defender)
    result = Reversal("attacker" if margin > 0 else "defender" if margin < 0 else "nobody")
    if attacker.critical_success == defender.critical_success:
        return result
    return result._replace(twist="sure hit" if attacker.critical_success else "trade places")


def way_into_danger(battle: SocsBattle, ship: SocsShip, plotted: Spot | None = None) -> Spot | None:
    """A move that takes a leader through a hazard: the one plotted if it does, else the longest that does."""
    if plotted and worst_hazard(battle, (ship.at, plotted)):
        return plotted
    grid = battle.grid
    near = any(
        field.hazardous and grid.within(ship.at, spot, (ship.reach + field.reach) * 1.2 + 1)
        for field in battle.fields.values()
        for spot in field.spots
    )
    ahead = grid.point(plotted or grid.ahead(ship.at, ship.facing, ship.reach))

    def detour(spot: Spot) -> float:
        x, y = grid.point(spot)
        return (x - ahead[0]) ** 2 + (y - ahead[1]) ** 2

    spots = sorted(grid.around(ship.at, ship.reach), key=detour) if near else []
    if near and grid.kind == "free":
        # The lattice can miss a field that only just comes within reach.
        spots += [grid.toward(ship.at, spot, ship.reach) for f in battle.fields.values() for spot in f.spots]
    return next(
        (s for s in spots if worst_hazard(battle, (ship.at, s)) and not move_problem(battle, ship, s)), None
    )


def closing_in(battle: SocsBattle, ship: SocsShip, order: ManeuverOrder) -> ManeuverOrder:
    """An offensive order, with its move turned toward its foe unless somebody has plotted one."""
    foe, grid = battle.ships.get(order.foe or ""), battle.grid
    if (
        order.maneuver != "offensive"
        or order.plotted
        or foe is None
        or grid.within(order.to or ship.at, foe.at, 2)
    ):
        return order
    to = grid.toward(ship.at, foe.at, min(ship.reach, max(battle.gap(ship, foe) - 1, 0)))
    return order if move_problem(battle, ship, to) else order.but(to=to)


def beside(battle: SocsBattle, spot: Spot, host: SocsShip) -> bool:
    """Whether a move that ends there can hug a ship, wherever that goes this turn."""
    return any(
        battle.grid.within(spot, at, host.length / 2 + 1.5) for at in (host.at, host.came_from or host.at)
    )


def run_at(battle: SocsBattle, ship: SocsShip, order: ManeuverOrder, host: SocsShip) -> ManeuverOrder:
    """An order with its move made toward a hull, to hug it."""
    grid, host = battle.grid, host.but(came_from=None)
    if beside(battle, order.to or ship.at, host):
        return order
    reach = min(ship.reach, max(battle.gap(ship, host) - host.length / 2, 0))
    # Straight in if it can, and else round whatever is in the way.
    spots = (grid.toward(ship.at, host.at, reach), *grid.around(ship.at, ship.reach))
    to = next((s for s in spots if beside(battle, s, host) and not move_problem(battle, ship, s)), None)
    return order if to is None else order.but(to=to, plotted=True)


def move_problem(battle: SocsBattle, ship: SocsShip, to: Spot) -> str | None:
    grid = battle.grid
    if grid.kind == "hex" and to != grid.spot(grid.point(to)):
        return "A move ends in the middle of a hex."
    if not grid.within(ship.at, to, ship.reach + 0.002):
        return f"{ship.name} can move {grid.word(ship.reach)}."
    for other in battle.tethers(ship):
        if not grid.within(to, other.at, battle.gap(ship, other)):
            return f"The tractor lock keeps it from moving away from {other.name}."
    return path_problem(battle, ship.at, to)


def maneuver_problem(battle: SocsBattle, ship: SocsShip, order: ManeuverOrder) -> str | None:
    """Why a maneuver is illegal, judged before anyone has moved."""
    if order.to is not None and (problem := move_problem(battle, ship, order.to)):
        return problem
    match order.maneuver:
        case "straight":
            return None
        case "chase" | "fall short":
            return "That is not an order."
        case "surrender":
            return "It has already surrendered." if ship.condition == "surrendered" else None
        case "break off":
            return None if ship.quarry else "It is on nobody’s tail."
        case "withdraw":
            return _withdrawal_problem(battle, ship)
    if not ship.can_maneuver:
        return f"{ship.name} cannot move." if ship.solid else f"{ship.name} can only fly straight."
    if problem := _own_problem(battle, ship, order) or _foe_problem(battle, ship, order):
        return problem
    defends = order.maneuver in ("defensive", "totally defensive", "reversal")
    return None if defends else skill_problem(maneuver_check(battle, ship, order))


def _withdrawal_problem(battle: SocsBattle, ship: SocsShip) -> str | None:
    if not ship.reach:
        return f"{ship.name} cannot move."
    if battle.tethers(ship):
        return "A tractor holds it."
    for foe in foes_of(battle, ship.side):
        if foe.condition == "working" and battle.grid.within(ship.at, foe.at, battle.settings.long_range):
            return f"{foe.name} is still within long range."
    return None


def _own_problem(battle: SocsBattle, ship: SocsShip, order: ManeuverOrder) -> str | None:
    if order.maneuver == "unorthodox" and ship.kind != "line":
        return "Only a ship of the line can try unorthodox tactics."
    if order.maneuver in ("unorthodox", "custom") and not order.text.strip():
        return "Say what it is first."
    if order.maneuver == "follow-the-leader":
        if ship.rank >= 3:
            return "A ship of the line cannot play Follow-the-Leader."
        if not battle.settings.worst_leader_penalty <= order.modifier <= 0:
            return f"The leader’s penalty is 0 to {battle.settings.worst_leader_penalty}."
        if not battle.on_tail_of(ship):
            return "Nobody is on its tail."
        if way_into_danger(battle, ship, order.to) is None:
            return "No asteroids or debris lie within its Move."
    return None


def _foe_problem(battle: SocsBattle, ship: SocsShip, order: ManeuverOrder) -> str | None:
    if order.foe is None:
        return "Pick a foe first." if order.maneuver in ("offensive", "defensive", "reversal") else None
    foe = battle.ships.get(order.foe)
    if foe is None or not foe.in_sight:
        return "That ship is not in sight."
    if battle.allied(ship.side, foe.side):
        return f"{foe.name} is a friend."
    if order.maneuver in ("offensive", "reversal") and ship.outclasses(foe):
        return f"{foe.name} is of a smaller class, and too nimble."
    if order.maneuver == "offensive":
        if foe.quarry == ship.id:
            return f"{foe.name} is on its tail: shake it off first."
        if foe.condition != "working":
            return f"{foe.name} is out of the fight."
        if not battle.grid.within(ship.at, foe.at, battle.settings.short_range + ship.reach + foe.reach):
            return f"{foe.name} is too far off to come within short range."
    if order.weapon is not None and not any(
        w.name == order.weapon and w.sustained_on(ship.id) for w in foe.weapons
    ):
        return "That weapon has no Sustained Fire AB on it."
    return None
