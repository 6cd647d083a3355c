"""The dialog, and the work that runs while it is open."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Literal

from game.bots.simulation.background import Background
from game.bots.simulation.estimate import Estimate, refuse_unless_contested
from game.bots.simulation.finder import THRESHOLDS, Finding, search
from game.bots.simulation.groups import Group, enemy_groups, most_of
from game.bots.simulation.playing import Outcome
from game.bots.simulation.pool import jobs_for
from game.engine.asks import Refused
from game.engine.battle import Battle
from game.engine.ship import ShipId
from game.ui.balance.charts import meter
from game.ui.balance.counts import LIST_WIDTH, write_finding, write_groups
from game.ui.balance.odds import write_odds
from game.ui.kit import theme
from game.ui.kit.layers import Dialog, Notice
from game.ui.kit.pane import SMALL, Action, Pane, columns

if TYPE_CHECKING:
    from game.ui.app import App

Page = Literal["odds", "counts"]

# Those of `coruscate simulate`, so that the two agree.
BATTLES, SEED = 1000, 0
_PAGES: Sequence[tuple[Page, str]] = (("odds", "Who wins"), ("counts", "How many enemies"))
_BOTS = "Bots play every seat, the players’ too."
_REFRESH_GAP = 0.25
_TALLEST = 580


class Balance(Dialog):
    """Only the page in sight has workers. The others keep their place, and go on when they are shown."""

    title = "Balance"
    width = 1120

    def __init__(
        self,
        app: "App",
        battle: Battle,
        *,
        set_count: Callable[[Sequence[ShipId], int], object] | None = None,
    ) -> None:
        super().__init__(app.desk)
        self.battle, self.set_count = battle, set_count
        self.estimate = Estimate(battle)
        self.findings: dict[Group, Finding] = {}
        self.groups = enemy_groups(battle)
        # The enemy being counted. None on the page of odds.
        self.group: Group | None = None
        self._last_group = next(iter(self.groups), None)
        self._works: dict[Group | None, Background[Outcome | Finding]] = {}
        self._refreshed = 0.0

    def show(self) -> None:
        try:
            refuse_unless_contested(self.battle)
        except Refused as refusal:
            self.desk.open(Notice(self.desk, "Nothing to weigh", str(refusal)))
            return
        self._turn_to(None)
        self.desk.open(self)

    @property
    def work(self) -> Background[Outcome | Finding]:
        return self._works[self.group]

    def tick(self, now: float) -> None:
        work = self.work
        if work.done or now < self._refreshed + _REFRESH_GAP:
            return
        results = work.take()
        for result in results:
            if isinstance(result, Finding):
                self.findings[result.group] = result
            else:
                self.estimate.add(result)
        if results or work.done:
            self._refreshed, self.problem = now, work.trouble
            self.desk.refresh()

    def closed(self) -> None:
        for work in self._works.values():
            work.close()

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        work = self.work
        stop = ("Carry on", work.resume) if work.paused else ("Cancel", work.pause)
        return [*[stop] * (not work.done), ("Close", self.close)]

    def body(self, pane: Pane, room: float) -> None:
        tabs, _, progress = columns(pane.row(30, 14), 1, 0.9, 1.2)
        if self.groups:
            pane.choices(tabs, _PAGES, "counts" if self.group else "odds", self._show_page)
        x, y, width, _ = progress
        share, status = self._progress()
        pane.text((x, y, width, 18), status, theme.SOFT, SMALL, align="right")
        meter(pane, (x, y + 23, width, 5), share, theme.FAINT if self.work.paused else theme.ACCENT)
        notes = [THRESHOLDS, *self._search_faults()] if self.group else self.estimate.caveats
        small_print = pane.kit.wrap(" ".join((_BOTS, *notes)), pane.inner, SMALL)[:3]
        room = min(room, _TALLEST) - 52 - 17.5 * max(len(small_print), 2)
        bottom = pane.y + room + 8
        if self.group:
            self._write_counts(pane, self.group, room)
        else:
            write_odds(pane, self.estimate, room)
        pane.y = bottom
        for line in (*small_print, "")[: max(len(small_print), 2)]:
            pane.text(pane.row(17.5, 0), line, theme.FAINT, SMALL)

    def _write_counts(self, pane: Pane, group: Group, room: float) -> None:
        top, listed, chart = pane.y, pane.inset(LIST_WIDTH), pane.inset(pane.inner - LIST_WIDTH - 28)
        write_groups(listed, self.battle, self.groups, group, self._turn_to)
        pane.scroll(listed, "balance enemies", room, fill=True)
        use = partial(self._use, group) if self.set_count else None
        write_finding(chart, self.battle, self.findings[group], room, use, self.work.done)
        pane.y = top
        pane.scroll(chart, "balance finding", room, x=pane.right - chart.width, fill=True)

    def _progress(self) -> tuple[float, str]:
        work = self.work
        played = self.findings[self.group].battles if self.group else self.estimate.battles
        start = f" from turn {self.battle.turn}" if self.battle.phase else ""
        if work.done and not work.trouble:
            return 1, f"{played:,} battles played{start}"
        if work.paused or work.trouble:
            return played / BATTLES, f"Stopped after {played:,} battles{start}"
        return (
            played / BATTLES,
            f"Playing{start}: {played:,} of {'up to ' * bool(self.group)}{BATTLES:,} battles",
        )

    def _search_faults(self) -> list[str]:
        faults = self.findings[self.group].faults if self.group else ()
        return [f"Faults, counted as draws: {len(faults):,}. {one.fault}" for _, one in faults[:1]]

    def _show_page(self, page: Page) -> None:
        self._turn_to(self._last_group if page == "counts" else None)

    def _turn_to(self, group: Group | None) -> None:
        if self._works and group != self.group:
            self.work.pause()
        self.group, self._last_group, battle = group, group or self._last_group, self.battle
        if group in self._works:
            self.work.resume()
        elif group:
            self.findings[group] = Finding(group, *most_of(battle, group))
            self._works[group] = Background(partial(search, battle, group, SEED, BATTLES))
        else:
            self._works[None] = Background(lambda play: play(jobs_for(battle, SEED, range(BATTLES))))
        self.problem = self.work.trouble

    def _use(self, group: Group, count: int) -> None:
        assert self.set_count
        self.close()
        self.set_count(group.ships, count)
