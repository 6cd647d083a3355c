"""The Spaceships bots' choices in set positions, and their results over whole battles."""

from random import Random

import pytest

from game.bots import BOTS, referee_for
from game.engine.referee import Referee
from game.engine.views import side_view
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from game.rules.spaceships.ship import Approach
from tests.tables import every_option

BASIC, TACTICAL = "spaceships", "spaceships-tactical"
SIDES = [{"name": name, "seat": "bot"} for name in ("Blue", "Red")]
MAPS = pytest.mark.parametrize("kind", ["hex", "free"])
# Enough that nothing ends before the flying has been seen.
TOUGH = 1_000_000


def me(design="tercel", at=0, name="Me", row=0, **keys):
    return {"name": name, "side": "Blue", "at": [at, row], "design": design, **keys}


def foe(design="tercel", at=6, name="Foe", **keys):
    return {**me(design, at, name, **keys), "side": "Red"}


def battle_of(*ships, rules=BASIC, kind="hex", **keys):
    return build_scenario(
        {"rules": rules, "sides": SIDES, "ships": ships, "map": {"kind": kind}, **keys}
    ).battle


def tactical(*ships, **keys):
    return battle_of(*ships, rules=TACTICAL, **keys)


def changed(battle, id="Me", **changes):
    return battle.with_ships(battle.ships[id].but(**changes))


def emptied(battle, id="Me"):
    return changed(battle, id, batteries=tuple(gun.but(ammo=0) for gun in battle.ships[id].batteries))


def burned(battle, left):
    ship = battle.ships["Me"]
    return battle.with_ships(ship.burning(ship.delta_v - left))


def orders(battle, phase=None):
    rules = RULE_SETS[battle.rules]
    view = side_view(battle.but(phase=phase or next(iter(rules.phases))), "Blue")
    ids = [one.id for one in view.ships.values() if one.side == "Blue" and one.condition == "working"]
    given = BOTS[battle.rules](view, ids)
    assert [rules.problem(view, view.ships[id], given[id]) for id in ids] == [None] * len(ids)
    return given


def fly(battle):
    return orders(battle)["Me"]


def shots(battle):
    return orders(battle, "gunnery")["Me"].shots


def turns(battle, last=None, referee=None):
    """The battle as each turn ends."""
    referee, states = referee or referee_for(battle, attended=False), []
    while not battle.verdict and battle.turn != last:
        turn = battle.turn
        battle, _, waiting = referee.advance(
            battle, lambda now, turn=turn: bool(now.agenda) or now.turn == turn
        )
        assert not waiting.fault
        states.append(battle)
    return states


def goal(kind, ship, side="Blue", **keys):
    return [{"side": side, "kind": kind, "ships": [ship], **keys}]


def test_it_fires_at_what_it_can_hurt_and_not_at_what_it_cannot():
    ace = me(gunner=18)
    assert shots(battle_of(ace, foe("halberd", 2), foe("mayfly", 9, "Soft")))["Laser"].target == "Soft"
    assert not shots(battle_of(ace, foe("halberd")))


def test_it_prefers_the_ship_that_its_goal_names():
    ships = (me("lapwing", gunner=15), foe(at=2), foe(at=9, name="Prize"))
    assert shots(battle_of(*ships))["Bow laser"].target == "Foe"
    assert shots(battle_of(*ships, goals=goal("destroy", "Prize")))["Bow laser"].target == "Prize"


def test_a_side_does_not_kill_one_foe_twice():
    battle = battle_of(me("halberd", count=2, gunner=20), foe(), foe(name="Other", row=2))
    given = orders(battle, "gunnery").values()
    assert {order.shots["Spinal laser"].target for order in given} == {"Foe", "Other"}


def test_a_crack_shot_goes_for_a_weak_point_when_armor_would_stop_him():
    assert shots(battle_of(me("lapwing", gunner=22), foe("palisade")))["Bow laser"].aim == "weak point"
    assert shots(battle_of(me("lapwing", gunner=16), foe("wherry")))["Bow laser"].aim is None


@pytest.mark.parametrize("rules", [BASIC, TACTICAL])
def test_rapid_turrets_wait_only_while_warheads_threaten(rules):
    battle = battle_of(me("palisade", gunner=15), foe("marlin"), rules=rules)
    assert set(shots(battle)) == {"Bow laser"}
    assert set(shots(emptied(battle, "Foe"))) == {"Bow laser", "Turrets"}


def test_an_ordinary_turret_waits_when_a_launcher_has_closed_on_it():
    battle = battle_of(me("lapwing", gunner=15), foe("marlin"))
    assert "Turret" in shots(battle)
    assert "Turret" not in shots(
        changed(battle, "Foe", approach=Approach(target="Me", course="attack vector"))
    )


