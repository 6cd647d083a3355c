"""Improvised weapons."""

import pytest

from game.rules.spaceships.gunnery import batteries_of
from tests.rules.cinematic.scenes import (
    COLLISION,
    FIXED_DICE,
    RENDEZVOUS,
    VECTOR,
    both_systems,
    scene,
)
from tests.rules.spaceships.fights import (
    DRIFT,
    EVADE,
    HIT,
    NO_DODGE,
    ace,
    armor,
    bandit,
    drive,
    far,
    modifiers,
    shot,
)

pytestmark = FIXED_DICE
PLUME = shot("Bandit", "Fusion torch plume")


def weapons(play):
    return {name: one for name, one in batteries_of(play.battle, play["Ace"]).items() if one.look}


def torch(type="fusion torch", on=True, system="basic", engines=1, others=(), foe=None, **figures):
    """An unarmed SM +9 ship, whose medium battery would be of 300 MJ."""
    rear = [{"system": "engine", "type": type, "count": 1} for _ in range(engines)] + ["fuel tank"]
    ship = ace("cargo", rear=rear, **{"sm": 9, "piloting": 18, "gunner": 20, **figures})
    play = scene("cine.drive-weapon", ship, bandit(hp=9999, **(foe or {})), *others, on=on, system=system)
    play.edit("Ace", **{"crew.0.skills.gunner": figures.get("gunner", 20)})
    return play.relate("Bandit", "Ace", COLLISION) if system == "basic" else play


@pytest.mark.parametrize(
    ("engine", "type", "divisor"),
    [
        ("Antimatter Pion", "particle", 2),
        ("Pion Torch", "particle", 2),
        ("Fusion Torch", "plasma", 0.5),
        ("Antimatter Plasma Torch", "plasma", 0.5),
        ("Fusion Rocket", "plasma", 0.2),
        ("Antimatter Plasma Rocket", "plasma", 0.2),
        ("Super Fusion Torch", "plasma", 1),
        ("Super Antimatter Plasma Torch", "plasma", 1),
        ("Total Conversion Torch", "graser", 10),
        ("Mass Driver", "electromagnetic", 2),
    ],
)
def test_the_engine_table(engine, type, divisor):
    (weapon,) = weapons(torch(engine)).values()
    rating = "16 cm" if engine == "Mass Driver" else "300 MJ"
    assert (weapon.type, weapon.divisor, weapon.rating, weapon.mount, weapon.section) == (
        type,
        divisor,
        rating,
        "fixed",
        "rear",
    )


@pytest.mark.parametrize("keys", [{"type": "ion drive"}, {"on": False}])
def test_other_drives_are_no_weapon(keys):
    assert "has no" in torch(**keys).go("Ace", EVADE).why_not("Ace", PLUME)


@pytest.mark.parametrize(("piloting", "gunner", "skill"), [(18, 20, "Piloting"), (20, 18, "Gunner")])
def test_a_plume_is_fired_at_minus_4_with_the_lower_skill(piloting, gunner, skill):
    play = torch(piloting=piloting, gunner=gunner, engines=2).go("Ace", EVADE)
    assert play.option("Ace", "battery Fusion").odds
    check = play.shoot(PLUME).check("Ace")
    assert (check.skill, check.base, modifiers(check)["A drive, not a gun"], len(play.asks)) == (
        skill,
        18,
        -4,
        1,
    )
    beam = play.roll(Ace=HIT).undodged().cues("beam")[0]
    assert (beam.style, beam.shots) == ("plume", 2)


def test_a_divisor_of_a_half_doubles_armor():
    play = torch(foe={"front": [armor(10), *["other"] * 5]}).go("Ace", EVADE).shoot(PLUME)
    ((rolled, injury),) = play.roll(Ace=HIT).undodged().damage()
    assert (rolled, injury) == (30, 10)


def test_firing_it_is_one_more_task_for_the_pilot_until_his_next_turn():
    play = torch().go("Ace", EVADE).shoot(PLUME)
    assert modifiers(play.check("Ace"))["Multitasking"] == -4
    play.roll(Ace=16).go("Bandit", {"maneuver": "closing", "foe": "Ace"}).roll(Bandit=10)
    assert modifiers(play.check("Ace"))["Multitasking"] == -4


