"""A table of a file while it is being edited. Only what is changed is written anew."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import to_jsonable_python

from game.files.reading import Entry, problem_of, tidy_key, word
from game.ui.workshop.shapes import Shape, fields_of
from game.ui.workshop.wording import Wording, option_name, wording

Table = dict[str, Any]
Trail = tuple[str | int, ...]


def spelling(table: Mapping[str, Any], key: str) -> str:
    """A key as the table spells it."""
    return key if key in table else next((own for own in table if tidy_key(own) == tidy_key(key)), key)


def tidied(table: Mapping[str, Any]) -> Table:
    return {tidy_key(key): value for key, value in table.items()}


class Slot:
    """The place of one value. TOML has no null, so None is a value that is left out."""

    def __init__(
        self, parent: "Slot", key: str | int, shape: Shape, words: Wording, default: Any = None
    ) -> None:
        self.parent, self.key, self.shape, self.words, self.default = parent, key, shape, words, default
        self.trail: Trail = (*parent.trail, key)
        self.required = False
        # What the table's design says.
        self.inherited: Any = None

    @property
    def own(self) -> Any:
        if isinstance(self.key, int):
            return next(iter(self.parent.items[self.key :]), None)
        table = self.parent.table
        return table.get(spelling(table, self.key))

    @property
    def written(self) -> Any:
        return self.inherited if (own := self.own) is None else own

    @property
    def value(self) -> Any:
        return self.default if (written := self.written) is None else written

    @property
    def meant(self) -> Any:
        """The value as the reader takes it, however it is spelled."""
        value, model = self.value, self.parent.shape.type
        if self.written is not None and self.parent.shape.kind == "table" and not issubclass(model, Entry):
            # Settings are read by validators of the model's own.
            with suppress(ValidationError):
                return getattr(model.model_validate({self.key: word(value)}), str(self.key))
        read = None if value is None else self.shape.read(value)
        return value if read is None else read

    @property
    def items(self) -> list[Any]:
        value = self.meant if self.shape.kind == "place" and isinstance(self.value, str) else self.value
        return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]

    @property
    def table(self) -> Table:
        value = self.value
        if isinstance(value, dict):
            return value
        # It may be written in short, as a technique's bonus is.
        return {} if value is None or not isinstance(self.meant, BaseModel) else _plain(self.meant)

    def put(self, value: Any, *, always: bool = False) -> None:
        """A value that would hold anyway is left out, unless it is `always` wanted."""
        if isinstance(self.key, int):
            items = self.parent.items
            items[self.key] = "" if value is None else value
            self.parent.put(items)
            return
        table = dict(self.parent.table)
        key = spelling(table, self.key)
        if value is None or (
            not always and value == (self.default if self.inherited is None else self.inherited)
        ):
            table.pop(key, None)
        else:
            table[key] = value
        self.parent.put(table)

    @property
    def known(self) -> list[str]:
        """The keys that its table may have."""
        return list(fields_of(self.shape.type))

    def __getitem__(self, key: str | int) -> "Slot":
        if isinstance(key, int):
            return Slot(self, key, self.shape.item, self.words)
        if self.shape.kind == "named":
            return Slot(self, key, self.shape.item, Wording(option_name(key), unset=self.words.unset))
        shape, field = fields_of(self.shape.type)[key]
        words = wording(self.shape.type, key)
        # Where leaving a key out has a meaning of its own, every value must be written.
        default = (
            None
            if field.is_required() or (words.unset and shape.kind != "named")
            else field.get_default(call_default_factory=True)
        )
        slot = Slot(self, key, shape, words, _plain(default))
        slot.required = field.is_required()
        return slot


class EntryDraft(Slot):
    """A whole table, over the keys of the design that it starts from."""

    def __init__(
        self, model: type[BaseModel], data: Mapping[str, Any], design: Mapping[str, Any] | None = None
    ) -> None:
        self.shape, self.trail, self.words = Shape(model), (), Wording("")
        self.inherited = None
        self.start = self.data = dict(data)
        self.design = tidied(design or {})
        self._checked: tuple[Table, dict[Trail, str]] | None = None

    @property
    def own(self) -> Table:
        return self.data

    @property
    def whole(self) -> Table:
        return self.design | tidied(self.data)

    def put(self, value: Table, *, always: bool = False) -> None:
        self.data = value

    def __getitem__(self, key: str | int) -> Slot:
        slot = super().__getitem__(key)
        slot.inherited = self.design.get(str(key))
        return slot

    @property
    def problems(self) -> dict[Trail, str]:
        if self._checked is None or self._checked[0] is not self.data:
            self._checked = (self.data, self._check())
        return self._checked[1]

    def _check(self) -> dict[Trail, str]:
        model, whole = self.shape.type, self.whole
        if issubclass(model, Entry):
            return _problems(model, whole)
        # A scenario reads some settings, such as “1 minute”, before their model sees them.
        start = tidied(self.start)
        settings = {key: word(value) for key, value in whole.items()}
        for trail in _problems(model, settings):
            if trail and whole.get(key := str(trail[0])) == start.get(key):
                settings.pop(key, None)
        return _problems(model, settings)


def _problems(model: type[BaseModel], table: Table) -> dict[Trail, str]:
    try:
        model.model_validate(table)
    except ValidationError as error:
        found = {one["loc"]: problem_of(one) for one in reversed(error.errors())}
        # A list whose only item is wrong is also reported as empty.
        return {
            trail: problem
            for trail, problem in reversed(found.items())
            if not any(other != trail and other[: len(trail)] == trail for other in found)
        }
    return {}


def _plain(value: Any) -> Any:
    if isinstance(value, BaseModel):
        return value.model_dump(mode="json", exclude_unset=True, by_alias=True)
    return to_jsonable_python(value)
