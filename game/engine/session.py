"""A battle being played by people: every action goes through here, and is saved and can be undone."""

import logging
from collections.abc import Callable, Mapping, Sequence

from pydantic import ValidationError

from game.engine.answers import Bend, answer, bend_roll, run_on, skip_step
from game.engine.asks import Refused, RollAsk, Waiting
from game.engine.battle import Battle, Step
from game.engine.events import Beat, Event, Rolled
from game.engine.history import Entry, History, Link
from game.engine.orders import commit, draft, has_people, sides_to_order
from game.engine.referee import Referee

log = logging.getLogger(__name__)


class Session:
    def __init__(self, referee: Referee, history: History) -> None:
        self.referee = referee
        self.history = history
        self.waiting = Waiting()
        # After an undo that lands in automatic play, nothing runs until somebody says so.
        self.paused = False
        # Called with what has happened, and with the state to jump to when time has not run forward.
        self.on_beats: Callable[[Sequence[Beat]], None] = lambda beats: None
        self.on_jump: Callable[[Battle, Sequence[Event]], None] = lambda battle, undone: None
        self._look()
        # Running on from a save that was closed after an undo would throw its redo away.
        self.paused = not self.waiting and history.redo_to is not None

    @property
    def battle(self) -> Battle:
        return self.history.battle

    @property
    def running(self) -> bool:
        return not self.waiting and not self.paused

    def advance(self, go_on: Callable[[Battle], bool] = lambda battle: True) -> None:
        """Run a slice of automatic play: to the next wait, or the next turn, or until `go_on` says no."""
        before, history = self.battle, self.history
        battle, beats, self.waiting = self.referee.advance(before, self._within_turn(before, go_on))
        if battle.played_past and battle.turn != before.turn and not has_people(battle):
            # Past its end, with only bots left, nothing else would ever stop it.
            self.paused = battle.turn - battle.eventful_turn >= battle.settings.quiet_turns
        if beats:
            # Undo takes automatic play back with the action that set it off, or else a turn at a time.
            alone = not has_people(before) and not history.entry(history.cursor).actions
            link = history.links[history.cursor]
            new_turn = alone and (link.parent < 0 or link.turn != history.links[link.parent].turn)
            undo_to = history.cursor if new_turn else link.undo_to
            self._record(Link(history.cursor, undo_to, battle.turn), (), beats)

    def settle(self) -> None:
        """Run until a person is needed."""
        while self.running:
            self.advance()

    def do(self, action: Step, go_on: Callable[[Battle], bool] = lambda battle: True) -> None:
        """Carry out an action and the first slice of what follows, or raise Refused and change nothing."""
        before, cursor = self.battle, self.history.cursor
        beats = [self._act(before, action)]
        undo_to = self._before_drafts() if self._seals_a_secret(action, beats[0].battle) else cursor
        if self.paused:
            self.waiting = Waiting()
        else:
            _, more, self.waiting = self.referee.advance(beats[0].battle, self._within_turn(before, go_on))
            beats += more
        self._record(Link(cursor, undo_to, beats[-1].battle.turn), (action,), beats)

    def answer(self, answers: Mapping[str, int | str | None], always: Sequence[str] = ()) -> None:
        asks = {ask.id: ask for ask in self.waiting.asks}
        for id, value in answers.items():
            ask = asks.get(id)
            if ask is None:
                raise Refused("That is no longer being asked.")
            if isinstance(ask, RollAsk):
                if isinstance(value, str):
                    raise Refused("A roll is answered with its total.")
                if value is not None and (problem := ask.problem(value)):
                    raise Refused(problem)
            elif value not in [choice.value for choice in ask.choices]:
                raise Refused("That is not one of the choices.")
        self.do(answer.later(dict(answers), list(always)))

    def undo(self) -> None:
        self._go_to(self.history.undo_to)

    def redo(self) -> None:
        self._go_to(self.history.redo_to)

    def resume_at(self, index: int) -> None:
        """Go back to an entry of the replay, as so many undos would."""
        self._go_to(index)

    def can_bend(self, event: Event) -> bool:
        """Whether a roll is recent enough to be made again: this turn's and last turn's are."""
        return event.rolled is not None and event.turn >= self.battle.turn - 1

    def has_luck(self, rolled: Rolled) -> bool:
        crew = self.battle.ships[rolled.check.ship].crew
        return any(one.name == rolled.check.who and one.has("luck") and not one.luck_spent for one in crew)

    def bend(self, rolled: Rolled, how: Bend, value: int = 0) -> None:
        """Rewind to a roll, change it, and run forward with the answers and edits made since."""
        if how == "luck" and not self.has_luck(rolled):
            raise Refused(f"{rolled.check.who} has no Luck left to use.")
        if how == "force" and (problem := RollAsk.problem(value)):
            raise Refused(problem)
        history = self.history
        since = self._entries_since(rolled)
        actions = list(history.entry(since[0]).actions) or [run_on.later()]
        for later in (action for index in since[1:] for action in history.entry(index).actions):
            # Orders given since were given knowing the old result, so they are asked for again.
            if later.name == commit.name:
                break
            if later.name != draft.name:
                actions.append(later)
        bends = [action for action in actions if action.name == bend_roll.name]
        bends.append(bend_roll.later(rolled.id, rolled.check.ship, rolled.check.who, how, value))
        actions = [*bends, *(action for action in actions if action.name != bend_roll.name)]

        parent = history.links[since[0]].parent
        start = history.battle_at(parent)
        beats, self.waiting = self._replay(start, actions, len(bends))
        self.paused = False
        events = tuple(event for beat in beats for event in beat.events)
        link = Link(parent, history.cursor, beats[-1].battle.turn)
        history.add(Entry(link, tuple(actions), events), beats[-1].battle)
        self.on_jump(start, events)
        self.on_beats(beats)

    def _replay(self, start: Battle, actions: Sequence[Step], bends: int) -> tuple[list[Beat], Waiting]:
        beats = [Beat((), start)]
        # A turn that has only just begun is left for `advance` to play.
        last = self.battle.turn - (self.battle.phase == "start")
        waiting = Waiting()
        for number, action in enumerate(actions, 1):
            if action.name == skip_step.name and number > bends + 1 and not waiting.fault:
                continue
            try:
                beats.append(self._act(beats[-1].battle, action))
            except Refused:
                # The new result has made it moot, as when it edits a ship that is now gone.
                continue
            if number > bends:
                _, more, waiting = self.referee.advance(
                    beats[-1].battle,
                    lambda b: b.turn < self.battle.turn or (b.turn == last and bool(b.agenda)),
                )
                beats += more
        return beats[1:], waiting

    def _entries_since(self, rolled: Rolled) -> list[int]:
        since: list[int] = []
        for index in self.history.line():
            since.insert(0, index)
            if any(e.rolled and e.rolled.id == rolled.id for e in self.history.entry(index).events):
                return since
        raise Refused("That roll has been undone.")

    def _act(self, battle: Battle, action: Step) -> Beat:
        try:
            return self.referee.act(battle, action)
        except Refused:
            raise
        except ValidationError as error:
            first = error.errors()[0]
            raise Refused(f"{first['loc'][-1] if first['loc'] else 'That'}: {first['msg']}.") from error
        except Exception as error:
            log.debug("fault in %s", action, exc_info=error)
            raise Refused(f"That failed, and nothing has changed: {type(error).__name__}: {error}") from error

    def _record(self, link: Link, actions: tuple[Step, ...], beats: Sequence[Beat]) -> None:
        events = tuple(event for beat in beats for event in beat.events)
        self.history.add(Entry(link, actions, events), beats[-1].battle)
        self.on_beats(beats)

    def _seals_a_secret(self, action: Step, after: Battle) -> bool:
        rules = self.referee.rules
        return (
            action.name == commit.name
            and rules.phases[after.phase].secret
            and bool(sides_to_order(after, rules))
        )

    def _before_drafts(self) -> int:
        """The entry at which this side began to order: undoing its commit must not show what it chose."""
        history, now = self.history, self.battle
        index = history.cursor
        while (earlier := history.links[index].undo_to) >= 0:
            then = history.battle_at(earlier)
            if (then.turn, then.phase, then.sealed) != (now.turn, now.phase, now.sealed):
                break
            index = earlier
        return index

    def _go_to(self, index: int | None) -> None:
        if index is not None:
            self.history.go_to(index)
            self._look()
            self.paused = not self.waiting
            self.on_jump(self.battle, ())

    def _look(self) -> None:
        self.waiting = self.referee.waits_for(self.battle)

    @staticmethod
    def _within_turn(before: Battle, go_on: Callable[[Battle], bool]) -> Callable[[Battle], bool]:
        if has_people(before):
            return lambda battle: battle.turn <= before.turn + 1 and go_on(battle)
        return lambda battle: battle.turn == before.turn and go_on(battle)
