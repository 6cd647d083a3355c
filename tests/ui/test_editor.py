"""The editor, used through the window's own events."""

import pygame
import pytest
from PIL import Image

from game.files.home import scenarios_folder
from game.files.scenarios import read_scenario
from game.rules import RULE_SETS
from game.ui.editor.screen import EditorScreen
from tests.files.sheets import saved, sheet, skill
from tests.ui.driver import duel


def editor(gm):
    assert isinstance(gm.desk.screen, EditorScreen)
    return gm.desk.screen


def pixel(gm, spot):
    return editor(gm).camera.to_screen(editor(gm).view.grid.point(spot))


def bring(gm, spot, number=0):
    """Drag a design out of the library."""
    card = [one for name, one in gm.controls().items() if name.startswith("Library ")][number]
    gm.drag_pixels(card.rect.center, pixel(gm, spot))


def drop(gm, path):
    gm.post(pygame.DROPFILE, file=str(path))
    gm.frame()


@pytest.fixture
def art(tmp_path):
    image = Image.new("RGBA", (200, 100))
    image.paste("orange", (10, 30, 190, 70))
    image.save(tmp_path / "art.png")
    return tmp_path / "art.png"


@pytest.fixture
def new(gm):
    gm.click("New scenario")
    gm.click("Space Opera")
    return gm


@pytest.mark.parametrize("rules", ["socs", "psi-wars", "spaceships", "spaceships-tactical"])
def test_a_battle_is_built_saved_and_tried_by_mouse(new, rules):
    gm = new
    assert gm.controls()["Try it"].action is None
    gm.click("Rules")
    gm.click(RULE_SETS[rules].name)
    gm.click("Ships")
    bring(gm, (-3, 0), 3)
    gm.click("For Enemy")
    gm.click("How many 2")
    gm.click("In turn more")
    bring(gm, (3, 0), 3)
    gm.click("Save")
    gm.click("Save")
    battle = read_scenario(scenarios_folder() / "New scenario.toml").battle
    assert battle.rules == rules and [(s.side, s.at) for s in battle.ships.values()] == [("Party", (-3, 0))]
    assert [(one.side, one.turn) for one in battle.reinforcements.values()] == [("Enemy", 2)] * 2

    gm.click("Try it")
    gm.settle()
    assert gm.battle.but(seed=0).ships.keys() == battle.ships.keys()
    gm.click("Menu")
    gm.click("Back to the editor")
    assert editor(gm).bench.battle == battle


def test_a_design_let_go_over_a_panel_goes_back(new):
    card = new.controls()["Library Dart"].rect
    new.drag_pixels(card.center, (card.centerx + 60, card.centery))
    assert not editor(new).bench.whole.ships


def test_ships_are_dragged_turned_removed_and_brought_back_by_undo(new):
    gm, bench = new, editor(new).bench
    gm.click("Library Dart")
    gm.click_at(pixel(gm, (0, 0)))
    gm.drag_pixels(pixel(gm, (0, 0)), pixel(gm, (2, -2)))
    assert bench.battle.ships["Dart"].at == (2, -2)
    gm.drag_pixels(editor(gm).painter._handle, pixel(gm, (2, 1)))
    assert bench.battle.ships["Dart"].facing == 60
    gm.click("Remove")
    assert not bench.battle.ships
    for _ in range(3):
        gm.click("Undo")
    assert bench.battle.ships["Dart"].at == (0, 0)
    gm.click("Redo")
    assert bench.battle.ships["Dart"].at == (2, -2)


