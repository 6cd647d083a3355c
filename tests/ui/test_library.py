import random

import pytest

from game.files import shelves
from game.files.checking import check_file
from game.files.universes import build_universe, find_universe
from game.space.hulls import picture_of
from game.ui.dialogs.library import Library
from game.ui.workshop.library import LibraryDialog
from game.ui.workshop.screen_tables import ScreenTables
from game.ui.workshop.universe_editor import UniverseEditor, coverage
from tests.files.test_shelves import draw_ship, glass


def clicks(gm, *names):
    for name in names:
        gm.click(name)


def mine(rules="socs"):
    return [one for one in shelves.designs(rules) if one.mine]


def edit_lensman(gm):
    got = []
    UniverseEditor(gm.desk, {"name": "Mine", "based_on": "lensman"}, got.append).show()
    return got


@pytest.mark.parametrize("rules", ["socs", "psi-wars", "spaceships"])
def test_a_new_design_is_saved_edited_and_deleted_after_asking(gm, rules):
    LibraryDialog(gm.desk, rules).show()
    clicks(gm, "New design", "Save")
    assert gm.desk.top.problem == "Give it a name."
    gm.fill("Name", "Osprey")
    clicks(gm, "Save", "Edit…", "Hull thorn", "Save")
    [design] = mine(rules)
    assert (design.hull, check_file(design.file)) == ("thorn", "the design “Osprey”")
    clicks(gm, "Delete…", "Cancel")
    assert mine(rules)
    clicks(gm, "Delete…", "Delete")
    assert not mine(rules)


def test_a_copy_never_replaces_another_design(gm):
    LibraryDialog(gm.desk).show()
    gm.type("reaver")
    clicks(gm, "Copy and edit…", "Save", "Copy…")
    gm.fill("Name", "MY reaver")
    gm.click("Save")
    assert "already has “My Reaver”" in gm.desk.top.problem
    gm.fill("Name", "Other")
    gm.click("Save")
    assert [one.name for one in mine()] == ["My Reaver", "Other"]


def test_a_broken_file_shows_its_problem_and_a_wrong_figure_is_mended_in_place(gm, words):
    for shelf in (shelves.design_shelf("socs"), shelves.crew_shelf(), shelves.universe_shelf()):
        shelf.mkdir(parents=True)
        (shelf / "a.toml").write_text("name = Bob")
    (shelves.design_shelf("socs") / "b.toml").write_text('name = "Bob"\nmr = 99')
    LibraryDialog(gm.desk).show()
    for tab in ("Crew", "Universes", "Space Opera"):
        words.clear()
        clicks(gm, tab, "a.toml")
        assert "Put text in quotes" in " ".join(line for line, _ in words)
        assert gm.controls()["Edit…"].action is None
    clicks(gm, "b.toml", "Edit…", "Save", "Reset Maneuver Rating", "Save")
    assert [(one.name, one.file.name) for one in mine()] == [("Bob", "b.toml")]


def test_a_picture_dropped_on_the_library_starts_a_design(gm, tmp_path):
    LibraryDialog(gm.desk, "psi-wars").show()
    assert gm.desk.top.drop(draw_ship(tmp_path / "Red Wing.png"))
    clicks(gm, "Use this picture", "Save")
    (tmp_path / "Red Wing.png").unlink()
    [design] = mine("psi-wars")
    assert picture_of(design.hull)
    assert check_file(design.file) == "the design “Red Wing”"


def test_quick_battle_uses_ones_own_design_on_both_sides_and_ones_own_universe(gm, tmp_path):
    table = {"name": "Wing", "picture": draw_ship(tmp_path / "wing.png").name, "weapons": [{"firepower": 9}]}
    shelves.keep_design("socs", table, tmp_path / "any.toml")
    shelves.keep_universe(glass())
    clicks(gm, "Quick battle", "Glass", "Add to Party", "Wing", "Add to Enemy", "Wing", "Go")
    wings = [ship for ship in gm.battle.ships.values() if ship.name.startswith("Wing")]
    assert sorted((one.side, one.weapons[0].firepower) for one in wings) == [
        ("Enemy", "glint"),
        ("Party", "glint"),
    ]
    assert picture_of(wings[0].hull)


