"""Attacks, aiming, criticals and dodges."""

import pytest

from game.engine.events import Beam
from tests.tables import BLUNDER, CRITICAL, FAILURE, SUCCESS, Play, blue, fly, red, shots

TWO_GUNS = [{"name": "Gun"}, {"name": "Lance"}]


@pytest.mark.parametrize(
    ("kind", "size"), [("small craft", -1), ("fighter", 0), ("cutter", 2), ("line", 4), ("fortress", 6)]
)
def test_a_snap_shot_is_gunner_plus_accuracy_plus_size_less_5(kind, size):
    """socs.fire, socs.classes"""
    play = Play(blue(gunner=14, weapons=[{"name": "Gun", "accuracy": 2}]), red(kind=kind))
    check = play.fire(Ace=shots("Bandit")).check("Ace")
    assert (check.rule, check.base, check.target) == ("socs.fire", 14, 14 + 2 + size - 5)


@pytest.mark.parametrize(
    ("kind", "name"), [("fighter", "Shuttle"), ("cutter", "Yacht"), ("line", "Freighter")]
)
def test_an_unarmed_ship_goes_by_another_name(kind, name):
    """socs.classes"""
    assert Play(blue(), red(kind=kind, gun=None))["Bandit"].class_name == name


@pytest.mark.parametrize(("position", "sustained"), [(1, 0), (0, 1), (2, 3)])
def test_any_aiming_bonus_replaces_the_snap_shot(position, sustained):
    """socs.fire"""
    play = Play(blue(), red()).aim("Ace", "Bandit", sustained)
    if position:
        play.tail("Ace", "Bandit", position)
    assert play.fire(Ace=shots("Bandit")).check("Ace").target == 12 + position + sustained


def test_a_fixed_gun_cannot_bear_on_the_foe_on_its_tail_but_a_turret_can():
    """socs.fire"""
    guns = [{"name": "Gun"}, {"name": "Turret", "mount": "turret"}]
    play = Play(blue(weapons=guns), red(), red("Other", (0, 2))).tail("Bandit", "Ace", 1)
    assert "cannot bear" in play.problem("Ace", shots("Bandit"))
    assert play.problem("Ace", shots("Bandit", "Turret")) is None
    assert play.problem("Ace", shots("Other")) is None


def test_a_planet_is_hit_without_a_roll_unless_a_location_is_aimed_at():
    """socs.fire"""
    play = Play(blue(), red(kind="planet")).fire(Ace=shots("Bandit"))
    assert not play.rolls()
    assert play["Bandit"].state("Gun").burning == "new"
    assert play.maneuver().fire(Ace=shots("Bandit", location="Gun")).check("Ace").target == 13


@pytest.mark.parametrize("map", [{"kind": "hex"}, {"kind": "free"}])
@pytest.mark.parametrize(
    ("options", "short", "long"), [({}, 4, 10), ({"short_range": 2, "long_range": 6}, 2, 6)]
)
def test_weapons_reach_to_short_or_long_range(map, options, short, long):
    """socs.range"""
    guns = [{"name": "Gun"}, {"name": "Lance", "range": "long"}]
    gaps = (short, short + 1, long, long + 1)
    play = Play(blue(weapons=guns), *(red(f"R{gap}", (gap, 0)) for gap in gaps), options=options, map=map)
    reached = {
        gun: [g for g in gaps if not play.problem("Ace", shots(f"R{g}", gun))] for gun in ("Gun", "Lance")
    }
    assert reached == {"Gun": [short], "Lance": [short, short + 1, long]}


def test_all_fire_is_simultaneous():
    """socs.turn: a ship that is destroyed in the phase still fires, and still dodges."""
    play = Play(blue(gun="heavy"), red(gun="heavy")).fire(Ace=shots("Bandit"), Bandit=shots("Ace"))
    play.roll(Ace=SUCCESS).roll(Bandit=FAILURE)
    assert play["Bandit"].condition == "working"
    play.roll(Bandit=SUCCESS).roll(Ace=FAILURE)
    assert [play[id].condition for id in ("Ace", "Bandit")] == ["destroyed", "destroyed"]


