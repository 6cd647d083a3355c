"""Looking back at a battle: the replay, and the report. Neither is loaded until it is wanted."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


def open_replay(table: "TableScreen") -> None:
    from game.ui.replay.screen import ReplayScreen

    table.skip()
    table.desk.swap(ReplayScreen(table))


def ask_report(table: "TableScreen") -> None:
    from game.ui.replay.reporting import Editions

    table.desk.open(Editions(table))
