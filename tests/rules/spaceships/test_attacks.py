"""From the roll to hit to the dodge."""

import pytest

from game.engine.views import side_view
from tests.rules.spaceships.fights import (
    DRIFT,
    HIT,
    MISS,
    Fight,
    ace,
    armor,
    bandit,
    battery,
    far,
    gun,
    launcher,
    modifiers,
    shot,
)

LENGTHS = ("20 s", "1 min", "3 min", "10 min")
TURRET = battery("Turret", mount="turret", beam="uv laser")


def test_fixed_mounts_fire_as_one_attack_and_each_turret_as_its_own():
    """ss.batteries"""
    fixed = Fight(ace(gun(size="medium", mount="fixed")), bandit()).go("Ace").shoot()
    assert len(fixed.asks) == 1 and len(fixed.roll(Ace=5).undodged().damage()) == 3
    turrets = Fight(ace(gun(size="medium")), bandit()).go("Ace").shoot()
    assert [ask.check.target for ask in turrets.asks] == [10] * 3


def test_a_gunner_fires_one_weapon_a_turn():
    """ss.batteries"""
    crew = [{"name": "Kim", "stations": ["gunner"]}]
    play = Fight(ace(gun(), TURRET, crew=crew), bandit())
    assert play.why_not("Ace", shot("Bandit", "Turret")) is None
    assert "one weapon" in play.why_not("Ace", shot("Bandit", "Gun", "Turret"))


@pytest.mark.parametrize(
    ("section", "mount", "arcs"),
    [
        ("front", "fixed", ["front"]),
        ("front", "turret", ["front", "central"]),
        ("central", "fixed", ["central"]),
        ("central", "turret", ["front", "central", "rear"]),
        ("rear", "fixed", ["rear"]),
        ("rear", "turret", ["central", "rear"]),
    ],
)
def test_which_weapons_bear(section, mount, arcs):
    """ss.bearing"""
    ship = ace("other")
    ship[section][5] = gun(mount=mount)
    plays = {s: Fight(ship, bandit()).go("Ace", {**DRIFT, "shows": s}) for s in ("front", "central", "rear")}
    assert [shown for shown, play in plays.items() if not play.why_not("Ace", shot())] == arcs


def test_a_spinal_weapon_bears_ahead_wherever_its_systems_are():
    """ss.bearing"""
    play = Fight(ace("other", central=[battery(size="spinal")] * 3), bandit())
    assert modifiers(play.aimed())["Fixed mount"] == 2


@pytest.mark.parametrize(
    ("beam", "scale", "damage"),
    [
        ("laser", "close", 20),
        ("particle", "close", 10),
        ("uv laser", "standard", 10),
        ("laser", "standard", None),
    ],
)
def test_a_beam_does_full_damage_then_half_then_none(beam, scale, damage):
    """ss.beams: at Group 2, Reach 1 is C/S, 2 is S and 3 is S/L."""
    play = Fight(ace(gun(20, beam=beam)), bandit(hp=1000), options={"scale": scale})
    if damage:
        assert play.hit(total=5).damage() == [(damage, damage)]
    else:
        assert "Out of range" in play.why_not("Ace", shot())


ARRAY = {"central": [{"system": "sensor array", "type": "tactical"}]}


@pytest.mark.parametrize(
    ("own", "foe", "fields", "target"),
    [
        ({}, {}, {}, 12),
        ({}, {"sm": 9}, {}, 15),
        ({"sm": 8}, {}, {}, 12),
        ({"sm": 9}, {}, {}, 13),
        ({}, {"central": ["ecm"] * 2}, {}, 8),
        ({}, {"central": ["ecm"] * 4}, {}, 6),
        (ARRAY, {"central": ["ecm"] * 4}, {}, 9),
        ({"central": ["sensor array"]}, {"central": ["ecm"]}, {}, 10),
        ({}, {"streamlined": True}, {}, 11),
        ({"gunner": 15}, {"cloaked": True}, {}, 5),
        ({}, {}, {"aim": "3"}, 7),
        ({"gunner": 15}, {}, {"aim": "weak point"}, 5),
    ],
)
def test_what_goes_into_a_beam_attack(own, foe, fields, target):
    """ss.beam-attack"""
    check = Fight(ace(**own), bandit(**foe)).aimed(shot(**fields))
    assert (check.rule, check.skill, check.target) == ("ss.beam-attack", "Gunner", target)


