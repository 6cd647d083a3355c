"""Transfers and crash landings."""

import pytest

from tests.rules.cinematic.scenes import FIXED_DICE, RENDEZVOUS, both_systems, on_and_off, scene
from tests.rules.spaceships.fights import ace, armor, bandit, drive, launcher, modifiers

pytestmark = FIXED_DICE


def tanks(tons, **figures):
    return [drive(), {"system": "fuel tank", "tons": tons, "delta_v": tons, **figures}]


def tender(turn="1 min", system="basic", on=True, docked=True, volatile=False, **figures):
    """Ace has 300 tons of fuel and 10 of cargo. Boat's tank holds 3, and is dry; a ton is 1 mps for both."""
    giver = ace(
        "hangar",
        {"system": "cargo", "tons": 10},
        launcher(),
        sm=10,
        rear=tanks(300, volatile=volatile),
        **figures,
    )
    boat = ace(
        launcher(),
        {"system": "cargo", "tons": 2},
        name="Boat",
        rear=tanks(3),
        cargo=0,
        basic_speed=2,
        **({"aboard": "Ace"} if docked else {}),
    )
    play = scene("cine.transfers", giver, boat, bandit(), on=on, system=system, options={"turn_length": turn})
    tank = [system.kind for system in play["Boat"].systems].index("fuel tank")
    play.edit("Boat", **{f"systems.{tank}.fuel": 0})
    return play.relate("Boat", "Ace", RENDEZVOUS) if system == "basic" and not docked else play


def turns(play, count):
    for _ in range(count):
        play.go("Ace")
    return play


@on_and_off
@both_systems
@pytest.mark.parametrize("docked", [True, False])
def test_a_transfer_is_offered_in_a_hangar_or_at_a_rendezvous(system, on, docked):
    option = tender(system=system, on=on, docked=docked).until("Ace").option("Ace", "TRANSFER fuel")
    assert (option and option.checks[0].skill) == ("Spacer" if on else None)


@both_systems
def test_in_a_hangar_it_takes_a_minute_and_then_a_fifteenth_of_the_tanks_a_minute(system):
    play = tender(system=system).take("Ace", "TRANSFER fuel").roll(Ace=12)
    assert (play["Boat"].delta_v, play.badges("Ace")) == (0, ("TRANSFER",))
    turns(play, 2)
    assert (play["Boat"].delta_v, play["Ace"].delta_v) == pytest.approx((0.4, 299.6))


@both_systems
def test_outside_it_takes_ten_minutes_and_then_a_thirtieth(system):
    play = turns(tender("3 min", system, docked=False).take("Ace", "TRANSFER fuel"), 3).roll(Ace=12)
    assert play["Boat"].delta_v == pytest.approx(2 * 3 / 30)


@both_systems
def test_picking_a_transfer_or_a_hangar_gives_up_a_maneuver_that_would_part_the_ships(system):
    away = {"maneuver": "evasive"} if system == "basic" else {"thrust": [1, 0]}
    for id, key in (("Ace", "TRANSFER fuel"), ("Boat", "dock")):
        play = tender(system=system, docked=False).until(id).draft(id, away)
        play.go(id, play.option(id, key).order.model_dump(mode="json"))
        assert play.badges("Ace") == ("TRANSFER",) if id == "Ace" else play.check("Boat").rule == "ss.hangar"


def test_a_failed_roll_means_another_attempt():
    play = tender("3 min").take("Ace", "TRANSFER fuel").roll(Ace=(13, 12))
    assert play["Boat"].delta_v == pytest.approx(0.2)


def test_cargo_moves_a_ton_a_minute_until_the_hold_is_full():
    play = turns(tender().take("Ace", "TRANSFER cargo").roll(Ace=10), 1)
    assert (play["Boat"].cargo, play["Ace"].cargo) == (1, 9)
    assert (turns(play, 2)["Boat"].cargo, play.badges("Ace"), play.calls()) == (2, (), ["Cargo aboard"])


def test_ammunition_comes_out_of_the_givers_hold_and_none_is_wasted():
    """Ten 24 cm missiles weigh 10 × 0.6³ tons."""
    play = tender().edit("Boat", **{"batteries.0.ammo": 0}).take("Ace", "TRANSFER ammunition").roll(Ace=10)
    assert turns(play, 1)["Boat"].batteries[0].ammo == 4
    assert (turns(play, 2)["Boat"].batteries[0].ammo, play["Ace"].cargo) == (10, pytest.approx(10 - 2.16))


@pytest.mark.parametrize("volatile", [True, False])
def test_a_critical_failure_in_combat_disables_a_system_and_a_volatile_one_may_blow(volatile):
    play = tender("10 min", docked=False, volatile=volatile).take("Ace", "TRANSFER fuel").roll(Ace=18)
    play = play.roll(Ace=14) if volatile else play
    assert (play.broken("Ace"), "TRANSFER" in play.badges("Ace")) == ({"rear 2": "disabled"}, False)
    assert bool(play["Ace"].doomed) == volatile


