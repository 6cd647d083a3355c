"""Re-rolls, forced results, the GM's modifiers and Luck."""

import pytest

from game.engine.asks import Refused
from game.engine.edits import edit_ships
from game.engine.views import events_for
from tests.tables import FAILURE, SUCCESS, Play, blue, fly, hero, open_session, red, scenario, shots


def shot(total=None, dice="real"):
    ships = blue(gun="heavy", crew=hero(traits=["luck"])), red(kind="line"), red("Far", (30, 0))
    play = Play(*ships, dice=dice).fire(Ace=shots("Bandit"))
    return play.roll(Ace=total) if total else play


def bend(play, how, value=0, index=0):
    play.session.bend(play.rolls()[index], how, value)
    return play


def test_forcing_a_roll_undoes_what_came_of_it_and_can_itself_be_undone():
    play = shot(SUCCESS)
    hit = play.battle
    bend(play, "force", 15)
    assert (play["Bandit"].condition, play.told("socs.damage")) == ("working", [])
    assert [(r.roll.total, sum(r.roll.dice)) for r in play.rolls()] == [(15, 15)]
    assert "GM" not in repr(events_for(play.events, play.battle, "Blue"))
    play.session.undo()
    assert play.battle == hit


def test_an_impossible_total_cannot_be_forced():
    with pytest.raises(Refused):
        bend(shot(SUCCESS), "force", 19)


def test_a_modifier_keeps_the_typed_total_and_a_second_adds_to_the_first():
    play = bend(shot(13), "modifier", 1)
    assert (play.rolls()[0].roll[:2], play["Bandit"].condition) == ((12, 13), "working")
    bend(play, "modifier", 1)
    assert (play.rolls()[0].roll[:2], play["Bandit"].condition) == ((13, 13), "disabled")


def test_real_dice_are_asked_for_again_at_each_reroll():
    play = bend(shot(SUCCESS), "reroll")
    assert (play.rolls(), play["Bandit"].condition) == ([], "working")
    bend(play.roll(Ace=FAILURE), "reroll").roll(Ace=9)
    assert ([r.roll.total for r in play.rolls()], play["Bandit"].condition) == ([9], "disabled")


def test_app_dice_fall_anew_at_each_reroll():
    play = shot(dice="app")
    assert len({bend(play, "reroll").rolls()[0].roll.dice for _ in range(4)}) > 2


def test_luck_with_app_dice_keeps_the_first_roll_among_its_three():
    play = shot(dice="app")
    first = play.rolls()[0].roll.total
    totals = [int(word.strip(",.")) for word in bend(play, "luck").told("dice.traits")[0].text.split()[-3:]]
    assert (totals[0], play.rolls()[0].roll.total) == (first, min(totals))


def test_a_forced_total_overrules_luck_and_a_reroll_overrules_a_forced_total():
    play = bend(shot(FAILURE), "luck").roll(Ace=(5, 6))
    assert bend(play, "force", 15).rolls()[0].roll.total == 15
    assert play["Ace"].crew[0].luck_spent
    assert bend(play, "reroll").roll(Ace=8).rolls()[0].roll.total == 8


def test_answers_edits_and_bends_made_since_the_roll_are_kept():
    play = Play(blue(), red()).fire(Ace=shots("Bandit"), Bandit=shots("Ace"))
    play.roll(Ace=FAILURE).edit("Ace", notes="Kept").roll(Bandit=14)
    bend(bend(play, "force", 12, index=1), "force", 11)
    assert ([r.roll.total for r in play.rolls()], play["Ace"].notes) == ([11, 12], "Kept")


def test_orders_given_since_the_roll_are_asked_for_again():
    play = bend(shot(FAILURE).maneuver(Ace=fly("straight", to=(0, 3))), "force", 15)
    assert (play.battle.turn, play.battle.phase, play["Ace"].at) == (1, "maneuver", (0, 0))


def test_a_roll_that_has_been_undone_cannot_be_bent():
    play = shot(FAILURE)
    rolled = play.rolls()[0]
    play.session.undo()
    with pytest.raises(Refused, match="undone"):
        play.session.bend(rolled, "reroll")


def test_an_edit_made_while_bots_play_stays_ahead_of_the_roll_that_followed_it():
    session = open_session(scenario(blue(gun="cosmetic"), red(gun="cosmetic"), seat="bot"))

    def attack():
        return next(
            e.rolled for e in session.history.events() if e.rolled and e.rolled.id.endswith("Ace/fire Gun/1")
        )

    session.do(edit_ships.later(["Ace"], {"crew.0.skills.gunner": 20}))
    session.bend(attack(), "force", 10)
    assert attack().roll[:2] == (15, 10)
