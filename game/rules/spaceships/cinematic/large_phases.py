"""A large battle's phases: opening a skirmish, and scaling its result to the fleets (cine.large-battles)."""

import math
from collections.abc import Mapping, Sequence

from game.engine.asks import Refused
from game.engine.battle import Goal
from game.engine.edits import MOST_SHIPS
from game.engine.events import Banner
from game.engine.ship import ShipId
from game.engine.steps import action
from game.rules.common.ending import LOST
from game.rules.spaceships.battle import SsBattle, SsTable
from game.rules.spaceships.large_fleets import (
    Blow,
    LargeBattle,
    Measure,
    Outcome,
    Skirmish,
    Strength,
    Winner,
    amount,
    strengths,
)
from game.rules.spaceships.ship import SsShip
from game.typography import unused_name

ID = "cine.large-battles"
HOLD_FOR = 10
# From the middle of the map to each front rank, in hexes.
_STANDOFF = 5
# All that a lull between phases ends. Damage, casualties and what has been spent stay.
_LULL = (
    *("came_from", "perch", "spent", "glow", "busy", "motivated", "navigated", "outwitted", "waiting"),
    *("launch_credit", "maneuver", "bonus", "shows", "approach", "formation", "ambushed", "fast_pass"),
    *("escaping", "vector", "built_up", "feats"),
)


def loss(ship: SsShip) -> float:
    """Damage counts by half, so that minor damage to the party means a few losses to its fleet."""
    return 1 if ship.condition in LOST else min(ship.injury / ship.hp, 1) / 2


def size_of(ships: Sequence[SsShip], measure: Measure) -> float:
    return sum(ship.tons for ship in ships) if measure == "tons" else len(ships)


def fighting(ships: Sequence[SsShip]) -> Sequence[SsShip]:
    """Those that count toward the odds: a hulk draws no enemies of its own."""
    return [ship for ship in ships if ship.hit_points > 0] or ships


def outcomes(battle: SsBattle) -> list[Outcome]:
    """Of each phase, the one on the table as it stands."""
    large = _large(battle)
    return [one.fiat or one.fought or _as_it_stands(battle, large, one) for one in large.phases]


def remaining(battle: SsBattle) -> Strength:
    return list(strengths(_large(battle), outcomes(battle)))[-1]


def standing(battle: SsBattle) -> str:
    """The whole battle in a few words."""
    last, left = outcomes(battle)[-1], remaining(battle)
    names = {"ours": battle.party, "theirs": _large(battle).enemy}
    if not any(left):
        return "Both fleets are lost"
    if not all(left):
        return f"Victory for {names['ours' if left.ours else 'theirs']}"
    if last.winner == "neither":
        return "Still in the balance"
    latest = _large(battle).phases[-1]
    settled = last.decisive or (latest.parts == 1 and not latest.fiat)
    return f"{'Victory for' if settled else 'The tide is with'} {names[last.winner]}"


def veterans(battle: SsBattle) -> list[SsShip]:
    """The ships of the party's side that can go on to another phase."""
    prize = _large(battle).phases[-1].prize
    fit = {
        ship.id: ship
        for ship in battle.ships.values()
        if ship.side == battle.party and ship.id != prize and ship.condition not in (*LOST, "removed")
    }
    return [ship for ship in fit.values() if ship.aboard is None or ship.aboard in fit]


