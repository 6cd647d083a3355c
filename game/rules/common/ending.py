"""Goals, defeat and stalemate (battle.end)."""

from collections.abc import Sequence
from typing import Any

from game.engine.battle import Battle, Goal, Verdict
from game.engine.census import Ids, roster
from game.engine.columns import nearest_of
from game.engine.events import Banner, Callout
from game.engine.ship import Condition, Ship, ShipId
from game.engine.steps import step
from game.engine.table import Table

# The conditions of a ship that its side has lost.
LOST = ("destroyed", "disabled", "surrendered")
_ON_MAP: tuple[Condition, ...] = ("working", "disabled", "surrendered")


def foes_of(battle: Battle, side: str) -> list[Any]:
    """The hostile ships that a side can see."""
    return list(map(battle.ships.__getitem__, foe_ids(battle, side)))


def foe_ids(battle: Battle, side: str, conditions: Sequence[Condition] = _ON_MAP) -> Ids:
    hostile = {other for other in battle.sides if not battle.allied(side, other)}
    return roster(battle.ships, hostile, *conditions)


def nearest_foe(battle: Battle, ship: Ship, conditions: Sequence[Condition] = _ON_MAP) -> Any:
    """The first of them, if several are as near. None if it has no foe."""
    foes = nearest_of(battle.ships, foe_ids(battle, ship.side, conditions), battle.grid, ship.at, 1)
    return min(foes, key=lambda foe: battle.grid.distance(ship.at, foe.at), default=None)


def withdraw(table: Table[Any], id: ShipId) -> None:
    table.change(id, condition="withdrawn")
    table.tell("battle.end", f"{table.battle.ships[id].name} withdraws.", id)


def surrender(table: Table[Any], id: ShipId) -> None:
    table.change(id, condition="surrendered")
    table.tell(
        "battle.end",
        f"{table.battle.ships[id].name} surrenders.",
        id,
        cue=Callout(ship=id, text="Surrenders"),
    )


@step
def judge(table: Table[Any]) -> None:
    """End the turn by seeing whether it has ended the battle."""
    battle: Battle = table.battle
    if verdict := next((found for found in _verdicts(battle) if found not in battle.played_past), None):
        _propose(table, verdict)
    else:
        call_stalemate(table)


@step
def spare_the_victors(table: Table[Any]) -> None:
    """With no foe left on the map and the battle about to be called, nobody is asked for orders."""
    battle: Battle = table.battle
    left = [side for side in battle.sides if table.attended and roster(battle.ships, (side,), *_ON_MAP)]
    alone = left and all(battle.allied(side, other) for side in left for other in left)
    if alone and any(found not in battle.played_past for found in _verdicts(battle)):
        table.update(sealed=tuple(battle.sides))


@step
def call_stalemate(table: Table[Any]) -> None:
    """With no GM to stop it, draw a battle that is going nowhere."""
    if not table.attended and (verdict := _stalemate(table)):
        _propose(table, verdict)


def offer_a_rout(table: Table[Any], running: Sequence[Ship]) -> None:
    """Ask the GM whether to call a battle that would be won if these ships had already got away."""
    battle: Battle = table.battle
    if battle.verdict or not (running and table.attended):
        return
    already = _verdicts(battle)
    after = _verdicts(battle.with_ships(*(ship.but(condition="withdrawn") for ship in running)))
    winner = next((found.winner for found in after if found not in already), None)
    routed = sorted({ship.side for ship in running if winner and not battle.allied(winner, ship.side)})
    verdict = Verdict(
        winner=winner, reason=" ".join(f"What is left of {side} is running." for side in routed)
    )
    if routed and verdict not in battle.played_past:
        _propose(table, verdict)


def _propose(table: Table[Any], verdict: Verdict) -> None:
    battle: Battle = table.battle
    choices = {"end": "End the battle", "play on": "Play on"}
    question = f"{verdict.headline}. {verdict.reason}"
    if table.ruling("battle.end", None, question, choices, "end", question) == "play on":
        table.update(played_past=(*battle.played_past, verdict))
    else:
        declare(table, verdict)


def declare(table: Table[Any], verdict: Verdict) -> None:
    """End the battle so."""
    headline = verdict.headline
    table.update(verdict=verdict)
    cue = Banner(text=headline, caption=verdict.reason, side=verdict.winner, final=True)
    table.tell(
        "battle.end", f"{headline}. {verdict.reason}", type="end", cue=cue, facts={"winner": verdict.winner}
    )