def test_the_stock_picker_searches_as_one_types_and_offers_only_stock(gm, tmp_path):
    shelves.keep_design("socs", {"name": "Manta Ray"}, tmp_path / "any.toml")
    picked = []
    gm.desk.open(Library(gm.desk, "socs", lambda *pick: picked.append(pick)))
    gm.type("manta")
    assert {*gm.controls()} == {"Search", "Manta", "Cancel"}
    gm.type("\r")
    assert picked == [("manta", "Manta")]


def test_a_universe_that_is_not_changed_comes_back_as_it_came(gm):
    got = edit_lensman(gm)
    clicks(gm, "Screen levels", "Macro beams", "Needle beams", "Save")
    assert got == [{"name": "Mine", "based_on": "lensman"}]


def test_renaming_bands_and_levels_changes_no_result(gm):
    got = edit_lensman(gm)
    gm.fill("firepower 4 name", "Great")
    gm.click("Save")
    assert not got
    gm.fill("firepower 4 name", "Meson")
    gm.fill("defenses 1 name", "thin")
    gm.click("Screen levels")
    gm.fill("levels 2 name", "rose")
    gm.click("Save")
    new, old = build_universe(got[0]), find_universe("lensman", None)
    assert (new.firepower[3].name, new.harm(3), new.levels[1].name) == ("meson", "heavy", "rose")
    for rung in range(6):
        for ours, theirs in zip(new.defenses, old.defenses, strict=True):
            assert new.macro_result(rung, ours.name) == old.macro_result(rung, theirs.name)
            for level in range(8):
                assert new.needle_result(rung, ours.name, level) == old.needle_result(
                    rung, theirs.name, level
                )


def test_bands_are_added_and_removed_and_cells_are_set_by_mouse(gm):
    got = edit_lensman(gm)
    clicks(gm, "Add after firepower 4", "Remove firepower 3", "Remove defenses 4", "Macro beams")
    clicks(gm, "new on great gains", "Down", "cosmetic on great passes", "Cosmetic", "Needle beams")
    clicks(gm, "red level D", "New", "Save")
    [data] = got
    assert data["firepower"][3] == {"name": "new", "damage": "heavy", "up_to": 3250}
    assert data["macro"]["new"] == ["+3/cosmetic", "+1", "down"]
    assert data["macro"]["cosmetic"] == ["0", "radiate", "0/cosmetic"]
    assert data["macro"]["stark"] == ["down/great", "down/great", "+3/great"]
    assert data["needle_columns"]["stark"] == ["light", "heavy", "great", "", "", ""]
    assert data["needle_through"]["red"] == ["stark", "great", "cosmetic", "new", "", ""]


def test_the_tables_fit_after_any_run_of_additions_and_removals():
    chance, lensman = random.Random(1), find_universe("lensman", None)
    tables = ScreenTables(lensman)
    names = {
        axis: [one.name for one in getattr(lensman, axis)] for axis in ("firepower", "defenses", "levels")
    }
    for step in range(300):
        axis = chance.choice(list(names))
        index = chance.randrange(axis == "firepower", len(names[axis]))
        if len(names[axis]) > 2 and chance.random() < 0.55:
            tables.remove(axis, index)
            del names[axis][index]
        else:
            tables.copy(axis, index)
            names[axis].insert(index + 1, f"n{step}")
        more = {"firepower": {"damage": "none"}, "defenses": {}, "levels": {"color": "red"}}
        lists = {axis: [{"name": name, **more[axis]} for name in names[axis]] for axis in names}
        universe = build_universe(lists | tables.written(*names.values()))
        assert list(universe.macro) == names["firepower"]


def test_each_band_says_which_ratings_fall_in_it():
    assert coverage([20, None, "1,500", None]) == ["Up to 20", "By name only", "21 to 1,500", "Over 1,500"]
