"""Tasks, tactics and hangars."""

import pytest

from game.files.reading import Fault
from tests.rules.spaceships.fights import (
    HIT,
    MISS,
    Fight,
    Tactics,
    ace,
    bandit,
    close,
    far,
    gun,
    modifiers,
    shot,
)


def ordered(foe=None, **duties):
    return {**(close(foe) if foe else {}), "duties": duties}


@pytest.mark.parametrize(
    ("duties", "penalty"),
    [
        (["motivate pilot"], 0),
        (["motivate pilot", "attack tactics"], -2),
        (["motivate pilot", "navigate"], -4),
        (["motivate pilot", "attack tactics", "navigate"], -6),
    ],
)
def test_an_added_task_is_minus_2_within_a_category_and_minus_4_across(duties, penalty):
    """ss.tasks"""
    check = Fight(ace(), bandit()).go("Ace", ordered(Commander=duties)).check("Ace")
    assert (check.rule, check.skill, check.target) == ("ss.tasks", "Shiphandling", 12 + penalty)


def test_a_lone_pilot_who_also_shoots_pays_on_every_roll_and_half_as_much_on_a_dodge():
    """ss.tasks"""
    play = Fight(ace(sm=5), bandit(sm=5)).go("Ace", close())
    assert play.check("Ace").target == 8
    assert play.roll(Ace=15, Bandit=HIT).shoot().check("Ace").target == 12 + 5 - 8 + 2 - 4
    assert play.roll(Ace=7).check("Bandit").target == 4


def test_nobody_repeats_a_task():
    """ss.batteries"""
    assert "repeats" in Fight(ace(), bandit()).why_not("Ace", ordered(Navigator=["navigate", "navigate"]))


@pytest.mark.parametrize(("total", "target"), [(HIT, 13), (MISS, 12)])
def test_motivation_is_plus_1_to_one_crew_member(total, target):
    """ss.tasks"""
    play = Fight(ace(), bandit()).go("Ace", ordered("Bandit", Commander=["motivate pilot"])).roll(Ace=total)
    assert play.check("Ace").target == target
    assert play.roll(Ace=MISS, Bandit=HIT).shoot().check("Ace").target == 12


def test_two_officers_can_motivate_two_people():
    """ss.tasks"""
    order = ordered("Bandit", Commander=["motivate pilot"], Navigator=["motivate gunner"])
    play = Fight(ace(), bandit()).go("Ace", order).roll(Ace=(HIT, HIT))
    assert play.check("Ace").target == 13
    assert play.roll(Ace=MISS, Bandit=HIT).shoot().check("Ace").target == 13


@pytest.mark.parametrize("skills", [{"navigation": 9, "sensors": 14}, {"navigation": 14, "sensors": 9}])
def test_tactical_navigation_rolls_the_lower_skill_for_plus_1_to_the_pilot(skills):
    """ss.tasks"""
    play = Fight(ace(**skills), bandit()).go("Ace", ordered("Bandit", Navigator=["navigate"]))
    assert (play.check("Ace").target, play.roll(Ace=9).check("Ace").target) == (9, 13)


@pytest.mark.parametrize(("total", "left"), [(8, 2), (9, 3)])
def test_emergency_repairs_restore_one_disabled_system(total, left):
    """ss.tasks"""
    play = Fight(ace(), bandit(), options={"turn_length": "1 min"}).wreck("Ace", "front 2")
    play.wreck("Ace", "front 3", "disabled").wreck("Ace", "front 4", "disabled").go("Ace")
    assert (play.check("Ace").skill, play.check("Ace").target) == ("Engineer", 8)
    assert (len(play.roll(Ace=total).broken("Ace")), play.broken("Ace")["front 2"]) == (left, "destroyed")


@pytest.mark.parametrize(
    ("duty", "theirs", "dodges"),
    [("attack tactics", 9, (5, 6)), ("defense tactics", 9, (6, 7)), ("attack tactics", 8, (6, 6))],
)
def test_a_contest_of_tactics_moves_one_dodge_by_1(duty, theirs, dodges):
    """ss.space-tactics"""
    play = Fight(ace(), bandit(tactics=12)).go("Ace", ordered(Commander=[duty]))
    assert (play.check("Ace").rule, play.check("Ace").skill) == ("ss.space-tactics", "Tactics")
    first = play.roll(Ace=8, Bandit=theirs).shoot().roll(Ace=HIT).check("Bandit").target
    second = play.undodged().go("Bandit").shoot(shot("Ace")).roll(Bandit=HIT).check("Ace").target
    assert (first, second) == dodges


