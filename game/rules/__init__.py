"""The rule sets, by the id that scenarios and saves use."""

from collections.abc import Mapping
from typing import Any

from game.engine.ruleset import RuleSet
from game.rules.open_table import OpenTable
from game.rules.psi_wars import PsiWars
from game.rules.socs import Socs
from game.rules.spaceships import cinematic as cinematic
from game.rules.spaceships.basic import Basic
from game.rules.spaceships.tactical import Tactical

RULE_SETS: Mapping[str, RuleSet[Any, Any]] = {
    rules.id: rules for rules in (Socs(), PsiWars(), Basic(), Tactical(), OpenTable())
}
