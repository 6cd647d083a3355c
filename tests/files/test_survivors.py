"""Ships come into the next scenario as they left the last."""

import math
import tomllib

import pytest
from PIL import Image, ImageDraw

from game.engine.battle import Battle
from game.engine.ship import Seat
from game.files.designs import library
from game.files.fleets import new_ships
from game.files.formats import FORMATS
from game.files.reading import Fault
from game.files.scenarios import build_scenario, bundled_paths, read_scenario
from game.files.survivors import survivor_files, survivors
from game.files.writing import as_toml, write_toml
from game.space.hulls import outline, picture_of
from tests.tables import bot_play

# What a lull ends. Every other field must come through, so a new one fails here until it is given a side.
PASSING = {
    *("id", "at", "came_from", "facing", "perch", "scars", "modifiers", "bot_turn", "condition", "crew"),
    *("quarry", "position", "locks", "sure_hit_on", "holds_fire", "fired_at", "flew_against", "damage"),
    *("spent", "stance", "all_out", "opponent", "advantage", "shaken", "denied", "lucky_break"),
    *(
        "running",
        "terrain_turn",
        "adrift",
        "reinforced",
        "duties",
        "busy",
        "motivated",
        "navigated",
        "outwitted",
    ),
    *("waiting", "posted", "launch_credit", "carries", "maneuver", "bonus", "shows", "approach"),
    *("formation", "ambushed", "fast_pass", "escaping", "vector", "built_up", "glow", "feats"),
}


def lasting(ship, rules):
    data = ship.model_dump(exclude=PASSING)
    data["disabled"] = ship.condition == "disabled"
    if rules == "socs":
        data["disabled"] |= ship.state("Ship").out
        data["out"] = {name for name, state in ship.damage.items() if state.out} - {"Ship"}
        data["lost"] = {name for name, state in ship.damage.items() if state.lost}
        data["weapons"] = [gun.but(target=None, sustained=0) for gun in ship.weapons]
        data["screens"] = [(one.strength, one.level if one.level == 8 else 0) for one in ship.screens]
    if rules.startswith("spaceships"):
        data["cloak"] = ship.cloak != "none"
        data["systems"] = [one.but(fuel=0) for one in ship.systems]
        data["fuel"] = pytest.approx([one.fuel for one in ship.systems], abs=1e-3)
        data["cargo"] = pytest.approx(ship.cargo, abs=1e-3)
    return data


def carried(battle, folder=None) -> Battle:
    """By way of real TOML."""
    data = survivors(battle, battle.sides)
    if folder is None:
        return build_scenario(tomllib.loads(as_toml(data))).battle
    for name, content in survivor_files(battle, battle.sides).items():
        (folder / name).write_bytes(content)
    write_toml(folder / "next.toml", data)
    return read_scenario(folder / "next.toml").battle


def assert_carried(battle, folder=None):
    left = {
        ship.name: ship
        for ship in battle.ships.values()
        if ship.condition in ("working", "disabled", "withdrawn", "docked")
        and not getattr(ship, "ejected", 0)
    }
    if not left:
        return None
    after = carried(battle, folder)
    escaped = {one.name for ship in battle.ships.values() for one in ship.crew if one.fate == "escaped"}
    boats = {f"{name}’s lifeboat" for name in escaped}
    assert after.ships.keys() - battle.reinforcements.keys() - boats == left.keys()
    assert (after.rules, after.grid, after.party) == (battle.rules, battle.grid, battle.party)
    assert (after.settings, after.sides) == (battle.settings, battle.sides)
    for name, was in left.items():
        now = after.ships[name]
        before = lasting(was, battle.rules)
        plain = {key: getattr(value, "expected", value) for key, value in lasting(now, battle.rules).items()}
        assert plain == before, name
        living = {one.name: one.but(luck_spent=False) for one in was.crew if one.fate == "aboard"}
        manned = {one.name: one for one in now.crew}
        if len(living) == len(was.crew):
            assert manned == living
        # Otherwise the empty stations are filled, by plain crew or by the pilot.
        assert all(manned[who].but(stations=one.stations) == one for who, one in living.items())
        assert {one.name for one in now.crew if one.named} <= living.keys()
    return after