def test_a_stroke_paints_one_field_which_the_eraser_thins(new):
    gm, bench = new, editor(new).bench
    gm.click("Terrain")
    gm.click("Radius fewer")
    gm.click("Nebula")
    gm.drag_pixels(pixel(gm, (-2, 0)), pixel(gm, (2, 0)))
    [field] = bench.battle.fields.values()
    assert (field.kind, field.spots) == ("nebula", tuple((q, 0) for q in range(-2, 3)))
    gm.click("Erase")
    gm.click_at(pixel(gm, (0, 0)))
    gm.click("Planet")
    gm.click_at(pixel(gm, (0, 3)))
    assert bench.data["fields"] == [
        {"kind": "nebula", "radius": 0, "spots": [[-2, 0], [-1, 0], [1, 0], [2, 0]]},
        {"kind": "planet", "radius": 0, "at": [0, 3]},
    ]


def test_sides_seats_the_briefing_and_a_goal_are_set_in_their_forms(new):
    gm, bench = new, editor(new).bench
    bring(gm, (0, 0))
    gm.click("Sides")
    gm.click("Party Real dice")
    gm.click("Enemy GM")
    gm.click("Edit Party")
    gm.fill("Name", "<b>Us</b>")
    gm.click("Apply")
    gm.click("Story")
    gm.click("Name, briefing")
    gm.fill("Briefing", "Run.")
    gm.click("Apply")
    gm.click("Add a way to win")
    gm.click("Reach a place")
    gm.click("Apply")
    battle = bench.battle
    assert [(side.seat.by, side.seat.dice) for side in battle.sides.values()] == [
        ("player", "real"),
        ("gm", "app"),
    ]
    assert (battle.party, battle.briefing, battle.goals[0].side) == ("<b>Us</b>", "Run.", "<b>Us</b>")
    q, r = battle.goals[0].at
    gm.drag_pixels(pixel(gm, (q, r + 2)), pixel(gm, (q + 3, r + 2)))
    assert bench.battle.goals[0].at == (q + 3, r)


def test_a_dropped_picture_becomes_the_selected_ships_and_a_sheet_its_pilot(new, art, tmp_path):
    gm, bench = new, editor(new).bench
    gm.click("Library Dart")
    gm.click_at(pixel(gm, (0, 0)))
    drop(gm, art)
    gm.click("The ship’s picture")
    gm.type("\r")
    assert bench.ship_table("Dart")["picture"] == "art.png" and bench.battle.ships["Dart"].hull != "dart"
    drop(gm, saved(tmp_path, sheet([skill("Piloting", 17, "Aerospace")], name="Vex")))
    gm.type("\r")
    pilot = bench.battle.ships["Dart"].at_station("pilot")
    assert (pilot.name, pilot.skill("piloting")) == ("Vex", 17)


def test_a_backdrop_is_lined_up_by_two_of_its_hexes(new, art):
    gm, bench = new, editor(new).bench
    drop(gm, art)
    gm.click("A backdrop")
    gm.click("Match hexes")
    gm.drag_pixels(pixel(gm, (1, 0)), pixel(gm, (5, 0)))
    gm.fill("Hexes apart", "2")
    gm.click("Apply")
    # Half the size, about the first hex.
    picture = bench.battle.picture
    assert (picture.width, *picture.at, picture.turn) == pytest.approx((20, 0.5, 0, 0), abs=0.1)


