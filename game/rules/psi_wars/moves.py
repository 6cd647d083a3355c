"""A slot's move orders: what each ship declares, then its Stunts, then its flights (psi.turn)."""

from collections import defaultdict

from game.engine.edits import reveal
from game.engine.events import Callout
from game.engine.orders import has_person
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.common.ending import surrender, withdraw
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import Flight, MoveOrder, PsiBattle, PsiTable
from game.rules.psi_wars.flights import fly
from game.rules.psi_wars.ship import AllOut, PsiShip, Stance
from game.rules.psi_wars.stunts import dare

_STANCES: dict[str, Stance] = {"stunt": "stunting", "move": "moving"}
_ALL_OUT: dict[AllOut, tuple[str, str]] = {
    "attack": ("psi.all-out-attack", "goes all out to attack, and will not defend"),
    "defend": ("psi.all-out-defend", "goes all out to defend"),
    "aggressive": ("psi.all-out-stunt", "throws everything into an aggressive Stunt"),
    "evasive": ("psi.all-out-stunt", "throws everything into an evasive Stunt"),
}


@step
def open_moves(table: PsiTable) -> None:
    battle = table.battle
    wings: dict[object, list[ShipId]] = defaultdict(list)
    flights = []
    for id in battle.acting or ():
        ship, order = battle.ships[id], battle.move_order(id)
        if ship.condition != "working":
            continue
        foe = battle.ships[order.foe] if order.foe and battle.ships[order.foe].in_sight else None
        if order.maneuver == "stunt" and foe:
            # Here, because a step that waits for a roll keeps none of its changes.
            reveal(table, id)
        stance = _STANCES.get(order.maneuver, "stopped")
        opponent = foe.id if foe else None
        table.change(id, stance=stance, all_out=order.all_out, opponent=opponent, came_from=None, denied=())
        if (running := order.runs and not has_person(battle, ship)) != ship.running:
            table.change(id, running=running)
        if order.maneuver == "withdraw":
            withdraw(table, id)
        elif order.maneuver == "surrender":
            surrender(table, id)
        else:
            flights += [] if order.maneuver == "stop" else [_flight(table, battle, ship, foe, order)]
            # Minor ships with one order act as one.
            shared = (ship.side, order.but(to=None, plotted=False, by_hand=False))
            wings[id if ship.majors or ship.hidden else shared].append(id)
    table.update(flights=tuple(flights))
    for wing in wings.values():
        order = battle.move_order(wing[0])
        runners = [id for id in wing if table.battle.ships[id].running]
        if bolted := [id for id in runners if not battle.ships[id].running]:
            cue = Callout(ship=bolted[0], text="Runs")
            table.tell("psi.rout", f"{battle.called(bolted)} breaks off and runs.", bolted[0], cue=cue)
        # A runner defends every turn, which is worth saying once.
        if order.all_out != "no" and (bolted or not runners or order.all_out != "defend"):
            rule, words = _ALL_OUT[order.all_out]
            table.tell(rule, f"{battle.called(wing)} {words}.", wing[0])
        if order.maneuver == "stop" and not all(battle.ships[id].static for id in wing):
            table.tell("psi.stop", f"{battle.called(wing)} stops.", wing[0])
        elif order.maneuver == "stunt":
            table.then(dare.later(wing))
    table.then(fly.later())


def _flight(
    table: PsiTable, battle: PsiBattle, ship: PsiShip, foe: PsiShip | None, order: MoveOrder
) -> Flight:
    """The order was given on a side's view, so a foe whose Move is withheld may prove too fast for it."""
    if order.to is None or not piloting.flight_problem(battle, ship, foe, order.to):
        return Flight(ship.id, order.to or ship.at)
    if foe is None:
        return Flight(ship.id, ship.at)
    allowed = piloting.shifts(battle, ship, foe)
    wanted = battle.steps_apart(order.to, foe.at) - battle.steps_apart(ship.at, foe.at)
    bands = min(max(wanted, -allowed.closer), allowed.farther)
    table.tell("psi.move", f"{ship.name} finds {foe.name} too fast for that shift.", ship.id)
    return Flight(ship.id, piloting.shifted(battle, ship, foe, bands))
