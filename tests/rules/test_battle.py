"""Sides, endings, initiative, hidden ships and the open table."""

import pytest

from game.engine.answers import end_free_play, play_on
from game.engine.asks import Refused
from game.engine.edits import place
from game.engine.events import Beam, Explosion
from game.engine.table import Table
from game.engine.views import events_for, side_view
from game.rules import RULE_SETS
from game.rules.common import story
from game.rules.common.initiative import initiative
from tests.rules.psi_wars.duels import Duel, ace, bandit, gun, missile
from tests.rules.spaceships import fights
from tests.tables import FAILURE, SUCCESS, Play, blue, bot_play, fly, red, scenario, ship, shots

ALLIED = [{"name": "Blue", "allies": ["Green"], "dice": "real"}, {"name": "Red", "dice": "real"}]


def winner(play):
    assert play.question.rule == "battle.end"
    return play.say("end").battle.verdict.winner


def test_sides_are_hostile_unless_either_names_the_other():
    """battle.sides"""
    battle = scenario(blue(), red(), ship("Pal", "Green", (0, 1)), sides=ALLIED)
    assert battle.allied("Green", "Blue") and battle.allied("Blue", "Green")
    assert not battle.allied("Green", "Red") and not battle.allied("Blue", "Red")
    assert "friend" in Play(blue(), red(), ship("Pal", "Green", (0, 1)), sides=ALLIED).problem(
        "Ace", shots("Pal")
    )


def test_only_the_partys_named_crew_are_major_unless_marked():
    """battle.sides"""
    crew = [{"name": "Named"}, {"name": "Marked", "major": True}, {"name": "Extra", "major": False}]
    battle = scenario(blue(crew=crew), red(crew=crew), blue("Plain", (0, 1)), party="Blue")
    majors = {id: [person.name for person in one.majors] for id, one in battle.ships.items()}
    assert majors == {"Ace": ["Named", "Marked"], "Bandit": ["Marked"], "Plain": []}


@pytest.mark.parametrize("condition", ["destroyed", "disabled", "withdrawn", "surrendered"])
def test_a_side_with_no_armed_working_ship_is_beaten(condition):
    """battle.end"""
    play = Play(blue(), red(), red("Hauler", (3, 0), gun=None)).edit("Bandit", condition=condition).maneuver()
    assert winner(play) == "Blue"
    assert [(e.rule, e.facts) for e in play.events if e.type == "end"] == [("battle.end", {"winner": "Blue"})]
    assert play.session.waiting.over


def test_a_ship_can_surrender_and_a_battle_that_both_lose_is_drawn():
    """battle.end"""
    assert winner(Play(blue(), red()).maneuver(Ace=fly("surrender"))) == "Red"
    assert winner(Play(blue(), red()).maneuver(Ace=fly("surrender"), Bandit=fly("surrender"))) is None


def test_in_psi_wars_a_side_is_beaten_by_surrender_by_injury_or_by_running_dry():
    """battle.end"""
    assert winner(Duel(ace(), bandit()).go("Bandit", {"maneuver": "surrender"})) == "Blue"
    assert winner(Duel(ace(gun(100)), bandit()).hit()) == "Blue"
    assert winner(Duel(ace(missile(ammo=1)), bandit()).hit().go("Bandit").skip()) == "Red"


def test_a_battle_goes_on_while_two_hostile_sides_stand():
    """battle.end"""
    play = Play(blue(), red(), ship("Third", "Green", (9, 0))).maneuver(Bandit=fly("surrender"))
    assert play.battle.turn == 2


def test_with_a_gm_the_end_is_only_proposed_and_not_proposed_again():
    """battle.end"""
    play = Play(blue(), red()).maneuver(Bandit=fly("surrender")).say("play on").maneuver()
    assert (play.battle.turn, play.battle.verdict) == (3, None)
    ended = Play(blue(), red()).maneuver(Bandit=fly("surrender")).say("end").do(play_on.later()).maneuver()
    assert (ended.battle.turn, ended.battle.verdict) == (3, None)