def test_accuracy_bursts_injury_and_a_flank_view_count_too():
    """ss.beam-attack"""
    assert Fight(ace(gun(beam="particle")), bandit()).aimed().target == 9
    assert Fight(ace(gun(rate="rapid")), bandit()).aimed().target == 14
    assert Fight(ace(), bandit()).edit("Ace", injury=30).aimed().target == 10
    assert Fight(ace(), bandit(streamlined=True)).edit("Bandit", shows="central").aimed().target == 12
    assert Fight(ace(), bandit(central=["ecm"])).wreck("Bandit", "central 1", "disabled").aimed().target == 12
    assert "below 3" in Fight(ace(), bandit(cloaked=True)).why_not("Ace", shot())


def test_a_cloaked_ship_is_detected_once_it_fires():
    """ss.beam-attack"""
    play = Fight(ace(), bandit(cloaked=True)).go("Bandit").shoot(shot("Ace")).roll(Bandit=MISS)
    assert play.aimed().target == 8


@pytest.mark.parametrize(("weapon", "penalty"), [(gun(), -2), (launcher(), -1)])
def test_each_extra_target_is_a_penalty(weapon, penalty):
    """ss.beam-attack, ss.ballistic-attack"""
    play = Fight(ace(weapon), bandit(), far(), options={"turn_length": "1 min"})
    play.go("Ace").shoot(shot(also=["Far"]))
    assert [modifiers(ask.check)["Extra targets"] for ask in play.asks] == [penalty] * 2


def test_a_critical_failure_disables_the_weapon():
    """ss.beam-attack"""
    assert Fight(ace(), bandit()).hit(total=18).broken("Ace") == {"front 1": "disabled"}
    play = Fight(ace(gun(size="medium")), bandit()).go("Ace").shoot().roll(Ace=(18, MISS, MISS))
    assert play["Ace"].mounts(play["Ace"].battery("Gun")) == 2


def test_a_missile_rolls_artillery_without_the_mount_output_or_injury_lines():
    """ss.ballistic-attack: SM +6, sAcc TL-7, and -3 for its least velocity of 2 mps."""
    play = Fight(ace(launcher(), sm=9, artillery=10), bandit()).edit("Ace", injury=100)
    check = play.aimed()
    assert (check.rule, check.skill, check.target) == ("ss.ballistic-attack", "Artillery", 10 + 6 + 3 - 3)
    assert play.roll(Ace=18)["Ace"].battery("Gun").ammo == 9


def test_ammunition_runs_out():
    """ss.ballistic-attack"""
    play = Fight(ace(launcher(shots=2), TURRET), bandit(), options={"turn_length": "1 min"})
    assert play.go("Ace").shoot().roll(Ace=5).battle.strikes[0].shots == 2
    assert "empty" in play.why_not("Ace", shot())


def speed_of(play):
    """The mps at which a `gun` of 1,000 arrives, read from its damage."""
    return play.edit("Bandit", waiting={}).shoot(shot(shots=1)).roll(Ace=3).damage()[0][0] / 1000


def test_point_defense_is_ready_before_a_ships_first_turn():
    """ss.point-defense"""
    play = Fight(ace(launcher(), TURRET), bandit())
    assert play.go("Ace").shoot().roll(Ace=5).check("Bandit").rule == "ss.point-defense"


