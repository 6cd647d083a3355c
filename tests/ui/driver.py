"""Uses the game as a person would: through the window's own events, finding controls by their names."""

import pygame

from game.files.scenarios import build_scenario
from game.ui.kit.layers import Notice
from game.ui.launch import new_app

KEYS = {"\r": pygame.K_RETURN, "\x1b": pygame.K_ESCAPE, "\t": pygame.K_TAB, "\b": pygame.K_BACKSPACE}


def fighter(name, side, at, **more):
    return {"name": name, "side": side, "at": at, "weapons": [{"name": "Gun", "firepower": "heavy"}], **more}


def duel(blue=None, red=None, ships=(), **more):
    """Two fighters, three hexes apart."""
    return {
        "name": "Duel",
        "sides": [{"name": "Blue", "seat": "player", **(blue or {})}, {"name": "Red", **(red or {})}],
        "ships": [fighter("Ace", "Blue", [0, 0], gunner=16), fighter("Bandit", "Red", [3, 0]), *ships],
        **more,
    }


class Driver:
    def __init__(self, size=(1366, 768)):
        self.app = new_app(size)
        self.desk = self.app.desk
        self.now = 100.0
        self.mods = 0
        # Painting is most of the cost of a frame, so only what a test looks at or clicks on is painted.
        self.app.prefer(reduced_motion=True)
        self.app.show_title()
        self.frame()

    def close(self):
        self.desk.screen.close()
        for window in (self.app.window, self.app.remote.window):
            if window:
                window.destroy()
        pygame.event.clear()

    def begin(self, scenario, seed=1):
        self.app.begin(build_scenario(scenario).battle, seed)
        self.settle()

    @property
    def table(self):
        return self.app.table

    @property
    def session(self):
        return self.table.play.session

    @property
    def battle(self):
        return self.session.battle

    def frame(self, seconds=0.05):
        self.now += seconds
        self.app.frame(self.now, pygame.event.get())
        faults = [one.text for one in self.desk.dialogs if isinstance(one, Notice) and "wrong" in one.title]
        assert not faults, faults

    def settle(self):
        self.frame()
        for _ in range(400):
            if self.table is None or self.table.settled or self.table.lingering or self.desk.dialogs:
                return self.frame()
            self.frame(1.5)
        raise AssertionError("the game never stopped for anyone")

    def post(self, type, window=None, **fields):
        pygame.event.post(pygame.Event(type, window=window or self.app.window, **fields))

    def point(self, pixel, window=None, buttons=(0, 0, 0), rel=(0, 0)):
        self.post(pygame.MOUSEMOTION, window, pos=tuple(map(round, pixel)), rel=rel, buttons=buttons)

    def button(self, type, pixel, button=1, window=None):
        self.post(type, window, pos=tuple(map(round, pixel)), button=button)

    def click_at(self, pixel, button=1, window=None):
        self.point(pixel, window)
        self.button(pygame.MOUSEBUTTONDOWN, pixel, button, window)
        self.button(pygame.MOUSEBUTTONUP, pixel, button, window)
        self.frame()

    def controls(self):
        return {spot.name: spot for spot in reversed(self.desk.spots)}

    def click(self, name):
        """Click the control of that name, or the first whose name starts so, scrolling to it if need be."""
        for _ in range(40):
            controls = self.controls()
            spot = controls.get(name) or next((s for n, s in controls.items() if n.startswith(name)), None)
            scrollers = [one for panel in self.desk.layers[-1] for one in panel.scrollers]
            if (spot and spot.rect.height > 8) or not scrollers:
                break
            self.point(scrollers[-1].rect.center)
            self.post(pygame.MOUSEWHEEL, y=-3, precise_y=-3)
            self.frame()
        assert spot, f"no {name!r} among {list(controls)}"
        assert spot.action or spot.field, f"{name!r} is greyed"
        self.click_at(spot.rect.center)

    def pixel(self, where):
        """Of a ship, by its id, or of a spot."""
        if isinstance(where, str):
            return self.table.show.painter.pixel_of(where)
        return self.table.show.camera.to_screen(self.battle.grid.point(where))

    def click_ship(self, ship, button=1):
        self.click_at(self.pixel(ship), button)

    def drag(self, start, end, drop=True):
        self.drag_pixels(self.pixel(start), self.pixel(end), drop)

    def drag_pixels(self, start, end, drop=True):
        self.point(start)
        self.button(pygame.MOUSEBUTTONDOWN, start)
        self.point(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), buttons=(1, 0, 0))
        self.point(end, buttons=(1, 0, 0))
        self.frame()
        if drop:
            self.button(pygame.MOUSEBUTTONUP, end)
            self.frame()

    def key(self, code, mod=0, letter="", window=None):
        self.post(pygame.KEYDOWN, window, key=code, mod=mod, unicode=letter)
        if letter.isprintable() and letter and not mod & pygame.KMOD_CTRL:
            self.post(pygame.TEXTINPUT, window, text=letter)
        self.frame()

    def type(self, text):
        for letter in text:
            self.key(KEYS.get(letter, ord(letter.lower())), pygame.KMOD_SHIFT * letter.isupper(), letter)

    def control(self, letter):
        self.key(ord(letter), pygame.KMOD_CTRL)

    def hold(self, mod):
        """Hold a modifier down; 0 lets go."""
        self.post(pygame.KEYUP, key=pygame.K_LALT, mod=mod)

    def fill(self, name, text):
        self.click(name)
        self.control("a")
        self.type("\b" + text)

    def log(self):
        return [event.text for event in self.table.show.log]
