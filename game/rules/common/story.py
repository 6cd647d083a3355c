"""The GM's story tools, which work under every rule set (battle.open-table)."""

from typing import Any, Literal

from game.engine.asks import Refused
from game.engine.battle import Battle
from game.engine.dice import Check, Roll, contest
from game.engine.edits import reveal
from game.engine.events import Beam, Callout, Explosion, Impact, Style
from game.engine.orders import forget_suggestions
from game.engine.ship import ShipId
from game.engine.steps import action
from game.engine.table import Table
from game.rules.common.damage_dice import DamageDice
from game.rules.common.initiative import call_initiative
from game.rules.common.rolls import burst_bonus, burst_hits, hits_dodged, holds_together
from game.rules.common.terrain import leave_wreck

RULE = "battle.open-table"


@action
def play_beam(
    table: Table[Battle],
    source: ShipId,
    target: ShipId,
    result: Literal["hit", "miss"],
    style: Style = "macro",
) -> None:
    reveal(table, source)
    reveal(table, target)
    ships = table.battle.ships
    verb = "hits" if result == "hit" else "misses"
    cue = Beam(source=source, target=target, result=result, style=style, shots=6 if style == "bolts" else 1)
    table.tell(RULE, f"{ships[source].name} {verb} {ships[target].name}.", source, cue=cue)
    if result == "hit" and not _is_screened(table.battle, target):
        table.tell(RULE, "", target, cue=Impact(ship=target, source=source))


@action
def shift_screen(table: Table[Battle], ship: ShipId, by: Literal[-1, 1]) -> None:
    before = table.battle.ships[ship]
    after = table.rules.shift_screen(table.battle, before, by)
    if after == before:
        raise Refused(f"{before.name} has no screen that can go {'up' if by > 0 else 'down'} a color.")
    table.put(after)
    table.whisper(f"The GM turns {before.name}’s screen {'up' if by > 0 else 'down'} a color.", ship, RULE)
    forget_suggestions(table)


def shifted(levels: tuple[int, ...], by: int, black: int) -> tuple[int, ...]:
    """Up heats the outermost live screen; down cools the innermost one that has any color."""
    movable = [index for index, level in enumerate(levels) if 0 <= level + by <= black]
    chosen = movable[:1] if by > 0 else movable[-1:]
    return tuple(level + by if index in chosen else level for index, level in enumerate(levels))


@action
def play_explosion(table: Table[Battle], ship: ShipId, fatal: bool) -> None:
    struck = table.battle.ships[ship]
    text = f"{struck.name} blows up." if fatal else f"An explosion rocks {struck.name}."
    table.tell(RULE, text, ship, cue=Explosion(ship=ship))
    if fatal:
        table.change(ship, condition="destroyed")
        leave_wreck(table, struck)
        table.rules.part(table)
        forget_suggestions(table)


@action
def roll_dice(table: Table[Battle], written: str) -> None:
    try:
        dice = DamageDice.parse(written)
    except ValueError as error:
        raise Refused(str(error)) from error
    faces = table.dice(_fresh_key(table), None, dice.dice)
    shown = f" ({' '.join(map(str, faces))})" if len(faces) <= 12 else ""
    table.tell("dice.damage", f"{dice} rolls {dice.total(faces):,}{shown}.")


@action
def roll_skill(table: Table[Battle], ship: ShipId, skill: int) -> None:
    roll = _check(table, ship, "dice.success", "rolls", skill)
    table.tell("dice.success", "", ship, cue=Callout(ship=ship, text=roll.outcome.capitalize()))


@action
def roll_contest(table: Table[Battle], ship: ShipId, skill: int, foe: ShipId, foe_skill: int) -> None:
    ships = table.battle.ships
    margin = contest(
        _check(table, ship, "dice.contest", "contests", skill),
        _check(table, foe, "dice.contest", "contests", foe_skill),
    )
    winner = ship if margin > 0 else foe
    text = f"{ships[winner].name} wins by {abs(margin)}." if margin else "The contest is a tie."
    table.tell("dice.contest", text, ship if ships[ship].hidden else foe)


@action
def roll_burst(
    table: Table[Battle], ship: ShipId, skill: int, shots: int, recoil: int, foe: ShipId, dodge: int
) -> None:
    """A burst at `foe`, who dodges unless `dodge` is 0."""
    if shots < 1 or recoil < 1:
        raise Refused("Shots and Rcl are at least 1.")
    reveal(table, ship)
    reveal(table, foe)
    attack = _check(table, ship, "dice.burst", f"fires {shots:,} shots", skill, burst_bonus(shots))
    hits = burst_hits(attack, shots, recoil)
    if hits and dodge and not attack.critical_success:
        hits -= hits_dodged(_check(table, foe, "dice.burst", "dodges", dodge, defense=True), hits)
    cue = Beam(source=ship, target=foe, style="bolts", shots=shots, result="hit" if hits else "miss")
    table.tell("dice.burst", f"{table.battle.ships[foe].name} takes {hits} of {shots:,}.", foe, cue=cue)


@action
def roll_survival(
    table: Table[Battle], ship: ShipId, health: int, full: int, before: int, after: int
) -> None:
    """The HT rolls for a ship whose hit points have fallen from `before` to `after`."""
    if full < 1:
        raise Refused("Full HP is at least 1.")
    holds = holds_together(table, table.battle.ships[ship], health, full, before, after, _fresh_key(table))
    name = table.battle.ships[ship].name
    table.tell(
        "dice.hit-points", f"At {after:,} HP, {name} {'holds together' if holds else 'breaks up'}.", ship
    )
    if not holds:
        play_explosion(table, ship, True)


@action
def roll_initiative(table: Table[Battle]) -> None:
    call_initiative(table, _fresh_key(table))


def _is_screened(battle: Battle, ship: ShipId) -> bool:
    return any(
        level is not None and level < len(battle.spectrum) - 1 for level in battle.ships[ship].look().screens
    )


def _fresh_key(table: Table[Any]) -> str:
    table.update(story_rolls=table.battle.story_rolls + 1)
    return f"story {table.battle.story_rolls}"


def _check(
    table: Table[Battle],
    ship: ShipId,
    rule: str,
    why: str,
    skill: int,
    bonus: int = 0,
    *,
    defense: bool = False,
) -> Roll:
    who = table.battle.ships[ship].at_station("pilot").name
    check = Check(_fresh_key(table), rule, ship, who, why, "Skill", skill).plus(bonus, "Burst")
    if not defense and not check.allowed:
        raise Refused(f"Nobody may try a roll at effective skill {check.target}; the least is 3.")
    return table.check(check)
