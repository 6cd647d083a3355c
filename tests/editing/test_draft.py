import shutil
import tomllib

import pytest
from PIL import Image

from game.editing.draft import Draft
from game.editing.folder import Folder, unsaved_drafts
from game.editing.shelf import own_scenarios
from game.engine.asks import Refused
from game.files.reading import BadFile
from game.files.scenarios import bundled_paths, read_scenario
from game.space.grid import Grid

CONVOY = """\
# Tuesday's game
name = "Convoy"
party = "Guard"

[[sides]]
name = "Guard"
allies = "Traders"

[[ships]]
Name = "Ox"  # the slow one
design = "freighter"
side = "Traders"
at = [0, 0]

[[ships]]
name = "Lance"
design = "kestrel"
side = "guard"
count = 3
at = ["+2", "−1"]

[[ships]]
name = "Reaver"
design = "hornet"
at = [9, 0]

[[goals]]
side = "Guard"
kind = "protect"
ships = "ox"

[[goals]]
side = "Reaver"
kind = "destroy"
ships = ["Ox", "Lance 3"]
"""


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "convoy.toml"
    path.write_text(CONVOY, "utf-8")
    return path


@pytest.fixture
def draft(file):
    return Draft(*Folder.open(file))


def picture(path, color="white"):
    image = Image.new("RGBA", (60, 90))
    image.paste(color, (15, 5, 45, 85))
    path.parent.mkdir(exist_ok=True)
    image.save(path)
    return path


@pytest.mark.parametrize("id", bundled_paths())
def test_a_bundled_scenario_survives_the_editor_equal_as_data(id, tmp_path):
    source, copy = bundled_paths()[id], tmp_path / f"{id}.toml"
    draft = Draft(*Folder.open(source))
    ship = next(iter(draft.battle.ships))
    draft.move_ships([ship], (1, 0))
    draft.remove_ships([ship])
    draft.undo()
    draft.undo()
    assert draft.folder.file is None, "Save must never replace a bundled scenario"
    draft.folder.save(draft.data, copy)
    assert tomllib.loads(copy.read_text("utf-8")) == tomllib.loads(source.read_text("utf-8"))
    assert read_scenario(copy) == read_scenario(source)


def test_saving_keeps_the_comments_and_spelling_of_what_was_not_edited(draft, file):
    draft.move_ships(["Reaver"], (1, 1))
    draft.folder.save(draft.data, file)
    assert file.read_text("utf-8") == CONVOY.replace("at = [9, 0]", "at = [10, 1]")


def test_a_squadron_moves_as_one_from_where_it_was_typed(draft):
    before = {id: ship.at for id, ship in draft.battle.ships.items() if ship.squadron}
    draft.move_ships(["Lance 2"], (0, -10))
    assert draft.ship_table("Lance 1")["at"] == [2, -11]
    assert {id: draft.battle.ships[id].at for id in before} == {
        id: (q, r - 10) for id, (q, r) in before.items()
    }


def test_goals_follow_a_ship_and_a_squadron_to_their_new_names(draft):
    assert draft.set_ships(["Ox"], {"name": "Yak"}) == ["Yak"]
    draft.set_ships(["Lance 1"], {"name": "Pike"})
    assert [goal.ships for goal in draft.battle.goals] == [("Yak",), ("Pike 3", "Yak")]


def test_a_goal_loses_the_ships_that_are_removed_and_goes_with_the_last(draft):
    draft.set_ships(["Lance 1"], {"count": 2})
    assert [goal.ships for goal in draft.battle.goals] == [("Ox",), ("Ox",)]
    draft.remove_ships(["Ox"])
    assert draft.battle.goals == () and "Traders" in draft.battle.sides
    draft.undo()
    assert len(draft.battle.goals) == 2


def test_a_ship_with_no_side_keeps_the_one_named_after_it_when_renamed(draft):
    draft.set_ships(["Reaver"], {"name": "Wolf"})
    assert draft.battle.ships["Wolf"].side == "Reaver"


def test_renaming_a_side_renames_it_everywhere(draft):
    draft.set_side("Guard", {**draft.side("Guard"), "name": "Navy"})
    draft.set_side("Traders", {"name": "Guild"})
    battle = draft.battle
    assert set(battle.sides) == {"Navy", "Guild", "Reaver"} and battle.party == "Navy"
    assert battle.sides["Navy"].allies == ("Guild",) and battle.goals[0].side == "Navy"
    assert battle.ships["Lance 2"].side == "Navy"


