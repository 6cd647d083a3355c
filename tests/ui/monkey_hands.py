"""What the monkey can do. Each click, drag, key, typed value, drop or resize is one step."""

from collections import Counter, deque

import pygame
from pygame import K_DELETE, K_DOWN, K_END, K_F11, K_HOME, K_LEFT, K_RIGHT, K_UP

from game.ui.dialogs.files import FileDialog
from tests.ui.driver import KEYS, Driver

# Small ones are quick to paint.
SIZES = (*[(960, 540)] * 12, (1024, 600), (1366, 768), (1000, 1000), (1500, 540), (1920, 1080))
LETTERS = "\r \t\t\x1b\b1234567890aAnNfprgesdlvtTchbmi?+-=x"
OTHER_KEYS = (*[K_LEFT, K_RIGHT, K_UP, K_DOWN] * 3, K_HOME, K_END, K_DELETE, K_F11)
NUMBERS = ("0", "1", "2", "3", "5", "8", "12", "18", "40", "250", "-1", "-7", "0.5", "2.5")
ODD_NUMBERS = ("999999999", "-99999", "5000", "1e-9", "1e400", "nan", "1,5", "−3", "٣", "²", "1/2", "50%")
DICE = ("3d", "6dx5(5)", "2d+1", "0d", "1d-9", "999dx999", "1d(0)", "2700/8000", "10, 30", "0/0")
# These are typed in file dialogs too, so none is a path.
NAMES = ("", " ", "Vex", "Party", "Enemy", "a, b,, c", "Ñandú 星 🚀", "<b>&'\"{0}%s", "W" * 300, "con", "x 2")
# How often a frame is painted though nothing on the map is to be clicked.
PAINTED = 0.04


