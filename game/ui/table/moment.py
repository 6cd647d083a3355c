"""Who may see what, in one state of the battle."""

from functools import cached_property
from typing import Any

from game.engine import orders
from game.engine.audience import are_rivals, audience_among, player_sides
from game.engine.battle import Battle
from game.engine.ruleset import RuleSet
from game.engine.ship import ShipId
from game.engine.views import gm_view, side_view


class Moment:
    """What follows from one state of the battle, worked out once and only if it is wanted."""

    def __init__(
        self, battle: Battle, rules: RuleSet[Any, Any], side: str | None, secrets_shown: bool
    ) -> None:
        self.battle, self.rules, self.side, self.secrets_shown = battle, rules, side, secrets_shown

    @cached_property
    def player_sides(self) -> list[str]:
        return player_sides(self.battle)

    @cached_property
    def rivals(self) -> bool:
        return are_rivals(self.battle, self.player_sides)

    @property
    def audience(self) -> str:
        return audience_among(self.battle, self.player_sides)

    @property
    def public_viewer(self) -> str | None:
        """Whose eyes the screen has while nobody is giving orders."""
        return None if self.secrets_shown else self.audience

    @property
    def viewer(self) -> str | None:
        if self.side is None or self.secrets_shown:
            return self.public_viewer
        return self.side if self.side in self.player_sides else None

    @cached_property
    def view(self) -> Battle:
        return gm_view(self.battle, self.side) if self.viewer is None else side_view(self.battle, self.viewer)

    @cached_property
    def awaiting(self) -> list[ShipId]:
        """The ships whose orders are wanted, heroes first."""
        ships = orders.awaiting(self.battle, self.rules, self.side) if self.side else []
        return [ship.id for ship in sorted(ships, key=lambda ship: not ship.majors)]

    @property
    def secret(self) -> bool:
        """Whether these orders must be kept from other people in the room."""
        if self.side is None:
            return False
        if self.side not in self.player_sides:
            return bool(self.player_sides) and not self.secrets_shown
        return self.rivals and (self.rules.phases[self.battle.phase].secret or self._sees_more_than_others)

    @property
    def _sees_more_than_others(self) -> bool:
        return any(
            ship.side == self.side and (ship.hidden or ship.withheld) for ship in self.battle.ships.values()
        )
