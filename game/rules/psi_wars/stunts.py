"""A Stunt, from its roll to its reward (psi.stunt, psi.advantage, psi.lucky-break)."""

from game.engine.events import Callout
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import Flight, MoveOrder, PsiBattle, PsiTable, band_name
from game.rules.psi_wars.ship import PsiShip
from game.rules.psi_wars.wipeouts import wipe_out


@step
def dare(table: PsiTable, wing: list[ShipId]) -> None:
    """The wing's best pilot rolls. All share the result, but only that leader can be wrecked."""
    battle = table.battle
    foe = battle.ships[battle.move_order(wing[0]).foe or ""]
    wing = [id for id in wing if _still_can(battle, battle.ships[id], foe)]
    if not wing:
        return
    leader = max((battle.ships[id] for id in wing), key=lambda ship: ship.pilot.skill("piloting"))
    order = battle.move_order(leader.id)
    if len(wing) > 1:
        table.tell("psi.turn", f"{leader.name} leads {len(wing) - 1} more into a Stunt.", leader.id)
    result = piloting.stunt(table, *piloting.stunt_rolls(battle, leader, foe, order))
    if order.lucky:
        _spend_lucky_break(table, leader, order)
    if result in ("close call", "wreck"):
        for id in wing:
            wipe_out(table, id, result if id == leader.id else "close call", quietly=id != leader.id)
        return
    if any(id in foe.advantage for id in wing):
        table.change(foe.id, advantage={id: turns for id, turns in foe.advantage.items() if id not in wing})
        table.tell("psi.advantage", f"{foe.name} loses its advantage.", foe.id)
    if result == "matched":
        table.tell("psi.stunt", f"{foe.name} matches it.", foe.id, cue=Callout(ship=foe.id, text="Matched"))
    else:
        _take_reward(table, wing, leader, foe, order)


def _still_can(battle: PsiBattle, ship: PsiShip, foe: PsiShip) -> bool:
    """The GM may have changed things since the order was given."""
    present = all(one.condition == "working" and not one.hidden for one in (ship, foe))
    return present and not battle.allied(ship.side, foe.side) and not piloting.stunt_problem(ship, foe)


def _spend_lucky_break(table: PsiTable, ship: PsiShip, order: MoveOrder) -> None:
    lucky = piloting.lucky_break_for(table.battle, ship, order.to)
    if lucky is not None:
        table.change(ship.id, lucky_break=None)
        table.update(lucky_breaks=tuple(one for one in table.battle.lucky_breaks if one is not lucky))
        table.tell("psi.lucky-break", f"{lucky.name} is spent.", ship.id)


def _take_reward(
    table: PsiTable, wing: list[ShipId], leader: PsiShip, foe: PsiShip, order: MoveOrder
) -> None:
    battle = table.battle
    steps = battle.steps_apart(leader.at, foe.at)
    bound_for = next((flight.to for flight in battle.flights if flight.ship == leader.id), leader.at)
    rewards = {"advantage": "The advantage"} if battle.near_enough(bound_for, foe.at) else {}
    rewards |= {"closer": f"Close to {band_name(steps - 1)}"} if steps else {}
    rewards["farther"] = f"Open to {band_name(steps + 1)}"
    suggestion = order.reward if order.reward in rewards else next(iter(rewards))
    question = f"{leader.name} outflies {foe.name}. What does it take?"
    reward = table.choose("psi.stunt", leader.id, leader.pilot, question, rewards, suggestion)
    if reward == "advantage":
        for id in wing:
            # This turn's end, and its next.
            table.change(id, advantage={**battle.ships[id].advantage, foe.id: 2})
        cue = Callout(ship=leader.id, text="Advantage", tone="good")
        text = f"{battle.called(wing)} has the advantage on {foe.name}."
        table.tell("psi.advantage", text, leader.id, cue=cue)
        return
    bands = -1 if reward == "closer" else 1
    bought = [Flight(id, piloting.shifted(battle, battle.ships[id], foe, bands), True) for id in wing]
    table.update(flights=(*(flight for flight in battle.flights if flight.ship not in wing), *bought))
    table.change(foe.id, denied=tuple(sorted({*foe.denied, *wing})))
    table.tell("psi.stunt", f"{battle.called(wing)} wins a shift, and cancels {foe.name}’s.", leader.id)
