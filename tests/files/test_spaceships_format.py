"""Spaceships designs: what is derived, what is typed over, and what is refused."""

import pytest

from game.bundled import ASSETS
from game.files.checking import check_file
from game.files.designs import library
from game.files.reading import BadFile, Fault
from game.files.scenarios import build_scenario

SIZES = range(4, 16)


def battle_of(*ships, rules="spaceships", **keys):
    return build_scenario({"rules": rules, "ships": ships or [{}], **keys}).battle


def fitted(*systems):
    """A section that begins with some systems."""
    return [*systems, *["other"] * (6 - len(systems))]


def built(*front, tables=None, **keys):
    return battle_of({"name": "Ship", "front": fitted(*front), **keys}, tables=tables or {}).ships["Ship"]


def battery(sm=9, tl=10, **keys):
    slots = 3 if keys.get("size") == "spinal" else 1
    return built(*[{"system": "battery", **keys}] * slots, sm=sm, tl=tl).batteries[0]


def refusal(make, *args, **keys):
    with pytest.raises(Fault) as caught:
        make(*args, **keys)
    return str(caught.value)


def test_a_hull_comes_from_its_size():
    ships = [built("armor", sm=sm) for sm in SIZES]
    assert [s.tons for s in ships] == [10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6, 3e6]
    assert [s.hp for s in ships] == [15, 20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
    assert [(s.handling, s.sr) for s in ships] == [(0, 4)] * 3 + [(-1, 5)] * 3 + [(-2, 5)] * 3 + [(-3, 5)] * 3
    assert [s.armor_on("front") for s in ships] == [5, 7, 10, 15, 20, 30, 50, 70, 100, 150, 200, 300]
    assert {(s.ht, len(s.systems)) for s in ships} == {(13, 20)}
    assert {s.tons / s.working("fuel tank")[0].tons for s in ships} == {20}


def test_screens_and_hangars_come_from_its_size():
    ships = [built("force screen", "hangar", sm=sm, tl=11) for sm in SIZES[1:]]
    assert [s.full_screen for s in ships] == [20, 30, 50, 70, 100, 150, 200, 300, 500, 700, 1000]
    assert [s.working("hangar")[0].tons for s in ships] == [1, 3, 10, 30, 100, 300, 1e3, 3e3, 1e4, 3e4, 1e5]
    assert [s.launch_rate for s in ships] == [1, 3, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3]
    assert built("force screen", sm=9, tl=12).full_screen == 150
    assert built({"system": "force screen", "heavy": True}, sm=9, tl=11).full_screen == 200
    assert built(sm=9).launch_rate == 0


@pytest.mark.parametrize(
    ("thrust", "handling"), [(1000, 3), (100, 2), (10, 1), (9, 0), (1, 0), (0.1, -1), (0.01, -2), (0.009, -3)]
)
def test_handling_follows_thrust_unless_it_is_typed(thrust, handling):
    rear = fitted({"system": "engine", "thrust": thrust}, "fuel tank")
    battle = battle_of({"name": "A", "rear": rear}, {"name": "B", "rear": rear, "handling": 2})
    assert [battle.handling(battle.ships[id]) for id in "AB"] == [handling, 2]


@pytest.mark.parametrize(
    ("keys", "figures"),
    [
        ({"sm": 4}, (1, "3 MJ", "3d", "fixed")),
        ({"sm": 5}, (1, "10 MJ", "4d", "fixed")),
        ({"size": "spinal"}, (1, "3 GJ", "3d×10", "fixed")),
        ({"size": "medium"}, (3, "300 MJ", "3d×5", "turret")),
        ({"size": "secondary"}, (10, "100 MJ", "2d×5", "turret")),
        ({"size": "tertiary", "mount": "fixed"}, (30, "30 MJ", "6d", "fixed")),
        ({"rate": "rapid"}, (1, "100 MJ", "2d×5", "fixed")),
        ({"rate": "very rapid"}, (1, "10 MJ", "4d", "fixed")),
        ({"beam": "plasma"}, (1, "1 GJ", "4d×10", "fixed")),
        ({"beam": "graviton"}, (1, "1 GJ", "2d×5", "fixed")),
        ({"beam": "tractor"}, (1, "1 GJ", "", "fixed")),
        ({"sm": 5, "gun": "conventional"}, (1, "10 cm", "3d×5", "fixed")),
        ({"sm": 11, "missile": "standard"}, (1, "56 cm", "6d×14", "fixed")),
        ({"missile": "standard", "nuke": "2.5 Mt"}, (1, "40 cm 2.5 mt", "8d×5000", "fixed")),
    ],
)
def test_a_battery_comes_from_its_hull_and_size(keys, figures):
    gun = battery(**keys)
    assert (gun.weapons, gun.rating, gun.damage.replace(",", ""), gun.mount) == figures


@pytest.mark.parametrize(
    ("keys", "figures"),
    [
        ({"beam": "x-ray laser"}, (0, 1, 5, 6, None)),
        ({"beam": "plasma", "sm": 5}, (-6, 2, 2, 2, None)),
        ({"gun": "electromagnetic", "sm": 7}, (-7, 3, 2, 3, 10)),
        ({"gun": "conventional", "sm": 8}, (-8, 5, 2, 2, 10)),
        ({"missile": "standard", "sm": 7, "tl": 9}, (1, 1, 2, 4, 10)),
        ({"missile": "standard", "size": "medium", "shots": 4}, (3, 1, 2, 5, 12)),
    ],
)
def test_a_weapon_comes_from_its_type(keys, figures):
    gun = battery(**keys)
    assert (gun.accuracy, gun.recoil, gun.divisor, gun.reach, gun.ammo) == figures


def test_only_antimatter_is_volatile_unless_marked():
    tamed = {"system": "reactor", "type": "antimatter", "volatile": False}
    ship = built("Antimatter reactor", "fusion reactor", tamed, {"system": "cargo", "volatile": True})
    assert [system.volatile for system in ship.systems[:5]] == [True, False, False, True, False]


def test_batteries_that_share_a_name_stay_apart():
    spine = {"system": "battery", "size": "spinal", "name": "Gun"}
    ship = built(spine, "spinal battery", "spinal battery", {"system": "battery", "name": "Gun"})
    assert [(one.name, one.size) for one in ship.batteries] == [("Gun", "spinal"), ("Gun (front 4)", "major")]


def test_any_derived_figure_can_be_typed_over():
    systems = [{"system": "armor", "ddr": 9}, {"system": "force screen", "ddr": 44}]
    ship = built(*systems, {"system": "hangar", "tons": 8}, hp=77, ht=11, sr=2, tons=45, launch_rate=6)
    assert (ship.hp, ship.ht, ship.sr, ship.tons, ship.launch_rate) == (77, 11, 2, 45, 6)
    assert (ship.armor_on("front"), ship.full_screen, ship.working("hangar")[0].tons) == (9, 44, 8)
    gun = battery(damage="5D x 3 (10)", accuracy="−2")
    assert (gun.damage, gun.divisor, gun.accuracy) == ("5d×3", 10, -2)


def gun(**keys):
    return {"system": "battery", **keys}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"front": ["armor"] * 5}, "front 6: a section has six slots, and this one lists 5"),
        ({"rear": ["armor", {"system": "cargo", "count": 6}]}, "rear 7: a section has six slots"),
        ({"core": {"front": "control room"}}, "core: it holds two systems, in different sections"),
        ({"core": {"front": "control room", "rear": "armor"}}, "rear core: a core slot holds one system"),
        (
            {"sm": 4, "front": fitted("armor", "medium battery")},
            "front 2: a medium battery needs a hull of SM +5",
        ),
        (
            {"sm": 5, "front": fitted("secondary battery")},
            "front 1: a secondary battery needs a hull of SM +6",
        ),
        ({"sm": 6, "rear": fitted("tertiary battery")}, "rear 1: a tertiary battery needs a hull of SM +7"),
        ({"sm": 4, "central": fitted("hangar")}, "central 1: a hangar needs a hull of SM +5"),
        ({"tl": 10, "front": fitted("force screen")}, "front 1: a force screen needs TL11"),
        ({"front": fitted("spinal battery")}, "front 1: a spinal battery takes exactly three systems, not 1"),
        ({"front": fitted(*[gun(size="spinal", mount="turret")] * 3)}, "front 1: a spinal battery is fixed"),
        (
            {"front": fitted(*(gun(size="spinal", beam=beam) for beam in ("laser", "graser", "laser")))},
            "front 2: a spinal battery is one weapon, and its systems differ in “beam”",
        ),
        (
            {"front": fitted("major battery"), "core": {"front": "control room", "rear": "cargo"}},
            "front 1: its Major laser is a high-energy system, and the ship has no reactor",
        ),
        ({"front": fitted(gun(beam="laser", gun="grav"))}, "front 1: a battery holds one of"),
        ({"front": fitted(gun(shots=3))}, "front 1: a beam has no shots"),
        ({"front": fitted(gun(gun="grav", rate="rapid"))}, "front 1: only a beam can be rapid"),
        ({"front": fitted(gun(beam="lazer"))}, "front 1: there is no beam “lazer”. Did you mean “laser”?"),
        ({"front": fitted({"system": "armor", "thrust": 2})}, "front 1: “thrust” means nothing for armor"),
        ({"front": fitted("armor", "galley")}, "front 2, system: “galley” is not one of armor"),
        ({"sm": 16}, "sm: should be less than or equal to 15"),
        ({"tl": "high"}, "tl: should be a whole number"),
    ],
)
def test_a_broken_rule_is_refused_with_the_slot_and_the_reason(keys, words):
    message = refusal(battle_of, {"name": "Tub", **keys})
    assert "Tub" in message
    assert words in message


