"""Reversals, techniques, hugging, landing and the sacrificial dodge."""

import pytest

from tests.rules.cinematic.scenes import (
    COLLISION,
    FIXED_DICE,
    RENDEZVOUS,
    VECTOR,
    both_systems,
    on_and_off,
    scene,
)
from tests.rules.spaceships.fights import (
    DRIFT,
    EVADE,
    HIT,
    NO_DODGE,
    ace,
    bandit,
    battery,
    close,
    gun,
    launcher,
    modifiers,
    shot,
)

pytestmark = FIXED_DICE
REVERSE = close(strategy="reversal")


def pursued(option="cine.reversal", course=VECTOR, on=True, engaged=False, options=None, **figures):
    """Bandit has closed on Ace at +3."""
    ships = ace(thrust=30, **figures), bandit(maneuver="closing", bonus=3, thrust=30)
    play = scene(option, *ships, on=on, options=options)
    return play.relate("Bandit", "Ace", course, engaged=engaged)


@on_and_off
@pytest.mark.parametrize("course", [VECTOR, COLLISION])
def test_a_reversal_is_offered_against_a_foe_who_has_closed(on, course):
    play = pursued(course=course, on=on)
    option = play.option("Ace", "reversal")
    assert (bool(option and option.odds), play.why_not("Ace", REVERSE) is None) == (on, on)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"approach": {"target": "Ace", "course": VECTOR, "engaged": True}}, "engaged"),
        ({"approach": {"target": "Ace", "advantaged": True}}, "attack vector or a collision course"),
        ({"maneuver": "hold course"}, "just closed"),
        ({"outwitted": ["Ace", "defense"]}, "defensive tactics"),
    ],
)
def test_a_reversal_needs_every_precondition(change, reason):
    assert reason in pursued().edit("Bandit", **change).why_not("Ace", REVERSE)


@pytest.mark.parametrize(("own", "used"), [(1, 3), (5, 5)])
def test_a_reversal_is_at_minus_2_with_the_better_acceleration(own, used):
    listed = modifiers(pursued().go("Ace", {**REVERSE, "bonus": own}).check("Ace"))
    assert (listed["Acceleration"], listed["Reversal"], len(listed)) == (used, -2, 3)


@pytest.mark.parametrize(("margin", "course"), [(1, "neutral"), (9, "neutral"), (10, VECTOR)])
def test_a_reversal_must_take_the_advantage_and_at_10_an_attack_vector(margin, course):
    play = pursued().go("Ace", REVERSE).roll(Ace=3, Bandit=5 + margin).say("rear")
    won = play["Ace"].approach
    assert (won.advantaged, won.course, "Reversal!" in play.calls()) == (True, course, True)


@pytest.mark.parametrize(
    ("foe", "formation", "more"), [("Bandit", None, -2), ("Mate", "Bandit", -2), ("Mate", None, 0)]
)
def test_a_second_reversal_on_a_foe_or_its_formation_is_2_harder(foe, formation, more):
    play = scene(
        "cine.reversal", ace(), bandit(maneuver="closing"), bandit(name="Mate", at=(9, 2), basic_speed=2)
    )
    play.relate("Bandit", "Ace", VECTOR).go("Ace", REVERSE).roll(Ace=15, Bandit=5).skip().until("Ace")
    play.edit("Bandit", formation=formation).edit("Mate", formation=formation)
    play.edit(foe, maneuver="closing").relate(foe, "Ace", VECTOR)
    assert play.option("Ace", "reversal", foe).checks[0].target == 12 - 2 + more


@pytest.mark.parametrize("major", [True, False])
def test_feats_can_be_kept_for_major_characters(major):
    play = pursued(crew=[{"name": "Kim", "major": major}], options={"feats_for_majors": True})
    assert (play.why_not("Ace", REVERSE) is None) == major


@pytest.mark.parametrize("option", ["cine.reversal", "cine.techniques"])
def test_tactical_combat_refuses_what_is_basic_only_and_its_presets_leave_it_out(option):
    with pytest.raises(Exception, match="which tactical combat does not have"):
        scene(option, ace(), bandit(), system="tactical")
    play = scene("everything", ace(), bandit(), system="tactical")
    assert (option[5:] in play.battle.settings.cinematic, len(play.battle.settings.cinematic)) == (False, 20)


