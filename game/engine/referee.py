"""Runs a battle's agenda until it needs a person."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import takewhile
from typing import Any, NamedTuple

from game.engine.asks import Ask, Suspended, Waiting
from game.engine.battle import Battle, Step
from game.engine.events import Banner, Beat, Event
from game.engine.orders import AWAIT_ORDERS, FREE_PLAY, Bot, drafting, sides_to_order, surveying
from game.engine.reinforcements import arrive
from game.engine.ruleset import RuleSet
from game.engine.slices import FEW, Work, finished
from game.engine.steps import run_step
from game.engine.table import Table

log = logging.getLogger(__name__)


class Progress(NamedTuple):
    battle: Battle
    beats: list[Beat]
    waiting: Waiting


class _Moment(NamedTuple):
    battle: Battle
    events: list[Event]
    waiting: Waiting = Waiting()


class Referee:
    def __init__(self, rules: RuleSet[Any, Any], bot: Bot, *, attended: bool) -> None:
        self.rules = rules
        self.bot = bot
        # Unattended, bots take every seat and there is no GM.
        self.attended = attended
        self._has_time: Callable[[], bool] = lambda: True
        # The work that was put down, and the battle that it began from. It has changed nothing yet.
        self._put_down: tuple[Battle, Work[_Moment]] | None = None

    @contextmanager
    def hurried(self, has_time: Callable[[], bool]) -> Iterator[None]:
        """Within this, `advance` stops once time is up, even amid a big side's orders or a big volley."""
        before, self._has_time = self._has_time, has_time
        try:
            yield
        finally:
            self._has_time = before

    def advance(self, battle: Battle, go_on: Callable[[Battle], bool] = lambda battle: True) -> Progress:
        """Run until a person is needed, or until `go_on` says to pause."""
        beats: list[Beat] = []
        while moment := self._work_on(battle):
            after, events, waiting = moment
            if after is not battle:
                beats.append(Beat(tuple(events), after))
            battle = after
            if waiting or not (go_on(battle) and self._has_time()):
                return Progress(battle, beats, waiting)
        return Progress(battle, beats, Waiting())

    def waits_for(self, battle: Battle) -> Waiting:
        """What a state waits for, without moving it on."""
        if battle.agenda[:1] == (AWAIT_ORDERS,) and not battle.verdict:
            undrafted = Counter(ship.side for ship in battle.taking_orders if ship.id not in battle.orders)
            sides = (
                sides_to_order(battle, self.rules)[:1] if self.attended and undrafted.total() > FEW else []
            )
            # Drafting would move it on, so there is no need to see what the drafts are.
            if any(undrafted[side] > FEW for side in sides or battle.sides):
                return Waiting()
        after, _, waiting = finished(self._next(battle))
        return waiting if after is battle else Waiting()

    def act(self, battle: Battle, action: Step) -> Beat:
        """Carry out a person's action, ahead of whatever is open. Any exception leaves `battle` untouched."""
        table = Table(battle, self.rules)
        run_step(table, action)
        if table.next_steps:
            table.update(agenda=(*table.next_steps, *table.battle.agenda))
        return Beat(tuple(table.events), table.battle)

    def _work_on(self, battle: Battle) -> _Moment | None:
        """None if time ran out first. The same battle then takes the work up where it was put down."""
        put_down, self._put_down = self._put_down, None
        work = put_down[1] if put_down and put_down[0] is battle else self._next(battle)
        try:
            next(work)
            while self._has_time():
                next(work)
        except StopIteration as done:
            moment: _Moment = done.value
            return moment
        self._put_down = (battle, work)
        return None

    def _next(self, battle: Battle) -> Work[_Moment]:
        if battle.verdict:
            return _Moment(battle, [], Waiting(over=True))
        if not battle.agenda:
            return self._begin_turn(battle)
        if battle.agenda[0] == FREE_PLAY:
            if self.attended:
                return _Moment(battle, [], Waiting(free_play=True))
            return _Moment(battle.but(agenda=battle.agenda[1:]), [])
        if battle.agenda[0] != AWAIT_ORDERS:
            return (yield from self._run_batch(battle))
        try:
            return (yield from self._take_orders(battle))
        except Exception as error:
            return _Moment(battle, [], _fault(AWAIT_ORDERS, error))

    def _begin_turn(self, battle: Battle) -> _Moment:
        turn = battle.turn + 1 if battle.phase else battle.turn
        tweaks = {name: tweak for name, tweak in battle.tweaks.items() if int(name.split("/")[0]) >= turn}
        agenda = (*([arrive.later()] if battle.reinforcements else ()), *self.rules.turn())
        battle = battle.but(turn=turn, phase="start", agenda=agenda, answers={}, tweaks=tweaks)
        return _Moment(battle, [Event(turn, "turn", None, f"Turn {turn}", cue=Banner(text=f"Turn {turn}"))])

    def _take_orders(self, battle: Battle) -> Work[_Moment]:
        if self.attended:
            for side in battle.sides:
                if side not in battle.sealed:
                    yield from surveying(battle, self.rules, side)
            if people := sides_to_order(battle, self.rules):
                battle = yield from drafting(battle, self.rules, self.bot, people[0])
                return _Moment(battle, [], Waiting(side=people[0]))
        # Bots decide last, which is the same as first: no view holds another side's orders.
        for side in battle.sides:
            battle = yield from drafting(battle, self.rules, self.bot, side, attended=self.attended)
        return _Moment(battle.but(agenda=battle.agenda[1:], sealed=tuple(battle.sides)), [])

    def _run_batch(self, before: Battle) -> Work[_Moment]:
        batch = tuple(takewhile(lambda entry: entry.together, before.agenda)) or before.agenda[:1]
        battle = before
        events: list[Event] = []
        asks: list[Ask] = []
        unfinished: list[Step] = []
        next_steps: list[Step] = []
        waiting = Waiting()
        for index, entry in enumerate(batch):
            table = Table(battle, self.rules, attended=self.attended)
            try:
                run_step(table, entry)
            except Suspended as suspended:
                asks.append(suspended.ask)
                unfinished.append(entry._replace(told=tuple(map(_gist, table.events))))
            except Exception as error:
                # The broken step goes first, where the GM's "skip" will find it.
                unfinished = [entry, *unfinished, *batch[index + 1 :]]
                waiting = _fault(entry, error)
                break
            else:
                battle = table.battle
                next_steps += table.next_steps
            events += _untold(table.events, entry.told) if entry.told else table.events
            # Steps that only ask again do not count, so that a sheet stays open while it is filled in.
            if index - len(asks) >= FEW:
                yield
        agenda = (*unfinished, *next_steps, *before.agenda[len(batch) :])
        if battle is not before or agenda != before.agenda:
            battle = battle.but(agenda=agenda)
        return _Moment(battle, events, waiting or Waiting(asks=tuple(asks)))


def _untold(events: list[Event], told: tuple[str, ...]) -> list[Event]:
    """What a step that ran again has to add. The same thing can happen twice, so repeats are counted."""
    left = Counter(told)
    new = []
    for event in events:
        left[_gist(event)] -= 1
        if left[_gist(event)] < 0:
            new.append(event)
    return new


def _gist(event: Event) -> str:
    return event.text or repr(event.cue)


def _fault(entry: Step, error: Exception) -> Waiting:
    log.debug("fault in %s", entry, exc_info=error)
    about = f" ({', '.join(map(str, entry.args))})" if entry.args else ""
    return Waiting(fault=f"The rule “{entry.name}”{about} failed: {type(error).__name__}: {error}")
