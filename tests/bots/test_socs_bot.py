"""The bot's choices in set positions, and its results over whole battles."""

from itertools import combinations

import pytest

from game.bots import BOTS, referee_for
from game.engine.views import side_view
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from game.rules.socs.piloting import hazard_on

RULES = RULE_SETS["socs"]
ROCKS = {"at": [3, 0], "radius": 0, "density": "packed"}


def ship(name, side, at, design="dart", **keys):
    return {"name": name, "side": side, "at": at, "design": design, **keys}


def battle_of(*ships, **keys):
    return build_scenario({"ships": ships, **keys}).battle


def changed(battle, id, **changes):
    return battle.with_ships(battle.ships[id].but(**changes))


def orders(battle, phase, side="Blue"):
    view = side_view(battle.but(phase=phase), side)
    given = BOTS["socs"](view, [one.id for one in view.ships.values() if one.side == side])
    assert [RULES.problem(view, view.ships[id], order) for id, order in given.items()] == [None] * len(given)
    return given


def turns(battle, referee=None):
    """The battle as each turn leaves it."""
    progress = (referee or referee_for(battle, attended=False)).advance(battle)
    assert not progress.waiting.fault
    return [beat.battle for beat in progress.beats if not beat.battle.agenda or beat.battle.verdict]


def test_it_fires_at_its_quarry_rather_than_at_a_nearer_foe():
    battle = battle_of(ship("Me", "Blue", [0, 0]), ship("Near", "Red", [1, 0]), ship("Prey", "Red", [3, 0]))
    assert orders(changed(battle, "Me", quarry="Prey", position=2), "fire")["Me"].targets == ["Prey"]


def test_it_fires_at_the_ship_that_its_goal_names():
    ships = ship("Me", "Blue", [0, 0]), ship("Guard", "Red", [1, 0]), ship("Prize", "Red", [3, 0])
    battle = battle_of(*ships, goals=[{"side": "Blue", "kind": "destroy", "ships": "Prize"}])
    assert orders(battle_of(*ships), "fire")["Me"].targets == ["Guard"]
    assert orders(battle, "fire")["Me"].targets == ["Prize"]


def test_it_spares_a_hulk_unless_the_enemy_wins_by_protecting_it():
    ships = ship("Me", "Blue", [0, 0], "sovereign"), ship("Hulk", "Red", [2, 0], "freighter")
    goal = {"side": "Red", "kind": "protect", "ships": "Hulk", "turns": 9}
    for goals, targets in ([], []), ([goal], ["Hulk"]):
        battle = changed(battle_of(*ships, goals=goals), "Hulk", condition="disabled")
        assert orders(battle, "fire")["Me"].targets == targets


def test_guns_that_cannot_tell_hold_fire_and_their_ship_leaves():
    battle = battle_of(ship("Fort", "Red", [0, 0], "bastion", screens=[500]), ship("Me", "Blue", [3, 0]))
    assert not orders(battle, "fire")["Me"].shots
    assert battle.grid.distance(orders(battle, "maneuver")["Me"].to, (0, 0)) == 7


def test_a_players_first_draft_never_takes_their_ship_out_of_the_game():
    ships = ship("Me", "Blue", [0, 0], "shuttle"), ship("Foe", "Red", [30, 0])
    assert orders(battle_of(*ships, party="Red"), "maneuver")["Me"].maneuver == "withdraw"
    assert orders(battle_of(*ships, party="Blue"), "maneuver")["Me"].maneuver == "straight"


def test_a_ship_that_must_last_some_turns_keeps_away_but_stays_on_the_map():
    ships = ship("Foe", "Red", [12, 0]), ship("Me", "Blue", [0, 0], "freighter")
    battle = battle_of(*ships, goals=[{"side": "Blue", "kind": "protect", "ships": "Me", "turns": 5}])
    order = orders(battle, "maneuver")["Me"]
    assert (order.maneuver, battle.grid.distance(order.to, (12, 0))) == ("straight", 14)


@pytest.mark.parametrize("kind", ["hex", "free"])
@pytest.mark.parametrize("gap", range(2, 9))
def test_fighters_meeting_head_on_neither_pass_through_nor_land_on_each_other(kind, gap):
    battle = battle_of(ship("Me", "Blue", [0, 0]), ship("Foe", "Red", [gap, 0]), map={"kind": kind})
    mine, theirs = orders(battle, "maneuver")["Me"], orders(battle, "maneuver", "Red")["Foe"]
    assert (mine.maneuver, mine.foe) == ("offensive", "Foe")
    assert battle.grid.point(mine.to)[0] < battle.grid.point(theirs.to)[0]
    assert 0.9 <= battle.grid.distance(mine.to, theirs.to) <= 4


def test_it_copes_with_a_foe_on_its_own_spot():
    battle = battle_of(ship("Me", "Blue", [0, 0]), ship("Foe", "Red", [0, 0]))
    assert orders(battle, "maneuver")["Me"].to != (0, 0)


def test_a_squadron_spreads_over_spots_and_over_foes():
    given = orders(
        battle_of(ship("Me", "Blue", [0, 0], count=6), ship("Foe", "Red", [6, 0], count=6)), "maneuver"
    )
    assert len({order.to for order in given.values()}) == 6
    assert len({order.foe for order in given.values()}) >= 4