def test_a_disabled_gun_counts_as_a_weapon_only_while_somebody_can_repair_it():
    """ss.tasks, battle.end"""
    for sm, state, armed in ((6, "disabled", True), (6, "destroyed", False), (5, "disabled", False)):
        assert Fight(ace(), bandit(sm=sm)).wreck("Bandit", "front 1", state)["Bandit"].armed == armed


def test_craft_in_a_withheld_carrier_are_secret_until_launched():
    """ss.hangar"""
    play = Fight(ace(), bandit("hangar", sm=9, withheld=True), bandit(name="Gnat", aboard="Bandit", sm=4))
    assert "Gnat" not in side_view(play.battle, "Blue").ships
    play.go("Bandit", {"launch": ["Gnat"]})
    assert "Gnat" in side_view(play.battle, "Blue").ships


# A gun with no least velocity and no end to its reach shows the table itself.
BARE = {"guns": {"grav": [[0, 0, 0], [9, 9, 9], 0, 5, [1, 1, 1, 1]]}}


@pytest.mark.parametrize(
    ("scale", "speeds"),
    [
        ("close", [1, 1 / 3, 0.1, 0, 1 / 6]),
        ("standard", [10, 3, 1, 1 / 3, 1 / 3]),
        ("distant", [100, 30, 10, 3, 0.5]),
    ],
)
def test_relative_velocity_goes_by_scale_and_turn_length_unless_engaged(scale, speeds):
    """ss.ballistic-attack"""

    def speed(length, approach=None):
        options = {"scale": scale, "turn_length": length}
        play = Fight(ace(gun(1000, gun="grav")), bandit(hp=10**6), options=options, tables=BARE)
        return speed_of(play.edit("Bandit", approach=approach).go("Ace"))

    engaged = {"target": "Ace", "course": "attack vector", "engaged": True}
    assert [*map(speed, LENGTHS), speed("20 s", engaged)] == pytest.approx(speeds, abs=0.001)
    assert speed("20 s", {"target": "Ace", "course": "rendezvous"}) == 0


@pytest.mark.parametrize(
    ("mps", "bonus"),
    [
        (0.3, 3),
        (1, 0),
        (1.1, -3),
        (3, -3),
        (10, -6),
        (30, -9),
        (100, -12),
        (300, -15),
        (1000, -18),
        (3000, -21),
    ],
)
def test_velocity_takes_the_place_of_range(mps, bonus):
    """ss.ballistic-attack, ss.fast-pass"""
    check = Fight(ace(gun(gun="grav"), fast_pass=mps, gunner=20), bandit(), tables=BARE).aimed()
    assert (check.skill, check.target) == ("Gunner", 20 + 6 + bonus)


@pytest.mark.parametrize(
    ("figures", "tl", "near", "far_off"),
    [
        ({"gun": "conventional"}, 10, 1, None),
        ({"gun": "electromagnetic"}, 10, 2, 2),
        ({"gun": "grav"}, 10, 5, 5),
        ({"missile": "standard"}, 8, 1 / 3, 1),
        ({"missile": "standard"}, 9, 1, 2),
        ({"missile": "super"}, 12, 50, 100),
    ],
)
def test_a_weapon_has_a_least_velocity_at_close_range_and_at_short(figures, tl, near, far_off):
    """ss.ballistic-attack"""

    def speed(course):
        play = Fight(ace(gun(1000, **figures), tl=tl), bandit(hp=10**6), options={"turn_length": "3 min"})
        play.edit("Bandit", approach={"target": "Ace", "course": course})
        return None if play.why_not("Ace", shot()) else speed_of(play.go("Ace"))

    assert (speed("attack vector"), speed("neutral")) == (pytest.approx(near, abs=0.001), far_off)


