"""Random input through the real interface: `python -m tests.ui.monkey RULES --steps 100000`.

The steps are split into runs, each with its own seed and its own empty computer. A run fails on any
exception, logged or not, on a dead end, and on a save that reopens as anything but the battle that was left.
"""

import argparse
import os
import random
import sys
import time
import traceback
from collections import Counter
from functools import partial

import pygame

from game.engine.asks import RollAsk
from game.files.scenarios import bundled_paths, bundled_scenarios
from game.rules import RULE_SETS
from game.ui.screens.title import TitleScreen
from tests.ui.driver import Driver
from tests.ui.monkey_hands import SIZES, Hands
from tests.ui.monkey_room import room

RUN = 2500
# The share of its steps that it means to take at the table.
PLAYING = 0.55
CHECKED_EVERY = 400
# The longest that it stays with one battle.
MOST_STEPS, MOST_TURNS = 700, 25
# Controls that lead to the table, and then that move the battle on. Where there is none, Esc or Enter must.
WAYS_BACK = ("Discard", "Leave anyway", "Back to the battle", "Begin")
WAYS_ON = ("App rolls them all", "Accept", "Skip", "Commit orders", "We have the screen", "Pass the screen")
TITLE = ("Menu", "Title screen")
LIBRARY = (*TITLE, "My library")
EDITOR = (*TITLE, "{filter}", "{scenario}", "Edit…")
LARGE = (*TITLE, "Large battle", "Begin the skirmish", "Menu", "The whole battle…")
# Places that chance alone would seldom reach: the clicks that lead there, and how long to stay.
ERRANDS = (
    (("Menu", "Edit the battle…"), 60),
    (("Menu", "Seats and dice…"), 8),
    (("Menu", "Rulings…"), 10),
    (("Menu", "Cinematic options…"), 14),
    (("Menu", "Edit the battle…", "Terrain"), 30),
    (("Menu", "Edit the battle…", "Sides"), 20),
    (("Menu", "Edit the battle…", "Story"), 20),
    (("Menu", "Settings…"), 8),
    (("Menu", "Save as…", "Save"), 3),
    (("Menu", "Open…"), 6),
    (("Menu", "Report…", "Save…", "Save"), 2),
    (("Replay",), 25),
    (("Add",), 12),
    (("Dice",), 6),
    (TITLE, 12),
    ((*TITLE, "Quick battle"), 20),
    ((*TITLE, "Large battle"), 25),
    (LARGE, 20),
    ((*LARGE, "Next phase…"), 15),
    (LIBRARY, 40),
    ((*LIBRARY, "New design"), 40),
    ((*LIBRARY, "Universes", "New universe"), 40),
    ((*TITLE, "New scenario", "{rules}"), 80),
    (EDITOR, 70),
    ((*EDITOR, "Terrain"), 40),
    ((*EDITOR, "{ship}", "Design and crew…"), 50),
    ((*EDITOR, "{ship}", "Picture…", "ship.png"), 12),
    ((*EDITOR, "Menu", "A picture or a character sheet…", "map.jpg", "A backdrop"), 25),
    ((*TITLE, "{filter}", "{scenario}"), 10),
)
AFTERWARDS = (
    (("The whole battle",), 25),
    (("Carry the survivors on…",), 40),
    (("Watch the replay",), 25),
    (("Play on",), 0),
    ((), 0),
)


class DeadEnd(AssertionError):
    pass


