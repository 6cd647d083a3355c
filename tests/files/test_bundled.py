"""The scenarios and designs that come with the game."""

from collections import Counter
from statistics import median

import pytest

from game.bots import referee_for
from game.engine.ship import BOT
from game.files.designs import library
from game.files.fleets import new_ships
from game.files.scenarios import build_scenario, bundled_paths, bundled_scenarios, locate, read_scenario
from game.files.universes import universe_names
from game.rules.socs.ship import CLASSES


@pytest.mark.parametrize("id", bundled_paths())
def test_a_scenario_is_ready_for_the_gallery(id):
    _, about, battle = read_scenario(locate(id))
    assert 0 < len(about) < 90
    assert 60 <= len(battle.briefing.split()) <= 110
    assert battle.notes
    assert not [ship.name for ship in battle.ships.values() if ship.hidden and ship.name in battle.briefing]
    assert len({side.color for side in battle.sides.values()}) == len(battle.sides)
    xs, ys = zip(*(battle.grid.point(ship.at) for ship in battle.ships.values()), strict=True)
    assert max(xs) - min(xs) <= 26
    assert max(ys) - min(ys) <= 14


def test_the_teaching_duel_comes_first():
    assert bundled_scenarios()[0].id == "first-blood"


@pytest.mark.parametrize(
    ("id", "battles", "turns", "shown"),
    [
        ("first-blood", 80, (5, 8), ["has Position +", "to dodge", "Reversal"]),
        ("furball", 24, (6, 12), ["tells friend from foe", "is destroyed"]),
        ("asteroid-run", 30, (7, 11), ["leads the chase", "threads", "Patient Creditor appears"]),
        ("line-of-battle", 20, (8, 14), ["a tractor", "shears", "needle through", "climbs to", "goes black"]),
        ("trench-run", 20, (6, 9), ["hugs Gate Tower", "hugs Furnace", "strays into"]),
        ("graveyard", 16, (6, 10), ["threads the Shroud", "has the advantage"]),
        ("lone-ace", 30, (6, 12), ["has the advantage", "The Hollow Keel is spent", "threads"]),
        ("giant-killers", 14, (6, 10), ["more into a Stunt", "weak point", "fires its Torpedoes"]),
        ("blockade", 30, (6, 10), ["stops.", "Mistake tries to block", "Mistake tries to jam"]),
        ("customs-call", 30, (5, 9), ["engaged", "advantage", "works again"]),
        ("carrier-strike", 12, (8, 15), ["launches", "in formation", "Point defense stops", "flashed past"]),
        ("crossing-orbits", 30, (5, 9), ["burns", "fires its Spinal laser"]),
        ("ice-run", 16, (7, 12), ["launches", "Point defense stops"]),
        ("deck-cycle", 12, (8, 16), ["launches", "rigs for a crash landing", "tons of fuel"]),
        ("tramp-freighter", 40, (6, 10), ["plume", "Lightsail", "Sensor array"]),
        ("aces-high", 12, (7, 13), ["screen glows", "shakes"]),
    ],
)
def test_either_side_can_win_and_the_intended_rules_come_up(id, battles, turns, shown):
    opening = read_scenario(locate(id)).battle
    opening = opening.but(sides={name: side.but(seat=BOT) for name, side in opening.sides.items()})
    played = [referee_for(opening, attended=False).advance(opening.but(seed=n)) for n in range(battles)]
    winners = Counter(one.battle.verdict.winner for one in played)
    assert 0.35 <= winners[opening.party] / battles <= 0.85
    assert winners[None] <= battles / 10
    assert turns[0] <= median(one.battle.turn for one in played) <= turns[1]
    logs = [" ".join(event.text for beat in one.beats for event in beat.events) for one in played]
    assert [words for words in shown if sum(words in log for log in logs) < 0.6 * battles] == []


@pytest.mark.parametrize("universe", universe_names())
def test_the_library_works_in_every_universe_and_covers_every_class(universe):
    assert all({"name", "about", "class", "hull"} <= design.keys() for design in library("socs").values())
    ships = [{"design": id, "side": "Navy"} for id in library("socs")]
    battle = build_scenario({"universe": universe, "ships": ships}).battle
    names = {name for kind in CLASSES.values() for name in (kind.name, kind.unarmed_name)}
    assert {ship.class_name for ship in battle.ships.values()} == names


@pytest.mark.parametrize("id", ["furball", "open-table"])
def test_stock_ships_join_a_battle_on_free_spots(id):
    battle = read_scenario(locate(id)).battle
    taken = [ship.at for ship in battle.ships.values()]
    added = new_ships(
        battle, {"design": "hornet", "side": battle.party, "count": 5, "at": list(taken[0]), "hidden": True}
    )
    assert [(ship.name, ship.hidden) for ship in added] == [(f"Hornet {n}", True) for n in range(1, 6)]
    assert len({ship.at for ship in added} - set(taken)) == 5
