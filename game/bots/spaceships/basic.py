"""Picking maneuvers in basic combat."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from game.bots.spaceships.worth import Appraisal, launchers
from game.engine.ship import ShipId
from game.physics.hulls import Section
from game.rules.spaceships.basic import closing
from game.rules.spaceships.basic.battle import BasicBattle, ManeuverOrder
from game.rules.spaceships.ship import SsShip

# The lead in a Closing contest that is worth paying for, and the deficit at which it is not worth trying.
_LEAD, _FORLORN = 4, -5
# The skill that makes a roll against a drifting ship safe enough.
_SURE = 14
# The most of its delta-V that it burns in a turn. A ship with dry tanks cannot even dodge.
_THRIFT, _HASTE = 0.2, 0.5


class BasicPilot:
    def __init__(self, view: BasicBattle, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal

    def orders(self, ships: Sequence[SsShip]) -> dict[ShipId, ManeuverOrder]:
        """A squadron flies one order, and so stays a formation. Those that cannot keep up fall out."""
        wings: dict[object, list[SsShip]] = defaultdict(list)
        for ship in ships:
            fit = ship.squadron and ship.controlled and ship.thrust
            wings[(ship.squadron, ship.hidden, self._is_leaving(ship)) if fit else ship.id].append(ship)
        orders = {}
        for wing in wings.values():
            ideas = list(self._ideas(wing))
            for ship in wing:
                legal = (idea for idea in ideas if not closing.maneuver_problem(self.view, ship, idea))
                order = next(legal, ManeuverOrder(maneuver="uncontrolled drift"))
                orders[ship.id] = order.but(launch=self.appraisal.to_launch(ship))
        return orders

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
        elif foe and (not leader.armed or any(map(self._is_hunted, wing))):
            yield ManeuverOrder(maneuver="evasive", bonus=self._affordable(wing, _THRIFT), shows="central")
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
        if won and won.engaged and not foe.escaping and (forlorn or risky):
            yield ManeuverOrder(maneuver="hold course", foe=foe.id, bonus=free)
        if appraisal.best_section(leader, foe) != "front" and view.course(leader, foe) != "neutral":
            # Closing would turn its best guns away from a foe that is already near.
            shares = appraisal.sections(leader, foe)
            if max(shares.values()) > 2 * shares["front"]:
                side: Section = "central" if shares["central"] >= shares["rear"] else "rear"
                yield ManeuverOrder(maneuver="evasive", foe=foe.id, bonus=free, shows=side)
        yield order.but(bonus=free if forlorn else min(max(wanted, free), most))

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