def test_a_blunder_with_it_disables_the_engine():
    assert torch().go("Ace", EVADE).shoot(PLUME).roll(Ace=18).broken("Ace") == {"rear 1": "disabled"}


@pytest.mark.parametrize(
    ("maneuver", "allowed"), [("evasive", True), ("retreat", True), ("hold course", False)]
)
def test_a_plume_takes_evasive_action_or_a_retreat(maneuver, allowed):
    play = torch(maneuver="evasive").go("Ace", {"maneuver": maneuver})
    assert (play.why_not("Ace", PLUME) is None) == allowed


@pytest.mark.parametrize("thrust", [0, 1])
def test_in_tactical_combat_it_takes_a_burn_of_a_hex(thrust):
    play = torch(system="tactical", foe={"at": (-2, 0)}).go("Ace", {"thrust": [thrust, 0]})
    assert (play.why_not("Ace", PLUME) is None) == bool(thrust)


def test_all_engines_fire_at_one_target():
    play = torch(engines=2, others=[bandit(name="Mate", at=(9, 2), basic_speed=2)]).relate(
        "Mate", "Ace", COLLISION
    )
    assert "only one target" in play.go("Ace", EVADE).why_not(
        "Ace", shot("Bandit", "Fusion torch plume", also=["Mate"])
    )


@both_systems
def test_a_mass_driver_fires_cargo(system):
    """A 16 cm shell weighs 0.4³ / 2 tons."""
    order = shot("Bandit", "Mass driver", shots=1)
    play = torch("mass driver", system=system, foe={"at": (-2, 0)}, cargo=1)
    if system == "basic":
        play.go("Ace", EVADE).shoot(order).roll(Ace=16)
    else:
        play.go("Ace", {"thrust": [1, 0]}).gunnery(Ace=order)
    assert play["Ace"].cargo == pytest.approx(1 - 0.032)
    assert "empty" in play.edit("Ace", cargo=0).why_not("Ace", order)


def test_the_smallest_hull_can_have_a_mass_driver():
    assert weapons(torch("mass driver", sm=4))["Mass driver"].rating == "8 cm"


def sailing(on=True, system="basic", rear=None):
    ship = ace({"system": "sail", "thrust": 5}, sm=9, rear=rear or ["other"])
    return scene("cine.lightsail-weapon", ship, bandit(hp=999), on=on, system=system)


SAIL = shot("Bandit", "Lightsail")


def test_an_idle_sail_is_a_medium_heat_ray_turret_with_a_divisor_of_a_tenth():
    play = sailing().go("Ace", DRIFT)
    sail = weapons(play)["Lightsail"]
    assert (sail.type, sail.rating, sail.mount, sail.weapons, sail.divisor) == (
        "heat ray",
        "300 MJ",
        "turret",
        1,
        0.1,
    )
    assert play.shoot(SAIL).roll(Ace=HIT).undodged().cues("beam")[0].style == "sail"
    assert "has no" in sailing(on=False).go("Ace", DRIFT).why_not("Ace", SAIL)


@pytest.mark.parametrize(
    ("system", "rear", "order", "free"),
    [
        ("basic", None, {}, False),
        ("basic", [drive(5)], {"bonus": 1}, True),
        ("basic", [drive(5)], {"bonus": 2}, False),
        ("tactical", None, {}, True),
        ("tactical", None, {"thrust": [1, 0]}, False),
        ("tactical", [drive(1)], {"thrust": [2, 0]}, True),
        ("tactical", [drive(1)], {"thrust": [3, 0]}, False),
    ],
)
def test_a_sail_that_gives_thrust_cannot_fire(system, rear, order, free):
    assert (sailing(system=system, rear=rear).go("Ace", order).why_not("Ace", SAIL) is None) == free


def test_each_sail_is_its_own_turret():
    play = sailing(rear=["sail"]).go("Ace", DRIFT).edit("Ace", shows="central")
    assert len(play.shoot(shot("Bandit", "Lightsail (front 1)", "Lightsail (rear 1)")).asks) == 2


