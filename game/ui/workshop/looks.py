"""The ship editor's page of names, colors, hulls and pictures."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.files.entries import ShipEntry
from game.files.formats import FORMATS
from game.files.pictures import NOSES, SUFFIXES
from game.files.reading import BadFile, beside
from game.files.shelves import whole_ship
from game.files.writing import copy_beside
from game.render.portraits import portrait
from game.space.hulls import hull_names, picture_of
from game.ui.dialogs.files import OpenFile
from game.ui.dialogs.picture import ShipPicture
from game.ui.kit import theme
from game.ui.kit.controls import tiles
from game.ui.kit.layers import Notice
from game.ui.kit.pane import Box, Pane
from game.ui.workshop.draft import EntryDraft
from game.ui.workshop.typed import number

if TYPE_CHECKING:
    from game.ui.workshop.ship_editor import ShipEditor

KEYS = ("name", "length", "about", "class", "color")
PICTURE_KEYS = ("hull", "picture", "nose")
_TILE = 122


class Looks:
    def __init__(self, editor: "ShipEditor") -> None:
        self.editor, self.desk, self.draft = editor, editor.desk, editor.draft

    def write(self, pane: Pane) -> None:
        editor, writer = self.editor, self.editor.writer
        writer.table(pane, self.draft, KEYS)
        pane.y += 6
        pane.heading("Hull")
        for key in PICTURE_KEYS:
            writer.complain(pane, editor.problems().get((key,), ""))
        pictured = picture_of(editor.ship.hull) is not None
        hulls = [*([editor.ship.hull] if pictured else []), *hull_names(), ""]
        for box, hull in tiles(pane, hulls, int(pane.inner // _TILE), _TILE - 6):
            if not hull:
                self._write_chooser(pane, box)
            elif picture_of(hull):
                self._write_hull(pane, box, hull, "Your picture")
                pane.spot(box, "Your picture", self._turn, "Click to say again where its nose is.")
            else:
                self._write_hull(pane, box, hull, hull.capitalize())
                pane.spot(box, f"Hull {hull}", partial(self._take_hull, hull))

    def offer(self, source: Path, nose: float = NOSES["up"]) -> None:
        """Ask which way a picture points, and then use it."""
        try:
            self.desk.open(ShipPicture(self.desk, source, partial(self._take_picture, source), nose))
        except BadFile as error:
            self.desk.open(Notice(self.desk, "That picture will not do", str(error)))

    def _write_hull(self, pane: Pane, box: Box, hull: str, label: str) -> None:
        x, y, width, height = box
        lit, side = hull == self.editor.ship.hull, height - 22
        pane.plate(box, "focus" if lit else "quiet")
        pane.picture(portrait(hull, self.editor.color, pane.kit.px(side)), x + (width - side) / 2, y + 4)
        pane.text(
            (x, y + height - 22, width, 20), label, theme.ACCENT if lit else theme.SOFT, 12, align="center"
        )

    def _write_chooser(self, pane: Pane, box: Box) -> None:
        x, y, width, height = box
        pane.plate(box, "button")
        pane.text((x, y + 14, width, 48), "+", theme.ACCENT, 40, align="center")
        pane.text((x, y + height - 32, width, 20), "Picture…", align="center")
        tip = "A PNG, JPEG or WebP of your own, seen from above. You can also drop one on the window."
        pane.spot(
            box, "Picture…", lambda: OpenFile(self.desk, self.offer, SUFFIXES, "Choose a picture").show(), tip
        )

    def _take_hull(self, hull: str) -> None:
        self.desk.focus(None)
        self.draft["picture"].put(None)
        self.draft["nose"].put(None)
        # A ship's own hull is what sets its design's picture aside.
        self.draft["hull"].put(hull, always="picture" in self.draft.design)

    def _take_picture(self, source: Path, nose: float) -> None:
        def take() -> None:
            self.draft["picture"].put(copy_beside(source, self.editor.path), always=True)
            self.draft["nose"].put(None if nose == NOSES["up"] else number(nose), always=True)

        self.editor.attempt(take)

    def _turn(self) -> None:
        def offer() -> None:
            path = self.editor.path
            ship = EntryDraft(
                ShipEntry, whole_ship(self.draft.data, FORMATS[self.editor.rules].library, path)
            )
            self.offer(beside(path, ship["picture"].meant or "", "picture"), number(ship["nose"].meant) or 0)

        self.editor.attempt(offer)
