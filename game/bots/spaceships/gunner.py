"""Picking targets by expected damage, and holding turrets back for point defense."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from game.bots.morale import caution
from game.bots.spaceships.desperate import to_ram
from game.bots.spaceships.worth import Appraisal, is_point_defense, launchers
from game.engine.dice import Check
from game.engine.odds import chance, outcomes
from game.engine.ship import ShipId
from game.engine.slices import Decisions
from game.rules.common.damage_dice import DamageDice
from game.rules.spaceships import gunnery
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import HOLD_FIRE, WEAK_POINT, GunneryOrder, Shot, SsBattle
from game.rules.spaceships.forecasts import any_hit, forecast
from game.rules.spaceships.ship import Battery, SsShip
from game.rules.spaceships.tactical.battle import TacticalBattle
from game.rules.spaceships.tactical.guidance import Body, passes_through, steer

# Injury past so many times a ship's dHP is wasted.
_ENOUGH = 2.5
# The least share of a ship that a round of ammunition must be expected to take.
_WORTH_A_ROUND = {"missile": 0.1, "gun": 0.02}
# About how many hits one waiting gunner stops, if he has the shots.
_STOPS = 5
# Below this skill, the −10 for a weak point leaves too little to be worth working out.
_SURE_SHOT = 15
# A beam that cannot pierce is still worth a little if it wears a screen down, or tries unknown armor.
_SCRATCH = 0.001
# A beam looks past so many foes only while they offer nothing.
_TARGETS_WEIGHED = 2
# From this skill up a blunder is rare; and within so many hexes no better shot is to be hoped for.
_SAFE_SHOT, _NEAR = 7, 7


class _Plan(NamedTuple):
    worth: float
    battery: Battery
    shot: Shot
    hits: float
    injury: float
    skill: int


class Gunner:
    def __init__(self, view: SsBattle, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal
        # What is already on its way to each ship, so that a side does not kill one foe twice.
        self._injury: dict[ShipId, float] = defaultdict(float)
        self._warheads: dict[ShipId, float] = defaultdict(float)
        self._defenses: dict[ShipId, int] = {}
        for salvo in view.salvos.values() if isinstance(view, TacticalBattle) else ():
            self._warheads[salvo.target] += salvo.count
            # What it carries is not to be seen, but its launcher's racks are.
            rack = next((one for one in view.ships[salvo.launcher].batteries if one.kind != "beam"), None)
            if rack and not self._stops(view.ships[salvo.target]):
                self._injury[salvo.target] += salvo.count * DamageDice.parse(rack.damage).mean / 2

    def orders(self, ships: Sequence[SsShip]) -> Decisions:
        return Decisions((ship.id, self._order(ship)) for ship in ships)

    def usable(self, ship: SsShip) -> list[Battery]:
        """The heaviest first, since a lone pilot can fire only one."""
        batteries = gunnery.batteries_of(self.view, ship).values()
        usable = (one for one in batteries if one.damage and not gunnery.battery_problem(ship, one))
        return sorted(usable, key=lambda battery: -DamageDice.parse(battery.damage).mean)

    def _order(self, ship: SsShip) -> GunneryOrder:
        order, usable = HOLD_FIRE, self.usable(ship)
        kept = self.kept_back(ship, usable)
        for battery in usable:
            if order.shots and len(ship.crew) == 1 and not battery.worked_by:
                continue
            turrets = ship.mounts(battery) - kept.get(battery.name, 0)
            plan = max(self._plans(ship, battery, turrets), key=lambda plan: plan.worth, default=None)
            if plan is None or plan.worth <= 0:
                continue
            more = order.but(shots={**order.shots, battery.name: plan.shot})
            if not gunnery.gunnery_problem(self.view, ship, more):
                order = more
                self._injury[plan.shot.target] += plan.injury
                self._warheads[plan.shot.target] += plan.hits * (battery.kind != "beam")
        foe = to_ram(self.appraisal, ship)
        return order.but(ram=foe.id) if foe else order

    def kept_back(self, ship: SsShip, batteries: Sequence[Battery]) -> dict[str, int]:
        """Rapid turrets wait while any warhead threatens; others, only for what is surely coming."""
        turrets = [one for one in batteries if one.kind == "beam" and one.mount == "turret"]
        if not turrets:
            return {}
        view, bombers = self.view, self.appraisal.bombers(ship)
        covered = {ship.id, *(mate.id for mate in view.escorts(ship))}
        coming = sum(self._warheads[id] for id in covered) + sum(
            foe.mounts(one) * gunnery.shots_each(view, one)
            for foe in bombers
            if foe.approach and foe.approach.target in covered
            for one in launchers(foe)
            if one.kind == "missile"
        )
        kept = {}
        for battery in sorted(turrets, key=lambda one: -gunnery.shots_each(view, one)):
            stops, mounts = min(gunnery.shots_each(view, battery), _STOPS), ship.mounts(battery)
            guarding = is_point_defense(battery) and (bombers or coming > 0)
            kept[battery.name] = mounts if guarding else min(max(math.ceil(coming / stops), 0), mounts)
            coming -= kept[battery.name] * stops
        return kept

    def _stops(self, foe: SsShip) -> int:
        """How many hits a ship's point defense should stop."""
        if foe.id not in self._defenses:
            guards = (foe, *self.view.escorts(foe))
            turrets = (one.mounts(gun) for one in guards for gun in one.batteries if is_point_defense(gun))
            self._defenses[foe.id] = _STOPS * sum(turrets)
        return self._defenses[foe.id]

    def _room(self, foe: SsShip) -> float:
        """How much more injury is of use. There is always a little, since a wreck may fight on."""
        return max(max(_ENOUGH * foe.hp - foe.injury, foe.hp) - self._injury[foe.id], foe.hp / 50)

    def _appeal(self, foe: SsShip) -> float:
        return self.appraisal.priority(foe, self._injury[foe.id])

    def _plans(self, ship: SsShip, battery: Battery, turrets: int) -> Iterator[_Plan]:
        view = self.view
        foes = self.appraisal.foes(ship) if turrets else []
        if battery.kind == "missile":
            # Missiles are few, so they are kept for the ships that a goal names, while any can be reached.
            prizes = [foe for foe in foes if foe.id in self.appraisal.aims.prizes]
            foes = [foe for foe in prizes if not gunnery.target_problem(view, ship, battery, foe)] or foes
        foes.sort(
            key=lambda foe: -self._appeal(foe) * min(self._room(foe) / foe.hp, 1) * _nearness(view, ship, foe)
        )
        weighed = 0
        for foe in foes:
            if weighed == _TARGETS_WEIGHED:
                return
            if gunnery.target_problem(view, ship, battery, foe) or self._can_sidestep(ship, battery, foe):
                continue
            shot = Shot(target=foe.id, turrets=turrets if turrets < ship.mounts(battery) else 100)
            if battery.kind != "beam":
                weighed += 1
                yield from self._salvos(ship, battery, shot)
            elif plan := self._weigh(ship, battery, shot):
                weighed += plan.worth > _SCRATCH
                yield plan
                blunted = plan.injury < plan.hits * DamageDice.parse(battery.damage).mean / 2
                sure = plan.skill >= _SURE_SHOT
                if sure and blunted and (aimed := self._weigh(ship, battery, shot.but(aim=WEAK_POINT))):
                    yield aimed

    def _can_sidestep(self, ship: SsShip, battery: Battery, foe: SsShip) -> bool:
        """Shells cannot steer, so any burn spoils those that take more than this turn to arrive."""
        view = self.view
        if not (isinstance(view, TacticalBattle) and battery.kind == "gun" and foe.thrust):
            return False
        target = Body(foe.at, foe.vector)
        shell, _ = steer(view.grid, Body(ship.at, ship.vector), target, view.motor(battery))
        return not passes_through(view.grid, shell, target)

    def _salvos(self, ship: SsShip, battery: Battery, shot: Shot) -> Iterator[_Plan]:
        """Full and single salvos, direct and bursting, each charged for the rounds that it spends."""
        sizes = [shot, shot.but(shots=1)] if gunnery.shots_each(self.view, battery) > 1 else [shot]
        sizes += [shot.but(shots=1, turrets=1)] * (battery.mount == "turret" and battery.weapons > 1)
        for size in sizes:
            for proximity in (False, True):
                if plan := self._weigh(ship, battery, size.but(proximity=proximity)):
                    yield plan

    def _weigh(self, ship: SsShip, battery: Battery, shot: Shot) -> _Plan | None:
        view, foe = self.view, self.view.ships[shot.target]
        attacks = gunnery.attacks_in(view, ship, HOLD_FIRE.but(shots={battery.name: shot}))
        odds = forecast(view, ship, attacks[0]) if attacks else None
        if odds is None or not odds.attack.allowed:
            return None
        if battery.kind == "beam" and battery.weapons == 1 and _is_rash(view, ship, foe, odds.attack):
            return None
        hits, injury = odds.hits * len(attacks), odds.injury * len(attacks)
        # However hard it hits, it is worth nothing on the occasions when it misses.
        lands = 1 - (1 - any_hit([odds])) ** len(attacks)
        injury = min(injury, self._room(foe) * lands)
        if battery.kind != "beam" and hits:
            # Hits that are shot down still use up the defense, so they count for their share of it.
            stopped = max(self._stops(foe) - self._warheads[foe.id], 0)
            injury *= min(hits / (stopped + 1), 1) if stopped else 1
        worth = injury / foe.hp * self._appeal(foe)
        if battery.kind == "beam":
            worth += _SCRATCH * lands * bool(foe.full_screen or foe.withheld)
        else:
            worth -= (
                (battery.ammo is not None)
                * _WORTH_A_ROUND[battery.kind]
                * math.sqrt(caution(ship))
                * sum(attack.shots for attack in attacks)
            )
        return _Plan(worth, battery, shot, hits, injury, odds.attack.target)


def _is_rash(view: SsBattle, ship: SsShip, foe: SsShip, attack: Check) -> bool:
    """A long shot is likelier to disable the gun by a blunder than to hit, and a nearer one may come."""
    if attack.target >= _SAFE_SHOT or chance(attack) >= caution(ship) * outcomes(attack)["critical failure"]:
        return False
    if isinstance(view, BasicBattle):
        return view.course(ship, foe) in ("neutral", "attack vector")
    return not view.grid.within(ship.at, foe.at, _NEAR)


def _nearness(view: SsBattle, ship: SsShip, foe: SsShip) -> float:
    """A guess at how easy a foe is to hit. In basic combat it is near if either has closed on the other."""
    if isinstance(view, TacticalBattle):
        return 1 / (2 + view.grid.distance(ship.at, foe.at))
    return 1 + any(one.approach and one.approach.target == two.id for one, two in ((ship, foe), (foe, ship)))
