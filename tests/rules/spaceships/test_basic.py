"""Basic combat: turns, maneuvers and the relations that they win."""

import pytest

from game.engine.edits import place
from tests.rules.spaceships.fights import (
    DRIFT,
    EVADE,
    HIT,
    MISS,
    Fight,
    ace,
    armor,
    bandit,
    close,
    far,
    gun,
    launcher,
    modifiers,
    rocket,
    shot,
)
from tests.tables import scenario

SCALES = ("close", "standard", "distant")
LENGTHS = ("20 s", "1 min", "3 min", "10 min")
ENGAGE = "Attack vector, engaged"
RETREAT = {"maneuver": "retreat"}


def test_ships_take_whole_turns_fastest_pilot_first():
    """ss.turn"""
    play, seen = Fight(ace(basic_speed=5), bandit()), []
    while play.battle.turn == 1:
        seen.append((*play.battle.acting, play.battle.phase))
        play.skip()
    assert seen == [(id, phase) for id in ("Bandit", "Ace") for phase in ("maneuver", "gunnery")]


@pytest.mark.parametrize(
    ("thrust", "lengths"),
    [
        (0.04, ["10 min"] * 3),
        (0.05, ["3 min", "10 min", "10 min"]),
        (0.5, ["1 min", "3 min", "10 min"]),
        (10, ["20 s", "1 min", "3 min"]),
        (50, ["20 s", "20 s", "1 min"]),
        (500, ["20 s"] * 3),
    ],
)
def test_the_turn_length_is_suggested_by_typical_acceleration(thrust, lengths):
    """ss.turn"""
    ships = ace(thrust=thrust), bandit(thrust=thrust)
    battles = [scenario(*ships, rules="spaceships", options={"scale": scale}) for scale in SCALES]
    assert [battle.settings.turn_length for battle in battles] == lengths


@pytest.mark.parametrize(
    ("course", "bands"),
    [
        ("rendezvous", [("Zero", 20)] * 3),
        ("collision course", [("Point-blank", 0), ("Close", -4), ("Short", -8)]),
        ("attack vector", [("Close", -4), ("Short", -8), ("Long", -12)]),
        ("neutral", [("Short", -8), ("Long", -12), ("Extreme", -16)]),
    ],
)
def test_range_is_the_closer_of_a_pairs_relations_at_the_scale(course, bands):
    """ss.range, ss.closing"""
    for scale, (band, modifier) in zip(SCALES, bands, strict=True):
        play = Fight(ace(gun(beam="graser"), sm=13), bandit(), options={"scale": scale})
        play.edit("Bandit", approach={"target": "Ace", "course": course})
        assert (play.range(), play.aimed().target) == (band, 12 + 6 + 2 + 1 + modifier)


def test_dropping_a_ship_beside_another_offers_to_set_the_relation():
    """ss.range"""
    assert not Fight(ace(), bandit()).do(place.later({"Ace": (4, 0)})).asks
    play = Fight(ace(), bandit()).do(place.later({"Ace": (9, 0)}))
    assert (play.question.rule, play.say("collision course").range()) == ("ss.range", "Point-blank")


def test_a_ship_that_closes_is_flown_to_its_target_and_off_the_section_that_it_chose():
    """ss.range"""
    play = Fight(ace(), bandit(at=(20, 0))).win("Advantage and attack vector, engaged", by=10).say("rear")
    assert play["Ace"].at[1] == 0 and 20 < play["Ace"].at[0] <= 24


@pytest.mark.parametrize(
    ("scale", "cells"),
    [
        ("close", [(5, 1), (0.5, 0.3), (0.05, 0.1), (0.005, 0.03)]),
        ("standard", [(50, 10), (5, 3), (0.5, 1), (0.05, 0.3)]),
        ("distant", [(500, 100), (50, 30), (5, 10), (0.5, 3)]),
    ],
)
def test_each_plus_1_needs_so_many_g_and_costs_a_reaction_drive_so_many_mps(scale, cells):
    """ss.acceleration"""
    for length, (g, mps) in zip(LENGTHS, cells, strict=True):
        play = Fight(ace(rear=rocket(3 * g, 500)), bandit(), options={"scale": scale, "turn_length": length})
        assert "+4" in play.why_not("Ace", close(bonus=4))
        assert modifiers(play.go("Ace", close(bonus=3)).check("Ace"))["Acceleration"] == 3
        assert play["Ace"].delta_v == pytest.approx(500 - 3 * mps)


