"""The cinematic clichés."""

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
    HIT,
    NO_DODGE,
    ace,
    armor,
    bandit,
    battery,
    close,
    far,
    gun,
    modifiers,
    screen,
    shot,
)

pytestmark = FIXED_DICE


def hit(play, total=HIT):
    """One attack by Ace, which is not dodged."""
    return (
        play.hit(total=total)
        if play.RULES == "spaceships"
        else play.gunnery(Ace=shot(shots=1)).roll(Ace=total).undodged()
    )


@on_and_off
@both_systems
def test_3d_spatial_sense_is_plus_2_to_tactics(system, on):
    crew = [{"name": "Idowu", "stations": ["commander"], "traits": ["3D Spatial Sense"]}]
    play = scene("cine.2d-thinking", ace(crew=crew), bandit(), on=on, system=system)
    play = play.go("Ace") if system == "basic" else play
    assert (play.check("Ace").target, play.roll(Ace=10).check("Bandit").target) == (12 + 2 * on, 12)


def blundering(system="basic", on=True, total=18, **mate):
    ships = ace(), bandit(formation="Pair", hp=300), bandit(name="Mate", formation="Pair", hp=200, **mate)
    play = scene("cine.dodge-collision", *ships, on=on, system=system)
    if system == "basic":
        play.go("Ace").skip().go("Bandit").go("Ace").shoot()
    else:
        play.gunnery(Ace=shot(shots=1))
    return play.roll(Ace=HIT).roll(Bandit=total)


@both_systems
@pytest.mark.parametrize(("total", "collides"), [(NO_DODGE, True), (5, False)])
def test_a_blundered_dodge_hits_a_wingman_who_does_not_dodge_at_a_tenth_of_a_mps(system, total, collides):
    play = blundering(system).roll(Mate=total)
    # 6d × 3 × the smaller dST × 0.1
    assert [rolled for rolled, _ in play.damage() if rolled > 1] == [6 * 3 * 20] * 2 * collides
    assert len(play.cues("crash")) == collides


@pytest.mark.parametrize(
    "keys", [{"on": False}, {"total": NO_DODGE}, {"system": "tactical", "vector": [1, 0]}]
)
def test_there_is_no_collision_without_the_option_a_blunder_and_a_formation(keys):
    play = blundering(**keys)
    assert (play.damage(), [ask for ask in play.asks if ask.ship == "Mate"]) == ([(1, 1)], [])


def test_a_hugger_that_blunders_hits_its_host_which_gets_no_dodge():
    play = scene("cine.dodge-collision cine.hugging", ace(sm=9), bandit(central=[armor(999)], hp=1))
    play.edit("Bandit", hp=30, **{"systems.5.kind": "armor", "systems.5.ddr": 999})
    play.edit("Bandit", perch={"host": "Ace", "at": [0.3, 0.3]}).edit(
        "Ace", **{"batteries.0.mount": "turret"}
    )
    play.relate("Bandit", "Ace", RENDEZVOUS).go("Ace").shoot().roll(Ace=HIT).roll(Bandit=18)
    assert (play["Ace"].injury, play["Bandit"].perch.host) == (6 * 3 * 3, "Ace")


def test_a_blundered_sacrificial_dodge_collides_too():
    ships = ace(), bandit(formation="Pair"), bandit(name="Mate", formation="Pair")
    play = scene("cine.dodge-collision cine.sacrificial-dodge", *ships).go("Ace").skip().go("Bandit")
    play.go("Ace").shoot().roll(Ace=HIT).say("cut in").roll(Mate=18).roll(Bandit=NO_DODGE)
    assert play.check("Bandit").rule == "cine.dodge-collision"


@on_and_off
def test_a_dogfight_has_no_controlled_drift_and_no_fast_pass(on):
    play = scene("cine.airplane-dogfights", ace(), bandit(fast_pass=30), on=on)
    assert (bool(play.why_not("Ace", DRIFT)), play["Bandit"].fast_pass) == (on, 0 if on else 30)
    assert play.why_not("Ace", {"maneuver": "uncontrolled drift"}) is None
    assert play.edit("Ace", fast_pass=10)["Ace"].fast_pass == (0 if on else 10)


