"""What holds under every rule set. One joins by having a scenario in maps/ or in OWN."""

import random
import tomllib
from collections import Counter
from functools import cache
from itertools import product

import icepool
import pytest

from game.bots import BOTS
from game.engine.answers import end_free_play
from game.engine.asks import RollAsk
from game.engine.dice import Check
from game.engine.odds import chance, outcomes
from game.engine.orders import AWAIT_ORDERS, commit, draft
from game.engine.referee import Referee
from game.engine.ship import Seat
from game.engine.views import events_for, side_view
from game.files.saves import SaveFile
from game.files.scenarios import build_scenario, bundled_paths
from game.rules import RULE_SETS
from tests.rules.cinematic.scenes import mix, pageant
from tests.rules.psi_wars.duels import fleet
from tests.rules.spaceships import fights
from tests.tables import blue, bot_play, every_option, hero, open_session, red, ship

BEAMS = [{"firepower": 2000, "count": 2}, {"firepower": 600, "beam": "needle"}]
OWN = {
    "mirror": {"ships": [blue(at=(-4, 0), count=4), red(at=(4, 0), count=4)]},
    "rocks": {
        "map": {"kind": "free"},
        "fields": [{"at": [2, 0], "radius": 2, "density": "dense", "drift": [0.2, 0.1]}],
        "ships": [
            blue(crew=hero(), piloting=15, mr=1),
            blue("Tender", (-2, 1), "cutter", gun="heavy"),
            red(at=(5, 0), count=2, withheld=True),
            ship("Pirate", "Green", (3, 4), "cutter", hidden=True),
        ],
    },
    "lensmen": {
        "universe": "lensman",
        "map": {"hexes": "flat"},
        "ships": [
            blue(kind="line", weapons=BEAMS, screens=[10, 30], crew=hero()),
            red(at=(5, 0), kind="line", count=2, weapons=BEAMS, screens=[30]),
        ],
    },
    "psi hexes": {"rules": "psi-wars", **fleet("hex")},
    "psi free space": {"rules": "psi-wars", **fleet("free")},
    "basic spaceships": fights.fleet("hex", tactical=False),
    "tactical hexes": fights.fleet("hex", tactical=True),
    "tactical free space": fights.fleet("free", tactical=True),
    "basic, all cinematic": pageant("hex", tactical=False),
    "tactical, all cinematic": pageant("hex", tactical=True),
    "basic, some cinematic": pageant("free", tactical=False, options=mix(1, tactical=False)),
    "tactical, some cinematic": pageant("free", tactical=True, options=mix(2, tactical=True)),
    "no rules": {"rules": "none", "ships": [blue(screens=[10]), red(), red("Ghost", (4, 4), hidden=True)]},
}
SCENARIOS = {
    **{name: tomllib.loads(path.read_text("utf-8")) for name, path in bundled_paths().items()},
    **OWN,
}

every_scenario = pytest.mark.parametrize("name", SCENARIOS)


@cache
def opening(name, seed=1):
    return build_scenario(SCENARIOS[name]).battle.but(seed=seed)


@cache
def played(name, seed=1):
    """A whole bot battle: its states, its events, and each order with the view that it was given on."""
    rules, given = RULE_SETS[opening(name).rules], []

    def bot(view, ships):
        orders = BOTS[view.rules](view, ships)
        assert set(orders) == set(ships)
        given.extend((view, id, order) for id, order in orders.items())
        return orders

    _, beats, waiting = Referee(rules, bot, attended=False).advance(opening(name, seed))
    assert waiting.over, waiting.fault
    return [beat.battle for beat in beats], [event for beat in beats for event in beat.events], given


def some(items, count):
    return random.Random(0).sample(items, min(count, len(items)))


def with_people(battle):
    return battle.but(
        sides={name: s.but(seat=Seat(by="player", dice="real")) for name, s in battle.sides.items()}
    )


def take_one_action(session, dice):
    """Accept the suggested orders or ruling, or type one roll."""
    session.settle()
    if asks := session.waiting.asks:
        ask = dice.choice(asks)
        total = sum(dice.randint(1, 6) for _ in range(3))
        session.answer({ask.id: total if isinstance(ask, RollAsk) else ask.suggestion})
    elif session.waiting.side:
        session.do(commit.later(session.waiting.side))
    elif session.waiting.free_play:
        session.do(end_free_play.later())
    session.settle()
    assert not session.waiting.fault


def test_every_rule_set_has_a_scenario():
    assert {opening(name).rules for name in SCENARIOS} == set(RULE_SETS)


@every_scenario
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_bot_battles_end_and_every_bot_order_is_legal(name, seed):
    states, events, given = played(name, seed)
    rules = RULE_SETS[states[0].rules]
    assert (states[-1].verdict is not None, events[-1].type) == (True, "end")
    assert bool(given) == bool(rules.phases)
    assert [
        problem for view, id, order in given if (problem := rules.problem(view, view.ships[id], order))
    ] == []
    assert all(event.rule for event in events if event.type != "turn")


@every_scenario
def test_saving_and_reloading_after_every_answer_changes_nothing(name, tmp_path):
    path, battle = tmp_path / "twin.coruscate", with_people(opening(name))
    steady, twin = open_session(battle), open_session(battle, SaveFile.create(path))
    for number in range(60):
        for session in (steady, twin):
            take_one_action(session, random.Random(number))
        twin.history.store.close()
        twin = open_session(None, SaveFile.open(path))
        assert (twin.battle, twin.waiting) == (steady.battle, steady.waiting)
    assert list(twin.history.events()) == list(steady.history.events())
    twin.history.store.close()