def test_a_reactionless_drive_pays_nothing_and_a_weak_ship_maneuvers_at_0():
    """ss.acceleration"""
    play = Fight(ace(thrust=10, central=["fuel tank"]), bandit()).go("Ace", close(bonus=2))
    assert play["Ace"].delta_v == 5
    assert play.why_not("Bandit", close("Ace", bonus=1)) and not play.why_not("Bandit", close("Ace"))


def test_the_last_of_the_fuel_buys_a_whole_turn_of_thrust_and_then_it_drifts():
    """ss.acceleration, ss.turn"""
    play = Fight(ace(rear=rocket(10, 2)), bandit()).go("Ace", close(bonus=2))
    assert play.check("Ace").target == 12 + 1 + 2
    assert (
        play.roll(Ace=17, Bandit=HIT).go("Bandit").shoot(shot("Ace")).roll(Bandit=HIT).check("Ace").target
        == 7
    )
    assert "only drift" in play.undodged().until("Ace").why_not("Ace", close())


@pytest.mark.parametrize(
    ("order", "dodge", "shows"),
    [
        (close("Ace"), 6, "front"),
        (close("Ace", "dedicated"), None, "front"),
        (EVADE, 7, "rear"),
        ({**EVADE, "shows": "central"}, 7, "central"),
        ({}, 6, "central"),
        ({**DRIFT, "shows": "rear"}, None, "rear"),
        ({"maneuver": "uncontrolled drift"}, None, "front"),
    ],
)
def test_a_maneuver_sets_the_dodge_and_the_section_shown_until_the_next_turn(order, dodge, shows):
    """ss.maneuvers, ss.turn"""
    play = Fight(ace(), bandit()).edit("Bandit", shows="central").go("Bandit", order)
    play = play.roll(Bandit=MISS, Ace=HIT) if play.asks else play
    play.go("Ace").shoot().roll(Ace=HIT)
    assert (play.check("Bandit").target if play.asks else None) == dodge
    assert f"on {shows} 1" in next(e.text for e in play.undodged().events if e.type == "damage")


def test_dedicated_closing_is_plus_3_and_an_ambush_plus_2_once_after_a_drift():
    """ss.maneuvers"""
    assert Fight(ace(), bandit()).go("Ace", close(maneuver="dedicated")).check("Ace").target == 15
    play, ambush = Fight(ace(), bandit(), far()), close(maneuver="ambush")
    assert "Controlled Drift" in play.why_not("Ace", ambush)
    assert play.go("Ace", DRIFT).go("Ace", ambush).check("Ace").target == 14
    play.roll(Ace=MISS, Bandit=HIT).go("Ace", DRIFT)
    assert play.why_not("Ace", ambush) and not play.why_not("Ace", close("Far", "ambush"))
    assert not Fight(ace(), bandit(), fields=[{"at": [0, 0]}]).why_not("Ace", ambush)


@pytest.mark.parametrize(("maneuver", "target"), [("hold course", 12 + 1 + 2), ("evasive", 12 + 1 + 4)])
def test_the_target_rolls_with_its_last_bonus_doubled_if_it_evades(maneuver, target):
    """ss.closing, ss.maneuvers, ss.turn"""
    opening = Fight(ace(), bandit(thrust=10, maneuver=maneuver, bonus=2))
    later = Fight(ace(), bandit(thrust=10)).go("Bandit", {"maneuver": maneuver, "bonus": 2})
    for play in (opening, later):
        assert play.go("Ace", close()).roll(Ace=HIT).check("Bandit").target == target


def test_a_retreat_follows_evasive_action_and_leaves_unless_it_is_caught():
    """ss.maneuvers"""
    for last in ("hold course", "retreat"):
        assert "Evasive" in Fight(ace(), bandit(maneuver=last)).why_not("Bandit", RETREAT)

    def chase(total):
        play = Fight(ace(), bandit(maneuver="evasive"), far()).go("Bandit", RETREAT)
        play.go("Ace", close()).roll(Ace=total, Bandit=10)
        return (play.say() if play.asks else play).skip()["Bandit"].condition

    assert (chase(9), chase(10)) == ("working", "withdrawn")


