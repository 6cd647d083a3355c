import tomllib

import pytest

from game.files import shelves
from game.files.formats import FORMATS
from game.files.reading import keys_of
from game.files.scenarios import bundled_paths
from game.files.writing import write_toml
from game.space.hulls import picture_of
from game.ui.workshop.draft import EntryDraft
from game.ui.workshop.hull_plan import HullPlan
from game.ui.workshop.ship_editor import ShipEditor
from tests.files.test_characters import SAMPLES
from tests.files.test_shelves import draw_ship, only_ship

SHEET = SAMPLES / "v5_andrew_seong.gcs"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "campaign").mkdir()
    return tmp_path / "campaign" / "raid.toml"


@pytest.fixture
def edit(gm, path):
    def opened(rules, table, *clicks):
        got = []
        ShipEditor(gm.desk, rules, table, got.append, path=path).show()
        for name in clicks:
            gm.click(name)
        return got

    return opened


def test_every_bundled_ship_comes_through_unchanged(gm):
    for path in bundled_paths().values():
        data = tomllib.loads(path.read_text("utf-8"))
        got = []
        for table in data.get("ships", []):
            ShipEditor(
                gm.desk, data.get("rules", "socs"), table, got.append, path=path, scenario=data
            ).apply()
        assert got == data.get("ships", []), path


@pytest.mark.parametrize("rules", FORMATS)
def test_every_key_but_placement_is_on_a_page_and_every_page_opens(gm, edit, rules):
    edit(rules, {"design": shelves.designs(rules)[-2].id})
    pages = gm.desk.top.pages
    shown = sorted(key for keys in pages.values() for key in keys)
    assert shown == sorted({*keys_of(FORMATS[rules].entry)} - {*shelves.PLACEMENT, "design"})
    for page in pages:
        gm.click(page)
        assert gm.desk.top.page == page


def test_only_what_differs_from_the_design_is_written_and_placement_stays(gm, edit):
    table = {"Design": "linnet", "Side": "A", "AT": [2, 3], "count": 4}
    clicks = ("Hull manta", "Color red", "Figures", "Hit points up", "DR up", "DR down", "Apply")
    assert edit("psi-wars", table, *clicks) == [table | {"hull": "manta", "color": "red", "hp": 110}]


def test_the_card_follows_each_change(gm, edit, words):
    edit("spaceships", {"sm": 5}, "Systems")
    assert ("20 of 20", 12) in words
    gm.click("Size Modifier up")
    assert ("30 of 30", 12) in words


def test_a_fault_of_the_whole_ship_is_marked_at_its_field_and_apply_turns_to_it(gm, edit):
    got = edit("socs", {"weapons": [{"firepower": 10}, {"firepower": "huge"}]}, "Apply")
    assert (got, gm.desk.top.page) == ([], "Figures")
    assert list(gm.desk.top.problems()) == [("weapons", 1, "firepower")]
    for name in ("Firepower list", "Great", "Apply"):
        gm.click(name)
    assert got == [{"weapons": [{"firepower": 10}, {"firepower": "great"}]}]


def test_a_weapon_is_taken_from_a_stock_ship(gm, edit, path):
    [table] = edit("psi-wars", {}, "Figures", "From a stock ship…", "Twin blasters", "Apply")
    [gun] = only_ship("psi-wars", table, path).weapons
    assert (gun.name, gun.damage) == ("Twin blasters", "6d×5(5)")


def test_a_renamed_weapon_can_be_manned_again(gm, edit):
    table = {"class": "cutter", "weapons": [{"name": "Bow"}], "crew": [{"name": "Asha", "stations": "Bow"}]}
    got = edit("socs", table, "Figures")
    gm.fill("Name", "Lance")
    for name in ("Apply", "Stations Lance", "Stations Bow", "Apply"):
        gm.click(name)
    assert got[0]["crew"] == [{"name": "Asha", "stations": ["Lance"]}]


def test_one_slot_of_a_run_changes_alone_and_other_sections_are_not_written(gm, edit):
    [table] = edit(
        "spaceships", {}, "Systems", "Front 3", "Armor", "Hardened Yes", "Repeat in next slot", "Apply"
    )
    hard = {"system": "armor", "count": 2, "hardened": True}
    assert table == {"front": ["armor", "cargo", hard, {"system": "cargo", "count": 2}]}


def test_a_slot_offers_only_the_keys_that_its_system_takes(gm, edit):
    got = edit("spaceships", {"sm": 7}, "Systems", "Front 2", "Battery", "Rate Rapid")
    assert not {"Shots", "Material", "Thrust"} & gm.controls().keys()
    gm.click("Weapon Missile")
    assert "Shots" in gm.controls()
    assert "Rate Rapid" not in gm.controls()
    gm.click("Apply")
    assert got[0]["front"][1] == {"system": "battery", "missile": "standard"}


def test_a_broken_construction_rule_marks_its_slot(gm, edit):
    got = edit("spaceships", {"tl": 10}, "Systems", "Central 4", "Force screen", "Front 1", "Looks", "Apply")
    assert (got, gm.desk.top.page, gm.desk.top.systems.place) == ([], "Systems", ("central", 4))
    gm.click("Tech level up")
    gm.click("Apply")
    assert got[0]["tl"] == 11


