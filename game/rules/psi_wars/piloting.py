"""What a Move or a Stunt needs, and what its rolls mean (psi.move, psi.stunt, psi.wipeout, psi.terrain)."""

from typing import Literal, NamedTuple

from game.engine.battle import Field
from game.engine.dice import Check, Modifier, Roll
from game.engine.odds import Roller
from game.rules.common.cover import path_problem, short_of_solids
from game.rules.common.ending import foes_of
from game.rules.common.terrain import density_penalty, worst_hazard
from game.rules.psi_wars.battle import BEYOND_REMOTE, MoveOrder, PsiBattle
from game.rules.psi_wars.ship import CRAWL, LuckyBreak, PsiShip
from game.space.grid import Spot

PENALTIES = range(-1, -11, -1)

Mishap = Literal["close call", "wreck"]
StuntResult = Literal["won", "matched", "close call", "wreck"]


class Shifts(NamedTuple):
    closer: int
    farther: int


def shifts(battle: PsiBattle, ship: PsiShip, foe: PsiShip) -> Shifts:
    """How many bands a ship's own turn can shift the range to its opponent."""
    if not ship.speed or foe.id in ship.denied:
        return Shifts(0, 0)
    if foe.static or (ship.kind != "capital" and (foe.kind == "capital" or foe.speed < CRAWL)):
        return Shifts(2, 2)
    if ship.speed > foe.speed:
        return Shifts(1, 1)
    distance = battle.grid.distance
    drawing_away = foe.came_from and distance(foe.at, ship.at) > distance(foe.came_from, ship.at) + 0.5
    return Shifts(0 if drawing_away else 1, 0)


def reach(battle: PsiBattle, ship: PsiShip, foe: PsiShip | None) -> int:
    """How far its token may fly: a band's depth for each shift, and for one even with none."""
    bands = max(*shifts(battle, ship, foe), 1) if foe else 1
    return bands * battle.settings.band_depth if ship.speed else 0


def shifted(battle: PsiBattle, ship: PsiShip, foe: PsiShip, bands: int) -> Spot:
    """Where a shift takes a ship, straight along the line. Negative is closer; it stops short of the foe."""
    grid, gap = battle.grid, battle.grid.distance(ship.at, foe.at)
    depth = battle.settings.band_depth
    if bands <= 0:
        to = grid.toward(ship.at, foe.at, max(min(-bands * depth, gap - min(depth - 1, 1)), 0))
        return short_of_solids(battle, ship.at, to)
    origin = foe.at if gap else grid.ahead(ship.at, ship.facing, -1)
    beyond = (ship.at[0] + (ship.at[0] - origin[0]) * 1000, ship.at[1] + (ship.at[1] - origin[1]) * 1000)
    return short_of_solids(battle, ship.at, grid.toward(ship.at, beyond, bands * depth))


def beside(battle: PsiBattle, spot: Spot, host: PsiShip) -> bool:
    """Whether a move that ends there can hug a ship: at Close, or against a hull that fills that band."""
    return not battle.steps_apart(spot, host.at) or battle.grid.within(spot, host.at, host.length / 2 + 1)


def lucky_break_for(battle: PsiBattle, ship: PsiShip, to: Spot | None) -> LuckyBreak | None:
    """Its own, or else one on the map where it is or where it is going."""
    near = (
        one
        for one in battle.lucky_breaks
        for spot in (ship.at, to or ship.at)
        if battle.grid.within(spot, one.at or spot, one.radius)
    )
    return ship.lucky_break or next(near, None)


def _piloting(battle: PsiBattle, ship: PsiShip, foe: PsiShip, key: str, why: str, penalty: int) -> Check:
    clumsy = battle.settings.corvette_stunt_penalty and (ship.kind, foe.kind) == ("corvette", "fighter")
    handling, stunt = Modifier("Handling", ship.handling), Modifier("Stunt", penalty)
    return ship.check(
        key, "psi.stunt", why, ship.pilot, "piloting", handling, stunt, Modifier("Corvette", -5 * clumsy)
    )


def stunt_check(battle: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder) -> Check:
    check = _piloting(battle, ship, foe, "stunt", f"stunts against {foe.name}", order.penalty)
    return check.plus(2 * (order.all_out in ("aggressive", "evasive")), "All-Out Stunt")._replace(
        by_margin=True
    )


def match_check(battle: PsiBattle, ship: PsiShip, stunter: PsiShip, penalty: int) -> Check | None:
    """None for one who may not stunt against this ship, and so fails without a roll."""
    check = _piloting(battle, ship, stunter, f"match {stunter.id}", f"tries to match {stunter.name}", penalty)
    return None if stunt_problem(ship, stunter) or not check.allowed else check


def opening_check(ship: PsiShip, lucky: LuckyBreak | None) -> Check | None:
    """The roll of its own that some lucky breaks need first."""
    if lucky is None or not lucky.roll:
        return None
    why = f"goes for {lucky.name}"
    return Check(
        "lucky break", "psi.lucky-break", ship.id, ship.pilot.name, why, "roll", lucky.roll, ship.modifiers
    )


def mishap(roll: Roll, sr: int) -> Mishap:
    return "wreck" if roll.critical_failure or -roll.margin > sr else "close call"


