"""Tactical combat: vectors, arcs, ranges and salvos."""

import pytest

from game.engine.edits import add_ships, place
from game.engine.marks import Vector
from game.engine.views import side_view
from tests.rules.spaceships.fights import (
    HIT,
    Fight,
    Tactics,
    ace,
    bandit,
    battery,
    far,
    gun,
    launcher,
    modifiers,
    rocket,
    shot,
)

LENGTHS = ("20 s", "1 min", "3 min", "10 min")
FREE = {"kind": "free"}
HARMLESS = "other"


def line(play, label):
    return next(one.value for one in play.rules.card(play.battle, play["Ace"]) if one.label.startswith(label))


def test_on_100_mile_hexes_in_20_seconds_50_mps_is_10_and_200g_is_thrust_rating_4():
    """tac.scale"""
    play = Tactics(
        ace(rear=rocket(200, 50), vector=[10, 0]), bandit(), options={"hex_miles": 100, "turn_length": "20 s"}
    )
    assert (line(play, "Speed"), line(play, "Thrust")) == ("10 a turn · 50 mps", "4 · 10")
    assert play.why_not("Ace", {"thrust": (5, 0)}) and not play.why_not("Ace", {"thrust": (4, 0)})


@pytest.mark.parametrize(
    ("miles", "cells"),
    [
        (10, [(2, 0.2), (6, 2), (20, 20), (60, 200)]),
        (100, [(0.2, 0.02), (2 / 3, 0.2), (2, 2), (6, 20)]),
        (1000, [(0.02, 0.002), (1 / 15, 0.02), (0.2, 0.2), (2 / 3, 2)]),
        (10000, [(0.002, 0.0002), (1 / 150, 0.002), (0.02, 0.02), (1 / 15, 0.2)]),
    ],
)
def test_every_cell_of_the_scale_table(miles, cells):
    """tac.scale"""
    for length, (hexes, rating) in zip(LENGTHS, cells, strict=True):
        options = {"hex_miles": miles, "turn_length": length}
        play = Tactics(ace(rear=rocket(3 / rating, 2 / hexes)), bandit(), options=options)
        assert line(play, "Thrust") == "3 · 2"
        play.go("Ace", {"thrust": (2, 0)})
        assert (play["Ace"].delta_v, play["Ace"].thrust) == (0, 0)


def test_thrust_shifts_the_counter_and_then_the_ship_moves_to_it_and_the_counter_moves_on():
    """tac.vector"""
    play = Tactics(ace(vector=[1, 1], rear=rocket(1, 1)), bandit()).go("Ace", {"thrust": (2, 0)})
    assert (play["Ace"].at, play["Ace"].counter, line(play, "Thrust")) == ((0, 0), (3, 1), "2 · 4")
    assert (play.gunnery()["Ace"].at, play["Ace"].counter) == ((3, 1), (6, 2))
    assert play.gunnery()["Ace"].at == (6, 2)


def test_thrust_is_limited_by_the_rating_and_the_burn_points_and_is_free_without_reaction():
    """tac.vector"""
    assert "2 hexes" in Tactics(ace(), bandit()).why_not("Ace", {"thrust": (3, 0)})
    assert "1 hex" in Tactics(ace(rear=rocket(1, 0.25)), bandit()).why_not("Ace", {"thrust": (2, 0)})
    assert Tactics(ace(central=["fuel tank"]), bandit()).go("Ace", {"thrust": (2, 0)})["Ace"].delta_v == 5


def test_coasting_is_lit_once_a_ship_is_ordered_to_face_0_degrees():
    play = Tactics(ace(facing=60), bandit()).until("Ace")
    order = play.rules.phases["piloting"].order(facing=0)
    view = side_view(play.battle.but(orders={"Ace": order}), "Blue")
    assert next(one for one in play.rules.options(view, view.ships["Ace"], None) if one.key == "Coast").chosen


def test_a_rating_under_1_builds_up_over_turns():
    """tac.vector"""
    play, burns = Tactics(ace(), bandit(), options={"turn_length": "20 s"}), []
    for turn in range(1, 11):
        ready = not play.until("Ace").why_not("Ace", {"thrust": (1, 0)})
        burns += [turn] * ready
        play.go("Ace", {"thrust": (int(ready), 0)}).gunnery()
    assert burns == [5, 10]


