"""The odds on an option, against typing every total into the battle itself."""

from collections import Counter

import pytest

from game.engine.asks import RollAsk
from tests.tables import WAYS, Play, blue, fly, red, shots


def brute_force(play, name):
    """The chance of each name for the battle as it stands once no more is asked."""
    referee, chances = play.session.referee, Counter()

    def explore(battle, share):
        battle, _, waiting = referee.advance(battle, lambda now: now.phase == play.battle.phase)
        if not waiting.asks:
            chances[name(battle.ships["Ace"], battle.ships["Bandit"])] += share
        for ask in waiting.asks[:1]:
            assert isinstance(ask, RollAsk)
            for total, ways in WAYS.items():
                explore(battle.but(answers={**battle.answers, ask.id: total}), share * ways / 216)

    explore(play.battle, 1)
    return pytest.approx(dict(chances))


def shown(play, key):
    option = next(option for option in play.options("Ace", "Bandit") if option.key.startswith(key))
    return {name: chance for name, chance in option.odds if chance}


def test_the_odds_of_a_shot_are_those_of_the_attack_and_the_dodge():
    """socs.fire, socs.dodge, socs.critical-hit"""
    play = Play(blue(gunner=16), red(piloting=15, mr=1))
    odds = shown(play, "fire")
    expected = brute_force(
        play.fire(Ace=shots("Bandit")),
        lambda _, foe: "Heavy" if not foe.on_map else "Light" if foe.damage else "Less",
    )
    heavy, light = odds.pop("Heavy hit on the hull"), odds.pop("Light hit on the hull")
    assert {"Heavy": heavy, "Light": light, "Less": sum(odds.values())} == expected


def test_the_odds_of_an_offensive_maneuver():
    """socs.offensive"""
    play = Play(blue(mr=3), red()).tail("Ace", "Bandit", 2).fire()
    odds = shown(play, "offensive")
    assert odds == brute_force(
        play.maneuver(Ace=fly("offensive", "Bandit")), lambda ace, _: f"Position +{ace.position}"
    )


def test_the_odds_of_a_reversal():
    """socs.reversal"""

    def name(ace, foe):
        if not ace.on_map or ace.quarry or foe.sure_hit_on:
            return "You collide" if not ace.on_map else "You trade places" if ace.quarry else "It cannot miss"
        return {0: "It loses you", 2: "A tie", 4: "It gains on you"}[foe.position]

    play = Play(blue(mr=1), red(piloting=17)).tail("Bandit", "Ace", 2).fire()
    odds = shown(play, "reversal")
    assert odds == brute_force(
        play.maneuver(Ace=fly("reversal", "Bandit"), Bandit=fly("offensive", "Ace")), name
    )


def test_the_odds_of_follow_the_leader():
    """socs.follow-the-leader"""

    def name(ace, foe):
        if not (ace.on_map and foe.on_map):
            return "It crashes" if ace.on_map else "You crash"
        return "It stays on you" if foe.quarry else "It loses you"

    play = Play(blue(piloting=15), red(), fields=[{"at": [-3, 0]}]).tail("Bandit", "Ace", 1).fire()
    odds = shown(play, "follow-the-leader  -3")
    assert odds == brute_force(
        play.maneuver(Ace=fly("follow-the-leader", modifier=-3)).say().say("follow"), name
    )
