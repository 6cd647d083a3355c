"""Defenses, and going all-out."""

import pytest

from tests.rules.psi_wars.duels import (
    CORVETTE,
    HIT,
    NO_DEFENSE,
    STOP,
    Duel,
    ace,
    bandit,
    gun,
    missile,
    move,
    shot,
    stunt,
)

SHIELDED = {"ecm": -4, "screen": 30}
ROBOT = [{"name": "Kim", "stations": ["pilot", "gunner"]}, {"name": "Bolt", "stations": ["ew", "screens"]}]


def defenses(play):
    return [(r.check.rule, r.check.target) for r in play.rolls() if "/ 2" in r.check.skill]


@pytest.mark.parametrize(("traits", "target"), [([], 10), (["Combat Reflexes"], 11)])
def test_a_dodge_is_half_piloting_plus_all_of_handling(traits, target):
    """psi.dodge, dice.traits"""
    play = Duel(ace(), bandit(handling=3, crew=[{"name": "Kim", "piloting": 15, "traits": traits}]))
    play.go("Ace").shoot().roll(Ace=HIT, Bandit=target)
    assert (defenses(play), play.damage()) == ([("psi.dodge", target)], [])


@pytest.mark.parametrize(("total", "hits"), [(7, 5), (6, 4), (5, 3), (4, 0)])
def test_a_dodge_avoids_one_hit_and_its_margin_and_a_critical_one_all(total, hits):
    """psi.dodge, dice.burst"""
    play = Duel(ace(gun(rof=5)), bandit()).go("Ace").shoot().roll(Ace=HIT, Bandit=total)
    assert len(play.damage()) == hits


def test_a_critical_hit_allows_no_defense_at_all():
    """psi.dodge, psi.ecm-dodge, psi.screen-block"""
    play = Duel(ace(missile()), bandit(**CORVETTE, **SHIELDED)).go("Ace").shoot().roll(Ace=4)
    assert (play.asks, len(play.damage())) == ((), 1)


def test_jamming_is_half_ew_plus_the_size_of_the_ecm_rating():
    """psi.ecm-dodge"""
    play = Duel(ace(missile()), bandit(ecm=-4, ew=15, **CORVETTE)).go("Ace").shoot().roll(Ace=HIT, Bandit=11)
    assert (defenses(play), play.damage(), play.asks) == ([("psi.ecm-dodge", 11)], [], ())


@pytest.mark.parametrize(("kind", "ecm"), [("blaster", -4), ("torpedo", -4), ("missile", 0)])
def test_only_a_missile_can_be_jammed_and_only_with_ecm(kind, ecm):
    """psi.ecm-dodge"""
    assert defenses(Duel(ace(gun(kind=kind)), bandit(ecm=ecm, **CORVETTE)).hit()) == [("psi.dodge", 6)]


@pytest.mark.parametrize(("total", "injury"), [(7, 40), (8, 70)])
def test_a_block_is_half_force_screens_and_doubles_the_screen(total, injury, ones):
    """psi.screen-block"""
    play = Duel(ace(gun(100)), bandit(screen=30, force_screens=15, **CORVETTE))
    play.go("Ace").shoot().roll(Ace=HIT, Bandit=(NO_DEFENSE, total))
    assert (defenses(play)[1], play.damage()) == (("psi.screen-block", 7), [(100, injury)])


def test_a_block_serves_for_one_attack_only(ones):
    """psi.screen-block"""
    play = Duel(ace(gun(10), gun(100, name="Heavy"), **CORVETTE), bandit(screen=40, **CORVETTE))
    play.edit("Bandit", stance="stopped").go("Ace").shoot(shot("Bandit", "Gun", "Heavy"))
    assert play.roll(Ace=(HIT, HIT), Bandit=(6, NO_DEFENSE)).damage() == [(10, 0), (100, 70)]


@pytest.mark.parametrize(("screen", "options"), [(30, {"screen_block": False}), (0, {})])
def test_there_is_no_block_with_the_switch_off_or_with_no_screen(screen, options):
    """psi.screen-block"""
    play = Duel(ace(), bandit(screen=screen, **CORVETTE), options=options).hit()
    assert defenses(play) == [("psi.dodge", 6)]


@pytest.mark.parametrize(
    ("figures", "tried"),
    [
        (CORVETTE, ["psi.ecm-dodge", "psi.dodge", "psi.screen-block"]),
        ({"crew": ROBOT}, ["psi.ecm-dodge", "psi.dodge"]),
        ({"handling": 3}, ["psi.ecm-dodge"]),
        ({"handling": 5}, ["psi.dodge"]),
    ],
)
def test_each_crew_member_tries_one_defense_and_a_lone_pilot_his_best(figures, tried):
    """psi.crew-defenses"""
    play = Duel(ace(missile()), bandit(**SHIELDED, **figures)).hit()
    assert [rule for rule, _ in defenses(play)] == tried


def test_a_lone_pilot_blocks_only_if_he_neither_dodges_nor_jams():
    """psi.crew-defenses"""
    assert defenses(Duel(ace(), bandit(**SHIELDED)).hit()) == [("psi.dodge", 6)]
    assert defenses(Duel(ace(), bandit(**SHIELDED)).go("Bandit", STOP).hit()) == [("psi.screen-block", 6)]


def under_fire(order):
    """Bandit takes its turn, holding fire, and Ace then hits it with a missile."""
    play = Duel(ace(missile()), bandit(**CORVETTE, **SHIELDED)).go("Bandit", order)
    play = play.roll(Bandit=HIT, Ace=HIT) if play.asks else play
    may_attack = play.battle.phase == "attack"
    return play.hit(), may_attack


@pytest.mark.parametrize(
    ("order", "rule", "targets", "attacks"),
    [
        (move("Ace", all_out="attack"), "psi.all-out-attack", [], True),
        (move("Ace", all_out="defend"), "psi.all-out-defend", [12, 8, 8], False),
        (stunt(foe="Ace", all_out="defend"), "psi.all-out-defend", [12, 8, 8], False),
        (stunt(foe="Ace", all_out="aggressive"), "psi.all-out-stunt", [], True),
        (stunt(foe="Ace", all_out="evasive"), "psi.all-out-stunt", [10, 6, 6], False),
    ],
)
def test_an_all_out_choice_sets_attack_and_defense_until_the_next_turn(order, rule, targets, attacks):
    """psi.all-out-attack, psi.all-out-defend, psi.all-out-stunt"""
    play, may_attack = under_fire(order)
    assert ([target for _, target in defenses(play)], may_attack, len(play.told(rule))) == (
        targets,
        attacks,
        1,
    )
    assert [target for _, target in defenses(play.go("Bandit").hit())] == [*targets, 10, 6, 6]


def test_all_out_attack_adds_1():
    """psi.all-out-attack"""
    assert Duel(ace(), bandit()).go("Ace", move(all_out="attack")).shoot().check("Ace").target == 13


@pytest.mark.parametrize("how", ["aggressive", "evasive"])
def test_an_all_out_stunt_is_at_least_minus_2_and_adds_2_to_the_stunters_roll_alone(how):
    """psi.all-out-stunt"""
    play = Duel(ace(), bandit())
    assert play.problem("Ace", stunt(-1, all_out=how)) and play.problem("Ace", move(all_out=how))
    order = play.draft("Ace", stunt(-2)).option("Ace", "Bandit", f"all-out {how}").order
    play.go("Ace", order.model_dump()).roll(Ace=HIT, Bandit=HIT)
    assert [rolled.check.target for rolled in play.rolls()] == [12, 10]