@every_scenario
def test_undo_then_redo_restores_the_state(name):
    session, dice = open_session(with_people(opening(name))), random.Random(2)
    session.settle()
    while not session.waiting.over and session.history.cursor < 60:
        before = (session.battle, session.waiting)
        take_one_action(session, dice)
        after = (session.battle, session.waiting)
        session.undo()
        assert (session.battle, session.waiting) == before
        session.redo()
        assert (session.battle, session.waiting) == after


@cache
def icepool_odds(target):
    def read(total):
        if total <= 4 or (total == 5 and target >= 15) or (total == 6 and target >= 16):
            return "critical success"
        if total == 18 or (total == 17 and target <= 15) or total >= target + 10:
            return "critical failure"
        return "success" if total <= target and total < 17 else "failure"

    die = (3 @ icepool.d6).map(read)
    return {outcome: float(die.probability(outcome)) for outcome in die.outcomes()}


def test_the_odds_of_one_roll_agree_with_icepool():
    for target, by_margin in product(range(-9, 30), (False, True)):
        check = Check("", "", "", "", "", "", target, (), by_margin)
        assert outcomes(check) == pytest.approx(icepool_odds(target))


@every_scenario
def test_the_odds_of_every_option_sum_to_1_and_its_checks_agree_with_icepool(name):
    rules, shown = RULE_SETS[opening(name).rules], 0
    for view, id, order in some(played(name)[2], 40):
        foe = view.ships.get(order.chief_foe)
        for option in every_option(rules.options(view, view.ships[id], foe)):
            assert option.illegal or option.blanks or not rules.problem(view, view.ships[id], option.order)
            if option.odds:
                shown += 1
                assert sum(p for _, p in option.odds) == pytest.approx(1)
            for check in option.checks:
                expected = icepool_odds(check.target)
                assert chance(check) == pytest.approx(
                    expected["critical success"] + expected.get("success", 0)
                )
    assert bool(shown) == bool(rules.phases)


@every_scenario
def test_a_view_depends_on_no_other_sides_sealed_order(name):
    rules = RULE_SETS[opening(name).rules]
    referee = Referee(rules, BOTS[rules.id], attended=True)
    ordering = [state for state in played(name)[0] if state.agenda[:1] == (AWAIT_ORDERS,)]
    assert bool(ordering) == bool(rules.phases)
    for state in some(ordering, 5):
        battle, _, waiting = referee.advance(with_people(state), lambda battle: False)
        if waiting.side is None:
            continue
        view = side_view(battle, waiting.side)
        changed = {}
        for id, order in view.orders.items():
            options = rules.options(view, view.ships[id], view.ships.get(order.chief_foe))
            other = next((o.order for o in options[::-1] if not (o.illegal or o.chosen or o.variants)), order)
            changed[id] = other.but(by_hand=True).model_dump(mode="json")
        events, sealed = referee.act(
            referee.act(battle, draft.later(changed)).battle, commit.later(waiting.side)
        )
        assert sealed.orders != battle.orders and not events
        for side in battle.sides.keys() - {waiting.side}:
            assert side_view(sealed, side) == side_view(battle, side)


@every_scenario
def test_a_view_depends_on_no_hidden_ship(name):
    """Unarmed ships lurk in the thick of it: one of a hostile side, and one of a side of its own."""
    battle = opening(name)
    foe = next(
        one for one in battle.ships.values() if not battle.allied(one.side, battle.party) and not one.hidden
    )
    # Cargo can be a weapon.
    empty = {"cargo": 0} if battle.rules.startswith("spaceships") else {}
    lurkers = [
        {"name": f"A lurker {n}", "side": side, "at": list(foe.at), "hidden": True, **empty}
        for n, side in enumerate((foe.side, "Lurkers"))
    ]
    data = SCENARIOS[name]
    haunted = build_scenario({**data, "ships": [*lurkers, *data["ships"]]}).battle.but(seed=battle.seed)
    (end, events), (states, expected, _) = bot_play(haunted), played(name)
    assert side_view(end, battle.party) == side_view(states[-1], battle.party)
    assert events_for(events, end, battle.party) == events_for(expected, states[-1], battle.party)


@every_scenario
def test_the_order_in_which_ships_are_listed_changes_no_result(name):
    data = {**SCENARIOS[name], "party": opening(name).party}
    listed = data["ships"][::-1]
    end, events = bot_play(build_scenario({**data, "ships": listed}).battle.but(seed=1))
    states, expected, _ = played(name)
    assert (end, events) == (states[-1], expected)


@every_scenario
def test_the_order_of_simultaneous_steps_changes_no_result(name):
    rules = RULE_SETS[opening(name).rules]
    referee, battle, events = Referee(rules, BOTS[rules.id], attended=False), opening(name), []
    while not battle.verdict:
        batch = next((n for n, step in enumerate(battle.agenda) if not step.together), 0)
        battle = battle.but(agenda=(*battle.agenda[:batch][::-1], *battle.agenda[batch:]))
        battle, beats, waiting = referee.advance(battle, lambda battle: False)
        assert not waiting.fault
        events += [event.text for beat in beats for event in beat.events]
    states, expected, _ = played(name)
    assert (battle.ships, Counter(events)) == (states[-1].ships, Counter(event.text for event in expected))