class Monkey(Hands):
    def __init__(self, chance, room, scenarios):
        super().__init__(chance, room)
        self.scenarios, self.rules = scenarios, scenarios[0].battle.rules
        self.tally = Counter()
        self._began = self._checked = 0
        self._seen = (None, 0, False)

    @property
    def at_table(self):
        return self.place == "TableScreen"

    @property
    def bored(self):
        battle = self.gm.battle
        # The title screen leads to other rules too.
        patience = MOST_STEPS if battle.rules == self.rules and battle.ships else 40
        return self.steps - self._began > patience or battle.turn > MOST_TURNS

    def live(self, steps):
        self.begin()
        while self.steps < steps:
            if self.steps - self._checked > CHECKED_EVERY:
                self.check()
            elif not self.at_table:
                self.wander(self.chance.choice((1, 2, 4, 10)))
            elif self.gm.battle.verdict and self.gm.table.settled:
                self.run_errand(*self.chance.choice(AFTERWARDS))
                if self.gm.battle.verdict:
                    self.begin()
            elif self.bored:
                self.begin()
            elif self.places["TableScreen"] > PLAYING * self.steps + 20:
                self.run_errand(*self.chance.choice(ERRANDS))
            else:
                self.play()
        self.check()

    def step(self, what):
        super().step(what)
        if not self.gm.app.running:
            self.gm.close()
            self.gm = Driver(SIZES[0])
            self.tally["restarts"] += 1
        if self.gm.table:
            session, battle = self.gm.session, self.gm.battle
            before, turn, over = self._seen
            if session is before:
                self.tally["turns"] += max(battle.turn - turn, 0)
                self.tally["battles finished"] += bool(battle.verdict and not over)
                self._seen = (session, max(turn, battle.turn), over or bool(battle.verdict))
            else:
                self._seen = (session, battle.turn, bool(battle.verdict))

    def begin(self):
        chance, app = self.chance, self.gm.app
        battle = self.scenarios[self.tally["battles begun"] % len(self.scenarios)].battle
        seats = partial(chance.choice, ("player", "player", "gm", "bot", "bot"))
        sides = {
            name: side.but(seat=side.seat.but(by=seats(), dice=chance.choice(("app", "app", "real"))))
            for name, side in battle.sides.items()
        }
        app.prefer(reduced_motion=chance.random() < 0.8, players_watch=chance.random() < 0.25)
        app.begin(battle.but(sides=sides))
        self.tally["battles begun"] += 1
        self._began = self.steps
        self.trail.append(f"begin {battle.name}")
        self.frame(painted=True)

    def play(self):
        orders = self.gm.table.area.left
        self._one_of(
            (self.press_on, 40),
            (lambda: self.any_control(lambda spot: spot.rect.right < orders and spot.rect.top > 50), 22),
            (lambda: self.key(self.chance.choice("1112223345678\t\tnn")), 12),
            (self.any_control, 4),
            (self.any_key, 4),
            (self.any_shortcut, 3),
            (self.any_click, 3),
            (self.any_drag, 4),
            (self.edit_a_ship, 2.5),
            (self.any_wheel, 1.5),
            (self.any_hover, 1),
            (self.touch_tv, 0.5),
            (self.any_size, 0.1),
            (self.any_drop, 0.15),
        )

    def edit_a_ship(self):
        """One figure at a time, since a form with many silly values is only ever refused."""
        if self.chance.random() < 0.4:
            self.click_at(self.anywhere(1), pygame.BUTTON_RIGHT)
            self.any_control()
        else:
            self.key("e")
        if self.place == "Form":
            for _ in range(self.chance.randrange(4)):
                self.any_wheel((-4, -8))
            self.chance.choice((self.any_field, self.any_field, self.any_control))()
            self.wander(0)

    def run_errand(self, route, stay):
        if self.follow(route):
            self.wander(stay)
        else:
            self.press_on() if self.at_table else self.find_the_table()

    def follow(self, route):
        """Says whether it got there. A curtain may be down, or these rules may have no such place."""
        scenario = self.chance.choice(self.scenarios).battle
        names = {
            "rules": RULE_SETS[self.rules].name,
            "filter": f"Show {RULE_SETS[self.rules].short_name} · {len(self.scenarios)}",
            "scenario": scenario.name,
        }
        for name in route:
            if name == "{ship}":
                self.click_at(self.anywhere(1))
            elif not self.click(name.format(**names)):
                return False
            self.click("Show it")
        return True

    def wander(self, steps):
        """Away from the table, until it is back there by chance or its time is up."""
        last = self.steps + steps
        while self.steps < last and not self.at_table:
            desk = self.gm.desk
            on_map = 0.1 if desk.dialogs else 1
            # Leaving at once would show it little.
            stays = partial(self.any_control, lambda spot: spot.name not in ("Cancel", "Close", "Back"))
            self._one_of(
                (stays, 48),
                (self.any_field, 18),
                (self.any_wheel, 8),
                (self.any_key, 6),
                (partial(self.key, "\r"), 4),
                (self.any_shortcut, 4 * on_map),
                (self.any_click, 16 * on_map),
                (self.any_drag, 10 * on_map),
                (self.any_hover, 1),
                (self.any_drop, 1.5),
                (self.touch_tv, 0.5),
                (self.any_size, 0.1),
            )
        # What has been filled in is usually handed in.
        for _ in range(2):
            before = self.gm.desk.top
            if self.gm.desk.dialogs and self.chance.random() < 0.9:
                self.key("\r")
            if self.gm.desk.top is before:
                break
        self.find_the_table()

    def press_on(self):
        """Mostly by key, since looking for a button costs as much as all the rest of a step."""
        if self.chance.random() < 0.2 and self.click(f"total {self.chance.randint(3, 24)}", *WAYS_ON):
            return
        rolling = any(isinstance(ask, RollAsk) for ask in self.gm.session.waiting.asks)
        self.key(self.chance.choice("AAa\r") if rolling else "\r")

    def find_the_table(self):
        for _ in range(60):
            desk = self.gm.desk
            if self.at_table:
                return
            if self.place == "TV view":
                self.key("\x1b")
            elif self.click(*WAYS_BACK):
                continue
            elif desk.dialogs or self.gm.table:
                self.key("\x1b")
            elif isinstance(desk.screen, TitleScreen):
                self._leave_the_title()
            elif not (self.chance.random() < 0.7 and self.click("Try it")):
                all(map(self.click, TITLE)) and self.click(self.chance.choice(("Keep a draft", "Discard")))
        raise DeadEnd("Esc and the buttons in sight do not lead back to the table.")

    def check(self):
        self.find_the_table()
        self.finish_the_turn()
        self.reopen()
        self._checked = self.steps
        self.tally["checks"] += 1

    def finish_the_turn(self):
        turn, idle = self.gm.battle.turn, 0
        for _ in range(3000):
            before = self.gm.battle
            if before.turn > turn or before.verdict:
                return
            self.press_on()
            self.find_the_table()
            idle = idle + 1 if self.gm.battle is before else 0
            if idle > 20:
                break
        raise DeadEnd(f"Enter and the buttons in sight do not end the turn: {self.gm.session.waiting}")

    def reopen(self):
        left = self.gm.session.history
        for _ in range(8):
            if self.gm.table and not self.click("Title screen", "Menu"):
                self.key("\r")
        assert self.click("Continue"), "There is no way to continue."
        assert self.gm.table, f"The save does not reopen: {vars(self.gm.desk.top)}"
        reopened = self.gm.session.history.battle_at(left.cursor)
        differing = [name for name, value in left.battle if getattr(reopened, name) != value]
        assert not differing, f"The save reopens with other {differing}."

    def _leave_the_title(self):
        if not (self.chance.random() < 0.9 and self.click("Continue")):
            self.any_control(lambda spot: spot.name.startswith("Show All"))
            self.click(*(one.battle.name for one in (*self.scenarios, *bundled_scenarios())))

    def _one_of(self, *weighted):
        self.chance.choices(*zip(*weighted, strict=True))[0]()


