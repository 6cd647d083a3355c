"""An entry of history as a save holds it: compressed JSON, with a checksum."""

import json
import zlib
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic_core import from_json

from game.engine.battle import Battle, Step
from game.engine.events import Event
from game.engine.history import Entry, Link
from game.engine.ship import Ship, ShipId
from game.rules import RULE_SETS
from game.space.album import ids_in

# However long a turn is, no state is further than this from a whole one.
_WHOLE_EVERY = 50
# The quickest level already makes a battle twenty times smaller.
_LEVEL = 1


class Row(NamedTuple):
    id: int
    parent: int
    undo_to: int
    turn: int
    # `state` is the whole battle where this is None. Otherwise `state` holds the fields that changed since
    # the row before, and this lists those of them that hold only their changed keys.
    patched: str | None
    record: bytes
    state: bytes
    checksum: int = 0

    @property
    def link(self) -> Link:
        return Link(self.parent, self.undo_to, self.turn)

    @property
    def true_checksum(self) -> int:
        return zlib.crc32(self.state, zlib.crc32(self.record, zlib.crc32(json.dumps(self[:5]).encode())))


def row_of(index: int, entry: Entry, battle: Battle, before: Battle | None) -> tuple[Row, set[str]]:
    """A row, and the pictures that it names."""
    record = _record().dump_json((entry.actions, entry.events))
    patched, state = _changes(before if index % _WHOLE_EVERY else None, battle)
    row = Row(
        index, *entry.link, patched, zlib.compress(record, _LEVEL), zlib.compress(state.encode(), _LEVEL)
    )
    return row._replace(checksum=row.true_checksum), ids_in(record.decode()) | ids_in(state)


def entry_of(row: Row) -> Entry:
    return Entry(row.link, *_record().validate_json(zlib.decompress(row.record)))


class StateReader:
    """States are mostly read next to each other, so each shares what it can with the last."""

    def __init__(self) -> None:
        self._whole: tuple[Row | None, dict[str, Any]] = (None, {})
        self._ships: dict[ShipId, tuple[object, Ship]] = {}

    def battle_of(self, whole: Row, *patches: Row) -> Battle:
        if whole != self._whole[0]:
            self._whole = (whole, from_json(zlib.decompress(whole.state)))
        fields = dict(self._whole[1])
        for row in patches:
            partial = json.loads(row.patched or "[]")
            for name, value in from_json(zlib.decompress(row.state)).items():
                fields[name] = {**fields[name], **value} if name in partial else value
        ships = fields["ships"]
        same = {id: ship for id, (was, ship) in self._ships.items() if ships.get(id) == was}
        battle: Battle = RULE_SETS[fields["rules"]].battle_type.model_validate(
            fields | {"ships": ships | same}
        )
        self._ships = {id: (ships[id], ship) for id, ship in battle.ships.items()}
        return battle


def _changes(before: Battle | None, after: Battle) -> tuple[str | None, str]:
    """What is shared has not changed, so finding the changes is a matter of identity."""
    if before is None or before.turn != after.turn:
        return None, after.model_dump_json()
    changed: dict[str, Any] = {}
    for name, value in after:
        old = getattr(before, name)
        if value is old:
            continue
        same_keys = isinstance(value, Mapping) and list(value) == list(old)
        if not same_keys:
            changed[name] = True
        elif keys := {key: True for key in value if value[key] is not old[key]}:
            changed[name] = keys
    return json.dumps([name for name, part in changed.items() if part is not True]), after.model_dump_json(
        include=changed
    )


@cache
def _record() -> TypeAdapter[tuple[tuple[Step, ...], tuple[Event, ...]]]:
    return TypeAdapter(tuple[tuple[Step, ...], tuple[Event, ...]])
