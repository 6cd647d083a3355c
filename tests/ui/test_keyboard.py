import pygame
import pytest

from game.rules import RULE_SETS
from game.ui.kit.keyboard import HeldKeys
from tests.ui.driver import duel, fighter

SHIFT = pygame.KMOD_SHIFT


def test_a_held_key_repeats_only_if_it_is_harmless():
    def downs(key):
        events = [
            pygame.Event(kind, key=key) for kind in (*[pygame.KEYDOWN] * 3, pygame.KEYUP, pygame.KEYDOWN)
        ]
        return sum(event.type == pygame.KEYDOWN for event in HeldKeys().fresh(events))

    assert [downs(key) for key in (pygame.K_RETURN, pygame.K_DELETE, pygame.K_1, pygame.K_LEFT)] == [
        2,
        2,
        2,
        4,
    ]


def test_arrows_and_enter_work_a_menu(gm):
    gm.begin(duel())
    gm.type("\x1b")
    for key in (pygame.K_DOWN, pygame.K_DOWN, pygame.K_RETURN):
        gm.key(key)
    assert gm.desk.top.title == "Seats and dice"


def test_arrows_reach_the_last_scenario_of_the_gallery(gm):
    for _ in range(12):
        gm.key(pygame.K_DOWN)
    gm.key(pygame.K_RETURN)
    assert gm.desk.top.battle.rules == "none"


@pytest.mark.parametrize("hexes", ["pointy", "flat"])
def test_shift_and_arrows_plot_a_move_that_keeps_straight_on(gm, hexes):
    gm.begin(
        {
            **duel(map={"hexes": hexes}),
            "ships": [fighter("Ace", "Blue", [0, 0]), fighter("Bandit", "Red", [30, 0])],
        }
    )
    gm.click("Fly straight")
    gm.table.play.plot({"Ace": (0, 0)})
    for _ in range(2):
        gm.key(pygame.K_UP, SHIFT)
    x, y = gm.battle.grid.point(gm.battle.orders["Ace"].to)
    assert (x, y < -1.7) == (0, True)


def test_brackets_turn_a_ship_in_tactical_combat(gm):
    ships = [{"design": "tercel", "side": side, "at": [q, 0]} for side, q in (("A", 0), ("B", 20))]
    gm.begin({"rules": "spaceships-tactical", "ships": ships})
    gm.type("]")
    assert gm.battle.orders["Tercel 1"].facing == 60


def test_q_asks_the_bot_and_u_spends_luck(gm):
    ace = fighter("Ace", "Blue", [0, 0], crew=[{"name": "Vex", "traits": "luck"}])
    bandit = fighter("Bandit", "Red", [2, 0], weapons=[{"firepower": "cosmetic"}], gunner=3)
    gm.begin({**duel(blue={"dice": "real"}), "ships": [ace, bandit]})
    gm.type("q")
    assert gm.table.play.reason("Ace")
    gm.type("\r")
    gm.settle()
    gm.type("15\r")
    gm.settle()
    gm.type("u")
    assert gm.battle.ships["Ace"].crew[0].luck_spent


@pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)
def test_quick_battle_starts_in_every_rule_set(gm, rules):
    gm.click("Quick battle")
    gm.click(rules.short_name)
    gm.click("Go")
    assert gm.battle.rules == rules.id and len(gm.battle.ships) == 5
