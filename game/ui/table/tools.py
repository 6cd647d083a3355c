"""The GM's menus and forms."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from game.engine import edits
from game.engine.asks import Refused
from game.engine.battle import Field, Step
from game.engine.edits import figure_at
from game.engine.events import Style
from game.engine.ruleset import Figure, GmTool, named
from game.engine.ship import Condition, Seat, Ship, ShipId, Temper
from game.files.fleets import new_ships
from game.files.home import battles_folder
from game.files.reading import Fault
from game.files.scenarios import new_side
from game.rules.common import story
from game.space.grid import Spot
from game.space.hulls import hull_names
from game.ui.dialogs.briefing import Briefing
from game.ui.dialogs.files import SaveAs
from game.ui.dialogs.library import Library
from game.ui.dialogs.seats import Seats
from game.ui.dialogs.switches import Switches
from game.ui.kit.form import Form, Values
from game.ui.kit.menu import Item, Menu
from game.ui.table.dice import dice_items
from game.ui.table.gestures import SELECT, Tool

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen

_RULINGS = (
    Figure("Sparse field’s modifier", "settings.sparse"),
    Figure("Dense field’s", "settings.dense"),
    Figure("Packed field’s", "settings.packed"),
    Figure("Turns that a wreck lasts", "settings.wreck_turns"),
)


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
            Item("Replay", self._replay),
            Item("Report…", self._report, tip="The story of the battle, as a web page."),
            Item("Rulings…", self._edit_rulings),
            *self._switches(),
            Item("Save as…", self.save_as, "Ctrl+S"),
            Item("Open…", app.browse),
            Item("Settings…", app.show_settings),
            Item("Keys", table.list_keys, "?"),
            Item("Title screen", app.show_title, tip="The battle is saved. Continue brings it back."),
            Item("Quit", app.quit),
        )

    def _replay(self) -> None:
        from game.ui.replay import open_replay

        open_replay(self.table)

    def _report(self) -> None:
        from game.ui.replay import ask_report

        ask_report(self.table)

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
            Item("Ships from the library…", self._add_ships),
            Item("Asteroids, debris, a nebula or a rock…", self._add_field),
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
        if self.play.ship is None or self._needs_secrets(self.play.ship):
            return
        battle = self.play.now.battle
        ship = battle.ships[self.play.selection[0]]
        figures = [
            Figure("Name", "name", "text"),
            Figure("Condition", "condition", "choice", named(*get_args(Condition))),
            Figure("Hull", "hull", "choice", named(*hull_names())),
            Figure("Length, in hexes", "length"),
            Figure("A station, which is solid", "station", "switch"),
            *([Figure("GM’s notes", "notes", "text")] if self.play.secrets_shown else []),
            *self.play.rules.figures(self.play.now.view, ship),
        ]
        self._form(ship.name, figures, ship, lambda changes: edits.edit_ships.later([ship.id], changes))

    def remove_ships(self) -> None:
        if self.play.selection:
            self._change(list(self.play.selection), condition="removed")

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
        self, title: str, figures: Sequence[Figure], model: object, action: Callable[[Values], Step]
    ) -> None:
        values = {figure.path: figure_at(model, figure.path) for figure in figures if figure.path}
        Form(
            self.desk,
            title,
            figures,
            values,
            lambda changes: self.play.do(action(changes)),
            changes_only=True,
        ).show()

    def _change(self, ships: list[ShipId], **changes: str | bool) -> None:
        self.play.attempt(edits.edit_ships.later(ships, dict(changes)))
        if changes.get("hidden") and not self.play.secrets_shown:
            self.desk.toast("It is hidden. The GM’s view (V) shows it.")

    def _edit_markers(self, id: ShipId) -> None:
        ship = self.play.now.view.ships[id]
        figures = [Figure("Markers, split by commas", "markers", "list")]
        self._form(ship.name, figures, ship, lambda changes: edits.edit_ships.later([id], changes))

    def _edit_modifier(self, ship: Ship) -> None:
        label, value, _ = ship.modifiers[0] if ship.modifiers else ("Circumstances", 0, "")

        def apply(values: Values) -> None:
            modifiers = [(values["label"] or "Circumstances", values["value"])] if values["value"] else []
            self.play.do(edits.set_modifiers.later(ship.id, modifiers))

        figures = [Figure("Modifier", "value"), Figure("Why", "label", "text")]
        about = "It applies to every roll that the ship makes, until you set it back to 0."
        Form(self.desk, ship.name, figures, {"label": label, "value": value}, apply, about=about).show()

    def _switches(self) -> list[Item]:
        battle = self.play.now.battle
        board = self.play.rules.switchboard(battle)

        def apply(changes: Values) -> None:
            self.play.do(edits.edit_battle.later(changes))

        return [Item("Cinematic options…", Switches(self.desk, board, battle, apply).show)] if board else []

    def _edit_rulings(self) -> None:
        battle = self.play.now.battle
        figures = [*self.play.rules.settings(battle), *_RULINGS]
        if battle.standing:
            choices = [(list(battle.standing), "Don’t ask"), ([], "Ask me again")]
            figures.insert(0, Figure("Rulings that you turned off", "standing", "choice", choices))
        self._form("Rulings", figures, battle, edits.edit_battle.later)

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
            return edits.add_ships.later([ship.model_dump(mode="json") for ship in moved], [])

        self._drop("the copy", copies)

    def _add_ships(self) -> None:
        view = self.play.now.view
        self.desk.open(Library(self.desk, view.rules, self._muster))

    def _muster(self, design: str, name: str) -> None:
        view = self.play.now.view
        figures = [
            Figure("How many", "count"),
            Figure("Side", "side", "choice", named(*view.sides)),
            Figure("Or a new side, called", "new", "text"),
            Figure("Hidden", "hidden", "switch"),
        ]

        def ships(values: Values, spot: Spot) -> Step:
            battle = self.play.now.battle
            known = {side.casefold(): side for side in battle.sides}
            side = known.get(values["new"].casefold(), values["new"]) or values["side"]
            new = [] if side in battle.sides else [new_side(side, len(battle.sides), Seat())]
            battle = battle.but(sides={**battle.sides, **{one.name: one for one in new}})
            try:
                table = {"design": design, "side": side, "count": values["count"], "at": list(spot)}
                made = new_ships(battle, {**table, "hidden": values["hidden"]})
            except Fault as fault:
                raise Refused(str(fault)) from fault
            return edits.add_ships.later([ship.model_dump(mode="json") for ship in made], new)

        def go(values: Values) -> None:
            ships(values, (0, 0))
            self._drop(name, partial(ships, values))

        side = next((side for side in view.sides if side != view.party), view.party)
        Form(
            self.desk, name, figures, {"count": 1, "side": side, "new": "", "hidden": False}, go, verb="Place"
        ).show()

    def _add_field(self) -> None:
        figures = [
            Figure("Kind", "kind", "choice", named("asteroids", "debris", "nebula", "rock")),
            Figure("Density", "density", "choice", named("sparse", "dense", "packed")),
            Figure("Radius, in hexes", "radius"),
            Figure("SM of its fragments", "size"),
        ]

        def go(values: Values) -> None:
            taken = self.play.now.battle.fields
            id = next(name for n in range(1, len(taken) + 2) if (name := f"field {n}") not in taken)
            field = edits.edited(Field(id=id, name=f"the {values['kind']}", spots=()), values)
            self._drop(field.name, lambda spot: edits.set_field.later(id, field.but(spots=(spot,))))

        Form(
            self.desk,
            "A field",
            figures,
            {"kind": "asteroids", "density": "sparse", "radius": 2, "size": 6},
            go,
            verb="Place",
        ).show()
