"""Random people at a battle whose cinematic options the GM keeps changing."""

import random

import pytest

from game.engine import edits
from game.engine.orders import draft
from game.engine.views import side_view
from game.files.saves import SaveFile
from tests.engine.test_monkey import Monkey
from tests.rules.cinematic.scenes import mix, pageant
from tests.tables import every_option, open_session, scenario


class Showman(Monkey):
    """It prefers a cinematic order to any other."""

    def __init__(self, seed, tactical):
        self.dice = dice = random.Random(seed)
        self.tactical = tactical
        options = mix(seed, tactical=tactical) if seed % 2 else "everything"
        keys = pageant(dice.choice(["hex", "free"]), tactical=tactical, options=options)
        battle = scenario(*keys.pop("ships"), dice=dice.choice(["real", "app"]), seed=seed, **keys)
        self.session = open_session(battle, SaveFile.create(None))
        self.rules = self.session.referee.rules

    def order(self, side):
        view = side_view(self.session.battle, side)
        own = self.dice.choice([one for one in view.taking_orders if one.side == side])
        foes = [one for one in view.ships.values() if one.in_sight and not view.allied(side, one.side)]
        feats = [
            option
            for foe in foes
            for option in every_option(self.rules.options(view, own, foe))
            if option.rule.startswith("cine.") and not option.illegal
        ]
        if not feats or self.dice.random() < 0.3:
            return super().order(side)
        order = self.dice.choice(feats).order.but(by_hand=True)
        return self.session.do(draft.later({own.id: order.model_dump(mode="json")}))

    def edit(self):
        if self.dice.random() < 0.85:
            return super().edit()
        options = self.dice.choice([["everything"], mix(self.dice.random(), tactical=self.tactical)])
        return self.session.do(edits.edit_battle.later({"settings.cinematic": options}))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("tactical", [False, True], ids=["basic", "tactical"])
def test_no_mix_of_options_reaches_a_fault_or_a_dead_end(tactical, seed):
    monkey = Showman(seed, tactical)
    for _ in range(120):
        monkey.act()
        monkey.look()
    history = monkey.session.history
    assert history.store.battle(history.cursor) == history.battle
