"""The large battle's pages, and the gallery that leads to them."""

from game.engine import edits
from game.files.scenarios import bundled_scenarios
from game.rules.spaceships.cinematic.large_phases import remaining
from tests.ui.driver import duel
from tests.ui.test_layout import faults


def seen(gm, words):
    words.clear()
    gm.desk.refresh()
    gm.frame()
    return " ".join(line for line, _ in words)


def test_bad_fleets_are_explained_and_nothing_typed_is_lost(gm, words):
    """cine.large-battles"""
    gm.click("Large battle")
    assert "The odds call for 10 ships" in seen(gm, words)
    gm.click("Exact odds")
    assert "The odds call for 11 ships" in seen(gm, words)
    gm.click("Enemy Tercel more")
    for typed, why in (("x", "not a number of ships"), ("9m", "at most 200 ships")):
        gm.fill("Their fleet", typed)
        gm.click("Begin the skirmish")
        assert why in seen(gm, words)
        assert gm.table is None
    gm.fill("Their fleet", "1k\r")
    gm.click("Back")
    gm.click("Large battle")
    text = seen(gm, words)
    assert "The odds call for 25 ships" in text
    assert "12 ships" in text
    gm.click("By tonnage")
    gm.click("Back to the odds")
    assert "The odds call for 210 tons" in seen(gm, words)


def test_a_large_battle_from_the_title_to_its_second_phase(gm, words):
    """cine.large-battles"""
    gm.app.prefer(last_party={"spaceships": {"tercel": 1}})
    for name in ("Large battle", "Tactical", "The GM", "Defend our flagship", "None"):
        gm.click(name)
        assert faults(gm) == []
    gm.click("Begin the skirmish")
    gm.settle()
    assert (gm.battle.rules, len(gm.battle.ships)) == ("spaceships-tactical", 3)
    gm.click("Add")
    gm.click("News or orders")
    gm.type("Go\r")
    gm.settle()
    assert gm.log()[-1] == "News from the fleet: “Go”"

    gm.session.do(edits.edit_ships.later(["Hostile Tercel 1"], {"condition": "destroyed"}))
    gm.session.do(edits.edit_battle.later({"verdict": {"winner": "Concord", "reason": "They run."}}))
    gm.settle()
    gm.click("The whole battle")
    assert "215 ships lost, 215 left" in seen(gm, words)
    assert faults(gm) == []
    gm.click("Overrule phase 1")
    gm.type("101\r")
    assert "from 0 to 100%" in seen(gm, words)
    gm.type("\b\b\b50\r")
    assert remaining(gm.battle) == (100, 215)
    for name in ("Next phase", "Attack their flagship", "Begin the skirmish"):
        gm.click(name)
    gm.settle()
    assert gm.battle.goals[0].text == "Destroy or disable Dominion flagship."
    gm.click("Menu")
    gm.click("The whole battle")
    assert "Overrule phase 2" in gm.controls()
    gm.control("z")
    assert "Overrule phase 2" not in gm.controls()


def test_the_gallery_filters_by_rule_set_and_other_battles_have_no_report(gm):
    """cine.large-battles"""
    cards = [spot.name for spot in reversed(gm.desk.spots) if spot.rect.width > 250]
    assert cards[0] == "First Blood at Tallow Light"
    gm.click("Show Psi-Wars")
    cards = {spot.name for spot in gm.desk.spots if spot.rect.width > 250}
    assert cards == {one.battle.name for one in bundled_scenarios() if one.battle.rules == "psi-wars"}
    gm.begin(duel())
    gm.click("Menu")
    assert not any("whole battle" in name for name in gm.controls())
