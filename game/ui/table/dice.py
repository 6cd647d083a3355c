"""The dice roller's forms."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from game.engine.battle import Step
from game.engine.ruleset import Figure
from game.rules.common import story
from game.ui.kit.form import Form
from game.ui.kit.menu import Item

if TYPE_CHECKING:
    from game.ui.table.screen import TableScreen


def dice_items(table: "TableScreen") -> list[Item | str]:
    play = table.play
    ships = [(ship.id, ship.name) for ship in play.now.view.ships.values() if ship.on_map]
    first = play.selection[0] if play.selection else next((id for id, _ in ships), "")
    second = play.foe or next((id for id, _ in ships if id != first), first)

    def roller(
        title: str, action: Callable[..., Step], blanks: Mapping[str, object], about: str = ""
    ) -> Item:
        """`blanks` are the action's arguments in order: a ship is picked from a list, the rest are typed."""
        figures = [
            Figure(label, label, "number" if isinstance(value, int) else "text")
            if label not in ("Ship", "Foe")
            else Figure(label, label, "choice", ships)
            for label, value in blanks.items()
        ]

        def show() -> None:
            table.log_open = True
            Form(
                table.desk,
                title,
                figures,
                blanks,
                lambda v: play.do(action(*v.values())),
                verb="Roll",
                about=about,
            ).show()

        return Item(f"{title}…", show if ships or "Ship" not in blanks else None)

    burst = {"Ship": first, "Skill": 12, "Shots": 10, "Rcl": 1, "Foe": second, "Its dodge, or 0": 0}
    survival = {"Ship": first, "HT": 12, "Full HP": 100, "HP before": 0, "HP now": -100}
    return [
        Item("Roll 3d", partial(play.attempt, story.roll_dice.later("3d"))),
        roller("Any dice", story.roll_dice.later, {"Dice": "6dx5"}, "Like 3d, 1d+2 or 6dx5(5)."),
        roller("Skill roll", story.roll_skill.later, {"Ship": first, "Skill": 12}),
        roller(
            "Quick Contest",
            story.roll_contest.later,
            {"Ship": first, "Skill": 12, "Foe": second, "Its skill": 12},
        ),
        roller(
            "Burst of fire", story.roll_burst.later, burst, "Counts the hits. It does no damage by itself."
        ),
        roller(
            "Rolls to survive",
            story.roll_survival.later,
            survival,
            "One HT roll for each multiple of −HP passed.",
        ),
        Item("Initiative", partial(play.attempt, story.roll_initiative.later()) if ships else None),
    ]