def _verdicts(battle: Battle) -> list[Verdict]:
    """Each way in which the battle could be called now, goals first."""
    met = [
        goal for goal in battle.goals if _is_met(battle, goal) and not _has_lost_its_charge(battle, goal.side)
    ]
    verdicts = []
    if met:
        agreed = all(battle.allied(met[0].side, goal.side) for goal in met)
        reason = " ".join(goal.text for goal in (met[:1] if agreed else met))
        verdicts.append(
            Verdict(winner=met[0].side if agreed else None, reason=f"The goal is met: “{reason}”")
        )

    # A side that is all in hiding is neither in the fight nor beaten. One that is on its way is in it.
    seen = sorted(
        {ship.side for ship in battle.ships.values() if not ship.hidden}
        | {one.side for one in battle.reinforcements.values()}
    )
    standing = [side for side in seen if _is_standing(battle, side)]
    beaten = [
        side for side in seen if side not in standing and not any(battle.allied(side, s) for s in standing)
    ]
    fought = any(not battle.allied(side, other) for side in seen for other in seen)
    if fought and beaten and all(battle.allied(side, other) for side in standing for other in standing):
        winner = battle.party if battle.party in standing else next(iter(standing), None)
        verdicts.append(Verdict(winner=winner, reason=" ".join(_why_beaten(battle, side) for side in beaten)))
    return verdicts


def _ships(battle: Battle, goal: Goal) -> list[Ship]:
    """The ships that a goal is about: those that it names, or else all of its side's."""
    if goal.ships:
        named = [battle.ships[id] for id in goal.ships if id in battle.ships]
    else:
        named = [ship for ship in battle.ships.values() if ship.side == goal.side]
    return [ship for ship in named if not ship.hidden]


def _is_met(battle: Battle, goal: Goal) -> bool:
    ships = _ships(battle, goal)
    if not ships or len(ships) < len(goal.ships):
        return False
    # Every ship that is named must do it; with none named, any of the side's will do.
    enough = all if goal.ships else any
    match goal.kind:
        case "destroy":
            return all(ship.condition in LOST for ship in ships)
        case "escape":
            return enough(ship.condition == "withdrawn" for ship in ships)
        case "reach":
            area = goal.at or (0, 0)
            return enough(
                s.condition == "working" and battle.grid.within(s.at, area, goal.radius) for s in ships
            )
        case "protect":
            return goal.turns is not None and battle.turn >= goal.turns
        case "survive":
            return battle.turn >= (goal.turns or 0) and enough(ship.condition == "working" for ship in ships)


def _has_lost_its_charge(battle: Battle, side: str) -> bool:
    return any(
        ship.condition in ("destroyed", "surrendered")
        for goal in battle.goals
        if goal.side == side and goal.kind == "protect"
        for ship in _ships(battle, goal)
    )


def _is_standing(battle: Battle, side: str) -> bool:
    if _has_lost_its_charge(battle, side):
        return False
    if any(one.side == side for one in battle.reinforcements.values()):
        return True
    working = [
        s for s in battle.ships.values() if s.side == side and s.condition == "working" and not s.hidden
    ]
    # An unarmed ship with somewhere to be, or a time to last, is still in the game.
    return any(ship.armed for ship in working) or any(
        goal.side == side and goal.kind != "destroy" and (not goal.ships or ship.id in goal.ships)
        for goal in battle.goals
        if goal.kind != "protect" or goal.turns
        for ship in working
    )


def _why_beaten(battle: Battle, side: str) -> str:
    if _has_lost_its_charge(battle, side):
        return f"The ship that {side} had to protect is lost."
    return f"Nothing is left of {side} that can fight."


def _stalemate(table: Table[Any]) -> Verdict | None:
    battle: Battle = table.battle
    if battle.turn >= battle.settings.last_turn:
        return Verdict(winner=None, reason=f"Nothing was decided in {battle.settings.last_turn} turns.")
    if battle.eventful_turn != battle.turn and any(
        _came_nearer(battle, ship) for ship in battle.ships.values()
    ):
        table.update(eventful_turn=battle.turn)
    elif battle.turn - battle.eventful_turn >= battle.settings.quiet_turns and not battle.reinforcements:
        return Verdict(winner=None, reason=f"Nothing has happened for {battle.settings.quiet_turns} turns.")
    return None


def _came_nearer(battle: Battle, ship: Ship) -> bool:
    if not ship.in_sight or ship.came_from is None:
        return False
    distance, start = battle.grid.distance, ship.came_from
    areas = [goal.at for goal in battle.goals if goal.side == ship.side and goal.at]
    if any(distance(ship.at, area) < distance(start, area) - 0.01 for area in areas):
        return True
    foes = foes_of(battle, ship.side)
    now = min((distance(ship.at, foe.at) for foe in foes), default=0)
    return now < min((distance(start, foe.came_from or foe.at) for foe in foes), default=0) - 0.01
