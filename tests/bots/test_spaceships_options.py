"""The Spaceships bots use the terrain and the cinematic options when they pay, and not otherwise."""

from random import Random

import pytest

from game.bots import BOTS
from game.engine.referee import Referee
from game.engine.ship import Perch
from game.files.designs import library
from game.physics.perches import section_at
from game.rules import RULE_SETS
from game.rules.common.cover import cover, screened_by
from game.rules.common.terrain import worst_hazard
from game.rules.spaceships.ship import Approach
from game.rules.spaceships.switches import BASIC_ONLY, SWITCHES
from tests.bots.test_spaceships_bot import (
    BASIC,
    MAPS,
    TACTICAL,
    TOUGH,
    battle_of,
    changed,
    emptied,
    fly,
    foe,
    goal,
    me,
    orders,
    shots,
    tactical,
    turns,
)

SYSTEMS = pytest.mark.parametrize("rules", [BASIC, TACTICAL])
WAITS = goal("survive", "Foe", "Red", turns=99)
POST = {"hp": TOUGH, "rear": ["armor"] * 6}


def on(*ids, **more):
    return {"options": {"cinematic": list(ids), **more}}


def field(kind, x, y=0, **keys):
    return [{"kind": kind, "at": [x, y], **keys}]


def closed(battle, course, id="Me", target="Foe", **keys):
    return changed(battle, id, maneuver="closing", approach=Approach(target=target, course=course, **keys))


def path(battle, last):
    return [battle.ships["Me"], *(state.ships["Me"] for state in turns(battle, last))]


@MAPS
@pytest.mark.parametrize(("design", "speed"), [("tercel", 0), ("tercel", 9), ("packhorse", 4)])
def test_it_goes_round_a_rock_to_its_goal(kind, design, speed):
    ships = (me(design, vector=[speed, 0]), foe("wherry", -25, **POST))
    goals = [*goal("reach", "Me", at=[24, 0]), *WAITS]
    end = turns(tactical(*ships, kind=kind, goals=goals, fields=field("rock", 12, radius=2)), 25)[-1]
    assert (end.verdict.winner, end.ships["Me"].injury) == ("Blue", 0)


@MAPS
def test_it_goes_round_a_field_only_if_the_fragments_could_hurt_it(kind):
    def crosses(**keys):
        ships = (me(piloting=8, **keys), foe("wherry", -25, **POST))
        fields = field("asteroids", 9, radius=2, density="packed")
        battle = tactical(*ships, kind=kind, goals=[*goal("reach", "Me", at=[18, 0]), *WAITS], fields=fields)
        flown = [ship.at for ship in path(battle, 12)]
        assert battle.grid.within(flown[-1], (18, 0), 2)
        return worst_hazard(battle, flown) is not None

    assert not crosses()
    assert crosses(front=[{"system": "force screen", "ddr": 10**6, "count": 6}])


@MAPS
def test_it_moves_to_get_a_line_of_fire(kind):
    ships = (me(), foe("wherry", 4, **POST))
    battle = tactical(*ships, kind=kind, goals=WAITS, fields=field("rock", 2, radius=0))
    end = turns(battle, 5)[-1]
    assert [bool(screened_by(one, *map(one.ships.get, ("Me", "Foe")))) for one in (battle, end)] == [
        True,
        False,
    ]


def test_it_takes_cover_that_hides_it_and_not_its_foe():
    def hidden(size):
        gun = foe("lapwing", 4, gunner=1, **POST)
        fields = field("asteroids", 1.2, 2.8, radius=0.5, size=size)
        end = turns(tactical(me(hp=TOUGH, piloting=20), gun, kind="free", fields=fields), 6)[-1]
        return cover(end, end.ships["Foe"], end.ships["Me"]).value, end.ships["Me"].at[1] > 1

    assert hidden(6) == (-2, True)
    assert hidden(8) == (0, False)


def test_in_basic_combat_it_waits_at_a_deadly_field_until_nothing_happens():
    def maneuver(kind, **changes):
        fields = field(kind, 5, radius=2, density="packed")
        return fly(battle_of(me(piloting=9), foe(at=14), fields=fields).but(**changes)).maneuver

    assert maneuver("asteroids") == "hold course"
    assert maneuver("nebula") == maneuver("asteroids", turn=5) == "closing"


def great(*turrets, sm=10, **keys):
    """A foe with a fixed gun in the bow, and a turret in each section named."""
    sections = {
        section: [
            {"system": "armor", "ddr": 1},
            {"system": "battery", "name": section, "mount": "turret"} if section in turrets else "other",
            {"system": "battery", "name": "Bow"} if section == "front" else "other",
            *["other"] * 3,
        ]
        for section in ("front", "central", "rear")
    }
    return foe("packhorse", 0, sm=sm, **sections, **keys)


