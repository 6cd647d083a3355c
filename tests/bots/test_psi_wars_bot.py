"""The Psi-Wars bot's choices in set positions, and its results over whole battles."""

from itertools import combinations

import pytest

from game.bots import BOTS, referee_for
from game.bots.morale import Morale
from game.engine.views import side_view
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from game.rules.psi_wars.forecasts import stunt_odds
from game.rules.psi_wars.piloting import terrain_on
from game.rules.psi_wars.ship import WEAK_POINT
from tests.tables import bot_play, hero

RULES = RULE_SETS["psi-wars"]
SIDES = [{"name": name, "seat": "bot"} for name in ("Blue", "Red")]


def me(design="linnet", at=0, **keys):
    return {"name": "Me", "side": "Blue", "at": [at, 0], "design": design, **keys}


def foe(at, design="linnet", name="Foe", row=0, **keys):
    return {"name": name, "side": "Red", "at": [at, row], "design": design, **keys}


def ace(piloting=18, **keys):
    return me("shrike", crew=hero(piloting=piloting, traits=["Ace"]), **keys)


def battle_of(*ships, **keys):
    return build_scenario({"rules": "psi-wars", "sides": SIDES, "ships": ships, **keys}).battle


def changed(battle, id, **changes):
    return battle.with_ships(battle.ships[id].but(**changes))


def orders(battle, phase):
    view = side_view(battle.but(phase=phase), "Blue")
    given = BOTS["psi-wars"](view, [one.id for one in view.ships.values() if one.side == "Blue"])
    assert [RULES.problem(view, view.ships[id], order) for id, order in given.items()] == [None] * len(given)
    return given


def move(*ships, **keys):
    return orders(battle_of(*ships, **keys), "move")["Me"]


def shots(battle):
    return orders(battle, "attack")["Me"].shots


def turns(battle, referee=None):
    """The battle as each turn leaves it."""
    progress = (referee or referee_for(battle, attended=False)).advance(battle)
    assert not progress.waiting.fault
    return list({beat.battle.turn: beat.battle for beat in progress.beats}.values())


def test_a_better_pilot_dares_a_deeper_penalty_and_seldom_wipes_out():
    penalties = []
    for piloting in (16, 18, 20):
        battle = battle_of(ace(piloting), foe(5, "bittern", piloting=piloting - 4))
        order = orders(battle, "move")["Me"]
        odds = stunt_odds(battle, battle.ships["Me"], battle.ships["Foe"], order)
        assert order.maneuver == "stunt"
        assert odds["won"] > 0.6
        assert odds["close call"] + odds["wreck"] < 0.1
        penalties.append(order.penalty)
    assert penalties[0] > penalties[1] > penalties[2]


def test_it_takes_no_needless_risk_against_a_foe_that_cannot_match_it():
    order = move(me(crew=hero(piloting=12)), foe(8, "ziggurat"))
    assert (order.maneuver, order.penalty) == ("stunt", -1)


def test_it_does_not_stunt_against_a_far_better_pilot():
    assert move(me(), foe(5, "shrike", piloting=20)).maneuver == "move"


def test_it_flies_to_a_lucky_break_and_dares_more_with_it():
    ships = ace(15), foe(5, piloting=14)
    order = move(*ships, lucky_breaks=[{"at": [0, 2], "radius": 0}])
    assert (order.maneuver, order.lucky, order.to) == ("stunt", True, (0, 2))
    assert order.penalty < move(*ships).penalty


def test_it_stunts_to_shake_off_a_foe_that_silences_its_guns():
    battle = battle_of(me(), foe(5, piloting=14))
    assert orders(battle, "move")["Me"].maneuver == "move"
    assert orders(changed(battle, "Foe", advantage={"Me": 1}), "move")["Me"].maneuver == "stunt"


def test_it_goes_for_a_capitals_weak_point_but_not_a_fighters():
    assert shots(battle_of(me(), foe(6, "ziggurat")))["Repeater"].aim == WEAK_POINT
    assert shots(battle_of(me(), foe(6)))["Repeater"].aim is None


def test_it_spends_spare_skill_on_a_feint_only_against_a_foe_that_can_dodge():
    battle = battle_of(me(gunner=22, weapons=[{"name": "Gun"}]), foe(6, "midge", piloting=16))
    assert shots(battle)["Gun"].deceptive >= 3
    assert shots(changed(battle, "Foe", stance="stopped"))["Gun"].deceptive == 0


def test_it_stops_to_snipe_at_a_foe_that_cannot_answer():
    battle = battle_of(me("portcullis"), foe(18, "ziggurat", weapons=[], dr=100, screen=0))
    assert orders(battle, "move")["Me"].maneuver == "stop"
    assert "Battery" in shots(changed(battle, "Me", stance="stopped"))


@pytest.mark.parametrize(
    "ships",
    [
        (me(count=12), foe(8, "shrike", piloting=18)),
        (me("tipstaff"), foe(30, "dray")),
        (me("tipstaff"), foe(9, "tipstaff", withheld=True)),
    ],
    ids=["in a dogfight", "out of range", "under unknown guns"],
)
def test_it_keeps_moving_and_defending(ships):
    given = orders(battle_of(*ships), "move").values()
    assert not [order for order in given if order.maneuver == "stop" or order.all_out == "attack"]


