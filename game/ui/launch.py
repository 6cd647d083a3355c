"""Opening the window, or painting its picture without one."""

import os
import sys
from pathlib import Path

import pygame

from game.engine import edits
from game.engine.history import History
from game.files.home import Preferences
from game.files.reading import BadFile
from game.files.saves import SaveFile, is_save
from game.files.scenarios import read_scenario
from game.ui.app import App
from game.ui.screens.logo import icon
from game.ui.screens.title import TitleScreen
from game.ui.table.hints import HINTS
from game.ui.tv.view import TvView

_LEAST_WINDOW = (960, 540)
# Pictures get sharper over a few frames; this is more than they ever need.
_MOST_SHARPENING_FRAMES = 200


def new_app(size: tuple[int, int] | None = None) -> App:
    # Without these, the first click after using the other window is lost and an unfocused TV goes dark.
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    if sys.platform == "linux":
        # With no graphics card, SDL's emulated acceleration is many times slower than a plain copy.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    try:
        pygame.display.init()
        if pygame.display.get_driver() == "offscreen" and "SDL_VIDEODRIVER" not in os.environ:
            raise pygame.error("there is no display")
        width, height = pygame.display.get_desktop_sizes()[0]
        window = pygame.Window(
            "Coruscate", size or (round(width * 0.92), round(height * 0.86)), resizable=True
        )
    except pygame.error as error:
        raise BadFile(
            f"The window cannot open: {error}. `run`, `shot`, `list` and `check` need none."
        ) from error
    window.minimum_size = _LEAST_WINDOW
    window.set_icon(icon())
    pygame.display.set_allow_screensaver(False)
    pygame.key.set_repeat(400, 60)
    return App(window, Preferences.load())


def open_title() -> None:
    app = new_app()
    app.desk.show(TitleScreen(app, at_launch=True))
    app.run()


def open_table(path: Path, seed: int | None, *, tv: bool) -> None:
    # The file is read first, so that a bad one is refused before any window opens.
    source = History(SaveFile.open(path)) if is_save(path) else read_scenario(path).battle
    app = new_app()
    if isinstance(source, History):
        table = app.sit_down(source)
        if seed is not None and seed != source.battle.seed:
            table.play.attempt(edits.edit_battle.later({"seed": seed}))
    else:
        app.begin(source, seed)
    if tv:
        app.remote.toggle_window()
    app.run()


def picture(history: History, size: tuple[int, int], *, players: bool) -> pygame.Surface:
    """The window as it would open on this battle. The user's settings play no part, so it is repeatable."""
    pygame.display.init()
    app = App(None, Preferences(hints_seen=tuple(HINTS)))
    app.desk.resize(size, 1)
    table = app.sit_down(history)
    session = table.play.session
    if session.running:
        session.advance(lambda battle: not session.referee.rules.phases.get(battle.phase))
    # Bots have had the turns that were asked for, and get no more.
    if session.running and table.play.now.player_sides:
        session.advance()
    session.paused = True
    table.show.skip()
    table.play.lift_curtain()
    table.tick(0)
    surface = pygame.Surface(size)
    tv = TvView(app) if players else None
    for _ in range(_MOST_SHARPENING_FRAMES):
        if tv:
            tv.tick(0)
            tv.draw(surface, 0)
        else:
            app.desk.draw(surface)
        if (tv.show if tv and tv.show else table.show).painter.settled:
            break
    return surface


def write_picture(history: History, output: Path, size: tuple[int, int], *, players: bool) -> None:
    if output.suffix.lower() != ".png":
        raise BadFile(f"{output}: the picture is a PNG, so give it a name that ends in .png.")
    surface = picture(history, size, players=players)
    from PIL import Image

    try:
        # Twice as quick as pygame's own.
        Image.frombytes("RGB", size, pygame.image.tobytes(surface, "RGB")).save(
            output, "png", compress_level=2
        )
    except OSError as error:
        raise BadFile(f"{output}: it cannot be written: {error.strerror}.") from error
