"""Large space battles: the odds, the force to field, the losses, the phases and the background events."""

import pytest

from game.engine import edits
from game.engine.asks import Refused
from game.engine.battle import Verdict
from game.engine.views import events_for, side_view
from game.files.large_forces import Muster, enemy_force, first_skirmish, next_skirmish, ships_of
from game.files.saves import SaveFile
from game.rules.spaceships.cinematic import large_phases as phases
from game.rules.spaceships.large_fleets import LargeBattle, Outcome, Strength, enemy_share, odds, read_size
from tests.tables import Play, bot_play, open_session

RULE = "cine.large-battles"
BOTH = pytest.mark.parametrize("rules", ["spaceships", "spaceships-tactical"])


class Fight(Play):
    """200 against 430, with people in every seat."""

    def __init__(
        self, muster=None, rules="spaceships", measure="ships", sizes=(200, 430), save=None, planned=1
    ):
        large = LargeBattle(
            measure=measure, ours=sizes[0], theirs=sizes[1], enemy="Dominion", planned=planned
        )
        table = {"rules": rules, "preset": "Realistic", "dice": "app", "enemy": "gm"}
        battle = first_skirmish(large, "Union", muster or Muster({"tercel": 2}, {}, {"mayfly": 4}), table)
        self.session = open_session(battle, SaveFile.create(save))
        self.session.settle()

    @property
    def tools(self):
        return {tool.label: tool for tool in self.session.referee.rules.gm_tools(self.battle)}

    def use(self, label, at=None, **values):
        return self.do(self.tools[label].action(at, {**self.tools[label].start, **values}))

    def foes(self, condition, *numbers):
        for number in numbers:
            self.edit(f"Hostile Mayfly {number}", condition=condition)
        return self

    def go_on(self, **muster):
        return self.do(next_skirmish(self.battle, Muster(**{"enemies": {"wisp": 2}, **muster})))

    def finish_turn(self):
        turn = self.battle.turn
        while self.battle.turn == turn and not self.battle.verdict:
            self.say() if self.asks else self.seal()
        return self


def test_the_sources_fighters():
    """cine.large-battles"""
    fleets = Strength(200, 430)
    assert odds(fleets) == (1, 2)
    assert [enemy_share(fleets, 5, "ships", rounded=rounded) for rounded in (True, False)] == [10, 11]
    assert enemy_force(ships_of({"tercel": 5}), 10, "ships") == {"tercel": 7, "mayfly": 3}


def test_the_sources_tonnage():
    """cine.large-battles"""
    fleets, party = Strength(5e9, 7e9), ships_of({"lapwing": 1, "tercel": 2})
    assert (odds(fleets), phases.size_of(party, "tons")) == ((5, 7), 360)
    assert [enemy_share(fleets, 360, "tons", rounded=rounded) for rounded in (True, False)] == [500, 504]
    mixes = [enemy_force(party, 500, "tons", mix) for mix in (0, 1)]
    assert mixes[0] != mixes[1]
    assert [phases.size_of(ships_of(force), "tons") for force in mixes] == [500, 500]


def test_any_odds_give_an_armed_force_near_the_share():
    """cine.large-battles"""
    assert odds(Strength(430, 200)) == (2, 1)
    assert enemy_share(Strength(1000, 1), 5, "ships", rounded=True) == 1
    for design in ("mayfly", "wherry", "rookery", "suzerain"):
        for tons in (200, 7_777, 1_234_567, 59_000_000):
            ships = ships_of(enemy_force(ships_of({design: 1}), tons, "tons"))
            assert phases.size_of(ships, "tons") == pytest.approx(tons, rel=0.03)
            assert len(ships) <= 200
            assert all(ship.armed for ship in ships)
    with pytest.raises(Refused, match="at most 200 ships"):
        enemy_force(ships_of({"tercel": 1}), 10**9, "ships")


def test_sizes_are_read_as_people_type_them():
    """cine.large-battles"""
    for typed in (
        "7 billion",
        "Seven Billion tons",
        "7,000,000,000",
        "7 000 000 000",
        "7bn",
        "7e9",
        "7,000m",
    ):
        assert read_size(typed, "tons") == 7e9, typed
    assert [read_size(typed, "ships") for typed in (" 7,000 ", "1.1k", "two hundred ships")] == [
        7000,
        1100,
        200,
    ]