def results(play):
    return {words.removesuffix(", engaged") for words in play.offered()}


EASY_WIN = {"Collision course", "Advantage and attack vector"}
EASY_ROUT = {"Advantage and collision course", "Rendezvous"}


@pytest.mark.parametrize(
    ("by", "ordinary", "easy"),
    [
        (1, {"Advantage", "Attack vector"}, EASY_WIN),
        (9, {"Advantage", "Attack vector"}, EASY_WIN),
        (10, {"Advantage and attack vector", "Collision course"}, EASY_ROUT),
    ],
)
def test_what_a_closing_contest_wins(by, ordinary, easy):
    """ss.closing"""
    assert results(Fight(ace(), bandit()).go("Ace", close()).roll(Ace=5, Bandit=5 + by)) == ordinary
    assert results(Fight(ace(), bandit()).win(ENGAGE).go("Ace", close()).roll(Ace=5, Bandit=5 + by)) == easy
    adrift = Fight(ace(piloting=16), bandit(maneuver="controlled drift"))
    assert results(adrift.go("Ace", close()).roll(Ace=16 - by)) == easy


@pytest.mark.parametrize("total", [10, 11])
def test_a_tie_or_a_loss_gains_nothing(total):
    """ss.closing"""
    play = Fight(ace(), bandit()).go("Ace", close()).roll(Ace=total, Bandit=10)
    assert (play.asks, play.range()) == ((), "Short")


def test_advantage_picks_the_section_until_the_victim_maneuvers_and_lapses_on_hold_course():
    """ss.closing"""
    play = (
        Fight(ace(gun(9)), bandit(gun(), armor(8), central=[armor(2)], hp=100))
        .win("Advantage")
        .say("central")
    )
    assert play.shoot().roll(Ace=HIT).undodged().damage() == [(9, 7)]
    assert "does not bear" in play.why_not("Bandit", shot("Ace"))
    assert not play.go("Bandit").why_not("Bandit", shot("Ace")) and play["Ace"].approach.advantaged
    assert play.go("Ace")["Ace"].approach is None


def test_a_vector_that_is_not_engaged_lapses_at_its_holders_next_turn():
    """ss.closing"""
    play = Fight(ace(launcher()), bandit()).win("Attack vector")
    assert (play.go("Bandit").range(), play.go("Ace").range()) == ("Close", "Short")


@pytest.mark.parametrize(("bonus", "engages"), [(0, False), (1, True)])
def test_engaging_takes_a_bonus_at_least_the_targets(bonus, engages):
    """ss.engaged"""
    play = (
        Fight(ace(thrust=5), bandit(thrust=5, bonus=1)).go("Ace", close(bonus=bonus)).roll(Ace=5, Bandit=10)
    )
    assert (ENGAGE in play.offered()) == engages


@pytest.mark.parametrize(
    ("theirs", "order", "totals", "band"),
    [
        ({}, {}, {}, "Close"),
        (EVADE, {}, {}, "Close"),
        ({}, EVADE, {}, "Short"),
        ({}, DRIFT, {}, "Short"),
        ({}, close("Far"), {"Ace": MISS, "Far": HIT}, "Short"),
        ({}, close(), {"Ace": MISS, "Bandit": HIT}, "Close"),
        (EVADE, close(), {"Ace": HIT, "Bandit": HIT}, "Close"),
        (EVADE, close(), {"Ace": MISS, "Bandit": HIT}, "Short"),
    ],
)
def test_what_ends_an_engagement(theirs, order, totals, band):
    """ss.engaged"""
    play = Fight(ace(), bandit(), far()).win(ENGAGE).go("Bandit", theirs)
    assert play.go("Ace", order).roll(**totals).range() == band


