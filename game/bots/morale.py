"""When a ship has had enough, and how much it will risk until then. Both go by its temper."""

import math
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from game.engine.battle import Battle
from game.engine.census import Index, roster
from game.engine.lineage import SMALL
from game.engine.orders import has_person
from game.engine.ship import Condition, Ship


class Nerve(NamedTuple):
    # Its side is beaten with only this share of its strength left, if the enemy has kept so many times more.
    left: float
    odds: float
    # It leaves the fight to its friends once it is this much of a hulk.
    harm: float


_NERVES = {"cautious": Nerve(2 / 3, 1.25, 0.5), "steady": Nerve(1 / 3, 2, 0.75)}
_CAUTION = {"cautious": 2.5, "steady": 1, "reckless": 0.3}
# What is left of a ship that is all but a hulk, and still fights.
_LAST_GASP = 0.1
_HARM_STEPS = 20


def caution(ship: Ship) -> float:
    """How heavily a ship weighs harm to itself in a gamble, where a steady one is 1."""
    return _CAUTION[ship.temper]


class Morale:
    """A side judges by the share that each side has lost, which holds for an ace as well as for a swarm."""

    def __init__(self, view: Battle, side: str) -> None:
        self.view = view
        self._hostile = {other for other in view.sides if not view.allied(side, other)}
        # A side that is at peace with everyone is a bystander, and its losses are nobody's.
        self._friendly = {
            other
            for other in view.sides.keys() - self._hostile
            if any(not view.allied(other, foe) for foe in self._hostile)
        }

    def beaten(self, ship: Ship) -> str | None:
        """Why a ship should leave the fight, as a sentence. Never a person's, unless it is lent."""
        return None if has_person(self.view, ship) else self.wavers(ship)

    def wavers(self, ship: Ship) -> str | None:
        """The same, whoever flies it."""
        nerve = _NERVES.get(ship.temper)
        if nerve is None or self._has_a_duty(ship):
            return None
        ours = self._ours
        if ours <= nerve.left and self._theirs >= nerve.odds * ours:
            return f"Your side has lost {1 - ours:.0%} of its strength, and the enemy {1 - self._theirs:.0%}."
        if ship.look().harm >= nerve.harm and any(self._can_stand_in(ship, one) for one in self._friends):
            return f"{ship.name} is badly hurt, and others can carry on the fight."
        return None

    def hopeless(self, ship: Ship) -> bool:
        """Whether a beaten ship that cannot get away would rather surrender than fight on."""
        steady = _NERVES["steady"]
        return ship.temper == "cautious" and self._ours <= min(steady.left, self._theirs / steady.odds)

    def _has_a_duty(self, ship: Ship) -> bool:
        """A ship that a goal depends on stays, and so does its escort unless that is cautious."""
        return any(
            ship.id in goal.ships or ship.temper != "cautious" or not goal.ships
            for goal in self.view.goals
            if goal.side in self._friendly and goal.kind != "destroy"
            if all(self.view.ships[id].on_map for id in goal.ships)
        )

    def _can_stand_in(self, ship: Ship, friend: Ship) -> bool:
        fit = friend.armed and friend.look().harm < _NERVES["cautious"].harm
        return fit and friend.size_modifier >= ship.size_modifier - 1

    @property
    def _friends(self) -> Iterator[Ship]:
        return map(self.view.ships.__getitem__, roster(self.view.ships, self._friendly, "working"))

    @cached_property
    def _ours(self) -> float:
        return _share_left(_muster(self.view, self._friendly))

    @cached_property
    def _theirs(self) -> float:
        return _share_left(_muster(self.view, self._hostile))


class _State(NamedTuple):
    """All that morale asks about a ship."""

    side: str
    size: int
    condition: Condition
    armed: bool
    harm: float


def _state(ship: Ship) -> _State:
    fights = ship.condition in ("working", "docked")
    harm = ship.look().harm if fights else 1
    return _State(ship.side, ship.size_modifier, ship.condition, fights and ship.armed, harm)


def _rough_state(ship: Ship) -> tuple[_State, ...]:
    """Harm is rounded up to a step, so that a fleet of any size is in only a few states."""
    if ship.hidden:
        return ()
    state = _state(ship)
    return (state._replace(harm=math.ceil(state.harm * _HARM_STEPS) / _HARM_STEPS),)


_STATES = Index(_rough_state)


def _muster(view: Battle, sides: Collection[str]) -> list[tuple[_State, int]]:
    """How many ships are in each state. A hidden friend would be given away by who runs (battle.hidden)."""
    states = _STATES.of(view.ships) if len(view.ships) > SMALL else {}
    if sum(map(len, states.values())) > SMALL:
        return sorted((state, len(ids)) for state, ids in states.items() if state.side in sides)
    return [(_state(ship), 1) for ship in view.ships.values() if ship.side in sides and not ship.hidden]


def _share_left(muster: Sequence[tuple[_State, int]]) -> float:
    """Of the fighting ships' strength. Each counts by its size: six steps of SM are ten times the hull."""
    # A hulk may have been one from the start, so it counts for no more than the largest ship that is not.
    most = max((state.size for state, _ in muster if state.condition != "disabled"), default=0)
    whole = left = 0.0
    for (_, size, _, armed, harm), count in muster:
        weight = count * 10 ** (min(size, most) / 6)
        if armed or harm:
            whole += weight
        if armed:
            left += weight * (1 - (1 - _LAST_GASP) * harm)
    return left / whole if whole else 1
