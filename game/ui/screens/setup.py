"""A scenario's briefing and seats, before it begins."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.bots import referee_for
from game.engine.battle import Battle
from game.engine.edits import take_seats
from game.engine.views import side_view
from game.ui.dialogs.briefing import write_briefing
from game.ui.dialogs.seats import SeatList
from game.ui.editor import edit_scenario
from game.ui.kit import theme
from game.ui.kit.layers import Dialog
from game.ui.kit.pane import SMALL, Action, Pane, columns

if TYPE_CHECKING:
    from game.ui.app import App


class Setup(Dialog):
    width = 1120

    def __init__(self, app: "App", battle: Battle, source: Path) -> None:
        super().__init__(app.desk)
        self.source = source
        self.app, self.battle, self.title = app, battle, battle.name
        # The briefing is often read with the players looking on, so the secrets wait to be asked for.
        self.public = side_view(battle, battle.party)
        self.seats = SeatList(self.public)

    def body(self, pane: Pane, room: float) -> None:
        top, battle = pane.y, self.battle
        (_, _, left, _), (x, _, right, _) = columns((pane.left, 0, pane.inner, 0), 1, 1.15, gap=30)
        briefing = pane.inset(left)
        write_briefing(briefing, self.seats.view)
        if self.seats.view is self.public and (
            battle.notes or battle.reinforcements or any(ship.hidden for ship in battle.ships.values())
        ):
            briefing.button(briefing.row(28), "Show the GM’s notes", self._show_secrets, "quiet", size=13)
        pane.scroll(briefing, "briefing", room)
        bottom, pane.y = pane.y, top

        seats = pane.inset(right)
        if battle.rules != "none":
            seats.heading("Seats")
            self.seats.write(seats)
            seats.y += 8
        seats.heading("This screen")
        watchers = ((False, "Only the GM looks at it"), (True, "The players watch it too"))
        seats.choices(
            seats.row(28),
            watchers,
            self.app.preferences.players_watch,
            lambda on: self.app.prefer(players_watch=on),
        )
        shows = (
            "stay off it until you press V"
            if self.app.preferences.players_watch
            else "show here, and never on the TV"
        )
        seats.paragraph(f"Hidden ships and the GM’s notes {shows}.", theme.SOFT, SMALL)
        pane.scroll(seats, "seats", room, x=x)
        pane.y = max(pane.y, bottom)

    def buttons(self) -> Sequence[tuple[str, Action | None]]:
        edit = partial(edit_scenario, self.app, self.source)
        ready = self.battle.ships or self.battle.reinforcements or self.battle.rules == "none"
        return [("Edit…", edit), ("Back", self.close), ("Begin", self._begin if ready else None)]

    def _show_secrets(self) -> None:
        self.seats.view = self.battle

    def _begin(self) -> None:
        seated = referee_for(self.battle, attended=True).act(
            self.battle, take_seats.later(self.seats.seating)
        )
        self.app.begin(seated.battle)
