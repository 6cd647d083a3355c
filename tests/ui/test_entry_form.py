from typing import Annotated, Any, Literal

import pygame
import pytest
from annotated_types import Interval

from game.files.entries import CrewEntry, FieldEntry, GoalEntry, MapEntry, ScenarioEntry, SideEntry
from game.files.formats import FORMATS
from game.files.formats.psi_wars import WeaponEntry
from game.files.reading import Entry, Fault, keys_of
from game.rules import RULE_SETS
from game.rules.spaceships.basic.battle import BasicSettings
from game.ui.kit.pane import Pane
from game.ui.workshop.draft import EntryDraft
from game.ui.workshop.entry_form import EntryForm
from game.ui.workshop.form_writer import FormWriter

SETTINGS = [type(rules.battle_type.model_fields["settings"].get_default()) for rules in RULE_SETS.values()]
ENTRIES = [model for format in FORMATS.values() for model in (format.entry, format.scenario)]


def form(gm, model, data, **more):
    got = []
    EntryForm(gm.desk, "Form", model, data, got.append, **more).show()
    return got


def said(words):
    return " ".join(line for line, _ in words)


@pytest.mark.parametrize(
    "model", dict.fromkeys([SideEntry, GoalEntry, FieldEntry, CrewEntry, *ENTRIES, *SETTINGS])
)
def test_every_key_of_every_model_gets_something_to_press(gm, model):
    for key in keys_of(model):
        pane = Pane(gm.desk.kit, 600)
        FormWriter(gm.desk).table(pane, EntryDraft(model, {}), [key])
        assert any(spot.action or spot.field for spot in pane.place(0, 0).spots), key


def test_untouched_keys_come_back_as_they_came_and_defaults_are_left_out(gm):
    got = form(
        gm, FieldEntry, {"KIND": " Debris", "At": ["+1", 2], "Density": "DENSE", "size": 6, "Radius": 2}
    )
    for name in ("Radius down", "Density Packed", "Drift y up"):
        gm.click(name)
    gm.click("Apply")
    assert got == [{"KIND": " Debris", "At": ["+1", 2], "Density": "packed", "size": 6, "drift": [0, 1]}]


def test_a_stepper_stops_at_the_models_bound(gm):
    got = form(gm, FieldEntry, {"size": 14}, keys=["size"])
    gm.click("Fragments’ SM up")
    assert gm.controls()["Fragments’ SM up"].action is None
    gm.click("Apply")
    assert got == [{"size": 15}]


def test_typed_figures_go_through_the_models_own_validators(gm, words):
    got = form(gm, WeaponEntry, {})
    gm.fill("Damage", "6D x")
    assert "is not dice" in said(words)
    gm.click("Apply")
    assert not got
    gm.fill("Damage", "6D x 5")
    gm.fill("Range", "2,700/9,000")
    gm.fill("Accuracy", "+4")
    gm.fill("Ammunition", "1,200")
    gm.click("Apply")
    assert got == [{"damage": "6D x 5", "range": "2,700/9,000", "accuracy": 4, "ammo": 1200}]


@pytest.mark.parametrize("text", ["nan", "1e999", "9" * 30, "1,2", "3.5"])
def test_what_is_no_whole_number_in_range_keeps_the_form_open(gm, text):
    got = form(gm, FieldEntry, {}, keys=["size"])
    gm.fill("Fragments’ SM", text)
    gm.click("Fragments’ SM")
    gm.type("\r")
    assert not got
    assert gm.desk.top.problem


def test_a_needed_key_is_asked_for_only_once_the_form_is_handed_in(gm, words):
    form(gm, SideEntry, {})
    gm.frame()
    assert "is needed" not in said(words)
    gm.click("Apply")
    gm.frame()
    assert "is needed" in said(words)


def test_choices_are_ticked_and_one_that_is_no_longer_allowed_can_be_unticked(gm):
    got = form(gm, SideEntry, {"name": "A", "allies": "Gone"}, choices={"allies": ["Red", "Green"]})
    for name in ("Allies Green", "Allies Gone", "Color gold", "Apply"):
        gm.click(name)
    assert got == [{"name": "A", "allies": ["Green"], "color": "gold"}]