CAPS = {"aggressive": 2, "ambush": 3, "escape": 4, "evasive": 4, "reversal": 3}


def expert(**techniques):
    return [{"name": "Kim", "techniques": techniques}]


@pytest.mark.parametrize(("kind", "cap"), CAPS.items())
def test_a_technique_over_its_cap_is_refused(kind, cap):
    with pytest.raises(Exception, match=rf"at most \+{cap} over Piloting"):
        scene("cine.techniques", ace(crew=expert(**{kind: cap + 1})), bandit())


@on_and_off
@pytest.mark.parametrize(
    ("order", "kind"),
    [
        (close(), "aggressive"),
        (close(maneuver="dedicated"), "aggressive"),
        (close(maneuver="ambush"), "ambush"),
        (REVERSE, "reversal"),
    ],
)
def test_each_way_of_closing_has_its_own_technique(on, order, kind):
    play = pursued("cine.reversal" + " cine.techniques" * on, crew=expert(**CAPS), **DRIFT).go("Ace", order)
    used = {label: value for label, value in modifiers(play.check("Ace")).items() if "technique" in label}
    assert used == ({f"{kind.capitalize()} technique": CAPS[kind]} if on else {})


@pytest.mark.parametrize(("maneuver", "target"), [("evasive", 15), ("retreat", 16), ("hold course", 12)])
def test_the_defensive_techniques_follow_the_last_maneuver(maneuver, target):
    play = scene("cine.techniques", ace(), bandit(crew=expert(evasive=3, escape=4), maneuver=maneuver))
    assert play.go("Ace", close()).roll(Ace=10).check("Bandit").target == target


def test_a_techniques_own_name_is_logged_and_called_out():
    crew = expert(aggressive={"bonus": 2, "name": "Reverse Cobra"})
    play = scene("cine.techniques", ace(crew=crew), bandit()).win(None)
    assert "closes on Bandit with Reverse Cobra" in play.told("ss.closing")[0].text
    assert "Reverse Cobra" in play.calls()


HUG = {"hug": {"host": "Bandit", "at": [0.32, -0.3]}}
SIZES = ("major", "medium", "secondary", "tertiary")


def hugged(system="basic", on=True):
    """Ace is at Bandit's bow. Mate, of Bandit's side, looks on."""
    guns = [battery(size, size=size, mount="turret") for size in SIZES]
    host = bandit(
        *guns,
        battery("Fixed"),
        sm=9,
        central=[battery("Waist", mount="turret")],
        at=(0, 0) if system == "tactical" else (3, 0),
    )
    ships = ace(), host, bandit(name="Mate", at=(9, 0), basic_speed=2)
    play = scene("cine.hugging", *ships, on=on, system=system)
    if system == "tactical":
        return play.take("Ace", "hug Port bow") if on else play.go("Ace")
    play.relate("Ace", "Bandit", RENDEZVOUS)
    play = play.take("Ace", "hug Port bow") if on else play.go("Ace", close())
    return play.roll(Ace=8, Bandit=10).say(None if on else "Rendezvous")


def fire(play, id, order):
    if play.RULES != "spaceships":
        return play.gunnery(**{id: order})
    return play.go(id).shoot(order)


@both_systems
@pytest.mark.parametrize(("size", "penalty"), list(zip(SIZES, (-6, -4, -2, 0), strict=True)))
def test_a_hugged_ships_turrets_are_clumsy_by_size(system, size, penalty):
    play = fire(hugged(system), "Bandit", shot("Ace", size, turrets=1))
    listed = modifiers(play.check("Bandit"))
    assert (listed.get("It hugs the hull", 0), "Hugging a hull" in listed, "Hugging" in play.calls()) == (
        penalty,
        False,
        True,
    )


@on_and_off
@both_systems
@pytest.mark.parametrize("weapon", ["Fixed", "Waist"])
def test_only_turrets_in_the_facing_section_bear_on_a_hugger(system, on, weapon):
    problem = hugged(system, on).why_not("Bandit", shot("Ace", weapon))
    assert problem == ("Ace hugs the hull: only front turrets can bear." if on else None)


