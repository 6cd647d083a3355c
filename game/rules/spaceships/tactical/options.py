"""What a pilot could do, short of dragging the vector counter himself."""

from game.engine.ruleset import Option
from game.rules.spaceships import gunnery
from game.rules.spaceships.flight import shipboard_options
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical import vectors
from game.rules.spaceships.tactical.battle import PilotOrder, TacticalBattle
from game.rules.spaceships.tactical.vectors import ORIGIN
from game.space.grid import Spot, turn_between

_THRUST = "Thrust shifts the vector counter, within 60° of the way the ship faces. Or drag the counter."
_TURN = "The ship turns before it thrusts, and before anyone fires. Or drag its handle."


def with_thrust(view: TacticalBattle, ship: SsShip, draft: PilotOrder, thrust: Spot) -> PilotOrder:
    """The draft with that thrust, turned as little as it must be."""
    wanted = draft.facing_of(ship)
    return draft.but(
        thrust=thrust, facing=vectors.facing_for(view, ship, thrust, wanted), leave="no", dock=None
    )


def with_facing(view: TacticalBattle, ship: SsShip, draft: PilotOrder, bearing: float) -> PilotOrder:
    """The draft turned that way, without any thrust that it could then not make."""
    order = draft.but(facing=vectors.turned_toward(view, ship, bearing), leave="no")
    return order.but(thrust=ORIGIN) if vectors.piloting_problem(view, ship, order) else order


def cost(view: TacticalBattle, ship: SsShip, order: PilotOrder) -> str:
    grid, burn = view.grid, vectors.burn_for(view, ship, order.thrust)
    speed = grid.distance(ORIGIN, (ship.vector[0] + order.thrust[0], ship.vector[1] + order.thrust[1]))
    return f"speed {speed:.3g}" + f", burning {burn:.3g} of {vectors.burn_points(view, ship):.3g}" * bool(
        round(burn, 3)
    )


def describe_piloting(view: TacticalBattle, ship: SsShip, order: PilotOrder) -> str:
    if order.leave != "no":
        return order.leave.capitalize()
    turn = round(turn_between(ship.facing, order.facing_of(ship)))
    parts = [f"turn {abs(turn)}° {'right' if turn > 0 else 'left'}"] * bool(turn)
    parts.append(
        f"thrust {view.grid.distance(ORIGIN, order.thrust):.3g}" if order.thrust != ORIGIN else "coast"
    )
    parts += ["launch"] * bool(order.launch) + ["land"] * bool(order.dock)
    parts += [*(["land" if order.hug.landed else "hug"] if order.hug else []), *map(str.lower, order.feats)]
    return f"{', '.join(parts).capitalize()}: {cost(view, ship, order)}"


def piloting_options(view: TacticalBattle, ship: SsShip, foe: SsShip | None) -> list[Option]:
    draft, grid = view.flight_order(ship.id).but(foe=foe.id if foe else None), view.grid
    shift, facing = vectors.most_shift(view, ship), draft.facing_of(ship)

    def option(
        label: str, order: PilotOrder, help: str, rule: str = "tac.vector", *, lit: bool = True
    ) -> Option:
        flown = (order.thrust, order.facing_of(ship), order.leave)
        same = lit and flown == (draft.thrust, facing, draft.leave)
        guns = ""
        if foe and (batteries := [battery for battery in ship.batteries if ship.mounts(battery)]):
            turned = ship.but(facing=order.facing_of(ship))
            guns = (
                f"; {sum(gunnery.bears(view, turned, battery, foe) for battery in batteries)} of "
                f"{len(batteries)} batteries bear"
            )
        effect = cost(view, ship, order).capitalize() + guns
        return Option(
            label, label, order, rule, help, same, vectors.piloting_problem(view, ship, order), effect=effect
        )

    def toward(label: str, wanted: Spot) -> Option:
        thrust = grid.toward(ORIGIN, grid.spot(grid.point(wanted)), shift)
        listed = option(
            label, with_thrust(view, ship, draft, (round(thrust[0], 3), round(thrust[1], 3))), _THRUST
        )
        return (
            listed._replace(
                chosen=False,
                illegal="It has no thrust to do that with." if not shift else "There is nothing to change.",
            )
            if thrust == ORIGIN
            else listed
        )

    options = [
        option(
            "Coast",
            draft.but(thrust=ORIGIN, facing=facing, leave="no"),
            "No thrust: it goes on as it is going.",
        )
    ]
    if foe:
        options += [
            toward(
                f"Burn toward {foe.name}",
                (foe.counter[0] - ship.counter[0], foe.counter[1] - ship.counter[1]),
            ),
            toward("Burn away from it", (ship.counter[0] - foe.counter[0], ship.counter[1] - foe.counter[1])),
            toward("Match its vector", (foe.vector[0] - ship.vector[0], foe.vector[1] - ship.vector[1])),
            option(
                f"Face {foe.name}",
                with_facing(view, ship, draft, grid.bearing(ship.at, foe.at)),
                _TURN,
                "tac.facing",
                lit=False,
            ),
        ]
    for goal in view.goals:
        if goal.at and goal.side == ship.side and (not goal.ships or ship.id in goal.ships):
            options.append(
                toward("Burn for the goal", (goal.at[0] - ship.counter[0], goal.at[1] - ship.counter[1]))
            )
            break
    options.append(toward("Brake", (-ship.vector[0], -ship.vector[1])))
    for label, by in (("Turn left", -60), ("Turn right", 60)):
        order = with_facing(view, ship, draft, facing + by)
        turn = option(label, order, _TURN, "tac.facing", lit=False)._replace(minor=True, effect="")
        turn = turn._replace(warning="It cancels the burn.") if order.thrust != draft.thrust else turn
        options.append(turn._replace(illegal="It can turn no farther.") if order.facing == facing else turn)
    leave = option(
        "Withdraw", draft.but(leave="withdraw"), "Leave the battle, once every foe is far off.", "battle.end"
    )._replace(effect="")
    return [*options, *shipboard_options(view, ship, foe, [leave])]