class Hands:
    def __init__(self, chance, room):
        self.chance, self.room = chance, room
        self.gm = Driver(SIZES[0])
        # Steps taken, by the screen or dialog that was on top.
        self.places = Counter()
        self.steps = 0
        self.trail = deque(maxlen=14)
        self._clicked = Counter()

    @property
    def place(self):
        return "TV view" if self.gm.app.remote.taken_over else type(self.gm.desk.top).__name__

    def frame(self, seconds=0.05, *, painted=False):
        """Painting is most of the cost of a frame, and a minimized window is spared it."""
        gm = self.gm
        state = pygame.WINDOWRESTORED if painted else pygame.WINDOWMINIMIZED
        for window in filter(None, (gm.app.window, gm.app.remote.window)):
            gm.post(state, window)
        gm.now += seconds
        gm.app.frame(gm.now, pygame.event.get())
        if self.room.faults:
            raise self.room.faults[0]
        for dialog in gm.desk.dialogs:
            if isinstance(dialog, FileDialog) and self.room.root not in dialog.folder.parents:
                dialog.close()

    def step(self, what):
        self.steps += 1
        self.places[self.place] += 1
        self.trail.append(f"{self.steps} {self.place}: {what}")
        self.frame(self.chance.choice((0.02, 0.5, 2, 2)), painted=self.chance.random() < PAINTED)

    def click_at(self, pixel, button=1, name="", window=None):
        self.gm.point(pixel, window)
        self.gm.button(pygame.MOUSEBUTTONDOWN, pixel, button, window)
        self.gm.button(pygame.MOUSEBUTTONUP, pixel, button, window)
        self.step(f"click {name or (pixel, button)}")

    def click(self, *names):
        """The first of these controls that is in sight and not greyed. Says whether there was one."""
        spots = {spot.name: spot for spot in reversed(self.gm.desk.spots) if spot.action}
        name = next((name for name in names if name in spots), None)
        if name is not None:
            self.click_at(spots[name].rect.center, name=name)
        return name is not None

    def key(self, key, mod=0):
        """A letter, or a key's code."""
        letter = key if isinstance(key, str) else ""
        code = KEYS.get(letter, ord(letter.lower())) if letter else key
        mod |= pygame.KMOD_SHIFT * letter.isupper()
        self.gm.post(pygame.KEYDOWN, key=code, mod=mod, unicode=letter)
        if letter and letter.isprintable() and not mod & pygame.KMOD_CTRL:
            self.gm.post(pygame.TEXTINPUT, text=letter)
        self.gm.hold(0)
        self.step(f"key {'Ctrl+' * bool(mod & pygame.KMOD_CTRL)}{letter or pygame.key.name(code)!r}")

    def any_key(self):
        self.key(self.chance.choice(LETTERS if self.chance.random() < 0.8 else OTHER_KEYS))

    def any_shortcut(self):
        self.key(self.chance.choice("zzzzzzzzzzzyyyyyZZaaadds"), pygame.KMOD_CTRL)

    def any_control(self, among=lambda spot: True):
        """Those that it has used least are the likeliest. A field gets something typed in it."""
        place = self.place
        spots = [spot for spot in self.gm.desk.spots if (spot.action or spot.field) and among(spot)]
        if not spots:
            return self.any_key()
        [spot] = self.chance.choices(spots, [(1 + self._clicked[place, one.name]) ** -0.5 for one in spots])
        self._clicked[place, spot.name] += 1
        self.click_at(spot.rect.center, name=spot.name)
        return self.any_text() if spot.field else None

    def any_field(self):
        fields = any(spot.field for spot in self.gm.desk.spots)
        self.any_control(lambda spot: spot.field or not fields)

    def any_text(self):
        desk = self.gm.desk
        numeric = desk.kit.focus and desk.kit.focus.text.lstrip("-")[:1].isdigit()
        kinds = (NUMBERS, ODD_NUMBERS, DICE, NAMES)
        [kind] = self.chance.choices(kinds, (12, 4, 2, 1) if numeric else (3, 1, 1, 5))
        text = self.chance.choice(NAMES if isinstance(desk.top, FileDialog) else kind)
        self.gm.post(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0, unicode="\b")
        self.gm.post(pygame.TEXTINPUT, text=text)
        self.step(f"type {text[:20]!r}")

    def anywhere(self, on_ship=0.7):
        """A pixel in the window as it is now painted."""
        self.frame(painted=True)
        screen, window = self.gm.desk.screen, self.gm.app.window.get_surface().get_rect()
        holder = getattr(screen, "show", screen)
        if hasattr(holder, "painter") and self.chance.random() < on_ship:
            pixels = (holder.painter.pixel_of(id) for id in holder.stage.battle.ships)
            if pixels := [pixel for pixel in pixels if pixel and window.collidepoint(pixel)]:
                return self._near(self.chance.choice(pixels), self.chance.choice((0, 0, 0, 30)))
        return (self.chance.randrange(window.width), self.chance.randrange(window.height))

    def any_click(self):
        self.click_at(self.anywhere(), self.chance.choice((1, 1, 1, 1, 1, 2, 3)))

    def any_drag(self):
        gm, chance, start = self.gm, self.chance, self.anywhere()
        if gm.desk.spots and chance.random() < 0.12:
            start = chance.choice(gm.desk.spots).rect.center
        end = self._near(start, chance.choice((25, 80, 80, 500)))
        gm.hold(chance.choice((0, 0, 0, 0, pygame.KMOD_ALT, pygame.KMOD_SHIFT)))
        self._pull(start, end)
        if chance.random() < 0.25:
            self.frame(painted=True)
            # The other hand is on the keyboard.
            if chance.random() < 0.3:
                chance.choice((self.any_key, self.any_shortcut))()
                self.frame(painted=True)
        gm.button(pygame.MOUSEBUTTONUP, end)
        gm.hold(0)
        self.step(f"drag {start} to {end}")

    def any_hover(self):
        spots = [spot for spot in self.gm.desk.spots if spot.tip]
        on_control = spots and self.chance.random() < 0.7
        self.gm.point(pixel := self.chance.choice(spots).rect.center if on_control else self.anywhere())
        self.step(f"hover {pixel}")
        self.frame(0.3, painted=True)

    def any_wheel(self, turns=(-12, -4, -4, -1, 1, 4, 12)):
        lists = [one.rect.center for panel in self.gm.desk.layers[-1] for one in panel.scrollers]
        on_list = lists and (self.gm.desk.dialogs or self.chance.random() < 0.8)
        self.gm.point(self.chance.choice(lists) if on_list else self.anywhere())
        notches = self.chance.choice(turns)
        self.gm.post(pygame.MOUSEWHEEL, y=notches, precise_y=notches)
        self.step(f"wheel {notches}")

    def any_size(self):
        self.gm.app.window.size = size = self.chance.choice(SIZES)
        self.step(f"resize {size}")

    def any_drop(self):
        path = self.chance.choice(self.room.props)
        self.gm.post(pygame.DROPFILE, file=str(path))
        self.step(f"drop {path.name}")

    def touch_tv(self):
        gm, tv = self.gm, self.gm.app.remote.window
        if not tv:
            return self.any_key()
        self.frame(painted=True)
        pixel = (self.chance.randrange(tv.size[0]), self.chance.randrange(tv.size[1]))
        match what := self.chance.choice(("click", "drag", "wheel", "resize", "close")):
            case "click" | "drag":
                self._pull(pixel, end := self._near(pixel, 200 * (what == "drag")), tv)
                gm.button(pygame.MOUSEBUTTONUP, end, window=tv)
            case "wheel":
                gm.post(pygame.MOUSEWHEEL, tv, y=self.chance.choice((-3, 3)))
            case "resize":
                tv.size = self.chance.choice(((640, 360), (640, 360), (700, 900)))
            case "close":
                gm.post(pygame.WINDOWCLOSE, tv)
        return self.step(f"{what} the TV")

    def _pull(self, start, end, window=None):
        self.gm.point(start, window)
        self.gm.button(pygame.MOUSEBUTTONDOWN, start, window=window)
        self.gm.point(end, window, (1, 0, 0), (end[0] - start[0], end[1] - start[1]))

    def _near(self, pixel, reach):
        return tuple(axis + self.chance.randint(-reach, reach) for axis in pixel)
