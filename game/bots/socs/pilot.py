"""Picking maneuvers."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, partial

from game.bots.morale import Morale, caution
from game.bots.socs.helm import Helm
from game.bots.socs.hugger import Hugger
from game.bots.socs.worth import aims_of, can_harm, hit_worth
from game.engine.battle import Goal
from game.engine.orders import has_person
from game.engine.ship import ShipId
from game.rules.socs.battle import FLY_STRAIGHT, ManeuverOrder, SocsBattle
from game.rules.socs.gunnery import weapon_range
from game.rules.socs.maneuver_options import chase_odds, reversal_odds
from game.rules.socs.piloting import hazard_on, maneuver_problem, way_into_danger
from game.rules.socs.ship import SocsShip
from game.space.grid import Spot

# Against shaking a chaser, which is 1: losing the ship, and the least that makes a stunt worth flying.
_DEATH = 4
_WORTH_A_STUNT = 0.25
# A major character's life, against a minor one's.
_MAJOR = 2


def _death(ship: SocsShip) -> float:
    return _DEATH * caution(ship) * (_MAJOR if ship.majors else 1)


def holds_course(ship: SocsShip) -> bool:
    """A ship of the line is too big to miss, so its turrets gain more from a steady course."""
    return ship.rank >= 3 and ship.armed and all(weapon.mount == "turret" for weapon in ship.weapons)


class Pilot:
    def __init__(self, view: SocsBattle, side: str) -> None:
        self.view = view
        self.aims = aims_of(view, side)
        self.morale = Morale(view, side)
        self.helm = Helm(view, self.aims, side)
        self.hugger = Hugger(self.helm)
        self._chasers: dict[ShipId, list[SocsShip]] = defaultdict(list)
        self._hunted: dict[ShipId, int] = defaultdict(int)
        for ship in view.ships.values():
            if ship.quarry:
                self._chasers[ship.quarry].append(ship)
        self._their_morale = cache(partial(Morale, view))
        self._outgunned = not self._can_harm_anyone(side)

    def order(self, ship: SocsShip) -> ManeuverOrder:
        if not ship.reach and not ship.can_maneuver:
            return FLY_STRAIGHT
        errand, foes = self.aims.errand(ship), self.foes(ship)
        runs = errand.kind != "reach" if errand else bool(self.why_run(ship))
        if not (runs or errand) and self.morale.beaten(ship) and self.morale.hopeless(ship):
            return ManeuverOrder(maneuver="surrender")
        prey = None if runs or errand else self._prey(ship)
        to = self._destination(ship, errand, prey, foes if runs else ())
        ideas = self._ideas(ship, errand, prey, to, leaving=runs and bool(foes))
        order = next((idea for idea in ideas if not maneuver_problem(self.view, ship, idea)), None)
        order = self.hugger.improve(ship, order or ManeuverOrder(to=to), errand, prey)
        self.helm.claim(ship, order.to or ship.at)
        return order

    def foes(self, ship: SocsShip) -> list[SocsShip]:
        return [self.view.ships[id] for id in self.aims.nearest_foes(ship)]

    def why_run(self, ship: SocsShip) -> str | None:
        """Why a ship with no errand runs. A beaten one that would only be shot in the back fights on."""
        if not ship.armed:
            return f"{ship.name} has no gun to fight with."
        if self._outgunned:
            return "No gun on your side can harm these foes."
        beaten = self.morale.beaten(ship)
        if beaten and ship.reach and not self.view.tethers(ship):
            return None if any(self._can_catch(foe, ship) for foe in self.foes(ship)) else beaten
        return None

    def _can_catch(self, hunter: SocsShip, ship: SocsShip) -> bool:
        """Whether it can keep a ship that runs under its guns."""
        if not hunter.armed or self.view.gap(hunter, ship) > self.view.settings.long_range:
            return False
        if hunter.reach != ship.reach:
            return hunter.reach > ship.reach
        return any(self.view.gap(hunter, ship) <= weapon_range(self.view, gun) for gun in hunter.weapons)

    def _lets_go(self, ship: SocsShip, foe: SocsShip) -> bool:
        """Following a beaten foe that it cannot catch would only keep that foe from withdrawing."""
        view = self.view
        if foe.came_from is None or view.grid.distance(ship.at, foe.came_from) >= view.gap(ship, foe):
            return False
        if foe.reach < ship.reach or self._can_catch(ship, foe):
            return False
        return bool(self._their_morale(foe.side).wavers(foe))

    def _destination(
        self, ship: SocsShip, errand: Goal | None, prey: SocsShip | None, feared: Sequence[SocsShip]
    ) -> Spot:
        view = self.view
        if errand and errand.kind == "reach" and errand.at:
            return self.helm.make_for(ship, errand.at)
        if any(view.gap(ship, foe) <= view.settings.long_range + foe.reach for foe in feared):
            return self.helm.flee(ship, feared)
        if prey is None or (ship.hidden and self.lies_in_wait(ship, prey)):
            return ship.at
        if self._chasers[ship.id] and not ship.quarry and ship.rank < 3:
            return self.helm.bank(ship)
        return self.helm.approach(ship, prey)

    def lies_in_wait(self, ship: SocsShip, prey: SocsShip) -> bool:
        view = self.view
        nearing = view.grid.distance(ship.at, self.helm.expected(ship, prey)) < view.gap(ship, prey)
        return nearing or (view.in_short_range(ship, prey) and not self.helm.ground.blocked(ship.at, prey.at))

    def _ideas(
        self, ship: SocsShip, errand: Goal | None, prey: SocsShip | None, to: Spot, *, leaving: bool
    ) -> Iterator[ManeuverOrder]:
        """Maneuvers worth trying, best first."""
        view = self.view
        # This is also a person's first draft, and Enter must not take their ship out of the game unasked.
        if (errand.kind == "escape" if errand else leaving) and not has_person(view, ship):
            yield ManeuverOrder(maneuver="withdraw")
        if holds_course(ship):
            return
        chasers = sorted(self._chasers[ship.id], key=lambda chaser: -chaser.position)
        if chasers and chasers[0].position > ship.position and ship.can_maneuver:
            yield from self._escapes(ship, chasers, to, on_course=errand is not None)
        aim = sum(w.sustained for w in ship.weapons if w.sustained and ship.gunner(w) is not ship.pilot)
        if prey and aim < 2 and not ship.hidden and self._gets_near(ship, prey, to):
            yield ManeuverOrder(maneuver="offensive", foe=prey.id, to=to)

    def _gets_near(self, ship: SocsShip, prey: SocsShip, to: Spot) -> bool:
        view = self.view
        return view.in_short_range(ship, prey) or view.grid.within(
            to, self.helm.expected(ship, prey), view.settings.short_range + 0.5
        )

    def _escapes(
        self, ship: SocsShip, chasers: Sequence[SocsShip], to: Spot, *, on_course: bool
    ) -> Iterator[ManeuverOrder]:
        view, chaser = self.view, chasers[0]
        stunts: list[tuple[float, ManeuverOrder]] = []
        # A ship with somewhere to be dives only into what lies on its way.
        if view.fields and (hazard_on(view, ship, ship.at, to) or not on_course):
            penalties = range(view.settings.worst_leader_penalty, 1)
            gain, penalty = max((self._worth_of_chase(ship, chasers, p), p) for p in penalties)
            dive = way_into_danger(view, ship, to)
            stunts.append((gain, ManeuverOrder(maneuver="follow-the-leader", modifier=penalty, to=dive)))
        if not ship.outclasses(chaser):
            gain = sum(
                p * (-_death(ship) if result.twist == "collision" else result.winner == "defender")
                for result, p in reversal_odds(view, ship, chaser).items()
            )
            stunts.append((gain, ManeuverOrder(maneuver="reversal", foe=chaser.id, to=to)))
        yield from (order for gain, order in sorted(stunts, key=lambda s: -s[0]) if gain > _WORTH_A_STUNT)
        if not ship.armed and len(chasers) > 1:
            yield ManeuverOrder(maneuver="totally defensive", to=to)
        # With turrets that bear, shooting back beats jinking.
        if not any(weapon.mount == "turret" and weapon.sustained for weapon in ship.weapons):
            yield ManeuverOrder(maneuver="defensive", foe=chaser.id, to=to)

    def _worth_of_chase(self, ship: SocsShip, chasers: Sequence[SocsShip], penalty: int) -> float:
        results = [chase_odds(self.view, ship, chaser, penalty) for chaser in chasers]
        shaken = sum(one.get("It loses you", 0) + 2 * one.get("It crashes", 0) for one in results)
        return shaken - 2 * _death(ship) * results[0].get("You crash", 0)

    def _prey(self, ship: SocsShip) -> SocsShip | None:
        prey = next(iter(self.wanted(ship)), None)
        if prey and prey.id != ship.quarry:
            self._hunted[prey.id] += 1
        return prey

    def wanted(self, ship: SocsShip) -> list[SocsShip]:
        """The foes that it would go after, best first."""
        view = self.view
        if ship.quarry and view.ships[ship.quarry].condition == "working":
            return [view.ships[ship.quarry]]
        rungs = [(weapon, view.universe.rung(weapon.firepower)) for weapon in ship.weapons]

        def appeal(foe: SocsShip) -> float:
            worth = min(sum(hit_worth(view, ship, weapon, rung, foe) for weapon, rung in rungs), 1) + 0.1
            worth *= self.aims.priority(foe) * (2 if foe.id in ship.fired_at and not foe.solid else 1)
            worth *= 0.3 if foe.quarry == ship.id else 1.5 if foe.quarry else 1
            crowd = 1 if foe.solid or (foe.screens and foe.rank > 1) else 1 + self._hunted[foe.id]
            gap = max(view.gap(ship, foe), foe.length / 2) if ship.perch else view.gap(ship, foe)
            return worth / (gap + 4) / crowd

        return sorted(
            (foe for foe in self.foes(ship) if not self._lets_go(ship, foe)), key=appeal, reverse=True
        )

    def _can_harm_anyone(self, side: str) -> bool:
        view = self.view
        guns = {
            (weapon.firepower, weapon.beam): (ship, weapon)
            for ship in view.ships.values()
            if ship.condition == "working" and view.allied(ship.side, side)
            for weapon in ship.weapons
            if not ship.state(weapon.name).dead
        }
        return any(
            can_harm(view, *gun, view.ships[foe.id]) for foe in self.aims.foes for gun in guns.values()
        )
