"""Stunts, advantage, wipeouts and lucky breaks."""

import pytest

from game.engine.edits import place, set_modifiers
from tests.rules.psi_wars.duels import (
    CAPITAL,
    CORVETTE,
    HIT,
    MISS,
    Duel,
    ace,
    bandit,
    far,
    modifiers,
    move,
    stunt,
)


def test_both_pilots_roll_piloting_plus_their_own_handling_at_the_chosen_penalty():
    """psi.stunt"""
    play = Duel(ace(piloting=15, handling=4), bandit(piloting=13, handling=2)).go("Ace", stunt(-6))
    assert (play.check("Ace").rule, play.check("Ace").target) == ("psi.stunt", 13)
    assert play.roll(Ace=13).check("Bandit").target == 9


def test_the_penalty_is_1_to_10_and_leaves_a_skill_of_at_least_3():
    """psi.stunt, dice.success"""
    for piloting, worst in ((20, -10), (12, -9)):
        play = Duel(ace(piloting=piloting), bandit())
        assert [n for n in range(-12, 3) if not play.problem("Ace", stunt(n))] == list(range(worst, 0))


def test_a_matched_stunt_changes_nothing_and_the_normal_shift_goes_on():
    """psi.stunt"""
    play = Duel(ace(move=500), bandit()).go("Ace", stunt(to=(-2, 0))).roll(Ace=10, Bandit=10)
    assert (play.asks, play["Ace"].at, play["Ace"].advantage, play["Bandit"].denied) == ((), (-2, 0), {}, ())


def test_an_opponent_who_fails_to_match_does_not_wipe_out():
    """psi.stunt"""
    play = Duel(ace(), bandit()).go("Ace", stunt()).roll(Ace=10, Bandit=18)
    assert [choice.value for choice in play.question.choices] == ["advantage", "closer", "farther"]
    foe = play.say()["Bandit"]
    assert (foe.shaken, foe.injury, foe.static) == (0, 0, False)


@pytest.mark.parametrize(
    "state", [{"stance": "stopped"}, {"shaken": 1}, {"kind": "capital"}, {"handling": -8}]
)
def test_an_opponent_who_may_not_stunt_fails_without_a_roll(state):
    """psi.stunt"""
    play = Duel(ace(), bandit()).edit("Bandit", **state).go("Ace", stunt()).roll(Ace=10)
    assert play.question.rule == "psi.stunt"


def test_a_capital_stunts_only_against_capitals():
    """psi.stunt"""
    problems = [
        Duel(ace(**CAPITAL), bandit(**size)).problem("Ace", stunt()) for size in ({}, CORVETTE, CAPITAL)
    ]
    assert [bool(problem) for problem in problems] == [True, True, False]


@pytest.mark.parametrize(("reward", "x"), [("closer", 2), ("farther", -2)])
def test_a_won_shift_replaces_the_normal_one(reward, x):
    """psi.stunt"""
    assert Duel(ace(move=500), bandit()).outfly(reward, stunt(to=(2, 0)))["Ace"].at == (x, 0)


def test_a_won_shift_cannot_be_followed_and_cancels_the_opponents_next_one_only():
    """psi.stunt, psi.move"""
    play = Duel(ace(), bandit(move=500)).go("Bandit", move("Ace")).outfly("farther").until("Bandit")
    assert play["Bandit"].at == (4, 0)
    assert "cancelled" in play.problem("Bandit", move("Ace", (2, 0)))
    assert "cancelled" in play.problem("Bandit", move(None, (2, 0)))
    assert play.go("Bandit").until("Bandit").problem("Bandit", move("Ace", (2, 0))) is None


@pytest.mark.parametrize(
    ("on", "own", "foe", "targets"),
    [
        (None, CORVETTE, {}, [10, 10]),
        (True, CORVETTE, {}, [5, 10]),
        (True, {}, CORVETTE, [10, 5]),
        (True, CORVETTE, CORVETTE, [10, 10]),
    ],
)
def test_a_switch_puts_corvettes_at_minus_5_against_fighters(on, own, foe, targets):
    """psi.stunt"""
    play = Duel(ace(**own), bandit(**foe), options={"corvette_stunt_penalty": on} if on else {})
    play.go("Ace", stunt()).roll(Ace=5, Bandit=5)
    assert [rolled.check.target for rolled in play.rolls()] == targets