def with_goal(**goal):
    ships = blue(), blue("Hauler", (-20, 0), gun=None), red(), red("Other", (9, 0))
    return Play(*ships, goals=[{"side": "Blue", **goal}]).maneuver()


def test_goals_are_other_ways_to_win():
    """battle.end"""
    assert (
        winner(with_goal(kind="destroy", ships=["Bandit"]).edit("Bandit", condition="disabled").maneuver())
        == "Blue"
    )
    reach = with_goal(kind="reach", ships=["Ace"], at=[0, 5], radius=1)
    assert winner(reach.maneuver(Ace=fly("straight", to=(0, 4)))) == "Blue"
    assert winner(with_goal(kind="escape", ships=["Hauler"]).maneuver(Hauler=fly("withdraw"))) == "Blue"
    assert winner(with_goal(kind="survive", turns=2).maneuver()) == "Blue"
    assert winner(with_goal(kind="protect", ships=["Hauler"], turns=2).maneuver()) == "Blue"


def test_a_side_that_loses_what_it_must_protect_is_beaten():
    """battle.end"""
    play = with_goal(kind="protect", ships=["Hauler"], turns=2).edit("Hauler", condition="destroyed")
    assert winner(play.maneuver()) == "Red"


@pytest.mark.parametrize(
    ("options", "turn"), [({}, 10), ({"quiet_turns": 4}, 4), ({"quiet_turns": 500}, 100)]
)
def test_with_no_gm_a_battle_is_drawn_after_10_quiet_turns_or_at_turn_100(options, turn):
    """battle.end"""
    end, _ = bot_play(scenario(blue(kind="fortress"), red(at=(30, 0), kind="fortress"), options=options))
    assert (end.turn, end.verdict.winner) == (turn, None)


def test_coming_nearer_is_not_quiet():
    """battle.end"""
    end, _ = bot_play(scenario(blue(), red(at=(200, 0), kind="fortress"), options={"last_turn": 15}))
    assert (end.turn, end.verdict.reason) == (15, "Nothing was decided in 15 turns.")


def test_with_a_gm_there_is_no_stalemate():
    """battle.end"""
    assert Play(blue(), red(), options={"last_turn": 1}).maneuver().maneuver().battle.turn == 3


def test_initiative_is_by_basic_speed_with_ties_rolled_each_round_and_one_slot_a_squadron():
    """battle.initiative"""
    battle = scenario(blue(), red(), blue("Slow", (0, 5), count=2, basic_speed=4), red("Fast", basic_speed=7))
    rounds = {
        tuple(
            tuple(s.id for s in slot) for slot in initiative(Table(battle.but(turn=turn), RULE_SETS["socs"]))
        )
        for turn in range(1, 12)
    }
    slow = ("Slow 1", "Slow 2")
    assert rounds == {(("Fast",), ("Ace",), ("Bandit",), slow), (("Fast",), ("Bandit",), ("Ace",), slow)}


def test_the_initiative_list_leaves_out_hidden_ships():
    """battle.initiative, battle.hidden"""
    play = Play(blue(basic_speed=6), red(), red("Ghost", hidden=True)).do(story.roll_initiative.later())
    assert [event.text for event in play.told("battle.initiative")] == ["Initiative: Ace, Bandit."]


def ambush():
    return Play(blue(), red(at=(20, 0)), red("Ghost", (2, 0), hidden=True))


def test_a_hidden_ship_moves_and_rolls_unseen_and_cannot_be_named():
    """battle.hidden"""
    play = ambush()
    assert play.problem("Ace", shots("Ghost"))
    play.maneuver(Ghost=fly("custom", text="Lurk", to=(3, 0))).roll(Ghost=SUCCESS).say().say()
    assert (play["Ghost"].at, play["Ghost"].hidden) == ((3, 0), True)
    shown = side_view(play.battle, "Blue").model_dump_json() + repr(
        events_for(play.events, play.battle, "Blue")
    )
    assert "Ghost" not in shown and "Lurk" not in shown


