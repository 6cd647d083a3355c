"""Who acts when, squadrons, and the drafts that people start from."""

import pytest

from game.engine.asks import Refused, RollAsk
from game.engine.orders import commit
from tests.rules.psi_wars.duels import (
    CORVETTE,
    HIT,
    MISS,
    STOP,
    Duel,
    ace,
    bandit,
    far,
    gun,
    missile,
    move,
    shot,
    stunt,
)
from tests.tables import hero


def test_each_ship_moves_and_attacks_before_the_next_slower_one_begins():
    """psi.turn, battle.initiative"""
    play, seen = Duel(ace(), bandit(basic_speed=9)), []
    while play.battle.turn == 1:
        seen.append((*play.battle.acting, play.battle.phase))
        play.skip()
    assert seen == [("Bandit", "move"), ("Bandit", "attack"), ("Ace", "move"), ("Ace", "attack")]


def test_a_ship_takes_no_order_out_of_its_turn_and_names_only_a_foe():
    """psi.turn"""
    play = Duel(ace(), ace(name="Pal", at=(0, 1), basic_speed=1), bandit())
    with pytest.raises(Refused, match="not Pal’s turn"):
        play.draft("Pal", STOP)
    assert "not a foe" in play.problem("Ace", move("Pal"))
    assert "not a foe" in play.shot_problem(order=shot("Pal"))


def test_a_ship_put_out_of_the_fight_loses_the_turn_that_it_had_not_yet_taken():
    """psi.turn"""
    assert Duel(ace(gun(100)), bandit(), far()).hit().battle.acting == ("Far",)


def wing(**figures):
    return Duel(ace(count=3, **figures), bandit(at=(6, 0)))


def test_a_squadron_stunts_once_through_its_best_pilot_and_all_take_the_reward():
    """psi.turn"""
    play = wing().edit("Ace 2", crew__0__skills__piloting=15).go("Ace 1", stunt())
    assert [(ask.ship, ask.check.target) for ask in play.asks] == [("Ace 2", 13)]
    play.roll(**{"Ace 2": HIT, "Bandit": MISS}).say("advantage")
    assert [list(play[f"Ace {n}"].advantage) for n in (1, 2, 3)] == [["Bandit"]] * 3
    assert len(play.told("psi.turn")) == 1


def test_a_squadron_shares_a_wipeout_but_only_its_leader_is_wrecked():
    """psi.turn, psi.wipeout"""
    play = wing().go("Ace 1", stunt()).roll(**{"Ace 1": 18})
    ships = [play[f"Ace {n}"] for n in (1, 2, 3)]
    assert [(bool(s.injury), s.static) for s in ships] == [(True, True), (False, False), (False, False)]
    assert all("wipeout" in play.shot_problem(s.id) for s in ships)


def test_major_characters_in_a_squadron_each_roll_their_own_stunt():
    """psi.turn"""
    play = wing(crew=hero()).go("Ace 1", stunt())
    for n in (1, 2, 3):
        play.roll(**{f"Ace {n}": 11})
    assert len(play.rolls("psi.stunt")) == 3


def test_a_squadron_fires_on_one_sheet_and_its_rolls_fold_under_one_summary():
    """psi.turn"""
    play = wing().edit("Bandit", stance="stopped").go("Ace 1").shoot()
    assert len(play.asks) == 3
    play.roll(**{"Ace 1": HIT, "Ace 2": MISS, "Ace 3": HIT})
    (summary,) = [event for event in play.events if event.type == "summary"]
    assert summary.text.startswith("Ace, 3 strong, lands 2 hits on Bandit")
    inside = [
        event.type for event in play.events if event.text and event.folded and event.group == summary.group
    ]
    assert sorted(inside) == ["damage"] * 2 + ["roll"] * 3


def test_in_a_fighter_one_person_fires_one_weapon_and_bigger_ships_fire_all():
    """psi.turn"""
    guns, both = (gun(), gun(name="Other")), shot("Bandit", "Gun", "Other")
    two = [{"name": "Kim", "stations": ["pilot", "Gun"]}, {"name": "Lee", "stations": ["Other"]}]
    assert "one weapon" in Duel(ace(*guns), bandit()).shot_problem(order=both)
    assert len(Duel(ace(*guns, crew=two), bandit()).go("Ace").shoot(both).asks) == 2
    assert len(Duel(ace(*guns, **CORVETTE), bandit()).go("Ace").shoot(both).asks) == 2


def accept_drafts(play, turns):
    while play.battle.turn <= turns and not play.session.waiting.over:
        if play.asks and isinstance(play.asks[0], RollAsk):
            play.roll_all(10)
        elif play.asks:
            play.say()
        else:
            play.do(commit.later(play.session.waiting.side))
    return play


@pytest.mark.parametrize("size", [{}, CORVETTE])
def test_no_default_draft_spends_ammunition_or_a_lucky_break_not_even_by_habit(size):
    """psi.missile, psi.lucky-break"""
    weapons = missile("Rack", damage=300), gun(300, name="Tube", kind="torpedo", ammo=2), gun()
    play = Duel(ace(*weapons, piloting=16, lucky_break=True, **size), bandit(gun(1), hp=2000))
    play.go("Ace", stunt(lucky=True, all_out="aggressive")).roll(Ace=HIT, Bandit=HIT)
    play.shoot(shot("Bandit", "Rack")).roll(Ace=MISS).edit("Ace", lucky_break={})
    accept_drafts(play, 4)
    assert [weapon.ammo for weapon in play["Ace"].weapons] == [3, 2, None]
    assert play["Ace"].lucky_break
    assert any("fires its Gun" in rolled.check.why for rolled in play.rolls("psi.attack"))


def test_a_ship_with_only_missiles_holds_fire_by_default():
    """psi.missile"""
    play = accept_drafts(Duel(ace(missile(damage=300)), bandit(gun(1))), 2)
    assert (play["Ace"].weapons[0].ammo, play.rolls("psi.missile")) == (4, [])


def test_a_stop_chosen_by_hand_is_next_turns_draft():
    """psi.stop"""
    assert Duel(ace(), bandit()).go("Ace", STOP).until("Ace").battle.orders["Ace"].maneuver == "stop"


def test_a_runner_is_told_of_once_and_the_gm_is_offered_the_battle_once():
    """psi.rout"""
    sides = [{"name": "Blue", "seat": "player", "dice": "app"}, {"name": "Red", "seat": "bot"}]
    lost = [bandit(name=f"Lost {n}", at=(9, n)) for n in range(3)]

    def routed():
        play = Duel(ace(move=100), bandit(move=100, temper="cautious", at=(2, 0)), *lost, sides=sides)
        for one in lost:
            play.edit(one["name"], condition="destroyed")
        return play.go("Ace").skip()

    assert "What is left of Red is running" in routed().question.text
    assert routed().say().battle.verdict.winner == "Blue"
    play = routed().say("play on").go("Ace").skip()
    assert (play.asks, play["Bandit"].running, play.battle.turn) == ((), True, 3)
    assert (len(play.told("psi.rout")), len(play.told("psi.all-out-defend"))) == (1, 1)
