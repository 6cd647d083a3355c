"""The base of all saved data."""

from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Frozen(BaseModel):
    # Schemas are built on first use, which keeps them out of the time to the first frame.
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy that shares everything except `changes`, which are not validated."""
        return self.model_copy(update=changes)
