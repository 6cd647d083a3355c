"""Armor, screens, systems and explosions."""

import pytest

from tests.rules.spaceships.fights import (
    HIT,
    MISS,
    Fight,
    ace,
    armor,
    bandit,
    close,
    far,
    gun,
    launcher,
    modifiers,
    rocket,
    screen,
    shot,
)
from tests.tables import hero

REACTOR = "antimatter reactor"


def fight(weapon, *front, options=None, **foe):
    return Fight(
        ace(weapon, gunner=foe.pop("skill", 12)), bandit(*front, **{"hp": 100, **foe}), far(), options=options
    )


def test_at_70_dhp_and_ddr_7_a_hit_of_20_leaves_57_and_disables_a_slot(faces):
    """ss.damage"""
    faces["slot"] = 3
    play = fight(gun(20), armor(7), hp=70).hit()
    assert (play["Bandit"].hit_points, play.broken()) == (57, {"front 3": "disabled"})


def test_the_screen_and_the_facing_armor_are_each_divided_and_rounded_down():
    """ss.damage"""
    play = fight(gun(20, 2), armor(3), armor(4), central=[armor(50), screen(5)]).hit()
    assert play.damage() == [(20, 20 - 2 - 3)]


@pytest.mark.parametrize(
    ("divisor", "stopped"), [(0, 3), (100, 30), (10, 60), (5, 100), (3, 150), (2, 300), (1, 300)]
)
def test_hardening_lowers_a_divisor_one_step(divisor, stopped):
    """ss.hull, ss.damage"""
    assert fight(gun(400, divisor), armor(300, hardened=True), hp=9000).hit().damage() == [
        (400, 400 - stopped)
    ]


def test_some_beams_ignore_armor_and_a_weak_point_halves_it():
    """ss.damage, ss.beam-attack"""
    assert fight(gun(9, 0), armor(300)).hit().damage() == [(9, 9)]
    assert fight(gun(20), armor(30), skill=20).hit(shot(aim="weak point")).damage() == [(20, 5)]


@pytest.mark.parametrize(
    ("state", "slot", "injury"), [("destroyed", 1, 6), ("destroyed", 2, 1), ("disabled", 1, 1)]
)
def test_destroyed_armor_does_not_count_in_its_own_slot(faces, state, slot, injury):
    """ss.damage"""
    faces["slot"] = slot
    assert fight(gun(9), armor(5), armor(3)).wreck("Bandit", "front 1", state).hit().damage() == [(9, injury)]


@pytest.mark.parametrize(
    ("damage", "broken"),
    [
        (9, {}),
        (10, {"front 2": "disabled"}),
        (49, {"front 2": "disabled"}),
        (50, {"front 2": "destroyed", "front 5": "disabled"}),
    ],
)
def test_penetration_is_compared_with_full_dhp(faces, damage, broken):
    """ss.damage"""
    faces.update({"slot": 2, "second slot": 5})
    assert fight(gun(damage)).edit("Bandit", injury=40).hit().broken() == broken


def test_a_disabled_slot_is_destroyed_next_and_a_chosen_slot_is_not_rolled():
    """ss.damage"""
    play = fight(gun(10), skill=16).wreck("Bandit", "front 4", "disabled").hit(shot(aim="4"))
    assert play.broken() == {"front 4": "destroyed"}


@pytest.mark.parametrize(
    ("gone", "struck"),
    [("5", "front 6"), ("5 6", "front core"), ("5 6 core", "front 1"), ("1 2 3 4 5 6 core", "central 5")],
)
def test_a_destroyed_slot_passes_the_result_on(faces, gone, struck):
    """ss.damage"""
    faces["slot"] = 5
    play = fight(gun(10), central=["control room"])
    for slot in gone.split():
        play.wreck("Bandit", f"front {slot}")
    assert [place for place, state in play.hit().broken().items() if state == "disabled"] == [struck]


def test_at_0_dhp_handling_suffers_and_at_minus_full_dhp_it_may_break_up():
    """ss.damage, dice.hit-points"""
    play = fight(gun(5)).edit("Bandit", injury=195).go("Ace").shoot().roll(Ace=HIT)
    assert modifiers(play.check("Bandit")) == {"Handling": -2}
    assert play.undodged().check("Bandit").target == 13
    assert play.roll(Bandit=14)["Bandit"].condition == "destroyed"


@pytest.mark.parametrize(("size", "left"), [("major", 0), ("spinal", 0), ("secondary", 5), ("tertiary", 15)])
def test_a_disabled_battery_loses_all_or_half_of_its_weapons(size, left):
    """ss.damage"""
    play = Fight(ace(*[gun(size=size)] * (3 if size == "spinal" else 1), sm=7), bandit())
    play.wreck("Ace", "front 1", "disabled")
    if left:
        assert len(play.go("Ace").roll(Ace=MISS - 1).shoot().asks) == left
    else:
        assert "is out" in play.why_not("Ace", shot())


def test_engines_take_their_thrust_with_them_and_tanks_their_delta_v():
    """ss.damage"""
    for place in ("rear 1", "rear 2"):
        play = Fight(ace(rear=rocket(10, 2) * 2), bandit())
        assert play.why_not("Ace", close(bonus=4)) is None
        play.wreck("Ace", place, "disabled")
        assert play.why_not("Ace", close(bonus=3)) and not play.why_not("Ace", close(bonus=2))