def test_with_no_foe_about_a_critical_failure_only_loses_time():
    play = tender().edit("Bandit", hidden=True).take("Ace", "TRANSFER fuel").roll(Ace=18)
    assert (play.broken("Ace"), play.broken("Boat"), play.badges("Ace")) == ({}, {}, ("TRANSFER",))


@pytest.mark.parametrize("how", ["order", "parting", "switch", "hulk"])
def test_a_transfer_that_is_ended_leaves_nothing_behind(how):
    play = tender(docked=False).take("Ace", "TRANSFER fuel").until("Bandit")
    assert play["Ace"].feats
    if how == "order":
        play.go("Ace", {"feats": {"TRANSFER": ""}})
    elif how == "parting":
        play.go("Ace", {"maneuver": "evasive"})
    elif how == "switch":
        play.switch().until("Ace")
    else:
        play.edit("Ace", condition="disabled")
    assert play["Ace"].feats == {}


def test_a_transfer_gives_away_no_hidden_ship_and_no_withheld_figure():
    play = tender(docked=False, system="tactical").edit("Boat", hidden=True).until("Ace")
    assert play.option("Ace", "TRANSFER") is None
    play = turns(tender(withheld=True).take("Ace", "TRANSFER fuel").roll(Ace=10), 1)
    for secret in ("0.2 tons", "Boat", "transfer tons"):
        assert [secret in play.known_to(side) for side in ("Blue", "Red")] == [True, False]


def approach(system="basic", on=True, injury=1, turn="1 min"):
    """A collision at 0.1 mps does 6 × 3 × 30 × 0.1 = 54. Only Boat's nose can stand that."""
    ships = (
        ace("hangar", armor(99), launcher(), sm=10, hp=1000),
        ace(armor(99), name="Boat", basic_speed=2),
        bandit(),
    )
    play = scene("cine.crash-landing", *ships, on=on, system=system, options={"turn_length": turn})
    play.edit("Boat", injury=injury)
    return play.relate("Boat", "Ace", RENDEZVOUS) if system == "basic" else play


@both_systems
def test_a_crash_landing_is_a_collision_that_the_carriers_armor_does_not_stop(system):
    play = approach(system).take("Boat", "dock").roll(Boat=13).say("crash")
    assert (play.damage(), play["Boat"].condition, len(play.cues("skid"))) == (
        [(54, 0), (54, 54)],
        "docked",
        1,
    )


@on_and_off
def test_or_the_pilot_aborts(on):
    play = approach(on=on).take("Boat", "dock").roll(Boat=13)
    play = play.say("abort") if on else play
    assert (play.damage(), play["Boat"].condition, play.asks) == ([], "working", ())


@on_and_off
def test_at_0_dhp_he_cannot_abort(on):
    play = approach(on=on, injury=30).take("Boat", "dock").roll(Boat=13)
    assert play["Boat"].condition == ("docked" if on else "working")


@pytest.mark.parametrize(("rigging", "landing", "rolled"), [(12, 13, 27), (13, 13, 54), (12, 18, 54)])
def test_the_crew_chief_halves_the_damage_except_on_a_critical_failure(rigging, landing, rolled):
    play = approach().take("Ace", "rig").roll(Ace=rigging).take("Boat", "dock").roll(Boat=landing)
    play = play.say("crash") if landing < 18 else play
    assert [one for one, _ in play.damage()] == [rolled] * 2


def test_the_nets_are_for_a_landing_that_has_the_deck_to_itself():
    ships = (
        ace("hangar", sm=10, hp=1000),
        *(ace(armor(99), name=name, basic_speed=speed) for name, speed in (("First", 3), ("Boat", 2))),
    )
    play = scene("cine.crash-landing", *ships, bandit(), options={"turn_length": "1 min"}).edit(
        "Boat", injury=1
    )
    play.relate("Boat", "Ace", RENDEZVOUS).relate("First", "Ace", RENDEZVOUS).take("Ace", "rig").roll(Ace=10)
    play.take("First", "dock").roll(First=10).take("Boat", "dock").roll(Boat=13).say("crash")
    assert play.damage()[0][0] == 54


def test_rigging_takes_a_minute_and_longer_turns_give_extra_time():
    play = approach(turn="20 s").take("Ace", "rig")
    assert (turns(play, 1).asks, play.badges("Ace")) == ((), ("RIGGING",))
    assert turns(play, 1).roll(Ace=12).badges("Ace") == ("NETS READY",)
    assert play.switch().until("Ace").badges("Ace") == ()
    assert modifiers(approach(turn="10 min").option("Ace", "rig").checks[0]) == {"Extra time": 3}


def test_the_gm_can_edit_what_is_in_the_holds():
    play = tender()
    assert "cargo" in [figure.path for figure in play.rules.figures(play.battle, play["Ace"])]
    assert play.edit("Ace", cargo=0).until("Ace").option("Ace", "TRANSFER cargo") is None


def test_a_craft_that_is_launched_stands_point_defense_at_once():
    play = scene(
        "",
        ace("hangar", launcher(), sm=10),
        ace(name="Boat", aboard="Ace"),
        bandit(),
        options={"turn_length": "1 min"},
    )
    assert play.go("Ace", {"launch": ["Boat"]})["Boat"].waiting == {"Gun": (3,)}
