"""Spaceships tactical combat."""

from collections.abc import Sequence

from game.engine.battle import Order, Step
from game.engine.marks import Arcs, Course, Mark, Ring, Vector
from game.engine.orders import AWAIT_ORDERS, begin_phase
from game.engine.ruleset import Figure, Line, Option, Phase
from game.rules.common.ending import judge
from game.rules.common.terrain import drift_fields
from game.rules.spaceships import card
from game.rules.spaceships.shared import GUNNERY, Spaceships
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical import options, phases, salvos, vectors
from game.rules.spaceships.tactical.battle import PilotOrder, TacticalBattle, TacticalTable
from game.rules.spaceships.tactical.vectors import ORIGIN
from game.space.grid import Spot, moved_by, shift_between


class Tactical(Spaceships[TacticalBattle]):
    id = "spaceships-tactical"
    name = "Spaceships tactical combat"
    short_name = "Spaceships tactical"
    battle_type = TacticalBattle
    phases = {
        "piloting": Phase(
            "Piloting", PilotOrder, False, "Drag the ghost within its lit area, and the handle to turn."
        ),
        "gunnery": GUNNERY,
    }

    def turn(self) -> Sequence[Step]:
        return (
            *(
                begin_phase.later("tasks"),
                phases.call_tasks.later(),
                phases.call_piloting_rolls.later(),
                phases.call_gunners.later(),
            ),
            *(begin_phase.later("gunnery"), AWAIT_ORDERS, phases.open_gunnery.later()),
            *(begin_phase.later("movement"), phases.move_all.later(), drift_fields.later(), judge.later()),
        )

    def flight_problem(self, view: TacticalBattle, ship: SsShip, order: PilotOrder) -> str | None:
        return vectors.piloting_problem(view, ship, order)

    def flight_options(self, view: TacticalBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        return options.piloting_options(view, ship, foe)

    def flight_words(self, view: TacticalBattle, ship: SsShip, order: PilotOrder) -> str:
        return options.describe_piloting(view, ship, order)

    def flight_again(
        self, view: TacticalBattle, ship: SsShip, habit: PilotOrder | None, suggestion: PilotOrder
    ) -> Order:
        """Last turn's burn is rarely this turn's, so only its screen is kept."""
        order = suggestion.but(reinforce=ship.reinforced, feats={})
        if round(vectors.burn_for(view, ship, order.thrust), 3):
            foe = view.ships.get(order.foe or "")
            order = options.with_facing(
                view,
                ship,
                order.but(thrust=ORIGIN),
                view.grid.bearing(ship.at, foe.at) if foe else ship.facing,
            )
        return PilotOrder() if self.problem(view, ship, order) else order

    def lit_area(self, view: TacticalBattle, ship: SsShip, foe: SsShip | None) -> Ring | None:
        return vectors.lit_area(view, ship) if view.phase == "piloting" else None

    def plot(self, view: TacticalBattle, ship: SsShip, foe: SsShip | None, to: Spot) -> Order:
        thrust = shift_between(ship.counter, to)
        return options.with_thrust(view, ship, view.flight_order(ship.id), thrust)

    def plot_facing(self, view: TacticalBattle, ship: SsShip, facing: float) -> Order | None:
        """No farther round than keeps the burn that is plotted."""
        if view.phase != "piloting":
            return None
        draft = view.flight_order(ship.id)
        wanted = vectors.turned_toward(view, ship, facing)
        return options.with_facing(view, ship, draft, vectors.facing_for(view, ship, draft.thrust, wanted))

    def preview(self, view: TacticalBattle, ship: SsShip, order: Order, selected: bool) -> Sequence[Mark]:
        if not isinstance(order, PilotOrder):
            return ()
        vector = (ship.vector[0] + order.thrust[0], ship.vector[1] + order.thrust[1])
        counter = (ship.at[0] + vector[0], ship.at[1] + vector[1])
        facing = order.facing_of(ship)
        label = options.cost(view, ship, order).capitalize() if selected else ""
        hazard = self.hazards(view, ship, counter)
        label = " · ".join(filter(None, (label, hazard * selected)))
        marks: list[Mark] = [
            Course(ship.at, counter, ship.id, label, "warning" if hazard else "plain", facing)
        ]
        if selected:
            marks.append(
                Vector(counter, (counter[0] + vector[0], counter[1] + vector[1]), ship.side, "The turn after")
            )
            marks.append(Arcs(ship.at, facing, view.settings.end_arcs))
        return marks

    def marks(self, view: TacticalBattle, selected: SsShip | None, foe: SsShip | None) -> Sequence[Mark]:
        plotting = {id for id, order in view.orders.items() if isinstance(order, PilotOrder)}
        moving = (
            ship
            for ship in view.ships.values()
            if ship.on_map and ship.vector != ORIGIN and ship.id not in plotting
        )
        marks: list[Mark] = [Vector(ship.at, ship.counter, ship.side) for ship in moving]
        if selected and selected.id not in plotting:
            marks.append(Arcs(selected.at, selected.facing, view.settings.end_arcs))
        return [*marks, *super().marks(view, selected, foe)]

    def notices(self, view: TacticalBattle) -> Sequence[str]:
        return [f"{view.settings.turn_length} · {view.settings.hex_miles:,} mi"]

    def card(self, view: TacticalBattle, ship: SsShip) -> Sequence[Line]:
        speed = view.grid.distance(ORIGIN, ship.vector)
        flying = [Line("Speed", f"{speed:.3g} a turn · {speed / view.hexes_per_mps:.3g} mps")]
        if card.is_known(ship):
            fuel = (
                f"{vectors.burn_points(view, ship):.4g}"
                if any(system.delta_v for system in ship.systems)
                else "free"
            )
            flying.append(
                Line("Thrust Rating · burn points", f"{vectors.thrust_rating(view, ship):.3g} · {fuel}")
            )
        return card.card(view, ship, flying)

    def figures(self, battle: TacticalBattle, ship: SsShip) -> Sequence[Figure]:
        across, down = ("q", "r") if battle.grid.kind == "hex" else ("x", "y")
        return card.figures(
            ship, [Figure(f"Vector, {across}", "vector.0"), Figure(f"Vector, {down}", "vector.1")]
        )

    def settings(self, battle: TacticalBattle) -> Sequence[Figure]:
        sizes = [(miles, f"{miles:,}") for miles in (10, 100, 1000, 10000)]
        own = (
            Figure("Miles to a hex", "settings.hex_miles", "choice", sizes),
            Figure("Front and rear arcs, in degrees", "settings.end_arcs"),
        )
        return (*own, *card.SETTINGS)

    def mend(self, battle: TacticalBattle, ship: SsShip) -> SsShip:
        if battle.grid.kind == "hex" and any(figure % 1 for figure in ship.vector):
            raise ValueError("On hexes, a vector is of whole hexes.")
        return super().mend(battle, ship)

    def jolted(self, ship: SsShip, kick: Spot) -> SsShip:
        return ship.but(vector=moved_by(ship.vector, kick))

    def part(self, table: TacticalTable) -> None:
        super().part(table)
        battle = table.battle
        # A salvo would give away a ship that has been hidden, and has nothing to do with one that is gone.
        kept = {
            id: salvo
            for id, salvo in battle.salvos.items()
            if battle.ships[salvo.target].in_sight
            and not battle.ships[salvo.launcher].hidden
            and battle.ships[salvo.launcher].condition != "removed"
        }
        if len(kept) < len(battle.salvos):
            salvos.keep_only(table, kept)
