"""Designs, and the figures that follow from them."""

import pytest

from game.files.reading import Fault
from tests.rules.spaceships.fights import Fight, ace, bandit, battery, drive, launcher, modifiers, shot
from tests.tables import scenario

SMS = range(4, 16)


def battle(*front, **figures):
    return scenario(ace(*front, **figures), bandit(), rules="spaceships")


def built(*front, **figures):
    return battle(*front, **figures).ships["Ace"]


def weapon(sm=6, tl=10, **figures):
    spine = [battery(**figures)] * (3 if figures.get("size") == "spinal" else 1)
    return built(*spine, sm=sm, tl=tl).batteries[0]


def test_a_hulls_figures_follow_from_its_size():
    """ss.hull"""
    ships = [built("armor", "cargo", "fuel tank", sm=sm) for sm in SMS]
    assert [s.tons for s in ships] == [10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6]
    assert [s.hp for s in ships] == [15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
    assert [(s.handling, s.sr) for s in ships] == [(0, 4)] * 3 + [(h, 5) for h in (-1, -2, -3) for _ in "123"]
    assert [s.armor_on("front") for s in ships] == [5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300]
    assert {
        (s.ht, len(s.systems), s.tons / s.systems[1].tons, s.tons / s.systems[2].tons) for s in ships
    } == {(13, 20, 20, 20)}


def test_screens_and_hangars_follow_from_its_size():
    """ss.hull"""
    ships = [built("force screen", "hangar", sm=sm, tl=11) for sm in SMS[1:]]
    assert [s.full_screen for s in ships] == [20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
    assert [s.systems[1].tons for s in ships] == [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5]
    assert [s.launch_rate for s in ships] == [1, 3, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3]
    assert built("force screen", sm=8, tl=12).full_screen == 100
    assert built({"system": "force screen", "heavy": True}, sm=8, tl=11).full_screen == 140


@pytest.mark.parametrize(
    ("material", "sm", "streamlined", "ddr"),
    [
        ("light alloy", 9, False, 10),
        ("metallic laminate", 9, False, 15),
        ("advanced laminate", 9, False, 20),
        ("diamondoid", 9, False, 50),
        ("exotic", 9, False, 70),
        ("exotic", 9, True, 50),
        ("light alloy", 4, False, 1.5),
        ("light alloy", 4, True, 1),
        ("exotic", 15, False, 700),
    ],
)
def test_other_armor_is_read_in_columns_from_nanocomposite(material, sm, streamlined, ddr):
    """ss.hull"""
    ship = built(f"{material} armor", sm=sm, streamlined=streamlined)
    assert (ship.systems[0].ddr, ship.armor_on("front")) == (ddr, int(ddr))


@pytest.mark.parametrize(
    ("thrust", "handling"),
    [(1000, 3), (999, 2), (100, 2), (10, 1), (1, 0), (0.1, -1), (0.01, -2), (0.009, -3)],
)
def test_handling_changes_with_the_best_acceleration(thrust, handling):
    """ss.hull, ss.dodge"""
    play = Fight(ace(), bandit(rear=[drive(thrust / 2)] * 2)).go("Ace").shoot().roll(Ace=8)
    assert play.check("Bandit").target == 6 + handling


def test_a_derived_figure_can_be_typed_over():
    """ss.hull"""
    play = Fight(ace(), bandit(hp=44, ht=9, handling=2, thrust=100)).go("Ace").shoot().roll(Ace=8)
    assert (play["Bandit"].hp, play["Bandit"].ht, modifiers(play.check("Bandit"))) == (44, 9, {"Handling": 2})


def test_a_scenario_can_correct_a_table():
    """ss.hull"""
    play = Fight(ace(), bandit(), tables={"band_modifiers": [20, 0, -4, -5, -12, -16]})
    assert play.aimed().target == 15


NO_REACTOR = {"core": {"front": "control room", "rear": "cargo"}}


@pytest.mark.parametrize(
    ("front", "figures", "slot", "reason"),
    [
        (["other"] * 7, {}, "front 7", "six slots"),
        ([], {"core": {"front": "control room"}}, "core", "different sections"),
        ([], {"core": {"front": "control room", "rear": "armor"}}, "rear core", "not armor"),
        (["other", "medium battery"], {"sm": 4}, "front 2", "SM +5"),
        (["secondary battery"], {"sm": 5}, "front 1", "SM +6"),
        ([], {"central": ["other", "tertiary battery"]}, "central 2", "SM +7"),
        (["spinal battery"] * 2, {}, "front 1", "three systems"),
        ([battery(size="spinal", mount="turret")] * 3, {}, "front 1", "fixed"),
        (["hangar"], {"sm": 4}, "front 1", "SM +5"),
        (["force screen"], {"tl": 10}, "front 1", "TL11"),
        (["force screen"], {"tl": 11, "sm": 4}, "front 1", "SM +5"),
        (["other", battery()], NO_REACTOR, "front 2", "no reactor"),
        (["stardrive"], NO_REACTOR, "front 1", "no reactor"),
        ([battery(beam="lazer")], {}, "front 1", "laser"),
        ([launcher(rate="rapid")], {}, "front 1", "only a beam"),
        (["other", "other", "balsa armor"], {}, "front 3", "balsa"),
    ],
)
def test_a_design_that_breaks_a_rule_is_refused_with_the_slot_and_the_reason(front, figures, slot, reason):
    """ss.hull, ss.batteries"""
    with pytest.raises(Fault) as refusal:
        built(*front, **figures)
    assert slot in str(refusal.value) and reason in str(refusal.value)


@pytest.mark.parametrize(
    ("size", "sm", "weapons", "output"),
    [
        ("spinal", 4, 1, "10 MJ"),
        ("major", 4, 1, "3 MJ"),
        ("major", 5, 1, "10 MJ"),
        ("medium", 5, 3, "3 MJ"),
        ("secondary", 6, 10, "3 MJ"),
        ("tertiary", 7, 30, "3 MJ"),
        ("tertiary", 12, 30, "1 GJ"),
        ("spinal", 15, 1, "3 TJ"),
    ],
)
def test_a_batterys_size_gives_its_weapons_and_their_output(size, sm, weapons, output):
    """ss.batteries"""
    assert (weapon(sm, size=size).weapons, weapon(sm, size=size).rating) == (weapons, output)


def test_dice_and_calibers_go_by_output():
    """ss.beams"""

    def column(figure, **figures):
        return " ".join(f"{getattr(weapon(sm, **figures), figure)}".removesuffix(".0") for sm in SMS)

    assert column("damage") == "3d 4d 6d 2d×5 3d×5 4d×5 3d×10 4d×10 6d×10 2d×50 3d×50 2d×100"
    heavy = "6d 8d 6d×2 4d×5 3d×10 4d×10 6d×10 8d×10 6d×20 2d×100 3d×100 4d×100"
    assert column("damage", beam="plasma") == heavy
    assert column("damage", rate="very rapid").startswith("1d-2 1d 1d+2 2d 3d")
    assert column("damage", rate="rapid").startswith("1d+2 2d 3d")
    assert column("reach", beam="plasma") == "2 2 2 3 3 3 4 4 4 5 5 5"
    assert column("cm", gun="grav") == "8 10 12 14 16 20 24 28 32 40 48 56"
    assert column("cm", missile="standard") == "16 20 24 28 32 40 48 56 64 80 96 112"
    assert column("damage", gun="grav").startswith("6d×2 3d×5 6d×3 3d×7 6d×4 6d×5 6d×6")


@pytest.mark.parametrize(
    ("beam", "figures"),
    [
        ("heat ray", (0, 1, 1, "6d", 2, "")),
        ("laser", (0, 1, 2, "6d", 2, "")),
        ("uv laser", (0, 1, 2, "6d", 3, "")),
        ("x-ray laser", (0, 1, 5, "6d", 3, "surge")),
        ("graser", (0, 1, 10, "6d", 3, "surge")),
        ("particle", (-3, 1, 5, "6d", 1, "surge radiation")),
        ("antiparticle", (-3, 1, 3, "6d×2", 1, "surge radiation explosive")),
        ("ghost particle", (-3, 1, 0, "6d", 1, "explosive")),
        ("plasma", (-6, 2, 2, "6d×2", 0, "explosive")),
        ("graviton", (0, 1, 0, "3d", 1, "")),
        ("tractor", (0, 1, 1, "", 1, "tractor")),
        ("conversion", (0, 1, 10, "6d", 2, "corrosion")),
        ("disintegrator", (0, 1, 0, "6d", 2, "corrosion")),
    ],
)
def test_each_kind_of_beam_at_30_megajoules(beam, figures):
    """ss.beams"""
    one = weapon(beam=beam)
    assert (one.accuracy, one.recoil, one.divisor, one.damage, one.reach - 2, " ".join(one.labels)) == figures


@pytest.mark.parametrize(
    ("figures", "accuracy", "recoil"),
    [
        ({"gun": "conventional", "sm": 7}, -9, 4),
        ({"gun": "conventional", "sm": 8}, -8, 5),
        ({"gun": "electromagnetic", "sm": 7}, -7, 3),
        ({"gun": "electromagnetic", "sm": 8}, -6, 4),
        ({"gun": "grav"}, -5, 2),
        ({"missile": "standard", "sm": 7, "tl": 9}, 1, 1),
        ({"missile": "standard", "sm": 8, "tl": 9}, 2, 1),
    ],
)
def test_guns_and_missiles_go_by_caliber(figures, accuracy, recoil):
    """ss.ballistic-attack"""
    one = weapon(**figures)
    assert (one.accuracy, one.recoil, one.ammo) == (accuracy, recoil, 10)


@pytest.mark.parametrize(
    ("figures", "shots"),
    [
        ({}, [1, 3, 10, 30]),
        ({"improved": True}, [2, 6, 20, 60]),
        ({"rate": "rapid"}, [10, 30, 100, 300]),
        ({"rate": "very rapid"}, [100, 300, 1000, 3000]),
    ],
)
def test_shots_go_by_rate_and_turn_length(figures, shots):
    """ss.beams"""
    for length, count in zip(("20 s", "1 min", "3 min", "10 min"), shots, strict=True):
        play = Fight(ace(battery(**figures), sm=9), bandit(), options={"turn_length": length})
        assert play.go("Ace").shoot(shot()).roll(Ace=8).battle.strikes[0].shots == count