def test_tables_in_a_list_are_added_copied_and_removed(gm):
    got = form(gm, ScenarioEntry, {"sides": [{"Name": "Old"}]}, keys=["sides"])
    gm.click("Add to Sides")
    gm.type("New")
    for name in ("Dice Real", "Copy New", "Remove Old", "Apply"):
        gm.click(name)
    assert got == [{"sides": [{"name": "New", "dice": "real"}, {"name": "New 2", "dice": "real"}]}]


def test_a_technique_written_as_a_bare_bonus_can_be_raised(gm):
    got = form(gm, CrewEntry, {"name": "A", "techniques": {"Evasive": 2}}, keys=["techniques"])
    gm.click("Bonus up")
    gm.click("Apply")
    assert got == [{"name": "A", "techniques": {"Evasive": {"bonus": 3}}}]


def test_keys_that_nobody_has_worded_still_work(gm):
    class Novel(Entry):
        warp_factor: Annotated[int, Interval(ge=1, le=9)] = 3
        mood: Literal["calm", "cross"] = "calm"
        extras: dict[str, Any] = {}

    got = form(gm, Novel, {})
    gm.click("Warp factor up")
    gm.click("Mood Cross")
    gm.fill("Extras", "{ a = [1] }")
    gm.click("Apply")
    assert got == [{"warp_factor": 4, "mood": "cross", "extras": {"a": [1]}}]


def test_settings_in_a_scenarios_spelling_pass_and_a_chosen_turn_length_is_always_written(gm):
    got = form(gm, BasicSettings, {"Turn Length": "1 minute"}, keys=["turn_length", "scale"])
    gm.click("Scale Distant")
    gm.click("Apply")
    again = form(gm, BasicSettings, {}, keys=["turn_length"])
    gm.click("Turn length 20 s")
    gm.click("Apply")
    assert got + again == [{"Turn Length": "1 minute", "scale": "distant"}, {"turn_length": "20 s"}]


def test_a_refusal_keeps_the_form_open_until_something_is_changed(gm):
    def refuse(data):
        raise Fault("map", "not today.")

    EntryForm(gm.desk, "Map", MapEntry, {}, refuse).show()
    gm.click("Apply")
    assert gm.desk.top.problem == "map: not today."
    gm.click("Map Free")
    assert gm.desk.top.problem == ""


def test_changes_are_discarded_only_after_asking(gm):
    got = form(gm, MapEntry, {})
    gm.click("Map Free")
    gm.type("\x1b")
    gm.click("Cancel")
    assert gm.desk.top.draft.data == {"kind": "free"}
    gm.click("Cancel")
    gm.click("Discard")
    form(gm, MapEntry, {})
    gm.type("\x1b")
    assert (got, gm.desk.dialogs) == ([], [])


def test_a_briefing_takes_clicks_new_lines_arrows_and_pasted_text(gm, monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "one\r\ntwo\x07 ")
    got = form(gm, ScenarioEntry, {"briefing": "First\nSecond"}, keys=["briefing"])
    line = gm.controls()["Briefing line 2"].rect
    gm.click_at((line.left + 2, line.centery))
    gm.type("A\r")
    gm.control("v")
    for _ in range(3):
        gm.key(pygame.K_UP)
    gm.key(pygame.K_END)
    gm.type("!")
    gm.click("Apply")
    assert got == [{"briefing": "First!\nA\none\ntwo  Second"}]


def test_a_long_briefing_wraps_and_the_cursor_stays_in_sight(gm):
    form(gm, ScenarioEntry, {"briefing": "A long sentence. " * 200 + "x" * 300}, keys=["briefing"])
    gm.click("Briefing line 1")
    gm.key(pygame.K_END, pygame.KMOD_CTRL)
    shown = [int(name.split()[-1]) for name in gm.controls() if name.startswith("Briefing line")]
    assert min(shown) > 1
    assert max(shown) > 50
