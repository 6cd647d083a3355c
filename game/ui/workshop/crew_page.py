"""The ship editor's page of people."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from game.files import shelves
from game.files.entries import CrewEntry, Skills
from game.files.formats import FORMATS
from game.files.reading import word
from game.ui.kit import theme
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Action, Pane, columns
from game.ui.workshop.damage_page import weapons_of
from game.ui.workshop.draft import EntryDraft, Slot, Table, tidied
from game.ui.workshop.keeping import choose_sheet, keep
from game.ui.workshop.shapes import fields_of

if TYPE_CHECKING:
    from game.ui.workshop.ship_editor import ShipEditor

KEYS = (*fields_of(Skills), "crew")
_FIRST = ("name", "major", "stations")


def person_keys(skills: Sequence[str], *, techniques: bool = True) -> list[str]:
    rest = [key for key in fields_of(CrewEntry) if key not in (*_FIRST, *KEYS, "techniques")]
    return [*_FIRST, *skills, *rest, *["techniques"] * techniques]


class CrewPage:
    def __init__(self, editor: "ShipEditor") -> None:
        self.editor, self.desk, self.writer = editor, editor.desk, editor.writer
        self._stations, skills = FORMATS[editor.rules].duties
        self.skills = [*skills, "basic_speed"]
        self.writer.inner_keys["crew"] = person_keys(self.skills, techniques=editor.has_systems)
        self.writer.buttons["crew"] = self._buttons

    @property
    def stations(self) -> list[str]:
        return [*self._stations, *(weapon.name for weapon in weapons_of(self.editor.ship))]

    def write(self, pane: Pane) -> None:
        crew = self.editor.draft["crew"]
        self.writer.choices["stations"] = self.stations
        pane.heading("Named crew")
        self.writer.cards(pane, crew, addable=False)
        self.writer.complain(pane, self.writer.problem(crew, deep=False))
        x, y, width, height = pane.row(30, 12)
        new, kept, sheet = columns((x, y, min(width, 560), height), 3, 3.4, 4.6)
        pane.button(new, "+ New person", partial(self.add, {}), name="Add to Crew", size=13)
        tip = (
            "" if (people := shelves.crew()) else "Nobody is in your library yet. “Keep” puts a person there."
        )
        items = [Item(one.name, partial(self.add, dict(one.keys)), one.kind) for one in people]
        menu = (lambda: self.desk.open(Menu(self.desk, items))) if items else None
        pane.button(kept, "From my library…", menu, tip=tip, size=13)
        tip = "A GURPS Character Sheet (.gcs) file. You can also drop one on the window."
        pane.button(
            sheet, "Import a character sheet…", partial(choose_sheet, self.desk, self.add), tip=tip, size=13
        )
        pane.heading("Everyone else")
        pane.text(
            pane.row(20),
            "For empty stations, and for any skill that a named person lacks.",
            theme.SOFT,
            SMALL,
        )
        self.writer.table(pane, self.editor.draft, self.skills)

    def add(self, person: Table) -> None:
        """Someone from another ship keeps only the stations that this one has."""
        stations, known = EntryDraft(CrewEntry, person)["stations"], [word(one) for one in self.stations]
        if any(word(one) not in known for one in stations.items):
            stations.put([one for one in stations.items if word(one) in known])
        self.editor.turn_to("Crew")
        self.writer.add(self.editor.draft["crew"], stations.parent.table)

    def usual_skill(self, slot: Slot) -> Any:
        draft = self.editor.draft
        own = draft[slot.key].written if slot.parent is not draft else None
        if own is None and slot.key == "artillery":
            gunner = slot.parent["gunner"].written
            return draft["gunner"].written if gunner is None else gunner
        return own

    def _buttons(self, person: Slot) -> list[tuple[str, Action]]:
        table = tidied(person.table)
        write = partial(shelves.keep_crew, table)
        return [("Keep", lambda: keep(self.desk, str(table.get("name", "")), shelves.crew(), write))]
