"""The palette's library of ships, and bringing them on to the map."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.editing.bench import Table, refusing, typed
from game.editing.rewrites import with_keys
from game.engine.asks import Refused
from game.engine.battle import Battle
from game.files import shelves
from game.render.portraits import portrait
from game.space.grid import Spot
from game.ui.editor import show_library
from game.ui.editor.gestures import Gesture, Tool, ranges
from game.ui.editor.tabs import Tab, labelled, picker
from game.ui.kit import theme
from game.ui.kit.desk import Draggable
from game.ui.kit.layers import Pixel
from game.ui.kit.pane import Pane, columns
from game.ui.kit.text_field import TextField
from game.ui.workshop.ship_editor import ShipEditor

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen

_ROW = 51
_COUNTS = (1, 2, 3, 4, 6, 12)


class Ships(Tab):
    name = "Ships"
    hint = "Drag a ship from the library to the map, or click it and then the map."

    def __init__(self, editor: "EditorScreen") -> None:
        super().__init__(editor)
        self.search = TextField("", "Search the library")
        self.count, self.hidden, self.delay = 1, False, 0
        self._side = ""
        self._designs: tuple[object, Sequence[shelves.Design]] = (None, ())

    @property
    def side(self) -> str:
        battle = self.bench.battle
        others = (side for side in battle.sides if side != battle.party and self.bench.live)
        return self._side if self._side in battle.sides else next(others, battle.party)

    @property
    def designs(self) -> Sequence[shelves.Design]:
        # The library is read again after any dialog, since some of them add to it.
        key = (self.bench.battle.rules, len(self.desk.dialogs))
        if self._designs[0] != key:
            self._designs = (key, shelves.designs(key[0]))
        return self._designs[1]

    def write(self, pane: Pane, room: float) -> None:
        editor, battle, top = self.editor, self.bench.battle, pane.y
        sides = [(side, side) for side in battle.sides]
        picker(editor, pane, labelled(pane, "For"), "For", sides, self.side, partial(setattr, self, "_side"))
        box = labelled(pane, "How many", "More than one is a squadron. Its count can be changed on the map.")
        pane.choices(
            box, [(n, str(n)) for n in _COUNTS], self.count, partial(setattr, self, "count"), "How many"
        )
        turn, hidden = columns(labelled(pane, "In turn", "A later turn makes them reinforcements."), 1.4, 1)
        now = battle.turn
        pane.stepper(turn, "In turn", now + self.delay, now, 9999, lambda n: setattr(self, "delay", n - now))
        flip = partial(setattr, self, "hidden", not self.hidden)
        tip = "Unseen by other sides until they act, or until you reveal them."
        pane.button(hidden, "Hidden", flip, "chosen" if self.hidden else "quiet", tip, "Bring hidden", 13)
        pane.y += 4
        pane.field(pane.row(28, 6), self.search, "Search")
        content = pane.inset()
        found = [design for design in self.designs if design.matches(self.search.text)]
        height = room - (pane.y - top) - 34
        scrolled = min(max(pane.kit.scrolled.get("editor ships", 0), 0), max(len(found) * _ROW - height, 0))
        for design in found:
            # A portrait takes milliseconds to paint, so only those in sight are.
            if -_ROW < content.y - scrolled < height:
                self._write_design(content, design)
            else:
                content.y += _ROW
        if not found:
            content.paragraph("Nothing in the library matches.", theme.FAINT)
        pane.scroll(content, "editor ships", height, fill=True)
        new, library = columns(pane.row(30), 1, 1)
        pane.button(
            new, "New design…", self._design_one, tip="A ship of your own, to put on the map.", size=13
        )
        tip = "Your own designs, crew and universes."
        pane.button(library, "My library…", partial(show_library, editor.app, battle.rules), tip=tip, size=13)

    def table(self, design: Table, name: str, spot: Spot) -> Table:
        """The design, with all that the palette says about the ships to come."""
        return with_keys(
            {"name": self.bench.unused_name(name)} | {k: v for k, v in design.items() if k != "name"},
            {
                "side": self.side,
                "count": self.count if self.count > 1 else None,
                "at": typed(spot),
                "hidden": self.hidden or None,
                "arrives": self.bench.battle.turn + self.delay if self.delay else None,
            },
        )

    def _write_design(self, pane: Pane, design: shelves.Design) -> None:
        box = x, y, width, height = pane.row(_ROW - 3, 3)
        tool, color = self.editor.tool, self.bench.battle.sides[self.side].color
        pane.plate(box, "chosen" if isinstance(tool, Bring) and tool.design == design.id else "quiet")
        pane.picture(portrait(design.hull, design.color or color, pane.kit.px(height - 2)), x + 3, y + 1)
        left, room = x + height + 6, width - height - 12
        kind = "mine" if design.mine else design.kind
        used = pane.text(
            (left, y + 5, room, 20), kind, theme.GOOD if design.mine else theme.FAINT, 11.5, align="right"
        )
        pane.text((left, y + 5, room - used - 6, 20), design.name, size=15, face="display")
        pane.text((left, y + 25, room, 18), design.about, theme.SOFT, 12)
        action = Draggable(self.editor.action(self._arm, design), self.editor.action(self._lift, design))
        pane.spot(box, f"Library {design.name}", action, design.about)

    def _bring(self, design: shelves.Design) -> "Bring":
        with refusing():
            return Bring(self, design.table(self.bench.path), design.name, design.id)

    def _arm(self, design: shelves.Design) -> None:
        tool = self.editor.tool
        self.editor.take_up(
            None if isinstance(tool, Bring) and tool.design == design.id else self._bring(design)
        )

    def _lift(self, design: shelves.Design) -> None:
        self.editor.take_up(None)
        self.editor.gesture = Carry(self._bring(design), self.desk.mouse)

    def _design_one(self) -> None:
        def take(table: Table) -> None:
            # It goes on the map at once, so that nothing can lose it.
            editor, view = self.editor, self.editor.view
            taken = {ship.at for ship in view.ships.values()}
            near = view.grid.around(editor.spot(editor.area.center), 30)
            spot = next((one for one in near if one not in taken), near[0])
            Bring(self, table, str(table.get("name") or "Ship")).put(spot)

        draft = self.editor.draft
        rules, path = self.bench.battle.rules, self.bench.path
        ShipEditor(self.desk, rules, {}, take, path=path, scenario=draft.data if draft else None).show()


class Bring(Tool):
    def __init__(self, palette: Ships, keys: Table, name: str, design: str = "") -> None:
        self.palette, self.editor, self.keys, self.name, self.design = (
            palette,
            palette.editor,
            keys,
            name,
            design,
        )
        self.hint = f"Click the map to put {name} there."
        self._shown: tuple[object, Battle | None] = (None, None)

    def preview(self, spot: Spot) -> Battle | None:
        view, table = self.editor.view, self.palette.table(self.keys, self.name, spot)
        if self._shown[0] != (table, id(view)):
            try:
                self._shown = ((table, id(view)), view.with_ships(*self.editor.bench.preview(table)))
            except Refused:
                # Putting it there will say why.
                return None
        return self._shown[1]

    def begin(self, pixel: Pixel) -> Gesture:
        return _Put(self, pixel)

    def put(self, spot: Spot) -> None:
        self.editor.select(self.editor.bench.add_ships(self.palette.table(self.keys, self.name, spot)))
        self.editor.take_up(None)


class _Put(Gesture):
    def __init__(self, tool: Bring, start: Pixel) -> None:
        super().__init__(tool.editor, start)
        self.tool = tool

    def click(self) -> None:
        self.tool.put(self.editor.spot(self.start))


class Carry(_Put):
    """From the library to the map. Letting go over a panel puts it back."""

    def move(self, pixel: Pixel) -> None:
        editor, self.pixel, spot = self.editor, pixel, self.editor.spot(pixel)
        editor.preview = None if editor.desk.over_panel else self.tool.preview(spot)
        self.marks = ranges(editor, self.view, self.tool.palette.side, spot) if editor.preview else []

    def release(self) -> None:
        if not self.editor.desk.over_panel:
            self.tool.put(self.editor.spot(self.pixel))
