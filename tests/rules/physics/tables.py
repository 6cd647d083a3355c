"""One way to set the same scene under each rule set."""

import pytest

from game.engine.views import events_for, side_view
from tests.rules.psi_wars import duels
from tests.rules.spaceships import fights
from tests.tables import Play, blue, red

RULES = ("socs", "psi-wars", "spaceships", "spaceships-tactical")
every_rule_set = pytest.mark.parametrize("rules", RULES)
every_map = pytest.mark.parametrize("grid", ["hex", "free"])
SHOT = duels.shot("Bandit")


def rock(at=(2, 0), **keys):
    return {"kind": "rock", "name": "the Rock", "at": list(at), "radius": 0, **keys}


def rubble(at=(2, 0), **keys):
    return {"name": "the Teeth", "at": list(at), "radius": 0, **keys}


def craft(rules, name, side, at, **figures):
    """A fighter with one gun. Blue's goes first."""
    if rules == "socs":
        return (blue if side == "Blue" else red)(name, at, **figures)
    kit = duels if rules == "psi-wars" else fights
    return (kit.ace if side == "Blue" else kit.bandit)(name=name, at=at, **figures)


def table(rules, *ships, grid="hex", **keys):
    keys["map"] = {"kind": grid}
    kind = dict(zip(RULES, (Play, duels.Duel, fights.Fight, fights.Tactics), strict=True))[rules]
    return kind(*ships, **keys)


def duel(rules, *others, gap=4, foe=None, **keys):
    pair = craft(rules, "Ace", "Blue", (0, 0)), craft(rules, "Bandit", "Red", (gap, 0), **(foe or {}))
    return table(rules, *pair, *others, **keys)


def rules_of(play):
    return play.session.referee.rules


def shot_problem(play, id="Ace", order=SHOT):
    rules, view = rules_of(play), side_view(play.battle, play[id].side)
    phase = next(phase for phase in rules.phases.values() if "shots" in phase.order.model_fields)
    return rules.problem(view, view.ships[id], phase.order.model_validate(order))


def aimed(play, id="Ace", order=SHOT):
    """The modifiers of one ship's attack, with nobody having moved."""
    if play.battle.rules == "socs":
        play.fire(**{id: order})
    elif play.battle.rules == "spaceships-tactical":
        play.gunnery(**{id: order})
    else:
        play.go(id).shoot(order)
    return fights.modifiers(play.check(id))


def seen_by(play, side):
    return events_for(play.events, play.battle, side)


def cues(play, show):
    return [event.cue for event in play.events if event.cue and event.cue.show == show]
