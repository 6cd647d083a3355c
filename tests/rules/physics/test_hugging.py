"""phys.hug"""

from itertools import combinations

import pytest

from game.engine.asks import Refused
from game.engine.edits import face, place
from game.engine.marks import Turrets
from game.engine.views import side_view
from game.physics.perches import section_at
from game.physics.solids import solids
from game.rules.common.collisions import on_hull
from game.rules.common.story import play_explosion
from tests.rules.physics.tables import (
    aimed,
    craft,
    every_map,
    every_rule_set,
    rubble,
    rules_of,
    seen_by,
    shot_problem,
    table,
)
from tests.rules.psi_wars import duels
from tests.rules.spaceships import fights
from tests.tables import FAILURE, fly, red

TACTICAL = "spaceships-tactical"
BOW, BEAM, QUARTER = (0.32, -0.3), (0, 0.3), (-0.32, 0.3)
AT_ACE = duels.shot("Ace")


def host(rules, at, **figures):
    """SM +12, with a fixed Gun and a Turret, which in Spaceships is amidships."""
    if rules == "socs":
        weapons = [
            {"name": n, "firepower": "light", "mount": m} for n, m in (("Gun", "fixed"), ("Turret", "turret"))
        ]
        return red("Hulk", at, "line", weapons=weapons, **figures)
    if rules == "psi-wars":
        weapons = duels.gun(mount="fixed"), duels.gun(name="Turret", mount="turret")
        return duels.bandit(*weapons, name="Hulk", at=at, **duels.CAPITAL, **figures)
    turret = fights.gun(name="Turret", **{"size": "medium", "mount": "turret", **figures.pop("turret", {})})
    return fights.bandit(fights.gun(), name="Hulk", at=at, sm=12, central=[turret], **figures)


def scene(rules, *others, on=True, options=None, ace=None, hulk=None, **keys):
    switch = {"hugging": on} if rules in ("socs", "psi-wars") else {"cinematic": ["hugging"] * on}
    ships = (
        craft(rules, "Ace", "Blue", (2, 0) if rules == TACTICAL else (0, 0), **(ace or {})),
        host(rules, (2, 0), **(hulk or {})),
        craft(rules, "Bandit", "Red", (5, 0), basic_speed=5, gunner=14),
    )
    return table(rules, *ships, *others, options={**switch, **(options or {})}, **keys)


def hug(play, at=BEAM, **fields):
    order, rules = {"hug": {"host": "Hulk", "at": at}, **fields}, play.battle.rules
    if rules == "socs":
        return play.maneuver(Ace=fly("straight", **order))
    if rules == "spaceships":
        play.edit("Ace", approach={"target": "Hulk", "course": "attack vector", "engaged": True}).go(
            "Ace", fights.close("Hulk", **order)
        )
        while play.asks and hasattr(play.asks[0], "check"):
            play.roll(**{play.asks[0].ship: 3 if play.asks[0].ship == "Ace" else 16})
        return play.say("Rendezvous")
    return play.go("Ace", duels.move("Hulk", **order) if rules == "psi-wars" else order)


@every_rule_set
@every_map
@pytest.mark.parametrize(("at", "section"), [(BOW, "front"), (BEAM, "central"), (QUARTER, "rear")])
def test_a_hugger_lies_where_its_player_points_and_that_section_lights_up(rules, grid, at, section):
    play = hug(scene(rules, grid=grid), at)
    perch = play["Ace"].perch
    assert (perch.host, section_at(perch.at), play["Ace"].at) == ("Hulk", section, play["Hulk"].at)
    assert perch.at[1] * at[1] > 0
    assert Turrets("Hulk", section) in rules_of(play).marks(side_view(play.battle, "Red"), None, None)


