"""Whom the bots go for, and the reasons that they give."""

import re

import pytest

from game.bots import BOTS
from game.bots.advice import advice
from game.engine.referee import Referee
from game.engine.views import side_view
from game.files.scenarios import build_scenario, locate, read_scenario
from game.rules import RULE_SETS
from game.rules.socs.battle import FireOrder, Shot

FIGHTERS = {"socs": "dart", "psi-wars": "linnet"}
PHASES = [("socs", "fire"), ("socs", "maneuver"), ("psi-wars", "attack"), ("psi-wars", "move")]


def ship(name, side, at, **keys):
    return {"name": name, "side": side, "at": at, **keys}


def scene(rules, phase, *ships, **keys):
    ships = [{"design": FIGHTERS[rules], **one} for one in ships]
    return build_scenario({"rules": rules, "ships": ships, **keys}).battle.but(phase=phase)


def changed(battle, id, **changes):
    return battle.with_ships(battle.ships[id].but(**changes))


def advised(battle, id="Me"):
    return advice(side_view(battle, "Blue"), [id])[id]


ME, NEAR, FAR = ship("Me", "Blue", [0, 0]), ship("Near", "Red", [-3, 0]), ship("Far", "Red", [4, 0])


@pytest.mark.parametrize(("rules", "phase"), PHASES)
def test_it_goes_for_the_ship_that_its_goal_names(rules, phase):
    assert advised(scene(rules, phase, ME, NEAR, FAR)).order.chief_foe == "Near"
    goals = [{"side": "Blue", "kind": "destroy", "ships": "Far"}]
    order, reason = advised(scene(rules, phase, ME, NEAR, FAR, goals=goals))
    assert order.chief_foe == "Far"
    assert reason.startswith("Stopping Far is your goal.")


@pytest.mark.parametrize(("rules", "phase"), PHASES)
def test_an_escort_goes_for_whoever_threatens_its_charge(rules, phase):
    ships = ME, NEAR, FAR, ship("Barge", "Blue", [3, 2], weapons=[])
    battle = scene(rules, phase, *ships, goals=[{"side": "Blue", "kind": "protect", "ships": "Barge"}])
    order, reason = advised(battle)
    assert order.chief_foe == "Far"
    assert reason.startswith("Far is a threat to Barge, which you protect.")
    # One that is seen to be after the charge counts for more than one that is merely near it.
    hunting = {"fired_at": ("Barge",)} if rules == "socs" else {"opponent": "Barge"}
    assert advised(changed(battle, "Near", **hunting)).order.chief_foe == "Near"


def test_it_joins_a_friends_fire_until_that_is_enough():
    def joining(gunner):
        mate = ship("Mate", "Blue", [1, 0], gunner=gunner, weapons=[{"name": "Gun", "firepower": "heavy"}])
        battle = scene("socs", "fire", ME, mate, NEAR, FAR)
        return advised(battle.but(orders={"Mate": FireOrder(shots={"Gun": Shot(target="Far")})}))

    # Gunner 12, +1 for Accuracy and −5 for a snap shot: 56 ways in 216.
    assert joining(12).reason == "Focus on Far, with Mate. It is 26% to hit."
    assert joining(12).order.targets == ["Far"]
    assert joining(20).order.targets == ["Near"]


@pytest.mark.parametrize("phase", ["move", "attack"])
def test_it_finishes_a_foe_that_is_already_hurt(phase):
    order, reason = advised(changed(scene("psi-wars", phase, ME, NEAR, FAR), "Far", injury=70))
    assert order.chief_foe == "Far"
    assert reason.startswith("Far is already hurt")


@pytest.mark.parametrize(("rules", "phase"), [("socs", "maneuver"), ("psi-wars", "move")])
def test_it_says_why_it_withdraws(rules, phase):
    battle = scene(rules, phase, ME, ship("Mate", "Blue", [0, 2], count=3), ship("Foe", "Red", [30, 0]))
    for n in (1, 2, 3):
        battle = changed(battle, f"Mate {n}", condition="destroyed")
    order, reason = advised(battle)
    assert order.maneuver == "withdraw"
    assert reason.startswith("Your side has lost 75% of its strength, and the enemy 0%.")


@pytest.mark.parametrize(("rules", "phase"), PHASES)
def test_no_secret_changes_the_advice(rules, phase):
    def given(*others, **figures):
        return advised(scene(rules, phase, ME, {**FAR, "withheld": True, **figures}, *others))

    assert given() == given(piloting=25, gunner=25) == given({**NEAR, "hidden": True})


@pytest.mark.parametrize("id", ["asteroid-run", "trench-run", "line-of-battle", "blockade", "graveyard"])
def test_through_a_whole_battle_each_reason_is_short_and_comes_with_the_bots_own_order(id):
    battle = read_scenario(locate(id)).battle
    reasons = set()

    def bot(view, ships):
        orders, given = BOTS[battle.rules](view, ships), advice(view, ships)
        assert {id: one.order for id, one in given.items()} == orders
        reasons.update(one.reason for one in given.values())
        return orders

    assert not Referee(RULE_SETS[battle.rules], bot, attended=False).advance(battle).waiting.fault
    assert len(reasons) > 5
    assert [one for one in reasons if not re.fullmatch(r"[^.]+\.( [^.]+\.)?", one) or len(one) > 180] == []