@pytest.mark.parametrize(
    ("why", "typed"),
    [
        ("at least 1", ("0", "-5", "−5", "0.2")),
        ("not a number", ("lots", "nan", "inf", "7,5", "7 bananas", "1.2.3", "7 tons", "²")),
        ("at most 1 billion", ("2 billion", "1e999", "9" * 500)),
        ("whole numbers", ("2.5",)),
        ("how many", ("", " ")),
    ],
)
def test_bad_sizes_are_explained(why, typed):
    """cine.large-battles"""
    for one in typed:
        with pytest.raises(Refused, match=why):
            read_size(one, "ships")


def test_the_sources_victory_costs_half_the_enemy_and_a_few_friends():
    """cine.large-battles"""
    fight = Fight().edit("Tercel 1", injury=4).foes("destroyed", 1, 2).foes("withdrawn", 3, 4).finish_turn()
    assert phases.remaining(fight.battle) == (190, 215)
    assert phases.standing(fight.battle) == "Victory for Union"


def test_a_battle_planned_in_phases_is_not_ended_by_one_skirmish():
    """cine.large-battles"""
    fight = Fight(planned=2).foes("destroyed", 1, 2, 3, 4).finish_turn()
    assert phases.remaining(fight.battle) == (200, 215)
    assert phases.standing(fight.battle) == "The tide is with Union"
    fight.go_on(enemies={"mayfly": 2}).foes("destroyed", 5, 6)
    assert phases.remaining(fight.battle) == (200, 0)


def test_by_tonnage_a_big_ship_is_a_big_loss():
    """cine.large-battles"""
    fight = Fight(Muster({"lapwing": 1, "tercel": 2}, {}, {"marlin": 5}), measure="tons", sizes=(6e9, 7e9))
    assert phases.remaining(fight.edit("Lapwing", condition="disabled").battle) == (1e9, 7e9)


def test_the_gm_can_lose_the_battle_for_a_party_that_won():
    """cine.large-battles"""
    fight = Fight().foes("destroyed", 1, 2, 3, 4).finish_turn()
    assert phases.standing(fight.battle) == "Victory for Union"
    with pytest.raises(Refused, match="nothing left"):
        fight.go_on()
    fight.do(phases.overrule_phase.later(0, Outcome(ours=0.9, theirs=0.1, winner="theirs", decisive=True)))
    assert (phases.remaining(fight.battle), phases.standing(fight.battle)) == (
        (20, 387),
        "Victory for Dominion",
    )
    assert side_view(fight.battle, "Union").large is None
    fight.do(phases.announce_standing.later())
    heard = [event.text for event in events_for(fight.told(RULE), fight.battle, "Union")]
    assert heard == ["Victory for Dominion. Losses so far: Union 180 ships, Dominion 43 ships."]
    assert phases.remaining(fight.do(phases.overrule_phase.later(0, None)).battle) == (200, 0)


@BOTH
def test_the_next_phase_carries_damage_on_and_is_saved_and_undone(rules, tmp_path):
    """cine.large-battles"""
    fight = Fight(Muster({"marlin": 3}, {}, {"mayfly": 4}), rules, save=tmp_path / "war.sqlite")
    fight.edit(
        "Marlin 1", injury=15, systems__0__state="disabled", batteries__0__ammo=1, condition="withdrawn"
    )
    first = fight.edit("Marlin 2", condition="destroyed").foes("destroyed", 1).battle
    assert phases.remaining(first) == (117, 322)
    second = fight.go_on(enemies={"mayfly": 2}).battle
    there = [ship.id for ship in second.ships.values() if ship.on_map]
    assert there == ["Hostile Mayfly 5", "Hostile Mayfly 6", "Marlin 1", "Marlin 3"]
    hurt = second.ships["Marlin 1"]
    assert (hurt.injury, hurt.systems[0].state, hurt.batteries[0].ammo) == (15, "disabled", 1)
    # Old damage is not charged to the fleet a second time.
    assert phases.remaining(second) == (117, 322)
    assert phases.remaining(fight.foes("destroyed", 5).battle) == (117, 161)
    last = fight.battle
    fight.session.history.store.close()
    session = open_session(None, SaveFile.open(tmp_path / "war.sqlite"))
    assert session.battle == last
    session.undo()
    session.undo()
    assert session.battle == first
    session.history.store.close()
    rollers = {event.ship for event in bot_play(second, second.turn)[1] if event.rolled}
    assert {"Marlin 3"} <= rollers <= {*there}