@every_rule_set
def test_with_the_switch_off_nobody_hugs_and_it_is_not_offered(rules):
    def offered(on):
        play = scene(rules, on=on)
        play = play.fire() if rules == "socs" else play.until("Ace")
        return any(option.key.startswith("hug ") for option in play.options("Ace", "Hulk"))

    assert (offered(True), offered(False)) == (True, False)
    if rules.startswith("spaceships"):
        with pytest.raises(Refused, match="not on"):
            hug(scene(rules, on=False))
    else:
        assert hug(scene(rules, on=False))["Ace"].perch is None


@pytest.mark.parametrize(("rules", "larger"), [("socs", {"kind": "cutter"}), ("psi-wars", duels.CORVETTE)])
def test_the_switch_is_for_fighters_only_and_only_beside_the_hull(rules, larger):
    assert hug(scene(rules, ace=larger))["Ace"].perch is None
    assert hug(scene(rules).do(place.later({"Ace": (-9, 0)})))["Ace"].perch is None


@every_rule_set
def test_the_hosts_fixed_guns_cannot_bear_but_its_turrets_can(rules):
    play = hug(scene(rules))
    assert "hugs" in shot_problem(play, "Hulk", AT_ACE)
    assert shot_problem(play, "Hulk", duels.shot("Ace", "Turret")) is None


@pytest.mark.parametrize("rules", ["spaceships", TACTICAL])
def test_only_the_facing_sections_turrets_bear(rules):
    """cine.hugging"""
    problem = shot_problem(hug(scene(rules), QUARTER), "Hulk", duels.shot("Ace", "Turret"))
    assert problem == "Ace hugs the hull: only rear turrets can bear."


@pytest.mark.parametrize(
    ("size", "penalty"), [("major", -6), ("medium", -4), ("secondary", -2), ("tertiary", 0)]
)
def test_the_bigger_the_turret_the_clumsier(size, penalty):
    """cine.hugging"""
    play = hug(scene(TACTICAL, hulk={"turret": {"size": size}}))
    modifiers = aimed(play, "Hulk", duels.shot("Ace", "Turret"))
    assert (modifiers.get("It hugs the hull", 0), "Hugging a hull" in modifiers) == (penalty, False)


@every_rule_set
@pytest.mark.parametrize(("dice", "strays"), [((3, 3, 3), True), ((3, 3, 4), False)])
def test_others_fire_at_minus_3_and_a_miss_hits_an_sm_12_host_on_9_or_less(rules, dice, strays, faces):
    """cine.hugging"""
    faces["stray"] = dice
    play = hug(scene(rules), QUARTER)
    assert aimed(play, "Bandit", AT_ACE)["Hugging a hull"] == -3
    play.roll(Bandit=min(play.check("Bandit").target + 1, 17))
    assert [section_at(scar) for scar in play["Hulk"].scars] == ["rear"] * strays
    assert any(e.ship == "Hulk" and e.rule.endswith("damage") for e in play.events) == strays


def test_a_dodged_shot_strays_too_onto_the_hugged_sections_armor(faces):
    """cine.hugging"""
    play = hug(scene(TACTICAL, hulk={"rear": [fights.armor(5)]}), QUARTER).edit(
        "Bandit", batteries__0__damage="1d+19"
    )
    play.gunnery(Bandit=AT_ACE)
    play.roll(Bandit=16).roll(Ace=3)
    assert (play["Ace"].injury, play["Hulk"].injury) == (0, 15)


@every_rule_set
@every_map
def test_it_rides_along_when_the_gm_drags_or_turns_its_host_and_lets_go_if_dragged_itself(rules, grid):
    play = hug(scene(rules, grid=grid))
    perch = play["Ace"].perch
    play.do(place.later({"Hulk": (-5, -5)})).do(face.later("Hulk", 60))
    assert (play["Ace"].at, play["Ace"].perch) == ((-5, -5), perch)
    assert play.do(place.later({"Ace": (-9, -9)}))["Ace"].perch is None


