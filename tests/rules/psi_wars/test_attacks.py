"""What goes into an attack roll."""

import pytest

from tests.rules.psi_wars.duels import (
    CAPITAL,
    CORVETTE,
    HIT,
    MISS,
    NO_DEFENSE,
    STOP,
    Duel,
    ace,
    bandit,
    gun,
    missile,
    modifiers,
    move,
    shot,
    stunt,
)

WILD = -4
# By ace and by advantage, what an Acc of 9 adds when Stunting, Moving and Stopped.
TABLE = {
    (False, False): (WILD, 0, 4),
    (False, True): (0, 4, 9),
    (True, False): (0, 4, 4),
    (True, True): (4, 9, 9),
}
ROWS = pytest.mark.parametrize(("is_ace", "advantaged"), TABLE)


def ready(order, *weapons, is_ace=False, advantaged=False, own=None, foe=None):
    """Ace has made its move, and any Stunt has been matched."""
    play = Duel(ace(*weapons, ace=is_ace, **own or {}), bandit(**foe or {}))
    play = (play.outfly() if advantaged else play).go("Ace", order)
    return play.roll(Ace=HIT, Bandit=HIT) if play.asks else play


@ROWS
@pytest.mark.parametrize(("column", "order"), list(enumerate([stunt(), move(), STOP])))
@pytest.mark.parametrize("kind", ["blaster", "torpedo"])
def test_every_cell_of_the_accuracy_table(is_ace, advantaged, column, order, kind):
    """psi.attack, psi.wild-attack"""
    check = ready(order, gun(kind=kind), is_ace=is_ace, advantaged=advantaged).shoot().check("Ace")
    assert (check.rule, check.target) == ("psi.attack", 12 + TABLE[is_ace, advantaged][column])


@ROWS
def test_against_a_smaller_class_a_stopped_ship_reads_the_moving_column(is_ace, advantaged):
    """psi.attack"""
    check = ready(STOP, is_ace=is_ace, advantaged=advantaged, own=CORVETTE).shoot().check("Ace")
    assert check.target == 12 + TABLE[is_ace, advantaged][1]
    assert all(modifier.origin == "house" for modifier in check.modifiers)


@ROWS
@pytest.mark.parametrize(("all_out", "bonus"), [("attack", 1), ("aggressive", 0)])
def test_a_stunt_that_attacks_as_moving_reads_the_whole_moving_column(is_ace, advantaged, all_out, bonus):
    """psi.attack, psi.all-out-attack, psi.all-out-stunt"""
    check = ready(stunt(all_out=all_out), is_ace=is_ace, advantaged=advantaged).shoot().check("Ace")
    assert check.target == 12 + TABLE[is_ace, advantaged][1] + bonus
    assert any(modifier.origin == "house" for modifier in check.modifiers) == advantaged


@pytest.mark.parametrize(("is_ace", "origin"), [(False, "rules"), (True, "house")])
def test_a_stopped_aces_single_half_is_marked_as_a_house_ruling(is_ace, origin):
    """psi.attack"""
    assert [m.origin for m in ready(STOP, is_ace=is_ace).shoot().check("Ace").modifiers] == [origin]


@pytest.mark.parametrize(("x", "size"), [(1, {}), (9, {}), (9, CAPITAL), (4, {"move": 9000, "ecm": -4})])
def test_range_speed_size_and_ecm_do_not_modify_a_blaster(x, size):
    """psi.attack, psi.range"""
    check = ready(move(), own={"gunner": 14}, foe={"at": (x, 0), **size}).shoot().check("Ace")
    assert (check.skill, check.target) == ("Gunner", 14)


def test_advantage_helps_only_against_the_ship_that_it_is_held_on():
    """psi.advantage"""
    play = Duel(ace(), bandit(), bandit(name="Other", at=(0, 4), basic_speed=1)).outfly()
    assert play.go("Ace").shoot(shot("Other")).check("Ace").target == 12


@pytest.mark.parametrize(("rof", "total", "target", "hits"), [(12, 14, 14, 1), (12, 9, 14, 3), (2, 5, 12, 2)])
def test_a_burst_adds_its_bonus_and_hits_once_more_for_each_rcl_of_margin(rof, total, target, hits):
    """psi.attack, dice.burst"""
    play = Duel(ace(gun(rof=rof, recoil=2)), bandit()).hit(total=total)
    assert (play.rolls()[0].check.target, len(play.damage())) == (target, hits)


@pytest.mark.parametrize(("total", "hits"), [(9, 4), (10, 0)])
def test_a_wild_attack_keeps_its_real_target_and_margin_but_misses_over_9(total, hits):
    """psi.wild-attack"""
    play = ready(stunt(), gun(rof=4), own={"gunner": 16}).edit("Bandit", stance="stopped")
    assert play.option("Ace", "Bandit", "weapon Gun").rule == "psi.wild-attack"
    assert play.shoot().check("Ace").target == 12
    play.roll(Ace=total)
    assert (len(play.damage()), len(play.told("psi.wild-attack"))) == (hits, not hits)


def test_sniping_takes_a_stop_and_is_at_minus_5_for_full_damage(ones):
    """psi.snipe"""
    distant = {"at": (10, 0)}
    assert "takes a Stop" in ready(move(), foe=distant).shot_problem()
    play = ready(STOP, gun(40), foe=distant)
    assert play.option("Ace", "Bandit", "weapon Gun").rule == "psi.snipe"
    assert modifiers(play.shoot().check("Ace")) == {"Half Acc": 4, "Sniping": -5}
    assert play.roll(Ace=HIT, Bandit=NO_DEFENSE).damage() == [(40, 40)]
    assert [event.cue.result for event in play.events if event.rule == "psi.snipe"] == ["hit"]