def test_a_table_or_one_of_its_rows_can_be_replaced():
    tables = {"HP": [9] * 12, "beams": {"Maser": [-1, 2, 3, "heavy", 0, []]}, "materials": {"exotic": 0}}
    ship = built("exotic armor", gun(beam="maser"), gun(beam="graser"), tables=tables)
    assert (ship.hp, ship.armor_on("front")) == (9, 7)
    assert [(one.damage, one.divisor) for one in ship.batteries] == [("8d", 3), ("4d", 10)]
    assert built().hp == 20


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"armour": []}, "Did you mean “armor”?"),
        ({"hp": [1, 2]}, "tables, hp"),
        ({"nukes": {"1 kt": "lots"}}, "tables, nukes"),
        ({"batteries": {"major": [1, -40, 4]}}, "front 1: a major battery on this hull is off the table"),
    ],
)
def test_a_bad_table_is_refused(tables, words):
    assert words in refusal(built, "major battery", tables=tables)


CARRIER = {"name": "Nest", "design": "rookery", "side": "Blue", "at": [3, 1]}


def brood(**keys):
    return {"name": "Egg", "design": "tercel", "side": "Blue", "aboard": "nest", **keys}


def test_craft_start_in_a_hangar_until_it_is_full():
    battle = battle_of(CARRIER, brood(count=20))
    craft = battle.hangar_of(battle.ships["Nest"])
    assert (len(craft), {ship.at for ship in craft}, battle.ships["Nest"].carries) == (20, {(3, 1)}, True)
    assert "Nest’s hangars hold only 600 tons" in refusal(battle_of, CARRIER, brood(count=21))


