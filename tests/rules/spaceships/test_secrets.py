"""Hidden ships, withheld figures, and the GM's edits in the middle of things."""

import pytest

from game.engine.asks import Refused
from game.engine.views import events_for, side_view
from tests.rules.spaceships.fights import (
    DRIFT,
    HIT,
    MISS,
    Fight,
    Tactics,
    ace,
    armor,
    bandit,
    close,
    far,
    gun,
    launcher,
    modifiers,
    rocket,
    screen,
    shot,
)


def shown(play, side="Blue", since=0):
    return side_view(play.battle, side).model_dump_json() + repr(
        events_for(play.events[since:], play.battle, side)
    )


def ghost(*front, **figures):
    return bandit(*front, **{"name": "Ghost", "at": (4, 4), "hidden": True, "basic_speed": 5, **figures})


@pytest.mark.parametrize("kind", [Fight, Tactics])
def test_a_withheld_ship_looks_the_same_whatever_its_figures(kind):
    """battle.hidden"""
    usual = bandit(gun(), armor(5), central=[screen(10), "cargo"], rear=rocket(1, 5), withheld=True)
    figures = {"hp": 77, "ht": 9, "sr": 2, "tons": 123, "handling": 3, "piloting": 18}
    odd = bandit(
        launcher(), armor(90), central=[screen(70), "hangar"], rear=rocket(40, 9), withheld=True, **figures
    )
    views = [side_view(kind(ace(), ship).battle, "Blue").ships["Bandit"] for ship in (usual, odd)]
    assert views[0] == views[1]


def test_a_withheld_ship_shows_its_screens_color_and_burns_only_at_0_dhp():
    """battle.hidden"""
    play = Fight(ace(), bandit(central=[screen(70)], withheld=True))
    for spent, injury in ((0, 0), (1, 1), (35, 29), (69, 30), (70, 50)):
        true = play.edit("Bandit", spent=spent, injury=injury)["Bandit"].look()
        seen = side_view(play.battle, "Blue").ships["Bandit"].look()
        assert (seen.screens, seen.burning) == (true.screens, true.burning)


def test_a_hit_on_a_withheld_ship_tells_neither_its_injury_nor_its_systems():
    """battle.hidden"""
    play = Fight(
        ace(gun(60)),
        bandit({"system": "cargo", "name": "Contraband"}, armor(7), hp=200, withheld=True),
        far(),
    )
    assert play.hit().damage() == [(60, 53)] and "Contraband" in repr(play.events)
    told = " ".join(event.text for event in events_for(play.events, play.battle, "Blue"))
    assert "53" not in told and "147" not in told and "Contraband" not in shown(play)


def test_a_salvo_does_not_tell_what_is_left_in_the_magazine():
    """battle.hidden"""
    play = Tactics(ace(), bandit(launcher(shots=4321), at=(40, 0), withheld=True)).gunnery(Bandit=shot("Ace"))
    assert play.battle.salvos and "4321" not in shown(play)


def test_a_salvo_looks_the_same_whatever_it_carries():
    """battle.hidden"""

    def seen(rack, **how):
        play = Tactics(ace(), bandit(rack, at=(90, 0), withheld=True)).gunnery(Bandit=shot("Ace", **how))
        assert play.battle.salvos
        return shown(play)

    assert seen(launcher()) == seen(launcher(damage="6d×77"), proximity=True)


def test_an_attacker_learns_a_withheld_foes_ecm_from_the_roll_and_not_before():
    """battle.hidden"""
    play = Fight(ace(), bandit(central=["ecm", "ecm"], withheld=True))
    assert side_view(play.battle, "Blue").ships["Bandit"].ecm == 0
    assert modifiers(play.aimed())["ECM"] == -4


def test_closing_or_firing_reveals_a_hidden_ship_and_flying_about_does_not():
    """battle.hidden"""
    assert "Ghost" not in shown(Fight(ace(), bandit(), ghost()).go("Ghost", close("Bandit")).until("Ace"))
    assert "Ghost" not in shown(Tactics(ace(), bandit(), ghost()).go("Ghost", {"thrust": (-1, 0)}).gunnery())
    closed = Fight(ace(), bandit(), ghost()).go("Ghost", close("Ace")).roll(Ghost=MISS, Ace=HIT)
    fired = Fight(ace(), bandit(), ghost()).go("Ghost").shoot(shot("Ace"))
    assert not closed["Ghost"].hidden and not fired["Ghost"].hidden


def test_a_ship_in_sight_cannot_give_away_a_hidden_friend():
    """battle.hidden"""
    play = Fight(ace(), bandit(), ghost())
    assert "hidden" in play.why_not("Bandit", close("Ghost"))
    assert "hidden" in play.why_not("Bandit", {"form_on": "Ghost"})


def test_nothing_in_sight_names_a_ship_that_the_gm_hides():
    """battle.hidden"""
    play = Fight(ace(maneuver="controlled drift"), ghost(hidden=False), bandit())
    play.go("Ace", close("Ghost", "ambush")).roll(Ace=HIT, Ghost=10).say()
    since = len(play.events)
    assert "Ghost" not in shown(play.edit("Ghost", hidden=True), since=since)


def test_an_attacker_that_is_hidden_with_its_shot_in_the_air_appears_again():
    """battle.hidden"""
    play = Fight(ace(), bandit()).go("Ace").shoot().roll(Ace=HIT).edit("Ace", hidden=True).undodged()
    assert (play.damage(), play["Ace"].hidden) == ([(1, 1)], False)


@pytest.mark.parametrize("change", [{"condition": "removed"}, {"hidden": True}, {"side": "Blue"}])
@pytest.mark.parametrize("kind", [Fight, Tactics])
def test_an_open_attack_is_called_off_when_its_target_is_gone(kind, change):
    play = kind(ace(), bandit(), far())
    play.aimed()
    assert (play.edit("Bandit", **change).asks, play.rolls("ss.beam-attack")) == ((), [])


def test_an_open_roll_starts_again_with_the_gms_new_figures():
    play = Fight(ace(), bandit())
    assert (play.aimed().target, play.edit("Bandit", sm=9).check("Ace").target) == (12, 15)


def test_a_relation_must_be_with_another_ship():
    for target in ("Ace", "Nobody"):
        with pytest.raises(Refused, match="another ship"):
            Fight(ace(), bandit()).edit("Ace", approach={"target": target})


def test_a_ship_that_the_gm_takes_out_of_a_retreat_stays():
    play = Fight(ace(maneuver="evasive"), bandit()).go("Ace", {"maneuver": "retreat"}).edit("Ace", **DRIFT)
    assert play.until("Ace")["Ace"].condition == "working"
