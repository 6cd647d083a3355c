"""The forms for a battle's house rulings and optional rules."""

from collections.abc import Callable
from typing import Any

from game.engine.battle import Battle
from game.engine.edits import figure_at
from game.engine.ruleset import Figure, RuleSet
from game.ui.dialogs.switches import Switches
from game.ui.kit.desk import Desk
from game.ui.kit.form import Form, Values

_RULINGS = (
    Figure("Sparse field’s modifier", "settings.sparse"),
    Figure("Dense field’s", "settings.dense"),
    Figure("Packed field’s", "settings.packed"),
    Figure("Turns that a wreck lasts", "settings.wreck_turns"),
)


def rulings(desk: Desk, rules: RuleSet[Any, Any], battle: Battle, apply: Callable[[Values], object]) -> Form:
    """`apply` gets what has changed, by its path in the battle."""
    figures = [*rules.settings(battle), *_RULINGS]
    if battle.standing:
        choices = [(list(battle.standing), "Don’t ask"), ([], "Ask me again")]
        figures.insert(0, Figure("Rulings that you turned off", "standing", "choice", choices))
    values = {figure.path: figure_at(battle, figure.path) for figure in figures if figure.path}
    return Form(desk, "Rulings", figures, values, apply, changes_only=True)


def switches(
    desk: Desk, rules: RuleSet[Any, Any], battle: Battle, apply: Callable[[Values], object]
) -> Form | None:
    board = rules.switchboard(battle)
    return Switches(desk, board, battle, apply) if board else None