def scanning(type="tactical", on=True, system="basic", **figures):
    ship = ace({"system": "sensor array", "type": type}, **{"sm": 8, "tl": 11, **figures})
    return scene("cine.sensor-weapon", ship, bandit(), on=on, system=system)


@both_systems
def test_a_tl11_sm_8_array_is_a_10_mj_improved_uv_laser(system):
    play = scanning(system=system)
    assert [(w.rating, w.rate, w.type, w.improved, w.mount) for w in weapons(play).values()] == [
        (rating, rate, "uv laser", True, "turret")
        for rating, rate in (("10 MJ", "ordinary"), ("1 MJ", "rapid"), ("100 kJ", "very rapid"))
    ]
    assert "one rate" in play.why_not("Ace", shot("Bandit", "Sensor array", "Sensor array, rapid"))
    assert play.aimed(shot("Bandit", "Sensor array")).rule == "cine.sensor-weapon"
    assert play.roll(Ace=HIT).undodged().cues("beam")[0].style == "array"


@pytest.mark.parametrize(
    ("tl", "type", "improved"),
    [(8, "heat ray", False), (9, "laser", False), (10, "uv laser", False), (12, "uv laser", True)],
)
def test_its_type_goes_by_tech_level(tl, type, improved):
    weapon = weapons(scanning("multipurpose", tl=tl, sm=7))["Sensor array"]
    assert (weapon.type, weapon.improved) == (type, improved)


def test_an_array_stands_point_defense_unless_it_fires():
    """cine.sensor-weapon"""
    assert "Sensor array, very rapid" in scanning().go("Ace").skip()["Ace"].waiting
    fired = scanning().go("Ace").shoot(shot("Bandit", "Sensor array"))
    assert "Sensor array, very rapid" not in fired["Ace"].waiting


@pytest.mark.parametrize("keys", [{"sm": 6}, {"type": "science"}, {"tl": 7}, {"on": False}])
def test_lesser_arrays_are_no_weapon(keys):
    assert weapons(scanning(**keys)) == {}


@pytest.mark.parametrize("spare", [[], ["sensor array"]])
def test_an_array_that_navigates_cannot_fire(spare):
    play = scanning(crew=[{"name": "Quist", "stations": ["navigator"]}], central=spare).go("Ace").roll(Ace=10)
    assert (play.why_not("Ace", shot("Bandit", "Sensor array")) is None) == bool(spare)


def jumping(on=True, course=RENDEZVOUS, system="basic", foe=None, **options):
    ships = ace("stardrive"), bandit(**(foe or {})), far()
    play = scene("cine.stardrive-weapon", *ships, on=on, system=system, options=options)
    return (play.relate("Ace", "Bandit", course) if system == "basic" else play).until("Ace")


@pytest.mark.parametrize(("leaves", "fate"), [("lost", "escaped"), ("destroyed", "dead")])
@both_systems
def test_a_stardrive_at_zero_range_takes_both_ships(system, leaves, fate):
    play = jumping(system=system, foe={"at": (0, 0)}, stardrive_leaves=leaves).take("Ace", "jump")
    assert {(play[id].condition, play[id].crew[0].fate) for id in ("Ace", "Bandit")} == {("destroyed", fate)}
    assert len(play.cues("explosion")) == 2
    play.session.undo()
    assert (play["Ace"].condition, play["Bandit"].condition) == ("working", "working")


@pytest.mark.parametrize(
    ("keys", "works"),
    [
        ({"on": False}, False),
        ({"course": COLLISION}, False),
        ({"system": "tactical", "foe": {"at": (0, 0), "vector": (2, 0)}}, True),
        ({"system": "tactical", "foe": {"at": (0, 0), "vector": (2, 0)}, "hex_miles": 100}, False),
        ({"system": "tactical", "foe": {"at": (0, 0)}, "hex_miles": 100}, True),
        ({"system": "tactical", "foe": {"at": (1, 0)}}, False),
    ],
)
def test_where_a_stardrive_can_do_that(keys, works):
    play = jumping(**keys)
    assert (bool(play.option("Ace", "jump")), not play.why_not("Ace", {"feats": {"jump": "Bandit"}})) == (
        works,
        works,
    )


