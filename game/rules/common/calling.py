"""The GM ends a battle that the rules would not: by a surrender, a parley or a foe let go (battle.end)."""

from game.engine.asks import Refused
from game.engine.battle import Battle, Verdict
from game.engine.steps import action
from game.engine.table import Table
from game.rules.common.ending import declare


@action
def call_battle(table: Table[Battle], winner: str | None) -> None:
    if table.battle.verdict or (winner is not None and winner not in table.battle.sides):
        raise Refused("The battle cannot be ended so.")
    declare(table, Verdict(winner=winner, reason="The GM ends the battle."))
