"""Rough terrain and wrecks."""

import pytest

from game.rules.common.story import play_explosion
from tests.rules.psi_wars.duels import (
    CAPITAL,
    CORVETTE,
    HIT,
    STOP,
    Duel,
    ace,
    bandit,
    far,
    gun,
    move,
    stunt,
)

ACROSS = move(None, (2, 0))


def rocks(density="sparse", at=(1, 0), **keys):
    return {"at": list(at), "radius": 0, "density": density, **keys}


@pytest.mark.parametrize(
    ("density", "options", "modifier"),
    [("sparse", {}, 0), ("dense", {}, -2), ("packed", {}, -4), ("dense", {"dense": -7}, -7)],
)
def test_crossing_a_field_is_piloting_plus_handling_plus_its_modifier(density, options, modifier):
    """psi.terrain, phys.fields, phys.sweep"""
    check = (
        Duel(ace(handling=3), far(), fields=[rocks(density)], options=options).go("Ace", ACROSS).check("Ace")
    )
    assert (check.rule, check.target) == ("psi.terrain", 15 + modifier)
    assert [m.value for m in check.modifiers if m.origin == "house"] == [modifier] * bool(modifier)


@pytest.mark.parametrize(("total", "after"), [(12, (False, False)), (15, (True, False)), (16, (True, True))])
def test_a_failure_is_a_wipeout(total, after):
    """psi.terrain, psi.wipeout"""
    ship = Duel(ace(), far(), fields=[rocks()]).go("Ace", ACROSS).roll(Ace=total)["Ace"]
    assert (bool(ship.shaken), ship.static) == after


@pytest.mark.parametrize(
    ("own", "field", "order", "rolls"),
    [
        (CORVETTE, rocks(), ACROSS, True),
        (CAPITAL, rocks(), ACROSS, False),
        ({}, rocks(kind="nebula"), ACROSS, False),
        ({}, rocks(at=(0, 0)), move(None), True),
        ({}, rocks(at=(0, 0)), STOP, False),
    ],
)
def test_capitals_nebulae_and_stops_take_no_roll_but_a_move_in_place_does(own, field, order, rolls):
    """psi.terrain"""
    assert bool(Duel(ace(**own), far(), fields=[field]).go("Ace", order).asks) == rolls


def test_a_move_rolls_once_for_its_worst_field_and_shows_the_odds_first():
    """psi.terrain, phys.sweep"""
    play = Duel(ace(), far(), fields=[rocks(), rocks("dense", (2, 0), name="the Teeth")])
    assert play.rules.hazards(play.battle, play["Ace"], (2, 0)) == "the Teeth: 50% to get through"
    assert [rolled.check.target for rolled in play.go("Ace", ACROSS).roll(Ace=HIT).rolls()] == [10]


def pursuit():
    play = Duel(ace(), bandit(move=500), fields=[rocks(at=(3, 0), radius=1)]).edit("Bandit", opponent="Ace")
    return play.go("Ace", move(None, (-2, 0))).say("follow")


def test_following_is_swept_too_but_a_ship_rolls_only_once_a_turn():
    """psi.terrain, phys.sweep"""
    play = pursuit().roll(Bandit=HIT).go("Bandit")
    assert not play.asks
    assert play.go("Bandit").check("Bandit").rule == "psi.terrain"


def test_a_wipeout_outside_a_ships_turn_costs_it_only_the_next():
    """psi.wipeout"""
    play = pursuit().roll(Bandit=13).until("Bandit")
    assert play.problem("Bandit", stunt(foe="Ace"))
    assert play.go("Bandit").until("Bandit").problem("Bandit", stunt(foe="Ace")) is None


def test_a_field_drifts_when_the_turn_ends():
    """phys.fields"""
    play = Duel(ace(), far(), fields=[rocks(at=(5, 5), drift=[1, 0])])
    assert play.until("Far").battle.fields["field 1"].spots == ((5, 5),)
    assert play.until("Ace").battle.fields["field 1"].spots == ((6, 5),)


@pytest.mark.parametrize(("size", "radii"), [({}, []), (CORVETTE, [1]), (CAPITAL, [2])])
def test_a_ship_larger_than_a_fighter_leaves_a_field_when_it_is_shot_to_pieces(size, radii):
    """phys.wrecks"""
    play = Duel(ace(gun(60_000)), bandit(**size), far()).hit()
    assert play["Bandit"].condition == "destroyed"
    assert [field.radius for field in play.battle.fields.values()] == radii


def test_a_wreck_is_rough_terrain_at_0_for_the_next_three_turns():
    """phys.wrecks, psi.terrain"""
    play = Duel(ace(), bandit(at=(1, 0), **CORVETTE), far()).do(play_explosion.later("Bandit", True))
    for _ in range(4):
        assert play.go("Ace").check("Ace").target == 12
        play.roll(Ace=HIT)
    assert not play.go("Ace").asks
