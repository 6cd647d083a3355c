"""Choosing between a Move, a Stunt and a Stop, by what each is worth."""

from collections.abc import Callable

from game.bots.psi_wars.gunner import Gunner
from game.engine.odds import chance
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import BANDS, EXTREME, MoveOrder, PsiBattle
from game.rules.psi_wars.forecasts import stunt_odds
from game.rules.psi_wars.gunnery import reach_at
from game.rules.psi_wars.ship import PsiShip
from game.space.grid import Spot

# In ships: what a wreck costs beyond the lost attacks, and what slipping a pursuer is worth.
_WRECK = 0.6
_GETAWAY = 0.25
# A certain wipeout is worth a detour of this many hexes.
_DREAD = 8
# Any nearer gains nothing, and crowds the map.
_KNIFE_RANGE = 3
_THREATS_WEIGHED = 3


class Pilot:
    def __init__(self, view: PsiBattle, gunner: Gunner, slot: int) -> None:
        self.view, self.gunner, self.aims = view, gunner, gunner.aims
        # How many ships share the turn, and so share whatever fire comes back.
        self._slot = slot
        self._lead: tuple[PsiShip, MoveOrder] | None = None

    def order(self, ship: PsiShip) -> MoveOrder:
        if not ship.speed or (ship.hidden and not self.gunner.springs_ambush(ship)):
            return MoveOrder(maneuver="stop" if not ship.speed else "move")
        if wingman := self._as_wingman(ship):
            return wingman
        errand = self.aims.errand(ship)
        if errand and errand.at:
            goal = errand.at
            order = self._run(ship, lambda spot: self.view.grid.distance(spot, goal))
        elif errand or not ship.armed:
            order = self._flee(ship, leaves=errand is None or errand.kind == "escape")
        else:
            order = self._fight(ship)
        self._lead = self._lead or (None if ship.majors or errand or not ship.armed else (ship, order))
        return order

    def _as_wingman(self, ship: PsiShip) -> MoveOrder | None:
        """A minor ship does as its leader does, from its own place."""
        if self._lead is None or ship.majors or not ship.armed or self.aims.errand(ship):
            return None
        order = self._lead[1]
        if order.foe and order.maneuver != "stop":
            order = order.but(to=self._approach(ship, self.view.ships[order.foe]))
        return None if not order.foe or piloting.move_problem(self.view, ship, order) else order

    def _fight(self, ship: PsiShip) -> MoveOrder:
        view, firepower = self.view, self.gunner.firepower
        foe = self._prey(ship)
        if foe is None:
            return MoveOrder()
        ship = ship.but(all_out="no")
        to = self._approach(ship, foe)
        moving = ship.but(at=to, stance="moving")
        steady = firepower(moving, foe)
        terrain = self._terrain_risk(ship, to)
        plans = [(steady - terrain * (_WRECK / 2 + 2 * steady), MoveOrder(foe=foe.id, to=to))]

        peril = self._peril(ship)
        still = firepower(ship.but(stance="stopped"), foe)
        # Stopping gives up the dodge; and a ship that is out of range has to get there some time.
        dodge = max(ship.pilot.skill("piloting") // 2 + ship.handling - 4, 0) / 8
        worth = (
            still - peril * dodge * 2 - (0.1 * (1 - still) * (ship.kind != "capital") if not steady else 0)
        )
        if still and (foe.static or not self.aims.errand(foe) or ship.speed < foe.speed):
            plans.append((worth - 0.001, MoveOrder(maneuver="stop", foe=foe.id)))
        if (
            not piloting.stunt_problem(ship, foe)
            and view.steps_apart(to, foe.at) <= EXTREME
            and not ship.hidden
        ):
            plans += self._stunts(ship, foe, moving, steady)
        order = max(plans, key=lambda plan: plan[0])[1]
        # With nothing to fear, or nothing that a defense could do about it, hold nothing back.
        reckless = (
            (peril < 0.01 or (ship.kind == "capital" and peril < 0.05))
            and (steady or still)
            and not ship.shaken
        )
        if ship.shaken and order.maneuver == "move":
            return order.but(all_out="defend")
        return (
            order.but(all_out="attack")
            if reckless and order.maneuver != "stunt" and not ship.majors
            else order
        )

    def _stunts(
        self, ship: PsiShip, foe: PsiShip, moving: PsiShip, steady: float
    ) -> list[tuple[float, MoveOrder]]:
        """The best penalty, by the odds."""
        view, firepower = self.view, self.gunner.firepower
        edge = {**ship.advantage, foe.id: 2}
        wild, above = (
            firepower(moving.but(stance="stunting"), foe),
            firepower(moving.but(stance="stunting", advantage=edge), foe),
        )
        # Advantage lasts through its next turn, and silences the foe's fixed guns meanwhile.
        danger = self.gunner.firepower(foe.but(all_out="no"), view.ships[ship.id]) / self._slot
        fixed = all(weapon.mount == "fixed" for weapon in foe.weapons)
        won = above + 0.7 * (
            firepower(moving.but(advantage=edge), foe) - firepower(moving.but(advantage={}), foe)
        )
        won += danger * fixed * (1 if foe.id in ship.advantage else 1.7)
        freed = danger / 2 if view.advantaged(foe, ship) else 0
        values = {
            "won": won + freed,
            "matched": wild + freed,
            "close call": -steady,
            "wreck": -steady - _WRECK / self._slot,
        }
        return self._dares(ship, foe, MoveOrder(maneuver="stunt", foe=foe.id, to=moving.at), values)

    def _dares(
        self, ship: PsiShip, foe: PsiShip, order: MoveOrder, values: dict[str, float]
    ) -> list[tuple[float, MoveOrder]]:
        lucky = piloting.lucky_break_for(self.view, ship, order.to)
        best: list[tuple[float, MoveOrder]] = []
        for penalty in piloting.PENALTIES:
            dare = order.but(penalty=penalty, lucky=lucky is not None and penalty <= lucky.least)
            dare = dare.but(all_out="no") if penalty == -1 else dare
            _, attempt, boosted, *_ = piloting.stunt_rolls(self.view, ship, foe, dare)
            # Past an even chance of wiping out, no deeper penalty pays.
            if (boosted or attempt).target < 10 and (lucky is None or dare.lucky):
                break
            if (boosted or attempt).allowed:
                best.append(
                    (
                        sum(
                            p * values[result] for result, p in stunt_odds(self.view, ship, foe, dare).items()
                        ),
                        dare,
                    )
                )
        return best

    def _prey(self, ship: PsiShip) -> PsiShip | None:
        view = self.view
        ids = dict.fromkeys(
            [
                *self.aims.nearest_foes(ship)[:_THREATS_WEIGHED],
                *self.aims.prizes,
                *ship.advantage,
                ship.opponent,
            ]
        )

        def appeal(foe: PsiShip) -> float:
            worth = self.aims.priority(foe) * (
                2 if foe.id in ship.advantage else 1.3 if foe.id == ship.opponent else 1
            )
            return worth * (1.5 if foe.rank == ship.rank else 1) / (view.grid.distance(ship.at, foe.at) + 6)

        foes = [view.ships[id] for id in ids if id and self.aims.is_fair_game(view.ships[id])]
        return max(foes, key=appeal, default=None)

    def _approach(self, ship: PsiShip, foe: PsiShip) -> Spot:
        """Toward the farthest band at which all its guns are in range, and advantage can be had."""
        view = self.view
        guns = [weapon for weapon in ship.weapons if weapon.shots and ship.works(weapon.name)]
        bands = [
            max((band for band in range(len(BANDS)) if reach_at(gun, band) == "in range"), default=0)
            for gun in guns
        ]
        wanted = (
            min(*bands, _KNIFE_RANGE)
            if ship.kind == "fighter"
            else min(sorted(bands)[len(bands) // 2], EXTREME + 1)
        )
        shift = -min(
            max(view.steps_apart(ship.at, foe.at) - wanted, 0), piloting.shifts(view, ship, foe).closer
        )
        straight = piloting.shifted(view, ship, foe, shift) if shift else self._circling(ship, foe)
        if not self._terrain_risk(ship, straight):
            return straight
        distance = view.grid.distance(straight, foe.at)
        return self._best_spot(ship, foe, lambda spot: abs(view.grid.distance(spot, foe.at) - distance))[1]

    def _circling(self, ship: PsiShip, foe: PsiShip) -> Spot:
        """A small ship that has its range keeps flying round it."""
        grid = self.view.grid
        abeam = grid.ahead(ship.at, grid.bearing(ship.at, foe.at) + 80, 1)
        same = self.view.steps_apart(abeam, foe.at) == self.view.steps_apart(ship.at, foe.at)
        return (
            abeam
            if same and ship.kind != "capital" and not piloting.flight_problem(self.view, ship, foe, abeam)
            else ship.at
        )

    def _flee(self, ship: PsiShip, *, leaves: bool) -> MoveOrder:
        if leaves and not piloting.move_problem(self.view, ship, MoveOrder(maneuver="withdraw")):
            return MoveOrder(maneuver="withdraw")
        foes, distance = (
            [self.view.ships[id].at for id in self.aims.nearest_foes(ship)],
            self.view.grid.distance,
        )
        return self._run(ship, lambda spot: -min((distance(spot, foe) for foe in foes), default=0))

    def _run(self, ship: PsiShip, cost: Callable[[Spot], float]) -> MoveOrder:
        """Get somewhere, naming whichever opponent lets it fly farthest that way."""
        view = self.view
        foes = [view.ships[id] for id in self.aims.nearest_foes(ship)]
        routes = [(*self._best_spot(ship, foe, cost), foe) for foe in (None, *foes)]
        _, to, named = min(routes, key=lambda route: route[0])
        order = MoveOrder(
            foe=named.id if named else None,
            to=to,
            plotted=True,
            all_out="no" if ship.armed and not ship.shaken else "defend",
        )
        # A pursuer with the advantage is worth a Stunt, to be rid of it.
        hunter = next(
            (foe for foe in foes if view.advantaged(foe, ship) and not piloting.stunt_problem(ship, foe)),
            None,
        )
        if hunter and not ship.hidden and not piloting.flight_problem(view, ship, hunter, to):
            values = {"won": _GETAWAY, "matched": _GETAWAY, "close call": -0.1, "wreck": -1 - _WRECK}
            dare = MoveOrder(
                maneuver="stunt",
                foe=hunter.id,
                to=to,
                plotted=True,
                all_out="evasive",
                reward="farther" if not self.aims.errand(ship) else "advantage",
            )
            return max([(0.1, order), *self._dares(ship, hunter, dare, values)], key=lambda plan: plan[0])[1]
        return order

    def _best_spot(
        self, ship: PsiShip, foe: PsiShip | None, cost: Callable[[Spot], float]
    ) -> tuple[float, Spot]:
        view = self.view
        reach = piloting.reach(view, ship, foe)
        spots = {spot: cost(spot) for spot in view.grid.around(ship.at, min(reach, 6))}
        best = (float("inf"), ship.at)
        for spot in sorted(spots, key=spots.__getitem__):
            if spots[spot] >= best[0]:
                break
            if not piloting.flight_problem(view, ship, foe, spot):
                best = min(
                    best,
                    (spots[spot] + min(_DREAD * self._terrain_risk(ship, spot), reach - 0.6), spot),
                    key=lambda one: one[0],
                )
        return best

    def _terrain_risk(self, ship: PsiShip, to: Spot) -> float:
        field = piloting.terrain_on(self.view, ship, ship.at, to)
        return 1 - chance(piloting.terrain_check(self.view, ship, field)) if field else 0

    def _peril(self, ship: PsiShip) -> float:
        """The share of itself that it may expect to lose before its next turn, if the nearest foes close and
        fire.
        """
        view, total = self.view, 0.0
        for id in self.aims.nearest_foes(ship)[:_THREATS_WEIGHED]:
            foe = view.ships[id]
            closed = piloting.shifted(view, foe, ship, -2) if foe.speed else foe.at
            total += self.gunner.firepower(
                foe.but(at=closed, stance="moving", all_out="no", shaken=0), view.ships[ship.id]
            )
        return min(total / self._slot, 1)