@pytest.mark.parametrize(
    ("on", "section", "refused"), [(True, "rear", True), (True, "central", False), (False, "rear", False)]
)
def test_nobody_closes_on_a_foe_who_is_on_his_tail(on, section, refused):
    play = (
        scene("cine.airplane-dogfights", ace(), bandit(), on=on).win("Advantage").say(section).until("Bandit")
    )
    assert bool(play.why_not("Bandit", close("Ace"))) == refused


@pytest.mark.parametrize(
    ("on", "speed", "thrust", "allowed"),
    [
        (True, 22, 2, True),
        (True, 23, 2, False),
        (True, 30, 0, True),
        (True, 30, 1, False),
        (False, 23, 2, True),
    ],
)
def test_top_speed_is_12_times_the_thrust_rating(on, speed, thrust, allowed):
    play = scene("cine.airplane-dogfights", ace(vector=[speed, 0]), bandit(), on=on, system="tactical")
    assert (play.why_not("Ace", {"thrust": [thrust, 0]}) is None) == allowed


@pytest.mark.parametrize(
    ("on", "sm", "penalty"), [(True, 4, -2), (True, 6, -2), (True, 7, -8), (False, 6, -8)]
)
def test_in_a_cockpit_each_added_task_is_minus_1(on, sm, penalty):
    play = scene("cine.cockpit-multitasking", ace(sm=sm, crew=[{"name": "Kim"}]), bandit(), on=on)
    play.go("Ace", {"duties": {"Kim": ["fly", "attack", "navigate"]}})
    assert modifiers(play.check("Ace"))["Multitasking"] == penalty


