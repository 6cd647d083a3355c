"""What the SOCS and Psi-Wars bots make of solids, cover, other hulls and hugging."""

import pytest

from game.bots import BOTS, referee_for
from game.engine.referee import Referee
from game.engine.ship import Perch
from game.engine.views import side_view
from game.files.scenarios import build_scenario
from game.physics.solids import solids
from game.rules import RULE_SETS
from game.rules.common.collisions import in_the_way
from game.rules.common.cover import cover, screened_by
from tests.tables import hero

SIDES = [{"name": name, "seat": "bot"} for name in ("Blue", "Red")]
FIGHTER = {"socs": "kestrel", "psi-wars": "linnet"}
GREAT = {"socs": "line", "psi-wars": "capital"}
PHASES = {"socs": ("maneuver", "fire"), "psi-wars": ("move", "attack")}
# Wide enough that no single move gets round it, and open only to the west.
CUP = [[x, y] for x in (1, 2, 3, 4) for y in (-4, 4)] + [[4, y] for y in range(-3, 4)]

both = pytest.mark.parametrize("rules", FIGHTER)
grids = pytest.mark.parametrize("kind", ["hex", "free"])


def ship(name, at, **keys):
    return {"name": name, "side": "Blue" if name.startswith("Me") else "Red", "at": at, **keys}


def rock(*spots, radius=0.2):
    return {"kind": "rock", "spots": spots, "radius": radius}


def battle_of(rules, *ships, kind="free", **keys):
    ships = [one if "class" in one else {"design": FIGHTER[rules], **one} for one in ships]
    return build_scenario(
        {"rules": rules, "map": {"kind": kind}, "sides": SIDES, "ships": ships, **keys}
    ).battle


def checked(view, ids):
    given = BOTS[view.rules](view, ids)
    assert not [p for id in ids if (p := RULE_SETS[view.rules].problem(view, view.ships[id], given[id]))]
    return given


def orders(battle, phase=0, side="Blue"):
    view = side_view(battle.but(phase=PHASES[battle.rules][phase]), side)
    return checked(view, [one.id for one in view.ships.values() if one.side == side])


def played(battle):
    progress = Referee(RULE_SETS[battle.rules], checked, attended=False).advance(battle)
    assert not progress.waiting.fault
    return progress.battle, " ".join(event.text for beat in progress.beats for event in beat.events)


def moved(battle):
    return battle.ships["Me"].but(at=orders(battle)["Me"].to)


def perched(battle, host="Host"):
    perch = Perch(host=host, at=(0, 0.3))
    return battle.with_ships(battle.ships["Me"].but(at=battle.ships[host].at, perch=perch))


@both
@grids
def test_a_runner_backs_out_of_a_dead_end(rules, kind):
    goal = {"side": "Blue", "kind": "reach", "at": [9, 0], "radius": 0.5}
    ships = ship("Me", [2, 0]), ship("Foe", [0, 90], move=0)
    end, _ = played(battle_of(rules, *ships, kind=kind, fields=[rock(*CUP)], goals=[goal]))
    assert end.verdict.winner == "Blue"
    assert end.turn <= {"socs": 6, "psi-wars": 11}[rules]


@both
@grids
@pytest.mark.parametrize("great", [False, True])
def test_it_goes_round_a_wall_to_get_a_shot(rules, kind, great):
    me = ship("Me", [2, 0], design={"socs": "paladin", "psi-wars": "ziggurat"}[rules]) if great else None
    ships = me or ship("Me", [2, 0]), ship("Foe", [6, 0], move=0)
    battle = battle_of(rules, *ships, kind=kind, fields=[rock(*CUP)], options={"last_turn": 16})
    assert not orders(battle, 1)["Me"].shots
    assert "Me fires" in played(battle)[1]


@both
def test_a_goal_that_is_walled_in_ends_in_a_draw(rules):
    ring = rock(*CUP, *([1, y] for y in range(-3, 4)))
    ships = ship("Me", [-3, 0]), ship("Foe", [2.5, 0], move=0)
    end, log = played(battle_of(rules, *ships, fields=[ring], options={"last_turn": 4}))
    assert (end.verdict.winner, "fires" in log) == (None, False)


@both
def test_it_fires_at_the_foe_that_it_can_see(rules):
    ships = ship("Me", [0, 0]), ship("Prize", [3, 0]), ship("Other", [0, 3])
    goals = [{"side": "Blue", "kind": "destroy", "ships": "Prize"}]
    for fields, target in ([], "Prize"), ([rock([1.5, 0])], "Other"):
        assert orders(battle_of(rules, *ships, goals=goals, fields=fields), 1)["Me"].named == [target]


def under_fire(rules, armed, **keys):
    """A runner, and a battery abeam of where it is going."""
    gun = {"socs": {"firepower": 900, "range": "long"}, "psi-wars": {"rof": 10}}[rules]
    ships = ship("Me", [-4, 0]), ship("Foe", [0, 8], move=0, gunner=16, weapons=[gun] * armed)
    return battle_of(rules, *ships, goals=[{"side": "Blue", "kind": "reach", "at": [30, 0]}], **keys)


@both
def test_it_ends_its_move_behind_a_rock_only_when_under_fire(rules):
    for armed in (True, False):
        battle = under_fire(rules, armed, fields=[rock([-0.8, 2.5], radius=0.1)])
        assert bool(screened_by(battle, battle.ships["Foe"], moved(battle))) == armed


