"""How many of one enemy make a fight easy, even or deadly."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from game.bots.simulation.estimate import Chance, Estimate
from game.bots.simulation.groups import Group, most_of, with_count
from game.bots.simulation.playing import Outcome
from game.bots.simulation.pool import Play, jobs_for
from game.engine.battle import Battle

# The party's chance, with a draw as half a win.
EASY, EVEN, DEADLY = 0.8, 0.5, 0.2
EVEN_WITHIN = 0.15
THRESHOLDS = (
    f"Easy: the party’s chance is {EASY:.0%} or more. Even: {EVEN - EVEN_WITHIN:.0%} to "
    f"{EVEN + EVEN_WITHIN:.0%}. Deadly: {DEADLY:.0%} or less. A draw counts as half a win."
)
# Battles at one count in one round. A smaller budget is cut into this many rounds' worth.
_BATCH, _SHARES = 20, 16
_MOST_AT_A_COUNT = 200


class Answer(NamedTuple):
    grade: str
    # None where no count makes the fight so, and then `note` says why.
    number: int | None
    note: str = ""


class Finding(NamedTuple):
    group: Group
    most: int
    why_no_more: str
    # The party's chance at each count that has been tried, in rising order of count.
    chances: Mapping[int, Chance] = {}
    faults: tuple[tuple[int, Outcome], ...] = ()

    @property
    def battles(self) -> int:
        return sum(chance.tries for chance in self.chances.values())

    @property
    def settled(self) -> bool:
        """Whether the search has nothing left to try."""
        return not _worth_trying(self)

    def trend(self) -> dict[int, float]:
        """The nearest curve on which more enemies never help, by pooling neighbors that say otherwise."""
        runs: list[tuple[list[int], Chance]] = []
        for count, chance in self.chances.items():
            counts = [count]
            while runs and runs[-1][1].share < chance.share:
                earlier, theirs = runs.pop()
                counts, chance = (
                    earlier + counts,
                    Chance(chance.hits + theirs.hits, chance.tries + theirs.tries),
                )
            runs.append((counts, chance))
        return {count: chance.share for counts, chance in runs for count in counts}

    def answers(self) -> list[Answer]:
        """The most that is easy, the nearest to even, and the fewest that is deadly."""
        trend = self.trend()
        # A count whose first round has only just begun is no answer yet.
        enough = min(_BATCH, max((chance.tries for chance in self.chances.values()), default=0) // 4)
        share = {count: chance.share for count, chance in self.chances.items() if chance.tries >= enough}
        easy = [count for count in share if min(trend[count], share[count]) >= EASY]
        even = [count for count in share if round(abs(share[count] - EVEN), 9) <= EVEN_WITHIN]
        # Those on either side of the crossing have been played most.
        even = [count for count in even if count in self.bracket(EVEN)] or even
        deadly = [count for count in share if max(trend[count], share[count]) <= DEADLY]
        found = {
            "easy": (EASY, max(easy, default=None)),
            "even": (EVEN, min(even, key=lambda count: abs(share[count] - EVEN), default=None)),
            "deadly": (DEADLY, min(deadly, default=None)),
        }
        return [
            Answer(grade, number, "" if number else self._why_none(aim))
            for grade, (aim, number) in found.items()
        ]

    def bracket(self, aim: float) -> tuple[int | None, int | None]:
        """The counts tried on either side of where the party's chance falls through `aim`."""
        trend = self.trend()
        fewer = max((count for count in trend if trend[count] >= aim), default=None)
        return fewer, min((count for count in trend if trend[count] < aim), default=None)

    def _why_none(self, aim: float) -> str:
        fewer, more = self.bracket(aim)
        if more == 1:
            return f"Against just 1 the party’s chance is {self.chances[1].share:.0%}."
        if fewer == self.most:
            return f"It is still {self.chances[fewer].share:.0%} against {fewer}, {self.why_no_more}."
        if fewer and more and _neighbors(fewer, more):
            high, low = self.chances[fewer].share, self.chances[more].share
            return f"The chance goes from {high:.0%} against {fewer} to {low:.0%} against {more}."
        return "Not found in the battles played."


def search(battle: Battle, group: Group, seed: int, budget: int, play: Play) -> Iterator[Finding]:
    """Ever sharper findings. Counts are chosen only between rounds, so no timing changes the last one."""
    finding = Finding(group, *most_of(battle, group))
    batch = max(1, min(_BATCH, budget // _SHARES))
    tried: dict[int, Estimate] = {}
    while counts := _worth_trying(finding)[: (budget - finding.battles) // batch]:
        jobs = []
        for count in counts:
            if count not in tried:
                tried[count] = Estimate(with_count(battle, group, count))
            so_far = tried[count].battles
            jobs += jobs_for(tried[count].battle, seed, range(so_far, so_far + batch))
        for number, outcome in enumerate(play(jobs)):
            count = counts[number // batch]
            tried[count].add(outcome)
            finding = finding._replace(
                chances={count: tried[count].party_score for count in sorted(tried) if tried[count].battles},
                faults=(*finding.faults, (count, outcome)) if outcome.fault else finding.faults,
            )
            yield finding


def _worth_trying(finding: Finding) -> list[int]:
    """Double or halve until each threshold is passed, bisect, and then play on only where it is in doubt."""
    if not finding.chances:
        return [len(finding.group.ships)]
    new, again = [], []
    for aim in (EVEN, EASY, DEADLY):
        fewer, more = finding.bracket(aim)
        if more is None and fewer and fewer < finding.most:
            new.append(min(2 * fewer, finding.most))
        elif fewer is None and more and more > 1:
            new.append(more // 2)
        elif fewer and more and not _neighbors(fewer, more):
            new.append((fewer + more) // 2)
        else:
            edges = (aim - EVEN_WITHIN, aim, aim + EVEN_WITHIN) if aim == EVEN else (aim,)
            again += [count for count in (fewer, more) if count and _in_doubt(finding.chances[count], edges)]
    return list(dict.fromkeys(new or again))


def _neighbors(fewer: int, more: int) -> bool:
    """Among many ships, a twentieth more or less is finer than the dice can tell."""
    return more - fewer <= max(1, fewer // 20)


def _in_doubt(chance: Chance, edges: tuple[float, ...]) -> bool:
    low, high = chance.interval
    return chance.tries < _MOST_AT_A_COUNT and any(low < edge < high for edge in edges)
