"""Flying straight, offense, defense and the Reversal."""

import pytest

from game.rules.socs.maneuver_options import head_on_chance
from tests.tables import BLUNDER, CRITICAL, FAILURE, SUCCESS, WAYS, Play, blue, fly, red, shots

OUTCOMES = (CRITICAL, SUCCESS, FAILURE, BLUNDER)


def dogfight(bonus=0, *more, **bandit):
    """At the maneuver orders, with Bandit on Ace's tail."""
    play = Play(blue(), red(**bandit), *more).fire()
    return play.tail("Bandit", "Ace", bonus) if bonus else play


def test_flying_straight_takes_no_roll_and_changes_no_bonus():
    """socs.fly-straight"""
    play = dogfight(2).aim("Bandit", "Ace", 3).maneuver()
    assert (play["Bandit"].position, play["Bandit"].weapons[0].sustained, play.rolls()) == (2, 3, [])


@pytest.mark.parametrize(
    ("maneuver", "rule", "target"),
    [
        ("offensive", "socs.offensive", 16),
        ("defensive", "socs.defensive", 16),
        ("totally defensive", "socs.totally-defensive", 13),
    ],
)
def test_maneuvers_are_at_piloting_plus_mr_but_total_defense_is_at_piloting(maneuver, rule, target):
    check = dogfight(piloting=13, mr=3).maneuver(Bandit=fly(maneuver, "Ace")).check("Bandit")
    assert (check.rule, check.target) == (rule, target)


@pytest.mark.parametrize(("before", "after"), [(0, [2, 1, 0, 0]), (3, [6, 4, 3, 0])])
def test_an_offensive_maneuver_gains_position(before, after):
    """socs.offensive"""
    plays = [dogfight(before).maneuver(Bandit=fly("offensive", "Ace")).roll(Bandit=n) for n in OUTCOMES]
    assert [play["Bandit"].position_on("Ace") for play in plays] == after


def test_there_is_no_offense_against_the_ship_on_ones_own_tail():
    """socs.offensive"""
    assert "on its tail" in dogfight(1).problem("Ace", fly("offensive", "Bandit"))


@pytest.mark.parametrize(("kind", "kept"), [("fighter", 2), ("cutter", 0)])
def test_offense_costs_sustained_fire_unless_the_pilot_is_the_gunner(kind, kept):
    """socs.offensive"""
    play = Play(blue(kind=kind), red(kind="line")).fire().aim("Ace", "Bandit", 2)
    assert play.maneuver(Ace=fly("offensive", "Bandit")).roll(Ace=FAILURE)["Ace"].weapons[0].sustained == kept


@pytest.mark.parametrize(
    ("ace", "bandit", "after"),
    [(8, 9, (1, 0)), (9, 8, (0, 1)), (9, 9, (0, 0)), (12, 13, (1, 0)), (4, 5, (2, 0))],
)
def test_of_two_ships_that_go_for_each_other_only_the_winner_gains(ace, bandit, after):
    """socs.offensive"""
    play = dogfight().maneuver(Ace=fly("offensive", "Bandit"), Bandit=fly("offensive", "Ace"))
    play.roll(Ace=ace, Bandit=bandit)
    assert (play["Ace"].position, play["Bandit"].position) == after


@pytest.mark.parametrize(("start", "ace", "bandit", "rolls"), [(4, 0, 8, 1), (7, 3, 7, 1), (7, 3, 8, 0)])
def test_position_is_gained_only_in_short_range_before_or_after_the_moves(start, ace, bandit, rolls):
    """socs.offensive"""
    play = Play(blue(), red(at=(start, 0)))
    play.maneuver(Ace=fly("offensive", "Bandit", to=(ace, 0)), Bandit=fly("straight", to=(bandit, 0)))
    assert len(play.asks) == rolls


@pytest.mark.parametrize("weapon", [None, "Gun"])
@pytest.mark.parametrize(("total", "after"), list(zip(OUTCOMES, (0, 2, 3, 6), strict=True)))
def test_a_defensive_maneuver_changes_only_the_bonus_that_it_names(weapon, total, after):
    """socs.defensive"""
    play = dogfight(3, red("Other", (0, 2))).aim("Bandit", "Ace", 3).tail("Other", "Ace", 1)
    bandit = play.maneuver(Ace=fly("defensive", "Bandit", weapon=weapon)).roll(Ace=total)["Bandit"]
    assert (bandit.position, bandit.weapons[0].sustained) == ((3, after) if weapon else (after, 3))
    assert play["Other"].position == 1