def test_a_ship_turns_first_and_then_thrusts_within_60_degrees():
    """tac.vector"""
    play = Tactics(ace(), bandit())
    assert not play.why_not("Ace", {"thrust": (0, 1)}) and "60°" in play.why_not("Ace", {"thrust": (-1, 1)})
    assert not play.why_not("Ace", {"thrust": (-1, 1), "facing": 60})
    assert "whole hexes" in play.why_not("Ace", {"thrust": (0.5, 0)})
    free = Tactics(ace(), bandit(), map=FREE)
    assert free.why_not("Ace", {"thrust": (0.5, 1)}) and free.why_not("Ace", {"thrust": (1.5, 1.5)})
    assert free.go("Ace", {"thrust": (0.5, 1), "facing": 17}).gunnery()["Ace"].at == (0.5, 1)


@pytest.mark.parametrize(
    ("at", "vector", "met"), [((0, 0), (2, 0), True), ((0, 0), (1, 0), False), ((1, 0), (1, 0), False)]
)
def test_both_counters_coinciding_is_a_rendezvous(at, vector, met):
    """tac.vector, ss.hangar"""
    play = Tactics(
        ace(vector=[2, 0]), ace("hangar", name="Tender", sm=9, at=at, vector=list(vector)), bandit()
    )
    assert (play.why_not("Ace", {"dock": "Tender"}) is None) == met


def counters(play):
    marks = play.rules.marks(side_view(play.battle, "Blue"), None, None)
    return [tuple(mark[:2]) for mark in marks if isinstance(mark, Vector)]


def test_a_ship_and_its_counter_stay_together_through_drag_delete_and_undo():
    """tac.vector"""
    play = Tactics(ace(), bandit(vector=[-2, 1]), far()).until("Ace")
    assert counters(play.do(place.later({"Bandit": (5, 5)}))) == [((5, 5), (3, 6))]
    assert counters(play.edit("Bandit", condition="removed")) == []
    for expected in ([((5, 5), (3, 6))], [((10, 0), (8, 1))]):
        play.session.undo()
        assert counters(play) == expected


class Unrolled(Tactics):
    _settle = Fight._settle


@pytest.mark.parametrize(("total", "first"), [(9, "Bandit"), (11, "Ace")])
def test_the_worst_piloting_margin_goes_first_and_then_everyone_fires_and_moves(total, first):
    """tac.turn"""
    play = Unrolled(ace(vector=[1, 0]), bandit(sm=7, piloting=15))
    assert (play.check("Ace").target, play.check("Bandit").target) == (12, 14)
    assert play.roll(Ace=total, Bandit=12).battle.acting == (first,)
    play.gunnery(Ace=shot(), Bandit=shot("Ace"))
    assert ({ask.ship for ask in play.asks}, play["Ace"].at) == ({"Ace", "Bandit"}, (0, 0))


def test_a_squadron_shares_the_roll_of_a_ship_that_is_still_flown():
    """tac.turn"""
    play = Tactics(ace(count=2), bandit()).wreck("Ace 1", "front core").gunnery()
    assert [rolled.check.ship for rolled in play.rolls("tac.turn")[2:]] == ["Ace 2", "Bandit"]


def test_gunnery_is_simultaneous():
    """tac.turn"""
    play = (
        Tactics(ace(gun(200)), bandit(gun(200))).gunnery(Ace=shot(), Bandit=shot("Ace")).roll(Ace=3, Bandit=3)
    )
    assert {play["Ace"].condition, play["Bandit"].condition} == {"destroyed"}


@pytest.mark.parametrize(
    ("sm", "hexsides"),
    [
        (6, [3, 3, 3, 3]),
        (7, [2, 3, 3, 3]),
        (9, [2, 3, 3, 3]),
        (10, [1, 2, 3, 3]),
        (12, [1, 2, 3, 3]),
        (13, [1, 1, 2, 3]),
    ],
)
def test_hexsides_turned_go_by_size_and_turn_length(sm, hexsides):
    """tac.facing"""
    plays = [Tactics(ace(sm=sm), bandit(), options={"turn_length": length}) for length in LENGTHS]
    assert [sum(not p.why_not("Ace", {"facing": -60 * n}) for n in (1, 2, 3)) for p in plays] == hexsides