def test_a_turn_is_fire_then_maneuvers():
    """socs.turn"""
    play = Play(blue(), red())
    assert (play.battle.turn, play.battle.phase) == (1, "fire")
    assert (play.fire().battle.turn, play.battle.phase) == (1, "maneuver")
    assert (play.maneuver().battle.turn, play.battle.phase) == (2, "fire")


def test_sustained_fire_grows_hit_or_miss_and_belongs_to_one_weapon_and_one_target():
    """socs.aiming"""
    play = Play(blue(weapons=TWO_GUNS), red(), red("Other", (0, 2)))
    volleys = [("Bandit", "Gun")] * 3 + [("Other", "Gun"), ("Other", "Lance"), ("Other", "Gun")]
    for volley in volleys:
        play.fire(Ace=shots(*volley)).roll(Ace=FAILURE).maneuver()
    assert [rolled.check.target for rolled in play.rolls()] == [7, 13, 14, 7, 7, 7]


def test_position_counts_only_against_its_foe_and_not_for_a_weapon_that_never_gets_it():
    """socs.aiming"""
    guns = [*TWO_GUNS, {"name": "Tail gun", "gets_position": False}]
    play = Play(blue(weapons=guns), red(), red("Other", (0, 2))).tail("Ace", "Bandit", 2)
    play.fire(Ace={"shots": shots("Bandit", "Gun", "Tail gun")["shots"] | shots("Other", "Lance")["shots"]})
    assert [ask.check.target for ask in play.asks] == [14, 7, 7]


def test_position_is_held_on_one_foe_at_a_time():
    """socs.aiming"""
    play = Play(blue(), red(), red("Other", (0, 2))).tail("Ace", "Bandit", 3)
    play.maneuver(Ace=fly("offensive", "Other")).roll(Ace=SUCCESS)
    assert (play["Ace"].quarry, play["Ace"].position) == ("Other", 1)


@pytest.mark.parametrize(
    ("gun", "attack", "dodge", "arrives"),
    [
        ("light", SUCCESS, FAILURE, "light"),
        ("light", CRITICAL, FAILURE, "heavy"),
        ("light", SUCCESS, 6, "cosmetic"),
        ("light", SUCCESS, CRITICAL, "cosmetic"),
        ("light", CRITICAL, 6, "light"),
        ("cosmetic", SUCCESS, 6, "none"),
        ("stark", CRITICAL, FAILURE, "stark"),
        ("stark", CRITICAL, 6, "great"),
    ],
)
def test_a_critical_raises_then_a_dodge_lowers_and_then_the_screen_is_met(gun, attack, dodge, arrives):
    """socs.critical-hit, socs.dodge"""
    play = (
        Play(blue(gun=gun), red(screens=["stark"])).fire(Ace=shots("Bandit")).roll(Ace=attack, Bandit=dodge)
    )
    assert [event.facts["firepower"] for event in play.events if event.type == "screen"] == [arrives]
    assert bool(play.told("socs.critical-hit")) == (attack == CRITICAL)
    (beam,) = [event.cue for event in play.events if isinstance(event.cue, Beam)]
    assert beam.result == ("hit" if dodge == FAILURE else "dodged")


def test_a_dodge_is_half_of_piloting_plus_mr_once_for_each_hit_and_costs_no_bonus():
    """socs.dodge"""
    guns = [{**gun, "firepower": "cosmetic"} for gun in TWO_GUNS]
    play = Play(blue(weapons=guns), red(piloting=14, mr=3), blue("Wing", (4, 0))).tail("Bandit", "Wing", 2)
    play.fire(Ace=shots("Bandit", "Gun", "Lance")).roll(Ace=(SUCCESS, SUCCESS), Bandit=(8, 9))
    assert [(r.check.target, r.roll.succeeded) for r in play.rolls("socs.dodge")] == [(8, True), (8, False)]
    assert play["Bandit"].position == 2