@SYSTEMS
def test_it_hugs_the_section_on_which_no_turret_bears(rules):
    def hug(host, *ids):
        perch = fly(battle_of(me(at=0), host, rules=rules, **on(*ids))).hug
        return perch and section_at(perch.at)

    assert hug(great("front", "rear"), "hugging") == "central"
    assert hug(great("central", "rear"), "hugging") == "front"
    assert hug(great("front", "rear")) is None
    assert hug(great("front", "rear", sm=7), "hugging") is None
    assert hug(foe("packhorse", 0), "hugging") is None
    bristling = great("front", "central", "rear")
    bristling["front"][2] = "other"
    assert hug(bristling, "hugging") is None


def test_it_flies_to_a_hull_hugs_it_and_leaves_when_it_goes_critical():
    host = {**great("front", "rear", hp=TOUGH, gunner=1), "at": [9, 0]}
    end = turns(tactical(me(hp=TOUGH), host, **on("hugging")), 6)[-1]
    assert section_at(end.ships["Me"].perch.at) == "central"
    assert fly(changed(end, "Foe", doomed=1).but(acting=None)).hug is None


@SYSTEMS
def test_it_lands_only_where_it_will_not_need_to_dodge(rules):
    def lands(*others, piloting=20, **keys):
        ships = (me(piloting=piloting), great("front", sm=13, **keys), *others)
        battle = battle_of(*ships, rules=rules, goals=goal("destroy", "Foe"), **on("hugging", "landing"))
        return fly(closed(battle, "rendezvous") if rules == BASIC else battle).hug.landed

    assert lands()
    assert not any([lands(foe("rookery", 9, "Escort")), lands(piloting=11), lands(landable=False)])


def test_it_stays_down_once_it_has_landed():
    battle = closed(battle_of(me(piloting=8), great("front", sm=13), **on("landing")), "rendezvous")
    perch = Perch(host="Foe", at=(-0.3, 0.2), landed=True)
    assert fly(changed(battle, perch=perch)).hug == perch


def test_it_tries_a_reversal_once():
    battle = closed(battle_of(me(), foe(bonus=4), **on("reversal")), "attack vector", "Foe", "Me")
    assert (fly(battle).strategy, fly(battle).bonus) == ("reversal", 0)
    assert fly(changed(battle, feats={"reversed Foe": 1})).strategy == ""
    assert fly(closed(battle, "attack vector", "Foe", "Me", engaged=True)).strategy == ""


def test_in_a_dogfight_it_shakes_off_a_foe_on_its_tail():
    def maneuver(*ids):
        battle = battle_of(me(), foe(), **on(*ids))
        return fly(closed(battle, "attack vector", "Foe", "Me", advantaged=True, pinned="rear")).maneuver

    assert (maneuver(), maneuver("airplane-dogfights")) == ("closing", "evasive")


def test_it_rams_only_when_it_is_finished_and_the_foe_is_worth_it():
    def rams(design="halberd", mine=None, **changes):
        ships = (me(**mine or {}), foe(design), foe("corona", 9, "Other"))
        battle = closed(battle_of(*ships, **on(turn_length="20 s")), "collision course")
        return orders(changed(battle, **changes), "gunnery")["Me"].ram

    assert rams(injury=25) == rams(doomed=1) == "Foe"
    hero = {"crew": [{"name": "Hero", "major": True}]}
    assert [rams(), rams("mayfly", injury=25), rams(mine=hero, injury=25)] == [None] * 3


def test_a_wreck_dives_on_the_ship_that_its_side_must_destroy_and_runs_from_any_other():
    ships = (me(injury=25), foe("halberd", 5, gunner=1))
    prize = goal("destroy", "Foe")
    assert fly(battle_of(*ships, goals=prize)).maneuver == "dedicated"
    assert fly(battle_of(*ships)).maneuver == "evasive"
    assert fly(battle_of(*ships, me("mayfly", -3, "Wing"), goals=prize)).maneuver == "evasive"
    assert fly(tactical(*ships, goals=prize)).thrust[0] > 0 > fly(tactical(*ships)).thrust[0]


def carrier_and(*ids, rules=BASIC, design="tercel", at=0, **keys):
    ships = (me(design, at, **keys), me("dovecote", 0, "Home"), foe("wherry", 25, hp=TOUGH))
    return battle_of(*ships, rules=rules, goals=WAITS, **on(*ids, turn_length="3 min", **_SCALES[rules]))


_SCALES = {BASIC: {"scale": "standard"}, TACTICAL: {"hex_miles": 100}}


def test_it_makes_for_the_hangar_only_when_that_would_help():
    def target(battle):
        return fly(battle).foe

    spent = emptied(carrier_and("transfers", design="marlin"))
    assert (
        target(carrier_and("transfers", fuel=2)) == target(carrier_and(injury=15)) == target(spent) == "Home"
    )
    assert target(carrier_and("transfers", fuel=12)) == target(carrier_and(fuel=2)) == "Foe"
    assert target(changed(spent, "Home", cargo=0)) != "Home"


@SYSTEMS
@pytest.mark.parametrize("fuel", [0, 4])
def test_a_dry_fighter_is_recovered_refuelled_and_launched_again(rules, fuel):
    flown = path(carrier_and("transfers", rules=rules, at=-3, fuel=fuel, piloting=16), 14)
    docked = next(turn for turn, ship in enumerate(flown) if ship.condition == "docked")
    out = next(ship for ship in flown[docked:] if ship.condition == "working")
    assert out.delta_v >= 12