@pytest.mark.parametrize("maneuver", ["defensive", "totally defensive"])
def test_defense_costs_every_bonus_aboard(maneuver):
    """socs.defensive, socs.totally-defensive"""
    play = dogfight(3).aim("Bandit", "Ace", 3).maneuver(Bandit=fly(maneuver, "Ace")).roll(Bandit=FAILURE)
    assert (play["Bandit"].position, play["Bandit"].weapons[0].sustained) == (0, 0)


@pytest.mark.parametrize(
    ("attack", "defense", "after"), [(CRITICAL, SUCCESS, 3), (SUCCESS, BLUNDER, 6), (CRITICAL, CRITICAL, 0)]
)
def test_offensive_results_come_before_defensive_ones(attack, defense, after):
    """socs.defensive"""
    play = dogfight(2).maneuver(Ace=fly("defensive", "Bandit"), Bandit=fly("offensive", "Ace"))
    assert play.roll(Ace=defense, Bandit=attack)["Bandit"].position == after


@pytest.mark.parametrize(
    ("total", "after"), list(zip(OUTCOMES, ([0, 0, 0], [2, 1, 0], [3, 2, 1], [6, 4, 2]), strict=True))
)
def test_total_defense_is_one_roll_against_every_bonus_held_on_the_ship(total, after):
    """socs.totally-defensive"""
    play = (
        dogfight(3, red("Other", (0, 2)), blue("Wing", (0, 3))).aim("Bandit", "Ace", 2).aim("Other", "Ace", 1)
    )
    play.tail("Other", "Wing", 5).maneuver(Ace=fly("totally defensive")).roll(Ace=total)
    assert [play["Bandit"].position, *(play[id].weapons[0].sustained for id in ("Bandit", "Other"))] == after
    assert play["Other"].position == 5


def test_total_defense_forbids_fire_in_the_next_turn_only():
    """socs.totally-defensive"""
    play = dogfight().maneuver(Ace=fly("totally defensive")).roll(Ace=SUCCESS)
    assert "Totally Defensive" in play.problem("Ace", shots("Bandit"))
    assert play.maneuver().problem("Ace", shots("Bandit")) is None


def reverse(play):
    return play.maneuver(Ace=fly("reversal", "Bandit"), Bandit=fly("offensive", "Ace"))


def test_a_reversal_is_one_contest_in_which_the_attacker_subtracts_position_and_both_lose_their_aim():
    """socs.reversal"""
    play = reverse(dogfight(3, mr=2).aim("Bandit", "Ace", 2).aim("Ace", "Bandit", 2)).roll(Ace=10, Bandit=9)
    assert [(r.check.rule, r.check.target) for r in play.rolls()] == [
        ("socs.reversal", 12),
        ("socs.reversal", 11),
    ]
    assert [play[id].weapons[0].sustained for id in ("Ace", "Bandit")] == [0, 0]


@pytest.mark.parametrize(
    ("bonus", "skill", "ace", "bandit", "after"),
    [
        pytest.param(3, 12, 12, 6, (0, 6, None), id="the attacker wins and doubles"),
        pytest.param(0, 12, 12, 6, (0, 2, None), id="the attacker wins from nothing"),
        pytest.param(3, 12, 6, 9, (0, 0, None), id="the defender wins"),
        pytest.param(3, 12, 13, 14, (0, 0, None), id="the defender fails by less"),
        pytest.param(3, 12, 10, 7, (0, 3, None), id="a tie"),
        pytest.param(3, 12, 12, 4, (0, 6, "Ace"), id="the attacker's critical"),
        pytest.param(3, 12, 5, 4, (0, 0, "Ace"), id="the attacker's critical, losing on margin"),
        pytest.param(3, 12, 4, 9, (3, 0, None), id="the defender's critical"),
        pytest.param(3, 25, 4, 8, (3, 0, None), id="the defender's critical, losing on margin"),
        pytest.param(3, 12, 3, 3, (0, 0, None), id="two criticals cancel"),
    ],
)
def test_the_outcomes_of_a_reversal(bonus, skill, ace, bandit, after):
    """socs.reversal"""
    play = reverse(dogfight(bonus, piloting=skill)).roll(Ace=ace, Bandit=bandit)
    assert (play["Ace"].position_on("Bandit"), play["Bandit"].position, play["Bandit"].sure_hit_on) == after


