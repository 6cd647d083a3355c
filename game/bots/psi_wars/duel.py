"""Choosing between a Move, a Stunt and a Stop against one foe, by what each may win and lose."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.bots.ground import perch_on
from game.bots.morale import caution
from game.bots.psi_wars import helm
from game.bots.psi_wars.gunner import Gunner
from game.bots.psi_wars.worth import Pose, volley
from game.engine.census import roster
from game.engine.columns import Column
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import MoveOrder, PsiBattle
from game.rules.psi_wars.forecasts import stunt_odds
from game.rules.psi_wars.piloting import StuntResult
from game.rules.psi_wars.ship import AllOut, PsiShip
from game.space.grid import Spot

_THREATS_WEIGHED = 3
# What a gain next turn is worth now.
_LATER = 0.7
# The share of its hit points that a wreck takes.
_WRECK = 0.35
# A major character's life, against a minor one's.
_MAJOR = 2
# A major character would rather outfly a foe than trade shots with it, where the sums are close.
_FLAIR = 0.15
# Below this skill a Stunt fails more often than not, and no deeper penalty pays.
_EVEN_SKILL = 10
# How often a foe behind a solid finds a way round it in one move.
_FLANKED = 0.5
_HP = Column(lambda ship: ship.hp)


class Plan(NamedTuple):
    value: float
    order: MoveOrder


def dares(
    view: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder, values: Mapping[StuntResult, float]
) -> Iterator[Plan]:
    """A Stunt at each sensible penalty, valued by the odds of its results."""
    for penalty in piloting.PENALTIES:
        dare = order.but(penalty=penalty)
        if piloting.move_problem(view, ship, dare):
            continue
        _, attempt, boosted, *_ = piloting.stunt_rolls(view, ship, foe, dare)
        if (boosted or attempt).target < _EVEN_SKILL:
            return
        yield Plan(sum(p * values[result] for result, p in stunt_odds(view, ship, foe, dare).items()), dare)


class Duel:
    """Values are in shares of the foe, destroyed."""

    def __init__(self, gunner: Gunner, ship: PsiShip, foe: PsiShip, host: PsiShip | None = None) -> None:
        """With a `host`, each plan is valued as if it ended against that hull."""
        self.host = host
        self._places: dict[Spot, PsiShip] = {}
        self.view, self.gunner, self.ship, self.foe = gunner.view, gunner, ship, foe
        view, aims = gunner.view, gunner.aims
        self.pose = gunner.pose(ship, foe)._replace(stance="moving", all_out="no")
        near = dict.fromkeys([foe.id, *aims.nearest_foes(ship)])
        self.threats = [view.ships[id] for id in near][:_THREATS_WEIGHED]
        friends = roster(view.ships, (ship.side,), "working")
        if ship.hidden:
            friends = (*friends, ship.id)
        # Each ship counts for its share of its side, so one of a few is careful and one of a swarm is not.
        own, theirs = ship.hp / _HP.total(view.ships, friends), foe.hp / _HP.total(view.ships, aims.foe_ids)
        self.stake = own / theirs * (_MAJOR if ship.majors else 1) * caution(ship)
        # The threats stand for all its foes, whose fire its friends share.
        self.exposure = min(len(aims.foe_ids) / len(self.threats) / len(friends), 1)
        self.careful = self._must_keep_dodging()

    def plan(self, to: Spot) -> Plan:
        ship, foe = self.ship, self.foe
        plans = [*self._moves(to), *self._stops()]
        if not piloting.stunt_problem(ship, foe) and foe.condition == "working":
            plans += self._stunts(to, lucky=False)
            # A squadron cannot all be where a lucky break is.
            if (
                self.gunner.slot_size == 1
                and not self.host
                and (spot := to if ship.lucky_break else helm.lucky_spot(self.gunner, ship, foe))
            ):
                plans += self._stunts(spot, lucky=True)
        return max(plans, key=lambda plan: plan.value)

    def _moves(self, to: Spot) -> Iterator[Plan]:
        order = MoveOrder(foe=self.foe.id, to=to)
        if self._gain(self.pose, to):
            for all_out in self._all_outs():
                value = self._score(self.pose._replace(all_out=all_out), to) - self._rocks(to)
                yield Plan(value, order.but(all_out=all_out))
            return
        # With no shot at anyone it has nothing to lose by defending, and flies on for the sake of later ones.
        others = (one for one in self.gunner.candidates(self.ship) if one is not self.foe)
        idle = self._peril(self.pose, to) and not any(self._gain(self.pose, to, one) for one in others)
        pose = self.pose._replace(all_out="defend" if idle else "no")
        # Flying on does nothing for guns that the foe's advantage has silenced.
        later = 0 if self.view.advantaged(self.foe, self.ship) else _LATER * self._promise()
        yield Plan(self._score(pose, to) + later, order.but(all_out=pose.all_out))

    def _stops(self) -> Iterator[Plan]:
        ship, foe = self.ship, self.foe
        # It does not sit and watch a runner go by, if it could keep up.
        if self.careful or (self.gunner.aims.errand(foe) and ship.speed >= foe.speed > 0):
            return
        if self.host and not piloting.beside(self.view, ship.at, self.host):
            return
        for all_out in self._all_outs():
            pose = self.pose._replace(stance="stopped", all_out=all_out)
            if self._gain(pose, ship.at):
                yield Plan(
                    self._score(pose, ship.at), MoveOrder(maneuver="stop", foe=foe.id, all_out=all_out)
                )

    def _stunts(self, to: Spot, *, lucky: bool) -> Iterator[Plan]:
        view, ship, foe = self.view, self.ship, self.foe
        order = MoveOrder(maneuver="stunt", foe=foe.id, to=to, lucky=lucky, plotted=lucky)
        near = view.near_enough(self._there(to).at, foe.at)
        if not near and piloting.shifts(view, ship, foe).closer:
            return
        promise, shaken = self._promise(), self.pose._replace(shaken=True, advantaged=False)
        close_call = self._score(shaken, to) - _LATER * promise
        wreck = (
            self._score(shaken._replace(stance="stopped"), ship.at) - _LATER * promise - self.stake * _WRECK
        )
        # Only a squadron's leader can be wrecked.
        wreck = close_call + (wreck - close_call) / self.gunner.slot_size
        pose = self.pose._replace(stance="stunting")
        won = matched = self._score(pose, to, freed=True)
        if near:
            above = pose._replace(advantaged=True)
            later = self._gain(self.pose._replace(advantaged=True), to, freed=True)
            later -= self._gain(self.pose._replace(advantaged=False), to, freed=True)
            # The advantage lasts through its next turn, if the foe does.
            won = self._score(above, to, freed=True) + _LATER * later * (
                1 - self._gain(above, to, freed=True)
            )
            won += _FLAIR * bool(ship.majors and foe.id not in ship.advantage)
        else:
            # Only a won shift can catch a foe that is getting away.
            order = order.but(reward="closer")
            won, matched = won + 2 * _LATER * promise, matched + _LATER * promise
        values: dict[StuntResult, float] = {
            "won": won,
            "matched": matched,
            "close call": close_call,
            "wreck": wreck,
        }
        if max(won, matched) > self._score(self.pose, to):
            rocks = self._rocks(to)
            yield from (Plan(value - rocks, dare) for value, dare in dares(view, ship, foe, order, values))

    def _must_keep_dodging(self) -> bool:
        """Whatever the sums say, nobody sits still under unknown guns, and no fighter does in a dogfight."""
        ship, still = self.ship, self.pose._replace(stance="stopped")
        return any(
            threat.withheld
            or (ship.kind == threat.kind == "fighter" and self._danger(threat, still, ship.at))
            for threat in self.threats
        )

    def _all_outs(self) -> tuple[AllOut, ...]:
        """Only if it is reckless does a major character, or a ship in danger, drop all its defenses."""
        ship = self.ship
        guarded = self.careful or ship.majors or ship.temper == "cautious"
        return ("no",) if guarded and ship.temper != "reckless" else ("no", "attack")

    def _rocks(self, to: Spot) -> float:
        """What the terrain on the way may cost: two turns' fire, and perhaps a wreck."""
        risk = helm.terrain_risk(self.view, self.ship, to)
        return risk and risk * ((1 + _LATER) * self._promise() + self.stake * _WRECK / 2)

    def _promise(self) -> float:
        """What a turn's fire will be worth, once it is where it wants to be."""
        pose, band = self.pose._replace(shaken=False), helm.fighting_band(self.ship, self.foe)
        return min(self.gunner.volley(self.ship, self.foe, pose, band, freed=True).worth, 1)

    def _score(self, pose: Pose, at: Spot, *, freed: bool = False) -> float:
        return self._gain(pose, at, freed=freed) - self.stake * self._peril(pose, at, freed=freed)

    def _gain(self, pose: Pose, at: Spot, foe: PsiShip | None = None, *, freed: bool = False) -> float:
        foe = foe or self.foe
        return min(self.gunner.fire(self._there(at), foe, pose, freed=freed).worth, 1)

    def _peril(self, pose: Pose, at: Spot, *, freed: bool = False) -> float:
        """The share of itself that it may lose before its next turn, if the nearest foes close and fire."""
        return min(sum(self._danger(one, pose, at, freed=freed) for one in self.threats) * self.exposure, 1)

    def _danger(self, threat: PsiShip, pose: Pose, at: Spot, *, freed: bool = False) -> float:
        there = self._there(at)
        settings, named, band = self.view.settings, threat is self.foe, self.view.band(there, threat)
        edge = self.ship.id in threat.advantage and not (freed and named)
        theirs = Pose(self.gunner.pose(threat, self.ship).figures, advantaged=edge)
        own = pose if named else pose._replace(advantaged=threat.id in self.ship.advantage)
        own = self.gunner.sheltered(own, there, threat)
        closing = 0 if not threat.speed else 2 if pose.stance == "stopped" else 1
        moving = volley(settings, theirs, own, max(band - closing, 0)).worth
        sniping = volley(settings, theirs._replace(stance="stopped"), own, band).worth if threat.static else 0
        if self.gunner.ground.blocked(threat.at, there.at):
            return _FLANKED * moving * bool(threat.speed)
        return max(moving, sniping)

    def _there(self, at: Spot) -> PsiShip:
        """The ship as a move to a spot would leave it."""
        if at not in self._places:
            perch = perch_on(self.view, self.ship, self.host, at) if self.host else None
            self._places[at] = self.ship.but(at=self.host.at if self.host else at, perch=perch)
        return self._places[at]
