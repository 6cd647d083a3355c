"""The GM's library: their own designs, crew and universes, beside the stock ones."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from game.engine.asks import Refused
from game.files import shelves
from game.files.designs import ship_keys
from game.files.entries import CrewEntry, Skills
from game.files.formats import FORMATS
from game.files.pictures import SUFFIXES
from game.files.reading import BadFile, keys_of
from game.files.shelves import Kept, KeptUniverse
from game.rules import RULE_SETS
from game.typography import unused_name
from game.ui.kit import theme
from game.ui.kit.controls import tiles, write_tabs
from game.ui.kit.desk import Desk
from game.ui.kit.layers import Notice
from game.ui.kit.pane import Action, Pane, columns
from game.ui.kit.searching import Searching
from game.ui.workshop.crew_page import person_keys
from game.ui.workshop.draft import Table, tidied
from game.ui.workshop.entry_form import EntryForm
from game.ui.workshop.exhibits import write_exhibit, write_tile
from game.ui.workshop.keeping import SHEETS, choose_sheet, import_sheet, keep, namesake
from game.ui.workshop.ship_editor import ShipEditor
from game.ui.workshop.universe_editor import UniverseEditor

_CREW, _UNIVERSES = "Crew", "Universes"
_EXHIBIT = 320
_TALLEST = 680
_EMPTY = {
    _CREW: "Nobody yet. Add a person, or drop a GURPS Character Sheet file on the window.",
    _UNIVERSES: "None yet. A universe is your setting’s firepower, screens and colors.",
}
_NO_DESIGNS = "None yet. Start a new one, copy a stock one, or drop a picture of a ship on the window."


class LibraryDialog(Searching):
    title = "My library"
    width = 1260

    def __init__(self, desk: Desk, rules: str = "socs") -> None:
        super().__init__(desk)
        # Rule sets that share their designs share a tab.
        self.tabs = {RULE_SETS[format.library].short_name: format.library for format in FORMATS.values()}
        self.tab = RULE_SETS[FORMATS[rules].library].short_name
        self.chosen = ""
        self._shelf: Sequence[Kept] | None = None

    @property
    def shelf(self) -> Sequence[Kept]:
        if self._shelf is None:
            if self.tab in self.tabs:
                self._shelf = shelves.designs(self.tabs[self.tab], broken=True)
            else:
                self._shelf = (
                    shelves.crew(broken=True) if self.tab == _CREW else shelves.universes(broken=True)
                )
        return self._shelf

    def drop(self, path: Path) -> bool:
        if path.suffix.lower() in SHEETS:
            import_sheet(self.desk, path, self._keep_person)
        elif path.suffix.lower() in SUFFIXES:
            self._turn_to(self.tab if self.tab in self.tabs else next(iter(self.tabs)))
            self._edit({"name": path.stem[:72]} if path.stem.strip() else {})
            self.desk.top.drop(path)
        return path.suffix.lower() in (*SUFFIXES, *SHEETS)

    def body(self, pane: Pane, room: float) -> None:
        room = min(room, _TALLEST)
        left, right = columns(pane.row(0, 0), pane.inner - _EXHIBIT - 24, _EXHIBIT, gap=24)
        found = [one for one in self.shelf if one.matches(self.search.text)]
        chosen = next((one for one in found if one.id == self.chosen), found[0] if found else None)
        if chosen:
            with pane.within(right):
                write_exhibit(pane, chosen, self.tabs.get(self.tab, ""), room - 44)
                pane.y = right[1] + room - 34
                self._write_buttons(pane, chosen)
        with pane.within(left):
            write_tabs(pane, pane.row(32, 10), [*self.tabs, _CREW, _UNIVERSES], self.tab, self._turn_to)
            self._write_tools(pane)
            content = pane.inset()
            for mine in (True, False):
                self._write_shelf(content, [one for one in found if one.mine == mine], chosen, mine=mine)
            pane.scroll(content, self.title, room - (pane.y - left[1]), fill=True)

    def _write_tools(self, pane: Pane) -> None:
        new = {_CREW: "New person", _UNIVERSES: "New universe"}.get(self.tab, "New design")
        tools: list[tuple[str, Action]] = [(f"+ {new}", self._new)]
        if self.tab == _CREW:
            tools.append(("Import a character sheet…", partial(choose_sheet, self.desk, self._keep_person)))
        widths = [pane.kit.measure(label) + 40 for label, _ in tools]
        search, *boxes = columns(pane.row(32, 10), pane.inner - sum(widths), *widths)
        pane.field(search, self.search, "Search")
        for box, (label, action) in zip(boxes, tools, strict=True):
            pane.button(box, label, action, name=label.removeprefix("+ "))

    def _write_shelf(self, pane: Pane, things: Sequence[Kept], chosen: Kept | None, *, mine: bool) -> None:
        if things or mine:
            pane.heading("Mine" if mine else "Stock")
        if mine and not things:
            text = "None of yours match." if self.search.text else _EMPTY.get(self.tab, _NO_DESIGNS)
            pane.text(pane.row(34), text, theme.FAINT)
        for box, one in tiles(pane, things, 3, 66, scroller=self.title):
            pane.plate(box, "focus" if one is chosen else "wrong" if one.problem else "quiet")
            write_tile(pane, box, one)
            pane.spot(
                box, one.name if mine else f"Stock {one.name}", partial(setattr, self, "chosen", one.id)
            )
        pane.y += 6

    def _write_buttons(self, pane: Pane, one: Kept) -> None:
        if one.file is None:
            pane.button(pane.row(34), "Copy and edit…", partial(self._copy, one))
            return
        edit, copy, delete = columns(pane.row(34), 1, 1, 1)
        tip = f"Mend it in a text editor: {one.file}" if one.problem else ""
        # A design with a wrong figure can be mended here; a file that cannot be read at all cannot.
        editable = not one.problem or (bool(one.keys) and not isinstance(one, KeptUniverse))
        pane.button(edit, "Edit…", partial(self._edit, one.keys, one) if editable else None, tip=tip)
        pane.button(copy, "Copy…", None if one.problem else partial(self._copy, one), tip=tip)
        text = f"“{one.name}” will be gone from your library. Scenarios that use it keep their own copy."
        ask = Notice(self.desk, "Delete it?", text, ("Delete", partial(self._delete, one.file)))
        pane.button(delete, "Delete…", partial(self.desk.open, ask))

    def _turn_to(self, tab: str) -> None:
        self.tab, self._shelf, self.problem = tab, None, ""
        self.desk.kit.scrolled.pop(self.title, None)

    def _new(self) -> None:
        if self.tab == _UNIVERSES:
            self._copy(next(one for one in self.shelf if not one.mine), "My universe")
        else:
            self._edit({})

    def _copy(self, one: Kept, name: str = "") -> None:
        name = name or (one.name if one.mine else f"My {one.name}")[:66]
        self._edit({**one.keys, "name": unused_name(name, lambda name: namesake(name, self.shelf))})

    def _edit(self, keys: Mapping[str, object], old: Kept | None = None) -> None:
        if self.tab == _UNIVERSES:
            UniverseEditor(self.desk, keys, partial(self._save, shelves.keep_universe, old)).show()
        elif self.tab == _CREW:
            stations = dict.fromkeys(one for format in FORMATS.values() for one in format.duties.stations)
            EntryForm(
                self.desk,
                "Crew member",
                CrewEntry,
                keys,
                partial(self._save, shelves.keep_crew, old),
                keys=[key for key in person_keys(keys_of(Skills)) if key not in shelves.PLACEMENT],
                choices={"stations": list(stations)},
                verb="Save",
            ).show()
        else:
            rules = self.tabs[self.tab]
            path = (old and old.file) or shelves.design_shelf(rules) / "design.toml"
            write = partial(shelves.keep_design, rules, path=path, scenario=keys)
            save = partial(self._save, write, old)
            ShipEditor(self.desk, rules, ship_keys(keys), save, path=path, scenario=keys, shelved=True).show()

    def _save(self, write: Callable[..., Path], old: Kept | None, table: Table) -> None:
        name = tidied(table).get("name")
        if name is None and old is None:
            raise Refused("Give it a name.")
        if other := namesake(name, [one for one in self.shelf if not old or one.id != old.id]):
            raise Refused(f"Your library already has “{other.name}”. Give this one another name.")
        self._choose(write(table, over=old and old.file))

    def _choose(self, file: Path) -> None:
        self._shelf, self.problem = None, ""
        self.search.show("")
        self.desk.kit.scrolled.pop(self.title, None)
        self.chosen = next((one.id for one in self.shelf if one.file == file), "")

    def _keep_person(self, table: Table) -> None:
        self._turn_to(_CREW)
        keep(
            self.desk,
            table["name"],
            self.shelf,
            lambda over: self._choose(shelves.keep_crew(table, over=over)),
        )

    def _delete(self, file: Path) -> None:
        try:
            shelves.discard(file)
        except BadFile as error:
            self.problem = str(error)
        self._shelf = None