def test_a_reversals_sure_hit_lasts_one_turn_and_can_be_dodged():
    """socs.reversal"""
    play = reverse(dogfight(1, gun="cosmetic")).roll(Ace=12, Bandit=CRITICAL).fire(Bandit=shots("Ace"))
    assert [ask.check.rule for ask in play.asks] == ["socs.dodge"]
    assert play.roll(Ace=FAILURE).maneuver().fire(Bandit=shots("Ace")).check("Bandit").rule == "socs.fire"


@pytest.mark.parametrize("totals", [(BLUNDER, CRITICAL), (SUCCESS, BLUNDER)])
def test_a_critical_failure_in_a_reversal_destroys_both_whatever_their_class(totals):
    """socs.reversal, phys.ship-collision"""
    play = Play(blue(kind="line"), red(kind="line"), red("Near", (0, 1)), options={"furball": "on"})
    reverse(play).roll(Ace=totals[0], Bandit=totals[1])
    assert [ship.condition for ship in play.battle.ships.values()] == ["destroyed", "destroyed", "working"]
    assert play.told("phys.ship-collision")


def test_a_winning_defender_keeps_position_of_his_own():
    """socs.reversal"""
    play = reverse(dogfight(1, red("Other", (0, 2))).tail("Ace", "Other", 2)).roll(Ace=6, Bandit=11)
    assert play["Ace"].position_on("Other") == 2


def test_a_reversal_with_no_attack_to_reverse_is_a_defensive_maneuver():
    """socs.reversal"""
    play = dogfight(3).maneuver(Ace=fly("reversal", "Bandit")).roll(Ace=SUCCESS)
    assert (play["Bandit"].position, len(play.rolls("socs.defensive"))) == (2, 1)
    assert play.told("socs.reversal")


@pytest.mark.parametrize(
    ("theirs", "contest"), [("offensive", True), ("reversal", True), ("defensive", False)]
)
def test_a_roll_says_when_it_is_one_side_of_a_contest(theirs, contest):
    play = dogfight().maneuver(Ace=fly("offensive", "Bandit"), Bandit=fly(theirs, "Ace"))
    assert ("in a contest with Bandit" in play.check("Ace").why) == contest
    assert ("in a contest with Ace" in play.check("Bandit").why) == contest


def test_going_for_a_tail_shows_the_worse_of_the_foes_two_answers():
    def worst(bonus):
        play = dogfight().tail("Ace", "Bandit", bonus) if bonus else dogfight()
        options = play.options("Ace", "Bandit")
        return next(one.effect for one in options if one.order.maneuver == "offensive")

    # Equal pilots: Ace must roll lower than Bandit, and make his own 12.
    head_on = sum(WAYS[ace] * WAYS[bandit] for ace in range(3, 13) for bandit in range(ace + 1, 19)) / 216**2
    play = dogfight()
    assert head_on_chance(play.battle, play["Ace"], play["Bandit"]) == pytest.approx(head_on)
    assert worst(0) == f"As low as {head_on:.0%} if it fights back"
    # A Reversal turns the attacker's own Position AB against it.
    assert (worst(1), worst(4)) == ("As low as 35% if it fights back", "As low as 13% if it fights back")


def test_a_squadrons_rolls_fold_under_one_line_and_a_lone_ships_do_not():
    play = Play(blue(gun=None, kind="line"), red(count=3), red("Stray", at=(2, 1)), blue("Mate"), dice="app")
    foes = [ship.id for ship in play.battle.ships.values() if ship.side == "Red"]
    play.fire(**dict.fromkeys(foes, shots("Ace"))).maneuver(**dict.fromkeys(foes, fly("totally defensive")))
    fire, flying = (event for event in play.events if event.type == "summary")
    assert fire.text.startswith("Bandit: 3 shots, ") and flying.text.endswith(" of 3 maneuver rolls made.")
    for summary in (fire, flying):
        assert len({e.ship for e in play.events if e.rolled and e.group == summary.group} - {"Ace"}) == 3
    assert not any(event.folded for event in play.events if event.ship == "Stray")
