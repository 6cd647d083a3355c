"""Picking maneuvers in basic combat."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, tee
from typing import Any, NamedTuple

from game.bots.morale import caution
from game.bots.spaceships.chart import RASH, Chart
from game.bots.spaceships.deck import Deck
from game.bots.spaceships.desperate import can_burn, to_dive_on
from game.bots.spaceships.extras import with_extras
from game.bots.spaceships.motives import Motive, Why
from game.bots.spaceships.repairs import is_mending
from game.bots.spaceships.skimming import best_perch
from game.bots.spaceships.worth import Appraisal, launchers
from game.engine.orders import has_person
from game.engine.ship import ShipId
from game.physics.hulls import Section
from game.rules.common.cover import screened_by
from game.rules.spaceships import gunnery
from game.rules.spaceships.basic import closing
from game.rules.spaceships.basic.battle import DRIFTS, HOLD_COURSE, BasicBattle, ManeuverOrder
from game.rules.spaceships.basic.staging import headed_for
from game.rules.spaceships.cinematic.reversal import REVERSAL
from game.rules.spaceships.flight import is_flown
from game.rules.spaceships.ship import SsShip

# The lead in a Closing contest that is worth paying for, and the deficit at which it is not worth trying.
_LEAD, _FORLORN = 4, -5
# The skill that makes a roll against a drifting ship safe enough.
_SURE = 14
# The most of its delta-V that it burns in a turn. A ship with dry tanks cannot even dodge.
_THRIFT, _HASTE = 0.2, 0.5
# The advantage that a Reversal wins is worth so much off the roll.
_TURNABOUT = 2
# After so many turns of the battle, it will cross a field to get at a foe.
_PATIENCE = 2


class _Idea(NamedTuple):
    order: ManeuverOrder
    motive: Motive


def _idea(why: Why, other: SsShip | None, **order: Any) -> _Idea:
    return _Idea(HOLD_COURSE.but(**order), Motive(why, other))


class BasicPilot:
    def __init__(self, view: BasicBattle, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal
        self.chart, self.deck = Chart(view), Deck(appraisal)
        self.motives: dict[ShipId, Motive] = {}

    def orders(self, ships: Sequence[SsShip]) -> dict[ShipId, ManeuverOrder]:
        """A squadron flies one order, and so stays a formation. Those that cannot keep up fall out."""
        wings: dict[object, list[SsShip]] = defaultdict(list)
        for ship in ships:
            fit = ship.squadron and is_flown(ship) and ship.thrust and not is_mending(ship)
            fit = fit and not (self.deck.home(ship) or to_dive_on(self.appraisal, ship))
            wings[(ship.squadron, ship.hidden, self._is_leaving(ship)) if fit else ship.id].append(ship)
        orders = {}
        for wing in wings.values():
            ideas = chain(self._errands(wing), self._safest_first(wing[0], self._ideas(wing)))
            # The later ideas are seldom needed, and are thought of only then.
            for ship, own in zip(wing, tee(ideas, len(wing)), strict=True):
                problem = partial(closing.maneuver_problem, self.view, ship)
                legal = (one for idea in own for one in self._forms(ship, idea) if not problem(one.order))
                order, motive = next(legal, None) or _idea(Why.ADRIFT, None, maneuver="uncontrolled drift")
                if ward := self._to_guard(ship, order):
                    order, motive = order.but(form_on=ward.id), Motive(Why.GUARD, ward)
                self.motives[ship.id] = Motive(Why.MEND) if is_mending(ship) else motive
                orders[ship.id] = with_extras(self.deck, ship, order, problem)
        return orders

    def _to_guard(self, ship: SsShip, order: ManeuverOrder) -> SsShip | None:
        """Point defense covers only its own formation, so a ship with none joins a threatened ward's."""
        ward = None if ship.squadron or ship.hidden else self.appraisal.to_guard(ship)
        if ward is None or ward.side != ship.side or ward.hidden or order.maneuver in DRIFTS:
            return None
        return None if has_person(self.view, ship) or any(map(self._is_leaving, (ship, ward))) else ward

    def _errands(self, wing: Sequence[SsShip]) -> Iterator[_Idea]:
        """What comes before the fight: a last dive, or a landing. A carrier's escorts stay with it."""
        view, ship = self.view, wing[0]
        if not ship.thrust and self.appraisal.gives_up(ship):
            yield _idea(Why.SURRENDER, None, maneuver="uncontrolled drift", leave="surrender")
        if foe := to_dive_on(self.appraisal, ship):
            won = view.approach(ship, foe)
            if won and won.engaged and won.course == "collision course":
                yield _idea(Why.DIVE, foe, foe=foe.id)
            yield _idea(Why.DIVE, foe, maneuver="dedicated", foe=foe.id, bonus=closing.best_bonus(view, ship))
        elif home := self.deck.home(ship):
            if not view.rendezvoused(ship, home):
                yield _idea(Why.LAND, home, maneuver="closing", foe=home.id)
            yield _idea(Why.LAND, home)
        for carrier in wing:
            for craft in self.deck.inbound(carrier):
                if not craft.thrust:
                    yield _idea(Why.RECOVER, craft, maneuver="closing", foe=craft.id)
                elif view.rendezvoused(craft, carrier):
                    # Any other maneuver would leave the craft behind.
                    yield _idea(Why.RECOVER, craft)

    def _safest_first(self, ship: SsShip, ideas: Iterator[_Idea]) -> Iterator[_Idea]:
        """Maneuvers that would take it through a field come last, unless it must get away or get on."""
        view = self.view
        if not view.fields or view.turn > _PATIENCE or self._is_leaving(ship):
            return ideas

        def is_rash(idea: _Idea) -> bool:
            return self.chart.risk(ship, ship.at, headed_for(view, ship, idea.order)) > RASH

        best = next(ideas)
        if not is_rash(best):
            return chain([best], ideas)
        shirk = Motive(Why.SHIRK)
        # Drifting costs it its dodge, which is worse than any field.
        others = (idea._replace(motive=shirk) for idea in ideas)
        return iter(
            sorted(
                [best, *others], key=lambda idea: idea.order.maneuver == "controlled drift" or is_rash(idea)
            )
        )

    def _forms(self, ship: SsShip, idea: _Idea) -> Iterator[_Idea]:
        """A maneuver against a great ship, with a landing or a hug if either pays; then as it is."""
        view, order = self.view, idea.order
        attacks = order.foe and order.maneuver != "evasive" and not order.strategy
        foe = view.ships[order.foe] if order.foe and attacks else None
        if foe and not view.allied(ship.side, foe.side) and (perch := best_perch(self.appraisal, ship, foe)):
            if perch.landed:
                yield _idea(Why.SHELTER, foe, foe=foe.id, hug=perch)
            # It takes a contest to reach the hull, and another each turn to stay there.
            maneuver = "closing" if order.maneuver == "hold course" else order.maneuver
            bonus = self._affordable([ship], _THRIFT)
            hug = order.but(maneuver=maneuver, bonus=bonus, hug=perch.but(landed=False))
            yield _Idea(hug, Motive(Why.SHELTER, foe))
        yield idea

    def _is_leaving(self, ship: SsShip) -> bool:
        if errand := self.appraisal.aims.errand(ship):
            return errand.kind == "escape"
        # One that cannot fight is safer among its escorts than alone.
        escorted = not ship.batteries and any(mate.armed for mate in self.view.escorts(ship))
        return not escorted and bool(self.appraisal.beaten(ship))

    def _ideas(self, wing: Sequence[SsShip]) -> Iterator[_Idea]:
        """Best first."""
        appraisal = self.appraisal
        leader = max(wing, key=lambda ship: ship.armed)
        foe, errand = appraisal.quarry(leader), appraisal.aims.errand(leader)
        if self._is_leaving(leader) and (foe or errand):
            why, bonus = Why.ERRAND if errand else Why.LEAVE, self._affordable(wing, _HASTE)
            if not any(has_person(self.view, ship) for ship in wing):
                yield _idea(why, None, maneuver="retreat", bonus=bonus)
            yield _idea(why, None, maneuver="evasive", bonus=bonus)
        elif foe and (
            (ward := next(filter(self._is_hunted, wing), None))
            or is_mending(leader)
            or not appraisal.can_fight(leader)
        ):
            motive = (Why.HUNTED, ward) if ward else (Why.UNARMED, foe)
            turned: Section = "rear" if can_burn(appraisal, leader, foe, "plume") else "central"
            if not leader.working("engine") and can_burn(appraisal, leader, foe, "sail"):
                # A sail cannot both push and burn, and it gives too little push to get away.
                yield _idea(Why.SAIL, foe, maneuver="controlled drift", shows="central")
            yield _idea(*motive, maneuver="evasive", bonus=self._affordable(wing, _THRIFT), shows=turned)
        elif foe:
            yield from self._attacks(wing, leader, foe)
        why = Why.ADRIFT if foe else Why.IDLE
        yield _idea(why, None)
        shows = appraisal.best_section(leader, foe) if foe else None
        yield _idea(why, None, maneuver="controlled drift", shows=shows)

    def _is_hunted(self, ship: SsShip) -> bool:
        """A ship that a goal depends on keeps away from missiles, while it has others to fight for it."""
        appraisal = self.appraisal
        return (
            any(ward.id == ship.id for ward in appraisal.wards)
            and any(friend.armed and friend.id != ship.id for friend in appraisal.friends)
            and any(one.kind == "missile" for foe in appraisal.bombers(ship) for one in launchers(foe))
        )

    def _attacks(self, wing: Sequence[SsShip], leader: SsShip, foe: SsShip) -> Iterator[_Idea]:
        view, appraisal = self.view, self.appraisal
        free = min(closing.free_bonus(view, ship) for ship in wing)
        if foe.escaping and leader.temper == "cautious" and foe.id not in appraisal.aims.prizes:
            yield _idea(Why.SPARE, foe, bonus=free)
        order, why = HOLD_COURSE.but(maneuver="closing", foe=foe.id), Why.ATTACK
        if all(closing.can_ambush(view, ship, foe) for ship in wing):
            order, why = order.but(maneuver="ambush"), Why.AMBUSH
        elif not any(one.armed for one in appraisal.foes(leader)):
            order, why = order.but(maneuver="dedicated"), Why.UNOPPOSED
        ours, theirs = closing.closing_checks(view, wing, foe, order)
        most = self._affordable(wing, _HASTE if foe.escaping else _THRIFT / math.sqrt(caution(leader)))
        # Matching the foe's bonus is what lets it engage.
        wanted = max(theirs.target + _LEAD - ours.target, foe.bonus) if theirs else _SURE - ours.target
        lead = ours.target + most - theirs.target if theirs else _LEAD
        forlorn, won = lead <= _FORLORN, view.approach(leader, foe)
        # A person's dodge is not the bot's to give up.
        bold = all(ship.temper == "reckless" and not has_person(view, ship) for ship in wing)
        if bold and why is Why.ATTACK and lead < _LEAD and not (won and won.engaged):
            yield _idea(Why.HEADLONG, foe, maneuver="dedicated", foe=foe.id, bonus=most)
        # To lose a contest to an evading foe is to lose the engagement.
        risky = foe.maneuver == "evasive" and lead < _LEAD
        if theirs and REVERSAL in view.settings.cinematic:
            yield from self._reversals(wing, foe, ours.target + min(max(wanted, free), most), most)
        if (
            won
            and won.engaged
            and not foe.escaping
            and (forlorn or risky)
            and not screened_by(view, leader, foe)
        ):
            yield _idea(Why.HOLD, foe, foe=foe.id, bonus=free)
        if (
            not all(gunnery.covers(one, "front") for one in leader.batteries)
            and view.course(leader, foe) != "neutral"
        ):
            # Closing would turn its best guns away from a foe that is already near.
            shares = appraisal.sections(leader, foe)
            if max(shares.values()) > 2 * shares["front"]:
                side: Section = "central" if shares["central"] >= shares["rear"] else "rear"
                yield _idea(Why.BROADSIDE, foe, maneuver="evasive", foe=foe.id, bonus=free, shows=side)
        yield _Idea(order.but(bonus=free if forlorn else min(max(wanted, free), most)), Motive(why, foe))
        if "airplane-dogfights" in view.settings.cinematic:
            yield _idea(Why.SHAKE, foe, maneuver="evasive", bonus=most, shows="central")

    def _reversals(self, wing: Sequence[SsShip], foe: SsShip, plain: int, most: int) -> Iterator[_Idea]:
        """`plain` is its skill for ordinary Closing. It has the foe's bonus for nothing."""
        view = self.view
        bonus = most if most > foe.bonus else min(closing.free_bonus(view, ship) for ship in wing)
        idea = _idea(Why.REVERSE, foe, maneuver="closing", strategy=REVERSAL, foe=foe.id, bonus=bonus)
        if not any(closing.maneuver_problem(view, ship, idea.order) for ship in wing):
            ours, _ = closing.closing_checks(view, wing, foe, idea.order)
            if ours.target + _TURNABOUT >= plain:
                yield idea

    def _affordable(self, wing: Sequence[SsShip], share: float) -> int:
        """The best bonus that costs no ship more than a share of its delta-V."""
        view = self.view
        return min(
            min(
                closing.best_bonus(view, ship),
                closing.free_bonus(view, ship) + int(ship.delta_v * share / view.acceleration[1]),
            )
            for ship in wing
        )
