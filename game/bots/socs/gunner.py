"""Picking targets."""

from collections import defaultdict

from game.bots.aims import Aims
from game.bots.socs.worth import hit_worth
from game.engine.ship import ShipId
from game.rules.socs.battle import HOLD_FIRE, FireOrder, Shot, SocsBattle
from game.rules.socs.fire_options import lock_chance, shot_odds
from game.rules.socs.gunnery import fire_problem, shear_problem, shot_problem, weapon_problem, weapon_range
from game.rules.socs.ship import SocsShip, Weapon

_FOES_WEIGHED = 5


class Gunner:
    def __init__(self, view: SocsBattle, side: str) -> None:
        self.view = view
        self.aims = Aims(view, side)
        # The kills already expected on each foe, so that a side does not pour everything into one fighter.
        self._expected: dict[ShipId, float] = defaultdict(float)

    def order(self, ship: SocsShip) -> FireOrder:
        view = self.view
        shear = self._to_shear(ship)
        weapons = [weapon for weapon in ship.weapons if not weapon_problem(ship, weapon)]
        reach = max((weapon_range(view, weapon) for weapon in weapons), default=0)
        wanted = (
            [*self.aims.nearest_foes(ship, _FOES_WEIGHED), ship.quarry, *ship.fired_at] if weapons else []
        )
        foes = [view.ships[id] for id in dict.fromkeys(wanted) if id and id != shear]
        foes = [
            foe for foe in foes if foe.condition == "working" and view.grid.within(ship.at, foe.at, reach)
        ]
        # An ambush waits for short range.
        if ship.hidden and not any(view.in_short_range(ship, foe) for foe in foes):
            return HOLD_FIRE

        worth = {
            (weapon.name, foe.id): self._best_shot(ship, weapon, foe)
            for weapon in weapons
            for foe in foes
            if not shot_problem(view, ship, weapon, foe)
        }
        totals: dict[ShipId, float] = defaultdict(float)
        for (_, id), (value, _) in worth.items():
            totals[id] += value
        ranked = sorted(totals, key=lambda id: -totals[id])
        if view.universe.tractor_locks:
            theirs = [id for id in ranked if ship.id in view.ships[id].locks and id not in ship.locks]
            ranked = theirs + [id for id in ranked if id not in theirs][: ship.live_projectors]

        shots = {}
        for weapon in weapons:
            choices = [id for id in ranked if (weapon.name, id) in worth]
            if choices:
                id = max(choices, key=lambda id: worth[weapon.name, id][0] * self._unspent(id))
                value, location = worth[weapon.name, id]
                shots[weapon.name] = Shot(target=id, location=location)
                self._expected[id] += value
        order = FireOrder(shots=shots, shear=shear)
        return HOLD_FIRE if shear and fire_problem(view, ship, order) else order

    def _unspent(self, id: ShipId) -> float:
        # Screens fall only to massed fire, so they invite more of it.
        return (
            1 + min(self._expected[id], 0.5) if self.view.ships[id].screens else 1 / (1 + self._expected[id])
        )

    def _best_shot(self, ship: SocsShip, weapon: Weapon, foe: SocsShip) -> tuple[float, str | None]:
        value = self._worth(ship, weapon, foe, None)
        # A second light hit on a burning location puts it out for good.
        burning = (
            next((name for name in foe.locations if foe.state(name).burning == "old"), None)
            if foe.damage
            else None
        )
        if burning and not shot_problem(self.view, ship, weapon, foe, burning):
            rung = self.view.universe.rung(weapon.firepower)
            aimed = self._worth(ship, weapon, foe, burning) * (
                2 if self.view.universe.harm(rung) == "light" else 1
            )
            if aimed > value:
                return aimed, burning
        return value, None

    def _worth(self, ship: SocsShip, weapon: Weapon, foe: SocsShip, location: str | None) -> float:
        view = self.view
        value = sum(
            p * hit_worth(view, ship, weapon, result.rung(view, weapon), foe, location is not None)
            for result, p in shot_odds(view, ship, weapon, foe, location, furball=False).items()
            if result.hits
        )
        priority = 2.5 if foe.id in self.aims.prizes else 1 if foe.armed else 0.3
        return value * priority * lock_chance(view, ship, foe)

    def _to_shear(self, ship: SocsShip) -> ShipId | None:
        """Cut loose from a hulk, or from anyone when running."""
        running = not ship.armed or self.aims.errand(ship) is not None
        for other in self.view.tethers(ship):
            if (running or other.condition != "working") and not shear_problem(self.view, ship, other):
                return other.id
        return None