def test_only_a_fixed_mount_cannot_fire_at_a_ship_advantaged_against_it():
    """psi.fixed-mounts"""
    guns = [gun(name=mount, mount=mount) for mount in ("fixed", "turret", "rear")]
    play = Duel(ace(), ace(name="Pal", at=(0, 1), basic_speed=1), bandit(*guns)).outfly().go("Bandit")
    barred = [(o.label, o.rule) for o in play.options("Bandit", "Ace") if "weapon" in o.key and o.illegal]
    assert barred == [("fixed", "psi.fixed-mounts")]
    assert play.problem("Bandit", shot("Ace", "fixed"))
    assert play.problem("Bandit", shot("Pal", "fixed")) is None


@pytest.mark.parametrize("aim", [None, "Engines", "Weak point"])
@pytest.mark.parametrize(
    ("own", "foe", "plain", "aimed"),
    [
        ({}, {}, 0, -5),
        ({}, CORVETTE, 0, -5),
        (CORVETTE, {}, 0, -5),
        ({}, CAPITAL, 0, 0),
        (CORVETTE, CAPITAL, 0, 0),
        (CAPITAL, CAPITAL, 0, -5),
        (CAPITAL, {}, -5, -5),
        (CAPITAL, CORVETTE, -5, -5),
    ],
)
def test_a_small_target_is_minus_5_free_against_a_capital_and_paid_once_by_one(own, foe, plain, aimed, aim):
    """psi.small-target"""
    check = ready(move(), own=own, foe=foe).shoot(shot(aim=aim)).check("Ace")
    assert check.target == 12 + (aimed if aim else plain)


def test_a_stopped_capital_gets_no_accuracy_against_smaller_craft():
    """psi.attack"""
    checks = [ready(STOP, own=CAPITAL, foe=foe).shoot().check("Ace") for foe in ({}, CORVETTE, CAPITAL)]
    assert [check.target for check in checks] == [7, 7, 16]


@pytest.mark.parametrize("advantaged", [False, True])
@pytest.mark.parametrize(
    ("is_ace", "order", "accuracy"),
    [
        (False, move(), 0),
        (False, STOP, 3),
        (True, stunt(), 0),
        (True, move(), 3),
        (True, STOP, 3),
        (False, stunt(all_out="aggressive"), 0),
        (True, stunt(all_out="aggressive"), 3),
    ],
)
def test_a_missile_is_artillery_less_ecm_with_all_of_its_acc_or_none(is_ace, order, accuracy, advantaged):
    """psi.missile"""
    play = ready(
        order, missile(), is_ace=is_ace, advantaged=advantaged, own={"artillery": 15}, foe={"ecm": -4}
    )
    check = play.shoot().check("Ace")
    assert (check.rule, check.skill, check.target) == ("psi.missile", "Artillery", 11 + accuracy)


def test_only_an_ace_can_launch_in_a_stunt():
    """psi.missile"""
    assert "Only an ace" in ready(stunt(), missile(), advantaged=True).shot_problem()


def test_a_missile_attacks_no_small_target():
    """psi.missile"""
    assert "small target" in ready(move(), missile(), foe=CAPITAL).shot_problem(order=shot(aim="Weak point"))
    assert "small target" in ready(move(), missile(), own=CAPITAL, foe=CORVETTE).shot_problem()
    assert ready(move(), missile(), own=CAPITAL, foe=CAPITAL).shot_problem() is None


@pytest.mark.parametrize("kind", ["missile", "torpedo"])
def test_a_salvo_uses_its_ammunition_hit_or_miss_and_gets_the_bonus_for_what_is_fired(kind):
    """psi.missile, dice.burst"""
    play = Duel(ace(gun(kind=kind, rof=5, ammo=7)), bandit(), ace(name="Pal", at=(0, 50), basic_speed=1))
    left = [play.go("Ace").shoot().roll(Ace=MISS)["Ace"].weapons[0].ammo for _ in range(2)]
    assert (left, [rolled.check.target for rolled in play.rolls()]) == ([2, 0], [13, 12])
    assert "empty" in play.shot_problem()


def test_a_deceptive_attack_trades_2_for_1_against_every_defense_down_to_skill_10():
    """psi.deceptive"""
    play = ready(move(), missile(), own={"artillery": 17}, foe={**CORVETTE, "ecm": -2, "screen": 50})
    play.draft("Ace", shot())
    offered = [o.key for o in play.options("Ace", "Bandit") if o.rule == "psi.deceptive" and not o.illegal]
    assert offered == ["deceptive 0", "deceptive 1", "deceptive 2"]
    assert "below 10" in play.problem("Ace", shot(deceptive=3))
    play.shoot(shot(deceptive=2)).roll(Ace=HIT, Bandit=(NO_DEFENSE,) * 3)
    assert [rolled.check.target for rolled in play.rolls()] == [11, 6, 4, 4]


def test_no_attack_is_allowed_below_skill_3():
    """psi.attack, dice.success"""
    problems = [ready(move(), own={"gunner": n}).shot_problem(order=shot(aim="Engines")) for n in (7, 8)]
    assert [bool(problem) for problem in problems] == [True, False]
