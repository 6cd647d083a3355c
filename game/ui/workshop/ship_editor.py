"""Editing one ship, or one design, of any rule set."""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from game.engine.battle import Battle
from game.engine.ship import Ship
from game.files import shelves
from game.files.designs import find_design, library, ship_keys
from game.files.entries import ShipEntry
from game.files.formats import FORMATS
from game.files.pictures import SUFFIXES
from game.files.reading import BadFile, Fault, word
from game.rules.socs.battle import SocsBattle
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.ship import CORE
from game.ui.kit import theme
from game.ui.kit.controls import write_tabs
from game.ui.kit.desk import Desk
from game.ui.kit.pane import SMALL, Pane, columns
from game.ui.workshop import crew_page, damage_page, looks, systems_page
from game.ui.workshop.controls import COLOR
from game.ui.workshop.draft import EntryDraft, Slot, Table, Trail, tidied
from game.ui.workshop.entry_form import Editor
from game.ui.workshop.keeping import SHEETS, import_sheet, keep
from game.ui.workshop.shapes import fields_of
from game.ui.workshop.showcase import USUAL_COLOR, write_showcase
from game.ui.workshop.wording import option_name

_SHOWCASE = 320
_TALLEST = 680


class _ShipDraft(EntryDraft):
    @property
    def whole(self) -> Table:
        return ship_keys(super().whole)


def _stock_weapons(rules: str) -> dict[str, list[Table]]:
    """One of each name, for each class of ship."""
    format = FORMATS[rules]
    classes: dict[str, dict[str, Table]] = {kind: {} for kind in format.classes}
    for design in library(format.library).values():
        for gun in design.get("weapons", ()):
            classes[design["class"]].setdefault(gun["name"], {k: v for k, v in gun.items() if k != "count"})
    return {option_name(kind): list(guns.values()) for kind, guns in classes.items() if guns}


