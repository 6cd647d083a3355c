"""Figures that the GM can edit under any rule set."""

from game.engine.battle import Battle
from game.engine.ruleset import Figure, named
from game.engine.ship import Ship, skill_name
from game.rules.common.ending import foes_of

SOLID_HULLS = Figure("Ships whose paths cross can collide", "settings.solid_hulls", "switch")
BORROWED = (
    Figure("Fields give cover", "settings.cover", "switch"),
    Figure("Fighters can hug great ships", "settings.hugging", "switch"),
    SOLID_HULLS,
)


def foe_choices(battle: Battle, ship: Ship) -> list[tuple[object, str]]:
    return [(None, "nobody"), *((foe.id, foe.name) for foe in foes_of(battle, ship.side))]


def crew_figures(ship: Ship) -> list[Figure]:
    figures = []
    for index, person in enumerate(ship.crew):
        path = f"crew.{index}"
        figures += [
            Figure(person.name, "", "heading"),
            Figure("Major character", f"{path}.major", "switch"),
            *(Figure(skill_name(skill), f"{path}.skills.{skill}") for skill in person.skills),
            *(
                Figure(f"{kind.capitalize()} technique", f"{path}.techniques.{kind}.bonus")
                for kind in person.techniques
            ),
            Figure("Basic Speed", f"{path}.basic_speed"),
            Figure("Traits", f"{path}.traits", "list"),
            Figure("Is", f"{path}.fate", "choice", named("aboard", "escaped", "dead")),
        ]
    return figures