def test_the_last_control_room_takes_all_control_with_it():
    """ss.damage, ss.maneuvers"""
    play = fight(gun(), central=["control room"]).wreck("Bandit", "front core")
    assert play.why_not("Bandit", close("Ace")) is None
    play.wreck("Bandit", "central 1", "disabled")
    assert play.why_not("Bandit", shot("Ace")) and play.why_not("Bandit", {"maneuver": "controlled drift"})
    assert play.go("Ace").shoot().roll(Ace=HIT).damage() == [(1, 1)]


def test_beams_and_screens_work_while_any_reactor_does():
    """ss.tasks"""
    play = Fight(ace(gun(), launcher(name="Rack"), central=["reactor", screen(9)]), bandit())
    assert not play.wreck("Ace", "rear core").why_not("Ace", shot()) and play["Ace"].full_screen == 9
    assert "reactor" in play.wreck("Ace", "central 1", "disabled").why_not("Ace", shot())
    assert (play["Ace"].full_screen, play.why_not("Ace", shot("Bandit", "Rack"))) == (0, None)


def test_a_screen_loses_1_per_full_10_rolled_and_is_whole_on_its_ships_turn():
    """ss.screen"""
    volley = gun(29, size="medium", mount="fixed")
    play = fight(volley, central=[screen(28)]).hit()
    assert play.damage() == [(29, 1), (29, 3), (29, 5)]
    assert play.until("Bandit")["Bandit"].screen_on("front") == 28
    play = fight(volley, central=[screen(28)], options={"screens_recover": False}).hit()
    assert play.until("Bandit")["Bandit"].screen_on("rear") == 22


@pytest.mark.parametrize(("section", "injury"), [(None, 15), ("front", 5), ("rear", 20)])
def test_an_adjustable_screen_doubles_on_one_section_and_halves_on_the_others(section, injury):
    """ss.screen"""
    play = fight(gun(25), central=[screen(10, adjustable=True)]).go("Bandit", {"reinforce": section})
    assert play.hit().damage() == [(25, injury)]
    assert "adjustable" in fight(gun(), central=[screen(10)]).why_not("Bandit", {"reinforce": "front"})


@pytest.mark.parametrize("system", [REACTOR, {"system": "cargo", "volatile": True}])
@pytest.mark.parametrize(("damage", "target"), [(10, 13), (50, 8)])
def test_a_volatile_system_rolls_ht_when_disabled_and_5_less_when_destroyed(system, damage, target):
    """ss.volatile"""
    play = fight(gun(damage), system).hit()
    assert (play.check("Bandit").rule, play.check("Bandit").target) == ("ss.volatile", target)
    assert not play.roll(Bandit=target)["Bandit"].doomed
    assert not fight(gun(damage), "reactor").hit().asks


@pytest.mark.parametrize(("length", "target"), [("20 s", 6), ("1 min", 8), ("3 min", 10), ("10 min", 12)])
@pytest.mark.parametrize(("over", "condition"), [(0, "working"), (1, "destroyed")])
def test_it_blows_up_as_its_next_turn_ends_unless_the_catastrophe_is_halted(length, target, over, condition):
    """ss.volatile, ss.tasks"""
    play = (
        fight(gun(10), REACTOR, options={"turn_length": length})
        .hit(shot(shots=1))
        .roll(Bandit=14)
        .go("Bandit")
    )
    assert (play["Bandit"].condition, play.check("Bandit").target) == ("working", target)
    assert play.roll(Bandit=target + over)["Bandit"].condition == condition


def test_a_critical_failure_blows_it_up_at_once_unless_player_characters_are_aboard():
    """ss.volatile"""
    assert fight(gun(10), REACTOR).hit().roll(Bandit=18)["Bandit"].condition == "destroyed"
    play = fight(gun(10), REACTOR, crew=hero()).hit().roll(Bandit=18)
    assert (play["Bandit"].condition, bool(play["Bandit"].doomed), play.asks) == ("working", True, ())


@pytest.mark.parametrize("condition", ["disabled", "surrendered"])
def test_a_ship_that_is_out_of_the_fight_still_blows_up(condition):
    """ss.volatile"""
    play = fight(gun()).edit("Bandit", doomed=1, condition=condition).go("Far").until("Ace")
    assert play["Bandit"].condition == "destroyed"


def test_a_docked_ship_takes_6d_times_the_full_dhp_of_one_that_blows_up():
    """ss.volatile"""
    play = Fight(ace(), bandit(engineer=1), bandit(name="Tug", hp=9000, basic_speed=6.5, at=(10, 3)))
    play.go("Tug", close("Bandit")).edit("Bandit", doomed=1, injury=20).go("Bandit").skip()
    assert play.damage() == [(6 * 30, 6 * 30)] and play["Tug"].injury == 180


def test_a_pilot_who_has_no_hope_of_halting_a_catastrophe_is_not_distracted_by_it():
    """ss.volatile, ss.tasks"""
    assert modifiers(Fight(ace(sm=5), bandit()).edit("Ace", doomed=1).aimed())["Multitasking"] == -4
