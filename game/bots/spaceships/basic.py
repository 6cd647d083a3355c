"""Picking maneuvers in basic combat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from game.bots.spaceships.chart import RASH, Chart
from game.bots.spaceships.deck import Deck
from game.bots.spaceships.desperate import can_burn, to_dive_on
from game.bots.spaceships.extras import with_extras
from game.bots.spaceships.skimming import perch_on
from game.bots.spaceships.worth import Appraisal, launchers
from game.engine.ship import ShipId
from game.physics.hulls import Section
from game.rules.common.cover import screened_by
from game.rules.spaceships.basic import closing
from game.rules.spaceships.basic.battle import BasicBattle, ManeuverOrder
from game.rules.spaceships.basic.staging import headed_for
from game.rules.spaceships.cinematic.reversal import REVERSAL
from game.rules.spaceships.ship import SsShip

# The lead in a Closing contest that is worth paying for, and the deficit at which it is not worth trying.
_LEAD, _FORLORN = 4, -5
# The skill that makes a roll against a drifting ship safe enough.
_SURE = 14
# The most of its delta-V that it burns in a turn. A ship with dry tanks cannot even dodge.
_THRIFT, _HASTE = 0.2, 0.5
# The advantage that a Reversal wins is worth so much off the roll.
_TURNABOUT = 2
# After so many turns in which nothing has happened, it will cross a field to get at a foe.
_PATIENCE = 2


class BasicPilot:
    def __init__(self, view: BasicBattle, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal
        self.chart, self.deck = Chart(view), Deck(appraisal)

    def orders(self, ships: Sequence[SsShip]) -> dict[ShipId, ManeuverOrder]:
        """A squadron flies one order, and so stays a formation. Those that cannot keep up fall out."""
        wings: dict[object, list[SsShip]] = defaultdict(list)
        for ship in ships:
            apart = self.deck.home(ship) or to_dive_on(self.appraisal, ship)
            fit = ship.squadron and ship.controlled and ship.thrust and not apart
            wings[(ship.squadron, ship.hidden, self._is_leaving(ship)) if fit else ship.id].append(ship)
        orders = {}
        for wing in wings.values():
            ideas = [*self._errands(wing), *self._safest_first(wing[0], list(self._ideas(wing)))]
            for ship in wing:
                problem = partial(closing.maneuver_problem, self.view, ship)
                legal = (one for idea in ideas for one in self._forms(ship, idea) if not problem(one))
                order = next(legal, ManeuverOrder(maneuver="uncontrolled drift"))
                orders[ship.id] = with_extras(self.deck, ship, order, problem)
        return orders

    def _errands(self, wing: Sequence[SsShip]) -> Iterator[ManeuverOrder]:
        """What comes before the fight: a last dive, or a landing. A carrier's escorts stay with it."""
        view, ship = self.view, wing[0]
        if foe := to_dive_on(self.appraisal, ship):
            won = view.approach(ship, foe)
            if won and won.engaged and won.course == "collision course":
                yield ManeuverOrder(maneuver="hold course", foe=foe.id)
            yield ManeuverOrder(maneuver="dedicated", foe=foe.id, bonus=closing.best_bonus(view, ship))
        elif home := self.deck.home(ship):
            if not view.rendezvoused(ship, home):
                yield ManeuverOrder(maneuver="closing", foe=home.id)
            yield ManeuverOrder(maneuver="hold course")
        for carrier in wing:
            for craft in self.deck.inbound(carrier):
                if not craft.thrust:
                    yield ManeuverOrder(maneuver="closing", foe=craft.id)
                elif view.rendezvoused(craft, carrier):
                    # Any other maneuver would leave the craft behind.
                    yield ManeuverOrder(maneuver="hold course")

    def _safest_first(self, ship: SsShip, ideas: list[ManeuverOrder]) -> list[ManeuverOrder]:
        """Maneuvers that would take it through a field come last, unless it must get away or get on."""
        view = self.view
        restless = view.turn - view.eventful_turn > _PATIENCE
        if not view.fields or restless or self._is_leaving(ship):
            return ideas

        def is_rash(idea: ManeuverOrder) -> bool:
            return self.chart.risk(ship, ship.at, headed_for(view, ship, idea)) > RASH

        if not is_rash(ideas[0]):
            return ideas
        # Drifting costs it its dodge, which is worse than any field.
        return sorted(ideas, key=lambda idea: idea.maneuver == "controlled drift" or is_rash(idea))

    def _forms(self, ship: SsShip, idea: ManeuverOrder) -> Iterator[ManeuverOrder]:
        """A maneuver against a great ship, with a landing or a hug if either pays; then as it is."""
        view = self.view
        attacks = idea.foe and idea.maneuver != "evasive" and not idea.strategy
        foe = view.ships[idea.foe] if idea.foe and attacks else None
        if foe and not view.allied(ship.side, foe.side) and (perch := perch_on(self.appraisal, ship, foe)):
            if perch.landed:
                yield ManeuverOrder(maneuver="hold course", foe=foe.id, hug=perch)
            # It takes a contest to reach the hull, and another each turn to stay there.
            maneuver = "closing" if idea.maneuver == "hold course" else idea.maneuver
            bonus = self._affordable([ship], _THRIFT)
            yield idea.but(maneuver=maneuver, bonus=bonus, hug=perch.but(landed=False))
        yield idea

    def _is_leaving(self, ship: SsShip) -> bool:
        if errand := self.appraisal.aims.errand(ship):
            return errand.kind == "escape"
        # One that cannot fight is safer among its escorts than alone.
        escorted = not ship.batteries and any(mate.armed for mate in self.view.escorts(ship))
        return not escorted and self.appraisal.is_beaten(ship)

    def _ideas(self, wing: Sequence[SsShip]) -> Iterator[ManeuverOrder]:
        """Best first."""
        appraisal = self.appraisal
        leader = max(wing, key=lambda ship: ship.armed)
        foe = appraisal.quarry(leader)
        if self._is_leaving(leader) and (foe or appraisal.aims.errand(leader)):
            bonus = self._affordable(wing, _HASTE)
            yield ManeuverOrder(maneuver="retreat", bonus=bonus)
            yield ManeuverOrder(maneuver="evasive", bonus=bonus)
        elif foe and (not appraisal.can_fight(leader) or any(map(self._is_hunted, wing))):
            turned: Section = "rear" if can_burn(appraisal, leader, foe, "plume") else "central"
            if not leader.working("engine") and can_burn(appraisal, leader, foe, "sail"):
                # A sail cannot both push and burn, and it gives too little push to get away.
                yield ManeuverOrder(maneuver="controlled drift", shows="central")
            yield ManeuverOrder(maneuver="evasive", bonus=self._affordable(wing, _THRIFT), shows=turned)
        elif foe:
            yield from self._attacks(wing, leader, foe)
        yield ManeuverOrder(maneuver="hold course")
        shows = appraisal.best_section(leader, foe) if foe else None
        yield ManeuverOrder(maneuver="controlled drift", shows=shows)

    def _is_hunted(self, ship: SsShip) -> bool:
        """A ship that a goal depends on keeps away from missiles, while it has others to fight for it."""
        appraisal = self.appraisal
        return (
            any(ward.id == ship.id for ward in appraisal.wards)
            and any(friend.armed and friend.id != ship.id for friend in appraisal.friends)
            and any(one.kind == "missile" for foe in appraisal.bombers(ship) for one in launchers(foe))
        )

    def _attacks(self, wing: Sequence[SsShip], leader: SsShip, foe: SsShip) -> Iterator[ManeuverOrder]:
        view, appraisal = self.view, self.appraisal
        order = ManeuverOrder(maneuver="closing", foe=foe.id)
        if all(closing.can_ambush(view, ship, foe) for ship in wing):
            order = order.but(maneuver="ambush")
        elif not any(one.armed for one in appraisal.foes(leader)):
            # With nobody to shoot back, it has no use for its dodge.
            order = order.but(maneuver="dedicated")
        ours, theirs = closing.closing_checks(view, wing, foe, order)
        most = self._affordable(wing, _HASTE if foe.escaping else _THRIFT)
        # Matching the foe's bonus is what lets it engage.
        wanted = max(theirs.target + _LEAD - ours.target, foe.bonus) if theirs else _SURE - ours.target
        free = min(closing.free_bonus(view, ship) for ship in wing)
        forlorn = theirs is not None and ours.target + most - theirs.target <= _FORLORN
        won = view.approach(leader, foe)
        # To lose a contest to an evading foe is to lose the engagement.
        risky = (
            theirs is not None and foe.maneuver == "evasive" and ours.target + most < theirs.target + _LEAD
        )
        if theirs and REVERSAL in view.settings.cinematic:
            yield from self._reversals(wing, foe, ours.target + min(max(wanted, free), most), most)
        clear = not screened_by(view, leader, foe)
        if won and won.engaged and not foe.escaping and clear and (forlorn or risky):
            yield ManeuverOrder(maneuver="hold course", foe=foe.id, bonus=free)
        if appraisal.best_section(leader, foe) != "front" and view.course(leader, foe) != "neutral":
            # Closing would turn its best guns away from a foe that is already near.
            shares = appraisal.sections(leader, foe)
            if max(shares.values()) > 2 * shares["front"]:
                side: Section = "central" if shares["central"] >= shares["rear"] else "rear"
                yield ManeuverOrder(maneuver="evasive", foe=foe.id, bonus=free, shows=side)
        yield order.but(bonus=free if forlorn else min(max(wanted, free), most))
        if "airplane-dogfights" in view.settings.cinematic and closing.maneuver_problem(view, leader, order):
            # The foe is on its tail, and must be shaken off.
            yield ManeuverOrder(maneuver="evasive", bonus=most, shows="central")

    def _reversals(
        self, wing: Sequence[SsShip], foe: SsShip, plain: int, most: int
    ) -> Iterator[ManeuverOrder]:
        """`plain` is its skill for ordinary Closing. It has the foe's bonus for nothing."""
        view = self.view
        bonus = most if most > foe.bonus else min(closing.free_bonus(view, ship) for ship in wing)
        order = ManeuverOrder(maneuver="closing", strategy=REVERSAL, foe=foe.id, bonus=bonus)
        if not any(closing.maneuver_problem(view, ship, order) for ship in wing):
            ours, _ = closing.closing_checks(view, wing, foe, order)
            if ours.target + _TURNABOUT >= plain:
                yield order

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
