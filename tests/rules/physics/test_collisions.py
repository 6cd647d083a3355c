"""phys.ship-collision"""

import math

import pytest

from game.engine.edits import place
from game.engine.views import side_view
from game.rules.common.collisions import in_the_way
from tests.rules.physics.tables import craft, cues, every_map, rules_of, seen_by, table
from tests.rules.psi_wars import duels
from tests.rules.spaceships import fights
from tests.tables import fly

TACTICAL = "spaceships-tactical"
SOLID = {"solid_hulls": True}
plotted = pytest.mark.parametrize("rules", ["socs", "psi-wars", TACTICAL])


def lane(rules, ace=None, bandit=None, options=SOLID, **keys):
    """Bandit lies facing away, between Ace and where `charge` takes it."""
    ace = {**({"vector": [2, 0]} if rules == TACTICAL else {}), **(ace or {})}
    ships = (
        craft(rules, "Ace", "Blue", (0, 0), **ace),
        craft(rules, "Bandit", "Red", (2, 0), **{"facing": 0, **(bandit or {})}),
        craft(rules, "Wing", "Blue", (0, 40), basic_speed=2),
        craft(rules, "Far", "Red", (0, 60), basic_speed=1),
    )
    return table(rules, *ships, options=options, **keys)


def charge(play):
    if play.battle.rules == "socs":
        return play.maneuver(Ace=fly("straight", to=(2, 0)))
    if play.battle.rules == "psi-wars":
        return play.go("Ace", duels.move(None, (2, 0), plotted=True))
    return play.gunnery()


def crash(play):
    return charge(play).roll(Ace=14).roll(Bandit=14)


def preview(play, to=(2, 0)):
    view = side_view(play.battle, "Blue")
    return in_the_way(view, rules_of(play), view.ships["Ace"], to)


@plotted
def test_paths_that_cross_do_not_collide_without_the_switch(rules):
    play = lane(rules, options={})
    assert not preview(play)
    assert not charge(play).asks and play["Ace"].at == (2, 0)


@plotted
@every_map
def test_with_solid_hulls_they_collide_where_the_preview_said_and_on_those_sections(rules, grid, faces):
    """phys.sweep"""
    play = lane(rules, grid=grid)
    (mark,) = preview(play)
    (cue,) = cues(crash(play), "crash")
    assert cue.at == pytest.approx(mark.at)
    assert cue.at == pytest.approx((2 - play["Bandit"].length / 2, 0), abs=0.15)
    assert "Ace collides with Bandit, front to rear." in [e.text for e in play.told("phys.ship-collision")]


@plotted
@pytest.mark.parametrize("dodges", [{"Ace": 4}, {"Ace": 14, "Bandit": 4}])
def test_either_pilots_dodge_is_enough(rules, dodges):
    play = charge(lane(rules)).roll(**dodges)
    assert (cues(play, "crash"), play["Ace"].at, play["Bandit"].at) == ([], (2, 0), (2, 0))


@pytest.mark.parametrize("rules", ["socs", "psi-wars"])
def test_the_preview_gives_the_odds_that_both_fail_and_keeps_withheld_skill_secret(rules):
    """phys.sweep: a dodge of 6 fails 196 times in 216, and one of 9 fails 135."""
    assert preview(lane(rules, bandit={"piloting": 18}))[0].label == "Bandit: 57% to collide"
    secret = [preview(lane(rules, bandit={"piloting": skill, "withheld": True})) for skill in (8, 18)]
    assert secret[0] == secret[1] != []


@plotted
@pytest.mark.parametrize("who", ["ace", "bandit"])
def test_a_hidden_ship_is_neither_previewed_nor_met(rules, who):
    play = lane(rules, **{who: {"hidden": True}})
    assert not preview(play)
    assert not charge(play).asks
    assert who.capitalize() not in repr(seen_by(play, "Red" if who == "ace" else "Blue"))