def test_replacing_a_file_is_asked_first_and_leaving_keeps_a_draft(gm, tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text(text := '[[ships]]\nname = "Ace"\nat = [0, 0]\n')
    drop(gm, path)
    gm.click("Edit…")
    gm.drag_pixels(pixel(gm, (0, 0)), pixel(gm, (1, 0)))
    gm.click("Save")
    gm.click("Cancel")
    gm.click("Menu")
    gm.click("Title screen")
    gm.click("Keep a draft")
    assert path.read_text() == text
    gm.click("Show Mine")
    gm.click("mine")
    gm.click("Save")
    gm.click("Replace")
    assert path.read_text() == text.replace("[0, 0]", "[1, 0]")


def test_the_same_tools_work_in_mid_battle_and_never_show_on_the_tv(gm):
    gm.begin(duel())
    gm.type("t")
    start = gm.battle
    gm.click("Add")
    gm.click("Ships from the library")
    assert gm.app.remote.show is None
    gm.click("Library Dart")
    gm.click_at(pixel(gm, (1, 2)))
    gm.click("In turn more")
    gm.click("Library Dart")
    gm.click_at(pixel(gm, (2, -2)))
    gm.drag_pixels(pixel(gm, (2, -2)), pixel(gm, (3, -2)))
    gm.click("Terrain")
    gm.click("Asteroids")
    gm.drag_pixels(pixel(gm, (-1, -1)), pixel(gm, (0, -1)))
    gm.click("Story")
    gm.click("Add a way to win")
    gm.click("Last some turns")
    gm.click("Apply")
    gm.click("Back to the battle")
    gm.settle()
    battle = gm.battle
    assert (battle.turn, battle.phase, gm.session.waiting.side) == (1, start.phase, "Blue")
    assert (battle.ships["Dart"].side, battle.ships["Dart"].at) == ("Red", (1, 2))
    assert [(id, one.turn, one.ship["at"]) for id, one in battle.reinforcements.items()] == [
        ("Dart B", 2, [3, -2])
    ]
    assert len(battle.fields) == 1 and battle.goals[0].turns == 6
    assert "Dart B" not in gm.app.remote.show.stage.battle.ships
    for _ in range(5):
        gm.control("z")
    assert gm.battle == start


def test_a_new_side_and_a_dropped_pilot_join_a_running_battle(gm, tmp_path):
    gm.begin({"rules": "spaceships", "ships": [{"design": "cutlass", "side": side} for side in ("A", "B")]})
    drop(gm, saved(tmp_path, sheet([skill("Piloting", 17, "Aerospace")], name="Vex")))
    gm.type("\r")
    gm.click("Sides")
    gm.click("Add a side")
    gm.fill("Name", "Pirates")
    gm.click("Apply")
    gm.click("Back to the battle")
    ship = gm.battle.ships["Cutlass 1"]
    assert ship.at_station("pilot").name == "Vex" and "fly" in ship.duties["Vex"]
    assert list(gm.battle.sides) == ["A", "B", "Pirates"]


def test_the_editor_asks_before_showing_secrets_to_a_watching_table(gm):
    gm.begin(duel())
    gm.type("v")
    gm.click("Menu")
    gm.click("Edit the battle")
    assert gm.table and gm.desk.dialogs[-1].title == "For the GM’s eyes"


def test_survivors_open_in_the_editor_when_the_battle_is_over(gm):
    gm.begin(duel(blue={"seat": "bot"}), seed=3)
    for _ in range(60):
        gm.settle()
        if gm.battle.verdict:
            break
        gm.type("\r")
    assert gm.battle.verdict.winner == "Blue"
    gm.settle()
    gm.click("Carry the survivors on")
    gm.click("Open the editor")
    battle = editor(gm).bench.battle
    assert list(battle.ships) == ["Ace"] and set(battle.sides) == {"Blue", "Enemy"}


def test_a_new_design_is_on_the_map_as_soon_as_it_is_applied(new):
    new.click("New design")
    new.fill("Name", "Moth")
    new.click("Apply")
    assert editor(new).selection == ["Moth"]


def test_a_goal_to_reach_a_place_does_not_start_with_a_selected_foe(new):
    new.click("For Enemy")
    bring(new, (0, 0))
    new.click("Story")
    new.click("Add a way to win")
    new.click("Reach a place")
    new.click("Apply")
    assert editor(new).bench.battle.goals[0].ships == ()


def test_an_unnamed_scenario_takes_its_files_name_and_can_be_deleted(new):
    bring(new, (0, 0))
    new.click("Save")
    new.fill("file name", "Ambush")
    new.click("Save")
    assert read_scenario(path := scenarios_folder() / "Ambush.toml").battle.name == "Ambush"
    new.click("Menu")
    new.click("Delete…")
    assert path.exists()
    new.click("Delete")
    assert not path.exists()
