"""Quick battle, for the fight that nobody planned."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.files.designs import library as stock
from game.files.formats import FORMATS
from game.files.reading import BadFile, Fault
from game.files.scenarios import build_scenario
from game.rules import RULE_SETS
from game.space.grid import Grid
from game.ui.kit import theme
from game.ui.kit.controls import write_choice
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import Action, Box, Pane, columns, padded

if TYPE_CHECKING:
    from game.files.shelves import Design
    from game.ui.app import App

Choices = Sequence[tuple[str, str]]

_DICE: Choices = (("app", "App dice"), ("real", "Real dice"))
_ENEMIES: Choices = (("bot", "A bot"), ("gm", "The GM"), ("player", "Players"))
_MAPS: Choices = (("pointy", "Hexes"), ("flat", "Flat hexes"), ("free", "Free space"))
_TERRAIN: Choices = (("", "Open space"), ("asteroids", "Asteroids"), ("debris", "Debris"))
_CAMPS = {"Party": "#4db8ff", "Enemy": "#ff5a4d"}
_MOST_OF_A_KIND = 200


class QuickBattle(Dialog):
    title = "Quick battle"
    width = 880

    def __init__(self, app: "App") -> None:
        # The title screen imports this module, so whatever reads the library is imported late.
        from game.files import shelves

        super().__init__(app.desk)
        self.app = app
        self.picked = {
            "rules": next(iter(RULE_SETS)),
            "universe": "plain",
            "map": "pointy",
            "terrain": "",
            "dice": "app",
            "enemy": "bot",
        }
        # By library, so that changing the rules and back again loses nothing.
        self._fleets: dict[str, dict[str, dict[str, int]]] = {}
        self._designs: dict[str, dict[str, Design]] = {}
        self._universes = {one.id: one for one in shelves.universes()}

    @property
    def designs(self) -> dict[str, "Design"]:
        from game.files import shelves

        rules = self.picked["rules"]
        if (library := FORMATS[rules].library) not in self._designs:
            self._designs[library] = {one.id: one for one in shelves.designs(rules)}
        return self._designs[library]

    @property
    def fleets(self) -> dict[str, dict[str, int]]:
        library = FORMATS[self.picked["rules"]].library
        if library not in self._fleets:
            fighters = {id: one for id, one in stock(library).items() if one["class"] == "fighter"}
            # Spaceships fighters are all armed, and list their guns among their systems.
            armed = [id for id, one in fighters.items() if one.get("weapons")] or list(fighters)
            last = self.app.preferences.last_party.get(library, {})
            party = {id: count for id, count in last.items() if id in self.designs and count > 0}
            self._fleets[library] = {"Party": party or {armed[0]: 2}, "Enemy": {armed[1]: 3}}
        return self._fleets[library]

    def body(self, pane: Pane, room: float) -> None:
        top, rules = pane.y, RULE_SETS[self.picked["rules"]]
        universes = [(id, one.name) for id, one in self._universes.items() if FORMATS[rules.id].universes()]
        self._choice(
            pane, pane.row(28, 6), "Rules", "rules", [(id, one.short_name) for id, one in RULE_SETS.items()]
        )
        asked = [("Map", "map", _MAPS), ("Terrain", "terrain", _TERRAIN)]
        asked += [("Party rolls", "dice", _DICE), ("Enemy is", "enemy", _ENEMIES)] if rules.phases else []
        asked += [("Universe", "universe", tuple(universes))] if universes else []
        for start in range(0, 6, 2):
            for box, question in zip(columns(pane.row(28, 6), 1, 1, gap=30), asked[start:], strict=False):
                self._choice(pane, box, *question)
        pane.y += 10
        y, height = pane.y, min(room - (pane.y - top), 270)
        for (x, _, width, _), camp in zip(columns(pane.row(0, 0), 1, 1, gap=30), _CAMPS, strict=True):
            pane.y = y
            pane.scroll(self._fleet(pane.inset(width), camp), camp, height, x=x, fill=True)

    def _choice(self, pane: Pane, box: Box, label: str, key: str, choices: Choices) -> None:
        pane.text(box, label, theme.SOFT)
        pick = partial(self.picked.__setitem__, key)
        write_choice(self.desk, pane, padded(box, 88), choices, self.picked[key], pick, "")

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        return [("Back", self.close), ("Go", self._go if all(self.fleets.values()) else None)]

    def _fleet(self, pane: Pane, camp: str) -> Pane:
        from game.ui.dialogs.library import write_design

        fleet = self.fleets[camp]
        pane.heading(camp)
        for id, count in fleet.items():
            design = self.designs[id]
            box = x, y, width, height = pane.row(52)
            pane.plate(box, "quiet")
            write_design(pane, padded(box, 0, 112), design, _CAMPS[camp], brief=True)
            pane.spot(
                padded(box, 0, 112),
                f"{camp} {design.name}",
                partial(self._choose, partial(self._swap, fleet, id)),
                f"{design.about} Click to change it.",
            )
            pane.stepper(
                (x + width - 108, y + 11, 100, height - 22),
                f"{camp} {design.name}",
                count,
                0,
                _MOST_OF_A_KIND,
                partial(self._count, fleet, id),
            )
        add = partial(self._choose, lambda id, name: self._count(fleet, id, fleet.get(id, 0) + 1))
        pane.button(pane.row(), "Add a ship…", add, "quiet", name=f"Add to {camp}")
        return pane

    def _choose(self, pick: Callable[[str, str], object]) -> None:
        from game.ui.dialogs.library import Library

        picker = Library(self.desk, self.picked["rules"], pick, mine=True)
        picker.designs = list(self.designs.values())
        picker.show()

    @staticmethod
    def _count(fleet: dict[str, int], id: str, count: int) -> None:
        fleet[id] = count
        if not count:
            del fleet[id]

    @staticmethod
    def _swap(fleet: dict[str, int], old: str, new: str, name: str) -> None:
        count = fleet.pop(old)
        fleet[new] = fleet.get(new, 0) + count

    def _go(self) -> None:
        from tempfile import TemporaryDirectory

        try:
            # What comes from the library is copied beside a scenario, and the battle then holds all of it.
            with TemporaryDirectory() as folder:
                path = Path(folder, "Quick battle")
                battle = build_scenario(self._scenario(path), path).battle
        except (Fault, BadFile) as fault:
            self.problem = str(fault)
            return
        self.app.prefer(
            last_party={
                **self.app.preferences.last_party,
                FORMATS[battle.rules].library: dict(self.fleets["Party"]),
            }
        )
        self.app.begin(battle)

    def _design_key(self, id: str, path: Path) -> str:
        """As a design's file, so that its ships are numbered even where each side has only one."""
        from game.files.writing import write_toml

        if not self.designs[id].mine:
            return id
        name = f"design {list(self.designs).index(id)}.toml"
        write_toml(path.with_name(name), self.designs[id].table(path))
        return name

    def _scenario(self, path: Path) -> dict[str, Any]:
        picked = self.picked
        grid = Grid(kind="free") if picked["map"] == "free" else Grid.model_validate({"hexes": picked["map"]})
        ships = []
        for way, (camp, fleet) in zip((-1, 1), self.fleets.items(), strict=True):
            x = way * (5 + math.sqrt(sum(fleet.values())) / 2)
            for row, (id, count) in enumerate(fleet.items()):
                at = grid.spot((x, (row - (len(fleet) - 1) / 2) * 4))
                ships.append(
                    {"design": self._design_key(id, path), "side": camp, "count": count, "at": list(at)}
                )
        rocks = (
            (((0, -3.5), 2, "dense"), ((-1.5, 4), 1, "sparse"), ((3, 3), 1, "packed"))
            if picked["terrain"]
            else ()
        )
        return {
            "name": "Quick battle",
            "rules": picked["rules"],
            **(
                {"universe": self._universes[picked["universe"]].key(path)}
                if FORMATS[picked["rules"]].universes()
                else {}
            ),
            "map": grid.model_dump(),
            "sides": [
                {"name": "Party", "seat": "player", "dice": picked["dice"]},
                {"name": "Enemy", "seat": picked["enemy"]},
            ],
            "ships": ships,
            "fields": [
                {"kind": picked["terrain"], "at": list(grid.spot(at)), "radius": radius, "density": density}
                for at, radius, density in rocks
            ],
        }