def stricken(system="basic", on=True, course=None, sm=6, options=None, near=None, others=(), **figures):
    """Ace has destroyed Bandit's antimatter reactor."""
    hp = 10_000
    target = bandit("antimatter reactor", battery(), central=["antimatter reactor"], sm=sm, hp=hp, **figures)
    ships = ace(gun(hp // 2), hp=hp, **(near or {})), target, far(), *others
    play = scene("cine.fireball", *ships, on=on, system=system, options=options)
    play.edit("Bandit", **{"systems.1.state": "destroyed", "systems.2.volatile": False})
    play = play.relate("Ace", "Bandit", course, engaged=True) if course else play
    if course == RENDEZVOUS:
        return (
            play.go("Ace", close()).roll(Ace=5, Bandit=15).say("Rendezvous").shoot().roll(Ace=HIT).undodged()
        )
    return hit(play)


@pytest.mark.parametrize(("on", "total", "gone"), [(True, 14, True), (True, 13, False), (False, 14, False)])
def test_a_destroyed_volatile_system_blows_at_once_on_any_failed_ht_roll(on, total, gone):
    play = stricken(on=on).roll(Bandit=total)
    assert (play["Bandit"].condition == "destroyed", bool(play.cues("fireball"))) == (gone, gone)


def test_a_ship_that_is_already_going_critical_can_still_blow_at_once():
    play = scene("cine.fireball", ace(gun(15)), bandit("antimatter reactor"), far()).edit("Bandit", doomed=2)
    assert play.hit().roll(Bandit=14)["Bandit"].condition == "destroyed"


@pytest.mark.parametrize("where", ["bridge", "hangar"])
def test_no_ship_with_a_player_character_aboard_goes_up(where):
    crew = [{"name": "Kim"}]
    if where == "bridge":
        play = stricken(crew=crew)
    else:
        boat = bandit(name="Boat", sm=4, aboard="Bandit", crew=crew)
        play = stricken(sm=9, rear=[{"system": "engine", "reactionless": True}, "hangar"], others=[boat])
    assert play.check("Bandit").rule == "ss.volatile"


# With every die showing 2.
POINT_BLANK = (0, 0, 1, 2, 3, 4, 4, 5, 6, 6, 7, 8)
ZERO = (4, 4, 6, 8, 10, 14, 20, 30, 40, 60, 100, 140)


@pytest.mark.parametrize("sm", range(4, 16))
@pytest.mark.parametrize(("course", "table", "bonus"), [(COLLISION, POINT_BLANK, 3), (RENDEZVOUS, ZERO, 0)])
def test_the_fireball_damage_table(sm, course, table, bonus, faces):
    faces["damage fireball"] = 2
    play = stricken(course=course, sm=sm).roll(Bandit=14)
    assert play.check("Ace").target == 6 + bonus
    play.roll(Ace=NO_DODGE)
    last = [event for event in play.events if event.type == "damage"][-1]
    assert (last.ship, last.facts["rolled"], " on front " in last.text) == ("Ace", table[sm - 4], True)


def test_a_pilot_can_outrun_a_fireball():
    play = stricken(course=COLLISION, sm=10).roll(Bandit=14, Ace=9)
    assert (play["Ace"].injury, play.cues("fireball")[0].outrun) == (0, ("Ace",))


@pytest.mark.parametrize(("course", "scale"), [(VECTOR, "close"), (COLLISION, "standard")])
def test_a_fireball_does_not_reach_close_range(course, scale):
    play = stricken(course=course, options={"scale": scale}).roll(Bandit=14)
    assert (play.cues("fireball")[0].caught, play.cues("fireball")[0].outrun) == ((), ())


@pytest.mark.parametrize(
    ("at", "vector", "miles", "injury"),
    [
        ((10, 0), (0, 0), 100, 10),
        ((10, 0), (1, 0), 10, 2),
        ((10, 0), (1, 0), 100, 0),
        ((9, 0), (0, 0), 10, 0),
    ],
)
def test_a_tactical_fireball_needs_a_rendezvous_or_one_10_mile_hex(at, vector, miles, injury):
    play = stricken("tactical", sm=10, near={"at": at, "vector": vector}, options={"hex_miles": miles})
    assert play.roll(Bandit=14).failing("Ace")["Ace"].injury == injury


def surged(on=True, beam="x-ray laser", plate=0, system="basic", **figures):
    ships = ace(gun(2, beam=beam)), bandit(battery(), armor(plate), crew=[{"name": "Kim"}], **figures)
    return hit(scene("cine.exploding-consoles", *ships, on=on, system=system))


@both_systems
def test_a_surge_through_the_control_rooms_section_explodes_a_console_on_a_6(system, faces):
    faces.update(console=6, burns=3)
    play = surged(system=system)
    assert (play["Bandit"].markers, "A console explodes!" in play.calls()) == (("Kim burned, −7 HP",), True)
    assert not play.told("cine.exploding-consoles")[0].folded


@pytest.mark.parametrize(
    ("face", "keys"),
    [
        (5, {}),
        (6, {"on": False}),
        (6, {"beam": "laser"}),
        (6, {"plate": 2}),
        (6, {"core": {"central": "control room", "rear": "reactor"}}),
    ],
)
def test_otherwise_no_console_explodes(face, keys, faces):
    faces["console"] = face
    play = surged(**keys)
    assert (play.damage()[0][0], play["Bandit"].markers) == (2, ())


def test_the_gm_says_whether_a_badly_burned_operator_stays_at_the_post(faces):
    faces.update(console=6, burns=4)
    assert surged().say("out")["Bandit"].duties["Kim"] == ()


def screened(option, damage, on=True, system="basic", options=None, **figures):
    ships = ace(gun(damage)), bandit(central=[screen(20)], **figures)
    return scene(option, *ships, on=on, system=system, options=options)


@pytest.mark.parametrize(
    ("on", "damage", "traits", "penalty"),
    [(True, 11, [], -1), (True, 10, [], 0), (False, 11, [], 0), (True, 11, ["Sapient Computer"], 0)],
)
def test_a_hit_of_over_half_the_screen_is_minus_1_to_tasks(on, damage, traits, penalty):
    crew = [{"name": "Hal", "stations": ["gunner"], "traits": traits}]
    play = screened("cine.kinetic-transfer", damage, on, crew=crew).hit().go("Bandit").shoot(shot("Ace"))
    assert (play.check("Bandit").target, len(play.cues("shake"))) == (12 + penalty, on and damage > 10)


def test_the_shaking_lasts_to_the_end_of_the_ships_next_turn():
    play = screened("cine.kinetic-transfer", 11).hit()
    assert (play.go("Bandit").badges("Bandit"), play.until("Ace").badges("Bandit")) == (("SHAKEN",), ())
    play = hit(screened("cine.kinetic-transfer", 11, system="tactical"))
    assert (play.battle.turn, play.badges("Bandit"), play.gunnery().badges("Bandit")) == (2, ("SHAKEN",), ())


def color(play):
    return play.battle.spectrum[play["Bandit"].look().screens[0]].name


def test_a_prismatic_screen_climbs_the_spectrum_and_overloads():
    play = screened("cine.prismatic-screens", 11, options={"levels_recovered": 0})
    colors = [color(play.hit()) for _ in range(8)]
    assert colors == ["red", "orange", "yellow", "green", "blue", "indigo", "violet", "ultraviolet"]
    assert (play.broken(), play.hit().broken(), play.calls()) == (
        {},
        {"central 1": "disabled"},
        ["Overload!"],
    )


@pytest.mark.parametrize(
    ("on", "damage", "glow", "ddr"), [(True, 10, 0, 20), (True, 20, 1, 20), (False, 20, 0, 18)]
)
def test_it_replaces_ablation_and_takes_more_than_half(on, damage, glow, ddr):
    play = screened(
        "cine.prismatic-screens", damage, on, options={"levels_recovered": 0, "screens_recover": False}
    )
    assert (play.hit()["Bandit"].glow, play["Bandit"].screen_on("front")) == (glow, ddr)


@both_systems
@pytest.mark.parametrize(("options", "left"), [({}, 4), ({"levels_recovered": 3}, 2)])
def test_it_recovers_a_level_a_round_or_as_the_gm_says(system, options, left):
    play = screened("cine.prismatic-screens", 1, system=system, options=options)
    assert "glow" in [figure.path for figure in play.rules.figures(play.battle, play["Bandit"])]
    assert play.edit("Bandit", glow=5).go("Ace").skip().until("Ace")["Bandit"].glow == left


def test_switching_the_screen_options_off_leaves_no_glow_and_no_badge():
    play = screened("cine.prismatic-screens cine.kinetic-transfer", 11, options={"levels_recovered": 0}).hit()
    assert (color(play), play.badges("Bandit")) == ("red", ("SHAKEN",))
    play.switch().until("Ace")
    assert (color(play), play.badges("Bandit")) == ("none", ())


@pytest.mark.parametrize(
    ("size", "keys", "penalty"),
    [
        *((size, {}, -5) for size in ("major", "medium")),
        *((size, {}, -2) for size in ("secondary", "tertiary")),
        ("spinal", {}, -5),
        ("major", DRIFT, 0),
        ("major", {"sm": 12}, 0),
        ("major", {"on": False}, 0),
    ],
)
def test_big_guns_cannot_track_a_smaller_ship_that_can_dodge(size, keys, penalty):
    keys = dict(keys)
    guns = [battery(size=size), *["spinal battery"] * 2 * (size == "spinal")]
    on = keys.pop("on", True)
    play = scene("cine.relative-size", ace(*guns, sm=11), bandit(**keys), on=on)
    assert modifiers(play.aimed(shot(turrets=1))).get("Smaller target", 0) == penalty


@pytest.mark.parametrize(("at", "seen"), [((0, 0), True), ((5, 0), False)])
def test_a_hidden_ships_fireball_shows_it_only_if_it_reaches_somebody(at, seen):
    play = scene("cine.fireball", ace(), bandit(name="Ghost", at=at, hidden=True), far(), system="tactical")
    play.edit("Ghost", doomed=1).gunnery().failing("Ace")
    assert (play["Ghost"].condition, "Ghost" in play.known_to("Blue"), not play["Ghost"].hidden) == (
        "destroyed",
        seen,
        seen,
    )