def test_a_refused_change_changes_nothing(draft):
    before = draft.data
    with pytest.raises(Refused, match="still has ships"):
        draft.set_side("Guard", None)
    with pytest.raises(Refused, match="2,000"):
        draft.set_ships(["Lance 1"], {"count": 2000})
    with pytest.raises(Refused, match="two ships are called"):
        draft.set_ships(["Ox"], {"name": "Reaver"})
    assert draft.data is before and draft.undo is None


def test_breaking_up_a_squadron_leaves_each_ship_where_it_was(draft):
    before = {id: ship.at for id, ship in draft.battle.ships.items()}
    draft.break_up(["Lance 1"])
    assert {id: ship.at for id, ship in draft.battle.ships.items()} == before
    assert draft.together(["Lance 2"]) == ["Lance 2"] and draft.battle.goals[1].ships == ("Lance 3", "Ox")


def test_copies_take_letters_and_stay_on_their_side(draft):
    assert draft.copy_ships(["Reaver"], (0, 2)) == ["Reaver B"]
    assert draft.copy_ships(["Lance 1"], (0, 5)) == ["Lance B 1", "Lance B 2", "Lance B 3"]
    assert draft.battle.ships["Reaver B"].side == "Reaver" and draft.battle.ships["Reaver B"].at == (9, 2)


def test_changing_the_grid_keeps_things_where_they_were_on_the_plane(draft):
    draft.move_ships(["Reaver"], (-5, 4))
    draft.set_grid(Grid(kind="free"))
    assert draft.battle.ships["Reaver"].at == pytest.approx((6, 3.464))


def test_other_rules_keep_the_ships_only_if_they_share_a_library(draft):
    draft.set_options({"settings.plot_armor": True, "settings.wreck_turns": 5})
    draft.set_rules("none")
    assert len(draft.battle.ships) == 5 and draft.data["options"] == {"wreck_turns": 5}
    draft.set_rules("psi-wars")
    assert not draft.battle.ships and not draft.battle.goals and len(draft.battle.sides) == 3


def test_a_carrier_takes_its_craft_along_when_it_is_renamed_or_comes_later():
    draft = Draft(*Folder.open(bundled_paths()["carrier-strike"]))
    craft = next(ship for ship in draft.battle.ships.values() if ship.carrier)
    draft.set_ships([craft.carrier], {"name": "Ark", "arrives": 3})
    assert draft.whole.ships[craft.id].carrier == "Ark" and draft.arrives(craft.id) == 3


def test_a_person_takes_the_first_empty_station_of_a_single_ship(draft):
    draft.add_crew("Reaver", {"name": "Vex", "piloting": 16})
    assert draft.battle.ships["Reaver"].at_station("pilot").skill("piloting") == 16
    draft.add_crew("Lance 2", {"name": "Kit"})
    assert [id for id, ship in draft.battle.ships.items() if ship.crew[0].name == "Kit"] == ["Lance 2"]


def test_pictures_are_saved_beside_the_scenario_and_replace_nobody_elses(draft, tmp_path):
    draft.set_picture(["Ox"], picture(tmp_path / "art" / "ship.png"), 270)
    theirs = picture(tmp_path / "games" / "ship.png", "red").read_bytes()
    shutil.rmtree(tmp_path / "art")
    target = tmp_path / "games" / "convoy.toml"
    draft.folder.save(draft.data, target)
    assert (tmp_path / "games" / "ship.png").read_bytes() == theirs
    assert read_scenario(target).battle.ships["Ox"].hull == draft.battle.ships["Ox"].hull != "freighter"


def test_an_unsaved_draft_outlives_the_program_until_it_is_saved(draft, file):
    draft.remove_ships(["Reaver"])
    draft.folder.keep(draft.data)
    assert [(one.draft, len(one.scenario.battle.ships)) for one in own_scenarios()] == [(True, 4)]
    again = Draft(*Folder.resume(unsaved_drafts()[0]))
    assert again.data == draft.data and file.read_text("utf-8") == CONVOY
    again.folder.save(again.data, again.folder.file)
    assert unsaved_drafts() == [] and "Tuesday" in file.read_text("utf-8")


def test_a_file_that_was_changed_meanwhile_is_noticed(draft, file):
    assert not draft.folder.changed_on_disk
    file.write_text(CONVOY + "# more", "utf-8")
    assert draft.folder.changed_on_disk


def test_a_failed_save_or_open_changes_nothing(draft, file, tmp_path):
    with pytest.raises(BadFile, match="cannot be written"):
        draft.folder.save(draft.data, file / "inside.toml")
    assert draft.folder.file == file
    file.write_text(CONVOY.replace("freighter", "ox.toml"), "utf-8")
    with pytest.raises(BadFile, match=r"convoy\.toml.*no file “ox.toml”"):
        Folder.open(file)