def stunt(
    roller: Roller, opening: Check | None, attempt: Check, lucky: Check | None, match: Check | None, sr: int
) -> StuntResult:
    """A dare, from its first roll to its last. `lucky` is the attempt with a lucky break's bonus."""
    seized = lucky and (opening is None or roller.check(opening).succeeded)
    roll = roller.check(lucky if lucky and seized else attempt)
    if not roll.succeeded:
        return mishap(roll, sr)
    return "matched" if match and roller.check(match).succeeded else "won"


def stunt_rolls(
    battle: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder
) -> tuple[Check | None, Check, Check | None, Check | None, int]:
    """What `stunt` takes."""
    attempt = stunt_check(battle, ship, foe, order)
    lucky = lucky_break_for(battle, ship, order.to) if order.lucky else None
    boosted = attempt.plus(lucky.bonus, lucky.name) if lucky else None
    return (
        opening_check(ship, lucky),
        attempt,
        boosted,
        match_check(battle, foe, ship, order.penalty),
        ship.sr,
    )


def terrain_on(battle: PsiBattle, ship: PsiShip, start: Spot, end: Spot) -> Field | None:
    """The field that a move must roll for. A ship that Moves and keeps its place is still dodging rocks."""
    if ship.kind == "capital" or ship.terrain_turn == battle.turn:
        return None
    return worst_hazard(battle, (start, end) if start != end else (start,))


def terrain_check(battle: PsiBattle, ship: PsiShip, field: Field) -> Check:
    modifiers = (Modifier("Handling", ship.handling), density_penalty(battle, field))
    check = ship.check("terrain", "psi.terrain", f"threads {field.name}", ship.pilot, "piloting", *modifiers)
    return check._replace(by_margin=True)


def stunt_problem(ship: PsiShip, foe: PsiShip) -> str | None:
    if ship.static:
        return "It is Static, and must Move for a turn first."
    if ship.shaken:
        return "It is still recovering from a wipeout."
    if ship.kind == "capital" and foe.kind != "capital":
        return "A capital ship cannot stunt against anything smaller."
    return None


def move_problem(battle: PsiBattle, ship: PsiShip, order: MoveOrder) -> str | None:
    foe = battle.ships.get(order.foe or "")
    if order.foe and (foe is None or not foe.in_sight or battle.allied(ship.side, foe.side)):
        return "That is not a foe in sight."
    if order.maneuver != "stunt" and (order.all_out in ("aggressive", "evasive") or order.lucky):
        return "Pick a Stunt first."
    if order.maneuver in ("stop", "surrender"):
        return None if order.to in (None, ship.at) else "A ship that stops goes nowhere."
    if not ship.speed:
        return f"{ship.name} cannot move."
    if order.maneuver == "withdraw":
        near = (
            f
            for f in foes_of(battle, ship.side)
            if f.condition == "working" and battle.band(ship, f) < BEYOND_REMOTE
        )
        return next((f"{foe.name} is not yet Beyond Remote." for foe in near), None)
    problem = _dare_problem(battle, ship, foe, order) if order.maneuver == "stunt" else None
    return problem or (flight_problem(battle, ship, foe, order.to) if order.to else None)


def flight_problem(battle: PsiBattle, ship: PsiShip, foe: PsiShip | None, to: Spot) -> str | None:
    grid, limit = battle.grid, reach(battle, ship, foe)
    if grid.kind == "hex" and to != grid.spot(grid.point(to)):
        return "A move ends in the middle of a hex."
    if not grid.within(ship.at, to, limit + 0.002):
        return f"{ship.name} can fly {grid.word(limit)}."
    if problem := path_problem(battle, ship.at, to):
        return problem
    if foe is None:
        # Naming a point is no way round a cancelled shift.
        for other in (battle.ships[id] for id in ship.denied):
            if battle.steps_apart(to, other.at) != battle.steps_apart(ship.at, other.at):
                return f"{other.name}’s Stunt has cancelled its shift."
        return None
    change = battle.steps_apart(to, foe.at) - battle.steps_apart(ship.at, foe.at)
    allowed = shifts(battle, ship, foe)
    if -allowed.closer <= change <= allowed.farther:
        return None
    if foe.id in ship.denied:
        return f"{foe.name}’s Stunt has cancelled its shift."
    return f"It is not fast enough to {'open the range from' if change > 0 else 'catch'} {foe.name}."


def _dare_problem(battle: PsiBattle, ship: PsiShip, foe: PsiShip | None, order: MoveOrder) -> str | None:
    if foe is None:
        return "Pick a foe first."
    if problem := stunt_problem(ship, foe):
        return problem
    if foe.condition != "working":
        return f"{foe.name} is out of the fight."
    if order.penalty not in PENALTIES:
        return "A Stunt’s penalty is −1 to −10."
    if order.all_out in ("aggressive", "evasive") and order.penalty > -2:
        return "An All-Out Stunt takes at least −2."
    if order.lucky:
        lucky = lucky_break_for(battle, ship, order.to)
        if lucky is None:
            return "It has no lucky break."
        if order.penalty > lucky.least:
            return f"{lucky.name} takes at least −{-lucky.least}."
    _, attempt, boosted, *_ = stunt_rolls(battle, ship, foe, order)
    return (boosted or attempt).problem
