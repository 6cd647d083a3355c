"""Fields and wrecks in a running battle."""

import pytest

from game.engine.edits import place
from game.rules.common.story import play_explosion
from tests.tables import BLUNDER, FAILURE, SUCCESS, Play, blue, fly, red

FAR = red("Far", (0, 30))
ACROSS = fly("straight", to=(4, 0))


def rocks(density="sparse", at=(2, 0), **keys):
    return {"at": list(at), "radius": 0, "density": density, **keys}


@pytest.mark.parametrize(
    ("density", "options", "modifier"),
    [("sparse", {}, 0), ("dense", {}, -2), ("packed", {}, -4), ("dense", {"dense": -7}, -7)],
)
def test_passing_through_a_field_is_piloting_plus_mr_less_its_density(density, options, modifier):
    """phys.fields, phys.sweep"""
    check = Play(blue(mr=2), FAR, fields=[rocks(density)], options=options).maneuver(Ace=ACROSS).check("Ace")
    assert (check.rule, check.target) == ("phys.fields", 14 + modifier)
    assert [m.value for m in check.modifiers if m.origin == "house"] == [modifier] * bool(modifier)


def test_a_move_takes_one_roll_for_the_worst_field_on_its_path():
    """phys.fields"""
    fields = [rocks(at=(1, 0)), rocks("dense"), rocks(at=(3, 0)), rocks("packed", (2, 2))]
    play = Play(blue(), FAR, fields=fields).maneuver(Ace=ACROSS).roll(Ace=SUCCESS)
    assert ([rolled.check.target for rolled in play.rolls()], play.battle.turn) == ([10], 2)


@pytest.mark.parametrize(
    ("total", "after"),
    [(SUCCESS, ("working", False)), (FAILURE, ("working", True)), (BLUNDER, ("destroyed", False))],
)
def test_a_failure_is_light_damage_and_a_critical_failure_heavy(total, after):
    """phys.fields"""
    ace = Play(blue(), FAR, fields=[rocks()]).maneuver(Ace=ACROSS).roll(Ace=total)["Ace"]
    assert (ace.condition, ace.state("Ship").stunned) == after


def test_nebulae_ships_of_the_line_and_ships_at_rest_take_no_roll():
    """phys.fields"""
    plays = [
        Play(blue(), FAR, fields=[rocks(kind="nebula")]).maneuver(Ace=ACROSS),
        Play(blue(kind="line", move=4), FAR, fields=[rocks()]).maneuver(Ace=ACROSS),
        Play(blue(at=(2, 0)), FAR, fields=[rocks()]).maneuver(),
    ]
    assert [play.battle.turn for play in plays] == [2, 2, 2]


def test_a_field_drifts_at_the_end_of_each_turn():
    """phys.fields"""
    play = Play(blue(), FAR, fields=[rocks(drift=[1, -1])])
    assert play.fire().battle.fields["field 1"].spots == ((2, 0),)
    assert play.maneuver().maneuver().battle.fields["field 1"].spots == ((4, -2),)


def test_following_a_quarry_is_swept_too():
    """phys.sweep"""
    play = Play(blue(), red(at=(3, 0)), fields=[rocks()]).tail("Ace", "Bandit", 1)
    assert [ask.ship for ask in play.maneuver(Bandit=fly("straight", to=(7, 0))).asks] == ["Ace"]


def test_a_plotted_path_shows_what_it_would_meet():
    """phys.sweep"""
    play = Play(blue(), FAR, fields=[rocks("dense", name="the Teeth")]).fire()
    rules = play.session.referee.rules
    assert rules.hazards(play.battle, play["Ace"], (4, 0)) == "the Teeth: 50% to get through"
    assert rules.hazards(play.battle, play["Ace"], (-4, 0)) == ""


def test_the_gm_placing_a_ship_sets_off_nothing_even_while_its_roll_is_open():
    """phys.sweep"""
    play = Play(blue(), FAR, fields=[rocks()]).do(place.later({"Ace": (4, 0)}))
    play.maneuver(Ace=fly("totally defensive", to=(5, 0))).do(place.later({"Ace": (0, 0)})).roll(Ace=SUCCESS)
    assert (play.battle.turn, play["Ace"].at) == (2, (0, 0))


@pytest.mark.parametrize(
    ("kind", "options", "radii"),
    [
        ("fighter", {}, []),
        ("cutter", {}, [1]),
        ("line", {}, [2]),
        ("cutter", {"wreck_radius": 0}, [0]),
        ("line", {"large_wreck_radius": 3}, [3]),
    ],
)
def test_a_ship_larger_than_a_fighter_leaves_a_field(kind, options, radii):
    """phys.wrecks"""
    play = Play(blue(), red(kind=kind), FAR, options=options).do(play_explosion.later("Bandit", True))
    assert [field.radius for field in play.battle.fields.values()] == radii
    assert bool(play.battle.pieces) == bool(play.told("phys.wrecks")) == bool(radii)


def test_a_vaporized_ship_leaves_nothing():
    """phys.wrecks"""
    battle = Play(blue(gun="great"), red(kind="line")).strike().battle
    assert (battle.ships["Bandit"].condition, battle.fields, battle.pieces) == ("destroyed", {}, {})


@pytest.mark.parametrize(("options", "turns"), [({}, 3), ({"wreck_turns": 1}, 1)])
def test_a_wreck_keeps_its_velocity_and_is_a_hazard_at_0_for_the_next_three_turns(options, turns):
    """phys.wrecks"""
    play = Play(blue(), red(at=(1, 0), kind="cutter"), FAR, options=options)
    play.maneuver(Bandit=fly("straight", to=(2, 0))).do(play_explosion.later("Bandit", True))
    assert play.maneuver(Ace=ACROSS).check("Ace").target == 12
    play.roll(Ace=SUCCESS)
    for turn in range(turns):
        assert play.battle.fields["wreck of Bandit"].spots == ((3 + turn, 0),)
        middle = sum(piece.at[0] for piece in play.battle.pieces.values()) / len(play.battle.pieces)
        assert middle == pytest.approx(3 + turn, abs=0.4)
        play.maneuver()
    assert (play.battle.fields, play.battle.pieces) == ({}, {})


def test_at_most_200_pieces_bear_on_the_rules():
    """phys.wrecks"""
    play = Play(blue(), *(red(f"R{n}", (n * 5, 9), "line") for n in range(40)), FAR)
    for n in range(40):
        play.do(play_explosion.later(f"R{n}", True))
    assert (len(play.battle.pieces), len(play.battle.fields)) == (200, 40)
