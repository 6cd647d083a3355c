"""Damage levels, hit locations, overrides, and who lives."""

import pytest

from game.engine.asks import Question
from tests.tables import BLUNDER, CRITICAL, FAILURE, SUCCESS, Play, blue, fly, hero, red, shots

RESERVE = red("Reserve", (30, 0))


@pytest.mark.parametrize(
    ("gun", "fighter", "cutter"),
    [
        ("cosmetic", "working", "working"),
        ("light", "working", "working"),
        ("heavy", "destroyed", "disabled"),
        ("great", "destroyed", "destroyed"),
        ("stark", "destroyed", "destroyed"),
    ],
)
def test_each_level_of_damage_does_what_it_says(gun, fighter, cutter):
    """socs.damage"""
    plays = [Play(blue(gun=gun), red(kind=kind)).strike() for kind in ("fighter", "cutter")]
    assert [play["Bandit"].condition for play in plays] == [fighter, cutter]
    assert plays[0].told("socs.damage")
    assert (gun == "cosmetic") == (not plays[1]["Bandit"].damage and plays[1]["Bandit"].on_map)


def test_light_damage_costs_all_bonuses_and_the_next_turn_but_not_the_dodge():
    """socs.damage"""
    play = Play(blue(), red(), blue("Wing", (4, 0), gun="cosmetic")).tail("Bandit", "Wing", 2)
    play.fire(Ace=shots("Bandit"), Bandit=shots("Wing")).roll(Bandit=FAILURE, Ace=SUCCESS).roll(
        Bandit=FAILURE
    )
    assert (play["Bandit"].position, play["Bandit"].weapons[0].sustained) == (0, 0)
    assert play.problem("Bandit", fly("offensive", "Ace")) is None
    play.maneuver()
    assert play.problem("Bandit", shots("Ace"))
    assert len(play.strike(by="Wing").rolls("socs.dodge")) == 2
    assert play.problem("Bandit", fly("defensive", "Ace"))
    assert play.problem("Bandit", fly("straight", to=(6, 0))) is None
    play.maneuver().roll(Bandit=FAILURE)
    assert play.problem("Bandit", shots("Ace")) is None


@pytest.mark.parametrize(
    ("total", "burning", "condition"),
    [(10, "no", "working"), (11, "old", "working"), (BLUNDER, "old", "destroyed")],
)
def test_continuing_damage_takes_an_engineer_roll_at_the_end_of_each_later_turn(total, burning, condition):
    """socs.damage"""
    play = Play(blue(), red()).strike().maneuver()
    assert (play.battle.turn, play.asks) == (2, ())
    check = play.maneuver().check("Bandit")
    assert (check.skill, check.target, check.rule) == ("Engineer", 10, "socs.damage")
    play.roll(Bandit=total)
    assert (play["Bandit"].state("Ship").burning, play["Bandit"].condition) == (burning, condition)


def test_a_light_hit_on_an_earlier_turns_fire_is_heavy_but_two_in_one_turn_are_not():
    """socs.damage"""
    play = Play(blue(), blue("Wing", (0, 1)), red()).fire(Ace=shots("Bandit"), Wing=shots("Bandit"))
    play.roll(Ace=SUCCESS, Wing=SUCCESS, Bandit=(FAILURE, FAILURE))
    assert play["Bandit"].condition == "working"
    assert play.maneuver().strike()["Bandit"].condition == "destroyed"


def test_every_ship_but_a_fighter_has_locations():
    """socs.locations"""
    play = Play(blue(screens=[5]), red(kind="cutter", screens=[5, 20], locations=[{"name": "Hold"}]))
    assert play["Ace"].locations == []
    generators = ["Outer screen generator", "Inner screen generator"]
    assert play["Bandit"].locations == ["Gun", *generators, "Engines", "Bridge", "Hold"]
    assert play.problem("Bandit", shots("Ace", location="Engines"))


@pytest.mark.parametrize(("options", "target"), [({}, 7), ({"aimed_location": -2}, 5)])
def test_an_aimed_location_is_at_0_in_place_of_size(options, target):
    """socs.locations"""
    play = Play(blue(), red(kind="line"), options=options).fire(Ace=shots("Bandit", location="Bridge"))
    assert play.check("Ace").target == target


