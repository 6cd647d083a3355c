"""One window's interface: it routes the mouse and keys, and draws panels, tips and passing messages."""

import logging
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

import pygame

from game.ui.kit import theme
from game.ui.kit.layers import Dialog, Key, Layer, Notice, Pixel, Screen
from game.ui.kit.pane import BODY, Action, Kit, Pane, Panel, Scroller, Spot, Tip, TipLine
from game.ui.kit.text_field import TextField

log = logging.getLogger(__name__)
T = TypeVar("T", Spot, Scroller)

# The layout is drawn for a window of this many units, and is never given fewer than the second.
USUAL_SIZE = (1480, 832)
LEAST_SIZE = (1180, 660)
# In pixels: a press that moves less is a click.
DRAG_STARTS = 5
_TIP_WAITS = 0.25
_TOAST_LASTS = 4.5


@dataclass(frozen=True)
class Draggable:
    """The action of a control that can also be dragged out sideways, on to the map."""

    click: Action
    lift: Action

    def __call__(self) -> object:
        return self.click()


class Mishap(Notice):
    """It hides the screen, which may be the very thing that cannot be drawn."""

    def __init__(self, desk: "Desk", error: Exception) -> None:
        advice = "Nothing has been lost. If this keeps coming back, undo what led to it."
        super().__init__(desk, "Something went wrong", f"{type(error).__name__}: {error}\n\n{advice}")

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Undo", self._undo), *super().buttons()]

    def _undo(self) -> None:
        self.close()
        self.desk.screen.key(Key(pygame.K_z, control=True))