@pytest.mark.parametrize("keys", [{"aboard": "Nets"}, {"side": "Red"}, {"aboard": "Egg"}])
def test_a_carrier_must_be_a_friend_with_a_hangar(keys):
    assert "ship “Egg”, aboard: its side has no ship with a hangar" in refusal(
        battle_of, CARRIER, brood(**keys)
    )


def test_a_formation_can_join_a_squadron_to_another_ship():
    battle = battle_of({**CARRIER, "formation": "Van"}, brood(aboard=None, count=2, formation="Van"))
    assert {ship.squadron for ship in battle.ships.values()} == {"Van"}


@pytest.mark.parametrize(
    ("thrust", "lengths"),
    [
        (0.01, ["10 min", "10 min", "10 min"]),
        (0.05, ["3 min", "10 min", "10 min"]),
        (0.5, ["1 min", "3 min", "10 min"]),
        (10, ["20 s", "1 min", "3 min"]),
        (50, ["20 s", "20 s", "1 min"]),
        (500, ["20 s", "20 s", "20 s"]),
    ],
)
def test_the_turn_length_is_suggested_by_the_typical_ship(thrust, lengths):
    """ss.turn"""
    ships = [{"rear": fitted({"system": "engine", "thrust": g}, "fuel tank")} for g in (thrust, thrust, 9000)]
    battles = [battle_of(*ships, options={"scale": scale}) for scale in ("close", "standard", "distant")]
    assert [battle.settings.turn_length for battle in battles] == lengths


