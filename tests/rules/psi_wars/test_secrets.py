"""Hidden ships and withheld figures."""

import pytest

from game.engine.views import events_for, side_view
from tests.rules.psi_wars.duels import (
    HIT,
    MISS,
    NO_DEFENSE,
    STOP,
    Duel,
    ace,
    bandit,
    far,
    gun,
    missile,
    modifiers,
    move,
    shot,
    stunt,
)


def known_to_blue(play):
    return side_view(play.battle, "Blue"), events_for(play.events, play.battle, "Blue")


def ambush():
    return Duel(ace(), bandit(name="Ghost", hidden=True, move=500), far())


def test_a_hidden_ship_moves_stops_and_follows_unseen_and_cannot_be_named():
    """battle.hidden"""
    play = ambush()
    assert play.problem("Ace", move("Ghost")) and play.shot_problem(order=shot("Ghost"))
    play.go("Ghost", move("Ace", (2, 0), all_out="defend")).go("Ace", move(None, (-2, 0))).say("follow")
    assert (play.go("Ghost", STOP)["Ghost"].at, play["Ghost"].hidden) == ((0, 0), True)
    assert "Ghost" not in repr(known_to_blue(play))


def test_a_stunt_or_a_shot_reveals_a_ship_before_anyone_is_asked_to_roll():
    """battle.hidden"""
    for play in (ambush().go("Ghost", stunt(foe="Ace")), ambush().go("Ghost").shoot(shot("Ace"))):
        view, events = known_to_blue(play)
        assert (bool(play.asks), "Ghost" in view.ships, events[-1].rule) == (True, True, "battle.hidden")


def test_a_hidden_ship_does_not_bar_withdrawal():
    """battle.hidden, psi.range"""
    assert ambush().problem("Ace", {"maneuver": "withdraw"}) is None


def test_hiding_a_ship_ends_every_relation_that_names_it():
    """battle.hidden, psi.advantage"""
    play = Duel(ace(), bandit(), far()).outfly().edit("Bandit", hidden=True)
    assert "Bandit" not in repr(side_view(play.battle, "Blue"))


def test_a_wingman_hidden_in_mid_turn_is_not_counted():
    """battle.hidden"""
    play = Duel(ace(), bandit(count=3)).until("Bandit 1").edit("Bandit 3", hidden=True).go("Bandit 1", STOP)
    assert [e.text for e in known_to_blue(play)[1] if e.rule == "psi.stop"] == ["Bandit, 2 strong, stops."]


def skirmish(weapon, **figures):
    """All that Blue is shown of a fight with a ship whose figures are withheld."""
    foe = bandit(weapon, withheld=True, crew=[{"name": "Vex"}], **figures)
    play, shown = Duel(ace(gun(100)), foe, far()), []

    def look():
        view, _ = known_to_blue(play)
        shown.extend([view, play.options("Ace", "Bandit"), play.rules.card(view, view.ships["Bandit"])])

    look()
    play.go("Ace", stunt()).roll(Ace=HIT, Bandit=5)
    look()
    play.shoot().roll(Ace=5, Bandit=NO_DEFENSE).go("Bandit").shoot(shot("Ace")).roll(Bandit=17).until("Ace")
    look()
    play.edit("Bandit", injury=figures["hp"] - 1).hit().say("eject").until("Ace")
    look()
    return shown, known_to_blue(play)[1]


def test_two_ships_that_differ_only_in_withheld_figures_look_the_same(ones):
    """psi.attack, psi.stunt, psi.damage"""
    one = {"hp": 900, "dr": 7, "move": 390, "handling": 1, "sr": 2, "ecm": -1, "ht": 9, "piloting": 11}
    other = {"hp": 950, "dr": 9, "move": 610, "handling": 2, "sr": 5, "ecm": -5, "ht": 13, "piloting": 13}
    first = skirmish(gun(20, rof=3), lucky_break={"bonus": 2}, gunner=9, **one)
    second = skirmish(gun(900, 5, rof=20, accuracy=2), lucky_break={"bonus": 5}, gunner=10, **other)
    assert first == second


def test_withheld_ecm_is_not_named_in_the_attackers_roll():
    """psi.missile"""
    play = Duel(ace(missile()), bandit(ecm=-4, withheld=True)).go("Ace").shoot().roll(Ace=MISS)
    (check,) = [event.rolled.check for event in known_to_blue(play)[1] if event.rolled]
    assert (check.target, check.modifiers) == (8, ())


def test_a_feint_that_withheld_ecm_makes_too_deep_is_eased_and_not_lost():
    """psi.deceptive"""
    play = (
        Duel(ace(missile(), artillery=16), bandit(ecm=-4, withheld=True)).go("Ace").shoot(shot(deceptive=3))
    )
    assert modifiers(play.check("Ace")) == {"ECM": -4, "Deceptive": -2}


def test_a_launch_that_withheld_ecm_makes_hopeless_is_held_and_the_log_says_so():
    """psi.missile, dice.success"""
    play = Duel(ace(missile(), gun(name="Other")), bandit(ecm=-10, withheld=True)).go("Ace").shoot()
    assert (play["Ace"].weapons[0].ammo, len(play.told("dice.success")), play.asks) == (4, 1, ())


@pytest.mark.parametrize(("own", "foe", "x"), [(300, 200, -2), (500, 600, 0)])
def test_a_shift_goes_by_the_foes_true_move_though_it_is_withheld(own, foe, x):
    """psi.move"""
    play = Duel(ace(move=own), bandit(move=foe, withheld=True))
    assert play.go("Ace", move(to=(-2, 0)))["Ace"].at == (x, 0)


def test_a_withheld_ship_that_still_fights_is_not_shown_as_crippled():
    """psi.damage"""
    view, _ = known_to_blue(play := Duel(ace(), bandit(withheld=True)).edit("Bandit", injury=99))
    assert play.rules.card(view, view.ships["Bandit"])[0].value == "hurt"
