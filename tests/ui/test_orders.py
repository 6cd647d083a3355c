"""Giving orders, the hot-seat curtain, and bending rolls."""

from game.engine.edits import Seating, take_seats
from game.engine.ship import Seat
from game.ui.explain import option_tip
from tests.ui.driver import duel, fighter


def test_a_ship_then_a_foe_shows_the_choices_with_their_odds(gm, words):
    gm.begin(
        duel(ships=[fighter("Hulk", "Red", [0, 2], **{"class": "cutter"}), fighter("Far", "Red", [7, 0])])
    )
    gm.click_ship("Bandit")
    words.clear()
    gm.click_ship("Hulk")
    # Gunner 16, +2 for size, −5 for a snap shot: 181 ways in 216.
    assert {"Fire at Hulk", "84%"} <= {line for line, _ in words}
    tip = [(line.text, line.value) for line in option_tip(gm.table.play.options[0])]
    assert {("Size", "+2"), ("Snap shot", "−5"), ("Roll 13 or less", "84%")} <= set(tip)
    gm.click("Aim at a location")
    gm.frame(1)
    gm.click("Engines")
    assert gm.battle.orders["Ace"].shots["Gun"].model_dump() == {"target": "Hulk", "location": "Engines"}

    gm.click_ship("Far")
    assert gm.controls()["Fire at Far"].action is None
    assert "Out of range" in gm.table.play.options[0].illegal


def test_an_order_picked_by_hand_is_next_turns_draft(gm):
    tough = {"class": "line", "screens": ["stark"], "weapons": []}
    gm.begin(
        duel(
            ships=[fighter("Barge", "Red", [0, 3], move=0, **tough)],
            options={"short_range": 30, "long_range": 30},
        )
    )
    gm.click_ship("Bandit", button=3)
    gm.click("Edit figures")
    gm.click("Firepower cosmetic")
    gm.click("Apply")
    gm.click_ship("Ace")
    gm.click_ship("Barge")
    gm.click("Fire at Barge")
    while gm.battle.turn == 1:
        gm.type("\r")
        gm.settle()
    assert gm.battle.orders["Ace"].targets == ["Barge"]


def test_a_custom_maneuver_is_named_in_a_form_and_ruled_on_by_the_gm(gm):
    scenario = duel()
    scenario["ships"][1]["at"] = [20, 0]
    gm.begin(scenario)
    gm.click("Something else")
    gm.click("Custom maneuver")
    gm.type("\r")
    assert "Say what it is" in gm.desk.dialogs[-1].problem
    gm.type("Corkscrew\t-2\r")
    gm.click("Commit orders")
    gm.settle()
    assert "never seen before" in gm.table.sheet.active.text
    gm.click("Sure hits next turn")
    gm.click("Nothing")
    assert gm.battle.customs["Corkscrew"].model_dump() == {"modifier": -2, "uses": 1}
    assert any("gains sure hits next turn" in event.text for event in gm.session.history.events())


def test_the_curtain_hides_one_sides_orders_from_the_other_even_by_undo(gm, words):
    scenario = duel(red={"seat": "player"})
    scenario["ships"][1]["at"] = [9, 0]
    gm.begin(scenario)
    assert set(gm.controls()) == {"Title screen", "Undo", "We have the screen"}
    assert "Pass the screen to Red" in [line for line, _ in words]
    gm.click("We have the screen")
    gm.settle()
    untouched = gm.battle.orders["Bandit"]
    gm.click("Go totally defensive")
    gm.click("Commit orders")
    gm.settle()
    assert "Pass the screen to Blue" in [line for line, _ in words]
    gm.type("\r")
    gm.settle()
    assert set(gm.table.play.now.view.orders) == {"Ace"}
    assert gm.log() == ["Turn 1"]

    gm.control("z")
    assert gm.table.curtained
    gm.type("\r")
    assert gm.table.play.now.view.orders == {"Bandit": untouched}
    gm.control("y")
    assert gm.table.curtained
    assert set(gm.table.play.now.view.orders) == {"Ace"}


