"""What the mouse does on the editor's map. A drag only previews, and its end makes one change."""

import math
from typing import TYPE_CHECKING

import pygame

from game.editing.bench import placed, shifted, typed
from game.engine.battle import Battle
from game.engine.marks import Distance, Mark
from game.engine.ship import ShipId
from game.rules.common.ending import foes_of
from game.space.grid import Spot
from game.ui.editor import inspector
from game.ui.kit.layers import Pixel
from game.ui.kit.press import Press

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


class Gesture(Press):
    """This plain one drags the map."""

    def __init__(self, editor: "EditorScreen", start: Pixel) -> None:
        super().__init__(start)
        self.editor, self.bench, self.view = editor, editor.bench, editor.view
        # Kept on the plane, so that zooming in mid-drag moves nothing.
        self.grip = editor.camera.to_plane(start)

    def drag(self, previous: Pixel) -> None:
        self.editor.camera.pan(self.pixel[0] - previous[0], self.pixel[1] - previous[1])

    def click(self) -> None:
        self.editor.select(field=field_at(self.view, self.editor.spot(self.start)))

    def shift(self, held: Spot) -> Spot:
        """How far something that was at a spot has been dragged, in whole hexes where there are hexes."""
        (x, y), (x0, y0) = self.editor.camera.to_plane(self.pixel), self.view.grid.point(held)
        q, r = self.view.grid.spot((x0 + x - self.grip[0], y0 + y - self.grip[1]))
        return (round(q - held[0], 3), round(r - held[1], 3))


class Tool:
    """Something in hand, which takes over the primary button."""

    hint = ""

    def preview(self, spot: Spot) -> Battle | None:
        return None

    def begin(self, pixel: Pixel) -> Gesture:
        raise NotImplementedError


class BoxSelect(Gesture):
    def drag(self, previous: Pixel) -> None:
        self.box = self.spanned

    def drop(self) -> None:
        self.editor.select(self.editor.painter.ships_in(self.spanned))
        self.editor.take_up(None)


class BoxTool(Tool):
    hint = "Drag a box around some ships."

    def __init__(self, editor: "EditorScreen") -> None:
        self.editor = editor

    def begin(self, pixel: Pixel) -> Gesture:
        return BoxSelect(self.editor, pixel)


class MoveShips(Gesture):
    def __init__(self, editor: "EditorScreen", start: Pixel, ship: ShipId) -> None:
        super().__init__(editor, start)
        self.ship, self._by = self.view.ships[ship], (0.0, 0.0)
        self._was_selected = ship in editor.selection

    def click(self) -> None:
        editor = self.editor
        if editor.desk.modifiers & pygame.KMOD_SHIFT:
            editor.select([*{*editor.selection} ^ {*self.bench.together([self.ship.id])}])
        elif self._was_selected and editor.selection[0] == self.ship.id:
            inspector.edit(editor)
        else:
            editor.select([self.ship.id])

    def drag(self, previous: Pixel) -> None:
        editor, view = self.editor, self.view
        if self.ship.id not in editor.selection:
            editor.select([self.ship.id])
            editor.desk.refresh()
        if (by := self.shift(self.ship.at)) != self._by:
            self._by = by
            moved = [view.ships[id] for id in editor.selection]
            editor.preview = view.with_ships(*(s.but(at=tuple(shifted(s.at, by))) for s in moved))
            self.marks = ranges(
                editor, editor.preview, self.ship.side, (self.ship.at[0] + by[0], self.ship.at[1] + by[1])
            )

    def drop(self) -> None:
        if any(self._by):
            self.bench.move_ships(self.editor.selection, self._by)


class Turn(Gesture):
    facing = 0.0

    def drag(self, previous: Pixel) -> None:
        editor, view = self.editor, self.view
        x, y = editor.painter.pixel_of(editor.leader or "") or self.start
        self.facing = view.grid.square_up(math.degrees(math.atan2(self.pixel[1] - y, self.pixel[0] - x)))
        editor.preview = view.with_ships(*(view.ships[id].but(facing=self.facing) for id in editor.selection))

    def drop(self) -> None:
        self.bench.set_ships(self.editor.selection, {"facing": self.facing})

    def click(self) -> None:
        pass


class MoveField(Gesture):
    def drag(self, previous: Pixel) -> None:
        field = self.view.fields[self.editor.field or ""]
        by = self.shift(field.spots[0])
        self.field = field.but(spots=tuple(tuple(shifted(spot, by)) for spot in field.spots))
        self.editor.preview = self.view.but(fields={**self.view.fields, field.id: self.field})

    def drop(self) -> None:
        self.bench.set_field(self.field.id, placed(self.bench.field(self.field.id), self.field.spots))


class MoveGoal(Gesture):
    def __init__(self, editor: "EditorScreen", start: Pixel, number: int) -> None:
        super().__init__(editor, start)
        self.number = number

    def drag(self, previous: Pixel) -> None:
        goals = list(self.view.goals)
        was = goals[self.number].at or (0, 0)
        self.at = shifted(was, self.shift(was))
        goals[self.number] = goals[self.number].but(at=tuple(self.at))
        self.editor.preview = self.view.but(goals=tuple(goals))

    def drop(self) -> None:
        self.bench.set_goal(self.number, {**self.bench.goal(self.number), "at": typed(self.at)})


def ranges(editor: "EditorScreen", view: Battle, side: str, spot: Spot) -> list[Mark]:
    """To the nearest foe, which is what decides how a fight opens."""
    foe = min(foes_of(view, side), key=lambda foe: view.grid.distance(spot, foe.at), default=None)
    if foe is None:
        return []
    distance = view.grid.distance(spot, foe.at)
    words = (view.grid.word(distance), editor.bench.rules.range_name(view, distance))
    return [Distance(spot, foe.at, " · ".join(filter(None, words)))]


def field_at(view: Battle, spot: Spot) -> str | None:
    """The smallest that is there."""
    under = [f for f in view.fields.values() if any(view.grid.within(spot, s, f.reach) for s in f.spots)]
    return min(under, key=lambda field: field.reach**2 * len(field.spots)).id if under else None


def begin(editor: "EditorScreen", pixel: Pixel) -> Gesture:
    view, spot, ship = editor.view, editor.spot(pixel), editor.painter.ship_at(pixel)
    if editor.tool:
        return editor.tool.begin(pixel)
    if editor.selection and editor.painter.handle_at(pixel):
        return Turn(editor, pixel)
    if ship and ship in view.ships:
        return MoveShips(editor, pixel, ship)
    if editor.desk.modifiers & pygame.KMOD_SHIFT:
        return BoxSelect(editor, pixel)
    if editor.field and editor.field == field_at(view, spot):
        return MoveField(editor, pixel)
    for number, goal in enumerate(view.goals):
        if goal.at and view.grid.within(spot, goal.at, max(goal.radius, 0.5)):
            return MoveGoal(editor, pixel, number)
    return Gesture(editor, pixel)