@pytest.mark.parametrize("rules", ["spaceships", "spaceships-tactical"])
@pytest.mark.parametrize(
    ("typed", "length"),
    [("20s", "20 s"), ("20 Seconds", "20 s"), ("60 s", "1 min"), ("1 minute", "1 min"), ("10-min", "10 min")],
)
def test_a_turn_length_can_be_spelled_out(rules, typed, length):
    assert battle_of(rules=rules, options={"Turn Length": typed}).settings.turn_length == length


def test_a_hex_size_can_be_spelled_out():
    sizes = [1000, 1000.0, "1000", "1,000 mi", "1000 Miles"]
    battles = [battle_of(rules="spaceships-tactical", options={"hex_miles": size}) for size in sizes]
    assert {battle.settings.hex_miles for battle in battles} == {1000}


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"options": {"turn_length": "2 min"}}, "“2 min” is not one of 20 s, 1 min, 3 min, 10 min"),
        ({"options": {"turn_length": 20}}, "“20” is not one of 20 s"),
        ({"options": {"hex_miles": "10 km"}}, "hex_miles is one of 10, 100, 1000, 10000, not “10 km”"),
        ({"ships": [{"vector": [1.5, 0]}]}, "vector: on hexes it is of whole hexes"),
    ],
)
def test_a_scale_that_does_not_exist_is_refused(keys, words):
    assert words in refusal(battle_of, rules="spaceships-tactical", **keys)


def test_a_design_reads_the_same_as_people_type_it():
    clean = built({"system": "engine", "thrust": 2}, gun(beam="uv laser", size="medium"), "ecm", sm=5)
    typed = built({"System": "Engine", "Thrust": "2 G"}, gun(Beam="UV  Laser", SIZE="Medium"), "ECM", SM="+5")
    assert typed == clean


@pytest.mark.parametrize("id", library("spaceships"))
def test_a_stock_design_is_sound_and_ready_for_the_library(id):
    design = library("spaceships")[id]
    assert {"name", "about", "class", "hull"} <= design.keys()
    assert check_file(ASSETS / "designs" / "spaceships" / f"{id}.toml") == f"the design “{design['name']}”"
    (ship,) = battle_of({"design": id}, rules="spaceships-tactical").ships.values()
    assert (ship.armed, ship.controlled, ship.thrust > 0) == (design["class"] != "civilian", True, True)


def test_check_names_the_file_and_the_slot_of_a_bad_design(tmp_path):
    path = tmp_path / "tub.toml"
    path.write_text('rules = "spaceships-tactical"\ndesign = "rookery"\nsm = 4\n')
    with pytest.raises(BadFile, match=r"tub\.toml: .*front 3: a hangar needs a hull of SM \+5"):
        check_file(path)


def test_a_ship_can_start_damaged_and_short_of_fuel():
    def started(**keys):
        ships = [{"design": "tercel", **keys}]
        (one,) = build_scenario({"rules": "spaceships", "ships": ships}).battle.ships.values()
        return one.hit_points, one.delta_v

    assert [started(), started(injury=25, fuel="5"), started(fuel=0)] == [(20, 20), (-5, 5), (20, 0)]
    with pytest.raises(Fault, match=r"injury.*at most 119"):
        started(injury=120)
    with pytest.raises(Fault, match=r"fuel.*only 20 mps"):
        started(fuel=21)