@pytest.mark.parametrize(
    ("who", "change"),
    [
        ("Bandit", {"hidden": True}),
        ("Bandit", {"side": "Blue"}),
        ("Bandit", {"condition": "removed"}),
        ("Ace", {"hidden": True}),
        ("Ace", {"move": 0}),
    ],
)
def test_a_stunt_is_called_off_if_the_gm_makes_it_impossible(who, change):
    """psi.stunt"""
    play = Duel(ace(), bandit(), far()).go("Ace", stunt()).edit(who, **change)
    assert (play.asks, play.rolls()) == ((), [])


def test_advantage_lasts_until_the_end_of_the_holders_next_turn():
    """psi.advantage"""
    play = Duel(ace(), bandit()).outfly()
    assert play.told("psi.advantage")
    assert modifiers(play.go("Ace").shoot().check("Ace")) == {"Half Acc": 4}
    assert play.roll(Ace=17)["Ace"].advantage == {}


@pytest.mark.parametrize(("rolls", "kept"), [({"Bandit": 10, "Ace": 10}, False), ({"Bandit": 11}, True)])
def test_advantage_ends_when_the_opponent_makes_a_stunt_roll_of_his_own(rolls, kept):
    """psi.advantage"""
    play = Duel(ace(), bandit()).outfly().go("Bandit", stunt(foe="Ace")).roll(**rolls)
    assert bool(play["Ace"].advantage) == kept


def test_matching_the_holders_stunt_does_not_end_his_advantage():
    """psi.advantage"""
    assert Duel(ace(), bandit()).outfly().go("Ace", stunt()).roll(Ace=10, Bandit=10)["Ace"].advantage


@pytest.mark.parametrize(
    ("x", "options", "offered"), [(9, {}, True), (10, {}, False), (10, {"advantage_band": 5}, True)]
)
def test_advantage_can_be_won_only_at_extreme_or_nearer(x, options, offered):
    """psi.advantage"""
    play = Duel(ace(), bandit(at=(x, 0)), options=options).go("Ace", stunt()).roll(Ace=10, Bandit=MISS)
    assert ("advantage" in [choice.value for choice in play.question.choices]) == offered


def test_the_reward_is_judged_from_where_the_gm_has_put_the_ship():
    """psi.advantage, phys.sweep"""
    play = Duel(ace(), bandit()).go("Ace", stunt(to=(1, 0))).do(place.later({"Ace": (-20, 0)}))
    assert [choice.value for choice in play.roll(Ace=10, Bandit=MISS).question.choices] == [
        "closer",
        "farther",
    ]


def test_advantage_lapses_beyond_extreme():
    """psi.advantage"""
    play = Duel(ace(), bandit(at=(9, 0), move=500)).outfly().go("Bandit", move("Ace", (11, 0)))
    assert play.until("Ace")["Ace"].advantage == {}


@pytest.mark.parametrize(
    ("figures", "total", "wrecked"),
    [
        ({}, 11, False),
        ({}, 13, False),
        ({}, 14, True),
        ({"sr": 4}, 14, False),
        ({"sr": 9}, 17, True),
        ({"piloting": 20}, 17, False),
        ({"piloting": 20}, 18, True),
    ],
)
def test_failing_by_more_than_sr_or_critically_is_a_wreck(figures, total, wrecked):
    """psi.wipeout"""
    play = Duel(ace(**figures), bandit()).go("Ace", stunt(to=(1, 0))).roll(Ace=total)
    ship = play["Ace"]
    assert (ship.static, ship.injury > 0, ship.at) == (wrecked, wrecked, (0, 0) if wrecked else (1, 0))
    assert (len(play.told("psi.wipeout")), play.asks) == (1, ())


