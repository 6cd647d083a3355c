"""The control for each kind of single value."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from game.files.entries import Color
from game.files.reading import spelled_as
from game.ui.kit import theme
from game.ui.kit.controls import write_choice, write_figure
from game.ui.kit.desk import Desk
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import Box, Pane, columns, padded
from game.ui.kit.text_area import TextArea
from game.ui.kit.text_field import TextField
from game.ui.workshop.draft import Slot, Trail
from game.ui.workshop.shapes import Shape
from game.ui.workshop.typed import from_text, nudged, number, to_text
from game.ui.workshop.wording import option_name

COLOR = Shape(Color)
_SWATCHES = (
    "blue",
    "cyan",
    "green",
    "yellow",
    "gold",
    "orange",
    "red",
    "pink",
    "purple",
    "white",
    "grey",
    "black",
)


class Controls:
    """Remembers what is being typed, since panes are written afresh."""

    def __init__(self, desk: Desk, choices: Mapping[str, Sequence[str]] | None = None) -> None:
        self.desk = desk
        # By key: the only values allowed, and values that are offered besides what is typed.
        self.choices = dict(choices or {})
        self.offers: dict[str, Sequence[str]] = {}
        # What a value that is left out comes to, where only its owner can tell.
        self.derived: Callable[[Slot], Any] = lambda slot: None
        self._fields: dict[Trail, TextField] = {}

    def usual(self, slot: Slot) -> Any:
        """What holds if nothing is written."""
        found = (slot.inherited, slot.default, self.derived(slot), slot.words.unset)
        return next((one for one in found if one not in (None, "")), None)

    def offered(self, slot: Slot) -> Sequence[str]:
        return self.offers.get(key_of(slot), slot.words.offers)

    def field(self, slot: Slot) -> TextField:
        kind = TextArea if slot.shape.kind == "prose" else TextField
        if type(field := self._fields.get(slot.trail)) is not kind or field is None:
            field = self._fields[slot.trail] = kind()
        if self.desk.kit.focus is not field:
            field.show(to_text(slot.shape, slot.written))
        field.hint = to_text(slot.shape, self.usual(slot))
        field.changed = lambda text: slot.put(from_text(slot.shape, text))
        return field

    def put(self, slot: Slot, value: Any) -> None:
        """A change by mouse, which ends any typing."""
        self.desk.focus(None)
        slot.put(value)

    def write(self, pane: Pane, box: Box, slot: Slot, name: str, *, wrong: bool = False) -> None:
        kind = slot.shape.kind
        if kind in ("switch", "choice") or key_of(slot) in self.choices:
            self._choice(pane, box, slot, name)
        elif kind == "number":
            self._number(pane, box, slot, name, wrong)
        elif kind == "place":
            self._place(pane, box, slot, name, wrong)
        elif kind == "color":
            self._color(pane, box, slot, name, wrong)
        elif offers := self.offered(slot):
            typed, more = columns(box, box[2] - 31, 28, gap=3)
            items = [Item(option_name(one), partial(self.put, slot, one)) for one in offers]
            pane.field(typed, self.field(slot), name, wrong=wrong)
            pane.button(
                more, "▼", lambda: self.desk.open(Menu(self.desk, items)), name=f"{name} list", size=9
            )
        else:
            pane.field(box, self.field(slot), name, wrong=wrong)

    def _choice(self, pane: Pane, box: Box, slot: Slot, name: str) -> None:
        options = self.choices.get(key_of(slot), slot.shape.options)
        choices: list[tuple[Any, str]] = [(option, option_name(option)) for option in options]
        if slot.shape.kind == "switch":
            choices = [(False, "No"), (True, "Yes")]
        value = self.usual(slot) if slot.written is None else slot.meant
        value = slot.default if value is None else value
        chosen = spelled_as(value, map(str, options)) if isinstance(value, str) else value
        lit: theme.Skin = "usual" if slot.written is None else "chosen"
        otherwise = to_text(slot.shape, value) or ("Choose…" if slot.required else "None")
        write_choice(self.desk, pane, box, choices, chosen, partial(self.put, slot), name, lit, otherwise)

    def _number(self, pane: Pane, box: Box, slot: Slot, name: str, wrong: bool) -> None:
        shape = slot.shape
        now = number(self.usual(slot) if slot.written is None else slot.meant)

        def nudge(way: int) -> None:
            first = number(min(max(way, 0, shape.least), shape.most))
            self.put(slot, first if now is None else nudged(shape, now, way, slot.words.step))

        ways = [way for way in (-1, 1) if now is None or (now > shape.least if way < 0 else now < shape.most)]
        write_figure(pane, box, self.field(slot), name, nudge, ways=ways, wrong=wrong)

    def _place(self, pane: Pane, box: Box, slot: Slot, name: str, wrong: bool) -> None:
        for half, axis in zip(columns(box, 1, 1, gap=8), (0, 1), strict=True):
            self._number(pane, half, _Coordinate(slot, axis), f"{name} {'xy'[axis]}", wrong)

    def _color(self, pane: Pane, box: Box, slot: Slot, name: str, wrong: bool) -> None:
        x, y, width, height = box
        for cell, color in zip(columns(padded(box, 0, 88), *[1] * 12, gap=1), _SWATCHES, strict=True):
            shade = COLOR.read(color)
            pick = partial(self.put, slot, color)
            write_swatch(pane, cell, shade, f"{name} {color}", pick, chosen=shade == slot.meant)
        field = self.field(slot)
        field.hint = field.hint or "#rrggbb"
        pane.field((x + width - 84, y, 84, height), field, name, wrong=wrong)


class _Coordinate(Slot):
    """Half of a place. Giving one half gives both."""

    def __init__(self, place: Slot, axis: int) -> None:
        usual = [*(place.default or ()), None, None][axis]
        super().__init__(place, axis, place.shape.item, place.words._replace(unset=""), usual)
        self.axis = axis

    @property
    def own(self) -> Any:
        return None if self.parent.written is None else super().own

    def put(self, value: Any, *, always: bool = False) -> None:
        pair = [*self.parent.items, 0, 0][:2]
        pair[self.axis] = 0 if value is None else value
        self.parent.put(pair)


def key_of(slot: Slot) -> str:
    """Its own key, or that of the list that it is in."""
    return next(part for part in reversed(slot.trail) if isinstance(part, str))


def write_swatch(
    pane: Pane, box: Box, color: str, name: str, pick: Callable[[], object], *, chosen: bool = False
) -> None:
    x, y, width, height = box
    pane.fill(box, theme.INK, 255 if chosen else 14)
    pane.fill((x + 2, y + 2, width - 4, height - 4), theme.NIGHT, 255 * chosen)
    pane.fill((x + 3, y + 3, width - 6, height - 6), color)
    pane.spot(box, name, pick)
