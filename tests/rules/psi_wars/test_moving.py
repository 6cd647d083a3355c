"""Range bands, shifts, following and stopping."""

import pytest

from tests.rules.psi_wars.duels import (
    CAPITAL,
    CORVETTE,
    HIT,
    STOP,
    Duel,
    ace,
    bandit,
    far,
    gun,
    move,
    shot,
    stunt,
)

NAMES = ["Close", "Short", "Medium", "Long", "Extreme", "Distant", "Beyond Visual", "Remote", "Beyond Remote"]
EDGES = [5, 20, 100, 500, 2_000, 10_000, 50_000, 220_000]
every_map = pytest.mark.parametrize("grid", [{"kind": "hex"}, {"kind": "free"}])


@pytest.mark.parametrize(("options", "depth"), [({}, 2), ({"band_depth": 3}, 3)])
def test_each_band_is_two_hexes_deep_unless_the_scenario_says_otherwise(options, depth):
    """psi.range"""
    play = Duel(ace(), bandit(), options=options)
    names = [play.rules.range_name(play.battle, hexes) for hexes in range(10 * depth)]
    assert names == [name for name in [*NAMES, "Beyond Remote"] for _ in range(depth)]


@pytest.mark.parametrize(("band", "edge"), list(enumerate(EDGES)))
def test_a_blaster_needs_its_half_range_to_reach_the_outer_edge_and_snipes_past_the_inner(band, edge):
    """psi.range, psi.snipe"""
    guns = gun(range=f"{edge}/{edge}"), gun(name="Short", range=f"{edge - 1}/{edge + 1}")
    here = Duel(ace(*guns), bandit(at=(2 * band + 1, 0)))
    assert here.shot_problem() is None
    assert "snipe" in here.shot_problem(order=shot("Bandit", "Short"))
    beyond = Duel(ace(*guns), bandit(at=(2 * band + 2, 0))).edit("Ace", stance="stopped")
    assert "out of its range" in beyond.shot_problem()
    assert beyond.shot_problem(order=shot("Bandit", "Short")) is None


@pytest.mark.parametrize("kind", ["missile", "torpedo"])
def test_a_missile_or_torpedo_is_in_range_wherever_its_maximum_passes_the_inner_edge(kind):
    """psi.range"""
    assert (
        Duel(ace(gun(kind=kind, range=2001)), bandit(at=(11, 0))).go("Ace").shoot().check("Ace").target == 12
    )
    assert "out of its range" in Duel(ace(gun(kind=kind, range=2000)), bandit(at=(10, 0))).shot_problem()


def test_a_ship_may_withdraw_only_when_every_foe_is_beyond_remote():
    """psi.range"""
    leave = {"maneuver": "withdraw"}
    assert "Bandit" in Duel(ace(), bandit(at=(15, 0)), far()).problem("Ace", leave)
    assert Duel(ace(), bandit(at=(16, 0)), far()).go("Ace", leave)["Ace"].condition == "withdrawn"


def shifts_offered(play):
    return [
        int(o.key.split()[1]) for o in play.options("Ace", "Bandit") if "shift" in o.key and not o.illegal
    ]


@every_map
@pytest.mark.parametrize(
    ("own", "foe", "shifts"),
    [
        ({"move": 401}, {}, [-1, 0, 1]),
        ({}, {}, [-1, 0]),
        ({"move": 300}, {}, [-1, 0]),
        ({}, {"move": 100}, [-1, 0, 1]),
        ({}, {"move": 99}, [-2, -1, 0, 1, 2]),
        ({}, {**CAPITAL, "move": 500}, [-2, -1, 0, 1, 2]),
        (CORVETTE, CAPITAL, [-2, -1, 0, 1, 2]),
        ({**CAPITAL, "move": 80}, CAPITAL, [-1, 0, 1]),
        (CAPITAL, CAPITAL, [-1, 0]),
        (CAPITAL, {}, [-1, 0]),
    ],
)
def test_the_faster_ship_gets_one_shift_and_two_against_a_capital_or_a_crawler(own, foe, shifts, grid):
    """psi.move. A ship with none may still close a band on a foe that is not drawing away."""
    assert shifts_offered(Duel(ace(**own), bandit(at=(8, 0), **foe), map=grid)) == shifts


@pytest.mark.parametrize("own", [{"move": 200}, CAPITAL])
def test_any_ship_gets_two_shifts_against_a_stopped_one(own):
    """psi.move, psi.stop"""
    play = Duel(ace(**own), bandit(at=(8, 0))).go("Bandit", STOP).until("Ace")
    assert shifts_offered(play) == [-2, -1, 0, 1, 2]