def with_phase(battle: SsBattle, ships: Sequence[SsShip], blow: Blow, prize: SsShip | None) -> SsBattle:
    """The battle with a new skirmish on its table: whoever has come through the last, and `ships`."""
    large = _large(battle)
    kept = [_rested(ship) for ship in veterans(battle)] if large.phases else []
    everyone = {id: _rested(ship).but(condition="removed", aboard=None) for id, ship in battle.ships.items()}
    fresh = []
    for ship in (*ships, *filter(None, [prize])):
        name = unused_name(ship.name, everyone.__contains__)
        everyone[name] = ship.but(id=name, name=name)
        fresh.append(everyone[name])
    prize = fresh.pop() if prize else None
    ours = [*kept, *(ship for ship in fresh if ship.side == battle.party)]
    theirs = [ship for ship in fresh if ship.side != battle.party]
    if not (ours and theirs):
        raise Refused("A skirmish needs ships on both sides.")
    if len(everyone) > MOST_SHIPS:
        raise Refused(f"A battle holds at most {MOST_SHIPS:,} ships, over all its phases.")
    for way, camp in ((-1, ours), (1, theirs)):
        behind = prize if prize and prize.side == camp[0].side else None
        everyone |= {ship.id: ship for ship in _in_ranks(battle, camp, behind, way)}
    skirmish = Skirmish(
        ours={ship.id: loss(ship) for ship in ours},
        theirs={ship.id: 0 for ship in theirs},
        parts=max(large.planned - len(large.phases), 1),
        blow=blow if prize else "none",
        prize=prize.id if prize else None,
    )
    past = [one.but(fought=one.fought or _as_it_stands(battle, large, one)) for one in large.phases]
    return battle.but(
        ships=dict(sorted(everyone.items())),
        goals=_goals(battle, blow, prize) if prize else (),
        large=large.but(phases=(*past, skirmish)),
    )


@action
def begin_next_phase(table: SsTable, ships: list[SsShip], blow: Blow, prize: SsShip | None) -> None:
    if not all(remaining(table.battle)):
        raise Refused("One of the fleets has nothing left to fight with.")
    battle = with_phase(table.battle, ships, blow, prize)
    # The turns count on, so that no die is rolled twice and undo runs back through the phases.
    wiped = (
        *("agenda", "acting", "orders", "habits", "sealed", "strikes", "salvos", "pieces", "fields"),
        *("ordnance", "huggers", "verdict", "played_past"),
    )
    blank = {name: one.get_default() for name, one in type(battle).model_fields.items() if name in wiped}
    table.battle = battle.but(**blank, eventful_turn=battle.turn)
    name = f"Phase {len(_large(battle).phases)}"
    goal = next((goal.text for goal in battle.goals), "Fresh enemies close in.")
    table.tell(ID, f"{name} of the battle. {goal}", cue=Banner(text=name, caption=goal))


@action
def overrule_phase(table: SsTable, index: int, fiat: Outcome | None) -> None:
    """Say what a phase meant for the fleets, whatever its skirmish; or with None, let that speak again."""
    large = _large(table.battle)
    phases = tuple(one.but(fiat=fiat) if n == index else one for n, one in enumerate(large.phases))
    table.update(large=large.but(phases=phases))
    table.whisper(f"The GM {'overrules' if fiat else 'lets the skirmish decide'} phase {index + 1}.", rule=ID)


@action
def announce_standing(table: SsTable) -> None:
    battle = table.battle
    large, left, headline = _large(battle), remaining(battle), standing(battle)
    losses = (
        f"Losses so far: {battle.party} {amount(large.ours - left.ours, large.measure)}, "
        f"{large.enemy} {amount(large.theirs - left.theirs, large.measure)}."
    )
    table.tell(ID, f"{headline}. {losses}", cue=Banner(text=headline, caption=losses, final=True))


def _large(battle: SsBattle) -> LargeBattle:
    if battle.large is None:
        raise Refused("This fight is no part of a large battle.")
    return battle.large


