"""Tempers: when a ship leaves the fight, and what it risks until then."""

import pytest

from game.bots import BOTS, referee_for
from game.bots.advice import advice
from game.bots.morale import Morale
from game.engine.views import side_view
from game.files.scenarios import build_scenario
from tests.tables import bot_play, hero

TEMPERS = ("cautious", "steady", "reckless")
FIGHTERS = {"socs": "dart", "psi-wars": "linnet", "spaceships": "tercel", "spaceships-tactical": "tercel"}
MOVES = {"socs": "maneuver", "psi-wars": "move"}
OURS = pytest.mark.parametrize("rules", MOVES)


def remnant(rules, lost, their_lost=0, *, gap=6, temper="steady", mine=(), theirs=(), more=(), **keys):
    """Four against four, of which all but the first few are destroyed. “Blue 1” is at the origin."""
    design = FIGHTERS[rules]
    ships = [
        {"name": f"{side} {n + 1}", "side": side, "design": design, "at": [x, -n * (1 if x else -1)], **own}
        for side, x, own in (("Blue", 0, {"temper": temper, **dict(mine)}), ("Red", gap, dict(theirs)))
        for n in range(4)
    ]
    keys = {"sides": [{"name": name, "seat": "bot"} for name in ("Blue", "Red")], **keys}
    battle = build_scenario({"rules": rules, "ships": [*ships, *more], **keys}).battle
    dead = [f"{side} {4 - n}" for side, count in (("Blue", lost), ("Red", their_lost)) for n in range(count)]
    return battle.with_ships(*(battle.ships[id].but(condition="destroyed") for id in dead))


def beaten(battle, id="Blue 1"):
    view = side_view(battle, "Blue")
    return Morale(view, "Blue").beaten(view.ships[id])


def move(battle):
    return BOTS[battle.rules](side_view(battle.but(phase=MOVES[battle.rules]), "Blue"), ["Blue 1"])["Blue 1"]


@pytest.mark.parametrize("rules", FIGHTERS)
@pytest.mark.parametrize(
    ("lost", "their_lost", "leave"),
    [(1, 0, []), (2, 0, ["cautious"]), (2, 2, []), (3, 0, ["cautious", "steady"]), (3, 3, [])],
)
def test_a_side_is_beaten_by_losing_much_and_more_than_the_enemy(rules, lost, their_lost, leave):
    assert [one for one in TEMPERS if beaten(remnant(rules, lost, their_lost, temper=one))] == leave


def test_a_cripple_leaves_only_while_a_friend_can_carry_on():
    def leaves(injury, lost):
        battles = [remnant("psi-wars", lost, lost, temper=one) for one in TEMPERS]
        hurt = [b.with_ships(b.ships["Blue 1"].but(injury=injury)) for b in battles]
        even = [b.with_ships(b.ships["Red 1"].but(injury=injury)) for b in hurt]
        return [bool(beaten(battle)) for battle in even]

    assert leaves(40, 0) == [False, False, False]
    assert leaves(60, 0) == [True, False, False]
    assert leaves(80, 0) == [True, True, False]
    assert leaves(80, 3) == [False, False, False]


def test_old_hulks_and_bystanders_dishearten_nobody():
    hulk = {"design": "leviathan", "disabled": True, "at": [0, 9]}
    sides = [{"name": n, "seat": "bot"} for n in ("Blue", "Red")] + [
        {"name": "Dead", "allies": ["Blue", "Red"]}
    ]
    assert not beaten(remnant("socs", 0, temper="cautious", more=[{**hulk, "side": "Blue"}]))
    graveyard = [{**hulk, "side": "Dead", "count": 12}]
    assert not beaten(remnant("socs", 0, temper="cautious", more=graveyard, sides=sides))


def test_a_hidden_ship_counts_for_neither_side():
    assert beaten(remnant("socs", 3, more=[{"side": "Blue", "design": "leviathan", "hidden": True}]))
    lurkers = [{"side": "Red", "design": "leviathan", "at": [3, 3], "hidden": True}]
    assert not beaten(remnant("socs", 3, 3, more=lurkers))
    assert beaten(remnant("socs", 3, 3, more=[{**lurkers[0], "hidden": False}]))


def test_only_a_cautious_escort_deserts_its_charge():
    more = [{"name": "Barge", "side": "Blue", "design": "shuttle", "at": [-3, 0], "temper": "cautious"}]
    goals = [{"side": "Blue", "kind": "protect", "ships": "Barge", "turns": 9}]
    battles = [remnant("socs", 3, temper=one, more=more, goals=goals) for one in TEMPERS]
    assert [bool(beaten(battle)) for battle in battles] == [True, False, False]
    assert not beaten(battles[0], "Barge")


@pytest.mark.parametrize(("rules", "gap"), [("socs", 7), ("psi-wars", 12)])
def test_a_beaten_ship_gets_away_and_a_reckless_one_fights_on(rules, gap):
    end, _ = bot_play(remnant(rules, 3, gap=gap))
    assert (end.ships["Blue 1"].condition, end.verdict.winner) == ("withdrawn", "Red")
    reckless = remnant(rules, 3, gap=gap, temper="reckless")
    assert reckless.grid.distance(move(reckless).to, (gap, 0)) < gap


@pytest.mark.parametrize(("rules", "faster"), [("socs", 6), ("psi-wars", 900)])
def test_a_cornered_ship_fights_on_unless_it_is_cautious(rules, faster):
    steady, cautious = (move(remnant(rules, 3, temper=t, theirs={"move": faster})) for t in TEMPERS[1::-1])
    assert steady.foe
    assert steady.to[0] > 0
    assert cautious.maneuver == "surrender"


@OURS
@pytest.mark.parametrize("why", ["beaten", "unarmed", "escaping"])
def test_a_persons_ship_leaves_only_when_asked_or_with_nobody_at_the_table(rules, why):
    battle = remnant(
        rules,
        3,
        gap=30,
        mine={"weapons": []} if why == "unarmed" else {},
        goals=[{"side": "Blue", "kind": "escape"}] * (why == "escaping"),
        sides=[{"name": "Blue", "seat": "player"}, {"name": "Red"}],
    )
    waiting = referee_for(battle, attended=True).advance(battle).battle
    assert waiting.phase == MOVES[rules]
    assert waiting.orders["Blue 1"].maneuver != "withdraw"
    assert advice(side_view(waiting, "Blue"), ["Blue 1"])["Blue 1"].order.maneuver == "withdraw"
    assert bot_play(battle, 1)[0].ships["Blue 1"].condition == "withdrawn"


def test_a_bolder_pilot_tries_a_reversal_with_less_skill():
    def chased(temper, skill):
        battle = remnant("socs", 0, gap=-2, temper=temper, mine={"piloting": skill})
        return move(battle.with_ships(battle.ships["Red 1"].but(quarry="Blue 1", position=1)))

    def least_skill(temper):
        return next(skill for skill in range(3, 30) if chased(temper, skill).maneuver == "reversal")

    assert least_skill("reckless") < least_skill("steady") < least_skill("cautious")


def test_only_a_reckless_hero_drops_every_defense():
    def all_out(temper):
        battle = remnant("psi-wars", 0, temper=temper, theirs={"piloting": 20, "gunner": 3})
        crew = remnant("psi-wars", 0, mine={"crew": hero(gunner=9, piloting=6)}).ships["Blue 1"].crew
        return move(battle.with_ships(battle.ships["Blue 1"].but(crew=crew))).all_out

    assert [all_out(temper) for temper in TEMPERS] == ["no", "no", "attack"]