@pytest.mark.parametrize(("location", "reach"), [("Engines", 0), ("Bridge", 3)])
def test_with_engines_or_bridge_out_a_ship_flies_straight_and_cannot_dodge(location, reach):
    """socs.locations"""
    play = Play(blue(kind="cutter", gun="heavy"), red(kind="cutter")).strike(location=location)
    assert (play["Bandit"].condition, list(play["Bandit"].damage)) == ("working", [location])
    assert play.told("socs.locations")
    assert play["Bandit"].reach == reach
    assert play.problem("Bandit", fly("offensive", "Ace"))
    assert play.maneuver().problem("Bandit", shots("Ace")) is None
    assert len(play.strike(location=location).rolls("socs.dodge")) == 1


def test_a_light_hit_on_a_location_costs_only_that_location_its_turn():
    """socs.locations"""
    play = Play(blue(), red(kind="cutter", weapons=[{"name": "Gun"}, {"name": "Lance"}]))
    play.strike(location="Gun").maneuver()
    assert play.problem("Bandit", shots("Ace"))
    assert play.problem("Bandit", shots("Ace", "Lance")) is None
    assert play.strike(location="Gun")["Bandit"].state("Gun").out
    assert play.problem("Bandit", fly("defensive", "Ace")) is None


def test_a_screen_falls_with_its_generator():
    """socs.locations"""
    play = Play(blue(gun="great"), red(kind="cutter", screens=["heavy"])).strike(location="Screen generator")
    assert (play["Bandit"].condition, play["Bandit"].look().screens) == ("working", (None,))
    assert play.maneuver().strike()["Bandit"].condition == "destroyed"


def test_great_damage_takes_the_whole_ship_wherever_it_is_aimed():
    """socs.locations"""
    assert Play(blue(gun="great"), red(kind="line")).strike(location="Gun")["Bandit"].condition == "destroyed"


def test_an_unaimed_light_hit_strikes_one_random_location():
    """socs.locations"""
    struck = {tuple(Play(blue(), red(kind="line"), seed=n).strike()["Bandit"].damage) for n in range(14)}
    assert struck == {("Gun",), ("Engines",), ("Bridge",)}


@pytest.mark.parametrize(
    ("gun", "condition"), [("heavy", "working"), ("great", "working"), ("stark", "destroyed")]
)
def test_short_of_stark_damage_a_planet_only_loses_locations(gun, condition):
    """socs.classes, socs.damage"""
    planet = Play(blue(gun=gun), red(kind="planet"), RESERVE).fire(Ace=shots("Bandit"))["Bandit"]
    assert (planet.condition, planet.state("Gun").out) == (condition, condition == "working")


@pytest.mark.parametrize(("total", "damaged"), [(SUCCESS, False), (CRITICAL, True)])
def test_a_minor_gunner_only_scorches_a_major_character_or_lightly_hurts_on_a_critical(total, damaged):
    """socs.characters"""
    play = Play(blue(gun="great"), red(crew=hero())).strike(total=total)
    assert (play.question.for_gm, play.question.suggestion) == (True, "cap")
    assert (play.say()["Bandit"].condition, bool(play["Bandit"].damage)) == ("working", damaged)
    assert play.told("socs.characters")


def test_the_plot_a_major_gunner_or_the_switch_lets_a_hit_do_its_worst():
    """socs.characters"""
    target = red(kind="cutter", crew=hero())
    plays = [
        Play(blue(gun="heavy"), target).strike().say("full"),
        Play(blue(gun="heavy", crew=hero("Lee")), target).strike(),
        Play(blue(gun="heavy"), target, options={"plot_armor": False}).strike(),
    ]
    assert [play["Bandit"].condition for play in plays] == ["disabled"] * 3


def test_screens_take_a_minor_gunners_full_firepower():
    """socs.characters"""
    assert (
        Play(blue(gun="heavy"), red(crew=hero(), screens=[10])).strike().say()["Bandit"].screens[0].level == 3
    )


def test_the_same_thing_is_logged_as_often_as_it_happens_across_questions():
    """socs.characters"""
    play = Play(blue(gun="heavy"), blue("Wing", (0, 1), gun="heavy"), red(kind="line", crew=hero()))
    play.fire(Ace=shots("Bandit"), Wing=shots("Bandit")).roll(Ace=SUCCESS, Wing=SUCCESS).say().say()
    assert len(play.told("socs.characters")) == 2