def test_it_spends_one_missile_where_one_will_do_and_none_on_a_long_shot():
    assert shots(battle_of(me("marlin"), foe("wherry")))["Missiles"].shots == 1
    assert "Missiles" not in shots(battle_of(me("marlin", artillery=1), foe()))


def test_shells_are_kept_until_the_target_has_no_time_to_burn_away():
    assert "Cannon" in shots(tactical(me("cutlass"), foe("packhorse", 3)))
    assert "Cannon" not in shots(tactical(me("cutlass"), foe("packhorse", 12)))


def test_it_pays_for_only_as_much_acceleration_as_it_needs():
    even, outclassed = (fly(battle_of(me(), foe(piloting=skill))) for skill in (12, 6))
    assert [(one.maneuver, one.foe, one.bonus) for one in (even, outclassed)] == [
        ("closing", "Foe", 4),
        ("closing", "Foe", 0),
    ]
    assert fly(burned(battle_of(me(), foe()), 2)).bonus == 1
    assert fly(battle_of(me("wisp"), foe(piloting=6))).bonus == 4


def test_it_holds_an_engagement_that_a_contest_could_lose():
    won = Approach(target="Foe", course="attack vector", engaged=True)
    battle = changed(battle_of(me(), foe(maneuver="evasive", bonus=3)), approach=won)
    assert fly(battle).maneuver == "hold course"
    assert fly(changed(battle, "Foe", maneuver="retreat", escaping=True)).maneuver == "closing"


def test_it_ambushes_from_hiding_and_throws_caution_away_against_the_unarmed():
    assert fly(battle_of(me(hidden=True), foe())).maneuver == "ambush"
    assert fly(battle_of(me("lapwing"), foe("wherry"))).maneuver == "dedicated"


def test_it_evades_and_then_retreats_when_empty_or_beaten():
    battle = battle_of(me("marlin"), foe("lapwing"))
    for lost in (emptied(battle), changed(battle, injury=35)):
        assert fly(lost).maneuver == "evasive"
        assert fly(changed(lost, maneuver="evasive")).maneuver == "retreat"
    assert fly(changed(changed(battle, injury=35), "Foe", injury=55)).maneuver == "closing"


def test_a_ward_evades_missiles_with_its_whole_formation():
    ships = (me("rookery", formation="Van"), me("palisade", 2, "Guard", formation="Van"), foe("marlin"))
    battle = battle_of(*ships, goals=goal("protect", "Me"))
    assert {order.maneuver for order in orders(battle).values()} == {"evasive"}
    assert {order.maneuver for order in orders(emptied(battle, "Foe")).values()} == {"dedicated"}


def test_a_squadron_flies_one_order_but_for_a_cripple():
    battle = battle_of(me(count=4), foe(row=-3), foe(name="Other", row=3))
    given = orders(emptied(battle, "Me 4"))
    assert given["Me 1"] == given["Me 2"] == given["Me 3"] != given["Me 4"]


@pytest.mark.parametrize("rules", [BASIC, TACTICAL])
def test_a_carrier_launches_its_fighters_and_keeps_its_boats(rules):
    craft = (me(name="Gun", aboard="Me"), me("wherry", name="Boat", aboard="Me"))
    assert fly(battle_of(me("rookery"), *craft, foe(), rules=rules)).launch == ("Gun",)


@MAPS
def test_it_brakes_in_time_and_keeps_its_guns_bearing(kind):
    post = foe("wherry", 28, hp=TOUGH, rear=["armor"] * 6)
    states = turns(tactical(me(), post, kind=kind, goals=goal("survive", "Foe", "Red", turns=99)), 12)
    path = [state.ships["Me"] for state in states]
    grid = states[0].grid
    assert max(grid.point(ship.at)[0] for ship in path) < 28
    assert grid.within(path[-1].at, (28, 0), 5)
    assert grid.within(path[-1].vector, (0, 0), 0.5)
    assert {state.section_toward(state.ships["Me"], state.ships["Foe"]) for state in states[-3:]} == {"front"}
    # Once there, it burns nothing more.
    assert path[-1].delta_v == path[-3].delta_v


@MAPS
def test_it_leads_a_crossing_target(kind):
    crossing = foe("wherry", 12, hp=TOUGH, rear=["armor"] * 6, vector=[0, 3])
    battle = tactical(me(), crossing, kind=kind, goals=goal("survive", "Foe", "Red", turns=99))
    assert fly(battle).thrust[1] > 0
    end = turns(battle, 10)[-1]
    ours, theirs = end.ships["Me"], end.ships["Foe"]
    assert end.grid.within(ours.at, theirs.at, 6)
    assert end.grid.within(ours.vector, theirs.vector, 1)


