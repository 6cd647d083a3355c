"""cine.cockpit-multitasking"""

from collections.abc import Sequence

from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.ship import SsShip


class CockpitMultitasking(Attachment):
    def multitasking(self, ship: SsShip, tasks: Sequence[str], penalty: int) -> int:
        return -max(len(tasks) - 1, 0) if ship.sm <= 6 else penalty


RULE = CockpitMultitasking()