@pytest.mark.parametrize("own", ["fighter", "cutter", "line"])
@pytest.mark.parametrize("other", ["fighter", "cutter", "line"])
def test_nothing_dodges_tails_or_reverses_a_smaller_class(own, other):
    """socs.class-limits"""
    barred = (own, other) in [("cutter", "fighter"), ("line", "fighter"), ("line", "cutter")]
    play = Play(blue(kind=own), red(kind=other, gun="cosmetic")).strike("Ace", by="Bandit")
    assert bool(play.rolls("socs.dodge")) != barred
    for maneuver in ("offensive", "reversal"):
        assert bool(play.problem("Ace", fly(maneuver, "Bandit"))) == barred


def test_a_fighter_may_tail_small_craft_and_a_cutter_may_not():
    """socs.class-limits"""
    play = Play(blue(), blue("Cutter", (0, 1), "cutter"), red(kind="small craft")).fire()
    assert play.problem("Ace", fly("offensive", "Bandit")) is None
    assert play.problem("Cutter", fly("offensive", "Bandit"))


def test_the_critical_miss_table_is_the_house_table():
    """socs.critical-miss"""
    rows = {"out": (3, 4, 16, 17), "cosmetic hit": (5, 6), "loses aim": (7,), "miss": (8, 12)}
    rows |= {"jammed": (9, 10, 11), "out a turn": (13, 14, 15), "destroyed": (18,)}
    table = dict(enumerate(Play(blue(), red()).battle.settings.critical_misses, 3))
    assert table == {total: mishap for mishap, totals in rows.items() for total in totals}


def test_a_critical_miss_reads_the_row_that_it_rolled():
    """socs.critical-miss"""
    table = ["out", "miss"] * 8
    seen = set()
    for seed in range(8):
        play = Play(blue(), red(), seed=seed, options={"critical_misses": table}).strike(total=BLUNDER)
        total = int(play.told("socs.critical-miss")[0].text.split()[2])
        assert play["Ace"].works("Gun") == (total % 2 == 0)
        seen.add(total % 2)
    assert seen == {0, 1}


def mishap(name, **options):
    play = Play(blue(weapons=TWO_GUNS), red(), options={"critical_misses": [name] * 16, **options})
    return play.aim("Ace", "Bandit", 2).strike(total=BLUNDER)


@pytest.mark.parametrize(
    ("name", "fires"), [("out", [False, False]), ("out a turn", [False, True]), ("miss", [True, True])]
)
def test_a_critical_miss_can_put_a_weapon_out(name, fires):
    """socs.critical-miss"""
    play = mishap(name)
    assert [not play.maneuver().problem("Ace", shots("Bandit")) for _ in range(2)] == fires


def test_a_critical_miss_can_cost_the_aim_scorch_the_ship_or_blow_up_the_gun():
    """socs.critical-miss"""
    assert [mishap(name)["Ace"].weapons[0].sustained for name in ("miss", "loses aim")] == [3, 0]
    scorched = mishap("cosmetic hit")
    assert "scorched" in scorched.told("socs.critical-miss")[-1].text
    assert not scorched["Ace"].damage
    blown = mishap("destroyed")["Ace"]
    assert (blown.state("Gun").lost, blown.state("Ship").burning) == (True, "new")


@pytest.mark.parametrize(("options", "target"), [({}, 8), ({"unjam": -1}, 11)])
def test_a_jam_lasts_until_a_gunner_roll_at_minus_4_with_one_try_a_turn(options, target):
    """socs.critical-miss"""
    play = mishap("jammed", **options).maneuver()
    assert play.check("Ace").modifiers[0].origin == "house"
    assert "jammed" in play.roll(Ace=target + 1).problem("Ace", shots("Bandit"))
    assert play.maneuver().roll(Ace=target).problem("Ace", shots("Bandit")) is None