def test_a_stardrive_needs_power():
    assert jumping().wreck("Ace", "rear core").option("Ace", "jump") is None


def passing(on=True, mps=10, course=COLLISION, scale="close", **figures):
    ships = ace({"system": "cargo", "tons": 150}, **figures), bandit(sm=10, hp=9999, fast_pass=mps)
    play = scene("cine.improvised-missiles", *ships, on=on, options={"scale": scale})
    return play.relate("Bandit", "Ace", course)


@pytest.mark.parametrize(("scale", "bonus"), [("close", 3), ("standard", 0), ("distant", -3)])
@pytest.mark.parametrize(("tons", "needs"), [(1, 8), (10, 9), (100, 10)])
def test_a_drop_is_a_tactics_contest_and_then_3d_against_sm_minus_3(scale, bonus, tons, needs):
    option = passing(scale=scale).option("Ace", f"dump {tons} cargo")
    assert [check.target for check in option.checks] == [12 + bonus, 12, needs]


def test_each_point_of_margin_is_a_2_cm_warhead_to_be_dodged():
    play = passing().take("Ace", "dump 100 cargo").roll(Ace=10, Bandit=10).roll(Ace=7)
    play.roll(Bandit=(NO_DODGE - 2, 3, NO_DODGE - 2))
    # 3d × 10 mps
    assert (play.damage(), play["Ace"].cargo, play.asks) == ([(30, 30)] * 2, 50, ())
    assert [field.kind for field in play.battle.fields.values()] == ["cargo"]


@pytest.mark.parametrize(("timing", "luck"), [(13, ()), (10, (10,))])
def test_a_tie_in_the_contest_or_an_exact_roll_hits_nothing(timing, luck):
    play = passing().take("Ace", "dump 100 cargo").roll(Ace=timing, Bandit=10).roll(Ace=luck)
    assert (play.damage(), play["Ace"].cargo, play.asks) == ([], 50, ())


@pytest.mark.parametrize("keys", [{"on": False}, {"mps": 0}])
def test_nothing_is_dumped_without_a_fast_pass(keys):
    assert passing(**keys).option("Ace", "dump") is None


def test_nothing_is_dumped_beyond_point_blank_range_or_that_is_not_aboard():
    play = passing(course=VECTOR)
    assert "collision course" in play.option("Ace", "dump").warning
    assert "that much" in play.why_not("Ace", {"feats": {"dump": "1000 cargo Bandit"}})
    assert (play.take("Ace", "dump 100").asks, play["Ace"].cargo, play.battle.fields) == ((), None, {})


def test_a_withheld_ship_does_not_tell_how_much_it_dumps():
    play = passing(withheld=True).take("Ace", "dump 100 cargo").roll(Ace=16, Bandit=5)
    assert ["100 tons" in play.known_to(side) for side in ("Blue", "Red")] == [True, False]


def test_in_tactical_combat_it_takes_one_hex_and_two_vectors():
    """12 hexes a turn is 2 mps. The foe flies nose first into it."""

    def crossing(**foe):
        ship = ace(rear=[drive(), {"system": "fuel tank", "tons": 20, "delta_v": 20}])
        return scene("cine.improvised-missiles", ship, bandit(sm=10, **foe), system="tactical").until("Ace")

    assert crossing(at=(1, 0), vector=(-12, 0)).option("Ace", "dump") is None
    assert crossing(at=(0, 0)).take("Ace", "dump 10 fuel")["Ace"].delta_v == 20
    play = crossing(at=(0, 0), vector=(-12, 0)).take("Ace", "dump 10 fuel").roll(Ace=5, Bandit=12).roll(Ace=8)
    assert (play.roll(Bandit=12).damage(), play["Ace"].delta_v) == ([(6, 6)], 10)
    assert " on front " in next(event.text for event in play.events if event.type == "damage")
