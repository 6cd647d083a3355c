"""The Space Opera Combat System."""

from collections.abc import Sequence
from functools import partial

from game.engine.battle import Order, Step
from game.engine.dice import Check
from game.engine.marks import Course, Link, Mark, Ring
from game.engine.odds import chance
from game.engine.orders import AWAIT_ORDERS, begin_phase
from game.engine.ruleset import Figure, Line, Option, Phase, RuleSet
from game.engine.ship import Crew, ShipId
from game.engine.steps import step
from game.physics.sweep import Contact
from game.rules.common.ending import foes_of, judge, spare_the_victors
from game.rules.common.hugging import and_hug, lit_turrets
from game.rules.common.story import shifted
from game.rules.common.terrain import drift_fields, hazard_words
from game.rules.socs import card, gunnery, piloting, relations
from game.rules.socs.battle import FireOrder, ManeuverOrder, SocsBattle, SocsTable
from game.rules.socs.damage import damage_control
from game.rules.socs.fire import open_fire
from game.rules.socs.fire_options import describe_fire, fire_options
from game.rules.socs.furball import harm, is_furball, wreck
from game.rules.socs.maneuver_options import describe_maneuver, maneuver_options
from game.rules.socs.maneuvers import open_maneuvers
from game.rules.socs.screens import radiate
from game.rules.socs.ship import WHOLE, SocsShip
from game.space.grid import Spot


@step
def call_damage_control(table: SocsTable) -> None:
    table.then(
        *(
            damage_control.later(ship.id)
            for ship in table.battle.ships.values()
            if ship.damage and ship.on_map
        )
    )