def test_the_curtain_waits_until_everyone_has_seen_the_volley(gm):
    scenario = duel(red={"seat": "player"})
    for ship in scenario["ships"]:
        ship["weapons"] = [{"firepower": "cosmetic"}]
    gm.begin(scenario)
    for _ in range(2):
        gm.click("Commit orders")
        for _ in range(5):
            gm.frame(2)
    assert gm.battle.phase == "maneuver" and not gm.table.curtained
    assert any("Ace fires" in line for line in gm.log()) and not gm.table.shown.orders
    gm.click("Pass the screen")
    assert gm.table.curtained


def test_the_gms_side_commits_first_and_the_party_orders_with_no_curtain(gm):
    gm.begin(duel(red={"seat": "gm"}))
    assert (gm.session.waiting.side, gm.table.curtained) == ("Red", False)
    gm.click("Commit orders")
    gm.settle()
    assert (gm.session.waiting.side, gm.table.curtained) == ("Blue", False)
    assert set(gm.table.play.now.view.orders) == {"Ace"}


def test_the_gm_forces_a_roll_from_the_log_and_undoes_that(gm):
    gm.begin(duel(blue={"dice": "real"}))
    gm.type("\r")
    gm.settle()
    gm.type("15\r")
    gm.settle()
    gm.click("Ace fires at Bandit")
    gm.click("Force the total")
    gm.type("3\r")
    gm.settle()
    shots = [line for line in gm.log() if line.startswith("Ace fires")]
    assert shots == ["Ace fires at Bandit: 3 against 11, critical success."]
    gm.control("z")
    assert "Ace fires at Bandit: 15 against 11, failure." in gm.log()


def test_luck_is_offered_beside_a_failed_roll_and_takes_the_best_of_three(gm):
    scenario = duel(blue={"dice": "real"})
    scenario["ships"][0]["crew"] = [{"name": "Ines", "traits": ["Luck"]}]
    scenario["ships"][1]["weapons"] = [{"firepower": "cosmetic", "accuracy": -9}]
    gm.begin(scenario)
    gm.type("\r")
    gm.settle()
    gm.type("15\r")
    gm.settle()
    gm.click("Luck")
    gm.settle()
    gm.type("10\r16\r")
    gm.settle()
    assert "Ace fires at Bandit: 10 against 11, success." in gm.log()
    assert "Luck" not in gm.controls()


def test_nothing_gives_a_hit_away_before_its_beam_lands(gm):
    gm.app.prefer(reduced_motion=False)
    scenario = duel(blue={"dice": "real"})
    scenario["ships"][0]["weapons"] = [{"firepower": "stark"}]
    scenario["ships"][1]["weapons"] = []
    gm.begin(scenario)
    gm.type("\r")
    gm.settle()
    gm.type("8\r")
    assert gm.battle.ships["Bandit"].condition == "destroyed"
    assert gm.table.shown.ships["Bandit"].condition == "working"
    assert not any("Bandit" in line for line in gm.log())
    assert gm.table.sheet.asks == ()
    gm.type(" ")
    assert gm.table.shown.ships["Bandit"].condition == "destroyed"


def test_nobody_is_asked_to_maneuver_once_the_last_foe_is_gone(gm):
    ace = fighter("Ace", "Blue", [0, 0], gunner=30, weapons=[{"firepower": "stark"}])
    gm.begin({**duel(), "ships": [ace, fighter("Bandit", "Red", [3, 0], gunner=3, piloting=1)]})
    gm.type("\r")
    gm.settle()
    assert not gm.battle.ships["Bandit"].on_map and gm.battle.turn == 1
    assert [ask.rule for ask in gm.session.waiting.asks] == ["battle.end"]


def test_the_curtain_comes_down_again_when_a_side_passes_to_the_gm(gm):
    gm.begin(duel(red={"seat": "gm"}))
    gm.type("v")
    gm.table.play.do(take_seats.later(Seating(sides={"Red": Seat(by="player")})))
    gm.settle()
    gm.table.play.lift_curtain()
    assert gm.table.play.now.viewer == "Red" and not gm.table.play.curtained
    gm.control("z")
    assert gm.table.play.now.viewer is None and gm.table.play.curtained
