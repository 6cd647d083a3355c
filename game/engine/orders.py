"""Drafting and sealing orders."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import JsonValue

from game.engine.asks import Refused
from game.engine.battle import Battle, Move, Order, Step
from game.engine.recent import Recent
from game.engine.ruleset import RuleSet
from game.engine.ship import Ship, ShipId
from game.engine.slices import FEW, Work, finished
from game.engine.steps import action, step
from game.engine.table import Table
from game.engine.views import side_view

# A side's view and some of its ships in, their orders out.
Bot = Callable[[Any, Sequence[ShipId]], Mapping[ShipId, Order]]

# The referee itself handles these two.
AWAIT_ORDERS = Step("await orders")
FREE_PLAY = Step("free play")

# Whether a ship waits for a person takes a look at every foe, and nobody's orders change it.
_ORDERING = ("orders", "habits", "sealed")
_surveys: Recent[dict[ShipId, bool]] = Recent(4)


@step
def begin_phase(table: Table[Any], phase: str) -> None:
    table.update(phase=phase, orders={}, sealed=())


def awaiting(battle: Battle, rules: RuleSet[Any, Any], side: str) -> list[Ship]:
    """A side's ships that wait for a person's order."""
    waits = finished(surveying(battle, rules, side))
    return [ship for ship in battle.taking_orders if ship.side == side and waits[ship.id]]


def surveying(battle: Battle, rules: RuleSet[Any, Any], side: str) -> Work[Mapping[ShipId, bool]]:
    """Whether each of a side's ships waits for a person. It is remembered."""
    waits = _surveys.of(
        [rules, *(part for name, part in vars(battle).items() if name not in _ORDERING)], dict
    )
    unknown = [ship for ship in battle.taking_orders if ship.side == side and ship.id not in waits]
    for ship in unknown:
        people = rules.commanders(battle, ship) if has_person(battle, ship) else ()
        waits[ship.id] = any(battle.seat(ship, person).by != "bot" for person in people)
        if len(unknown) > FEW:
            yield
    return waits


def sides_to_order(battle: Battle, rules: RuleSet[Any, Any]) -> list[str]:
    """The sides of people that have yet to commit. The GM's go first and the party last."""
    sides = [side for side in battle.sides if side not in battle.sealed and awaiting(battle, rules, side)]
    return sorted(sides, key=lambda side: (has_players(battle, side), side == battle.party, side))


def has_players(battle: Battle, side: str) -> bool:
    return any(
        battle.seat(ship, person).by == "player"
        for ship in battle.ships.values()
        if ship.side == side and ship.on_map
        for person in ship.crew or (None,)
    )


def has_people(battle: Battle) -> bool:
    return any(ship.condition == "working" and has_person(battle, ship) for ship in battle.ships.values())


def has_person(battle: Battle, ship: Ship) -> bool:
    return any(battle.seat(ship, person).by != "bot" for person in ship.crew or (None,))


def lent(view: Battle, ships: Sequence[ShipId]) -> Battle:
    """The view with some ships in the bot's own hands, so that it may do what it would not do unasked."""
    held = [view.ships[id].but(bot_turn=view.turn) for id in ships if has_person(view, view.ships[id])]
    return view.with_ships(*held) if held else view


def drafting(
    battle: Battle, rules: RuleSet[Any, Any], bot: Bot, side: str, *, attended: bool = True
) -> Work[Battle]:
    """The battle with a legal order for each of a side's ships."""
    if not any(ship.side == side for ship in battle.taking_orders):
        return battle
    view = side_view(battle, side)
    missing = [
        ship.id
        for ship in view.taking_orders
        if ship.side == side
        and (ship.id not in view.orders or rules.problem(view, ship, view.orders[ship.id]))
    ]
    if not missing:
        return battle
    drafts = {}
    # A bot that gives `Decisions` does its thinking in this loop.
    for id, order in bot(view if attended else lent(view, missing), missing).items():
        drafts[id] = order
        if len(missing) > FEW:
            yield
    for id in missing:
        if attended and has_person(battle, view.ships[id]):
            habit = battle.habits.get(f"{battle.phase}/{id}")
            drafts[id] = rules.repeat(view, view.ships[id], habit, drafts[id])
            if isinstance(drafts[id], Move) and view.ships[id].perch:
                drafts[id] = rules.holding_on(view, view.ships[id], drafts[id])
            if len(missing) > FEW:
                yield
    return battle.but(orders={**battle.orders, **drafts})


def forget_suggestions(table: Table[Any], also: Sequence[ShipId] = ()) -> None:
    """After a change, drop the drafts that nobody chose, and `also` some. A sealed order stands if it can."""
    battle = table.battle
    if AWAIT_ORDERS in _next_waits(battle):
        kept = {
            id: order
            for id, order in battle.orders.items()
            if (order.by_hand and id not in also)
            or (battle.ships[id].side in battle.sealed and battle.ships[id].bot_turn != battle.turn)
        }
        table.update(orders=kept)


def _next_waits(battle: Battle) -> list[Step]:
    """The agenda up to the next phase: it holds AWAIT_ORDERS only while this phase's orders are open."""
    steps = []
    for entry in battle.agenda:
        if entry.name == begin_phase.name:
            break
        steps.append(entry)
    return steps


@action
def draft(table: Table[Battle], orders: dict[ShipId, dict[str, JsonValue]]) -> None:
    battle = table.battle
    views: dict[str, Battle] = {}
    drafts = {}
    for id, fields in orders.items():
        side = battle.ships[id].side
        _refuse_unless_open(battle, side)
        if battle.acting is not None and id not in battle.acting:
            raise Refused(f"It is not {battle.ships[id].name}’s turn.")
        view = views.get(side) or views.setdefault(side, side_view(battle, side))
        drafts[id] = order = table.rules.phases[battle.phase].order.model_validate(fields)
        if problem := table.rules.problem(view, view.ships[id], order):
            raise Refused(problem)
    table.update(orders={**battle.orders, **drafts})


@action
def commit(table: Table[Battle], side: str) -> None:
    battle = table.battle
    _refuse_unless_open(battle, side)
    habits = dict(battle.habits)
    for id, order in battle.orders.items():
        if battle.ships[id].side == side:
            habits.pop(f"{battle.phase}/{id}", None)
            if order.by_hand:
                habits[f"{battle.phase}/{id}"] = order
    table.update(sealed=(*battle.sealed, side), habits=habits)


def _refuse_unless_open(battle: Battle, side: str) -> None:
    if battle.agenda[:1] != (AWAIT_ORDERS,) or side in battle.sealed:
        raise Refused(f"{side} cannot give orders now.")
