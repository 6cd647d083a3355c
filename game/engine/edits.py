"""The GM's edits. Each is allowed at any moment, can be undone, and is logged for the GM alone."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from pydantic import JsonValue, ValidationError

from game.engine.asks import Refused
from game.engine.battle import Battle, Field
from game.engine.dice import Modifier
from game.engine.events import Callout
from game.engine.orders import forget_suggestions
from game.engine.reinforcements import due_in, set_reinforcements
from game.engine.ship import Seat, Ship, ShipId
from game.engine.steps import action
from game.engine.table import Table
from game.frozen import Frozen
from game.space.album import PREFIX
from game.space.grid import Spot
from game.typography import unused_name

F = TypeVar("F", bound=Frozen)

MOST_SHIPS = 2000


def escaped(name: str) -> str:
    """A name as one part of a dotted path, even if it holds a dot itself."""
    return name.replace(".", "\0")


def _parts(path: str) -> list[str]:
    return [part.replace("\0", ".") for part in path.split(".")]


def figure_at(model: object, path: str) -> Any:
    """The value at a dotted path, such as `weapons.0.accuracy`."""
    value: Any = model
    for part in _parts(path):
        if isinstance(value, tuple):
            value = value[int(part)]
        else:
            value = value.get(part) if isinstance(value, Mapping) else getattr(value, part)
    return value


def edited(model: F, changes: Mapping[str, JsonValue]) -> F:
    """A validated copy with new values at dotted paths. What they do not touch is shared."""
    roots = {path.split(".")[0] for path in changes}
    fields = model.model_dump(mode="json", include=roots)
    for path, value in changes.items():
        *parents, last = _parts(path)
        holder: Any = fields
        for part in parents:
            holder = holder[int(part)] if isinstance(holder, list) else holder[part]
        if value is None and parents and isinstance(figure_at(model, path.rpartition(".")[0]), Mapping):
            holder.pop(last, None)
        else:
            holder[int(last) if isinstance(holder, list) else last] = value
    try:
        checked = model.model_validate({**dict(model), **fields})
    except ValidationError as error:
        first = error.errors()[0]
        name = next(str(part) for part in reversed(first["loc"] or ("That",)) if isinstance(part, str))
        raise Refused(f"{name.replace('_', ' ').capitalize()}: {first['msg']}.") from error
    return model.but(**{root: getattr(checked, root) for root in roots})


def reveal(table: Table[Any], ship: ShipId) -> None:
    """Bring a ship out of hiding, as anything that it does to another does first (battle.hidden)."""
    if table.battle.ships[ship].hidden:
        table.change(ship, hidden=False)
        name = table.battle.ships[ship].name
        table.tell(
            "battle.hidden", f"{name} appears!", ship, cue=Callout(ship=ship, text="Contact!", tone="bad")
        )


@action
def place(table: Table[Battle], spots: dict[ShipId, Spot]) -> None:
    """Put ships somewhere. It is not a move, so it sets off no hazard (phys.sweep)."""
    ships = table.battle.ships
    table.put(*(ships[id].but(at=spot, came_from=None) for id, spot in spots.items()))
    table.whisper(f"The GM places {_names(table, list(spots))}.")
    forget_suggestions(table, list(spots))
    table.rules.placed(table, list(spots))


@action
def face(table: Table[Battle], ship: ShipId, facing: float) -> None:
    table.change(ship, facing=facing % 360)
    table.whisper(f"The GM turns {_names(table, [ship])}.", ship)


@action
def edit_ships(table: Table[Battle], ships: list[ShipId], changes: dict[str, JsonValue]) -> None:
    names = _names(table, ships)
    for id in ships:
        if changes.get("hidden") is False:
            reveal(table, id)
        ship = edited(table.battle.ships[id], changes)
        if ship.side not in table.battle.sides:
            raise Refused(f"There is no side called {ship.side}.")
        try:
            table.put(table.rules.mend(table.battle, ship))
        except ValueError as error:
            raise Refused(str(error)) from error
    table.whisper(f"The GM edits {names} ({_listed(changes)}).")
    edited_ships = table.battle.ships
    table.rules.part(table)
    if table.battle.ships != edited_ships:
        table.whisper("That ends the bonuses and holds between it and other ships. Undo brings them back.")
    forget_suggestions(table, ships if "side" in changes else ())


@action
def set_modifiers(table: Table[Battle], ship: ShipId, modifiers: list[tuple[str, int]]) -> None:
    table.change(ship, modifiers=tuple(Modifier(label, value, "gm") for label, value in modifiers))
    listed = ", ".join(f"{label} {value:+}" for label, value in modifiers) or "none"
    table.whisper(f"The GM’s modifiers on {_names(table, [ship])}: {listed}.", ship)
    forget_suggestions(table)


@action
def add_ships(table: Table[Battle], ships: list[dict[str, JsonValue]], turn: int = 0) -> None:
    """Bring on ships, now or in a later turn. A name that is taken gets the next number."""
    due = table.battle.reinforcements
    if len(table.battle.ships) + len(due) + len(ships) > MOST_SHIPS:
        raise Refused(f"A battle holds at most {MOST_SHIPS:,} ships.")
    taken = {name for ship in table.battle.ships.values() for name in (ship.id, ship.name)} | due.keys()
    added: list[Ship] = []
    for fields in ships:
        ship = table.rules.fresh(table.rules.ship_type.model_validate(fields))
        name = unused_name(ship.name, taken.__contains__)
        taken.add(name)
        added.append(ship.but(id=name, name=name))
    if turn > table.battle.turn:
        set_reinforcements(table, {ship.id: due_in(turn, ship) for ship in added})
        return
    table.put(*added)
    table.whisper(f"The GM adds {_names(table, [ship.id for ship in added])}.")
    forget_suggestions(table)


@action
def edit_battle(table: Table[Battle], changes: dict[str, JsonValue]) -> None:
    table.battle = edited(table.battle, changes)
    table.whisper(f"The GM changes the battle ({_listed(changes)}).")
    table.rules.part(table)
    forget_suggestions(table)


@action
def set_field(table: Table[Battle], id: str, field: Field | None) -> None:
    fields = {name: one for name, one in table.battle.fields.items() if name != id}
    table.update(fields={**fields, id: field} if field else fields)
    table.whisper(f"The GM adds {field.name}." if field else "The GM clears a field.", rule="phys.fields")
    forget_suggestions(table)


class Seating(Frozen):
    """Seats by side, by ship and by crew member. None hands one back to its ship or side."""

    sides: Mapping[str, Seat] = {}
    ships: Mapping[ShipId, Seat | None] = {}
    crew: Mapping[ShipId, Mapping[str, Seat | None]] = {}


@action
def take_seats(table: Table[Battle], seating: Seating) -> None:
    sides = table.battle.sides
    table.update(
        sides={name: side.but(seat=seating.sides.get(name, side.seat)) for name, side in sides.items()}
    )
    for id, seat in seating.ships.items():
        table.change(id, seat=seat)
    for id, seats in seating.crew.items():
        for name, seat in seats.items():
            table.change_crew(id, name, seat=seat)
    table.whisper("The GM changes the seats.")
    forget_suggestions(table)


@action
def lend_to_bot(table: Table[Battle], ships: list[ShipId]) -> None:
    """Let the bot have some ships until this turn ends."""
    table.put(*(table.battle.ships[id].but(bot_turn=table.battle.turn) for id in ships))
    table.whisper(f"The bot takes {_names(table, ships)} for this turn.")
    forget_suggestions(table, ships)


def _names(table: Table[Battle], ships: Sequence[ShipId]) -> str:
    if len(ships) > 3:
        return f"{len(ships)} ships"
    return ", ".join(table.battle.ships[id].name for id in ships)


def _listed(changes: Mapping[str, JsonValue]) -> str:
    def worded(value: JsonValue) -> str:
        if isinstance(value, str) and value.startswith(PREFIX):
            return "a picture"
        if isinstance(value, list) and len(value) > 4:
            return f"{len(value)} of them"
        if isinstance(value, list | dict):
            return (
                ", ".join(map(worded, value))
                if isinstance(value, list) and value
                else "changed"
                if value
                else "none"
            )
        return (
            {True: "yes", False: "no"}[value]
            if isinstance(value, bool)
            else "none"
            if value is None
            else str(value)
        )

    def name(path: str) -> str:
        return " ".join(
            str(int(part) + 1) if part.isdecimal() else part
            for part in _parts(path.removeprefix("settings."))
        ).replace("_", " ")

    return "; ".join(f"{name(path)}: {worded(value)}" for path, value in changes.items())
