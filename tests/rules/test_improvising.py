"""Maneuvers whose effects the GM picks."""

import pytest

from tests.tables import FAILURE, SUCCESS, Play, blue, fly, red

TACTIC = fly("unorthodox", "Bandit", text="Drop the screens")
LOOP = fly("custom", "Bandit", text="Loop", modifier=-2)


def capital_ships():
    return Play(blue(kind="line", mr=1), red(kind="line", screens=[10]), red("Far", (30, 0)))


@pytest.mark.parametrize(("kind", "legal"), [("fighter", False), ("cutter", False), ("line", True)])
def test_only_a_ship_of_the_line_is_unorthodox_and_must_say_how(kind, legal):
    """socs.unorthodox"""
    play = Play(blue(kind=kind), red()).fire()
    assert (play.problem("Ace", TACTIC) is None) == legal
    assert play.problem("Ace", {**TACTIC, "text": " "})


@pytest.mark.parametrize(
    ("danger", "gain", "price"),
    [
        ("slight", "shake", "aim"),
        ("real", "sure hit", "light"),
        ("grave", "screen", "heavy"),
        ("suicidal", "heavy", "great"),
    ],
)
def test_the_gm_sets_the_danger_and_the_suggested_stakes_rise_with_it(danger, gain, price):
    """socs.unorthodox"""
    won = capital_ships().maneuver(Ace=TACTIC).say(danger)
    assert (won.check("Ace").rule, won.check("Ace").target) == ("socs.unorthodox", 13)
    assert (won.roll(Ace=SUCCESS).question.suggestion, won.say().question.suggestion) == (gain, "nothing")
    lost = capital_ships().maneuver(Ace=TACTIC).say(danger).roll(Ace=FAILURE)
    assert (lost.question.suggestion, lost.say().question.suggestion) == ("nothing", price)


def test_each_effect_that_the_gm_picks_is_applied():
    """socs.unorthodox"""

    def ruled(gain, price="nothing"):
        play = capital_ships().fire().aim("Bandit", "Ace", 2).aim("Ace", "Bandit", 2)
        return play.maneuver(Ace=TACTIC).say().roll(Ace=SUCCESS).say(gain).say(price)

    assert ruled("shake")["Bandit"].weapons[0].sustained == 0
    assert ruled("sure hit")["Ace"].sure_hit_on == "Bandit"
    assert ruled("screen")["Bandit"].screens[0].level == 8
    assert ruled("position twice")["Ace"].position == 2
    assert ruled("heavy")["Bandit"].condition == "disabled"
    assert ruled("nothing", "aim")["Ace"].weapons[0].sustained == 0
    assert ruled("nothing", "great")["Ace"].condition == "destroyed"


def test_a_custom_maneuver_is_kept_for_reuse_and_works_best_when_new():
    """socs.custom-maneuver"""
    play = Play(blue(), red()).maneuver(Ace=LOOP)
    assert (play.check("Ace").rule, play.check("Ace").target) == ("socs.custom-maneuver", 10)
    assert "never seen" in play.roll(Ace=SUCCESS).question.text
    assert play.say().say()["Ace"].position == 2
    assert any(
        option.order.text == "Loop" and option.order.modifier == -2 for option in play.fire().options("Ace")
    )
    assert "used 1 time before" in play.maneuver(Ace=LOOP).roll(Ace=SUCCESS).question.text
    assert play.say().say()["Ace"].position == 3


@pytest.mark.parametrize("ace", [blue(at=(-9, 0)), blue(kind="cutter")])
def test_no_custom_maneuver_gains_position_from_afar_or_on_a_smaller_class(ace):
    """socs.custom-maneuver, socs.class-limits"""
    play = Play(ace, red()).maneuver(Ace=LOOP).roll(Ace=SUCCESS)
    assert not [choice for choice in play.question.choices if "position" in choice.value]