@every_map
def test_in_socs_it_rides_through_a_field_with_no_roll_for_as_long_as_it_is_kept_up(grid):
    play = hug(scene("socs", grid=grid, fields=[rubble((3, 0))]))
    held = fly("straight", hug=play["Ace"].perch.model_dump())
    play.maneuver(Ace=held, Hulk=fly("straight", to=(4, 0)))
    assert (play["Ace"].at, bool(play["Ace"].perch), play.asks) == ((4, 0), True, ())
    play.maneuver(Hulk=fly("straight", to=(6, 0)))
    assert (play["Ace"].at, play["Ace"].perch) == ((4, 0), None)


def test_in_socs_the_run_in_still_rolls_for_its_field():
    play = hug(scene("socs", fields=[rubble((-1, 0))]).do(place.later({"Ace": (-2, 0)})), to=(0, 0))
    assert play.check("Ace").rule == "phys.fields"


@every_map
def test_in_psi_wars_it_rides_along_until_its_next_turn(grid):
    play = hug(scene("psi-wars", grid=grid)).go("Hulk", duels.move(None, (3, 0)))
    assert (play["Ace"].at, bool(play["Ace"].perch)) == ((3, 0), True)
    assert play.go("Ace")["Ace"].perch is None


def fortress(rules, grid):
    return scene(rules, grid=grid, hulk={"station": True, "hull": "bastion", "length": 2.8})


@pytest.mark.parametrize("rules", ["socs", "psi-wars"])
@every_map
@pytest.mark.parametrize("to", [None, (3, 0)])
@pytest.mark.parametrize("at", [BOW, QUARTER])
def test_one_that_lets_go_of_a_solid_hull_ends_beside_it_and_not_inside(rules, grid, to, at):
    """phys.solids"""
    play = hug(fortress(rules, grid), at)
    assert play["Ace"].perch
    play.maneuver(Ace=fly("straight", to=to)) if rules == "socs" else play.go("Ace", duels.move(None, to))
    ace, hulk = play["Ace"], play["Hulk"]
    assert (ace.perch, solids(play.battle).at(ace.at)) == (None, set())
    assert play.battle.grid.within(ace.at, hulk.at, 2.5)
    # It comes out on the side that it flew toward, or else on the side that it hugged.
    ahead, _ = on_hull(play.battle, hulk, play.battle.grid.point(ace.at))
    assert ace.at[0] > hulk.at[0] if to else ahead * at[0] > 0


@every_map
def test_in_socs_one_that_is_stunned_off_a_solid_hull_ends_beside_it(grid):
    """phys.solids"""
    play = hug(fortress("socs", grid))
    held = fly("straight", hug=play["Ace"].perch.model_dump())
    play.edit("Ace", damage={"Ship": {"stunned": True}}).maneuver(Ace=held)
    assert (play["Ace"].perch, solids(play.battle).at(play["Ace"].at)) == (None, set())


@every_map
@pytest.mark.parametrize(("vector", "after"), [([3, 0], ((5, 0), True)), ([0, 2], ((2, 2), False))])
def test_in_tactical_combat_riding_needs_matched_vectors(grid, vector, after):
    play = hug(scene(TACTICAL, grid=grid, ace={"vector": vector}, hulk={"vector": [3, 0]}))
    assert play["Ace"].perch
    play.gunnery()
    assert (play["Ace"].at, bool(play["Ace"].perch)) == after


@pytest.mark.parametrize(("gap", "hugs"), [(0.5, True), (0.6, False)])
def test_in_free_space_the_same_hex_is_within_half_a_hex_width(gap, hugs):
    play = scene(TACTICAL, grid="free").do(place.later({"Ace": (2 + gap, 0)}))
    assert bool(hug(play)["Ace"].perch) == hugs