def shake(rules, seed, steps):
    """One run. Gives the monkey, which has kept count."""
    chance = random.Random(f"{rules} {seed}")
    scenarios = [one for one in bundled_scenarios() if one.battle.rules == rules]
    chance.shuffle(scenarios)
    with room(seed, bundled_paths()[scenarios[0].id]) as its_room:
        monkey = Monkey(chance, its_room, scenarios)
        try:
            monkey.live(steps)
        except Exception as error:
            error.add_note("\n".join(monkey.trail))
            error.add_note(f"Again: python -m tests.ui.monkey {rules} --seed {seed} --steps {steps}")
            raise
        finally:
            monkey.gm.close()
    return monkey


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", choices=RULE_SETS)
    parser.add_argument("--steps", type=int, default=RUN)
    parser.add_argument("--seed", type=int, default=1, help="of the first run")
    asked = parser.parse_args()
    # SDL would turn a signal to stop into Quit, after which the monkey only starts the game again.
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", SDL_NO_SIGNAL_HANDLERS="1")
    tally, places, failed = Counter(), Counter(), []
    for seed, done in enumerate(range(0, asked.steps, RUN), asked.seed):
        start = time.process_time()
        try:
            monkey = shake(asked.rules, seed, min(RUN, asked.steps - done))
        except Exception:
            failed.append(seed)
            print(f"{asked.rules} {seed}: FAILED\n{traceback.format_exc(-12)}", flush=True)
            continue
        tally += monkey.tally
        places += monkey.places
        took = f"{monkey.steps} steps in {time.process_time() - start:.0f} s"
        print(f"{asked.rules} {seed}: {took}; {_listed(monkey.tally)}", flush=True)
    print(f"{asked.rules}: {places.total():,} steps in clean runs; {_listed(tally)}")
    print(f"Steps by place: {_listed(places)}\nFailed seeds: {failed or 'none'}")
    return bool(failed)


def _listed(counts):
    return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())


if __name__ == "__main__":
    sys.exit(main())