def test_whatever_a_hidden_ship_does_to_another_reveals_it_first():
    """battle.hidden"""
    plays = [
        ambush().fire(Ghost=shots("Ace")).roll(Ghost=FAILURE),
        ambush().maneuver(Ghost=fly("offensive", "Ace")).roll(Ghost=FAILURE),
        ambush().do(story.play_beam.later("Ghost", "Ace", "miss")),
    ]
    for play in plays:
        seen = [event for event in events_for(play.events, play.battle, "Blue") if event.ship == "Ghost"]
        assert (play["Ghost"].hidden, seen[0].rule, len(seen) > 1) == (False, "battle.hidden", True)


def test_a_hidden_ship_neither_saves_its_side_nor_meets_a_goal_nor_bars_withdrawal():
    """battle.hidden"""
    assert winner(ambush().maneuver(Bandit=fly("surrender"))) == "Blue"
    assert ambush().fire().problem("Ace", fly("withdraw")) is None
    goal = {"side": "Red", "kind": "reach", "at": [2, 0]}
    assert Play(blue(), red(at=(20, 0)), red("Ghost", hidden=True), goals=[goal]).maneuver().battle.turn == 2


@pytest.mark.parametrize("gun", ["light", None])
def test_nobody_wins_or_loses_before_a_foe_has_been_seen(gun):
    """battle.hidden, battle.end"""
    play = Play(blue(gun=gun), red(hidden=True)).maneuver()
    assert (play.battle.turn, play.asks) == (2, ())


def test_at_the_open_table_nothing_waits_for_orders_and_the_gm_counts_the_turns():
    """battle.open-table"""
    play = (
        Play(blue(), red(), rules="none").edit("Ace", markers=["On fire"]).do(place.later({"Ace": (40, 0)}))
    )
    assert play.session.waiting.free_play
    assert (play.do(end_free_play.later()).battle.turn, play["Ace"].markers) == (2, ("On fire",))
    with pytest.raises(Refused):
        Play(blue(), red()).do(end_free_play.later())


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_story_tools_work_in_every_rule_set(rules):
    """battle.open-table"""
    spaceships = fights.ace(), fights.bandit(central=[fights.screen(70)])
    own = {
        "psi-wars": (ace(), bandit(screen=70)),
        "spaceships": spaceships,
        "spaceships-tactical": spaceships,
    }
    play = Play(*own.get(rules, (blue(), red(screens=[10]))), rules=rules)
    for result in ("hit", "miss"):
        play.do(story.play_beam.later("Ace", "Bandit", result))
    assert [event.cue.result for event in play.events if isinstance(event.cue, Beam)] == ["hit", "miss"]
    colors = [
        play.do(story.shift_screen.later("Bandit", by))["Bandit"].look().screens for by in (1, 1, -1, -1)
    ]
    assert colors == [(1,), (2,), (1,), (0,)]
    with pytest.raises(Refused):
        play.do(story.shift_screen.later("Bandit", -1))
    assert play.do(story.play_explosion.later("Bandit", False))["Bandit"].condition == "working"
    assert play.do(story.play_explosion.later("Bandit", True))["Bandit"].condition == "destroyed"
    assert [e.rule for e in play.events if isinstance(e.cue, Explosion)] == ["battle.open-table"] * 2
    play.do(story.roll_dice.later("12d")).do(story.roll_dice.later("12d"))
    assert len({event.text for event in play.told("dice.damage")}) == 2
    play.do(story.roll_skill.later("Ace", 11)).do(story.roll_contest.later("Ace", 9, "Bandit", 8))
    assert [(r.check.rule, r.check.target) for r in play.rolls()] == [
        ("dice.success", 11),
        ("dice.contest", 9),
        ("dice.contest", 8),
    ]