class ShipEditor(Editor):
    width = 1260

    def __init__(
        self,
        desk: Desk,
        rules: str,
        table: Mapping[str, Any],
        submit: Callable[[Table], object],
        *,
        path: Path,
        scenario: Mapping[str, Any] | None = None,
        shelved: bool = False,
    ) -> None:
        """`path` is the file that the table belongs to. A `shelved` one is a design in the library."""
        format, keys, design = FORMATS[rules], tidied(table), {}
        # If it is not found, building the ship says so.
        with suppress(Fault, BadFile):
            design = find_design(str(keys["design"]), format.library, path) if "design" in keys else {}
        title = "Design a ship" if shelved else "Edit ship"
        super().__init__(desk, title, _ShipDraft(format.entry, table, design), submit)
        self.rules, self.path, self.scenario, self.shelved = rules, path, tidied(scenario or {}), shelved
        self.verb = "Save" if shelved else "Apply"
        self.extra_buttons = () if shelved else [("Keep in my library", self._keep)]
        self.has_systems = "core" in self.draft.known
        # The last sound ship stays on show while the draft is faulty.
        self._battle = shelves.try_out(rules, {}, None)
        self._built: tuple[Table | None, dict[Trail, str]] = (None, {})
        self.looks, self.crew = looks.Looks(self), crew_page.CrewPage(self)
        self.systems = systems_page.SystemsPage(self) if self.has_systems else None
        self.pages, self.page = self._pages(), "Looks"
        self.writer.derived = self._derived
        self.writer.samples["weapons"] = _stock_weapons(rules)

    @property
    def battle(self) -> Battle:
        self.problems()
        return self._battle

    @property
    def ship(self) -> Ship:
        return next(iter(self.battle.ships.values()))

    @property
    def color(self) -> str:
        """Its own, or else its side's."""
        side = word(self.draft["side"].value)
        sides = [tidied(one) for one in self.scenario.get("sides", ())]
        colors = (COLOR.read(one.get("color")) for one in sides if word(one.get("name")) == side)
        return self.ship.color or next(colors, None) or USUAL_COLOR

    def show(self) -> None:
        super().show()
        if self.draft["name"].written is None:
            self.desk.focus(self.writer.field(self.draft["name"]))

    def drop(self, path: Path) -> bool:
        if path.suffix.lower() in SUFFIXES:
            self.turn_to("Looks")
            self.looks.offer(path)
        elif path.suffix.lower() in SHEETS:
            import_sheet(self.desk, path, self.crew.add)
        return path.suffix.lower() in (*SUFFIXES, *SHEETS)

    def turn_to(self, page: str) -> None:
        self.desk.focus(None)
        if page != self.page:
            self.page = page
            self.desk.kit.scrolled.pop(self.title, None)

    def seek(self, trail: Trail) -> None:
        self.turn_to(self._page_of(trail) or self.page)
        if self.systems and self.page == "Systems":
            self.systems.seek(trail)
        super().seek(trail)

    def problems(self) -> Mapping[Trail, str]:
        if self._built[0] is not self.draft.data:
            self._built = (self.draft.data, self._build())
        return self._built[1]

    def body(self, pane: Pane, room: float) -> None:
        problems = self.writer.problems = self.problems()
        if isinstance(battle := self.battle, SocsBattle):
            bands = {"firepower": battle.universe.firepower, "screens": battle.universe.defenses}
            self.writer.offers = {key: [band.name for band in one] for key, one in bands.items()}
        room = min(room, _TALLEST)
        left, right = columns(pane.row(0, 0), _SHOWCASE, pane.inner - _SHOWCASE - 24, gap=24)
        with pane.within(left):
            self._write_ship(pane, room)
        with pane.within(right):
            wrong = {self._page_of(trail) for trail in problems}
            write_tabs(pane, pane.row(32, 12), list(self.pages), self.page, self.turn_to, wrong)
            content = pane.inset()
            if self.page == "Looks":
                self.looks.write(content)
            elif self.page == "Crew":
                self.crew.write(content)
            elif self.page == "Damage":
                damage_page.write(content, self)
            elif self.systems and self.page == "Systems":
                self.systems.write_diagram(pane)
                self.systems.write(content)
            else:
                self.writer.table(content, self.draft, self.pages[self.page])
            pane.scroll(content, self.title, room - (pane.y - right[1]), fill=True)

    def _write_ship(self, pane: Pane, room: float) -> None:
        top, problem = pane.y, next(iter(self.problems().items()), None)
        write_showcase(pane, self.battle, self.ship.name, self.color, room, 84 if problem else 22)
        if problem:
            trail, text = problem
            pane.y = top + room - 80
            with pane.card("alarm"):
                pane.paragraph(text[0].upper() + text[1:], size=SMALL, most=3)
                pane.y += 4
            pane.spot(
                (pane.left, top + room - 80, pane.inner, 70), "Problem", partial(self.seek, trail), text
            )
        elif self.draft.design:
            line = f"Based on the {self.draft.design.get('name', 'design')}: only changes are written."
            pane.text((pane.left, top + room - 18, pane.inner, 18), line, theme.FAINT, 12)

    def _pages(self) -> dict[str, Sequence[str]]:
        """Each key is on one page. A rule set's own keys are its figures, unless they are known not to be."""
        known = self.draft.known
        pages: dict[str, Sequence[str]] = {"Looks": (*looks.KEYS, *looks.PICTURE_KEYS)}
        pages |= {"Systems": systems_page.KEYS} if self.has_systems else {}
        pages |= {"Figures": (), "Crew": crew_page.KEYS}
        pages |= {} if self.shelved else {"Damage": [key for key in shelves.WEAR if key in known]}
        taken = {"design", *shelves.PLACEMENT, *(key for keys in pages.values() for key in keys)}
        taken |= {*shelves.CIRCUMSTANCES} if self.shelved else set()
        shapes = {key: self.draft[key].shape for key in known if key not in taken}
        left = sorted(
            shapes, key=lambda key: (shapes[key].nested, shapes[key].kind in ("prose", "list", "place"))
        )
        more = [key for key in left if key in fields_of(ShipEntry) or key in shelves.CIRCUMSTANCES]
        return pages | {"Figures": [key for key in left if key not in more], "More": more}

    def _page_of(self, trail: Trail) -> str | None:
        return next((page for page, keys in self.pages.items() if trail and trail[0] in keys), None)

    def _build(self) -> dict[Trail, str]:
        found = {
            trail: text for trail, text in self.draft.problems.items() if not trail or self._page_of(trail)
        }
        try:
            self._battle = shelves.try_out(self.rules, self.draft.data, self.path, self.scenario)
        except (Fault, BadFile) as fault:
            # Stations and damage name the ship's parts. Mending them takes the parts as they are now.
            with suppress(Fault, BadFile):
                bare: Table = {k: v for k, v in tidied(self.draft.data).items() if k not in shelves.WEAR} | {
                    "crew": []
                }
                self._battle = shelves.try_out(self.rules, bare, self.path, self.scenario)
            return found or dict([self._located(str(fault))])
        return found

    def _located(self, fault: str) -> tuple[Trail, str]:
        """A fault that names its place, as a problem beside that place's control."""
        if found := re.fullmatch(r"(front|central|rear) (\d|core)(?:, \w+)?: (.*)", fault):
            return (found[1], CORE if found[2] == "core" else int(found[2])), found[3]
        if found := re.fullmatch(r"(weapon|crew) “(.*?)”, (\w+): (.*)", fault):
            listed, key, text = self.draft["crew" if found[1] == "crew" else "weapons"], found[3], found[4]
            items = [listed[index] for index in range(len(listed.items))]
            # Guns that share a name are numbered, and told apart here by what is wrong.
            named = [one for one in items if found[2].startswith(one["name"].meant or "")]
            if named:
                likeliest = max(
                    named, key=lambda one: (one["name"].meant == found[2], f"“{one[key].meant}”" in text)
                )
                return (*likeliest.trail, key), text
        key, _, text = fault.partition(": ")
        return ((key,), text) if self._page_of((key,)) and key not in systems_page.KEYS else ((), fault)

    def _derived(self, slot: Slot) -> Any:
        if slot.key in self.crew.skills:
            return self.crew.usual_skill(slot)
        source: object = self.ship if slot.parent is self.draft else None
        if slot.trail[0] == "weapons" and isinstance(
            index := slot.parent.key if len(slot.trail) > 2 else None, int
        ):
            counts = [slot.parent.parent[before]["count"].meant for before in range(index)]
            first = sum(count for count in counts if isinstance(count, int))
            source = next(iter(getattr(self.ship, "weapons", ())[first:]), None)
        if source is self.ship and slot.key == "handling" and isinstance(battle := self.battle, SsBattle):
            [ship] = battle.ships.values()
            return ship.handling + battle.tables.agility_at(ship.thrust)
        figure = getattr(source, str(slot.key), None)
        return (
            figure
            if isinstance(figure, int | float | str) and slot.key not in ("color", *shelves.WEAR)
            else None
        )

    def _keep(self) -> None:
        if self.sound():
            write = partial(shelves.keep_design, self.rules, self.draft.data, self.path, self.scenario)
            keep(self.desk, self.ship.name, shelves.designs(self.rules), write)