@MAPS
def test_a_fight_that_begins_at_speed_does_not_drift_away(kind):
    ships = (me(hp=TOUGH, vector=[0, 6]), foe(hp=TOUGH, vector=[0, 6]))
    end = turns(tactical(*ships, kind=kind), 15)[-1]
    assert end.turn == 15
    assert all(end.grid.within(ship.at, (0, 0), 25) for ship in end.ships.values())


@MAPS
def test_a_slow_ship_makes_its_goal_from_a_bad_start(kind):
    ships = (me("packhorse", vector=[-2, 3]), foe("wherry", -20))
    goals = [*goal("reach", "Me", at=[15, 0], radius=1), *goal("survive", "Foe", "Red", turns=99)]
    assert turns(tactical(*ships, kind=kind, goals=goals), 20)[-1].verdict.winner == "Blue"


def test_it_never_burns_the_last_of_its_fuel():
    battle = burned(tactical(me(hp=TOUGH, vector=[-9, 0]), foe(hp=TOUGH), kind="free"), 0.5)
    assert 0 < turns(battle, 3)[-1].ships["Me"].delta_v < 0.5


def test_the_beaten_and_the_stranded_withdraw_once_clear():
    near, far = (tactical(me(), foe(at=at)) for at in (10, 40))
    assert fly(emptied(near)).thrust[0] < 0
    assert [fly(one).leave for one in (far, emptied(far), burned(far, 0))] == ["no", "withdraw", "withdraw"]


def test_an_escort_stays_on_a_ward_that_missiles_threaten():
    ships = (
        me("packhorse", formation="Van", hp=TOUGH),
        me("palisade", 0.3, "Guard", formation="Van", hp=TOUGH),
    )
    battle = tactical(
        *ships, foe("bombard", 60, hp=TOUGH), kind="free", goals=goal("reach", "Me", at=[0, 30])
    )
    assert all(state.escorts(state.ships["Me"]) for state in turns(battle, 2))


def test_two_ships_come_at_a_larger_one_from_different_sides():
    ships = (
        me("lapwing", hp=60),
        me("lapwing", name="Wing", row=1, hp=60),
        foe("packhorse", hp=TOUGH, rear=["armor"] * 6),
    )
    end = turns(tactical(*ships, kind="free", goals=goal("survive", "Foe", "Red", turns=99)), 6)[-1]
    assert end.grid.distance(end.ships["Me"].at, end.ships["Wing"].at) > 6


def test_it_doubles_its_screen_toward_foes_only_if_they_are_all_on_one_side():
    assert fly(tactical(me("corona"), foe())).reinforce == "front"
    assert fly(tactical(me("corona"), foe(), foe(at=-6, name="Other"))).reinforce is None


@pytest.mark.parametrize("rules", [BASIC, TACTICAL])
@pytest.mark.parametrize("phase", [None, "gunnery"])
def test_secrets_change_nothing(rules, phase):
    def given(*others, **figures):
        return orders(battle_of(me("marlin"), foe(withheld=True, **figures), *others, rules=rules), phase)

    assert given() == given(piloting=30, ht=3) == given(foe(at=1, name="Lurker", hidden=True))


@pytest.mark.parametrize("rules", [BASIC, TACTICAL])
def test_it_beats_a_uniform_pick_among_legal_options(rules):
    rng, rule_set = Random(0), RULE_SETS[rules]

    def at_random(view, one):
        foes = [s for s in view.ships.values() if s.side != one.side and s.condition == "working"]
        options = every_option(rule_set.options(view, one, rng.choice(foes or [None])))
        # Giving up, or shuffling the crew all day, would make it too easy.
        easy = ("surrender", "withdraw", "duty")
        fair = [o.order for o in options if not o.illegal and not o.key.startswith(easy)]
        return rng.choice(fair or [rule_set.phases[view.phase].order()])

    def mixed(view, ids):
        if view.ships[ids[0]].side == "Blue":
            return BOTS[rules](view, ids)
        return {id: at_random(view, view.ships[id]) for id in ids}

    battle = battle_of(me("lapwing", -6, count=2), foe("lapwing", count=2), rules=rules)
    referee = Referee(rule_set, mixed, attended=False)
    winners = [turns(battle.but(seed=seed), referee=referee)[-1].verdict.winner for seed in range(12)]
    assert winners.count("Blue") >= 9
