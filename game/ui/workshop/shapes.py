"""What kind of value a key takes, as its model's annotation tells."""

import math
from collections.abc import Iterable, Mapping
from functools import cache, cached_property
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, TypeAdapter, ValidationError
from pydantic.fields import FieldInfo

from game.files.entries import Color
from game.files.reading import Place, Text

Kind = Literal[
    "switch", "choice", "number", "rating", "text", "prose", "color", "place", "table", "list", "named", "any"
]
# Each is known by its last validator.
_MARKED: tuple[tuple[Kind, Any], ...] = (("color", Color), ("prose", Text), ("place", Place))


class Shape:
    def __init__(self, annotation: Any) -> None:
        self.annotation = annotation
        self._marks: list[Any] = []
        members = [one for one in self._bare(annotation) if one is not NoneType]
        self.type = members[0]
        self.options = [o for one in members if get_origin(one) is Literal for o in get_args(one)]
        self.kind = self._kind(members)
        self.least: float = max(self._bounds("ge", "gt"), default=-math.inf)
        self.most: float = min(self._bounds("le", "lt"), default=math.inf)
        self.longest: float = min(self._bounds("max_length"), default=math.inf)

    @cached_property
    def item(self) -> "Shape":
        """Of what a list, a place or a table of named things holds."""
        return Shape(get_args(self.type)[self.kind == "named"])

    @property
    def nested(self) -> bool:
        """Whether it holds tables."""
        return self.kind in ("table", "named") or (self.kind == "list" and self.item.kind == "table")

    @cached_property
    def _reader(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.annotation)

    def read(self, written: Any) -> Any:
        """What the reader makes of a value, or None."""
        try:
            return self._reader.validate_python(written)
        except ValidationError:
            return None

    def _bare(self, annotation: Any) -> list[Any]:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            for mark in arguments[1:]:
                self._marks += mark.metadata if isinstance(mark, FieldInfo) else [mark]
            return self._bare(arguments[0])
        if origin in (Union, UnionType):
            return [bare for one in arguments for bare in self._bare(one)]
        return [annotation]

    def _bounds(self, *names: str) -> Iterable[float]:
        return (b for mark in self._marks for name in names if (b := getattr(mark, name, None)) is not None)

    def _kind(self, members: list[Any]) -> Kind:
        origin, arguments = get_origin(self.type), get_args(self.type)
        for kind, marked in _MARKED:
            if any(mark is get_args(marked)[-1] for mark in self._marks):
                return kind
        if all(get_origin(one) is Literal for one in members):
            return "choice"
        if {*members} <= {int, float}:
            return "number"
        if len(members) > 1:
            return "rating" if {*members} <= {int, float, str} else "any"
        if origin in (tuple, list):
            return "list" if origin is list or arguments[-1] is ... else "text"
        if origin in (dict, Mapping):
            return "any" if arguments[1] is Any else "named"
        if isinstance(self.type, type) and issubclass(self.type, BaseModel):
            return "table"
        return "switch" if self.type is bool else "text" if self.type is str else "any"


@cache
def fields_of(model: type[BaseModel]) -> Mapping[str, tuple[Shape, FieldInfo]]:
    """By the key that a file uses, with the name first."""
    fields = sorted(model.model_fields.items(), key=lambda pair: pair[0] != "name")
    return {field.alias or name: (Shape(field.rebuild_annotation()), field) for name, field in fields}
