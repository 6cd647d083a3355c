"""Picking where to be and which way to face in tactical combat."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice
from statistics import fmean

from game.bots.morale import caution
from game.bots.spaceships.chart import Chart
from game.bots.spaceships.deck import Deck
from game.bots.spaceships.desperate import can_burn, to_dive_on
from game.bots.spaceships.extras import with_extras
from game.bots.spaceships.helm import CRUISE, Station, burns, plus, spare_shift, swerves, wanted_shift
from game.bots.spaceships.motives import Motive, Why
from game.bots.spaceships.repairs import is_mending
from game.bots.spaceships.skimming import best_perch
from game.bots.spaceships.worth import Appraisal, ready
from game.engine.orders import has_person
from game.engine.ship import Perch, ShipId
from game.physics.hulls import Section
from game.rules.spaceships.cinematic.hugging import near_enough
from game.rules.spaceships.flight import is_flown
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical import vectors
from game.rules.spaceships.tactical.battle import COAST, PilotOrder, TacticalBattle
from game.rules.spaceships.tactical.vectors import ORIGIN
from game.space.grid import Spot, turn_between

# In hexes: the range at which it fights with beams and with missiles, and that which it keeps when unarmed.
_KNIFE, _STANDOFF, _SAFE = 4, 8, 16
_ELBOW_ROOM = 2
# In hexes of missed shift: what a turn of all its fire is worth, and a burn point.
_FIRE, _FUEL = 2, 0.25
# Likewise: the whole ship, staked on the terrain; and a turn of its drive plume on a foe.
_SHIP, _PLUME = 100, 2.5
# A correction smaller than this is not worth lighting the drive for.
_DEAD_BAND = 0.2
# Two friends try to come at a foe from this many degrees apart, and swing so far a turn to do it.
_PINCER, _SWING = 150, 40
_OFF_THE_BOW: dict[Section, tuple[int, ...]] = {"front": (0,), "central": (75, -75), "rear": (180,)}
_WITHDRAW = PilotOrder.model_construct(leave="withdraw")


class TacticalPilot:
    def __init__(self, view: TacticalBattle, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal
        self.chart, self.deck = Chart(view), Deck(appraisal)
        self._given: dict[ShipId, PilotOrder] = {}
        self.motives: dict[ShipId, Motive] = {}
        # Those whose burn is for the terrain's sake.
        self._swerved: set[ShipId] = set()

    def orders(self, ships: Sequence[SsShip]) -> dict[ShipId, PilotOrder]:
        """Wards first, so that an escort in the same squadron can match their burns."""
        wards = {ward.id for ward in self.appraisal.wards}
        for ship in sorted(ships, key=lambda ship: ship.id not in wards):
            self._given[ship.id], self.motives[ship.id] = self._order(ship)
        return self._given

    def _order(self, ship: SsShip) -> tuple[PilotOrder, Motive]:
        view, appraisal = self.view, self.appraisal
        foe, problem = appraisal.quarry(ship), partial(vectors.piloting_problem, view, ship)
        station, motive, perch = self._purpose(ship, foe)
        stranded = not ship.free_thrust and spare_shift(view, ship) < _DEAD_BAND
        if motive.why not in (Why.DIVE, Why.LAND) and not has_person(view, ship):
            errand = appraisal.aims.errand(ship)
            leaving = errand.kind == "escape" if errand else motive.why is Why.LEAVE
            # One that can no longer steer would otherwise coast on for ever.
            if (leaving or (stranded and foe and not errand)) and not problem(_WITHDRAW):
                return _WITHDRAW, motive if leaving else Motive(Why.STRANDED)
            if leaving and stranded and appraisal.gives_up(ship):
                return PilotOrder(leave="surrender"), Motive(Why.SURRENDER)
        order = self._steer(ship, self.chart.way_round(ship, station), foe)
        if foe and perch and near_enough(view, ship, foe):
            forms = (order.but(hug=perch, thrust=ORIGIN),) * perch.landed
            forms += (order.but(hug=perch.but(landed=False)),)
            order = next((form for form in forms if not problem(form)), order)
        order = order.but(reinforce=self._screen(ship, order))
        order = with_extras(self.deck, ship.but(vector=plus(ship.vector, order.thrust)), order, problem)
        if is_mending(ship):
            return order, Motive(Why.MEND)
        return order, Motive(Why.SWERVE) if ship.id in self._swerved else motive if is_flown(
            ship
        ) else Motive(Why.ADRIFT)

    def _purpose(self, ship: SsShip, foe: SsShip | None) -> tuple[Station, Motive, Perch | None]:
        """Where it wants to be and why, with the place on a foe's hull if that is what it is after."""
        appraisal, errand = self.appraisal, self.appraisal.aims.errand(ship)
        if victim := to_dive_on(appraisal, ship):
            return _alongside(victim)._replace(slack=_SAFE, top_speed=_SAFE), Motive(Why.DIVE, victim), None
        if home := self.deck.home(ship):
            # It cannot thrust and land.
            return (
                _alongside(ship if self.view.rendezvoused(ship, home) else home),
                Motive(Why.LAND, home),
                None,
            )
        if errand and errand.at:
            return Station(errand.at, slack=errand.radius), Motive(Why.ERRAND), None
        if foe is None:
            return Station(ship.at), Motive(Why.ERRAND if errand else Why.IDLE), None
        if errand.kind == "escape" if errand else appraisal.beaten(ship):
            return self._flight(ship), Motive(Why.ERRAND if errand else Why.LEAVE), None
        if not errand and (perch := best_perch(appraisal, ship, foe)):
            return _alongside(foe)._replace(holds=False), Motive(Why.SHELTER, foe), perch
        if craft := self.deck.inbound(ship):
            # It holds its course for craft that are coming in, and goes to fetch one that cannot.
            adrift = next((one for one in craft if spare_shift(self.view, one) < _DEAD_BAND), None)
            return _alongside(adrift or ship), Motive(Why.RECOVER, adrift or craft[0]), None
        if ward := appraisal.to_guard(ship):
            vector = plus(ward.vector, self._given[ward.id].thrust) if ward.id in self._given else ward.vector
            return Station(plus(ward.at, vector), vector, holds=True), Motive(Why.GUARD, ward), None
        return self._firing_post(ship, foe), Motive(Why.ATTACK if ready(ship) else Why.UNARMED, foe), None

    def _flight(self, ship: SsShip) -> Station:
        """Away from the foes that can shoot, as fast as it can: it will never have to stop."""
        grid, far, foes = self.view.grid, self.view.settings.withdraw_range, self.appraisal.foes(ship)
        foes = [foe for foe in foes if foe.armed] or foes
        middle = (fmean(foe.at[0] for foe in foes), fmean(foe.at[1] for foe in foes))
        # To turn back would only keep it among them for longer.
        away = grid.bearing(middle, plus(ship.at, ship.vector, 2))
        return Station(grid.ahead(ship.at, away, far), slack=10 * far, top_speed=far / 2, holds=True)

    def _firing_post(self, ship: SsShip, foe: SsShip) -> Station:
        view, grid, guns = self.view, self.view.grid, ready(ship)
        wary = math.sqrt(caution(ship))
        reach = _STANDOFF * wary if guns else _SAFE
        if guns and not ship.launch_rate and not any(gun.kind == "missile" for gun in guns):
            table = view.tables.reach_hexes
            full = max(table[min(gun.reach, len(table) - 1)][0] for gun in guns) / view.shrink
            reach = min(_KNIFE * wary, full)
        if not guns and not grid.within(ship.at, foe.counter, reach):
            return Station(ship.at)
        if guns:
            # If it backed away from a foe that wants to be nearer, the two would never stop.
            reach = min(reach, max(grid.distance(ship.at, foe.at), _ELBOW_ROOM))
        # Two ships that each matched the other's velocity would drift off together. So it matches only a foe
        # that will not or cannot come to it, and leads any other by half.
        aims = self.appraisal.aims
        runs = guns and (not foe.armed or not foe.thrust or aims.errand(foe) or _is_opening(view, ship, foe))
        mark, bearing = plus(foe.at, foe.vector, 1 if runs else 0.5), grid.bearing(foe.at, ship.at)
        post = self.chart.vantage(ship, foe, mark, bearing + self._swing(ship, foe, bearing), reach)
        # It lets a fugitive go, rather than be drawn off the map; but not one that wins by getting away.
        pace = foe.vector if aims.errand(foe) else grid.toward(ORIGIN, foe.vector, CRUISE)
        return Station(post, pace if runs else ORIGIN)

    def _swing(self, ship: SsShip, foe: SsShip, bearing: float) -> float:
        """Away from the friend that is most in line with it, so that the foe cannot face them both."""
        grid = self.view.grid
        if len(self.appraisal.friend_ids) > 3 * len(self.appraisal.aims.foe_ids) + 3 or foe.hp < ship.hp:
            return 0
        apart = [
            (turn_between(grid.bearing(foe.at, friend.at), bearing), friend.id < ship.id)
            for friend in islice(self.appraisal.friends, 8)
            if friend.id != ship.id and friend.armed
        ]
        angle, junior = min(apart, key=lambda pair: abs(pair[0]), default=(180, False))
        return 0 if abs(angle) >= _PINCER else _SWING if (angle, junior) > (0, False) else -_SWING

    def _steer(self, ship: SsShip, station: Station, foe: SsShip | None) -> PilotOrder:
        """Guns fire before ships move, so a burn that turns them away must be worth the lost shot."""
        view, grid = self.view, self.view.grid
        shift = wanted_shift(view, ship, station)
        shift = (
            ORIGIN
            if grid.within(ORIGIN, shift, _DEAD_BAND * min(ship.thrust * view.rating_per_g, 1))
            else shift
        )
        facing, bearing, shares = ship.facing, 0.0, {}
        if foe and ship.armed:
            bearing = grid.bearing(ship.at, foe.at)
            turns = [bearing + off for off in _OFF_THE_BOW[self.appraisal.best_section(ship, foe)]]
            push = ship.facing if shift == ORIGIN else grid.bearing(ORIGIN, shift)
            facing = vectors.turned_toward(
                view, ship, min(turns, key=lambda one: abs(turn_between(push, one)))
            )
            if any(one.kind != "beam" or view.beam_reach(ship, one, foe) for one in ready(ship)):
                shares = self.appraisal.sections(ship, foe)
        # A weak drive changes little in a turn, and must not always lose to the guns.
        fire = 0 if station.holds else _FIRE * min(vectors.thrust_rating(view, ship) / 3, 1)
        # The cautious will give up a shot to keep their distance.
        fire /= max(math.sqrt(caution(ship)), 1)

        most = vectors.most_shift(view, ship)
        close = self.chart.has_terrain(ship.at, 7 * grid.distance(ORIGIN, ship.vector) + 7 * most)
        # A ship with guns has better things to point at a foe.
        burned = [] if ready(ship) else self.appraisal.foes(ship)
        burned = [one for one in burned if can_burn(self.appraisal, ship, one, "plume")]

        def danger(thrust: Spot) -> float:
            return _SHIP * self.chart.peril(ship, plus(ship.vector, thrust), most)

        def scorches(order: PilotOrder) -> bool:
            turned = ship.but(facing=order.facing_of(ship))
            return grid.distance(ORIGIN, order.thrust) >= 1 and any(
                view.all_bear(ship, one) or view.section_toward(turned, one) == "rear" for one in burned
            )

        thrusts = list(dict.fromkeys(burns(view, ship, shift, facing)))
        dangers = {thrust: danger(thrust) for thrust in thrusts} if close else {}
        if any(dangers.values()):
            dangers |= {thrust: danger(thrust) for thrust in swerves(view, most)}
        elif burned:
            gentle = swerves(view, min(most, spare_shift(view, ship), 1.01))
            dangers |= {thrust: danger(thrust) if close else 0 for thrust in gentle}

        def cost(order: PilotOrder) -> float:
            section = view.section_facing(facing if order.facing is None else order.facing, bearing)
            missed = grid.distance(ORIGIN, plus(shift, order.thrust, -1))
            # Squared, so that the further it falls behind, the more it will give up to catch up.
            return (
                missed
                + missed**2 / 8
                + _FUEL * vectors.burn_for(view, ship, order.thrust)
                - fire * shares.get(section, 0)
                - _PLUME * bool(burned and scorches(order))
                + dangers.get(order.thrust, 0)
            )

        orders = [
            PilotOrder(
                foe=foe.id if foe else None,
                thrust=thrust,
                facing=vectors.facing_for(
                    view, ship, thrust, grid.square_up(grid.bearing(ORIGIN, thrust)) if burned else facing
                ),
            )
            for thrust in dict.fromkeys((*thrusts, *dangers))
        ]
        legal = (
            order for order in sorted(orders, key=cost) if not vectors.piloting_problem(view, ship, order)
        )
        best = next(legal, COAST)
        if best.thrust not in thrusts and any(dangers.values()):
            self._swerved.add(ship.id)
        return best

    def _screen(self, ship: SsShip, order: PilotOrder) -> Section | None:
        """Doubled on one section only when every foe that is near will see that one."""
        if not any(screen.adjustable for screen in ship.working("force screen")):
            return None
        view, facing = self.view, order.facing_of(ship)
        foes = (foe for foe in self.appraisal.foes(ship) if foe.armed)
        seen = {view.section_facing(facing, view.grid.bearing(ship.at, foe.at)) for foe in foes}
        return seen.pop() if len(seen) == 1 else None


def _alongside(other: SsShip) -> Station:
    return Station(other.counter, other.vector, holds=True)


def _is_opening(view: TacticalBattle, ship: SsShip, foe: SsShip) -> bool:
    """Whether a foe that is already far off is heading farther."""
    distance = view.grid.distance
    return _SAFE < distance(ship.at, foe.at) < distance(ship.at, foe.counter)
