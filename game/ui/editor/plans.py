"""The palette's pages for who is fighting, what for, and under which rules."""

from collections.abc import Sequence
from functools import partial
from typing import get_args

from game.editing.bench import Table, refusing, typed
from game.editing.draft import Draft
from game.editing.rewrites import with_keys
from game.engine.ship import BOT, Ship
from game.files import shelves
from game.files.entries import GoalEntry, MapEntry, ScenarioEntry, SideEntry
from game.files.scenarios import new_side
from game.rules import RULE_SETS
from game.rules.socs.battle import SocsBattle
from game.space.grid import Grid
from game.ui.dialogs.rulings import rulings, switches
from game.ui.dialogs.seats import DICE, PLAYERS
from game.ui.editor.tabs import Tab, labelled, picker
from game.ui.explain import write_side
from game.ui.kit import theme
from game.ui.kit.layers import Notice
from game.ui.kit.menu import Item, Menu
from game.ui.kit.pane import SMALL, Action, Box, Pane, columns
from game.ui.workshop.entry_form import EntryForm

_GRIDS = ((Grid(), "Hexes"), (Grid(hexes="flat"), "Flat"), (Grid(kind="free"), "Free space"))
# Each kind of goal in a GM's words, with the keys that it takes.
_GOALS = {
    "destroy": ("Destroy some ships", ("ships",)),
    "protect": ("Protect some ships", ("ships", "turns")),
    "reach": ("Reach a place", ("ships", "at", "radius")),
    "escape": ("Get away", ("ships",)),
    "survive": ("Last some turns", ("ships", "turns")),
}


def _title_row(pane: Pane, name: str, edit: Action, remove: Action | None) -> Box:
    title, left, right = columns(pane.row(26, 4), 3.4, 1, 1.35, gap=4)
    pane.button(left, "Edit…", edit, "quiet", name=f"Edit {name}", size=SMALL)
    if remove:
        pane.button(right, "Remove", remove, "quiet", name=f"Remove {name}", size=SMALL)
    return title


class Sides(Tab):
    name = "Sides"

    def body(self, pane: Pane) -> None:
        editor, bench, battle = self.editor, self.bench, self.bench.battle
        for name, side in battle.sides.items():
            remove = None if bench.live else editor.action(bench.set_side, name, None)
            write_side(
                pane, _title_row(pane, name, partial(self._edit, name), remove), battle, name, name, 15
            )
            seat = partial(self._seat, name, {"seat": side.seat.by})
            picker(
                editor, pane, labelled(pane, "Played by"), name, PLAYERS, side.seat.by, partial(seat, "seat")
            )
            if side.seat.by != "bot":
                picker(
                    editor, pane, labelled(pane, "With"), name, DICE, side.seat.dice, partial(seat, "dice")
                )
            allies = [other for other in battle.sides if other != name and battle.allied(name, other)]
            about = ["The party: the TV shows what it knows."] * (name == battle.party)
            about += [f"Allied with {', '.join(allies)}."] * bool(allies)
            if about:
                pane.paragraph(" ".join(about), theme.FAINT, SMALL, most=3)
            pane.y += 12
        pane.button(pane.row(30, 12), "Add a side…", partial(self._edit, None), size=13)
        sides = [(name, name) for name in battle.sides]
        box = labelled(pane, "The party", "The players’ side. The TV shows what it knows.")
        picker(editor, pane, box, "The party", sides, battle.party, self._make_party)

    def _make_party(self, name: str) -> None:
        self.bench.set_story({**self.bench.story(), "party": name})

    def _seat(self, name: str, now: Table, key: str, value: str) -> None:
        keys: Table = {**now, key: value} | ({"dice": None} if value in ("bot", "app") else {})
        self.bench.set_side(name, with_keys(self.bench.side(name), keys))

    def _edit(self, name: str | None) -> None:
        sides = self.bench.battle.sides
        if name:
            table = self.bench.side(name)
        else:
            looks = (new_side("", number, BOT) for number in range(len(sides) + 8))
            used = {side.color for side in sides.values()}
            look = next((one for one in looks if one.color not in used), new_side("", len(sides), BOT))
            table = {"name": f"Side {len(sides) + 1}", "color": look.color, "badge": look.badge}
        keys = ["name"] * (not (name and self.bench.live)) + ["color", "badge", "allies"]
        choices = {"allies": [other for other in sides if other != name]}
        submit = partial(self.bench.set_side, name)
        EntryForm(
            self.desk, name or "A new side", SideEntry, table, submit, keys=keys, choices=choices
        ).show()


