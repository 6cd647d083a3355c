"""cine.lightsail-weapon"""

from collections.abc import Sequence

from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import GunneryOrder, SsBattle
from game.rules.spaceships.cinematic.improvised import Improvised, thrust_made
from game.rules.spaceships.construction import beam_battery
from game.rules.spaceships.ship import Battery, SsShip, System
from game.rules.spaceships.tactical.battle import TacticalBattle


def _sails(ship: SsShip) -> dict[str, System]:
    several = sum(system.kind == "sail" for system in ship.systems) > 1
    return {"Lightsail" + f" ({sail.place})" * several: sail for sail in ship.working("sail")}


def _is_sailing(battle: SsBattle, ship: SsShip) -> bool:
    """Whether this turn's flight took more than its engines alone could give."""
    engines = sum(engine.thrust for engine in ship.working("engine") if engine.reactionless or ship.delta_v)
    if isinstance(battle, BasicBattle):
        needed = ship.bonus * battle.acceleration[0]
        return not battle.drifting(ship) and (not engines or needed > engines + 1e-9)
    assert isinstance(battle, TacticalBattle)
    # A rating under 1 builds up to a whole hex.
    return thrust_made(ship) > (engines and max(engines * battle.rating_per_g, 1) + 0.002)


class LightsailWeapon(Improvised):
    id, look = "lightsail-weapon", "sail"

    def batteries(self, view: SsBattle, ship: SsShip) -> Sequence[Battery]:
        return [
            beam_battery(
                view.tables, name, ship.sm, "medium", sail.section, "turret", "heat ray", any_hull=True
            ).but(weapons=1, divisor=0.1, look=self.look, worked_by="gunner")
            for name, sail in _sails(ship).items()
        ]

    def system_of(self, ship: SsShip, battery: str) -> System | None:
        return _sails(ship).get(battery)

    def on_watch(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> Sequence[Battery]:
        idle = (sail for sail in self.batteries(view, ship) if sail.name not in order.shots)
        return [sail for sail in idle if not self.shot_problem(view, ship, sail, ship)]

    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        sailing = battery.look == self.look and _is_sailing(view, ship)
        return "Its sail is giving thrust this turn." if sailing else None


RULE = LightsailWeapon()
