"""What a maneuver needs, and what a Closing contest can win (ss.maneuvers, ss.acceleration, ss.closing)."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from game.engine.dice import Check, Modifier, contest
from game.engine.odds import Roller
from game.physics.sweep import field_map
from game.rules.spaceships.attach import Situation
from game.rules.spaceships.basic.battle import CLOSING, DRIFTS, BasicBattle, ManeuverOrder
from game.rules.spaceships.battle import Shot
from game.rules.spaceships.crew import gunners_of, roll_for
from game.rules.spaceships.flight import as_ordered, flight_problem, is_flown
from game.rules.spaceships.gunnery import Attack, attack_check
from game.rules.spaceships.hangars import GIVES_AWAY
from game.rules.spaceships.ship import Approach, Course, SsShip

Result = Literal["lost", "tied", "won", "decisive"]
# The skill that hits more often than not.
_FAIR_SHOT = 11


class Prize(NamedTuple):
    course: Course
    advantaged: bool = False

    @property
    def words(self) -> str:
        parts = (["advantage"] if self.advantaged else []) + (
            [self.course] if self.course != "neutral" else []
        )
        return " and ".join(parts).capitalize()


def free_bonus(battle: BasicBattle, ship: SsShip) -> int:
    return min(int(ship.free_thrust / battle.acceleration[0] + 1e-9), 1000)


def best_bonus(battle: BasicBattle, ship: SsShip) -> int:
    """The most that its thrust allows and its tanks can pay for."""
    g, mps = battle.acceleration
    return min(int(ship.thrust / g + 1e-9), free_bonus(battle, ship) + int(ship.delta_v / mps + 1e-6), 1000)


def fuel_for(battle: BasicBattle, ship: SsShip, bonus: int) -> float:
    return max(bonus - free_bonus(battle, ship), 0) * battle.acceleration[1]


def is_willing(battle: BasicBattle, ship: SsShip, other: SsShip) -> bool:
    return battle.allied(ship.side, other.side) or other.condition == "surrendered"


def _leader(wing: Sequence[SsShip]) -> SsShip:
    return max(wing, key=lambda ship: ship.pilot.skill("piloting"))


def closing_checks(
    battle: BasicBattle, wing: Sequence[SsShip], foe: SsShip, order: ManeuverOrder
) -> tuple[Check, Check | None]:
    """The closer's roll, and the target's unless it drifts. A formation's leader rolls, with its worst
    figures.
    """
    ship, settings = _leader(wing), battle.settings
    strategy = {"dedicated": settings.dedicated_bonus, "ambush": settings.ambush_bonus}.get(order.maneuver, 0)
    ours = roll_for(
        battle,
        Situation("closing", ship, ship.pilot, foe, order=order),
        "closing",
        "ss.closing",
        f"closes on {foe.name}",
        "piloting",
        Modifier("Handling", min(map(battle.handling, wing))),
        Modifier("Acceleration", order.bonus),
        Modifier(order.maneuver.capitalize(), strategy, "house"),
    )._replace(by_margin=True)
    if battle.drifting(foe):
        return ours, None
    mates = [foe, *(mate for mate in battle.escorts(foe) if not mate.hidden)]
    foe = _leader(mates)
    theirs = roll_for(
        battle,
        Situation("being closed on", foe, foe.pilot, ship, order=order),
        f"closed on by {ship.id}",
        "ss.closing",
        f"maneuvers against {ship.name}",
        "piloting",
        Modifier("Handling", min(map(battle.handling, mates))),
        Modifier("Acceleration", foe.bonus),
        Modifier("Evasive Action", foe.bonus * (foe.maneuver == "evasive"), "house"),
    )
    return ours, theirs._replace(by_margin=True)


def closing(roller: Roller, ours: Check, theirs: Check | None, decisive: int) -> Result:
    roll = roller.check(ours)
    if theirs is None:
        return "lost" if not roll.succeeded else "decisive" if roll.margin >= decisive else "won"
    margin = contest(roll, roller.check(theirs))
    return "lost" if margin < 0 else "tied" if not margin else "decisive" if margin >= decisive else "won"


def prizes(result: Result, *, easy: bool, passing: bool) -> list[Prize]:
    """`easy` is for a ship that is already engaged, or whose target drifts. A fast pass cannot rendezvous."""
    if result == "won":
        return (
            [Prize("attack vector", True), Prize("collision course")]
            if easy
            else [Prize("attack vector"), Prize("neutral", True)]
        )
    if easy:
        return [Prize("collision course", True), *([] if passing else [Prize("rendezvous")])]
    return [Prize("attack vector", True), Prize("collision course")]


def usual_prize(battle: BasicBattle, ship: SsShip, foe: SsShip, offered: Sequence[Prize]) -> Prize:
    """The first, unless its beams would mostly miss from there and it can come nearer."""
    first, nearer = offered[0], Prize("collision course")
    beam = next((one for one in ship.batteries if one.kind == "beam" and ship.mounts(one)), None)
    gunner = next(iter(gunners_of(ship)), None)
    if not (first.course == "attack vector" and nearer in offered and beam and gunner):
        return first
    there = ship.but(approach=Approach(target=foe.id, course=first.course))
    seen = foe.stand_in() if foe.withheld else foe
    attack = Attack(beam, gunner, seen, 1, 0, Shot(target=foe.id), 1)
    return nearer if attack_check(battle, there, attack).known.target < _FAIR_SHOT else first


def can_ambush(battle: BasicBattle, ship: SsShip, foe: SsShip) -> bool:
    covered = ship.hidden or bool(battle.fields and field_map(battle).around(ship.at))
    return (ship.maneuver == "controlled drift" or covered) and foe.id not in ship.ambushed


def maneuver_problem(battle: BasicBattle, ship: SsShip, order: ManeuverOrder) -> str | None:
    if problem := flight_problem(battle, ship, order):
        return problem
    if order.leave == "withdraw":
        return "In basic combat a ship leaves by Evasive Action, and then Retreat."
    if order.form_on and not (
        order.form_on in battle.ships and battle.ships[order.form_on].side == ship.side
    ):
        return "A formation is of one side’s ships."
    if order.strategy and order.strategy not in battle.settings.cinematic:
        return "That option is not on."
    joined = (order.form_on, order.foe if order.maneuver in CLOSING else None)
    if not ship.hidden and any(id and battle.ships[id].hidden for id in joined):
        return GIVES_AWAY
    ship, foe = as_ordered(ship, order), battle.ships.get(order.foe or "")
    if order.bonus > (0 if order.maneuver in DRIFTS else best_bonus(battle, ship)):
        return f"It cannot make an Acceleration Bonus of +{order.bonus}."
    if order.maneuver == "uncontrolled drift":
        return None
    if not is_flown(ship):
        return "With no pilot at the controls, it can only drift out of control."
    if order.maneuver != "controlled drift" and not ship.thrust:
        return "With no thrust, it can only drift."
    if order.maneuver == "retreat" and ship.maneuver != "evasive":
        return "A Retreat must follow Evasive Action."
    if order.maneuver == "evasive" and order.shows == "front":
        return "Evasive Action shows the rear or the central section."
    return _closing_problem(battle, ship, foe, order) if order.maneuver in CLOSING else None


def _closing_problem(
    battle: BasicBattle, ship: SsShip, foe: SsShip | None, order: ManeuverOrder
) -> str | None:
    if foe is None:
        return "Pick a ship first."
    if is_willing(battle, ship, foe):
        return "Nobody can rendezvous in a fast pass." if ship.fast_pass or foe.fast_pass else None
    if order.maneuver == "ambush" and not can_ambush(battle, ship, foe):
        return "An ambush takes a Controlled Drift or cover first, and works once on each foe."
    return closing_checks(battle, [ship], foe, order)[0].problem
