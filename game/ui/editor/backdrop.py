"""Laying a picture under the map, and lining it up with the grid."""

import cmath
import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.editing.bench import typed
from game.engine.asks import Refused
from game.engine.marks import Distance
from game.engine.ruleset import Figure
from game.files.pictures import SUFFIXES
from game.space.grid import Point
from game.ui.dialogs.files import OpenFile
from game.ui.editor.gestures import Gesture, Tool
from game.ui.editor.tabs import labelled
from game.ui.kit.form import Form, Values
from game.ui.kit.layers import Pixel
from game.ui.kit.pane import Pane, columns

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


class Backdrop:
    def __init__(self, editor: "EditorScreen") -> None:
        self.editor, self.bench = editor, editor.bench
        self.sliding = _Aligner(editor, _Slide, "Drag the picture to where it belongs.")
        hint = "Drag from the middle of one of the picture’s own hexes to another, along a straight row."
        self.matching = _Aligner(editor, _Match, hint)

    def use(self, path: Path) -> None:
        self.bench.set_backdrop(path)
        self.editor.open_tab(self.editor.terrain)
        self.editor.take_up(self.sliding)

    def write(self, pane: Pane) -> None:
        editor, picture = self.editor, self.bench.battle.picture
        pane.heading("Backdrop")
        choose = OpenFile(
            editor.desk, lambda path: editor.attempt(partial(self.use, path)), SUFFIXES, "A backdrop"
        )
        tip = "A PNG, JPEG or WebP to lie under the grid. You can also drop one on the window."
        if picture is None:
            pane.button(pane.row(28), "A picture…", choose.show, tip=tip, size=13)
            return
        slide, match, remove = columns(pane.row(28, 6), 0.8, 1.5, 1, gap=4)
        for box, label, tool in ((slide, "Slide", self.sliding), (match, "Match hexes", self.matching)):
            take = partial(editor.take_up, None if editor.tool is tool else tool)
            pane.button(box, label, take, "chosen" if editor.tool is tool else "button", tool.hint, size=13)
        pane.button(remove, "Take away", self._remove, "quiet", size=13)
        for label, key, value, small, large in (
            ("Width", "width", picture.width, 0.1, 2),
            ("Turn", "turn", picture.turn, 0.5, 15),
            ("Dim", "dim", picture.dim, 0.05, 0.25),
        ):
            boxes = columns(labelled(pane, label), 1, 1, 1.8, 1, 1, gap=2)
            pane.text(boxes.pop(2), f"{value:.4g}", size=14, face="display", align="center")
            for box, sign, by in zip(
                boxes, ("«", "−", "+", "»"), (-large, -small, small, large), strict=True
            ):
                new = round(value + by, 3)
                new = min(max(new, 0), 1) if key == "dim" else new % 360 if key == "turn" else max(new, 1)
                pane.button(
                    box, sign, editor.action(self.bench.align_backdrop, {key: new}), name=f"{label} {sign}"
                )

    def _remove(self) -> None:
        self.editor.take_up(None)
        self.editor.attempt(partial(self.bench.set_backdrop, None))


class _Aligner(Tool):
    def __init__(self, editor: "EditorScreen", gesture: type[Gesture], hint: str) -> None:
        self.editor, self.gesture, self.hint = editor, gesture, hint

    def begin(self, pixel: Pixel) -> Gesture:
        return (self.gesture if self.editor.view.picture else Gesture)(self.editor, pixel)


class _Slide(Gesture):
    def drag(self, previous: Pixel) -> None:
        picture, (x, y) = self.view.picture, self.editor.camera.to_plane(self.pixel)
        assert picture
        self.at = (picture.at[0] + x - self.grip[0], picture.at[1] + y - self.grip[1])
        self.editor.preview = self.view.but(picture=picture.but(at=self.at))

    def drop(self) -> None:
        self.bench.align_backdrop({"at": typed(self.at)})


class _Match(Gesture):
    def drag(self, previous: Pixel) -> None:
        grid, self.end = self.view.grid, self.editor.camera.to_plane(self.pixel)
        self.marks = [Distance(grid.exact_spot(self.grip), grid.exact_spot(self.end), "")]

    def drop(self) -> None:
        def apply(values: Values) -> None:
            if values["hexes"] <= 0:
                raise Refused("It must be more than 0.")
            self.bench.align_backdrop(self._matched(self.grip, self.end, values["hexes"]))
            self.editor.take_up(None)

        if self.end != self.grip:
            figures, guess = [Figure("Hexes apart", "hexes")], max(round(math.dist(self.grip, self.end)), 1)
            about = "How many of the picture’s hexes is it from the one to the other? Neighbors are 1 apart."
            Form(self.editor.desk, "Match hexes", figures, {"hexes": guess}, apply, about=about).show()

    def _matched(self, start: Point, end: Point, hexes: float) -> dict[str, Any]:
        """The picture scaled and turned about the first hex, which lands on the grid's nearest."""
        grid, picture = self.view.grid, self.view.picture
        assert picture
        line = complex(*end) - complex(*start)
        bearing = math.degrees(cmath.phase(line))
        wanted = grid.square_up(bearing) if grid.kind == "hex" else bearing
        change = cmath.rect(hexes, math.radians(wanted)) / line
        at = complex(*grid.point(grid.spot(start))) + (complex(*picture.at) - complex(*start)) * change
        return {
            "at": typed((at.real, at.imag)),
            "width": round(picture.width * abs(change), 3),
            "turn": round((picture.turn + wanted - bearing) % 360, 2),
        }
