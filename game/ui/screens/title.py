"""The title screen and its gallery."""

from collections import Counter
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import pygame

from game.engine.battle import Battle
from game.files.scenarios import Scenario, bundled_paths, bundled_scenarios
from game.render.backdrop import draw_backdrop
from game.rules import RULE_SETS
from game.ui.editor import edit_scenario, new_scenario, show_library
from game.ui.kit import theme
from game.ui.kit.keyboard import steer
from game.ui.kit.layers import Dialog, Key, Pace, Screen
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Action, Box, Kit, Pane, Panel, columns
from game.ui.screens.logo import logo
from game.ui.screens.poster import poster
from game.ui.screens.quick_battle import QuickBattle
from game.ui.screens.setup import Setup

if TYPE_CHECKING:
    from game.ui.app import App

_FOUR_NEED = 1240
_WIDEST = 1340


_MINE = "mine"


class Card(NamedTuple):
    scenario: Scenario
    pick: Action


class TitleScreen(Screen):
    def __init__(self, app: "App", *, at_launch: bool = False) -> None:
        super().__init__(app.desk)
        self.app = app
        # At launch the scenarios are read after the first frame.
        self.cards = [] if at_launch else self._bundled()
        self._unread = at_launch
        last = Path(app.preferences.last_battle)
        self.last_battle = last if last.is_file() else None
        # The rule set whose scenarios are shown; all, if empty.
        self.rules = ""
        self._posters: dict[tuple[str, tuple[int, int]], pygame.Surface] = {}
        # Pictures are painted one a frame, after the first, so that the window opens at once.
        self._wanted: list[tuple[Scenario, tuple[int, int]]] = []
        if app.window:
            app.window.title = "Coruscate"

    @cached_property
    def large_plan(self) -> Dialog:
        """Kept, so that going back loses nothing that was typed."""
        # Imported late, to keep it out of the time to the first frame.
        from game.ui.screens.large_plan import FirstPlan

        return FirstPlan(self.app)

    @cached_property
    def mine(self) -> list[Card]:
        from game.editing.shelf import own_scenarios

        return [
            Card(
                one.scenario,
                partial(edit_scenario, self.app, one.path) if one.draft else partial(self.app.open, one.path),
            )
            for one in own_scenarios()
        ]

    def _bundled(self) -> list[Card]:
        paths = bundled_paths()
        return [Card(one, partial(self.brief, one.battle, paths[one.id])) for one in bundled_scenarios()]

    def brief(self, battle: Battle, source: Path) -> None:
        self.desk.open(Setup(self.app, battle, source))

    def tick(self, now: float) -> Pace:
        if self._unread and not self.desk.needs_paint:
            self._unread = False
            self.cards = self._bundled()
            self.desk.refresh()
        if self._wanted and not self.desk.needs_paint:
            scenario, size = self._wanted[0]
            # A scenario keeps one picture for each of the gallery's two layouts.
            for stale in [key for key in self._posters if key[0] == scenario.id][:-1]:
                del self._posters[stale]
            self._posters[scenario.id, size] = poster(scenario.battle, size)
            self.desk.refresh()
        return "lively" if self._wanted or self._unread else "still"

    def paint(self, surface: pygame.Surface, now: float) -> None:
        draw_backdrop(surface, "deep", (0, 0))

    def key(self, key: Key) -> None:
        if steer(self.desk, key):
            return
        if key.enter and self.last_battle:
            self.app.open(self.last_battle)

    def panels(self, kit: Kit) -> list[Panel]:
        app = self.app
        pane = Pane(kit, min(kit.width - 40, _WIDEST), 14)
        x, y, width, _ = pane.row(92, 8)
        pane.picture(logo(kit.px(58)), x - 14, y - 8)
        pane.text((x + 2, y + 66, 460, 22), "A tabletop for cinematic space battles", theme.SOFT, 16)
        resume, quick, large, open, settings = columns(
            (x + width - 640, y + 28, 640, 42), 1.1, 1.15, 1.15, 0.85, 0.9, gap=8
        )
        last = self.last_battle
        tip = f"Go back to {last.stem} (Enter)" if last else "No battle has been started yet."
        pane.button(resume, "Continue", partial(app.open, last) if last else None, "primary", tip, size=15)
        pane.button(
            quick,
            "Quick battle",
            lambda: self.desk.open(QuickBattle(app)),
            tip="The fight that nobody planned.",
            size=15,
        )
        tip = "Two great fleets, and the party’s corner of their fight."
        pane.button(large, "Large battle", lambda: self.desk.open(self.large_plan), tip=tip, size=15)
        pane.button(open, "Open…", app.browse, tip="A scenario of your own, or a saved battle.", size=15)
        pane.button(settings, "Settings", app.show_settings, size=15)

        self._write_filter(pane)
        gallery = pane.inset()
        self._wanted = []
        room = kit.height - pane.y - 50
        shown = [one for one in self.cards if self.rules in ("", one.scenario.battle.rules)]
        shown = self.mine if self.rules == _MINE else shown
        if not (shown or self._unread):
            gallery.y += 60
            text = (
                "The scenarios that you save are shown here. New scenario begins one, and so does "
                "Edit… on any briefing."
            )
            gallery.paragraph(text, theme.SOFT, 16, align="center")
        across = 4 if len(shown) > 6 and pane.inner > _FOUR_NEED else 3
        # Where there is more, the top of the next row shows, as a sign that the gallery scrolls.
        rows = 2.3 if len(shown) > 2 * across else 2
        height = min(max((room + 14) / rows - 14, 230), 330)
        for start in range(0, len(shown), across):
            cells = columns(gallery.row(height, 14), *[1] * across, gap=14)
            for box, card in zip(cells, shown[start:], strict=False):
                self._write_card(gallery, box, *card)
        gallery.y -= 14
        pane.scroll(gallery, f"gallery {self.rules}", room, fill=True)
        notice = "A free, unofficial game aid. GURPS is a trademark of Steve Jackson Games."
        pane.text(pane.row(26), notice, theme.FAINT, SMALL, align="center")
        return [pane.place((kit.width - pane.width) / 2, max((kit.height - pane.height) / 2, 0), None)]

    def _ask_rules(self) -> None:
        items = [Item(one.name, partial(new_scenario, self.app, id)) for id, one in RULE_SETS.items()]
        self.desk.open(Menu(self.desk, ["Under which rules?", *items]))

    def _write_filter(self, pane: Pane) -> None:
        counts = Counter(one.scenario.battle.rules for one in self.cards)
        choices = [("", f"All · {len(self.cards)}")]
        choices += [(id, f"{RULE_SETS[id].short_name} · {count}") for id, count in counts.items()]
        choices += [(_MINE, "Mine")]
        x, y, width, height = pane.row(28, 10)
        new, library = columns((x + width - 250, y, 250, height), 1.3, 1)
        tip = "Your own battle, laid out on the map."
        pane.button(new, "New scenario", self._ask_rules, tip=tip, size=13)
        tip = "Your own ship designs, crew and universes."
        pane.button(library, "My library", partial(show_library, self.app), tip=tip, size=13)
        wanted = min(sum(pane.kit.measure(label, SMALL, "bold") + 36 for _, label in choices), width - 270)
        if not self._unread:
            pane.choices((x, y, wanted, height), choices, self.rules, partial(setattr, self, "rules"), "Show")

    def _write_card(self, pane: Pane, box: Box, scenario: Scenario, pick: Action) -> None:
        x, y, width, height = box
        battle, kit = scenario.battle, pane.kit
        pane.plate(box, "panel")
        lines = kit.wrap(scenario.about, width - 28, 13)
        # Long words on a narrow card get a third line, at the picture's cost.
        extra = len(lines) > 2
        frame = (x + 8, y + 8, width - 16, height - 100 - 17 * extra)
        size = kit.rect(frame).size
        if picture := self._posters.get((scenario.id, size)):
            pane.picture(picture, *frame[:2])
        else:
            self._wanted.append((scenario, size))
            pane.fill(frame, theme.NIGHT)
        top = y + height - 86 - 17 * extra
        seen = sum(ship.in_sight for ship in battle.ships.values())
        ground = "hexes" if battle.grid.kind == "hex" else "free space"
        facts = f"{RULE_SETS[battle.rules].short_name} · {ground} · {seen} ship{'s' * (seen != 1)}"
        pane.text((x + 14, top, width - 28, 24), battle.name, size=19, face="display")
        pane.text((x + 14, top + 23, width - 28, 18), facts, theme.ACCENT, SMALL)
        for index, line in enumerate([*lines[: 1 + extra], " ".join(lines[1 + extra :])]):
            pane.text((x + 14, top + 43 + 17 * index, width - 28, 17), line, theme.SOFT, 13)
        pane.spot(box, battle.name, pick)
