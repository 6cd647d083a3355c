"""Painting fields, and placing rocks and planets."""

from functools import partial
from typing import TYPE_CHECKING

from game.editing.bench import Table, placed
from game.engine.battle import Battle, Field
from game.files.entries import FieldEntry
from game.files.scenarios import field_of
from game.space.grid import Spot
from game.ui.editor.gestures import Gesture, Tool, field_at
from game.ui.editor.tabs import Tab, labelled
from game.ui.kit import theme
from game.ui.kit.layers import Pixel
from game.ui.kit.pane import SMALL, Pane, columns, padded

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

_KINDS = {
    "asteroids": "A hazard to fly through, and cover.",
    "debris": "The same, made of wreckage.",
    "nebula": "Cover, and no hazard.",
    "rock": "Solid: it stops ships and fire.",
    "planet": "A world, as solid as a rock.",
}
_DENSITIES = [(name, name.capitalize()) for name in ("sparse", "dense", "packed")]
_SOLID = ("rock", "planet")


class Terrain(Tab):
    name = "Terrain"
    hint = "Pick a brush and paint. Click a field to select it, and then drag it to move it."

    def __init__(self, editor: "EditorScreen") -> None:
        super().__init__(editor)
        self.radius, self.density = 1, "sparse"

    def body(self, pane: Pane) -> None:
        editor, tool = self.editor, self.editor.tool
        held = tool.kind if isinstance(tool, Brush) else None
        brushes = [*_KINDS.items(), ("erase", "Rub out part of a field.")]
        for start in range(0, len(brushes), 3):
            for box, (kind, tip) in zip(columns(pane.row(34), 1, 1, 1, gap=4), brushes[start:], strict=False):
                take = partial(editor.take_up, None if kind == held else Brush(self, kind))
                pane.button(
                    box, kind.capitalize(), take, "chosen" if kind == held else "button", tip, size=13
                )
        pane.y += 4
        radius, _ = columns(labelled(pane, "Radius", "In hexes. At 0 it fills one."), 1.4, 1)
        pane.stepper(radius, "Radius", self.radius, 0, 50, partial(setattr, self, "radius"))
        pane.choices(labelled(pane, "Density"), _DENSITIES, self.density, partial(setattr, self, "density"))
        pane.y += 8
        editor.backdrop.write(pane)
        if fields := self.bench.battle.fields:
            pane.y += 8
            pane.heading("On the map")
        for id, field in fields.items():
            box = pane.row(26, 2)
            pane.plate(box, "chosen" if id == editor.field else "quiet")
            used = pane.text(padded(box, 0, 8), described(field), theme.FAINT, SMALL, align="right")
            pane.text(padded(box, 8, used + 16), field.name, size=13)
            pane.spot(box, id, partial(editor.select, (), id))


def described(field: Field) -> str:
    return "planet" if field.planet else f"{field.density} {field.kind}" if field.hazardous else field.kind


class Brush(Tool):
    def __init__(self, terrain: Terrain, kind: str) -> None:
        self.terrain, self.editor, self.kind = terrain, terrain.editor, kind
        does = (
            "Drag to rub out" if kind == "erase" else "Click to place" if kind in _SOLID else "Drag to paint"
        )
        what = "part of a field" if kind == "erase" else f"a {kind}" if kind in (*_SOLID, "nebula") else kind
        self.hint = f"{does} {what}. Select puts the brush down."

    def table(self, spots: list[Spot]) -> Table:
        density = self.terrain.density
        dense = {"density": density} if density != "sparse" and self.kind not in _SOLID else {}
        return placed({"kind": self.kind, "radius": self.terrain.radius, **dense}, spots)

    def field(self, spots: list[Spot]) -> Field:
        entry = FieldEntry.model_validate(self.table(spots[:1]))
        return field_of(entry, len(self.editor.view.fields)).but(spots=tuple(spots))

    def preview(self, spot: Spot) -> Battle | None:
        view = self.editor.view
        return None if self.kind == "erase" else view.but(fields={**view.fields, "": self.field([spot])})

    def begin(self, pixel: Pixel) -> Gesture:
        return (_Erase if self.kind == "erase" else _Paint)(self, pixel)


class _Stroke(Gesture):
    """Changes the spots of one field."""

    def __init__(self, brush: Brush, start: Pixel) -> None:
        super().__init__(brush.editor, start)
        self.brush = brush
        self.id: str | None = None
        self.spots: list[Spot] = []

    def touch(self, spot: Spot) -> None:
        raise NotImplementedError

    def move(self, pixel: Pixel) -> None:
        # A quick hand skips pixels, and must leave no gaps.
        (x0, y0), (x1, y1) = self.pixel, pixel
        steps = int(max(abs(x1 - x0), abs(y1 - y0)) * 3 / self.editor.camera.zoom) + 1
        for step in range(steps + 1):
            self.touch(
                self.editor.spot((round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)))
            )
        self.pixel = pixel
        if self.id or self.spots:
            field = self.view.fields[self.id] if self.id else self.brush.field(self.spots)
            fields = {**self.view.fields, self.id or "": field.but(spots=tuple(self.spots))}
            self.editor.preview = self.view.but(fields={id: f for id, f in fields.items() if f.spots})

    def release(self) -> None:
        self.touch(self.editor.spot(self.pixel))
        if self.id and not self.spots:
            self.bench.set_field(self.id, None)
        elif self.id and self.spots != list(self.view.fields[self.id].spots):
            self.bench.set_field(self.id, placed(self.bench.field(self.id), self.spots))
        elif self.spots and not self.id:
            self.editor.select(field=self.bench.set_field(None, self.brush.table(self.spots)))


class _Paint(_Stroke):
    def __init__(self, brush: Brush, start: Pixel) -> None:
        super().__init__(brush, start)
        spot = self.editor.spot(start)
        # A stroke that begins in a field of its own kind adds to it.
        old, new = self.view.fields.get(field_at(self.view, spot) or ""), brush.field([spot])
        alike = old and (old.kind, old.radius, old.density) == (new.kind, new.radius, new.density)
        if old and alike and brush.kind not in _SOLID:
            self.id, self.spots = old.id, list(old.spots)

    def touch(self, spot: Spot) -> None:
        gap = max(self.brush.terrain.radius * 0.8, 0.7)
        if self.brush.kind in _SOLID:
            self.spots = [spot]
        elif all(self.view.grid.distance(spot, other) >= gap for other in self.spots):
            self.spots.append(spot)


class _Erase(_Stroke):
    def touch(self, spot: Spot) -> None:
        if self.id is None and (id := field_at(self.view, spot)):
            self.id, self.spots = id, list(self.view.fields[id].spots)
        if self.id:
            reach = self.view.fields[self.id].reach
            self.spots = [one for one in self.spots if not self.view.grid.within(one, spot, reach)]
