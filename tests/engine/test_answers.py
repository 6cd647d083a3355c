"""Typed dice, app dice and the GM's rulings."""

from collections import Counter
from itertools import permutations

import pytest

from game.engine.asks import Refused
from game.engine.dice import app_dice
from game.engine.edits import Seating, take_seats
from game.engine.ship import Seat
from tests.tables import FAILURE, SUCCESS, Play, blue, fly, hero, red, shots


def test_a_typed_total_is_the_roll_and_has_no_faces():
    assert Play(blue(), red()).strike(total=11).rolls()[0].roll == (7, 11, None)


def test_the_app_rolls_for_its_seats_and_for_a_typist_who_asks_it_to():
    by_app = Play(blue(), red(), dice="app").fire(Ace=shots("Bandit")).rolls()[0].roll
    assert (len(by_app.dice), sum(by_app.dice)) == (3, by_app.total)
    assert Play(blue(), red()).fire(Ace=shots("Bandit")).roll(Ace=None).rolls()[0].roll == by_app


def test_app_dice_are_fair():
    pairs = Counter(app_dice(f"roll {n}", 10)[7:9] for n in range(7200))
    assert len(pairs) == 36
    # The 99.9th percentile of chi-squared with 35 degrees of freedom.
    assert sum((count - 200) ** 2 / 200 for count in pairs.values()) < 66.6


def test_each_crew_member_uses_their_own_seats_dice():
    crew = [{"name": "Kim", "stations": ["pilot"], "dice": "real"}]
    play = Play(blue(kind="cutter", crew=crew), red(kind="line"), dice="app").fire(Ace=shots("Bandit"))
    assert play.maneuver(Ace=fly("offensive", "Bandit")).check("Ace").who == "Kim"


@pytest.mark.parametrize("total", [2, 19, -7, "ten", 10.5])
def test_an_impossible_total_is_refused_and_asked_again(total):
    play = Play(blue(), red()).fire(Ace=shots("Bandit"))
    before, asks = play.battle, play.asks
    with pytest.raises(Refused):
        play.roll(Ace=total)
    assert (play.battle, play.asks) == (before, asks)


def test_an_answer_to_nothing_or_outside_the_choices_is_refused():
    play = Play(blue(gun="heavy"), red(crew=hero())).strike()
    for answers in ({"stale": 10}, {play.question.id: "maybe"}, {play.question.id: None}):
        with pytest.raises(Refused):
            play.session.answer(answers)


def test_a_ruling_that_the_gm_always_leaves_to_the_suggestion_is_not_asked_again():
    play = Play(blue(gun="heavy"), red(crew=hero())).strike()
    play.session.answer({play.question.id: "cap"}, always=["socs.characters"])
    assert len(play.maneuver().strike().told("socs.characters")) == 2


def test_one_sheet_is_answered_in_any_order():
    def played(order):
        ships = [(blue, "Ace", (0, 0)), (blue, "Wing", (0, 1)), (red, "Bandit", (2, 0))]
        play = Play(*(make(name, at, "line", gun="heavy", screens=[10]) for make, name, at in ships))
        play.fire(Ace=shots("Bandit"), Wing=shots("Bandit"), Bandit=shots("Ace"))
        sheet = {ask.ship: ask.id for ask in play.asks}
        for id in order:
            play.session.answer({sheet[id]: SUCCESS})
        play.session.answer({ask.id: FAILURE for ask in play.asks})
        return play.battle, Counter(event.text for event in play.events)

    first, *others = map(played, permutations(["Ace", "Wing", "Bandit"]))
    assert first[0].ships["Bandit"].screens[0].level == 6
    assert others == [first] * 5


def test_an_open_roll_is_made_by_the_app_once_its_seat_takes_app_dice():
    play = Play(blue(), red(kind="line")).fire(Ace=shots("Bandit"))
    play.do(take_seats.later(Seating(sides={"Blue": Seat(by="player")})))
    assert play.rolls()[0].roll.dice


def test_app_dice_are_not_disturbed_by_undo_edits_elsewhere_or_a_hidden_ship():
    def attack(play):
        play.maneuver(**({"Ghost": fly("totally defensive")} if "Ghost" in play.battle.ships else {}))
        play.fire(Ace=shots("Bandit"), Wing=shots("Bandit"))
        return [rolled.roll.dice for rolled in play.rolls("socs.fire")]

    ships = blue(), blue("Wing", (0, 1)), red(kind="line")
    play = Play(*ships, dice="app")
    dice = attack(play)
    assert len(set(dice)) == 2
    while play.session.history.undo_to is not None:
        play.session.undo()
    assert attack(play.edit("Bandit", mr=3)) == dice
    assert attack(Play(*ships, red("Ghost", hidden=True), dice="app")) == dice
    assert attack(Play(*ships, dice="app", seed=1)) != dice
