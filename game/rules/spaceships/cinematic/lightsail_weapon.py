"""cine.lightsail-weapon"""

from collections.abc import Sequence

from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic.improvised import Improvised, thrust_made
from game.rules.spaceships.construction import beam_battery
from game.rules.spaceships.ship import Battery, SsShip


class LightsailWeapon(Improvised):
    id, look = "lightsail-weapon", "sail"

    def batteries(self, view: SsBattle, ship: SsShip) -> Sequence[Battery]:
        sails = ship.working("sail")
        return [
            beam_battery(
                view.tables,
                f"Lightsail ({sail.place})" if sails[1:] else "Lightsail",
                ship.sm,
                "medium",
                sail.section,
                "turret",
                "heat ray",
                any_hull=True,
            ).but(weapons=1, divisor=0.1, look=self.look, worked_by="gunner")
            for sail in sails
        ]

    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        if battery.look != self.look:
            return None
        under_way = not view.drifting(ship) if isinstance(view, BasicBattle) else thrust_made(ship) > 0
        # A ship that has engines too flies on those.
        engines = any(engine.reactionless or ship.delta_v for engine in ship.working("engine"))
        return "Its sail is giving thrust this turn." if under_way and not engines else None


RULE = LightsailWeapon()
