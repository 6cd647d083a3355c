"""The short cuts of a large battle find what a look at every ship would."""

import random

import pytest

from game.bots import morale, referee_for
from game.engine import census, columns, lineage
from game.engine.census import Index, Relations, roster
from game.engine.columns import Column, nearest_of, ships_about
from game.engine.table import Table
from game.engine.views import side_view
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from tests.bench.fleets import DESIGNS, two_fleets


def fleets(rules="psi-wars", count=100, kind="hex", **shape):
    return build_scenario({**two_fleets(rules, count, **shape), "map": {"kind": kind}}).battle.but(seed=1)


def wanderings(battle, steps=150):
    """States that follow from one another, with undos, suppositions and newcomers among them."""
    dice, states = random.Random(1), [battle]
    for n in range(steps):
        battle = dice.choice(states[-dice.choice((1, 1, 3, 40)) :])
        changed = [
            ship.but(
                id=f"New {n}" if dice.random() < 0.02 else ship.id,
                at=(dice.randint(-9, 9), dice.randint(0, 9)),
                hp=dice.randint(1, 99),
                hidden=dice.random() < 0.2,
                condition=dice.choice(("working", "working", "disabled", "destroyed")),
                denied=tuple(dice.choices(("West 1", "West 2", "East 3"), k=dice.randint(0, 3))),
            )
            for ship in dice.sample(list(battle.ships.values()), 3)
        ]
        states.append(battle.with_ships(*changed))
        yield states[-1]


def test_an_index_and_a_roster_follow_every_change():
    denying = Index(lambda ship: ship.denied)
    for battle in wanderings(fleets()):
        ships = battle.ships
        assert list(denying.narrow(ships, "West 1", "East 3")) == [
            ship for ship in ships.values() if {"West 1", "East 3"} & set(ship.denied)
        ]
        assert roster(ships, ["East"], "working", "disabled") == tuple(
            id for id, ship in ships.items() if ship.side == "East" and ship.in_sight
        )


@pytest.mark.parametrize("kind", ["hex", "free"])
def test_columns_follow_every_change(kind):
    hp = Column(lambda ship: ship.hp)
    for battle in wanderings(fleets(kind=kind)):
        ships, grid, spot = battle.ships, battle.grid, (1, 2)
        assert list(ships_about(ships, grid, spot, 5)) == [
            ship for ship in ships.values() if grid.within(ship.at, spot, 5)
        ]
        ids = tuple(ships)[::2]
        seventh = sorted(grid.distance(ships[id].at, spot) for id in ids)[6]
        assert nearest_of(ships, ids, grid, spot, 7) == [
            ships[id] for id in ids if grid.within(ships[id].at, spot, seventh)
        ]
        assert hp.total(ships, ids) == sum(ships[id].hp for id in ids)


def test_a_large_view_follows_every_change():
    for battle in wanderings(fleets()):
        assert {id: ship.at for id, ship in side_view(battle, "West").ships.items()} == {
            id: ship.at for id, ship in battle.ships.items() if ship.side == "West" or not ship.hidden
        }


def test_a_change_to_one_ship_costs_a_look_at_that_ship_alone():
    battle, looks = fleets(), []
    index = Index(lambda ship: looks.append(ship.id) or (ship.at,))
    index.of(battle.with_ships(battle.ships["West 0"].but(facing=60)).ships)
    looks.clear()
    index.of(battle.with_ships(battle.ships["East 0"].but(at=(50, 50))).ships)
    assert set(looks) == {"West 0", "East 0"}


def test_tidying_takes_in_whoever_names_a_changed_ship_and_everyone_after_a_truce():
    battle = fleets()
    table = Table(battle.with_ships(battle.ships["West 0"].but(opponent="East 7")), RULE_SETS["psi-wars"])
    relations = Relations(lambda ship: (ship.opponent,))
    assert len(list(relations.to_tidy(table))) == 100
    table.change("East 7", condition="destroyed")
    assert [ship.id for ship in relations.to_tidy(table)] == ["East 7", "West 0"]
    table.update(sides={**battle.sides, "West": battle.sides["West"].but(allies=("East",))})
    assert len(list(relations.to_tidy(table))) == 100


@pytest.mark.parametrize("rules", DESIGNS)
def test_a_large_battle_goes_as_it_would_with_no_short_cuts(rules, monkeypatch):
    def played():
        battle = fleets(rules, 60)
        done = referee_for(battle, attended=False).advance(battle, lambda b: bool(b.agenda) or b.turn < 2)
        assert not done.waiting.fault
        return [beat.events for beat in done.beats], done.battle

    quick = played()
    for module in (census, columns, lineage):
        monkeypatch.setattr(module, "SMALL", 1000)
    assert played() == quick


@pytest.mark.parametrize("count", [40, 100])
def test_a_hidden_friend_changes_no_morale_at_any_size(count):
    battle = fleets(count=count)
    west = [ship.but(temper="cautious") for ship in battle.ships.values() if ship.side == "West"]
    lost = [ship.but(condition="destroyed") for ship in west[count // 4 :]]
    battle = battle.with_ships(*(ship.but(injury=1) for ship in west)).with_ships(*lost)
    lurked = battle.with_ships(west[0].but(id="Lurker", hidden=True))
    reasons = {morale.Morale(side_view(one, "West"), "West").wavers(west[0]) for one in (battle, lurked)}
    assert len(reasons) == 1 and reasons.pop().startswith("Your side has lost")