def test_a_carrier_rearms_a_bomber_and_keeps_a_cripple_aboard():
    given = orders(emptied(carrier_and("transfers", design="marlin", aboard="Home")))["Home"]
    assert (given.launch, given.feats) == ((), {"TRANSFER": "ammunition Me"})
    cripple = carrier_and("transfers", aboard="Home", injury=15, fuel=0)
    assert (orders(cripple)["Home"].launch, orders(cripple)["Home"].feats) == ((), {})
    assert orders(changed(cripple, "Home", doomed=1))["Home"].launch == ("Me",)


def test_a_cripple_waits_while_the_carrier_rigs_its_nets():
    battle = closed(carrier_and("crash-landing", injury=22, piloting=13), "rendezvous", target="Home")
    given = orders(battle)
    assert (given["Me"].dock, given["Home"].feats, given["Home"].maneuver) == (
        None,
        {"rig": 1},
        "hold course",
    )
    assert fly(changed(battle, "Home", feats={"NETS READY": 1})).dock == "Home"
    given = orders(changed(battle, injury=15))
    assert (given["Me"].dock, given["Home"].feats) == ("Home", {})
    # A crash would finish a carrier that is itself a wreck.
    assert fly(changed(battle, "Home", injury=190, feats={"NETS READY": 1})).dock is None


def test_an_unarmed_ship_turns_its_drive_on_a_foe():
    ships = (me("tinker", piloting=16, gunner=16), me("lapwing", -4, "Guard", formation="Van"), foe("shrike"))
    ships[0]["formation"] = "Van"

    def shows(*ids):
        battle = battle_of(*ships, **on(*ids))
        battle = changed(changed(battle, formation="Me"), "Guard", formation="Me", squadron="")
        return fly(battle).shows

    assert (shows(), shows("drive-weapon")) == ("central", "rear")
    fleeing = battle_of(me("tinker", piloting=18, gunner=18, maneuver="evasive"), foe("shrike"))
    assert not shots(fleeing)
    armed = fleeing.but(settings=fleeing.settings.but(cinematic=("drive-weapon",)))
    assert set(shots(armed)) == {"Pion torch plume"}


def test_in_tactical_combat_it_burns_to_light_its_plume():
    def thrust(*ids):
        ships = (me("tinker", vector=[4, 0], facing=0), foe("shrike", -2))
        return fly(tactical(*ships, goals=goal("reach", "Me", at=[20, 0]), **on(*ids))).thrust

    assert (thrust(), thrust("drive-weapon")) == ((0, 0), (1, 0))


def test_it_frees_its_array_and_fires_it_and_its_sail():
    crew = [{"name": "Surveyor", "stations": ["navigator"]}]
    battle = tactical(me("tinker", crew=crew, gunner=16), foe("shrike", 3, facing=0), **on("realistic"))
    assert fly(battle).duties == {"Surveyor": ()}
    assert fly(changed(battle, "Foe", at=(5000, 0))).duties == {}
    assert {"Lightsail", "Sensor array"} <= set(shots(battle))


def test_it_dumps_cargo_only_where_it_could_pierce():
    def dumped(design="tinker", at=0, speed=30, **keys):
        ships = (me(design, **keys), foe("shrike", at, vector=[speed, 0]))
        return fly(tactical(*ships, **on("improvised-missiles"))).feats

    assert dumped() == {"dump": "1000 cargo Foe"}
    assert [dumped(at=3), dumped(speed=1), dumped(cargo=0), dumped("dovecote")] == [{}] * 4


def test_the_stardrive_is_a_last_resort():
    def feats(design="corona", **changes):
        return fly(
            changed(tactical(me("packhorse"), foe(design, 0), **on("stardrive-weapon")), **changes)
        ).feats

    assert feats(doomed=1) == feats("suzerain", injury=110) == {"jump": "Foe"}
    assert feats("suzerain") == feats("tercel", injury=110) == {}


@pytest.mark.parametrize("seed", range(16))
def test_every_order_is_legal_under_any_mix_of_options(seed):
    rng, rules = Random(seed), (BASIC, TACTICAL)[seed % 2]
    ids = [id for id in SWITCHES if rng.random() < 0.7 and (rules == BASIC or id not in BASIC_ONLY)]
    designs = sorted(library("spaceships"))
    ships = [
        make(rng.choice(designs), at, f"{at} {row}", row=row, injury=rng.choice([0, 14, 25]))
        for make, at in ((me, -5), (foe, 5))
        for row in (-3, 0, 3)
    ]
    fields = [*field("rock", 0, 2), *field("asteroids", 0, -2)]
    problems = []

    def watched(view, acting):
        given = BOTS[rules](view, acting)
        problems.extend(RULE_SETS[rules].problem(view, view.ships[id], given[id]) for id in acting)
        return given

    battle = battle_of(*ships, rules=rules, fields=fields, **on(*ids)).but(seed=seed)
    turns(battle, 6, Referee(RULE_SETS[rules], watched, attended=False))
    assert set(problems) == {None}