@pytest.mark.parametrize(("switch", "size", "penalty"), [(True, 6, -2), (False, 6, 0), (True, 2, 0)])
@both
def test_it_takes_cover_only_where_that_counts(rules, switch, size, penalty):
    field = {"kind": "debris", "at": [-0.7, 2.5], "radius": 0.1, "size": size}
    battle = under_fire(rules, True, fields=[field], options={"cover": switch})
    assert cover(battle, battle.ships["Foe"], moved(battle)).value == penalty


@both
def test_shelter_never_keeps_a_runner_from_its_goal(rules):
    battle = under_fire(rules, True, fields=[rock([-2, 2.5], radius=1)])
    battle = battle.but(goals=(battle.goals[0].but(at=(3, 0), radius=0.6),))
    for _ in range(5):
        battle = battle.with_ships(moved(battle))
    assert battle.grid.within(battle.ships["Me"].at, (3, 0), 0.6)


@both
def test_it_steers_round_a_hull_only_if_hulls_are_solid(rules):
    ships = ship("Me", [0, 0]), ship("Me too", [1.2, 0], move=0, length=0.4), ship("Foe", [40, 0])
    solid = battle_of(rules, *ships, options={"solid_hulls": True})
    for battle, meets in (solid, False), (battle_of(rules, *ships), True):
        to = orders(battle)["Me"].to
        assert to[0] > 0
        assert bool(in_the_way(solid, RULE_SETS[rules], solid.ships["Me"], to)) == meets


@both
def test_squadrons_with_solid_hulls_seldom_meet(rules):
    ships = ship("Me", [-6, 0], count=4), ship("Foe", [6, 0], count=4)
    battle = battle_of(rules, *ships, options={"solid_hulls": True, "last_turn": 6})

    def blind(view, ids):
        return BOTS[rules](view.but(settings=view.settings.but(solid_hulls=False)), ids)

    def meetings(bot):
        referee = Referee(RULE_SETS[rules], bot, attended=False)
        beats = [beat for seed in range(5) for beat in referee.advance(battle.but(seed=seed)).beats]
        texts = [event.text for beat in beats for event in beat.events]
        return sum("just miss" in text or "collides with" in text for text in texts)

    assert meetings(checked) < meetings(blind) / 2


def by_a_host(rules, *, escorted=True, hugging=True, mount="turret", count=1, withheld=False):
    gun = {"socs": {"firepower": 900}, "psi-wars": {"rof": 10}}[rules]
    host = ship(
        "Host", [3, 0], move=0, gunner=12, weapons=[{**gun, "mount": mount}], **{"class": GREAT[rules]}
    )
    host |= {"screens": [10]} if rules == "socs" else {}
    escort = ship("Escort", [3, 3], move=0, gunner=13, weapons=[gun], withheld=withheld)
    goals = [{"side": "Blue", "kind": "destroy", "ships": "Host"}]
    ships = ship("Me", [0, 0], count=count), host, *[escort] * escorted
    return battle_of(rules, *ships, goals=goals, options={"hugging": hugging})


@both
@pytest.mark.parametrize(
    ("keys", "hugs"),
    [
        ({}, True),
        ({"escorted": False, "mount": "fixed"}, True),
        ({"escorted": False}, False),
        ({"hugging": False}, False),
    ],
    ids=["under an escort’s fire", "under fixed guns", "under the host’s turrets alone", "switched off"],
)
def test_it_hugs_when_that_spoils_somebodys_shot(rules, keys, hugs):
    assert bool(orders(by_a_host(rules, **keys))["Me"].hug) == hugs


@both
def test_it_holds_its_place_on_a_hull_and_lets_go_once_the_escort_is_gone(rules):
    battle = perched(by_a_host(rules))
    assert orders(battle)["Me"].hug == battle.ships["Me"].perch
    assert orders(perched(by_a_host(rules, escorted=False)))["Me"].hug is None


@both
def test_a_squadrons_hugs_take_hold(rules):
    battle = by_a_host(rules, count=3)
    end = referee_for(battle, attended=False).advance(battle.but(settings=battle.settings.but(last_turn=2)))
    assert len({id for beat in end.beats for id in beat.battle.huggers}) >= 2


def test_it_takes_a_withheld_gun_for_a_reason_to_hug():
    assert orders(by_a_host("socs", withheld=True))["Me"].hug


def test_a_runner_hugs_a_fortress_on_its_way_and_then_leaves_it():
    gun = {"firepower": 900, "range": "long"}
    host = ship("Host", [4, 0], length=4, **{"class": "fortress"})
    ships = ship("Me", [0, 0]), host, ship("Escort", [6, 6], move=0, weapons=[gun])
    goals = [{"side": "Blue", "kind": "reach", "at": [20, 0]}]
    battle = battle_of("socs", *ships, goals=goals, options={"hugging": True})
    assert orders(battle)["Me"].hug.host == "Host"
    leaving = orders(perched(battle))["Me"]
    assert (leaving.hug, leaving.to[0] > 6, solids(battle).at(leaving.to)) == (None, True, set())


def test_only_a_major_gunner_minds_what_lies_behind_a_hugger():
    for crew, fires in ([], True), (hero(major=True, stations=["pilot", "gunner"]), False):
        ships = (
            ship("Me", [0, 0]),
            ship("Host", [0, 0], **{"class": "line"}),
            ship("Escort", [3, 0], crew=crew),
        )
        battle = battle_of("socs", *ships, options={"hugging": True})
        assert orders(battle, 1, "Red")["Escort"].shots
        assert bool(orders(perched(battle), 1, "Red")["Escort"].shots) == fires