@every_map
@pytest.mark.parametrize(("bands", "x", "name"), [(-2, 4, "Medium"), (-1, 2, "Long"), (1, -2, "Distant")])
def test_a_shift_flies_the_token_straight_along_the_line_into_its_band(bands, x, name, grid):
    """psi.move, psi.range"""
    play = Duel(ace(), bandit(at=(8, 0), **CAPITAL), map=grid)
    play.go("Ace", play.option("Ace", "Bandit", f"shift {bands}").order.model_dump())
    assert play["Ace"].at == pytest.approx((x, 0))
    assert [event.text for event in play.told("psi.move")] == [f"Ace is now at {name} from Bandit."]


def test_a_ship_with_no_shift_may_fly_a_bands_depth_within_its_band():
    """psi.move"""
    play = Duel(ace(), bandit())
    assert play.problem("Ace", move(to=(0, 2))) is None
    assert "can fly 2 hexes" in play.problem("Ace", move(to=(0, 3)))
    assert "not fast enough" in play.problem("Ace", move(to=(-2, 0)))


def test_a_slower_ship_cannot_close_on_a_foe_that_is_drawing_away():
    """psi.move"""
    play = Duel(ace(), bandit(move=500)).go("Bandit", move("Ace", (6, 0))).until("Ace")
    assert shifts_offered(play) == [0]


def test_naming_a_point_is_worth_one_shift():
    """psi.move"""
    play = Duel(ace(move=150), bandit())
    assert "can fly 2 hexes" in play.problem("Ace", move(None, (-3, 0)))
    assert play.go("Ace", move(None, (-2, 0)))["Ace"].at == (-2, 0)


def chase(hunter=500, order=None, **keys):
    play = Duel(ace(), bandit(move=hunter), **keys).go("Bandit", order or move("Ace"))
    return play.go("Ace", move(None, (-2, 0)))


@every_map
@pytest.mark.parametrize(("answer", "x"), [("follow", 2), ("stay", 4)])
def test_a_faster_foe_that_last_named_a_ship_may_follow_at_once(answer, x, grid):
    """psi.move"""
    play = chase(map=grid)
    assert (play.question.rule, play.question.ship, play.question.suggestion) == (
        "psi.move",
        "Bandit",
        "follow",
    )
    assert play.say(answer)["Bandit"].at == pytest.approx((x, 0))
    assert play.battle.acting == ("Ace",)


@pytest.mark.parametrize(
    ("speed", "order"), [(400, move("Ace")), (500, move(None)), (500, move("Ace", **STOP))]
)
def test_a_foe_that_is_no_faster_or_named_another_or_is_static_cannot_follow(speed, order):
    """psi.move"""
    play = chase(speed, order)
    assert (play.asks, play["Bandit"].at) == ((), (4, 0))


def test_a_pilot_is_asked_afresh_about_each_quarry_in_a_turn():
    """psi.move"""
    play = Duel(ace(), ace(name="Pal", at=(8, 0), basic_speed=1), bandit(move=500)).edit(
        "Bandit", opponent="Ace"
    )
    play.go("Ace", move(None, (-2, 0))).say("stay").go("Bandit", move("Pal")).go("Pal", move(None, (10, 0)))
    assert play.say("follow")["Bandit"].at == (6, 0)


def test_nobody_follows_a_ship_that_the_terrain_has_just_put_out_of_the_fight():
    """psi.move, psi.terrain"""
    play = chase(fields=[{"at": [-2, 0], "radius": 0}]).edit("Ace", injury=95)
    assert [ask.ship for ask in play.asks] == ["Ace"]
    assert (play.roll(Ace=18)["Ace"].condition, play["Bandit"].at, play.asks) == ("disabled", (4, 0), ())


@pytest.mark.parametrize(
    ("plotted", "options", "shares"), [(False, {}, False), (True, {}, True), (False, {"sidestep": 0}, True)]
)
def test_a_move_that_nobody_dragged_sidesteps_within_its_band_to_find_room(plotted, options, shares):
    """psi.move"""
    play = Duel(ace(), ace(name="Pal", at=(2, 0), basic_speed=1), bandit(), options=options)
    at = play.go("Ace", move(to=(2, 0), plotted=plotted))["Ace"].at
    assert (at == (2, 0), play.battle.grid.distance(at, (4, 0)) in (2, 3)) == (shares, True)


def test_a_stopped_ship_is_static_until_it_moves_and_must_move_before_it_stunts():
    """psi.stop"""
    play = Duel(ace(), bandit())
    assert play.problem("Ace", move(to=(1, 0), **STOP))
    play.go("Ace", STOP).until("Ace")
    assert (play["Ace"].look().badges, len(play.told("psi.stop"))) == (("STATIC",), 1)
    assert "Static" in play.problem("Ace", stunt())
    assert play.go("Ace").until("Ace").problem("Ace", stunt()) is None


def test_a_static_ship_cannot_dodge():
    """psi.stop, psi.dodge"""
    play = Duel(ace(), bandit()).go("Bandit", STOP).go("Ace").shoot().roll(Ace=HIT)
    assert (play.asks, len(play.damage())) == ((), 1)
