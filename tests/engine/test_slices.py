"""Big work is put down between frames, and that changes nothing."""

import pytest

from game.bots import BOTS, referee_for
from game.engine import edits
from game.engine.history import History
from game.engine.referee import Referee
from game.engine.session import Session
from game.engine.slices import FEW, Decisions
from game.engine.views import side_view
from game.files.saves import SaveFile
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from game.ui.table import play as playing
from tests.bench.fleets import DESIGNS, two_fleets

WING = FEW + 2


def opening(rules="socs"):
    return build_scenario(two_fleets(rules, 2 * WING, squadron=WING)).battle.but(seed=3)


def seated():
    return Session(referee_for(opening(), attended=True), History(SaveFile.create(None), opening()))


@pytest.mark.parametrize("rules", DESIGNS)
def test_a_turn_in_slivers_is_the_same_turn(rules):
    battle = opening(rules)
    referee = referee_for(battle, attended=False)
    whole = referee.advance(battle, lambda now: bool(now.agenda))
    beats, put_down = [], 0
    with referee.hurried(lambda: False):
        while battle.agenda or not beats:
            battle, more, _ = referee.advance(battle)
            beats += more
            put_down += not more
    assert beats == whole.beats
    assert put_down > WING


def test_a_bot_decides_one_ship_in_a_sliver_and_is_asked_once():
    decided, calls = [], []

    def bot(view, ships):
        calls.append(ships)
        given = dict(BOTS["socs"](view, ships))
        return Decisions((id, decided.append(id) or given[id]) for id in ships)

    referee, battle = Referee(RULE_SETS["socs"], bot, attended=False), opening()
    with referee.hurried(lambda: False):
        while not battle.sealed:
            before = len(decided)
            battle = referee.advance(battle).battle
            assert len(decided) - before <= 1
    assert (len(decided), len(calls)) == (2 * WING, 2)


def test_slivers_write_no_rows():
    whole, cut = seated(), seated()
    while whole.running:
        whole.advance(lambda battle: False)
    slivers = 0
    with cut.referee.hurried(lambda: False):
        while cut.running:
            cut.advance()
            slivers += 1
    assert cut.battle == whole.battle
    assert len(cut.history.links) == len(whole.history.links) < slivers - WING


def test_an_edit_drops_the_work_that_was_put_down():
    session = seated()
    with session.referee.hurried(lambda: False):
        for _ in range(3 * WING):
            session.advance()
    assert session.running
    gone = next(id for id, ship in session.battle.ships.items() if ship.side == "West")
    session.do(edits.edit_ships.later([gone], {"condition": "removed"}))
    assert session.waiting.side == "West"
    assert len(session.battle.orders) == WING - 1 and gone not in session.battle.orders


def test_the_selection_outlasts_a_redraft(monkeypatch):
    session = seated()
    session.settle()
    play = playing.Play(session, pytest.fail, secrets_shown=True)
    foe = next(id for id, ship in session.battle.ships.items() if ship.side == "East")
    play.select(foe)
    monkeypatch.setattr(playing, "_SLICE", 0)
    play.do(edits.place.later({foe: (3, 9)}))
    assert session.running
    while session.running:
        assert play.ship.id == foe
        play.run_on()
    assert (play.now.side, play.ship.id) == ("West", foe)


def test_a_remembered_view_follows_a_ship_into_hiding():
    battle = opening()
    foe = next(ship for ship in battle.ships.values() if ship.side == "East")
    assert foe.id in side_view(battle, "West").ships
    hidden = battle.with_ships(foe.but(hidden=True, notes="An ambush"))
    assert foe.id not in side_view(hidden, "West").ships
    assert side_view(hidden, "East").ships[foe.id].notes == ""
    allied = hidden.but(sides={**hidden.sides, "East": hidden.sides["East"].but(allies=("West",))})
    assert foe.id in side_view(allied, "West").ships


def wing_in_hand(monkeypatch):
    """With no time at all in a slice, a squadron has been told to hold its fire."""
    session = seated()
    session.settle()
    play = playing.Play(session, pytest.fail, secrets_shown=True)
    play.select(*play.now.awaiting)
    assert len(play.selection) == WING
    hold = next(option for option in play.menu if not (option.order.shots or option.variants))
    monkeypatch.setattr(playing, "_SLICE", 0)
    play.give(hold)
    assert play.giving and not any(order.by_hand for order in session.battle.orders.values())
    return play


def test_an_order_for_many_is_handed_out_in_slices_and_saved_once(monkeypatch):
    play = wing_in_hand(monkeypatch)
    rows = len(play.session.history.links)
    while play.giving:
        play.go_on_giving()
    assert [order.by_hand for order in play.session.battle.orders.values()] == [True] * WING
    assert len(play.session.history.links) == rows + 1


def test_commit_waits_for_an_order_that_is_being_handed_out(monkeypatch):
    play = wing_in_hand(monkeypatch)
    play.commit()
    assert len(play.session.battle.habits) == WING


def test_looking_at_undrafted_orders_asks_no_bot():
    session = seated()
    session.settle()
    referee = Referee(RULE_SETS["socs"], lambda view, ships: pytest.fail("asked"), attended=True)
    assert referee.waits_for(session.battle).side == "West"
    assert not referee.waits_for(session.battle.but(orders={}))