def test_it_chases_a_runner_that_it_would_otherwise_stop_to_shoot():
    ships = me("tipstaff"), foe(10, "dray", hp=5000)
    assert move(*ships).maneuver == "stop"
    assert move(*ships, goals=[{"side": "Red", "kind": "reach", "at": [40, 0]}]).maneuver != "stop"


def test_missiles_go_beyond_gun_range_but_not_at_a_target_that_will_shrug_them_off():
    assert list(shots(battle_of(me("gadfly", gunner=14), foe(12, "bittern")))) == ["Missiles"]
    assert not shots(battle_of(me("gadfly", gunner=14), foe(12, "ziggurat")))


def test_torpedoes_are_kept_for_something_big_whose_screen_they_can_pass():
    assert not shots(battle_of(me("bittern"), foe(12, "bittern")))
    assert list(shots(battle_of(me("bittern"), foe(6, "tipstaff")))) == ["Torpedoes"]
    battle = battle_of(me("bittern"), foe(6, "portcullis"))
    assert list(shots(battle)) == ["Blaster"]
    assert list(shots(changed(battle, "Foe", spent=5000))) == ["Torpedoes"]


def test_bombers_together_swamp_a_screen_that_would_stop_one():
    given = orders(battle_of(me("bittern", count=6), foe(8, "portcullis")), "attack")
    assert [list(order.shots) for order in given.values()] == [["Torpedoes"]] * 6


def test_a_capital_spreads_its_fire_and_leaves_a_hero_for_last():
    ships = me("ziggurat", gunner=14), foe(6, count=8), foe(3, name="Hero", crew=hero())
    targets = {shot.target for shot in shots(battle_of(*ships)).values()}
    assert len(targets - {"Hero"}) >= 4
    assert "Hero" not in {shot.target for shot in shots(battle_of(me("portcullis"), *ships[1:])).values()}


@pytest.mark.parametrize("others", [[foe(14, "ziggurat")], [foe(7, row=-4), foe(3, name="Other", row=4)]])
def test_a_squadron_keeps_to_one_order(others):
    given = orders(battle_of(me(count=25), *others), "move")
    assert len({order.but(to=None) for order in given.values()}) == 1
    assert len({order.to for order in given.values()}) > 15


def test_it_flies_round_rocks_that_it_would_probably_hit():
    rocks = [{"at": [2, 0], "radius": 0, "density": "packed"}]
    ships = me("bittern", piloting=10), foe(20)
    battle = battle_of(*ships, fields=rocks)
    to = orders(battle, "move")["Me"].to
    assert move(*ships).to == (2, 0)
    assert not terrain_on(battle, battle.ships["Me"], (0, 0), to)
    assert battle.grid.distance(to, (20, 0)) < 20


def test_a_runner_makes_for_its_goal_and_does_not_land_on_a_foe():
    goals = [{"side": "Blue", "kind": "reach", "at": [-20, 0]}]
    assert move(me("lurcher"), foe(5), goals=goals).to == (-2, 0)
    to = move(me("lurcher"), foe(-2), goals=goals).to
    assert to[0] < 0
    assert to != (-2, 0)


def test_an_unarmed_ship_runs_and_withdraws():
    end, _ = bot_play(battle_of(me("dray", move=300), me(name="Post", at=-60, move=0), foe(12, move=0)), 8)
    assert end.ships["Me"].condition == "withdrawn"


def test_an_ambusher_waits_for_extreme_range():
    assert not shots(battle_of(me("gadfly", gunner=14, hidden=True), foe(12, "bittern")))
    assert shots(battle_of(me("gadfly", gunner=14, hidden=True), foe(8, "bittern")))


@pytest.mark.parametrize("phase", ["move", "attack"])
def test_secrets_change_nothing(phase):
    def given(*others, **figures):
        return orders(battle_of(ace(), foe(5, withheld=True, **figures), *others), phase)

    assert given() == given(piloting=30, dr=9000) == given(foe(1, name="Lurker", hidden=True))


@pytest.mark.parametrize("kind", ["hex", "free"])
def test_a_melee_is_decided_near_where_it_began_and_with_few_piles(kind):
    battle = battle_of(me(at=-7, count=4), foe(7, count=4), map={"kind": kind})
    games = [turns(battle.but(seed=seed)) for seed in range(6)]
    assert all(game[-1].verdict.winner for game in games)
    # Whoever is beaten runs, and that is no part of the melee.
    melees = [s for g in games for s in g if not any(Morale(s, x.side).beaten(x) for x in s.ships.values())]
    fleets = [[s.at for s in state.ships.values() if s.condition == "working"] for state in melees]
    distance = battle.grid.distance
    assert max(distance(spot, (0, 0)) for spots in fleets for spot in spots) < 16
    piles = sum(distance(*pair) < 0.5 for spots in fleets for pair in combinations(spots, 2))
    assert piles <= len(fleets) / 10


def test_it_circles_a_foe_and_does_not_jitter():
    battle = battle_of(me(hp=100_000), foe(5, move=0, hp=100_000))
    path = [bot_play(battle, turn)[0].ships["Me"].at for turn in range(1, 7)]
    assert len(set(path)) == len(path)
    assert {battle.steps_apart(spot, (5, 0)) for spot in path} == {2}
