from game.bots import referee_for
from game.engine.views import side_view
from game.files.scenarios import build_scenario


def ambush(**late):
    gun = {"weapons": [{"firepower": "stark", "range": "long"}], "gunner": 30}
    ships = [
        {"name": "Ace", "side": "Blue", "at": [0, 0], **gun},
        {"name": "Bait", "side": "Red", "at": [2, 0]},
        {"name": "Wolf", "side": "Red", "at": [0, 40], "count": 2, **gun, **late},
    ]
    return build_scenario({"ships": ships[: 3 if late else 2], "options": {"quiet_turns": 2}}).battle


def turns(battle, count):
    referee, told = referee_for(battle, attended=False), []
    for _ in range(count):
        battle, beats, _ = referee.advance(battle, lambda battle: bool(battle.agenda))
        told += [event for beat in beats for event in beat.events]
    return battle, told


def test_reinforcements_leave_no_trace_in_any_view_until_they_come():
    for side in ("Blue", "Red"):
        assert side_view(ambush(arrives=3), side) == side_view(ambush(), side)


def test_they_come_as_their_turn_begins_and_are_announced_once():
    before, _ = turns(ambush(arrives=3), 2)
    after, told = turns(before, 1)
    assert "Wolf 1" not in before.ships and after.ships["Wolf 1"].in_sight and not after.reinforcements
    assert [(e.turn, e.seen_by) for e in told if e.text == "Wolf arrives, 2 strong!"] == [(3, None)]


def test_hidden_ones_arrive_unseen():
    _, told = turns(ambush(arrives=2, hidden=True), 2)
    assert [event.seen_by for event in told if "arrives" in event.text] == [("Red",)]


def test_a_side_is_not_beaten_nor_the_battle_drawn_while_some_are_on_their_way():
    assert turns(ambush(), 1)[0].verdict.winner == "Blue"
    assert turns(ambush(arrives=9), 8)[0].verdict is None


def test_a_goal_to_destroy_them_is_not_met_before_they_come():
    ships = [{"name": "Ace", "design": "kestrel"}, {"name": "Wolf", "design": "hornet", "arrives": 4}]
    goals = [{"side": "Ace", "kind": "destroy", "ships": "Wolf"}]
    battle, _ = turns(build_scenario({"ships": ships, "goals": goals}).battle, 3)
    assert battle.verdict is None and side_view(battle, "Ace").goals == ()