def test_tactics_tell_against_one_foe_and_for_one_turn():
    """ss.space-tactics"""
    play = (
        Fight(ace(), bandit(), far()).go("Ace", ordered(Commander=["attack tactics"])).roll(Ace=8, Bandit=9)
    )
    assert play.shoot(shot("Far")).roll(Ace=HIT).check("Far").target == 6
    play.undodged().go("Ace", ordered(Commander=[]))
    assert play.shoot().roll(Ace=HIT).check("Bandit").target == 6


def test_in_tactical_combat_new_duties_begin_with_the_next_turn():
    """ss.tasks, tac.turn"""
    play = Tactics(ace(), bandit()).go("Ace", ordered(Gunner=[], Pilot=["fly", "attack"]))
    assert play.aimed().who == "Gunner"
    check = play.roll(Ace=17).aimed()
    assert (check.who, modifiers(check)["Multitasking"]) == ("Pilot", -4)


def carrier(count=2, kind=Fight, length="1 min", sm=9, **figures):
    """An SM +9 hangar holds 100 tons, and launches 50 a minute."""
    craft = [ace(name=f"Boat {n}", aboard="Ace", sm=5, basic_speed=5 - n) for n in range(1, count + 1)]
    return kind(
        ace("hangar", gun(), sm=sm, **figures), bandit(gun(60)), *craft, options={"turn_length": length}
    )


def afloat(play):
    return [id for id, ship in play.battle.ships.items() if id.startswith("Boat") and ship.on_map]


def test_craft_launch_by_the_launch_rate():
    """ss.hangar"""
    both = {"launch": ["Boat 1", "Boat 2"]}
    assert afloat(carrier().go("Ace", both)) == ["Boat 1"]
    assert afloat(carrier(length="3 min").go("Ace", both)) == ["Boat 1", "Boat 2"]
    slow = carrier(length="20 s").go("Ace", both)
    assert (afloat(slow), afloat(slow.go("Ace", both))) == ([], ["Boat 1"])


def test_a_hangar_holds_only_so_much():
    """ss.hangar"""
    with pytest.raises(Fault, match="100 tons"):
        carrier(4)


@pytest.mark.parametrize(
    ("total", "condition", "damage"), [(9, "docked", []), (10, "working", []), (18, "working", [36, 36])]
)
def test_recovery_takes_a_rendezvous_and_a_piloting_roll(total, condition, damage):
    """ss.hangar, ss.collision: a blunder is 6d × 3 × 20 × 0.1."""
    play = carrier(1).go("Ace", {"launch": ["Boat 1"]}).edit("Boat 1", handling=1)
    assert "rendezvous" in play.why_not("Boat 1", {"dock": "Ace"})
    play.go("Boat 1", close("Ace")).go("Boat 1", {"dock": "Ace"})
    assert (play.check("Boat 1").rule, play.check("Boat 1").target) == ("ss.hangar", 12 + 1 - 4)
    play.roll(**{"Boat 1": total})
    assert (play["Boat 1"].condition, [rolled for rolled, _ in play.damage()]) == (condition, damage)


def test_a_landing_that_its_own_maneuver_spoils_is_said_to_be_off():
    """ss.hangar"""
    play = carrier(1).go("Ace", {"launch": ["Boat 1"]}).go("Boat 1", close("Ace"))
    assert "aborts" in play.go("Boat 1", {"maneuver": "evasive", "dock": "Ace"}).told("ss.hangar")[-1].text


def test_a_destroyed_hangar_takes_its_contents_with_it():
    """ss.damage"""
    play = carrier().go("Bandit").shoot(shot("Ace", shots=1)).roll(Bandit=HIT).undodged()
    assert {play["Boat 1"].condition, play["Boat 2"].condition} == {"destroyed"}


def test_a_carrier_counts_as_armed_only_while_it_has_an_armed_craft():
    """ss.hangar, battle.end"""
    play = carrier(1).wreck("Ace", "front 2")
    assert play["Ace"].armed and not play.edit("Boat 1", condition="removed")["Ace"].armed


def test_a_craft_leaves_its_hangar_with_its_carriers_vector():
    """ss.hangar, tac.vector"""
    play = (
        carrier(kind=Tactics, vector=[3, 0])
        .go("Ace", {"launch": ["Boat 1"]})
        .edit("Boat 2", condition="working")
    )
    assert play["Boat 1"].vector == play["Boat 2"].vector == (3, 0)
