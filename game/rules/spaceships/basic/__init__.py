"""Spaceships basic combat."""

from collections.abc import Sequence
from typing import Any, get_args

from game.engine.battle import Order, Step
from game.engine.census import Relations
from game.engine.edits import edit_ships
from game.engine.marks import Course, Link, LinkKind, Mark
from game.engine.orders import begin_phase
from game.engine.ruleset import Figure, GmTool, Line, Option, Phase, named
from game.engine.ship import ShipId
from game.rules.common.ending import foes_of, judge
from game.rules.common.terrain import drift_fields
from game.rules.spaceships import card
from game.rules.spaceships.basic import closing, maneuvers
from game.rules.spaceships.basic.battle import (
    CLOSING,
    COURSES,
    SCALES,
    BasicBattle,
    BasicTable,
    ManeuverOrder,
)
from game.rules.spaceships.basic.options import describe_maneuver, maneuver_options
from game.rules.spaceships.basic.staging import headed_for, offer_relation
from game.rules.spaceships.battle import FlightOrder
from game.rules.spaceships.shared import GUNNERY, Spaceships
from game.rules.spaceships.ship import SECTIONS, Approach, Maneuver, SsShip

# In mps: less than this is an empty tank.
_LAST_DROP = 1e-6
_RELATIONS = Relations(lambda ship: (ship.approach and ship.approach.target, ship.formation, *ship.ambushed))


