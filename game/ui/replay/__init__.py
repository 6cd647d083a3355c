"""Looking back at a battle: the replay, and the report. Neither is loaded until it is wanted."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


def open_replay(table: "TableScreen") -> None:
    from game.ui.replay.rewinding import Rewinding

    table.skip()
    Rewinding(table).show()


def ask_report(table: "TableScreen") -> None:
    from game.ui.replay.reporting import Editions

    table.desk.open(Editions(table))