@both_systems
@pytest.mark.parametrize(("face", "strays"), [(2, True), (3, False)])
@pytest.mark.parametrize("dodged", [True, False])
def test_others_fire_at_minus_3_and_a_miss_hits_the_host_on_its_sm_minus_3(
    system, face, strays, dodged, faces
):
    faces["stray"] = face
    play = fire(hugged(system), "Mate", shot("Ace"))
    assert modifiers(play.check("Mate"))["Hugging a hull"] == -3
    play = (
        play.roll(Mate=7, Ace=4)
        if dodged
        else play.roll(Mate=play.check("Mate").target + 1 if system == "basic" else 17)
    )
    assert (play["Bandit"].injury > 0, play["Ace"].injury) == (strays, 0)


def test_a_hug_ends_at_the_next_turn_unless_zero_range_is_kept():
    kept = hugged().take("Ace", "hug Port bow").roll(Ace=8, Bandit=10).say()
    lost = hugged().take("Ace", "hug Port bow").roll(Ace=12, Bandit=10)
    assert [bool(play["Ace"].perch) for play in (kept, lost, hugged().go("Ace"))] == [True, False, False]


@pytest.mark.parametrize(("sm", "hexes", "offered"), [(9, 0, True), (8, 0, False), (9, 1, False)])
def test_a_hug_takes_3_sm_and_in_tactical_combat_the_same_hex(sm, hexes, offered):
    play = scene("cine.hugging", ace(), bandit(sm=sm, at=(hexes, 0)), system="tactical").until("Ace")
    assert bool(play.option("Ace", "hug")) == offered
    assert (play.why_not("Ace", HUG) is None) == (sm == 9)


def test_a_hug_shows_the_chance_of_its_rendezvous():
    """Against a drifting ship, skill 14 wins by 10 on a 3 or a 4. From neutral range it cannot be done."""
    drifting, flown = (
        scene("cine.hugging", ace(piloting=14), bandit(sm=9, **more)).option("Ace", "hug")
        for more in (DRIFT, {})
    )
    assert (drifting.chance, flown.chance) == (pytest.approx(4 / 216), 0)
    assert "engage it first" in flown.warning


def alongside(system="basic", on=True, sm=12, **host):
    ships = ace(sm=4, piloting=14, crew=[{"name": "Kim"}, {"name": "Lee"}]), bandit(sm=sm, at=(0, 0), **host)
    play = scene("cine.landing", *ships, on=on, system=system)
    return (play.relate("Ace", "Bandit", RENDEZVOUS) if system == "basic" else play).until("Ace")


@both_systems
@pytest.mark.parametrize(("on", "sm", "offered"), [(True, 12, True), (True, 11, False), (False, 12, False)])
def test_an_sm_4_fighter_can_land_on_sm_12(system, on, sm, offered):
    assert bool(alongside(system, on, sm).option("Ace", "land on")) == offered


@both_systems
@pytest.mark.parametrize(
    ("total", "down", "harm"), [(10, True, False), (11, False, False), (18, False, True)]
)
def test_a_landing_is_the_hangar_roll_at_minus_4(system, total, down, harm):
    play = alongside(system).take("Ace", "land on").roll(Ace=total)
    assert (bool(play["Ace"].perch), "Touchdown" in play.calls(), play["Ace"].injury > 0) == (
        down,
        down,
        harm,
    )


def test_the_gm_can_forbid_a_landing():
    play = alongside()
    assert "landable" in [figure.path for figure in play.rules.figures(play.battle, play["Bandit"])]
    assert "nowhere to land" in play.edit("Bandit", landable=False).option("Ace", "land on").illegal


def test_a_tactical_landing_needs_matched_vectors_and_then_rides_along():
    assert not alongside("tactical", vector=[1, 0]).option("Ace", "land on")
    play = alongside("tactical").take("Ace", "land on").roll(Ace=8)
    play.edit("Bandit", vector=[3, 0]).gunnery()
    assert (play["Ace"].at, play["Ace"].perch.landed) == ((3, 0), True)


@both_systems
def test_a_landed_ship_stays_down_until_it_takes_off_unharmed(system):
    play = alongside(system).take("Ace", "land on").roll(Ace=8).take("Ace", "stay down")
    assert play["Ace"].perch.landed
    play.take("Ace", "take off")
    assert (play["Ace"].perch, play["Ace"].injury, play["Bandit"].injury) == (None, 0, 0)


