"""Screens, armor, locations, hulks and pods."""

import pytest

from game.cli.running import as_json_fields
from tests.rules.psi_wars.duels import (
    CAPITAL,
    Duel,
    ace,
    bandit,
    far,
    gun,
    modifiers,
    move,
    shot,
)
from tests.tables import hero

pytestmark = pytest.mark.usefixtures("ones")
WEAK = shot(aim="Weak point")


def struck(weapon, order=None, total=7, options=None, **foe):
    return Duel(ace(weapon), bandit(**{"hp": 1000, **foe}), far(), options=options or {}).hit(order, total)


@pytest.mark.parametrize(("divisor", "injury"), [(1, 40), (5, 88), (0.5, 0)])
def test_armor_is_divided_by_the_divisor(divisor, injury):
    """psi.damage, dice.damage"""
    play = struck(gun(100, divisor), dr=60)
    assert (play.damage(), play["Bandit"].hit_points) == ([(100, injury)], 1000 - injury)


@pytest.mark.parametrize(("divisor", "stopped"), [(10, 12), (5, 20), (3, 30), (2, 60), (1, 60)])
def test_a_screen_lowers_a_divisor_one_step_and_a_heavy_one_ignores_it(divisor, stopped):
    """psi.damage"""
    assert struck(gun(100, divisor), screen=60).damage() == [(100, 100 - stopped)]
    assert struck(gun(100, divisor), screen=60, heavy_screen=True).damage() == [(100, 40)]


def test_a_capitals_screen_is_heavy_by_default_and_the_steps_can_be_changed():
    """psi.damage"""
    assert struck(gun(100, 5), screen=60, **CAPITAL).damage() == [(100, 40)]
    assert struck(gun(100, 5), screen=60, options={"divisor_steps": [4, 1]}).damage() == [(100, 85)]


@pytest.mark.parametrize(("options", "injuries"), [({}, [0, 0, 10, 30]), ({"screen_wear": 0}, [0, 0, 0, 0])])
def test_a_screen_loses_what_it_stops_hit_by_hit_before_armor_counts(options, injuries):
    """psi.damage"""
    play = struck(gun(40, rof=4), screen=100, dr=10, options=options)
    assert play.damage() == [(40, injury) for injury in injuries]


@pytest.mark.parametrize(("damage", "color"), [(1, 1), (35, 4), (69, 7), (70, 8)])
def test_a_screens_color_shows_what_is_spent_and_it_is_whole_at_its_ships_turn(damage, color):
    """psi.damage"""
    play = Duel(ace(gun(damage)), ace(name="Pal", at=(0, 1), basic_speed=6.5), bandit(screen=70)).hit()
    assert (play["Bandit"].screen_left, play["Bandit"].look().screens) == (70 - damage, (color,))
    assert play.until("Bandit")["Bandit"].look().screens == (0,)


@pytest.mark.parametrize(
    ("kind", "foe", "injury"),
    [
        ("blaster", {"dr": 100}, 50),
        ("blaster", {"dr": 180}, 20),
        ("blaster", {"dr": 5000}, 20),
        ("blaster", {"screen": 5000}, 20),
        ("blaster", {"dr": 5000, "options": {"weak_point_divisor": 10}}, 10),
        ("torpedo", {"dr": 100}, 50),
        ("torpedo", {"dr": 5000}, 0),
    ],
)
def test_a_weak_point_halves_armor_and_a_blaster_injures_it_by_at_least_a_fifth(kind, foe, injury):
    """psi.weak-point"""
    play = struck(gun(100, kind=kind), WEAK, **foe)
    assert (play.damage(), len(play.told("psi.weak-point"))) == ([(100, injury)], 1)


def test_450_hits_of_100_take_a_9000_hp_capital_to_0():
    """psi.weak-point. 25 fighters hit three times each, for six turns."""
    capital = bandit(at=(5, 0), dr=5000, screen=15_000, **CAPITAL)
    play = Duel(ace(gun(100, 5, rof=3), count=25), capital, far(), options={"screen_block": False})
    play.edit("Bandit", move=0)
    left = [play.go("Ace 1").shoot(WEAK).roll_all(10)["Bandit"].hit_points for _ in range(6)]
    assert left == [7500, 6000, 4500, 3000, 1500, 0]
    assert (play.damage(), play["Bandit"].condition) == ([(100, 20)] * 450, "disabled")


@pytest.mark.parametrize(("options", "hits"), [({}, 2), ({"location_divisor": 5}, 4)])
def test_a_location_is_out_at_a_tenth_of_the_hp_which_the_ship_loses_too(options, hits):
    """psi.small-target"""
    play = Duel(ace(gun(50)), bandit(hp=1000), options=options)
    for _ in range(hits):
        assert play.shot_problem("Bandit", shot("Ace")) is None
        play.hit(shot(aim="Gun"), 7)
    assert "knocked out" in play.shot_problem("Bandit", shot("Ace"))
    assert (play["Bandit"].injury, len(play.told("psi.small-target"))) == (50 * hits, 1)