def test_a_retreating_ships_missile_is_slow_and_only_a_large_one_reaches_extreme():
    """ss.ballistic-attack"""
    play = Fight(
        ace("other", central=[gun(1000, missile="standard", mount="turret")], maneuver="evasive"),
        bandit(hp=10**6),
    )
    assert speed_of(play.go("Ace", {"maneuver": "retreat"})) == 1
    distant = {"scale": "distant", "turn_length": "10 min"}
    problems = [
        Fight(ace(launcher(), sm=sm), bandit(), options=distant).why_not("Ace", shot()) for sm in (7, 8)
    ]
    assert problems == ["Out of range, at Extreme.", None]


def test_a_56_cm_warhead_at_10_mps_does_6d_times_140_with_a_divisor_of_2():
    """ss.warhead"""
    play = Fight(ace(launcher(), sm=11), bandit(armor(100), hp=10**5), far(), options={"scale": "standard"})
    assert (play["Ace"].battery("Gun").cm, play.hit().damage()) == (56, [(6 * 140, 6 * 140 - 50)])


def test_a_proximity_burst_is_at_plus_4_hits_ten_times_and_has_no_divisor():
    """ss.ballistic-attack: 24 cm is 6d×6, at 2 mps."""
    play = Fight(ace(launcher()), bandit(armor(30), hp=10**5), far()).hit(shot(proximity=True))
    assert (play.rolls()[0].check.target, play.damage()) == (12 + 6 + 2 - 3 + 4, [(72, 42)] * 10)