@pytest.mark.parametrize(("party", "calls"), [("Red", 1), ("Blue", 0)])
def test_only_a_friendly_minor_pilot_gets_a_last_radio_call(party, calls):
    """socs.characters"""
    play = Play(blue(gun="heavy"), red(), party=party).strike()
    assert [event.rule for event in play.events if event.type == "radio"] == ["socs.characters"] * calls


@pytest.mark.parametrize(("dies_on", "suggestion"), [(0, "lives"), (6, "dies")])
def test_the_gm_has_the_last_word_on_a_named_minor_and_plain_crew_go_by_the_die(dies_on, suggestion):
    """socs.damage"""
    target = red(kind="cutter", crew=[{"name": "Zed"}])
    play = Play(blue(gun="heavy"), target, options={"minor_dies_on": dies_on}).strike()
    assert (play.question.for_gm, play.question.suggestion) == (True, suggestion)
    play.say("lives")
    plain = "dead" if dies_on else "aboard"
    assert [person.fate for person in play["Bandit"].crew] == ["aboard", plain, plain]


def test_minors_die_on_1_to_3_from_heavy_damage_and_always_from_great():
    """socs.damage"""
    wing = [red(f"R{n}", (1, 0), "cutter") for n in range(20)]
    for gun, least, most in (("heavy", 20, 40), ("great", 60, 60)):
        play = Play(
            blue(gunner=40, weapons=[{"firepower": gun, "count": 20}]), *wing, options={"furball": "off"}
        )
        play.fire(Ace={"shots": {f"Beam {n + 1}": {"target": f"R{n}"} for n in range(20)}})
        play.session.answer({ask.id: 10 for ask in play.asks})
        assert play.battle.settings.minor_dies_on == 3
        assert least <= sum(p.fate == "dead" for s in play.battle.ships.values() for p in s.crew) <= most


def doomed(gun):
    return Play(
        blue(gun=gun), red(crew=[*hero(), {"name": "Zed"}]), RESERVE, options={"plot_armor": False}
    ).strike()


@pytest.mark.parametrize(
    ("gun", "suggestion"), [("heavy", "escape"), ("great", "escape"), ("stark", "accept")]
)
def test_the_gm_is_asked_before_a_major_characters_ship_is_lost(gun, suggestion):
    """battle.fate"""
    play = doomed(gun)
    assert (play.question.rule, play.question.for_gm, play.question.suggestion) == (
        "battle.fate",
        True,
        suggestion,
    )
    assert not [event for event in play.events if event.type == "destroyed"]


@pytest.mark.parametrize(
    ("gun", "choice", "condition", "fates"),
    [
        ("heavy", "accept", "destroyed", ["dead", "dead"]),
        ("great", "escape", "destroyed", ["escaped", "dead"]),
        ("stark", "cripple", "disabled", ["aboard", "aboard"]),
    ],
)
def test_fate_is_as_the_gm_says(gun, choice, condition, fates):
    """battle.fate"""
    play = doomed(gun).say(choice)
    assert (play["Bandit"].condition, [person.fate for person in play["Bandit"].crew]) == (condition, fates)
    assert play.told("battle.fate")


def test_a_major_characters_override_works_a_disabled_ship_through_the_next_turn():
    """socs.override"""
    play = (
        Play(blue(gun="heavy", crew=hero("Lee")), red(kind="cutter", crew=hero()), RESERVE)
        .strike()
        .maneuver()
    )
    check = play.check("Bandit")
    assert (check.rule, check.who, check.skill, check.target) == ("socs.override", "Kim", "Engineer", 10)
    assert play.roll(Bandit=10).problem("Bandit", shots("Ace")) is None
    assert play.maneuver().roll(Bandit=11)["Bandit"].condition == "disabled"
    assert len(play.rolls("socs.override")) == 2


def test_an_override_is_of_one_location_that_its_player_picks():
    """socs.override"""
    play = Play(blue(kind="cutter", crew=hero(engineer=14)), blue("Wing", (0, 1)), red())
    play.edit("Ace", damage={"Gun": {"out": True}, "Engines": {"out": True}}).maneuver()
    assert isinstance(play.asks[0], Question) and not play.question.for_gm
    play.say("Engines").roll(Ace=14)
    assert (play.battle.turn, play["Ace"].reach, play["Ace"].works("Gun")) == (2, 3, False)


def test_minor_characters_get_no_override():
    """socs.override"""
    play = Play(blue(gun="heavy"), red(kind="cutter"), RESERVE).strike().maneuver()
    assert (play.battle.turn, play.rolls("socs.override")) == (2, [])
