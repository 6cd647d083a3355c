"""One battle that bots play to its end."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.bots import referee_for
from game.engine.asks import Question
from game.engine.battle import Battle, Tweak, Verdict
from game.engine.events import Beat
from game.engine.orders import forget_suggestions
from game.engine.referee import Progress
from game.engine.reinforcements import ships_due
from game.engine.ship import Ship, ShipId
from game.engine.table import Table
from game.rules import RULE_SETS
from game.rules.common.ending import LOST, judge


class Outcome(NamedTuple):
    seed: int
    turn: int = 0
    winner: str | None = None
    reason: str = ""
    # Every ship that is lost by the end, and every named character who is dead, with his ship.
    lost: tuple[ShipId, ...] = ()
    dead: tuple[tuple[ShipId, str], ...] = ()
    fault: str | None = None


def every_ship(battle: Battle) -> Mapping[ShipId, Ship]:
    """The ships that have a part in a battle, those that have yet to come among them."""
    ships = (*battle.ships.values(), *ships_due(battle, RULE_SETS[battle.rules]))
    return {ship.id: ship for ship in ships if ship.condition != "removed"}


def bot_turns(battle: Battle) -> Iterator[Progress]:
    """Turn after turn with bots in every seat, to the verdict or to a fault."""
    referee = referee_for(battle, attended=False)
    while not battle.verdict:
        progress = referee.advance(battle, lambda battle: bool(battle.agenda))
        yield progress
        if progress.waiting.fault:
            return
        battle = progress.battle


def play_out(battle: Battle, seed: int) -> Outcome:
    try:
        battle = with_fresh_dice(battle, seed).battle
        for progress in bot_turns(battle):
            battle = progress.battle
            if progress.waiting.fault:
                return Outcome(seed, battle.turn, fault=progress.waiting.fault)
    except Exception as error:
        return Outcome(seed, battle.turn, fault=f"{type(error).__name__}: {error}")
    assert battle.verdict
    ships = battle.ships.values()
    lost = tuple(ship.id for ship in ships if ship.condition in LOST)
    dead = tuple(
        (ship.id, one.name) for ship in ships for one in ship.crew if one.named and one.fate == "dead"
    )
    return Outcome(seed, battle.turn, battle.verdict.winner, battle.verdict.reason, lost, dead)


def with_fresh_dice(battle: Battle, seed: int) -> Beat:
    """A battle handed to bots under another seed. What people chose, and what they saw rolled, stands."""
    if battle.verdict or not battle.phase:
        return Beat((), battle.but(seed=seed))
    events, battle = _past_what_was_seen(battle)
    table = Table(battle, RULE_SETS[battle.rules])
    forget_suggestions(table)
    # With a GM nobody counts the turns toward a stalemate, so one may be overdue.
    limit = battle.settings.last_turn
    table.update(
        seed=seed,
        settings=battle.settings.but(last_turn=limit + battle.turn if battle.turn >= limit else limit),
        eventful_turn=max(battle.eventful_turn, battle.turn - 1),
        played_past=_still_true(battle),
    )
    return Beat(events, table.battle)


def _past_what_was_seen(battle: Battle) -> Beat:
    """A step that waits will run again from its top, and must not throw its earlier dice anew."""
    if not battle.agenda:
        return Beat((), battle)
    moved, _, waiting = referee_for(battle, attended=True).advance(battle, lambda _: False)
    if moved is not battle or not (asks := waiting.asks):
        return Beat((), battle)
    if all(isinstance(ask, Question) and ask.for_gm for ask in asks):
        # A ruling follows damage that has already been dealt.
        after, beats, _ = referee_for(battle, attended=False).advance(battle, lambda _: False)
        return Beat(tuple(event for beat in beats for event in beat.events), after)
    untold = battle.but(agenda=tuple(entry._replace(told=()) for entry in battle.agenda[: len(asks)]))
    beats = referee_for(battle, attended=True).advance(untold, lambda _: False).beats
    seen = {
        rolled.id: battle.tweaks.get(rolled.id, Tweak()).but(forced=rolled.roll.total, luck=False)
        for beat in beats
        for event in beat.events
        if (rolled := event.rolled)
    }
    return Beat((), battle.but(tweaks={**battle.tweaks, **seen}))


def _still_true(battle: Battle) -> tuple[Verdict, ...]:
    """The endings played past that still hold. A side that has been reinforced since can be beaten again."""
    held: tuple[Verdict, ...] = ()
    for _ in battle.played_past:
        table = Table(battle.but(played_past=held), RULE_SETS[battle.rules])
        judge(table)
        if not table.battle.verdict:
            break
        held += (table.battle.verdict,)
    return tuple(verdict for verdict in battle.played_past if verdict in held)