@pytest.mark.parametrize(
    ("hp", "options", "dice"), [(100, {}, 10), (129, {}, 12), (100, {"wreck_divisor": 20}, 5)]
)
def test_a_wreck_costs_a_die_for_each_10_hp_past_screen_and_armor(hp, options, dice, ones):
    """psi.wipeout"""
    play = Duel(ace(hp=hp, dr=500, screen=500), bandit(), options=options).go("Ace", stunt()).roll(Ace=18)
    assert (play.damage(), play["Ace"].injury) == ([(dice, dice)], dice)


@pytest.mark.parametrize(("options", "turns"), [({}, 1), ({"shaken_turns": 2}, 2)])
def test_a_close_call_costs_advantage_and_every_stunt_and_attack_through_the_next_turn(options, turns):
    """psi.wipeout"""
    play = Duel(ace(), bandit(), options=options).outfly().go("Ace", stunt()).roll(Ace=11)
    assert (play["Ace"].advantage, play.battle.acting) == ({}, ("Bandit",))
    for _ in range(turns):
        assert "wipeout" in play.until("Ace").problem("Ace", stunt())
        assert play.go("Ace").battle.acting == ("Bandit",)
    assert play.until("Ace").problem("Ace", stunt()) is None
    assert play.go("Ace").shoot().check("Ace")


def test_a_lucky_break_adds_4_to_one_stunt_and_only_when_it_is_asked_for():
    """psi.lucky-break"""
    play = Duel(ace(lucky_break=True), bandit()).go("Ace", stunt()).roll(Ace=HIT, Bandit=HIT).until("Ace")
    assert play.option("Ace", "Bandit", "stunt -2 True").rule == "psi.lucky-break"
    play.go("Ace", stunt(lucky=True)).roll(Ace=HIT, Bandit=HIT)
    assert [rolled.check.target for rolled in play.rolls()] == [10, 10, 14, 10]
    assert "no lucky break" in play.until("Ace").problem("Ace", stunt(lucky=True))
    assert len(play.told("psi.lucky-break")) == 1


def test_a_lucky_break_may_have_a_least_penalty():
    """psi.lucky-break"""
    play = Duel(ace(lucky_break={"least": -4}), bandit())
    assert [bool(play.problem("Ace", stunt(n, lucky=True))) for n in (-3, -4)] == [True, False]


@pytest.mark.parametrize(("total", "target"), [(11, 14), (12, 10)])
def test_a_lucky_break_may_need_a_roll_first_and_is_spent_when_tried(total, target):
    """psi.lucky-break"""
    play = Duel(ace(lucky_break={"roll": 11}), bandit()).go("Ace", stunt(lucky=True))
    assert (play.check("Ace").rule, play.check("Ace").target) == ("psi.lucky-break", 11)
    assert play.roll(Ace=total).check("Ace").target == target
    assert play.roll(Ace=HIT, Bandit=HIT)["Ace"].lucky_break is None


def test_the_gms_modifiers_reach_a_lucky_breaks_own_roll():
    """psi.lucky-break"""
    play = Duel(ace(lucky_break={"roll": 11}), bandit()).do(set_modifiers.later("Ace", [("Tired", -2)]))
    assert play.go("Ace", stunt(lucky=True)).check("Ace").target == 9


def test_a_lucky_break_on_the_map_goes_to_the_first_to_stunt_there():
    """psi.lucky-break"""
    play = Duel(ace(), bandit(), lucky_breaks=[{"at": [2, 0], "radius": 0}, {"at": [9, 9]}])
    assert play.problem("Ace", stunt(lucky=True))
    assert play.go("Ace", stunt(lucky=True, to=(2, 0))).check("Ace").target == 14
    assert [one.at for one in play.roll(Ace=HIT, Bandit=HIT).battle.lucky_breaks] == [(9, 9)]


@pytest.mark.parametrize(("on", "where"), [("ship", "Ace"), ("spot", (0, 1))])
def test_the_gm_grants_a_lucky_break_to_a_ship_or_puts_one_on_the_map(on, where):
    """psi.lucky-break"""
    play = Duel(ace(), bandit())
    (tool,) = [tool for tool in play.rules.gm_tools(play.battle) if tool.on == on]
    play.do(tool.action(where, {**tool.start, "bonus": 6}))
    assert play.told("psi.lucky-break")
    assert play.go("Ace", stunt(lucky=True)).check("Ace").target == 16