def battle_of(rules, *ships, **keys):
    tables = [{"name": "Ours", "side": "Blue", **ship} for ship in ships]
    return build_scenario({"rules": rules, "ships": tables, **keys}).battle


def table_of(battle, name="Ours"):
    return next(one for one in survivors(battle, battle.sides)["ships"] if one["name"] == name)


@pytest.mark.parametrize("id", bundled_paths())
def test_a_bundled_scenarios_ships_come_through_some_turns_of_play(id):
    battle = read_scenario(bundled_paths()[id]).battle
    assert_carried(battle)
    for seed in range(3) if len(battle.ships) < 12 else [0]:
        assert_carried(bot_play(battle.but(seed=seed), 3 + 2 * seed)[0])


@pytest.mark.parametrize("rules", ["socs", "psi-wars", "spaceships"])
def test_an_unharmed_stock_ship_is_just_its_design(rules):
    for id in library(rules):
        assert table_of(battle_of(rules, {"design": id})) == {"name": "Ours", "design": id, "side": "Blue"}


@pytest.mark.parametrize("rules", ["socs", "psi-wars", "spaceships"])
def test_a_ship_that_is_like_no_design_is_written_in_full(rules):
    for id, design in library(rules).items():
        battle = battle_of(rules, {"design": id, "hull": "planet" if design["hull"] != "planet" else "pod"})
        assert "design" not in table_of(battle)
        assert_carried(battle)


def test_socs_keeps_black_screens_and_lost_locations_and_lets_the_rest_pass():
    guns = [{"name": "Primary", "count": 2}]
    battle = battle_of("socs", {"class": "line", "screens": [10, 30], "weapons": guns})
    ship = battle.ships["Ours"]
    ship = ship.but(screens=(ship.screens[0].but(level=8), ship.screens[1].but(level=7)))
    ship = ship.with_state("Engines", out=True, overridden=True).with_state("Primary 2", lost=True)
    ship = ship.with_state("Bridge", burning="old", stunned=True).with_state("Primary 1", jammed=True)
    table = table_of(battle.with_ships(ship))
    assert table["screen_levels"] == ["black", "none"]
    assert (table["knocked_out"], table["destroyed"]) == (["Engines"], ["Primary 2"])
    after = carried(battle.with_ships(ship)).ships["Ours"]
    assert [name for name in after.locations if not after.works(name)] == ["Primary 2", "Engines"]
    assert [screen.level for screen in after.screens] == [8, 0]


def test_psi_wars_keeps_injury_wounds_and_ammunition():
    guns = [{"name": "Rack", "kind": "missile", "range": "25 mi"}]
    worn = {"injury": "1,200", "wounds": {"ENGINES": 900}, "knocked_out": "engines", "ammo": {"rack": 0}}
    battle = battle_of("psi-wars", {"class": "capital", "screen": 500, "weapons": guns, **worn})
    ship = assert_carried(battle.with_ships(battle.ships["Ours"].but(spent=300))).ships["Ours"]
    assert (ship.hit_points, ship.wounds, ship.speed) == (5800, {"Engines": 900}, 0)
    assert (ship.weapon("Rack").ammo, ship.screen_left) == (0, 500)


def test_spaceships_keeps_broken_systems_uneven_tanks_and_ammunition():
    worn = {
        "injury": 250,
        "knocked_out": ["Rear 5"],
        "destroyed": ["front 4", "rear core"],
        "fuel": 10,
        "tanks": {"rear 5": 4},
        "ammo": {"missiles": 7},
        "weapons_lost": {"Missiles": 1},
        "doomed": 2,
    }
    ship = assert_carried(battle_of("spaceships-tactical", {"design": "bombard", **worn})).ships["Ours"]
    assert (ship.hit_points, ship.delta_v, ship.mended.delta_v, ship.powered) == (-150, 7.5, 11.5, False)
    assert (ship.battery("Missiles").ammo, ship.mounts(ship.battery("Missiles"))) == (7, 2)


