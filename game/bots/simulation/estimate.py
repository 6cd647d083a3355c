"""What many outcomes of one battle add up to."""

import math
from collections import Counter
from typing import NamedTuple

from game.bots.simulation.playing import Outcome, every_ship
from game.engine.asks import Refused
from game.engine.battle import Battle
from game.engine.ship import ShipId
from game.rules.common.ending import LOST

_ESCAPES = "Major characters escape a lost ship unless the damage is stark."
_HIDDEN = "Hidden ships lie in wait until their bots attack. Until then they keep no side in the fight."
_Z = 1.959964


class Chance(NamedTuple):
    hits: float
    tries: int

    @property
    def share(self) -> float:
        return self.hits / self.tries if self.tries else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        if not self.tries:
            return 0, 1
        spread = _Z * math.sqrt(self.hits * (1 - self.share) + _Z**2 / 4)
        low, high = ((self.hits + _Z**2 / 2 + way * spread) / (self.tries + _Z**2) for way in (-1, 1))
        return low if self.hits else 0, high if self.hits < self.tries else 1


class Peril(NamedTuple):
    name: str
    ship: str
    side: str
    major: bool
    dies: Chance
    loses_ship: Chance


def refuse_unless_contested(battle: Battle) -> None:
    """Raises Refused where there is nothing to estimate."""
    if battle.rules == "none":
        raise Refused("An open table has no rules for bots to play by. Give it a rule set.")
    if battle.verdict:
        raise Refused(
            f"This battle is over. {battle.verdict.headline}. Go back a turn, or play on, to weigh it."
        )
    ships = every_ship(battle).values()
    sides = {ship.side for ship in ships if ship.condition in ("working", "docked")}
    if all(battle.allied(side, other) for side in sides for other in sides):
        raise Refused("No ship here has an opponent that can fight. Add a ship of a hostile side.")


class Estimate:
    """A battle that faults counts as a draw, so that the sum holds, and is left out of the other figures."""

    def __init__(self, battle: Battle) -> None:
        self.battle = battle
        self.battles = 0
        self.wins = dict.fromkeys(battle.sides, 0)
        self.faults: list[Outcome] = []
        # How many battles each side won in each turn, and in each way. None has the draws.
        self.won_in: dict[str | None, Counter[int]] = {side: Counter() for side in (*battle.sides, None)}
        self.endings: Counter[tuple[str | None, str]] = Counter()
        self._ships = every_ship(battle)
        self._at_stake = {
            id: ship.side for id, ship in self._ships.items() if ship.condition not in (*LOST, "withdrawn")
        }
        # How many ships each side has to lose, and in how many battles it lost each number of them.
        self.fleets = Counter(self._at_stake.values())
        self.losses: dict[str, Counter[int]] = {side: Counter() for side in battle.sides if self.fleets[side]}
        self._lost: Counter[ShipId] = Counter()
        self._dead: Counter[tuple[ShipId, str]] = Counter()

    def add(self, outcome: Outcome) -> None:
        self.battles += 1
        if outcome.fault:
            self.faults.append(outcome)
            return
        if outcome.winner:
            self.wins[outcome.winner] += 1
        self.won_in[outcome.winner][outcome.turn] += 1
        self.endings[outcome.winner, outcome.reason] += 1
        self._lost.update(outcome.lost)
        self._dead.update(outcome.dead)
        lost = Counter(self._at_stake.get(id) for id in outcome.lost)
        for side, counts in self.losses.items():
            counts[lost[side]] += 1

    @property
    def draws(self) -> int:
        return self.battles - sum(self.wins.values())

    @property
    def lengths(self) -> Counter[int]:
        return sum(self.won_in.values(), Counter())

    @property
    def caveats(self) -> list[str]:
        """What the figures take for granted, beyond bots in every seat."""
        ships = self._ships.values()
        return [
            *[_ESCAPES] * any(ship.majors for ship in ships),
            *[_HIDDEN] * any(ship.hidden for ship in ships),
        ]

    def chance(self, side: str | None) -> Chance:
        """That a side wins. With None, that nobody does."""
        return Chance(self.draws if side is None else self.wins[side], self.battles)

    @property
    def party_score(self) -> Chance:
        """The battles won by the party or its allies, and half of those drawn."""
        battle = self.battle
        won = sum(wins for side, wins in self.wins.items() if battle.allied(side, battle.party))
        return Chance(won + self.draws / 2, self.battles)

    def perils(self) -> list[Peril]:
        """Each named character who is still aboard: the party's first, then by side, major ones first."""
        ended, sides = self.battles - len(self.faults), list(self.battle.sides)
        perils = [
            Peril(
                one.name,
                ship.name,
                ship.side,
                one.major,
                Chance(self._dead[ship.id, one.name], ended),
                Chance(self._lost[ship.id], ended),
            )
            for ship in self._ships.values()
            for one in ship.crew
            if one.named and one.fate == "aboard"
        ]
        return sorted(perils, key=lambda p: (p.side != self.battle.party, sides.index(p.side), not p.major))


def mean(counts: Counter[int]) -> float:
    return sum(value * times for value, times in counts.items()) / max(counts.total(), 1)


def quantile(counts: Counter[int], share: float) -> int:
    """The least value that at least this share of battles do not exceed."""
    left = share * counts.total()
    for value in sorted(counts):
        left -= counts[value]
        if left <= 0:
            return value
    return 0
