"""The editor's map, with its palette on one side and what is selected on the other."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.editing.bench import Bench
from game.editing.draft import Draft
from game.engine.asks import Refused
from game.engine.battle import Battle
from game.engine.marks import Mark, Ring, Vector
from game.engine.ship import ShipId
from game.files.pictures import SUFFIXES
from game.render.camera import Camera
from game.render.painter import MapPainter, Overlay
from game.render.stage import Stage
from game.space.grid import Spot, along
from game.ui.editor import SHEET, bars, drops, inspector
from game.ui.editor.backdrop import Backdrop
from game.ui.editor.gestures import Gesture, Tool, begin
from game.ui.editor.plans import Rules, Sides, Story
from game.ui.editor.ships import Ships
from game.ui.editor.tabs import Tab
from game.ui.editor.terrain import Terrain
from game.ui.kit import theme
from game.ui.kit.layers import Key, Pace, Pixel, Screen
from game.ui.kit.pane import Kit, Pane, Panel, columns
from game.ui.show import extent
from game.ui.table.bars import HEIGHT, zoom_pane

if TYPE_CHECKING:
    from game.ui.app import App

_GAP = 10.0
_PALETTE = 330.0
_LEAST_FRAMED = 7
_MOST_LIT = 60


class EditorScreen(Screen):
    def __init__(self, app: "App", bench: Bench, filing: "bars.Filing") -> None:
        super().__init__(app.desk)
        self.app, self.bench, self.filing = app, bench, filing
        self.stage, self.camera, self.painter = Stage(bench.whole), Camera((1, 1)), MapPainter()
        self.selection: list[ShipId] = []
        self.field: str | None = None
        self.hover: ShipId | None = None
        self.tool: Tool | None = None
        self.gesture: Gesture | None = None
        # The battle as it would be if the mouse did now what it is about to.
        self.preview: Battle | None = None
        self.ships, self.terrain, self.backdrop = Ships(self), Terrain(self), Backdrop(self)
        self.tabs: Sequence[Tab] = (self.ships, self.terrain, Sides(self), Story(self), Rules(self))
        self.tab: Tab = self.tabs[0]
        self._staged: tuple[Battle | None, Battle] = (None, bench.whole)

    @property
    def draft(self) -> Draft | None:
        return self.bench if isinstance(self.bench, Draft) else None

    @property
    def view(self) -> Battle:
        """Reinforcements stand where they will come, marked with their turn."""
        battle = self.bench.battle
        if self._staged[0] is not battle:
            whole = self.bench.whole
            due = (
                whole.ships[id].but(markers=(f"Comes in turn {one.turn}",))
                for id, one in battle.reinforcements.items()
            )
            self._staged = (battle, whole.with_ships(*due).but(orders={}))
            self.selection = [id for id in self.selection if id in whole.ships]
            self.field = self.field if self.field in whole.fields else None
        return self._staged[1]

    @property
    def leader(self) -> ShipId | None:
        """The foremost of the selection, whose turning handle then lies on none of the others."""
        view = self.view
        if not self.selection:
            return None
        x, y = along((0, 0), view.ships[self.selection[0]].facing, 1)
        points = {id: view.grid.point(view.ships[id].at) for id in self.selection}
        return max(points, key=lambda id: points[id][0] * x + points[id][1] * y)

    @property
    def area(self) -> pygame.Rect:
        kit = self.desk.kit
        left, right = _PALETTE + _GAP, kit.width - inspector.WIDTH - _GAP
        return kit.rect((left, HEIGHT, right - left, kit.height - HEIGHT - 56))

    def attempt(self, work: Callable[[], object]) -> None:
        self.preview = None
        try:
            work()
        except Refused as refusal:
            self.desk.toast(str(refusal), theme.WARNING)

    def action(self, work: Callable[..., object], *args: object) -> Callable[[], None]:
        """For a control."""
        return partial(self.attempt, partial(work, *args))

    def select(self, ships: Sequence[ShipId] = (), field: str | None = None) -> None:
        self.selection, self.field = self.bench.together(ships), field

    def take_up(self, tool: Tool | None) -> None:
        self.tool, self.preview = tool, None

    def open_tab(self, tab: Tab) -> None:
        self.tab = tab
        self.take_up(None)
        self.desk.focus(None)

    def spot(self, pixel: Pixel) -> Spot:
        return self.view.grid.spot(self.camera.to_plane(pixel))

    def remove(self) -> None:
        if self.selection:
            goals = len(self.bench.battle.goals)
            self.bench.remove_ships(self.selection)
            if len(self.bench.battle.goals) < goals:
                self.desk.toast("A goal that named it has gone too. Undo brings both back.")
        elif self.field:
            self.bench.set_field(self.field, None)
        self.select()

    def zoom(self, factor: float, about: Pixel | None = None) -> None:
        self.camera.zoom_at(about or self.area.center, factor)

    def fit(self) -> None:
        view = self.view
        points = [*extent(view), *(view.grid.point(spot) for f in view.fields.values() for spot in f.spots)]
        x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*points or [(0, 0)], strict=True))
        self.camera.fit([*points, (x - _LEAST_FRAMED, y), (x + _LEAST_FRAMED, y)], self.area)

    def tick(self, now: float) -> Pace:
        self.filing.tick(self, now)
        self.stage.reduced_motion = self.app.preferences.reduced_motion
        self.stage.tick(now)
        return "still" if self.painter.settled else "lively"

    def paint(self, surface: pygame.Surface, now: float) -> None:
        if self.camera.size != surface.size:
            self.camera.size = surface.size
            self.fit()
        shown = self.preview or self.view
        if self.stage.battle is not shown:
            self.stage.snap(shown)
        self.painter.scale, self.painter.coordinates = self.desk.kit.scale, self.app.preferences.coordinates
        overlay = Overlay(
            marks=[*self._marks(shown), *(self.gesture.marks if self.gesture else ())],
            selected=frozenset(self.selection),
            hover=self.hover,
            handle=self.leader if not self.tool else None,
            area=self.area,
        )
        self.painter.draw(surface, self.stage, self.camera, now, overlay)
        if self.gesture and self.gesture.box:
            pygame.draw.rect(surface, theme.ACCENT, self.gesture.box, 1)

    def panels(self, kit: Kit) -> list[Panel]:
        top, bottom = HEIGHT + _GAP, kit.height - _GAP
        palette = Pane(kit, _PALETTE, 12)
        tabs = [(tab, tab.name) for tab in self.tabs]
        widths = [kit.measure(name, 13, "bold") + 14 for _, name in tabs]
        for box, (tab, name) in zip(columns(palette.row(30, 10), *widths, gap=3), tabs, strict=True):
            skin: theme.Skin = "chosen" if tab is self.tab else "quiet"
            palette.button(box, name, partial(self.open_tab, tab), skin, size=13)
        self.tab.write(palette, bottom - top - palette.y - 12)
        zoom = zoom_pane(self, kit)
        right = kit.width - _GAP - inspector.WIDTH
        hint = bars.hint_pane(self, kit, right - _PALETTE - 3 * _GAP)
        return [
            palette.place(_GAP, top),
            inspector.inspector_pane(self, kit, bottom - top - zoom.height - _GAP).place(right, top),
            zoom.place(kit.width - _GAP - zoom.width, bottom - zoom.height, None),
            hint.place((_PALETTE + _GAP + right - hint.width) / 2, bottom - hint.height)._replace(
                solid=False
            ),
            bars.top_bar(self, kit),
        ]

    def press(self, pixel: Pixel, button: int) -> None:
        self.desk.focus(None)
        if button == pygame.BUTTON_LEFT:
            self.gesture = begin(self, pixel)
        else:
            self.take_up(None)
            self.gesture = Gesture(self, pixel)

    def move(self, pixel: Pixel | None) -> None:
        self.hover = self.painter.ship_at(pixel) if pixel and not self.tool and not self.gesture else None
        if self.gesture and pixel:
            self.gesture.move(pixel)
        elif self.tool:
            self.preview = self.tool.preview(self.spot(pixel)) if pixel else None

    def release(self, pixel: Pixel) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            self.attempt(gesture.release)

    def wheel(self, pixel: Pixel, notches: float) -> None:
        self.zoom(1.18**notches, pixel)

    def key(self, key: Key) -> None:
        bench, letter = self.bench, pygame.key.name(key.code)
        if key.escape:
            self._cancel()
        elif self.gesture:
            return
        elif key.control:
            step = bench.redo if letter == "y" or key.shift else bench.undo
            actions = {
                "z": step,
                "y": step,
                "s": partial(self.filing.save, self),
                "a": partial(self.select, [id for id, ship in self.view.ships.items() if ship.on_map]),
                "d": partial(inspector.copy, self) if self.selection else None,
            }
            self.attempt(actions.get(letter) or (lambda: None))
        elif key.code in (pygame.K_DELETE, pygame.K_BACKSPACE):
            self.attempt(self.remove)
        elif key.letter.lower() == "f":
            self.fit()
        elif key.letter in ("+", "=", "-"):
            self.zoom(1 / 1.3 if key.letter == "-" else 1.3)

    def drop(self, path: Path) -> bool:
        if path.suffix.lower() in SUFFIXES:
            drops.picture_dropped(self, path)
        elif path.suffix.lower() == SHEET:
            drops.sheet_dropped(self, path)
        else:
            return False
        return True

    def close(self) -> None:
        self.filing.close(self)

    def _cancel(self) -> None:
        if self.gesture or self.tool or self.desk.kit.focus:
            self.gesture = None
            self.open_tab(self.tab)
        else:
            self.select()

    def _marks(self, view: Battle) -> list[Mark]:
        marks: list[Mark] = [Ring(g.at, g.radius, f"Goal: {g.side}", "goal") for g in view.goals if g.at]
        marks += [
            Vector(ship.at, ship.counter, ship.side)
            for ship in view.ships.values()
            if ship.on_map and ship.counter != ship.at
        ]
        if field := view.fields.get(self.field or ""):
            reach = 0 if field.spots[1:] else field.radius + (field.kind == "rock")
            marks += [Ring(spot, max(reach, 0.3), "", "move") for spot in field.spots[:_MOST_LIT]]
        return marks