def test_craft_stay_aboard_a_carrier_whose_hangars_are_disabled():
    battle = battle_of(
        "spaceships", {"design": "rookery"}, {"name": "Chick", "design": "mayfly", "aboard": "Ours"}
    )
    carrier = battle.ships["Ours"]
    for hangar in carrier.working("hangar"):
        carrier = carrier.with_system(hangar, state="disabled")
    assert assert_carried(battle.with_ships(carrier)).ships["Chick"].condition == "docked"


@pytest.mark.parametrize(
    ("rules", "keys", "message"),
    [
        ("socs", {"class": "line", "knocked_out": "Engin"}, "no location “Engin”. Did you mean “Engines”"),
        ("socs", {"screens": 10, "screen_levels": "blak"}, "Did you mean “black”"),
        ("socs", {"screens": 10, "screen_levels": 9}, "no level “9”"),
        ("socs", {"screen_levels": 1}, "more of them than screens"),
        ("psi-wars", {"ammo": {"Rack": 1}}, "no weapon “Rack”"),
        ("psi-wars", {"injury": 600}, "at most 599"),
        ("spaceships", {"destroyed": "front 7"}, "no slot “front 7”"),
        ("spaceships", {"tanks": {"front 1": 1}}, "no tank in “front 1”"),
        ("spaceships", {"design": "bombard", "weapons_lost": {"Missiles": 4}}, "has only 3"),
        ("spaceships", {"design": "bombard", "ammo": {"Turret": 4}}, "no gun or launcher “Turret”"),
    ],
)
def test_damage_that_a_ship_cannot_have_is_refused(rules, keys, message):
    with pytest.raises(Fault, match=message):
        battle_of(rules, keys)


def test_only_the_chosen_sides_living_and_free_come():
    people = [{"name": "Asha", "piloting": 15}, {"name": "Brel"}, {"name": "Cato"}]
    battle = battle_of(
        "socs",
        {"class": "line", "crew": people},
        {"name": "Wing", "count": 5},
        {"name": "Late", "arrives": 9},
        {"name": "Theirs", "side": "Red"},
        sides=[{"name": "Blue", "allies": ["Red"]}],
    )
    ours = battle.ships["Ours"]
    fates = ("aboard", "dead", "escaped")
    crew = tuple(one.but(fate=fate) for one, fate in zip(ours.crew, fates, strict=True))
    ends = ("withdrawn", "disabled", "destroyed", "surrendered", "removed")
    wing = [battle.ships[f"Wing {n}"].but(condition=end) for n, end in enumerate(ends, 1)]
    data = survivors(battle.with_ships(ours.but(crew=crew), *wing), ["Blue"])
    after = build_scenario(data).battle
    conditions = {name: ship.condition for name, ship in after.ships.items()}
    assert conditions.pop("Cato’s lifeboat") == "working"
    assert conditions == {"Late": "working", "Ours": "working", "Wing 1": "working", "Wing 2": "disabled"}
    assert [one.name for one in after.ships["Ours"].crew] == ["Asha", "Gunner", "Engineer"]
    cato = after.ships["Cato’s lifeboat"].at_station("pilot")
    assert (list(after.sides), cato.name, cato.skills) == (["Blue"], "Cato", ours.crew[2].skills)
    assert not any("at" in table for table in data["ships"])


def test_a_whole_squadron_is_one_table_and_a_mauled_one_still_flies_together():
    battle = battle_of("psi-wars", {"name": "Wing", "design": "gadfly", "count": 12})
    assert survivors(battle, ["Blue"])["ships"] == [
        {"name": "Wing", "count": 12, "design": "gadfly", "side": "Blue"}
    ]
    after = assert_carried(battle.with_ships(battle.ships["Wing 3"].but(injury=5)))
    assert {ship.squadron for ship in after.ships.values()} == {"Wing"}


