"""The players' picture. It is drawn from a side's view and a prompt, and from nothing else."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

import pygame

from game.engine.battle import Battle
from game.engine.events import Beat, Event
from game.engine.marks import Mark
from game.engine.ship import ShipId
from game.render.backdrop import draw_backdrop
from game.render.painter import Overlay
from game.render.shows import cast_of
from game.space.grid import Point
from game.ui.kit.layers import Pace
from game.ui.kit.pane import Kit, Panel, Spot
from game.ui.show import Show, extent, standing_marks
from game.ui.tv import panels
from game.ui.tv.prompt import Prompt, being_plotted, prompt_for

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.table.screen import TableScreen

USUAL_HEIGHT = 1080
# Quarter turns, anticlockwise, that bring the panels' bottom edge to each side.
_TURNS = {"bottom": 0, "right": 1, "top": 2, "left": 3}


def _all_ships(view: Battle) -> list[Point]:
    return extent(view, view.ships if view.turn > 1 else None)


def _is_compact(points: Sequence[Point]) -> bool:
    return all(max(axis) - min(axis) < 26 for axis in zip(*points, strict=True))


class TvView:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.kit = Kit()
        self.table: TableScreen | None = None
        self.show: Show | None = None
        self.curtained = self.held = False
        # Whether it has changed since it was last drawn.
        self.stale = True
        # The size that it draws at, and a canvas of that size if the window is larger.
        self._size = (16, 9)
        self._canvas: pygame.Surface | None = None
        self._prompt: tuple[object, Prompt | None] = (None, None)
        self._marks: tuple[Battle | None, list[Mark]] = (None, [])
        self._panels: list[tuple[pygame.Surface, pygame.Rect]] | None = None
        # What a following camera should frame, and whether the choices' column is in the way.
        self._aim: tuple[list[Point], bool] | None = None
        self._spots: list[Spot] = []
        self._framed_on: object = None
        self._framed = False
        self.attach()

    def attach(self) -> None:
        """Keep to whichever battle is on the table."""
        table = self.app.table
        if table is self.table:
            return
        # Into a replay and out again it keeps its camera, which may be lined up under miniatures.
        if not (table and self.table and table.play is self.table.play):
            self._framed = False
            self.show = Show(table.play.session, table.audience) if table else None
        self.table, self._aim, self._prompt = table, None, (None, None)
        if table and self.show:
            self.show.source = table.show.source
            self.jump(self.show.source.battle, ())
        self.refresh()

    def refresh(self) -> None:
        self._panels, self.stale = None, True

    def play(self, beats: Sequence[Beat]) -> None:
        if self.show:
            seen = self.show.play(beats)
            before = self.show.stage.battle
            cast = {id for beat in seen for event in beat.events if event.cue for id in cast_of(event.cue)}
            cast |= {
                id
                for id, ship in seen[-1].battle.ships.items()
                if id in before.ships and before.ships[id].at != ship.at
            }
            if self.table and self.table.replay and _is_compact(everything := _all_ships(seen[-1].battle)):
                # A replay comes a beat at a time, and a camera that chased each one would never rest.
                self._look_at(everything, column=False)
            elif cast:
                self._look_at(
                    [*extent(before, sorted(cast)), *extent(seen[-1].battle, sorted(cast))], column=False
                )

    def jump(self, battle: Battle, coming: Sequence[Event]) -> None:
        if self.table and self.show:
            self.show.viewer = self.table.audience
            self.show.jump(battle, coming)
            if self.table.replay:
                self._look_at(_all_ships(self.show.stage.battle), column=False)
            self.refresh()

    def tick(self, now: float) -> Pace:
        self.attach()
        table, show, preferences = self.table, self.show, self.app.preferences
        if table is None or show is None:
            return "still"
        show.look_as(table.audience, show.source.battle)
        stage = show.stage
        stage.speed, stage.reduced_motion = preferences.speed, preferences.reduced_motion
        stage.held = self.held or self.curtained
        if show.tick(now):
            self.refresh()
        self._update_prompt(table, show)
        if self.curtained:
            return "still"
        if show.moving(now) or table.pings:
            return "lively"
        return "still" if preferences.reduced_motion else "ambient"

    def draw(self, surface: pygame.Surface, now: float) -> None:
        """Above 1080p it draws smaller and scales up, unless told to be native."""
        shrink = 1 if self.app.preferences.tv_native else max(min(surface.size) / USUAL_HEIGHT, 1)
        size = (round(surface.width / shrink), round(surface.height / shrink))
        if self._size != size:
            self._size, self._canvas, self._framed = size, None, False
            self.refresh()
        canvas = surface
        if shrink > 1:
            canvas = self._canvas = self._canvas or pygame.Surface(size, 0, surface)
        self._lay_out()
        if self.table and self.show and not self.curtained:
            self._draw_map(canvas, self.table, self.show, now)
        else:
            draw_backdrop(canvas, "deep", (0, 0))
        if self._panels is None:
            written = self._write_panels()
            self._panels = [self._turned(panel) for panel in written]
            self._spots = [spot for panel in written for spot in panel.spots]
        canvas.fblits(self._panels)
        if canvas is not surface:
            scale = pygame.transform.scale if shrink % 1 == 0 else pygame.transform.smoothscale
            scale(canvas, surface.size, surface)
        self.stale = False

    def to_canvas(self, pixels: float, surface_height: int) -> float:
        return pixels * self._size[1] / surface_height

    def spot_at(self, pixel: Point, surface_height: int) -> Spot | None:
        """Only a replay has controls on the TV."""
        at = self._in_layout(pixel, surface_height)
        spots = self._spots if self.table and self.table.replay else []
        return next((spot for spot in reversed(spots) if spot.rect.collidepoint(at)), None)

    def share_along(self, spot: Spot, pixel: Point, surface_height: int) -> float:
        return (self._in_layout(pixel, surface_height)[0] - spot.rect.left) / spot.rect.width

    @property
    def prompt(self) -> Prompt | None:
        """None while the show is behind the rules: nothing may be given away early."""
        return self._prompt[1]

    def _update_prompt(self, table: "TableScreen", show: Show) -> None:
        play = table.play
        caught_up = not (show.stage.busy or play.session.running or table.replay)
        key = (
            (
                play.now,
                play.session.waiting,
                play.selection[:1],
                play.foe,
                play.opened,
                being_plotted(table),
                table.sheet.active,
                table.sheet.typed,
            )
            if caught_up
            else None
        )
        if key != self._prompt[0]:
            prompt = prompt_for(table, self.prompt) if caught_up else None
            self._prompt = (key, prompt)
            self.refresh()
            if prompt and not being_plotted(table):
                self._look_at(self._around_the_actor(table, prompt), column=bool(prompt.ship or prompt.asks))

    def _around_the_actor(self, table: "TableScreen", prompt: Prompt) -> list[Point]:
        """Everything, while that leaves the ships a good size; else the acting ship and its foe."""
        view = prompt.view
        points = _all_ships(view)
        if prompt.ship is None:
            return points
        ship = view.ships[prompt.ship]
        area = table.play.rules.lit_area(view, ship, view.ships.get(prompt.foe or ""))
        reach, (x, y) = area.reach if area else 0, view.grid.point(area.center if area else ship.at)
        lit = [(x - reach * 0.8, y - reach * 0.8), (x + reach * 0.8, y + reach * 0.8)]
        pair = filter(None, (prompt.ship, prompt.foe))
        return [*lit, *(points if _is_compact(points) else extent(view, pair))]

    def _look_at(self, points: list[Point], *, column: bool) -> None:
        if self._aim != (points, column):
            self._aim = (points, column)

    def _draw_map(self, canvas: pygame.Surface, table: "TableScreen", show: Show, now: float) -> None:
        prompt, rules = self.prompt, table.play.rules
        view = prompt.view if prompt else show.stage.battle
        area = self._area(column=bool(prompt and (prompt.ship or prompt.asks)))
        self._aim_camera(table, show, now)
        acting: ShipId | None = prompt.ship if prompt else None
        if self._marks[0] is not view:
            self._marks = (view, standing_marks(rules, view, acting, prompt.foe if prompt else None))
        painter = show.painter
        painter.scale, painter.least_text = self.kit.scale * 0.8, self.kit.least_text
        selected = frozenset([acting] if acting else ())
        overlay = Overlay(
            marks=self._marks[1],
            selected=selected,
            foe=(prompt and prompt.foe) or None,
            targets=prompt.targets if prompt else (),
            area=area,
            pings=table.pings,
        )
        painter.draw(canvas, show.stage, show.camera, now, overlay)

    def _aim_camera(self, table: "TableScreen", show: Show, now: float) -> None:
        camera, preferences = show.camera, self.app.preferences
        camera.size = self._size
        points, column = self._aim or (extent(show.stage.battle), False)
        follows = preferences.tv_camera == "follow"
        if not self._framed:
            camera.fit(
                points if follows else extent(show.stage.battle), self._area(column=column or not follows)
            )
        elif follows and self._framed_on is not self._aim:
            camera.fit(
                points, self._area(column=column)
            ) if preferences.reduced_motion else camera.glide_to_fit(points, self._area(column=column), now)
        self._framed, self._framed_on = True, self._aim
        if preferences.tv_camera == "mirror":
            theirs, ours = table.area, self._area(column=False)
            # Panning ends any glide.
            camera.pan(0, 0)
            camera.zoom = table.show.camera.zoom * min(ours.width / theirs.width, ours.height / theirs.height)
            camera.center = table.show.camera.to_plane(theirs.center)
        if preferences.tv_diagonal:
            camera.zoom = math.hypot(*self._size) / preferences.tv_diagonal

    def _lay_out(self) -> None:
        preferences, (width, height) = self.app.preferences, self._size
        kit, inside = self.kit, 1 - preferences.tv_margin / 50
        kit.scale = min(width, height) / panels.HEIGHT
        kit.least_text = math.ceil(height / 45)
        across, down = width * inside / kit.scale, height * inside / kit.scale
        kit.width, kit.height = (down, across) if _TURNS[preferences.tv_facing] % 2 else (across, down)

    def _write_panels(self) -> list[Panel]:
        kit, table, show, prompt = self.kit, self.table, self.show, self.prompt
        if table is None or show is None or self.curtained:
            return panels.curtain(kit, "Stand by" if table is None else "The battle is paused")
        view, rules = show.stage.battle, table.play.rules
        if table.replay:
            return [
                *panels.header(kit, rules, view, None, show.viewer or "", replaying=True),
                panels.replay_strip(kit, table.replay, show.viewer or ""),
                *panels.footer(kit, view, show.log, panels.GAP),
            ]
        column = panels.choices(kit, rules, prompt) if prompt else []
        tall = bool(column) and column[0].rect.bottom > kit.px(kit.height - panels.BOTTOM - 2 * panels.GAP)
        return [
            *panels.header(kit, rules, view, prompt.side if prompt else None, show.viewer or ""),
            *panels.footer(kit, view, show.log, panels.GAP + (panels.COLUMN + panels.GAP if tall else 0)),
            *column,
        ]

    def _area(self, *, column: bool) -> pygame.Rect:
        kit = self.kit
        upright = kit.width > kit.height
        left = panels.COLUMN + panels.GAP if column and upright else 0
        top = panels.top_of(kit) + (panels.COLUMN if column and not upright else 0)
        top += panels.STRIP if self.table and self.table.replay else 0
        bottom = kit.height - (panels.BOTTOM + panels.GAP) * (1 if upright else 2)
        return self._on_canvas(kit.rect((left, top, kit.width - left, bottom - top)))

    def _turned(self, panel: Panel) -> tuple[pygame.Surface, pygame.Rect]:
        turns = _TURNS[self.app.preferences.tv_facing]
        return pygame.transform.rotate(
            panel.surface, 90 * turns
        ) if turns else panel.surface, self._on_canvas(panel.rect)

    def _in_layout(self, pixel: Point, surface_height: int) -> Point:
        """The way back from `_on_canvas`, for a pixel of the window."""
        frame = self._on_canvas(self.kit.rect((0, 0, self.kit.width, self.kit.height)))
        away = pygame.Vector2(pixel) * self.to_canvas(1, surface_height) - frame.center
        x, y = away.rotate(90 * _TURNS[self.app.preferences.tv_facing])
        return x + self.kit.px(self.kit.width) / 2, y + self.kit.px(self.kit.height) / 2

    def _on_canvas(self, rect: pygame.Rect) -> pygame.Rect:
        """Where a rectangle of the layout falls, once it is turned and brought inside the margin."""
        width, height = self.kit.px(self.kit.width), self.kit.px(self.kit.height)
        for _ in range(_TURNS[self.app.preferences.tv_facing]):
            rect = pygame.Rect(rect.top, width - rect.right, rect.height, rect.width)
            width, height = height, width
        return rect.move((self._size[0] - width) // 2, (self._size[1] - height) // 2)
