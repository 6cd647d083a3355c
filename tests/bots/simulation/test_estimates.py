"""Tallies, and handing a battle in progress to the bots."""

import pytest

from game.bots import referee_for
from game.bots.simulation.estimate import Chance, Estimate, refuse_unless_contested
from game.bots.simulation.playing import Outcome, bot_turns, play_out, with_fresh_dice
from game.engine.asks import Question, Refused, RollAsk
from game.engine.battle import Verdict
from game.engine.history import History
from game.engine.orders import commit
from game.engine.session import Session
from game.files.saves import SaveFile
from game.files.scenarios import build_scenario
from tests.ui.driver import duel, fighter


def battle_of(**more):
    return build_scenario(duel(**more)).battle


def at_the_table(battle):
    session = Session(referee_for(battle, attended=True), History(SaveFile.create(None), battle))
    session.settle()
    return session


def played_until(scenario, wanted):
    """A table at which people have taken every suggestion, until something is asked that is `wanted`."""
    for seed in range(60):
        session = at_the_table(build_scenario(scenario).battle.but(seed=seed))
        while not session.waiting.over and session.battle.turn < 6:
            if session.waiting.side:
                session.do(commit.later(session.waiting.side))
            elif wanted(session):
                return session
            else:
                session.answer({ask.id: getattr(ask, "suggestion", None) for ask in session.waiting.asks})
            session.settle()
    raise AssertionError("it was never asked")


@pytest.mark.parametrize(
    ("hits", "tries", "interval"),
    [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1)), (0, 0, (0, 1))],
)
def test_the_interval_is_wilsons(hits, tries, interval):
    assert Chance(hits, tries).interval == pytest.approx(interval, abs=1e-4)


def test_a_fault_counts_as_a_draw_and_in_no_other_figure():
    late = fighter("Late", "Red", [9, 0], arrives=3, crew=[{"name": "Vex"}])
    estimate = Estimate(battle_of(ships=[late]))
    estimate.add(Outcome(1, 4, "Blue", "Won.", ("Bandit", "Late"), (("Late", "Vex"),)))
    estimate.add(Outcome(2, 6, "Red", "Lost.", ("Ace",)))
    estimate.add(Outcome(3, 2, fault="Broken."))
    assert (estimate.battles, estimate.wins, estimate.draws) == (3, {"Blue": 1, "Red": 1}, 1)
    assert estimate.lengths == {4: 1, 6: 1}
    assert estimate.losses == {"Blue": {0: 1, 1: 1}, "Red": {0: 1, 2: 1}}
    assert [(one.name, one.dies) for one in estimate.perils()] == [("Vex", (1, 2))]


def test_what_was_lost_before_is_no_loss_and_an_allys_win_is_the_partys():
    hulk, friend = fighter("Hulk", "Red", [5, 0], disabled=True), fighter("Pal", "Green", [0, 2])
    estimate = Estimate(battle_of(blue={"allies": ["Green"]}, ships=[hulk, friend]))
    estimate.add(Outcome(1, 4, "Green", "Won.", ("Ace", "Bandit", "Hulk")))
    estimate.add(Outcome(2, 9, None, "Drawn.", ("Hulk",)))
    assert estimate.losses["Red"] == {1: 1, 0: 1}
    assert estimate.party_score == (1.5, 2)


def test_there_is_nothing_to_weigh_among_allies_or_after_the_end():
    with pytest.raises(Refused, match="opponent"):
        refuse_unless_contested(battle_of(blue={"allies": ["Red"]}))
    with pytest.raises(Refused, match="Victory for Red"):
        refuse_unless_contested(battle_of().but(verdict=Verdict(winner="Red", reason="So.")))


def test_a_table_at_which_nobody_has_chosen_plays_as_its_scenario_does():
    battle = battle_of()
    waiting = at_the_table(battle).battle
    assert waiting.orders and not with_fresh_dice(waiting, 1).battle.orders
    assert [play_out(waiting, seed) for seed in range(8)] == [play_out(battle, seed) for seed in range(8)]


def test_an_order_picked_by_hand_stands():
    battle = at_the_table(battle_of()).battle
    chosen = {"Ace": battle.orders["Ace"].but(by_hand=True)}
    assert with_fresh_dice(battle.but(orders=chosen), 1).battle.orders == chosen


def test_a_hit_already_rolled_stands_and_the_dodge_is_rolled_afresh():
    def dodging(session):
        return isinstance(session.waiting.asks[0], RollAsk) and session.battle.agenda[0].told

    session = played_until(duel(blue={"dice": "real"}), dodging)
    hit = next(event.rolled for event in session.history.events() if event.rolled)
    dodge, totals = session.waiting.asks[0].id.removesuffix("/0"), set()
    for seed in range(100, 112):
        battle = with_fresh_dice(session.battle, seed).battle
        untold = battle.but(agenda=tuple(step._replace(told=()) for step in battle.agenda))
        events = [event for beat in next(bot_turns(untold)).beats for event in beat.events]
        rolls = {event.rolled.id: event.rolled.roll.total for event in events if event.rolled}
        assert rolls[hit.id] == hit.roll.total
        totals.add(rolls[dodge])
    assert len(totals) > 2


def test_a_ship_whose_fate_is_being_ruled_on_is_lost_in_every_battle():
    def ruling(session):
        return any(isinstance(ask, Question) and ask.rule == "battle.fate" for ask in session.waiting.asks)

    hero = fighter("Hero", "Blue", [0, 0], crew=[{"name": "Kit"}])
    ships = [hero, fighter("Bandit", "Red", [2, 0], count=4, gunner=16)]
    battle = played_until({"ships": ships, "party": "Blue"}, ruling).battle
    assert battle.ships["Hero"].on_map
    assert {with_fresh_dice(battle, seed).battle.ships["Hero"].condition for seed in range(9)} == {
        "destroyed"
    }


def test_an_ending_played_past_can_come_again_unless_it_still_holds():
    beaten = Verdict(winner="Blue", reason="Nothing is left of Red that can fight.")
    held = Verdict(winner="Red", reason="The goal is met: “Last.”")
    goals = [{"side": "Red", "kind": "survive", "turns": 1, "text": "Last."}]
    battle = at_the_table(battle_of(goals=goals)).battle.but(played_past=(beaten, held))
    assert with_fresh_dice(battle, 1).battle.played_past == (held,)


def test_a_battle_that_people_played_past_the_last_turn_is_not_drawn_at_once():
    battle = battle_of().but(turn=140, phase="end")
    assert all(play_out(battle, seed).turn > 140 for seed in range(6))
    assert sum(bool(play_out(battle, seed).winner) for seed in range(6)) >= 5
