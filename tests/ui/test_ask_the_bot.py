"""A suggestion comes with its reason."""

from tests.ui.driver import duel, fighter


def test_the_reason_shows_until_the_order_changes(gm, words):
    def shown():
        words.clear()
        gm.desk.refresh()
        gm.frame()
        return " ".join(line for line, _ in words)

    goals = [{"side": "Blue", "kind": "destroy", "ships": "Prize"}]
    gm.begin(duel(ships=[fighter("Prize", "Red", [0, 4])], goals=goals))
    assert "your goal" not in shown()
    gm.click("Hold fire")
    gm.click("Ask the bot")
    assert gm.battle.orders["Ace"].targets == ["Prize"]
    # Gunner 16, and −5 for a snap shot: 135 ways in 216.
    assert "Stopping Prize is your goal. It is 62% to hit." in shown()
    gm.click("Hold fire")
    assert "your goal" not in shown()


def test_the_reason_goes_when_the_phase_does(gm):
    gm.begin(duel(ships=[fighter("Far", "Red", [9, 0])]))
    gm.click("Ask the bot")
    assert gm.table.play.reason("Ace")
    gm.type("\r")
    gm.settle()
    assert not gm.table.play.reason("Ace")
