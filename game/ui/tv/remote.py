"""The TV's window, and the GM's controls for it."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import pygame

from game.engine.battle import Battle
from game.engine.events import Beat, Event
from game.ui.dialogs.settings import CAMERAS
from game.ui.kit import theme
from game.ui.kit.layers import FRAME_GAPS, Pace
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import Pane, Spot
from game.ui.screens.logo import icon
from game.ui.show import Show
from game.ui.tv.panels import HEIGHT, STRIP, TIMELINE, TOP
from game.ui.tv.view import TvView

if TYPE_CHECKING:
    from game.ui.app import App

_WINDOWED = (1280, 720)
_MOUSE = (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEWHEEL)
# With the TV's view over the main window, only the keys that play on without opening anything get through.
_PLAYING_KEYS = {
    *(pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_SPACE, pygame.K_TAB, pygame.K_BACKSPACE, pygame.K_F11),
    *(pygame.K_a, pygame.K_n, pygame.K_c, pygame.K_h, pygame.K_b, pygame.K_m, pygame.K_z, pygame.K_y),
    *(pygame.K_i, pygame.K_q, pygame.K_u, pygame.K_LEFTBRACKET, pygame.K_RIGHTBRACKET),
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
}
_REPLAY_KEYS = {pygame.K_LEFT, pygame.K_RIGHT, pygame.K_HOME, pygame.K_END}
_WAY_BACK_SHOWS = 3.0


class Remote:
    def __init__(self, app: "App") -> None:
        self.app = app
        self.window: pygame.Window | None = None
        # Whether the TV's view is in the main window.
        self.taken_over = False
        self.view: TvView | None = None
        self.pace: Pace = "still"
        self._painted = -float("inf")
        self._stirred = 0.0
        self._full_screen = self._minimized = False
        self._way_back = pygame.Rect()
        # The replay's control on which the mouse went down.
        self._pressed: Spot | None = None

    @property
    def running_show(self) -> Show | None:
        """Its show, unless that has been stopped."""
        return self.show if self.view and not (self.view.held or self.view.curtained) else None

    @property
    def show(self) -> Show | None:
        return self.view.show if self.view else None

    @property
    def label(self) -> str:
        view = self.view
        return "TV: curtain" if view and view.curtained else "TV: held" if view and view.held else "TV"

    def menu(self) -> None:
        app, view = self.app, self.view
        cameras = [
            Item(label, partial(app.prefer, tv_camera=mode), "C", app.preferences.tv_camera == mode)
            for mode, label in CAMERAS
        ]
        items: list[Item | str] = [
            Item("Close the TV’s window" if self.window else "Open the TV’s window", self.toggle_window, "T"),
            Item(
                "Preview it here" if self.window else "Show its view in this window",
                self.toggle_takeover,
                "Shift+T",
            ),
            Item("Hold its animation", self.toggle_hold if view else None, "H", bool(view and view.held)),
            Item(
                "Draw its curtain", self.toggle_curtain if view else None, "B", bool(view and view.curtained)
            ),
            "Its camera",
            *cameras,
            "More",
            Item("Display, true inches, margin…", app.show_settings),
        ]
        app.desk.open(Menu(app.desk, items))

    def toggle_window(self) -> None:
        if self.window:
            self.window.destroy()
            self.window = None
        else:
            self._open_window()
        self._keep_view()

    def reopen(self) -> None:
        if self.window:
            self.window.destroy()
            self._open_window()

    def toggle_takeover(self) -> None:
        self.taken_over, self._stirred = not self.taken_over, self.app.desk.now
        self._keep_view()

    def toggle_hold(self) -> None:
        if self.view:
            self.view.held = not self.view.held

    def toggle_curtain(self) -> None:
        if self.view:
            self.view.curtained = not self.view.curtained
            self.view.refresh()

    def next_camera(self) -> None:
        modes = [mode for mode, _ in CAMERAS]
        mode, label = CAMERAS[(modes.index(self.app.preferences.tv_camera) + 1) % len(modes)]
        self.app.prefer(tv_camera=mode)
        self.app.desk.toast(f"The TV’s camera {label[0].lower()}{label[1:]}.")

    def refresh(self) -> None:
        if self.view:
            self.view.refresh()

    def play(self, beats: Sequence[Beat]) -> None:
        if self.view and self.view.table is self.app.table:
            self.view.play(beats)

    def jump(self, battle: Battle, coming: Sequence[Event]) -> None:
        if self.view and self.view.table is self.app.table:
            self.view.jump(battle, coming)

    def skip(self) -> None:
        if show := self.running_show:
            show.skip()
            self.refresh()

    def tick(self, now: float) -> None:
        if self.view:
            before, self.pace = self.pace, self.view.tick(now)
            mirrors = self.app.preferences.tv_camera == "mirror" and self.app.desk.needs_paint
            self.view.stale |= before != self.pace or mirrors
            fading = self.app.desk.now - self._stirred < _WAY_BACK_SHOWS + 1
            self.app.desk.needs_paint |= self.taken_over and (self.view.stale or fading)

    def paint(self, now: float) -> float:
        """Paint the TV's window if that is due. Gives the time when it next will be."""
        if not (self.window and self.view) or self._minimized:
            return float("inf")
        due = self._painted + FRAME_GAPS["lively" if self.view.stale else self.pace]
        if now < due:
            return due
        self._painted = max(due, now - FRAME_GAPS["lively"] / 2)
        self.app.desk.guarded(partial(self.view.draw, self.window.get_surface(), now))
        self.window.flip()
        return self._painted + FRAME_GAPS[self.pace]

    def paint_over(self, surface: pygame.Surface) -> None:
        assert self.view
        desk = self.app.desk
        if self.window:
            picture = self.window.get_surface()
            frame = picture.get_rect().fit(surface.get_rect())
            surface.fill(theme.NIGHT)
            surface.blit(pygame.transform.smoothscale(picture, frame.size), frame)
        else:
            self.view.draw(surface, desk.now)
        needs_gm = self._needs_gm
        self._way_back = pygame.Rect()
        if desk.now - self._stirred < _WAY_BACK_SHOWS or needs_gm or self.window:
            pane = Pane(desk.kit, 250, 0)
            pane.button(
                pane.row(34, 0),
                "The GM is needed (Esc)" if needs_gm else "Back to the GM’s view (Esc)",
                self.toggle_takeover,
                "primary" if needs_gm else "button",
            )
            replaying = self.app.table and self.app.table.replay
            top = desk.kit.height * (TOP + STRIP) / HEIGHT + 12 if replaying else 76
            panel = pane.place((desk.kit.width - pane.width) / 2, top, None)
            self._way_back = surface.blit(panel.surface, panel.rect)

    def takes(self, event: pygame.Event) -> bool:
        """Deal with an event that is the TV's, so that it never reaches the GM's controls."""
        source = getattr(event, "window", None)
        if self.window and self.window == source:
            return self._from_window(event, self.window)
        if source is not None and source is not self.app.window:
            return True
        if not self.taken_over:
            return False
        if event.type == pygame.KEYDOWN:
            if event.key == pygame.K_ESCAPE or event.key == pygame.K_t:
                self.toggle_takeover()
                return True
            steps = event.key in _REPLAY_KEYS and self.app.table and self.app.table.replay
            return self._needs_gm or not (steps or event.key in _PLAYING_KEYS or event.unicode.isdecimal())
        if event.type in _MOUSE and self.app.window:
            self._stirred = self.app.desk.now
            if event.type == pygame.MOUSEBUTTONUP and self._way_back.collidepoint(event.pos):
                self.toggle_takeover()
            else:
                self._steer(event, self.app.window)
        return event.type in (*_MOUSE, pygame.TEXTINPUT)

    @property
    def _needs_gm(self) -> bool:
        """Whether the game is waiting for something that the TV's view does not show."""
        table, prompt = self.app.table, self.view.prompt if self.view else None
        if table is None or self.app.desk.dialogs:
            return True
        waiting = table.play.session.waiting
        unseen = bool(waiting.side and not (prompt and prompt.ship)) or bool(
            waiting.asks and not (prompt and prompt.active)
        )
        return prompt is not None and (unseen or bool(waiting.fault))

    def _from_window(self, event: pygame.Event, window: pygame.Window) -> bool:
        match event.type:
            case pygame.WINDOWCLOSE:
                self.toggle_window()
            case (
                pygame.WINDOWMINIMIZED
                | pygame.WINDOWRESTORED
                | pygame.WINDOWEXPOSED
                | pygame.WINDOWSIZECHANGED
            ):
                self._minimized = event.type == pygame.WINDOWMINIMIZED
                self.refresh()
            case pygame.KEYDOWN if event.key == pygame.K_F11:
                self._full_screen = not self._full_screen
                window.set_fullscreen(desktop=True) if self._full_screen else window.set_windowed()
            case pygame.KEYDOWN | pygame.KEYUP | pygame.TEXTINPUT:
                # There is one keyboard, and it is the GM's whichever window has the focus.
                return False
            case kind if kind in _MOUSE:
                self._steer(event, window)
        return True

    def _works_replay(self, event: pygame.Event, window: pygame.Window) -> bool:
        view, replay = self.view, self.app.table.replay if self.app.table else None
        # A preview is only a picture of the TV.
        if not (view and replay and hasattr(event, "pos")) or window is not (self.window or self.app.window):
            return False
        under, pressed = view.spot_at(event.pos, window.size[1]), self._pressed
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            pressed = self._pressed = under
        elif event.type == pygame.MOUSEBUTTONUP:
            self._pressed = None
            if pressed and under and under.name == pressed.name and under.action:
                under.action()
        if pressed and pressed.name == TIMELINE:
            replay.scrub(view.share_along(pressed, event.pos, window.size[1]), replay.audience)
        return pressed is not None

    def _steer(self, event: pygame.Event, window: pygame.Window) -> None:
        """On the TV the mouse works a replay, or moves a camera: its own, or the GM's that it mirrors."""
        if self._works_replay(event, window):
            return
        view, show, table = self.view, self.show, self.app.table
        drags = event.type == pygame.MOUSEMOTION and any(event.buttons)
        if not (view and show and table and (drags or event.type == pygame.MOUSEWHEEL)):
            return
        if self.app.preferences.tv_camera == "follow":
            self.app.prefer(tv_camera="locked")
        mirrors = self.app.preferences.tv_camera == "mirror"
        camera = table.show.camera if mirrors else show.camera
        table.following &= not mirrors
        if drags:
            ratio = view.to_canvas(1, window.size[1]) * camera.zoom / show.camera.zoom
            camera.pan(event.rel[0] * ratio, event.rel[1] * ratio)
        elif not self.app.preferences.tv_diagonal:
            camera.zoom_at((camera.size[0] / 2, camera.size[1] / 2), 1.18**event.y)
        view.stale = self.app.desk.needs_paint = True

    def _open_window(self) -> None:
        count, wanted = pygame.display.get_num_displays(), self.app.preferences.tv_display
        # With one display and no choice made, full screen would only hide the GM's own window.
        display = wanted - 1 if 0 < wanted <= count else count - 1 if wanted >= 0 and count > 1 else None
        self._full_screen, self._minimized = display is not None, False
        position = pygame.WINDOWPOS_CENTERED + (display or 0)
        self.window = pygame.Window(
            "Coruscate TV",
            _WINDOWED,
            (position, position),
            resizable=True,
            fullscreen_desktop=self._full_screen,
        )
        self.window.minimum_size = (640, 360)
        self.window.set_icon(icon())
        self.refresh()

    def _keep_view(self) -> None:
        self.view = (self.view or TvView(self.app)) if self.window or self.taken_over else None
        self.app.desk.refresh()
        self.refresh()
