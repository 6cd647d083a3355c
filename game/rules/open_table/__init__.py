"""The open table: ships, markers and story tools, with no rules running (battle.open-table)."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from game.engine.battle import Battle, Step
from game.engine.orders import FREE_PLAY
from game.engine.ruleset import Line, RuleSet
from game.engine.ship import Look, Ship, ShipId
from game.rules.common.ending import call_stalemate
from game.rules.common.story import shifted
from game.rules.common.terrain import drift_fields


class OpenShip(Ship):
    PUBLIC: ClassVar[frozenset[str]] = Ship.PUBLIC | {"screens"}

    # Each screen's level, outermost first.
    screens: tuple[int, ...] = ()

    def look(self) -> Look:
        return super().look()._replace(screens=self.screens)


class OpenBattle(Battle):
    ships: Mapping[ShipId, OpenShip] = {}


class OpenTable(RuleSet[OpenBattle, OpenShip]):
    id = "none"
    name = short_name = "Open table"
    battle_type = OpenBattle
    ship_type = OpenShip

    def turn(self) -> Sequence[Step]:
        return (FREE_PLAY, drift_fields.later(), call_stalemate.later())

    def card(self, view: OpenBattle, ship: OpenShip) -> Sequence[Line]:
        return [
            Line(f"Screen {number}", view.spectrum[level].name if level else "clear", gauge=level)
            for number, level in enumerate(ship.screens, 1)
        ]

    def shift_screen(self, battle: OpenBattle, ship: OpenShip, by: int) -> OpenShip:
        return ship.but(
            screens=shifted(ship.screens or ((0,) if by > 0 else ()), by, len(battle.spectrum) - 1)
        )
