"""The base of all saved data."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict

_set = object.__setattr__


class Frozen(BaseModel):
    # Schemas are built on first use, which keeps them out of the time to the first frame.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy that shares everything except `changes`, which are not validated."""
        # What `model_copy` does, in a third of the time. A battle makes a thousand copies.
        copy = object.__new__(type(self))
        _set(copy, "__dict__", self.__dict__ | changes)
        given = self.__pydantic_fields_set__
        _set(copy, "__pydantic_fields_set__", given if given.issuperset(changes) else given.union(changes))
        _set(copy, "__pydantic_extra__", None)
        _set(copy, "__pydantic_private__", None)
        return copy
