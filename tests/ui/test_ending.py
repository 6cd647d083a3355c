from tests.ui.driver import duel, fighter


def test_the_gm_ends_a_battle_for_a_side_in_sight_and_can_play_on(gm):
    """battle.end"""
    gm.begin(duel(ships=[fighter("Lurker", "Green", [9, 9], hidden=True)]))
    gm.click("Menu")
    gm.click("End the battle")
    assert {*gm.controls()} == {"Victory for Blue", "Victory for Red", "A draw"}
    gm.click("Victory for Red")
    gm.settle()
    assert gm.battle.verdict.winner == "Red" and gm.session.waiting.over
    gm.click("Play on")
    gm.settle()
    assert (gm.battle.turn, gm.session.waiting.side) == (1, "Blue")
