"""Actions that answer the battle, or bend one of its rolls."""

from typing import Literal

from game.engine.asks import Refused
from game.engine.battle import Battle, Tweak
from game.engine.orders import FREE_PLAY
from game.engine.ship import ShipId
from game.engine.steps import action
from game.engine.table import Table

Bend = Literal["reroll", "force", "modifier", "luck"]


@action
def answer(table: Table[Battle], answers: dict[str, int | str | None], always: list[str]) -> None:
    """Record totals and choices. None lets the app roll; `always` names rulings never to be asked again."""
    battle = table.battle
    table.update(answers={**battle.answers, **answers}, standing=tuple(sorted({*battle.standing, *always})))


@action
def bend_roll(table: Table[Battle], roll: str, ship: ShipId, who: str, how: Bend, value: int) -> None:
    tweak = table.battle.tweaks.get(roll, Tweak())
    name = table.battle.ships[ship].name
    if how == "luck":
        tweak = tweak.but(luck=True)
        table.change_crew(ship, who, luck_spent=True)
    elif how == "reroll":
        tweak = tweak.but(rerolls=tweak.rerolls + 1, forced=None)
        table.whisper(f"The GM has {name} roll again.", ship)
    elif how == "force":
        tweak = tweak.but(forced=value, luck=False)
        table.whisper(f"The GM makes {name}’s roll {value}.", ship)
    else:
        tweak = tweak.but(modifier=tweak.modifier + value)
        table.whisper(f"The GM adds {value:+} to {name}’s target.", ship)
    table.update(tweaks={**table.battle.tweaks, roll: tweak})


@action
def run_on(table: Table[Battle]) -> None:
    """Among the actions that a bent roll plays again, stands for play that nobody set off."""


@action
def skip_step(table: Table[Battle]) -> None:
    """Pass over a step that has failed."""
    table.whisper(f"The GM skips “{table.battle.agenda[0].name}”.")
    table.update(agenda=table.battle.agenda[1:])


@action
def end_free_play(table: Table[Battle]) -> None:
    if table.battle.agenda[:1] != (FREE_PLAY,):
        raise Refused("The turn ends when its orders have been carried out.")
    table.update(agenda=table.battle.agenda[1:])


@action
def play_on(table: Table[Battle]) -> None:
    """Take up a battle that has ended."""
    battle = table.battle
    if battle.verdict:
        table.update(verdict=None, played_past=(*battle.played_past, battle.verdict))
        table.whisper("The GM plays on.", rule="battle.end")
