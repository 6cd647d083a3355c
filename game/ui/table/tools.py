"""The GM's menus and forms."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from game.engine import edits
from game.engine.battle import Battle, Step
from game.engine.edits import figure_at
from game.engine.events import Style
from game.engine.ruleset import Figure, GmTool, named
from game.engine.ship import Condition, Seat, Ship, ShipId, Temper
from game.files.home import battles_folder
from game.rules.common import story
from game.rules.common.calling import call_battle
from game.space.grid import Spot
from game.space.hulls import hull_names
from game.ui.dialogs.briefing import Briefing
from game.ui.dialogs.files import SaveAs
from game.ui.dialogs.rulings import rulings, switches
from game.ui.dialogs.seats import Seats
from game.ui.editor import edit_battle
from game.ui.kit.form import Form, Values
from game.ui.kit.menu import Item, Menu
from game.ui.replay import ask_report, open_replay
from game.ui.table.dice import dice_items
from game.ui.table.gestures import SELECT, Tool

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


class Tools:
    def __init__(self, table: "TableScreen") -> None:
        self.table, self.play, self.desk = table, table.play, table.desk
        attempt = table.play.attempt
        self.beam: Style = "macro"
        # Whether the battle's file is one that the GM has named.
        self._named = False
        pair, one = "Drag from one ship to another, or click each.", "Click a ship."
        self.story = (
            Tool("Hits", pair, on_pair=lambda a, b: attempt(story.play_beam.later(a, b, "hit", self.beam))),
            Tool(
                "Misses", pair, on_pair=lambda a, b: attempt(story.play_beam.later(a, b, "miss", self.beam))
            ),
            Tool(
                "Screen up",
                f"{one} Its screen climbs a color.",
                lambda id: attempt(story.shift_screen.later(id, 1)),
            ),
            Tool(
                "Screen down",
                f"{one} Its screen drops a color.",
                lambda id: attempt(story.shift_screen.later(id, -1)),
            ),
            Tool(
                "Explosion", f"{one} It survives.", lambda id: attempt(story.play_explosion.later(id, False))
            ),
            Tool("Destroy", f"{one} It blows up.", lambda id: attempt(story.play_explosion.later(id, True))),
            Tool("Marker", f"{one} Then type what to show beside it.", self._edit_markers),
        )

    def main_menu(self) -> None:
        table, app, desk = self.table, self.table.app, self.desk
        seats = partial(
            Seats, desk, self.play.now.view, lambda seating: self.play.do(edits.take_seats.later(seating))
        )
        self._menu(
            Item("Briefing and goals", lambda: desk.open(Briefing(desk, self.play.now.view))),
            *([Item("The whole battle…", app.show_large_battle)] if app.in_large_battle else ()),
            Item("Seats and dice…", lambda: desk.open(seats())),
            Item(
                "Balance…",
                app.show_balance if self.play.rules.phases else None,
                tip="Who is likely to win from here.",
            ),
            Item("Replay", partial(open_replay, table)),
            Item("Report…", partial(ask_report, table), tip="The story of the battle, as a web page."),
            *self._rulings(),
            Item(
                "Edit the battle…",
                partial(edit_battle, table),
                tip="Ships, terrain, sides, goals and reinforcements.",
            ),
            Item("End the battle…", None if self.play.now.battle.verdict else self._ending_menu),
            *([Item("Back to the editor", app.back_to_editor)] if app.editor else ()),
            Item("Save as…", self.save_as, "Ctrl+S"),
            Item("Open…", app.browse),
            Item("Settings…", app.show_settings),
            Item("Keys", table.list_keys, "?"),
            Item("Title screen", app.show_title, tip="The battle is saved. Continue brings it back."),
            Item("Quit", app.quit),
        )

    def save(self, *, again: bool) -> None:
        path, history = self.table.save_path, self.play.session.history
        if again or path is None or history.trouble or (path.parent == battles_folder() and not self._named):
            self.save_as()
        else:
            self.desk.toast(f"Saved in {path.name}, as it is after every action.")

    def save_as(self) -> None:
        def save(path: Path) -> None:
            self.table.app.save_battle_as(self.play.session.history, path)
            self._named = True
            self.desk.toast(f"From now on this battle saves itself in {path.name}.")

        dialog = SaveAs(self.desk, self.play.now.battle.name, save)
        self.desk.open(dialog, dialog.name)

    def beam_menu(self) -> None:
        self._menu(
            *(
                Item(style.capitalize(), partial(setattr, self, "beam", style), chosen=style == self.beam)
                for style in get_args(Style)
            )
        )

    def dice_menu(self) -> None:
        self._menu(*dice_items(self.table))

    def add_menu(self) -> None:
        view = self.play.now.view
        gone = [ship for ship in view.ships.values() if not ship.on_map and ship.condition != "docked"]
        back = [Item(s.name, partial(self._change, [s.id], condition="working"), s.condition) for s in gone]
        clear = [
            Item(f.name, partial(self.play.attempt, edits.set_field.later(id, None)))
            for id, f in view.fields.items()
        ]
        self._menu(
            Item("Ships from the library…", partial(edit_battle, self.table, "Ships")),
            Item("Fields, planets or a backdrop…", partial(edit_battle, self.table, "Terrain")),
            *self._own_tools("spot"),
            *self._own_tools("battle"),
            Item("Bring back a lost ship…", partial(self._menu, *back) if back else None),
            Item("Clear a field…", partial(self._menu, *clear) if clear else None),
        )

    def ship_menu(self) -> None:
        ship, ids, view = self.play.ship, list(self.play.selection), self.play.now.view
        if ship is None:
            return
        change = partial(self._change, ids)
        sides = [Item(name, partial(change, side=name), chosen=name == ship.side) for name in view.sides]
        by_bot = view.seat(ship).by == "bot"
        seating = edits.Seating(ships=dict.fromkeys(ids, Seat(by="player" if by_bot else "bot")))
        if not by_bot:
            seating = seating.but(
                crew={id: dict.fromkeys(one.name for one in view.ships[id].crew) for id in ids}
            )
        seats = [
            Item(
                "Hand to the bot for this turn",
                None if by_bot else partial(self.play.attempt, edits.lend_to_bot.later(ids)),
            ),
            Item(
                "Hand to a player" if by_bot else "Hand to the bot for good",
                partial(self.play.attempt, edits.take_seats.later(seating)),
            ),
        ]
        tempers = [
            Item(one.capitalize(), partial(change, temper=one), chosen=one == ship.temper)
            for one in get_args(Temper)
        ]
        seats.append(Item("The bot’s temper…", partial(self._menu, *tempers), ship.temper))
        self._menu(
            ship.name if len(ids) == 1 else f"{len(ids)} ships",
            Item("Edit figures…", self.edit_ship, "E"),
            Item("Markers…", partial(self._edit_markers, ship.id)),
            Item("Modifier to its rolls…", partial(self._edit_modifier, ship)),
            *self._own_tools("ship"),
            *(seats if self.play.rules.phases else ()),
            Item(
                "Reveal" if ship.hidden else "Hide from the players", partial(change, hidden=not ship.hidden)
            ),
            Item(
                "Show its figures" if ship.withheld else "Withhold its figures",
                partial(change, withheld=not ship.withheld),
            ),
            Item("Change side…", partial(self._menu, *sides)),
            Item("Copy", partial(self._copy, ids)),
            Item("Remove", self.remove_ships, "Delete"),
        )

    def edit_ship(self) -> None:
        if self.play.ship and not self._needs_secrets(self.play.ship):
            self.edit_figures(self.play.now.view, self.play.selection[0], self.play.do)

    def edit_figures(self, view: Battle, id: ShipId, do: Callable[[Step], object]) -> None:
        ship = self.play.now.battle.ships[id]
        hulls = [*named(*hull_names()), *([] if ship.hull in hull_names() else [(ship.hull, "its picture")])]
        figures = [
            Figure("Name", "name", "text"),
            Figure("Condition", "condition", "choice", named(*get_args(Condition))),
            Figure("Hull", "hull", "choice", hulls),
            Figure("Length, in hexes", "length"),
            Figure("A station, which is solid", "station", "switch"),
            *([Figure("GM’s notes", "notes", "text")] if self.play.secrets_shown else []),
            *self.play.rules.figures(view, ship),
        ]
        self._form(ship.name, figures, ship, lambda changes: do(edits.edit_ships.later([id], changes)))

    def remove_ships(self) -> None:
        if self.play.selection:
            self._change(list(self.play.selection), condition="removed")

    def _ending_menu(self) -> None:
        sides = sorted({ship.side for ship in self.play.now.view.ships.values() if not ship.hidden})
        ends = [*((f"Victory for {side}", side) for side in sides), ("A draw", None)]
        self._menu(
            *(Item(label, partial(self.play.attempt, call_battle.later(side))) for label, side in ends)
        )

    def _own_tools(self, on: str) -> list[Item]:
        def use(tool: GmTool, values: Values) -> None:
            if on == "ship":
                self.play.do(tool.action(self.play.selection[0], values))
            elif on == "battle":
                self.play.do(tool.action(None, values))
            else:
                # Trying it once refuses a bad figure while the form is still open.
                tool.action((0, 0), values)
                self._drop("it", lambda spot: tool.action(spot, values))

        forms = (
            Form(self.desk, tool.label, tool.blanks, tool.start, partial(use, tool))
            for tool in self.play.rules.gm_tools(self.play.now.view)
            if tool.on == on
        )
        return [Item(f"{form.title}…", form.show) for form in forms]

    def _needs_secrets(self, ship: Ship) -> bool:
        if ship.withheld and not self.play.secrets_shown:
            self.play.complain("Its figures are withheld. Switch to the GM’s view (V) to edit them.")
            return True
        return False

    def _menu(self, *items: Item | str) -> None:
        self.desk.open(Menu(self.desk, items))

    def _form(
        self, title: str, figures: Sequence[Figure], model: object, apply: Callable[[Values], object]
    ) -> None:
        values = {figure.path: figure_at(model, figure.path) for figure in figures if figure.path}
        Form(
            self.desk,
            title,
            figures,
            values,
            apply,
            changes_only=True,
        ).show()

    def _change(self, ships: list[ShipId], **changes: str | bool) -> None:
        self.play.attempt(edits.edit_ships.later(ships, dict(changes)))
        if changes.get("hidden") and not self.play.secrets_shown:
            self.desk.toast("It is hidden. The GM’s view (V) shows it.")

    def _edit_markers(self, id: ShipId) -> None:
        ship = self.play.now.view.ships[id]
        figures = [Figure("Markers, split by commas", "markers", "list")]
        self._form(
            ship.name, figures, ship, lambda changes: self.play.do(edits.edit_ships.later([id], changes))
        )

    def _edit_modifier(self, ship: Ship) -> None:
        label, value, _ = ship.modifiers[0] if ship.modifiers else ("Circumstances", 0, "")

        def apply(values: Values) -> None:
            modifiers = [(values["label"] or "Circumstances", values["value"])] if values["value"] else []
            self.play.do(edits.set_modifiers.later(ship.id, modifiers))

        figures = [Figure("Modifier", "value"), Figure("Why", "label", "text")]
        about = "It applies to every roll that the ship makes, until you set it back to 0."
        Form(self.desk, ship.name, figures, {"label": label, "value": value}, apply, about=about).show()

    def _rulings(self) -> list[Item]:
        def apply(changes: Values) -> None:
            self.play.do(edits.edit_battle.later(changes))

        known = (self.desk, self.play.rules, self.play.now.battle, apply)
        forms = {"Rulings…": rulings(*known), "Cinematic options…": switches(*known)}
        return [Item(label, form.show) for label, form in forms.items() if form]

    def _drop(self, name: str, action: Callable[[Spot], Step]) -> None:
        def at(spot: Spot) -> None:
            self.table.tool = SELECT
            self.play.trying(lambda: self.play.do(action(spot)))

        self.table.take_up(Tool(name, f"Click the map to put {name} there.", on_spot=at))
        self.desk.toast(self.table.tool.hint)

    def _copy(self, ids: list[ShipId]) -> None:
        ships = [self.play.now.battle.ships[id] for id in ids]

        def copies(spot: Spot) -> Step:
            dq, dr = spot[0] - ships[0].at[0], spot[1] - ships[0].at[1]
            moved = [ship.but(at=(ship.at[0] + dq, ship.at[1] + dr), came_from=None) for ship in ships]
            return edits.add_ships.later([ship.model_dump(mode="json") for ship in moved])

        self._drop("the copy", copies)