@pytest.mark.parametrize(
    ("nuke", "least"), [("25 kt", 4000), ("100 kt", 8000), ("2.5 Mt", 40000), ("10 Mt", 80000)]
)
def test_a_nuclear_warhead_ignores_velocity_and_a_burst_does_a_hundredth(nuke, least):
    """ss.warhead"""
    for burst in (False, True):
        play = Fight(ace(launcher(nuke=nuke)), bandit("other", hp=10**6), far()).hit(shot(proximity=burst))
        assert play.damage()[0][0] == (least // 100 if burst else least)


def guarded(*guns, total=HIT, own=None, mates=(), volley=1, **foe):
    """Bandit has held its fire, and then Ace's missiles hit."""
    rack = launcher(size="medium", mount="fixed") if volley == 3 else launcher()
    play = Fight(ace(rack, **own or {}), bandit(*guns, hp=10**5, **foe), *mates)
    return play.go("Bandit").go("Ace").shoot().roll(Ace=total)


@pytest.mark.parametrize(("own", "target"), [({}, 12), ({"sm": 8}, 13)])
@pytest.mark.parametrize("total", [HIT, 3])
def test_point_defense_comes_before_the_dodge_even_against_a_critical_hit(own, target, total):
    """ss.point-defense"""
    play = guarded(TURRET, total=total, own=own)
    assert (play.check("Bandit").rule, play.check("Bandit").target) == ("ss.point-defense", target)
    assert (play.roll(Bandit=target).asks, play.damage()) == ((), [])
    assert len(guarded(TURRET, total=total, own=own).roll(Bandit=MISS).undodged().damage()) == 1


def test_each_hit_of_point_defense_removes_one_incoming_hit():
    """ss.point-defense"""
    play = guarded({**TURRET, "rate": "rapid"}, volley=3)
    assert play.check("Bandit").target == 14
    assert len(play.roll(Bandit=13).undodged().damage()) == 1


@pytest.mark.parametrize(("mps", "penalty"), [(299, 0), (300, -3), (999, -3), (1000, -6), (3000, -9)])
def test_point_defense_is_harder_against_the_very_fast(mps, penalty):
    """ss.point-defense"""
    play = (
        Fight(ace(launcher(), gunner=30), bandit(TURRET)).go("Bandit").until("Ace").edit("Ace", fast_pass=mps)
    )
    assert play.go("Ace").shoot().roll(Ace=5).check("Bandit").target == 12 + penalty


def test_point_defense_must_bear_and_must_not_have_fired():
    """ss.point-defense"""
    assert guarded("other", central=[gun()]).check("Bandit").rule == "ss.dodge"
    play = Fight(ace(launcher()), bandit(TURRET)).go("Bandit").shoot(shot("Ace", "Turret")).roll(Bandit=MISS)
    assert play.go("Ace").shoot().roll(Ace=HIT).check("Bandit").rule == "ss.dodge"


def test_point_defense_shares_its_shots_over_the_whole_turn():
    """ss.point-defense"""
    play = guarded(TURRET, mates=[ace(launcher(), name="Pal", at=(0, 3), basic_speed=6.5)]).roll(Bandit=HIT)
    assert play.go("Pal").shoot().roll(Pal=HIT).check("Bandit").rule == "ss.dodge"


@pytest.mark.parametrize(("formation", "roller"), [("Pack", "Mate"), ("Apart", "Bandit")])
def test_ships_in_formation_cover_each_other(formation, roller):
    """ss.point-defense, ss.formation"""
    mate = bandit(TURRET, name="Mate", at=(10, 2), formation=formation, basic_speed=5)
    play = Fight(ace(launcher()), bandit("other", formation="Pack"), mate).go("Mate")
    assert [ask.ship for ask in play.go("Ace").shoot().roll(Ace=HIT).asks] == [roller]


def test_a_gunner_who_has_fired_is_not_the_one_on_point_defense():
    """ss.point-defense, ss.batteries"""
    crew = [
        {"name": name, "stations": ["gunner"], "gunner": skill} for name, skill in (("Vex", 16), ("Zed", 9))
    ]
    play = Fight(ace(launcher()), bandit(gun(), TURRET, crew=crew)).go("Bandit").shoot(shot("Ace"))
    check = play.roll(Bandit=17).go("Ace").shoot().roll(Ace=HIT).check("Bandit")
    assert (check.rule, check.who, check.target) == ("ss.point-defense", "Zed", 9)


def test_a_critical_failure_in_point_defense_disables_the_weapon():
    """ss.point-defense, ss.beam-attack"""
    assert guarded(TURRET).roll(Bandit=18).broken() == {"front 1": "disabled"}


def dodge(length="20 s", options=None, **foe):
    play = Fight(ace(gunner=20), bandit(**foe), options={"turn_length": length, **(options or {})})
    return play.go("Ace").shoot().roll(Ace=HIT).check("Bandit").target


def test_a_dodge_is_half_piloting_plus_handling_ecm_and_turn_length():
    """ss.dodge"""
    assert [dodge(length) for length in LENGTHS] == [6, 7, 8, 9]
    assert [dodge(central=["ecm"] * count) for count in (1, 3, 4)] == [7, 9, 9]
    assert (dodge(piloting=13), dodge(piloting=13, options={"dodge_rounds_up": False})) == (7, 6)
    assert dodge(sm=10) == 4


def test_a_dodge_avoids_a_hit_but_not_a_critical_one():
    """ss.dodge"""
    assert Fight(ace(), bandit()).go("Ace").shoot().roll(Ace=HIT, Bandit=6).damage() == []
    assert Fight(ace(), bandit()).go("Ace").shoot().roll(Ace=4).damage() == [(1, 1)]


def test_ramming_takes_a_collision_course_and_both_ships_suffer():
    """ss.collision, ss.ballistic-attack: 6d × 3 × the smaller dST × 1 mps."""
    play = Fight(ace(launcher(), hp=1000, thrust=10), bandit("other", hp=2000, thrust=10), far())
    assert "collision course" in play.why_not("Ace", {"shots": {}, "ram": "Bandit"})
    play.win("Collision course", by=10).shoot({"ram": "Bandit"})
    assert (play.check("Ace").skill, play.check("Ace").target) == ("Piloting", 12 + 6 + 1)
    assert play.roll(Ace=HIT).undodged().damage() == [(18_000, 18_000)] * 2
    assert {play["Ace"].condition, play["Bandit"].condition} == {"destroyed"}