def test_a_ship_without_engines_is_static_and_one_without_a_generator_has_no_screen():
    """psi.small-target"""
    play = struck(gun(100), shot(aim="Engines"))
    assert play["Bandit"].static and "cannot move" in play.problem("Bandit", move("Ace"))
    play = struck(gun(130), shot(aim="Screen generator"), screen=30).hit()
    assert (play.damage(), play["Bandit"].look().screens) == ([(130, 100), (130, 130)], (None,))


def test_a_location_that_the_gm_repairs_starts_afresh():
    """psi.small-target"""
    play = struck(gun(100), shot(aim="Engines")).edit("Bandit", knocked_out__Engines=None)
    assert play.edit("Ace", weapons__0__damage="1d").hit(shot(aim="Engines"), 7)["Bandit"].speed == 400


@pytest.mark.parametrize(
    ("damage", "condition"), [(99, "working"), (100, "disabled"), (199, "disabled"), (600, "destroyed")]
)
def test_at_0_hp_a_ship_is_out_of_the_fight_and_at_minus_5_times_destroyed(damage, condition):
    """psi.damage, dice.hit-points"""
    play = struck(gun(damage), hp=100)
    assert (play["Bandit"].condition, play.asks) == (condition, ())


@pytest.mark.parametrize(
    ("damage", "totals", "condition"),
    [(200, (11,), "disabled"), (200, (12,), "destroyed"), (599, (11,) * 4, "disabled")],
)
def test_each_multiple_of_hp_below_0_takes_a_ht_roll(damage, totals, condition):
    """dice.hit-points"""
    play = struck(gun(damage), hp=100, ht=11).roll(Bandit=totals)
    assert (play["Bandit"].condition, play.asks) == (condition, ())


def test_the_gm_may_cripple_a_major_characters_ship_instead():
    """battle.fate"""
    play = struck(gun(600), hp=100, crew=hero()).say("cripple").say("stay")
    assert (play["Bandit"].condition, play["Bandit"].hit_points) == ("disabled", 0)


@pytest.mark.parametrize(
    ("options", "xs"), [({}, [5, 6, 7, 7]), ({"drift_turns": 1, "drift_hexes": 2}, [6, 6, 6, 6])]
)
def test_a_hulk_drifts_a_hex_a_turn_for_three_turns(options, xs):
    """psi.damage"""
    play = Duel(ace(gun(100)), bandit(), far(), options=options).edit("Bandit", facing=0).hit()
    assert [play.go("Far").until("Ace")["Bandit"].at for _ in xs] == [(x, 0) for x in xs]


def test_a_named_pilot_may_eject_and_is_then_a_small_target():
    """psi.damage, psi.small-target"""
    play = struck(gun(100), hp=100, crew=[{"name": "Vex"}], options={"pod_hp": 7})
    assert (play.question.rule, play.question.suggestion) == ("psi.damage", "eject")
    pod = play.say()["Vex of Bandit"]
    assert (play["Bandit"].crew[0].fate, pod.side, pod.hp) == ("escaped", "Red", 7)
    assert play.shot_problem(order=shot(pod.id, aim="Weak point"))
    play.edit("Far", at=[0, 5]).go("Ace").shoot(shot(pod.id))
    assert modifiers(play.check("Ace")) == {"Small target": -5}


def test_a_pilot_who_stays_or_has_no_name_leaves_no_pod():
    """psi.damage"""
    plays = struck(gun(100), hp=100, crew=[{"name": "Vex"}]).say("stay"), struck(gun(100), hp=100)
    assert [(len(play.battle.ships), play.asks) for play in plays] == [(3, ())] * 2


def test_the_gms_edits_to_injury_take_a_ship_out_and_bring_it_back():
    """psi.damage"""
    play = Duel(ace(), bandit(), far())
    assert [play.edit("Bandit", injury=n)["Bandit"].condition for n in (100, 99)] == ["disabled", "working"]


def test_json_has_the_attack_roll_and_one_damage_event_for_each_hit():
    """psi.attack, psi.damage"""
    play = struck(gun(30, rof=5, recoil=3), dr=10)
    lines = [as_json_fields(event, play.battle) for event in play.events if event.text]
    roll = next(line for line in lines if line["rule"] == "psi.attack")
    expected = {"type": "roll", "ship": "Ace", "base": 12, "target": 13, "total": 7, "outcome": "success"}
    assert (
        roll.items() >= {**expected, "dice": None, "modifiers": [{"label": "Burst of 5", "value": 1}]}.items()
    )
    hits = [(line["ship"], line["rolled"], line["injury"]) for line in lines if line["type"] == "damage"]
    assert hits == [("Bandit", 30, 20)] * 3