class Socs(RuleSet[SocsBattle, SocsShip]):
    id = "socs"
    name = "Space Opera Combat System"
    short_name = "Space Opera"
    battle_type = SocsBattle
    ship_type = SocsShip
    phases = {
        "fire": Phase("Fire", FireOrder, False, "Click a ship, then a foe, to change its target."),
        "maneuver": Phase(
            "Maneuver", ManeuverOrder, True, "Drag a ship within its lit area, and pick its maneuver."
        ),
    }

    def turn(self) -> Sequence[Step]:
        return (
            *(begin_phase.later("fire"), AWAIT_ORDERS, open_fire.later()),
            *(begin_phase.later("maneuver"), spare_the_victors.later(), AWAIT_ORDERS, open_maneuvers.later()),
            *(begin_phase.later("end"), call_damage_control.later(), radiate.later(), relations.part.later()),
            *(drift_fields.later(), judge.later()),
        )

    def commanders(self, battle: SocsBattle, ship: SocsShip) -> Sequence[Crew]:
        if battle.phase == "maneuver":
            return [ship.pilot] if ship.reach or ship.can_maneuver else []
        ready = [weapon for weapon in ship.weapons if not gunnery.weapon_problem(ship, weapon)]
        foes = foes_of(battle, ship.side) if ready else []
        reach = max((gunnery.weapon_range(battle, weapon) for weapon in ready), default=0)
        near = partial(battle.grid.within, ship.at, reach=reach)
        gunners = [
            ship.gunner(w)
            for w in ready
            if any(not gunnery.shot_problem(battle, ship, w, foe) for foe in foes if near(foe.at))
        ]
        return gunners or ([ship.gunner()] if ship.can_act and battle.tethers(ship) else [])

    def problem(self, view: SocsBattle, ship: SocsShip, order: Order) -> str | None:
        if isinstance(order, FireOrder):
            return gunnery.fire_problem(view, ship, order)
        assert isinstance(order, ManeuverOrder)
        return piloting.maneuver_problem(view, ship, order)

    def repeat(self, view: SocsBattle, ship: SocsShip, habit: Order | None, suggestion: Order) -> Order:
        if habit is None:
            return suggestion
        if isinstance(habit, ManeuverOrder) and isinstance(suggestion, ManeuverOrder):
            # A stunt that can kill is never repeated unasked, nor a defense against nothing.
            aimed_at = any(
                s.quarry == ship.id or any(w.sustained_on(ship.id) for w in s.weapons)
                for s in view.ships.values()
            )
            defends = habit.maneuver in ("defensive", "totally defensive")
            if not (habit.maneuver in ("straight", "offensive") or (defends and aimed_at)):
                return suggestion
            habit = piloting.closing_in(view, ship, habit.but(to=suggestion.to, plotted=False))
        elif isinstance(habit, FireOrder):
            habit = habit.but(shear=None)
            if any(view.ships[id].condition != "working" for id in habit.targets if id in view.ships):
                return suggestion
        return suggestion if self.problem(view, ship, habit) else habit

    def holding_on(self, view: SocsBattle, ship: SocsShip, draft: ManeuverOrder) -> Order:
        held = draft.but(hug=ship.perch, to=None)
        return draft if self.problem(view, ship, held) else held

    def options(self, view: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> Sequence[Option]:
        return (fire_options if view.phase == "fire" else maneuver_options)(view, ship, foe)

    def describe(self, view: SocsBattle, ship: SocsShip, order: Order) -> str:
        if isinstance(order, FireOrder):
            return describe_fire(view, ship, order)
        return (
            describe_maneuver(view, order) + and_hug(view, order) if isinstance(order, ManeuverOrder) else ""
        )

    def reach(self, view: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> float:
        return ship.reach if view.phase == "maneuver" else 0

    def plot(self, view: SocsBattle, ship: SocsShip, foe: SocsShip | None, to: Spot) -> Order:
        return view.maneuver_order(ship.id).but(to=to, plotted=True, hug=None)

    def hazards(self, view: SocsBattle, ship: SocsShip, to: Spot) -> str:
        field = piloting.hazard_on(view, ship, ship.at, to)
        if field is None or view.maneuver_order(ship.id).maneuver == "follow-the-leader":
            return ""
        return hazard_words(field, chance(piloting.hazard_check(view, ship, field)))

    def range_name(self, view: SocsBattle, distance: float) -> str:
        ranges = ((view.settings.short_range, "short"), (view.settings.long_range, "long"))
        return next((name for reach, name in ranges if round(distance, 5) <= reach), "out of range")

    def marks(self, view: SocsBattle, selected: SocsShip | None, foe: SocsShip | None) -> Sequence[Mark]:
        marks: list[Mark] = []
        for ship in view.ships.values():
            if ship.quarry:
                marks.append(Link("tail", ship.id, ship.quarry, f"+{ship.position}"))
            marks += [Link("lock", ship.id, id) for id in ship.locks]
        for id, order in view.orders.items():
            ship = view.ships[id]
            if isinstance(order, FireOrder):
                marks += [Link("target", id, target) for target in order.targets]
            elif order.to and order.to != ship.at and ship.on_map:
                hazard = self.hazards(view, ship, order.to)
                label = hazard if ship is selected else ""
                marks.append(Course(ship.at, order.to, id, label, "warning" if hazard else "plain"))
        if selected and view.phase == "fire":
            for reach in sorted({gunnery.weapon_range(view, weapon) for weapon in selected.weapons}):
                marks.append(Ring(selected.at, reach, f"{self.range_name(view, reach).capitalize()} range"))
        return [*marks, *lit_turrets(view)]

    def notices(self, view: SocsBattle) -> Sequence[str]:
        return ["Furball"] if is_furball(view) else []

    def subtitle(self, view: SocsBattle, ship: SocsShip) -> str:
        return ship.class_name

    def card(self, view: SocsBattle, ship: SocsShip) -> Sequence[Line]:
        return card.card(view, ship)

    def figures(self, battle: SocsBattle, ship: SocsShip) -> Sequence[Figure]:
        return card.figures(battle, ship)

    def settings(self, battle: SocsBattle) -> Sequence[Figure]:
        return card.SETTINGS

    def mend(self, battle: SocsBattle, ship: SocsShip) -> SocsShip:
        for id in (ship.quarry, ship.sure_hit_on, *ship.locks):
            if id is not None and id not in battle.ships:
                raise ValueError(f"There is no ship called {id}.")
        if ship.position and not ship.quarry:
            was = battle.ships[ship.id]
            if ship.position != was.position:
                raise ValueError("Say whose tail the Position AB is on.")
        elif ship.quarry and not ship.position and not battle.ships[ship.id].position:
            ship = ship.but(position=1)
        ship = ship.with_position(ship.quarry, ship.position if ship.quarry else 0)
        if ship.condition == "disabled":
            return ship.with_state(WHOLE, out=True, overridden=False)
        revived = ship.condition == "working" and ship.state(WHOLE).dead
        return ship.with_state(WHOLE, out=False) if revived else ship

    def fresh(self, ship: SocsShip) -> SocsShip:
        return relations.unrelated(ship)

    def shift_screen(self, battle: SocsBattle, ship: SocsShip, by: int) -> SocsShip:
        levels = shifted(tuple(screen.level for screen in ship.screens), by, battle.universe.black)
        return ship.but(
            screens=tuple(s.but(level=level) for s, level in zip(ship.screens, levels, strict=True))
        )

    def wreck_radius(self, ship: SocsShip) -> int | None:
        return {"cutter": 1, "line": 2, "fortress": 2, "planet": 2}.get(ship.kind)

    def swerve(self, battle: SocsBattle, ship: SocsShip, other: SocsShip) -> Check | None:
        return gunnery.dodge_of(ship, other, "hull") if ship.can_maneuver else None

    def collide(self, table: SocsTable, ship: ShipId, other: ShipId | None, contact: Contact) -> None:
        if other:
            harm(table, [(ship, other, False)])
        else:
            table.then(wreck.later(ship, "phys.solids", "is destroyed in the collision"))

    def part(self, table: SocsTable) -> None:
        relations.part(table)

    def placed(self, table: SocsTable, ships: Sequence[ShipId]) -> None:
        relations.offer_to_clear(table, ships)
