"""phys.solids"""

import pytest

from game.engine.edits import set_field
from game.engine.views import side_view
from game.rules.common.collisions import in_the_line, in_the_way
from tests.rules.physics.tables import (
    craft,
    cues,
    duel,
    every_map,
    every_rule_set,
    rock,
    rubble,
    rules_of,
    seen_by,
    shot_problem,
    table,
)
from tests.rules.psi_wars import duels
from tests.rules.spaceships.fights import ace, bandit, far
from tests.tables import Play, blue, fly, red

TACTICAL = "spaceships-tactical"


def station(rules, at=(2, 0), **figures):
    return craft(rules, "Dock", "Red", at, station=True, **figures)


def preview(play, to, id="Ace"):
    view = side_view(play.battle, play[id].side)
    return in_the_way(view, rules_of(play), view.ships[id], to)


@every_rule_set
@every_map
def test_a_rock_or_a_station_blocks_fire_and_the_order_says_which(rules, grid):
    behind_rock = duel(rules, grid=grid, fields=[rock()])
    assert shot_problem(behind_rock) == "The line of fire is blocked by the Rock."
    (mark,) = in_the_line(behind_rock.battle, behind_rock["Ace"], behind_rock["Bandit"])
    assert mark.at == pytest.approx((1.5, 0))
    behind_station = duel(rules, station(rules), grid=grid)
    assert shot_problem(behind_station) == "The line of fire is blocked by Dock."
    assert shot_problem(behind_station, order=duels.shot("Dock")) is None
    assert shot_problem(duel(rules, grid=grid, fields=[rock((2, 2)), rubble()])) is None


@every_rule_set
def test_neither_a_hidden_station_nor_an_ordinary_ship_blocks_anything(rules):
    for other in (station(rules, hidden=True), craft(rules, "Dock", "Red", (2, 0))):
        play = duel(rules, other)
        assert shot_problem(play) is None
        assert not in_the_line(play.battle, play["Ace"], play["Bandit"])
        assert not preview(play, (3, 0))


@pytest.mark.parametrize("kind", ["fortress", "planet"])
def test_socs_fortresses_and_planets_are_solid(kind):
    play = Play(blue(gun="heavy"), red(at=(8, 0)), red("Wall", (4, 0), kind))
    assert play.fire().problem("Ace", fly("straight", to=(4, 0))) == "The way is blocked by Wall."


@every_map
def test_a_path_through_a_solid_is_refused_where_the_pilot_has_a_choice(grid):
    socs = duel("socs", grid=grid, gap=9, fields=[rock((1, 0))]).fire()
    psi = duel("psi-wars", grid=grid, gap=9, fields=[rock((1, 0))])
    for play, order in ((socs, fly("straight")), (psi, duels.move(None))):
        assert play.problem("Ace", {**order, "to": (2, 0)}) == "The way is blocked by the Rock."
        assert play.problem("Ace", {**order, "to": (0, 2)}) is None
        assert [(mark.at, mark.label) for mark in preview(play, (2, 0))] == [((0.5, 0), "Hits the Rock")]


def test_a_rock_put_on_a_sealed_path_stops_the_ship_short():
    play = Play(blue(), red(at=(-2, 0)), fields=[rubble((1, 0)), rock((9, 9))])
    play.tail("Bandit", "Ace", 1)
    play.maneuver(Ace=fly("follow-the-leader", to=(4, 0), modifier=-2))
    play.do(set_field.later("field 2", play.battle.fields["field 2"].but(spots=((3, 0),)))).say().say()
    assert play["Ace"].at == (2, 0)


@every_map
@pytest.mark.parametrize("speed", [6, 600])
def test_vector_movement_into_a_rock_is_a_collision_at_any_speed(grid, speed, faces):
    """phys.sweep"""
    play = table(TACTICAL, ace(vector=[speed, 0], hp=100_000), far(), grid=grid, fields=[rock((4, 0))])
    assert [mark.label for mark in preview(play, (speed, 0))] == ["Hits the Rock"]
    play.gunnery()
    assert [cue.at for cue in cues(play, "crash")] == [(3.5, 0)]
    assert play["Ace"].vector == (0, 0) and 2.9 < play["Ace"].at[0] < 3.5
    # 6d × 3 × dST × mps, at 6 hexes to the mps.
    assert play.damage()[0][0] == 6 * 3 * 100_000 * speed // 6


