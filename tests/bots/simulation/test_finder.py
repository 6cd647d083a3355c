"""Changing the number of an enemy, and searching among the numbers."""

import pytest

from game.bots.simulation.finder import search
from game.bots.simulation.groups import enemy_groups, most_of, with_count
from game.bots.simulation.playing import Outcome, every_ship, play_out
from game.files.scenarios import build_scenario
from tests.ui.driver import duel, fighter


def pack(count=3, more=None, **scenario):
    battle = build_scenario(
        duel(ships=[fighter("Wolf", "Red", [6, 0], count=count, **(more or {}))], **scenario)
    )
    return battle.battle, next(group for group in enemy_groups(battle.battle) if group.name == "Wolf")


def wolves(battle):
    return [ship for ship in every_ship(battle).values() if ship.name.startswith("Wolf")]


def found(chance_against, budget=1000):
    """A search of battles whose odds are known."""

    def play(jobs):
        for battle, seed in jobs:
            yield Outcome(
                seed, 1, "Blue" if seed % 1000 < 1000 * chance_against(len(wolves(battle))) else "Red"
            )

    *_, finding = search(*pack(), 0, budget, play)
    return finding, {answer.grade: answer.number or answer.note for answer in finding.answers()}


def test_it_finds_the_counts_of_a_known_curve_and_stops_when_they_are_plain():
    finding, answers = found(lambda n: 0.98 if n <= 8 else 0.5 if n == 9 else 0.02)
    assert answers == {"easy": 8, "even": 9, "deadly": 10}
    assert finding.settled and finding.battles < 500
    assert max(finding.chances, key=lambda count: finding.chances[count].tries) == 9


def test_it_says_why_no_count_will_do():
    assert found(lambda n: 1)[1]["deadly"] == "It is still 100% against 48, the most that is tried."
    assert found(lambda n: 0)[1]["easy"] == "Against just 1 the party’s chance is 0%."
    assert found(lambda n: n < 5)[1]["even"] == "The chance goes from 100% against 4 to 0% against 5."


def test_it_keeps_to_its_budget_and_admits_to_being_cut_short():
    finding, _ = found(lambda n: 1 - n / 30, budget=5)
    assert finding.battles == 5 and not finding.settled


def test_copies_have_names_and_places_of_their_own_and_join_the_goal():
    rock = {"kind": "rock", "at": [7, -1], "radius": 0}
    battle, group = pack(goals=[{"side": "Blue", "kind": "destroy", "ships": ["Wolf"]}], fields=[rock])
    more = with_count(battle, group, 12)
    names = {f"Wolf {n}" for n in range(1, 13)}
    assert {ship.name for ship in wolves(more)} == names == set(more.goals[0].ships)
    assert len({ship.at for ship in more.ships.values()}) == 14
    assert all(more.grid.within(ship.at, (6, 0), 3) for ship in wolves(more))
    assert (7, -1) not in {ship.at for ship in wolves(more) if ship.id not in battle.ships}


def test_fewer_keeps_the_one_that_a_goal_singles_out():
    goals = [{"side": "Blue", "kind": "destroy", "ships": [name]} for name in ("Wolf", "Wolf 3")]
    fewer = with_count(*pack(goals=goals), 1)
    assert [ship.id for ship in wolves(fewer)] == ["Wolf 3"]
    assert [goal.ships for goal in fewer.goals] == [("Wolf 3",), ("Wolf 3",)]


@pytest.mark.parametrize("count", [1, 5])
def test_reinforcements_still_come_in_their_turn(count):
    changed = with_count(*pack(more={"arrives": 3}), count)
    assert {id for id, ship in changed.ships.items() if ship.on_map} == {"Ace", "Bandit"}
    assert [one.turn for one in changed.reinforcements.values()] == [3] * count
    assert play_out(changed, 1).fault is None


def test_the_search_stays_under_the_ship_limit():
    assert most_of(*pack(1990))[0] == 1998


@pytest.fixture
def deck():
    ships = [
        {"name": "Ace", "design": "marlin", "side": "Blue", "at": [0, 0]},
        {"name": "Home", "design": "dovecote", "side": "Red", "at": [9, 0]},
        {"name": "Wolf", "design": "tercel", "side": "Red", "count": 2, "aboard": "Home"},
    ]
    battle = build_scenario({"rules": "spaceships", "party": "Blue", "ships": ships}).battle
    return battle, *enemy_groups(battle)


def test_craft_are_copied_only_while_the_hangar_has_room(deck):
    battle, craft, _ = deck
    battle = battle.with_ships(*(battle.ships[id].but(tons=300) for id in craft.ships))
    most, why = most_of(battle, craft)
    full, home = with_count(battle, craft, most), battle.ships["Home"]
    tons, room = battle.ships["Wolf 1"].tons, sum(hangar.tons for hangar in home.working("hangar"))
    assert why == "all that Home holds" and most == len(full.hangar_of(home)) == room // tons


def test_a_copy_of_a_carrier_has_craft_of_its_own(deck):
    battle, _, carrier = deck
    two = with_count(battle, carrier, 2)
    assert [ship.id for ship in two.hangar_of(two.ships["Home 2"])] == ["Wolf 3", "Wolf 4"]
    assert two.ships["Home 2"].carries and play_out(two, 1).fault is None
