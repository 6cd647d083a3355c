"""A dialog of labelled values to fill in or change."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from pydantic_core import to_jsonable_python

from game.engine.asks import Refused
from game.engine.ruleset import Figure
from game.ui.kit import theme
from game.ui.kit.controls import write_choice, write_figure
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import Action, Box, Pane, columns
from game.ui.kit.text_field import TextField

Values = dict[str, Any]


class Form(Dialog):
    width = 560

    def __init__(
        self,
        desk: Desk,
        title: str,
        figures: Sequence[Figure],
        values: Mapping[str, Any],
        submit: Callable[[Values], object],
        *,
        verb: str = "Apply",
        about: str = "",
        changes_only: bool = False,
    ) -> None:
        """`submit` may raise Refused, which leaves the form open with the reason shown."""
        super().__init__(desk)
        self.title, self.figures, self.submit, self.verb, self.about = title, figures, submit, verb, about
        self.changes_only = changes_only
        self.start: Values = to_jsonable_python(dict(values))
        self.values = dict(self.start)
        self.fields = {
            figure.path: TextField(_written(self.start[figure.path]))
            for figure in figures
            if figure.kind in ("number", "text", "list")
        }
        desk.kit.scrolled.pop("form", None)

    def show(self) -> None:
        self.desk.open(self, self.fields.get(self.figures[0].path))

    def body(self, pane: Pane, room: float) -> None:
        top = pane.y
        if self.about:
            pane.paragraph(self.about, theme.SOFT, most=4)
            pane.y += 8
        content = pane.inset()
        for figure in self.figures:
            if figure.kind == "heading":
                content.y += 8
                content.heading(figure.label)
            else:
                label, control = columns(content.row(), *self._shares(content))
                content.text(label, figure.label, theme.SOFT)
                self._control(content, control, figure)
        pane.scroll(content, "form", room - (pane.y - top))

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Cancel", self.close), (self.verb, self._submit)]

    def _shares(self, pane: Pane) -> tuple[float, float]:
        """Labels get the width that they need, within reason."""
        widest = (
            max(pane.kit.measure(figure.label) for figure in self.figures if figure.kind != "heading") + 12
        )
        left = min(max(widest, pane.inner * 0.36), pane.inner * 0.54)
        return left, pane.inner - left

    def _control(self, pane: Pane, box: Box, figure: Figure) -> None:
        set_to = partial(self.values.__setitem__, figure.path)
        choices = figure.choices if figure.kind == "choice" else [(False, "No"), (True, "Yes")]
        value = self.values[figure.path]
        if figure.kind == "number":
            field = self.fields[figure.path]
            write_figure(pane, box, field, figure.label, partial(self._nudge, figure))
        elif figure.path in self.fields:
            pane.field(box, self.fields[figure.path], figure.label)
        else:
            write_choice(self.desk, pane, box, choices, value, set_to, figure.label)

    def _nudge(self, figure: Figure, by: int) -> None:
        try:
            self.fields[figure.path] = TextField(_written(self._read(figure) + by))
        except Refused as refusal:
            self.problem = str(refusal)

    def _read(self, figure: Figure) -> Any:
        text = self.fields[figure.path].text.strip()
        if figure.kind == "text":
            return text
        if figure.kind == "list":
            return [part.strip() for part in text.split(",") if part.strip()]
        try:
            number = float(text.replace("−", "-"))
        except ValueError:
            number = math.nan
        if not abs(number) < 1e9:
            raise Refused(f"{figure.label} needs a number, not “{text}”.")
        return int(number) if number.is_integer() else number

    def _submit(self) -> None:
        try:
            typed = [f for f in self.figures if f.path in self.fields]
            # What was not touched goes back as it came, even if a one-line field cannot show it whole.
            touched = [f for f in typed if self.fields[f.path].text != _written(self.start[f.path])]
            values = self.values | {figure.path: self._read(figure) for figure in touched}
            if self.changes_only:
                values = {path: value for path, value in values.items() if value != self.start[path]}
            if values:
                self.submit(values)
        except Refused as refusal:
            self.problem = str(refusal)
        else:
            self.close()


def _written(value: object) -> str:
    if value is None or isinstance(value, list):
        return ", ".join(value or ())
    return f"{value:g}" if isinstance(value, float) else str(value)
