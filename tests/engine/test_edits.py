"""The GM's edits, made at awkward moments."""

import pytest

from game.engine import edits
from game.engine.asks import Refused
from game.engine.views import side_view
from game.rules.common.story import play_explosion
from tests.tables import FAILURE, SUCCESS, Play, blue, fly, red, shots

UPSETS = {
    "removed": lambda play, id: play.edit(id, condition="removed"),
    "hidden": lambda play, id: play.edit(id, hidden=True),
    "destroyed": lambda play, id: play.do(play_explosion.later(id, True)),
    "turned": lambda play, id: play.edit(id, side="Red" if id == "Ace" else "Blue"),
}
upsets = pytest.mark.parametrize("upset", UPSETS.values(), ids=UPSETS)
either = pytest.mark.parametrize("id", ["Ace", "Bandit"])


def fight(**keys):
    return Play(blue(), red(), blue("Wing", (-30, 0)), red("Far", (30, 0)), **keys)


def assert_views_name_only_what_they_hold(play):
    rules = play.session.referee.rules
    for side in play.battle.sides:
        view = side_view(play.battle, side)
        for id, order in view.orders.items():
            assert rules.describe(view, view.ships[id], order)
        for mark in rules.marks(view, None, None):
            assert getattr(mark, "target", None) in (None, *view.ships)


@upsets
@either
@pytest.mark.parametrize("universe", ["plain", "lensman"])
def test_an_open_attack_is_called_off_when_either_ship_is_taken_out_of_it(upset, id, universe):
    play = upset(fight(universe=universe).fire(Ace=shots("Bandit")), id)
    assert (play.asks, play.rolls(), play.battle.phase) == ((), [], "maneuver")


@upsets
@either
def test_an_open_maneuver_is_called_off_when_either_ship_is_taken_out_of_it(upset, id):
    play = upset(fight().maneuver(Ace=fly("offensive", "Bandit"), Bandit=fly("reversal", "Ace")), id)
    assert (play.asks, play.battle.turn, play["Ace"].quarry) == ((), 2, None)


@upsets
@either
def test_a_sealed_order_is_carried_out_only_if_an_edit_leaves_it_legal(upset, id):
    play = upset(fight().fire().seal(Bandit=fly("defensive", "Ace")), id)
    assert_views_name_only_what_they_hold(play)
    # A hidden ship may still act, and is revealed by it.
    legal = play["Bandit"].hidden
    assert ("tries to shake Ace" in [ask.check.why for ask in play.maneuver().asks]) == legal
    assert not play["Bandit"].hidden


@upsets
@either
def test_an_edit_between_a_hit_and_its_damage_leaves_every_view_whole(upset, id):
    play = (
        fight()
        .fire(Ace=shots("Bandit"), Bandit=shots("Ace"))
        .roll(Ace=SUCCESS)
        .roll(Bandit=(FAILURE, FAILURE))
    )
    play.session.undo()
    assert_views_name_only_what_they_hold(upset(play, id))
    assert play.battle.phase == "maneuver"


def test_a_ship_disabled_or_dragged_out_of_range_while_its_roll_is_open_does_not_act():
    disabled = fight().fire(Ace=shots("Bandit")).edit("Ace", condition="disabled")
    dragged = fight().fire(Ace=shots("Bandit")).do(edits.place.later({"Ace": (-9, 0)}))
    adrift = fight().maneuver(Ace=fly("offensive", "Bandit")).edit("Ace", condition="disabled")
    assert [play.asks for play in (disabled, dragged, adrift)] == [(), (), ()]


def test_an_open_step_restarts_with_its_answers_and_the_new_figures():
    play = fight().fire(Ace=shots("Bandit")).roll(Ace=SUCCESS).edit("Bandit", mr=4)
    assert (len(play.rolls()), play.check("Bandit").target) == (1, 8)


def test_a_sealed_order_survives_the_gm_nudging_its_ship():
    play = (
        fight()
        .fire()
        .seal(Bandit=fly("custom", text="Loop", to=(5, 0)))
        .do(edits.place.later({"Bandit": (2, 1)}))
    )
    assert (play.maneuver().check("Bandit").rule, play["Bandit"].at) == ("socs.custom-maneuver", (2, 1))


def test_a_ship_added_while_rolls_are_open_joins_the_next_phase():
    play = fight().fire(Ace=shots("Bandit"))
    play.do(edits.add_ships.later([play["Bandit"].model_dump(mode="json")])).roll(Ace=FAILURE)
    assert "Bandit 2" in play.battle.orders


def test_the_gms_modifiers_reach_every_roll_of_the_ship():
    play = fight().do(edits.set_modifiers.later("Ace", [("Inspired", 3)])).fire(Ace=shots("Bandit"))
    assert play.check("Ace").target == 10


@pytest.mark.parametrize("changes", [{"mr": 99}, {"side": "Nobody"}, {"quarry": "Nobody"}, {"no.such": 1}])
def test_a_bad_edit_is_refused_and_changes_nothing(changes):
    play = fight()
    before = play.battle
    with pytest.raises(Refused):
        play.edit("Ace", **changes)
    assert play.battle is before


def test_illegal_orders_and_orders_out_of_turn_are_refused():
    with pytest.raises(Refused, match="Out of range"):
        fight().draft("Bandit", shots("Wing"))
    with pytest.raises(Refused, match="cannot give orders"):
        fight().seal().draft("Bandit", shots("Ace"))