@pytest.mark.parametrize(
    ("blow", "prize", "winner"),
    [
        ("flagship", "Dominion flagship", "Union"),
        ("target", "Dominion supply ship", "Union"),
        ("defend", "Union flagship", "Dominion"),
    ],
)
def test_a_decisive_blow_settles_the_battle(blow, prize, winner):
    """cine.large-battles"""
    fight = Fight(planned=3).go_on(blow=blow, prize="wherry")
    assert phases.standing(fight.battle) == "Still in the balance"
    fight.edit(prize, condition="destroyed").finish_turn()
    assert fight.battle.verdict.winner == winner
    assert (phases.standing(fight.battle), phases.remaining(fight.battle)) == (
        f"Victory for {winner}",
        (200, 430),
    )


def test_a_flagship_is_defended_for_ten_turns_of_its_own_phase():
    """cine.large-battles"""
    fight = Fight(planned=3).go_on(blow="defend", prize="wherry")
    assert (fight.battle.turn, fight.battle.goals[0].turns) == (2, 11)
    held = fight.battle.but(verdict=Verdict(winner="Union", reason=""))
    assert phases.standing(held) == "Victory for Union"


def test_commandos_must_land_rather_than_shoot():
    """cine.large-battles"""
    muster = Muster({"tercel": 1}, {}, {"mayfly": 1}, "commandos", "lapwing")
    shelled = Fight(muster).edit("Dominion port", condition="destroyed").finish_turn()
    assert (shelled.battle.verdict, phases.standing(shelled.battle)) == (None, "Still in the balance")
    fight = Fight(muster, "spaceships-tactical")
    fight.edit("Tercel", at=list(fight["Dominion port"].at)).finish_turn()
    assert fight.told(RULE)[0].text == "Tercel lands commandos, who seize Dominion port."
    assert (fight.battle.verdict.winner, phases.standing(fight.battle)) == ("Union", "Victory for Union")


@BOTH
def test_a_crippled_ally_arrives_pursued(rules):
    """cine.large-battles"""
    fight = Fight(rules=rules).edit("Hostile Mayfly 1", injury=3)
    before = phases.remaining(fight.battle)
    fight.use("A crippled ally, pursued", (0, -9), pursuers=2)
    ally, hunter = fight["Straggler"], fight["Pursuer 2"]
    assert (ally.side, ally.injury, ally.armed, ally.majors) == ("Union", 15, False, [])
    assert (hunter.side, hunter.injury, hunter.armed) == ("Dominion", 0, True)
    assert fight.battle.grid.distance(ally.at, hunter.at) <= 4
    assert rules != "spaceships" or hunter.approach.target == "Straggler"
    assert phases.remaining(fight.battle) == before
    assert bot_play(fight.battle, 2)[0].turn == 2
    with pytest.raises(Refused, match="Pursuers"):
        fight.use("A crippled ally, pursued", (0, 0), pursuers=0)


def test_survivors_are_rescued_by_an_order_that_is_offered():
    """cine.large-battles"""
    fight = Fight(Muster({"tercel": 1}, {}, {"mayfly": 1})).use(
        "Survivors calling for rescue", (0, 4), survivors=9
    )
    assert fight.finish_turn()["Lifeboat"].on_map
    while fight.session.waiting.side != "Union":
        fight.seal()
    (meet,) = [one for one in fight.options("Tercel") if one.order.foe == "Lifeboat" and not one.illegal]
    fight.seal(Tercel=meet.order.model_dump(mode="json")).finish_turn()
    assert fight.told(RULE)[-1].text == "Tercel picks up 9 from Lifeboat."
    assert not fight["Lifeboat"].on_map


def test_news_follows_the_fight_and_reaches_the_players():
    """cine.large-battles"""
    tool, fight = "News or orders from the fleet", Fight()
    fight.foes("destroyed", 1, 2).use(tool).use(tool, tone="Panicked orders", words="Run!")
    news, orders = events_for(fight.told(RULE), fight.battle, "Union")
    assert "buckling" in news.text
    assert (orders.cue.text, orders.cue.caption) == ("Orders from the flag", "Run!")


@BOTH
def test_with_the_option_off_there_are_no_events(rules):
    """cine.large-battles"""
    fight = Fight(rules=rules)
    on = {*fight.tools}
    fight.do(edits.edit_battle.later({"settings.cinematic": []}))
    assert len(on - {*fight.tools}) == 3
    assert {*fight.tools} <= {"Start a fast pass"}
