"""A battle as the people at the screen are handling it: what is selected, and what they can do to it."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

from game.bots.advice import Advice, advice
from game.engine import orders
from game.engine.answers import end_free_play
from game.engine.asks import Refused
from game.engine.battle import Battle, Order, Step
from game.engine.marks import HullSpot, Ring
from game.engine.ruleset import Option
from game.engine.session import Session
from game.engine.ship import Ship, ShipId
from game.engine.slices import FEW, Work
from game.engine.views import side_view
from game.rules.common.ending import foes_of
from game.space.grid import Spot
from game.ui.table.moment import Moment

# In seconds: how long the rules may run before a frame is drawn.
_SLICE = 0.012


class Turn(NamedTuple):
    number: int
    phase: str
    side: str | None
    acting: tuple[ShipId, ...] | None


class Play:
    def __init__(self, session: Session, complain: Callable[[str], None], *, secrets_shown: bool) -> None:
        self.session = session
        self.rules = session.referee.rules
        self.complain = complain
        self.secrets_shown = secrets_shown
        self.selection: list[ShipId] = []
        self.foe: ShipId | None = None
        # The key of the option whose variants are being shown.
        self.opened: str | None = None
        self._moment: Moment | None = None
        self._had_rivals = False
        self._options: tuple[object, Sequence[Option]] = (None, ())
        self._turn: Turn | None = None
        self._drafted_foe: ShipId | None = None
        # Whose eyes the curtain has been lifted for, in these orders. None among them is the GM's.
        self._lifted_for: list[str | None] = []
        # What the bot last advised, and the battle that it was said of.
        self._advice: Mapping[ShipId, Advice] = {}
        self._advised: Battle | None = None
        # An order on its way to many ships, and the battle in which it was given.
        self._giving: tuple[Battle, Work[None]] | None = None

    @property
    def now(self) -> Moment:
        battle, side, moment = self.session.battle, self.session.waiting.side, self._moment
        if (
            not moment
            or moment.battle is not battle
            or (moment.side, moment.secrets_shown) != (side, self.secrets_shown)
        ):
            self._moment = moment = Moment(battle, self.rules, side, self.secrets_shown)
            # Once rivals sit down at one screen, it stops showing what only the GM should see.
            if moment.rivals and not self._had_rivals:
                self.secrets_shown = moment.secrets_shown = False
            self._had_rivals = moment.rivals
            self._keep_up(moment)
        return moment

    @property
    def ship(self) -> Ship | None:
        view = self.now.view
        return view.ships[self.selection[0]] if self.selection else None

    @property
    def ordering(self) -> Ship | None:
        """The selected ship, if it can be given an order now."""
        ship = self.ship
        return ship if ship and ship.side == self.now.side and ship.id in self.now.view.orders else None

    @property
    def curtained(self) -> bool:
        return self.now.secret and self.now.viewer not in self._lifted_for

    def lift_curtain(self) -> None:
        self._lifted_for = [self.now.viewer]

    @property
    def target(self) -> Ship | None:
        return self.now.view.ships.get(self.foe or "")

    @property
    def menu(self) -> Sequence[Option]:
        """Every order that the selected ship could be given."""
        ship, view = self.ordering, self.now.view
        key = (self.now, ship and ship.id, self.foe)
        if self._options[0] != key:
            self._options = (key, self.rules.options(view, ship, self.target) if ship else ())
        return self._options[1]

    @property
    def options(self) -> Sequence[Option]:
        """The list that the number keys pick from."""
        return opened_list(self.menu, self.opened)[0]

    def lit_area(self, ship: Ship) -> Ring | None:
        return (
            self.rules.lit_area(self.now.view, ship, self.target) if ship.id in self.now.view.orders else None
        )

    def plotted(self, ship: Ship, to: Spot) -> Order:
        return self.rules.plot(self.now.view, ship, self.target, to).but(by_hand=True)

    def select(self, *ships: ShipId) -> None:
        view = self.now.view
        self.selection, self.opened, self.foe = list(ships), None, None
        if ship := self.ordering:
            self.foe = _foe_of(view, ship.id) or next(iter(self._foes()), None)

    def click(self, id: ShipId, *, adding: bool) -> None:
        """A ship, then a foe. A second click on the foe selects it, to read its card."""
        if adding:
            self.select(
                *(other for other in self.selection if other != id), *([] if id in self.selection else [id])
            )
        elif self.ordering and id != self.foe and id in self._foes(working=False):
            self.foe, self.opened = id, None
        else:
            self.select(id)

    def next_ship(self, by: int) -> None:
        ships = self.now.awaiting or [ship.id for ship in self.now.view.ships.values() if ship.on_map]
        if following := _cycled(ships, self.selection[0] if self.selection else None, by):
            self.select(following)

    def next_foe(self, by: int) -> None:
        self.foe, self.opened = _cycled(self._foes(), self.foe, by), None

    def squadron(self, ship: Ship) -> list[ShipId]:
        mates = self.now.view.ships.values()
        others = [
            s.id
            for s in mates
            if s.on_map and (s.side, s.squadron) == (ship.side, ship.squadron) and s is not ship
        ]
        return [ship.id, *others] if ship.squadron else [ship.id]

    def give(self, option: Option, **filled: object) -> None:
        """Give an order to the selected ship, and the same one to the rest of the selection."""
        self.finish_giving()
        self._giving = (self.session.battle, self._hand_out(option, filled))
        self.go_on_giving()
        self.opened = None

    @property
    def giving(self) -> bool:
        return self._giving is not None

    def go_on_giving(self) -> None:
        """For a slice. Raises Refused."""
        giving, self._giving = self._giving, None
        deadline = time.perf_counter() + _SLICE
        for _ in giving[1] if giving and giving[0] is self.session.battle else ():
            if time.perf_counter() > deadline:
                self._giving = giving
                break

    def finish_giving(self) -> None:
        while self.giving:
            self.trying(self.go_on_giving)

    def _hand_out(self, option: Option, filled: Mapping[str, object]) -> Work[None]:
        view, first = self.now.view, self.selection[0]
        drafts = {first: option.order}
        foe = self.target
        others = [view.ships[id] for id in self.selection[1:] if id in view.orders]
        for ship in others:
            same = (
                o
                for o in _flattened(self.rules.options(view, ship, foe))
                if o.key == option.key and not o.illegal
            )
            if match := next(same, None):
                drafts[ship.id] = match.order
            if len(others) > FEW:
                yield
        self.draft({id: order.but(**filled, by_hand=True) for id, order in drafts.items()})
        if missed := len(others) + 1 - len(drafts):
            self.complain(f"{missed} of the {len(others) + 1} cannot do that, and keep their orders.")

    def plot(self, spots: dict[ShipId, Spot]) -> None:
        view = self.now.view
        self.draft({id: self.plotted(view.ships[id], to) for id, to in spots.items()})

    def plot_facing(self, ship: Ship, facing: float) -> Order | None:
        ordered = ship.id in self.now.awaiting and self.rules.plot_facing(self.now.view, ship, facing)
        return ordered.but(by_hand=True) if ordered else None

    def suggest(self) -> None:
        """Take the bot's advice for the selection."""
        side = self.now.side or ""
        ships = [id for id in self.selection if id in self.now.view.orders]
        given = advice(side_view(self.session.battle, side), ships)
        self.draft({id: one.order for id, one in given.items()})
        kept = {id: one for id, one in self._advice.items() if self.reason(id)}
        self._advice, self._advised = {**kept, **given}, self.session.battle

    def reason(self, id: ShipId) -> str:
        """Why the bot advised a ship's order, until that order changes or anything moves."""
        battle, then, given = self.session.battle, self._advised, self._advice.get(id)
        if not (given and then) or battle.orders.get(id) != given.order:
            return ""
        same = (battle.turn, battle.phase) == (then.turn, then.phase) and battle.ships == then.ships
        return given.reason if same else ""

    def commit(self) -> None:
        waiting = self.session.waiting
        if waiting.side:
            self.attempt(orders.commit.later(waiting.side))
        elif waiting.free_play:
            self.attempt(end_free_play.later())

    def do(self, action: Step) -> None:
        """Raises Refused."""
        self.finish_giving()
        with self._for_a_slice():
            self.session.do(action)

    def answer(self, answers: Mapping[str, int | str | None], always: Sequence[str]) -> None:
        """Raises Refused."""
        with self._for_a_slice():
            self.session.answer(answers, always)

    def attempt(self, action: Step) -> bool:
        return self.trying(lambda: self.do(action))

    def trying(self, work: Callable[[], object]) -> bool:
        try:
            work()
        except Refused as refusal:
            self.complain(str(refusal))
            return False
        return True

    def run_on(self) -> None:
        with self._for_a_slice():
            self.session.advance()

    def draft(self, drafts: dict[ShipId, Order]) -> None:
        self.do(orders.draft.later({id: order.model_dump(mode="json") for id, order in drafts.items()}))

    def _for_a_slice(self) -> AbstractContextManager[None]:
        deadline = time.perf_counter() + _SLICE
        return self.session.referee.hurried(lambda: time.perf_counter() < deadline)

    def _foes(self, *, working: bool = True) -> list[ShipId]:
        """Nearest first."""
        ship, view = self.ordering, self.now.view
        if ship is None:
            return []
        foes = [foe for foe in foes_of(view, ship.side) if foe.condition == "working" or not working]
        return [foe.id for foe in sorted(foes, key=lambda foe: view.grid.distance(ship.at, foe.at))]

    def _keep_up(self, now: Moment) -> None:
        """Drop what is no longer there, and begin each side's orders with its first ship."""
        turn = Turn(now.battle.turn, now.battle.phase, now.side, now.battle.acting)
        there = now.view.ships
        self.selection = [id for id in self.selection if id in there and there[id].on_map]
        if self.foe and not (self.foe in there and there[self.foe].in_sight):
            self.foe = None
        # When a draft is replaced behind the player's back, the panel turns to its new foe.
        draft = now.view.orders.get(self.selection[0]) if self.selection else None
        foe = _foe_of(now.view, self.selection[0]) if draft else None
        if draft and not draft.by_hand and foe not in (None, self._drafted_foe):
            self.foe = foe
        self._drafted_foe = foe
        if turn != self._turn and not self._is_redrafting(now, turn):
            self._turn, self._lifted_for = turn, []
            kept = [id for id in self.selection if id in now.awaiting]
            # A squadron whose turn it is takes one order, unless it has heroes who choose for themselves.
            wing = now.battle.acting and not any(there[id].majors for id in now.awaiting)
            self.select(*((now.awaiting if wing else kept or now.awaiting[:1]) or self.selection))

    def _is_redrafting(self, now: Moment, turn: Turn) -> bool:
        """After an edit a big side's drafts take some frames, in which its orders are still open."""
        last = self._turn
        if last is None or last.side in now.battle.sealed or not self.session.running:
            return False
        return turn == last._replace(side=None)


def _foe_of(view: Battle, id: ShipId) -> ShipId | None:
    """Whom a ship's draft is about, unless that is a friend: a carrier, say, or a craft to launch."""
    foe = view.ships.get(view.orders[id].chief_foe or "")
    return foe.id if foe and foe.in_sight and not view.allied(foe.side, view.ships[id].side) else None


def opened_list(options: Sequence[Option], opened: str | None) -> tuple[Sequence[Option], str]:
    """The options on show, and their caption."""
    groups = (one for option in options for one in (option, *option.variants) if one.variants)
    group = next((one for one in groups if one.key == opened), None)
    return (group.variants, group.caption) if group else (options, "")


def on_the_hull(options: Sequence[Option]) -> dict[HullSpot, Option]:
    return {
        option.spot: option
        for option in _flattened([one for one in options if not one.illegal])
        if option.spot
    }


def _flattened(options: Sequence[Option]) -> Iterator[Option]:
    for option in options:
        yield from _flattened(option.variants) if option.variants else (option,)


def _cycled(ships: Sequence[ShipId], current: ShipId | None, by: int) -> ShipId | None:
    return ships[(ships.index(current) + by) % len(ships)] if current in ships else next(iter(ships), None)