@pytest.mark.parametrize(
    ("at", "options", "arcs"),
    [
        ((4, 0), {}, ["front"]),
        ((2, 2), {}, ["front"]),
        ((2, 3), {}, ["central"]),
        ((-4, 2), {}, ["rear"]),
        ((0, 3), {"end_arcs": 120}, ["front"]),
        ((0, 0), {}, ["front", "central", "rear"]),
    ],
)
def test_the_end_arcs_are_60_degrees_with_their_edges_and_in_one_hex_everything_bears(at, options, arcs):
    """tac.facing"""
    ship = ace(gun(name="front"), central=[gun(name="central")], rear=[gun(name="rear")])
    play = Tactics(ship, bandit(), options=options).do(place.later({"Bandit": at}))
    assert [
        name for name in ("front", "central", "rear") if not play.why_not("Ace", shot("Bandit", name))
    ] == arcs


def test_range_modifiers_by_hexes_and_by_the_size_of_a_hex():
    """tac.range"""
    steps = {
        0: 12,
        1: 6,
        2: 4,
        3: 3,
        4: 3,
        5: 2,
        6: 2,
        7: 1,
        9: 1,
        10: 0,
        14: 0,
        15: -1,
        19: -1,
        20: -2,
        29: -2,
    }
    steps |= {30: -3, 49: -3, 50: -4, 69: -4, 70: -5, 99: -5, 100: -6, 149: -6, 150: -7, 199: -7, 200: -8}
    steps |= {299: -8, 300: -9, 500: -10, 1000: -12, 3000: -15}

    def modifier(hexes, miles=10):
        play = Tactics(ace(gun(beam="graser"), sm=13), bandit(), options={"hex_miles": miles})
        return play.do(place.later({"Bandit": (hexes, 0)})).aimed().target - (12 + 6 + 2 + 1)

    assert {hexes: modifier(hexes) for hexes in steps} == steps
    assert [modifier(2, miles) for miles in (100, 1000, 10000)] == [-2, -8, -14]


@pytest.mark.parametrize(
    ("miles", "hexes", "damage"),
    [(10, 70, 8), (10, 71, 4), (10, 200, 4), (10, 201, 0), (100, 7, 8), (100, 8, 4), (100, 21, 0)],
)
def test_a_beams_reach_in_hexes(miles, hexes, damage):
    """tac.range, ss.beams: a 30 MJ laser reaches 70/200."""
    play = Tactics(ace(gun(8)), bandit(at=(hexes, 0), hp=100), options={"hex_miles": miles})
    if damage:
        assert play.gunnery(Ace=shot(shots=1)).roll(Ace=3).damage() == [(damage, damage)]
    else:
        assert "Out of range" in play.why_not("Ace", shot())


def launched(weapon=None, at=(40, 0), own=None, options=None, **foe):
    ships = ace(weapon or launcher(), **own or {}), bandit(HARMLESS, at=at, hp=10**5, **foe), far()
    return Tactics(*ships, options=options).gunnery(Ace=shot(shots=1))


def test_a_salvo_starts_with_its_launchers_counters_and_steers_from_the_first_turn():
    """tac.missiles: Thrust Rating 10 and 60 burn points."""
    play = launched(own={"vector": [3, 0]})
    (salvo,) = play.battle.salvos.values()
    assert (
        salvo.at,
        salvo.vector,
        play.battle.ordnance[salvo.id].motor.burn,
        play["Ace"].battery("Gun").ammo,
    ) == (
        (13, 0),
        (13, 0),
        50,
        9,
    )


def test_a_salvo_attacks_once_when_its_path_relative_to_the_target_crosses_its_hex():
    """tac.missiles: 18 hexes a minute is 3 mps, and 24 cm is 6d×6."""
    play = launched(at=(9, 0), vector=[-18, 0])
    assert modifiers(play.check("Ace")) == {"Size": 6, "sAcc": 2, "Velocity, 3 mps": -3}
    assert (play.roll(Ace=HIT).undodged().damage(), play.battle.salvos) == ([(108, 108)], {})


