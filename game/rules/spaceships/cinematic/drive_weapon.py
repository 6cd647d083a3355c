"""cine.drive-weapon"""

from collections import Counter
from collections.abc import Sequence

from game.engine.dice import Check
from game.engine.ship import Crew, ShipId
from game.rules.spaceships.attach import Situation
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import GunneryOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic import stores
from game.rules.spaceships.cinematic.improvised import Improvised, thrust_made
from game.rules.spaceships.construction import ballistic_battery, beam_battery
from game.rules.spaceships.ship import Battery, SsShip, System

# Each engine's beam, and its armor divisor.
BEAMS = {
    **dict.fromkeys(("antimatter pion", "antimatter pion torch", "pion torch"), ("particle", 2.0)),
    **dict.fromkeys(("fusion torch", "antimatter plasma torch"), ("plasma", 0.5)),
    **dict.fromkeys(("fusion rocket", "antimatter plasma rocket"), ("plasma", 0.2)),
    **dict.fromkeys(("super fusion", "super fusion torch", "super antimatter plasma torch"), ("plasma", 1.0)),
    "total conversion torch": ("graser", 10.0),
}
MASS_DRIVER = "mass driver"


def _name(kind: str) -> str:
    return kind.capitalize() + " plume" * (kind != MASS_DRIVER)


def _mass_driver(view: SsBattle, ship: SsShip) -> Battery:
    gun = ballistic_battery(
        view.tables,
        _name(MASS_DRIVER),
        # The table has no gun for a medium battery on a smaller hull.
        max(ship.sm, 5),
        ship.tl,
        "medium",
        "rear",
        "fixed",
        "gun",
        "electromagnetic",
        0,
        any_hull=True,
    )
    return gun.but(ammo=int(stores.cargo_aboard(ship) / stores.tons_a_shot(gun)))


class DriveWeapon(Improvised):
    id, look = "drive-weapon", "plume"

    def batteries(self, view: SsBattle, ship: SsShip) -> Sequence[Battery]:
        engines = Counter(e.type for e in ship.working("engine") if e.type in BEAMS or e.type == MASS_DRIVER)
        found = []
        for kind, count in engines.items() if ship.delta_v else ():
            if kind == MASS_DRIVER:
                battery = _mass_driver(view, ship)
            else:
                beam = beam_battery(
                    view.tables,
                    _name(kind),
                    ship.sm,
                    "medium",
                    "rear",
                    "fixed",
                    BEAMS[kind][0],
                    any_hull=True,
                )
                battery = beam.but(divisor=BEAMS[kind][1])
            found.append(battery.but(weapons=count, look=self.look, worked_by="pilot"))
        return found

    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        if battery.look != self.look:
            return None
        if isinstance(view, BasicBattle):
            return (
                None if ship.maneuver in ("evasive", "retreat") else "It takes Evasive Action or a Retreat."
            )
        return None if thrust_made(ship) >= 1 else "It takes a burn of a hex or more this turn."

    def gunnery_problem(self, view: SsBattle, ship: SsShip, order: GunneryOrder) -> str | None:
        shots = [
            order.shots[battery.name] for battery in self.batteries(view, ship) if battery.name in order.shots
        ]
        targets = {id for shot in shots for id in (shot.target, *shot.also)}
        return "Its engines can have only one target." if len(targets) > 1 else None

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        if not (situation.battery and situation.battery.look == self.look):
            return check
        skill = min(("piloting", "gunner"), key=situation.person.skill)
        check = check._replace(skill=skill.title(), base=situation.person.skill(skill))
        return super().modified(view, check.plus(-4, "A drive, not a gun"), situation)

    def system_of(self, ship: SsShip, battery: str) -> System | None:
        return next((engine for engine in ship.working("engine") if _name(engine.type) == battery), None)

    def after_firing(self, table: SsTable, ship: ShipId, battery: Battery, by: Crew, shots: int) -> None:
        super().after_firing(table, ship, battery, by, shots)
        if battery.look == self.look and battery.kind == "gun":
            table.put(stores.with_cargo(table.battle.ships[ship], -shots * stores.tons_a_shot(battery)))


RULE = DriveWeapon()
