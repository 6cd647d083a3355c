import os
import subprocess
import sys

import pygame
import pytest

SCENARIO = """
[[ships]]
name = "Ace"
side = "Blue"
at = [0, 0]
weapons = [{ firepower = "light" }]
[[ships]]
name = "Bandit"
side = "Red"
at = [3, 0]
weapons = [{ firepower = "light" }]
"""
LURKER = '[[ships]]\nname = "Lurker"\nside = "Red"\nat = [1, 2]\nhidden = true\nmove = 0\n'


def coruscate(*words):
    no_display = {
        k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    }
    command = [sys.executable, "-m", "game", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, env=no_display, timeout=120)


def shot(tmp_path, text, *options):
    (tmp_path / "duel.toml").write_text(text)
    done = coruscate(
        "shot", tmp_path / "duel.toml", "-o", tmp_path / "out.png", "--size", "800x450", *options
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert pygame.image.load(tmp_path / "out.png").size == (800, 450)
    return (tmp_path / "out.png").read_bytes()


def test_the_same_pixels_every_time_and_others_after_a_turn(tmp_path):
    first = shot(tmp_path, SCENARIO, "--turns", 1)
    assert shot(tmp_path, SCENARIO, "--turns", 1) == first != shot(tmp_path, SCENARIO)


def test_a_hidden_ship_is_in_the_gms_picture_only(tmp_path):
    assert shot(tmp_path, SCENARIO + LURKER) != shot(tmp_path, SCENARIO)
    tv = ("--view", "tv", "--turns", 2)
    assert shot(tmp_path, SCENARIO + LURKER, *tv) == shot(tmp_path, SCENARIO, *tv)


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["shot", "first-blood", "-o", "{}/a.png", "--size", "huge"], "1920x1080"),
        (["shot", "first-blood", "-o", "{}/a.txt"], ".png"),
        (["shot", "first-blood", "-o", "{}/nowhere/a.png"], "cannot be written"),
        (["play", "frist-blood"], "first-blood"),
    ],
)
def test_bad_input_gets_one_plain_message(tmp_path, words, told):
    done = coruscate(*(word.format(tmp_path) for word in words))
    assert done.returncode in (1, 2)
    assert told in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_play_with_no_display_says_so():
    done = coruscate("play", "first-blood")
    assert done.returncode == 1 and "display" in done.stderr