def _as_it_stands(battle: SsBattle, large: LargeBattle, skirmish: Skirmish) -> Outcome:
    (ours, our_story), (theirs, their_story) = (
        _toll(battle, roster, large.measure) for roster in (skirmish.ours, skirmish.theirs)
    )
    won = battle.verdict and battle.verdict.winner
    winner: Winner = "neither" if not won else "ours" if battle.allied(won, battle.party) else "theirs"
    story = f"{battle.party}: {our_story}. {large.enemy}: {their_story}."
    prize, decisive = battle.ships.get(skirmish.prize or ""), False
    if prize and prize.condition in LOST:
        seized = prize.condition == "surrendered"
        story += f" {prize.name} is {'taken' if seized else prize.condition}."
        if decisive := seized or skirmish.blow != "commandos":
            winner = "theirs" if skirmish.blow == "defend" else "ours"
    elif prize and winner == "ours" and prize.condition != "removed":
        # An unarmed target whose escort is beaten is at the party's mercy.
        decisive = skirmish.blow == "defend" or prize.on_map
        fate = "is safe" if skirmish.blow == "defend" else "is taken" if decisive else "got away"
        story += f" {prize.name} {fate}."
    ours, theirs = ours / skirmish.parts, theirs / skirmish.parts
    return Outcome(ours=ours, theirs=theirs, winner=winner, decisive=decisive, story=story)


def _toll(battle: SsBattle, roster: Mapping[ShipId, float], measure: Measure) -> tuple[float, str]:
    ships = [battle.ships[id] for id in roster if battle.ships[id].condition != "removed"]
    whole = sum(size_of([ship], measure) * (1 - roster[ship.id]) for ship in ships)
    lost = sum(size_of([ship], measure) * max(loss(ship) - roster[ship.id], 0) for ship in ships)
    hurt = sum(roster[ship.id] < loss(ship) < 1 for ship in ships)
    fled = sum(ship.condition == "withdrawn" for ship in ships)
    words = [f"{sum(loss(ship) == 1 for ship in ships)} of {len(ships)} lost"]
    words += [f"{hurt} damaged"] * bool(hurt) + [f"{fled} withdrawn"] * bool(fled)
    return min(lost / whole, 1) if whole else 0, ", ".join(words)


def _rested(ship: SsShip) -> SsShip:
    calm = {name: SsShip.model_fields[name].get_default() for name in _LULL}
    return ship.but(**calm, condition="docked" if ship.aboard else "working")


def _in_ranks(battle: SsBattle, ships: Sequence[SsShip], prize: SsShip | None, way: int) -> list[SsShip]:
    """Small ships in front, and the prize behind them all."""
    flying = sorted((ship for ship in ships if not ship.aboard), key=lambda ship: ship.tons)
    abreast = max(math.ceil(math.sqrt(len(flying) * 2)), 3)
    ranks = [flying[start : start + abreast] for start in range(0, len(flying), abreast)]
    placed: dict[ShipId, SsShip] = {}
    x = float(_STANDOFF)
    for rank in (*ranks, *([[prize]] if prize else [])):
        gap = max(2, math.ceil(max(ship.length for ship in rank) + 0.5))
        for file, ship in enumerate(rank):
            at = battle.grid.spot((way * x, (file - (len(rank) - 1) / 2) * gap * math.sqrt(0.75)))
            placed[ship.id] = ship.but(at=at, facing=90 + 90 * way)
        x += gap
    return [*placed.values(), *(ship.but(at=placed[ship.aboard].at) for ship in ships if ship.aboard)]


def _goals(battle: SsBattle, blow: Blow, prize: SsShip) -> tuple[Goal, ...]:
    kill = Goal(
        side=battle.party, kind="destroy", text=f"Destroy or disable {prize.name}.", ships=(prize.id,)
    )
    if blow == "commandos":
        # No shot can meet this goal, so that bots do not try. The landing turns it into one that is met.
        text = f"Rendezvous with {prize.name}, and land commandos to seize it."
        return (kill.but(kind="survive", text=text, turns=10**6),)
    if blow != "defend":
        return (kill,)
    last = battle.turn + HOLD_FOR - (not battle.phase)
    guard = kill.but(kind="protect", text=f"Protect {prize.name} until turn {last} is over.", turns=last)
    return (guard, kill.but(side=_large(battle).enemy))