@plotted
def test_a_ship_that_the_gm_moves_while_the_dodge_is_open_stays_where_it_was_put(rules):
    play = charge(lane(rules))
    assert play.asks
    play.do(place.later({"Bandit": (9, 9)}))
    assert (cues(play, "crash"), play["Bandit"].at, play["Bandit"].condition) == ([], (9, 9), "working")


@pytest.mark.parametrize(
    ("kind", "conditions"), [("fighter", {"destroyed"}), ("line", {"destroyed", "working"})]
)
def test_in_socs_equals_both_die_and_a_larger_ship_takes_heavy_damage(kind, conditions, faces):
    play = crash(lane("socs", bandit={"kind": kind}))
    assert (play["Ace"].condition, {play["Ace"].condition, play["Bandit"].condition}) == (
        "destroyed",
        conditions,
    )
    assert play["Bandit"].state("Gun").out == (kind == "line")


@every_map
def test_in_psi_wars_each_takes_5d_for_10_of_the_smallers_hp_less_screen_and_armor(grid, faces):
    play = crash(lane("psi-wars", {"hp": 200, "dr": 10}, {"hp": 900, "dr": 20, "screen": 30}, grid=grid))
    assert (play["Ace"].injury, play["Bandit"].injury) == (90, 50)
    assert play["Ace"].at[0] < 1 and play["Bandit"].at[0] > 2


def test_withheld_damage_stays_withheld(faces):
    play = crash(lane("psi-wars", bandit={"hp": 900, "dr": 13, "withheld": True}))
    assert play["Bandit"].injury == 37
    assert "37" not in repr([(e.text, e.facts) for e in seen_by(play, "Blue")])


def rammed(rules, grid, facing=0, **bandit):
    plated = {"hp": 100_000, "rear": [fights.drive(), fights.armor(7)], "central": [fights.armor(3)]}
    foe = fights.bandit(at=(4, 0), facing=facing, **plated, **bandit)
    if rules == TACTICAL:
        play = table(rules, fights.ace(vector=[6, 0], hp=100_000), foe, grid=grid).gunnery(
            Ace={"ram": "Bandit"}
        )
    else:
        play = table(rules, fights.ace(hp=100_000), foe, grid=grid)
        play.go("Ace").edit(
            "Ace", approach={"target": "Bandit", "course": "collision course", "pinned": "rear"}
        )
        play.shoot({"ram": "Bandit"})
    return play


@every_map
@pytest.mark.parametrize(("facing", "section", "ddr"), [(0, "rear", 7), (180, "front", 0)])
def test_a_tactical_ram_strikes_the_section_that_it_flies_into(grid, facing, section, ddr, faces):
    """ss.collision"""
    play = rammed(TACTICAL, grid, facing).roll(Ace=5).undodged()
    assert f"Ace rams Bandit at 1 mps, front to {section}." in [e.text for e in play.told("ss.collision")]
    assert cues(play, "crash")[0].at == pytest.approx((4 - play["Bandit"].length / 2, 0), abs=0.2)
    assert play.damage() == [(1_800_000, 1_800_000), (1_800_000, 1_800_000 - ddr)]


@every_map
def test_survivors_are_knocked_apart_and_share_the_momentum(grid, faces):
    tough = {"hp": 1, "front": [fights.armor(99)] + ["other"] * 5, "rear": [fights.drive(), fights.armor(99)]}
    play = crash(lane(TACTICAL, {**tough, "vector": [6, 0]}, tough, grid=grid))
    ace, bandit = play["Ace"], play["Bandit"]
    assert math.dist(ace.at, bandit.at) >= 2
    assert ace.vector[0] < bandit.vector[0] and ace.vector[0] + bandit.vector[0] == pytest.approx(6)


@every_map
def test_a_basic_ram_strikes_the_section_that_the_rules_have_named(grid, faces):
    play = rammed("spaceships", grid).roll(Ace=3)
    assert play.told("ss.collision")[-3].text.endswith("front to rear.")
    assert cues(play, "crash")[0].at[0] < play["Bandit"].at[0]
    (ours, _), (theirs, injury) = play.damage()
    assert ours == theirs == injury + 7
