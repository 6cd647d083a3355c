"""Cover under every rule set, and fields and wrecks in Spaceships."""

import math

import pytest

from game.rules.common.story import play_explosion
from tests.rules.physics.tables import aimed, cues, duel, every_map, rock, rubble, rules_of, table
from tests.rules.spaceships.fights import EVADE, NO_DODGE, ace, bandit, battery, far, gun

TACTICAL = "spaceships-tactical"


@pytest.mark.parametrize("rules", ["spaceships", TACTICAL])
@every_map
@pytest.mark.parametrize(
    ("field", "cover"),
    [
        (rubble(size=7), -2),
        (rubble(size=6), -1),
        (rubble(size=5), None),
        (rubble((8, 0), size=7), -2),
        (rubble((2, 2), size=7), None),
        (rubble(size=0, kind="nebula"), -2),
    ],
)
def test_fire_into_or_through_a_field_is_at_2_for_larger_fragments_and_1_for_equal(rules, grid, field, cover):
    """phys.cover"""
    assert aimed(duel(rules, gap=8, grid=grid, fields=[field])).get("Cover") == cover


@pytest.mark.parametrize("rules", ["spaceships", TACTICAL])
def test_ghost_particles_ignore_cover(rules):
    """phys.cover"""
    play = table(rules, ace(battery(beam="ghost particle"), tl=12), bandit(), fields=[rubble(size=9)])
    assert "Cover" not in aimed(play)


@pytest.mark.parametrize("rules", ["socs", "psi-wars"])
@pytest.mark.parametrize(("options", "cover"), [({}, None), ({"cover": True}, -2)])
def test_cover_is_a_switch_in_the_other_two(rules, options, cover):
    """phys.cover"""
    assert aimed(duel(rules, fields=[rubble(size=9)], options=options)).get("Cover") == cover


def dash(speed, *front, grid="hex", field=None, **figures):
    ship = ace(*front, **{"vector": [speed, 0], "hp": 5000, **figures})
    return table(TACTICAL, ship, far(), grid=grid, fields=[field or rubble((1, 0), size=2)])


@every_map
@pytest.mark.parametrize(("speed", "rolls"), [(1, False), (2, True), (900, True)])
def test_in_tactical_combat_a_field_takes_a_roll_at_2_or_more_hexes_a_turn(grid, speed, rolls):
    """phys.fields, phys.sweep"""
    assert bool(dash(speed, grid=grid).gunnery().asks) == rolls


@pytest.mark.parametrize(("density", "modifier"), [("sparse", 0), ("dense", -2), ("packed", -4)])
def test_the_roll_is_piloting_plus_handling_and_its_odds_are_shown_first(density, modifier):
    """phys.fields"""
    play = dash(6, field=rubble(density=density), piloting=13, sm=7)
    assert play.battle.handling(play["Ace"]) == -1
    odds = {0: 74, -2: 50, -4: 26}[modifier]
    assert rules_of(play).hazards(play.battle, play["Ace"], (6, 0)) == f"the Teeth: {odds}% to get through"
    assert play.gunnery().check("Ace").target == 12 + modifier


def test_with_vectors_a_field_is_met_in_relative_motion():
    """phys.sweep"""
    assert not dash(9, field=rubble((0, 0), radius=2, drift=[9, 0])).gunnery().asks
    assert not dash(8, field=rubble((4, 0), drift=[0, 8])).gunnery().asks
    assert dash(8, field=rubble((4, -4), drift=[0, 8])).gunnery().asks
    assert dash(0, field=rubble((4, 0), drift=[-8, 0])).gunnery().asks


@pytest.mark.parametrize(("dodge", "damage"), [(3, []), (NO_DODGE, [6 * 3 * 14 * 2])])
def test_a_failure_is_a_collision_with_one_fragment_unless_it_is_dodged(dodge, damage, faces):
    """phys.fields"""
    play = dash(12, "other").gunnery().roll(Ace=(15, dodge))
    assert [rolled for rolled, _ in play.damage()] == damage
    assert len(cues(play, "crash")) == len(damage)