def test_a_landed_ship_that_loses_its_engine_is_not_thrown_off():
    play = alongside().take("Ace", "land on").roll(Ace=8).wreck("Ace", "rear 1").until("Ace")
    assert play.battle.orders["Ace"].hug == play["Ace"].perch
    assert play.go("Ace", play.option("Ace", "stay down").order.model_dump(mode="json"))["Ace"].perch.landed


def guarded(system="basic", on=True, weapon=None, total=HIT, **options):
    """Ace has hit Bandit, whose Mate flies beside it."""
    ships = (
        ace(weapon or gun(2)),
        *(bandit(launcher(), name=name, formation="Pair") for name in ("Bandit", "Mate")),
    )
    play = scene("cine.sacrificial-dodge", *ships, on=on, system=system, options=options)
    if system == "basic":
        play.go("Ace").skip().go("Bandit", EVADE).until("Ace")
    return fire(play, "Ace", shot(shots=1)).roll(Ace=total)


@both_systems
@on_and_off
def test_a_sacrificial_dodge_is_offered_between_the_attack_and_the_defense(system, on):
    asked = guarded(system, on).asks[0]
    assert (asked.ship, hasattr(asked, "choices")) == (("Mate", True) if on else ("Bandit", False))


@both_systems
def test_a_sacrificial_dodge_that_succeeds_takes_the_hit(system):
    play = guarded(system).say("cut in").roll(Mate=6)
    assert (play["Bandit"].injury, play["Mate"].injury, play.cues("beam")[0].instead_of) == (0, 2, "Bandit")


@both_systems
def test_one_that_fails_leaves_the_friend_its_own_defense(system):
    play = guarded(system).say("cut in").roll(Mate=NO_DODGE).roll(Bandit=NO_DODGE)
    assert (play["Bandit"].injury, play["Mate"].injury) == (2, 0)


def test_it_can_be_undone():
    play = guarded()
    before = play.battle
    play.say("cut in").session.undo()
    assert (play.battle, play.question.ship) == (before, "Mate")


@pytest.mark.parametrize("answer", ["cut in", "hold"])
def test_whoever_has_cut_in_cannot_retreat(answer):
    play = guarded().say(answer).undodged()
    play = play.roll(Mate=NO_DODGE).undodged() if answer == "cut in" else play
    assert bool(play.until("Mate").why_not("Mate", {"maneuver": "retreat"})) == (answer == "cut in")


@pytest.mark.parametrize(
    ("weapon", "total", "offered"),
    [(gun(2), HIT, False), (launcher(), HIT, True), (launcher(), 3, False), (launcher(), 17, False)],
)
def test_it_can_be_kept_to_ballistic_attacks_and_stops_no_critical_hit(weapon, total, offered):
    play = guarded(weapon=weapon, total=total, cut_into_beams=False)
    assert any(ask.ship == "Mate" for ask in play.asks) == offered


@pytest.mark.parametrize("met", [True, False])
def test_a_rendezvous_serves_as_well_as_a_formation(met):
    play = scene("cine.sacrificial-dodge", ace(), bandit(), bandit(name="Mate", at=(9, 1), basic_speed=2))
    play = play.relate("Mate", "Bandit", RENDEZVOUS) if met else play
    assert play.go("Ace").shoot().roll(Ace=HIT).asks[0].ship == ("Mate" if met else "Bandit")


def test_a_ram_can_be_taken_too():
    play = scene("cine.sacrificial-dodge", ace(), bandit(), bandit(name="Mate", at=(9, 1), basic_speed=2))
    play.relate("Mate", "Bandit", RENDEZVOUS).relate("Ace", "Bandit", COLLISION, engaged=True)
    play.go("Ace").shoot({"ram": "Bandit"}).roll(Ace=12).say("cut in").roll(Mate=5)
    assert [(cue.ship, cue.other) for cue in play.cues("crash")] == [("Ace", "Mate")]


@both_systems
def test_switching_hugging_off_frees_the_hugger(system):
    play = hugged(system).switch().until("Mate")
    assert (play["Ace"].perch, play.why_not("Ace", HUG)) == (None, "That option is not on.")
