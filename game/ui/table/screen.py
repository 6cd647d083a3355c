"""The table: the map, with its panels around it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.engine.battle import Battle, Move, Step
from game.engine.events import Beat, Event
from game.engine.marks import Course, Mark
from game.engine.orders import has_people
from game.engine.ruleset import Option
from game.engine.session import Session
from game.engine.ship import ShipId
from game.engine.views import side_view
from game.files.saves import SaveFile
from game.render.backdrop import draw_backdrop
from game.render.camera import Camera
from game.render.painter import PING_SECONDS, Overlay
from game.rules.common.collisions import on_hull
from game.space.grid import Point
from game.ui.kit import theme
from game.ui.kit.layers import Key, Pace, Pixel, Screen
from game.ui.kit.pane import Kit, Panel
from game.ui.show import Show, extent, standing_marks
from game.ui.table import bars, card, keys, log, orders
from game.ui.table.gestures import SELECT, Gesture, Tool, begin
from game.ui.table.layout import GAP as GAP
from game.ui.table.layout import table_panels
from game.ui.table.play import Play, on_the_hull
from game.ui.table.sheet import Sheet
from game.ui.table.tools import Tools

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.replay.screen import ReplayScreen

_ELBOW_ROOM = 3
# How much of a lit area Fit takes in, in hexes from its middle.
_MOST_LIT = 5


class TableScreen(Screen):
    def __init__(self, app: "App", session: Session, *, secrets_shown: bool) -> None:
        super().__init__(app.desk)
        self.app: App = app
        self.play: Play = Play(
            session, partial(app.desk.toast, color=theme.WARNING), secrets_shown=secrets_shown
        )
        self.show: Show = Show(session, self.play.now.viewer)
        self.sheet = Sheet(self)
        self.tools: Tools = Tools(self)
        self.tool: Tool = SELECT
        self.gesture: Gesture | None = None
        # The first of the two ships that a story beam needs.
        self.aiming_from: ShipId | None = None
        self.hover: ShipId | None = None
        self.pings: list[tuple[Point, float]] = []
        self.log_open = True
        # The groups of the log that have been opened.
        self.list_opened: tuple[Pixel | None, float] = (None, 0)
        # Each open group in the log, with its height once that is known.
        self.unfolded: dict[str, float] = {}
        self._aimed: Option | None = None
        self.story_open = not self.play.rules.phases
        self._marks: tuple[Battle | None, object, list[Mark]] = (None, None, [])
        self._fitted_to: tuple[int, int] | None = None
        self._was_settled = self._has_news = False
        # Until somebody pans or zooms, the camera keeps the fight in frame from turn to turn.
        self.following = True
        self._framed_at = (session.battle.turn, session.battle.phase, session.battle.acting)
        self.listen()

    def listen(self) -> None:
        session = self.play.session
        session.on_beats, session.on_jump = self._on_beats, self._on_jump

    @property
    def replay(self) -> "ReplayScreen | None":
        """Itself, if it is showing the past."""
        return None

    @property
    def audience(self) -> str:
        return self.play.now.audience

    @property
    def save_path(self) -> Path | None:
        store = self.play.session.history.store
        return store.path if isinstance(store, SaveFile) else None

    @property
    def settled(self) -> bool:
        """Whether the show has caught up with the rules, and they have stopped."""
        return not self.show.stage.busy and not self.play.session.running and not self.lingering

    @property
    def lingering(self) -> bool:
        """Whether everyone is still reading what has happened, before the curtain comes down."""
        return self._has_news and self.play.curtained and not self.show.stage.busy

    def draw_curtain(self) -> None:
        self._has_news = False

    @property
    def curtained(self) -> bool:
        return self.settled and self.play.curtained

    @property
    def shown(self) -> Battle:
        return self.play.now.view if self.settled else self.show.stage.battle

    @property
    def area(self) -> pygame.Rect:
        """The part of the window that the panels leave to the map."""
        kit = self.desk.kit
        left, right = card.WIDTH + GAP, kit.width - (log.WIDTH + GAP if self.log_open else 0)
        return kit.rect((left, bars.HEIGHT, right - left, kit.height - bars.HEIGHT - 76))

    @property
    def marks(self) -> list[Mark]:
        view, play = self.shown, self.play
        selected = play.selection[0] if play.selection and self.settled else None
        dragged = frozenset(self.gesture.spots if self.gesture else ())
        picked = (selected, play.foe if self.settled else None, dragged)
        if self._marks[0] is not view or self._marks[1] != picked:
            self._marks = (view, picked, standing_marks(play.rules, view, *picked))
        return self._marks[2]

    def option_at(self, pixel: Pixel) -> Option | None:
        """The order that a click there would give, where a foe's hull has places to aim at."""
        offered = on_the_hull(self.play.menu) if self.settled else {}
        name = self.show.painter.target_at(pixel) if offered else None
        if name:
            return next((one for spot, one in offered.items() if spot.name == name), None)
        # A hug can be anywhere on the hull.
        for option in offered.values():
            hug = option.order.hug if isinstance(option.order, Move) else None
            if hug and self.show.painter.ship_at(pixel) == hug.host:
                view = self.play.now.view
                at = on_hull(view, view.ships[hug.host], self.show.camera.to_plane(pixel))
                return option._replace(order=option.order.but(hug=hug.but(at=at)), spot=None)
        return None

    def can_bend(self, event: Event) -> bool:
        return self.play.session.can_bend(event)

    def tick(self, now: float) -> Pace:
        play, show, preferences = self.play, self.show, self.app.preferences
        show.stage.speed, show.stage.reduced_motion = preferences.speed, preferences.reduced_motion
        if play.giving:
            play.trying(play.go_on_giving)
            self.desk.refresh()
        # Bots left to themselves go no faster than they can be watched.
        if (
            play.session.running
            and not self.desk.dialogs
            and (not show.stage.busy or has_people(play.now.battle))
        ):
            play.run_on()
        if show.tick(now) or self.settled != self._was_settled:
            self.desk.refresh()
        self._was_settled = self.settled
        self._has_news &= not self.settled
        if self.settled and not play.curtained and show.viewer != play.now.viewer:
            show.look_as(play.now.viewer, play.now.battle)
            self.desk.refresh()
        battle = show.stage.battle
        if self._framed_at != (battle.turn, battle.phase, battle.acting) and not self.gesture:
            new_turn, self._framed_at = (
                self._framed_at[0] != battle.turn,
                (battle.turn, battle.phase, battle.acting),
            )
            # Within a turn the camera only draws back, for a ship that has left the picture.
            if self.following and not self._is_well_framed(closely=new_turn):
                self.fit()
        self.pings = [ping for ping in self.pings if now - ping[1] < PING_SECONDS]
        if show.moving(now) or self.pings or play.session.running or play.giving:
            return "lively"
        return "still" if preferences.reduced_motion or self.curtained else "ambient"

    def paint(self, surface: pygame.Surface, now: float) -> None:
        show, play, gesture = self.show, self.play, self.gesture
        self.frame_camera(surface.size)
        if self.curtained or (self.settled and show.viewer != play.now.viewer):
            draw_backdrop(surface, show.stage.battle.backdrop, (0, 0))
            return
        show.painter.scale, show.painter.coordinates = self.desk.kit.scale, self.app.preferences.coordinates
        marks = self.marks
        if gesture and gesture.spots:
            marks = [mark for mark in marks if not (isinstance(mark, Course) and mark.ship in gesture.spots)]
        settled, alone = self.settled, len(play.selection) == 1
        overlay = Overlay(
            marks=[*marks, *gesture.marks] if gesture else marks,
            selected=frozenset(play.selection),
            foe=play.foe if settled and play.ordering else None,
            hover=self.hover,
            waiting=frozenset(play.now.awaiting if settled else ()),
            handle=play.selection[0] if settled and alone and not self.tool.on_pair else None,
            targets=list(on_the_hull(play.menu)) if settled else (),
            hover_target=(self._aimed and self._aimed.spot and self._aimed.spot.name) or None,
            area=self.area,
            pings=self.pings,
        )
        show.painter.draw(surface, show.stage, show.camera, now, overlay)
        if gesture and gesture.box:
            pygame.draw.rect(surface, theme.ACCENT, gesture.box, 1)

    def frame_camera(self, size: tuple[int, int]) -> None:
        if self._fitted_to != size:
            self.show.camera.size = self._fitted_to = size
            self.show.camera.fit(self._everything(), self.area)

    def panels(self, kit: Kit) -> list[Panel]:
        return table_panels(self, kit)

    def press(self, pixel: Pixel, button: int) -> None:
        ship = self.show.painter.ship_at(pixel)
        if self.curtained:
            return
        if self.lingering:
            self.gesture = Gesture(self, pixel)
            return
        if ship and not self.tool.on_ship and not self.tool.on_pair:
            self.show.skip()
        if button == pygame.BUTTON_LEFT:
            self.gesture = begin(self, pixel)
        elif button == pygame.BUTTON_RIGHT and ship in self.play.now.view.ships and ship:
            if ship not in self.play.selection:
                self.play.select(ship)
            self.tools.ship_menu()
        else:
            self.gesture = Gesture(self, pixel)

    def move(self, pixel: Pixel | None) -> None:
        if self.gesture and pixel:
            self.gesture.move(pixel)
        hover = self.show.painter.ship_at(pixel) if pixel and not self.curtained else None
        aimed = self.option_at(pixel) if pixel and not self.curtained else None
        if hover != self.hover or aimed is not self._aimed:
            self.hover, self._aimed = hover, aimed
            self._tip_on_hover()

    def release(self, pixel: Pixel) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.release()
        self._tip_on_hover()

    def wheel(self, pixel: Pixel, notches: float) -> None:
        self.zoom(1.18**notches, pixel)

    def key(self, key: Key) -> None:
        if self.curtained:
            if key.enter:
                self.play.lift_curtain()
            elif key.code == pygame.K_i:
                keys.press(self, key)
        elif self.lingering and not (key.enter or key.code == pygame.K_i):
            self.skip()
        elif self.gesture:
            self.gesture = None if key.escape else self.gesture
        elif key.shift and key.code == pygame.K_t:
            self.app.remote.toggle_takeover()
        elif not self.sheet.key(key):
            keys.press(self, key)

    def close(self) -> None:
        store = self.play.session.history.store
        if isinstance(store, SaveFile):
            store.close()

    def go_on(self) -> None:
        if not self.play.session.waiting.over or not self.settled:
            for _, action in bars.status(self).buttons[-1:]:
                action()

    def pick_number(self, number: int) -> None:
        self.show.skip()
        if self.settled and not self.play.curtained and number <= len(self.play.options):
            orders.pick(self, self.play.options[number - 1])

    def cancel(self) -> None:
        if self.tool is not SELECT:
            self.take_up(SELECT)
        elif self.play.opened:
            self.play.opened = None
        elif self.story_open and self.play.rules.phases:
            self.story_open = False
        elif self.play.selection and not self.play.ordering:
            self.play.select()
        else:
            self.desk.pressed_rect = self.desk.kit.rect((8, 8, 62, 28))
            self.tools.main_menu()
            self.desk.pressed_rect = None

    def edit(self, action: Step) -> None:
        """Do something that the GM's hand has already shown, and so needs no animation."""
        self.play.attempt(action)
        self.show.skip()

    def skip(self) -> None:
        self.show.skip()
        self.app.remote.skip()

    def undo(self) -> None:
        self.play.finish_giving()
        self.play.session.undo()

    def redo(self) -> None:
        self.play.session.redo()

    def take_up(self, tool: Tool) -> None:
        self.tool, self.aiming_from = SELECT if tool is self.tool else tool, None

    def toggle_log(self) -> None:
        self.log_open = not self.log_open

    def toggle_story(self) -> None:
        self.story_open, self.tool = not self.story_open, SELECT

    def toggle_secrets(self) -> None:
        self.show.skip()
        self.play.secrets_shown = not self.play.secrets_shown
        if not self.play.curtained:
            self.show.look_as(self.play.now.viewer, self.play.now.battle)

    def toggle_pause(self) -> None:
        self.play.session.paused = not self.play.session.paused

    def list_keys(self) -> None:
        self.desk.open(keys.KeyList(self.desk))

    def ping(self, pixel: Pixel) -> None:
        self.pings.append((self.show.camera.to_plane(pixel), self.desk.now))

    def zoom(self, factor: float, about: Pixel | None = None) -> None:
        self.following = False
        self.show.camera.zoom_at(about or self.area.center, factor)

    def pan(self, dx: float, dy: float) -> None:
        self.following = False
        self.show.camera.pan(dx, dy)

    def fit(self) -> None:
        self.following = True
        if self.app.preferences.reduced_motion:
            self.show.camera.fit(self._everything(), self.area)
        else:
            self.show.camera.glide_to_fit(self._everything(), self.area, self.desk.now)

    def _is_well_framed(self, *, closely: bool) -> bool:
        camera, points = self.show.camera, self._everything()
        ideal = Camera(camera.size)
        ideal.fit(points, self.area)
        inside = all(self.area.collidepoint(camera.to_screen(point)) for point in points)
        return inside and (not closely or camera.zoom > 0.8 * ideal.zoom)

    def _everything(self) -> list[Point]:
        # Hidden ships are left out even for the GM, since the TV's camera may be mirroring this one.
        view = side_view(self.show.stage.battle, self.audience)
        # A far goal is shown at the start; after that it would only make the ships small.
        points = extent(view, view.ships if view.turn > 1 else None)
        ship = self.play.ordering if self.settled and not self.play.now.secret else None
        if ship and ship.id in view.ships and (lit := self.play.lit_area(ship)):
            (x, y), reach = view.grid.point(lit.center), min(lit.reach, _MOST_LIT) * 0.8
            points += [(x - reach, y - reach), (x + reach, y + reach)]
        # A tight knot of ships still needs room to be dragged in.
        x, y = ((min(axis) + max(axis)) / 2 for axis in zip(*points or [(0, 0)], strict=True))
        return [*points, (x - _ELBOW_ROOM, y - _ELBOW_ROOM), (x + _ELBOW_ROOM, y + _ELBOW_ROOM)]

    def _tip_on_hover(self) -> None:
        view = self.shown
        ship = view.ships.get(self.hover or "")
        glance = ship and ship.id not in self.play.selection[:1] and self.tool is SELECT
        self.desk.map_tip = partial(card.ship_tip, self, view, ship) if ship and glance else ""
        if self._aimed:
            # No more than a line, which leaves the hull in sight.
            odds = "" if self._aimed.chance is None else f": {theme.percent(self._aimed.chance)}"
            self.desk.map_tip = (
                self._aimed.illegal or f"{self._aimed.label}{odds}" * bool(self._aimed.spot) or "Hug here"
            )

    def _on_beats(self, beats: Sequence[Beat]) -> None:
        now, show, history = self.play.now, self.show, self.play.session.history
        # Once a side has committed, the screen is everyone's again, before anything is played.
        if show.viewer not in (now.viewer, now.public_viewer) or (now.secret and self.play.curtained):
            coming = history.entry(history.cursor).events
            show.look_as(now.public_viewer, history.battle_at(history.links[history.cursor].parent), coming)
        told = (event for beat in show.play(beats) for event in beat.events)
        news = any(event.text and event.type not in ("turn", "gm") for event in told)
        self._has_news = news or (
            self._has_news and not self.play.session.history.entry(history.cursor).actions
        )
        show.tick(self.desk.now)
        self.app.remote.play(beats)
        self.desk.refresh()

    def _on_jump(self, battle: Battle, coming: Sequence[Event]) -> None:
        self.show.viewer = self.play.now.public_viewer if self.play.curtained else self.show.viewer
        self.show.jump(battle, coming)
        self._has_news = False
        self.app.remote.jump(battle, coming)
        self.desk.refresh()
