"""cine.prismatic-screens"""

from game.engine.events import Callout
from game.engine.ship import ShipId
from game.rules.spaceships.attach import Attachment, Wound
from game.rules.spaceships.battle import SsTable
from game.rules.spaceships.cinematic.feats import tell_aloud
from game.rules.spaceships.ship import PRISM

_ID = "cine.prismatic-screens"
ULTRAVIOLET = len(PRISM) - 2


class PrismaticScreens(Attachment):
    def after_hit(self, table: SsTable, wound: Wound) -> None:
        ship = table.battle.ships[wound.strike.target].but(spent=0)
        table.put(ship)
        if not (wound.screen and ship.full_screen and wound.rolled * 2 > wound.screen):
            return
        table.stir(ship.id)
        if ship.glow < ULTRAVIOLET:
            table.put(ship.but(glow=ship.glow + 1))
            table.tell(_ID, f"{ship.name}’s screen glows {PRISM[ship.glow + 1].name}.", ship.id)
            return
        for generator in ship.working("force screen"):
            ship = ship.with_system(generator, state="disabled")
        table.put(ship.but(glow=0))
        text = f"{ship.name}’s screen passes ultraviolet, and its generator burns out."
        tell_aloud(table, _ID, text, ship.id, Callout(ship=ship.id, text="Overload!", tone="bad"))

    def tidy(self, table: SsTable) -> None:
        """Ablation from before the option was on."""
        if worn := [ship.but(spent=0) for ship in table.battle.ships.values() if ship.spent]:
            table.put(*worn)

    def turn_begins(self, table: SsTable, ship: ShipId) -> None:
        glow = table.battle.ships[ship].glow
        if glow:
            table.change(ship, glow=max(glow - table.battle.settings.levels_recovered, 0))


RULE = PrismaticScreens()
