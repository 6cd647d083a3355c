"""Functions that can stand on a battle's agenda, or in its history, as data."""

from collections.abc import Callable
from functools import cache
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from pydantic import ConfigDict, validate_call
from pydantic_core import to_jsonable_python

from game.engine.battle import Step

P = ParamSpec("P")
T = TypeVar("T")

_REGISTERED: dict[str, "Rule[Any, ...]"] = {}


class Rule(Generic[T, P]):
    """A function of a table and some plain values. Call it to run it now, or `later` to put it off."""

    def __init__(self, function: Callable[Concatenate[T, P], None], *, together: bool, checked: bool) -> None:
        self.function = function
        self.together = together
        self.checked = checked
        # The package keeps two rule sets' "attack" apart; the module is left out so that files can be split.
        self.name = f"{function.__module__.split('.')[-2]}.{function.__name__}"
        if _REGISTERED.setdefault(self.name, self) is not self:
            raise ValueError(f"two steps are named {self.name}")

    def __call__(self, table: T, /, *args: P.args, **kwargs: P.kwargs) -> None:
        self.function(table, *args, **kwargs)

    def later(self, *args: P.args, **kwargs: P.kwargs) -> Step:
        if kwargs:
            raise TypeError("a step takes its arguments by position")
        values: Any = tuple(to_jsonable_python(args)) if self.checked else args
        return Step(self.name, values, self.together)


def step(function: Callable[Concatenate[T, P], None]) -> Rule[T, P]:
    """A step that finishes before the next begins. Its arguments are strings and numbers."""
    return Rule(function, together=False, checked=False)


def simultaneous(function: Callable[Concatenate[T, P], None]) -> Rule[T, P]:
    """A step that is independent of its simultaneous neighbors, so that their asks share one sheet."""
    return Rule(function, together=True, checked=False)


def action(function: Callable[Concatenate[T, P], None]) -> Rule[T, P]:
    """Something that a person does. Its arguments may be models, and are validated on the way in."""
    return Rule(function, together=False, checked=True)


def run_step(table: object, call: Step) -> None:
    rule = _REGISTERED[call.name]
    (_validating(rule) if rule.checked else rule.function)(table, *call.args)


@cache
def _validating(rule: Rule[Any, ...]) -> Callable[..., None]:
    return validate_call(config=ConfigDict(arbitrary_types_allowed=True, allow_inf_nan=False))(rule.function)
