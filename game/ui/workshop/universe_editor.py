"""Editing a SOCS universe: its bands, its levels and its screen tables."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, get_args

import pygame

from game.files.reading import word
from game.files.universes import UniverseEntry, build_universe
from game.render.colors import rgb
from game.ui.kit import theme
from game.ui.kit.controls import tiles, write_tabs
from game.ui.kit.desk import Desk
from game.ui.kit.menu import Menu
from game.ui.kit.pane import SMALL, Box, Kit, Pane, Panel, columns, padded
from game.ui.workshop.controls import COLOR, write_swatch
from game.ui.workshop.draft import EntryDraft, Slot, Table, Trail
from game.ui.workshop.entry_form import Editor
from game.ui.workshop.screen_grids import Grids
from game.ui.workshop.screen_tables import Axis, ScreenTables
from game.ui.workshop.typed import number
from game.ui.workshop.wording import option_name

_PAGES = ("Bands", "Screen levels", "Macro beams", "Needle beams")
_FEWEST: Mapping[Axis, int] = {"firepower": 2, "defenses": 1, "levels": 2}
_MOST = 16
_TALLEST = 680


class UniverseEditor(Editor):
    width = 1260
    verb = "Save"

    def __init__(self, desk: Desk, data: Mapping[str, Any], submit: Callable[[Table], object]) -> None:
        """Raises Fault. Once anything is changed, `submit` gets a universe that is based on no other."""
        universe = build_universe(data)
        lists = universe.model_dump(
            mode="json", exclude_none=True, exclude={"macro", "needle_columns", "needle_through"}
        )
        for rung, band in enumerate(lists["firepower"]):
            # What it does to a hull must outlast a change of its name.
            band["damage"] = universe.harm(rung)
        super().__init__(
            desk, "Universe", EntryDraft(UniverseEntry, lists), lambda _: self._hand_in(data, submit)
        )
        self.tables, self.page = ScreenTables(universe), _PAGES[0]
        self._start = self._written()

    @property
    def changed(self) -> bool:
        return self._written() != self._start

    def problems(self) -> Mapping[Trail, str]:
        found = dict(self.draft.problems)
        for axis in get_args(Axis):
            names, limit = self._names(axis), 0.0
            for index, name in enumerate(names):
                if name in names[:index]:
                    found.setdefault((axis, index, "name"), "it needs a name of its own.")
                if (up_to := number(self.draft[axis][index].table.get("up_to"))) is not None:
                    if up_to <= limit:
                        found.setdefault((axis, index, "up_to"), f"it must be more than {limit:,.12g}.")
                    limit = max(limit, up_to)
        return found

    def seek(self, trail: Trail) -> None:
        self._turn_to(_PAGES[trail[:1] == ("levels",)])

    def body(self, pane: Pane, room: float) -> None:
        top, content = pane.y, pane.inset()
        self.writer.problems = self.problems()
        wrong = [_PAGES[trail[:1] == ("levels",)] for trail in self.writer.problems]
        write_tabs(pane, pane.row(32, 12), _PAGES, self.page, self._turn_to, wrong)
        grids = Grids(self.desk, self.tables, *map(self._names, get_args(Axis)))
        if self.page == "Bands":
            self._write_bands(content)
        elif self.page == "Screen levels":
            self._write_levels(content)
        elif self.page == "Macro beams":
            grids.write_macro(content)
        else:
            grids.write_needles(content, self._colors())
        pane.scroll(content, self.title, min(room, _TALLEST) - (pane.y - top), fill=True)

    def _write_bands(self, pane: Pane) -> None:
        self.writer.table(pane, self.draft, ["name"])
        self.writer.table(pane, self.draft, ["tractor_locks", "short_range_only"])
        pane.y += 10
        left, right = columns(pane.row(0, 0), 1.22, 1, gap=26)
        with pane.within(left):
            pane.heading("Firepower, weakest first")
            self._write_list(
                pane, "firepower", {"name": "Name", "up_to": "Rated up to", "damage": "To a bare hull"}
            )
        bottom = pane.y
        with pane.within(right):
            pane.heading("Screen strengths, weakest first")
            self._write_list(pane, "defenses", {"name": "Name", "up_to": "Defense Factor up to"})
        pane.y = max(pane.y, bottom)

    def _write_list(self, pane: Pane, axis: Axis, heads: Mapping[str, str]) -> None:
        bands, shares = self.draft[axis], (*(1.3 if key == "up_to" else 1 for key in heads), 1.1, 0.56)
        for box, head in zip(columns(pane.row(20), *shares), (*heads.values(), "So it covers"), strict=False):
            pane.text(box, head, theme.SOFT, SMALL)
        for index, covers in enumerate(coverage([one.get("up_to") for one in bands.items])):
            *boxes, span, buttons = columns(pane.row(), *shares)
            band, fixed = bands[index], (axis, index) == ("firepower", 0)
            for box, key in zip(boxes, heads, strict=True):
                if key == "name" or not fixed:
                    name = f"{axis} {index + 1} {key}"
                    self.writer.write(pane, box, band[key], name, wrong=bool(self.writer.problem(band[key])))
            pane.text(span, "No fire at all" if fixed else covers, theme.FAINT, SMALL)
            self._write_buttons(pane, buttons, axis, index, fixed=fixed)
            self.writer.complain(pane, self.writer.problem(band))

    def _write_levels(self, pane: Pane) -> None:
        levels, colors = self.draft["levels"], self._colors()
        write_spectrum(pane, pane.row(64, 12), list(zip(self._names("levels"), colors, strict=True)))
        for index, color in enumerate(colors):
            place, name, swatch, typed, note, buttons = columns(pane.row(), 0.2, 2, 1.4, 1, 3, 0.62)
            level, called = levels[index], f"levels {index + 1}"
            pane.text(place, str(index), theme.SOFT, face="display", align="center")
            self.writer.write(
                pane, name, level["name"], f"{called} name", wrong=bool(self.writer.problem(level["name"]))
            )
            palette = partial(self._open_palette, level["color"])
            write_swatch(pane, swatch, color, f"{called} swatch", palette)
            wrong = bool(self.writer.problem(level["color"]))
            pane.field(typed, self.writer.field(level["color"]), f"{called} color", wrong=wrong)
            about = {0: "A cool screen", len(colors) - 1: "Burnt out"}.get(index, "")
            pane.text(padded(note, 6), about, theme.FAINT, SMALL)
            self._write_buttons(pane, buttons, "levels", index)
            self.writer.complain(pane, self.writer.problem(level))

    def _write_buttons(self, pane: Pane, box: Box, axis: Axis, index: int, *, fixed: bool = False) -> None:
        count, (add, remove) = len(self.draft[axis].items), columns(box, 1, 1, gap=3)
        more = partial(self._add, axis, index) if count < _MOST else None
        fewer = partial(self._remove, axis, index) if count > _FEWEST[axis] and not fixed else None
        pane.button(
            add, "+", more, tip="Add one after this, and like it.", name=f"Add after {axis} {index + 1}"
        )
        pane.button(remove, "×", fewer, tip="Take it out.", name=f"Remove {axis} {index + 1}")

    def _add(self, axis: Axis, index: int) -> None:
        items, taken = self.draft[axis].items, self._names(axis)
        name = next(name for n in range(1, _MOST + 2) if (name := f"new {n}".removesuffix(" 1")) not in taken)
        items.insert(
            index + 1, {key: one for key, one in items[index].items() if key != "up_to"} | {"name": name}
        )
        if axis != "levels":
            _bound(items, index + 1)
        self.draft[axis].put(items)
        self.tables.copy(axis, index)
        self.desk.focus(None)
        self.desk.focus(self.writer.field(self.draft[axis][index + 1]["name"]))

    def _remove(self, axis: Axis, index: int) -> None:
        items = self.draft[axis].items
        del items[index]
        self.writer.put(self.draft[axis], items)
        self.tables.remove(axis, index)

    def _open_palette(self, color: Slot) -> None:
        self.desk.open(Palette(self.desk, color.put))

    def _turn_to(self, page: str) -> None:
        self.desk.focus(None)
        self.desk.kit.scrolled.pop(self.title, None)
        self.page = page

    def _names(self, axis: Axis) -> list[str]:
        return [word(str(one.get("name", ""))) for one in self.draft[axis].items]

    def _colors(self) -> list[str]:
        return [COLOR.read(one.get("color")) or "#000000" for one in self.draft["levels"].items]

    def _written(self) -> Table:
        firepower = [
            {key: one for key, one in band.items() if key != "damage" or one != name}
            for name, band in zip(self._names("firepower"), self.draft["firepower"].items, strict=True)
        ]
        return (
            self.draft.data
            | {"firepower": firepower}
            | self.tables.written(*map(self._names, get_args(Axis)))
        )

    def _hand_in(self, data: Mapping[str, Any], submit: Callable[[Table], object]) -> None:
        build_universe(self._written())
        submit(self._written() if self.changed else dict(data))


class Palette(Menu):
    """Twelve hues and grey, from pale to dark."""

    def __init__(self, desk: Desk, pick: Callable[[str], object]) -> None:
        super().__init__(desk, ())
        self.pick = pick

    def panels(self, kit: Kit) -> list[Panel]:
        pane = Pane(kit, 420, 9)
        hues = [*((hue, 100) for hue in (0, 25, 45, 60, 90, 135, 170, 195, 215, 245, 275, 315)), (220, 10)]
        colors = [
            pygame.Color.from_hsla(*hue, light, 100).hex[:7] for light in (86, 72, 58, 38, 12) for hue in hues
        ]
        for box, color in tiles(pane, colors, len(hues), 30, 0):
            write_swatch(pane, box, color, color, partial(self._pick, partial(self.pick, color)))
        pane.y += 4
        return [self.placed(pane)]


def _bound(bands: list[Table], new: int) -> None:
    """Give a new band some ratings of its own. The last band needs no limit, but the one before it does."""
    open_ = min(new, len(bands) - 2)
    limits = [number(band.get("up_to")) for band in bands]
    floor = max(filter(None, limits[:open_]), default=0)
    ceiling = min(filter(None, limits[open_:]), default=floor * 5)
    if limits[open_] is None and floor < (middle := (floor + ceiling) // 2) < ceiling:
        bands[open_] = bands[open_] | {"up_to": number(middle)}


def coverage(limits: Sequence[object]) -> list[str]:
    """The ratings that fall in each band (socs.universe)."""
    spans, floor = [], 0.0
    for index, limit in enumerate(map(number, limits)):
        if index == len(limits) - 1:
            spans.append(f"Over {floor:,.12g}" if floor else "Any rating")
        elif limit is None:
            spans.append("By name only")
        else:
            spans.append(
                f"{floor + float(floor).is_integer():,.12g} to {limit:,.12g}"
                if floor
                else f"Up to {limit:,.12g}"
            )
            floor = limit
    return spans


def write_spectrum(pane: Pane, box: Box, levels: Sequence[tuple[str, str]]) -> None:
    for (x, y, width, height), (name, color) in zip(
        columns(box, *[1] * len(levels), gap=2), levels, strict=True
    ):
        pane.fill((x, y, width, height), rgb(color), 34)
        pane.fill((x, y, width, height - 24), color)
        pane.text((x + 2, y + height - 23, width - 4, 22), option_name(name), size=SMALL, align="center")
