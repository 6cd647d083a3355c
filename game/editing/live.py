"""A battle that is under way, as the editor's tools change it. Each change is one of the GM's edits."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from game.editing.bench import Bench, Table, placed, refusing, shifted, typed
from game.editing.rewrites import with_keys
from game.engine import edits
from game.engine.asks import Refused
from game.engine.battle import Battle, Step
from game.engine.reinforcements import due_in, set_reinforcements
from game.engine.session import Session
from game.engine.ship import BOT, Seat, Ship, ShipId
from game.files.crews import seat_of
from game.files.entries import FieldEntry, GoalEntry, ScenarioEntry, SideEntry
from game.files.pictures import map_picture, picture_hull
from game.files.reading import validate
from game.files.scenarios import MOST_SIDES, field_of, goal_of, new_side
from game.space.grid import Spot

_STORY = ("name", "briefing", "notes", "party")
_USUAL: Mapping[str, Any] = {"hidden": False, "withheld": False, "temper": "steady", "notes": ""}


class Live(Bench):
    live = True

    def __init__(self, session: Session, path: Path) -> None:
        self.session, self.path = session, path
        # Undo stops here, so that the editor takes back nobody's move.
        self._start = session.history.cursor
        self._edited = False

    @property
    def battle(self) -> Battle:
        return self.session.battle

    @property
    def undo(self) -> Callable[[], object] | None:
        return self.session.undo if self.session.history.cursor > self._start else None

    @property
    def redo(self) -> Callable[[], object] | None:
        history = self.session.history
        return self.session.redo if history.redo_to is not None and self._edited else None

    def add_ships(self, table: Table) -> list[ShipId]:
        return self._bring(self.preview(table), table.get("arrives", 0))

    def copy_ships(self, ships: Sequence[ShipId], by: Spot) -> list[ShipId]:
        turn = min(self.arrives(id) or 0 for id in ships)
        return self._bring([self._moved(id, by) for id in ships], turn)

    def move_ships(self, ships: Sequence[ShipId], by: Spot) -> None:
        here, due = self._split(ships)
        if here:
            self.do(edits.place.later({id: self._moved(id, by).at for id in here}))
        self._change_due(due, lambda ship: self._moved(ship.id, by))

    def set_ships(self, ships: Sequence[ShipId], keys: Table) -> list[ShipId]:
        changes = {key: _USUAL.get(key) if value is None else value for key, value in keys.items()}
        turn = changes.pop("arrives", None)
        if changes.get("seat"):
            dice = self.whole.seat(self.whole.ships[ships[0]]).dice
            changes["seat"] = {"by": changes["seat"], "dice": dice}
        here, due = self._split(ships)
        if here and changes:
            self.do(edits.edit_ships.later(here, changes))
        self._change_due(due, lambda ship: edits.edited(ship, changes), turn)
        return list(ships)

    def remove_ships(self, ships: Sequence[ShipId]) -> None:
        here, due = self._split(ships)
        if here:
            self.do(edits.edit_ships.later(here, {"condition": "removed"}))
        if due:
            self.do(set_reinforcements.later(dict.fromkeys(due)))

    def set_picture(self, ships: Sequence[ShipId], picture: Path, nose: float) -> None:
        with refusing():
            self.set_ships(ships, {"hull": picture_hull(picture, nose)})

    def add_crew(self, ship: ShipId, person: Table) -> list[ShipId]:
        aboard = self.whole.ships[ship]
        new = self.preview({"side": aboard.side, "crew": [with_keys(person, {"stations": None})]})[0].crew[0]
        if any(one.name == new.name for one in aboard.crew):
            raise Refused(f"{new.name} is aboard already.")
        plain = next((one for one in aboard.crew if not one.named and one.fate == "aboard"), None)
        if plain is None:
            raise Refused(f"Every station of {aboard.name} is taken by somebody with a name.")
        crew = [new.but(stations=plain.stations) if one is plain else one for one in aboard.crew]
        changes: Table = {"crew": to_jsonable_python(crew)}
        if duties := getattr(aboard, "duties", None):
            changes["duties"] = {
                new.name if name == plain.name else name: own for name, own in duties.items()
            }
        return self.set_ships([ship], changes)

    def field(self, id: str) -> Table:
        field = self.battle.fields[id]
        kind = "planet" if field.planet else "debris" if field.kind == "cargo" else field.kind
        figures = field.model_dump(include={"name", "radius", "density", "size"})
        return placed({"kind": kind, **figures, "drift": typed(field.drift)}, field.spots)

    def set_field(self, id: str | None, table: Table | None) -> str | None:
        fields = self.battle.fields
        number = next(n for n in range(len(fields) + 1) if f"field {n + 1}" not in fields)
        with refusing():
            field = field_of(validate(FieldEntry, table), number) if table else None
        if id and field and table:
            # A wreck's field still fades when its time is up.
            old = fields[id]
            kind = old.kind if table.get("kind") == self.field(id)["kind"] else field.kind
            field = field.but(id=id, kind=kind, last_turn=old.last_turn, moved_turn=old.moved_turn)
        self.do(edits.set_field.later(id or f"field {number + 1}", field))
        return field.id if field else None

    def side(self, name: str) -> Table:
        side = self.battle.sides[name]
        looks = side.model_dump(mode="json", include={"name", "color", "badge", "allies"})
        return {**looks, "seat": side.seat.by, "dice": side.seat.dice}

    def set_side(self, name: str | None, table: Table | None) -> None:
        sides = self.battle.sides
        with refusing():
            entry = validate(SideEntry, table) if table else None
        if entry is None or name not in (None, entry.name):
            raise Refused("A side cannot be renamed or removed once the battle has begun.")
        if name is None and entry.name.casefold() in map(str.casefold, sides):
            raise Refused(f"There is a side called {entry.name} already.")
        if name is None and len(sides) >= MOST_SIDES:
            raise Refused(f"A battle has at most {MOST_SIDES} sides.")
        if stranger := next((ally for ally in entry.allies if ally not in sides), None):
            raise Refused(f"There is no side called {stranger}.")
        seat: Seat = seat_of(entry) or BOT
        old = sides.get(entry.name) or new_side(entry.name, len(sides), seat)
        side = old.but(
            color=entry.color or old.color, badge=entry.badge or old.badge, allies=entry.allies, seat=seat
        )
        self._edit({f"sides.{edits.escaped(side.name)}": side})

    def goal(self, number: int) -> Table:
        goal = self.battle.goals[number]
        table = goal.model_dump(mode="json", exclude_defaults=True)
        return with_keys(table, {"ships": [self.whole.ships[id].name for id in goal.ships] or None})

    def set_goal(self, number: int | None, table: Table | None) -> None:
        goals = list(self.battle.goals)
        start = len(goals) if number is None else number
        with refusing():
            goals[start : start + 1] = (
                [goal_of(self.whole, validate(GoalEntry, table), "goal")] if table else []
            )
        self._edit({"goals": goals})

    def story(self) -> Table:
        return {key: getattr(self.battle, key) for key in _STORY}

    def set_story(self, keys: Table) -> None:
        with refusing():
            entry = validate(ScenarioEntry, keys)
        story = self.story()
        new = {key: story[key] if getattr(entry, key) is None else getattr(entry, key) for key in _STORY}
        if new["party"] not in self.battle.sides:
            raise Refused(f"There is no side called {new['party']}.")
        if changes := {key: value for key, value in new.items() if value != story[key]}:
            self._edit(changes)

    def set_options(self, changes: Mapping[str, Any]) -> None:
        self._edit(changes)

    def set_sky(self, backdrop: str) -> None:
        self._edit({"backdrop": backdrop})

    def set_backdrop(self, picture: Path | None) -> None:
        with refusing():
            self._edit({"picture": map_picture(picture) if picture else None})

    def align_backdrop(self, figures: Mapping[str, Any]) -> None:
        self._edit({f"picture.{key}": value for key, value in figures.items()})

    def do(self, action: Step) -> None:
        # The rules stand still while the GM edits.
        self.session.paused = self._edited = True
        self.session.do(action)

    def _edit(self, changes: Mapping[str, Any]) -> None:
        self.do(edits.edit_battle.later(to_jsonable_python(changes)))

    def _bring(self, ships: Sequence[Ship], turn: int) -> list[ShipId]:
        before = self.whole.ships
        self.do(edits.add_ships.later([ship.model_dump(mode="json") for ship in ships], turn))
        return [id for id in self.whole.ships if id not in before]

    def _moved(self, id: ShipId, by: Spot) -> Ship:
        ship = self.whole.ships[id]
        return ship.but(at=tuple(map(float, shifted(ship.at, by))), came_from=None)

    def _split(self, ships: Sequence[ShipId]) -> tuple[list[ShipId], list[ShipId]]:
        """Those that are here, and those that have yet to come."""
        due = self.battle.reinforcements
        return [id for id in ships if id not in due], [id for id in ships if id in due]

    def _change_due(
        self, ships: list[ShipId], change: Callable[[Ship], Ship], turn: int | None = None
    ) -> None:
        if ships:
            due, whole = self.battle.reinforcements, self.whole
            self.do(
                set_reinforcements.later(
                    {id: due_in(turn or due[id].turn, change(whole.ships[id])) for id in ships}
                )
            )
