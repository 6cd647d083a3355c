"""Picking where to be and which way to face in tactical combat."""

from collections.abc import Sequence
from functools import partial

from game.bots.spaceships.chart import Chart
from game.bots.spaceships.deck import Deck
from game.bots.spaceships.desperate import can_burn, to_dive_on
from game.bots.spaceships.extras import with_extras
from game.bots.spaceships.helm import CRUISE, Station, burns, plus, spare_shift, swerves, wanted_shift
from game.bots.spaceships.skimming import perch_on
from game.bots.spaceships.worth import Appraisal, is_point_defense, ready
from game.engine.ship import ShipId
from game.physics.hulls import Section
from game.rules.spaceships.cinematic.hugging import near_enough
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical import vectors
from game.rules.spaceships.tactical.battle import PilotOrder, TacticalBattle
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


class TacticalPilot:
    def __init__(self, view: TacticalBattle, appraisal: Appraisal) -> None:
        self.view, self.appraisal = view, appraisal
        self.chart, self.deck = Chart(view), Deck(appraisal)
        self._given: dict[ShipId, PilotOrder] = {}

    def orders(self, ships: Sequence[SsShip]) -> dict[ShipId, PilotOrder]:
        """Wards first, so that an escort in the same squadron can match their burns."""
        wards = {ward.id for ward in self.appraisal.wards}
        for ship in sorted(ships, key=lambda ship: ship.id not in wards):
            self._given[ship.id] = self._order(ship)
        return self._given

    def _order(self, ship: SsShip) -> PilotOrder:
        view, appraisal = self.view, self.appraisal
        foe, errand = appraisal.quarry(ship), appraisal.aims.errand(ship)
        leaving = errand.kind == "escape" if errand else foe is not None and appraisal.is_beaten(ship)
        # One that can no longer steer would otherwise coast on for ever.
        stranded = foe and not errand and spare_shift(view, ship) < _DEAD_BAND and not ship.free_thrust
        problem = partial(vectors.piloting_problem, view, ship)
        home, victim = self.deck.home(ship), to_dive_on(appraisal, ship)
        if (leaving or stranded) and not (home or victim) and not problem(PilotOrder(leave="withdraw")):
            return PilotOrder(leave="withdraw")
        perch = None if home or victim or leaving or errand else perch_on(appraisal, ship, foe)
        if victim:
            station = _alongside(victim)._replace(slack=_SAFE, top_speed=_SAFE)
        elif home:
            station = _alongside(home)
        elif foe and perch:
            station = _alongside(foe)._replace(holds=False)
        elif errand and errand.at:
            station = Station(errand.at, slack=errand.radius)
        elif foe is None:
            station = Station(ship.at)
        elif leaving:
            station = self._flight(ship)
        else:
            station = self._deck_post(ship) or self._guard_post(ship) or self._firing_post(ship, foe)
        if home and view.rendezvoused(ship, home):
            # It cannot thrust and land.
            station = Station(ship.counter, ship.vector, holds=True)
        order = self._steer(ship, self.chart.way_round(ship, station), foe)
        if foe and perch and near_enough(view, ship, foe):
            forms = (order.but(hug=perch, thrust=ORIGIN),) * perch.landed
            forms += (order.but(hug=perch.but(landed=False)),)
            order = next((form for form in forms if not problem(form)), order)
        order = order.but(reinforce=self._screen(ship, order))
        return with_extras(self.deck, ship.but(vector=plus(ship.vector, order.thrust)), order, problem)

    def _deck_post(self, carrier: SsShip) -> Station | None:
        """It holds its course for craft that are coming in, and goes to fetch one that cannot."""
        craft = self.deck.inbound(carrier)
        adrift = next((ship for ship in craft if spare_shift(self.view, ship) < _DEAD_BAND), None)
        if adrift:
            return _alongside(adrift)
        return _alongside(carrier) if craft else None

    def _flight(self, ship: SsShip) -> Station:
        grid, nearest = self.view.grid, self.appraisal.foes(ship)[0]
        away = grid.ahead(ship.at, grid.bearing(nearest.at, ship.at), self.view.settings.withdraw_range)
        return Station(away, slack=self.view.settings.withdraw_range, top_speed=2 * CRUISE)

    def _guard_post(self, ship: SsShip) -> Station | None:
        """Point defense covers only its own hex, so it flies with a ward that warheads threaten."""
        wards = self.appraisal.wards
        if not any(map(is_point_defense, ready(ship))) or any(ward.id == ship.id for ward in wards):
            return None
        sought = {salvo.target for salvo in self.view.salvos.values()}
        ward = next((ward for ward in wards if ward.id in sought or self.appraisal.bombers(ward)), None)
        if ward is None:
            return None
        vector = plus(ward.vector, self._given[ward.id].thrust) if ward.id in self._given else ward.vector
        return Station(plus(ward.at, vector), vector, holds=True)

    def _firing_post(self, ship: SsShip, foe: SsShip) -> Station:
        view, grid, guns = self.view, self.view.grid, ready(ship)
        reach: float = _STANDOFF if guns else _SAFE
        if guns and not ship.launch_rate and not any(gun.kind == "missile" for gun in guns):
            table = view.tables.reach_hexes
            full = max(table[min(gun.reach, len(table) - 1)][0] for gun in guns) / view.shrink
            reach = min(_KNIFE, full)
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
        if len(self.appraisal.friends) > 3 * len(self.appraisal.aims.foes) + 3 or foe.hp < ship.hp:
            return 0
        apart = [
            (turn_between(grid.bearing(foe.at, friend.at), bearing), friend.id < ship.id)
            for friend in self.appraisal.friends[:8]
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

        most = vectors.most_shift(view, ship)
        close = self.chart.has_terrain(ship.at, 7 * grid.distance(ORIGIN, ship.vector) + 7 * most)
        # A ship with guns has better things to point at a foe.
        burned = [] if ready(ship) else self.appraisal.foes(ship)
        burned = [one for one in burned if can_burn(self.appraisal, ship, one, "plume")]

        def danger(thrust: Spot) -> float:
            return _SHIP * self.chart.peril(ship, plus(ship.vector, thrust), most)

        def scorches(order: PilotOrder) -> bool:
            turned = ship.but(facing=ship.facing if order.facing is None else order.facing)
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
        return next(legal, PilotOrder())

    def _screen(self, ship: SsShip, order: PilotOrder) -> Section | None:
        """Doubled on one section only when every foe that is near will see that one."""
        if not any(screen.adjustable for screen in ship.working("force screen")):
            return None
        view, facing = self.view, ship.facing if order.facing is None else order.facing
        foes = (foe for foe in self.appraisal.foes(ship) if foe.armed)
        seen = {view.section_facing(facing, view.grid.bearing(ship.at, foe.at)) for foe in foes}
        return seen.pop() if len(seen) == 1 else None


def _alongside(other: SsShip) -> Station:
    return Station(other.counter, other.vector, holds=True)


def _is_opening(view: TacticalBattle, ship: SsShip, foe: SsShip) -> bool:
    """Whether a foe that is already far off is heading farther."""
    distance = view.grid.distance
    return _SAFE < distance(ship.at, foe.at) < distance(ship.at, foe.counter)