def test_the_core_moves_between_sections_and_takes_no_armor(gm, edit):
    got = edit("spaceships", {}, "Systems", "Central core", "Move the control room here")
    assert gm.controls()["Armor"].action is None
    gm.click("Apply")
    assert got == [{"core": {"central": "control room", "rear": "reactor"}}]


def test_a_spinal_battery_is_edited_from_any_of_its_systems_and_can_be_moved(gm, edit, path):
    got = edit("spaceships", {"design": "halberd"}, "Systems", "Rear 2", "Improved Yes", "Front 4", "Cargo")
    for name in ("Front 5", "Battery", "Size", "Spinal", "Apply"):
        gm.click(name)
    ship, stock = (only_ship("spaceships", table, path) for table in (got[0], {"design": "halberd"}))
    assert [one.place for one in ship.systems if one.name == "Spinal laser"] == [
        "front 5",
        "central 3",
        "rear 2",
    ]
    assert ship.battery("Spinal laser") != stock.battery("Spinal laser")


def test_writing_every_slot_of_every_stock_design_again_builds_the_same_ship(path):
    for design in shelves.designs("spaceships"):
        draft = EntryDraft(FORMATS["spaceships"].entry, {"design": design.id}, design.keys)
        plan = HullPlan(draft, shelves.try_out("spaceships", {}, None).tables)
        for place, system in plan.systems.items():
            plan.put(place, {"system": "other", "name": "Scaffold"})
            plan.put(place, system)
        assert only_ship("spaceships", draft.data, path) == only_ship(
            "spaceships", {"design": design.id}, path
        )


def test_damage_is_ticked_among_the_ships_own_parts(gm, edit):
    got = edit("spaceships", {"design": "bombard"}, "Damage", "Destroyed Front 2")
    gm.fill("Rounds left Missiles", "3")
    gm.click("Apply")
    assert got == [{"design": "bombard", "destroyed": ["front 2"], "ammo": {"Missiles": 3}}]


def test_a_dropped_picture_is_copied_beside_the_file_and_a_hull_replaces_it(gm, edit, path, tmp_path):
    got = edit("socs", {})
    assert gm.desk.top.drop(draw_ship(tmp_path / "wing.png"))
    for name in ("Left", "Use this picture", "Your picture", "Right", "Use this picture", "Apply"):
        gm.click(name)
    assert got == [{"picture": "wing.png", "nose": 0}]
    assert picture_of(only_ship("socs", got[0], path).hull)
    assert edit("socs", got[0], "Hull pod", "Apply") == [{"hull": "pod"}]


def test_a_designs_own_hull_can_replace_its_picture(gm, edit, path):
    draw_ship(path.parent / "wing.png")
    write_toml(path.parent / "wing.toml", {"hull": "pod", "picture": "wing.png"})
    [table] = edit("socs", {"design": "wing.toml"}, "Hull pod", "Apply")
    assert only_ship("socs", table, path).hull == "pod"


@pytest.mark.parametrize("name", ["fake.png", "fake.gcs"])
def test_a_bad_file_that_is_dropped_changes_nothing(gm, edit, path, tmp_path, name):
    got = edit("socs", {"name": "A"})
    (tmp_path / name).write_text("words")
    assert not gm.desk.top.drop(tmp_path / "notes.txt")
    assert gm.desk.top.drop(tmp_path / name)
    assert name in gm.desk.top.text
    gm.click("OK")
    gm.click("Apply")
    assert (got, list(path.parent.iterdir())) == ([{"name": "A"}], [])


@pytest.mark.skipif(not SHEET.exists(), reason="needs the sample sheets")
def test_a_dropped_sheet_joins_the_crew(gm, edit):
    got = edit("psi-wars", {})
    gm.desk.top.drop(SHEET)
    for name in ("Import", "Stations Pilot", "Apply"):
        gm.click(name)
    [person] = got[0]["crew"]
    assert ("Seong" in person["name"], person["stations"]) == (True, ["pilot"])


def test_a_person_moves_to_another_ship_through_the_library(gm, edit):
    person = {"name": "Asha", "stations": ["pilot", "Bow"], "piloting": 15}
    edit("socs", {"weapons": [{"name": "Bow"}], "crew": [person]}, "Crew", "Keep Asha", "Cancel")
    [table] = edit("psi-wars", {}, "Crew", "From my library…", "Asha", "Apply")
    assert table == {"crew": [person | {"stations": ["pilot"]}]}


def test_keeping_a_design_asks_before_it_replaces_one(gm, edit):
    def kept():
        return [one.keys["hull"] for one in shelves.designs("socs") if one.mine]

    edit("socs", {"design": "dart"}, "Keep in my library", "Hull pod", "Keep in my library", "Cancel")
    assert kept() == ["dart"]
    gm.click("Keep in my library")
    gm.click("Replace")
    assert kept() == ["pod"]
