"""What several options need."""

from typing import TypeVar

from game.engine.dice import Check, Modifier
from game.engine.events import Cue
from game.engine.ruleset import Option
from game.engine.ship import Crew, ShipId
from game.rules.spaceships.attach import Situation
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import MINUTES, FlightOrder, SsBattle, SsTable
from game.rules.spaceships.crew import roll_for
from game.rules.spaceships.flight import flight_problem
from game.rules.spaceships.ship import Feat, SsShip
from game.rules.spaceships.tactical.battle import TacticalBattle

F = TypeVar("F", int, float, str)


def is_allowed(battle: SsBattle, ship: SsShip) -> bool:
    """The piloting feats can be kept for major characters."""
    return ship.pilot.major or not battle.settings.feats_for_majors


def has_players(battle: SsBattle, ship: SsShip) -> bool:
    """Those who wait in its hangar are aboard it too."""
    return any(
        battle.seat(one, person).by == "player" or (person.major and one.side == battle.party)
        for one in (ship, *battle.hangar_of(ship))
        for person in one.crew
        if person.fate == "aboard" and person.named
    )


def noted(ship: SsShip | FlightOrder, name: str, otherwise: F) -> F:
    return type(otherwise)(ship.feats.get(name, otherwise))


def note(table: SsTable, id: ShipId, name: str, value: Feat | None) -> None:
    """Keep something about a ship; None forgets it."""
    feats = table.battle.ships[id].feats
    if feats.get(name) != value:
        kept = {key: one for key, one in feats.items() if key != name}
        table.change(id, feats=kept if value is None else {**kept, name: value})


def tell_aloud(table: SsTable, rule: str, text: str, id: ShipId, cue: Cue, **facts: int) -> None:
    """Log something amid a volley's hits, without its being folded away with them."""
    group, table.group = table.group, None
    table.tell(rule, text, id, cue=cue, facts=facts or None)
    table.group = group


def declaring(
    view: SsBattle, ship: SsShip, name: str, value: Feat, label: str, rule: str, help: str
) -> Option:
    """An option that adds a feat to the draft, or takes it back."""
    draft = view.flight_order(ship.id)
    chosen, others = draft.feats.get(name) == value, {k: v for k, v in draft.feats.items() if k != name}
    order = draft.but(feats=others if chosen else {**others, name: value})
    return Option(f"{name} {value}", label, order, rule, help, chosen, flight_problem(view, ship, order))


def at_zero_range(battle: SsBattle, ship: SsShip, other: SsShip) -> bool:
    if isinstance(battle, BasicBattle):
        return battle.band(ship, other) == 0
    return battle.rendezvoused(ship, other)


def in_one_small_hex(battle: SsBattle, ship: SsShip, other: SsShip) -> bool:
    small = isinstance(battle, TacticalBattle) and battle.settings.hex_miles == 10
    return small and battle.grid.within(ship.at, other.at, 0.5)


def seconds_a_turn(battle: SsBattle) -> int:
    return round(MINUTES[battle.settings.turn_length] * 60)


def spacer_check(battle: SsBattle, ship: SsShip, rule: str, why: str, *modifiers: Modifier) -> Check:
    chief: Crew = max(
        (p for p in ship.crew if p.fate == "aboard"),
        key=lambda p: (p.skill("spacer"), "engineer" in p.stations),
        default=ship.pilot,
    )
    return roll_for(battle, Situation("task", ship, chief), why, rule, why, "spacer", *modifiers)


def replaced(check: Check, label: str, value: int) -> Check:
    return check._replace(modifiers=tuple(one for one in check.modifiers if one.label != label)).plus(
        value, label
    )
