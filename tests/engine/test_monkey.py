"""Random people at a real session must never reach a fault or a dead end."""

import random
from functools import partial

import pytest

from game.engine import edits
from game.engine.answers import play_on
from game.engine.asks import Refused, RollAsk
from game.engine.battle import Field
from game.engine.orders import commit, draft
from game.engine.views import side_view
from game.files.saves import SaveFile
from game.rules.common import story
from tests.rules.psi_wars.duels import fleet
from tests.rules.spaceships import fights
from tests.tables import blue, every_option, hero, open_session, red, scenario, ship


def melee(dice):
    guns = [{"firepower": "heavy", "range": "long"}, {"firepower": "light", "beam": "needle"}]
    return scenario(
        blue(crew=hero(traits=["luck"]), count=2),
        blue("Cutter", (0, 2), "cutter", crew=[*hero("Lee"), {"name": "Zed", "major": False}], screens=[10]),
        blue("Flag", (-2, 1), "line", weapons=guns, screens=[10, 30]),
        red(count=3),
        red("Raider", (3, 1), "line", weapons=guns, screens=[10], withheld=True),
        red("Ghost", (1, 3), "cutter", hidden=True),
        ship("Fort", "Green", (1, -3), dice.choice(["fortress", "planet"]), seat="bot"),
        fields=[{"at": [1, 1], "drift": [0, dice.randrange(2)]}],
        universe=dice.choice(["plain", "lensman"]),
        map={"kind": dice.choice(["hex", "free"])},
        dice=dice.choice(["real", "app"]),
        seed=dice.randrange(1000),
    )


def psi_melee(dice):
    keys = fleet(dice.choice(["hex", "free"]))
    return scenario(
        *keys.pop("ships"),
        ship("Pirate", "Green", (1, -3), "corvette", gun=None, weapons=[{}], seat="bot"),
        rules="psi-wars",
        dice=dice.choice(["real", "app"]),
        seed=dice.randrange(1000),
        **keys,
    )


def spaceships_melee(dice, *, tactical):
    keys = fights.fleet(dice.choice(["hex", "free"]), tactical=tactical)
    pirate = fights.craft("Pirate", "Green", (1, -3), [fights.launcher()], seat="bot")
    return scenario(
        *keys.pop("ships"), pirate, dice=dice.choice(["real", "app"]), seed=dice.randrange(1000), **keys
    )


MELEES = {
    "socs": melee,
    "psi-wars": psi_melee,
    "spaceships": partial(spaceships_melee, tactical=False),
    "spaceships-tactical": partial(spaceships_melee, tactical=True),
}
# The edits that tie one ship to another, or that only one rule set has.
EDITS = {
    "socs": lambda other: [
        {"quarry": other.id, "position": 2},
        {"quarry": other.id, "position": 1},
        {"locks": [other.id]},
    ],
    "psi-wars": lambda other: [
        {"opponent": other.id},
        {"advantage": {other.id: 2}},
        {"move": other.move},
        {"injury": other.hp},
    ],
    "spaceships": lambda other: [
        {"approach": {"target": other.id, "course": "rendezvous"}},
        {"approach": {"target": other.id, "course": "collision course", "engaged": True}},
        {"doomed": 1},
        {"injury": other.hp},
    ],
    "spaceships-tactical": lambda other: [
        {"vector": other.vector, "at": other.at},
        {"doomed": 1},
        {"injury": other.hp},
    ],
}


