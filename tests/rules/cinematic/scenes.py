"""The base rules' small battles, with cinematic options on. Every die that the app rolls shows 1."""

import random

import pytest

from game.engine.edits import edit_battle
from game.engine.views import events_for, side_view
from game.rules.spaceships.switches import BASIC_ONLY, SWITCHES
from tests.rules.spaceships.fights import NO_DODGE, Fight, Tactics, ace, bandit, battery, fleet, screen

FIXED_DICE = pytest.mark.usefixtures("faces")
on_and_off = pytest.mark.parametrize("on", [True, False], ids=["on", "off"])
both_systems = pytest.mark.parametrize("system", ["basic", "tactical"])
RENDEZVOUS, COLLISION, VECTOR = "rendezvous", "collision course", "attack vector"


class _Cinematic:
    def relate(self, id, target, course, **more):
        return self.edit(id, approach={"target": target, "course": course, **more})

    def switch(self, *options):
        return self.do(edit_battle.later({"settings.cinematic": list(options)}))

    def option(self, id, key, foe="Bandit"):
        """The one whose key begins so, or None."""
        return next((one for one in self.options(id, foe) if one.key.startswith(key)), None)

    def take(self, id, key, foe="Bandit"):
        """At a ship's next turn, add an option to an order that does nothing else."""
        option = self.until(id).draft(id, {}).option(id, key, foe)
        assert option and not option.illegal, option
        return self.go(id, option.order.model_dump(mode="json"))

    def failing(self, id):
        """Fail whatever dodges a ship is asked for."""
        while any(ask.ship == id and "dodge" in ask.id for ask in self.asks):
            self.roll(**{id: NO_DODGE})
        return self

    def cues(self, kind):
        return [event.cue for event in self.events if event.cue and event.cue.show == kind]

    def calls(self):
        return [cue.text for cue in self.cues("callout")]

    def badges(self, id):
        return self[id].look().badges

    def known_to(self, side):
        """All that a side has read and can see."""
        seen = events_for(self.events, self.battle, side)
        return repr([(e.text, e.cue, e.facts) for e in seen]) + repr(side_view(self.battle, side).ships)


class Basic(_Cinematic, Fight):
    pass


class Tactical(_Cinematic, Tactics):
    pass


def scene(option, *ships, on=True, system="basic", options=None, **keys):
    """`option` is one rule id, or several."""
    ids = option.split() if on else []
    kind = Basic if system == "basic" else Tactical
    return kind(*ships, options={"cinematic": ids, **(options or {})}, **keys)


def mix(seed, *, tactical):
    """About half of the options that a system can use."""
    dice = random.Random(seed)
    return [id for id in SWITCHES if dice.random() < 0.5 and not (tactical and id in BASIC_ONLY)]


def pageant(grid, *, tactical, options="everything"):
    """The fleet of one of everything, and ships that give each option something to work on."""
    keys = fleet(grid, tactical=tactical)
    array, torch = (
        {"system": "sensor array", "type": "tactical"},
        {"system": "engine", "type": "fusion torch"},
    )
    driver = {"system": "engine", "type": "mass driver"}
    pilot = {"name": "Freda", "traits": ["3D Spatial Sense"], "techniques": {"aggressive": 2, "evasive": 3}}
    surge = battery(beam="x-ray laser", mount="turret")
    keys["ships"] += [
        ace(
            "cargo",
            "sail",
            array,
            "stardrive",
            name="Tramp",
            at=(5, 0),
            sm=8,
            rear=[torch, driver, "fuel tank"],
            fast_pass=3,
        ),
        ace(battery(), name="Midge", at=(5, 0), sm=4, thrust=10, crew=[pilot], piloting=18),
        bandit(
            surge,
            "antimatter reactor",
            name="Titan",
            at=(5, 0),
            sm=12,
            hp=60,
            central=[screen(6)],
            vector=[1, 0],
        ),
    ]
    keys["fields"].append({"at": [1, -3], "kind": "rock"})
    keys["options"] |= {"cinematic": options, "solid_hulls": True}
    return keys