@pytest.mark.parametrize("hull", ["paladin", "bastion", "nautilus"])
def test_a_whole_squadron_can_ask_for_one_spot_and_none_overlap(hull):
    wing = [craft("socs", f"W{n}", "Blue", (1, 0)) for n in range(30)]
    order = fly("straight", hug={"host": "Hulk", "at": BEAM})
    play = scene("socs", *wing, hulk={"hull": hull}).maneuver(**{ship["name"]: order for ship in wing})
    places = [complex(*play[ship["name"]].perch.at) * play["Hulk"].length for ship in wing]
    assert min(abs(one - two) for one, two in combinations(places, 2)) >= play["Ace"].length - 1e-6


@every_rule_set
def test_it_is_freed_where_its_host_dies(rules):
    play = hug(scene(rules)).do(play_explosion.later("Hulk", True))
    assert (play["Ace"].at, play["Ace"].perch, play.battle.huggers) == (play["Hulk"].at, None, ())


@every_rule_set
def test_a_hugger_that_is_disabled_lets_go(rules):
    assert hug(scene(rules)).edit("Ace", condition="disabled")["Ace"].perch is None


@pytest.mark.parametrize("rules", ["socs", "psi-wars", TACTICAL])
def test_hugging_reveals_a_hidden_ship(rules):
    play = hug(scene(rules, ace={"hidden": True}))
    assert play["Ace"].perch and "Ace appears!" in [event.text for event in seen_by(play, "Red")]


@every_rule_set
def test_hiding_the_host_leaves_no_trace_of_it(rules):
    play = hug(scene(rules))
    view = side_view(play.edit("Hulk", hidden=True).battle, "Blue")
    assert "Hulk" not in repr((view.ships, view.huggers, rules_of(play).marks(view, None, None)))


@pytest.mark.parametrize("rules", ["socs", "psi-wars"])
def test_with_solid_hulls_a_run_in_does_not_collide_with_the_host(rules):
    play = scene(rules, grid="free", options={"solid_hulls": True}, hulk={"facing": 0})
    assert hug(play, to=(1, 0))["Ace"].perch and not play.told("phys.ship-collision")


def test_a_fortress_does_not_screen_its_hugger_from_fire():
    play = hug(scene("socs", hulk={"station": True, "hull": "bastion"}))
    assert shot_problem(play, "Bandit", AT_ACE) is shot_problem(play, "Ace", duels.shot("Bandit")) is None


def test_if_the_gm_drags_the_hugger_off_while_a_shot_is_open_nothing_strays(faces):
    play = hug(scene("socs")).fire(Bandit=AT_ACE).do(place.later({"Ace": (2, 2)}))
    assert "Hugging a hull" not in fights.modifiers(play.check("Bandit"))
    assert not play.roll(Bandit=FAILURE)["Hulk"].scars


def test_in_basic_combat_it_rides_along_and_keeps_its_perch_by_closing_again():
    play = hug(scene("spaceships"), QUARTER)
    before = play["Hulk"].at
    play.go("Hulk", fights.EVADE)
    assert before != play["Ace"].at == play["Hulk"].at
    play.go("Ace", fights.close("Hulk", hug=play["Ace"].perch.model_dump())).roll(Ace=3, Hulk=16)
    assert section_at(play.say("Rendezvous")["Ace"].perch.at) == "rear"
    assert play.go("Ace")["Ace"].perch is None


def test_a_hugger_of_a_hugger_rides_along_too():
    gnat = craft(TACTICAL, "Aardvark", "Red", (2, 0), sm=5)
    play = hug(scene(TACTICAL, gnat, ace={"sm": 9}).go("Aardvark", {"hug": {"host": "Ace", "at": BOW}}))
    assert play.do(place.later({"Hulk": (9, 9)}))["Aardvark"].at == (9, 9)


def test_in_tactical_combat_a_pilot_can_creep_up_on_a_station_and_hug_it():
    play = scene(TACTICAL, hulk={"station": True}, ace={"vector": [1, 0]}).do(place.later({"Ace": (0, 0)}))
    assert hug(play.gunnery().gunnery())["Ace"].perch and not play.told("phys.solids")