def test_a_crash_into_a_station_hurts_both_on_the_sections_that_meet(faces):
    """phys.ship-collision"""
    plate = [{"system": "armor", "ddr": 100}]
    dock = bandit(name="Dock", at=(4, 0), station=True, facing=0, sm=10, hp=1000, rear=plate)
    play = table(TACTICAL, ace(*plate, vector=[6, 0], hp=500), dock).gunnery()
    assert play.damage() == [(9000, 8900)] * 2


@every_map
def test_a_moving_station_is_met_in_relative_motion(grid):
    """phys.sweep"""

    def crashes(ours, theirs, at):
        dock = bandit(name="Dock", at=at, station=True, vector=theirs)
        play = table(TACTICAL, ace(vector=ours), dock, far(), grid=grid, dice="app")
        warned = bool(preview(play, ours))
        assert bool(play.gunnery().told("phys.solids")) == warned
        return warned

    assert not crashes([8, 0], [8, 0], (3, 0))
    assert not crashes([8, 0], [0, 8], (4, -8))
    assert crashes([8, 0], [0, 8], (4, -4))
    assert crashes([0, 0], [-8, 0], (4, 0))


@every_map
@pytest.mark.parametrize(
    ("vector", "at", "drift", "crashes"),
    [([8, 0], (3, 0), [8, 0], False), ([8, 0], (4, -4), [0, 8], True), ([0, 0], (4, 0), [-8, 0], True)],
)
def test_so_is_a_drifting_rock_which_then_carries_what_it_hit(grid, vector, at, drift, crashes, faces):
    """phys.sweep"""
    ship = ace({"system": "armor", "ddr": 99}, vector=vector, hp=1)
    play = table(TACTICAL, ship, far(), grid=grid, fields=[rock(at, drift=drift)])
    assert bool(preview(play, vector)) == crashes
    assert bool(play.gunnery().told("phys.solids")) == crashes
    assert play["Ace"].vector == tuple(drift)
    assert play.battle.grid.within(play["Ace"].at, play.battle.fields["field 1"].spots[0], 2) == crashes


def test_a_pilot_can_creep_alongside_a_station_but_not_into_a_rock():
    def crashes(speed, *ships, **keys):
        play = table(TACTICAL, ace(at=(2 - speed, 0), vector=[speed, 0]), *ships, far(), dice="app", **keys)
        return bool(play.gunnery().told("phys.solids"))

    assert not crashes(1, station(TACTICAL))
    assert crashes(2, station(TACTICAL))
    assert crashes(1, fields=[rock()])


def test_a_hidden_ship_that_hits_a_rock_stays_hidden_but_not_one_that_hits_a_station():
    def crash(*ships, **keys):
        lurker = ace(name="Ghost", vector=[6, 0], hidden=True, sm=8)
        play = table(TACTICAL, lurker, ace(at=(0, 9)), far(), *ships, dice="app", **keys).gunnery()
        assert play.told("phys.solids")
        return repr((seen_by(play, "Red"), side_view(play.battle, "Red")))

    assert "Ghost" not in crash(fields=[rock()])
    assert "Ghost crashes into Dock" in crash(station(TACTICAL))


def test_a_ship_that_dies_on_a_rock_leaves_its_wreck_there_and_rolls_for_no_field_beyond():
    """phys.wrecks"""
    fields = [rock((4, 0)), rubble((7, 0))]
    play = table(TACTICAL, ace(vector=[9, 0], sm=8), ace(name="Wing", at=(0, 9)), far(), fields=fields)
    assert rules_of(play).hazards(play.battle, play["Ace"], (9, 0)) == ""
    wreck = play.gunnery().battle.fields["wreck of Ace"]
    assert (wreck.spots, wreck.drift) == (((3, 0),), (0, 0))


@every_map
def test_a_psi_wars_hulk_drifts_into_a_rock(grid, faces):
    hulk = duels.bandit(facing=0, hp=300, dr=50)
    play = table("psi-wars", duels.ace(), hulk, duels.far(), grid=grid, fields=[rock((5, 0))])
    play.edit("Bandit", condition="disabled", adrift=2).go("Far").until("Ace")
    assert play.damage() == [(150, 100)]
    assert play["Bandit"].at[0] < 4.5


def test_a_socs_shot_is_lost_if_the_gm_puts_a_rock_in_its_way_while_the_roll_is_open():
    play = duel("socs", gap=3, fields=[rock((9, 9))]).fire(Ace=duels.shot("Bandit"))
    assert play.asks
    play.do(set_field.later("field 1", play.battle.fields["field 1"].but(spots=((1, 0),))))
    assert (play.asks, play.battle.phase, play.rolls()) == ((), "maneuver", [])