def test_a_good_pilot_reverses_a_chaser_and_a_poor_one_only_jinks():
    for piloting, maneuver in (16, "reversal"), (7, "defensive"):
        battle = battle_of(ship("Me", "Blue", [0, 0], piloting=piloting), ship("Foe", "Red", [-1, 0]))
        order = orders(changed(battle, "Foe", quarry="Me", position=1), "maneuver")["Me"]
        assert (order.maneuver, order.foe) == (maneuver, "Foe")


def test_an_ace_leads_a_poor_chaser_into_the_rocks():
    ships = ship("Me", "Blue", [0, 0], "shuttle", piloting=16), ship("Foe", "Red", [-1, 0], "hornet")
    battle = changed(battle_of(*ships, fields=[ROCKS]), "Foe", quarry="Me", position=2)
    order = orders(battle, "maneuver")["Me"]
    assert order.maneuver == "follow-the-leader"
    assert -10 <= order.modifier <= -4


def test_it_goes_round_rocks_on_the_way_to_its_goal():
    goal = {"side": "Blue", "kind": "reach", "at": [9, 0], "radius": 0}
    ships = ship("Me", "Blue", [0, 0], "shuttle"), ship("Foe", "Red", [0, 60], "pod", weapons=[{}])
    states = turns(battle_of(*ships, fields=[ROCKS], goals=[goal]))
    assert (states[-1].verdict.winner, states[-1].ships["Me"].at) == ("Blue", (9, 0))
    assert states[-1].turn <= 4
    paths = [(state, me, me.came_from, me.at) for state in states for me in [state.ships["Me"]]]
    assert not any(hazard_on(*path) for path in paths)


def test_it_flies_through_a_field_that_has_no_way_round():
    ships = ship("Me", "Blue", [0, 0], piloting=6), ship("Foe", "Red", [20, 0])
    battle = battle_of(*ships, fields=[{"at": [0, 0], "radius": 30, "density": "packed"}])
    assert orders(battle, "maneuver")["Me"].to == (4, 0)


def test_it_heads_off_a_runner():
    goal = {"side": "Red", "kind": "reach", "at": [0, -30]}
    ships = ship("Me", "Blue", [4, 0]), ship("Runner", "Red", [0, 0], "yacht")
    battle = battle_of(*ships, goals=[goal], map={"kind": "free"})
    assert orders(battle, "maneuver")["Me"].to[1] < -2


def test_an_ambusher_lies_still_until_its_prey_is_in_short_range():
    for at, targets in ([8, 0], []), ([4, 0], ["Foe"]):
        battle = battle_of(ship("Me", "Blue", [0, 0], "reaver", hidden=True), ship("Foe", "Red", at))
        order = orders(battle, "maneuver")["Me"]
        assert (order.maneuver, order.to) == ("straight", (0, 0))
        assert orders(battle, "fire")["Me"].targets == targets


def test_a_ship_of_the_line_holds_its_course_and_shears_whom_it_is_not_fighting():
    ships = [ship("Me", "Blue", [0, 0], "paladin"), ship("Prize", "Red", [3, 0], "bulwark")]
    goal = {"side": "Blue", "kind": "destroy", "ships": "Prize"}
    battle = battle_of(*ships, ship("Pest", "Red", [0, 3], "bulwark"), universe="lensman", goals=[goal])
    battle = changed(changed(battle, "Pest", locks=("Me",)), "Me", locks=("Prize",))
    fire, maneuver = orders(battle, "fire")["Me"], orders(battle, "maneuver")["Me"]
    assert (fire.targets, fire.shear) == (["Prize"], "Pest")
    assert (maneuver.maneuver, maneuver.to) == ("straight", (0, 0))


@pytest.mark.parametrize("phase", ["fire", "maneuver"])
def test_withheld_figures_and_hidden_ships_change_no_order(phase):
    def given(*others, **figures):
        foes = ship("A", "Red", [3, 0], "skiff", withheld=True, **figures), ship("B", "Red", [0, 3], "skiff")
        return orders(battle_of(ship("Me", "Blue", [0, 0]), *foes, *others), phase)

    assert given() == given(screens=[500], piloting=30) == given(ship("C", "Red", [1, 0], hidden=True))


def test_in_a_big_battle_it_still_finds_the_foe_beside_it():
    ships = ship("Me", "Blue", [1, 1]), ship("Far", "Red", [40, 0], count=80), ship("Near", "Red", [3, 1])
    assert orders(battle_of(*ships), "fire")["Me"].targets == ["Near"]


@pytest.mark.parametrize("kind", ["hex", "free"])
def test_in_a_melee_ships_seldom_end_a_turn_on_one_spot(kind):
    ships = ship("A", "Blue", [-5, 0], count=4), ship("B", "Red", [5, 0], count=4)
    states = [one for seed in range(8) for one in turns(battle_of(*ships, map={"kind": kind}).but(seed=seed))]
    piles = sum(
        state.gap(*pair) < 0.5
        for state in states
        for pair in combinations([one for one in state.ships.values() if one.on_map], 2)
    )
    assert piles <= len(states) / 10