def test_a_salvo_is_spent_even_if_the_gm_moves_its_target_during_the_roll():
    """tac.missiles"""
    play = launched(at=(9, 0)).do(place.later({"Bandit": (0, 30)}))
    assert play.roll(Ace=17).battle.salvos == {}


def test_a_salvo_follows_a_target_that_turns_away_and_outlives_its_launcher():
    """tac.missiles"""
    play = launched().go("Bandit", {"facing": 60, "thrust": (0, 2)})
    play.do(add_wingman(play)).edit("Ace", condition="destroyed")
    while not play.asks and play.battle.salvos:
        play.gunnery()
    assert play.check("Ace").rule == "ss.ballistic-attack"


def add_wingman(play):
    return add_ships.later([play["Ace"].model_dump(mode="json")])


@pytest.mark.parametrize(
    ("figures", "tl", "motors"),
    [
        ({"missile": "standard"}, 8, [(1, 12), (12, 36), (120, 120), (1200, 360)]),
        ({"missile": "standard"}, 9, [(1, 20), (10, 60), (100, 200), (1000, 600)]),
        ({"missile": "super"}, 12, [(100, 1000), (1000, 3000), (10_000, 10_000), (100_000, 30_000)]),
        ({"gun": "conventional"}, 9, [(n, n) for n in (1, 3, 10, 30)]),
        ({"gun": "electromagnetic"}, 9, [(n, n) for n in (2, 6, 20, 60)]),
        ({"gun": "grav"}, 11, [(n, n) for n in (10, 30, 100, 300)]),
    ],
)
def test_the_table_of_thrust_and_burn_points(figures, tl, motors):
    """tac.missiles"""

    def motor(length, miles=10, sm=6):
        options = {"turn_length": length, "hex_miles": miles}
        return next(
            iter(launched(battery(**figures), (0, 0), {"tl": tl, "sm": sm}, options).battle.ordnance.values())
        ).motor[:2]

    thrust, burn = motors[1]
    assert [motor(length) for length in LENGTHS] == motors
    assert motor("1 min", 100) == (thrust / 10, burn / 10)
    assert motor("1 min", sm=8) == (thrust, burn * (2 if "missile" in figures else 1))


def test_a_shell_cannot_steer():
    """tac.missiles"""
    play = launched(battery(gun="electromagnetic"), at=(20, 0)).go("Bandit", {"facing": 60, "thrust": (0, 2)})
    assert (play.gunnery().battle.salvos, play.rolls("ss.ballistic-attack")) == ({}, [])


def test_a_salvo_meets_point_defense_and_a_ram_needs_a_path_through_the_target():
    """tac.missiles, ss.point-defense, ss.collision"""
    play = Tactics(ace(launcher()), bandit(at=(5, 0))).gunnery(Ace=shot()).roll(Ace=HIT)
    assert play.check("Bandit").rule == "ss.point-defense"
    ram = {"shots": {}, "ram": "Bandit"}
    assert "does not pass" in Tactics(ace(vector=[9, 0]), bandit()).why_not("Ace", ram)
    play = Tactics(ace(vector=[12, 0]), bandit()).gunnery(Ace=ram).roll(Ace=3)
    assert [rolled for rolled, _ in play.damage()] == [6 * 3 * 30 * 2] * 2


def test_a_doomed_ship_has_the_whole_of_the_next_turn():
    """ss.volatile, tac.turn"""
    play = (
        Tactics(ace(gun(3)), bandit("antimatter reactor"), far())
        .gunnery(Ace=shot(shots=1))
        .roll(Ace=3, Bandit=14)
    )
    assert (play.battle.turn, play.check("Bandit").rule) == (2, "ss.volatile")
    assert play.roll(Bandit=12).gunnery()["Bandit"].condition == "destroyed"


def test_a_ship_withdraws_once_no_foe_is_within_30_hexes():
    """battle.end"""
    problems = [Tactics(ace(), bandit(at=(n, 0))).why_not("Ace", {"leave": "withdraw"}) for n in (30, 31)]
    assert problems == ["Bandit is within 30 hexes.", None]
