"""cine.sensor-weapon"""

from collections import Counter
from collections.abc import Sequence

from game.rules.spaceships.battle import GunneryOrder, SsBattle
from game.rules.spaceships.cinematic.improvised import Improvised
from game.rules.spaceships.construction import beam_battery
from game.rules.spaceships.ship import Battery, SsShip

_BY_TL = {8: "heat ray", 9: "laser"}
_RATES = {"ordinary": "", "rapid": ", rapid", "very rapid": ", very rapid"}


class SensorWeapon(Improvised):
    id, look = "sensor-weapon", "array"

    def batteries(self, view: SsBattle, ship: SsShip) -> Sequence[Battery]:
        if ship.sm < 7 or ship.tl < 8 or not ship.powered:
            return ()
        arrays = [one for one in ship.working("sensor array") if one.type in ("tactical", "multipurpose")]
        return [
            beam_battery(
                view.tables,
                f"Sensor array{f' ({array.place})' * bool(arrays[1:])}{words}",
                ship.sm,
                "tertiary",
                array.section,
                "turret",
                _BY_TL.get(ship.tl, "uv laser"),
                rate,
                improved=ship.tl >= 11,
            ).but(weapons=1, look=self.look, worked_by="navigator")
            for array in arrays
            for rate, words in _RATES.items()
        ]

    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        busy = battery.look == self.look and any("navigate" in tasks for tasks in ship.busy.values())
        return "Its sensors are in use for navigation this turn." if busy else None

    def gunnery_problem(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> str | None:
        fired = Counter(b.name.split(",")[0] for b in self.batteries(view, ship) if b.name in order.shots)
        return "An array fires at one rate in a turn." if max(fired.values(), default=0) > 1 else None


RULE = SensorWeapon()