@pytest.mark.parametrize(("damage", "stopped"), [(84, False), (85, True)])
def test_point_defense_stops_a_fragment_only_at_minus_5_times_its_dhp(damage, stopped, faces):
    """phys.fields: SM +2 is 14 dHP behind 1 dDR."""
    play = dash(6, gun(damage)).gunnery().roll(Ace=15)
    assert play.check("Ace").rule == "ss.point-defense"
    assert play.check("Ace").target == 16
    play.roll(Ace=16)
    assert [ask.check.rule for ask in play.asks] == ["ss.dodge"] * (not stopped)


def test_a_blunder_against_a_fragment_disables_the_gun():
    """phys.fields, ss.point-defense"""
    play = dash(6, gun(85)).gunnery().roll(Ace=15).roll(Ace=18).roll(Ace=3)
    assert play.broken("Ace") == {"front 1": "disabled"}


def test_the_fragment_table():
    """phys.fields"""
    tables = dash(0).battle.tables
    assert list(tables.fragment_hp) == [
        6,
        10,
        14,
        20,
        30,
        40,
        60,
        100,
        140,
        200,
        300,
        400,
        600,
        1000,
        1400,
        2000,
    ]
    assert list(tables.fragment_dr) == [0, 0, 1, 1, 2, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100]


@every_map
@pytest.mark.parametrize(("kind", "rolls"), [("asteroids", 1), ("nebula", 0)])
def test_in_basic_combat_a_ship_that_is_flown_through_a_field_rolls_once(grid, kind, rolls):
    """phys.fields"""
    play = duel("spaceships", grid=grid, fields=[rubble((0, 0), radius=1, kind=kind)]).go("Ace", EVADE)
    assert [ask.check.rule for ask in play.asks] == ["phys.fields"] * rolls


@pytest.mark.parametrize("rules", ["spaceships", TACTICAL])
@pytest.mark.parametrize(("sm", "radii"), [(5, []), (8, [1]), (13, [2])])
def test_a_larger_ship_leaves_a_field(rules, sm, radii):
    """phys.wrecks"""
    play = duel(rules, far(), foe={"sm": sm}).do(play_explosion.later("Bandit", True))
    assert [field.radius for field in play.battle.fields.values()] == radii


@pytest.mark.parametrize("thrust", [0, -2])
def test_a_wreck_keeps_the_vector_that_its_ship_had_even_if_it_had_just_braked(thrust):
    """phys.wrecks"""
    play = table(TACTICAL, ace(sm=8, vector=[2, 0], facing=180), ace(name="Wing", at=(0, 9)), far()).gunnery()
    play.go("Ace", {"thrust": [thrust, 0]}).do(play_explosion.later("Ace", True))
    assert play.battle.fields["wreck of Ace"].drift == (2 + thrust, 0)


@every_map
def test_a_wreck_that_bounces_off_a_solid_takes_its_hazard_with_it(grid):
    """phys.wrecks"""
    ships = ace(sm=12, vector=[4, 0]), ace(name="Wing", at=(0, 40)), far()
    play = table(TACTICAL, *ships, grid=grid, fields=[rock((9, 0), radius=4)])
    battle = play.do(play_explosion.later("Ace", True)).gunnery().gunnery().battle
    wreck, places = battle.fields["wreck of Ace"], [piece.at for piece in battle.pieces.values()]
    middle = [sum(axis) / len(places) for axis in zip(*places, strict=True)]
    assert math.dist(battle.grid.point(wreck.spots[0]), middle) < 1
    assert middle[0] < 4.5 and battle.grid.point(wreck.drift)[0] < 1


def test_a_ship_that_dies_as_it_moves_is_not_moved_again_as_a_wreck(faces):
    """phys.wrecks"""
    ships = ace("other", sm=8, vector=[60, 0]), ace(name="Wing", at=(0, 40)), far()
    play = table(TACTICAL, *ships, fields=[rubble(size=9)]).gunnery().roll(Ace=(15, NO_DODGE))
    for x in (60, 120):
        assert play.battle.fields["wreck of Ace"].spots == ((x, 0),)
        assert all(math.dist(piece.at, (x, 0)) < 1.5 for piece in play.battle.pieces.values())
        play.gunnery()