class Monkey:
    def __init__(self, seed, rules="socs"):
        self.dice = random.Random(seed)
        self.session = open_session(MELEES[rules](self.dice), SaveFile.create(None))
        self.rules = self.session.referee.rules

    def act(self):
        session = self.session
        if not session.waiting:
            session.paused = False
            before = session.battle
            session.advance(lambda battle: self.dice.random() < 0.9)
            assert session.battle is not before or session.waiting
        else:
            self.dice.choices([self.play, self.edit, self.bend, self.undo], [30, 5, 2, 1])[0]()
        assert not session.waiting.fault

    def play(self):
        session, dice = self.session, self.dice
        if session.waiting.asks:
            asks = dice.sample(session.waiting.asks, dice.randint(1, len(session.waiting.asks)))
            totals = [None, 3, 18, *range(4, 13)]
            session.answer(
                {
                    a.id: dice.choice(totals) if isinstance(a, RollAsk) else dice.choice(a.choices).value
                    for a in asks
                }
            )
        elif side := session.waiting.side:
            self.order(side)
            if dice.random() < 0.6:
                session.do(commit.later(side), lambda battle: dice.random() < 0.95)
        else:
            session.do(play_on.later())

    def order(self, side):
        view = side_view(self.session.battle, side)
        own = self.dice.choice([one for one in view.taking_orders if one.side == side])
        foes = [one for one in view.ships.values() if one.in_sight and not view.allied(side, one.side)]
        foe = self.dice.choice(
            [one for one in foes if getattr(one, "quarry", None) == own.id] or foes or [None]
        )
        legal = [one for one in every_option(self.rules.options(view, own, foe)) if not one.illegal]
        option = self.dice.choice(
            [one for one in legal if "surrender" not in one.key or self.dice.random() < 0.1]
        )
        order = option.order.but(by_hand=True, **({"text": "Stunt"} if option.blanks else {}))
        self.session.do(draft.later({own.id: order.model_dump(mode="json")}))

    def edit(self):
        battle, dice = self.session.battle, self.dice
        one, other = (battle.ships[id] for id in dice.choices(list(battle.ships), k=2))
        figure = dice.choice(
            [figure for figure in self.rules.figures(battle, one) if figure.kind == "choice"]
        )
        changes = [
            {"hidden": not one.hidden},
            {"side": other.side},
            {
                "condition": dice.choice(
                    ["working", "working", "disabled", "removed", "destroyed", "withdrawn"]
                )
            },
            *EDITS[battle.rules](other),
            {figure.path: dice.choice(figure.choices)[0]},
        ]
        actions = [
            *(edits.edit_ships.later([one.id], change) for change in changes),
            edits.place.later({one.id: (dice.randint(-4, 4), dice.randint(-4, 4))}),
            edits.set_modifiers.later(one.id, [("Whim", dice.randint(-12, 4))]),
            edits.set_field.later(
                "field 1", dice.choice([None, Field(id="field 1", name="rocks", spots=(one.at,))])
            ),
            edits.lend_to_bot.later([one.id]),
            edits.add_ships.later([one.model_dump(mode="json")]),
            story.play_explosion.later(one.id, True),
            story.shift_screen.later(one.id, 1),
            story.roll_skill.later(one.id, 12),
            *(
                tool.action(one.id if tool.on == "ship" else one.at, dict(tool.start))
                for tool in self.rules.gm_tools(self.session.battle)
            ),
        ]
        self.attempt(self.session.do, dice.choice(actions))

    def bend(self):
        session = self.session
        if recent := [event.rolled for event in session.history.events() if session.can_bend(event)]:
            how = self.dice.choice(["reroll", "force", "modifier", "luck"])
            self.attempt(session.bend, self.dice.choice(recent), how, self.dice.choice([3, 10, 18]))

    def undo(self):
        session = self.session
        before, steps = session.battle, 0
        while session.history.undo_to is not None and steps < self.dice.randint(1, 4):
            session.undo()
            steps += 1
        if self.dice.random() < 0.5:
            for _ in range(steps):
                session.redo()
            assert steps == 0 or session.battle == before

    def look(self):
        """All that the interface would draw for a side names only ships that the side can see."""
        view = side_view(self.session.battle, self.dice.choice(list(self.session.battle.sides)))
        assert all(
            self.rules.describe(view, view.ships[id], one) is not None for id, one in view.orders.items()
        )
        unseen = self.session.battle.ships.keys() - view.ships.keys()
        # A crew's or a squadron's name may be that of a ship.
        relations = [dict(one, crew=(), squadron="", name="") for one in view.ships.values()]
        assert not any(repr(id) in repr(relations) for id in unseen)
        assert all(self.rules.card(view, one) is not None for one in view.ships.values())
        assert all(
            getattr(mark, "target", None) in (None, *view.ships)
            for selected in (None, *view.ships.values())
            for mark in self.rules.marks(view, selected, None)
        )

    @staticmethod
    def attempt(action, *args):
        try:
            action(*args)
        except Refused as refusal:
            assert "That failed" not in str(refusal)


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("rules", MELEES)
def test_a_monkey_reaches_no_fault_and_no_dead_end(rules, seed):
    monkey = Monkey(seed, rules)
    for _ in range(150):
        monkey.act()
        monkey.look()
    history = monkey.session.history
    assert history.store.battle(history.cursor) == history.battle
