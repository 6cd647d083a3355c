"""Small battles in which a test gives every order and types every roll."""

from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from game.bots import referee_for
from game.engine import edits
from game.engine.asks import Question, RollAsk
from game.engine.battle import Battle
from game.engine.events import Event
from game.engine.history import History
from game.engine.orders import commit, draft
from game.engine.ruleset import Option
from game.engine.session import Session
from game.engine.views import side_view
from game.files.saves import SaveFile
from game.files.scenarios import build_scenario

# Totals for the default skill of 12.
CRITICAL, SUCCESS, FAILURE, BLUNDER = 3, 7, 16, 18
WAYS = {total: sum(sum(f) == total for f in product(range(1, 7), repeat=3)) for total in range(3, 19)}


def ship(name, side, at=(0, 0), kind="fighter", gun="light", **figures):
    """A scenario's ship table. `gun` is the firepower of its one weapon, or None."""
    weapons = [{"name": "Gun", "firepower": gun}] if gun else []
    return {"name": name, "side": side, "at": list(at), "class": kind, "weapons": weapons, **figures}


def blue(name="Ace", at=(0, 0), kind="fighter", **figures):
    return ship(name, "Blue", at, kind, **figures)


def red(name="Bandit", at=(2, 0), kind="fighter", **figures):
    return ship(name, "Red", at, kind, **figures)


def hero(name="Kim", **figures):
    return [{"name": name, "major": True, **figures}]


def scenario(*ships, dice="real", seat="player", seed=0, path=None, **keys) -> Battle:
    sides = [{"name": name, "seat": seat, "dice": dice} for name in sorted({s["side"] for s in ships})]
    return build_scenario({"sides": sides, "ships": list(ships), **keys}, path).battle.but(seed=seed)


def open_session(battle: Battle | None, store: SaveFile | None = None) -> Session:
    history = History(store or SaveFile.create(None), battle)
    return Session(referee_for(history.battle, attended=True), history)


def bot_play(battle: Battle, turns: int | None = None) -> tuple[Battle, list[Event]]:
    """With no GM, to the end or for some turns."""
    referee = referee_for(battle, attended=False)
    after, beats, waiting = referee.advance(battle, lambda now: bool(now.agenda) or now.turn != turns)
    assert not waiting.fault
    return after, [event for beat in beats for event in beat.events]


def every_option(options: Iterable[Option]) -> Iterator[Option]:
    """Those that are orders: one with variants only opens them."""
    for option in options:
        yield from every_option(option.variants) if option.variants else [option]


def shots(target, *guns, location=None):
    return {"shots": {gun: {"target": target, "location": location} for gun in guns or ["Gun"]}}


def fly(maneuver, foe=None, **fields):
    return {"maneuver": maneuver, "foe": foe, **fields}


class Play:
    """Ships that are given no order hold fire and stay where they are."""

    def __init__(self, *ships, save: Path | None = None, **keys):
        self.session = open_session(scenario(*ships, **keys), SaveFile.create(save))
        self.session.settle()

    def __getitem__(self, id):
        return self.battle.ships[id]

    @property
    def battle(self):
        return self.session.battle

    @property
    def asks(self):
        return self.session.waiting.asks

    @property
    def events(self):
        return list(self.session.history.events())[::-1]

    def told(self, rule):
        return [event for event in self.events if event.rule == rule and event.text]

    def rolls(self, rule=None):
        return [e.rolled for e in self.events if e.rolled and rule in (None, e.rule)]

    def do(self, action):
        self.session.do(action)
        self._settle()
        return self

    def edit(self, id, **changes):
        """A GM's edit. Two underscores stand for a dot in a path."""
        return self.do(edits.edit_ships.later([id], {k.replace("__", "."): v for k, v in changes.items()}))

    def tail(self, id, quarry, bonus):
        return self.edit(id, quarry=quarry, position=bonus)

    def aim(self, id, target, bonus, gun=0):
        return self.edit(id, **{f"weapons.{gun}.target": target, f"weapons.{gun}.sustained": bonus})

    def draft(self, id, fields):
        return self.do(draft.later({id: {**fields, "by_hand": True}}))

    def seal(self, **orders):
        """Give and commit the orders of the side whose turn it is to choose."""
        side = self.session.waiting.side
        own = [one.id for one in self.battle.taking_orders if one.side == side]
        self.session.do(draft.later({id: {**orders.get(id, {}), "by_hand": True} for id in own}))
        return self.do(commit.later(side))

    def fire(self, **orders):
        return self._order("fire", orders)

    def maneuver(self, **orders):
        if self.battle.phase == "fire":
            self.fire()
        return self._order("maneuver", orders)

    def problem(self, id, fields):
        rules, view = self.session.referee.rules, side_view(self.battle, self[id].side)
        return rules.problem(view, view.ships[id], rules.phases[view.phase].order.model_validate(fields))

    def options(self, id, foe=None):
        view = side_view(self.battle, self[id].side)
        return list(
            every_option(self.session.referee.rules.options(view, view.ships[id], view.ships.get(foe)))
        )

    def check(self, id):
        """The first roll that a ship is being asked for."""
        return self._ask(RollAsk, id).check

    def roll(self, **totals):
        """Type each ship's next total, or its next several."""
        for id, typed in totals.items():
            for total in typed if isinstance(typed, tuple) else [typed]:
                self.session.answer({self._ask(RollAsk, id).id: total})
                self._settle()
        return self

    @property
    def question(self):
        return self._ask(Question)

    def say(self, choice=None):
        """Answer the open question; by default, as suggested."""
        self.session.answer({self.question.id: choice or self.question.suggestion})
        self._settle()
        return self

    def strike(self, target="Bandit", total=SUCCESS, location=None, by="Ace"):
        """One shot that is not dodged."""
        self.fire(**{by: shots(target, location=location)}).roll(**{by: total})
        dodges = any(isinstance(ask, RollAsk) and ask.check.rule == "socs.dodge" for ask in self.asks)
        return self.roll(**{target: 13}) if dodges else self

    def _ask(self, kind, id=None):
        found = [ask for ask in self.asks if isinstance(ask, kind) and id in (None, ask.ship)]
        assert found, f"no {kind.__name__} for {id} in {self.session.waiting}"
        return found[0]

    def _order(self, phase, orders):
        turn = self.battle.turn
        assert not self.asks, self.asks
        assert not orders or self.battle.phase == phase
        while self.session.waiting.side and (self.battle.turn, self.battle.phase) == (turn, phase):
            self.seal(**orders)
        return self

    def _settle(self):
        turn = self.battle.turn
        while self.session.running:
            self.session.advance()
            assert self.battle.turn < turn + 50, "nobody is ever asked anything"
        assert not self.session.waiting.fault, self.session.waiting.fault