class Basic(Spaceships[BasicBattle]):
    id = "spaceships"
    name = "Spaceships basic combat"
    short_name = "Spaceships"
    battle_type = BasicBattle
    to_scale = False
    phases = {
        "maneuver": Phase("Maneuver", ManeuverOrder, False, "Click a foe, then pick a maneuver."),
        "gunnery": GUNNERY,
    }

    def turn(self) -> Sequence[Step]:
        return (
            maneuvers.call_turns.later(),
            begin_phase.later("end"),
            maneuvers.end_idle_turns.later(),
            maneuvers.end_fast_passes.later(),
            drift_fields.later(),
            judge.later(),
        )

    def flight_problem(self, view: BasicBattle, ship: SsShip, order: ManeuverOrder) -> str | None:
        return closing.maneuver_problem(view, ship, order)

    def flight_options(self, view: BasicBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        return maneuver_options(view, ship, foe)

    def flight_words(self, view: BasicBattle, ship: SsShip, order: ManeuverOrder) -> str:
        return describe_maneuver(view, ship, order)

    def flight_again(
        self, view: BasicBattle, ship: SsShip, habit: ManeuverOrder | None, suggestion: ManeuverOrder
    ) -> Order:
        """A person's ship spends nothing, and risks nothing, unasked. A bonus picked by hand stands."""
        free, drafts = closing.free_bonus(view, ship), []
        if habit:
            again = habit.but(launch=(), dock=None)
            if closing.fuel_for(view, ship, habit.bonus) < ship.delta_v - _LAST_DROP:
                drafts.append(again)
            drafts.append(again.but(bonus=min(habit.bonus, free)))
        drafts += [suggestion.but(bonus=free), suggestion.but(bonus=min(suggestion.bonus, free))]
        for order in (draft.but(duties={}, form_on=None, feats={}) for draft in drafts):
            if not self.problem(view, ship, order):
                return order
        return ManeuverOrder(maneuver="uncontrolled drift")

    def marks(self, view: BasicBattle, selected: SsShip | None, foe: SsShip | None) -> Sequence[Mark]:
        marks: list[Mark] = []
        for ship in view.ships.values():
            won = ship.approach
            leads = ship.formation in (None, ship.id)
            if won and ship.on_map and (won.advantaged or won.course != "neutral"):
                words = (
                    [won.course.capitalize()] * (won.course != "neutral")
                    + ["engaged"] * won.engaged
                    + ["advantage"] * won.advantaged
                )
                kind: LinkKind = (
                    "lock" if won.course == "rendezvous" else "advantage" if won.advantaged else "tail"
                )
                marks.append(Link(kind, ship.id, won.target, ", ".join(words).capitalize() * leads))
            if ship.formation and not leads and ship.on_map:
                marks.append(Link("facing", ship.id, ship.formation))
        for id, order in view.orders.items():
            if isinstance(order, ManeuverOrder) and order.foe and order.maneuver in CLOSING:
                marks.append(Link("target", id, order.foe))
        return [*marks, *super().marks(view, selected, foe)]

    def preview(self, view: BasicBattle, ship: SsShip, order: Order, selected: bool) -> Sequence[Mark]:
        crowded = view.settings.solid_hulls and selected
        if not (isinstance(order, ManeuverOrder) and (view.fields or crowded)):
            return ()
        to = headed_for(view, ship, order)
        hazard = self.hazards(view, ship, to)
        course = Course(ship.at, to, ship.id, hazard * selected, "warning" if hazard else "plain")
        return [course] if hazard or (crowded and to != ship.at) else []

    def holding_on(self, view: BasicBattle, ship: SsShip, draft: FlightOrder) -> Order:
        """Zero range on a foe is kept only by Closing again."""
        if ship.perch and not ship.perch.landed:
            again = draft.but(maneuver="closing", strategy="", foe=ship.perch.host, shows=None, leave="no")
            draft = draft if self.problem(view, ship, again) else again
        return super().holding_on(view, ship, draft)

    def notices(self, view: BasicBattle) -> Sequence[str]:
        return [f"{view.settings.turn_length} · {view.settings.scale}"]

    def card(self, view: BasicBattle, ship: SsShip) -> Sequence[Line]:
        boost = f" +{ship.bonus}" * bool(ship.bonus)
        flying = [Line(f"{maneuvers.NAMES[ship.maneuver]}{boost}", f"shows its {ship.shows}")]
        if (won := ship.approach) and (won.advantaged or won.course != "neutral"):
            words = closing.Prize(won.course, won.advantaged).words + ", engaged" * won.engaged
            flying.append(Line(f"On {view.ships[won.target].name}", words, "good"))
        if ship.fast_pass:
            flying.append(Line("Fast pass", f"{ship.fast_pass:g} mps", "warning"))
        if card.is_known(ship) and any(system.delta_v for system in ship.systems):
            flying.append(Line("Delta-V", f"{ship.delta_v:.3g} mps", "plain" if ship.delta_v else "bad"))
        return card.card(view, ship, flying)

    def figures(self, battle: BasicBattle, ship: SsShip) -> Sequence[Figure]:
        now = ship.approach.model_dump() if ship.approach else None
        relations = [
            (Approach(target=foe.id, course=course, engaged=True).model_dump(), f"{course} on {foe.name}")
            for foe in foes_of(battle, ship.side)[:40]
            for course in COURSES[1:]
        ]
        flying = [
            Figure(
                "Maneuver", "maneuver", "choice", [(one, maneuvers.NAMES[one]) for one in get_args(Maneuver)]
            ),
            Figure("Acceleration Bonus", "bonus"),
            Figure("Shows its", "shows", "choice", named(*SECTIONS)),
            Figure(
                "Relation", "approach", "choice", [(now, "as it is"), (None, "neutral to all"), *relations]
            ),
            Figure("Fast pass, in mps", "fast_pass"),
        ]
        return card.figures(ship, flying)

    def settings(self, battle: BasicBattle) -> Sequence[Figure]:
        return (Figure("Scale", "settings.scale", "choice", named(*SCALES)), *card.SETTINGS)

    def gm_tools(self, view: BasicBattle) -> Sequence[GmTool]:
        def start(ship: ShipId, values: dict[str, Any]) -> Step:
            return edit_ships.later([ship], values)

        return (
            GmTool(
                "Start a fast pass",
                "ship",
                [Figure("Velocity, in mps", "fast_pass")],
                {"fast_pass": 30},
                start,
            ),
            *super().gm_tools(view),
        )

    def part(self, table: BasicTable) -> None:
        super().part(table)
        battle = table.battle
        for ship in _RELATIONS.to_tidy(table):
            target = battle.ships[ship.approach.target] if ship.approach else None
            if target and not (
                ship.condition == "working"
                and target.on_map
                and (not (target.hidden or ship.hidden) or battle.allied(ship.side, target.side))
                and ship.hidden >= target.hidden
            ):
                table.change(ship.id, approach=None)
            # A fast pass cannot engage or rendezvous.
            held = ship.approach and (ship.approach.engaged or ship.approach.course == "rendezvous")
            if held and target and (ship.fast_pass or target.fast_pass):
                table.change(ship.id, approach=None)
            # A ship in sight must not name one that is not.
            known = tuple(id for id in ship.ambushed if battle.ships[id].in_sight)
            if known != ship.ambushed:
                table.change(ship.id, ambushed=known)
            leader = battle.ships[ship.formation] if ship.formation else None
            if leader and (
                ship.condition != "working"
                or (leader.hidden, leader.side) != (ship.hidden, ship.side)
                or leader.condition == "removed"
            ):
                table.change(ship.id, formation=None)

    def placed(self, table: BasicTable, ships: Sequence[ShipId]) -> None:
        offer_relation(table, ships)