@pytest.mark.parametrize("rules", FORMATS)
def test_what_the_gm_has_edited_or_added_comes_too(rules):
    design = {"psi-wars": "jackdaw", "socs": "paladin", "none": "paladin"}.get(rules, "bombard")
    battle = battle_of(rules, {"design": design, "color": "gold", "temper": "reckless", "notes": "A\nspy"})
    ship = battle.ships["Ours"]
    *others, last = ship.crew
    last = last.but(skills={**last.skills, "gunner": 17}, traits=("luck",), seat=Seat(by="gm", dice="real"))
    ship = ship.but(crew=(*others, last), length=3.3, markers=("Boarded",), seat=Seat(by="bot"), hidden=True)
    if rules == "socs":
        ship = ship.with_weapon(ship.weapons[0].name, firepower="stark", accuracy=-2).but(mr=3, move=2.5)
    elif rules == "psi-wars":
        ship = ship.but(weapons=(ship.weapons[0].but(damage="3d+1", ammo=4), *ship.weapons[1:]), hp=77)
    elif rules == "none":
        ship = ship.but(screens=(3, 8, 0))
    else:
        ship = ship.with_system(ship.systems[0], ddr=33).with_system(ship.working("engine")[0], thrust=40)
        ship = ship.with_battery("Turret", damage="9d", divisor=0, accuracy=4).but(hp=77, handling=2)
    (added,) = new_ships(battle, {"name": "Added", "design": design, "side": "Blue"})
    assert_carried(battle.with_ships(ship, added))
    assert table_of(battle.with_ships(ship))["design"] == design


def test_two_ships_that_the_gm_has_named_alike_both_come():
    battle = battle_of("socs", {}, {"name": "Other", "mr": 2})
    after = carried(battle.with_ships(battle.ships["Other"].but(name="Ours")))
    assert sorted(ship.mr for ship in after.ships.values()) == [0, 2]


def test_a_gms_own_universe_comes_as_a_file(tmp_path):
    (tmp_path / "own.toml").write_text('name = "Own"\nbased_on = "lensman"\ntractor_locks = false\n')
    data = {"universe": "own.toml", "ships": [{"design": "paladin"}]}
    battle = build_scenario(data, tmp_path / "first.toml").battle
    (tmp_path / "own.toml").unlink()
    assert assert_carried(battle, tmp_path).universe == battle.universe
    assert survivor_files(battle_of("socs", {}, universe="lensman"), ["Blue"]) == {}


def test_a_gms_own_tables_come_too():
    tables = {
        "dodge": [1, 2, 3, 4],
        "materials": {"cheese": -4},
        "beams": {"glare": [1, 1, 1, "weak", 0, []]},
    }
    battle = battle_of("spaceships", {"design": "bombard"}, tables=tables)
    assert survivors(battle, ["Blue"])["tables"] == tables
    assert assert_carried(battle).tables == battle.tables


def test_a_ships_picture_comes_as_a_file_and_points_the_same_way(tmp_path):
    image = Image.new("RGBA", (120, 200))
    ImageDraw.Draw(image).polygon([(60, 0), (119, 199), (0, 199)], "orange")
    image.save(tmp_path / "wedge.png")
    data = {"ships": [{"name": "Wedge", "design": "paladin", "picture": "wedge.png", "nose": "up"}]}
    battle = build_scenario(data, tmp_path / "first.toml").battle
    (tmp_path / "wedge.png").unlink()
    was, now = battle.ships["Wedge"], carried(battle, tmp_path).ships["Wedge"]
    assert now.but(hull="") == was.but(hull="")
    # Its outline is traced afresh.
    assert picture_of(now.hull)
    assert max(outline(now.hull)) == pytest.approx((0.5, 0), abs=0.03)
    assert all(min(math.dist(a, b) for b in outline(now.hull)) < 0.04 for a in outline(was.hull))
