"""The GM's menus, the story tools and saving."""

import pygame

from game.files.saves import SaveFile
from tests.ui.driver import duel


def menu(gm, ship, *path):
    gm.click_ship(ship, button=3)
    for name in path:
        gm.click(name)


def test_the_open_table_takes_one_gesture_for_each_effect(gm):
    """battle.open-table"""
    gm.begin(duel(rules="none"))
    gm.click("Hits")
    gm.drag("Ace", "Bandit")
    gm.settle()
    gm.click("Misses")
    gm.click_ship("Bandit")
    gm.click_ship("Ace")
    gm.settle()
    assert gm.log()[-2:] == ["Ace hits Bandit.", "Bandit misses Ace."]
    gm.click("Screen up")
    gm.click_ship("Ace")
    gm.click_ship("Ace")
    gm.click("Screen down")
    gm.click_ship("Ace")
    assert gm.battle.ships["Ace"].screens == (1,)
    gm.click("Marker")
    gm.click_ship("Ace")
    gm.type("On fire, Ψ\r")
    assert gm.battle.ships["Ace"].markers == ("On fire", "Ψ")
    gm.click("Destroy")
    gm.click_ship("Bandit")
    gm.settle()
    assert gm.battle.ships["Bandit"].condition == "destroyed"
    gm.click("Next turn")
    gm.settle()
    assert gm.battle.turn == 2


def test_the_dice_roller_explains_bad_dice_and_rolls_good_ones(gm):
    """dice.damage, dice.burst, dice.hit-points, battle.initiative"""
    gm.begin(duel(rules="none"))
    gm.click("Dice")
    gm.click("Any dice")
    gm.type("lots\r")
    assert "is not dice" in gm.desk.dialogs[-1].problem
    gm.fill("Dice", "2D x 10\r")
    assert gm.log()[-1].startswith("2d×10 rolls")
    for name in ("Skill roll", "Quick Contest", "Burst of fire", "Rolls to survive"):
        gm.click("Dice")
        gm.click(name)
        gm.click("Roll")
        gm.settle()
    gm.click("Dice")
    gm.click("Initiative")
    rules = {event.rule for event in gm.table.show.log}
    assert {"dice.success", "dice.contest", "dice.burst", "dice.hit-points", "battle.initiative"} <= rules


def test_editing_a_figure_refuses_nonsense_and_can_be_undone(gm):
    gm.begin(duel())
    before = gm.battle
    menu(gm, "Bandit", "Edit figures")
    gm.fill("MR", "99\r")
    assert "30" in gm.desk.dialogs[-1].problem
    assert gm.battle is before
    gm.fill("MR", "+3\r")
    assert gm.battle.ships["Bandit"].mr == 3
    assert gm.table.show.log[-1].seen_by == ()
    gm.control("z")
    assert gm.battle == before


def test_the_key_that_opens_a_form_is_not_typed_into_it(gm):
    gm.begin(duel())
    before = gm.battle
    gm.type("e\r")
    assert gm.battle is before and not gm.desk.dialogs


def test_a_ship_is_copied_hidden_revealed_turned_and_removed(gm):
    gm.begin(duel())
    menu(gm, "Bandit", "Copy")
    gm.click_at(gm.pixel((2, 2)))
    assert gm.battle.ships["Bandit 2"].at == (2, 2)
    menu(gm, "Bandit 2", "Hide from the players")
    gm.click("GM’s view")
    assert "Bandit 2" not in gm.table.shown.ships
    assert not any("Bandit 2" in line for line in gm.log())
    gm.click("Players’ view")
    menu(gm, "Bandit 2", "Reveal")
    gm.settle()
    menu(gm, "Bandit 2", "Change side", "Blue")
    assert (gm.battle.ships["Bandit 2"].hidden, gm.battle.ships["Bandit 2"].side) == (False, "Blue")
    menu(gm, "Bandit 2", "Remove")
    assert not gm.battle.ships["Bandit 2"].on_map


def test_a_gms_modifier_changes_the_odds_shown(gm):
    gm.begin(duel())
    menu(gm, "Ace", "Modifier")
    gm.type("-1\r")
    # From 11 to 10: 108 ways in 216.
    assert gm.table.play.options[0].chance == 0.5


def test_a_ship_lent_to_the_bot_comes_back_next_turn(gm):
    scenario = duel()
    scenario["ships"][1]["at"] = [30, 0]
    gm.begin(scenario)
    menu(gm, "Ace", "Hand to the bot for this turn")
    gm.settle()
    assert (gm.battle.turn, gm.session.waiting.side) == (2, "Blue")


def test_save_as_moves_the_battle_and_asks_before_replacing(gm, tmp_path):
    gm.begin(duel())
    path = tmp_path / "Friday.coruscate"
    path.write_text("Last week")
    before = path.read_bytes()
    gm.control("s")
    gm.type(f"{tmp_path / 'Friday'}\r")
    assert path.read_bytes() == before
    gm.click("Cancel")
    gm.fill("file name", f"{tmp_path / 'Saturday'}\r")
    gm.click("Hold fire")
    battle = gm.battle
    gm.click("Menu")
    gm.click("Title screen")
    gm.click("Continue")
    assert (gm.table.save_path.name, gm.battle) == ("Saturday.coruscate", battle)


def test_a_save_that_fails_warns_until_it_is_saved_elsewhere(gm, tmp_path):
    gm.begin(duel())
    gm.session.history.store._db.execute("PRAGMA query_only = ON")
    gm.click("Hold fire")
    assert gm.battle.orders["Ace"].shots == {}
    gm.post(pygame.WINDOWCLOSE)
    gm.frame()
    assert gm.app.running
    gm.click("Cancel")
    gm.click("Save as…")
    gm.type(f"{tmp_path / 'rescued'}\r")
    assert "Save as…" not in gm.controls()
    battle = gm.battle
    gm.table.close()
    rescued = SaveFile.open(tmp_path / "rescued.coruscate")
    assert rescued.battle(rescued.cursor()) == battle
