"""Physics in a battle's history, and over a long one (phys.wrecks)."""

import random

from game.bots import referee_for
from game.engine.table import Table
from game.files.saves import SaveFile
from game.rules.common.story import play_explosion
from game.rules.common.terrain import drift_fields
from tests.rules.physics.tables import every_map, rock, rubble, table
from tests.rules.spaceships import fights
from tests.tables import blue, open_session, red, scenario


def pile_up(grid, save=None):
    """Two ships collide, one hits a rock, and a fourth rides a hull through their wreckage."""
    ships = (
        fights.ace(sm=9, vector=[5, 0]),
        fights.bandit(at=(6, 0), sm=8, vector=[-3, 0], piloting=3),
        fights.ace(name="Lost", at=(0, 3), sm=8, vector=[7, 0]),
        fights.bandit(name="Hulk", at=(0, -9), sm=12, vector=[0, 1]),
        fights.ace(name="Gnat", at=(0, -9), vector=[0, 1]),
    )
    keys = {"fields": [rock((5, 3)), rock((7, 0), radius=1), rubble((9, 9), drift=[-1, 0])], "dice": "app"}
    options = {"solid_hulls": True, "cinematic": ["hugging"]}
    play = table("spaceships-tactical", *ships, grid=grid, options=options, save=save, **keys)
    return play.edit("Ace", crew__0__skills__piloting=3)


def one_turn(play):
    play.go("Gnat", {"hug": {"host": "Hulk", "at": (0, 0.3)}}).gunnery()
    return play.battle


@every_map
def test_undo_redo_reload_and_playing_again_give_exactly_the_same_positions(grid, tmp_path):
    steady = pile_up(grid)
    turns = [one_turn(steady) for _ in range(3)]
    assert len(turns[0].pieces) >= 12 and turns[2].huggers and turns[1].pieces != turns[2].pieces
    assert steady.told("phys.solids") and steady.told("phys.ship-collision")

    twin = pile_up(grid, tmp_path / "twin.coruscate")
    for expected in turns:
        assert one_turn(twin) == expected
        twin.session.history.store.close()
        twin.session = open_session(None, SaveFile.open(tmp_path / "twin.coruscate"))
        assert twin.battle == expected
    twin.session.history.store.close()

    while steady.battle.turn > 1:
        steady.session.undo()
    assert not steady.battle.pieces
    while steady.session.history.redo_to is not None:
        steady.session.redo()
    assert steady.battle == turns[-1]
    while steady.battle != turns[0]:
        steady.session.undo()
    assert [one_turn(steady) for _ in range(2)] == turns[1:]


def test_bodies_stay_capped_over_500_turns_of_destruction():
    """Every fiftieth turn a whole fleet goes up, and in the others one ship."""
    fleet = [red(f"R{n}", (n % 7 * 4, n // 7 * 4), "line") for n in range(40)]
    battle = scenario(blue(at=(-9, 0)), *fleet, fields=[rock((2, 2))])
    table = Table(battle, referee_for(battle, attended=False).rules)
    dice, pieces, fields = random.Random(0), [], []
    for turn in range(1, 501):
        table.update(turn=turn)
        for number in dice.sample(range(40), 1 if turn % 50 else 40):
            # Under a new id each time, so that no wreck takes an older one's place.
            ship = battle.ships[f"R{number}"].but(id=f"{turn}/{number}")
            table.update(ships={**battle.ships, ship.id: ship})
            play_explosion(table, ship.id, True)
        pieces.append(len(table.battle.pieces))
        fields.append(len(table.battle.fields))
        drift_fields(table)
    # A wreck lasts for its own turn and three more, and one of this size is six pieces.
    assert (max(pieces), max(fields), pieces[-2], fields[-2]) == (200, 1 + 40 + 3, 4 * 6, 1 + 4)
