"""Kills the game at random moments, and presses Continue: `python -m tests.bench.kills [KILLS [SEED]]`.

The victim is the whole program on the dummy driver, played through its window's events. It says on a pipe
what it is about to save, and when it has. Painting takes most of its time, so most kills are aimed just after
the start of a write.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from hashlib import sha256
from itertools import cycle
from random import Random
from unittest.mock import patch

import pygame

from game.editing.folder import Folder, unsaved_drafts
from game.engine.asks import RollAsk
from game.engine.history import History
from game.files.checking import check_file
from game.files.home import battles_folder
from game.files.saves import SUFFIX, SaveFile
from game.files.scenarios import locate
from game.ui.app import App
from tests.ui.driver import Driver

KILLS = 200
SCENARIOS = ("furball", "lone-ace", "customs-call", "crossing-orbits", "open-table")
# What a kill follows, and within how many seconds.
AIMS = {"ready": 1.5, "saving": 0.003, "beginning": 0.02, "saving as": 0.012, "copying": 0.008}
SIZE = (1024, 600)


def digest(*parts):
    return sha256(repr(parts).encode()).hexdigest()[:12]


def state_of(history):
    """The battle, its latest entry, and all that undo and redo can reach."""
    events = [event.text for event in history.entry(history.cursor).events]
    return digest(history.cursor, history.links, history.battle.model_dump_json(), events)


def announce(owner, name, word, about=lambda *args: ""):
    """Have a method say when it starts and ends."""
    method = getattr(owner, name)

    def announced(*args):
        print(word, about(*args), sep=":", flush=True)
        method(*args)
        print("done", word, sep=":", flush=True)

    setattr(owner, name, announced)


def begin(gm, scenario, chance):
    gm.post(pygame.DROPFILE, file=str(locate(scenario)))
    gm.frame()
    if "Real dice" in gm.controls() and chance.random() < 0.5:
        gm.click("Real dice")
    gm.click("Begin")


def save_as(gm, name):
    gm.key(pygame.K_s, pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    gm.key(pygame.K_UNKNOWN, letter=name)
    gm.type("\r")
    if "Replace" in gm.controls():
        gm.click("Replace")


def act(gm, scenario, chance, aim):
    roll = chance.random()
    if gm.desk.dialogs:
        gm.type("\x1b")
    elif gm.table is None or gm.battle.verdict or roll < (0.3 if aim == "beginning" else 0.01):
        begin(gm, scenario, chance)
    elif roll > (0.7 if aim == "saving as" else 0.96):
        save_as(gm, chance.choice(("Friday", "Saturday", "Sunday")))
    elif roll < 0.2:
        for _ in range(chance.randint(1, 6 if aim == "copying" else 2)):
            gm.control("z")
    elif roll < 0.26:
        gm.control("y")
    elif roll < 0.36:
        rolls = {event.text for event in gm.table.show.log if event.rolled}
        if spots := [spot for spot in gm.desk.spots if spot.name in rolls and spot.action]:
            gm.click_at(chance.choice(spots).rect.center)
            if "Roll it again" in gm.controls():
                gm.click("Roll it again")
    elif roll < 0.44:
        if pixel := gm.pixel(chance.choice(list(gm.battle.ships))):
            gm.drag_pixels(pixel, (pixel[0] + chance.randint(-60, 60), pixel[1] + chance.randint(-60, 60)))
    elif isinstance(gm.table.sheet.active, RollAsk):
        gm.type(f"{chance.randint(3, 18)}\r")
    else:
        gm.type(chance.choice(("\r", "\r", "1\r", "2")))
    gm.type(" ")


def play_until_killed(scenario, seed, aim):
    chance, gm = Random(seed), Driver(SIZE)
    announce(History, "save", "saving", state_of)
    announce(App, "begin", "beginning")
    announce(App, "save_battle_as", "saving as")
    announce(SaveFile, "keep_copy", "copying")
    gm.type("\r")
    print("ready:", flush=True)
    while True:
        act(gm, scenario, chance, aim)


def edit_until_killed(seed):
    chance, gm = Random(seed), Driver()
    announce(Folder, "keep", "saving", lambda folder, data: digest(json.dumps(data)))
    gm.click("New scenario")
    gm.click("Space Opera")
    for _ in range(2):
        add_ship(gm, chance)
    print("ready:", flush=True)
    while True:
        add_ship(gm, chance)


def add_ship(gm, chance):
    card = next(spot for spot in gm.desk.spots if spot.name.startswith("Library "))
    gm.drag_pixels(card.rect.center, (chance.randint(500, 900), chance.randint(200, 550)))
    gm.frame(0.6)


def kill(words, aim, chance, safe=None):
    """Run a victim. Gives the states that it may have left, last the one in hand, and what it was doing."""
    command = [sys.executable, "-m", "tests.bench.kills", *map(str, words)]
    lines, wanted = [], ["ready"] + [aim] * (aim != "ready") * chance.randint(1, 12 if aim == "saving" else 2)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as victim:
        try:
            # An aim that is long in coming is given up.
            while wanted and len(lines) < 300 and (line := victim.stdout.readline()):
                lines.append(line)
                wanted = wanted[line.startswith(f"{wanted[0]}:") :]
            time.sleep(chance.uniform(0, AIMS[aim]))
            assert victim.poll() is None, "the victim died by itself"
        finally:
            victim.kill()
        lines += victim.stdout.readlines()
    allowed, doing = [safe], []
    for word, _, about in (line.strip().partition(":") for line in lines):
        if word == "done":
            doing.pop()
            # Continue only comes to mean a new battle once that has begun.
            allowed = allowed if doing or about == "copying" else allowed[-1:]
        elif word in AIMS and word != "ready":
            doing.append(word)
            allowed += [about] if about else []
    return allowed, doing[0] if doing else "playing"


def continued():
    """The state that Continue opens, before anything runs on from it."""
    opened, sit_down = [None], App.sit_down

    def noting(app, history):
        opened.append(state_of(history))
        return sit_down(app, history)

    with closing(Driver(SIZE)) as gm, patch.object(App, "sit_down", noting):
        if gm.controls()["Continue"].action:
            gm.click("Continue")
            assert gm.table and not gm.desk.dialogs, [dialog.text for dialog in gm.desk.dialogs]
            assert not gm.session.history.trouble
        return opened[-1], gm.table and state_of(gm.session.history)


def kill_battles(scenario, aims, chance):
    """Kill one evening's play again and again. Counts what the victim was doing each time."""
    caught, safe = Counter(), None
    for aim in aims:
        allowed, doing = kill(("play", scenario, chance.randrange(10**9), aim), aim, chance, safe)
        opened, safe = continued()
        assert opened in allowed, f"{scenario}, killed while {doing}: {opened} is not one of {allowed}"
        for path in battles_folder().glob(f"*{SUFFIX}"):
            check_file(path)
        caught[doing] += 1
    return caught


