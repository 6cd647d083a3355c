"""Furballs and collisions."""

import pytest

from tests.tables import BLUNDER, FAILURE, SUCCESS, Play, blue, fly, red, shots

ON = {"furball": "on"}


def crowd(pairs, *more, **keys):
    ships = [
        make(f"{make.__name__}{n}", (n * 20 + (make is red), 0)) for n in range(pairs) for make in (blue, red)
    ]
    return Play(*ships, *more, **keys)


def is_furball(play):
    return play.session.referee.rules.notices(play.battle) == ["Furball"]


def test_a_furball_is_more_than_six_active_craft():
    """socs.furball"""
    seventh = blue("Extra", (0, 9))
    assert not is_furball(crowd(3))
    assert is_furball(crowd(3, seventh))
    assert not is_furball(crowd(3, seventh).edit("Extra", condition="disabled"))
    assert not is_furball(crowd(3, {**seventh, "hidden": True}))
    assert not is_furball(crowd(3, {**seventh, "class": "fortress"}))


def test_the_gm_can_force_a_furball_on_or_off_or_change_its_size():
    """socs.furball"""
    assert is_furball(crowd(1, options=ON))
    assert not is_furball(crowd(5, options={"furball": "off"}))
    assert is_furball(crowd(2, options={"furball_over": 3}))


def test_neat_pairs_are_no_furball():
    """socs.furball"""
    paired = {f"blue{n}": shots(f"red{n}") for n in range(4)}
    assert not crowd(4).fire(**paired).battle.furball
    assert crowd(4).fire(**{**paired, "blue3": {}}).battle.furball
    play = crowd(4).fire(**paired).roll(**dict.fromkeys(paired, FAILURE))
    assert play.maneuver(red0=fly("defensive", "blue1")).battle.furball


@pytest.mark.parametrize(
    ("own", "other", "after"),
    [
        ("fighter", "fighter", ["destroyed", "destroyed"]),
        ("line", "line", ["destroyed", "destroyed"]),
        ("fighter", "cutter", ["destroyed", "working"]),
        ("line", "cutter", ["working", "destroyed"]),
    ],
)
def test_a_critical_failure_at_piloting_is_a_collision_that_the_larger_ship_survives(own, other, after):
    """socs.furball, phys.ship-collision"""
    play = Play(blue(kind=own), red(kind=other), red("Far", (5, 0)), options=ON)
    play.maneuver(Ace=fly("totally defensive")).roll(Ace=BLUNDER)
    assert [ship.condition for ship in play.battle.ships.values()] == [*after, "working"]
    for ship in (play["Ace"], play["Bandit"]):
        if ship.condition == "working":
            assert [(name in ship.locations, state.out) for name, state in ship.damage.items()] == [
                (True, True)
            ]
    assert ", front to " in play.told("phys.ship-collision")[0].text


def test_the_collision_is_with_any_ship_in_short_range():
    """socs.furball"""
    struck = set()
    for seed in range(8):
        play = Play(
            blue(), blue("Wing", (0, 4)), red(), red("Ghost", (1, 0), hidden=True), options=ON, seed=seed
        )
        play.maneuver(Ace=fly("totally defensive")).roll(Ace=BLUNDER)
        struck |= {ship.id for ship in play.battle.ships.values() if not ship.on_map}
    assert struck == {"Ace", "Wing", "Bandit"}


def test_there_is_no_collision_with_nobody_near_or_from_a_dodge():
    """socs.furball"""
    alone = Play(blue(), red(at=(5, 0)), options=ON).maneuver(Ace=fly("totally defensive")).roll(Ace=BLUNDER)
    dodger = (
        Play(blue(), red(), options=ON).fire(Ace=shots("Bandit")).roll(Ace=SUCCESS, Bandit=BLUNDER).maneuver()
    )
    assert all(ship.condition == "working" for play in (alone, dodger) for ship in play.battle.ships.values())


@pytest.mark.parametrize(("total", "victim"), [(12, "Bandit"), (13, "Wing")])
def test_a_failed_perception_roll_turns_a_snap_shot_on_a_friend_in_range(total, victim):
    """socs.furball"""
    play = Play(blue(gun="heavy"), blue("Wing", (0, 4)), blue("Far", (0, 5)), red(), options=ON)
    check = play.fire(Ace=shots("Bandit")).roll(Ace=SUCCESS).check("Ace")
    assert (check.rule, check.skill, check.target) == ("socs.furball", "Perception", 12)
    play.roll(Ace=total).roll(**{victim: FAILURE})
    assert [ship.id for ship in play.battle.ships.values() if not ship.on_map] == [victim]


def test_an_aimed_shot_or_one_with_no_friend_in_range_takes_no_perception_roll():
    """socs.furball"""
    aimed = Play(blue(), blue("Wing", (0, 1)), red(), options=ON).tail("Ace", "Bandit", 1).strike()
    alone = Play(blue(), blue("Wing", (0, 5)), red(), options=ON).strike()
    assert [[r.check.rule for r in play.rolls()] for play in (aimed, alone)] == [
        ["socs.fire", "socs.dodge"]
    ] * 2