def test_a_rendezvous_between_willing_ships_needs_no_roll_and_lasts():
    """ss.rendezvous"""
    play = Fight(ace(), ace(name="Pal", at=(0, 9), basic_speed=1), bandit()).go("Ace", close("Pal"))
    assert (play.rolls(), play.go("Ace").range("Ace", "Pal")) == ([], "Zero")
    assert play.go("Pal", EVADE).range("Ace", "Pal") == "Short"


def test_a_rendezvous_is_kept_against_an_unwilling_ship_only_by_winning_again():
    """ss.rendezvous"""

    def grappled():
        return Fight(ace(), bandit()).win(ENGAGE).win("Rendezvous", by=10)

    assert grappled().win("Rendezvous", by=1).range() == "Zero"
    assert grappled().go("Ace", close()).roll(Ace=HIT, Bandit=HIT).range() == "Short"
    assert grappled().go("Ace").range() == "Short"


def test_a_fast_pass_gives_one_turn_of_attacks_and_cannot_engage_or_rendezvous():
    """ss.fast-pass"""
    play = Fight(ace(piloting=16, fast_pass=30), bandit(maneuver="controlled drift"))
    assert play.go("Ace", close()).roll(Ace=5).asks[0].text.startswith("Which section")
    assert (play.say()["Ace"].approach.engaged, play.until("Bandit").range()) == (False, "Point-blank")
    assert (play.until("Ace").range(), play["Ace"].fast_pass) == ("Short", 0)


def test_a_fast_pass_that_the_gm_starts_breaks_a_rendezvous():
    """ss.fast-pass"""
    play = Fight(ace(), bandit()).win(ENGAGE).win("Rendezvous", by=10)
    assert play.edit("Bandit", fast_pass=30).range() == "Close"


def pack(side, **figures):
    return [
        side(name="Lead", formation="Pack", piloting=15, thrust=10, **figures),
        side(name="Slug", formation="Pack", sm=7, thrust=5, at=(3, 3), **figures),
    ]


def test_a_formations_leader_rolls_with_the_worst_handling_and_bonus():
    """ss.formation"""
    play = Fight(*pack(ace), bandit()).seal(Lead=close(bonus=2), Slug=close(bonus=1))
    assert [(ask.ship, ask.check.target) for ask in play.asks] == [("Lead", 15 - 1 + 1)]
    play.roll(Lead=HIT, Bandit=10).say(ENGAGE)
    assert [play.range("Slug", other) for other in ("Bandit", "Lead")] == ["Close", "Point-blank"]


@pytest.mark.parametrize(("order", "roller", "band"), [({}, "Lead", "Close"), (EVADE, "Slug", "Short")])
def test_ships_with_one_maneuver_are_closed_on_as_one(order, roller, band):
    """ss.formation"""
    play = Fight(ace(), *pack(bandit)).until("Lead").seal(Slug=order).go("Ace", close("Slug"))
    assert play.roll(Ace=5, **{roller: 13}).say(ENGAGE).range("Ace", "Lead") == band


def test_advantage_takes_the_weakest_section_unless_the_ship_asks_to_choose():
    """ss.closing"""
    foe = bandit(gun(), armor(8), central=[armor(2)], rear=[*rocket(1, 5), armor(4)])
    play = Fight(ace(), foe).win("Advantage", close(picks_section=False))
    assert (play.asks, play["Ace"].approach.pinned) == ((), "central")
    asking = next(one for one in play.until("Ace").options("Ace", "Bandit") if one.label.startswith("Ask me"))
    assert asking.order.picks_section


def test_a_bonus_picked_by_hand_stands_until_it_would_empty_the_tanks():
    """ss.acceleration"""
    play, drafts = Fight(ace(rear=rocket(20, 6)), bandit()), []
    assert play.battle.orders["Ace"].bonus == 0
    play.go("Ace", {**EVADE, "bonus": 2})
    for _ in range(2):
        order = play.until("Ace").battle.orders["Ace"]
        drafts.append(play.rules.describe(play.battle, play["Ace"], order))
        play.go("Ace", order.model_dump())
    assert drafts == ["Evasive Action at +2, burning 2 mps", "Evasive Action"]


def test_a_drive_that_needs_no_fuel_starts_at_full():
    """ss.acceleration"""
    assert Fight(ace(thrust=20), bandit()).battle.orders["Ace"].bonus == 4
