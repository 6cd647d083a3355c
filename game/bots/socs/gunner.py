"""Picking targets."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from game.bots.socs.worth import aims_of, hit_worth, stray_worth
from game.engine.ship import ShipId
from game.rules.socs.battle import HOLD_FIRE, FireOrder, Shot, SocsBattle
from game.rules.socs.fire_options import lock_chance, shot_odds
from game.rules.socs.gunnery import shear_problem, shot_problem, weapon_problem, weapon_range
from game.rules.socs.screens import live_screens
from game.rules.socs.ship import SocsShip, Weapon

# For a shot that does nothing now, but keeps a glowing screen from cooling or keeps an aim on it.
_PRESSURE = 0.005
# How much more a foe is worth once a friend is firing at it, and the kills expected on it that are enough.
_FOCUS, _ENOUGH = 1.15, 0.35


class Gunner:
    def __init__(self, view: SocsBattle, side: str, ships: Sequence[ShipId]) -> None:
        """It joins in with the fire that is already drafted for any but `ships`."""
        self.view = view
        self.aims = aims_of(view, side)
        # The kills already expected on each foe, so that a side does not pour everything into one fighter.
        self._expected: dict[ShipId, float] = defaultdict(float)
        for id in sorted(view.orders.keys() - set(ships)):
            ship, shots = view.ships[id], view.fire_order(id).shots
            for weapon in ship.weapons:
                if shot := shots.get(weapon.name):
                    self._expected[shot.target] += self._worth(ship, weapon, view.ships[shot.target], None)

    def order(self, ship: SocsShip) -> FireOrder:
        tethers = [other for other in self.view.tethers(ship) if not shear_problem(self.view, ship, other)]
        running = not ship.armed or self.aims.errand(ship) is not None
        shear = self._worst(
            ship, [other for other in tethers if running or not self.aims.is_fair_game(other)]
        )
        shots = self._shots(ship, shear)
        # Shears cost nothing but the fire at that ship, so cut whoever is not being fired at.
        targets = {shot.target for shot in shots.values()}
        shear = shear or self._worst(ship, [other for other in tethers if other.id not in targets])
        return FireOrder(shots=shots, shear=shear) if shots or shear else HOLD_FIRE

    def _shots(self, ship: SocsShip, shear: ShipId | None) -> Mapping[str, Shot]:
        view = self.view
        weapons = [weapon for weapon in ship.weapons if not weapon_problem(ship, weapon)]
        if not weapons:
            return {}
        reach = max(weapon_range(view, weapon) for weapon in weapons)
        wanted = dict.fromkeys([*self.aims.nearest_foes(ship), ship.quarry, *ship.fired_at])
        foes = [view.ships[id] for id in wanted if id and id != shear and id in view.ships]
        foes = [f for f in foes if self.aims.is_fair_game(f) and view.grid.within(ship.at, f.at, reach)]
        # An ambush waits for short range.
        if ship.hidden and not any(view.in_short_range(ship, foe) for foe in foes):
            return {}

        worth = {
            (weapon.name, foe.id): best
            for weapon in weapons
            for foe in foes
            if not shot_problem(view, ship, weapon, foe) and (best := self._best_shot(ship, weapon, foe))[0]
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
        return shots

    def _unspent(self, id: ShipId) -> float:
        expected = self._expected[id]
        if not expected:
            return 1
        # Screens fall only to massed fire, so they invite more of it.
        if self.view.ships[id].screens:
            return _FOCUS + min(expected, 0.5)
        enough = _ENOUGH * self.aims.priority(self.view.ships[id])
        return _FOCUS if expected < enough else 1 / (1 + expected)

    def _best_shot(self, ship: SocsShip, weapon: Weapon, foe: SocsShip) -> tuple[float, str | None]:
        view = self.view
        value = self._worth(ship, weapon, foe, None)
        if not foe.damage or view.universe.harm(view.universe.rung(weapon.firepower)) != "light":
            return value, None
        # A second light hit on a burning location puts it out for good.
        burning = next((name for name in foe.locations if foe.state(name).burning == "old"), None)
        if burning and not shot_problem(view, ship, weapon, foe, burning):
            aimed = 2 * self._worth(ship, weapon, foe, burning)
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
        if any(foe.screens[index].level for index in live_screens(view, foe)):
            value += _PRESSURE
        value *= self.aims.priority(foe)
        # Nameless gunners blaze away at a hugger, as they do in the stories.
        if (
            foe.perch
            and ship.gunner(weapon).major
            and view.allied(ship.side, view.ships[foe.perch.host].side)
        ):
            value = max(value - stray_worth(view, ship, weapon, foe), 0)
        return value * lock_chance(view, ship, foe)

    def _worst(self, ship: SocsShip, tethers: Sequence[SocsShip]) -> ShipId | None:
        """The tether with the most guns on the ship."""

        def guns(other: SocsShip) -> int:
            return sum(weapon.target == ship.id for weapon in other.weapons)

        return max(tethers, key=guns).id if tethers else None