class Story(Tab):
    name = "Story"
    hint = "The briefing is read out before the battle. Drag a goal’s ring to move it."

    def body(self, pane: Pane) -> None:
        editor, battle = self.editor, self.bench.battle
        pane.heading("Briefing")
        pane.text(pane.row(24), battle.name, size=17, face="display")
        pane.paragraph(" ".join(battle.briefing.split()) or "There is none yet.", theme.SOFT, 13, most=5)
        if battle.notes:
            pane.paragraph(" ".join(battle.notes.split()), theme.SECRET, 13, most=2)
        pane.y += 6
        pane.button(pane.row(30, 14), "Name, briefing and notes…", self.edit_story, size=13)
        pane.heading("Ways to win")
        for number, goal in enumerate(battle.goals):
            edit, remove = partial(self._edit, number, None), editor.action(self.bench.set_goal, number, None)
            write_side(
                pane, _title_row(pane, f"goal {number + 1}", edit, remove), battle, goal.side, goal.side, 14
            )
            pane.paragraph(goal.text, size=13, most=4)
            if any(id not in battle.ships or battle.ships[id].hidden for id in goal.ships):
                pane.paragraph("The players learn of it when they have seen its ships.", theme.SECRET, SMALL)
            pane.y += 10
        pane.paragraph("A side with no armed, working ship left is always beaten.", theme.FAINT, SMALL)
        pane.y += 6
        kinds = [Item(label, partial(self._edit, None, kind)) for kind, (label, _) in _GOALS.items()]
        pane.button(
            pane.row(30), "Add a way to win…", lambda: self.desk.open(Menu(self.desk, kinds)), size=13
        )

    def edit_story(self) -> None:
        keys = ("name", "briefing", "notes") if self.bench.live else ("name", "about", "briefing", "notes")
        EntryForm(
            self.desk, "The story", ScenarioEntry, self.bench.story(), self.bench.set_story, keys=keys
        ).show()

    def _edit(self, number: int | None, kind: str | None) -> None:
        editor, whole = self.editor, self.bench.whole
        if number is None:
            assert kind
            selected = (whole.ships[id] for id in editor.selection)
            picked = [
                _called(one) for one in selected if whole.allied(one.side, whole.party) != (kind == "destroy")
            ]
            starts: dict[str, Table] = {
                "reach": {"at": typed(editor.spot(editor.area.center))},
                "survive": {"turns": whole.turn + 5},
            }
            table = with_keys(
                {"side": whole.party, "kind": kind, **starts.get(kind, {})},
                {"ships": list(dict.fromkeys(picked)) or None},
            )
        else:
            table, kind = self.bench.goal(number), whole.goals[number].kind
        label, keys = _GOALS[kind]
        named = table.get("ships", [])
        ships = [
            *(_called(ship) for ship in whole.ships.values()),
            *(named if isinstance(named, list) else [named]),
        ]
        choices = {"side": list(whole.sides), "ships": list(dict.fromkeys(ships))}
        submit = partial(self.bench.set_goal, number)
        EntryForm(
            self.desk, label, GoalEntry, table, submit, keys=("side", *keys, "text"), choices=choices
        ).show()


def _called(ship: Ship) -> str:
    return ship.squadron or ship.name


class Rules(Tab):
    name = "Rules"

    def body(self, pane: Pane) -> None:
        editor, bench, battle, draft = self.editor, self.bench, self.bench.battle, self.editor.draft
        pane.heading("Rules")
        for id, rules in RULE_SETS.items():
            if draft or id == battle.rules:
                pick = partial(self._ask_rules, draft, id) if draft else (lambda: None)
                pane.button(
                    pane.row(28, 3), rules.name, pick, "chosen" if id == battle.rules else "quiet", size=13
                )
        pane.y += 6
        if draft and isinstance(battle, SocsBattle):
            name = battle.universe.name
            pane.button(
                labelled(pane, "Universe"),
                f"{name}  ▼",
                partial(self._universes, draft),
                name="Universe",
                size=13,
            )
        forms = [("Rulings…", rulings(self.desk, bench.rules, battle, bench.set_options))]
        if board := switches(self.desk, bench.rules, battle, bench.set_options):
            forms.append(("Cinematic options…", board))
        for box, (label, form) in zip(
            columns(pane.row(30, 14), *(len(one) + 4 for one, _ in forms)), forms, strict=True
        ):
            pane.button(box, label, form.show, size=13)
        pane.heading("Map")
        if draft:
            grid = Grid(kind="free") if battle.grid.kind == "free" else battle.grid
            picker(editor, pane, labelled(pane, "Grid"), "Grid", _GRIDS, grid, draft.set_grid)
        skies: Sequence[tuple[str, str]] = [
            (sky, sky.capitalize()) for sky in get_args(MapEntry.model_fields["backdrop"].annotation)
        ]
        picker(editor, pane, labelled(pane, "Sky"), "Sky", skies, battle.backdrop, bench.set_sky)

    def _ask_rules(self, draft: Draft, id: str) -> None:
        change = self.editor.action(draft.set_rules, id)
        if draft.keeps_ships_under(id):
            change()
        else:
            text = (
                f"These ships are built for {draft.rules.name}, so they will be taken off. Undo "
                "brings them back."
            )
            self.desk.open(Notice(self.desk, "Change the rules?", text, ("Change", change)))

    def _universes(self, draft: Draft) -> None:
        def use(universe: shelves.KeptUniverse) -> None:
            with refusing():
                draft.set_universe(universe.key(draft.path))

        items = [
            Item(one.name, self.editor.action(use, one), "mine" * one.mine) for one in shelves.universes()
        ]
        self.desk.open(Menu(self.desk, items))
