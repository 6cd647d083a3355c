"""cine.sensor-weapon"""

from collections import Counter
from collections.abc import Sequence

from game.rules.spaceships.battle import GunneryOrder, SsBattle
from game.rules.spaceships.cinematic.improvised import Improvised
from game.rules.spaceships.construction import beam_battery
from game.rules.spaceships.ship import Battery, SsShip, System

_BY_TL = {8: "heat ray", 9: "laser"}
_NAVIGATING = "An array is in use for navigation this turn."
_RATES = {"ordinary": "", "rapid": ", rapid", "very rapid": ", very rapid"}


def _arrays(ship: SsShip) -> dict[str, System]:
    keen = [s for s in ship.systems if s.kind == "sensor array" and s.type in ("tactical", "multipurpose")]
    return {"Sensor array" + f" ({s.place})" * (len(keen) > 1): s for s in keen if s.state == "working"}


def _spare(ship: SsShip) -> int:
    """Navigation takes up one array, of any type."""
    return len(ship.working("sensor array")) - any("navigate" in tasks for tasks in ship.busy.values())


class SensorWeapon(Improvised):
    id, look = "sensor-weapon", "array"

    def batteries(self, view: SsBattle, ship: SsShip) -> Sequence[Battery]:
        if ship.sm < 7 or ship.tl < 8 or not ship.powered:
            return ()
        return [
            beam_battery(
                view.tables,
                name + words,
                ship.sm,
                "tertiary",
                array.section,
                "turret",
                _BY_TL.get(ship.tl, "uv laser"),
                rate,
                improved=ship.tl >= 11,
            ).but(weapons=1, look=self.look, worked_by="navigator")
            for name, array in _arrays(ship).items()
            for rate, words in _RATES.items()
        ]

    def on_watch(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> Sequence[Battery]:
        fired = {name.split(",")[0] for name in order.shots} & _arrays(ship).keys()
        fastest = (battery for battery in self.batteries(view, ship) if battery.rate == "very rapid")
        return [b for b in fastest if b.name.split(",")[0] not in fired][: max(_spare(ship) - len(fired), 0)]

    def system_of(self, ship: SsShip, battery: str) -> System | None:
        return _arrays(ship).get(battery.split(",")[0])

    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        return _NAVIGATING if battery.look == self.look and _spare(ship) < 1 else None

    def gunnery_problem(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> str | None:
        fired = Counter(b.name.split(",")[0] for b in self.batteries(view, ship) if b.name in order.shots)
        if fired and len(fired) > _spare(ship):
            return _NAVIGATING
        return "An array fires at one rate in a turn." if max(fired.values(), default=0) > 1 else None


RULE = SensorWeapon()