class Desk:
    def __init__(self) -> None:
        self.kit = Kit()
        self.screen = Screen(self)
        self.dialogs: list[Dialog] = []
        self.mouse: Pixel = (-1, -1)
        self.modifiers = 0
        self.now = 0.0
        # The control being pressed, which a menu opens beside.
        self.pressed_rect: pygame.Rect | None = None
        # What the map has to say about whatever is under the mouse.
        self.map_tip: Tip = ""
        self.needs_paint = True
        self._size = (0, 0)
        self._layers: list[list[Panel]] | None = None
        self._press: tuple[Pixel, Spot | None, Scroller | None, float] | None = None
        self._held: Draggable | None = None
        self._on_map = False
        # The letter of a key that opens a form arrives after it, and is not meant for the form.
        self._key_was_a_command = False
        self._tip_since = 0.0
        self._tip: tuple[object, Panel] | None = None
        self._toast: tuple[str, theme.Rgb, float] | None = None

    def show(self, screen: Screen) -> None:
        self.screen.close()
        self.swap(screen)

    def swap(self, screen: Screen) -> None:
        """Show another screen, leaving this one open to come back to."""
        self.screen, self.map_tip, self._toast, self._on_map = screen, "", None, False
        self.dismiss(*self.dialogs)

    def open(self, dialog: Dialog, focus: TextField | None = None) -> None:
        self.dialogs.append(dialog)
        self.focus(focus)

    def dismiss(self, *dialogs: Dialog) -> None:
        leaving = [one for one in self.dialogs if one in dialogs]
        self.dialogs = [one for one in self.dialogs if one not in dialogs]
        for dialog in leaving:
            dialog.closed()
        self.focus(None)

    def focus(self, field: TextField | None) -> None:
        if field and field is not self.kit.focus:
            field.select_all()
        self.kit.focus = field
        self.refresh()

    def toast(self, text: str, color: theme.Rgb = theme.INK) -> None:
        self._toast = (text, color, self.now + _TOAST_LASTS)
        self.refresh()

    def refresh(self) -> None:
        """Have every panel written again before it is next needed."""
        self._layers, self._tip, self.needs_paint = None, None, True

    def resize(self, size: tuple[int, int], preferred: float) -> None:
        usual, most = (min(size[0] / width, size[1] / height) for width, height in (USUAL_SIZE, LEAST_SIZE))
        scale = min(usual * preferred, most)
        if (size, scale) != (self._size, self.kit.scale):
            self._size = size
            self.kit.scale, self.kit.width, self.kit.height = scale, size[0] / scale, size[1] / scale
            self.refresh()

    @property
    def top(self) -> Layer:
        return self.dialogs[-1] if self.dialogs else self.screen

    @property
    def _backdrop(self) -> Screen:
        return Screen(self) if any(isinstance(one, Mishap) for one in self.dialogs) else self.screen

    @property
    def layers(self) -> list[list[Panel]]:
        if self._layers is None:
            layers = [layer.panels(self.kit) for layer in (self._backdrop, *self.dialogs)]
            if self._toast:
                layers[-1].append(self._toast_panel(*self._toast[:2]))
            self._layers = layers
        return self._layers

    @property
    def spots(self) -> list[Spot]:
        """The controls that can be reached now, topmost first."""
        return [spot for panel in reversed(self.layers[-1]) for spot in reversed(panel.spots)]

    def guarded(self, work: Callable[[], object]) -> None:
        """A fault in the interface must not end the evening: the battle is saved, so say so and go on."""
        try:
            work()
        except Exception as error:
            log.exception("fault in the interface")
            # A fault that comes at every frame must leave time to press a button.
            if not isinstance(self.top, Mishap):
                if self._on_map:
                    # The drag will get no release, and would go on swallowing keys.
                    with suppress(Exception):
                        self.screen.key(Key(pygame.K_ESCAPE))
                self._press, self._on_map = None, False
                self.dismiss(*self.dialogs)
                self.open(Mishap(self, error))

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.MOUSEMOTION:
                self._move(event.pos)
            case pygame.MOUSEBUTTONDOWN if event.button <= pygame.BUTTON_RIGHT:
                self._move(event.pos)
                self._down(event.button)
            case pygame.MOUSEBUTTONUP if event.button <= pygame.BUTTON_RIGHT:
                self._move(event.pos)
                self._up()
            case pygame.MOUSEWHEEL:
                self._wheel(getattr(event, "precise_y", event.y))
            case pygame.KEYDOWN | pygame.KEYUP:
                self.modifiers = event.mod
                if event.type == pygame.KEYDOWN:
                    control = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_META))
                    self._key(Key(event.key, event.unicode, control, bool(event.mod & pygame.KMOD_SHIFT)))
                if self._on_map:
                    self._move(self.mouse)
            case pygame.TEXTINPUT if self.kit.focus and not self._key_was_a_command:
                self.kit.focus.type(event.text)
                self.refresh()
            case pygame.WINDOWFOCUSLOST:
                self.modifiers = 0
            case pygame.WINDOWLEAVE if not self._on_map:
                self._move((-1, -1))

    def tick(self, now: float) -> None:
        tip_due = self.now < self._tip_since + _TIP_WAITS <= now
        self.now = now
        self.needs_paint |= tip_due
        if self._toast and now > self._toast[2]:
            self._toast = None
            self.refresh()

    def draw(self, surface: pygame.Surface) -> None:
        layers = self.layers
        self._backdrop.paint(surface, self.now)
        veiled = max(
            (index for index, dialog in enumerate(self.dialogs, 1) if not dialog.light), default=None
        )
        for index, panels in enumerate(layers):
            if index == veiled:
                surface.blit(_veil(surface.size))
            surface.fblits([(panel.surface, panel.rect) for panel in panels])
        spot = None if self._on_map else self._under(lambda panel: panel.spots)
        if spot and spot.action:
            surface.blit(theme.plate("hover", *spot.rect.size, self.kit.scale), spot.rect)
        tip = spot.tip if spot else "" if self.dialogs or self.over_panel or self._on_map else self.map_tip
        if tip and self.now >= self._tip_since + _TIP_WAITS:
            if self._tip is None or self._tip[0] is not tip:
                self._tip = (tip, self._tip_panel(tip, spot))
            surface.blit(self._tip[1].surface, self._tip[1].rect)
        self.needs_paint = False

    def _under(self, among: Callable[[Panel], list[T]]) -> T | None:
        for panel in reversed(self.layers[-1]):
            for thing in reversed(among(panel)):
                if thing.rect.collidepoint(self.mouse):
                    return thing
            if panel.solid and panel.rect.collidepoint(self.mouse):
                break
        return None

    @property
    def over_panel(self) -> bool:
        over = any(panel.solid and panel.rect.collidepoint(self.mouse) for panel in self.layers[-1])
        return over or self._under(lambda panel: panel.spots) is not None

    def _move(self, pixel: Pixel) -> None:
        before, tip = self._under(lambda panel: panel.spots), self.map_tip
        self.mouse, self.needs_paint = pixel, True
        if self._press and self._held and self._is_pulled_out(self._press[0], self._press[2]):
            self._press, self._on_map = None, True
            self._held.lift()
            self.refresh()
        if self._press:
            start, _, scroller, scrolled = self._press
            # Dragging a list scrolls it, so that nothing needs a wheel.
            if scroller and (self._press[1] is None or math.dist(start, pixel) > 2 * DRAG_STARTS):
                self._press = (start, None, scroller, scrolled)
                self._scroll(scroller, (start[1] - pixel[1]) / self.kit.scale, scrolled)
        elif not self.dialogs:
            self.screen.move(pixel if self._on_map or not self.over_panel else None)
        if self._under(lambda panel: panel.spots) is not before or self.map_tip is not tip:
            self._tip_since = self.now

    def _is_pulled_out(self, start: Pixel, scroller: Scroller | None) -> bool:
        across, down = abs(self.mouse[0] - start[0]), abs(self.mouse[1] - start[1])
        beyond = scroller is not None and not scroller.rect.left <= self.mouse[0] <= scroller.rect.right
        return beyond or across > max(down, 2 * DRAG_STARTS)

    def _down(self, button: int) -> None:
        if self._on_map or self._press:
            return
        if self.over_panel:
            scroller = self._under(lambda panel: panel.scrollers)
            scrolled = self.kit.scrolled.get(scroller.name, 0) if scroller else 0
            spot = self._under(lambda panel: panel.spots)
            self._press = (self.mouse, spot, scroller, scrolled)
            self._held = spot.action if spot and isinstance(spot.action, Draggable) else None
        elif not self.dialogs:
            self._on_map = True
            self.screen.press(self.mouse, button)
        elif self.dialogs[-1].light:
            self.dialogs[-1].close()

    def _up(self) -> None:
        press, self._press = self._press, None
        if self._on_map:
            self._on_map = False
            self.screen.release(self.mouse)
            self.refresh()
            return
        # The panels may have been rewritten since the press, so the control is known by its name.
        spot = self._under(lambda panel: panel.spots)
        if press and press[1] and spot and spot.name == press[1].name:
            if spot.field:
                self._key_was_a_command = False
                self.focus(spot.field)
            elif spot.action:
                self.pressed_rect = spot.rect
                try:
                    spot.action()
                finally:
                    self.pressed_rect = None
                    self._tip_since = math.inf
                self.refresh()

    def _wheel(self, notches: float) -> None:
        if scroller := self._under(lambda panel: panel.scrollers):
            self._scroll(scroller, -notches * 56, self.kit.scrolled.get(scroller.name, 0))
        elif not self.dialogs and not self.over_panel:
            self.screen.wheel(self.mouse, notches)
            self.needs_paint = True

    def _scroll(self, scroller: Scroller, down: float, start: float) -> None:
        self.kit.scrolled[scroller.name] = start + (-down if scroller.upward else down)
        self.refresh()

    def _key(self, key: Key) -> None:
        # Finding the fields writes every panel, which no other key need wait for.
        fields = [one.field for one in reversed(self.spots) if one.field] if key.code == pygame.K_TAB else []
        focus = self.kit.focus
        self._key_was_a_command = focus is None
        if fields:
            index = fields.index(focus) + (-1 if key.shift else 1) if focus in fields else 0
            self.focus(fields[index % len(fields)])
        elif focus and not (key.enter or key.escape):
            focus.key(key.code, key.control)
        else:
            self.top.key(key)
        self.refresh()

    def _tip_panel(self, tip: Tip, spot: Spot | None) -> Panel:
        kit = self.kit
        lines = [TipLine(tip)] if isinstance(tip, str) else tip() if callable(tip) else tip
        widest = max(
            kit.measure(line.text + line.value, 13, "bold") + 20 * bool(line.value) for line in lines
        )
        pane = Pane(kit, min(widest + 26, 340), 11)
        for line in lines:
            if line.value:
                pane.pair(line.text, line.value, line.color, 13, line.color if line.bold else theme.SOFT)
            elif line.text:
                pane.paragraph(line.text, line.color, 13, "bold" if line.bold else "body", most=8)
            else:
                pane.fill((pane.left, pane.row(9, 0)[1] + 4, pane.inner, 1), theme.ACCENT, 50)
        pane.y += 4
        around = spot.rect if spot else pygame.Rect(self.mouse, (0, 0)).inflate(kit.px(24), kit.px(24))
        left, top, right, bottom = (edge / kit.scale for edge in (*around.topleft, *around.bottomright))
        if spot and right - left < 200:
            x, y = left, bottom + 8 if bottom + pane.height + 14 < kit.height else top - pane.height - 8
        else:
            x, y = right + 20 if right + pane.width + 26 < kit.width else left - pane.width - 20, top
        return pane.place(
            max(min(x, kit.width - pane.width - 6), 6), max(min(y, kit.height - pane.height - 6), 6), "tip"
        )

    def _toast_panel(self, text: str, color: theme.Rgb) -> Panel:
        pane = Pane(self.kit, min(self.kit.measure(text, BODY + 1) + 34, 560), 14)
        pane.paragraph(text, color, BODY + 1, align="center", most=4)
        pane.y += 4
        return pane.place((self.kit.width - pane.width) / 2, self.kit.height * 0.2, "tip")._replace(
            solid=False
        )


@lru_cache(1)
def _veil(size: tuple[int, int]) -> pygame.Surface:
    veil = pygame.Surface(size, pygame.SRCALPHA)
    veil.fill((*theme.NIGHT, 165))
    return veil