def kill_editor(aim, chance):
    allowed, doing = kill(("edit", chance.randrange(10**9)), aim, chance)
    data, _ = Folder.resume(unsaved_drafts()[0])
    assert digest(json.dumps(data)) in allowed
    with closing(Driver()) as gm:
        gm.click("Show Mine")
        gm.click(data["name"])
        assert gm.desk.screen.bench.data == data
    return doing


def main(kills=KILLS, seed=0):
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    chance, caught = Random(seed), Counter()
    for done, scenario in zip(range(0, kills, 10), cycle(SCENARIOS)):
        with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
            aims = chance.choices(list(AIMS), (3, 3, 1, 2, 1), k=min(10, kills - done))
            caught += kill_battles(scenario, aims, chance)
        print(f"{caught.total()} kills, none lost more than the action in hand: {dict(caught)}", flush=True)
    caught = Counter()
    for aim in ("ready", "saving") * (kills // 20):
        with tempfile.TemporaryDirectory() as os.environ["CORUSCATE_HOME"]:
            caught[kill_editor(aim, chance)] += 1
    print(f"{caught.total()} kills of the editor, and each draft came back: {dict(caught)}")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["play", scenario, seed, aim]:
            play_until_killed(scenario, int(seed), aim)
        case ["edit", seed]:
            edit_until_killed(int(seed))
        case numbers:
            main(*map(int, numbers))
