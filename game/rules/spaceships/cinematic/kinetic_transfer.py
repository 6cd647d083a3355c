"""cine.kinetic-transfer"""

from game.engine.dice import Check
from game.engine.events import Shake
from game.engine.ship import ShipId
from game.rules.spaceships.attach import Attachment, Situation, Wound
from game.rules.spaceships.battle import SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import note, noted, tell_aloud

# How many more ends of its turn it lasts.
SHAKEN = "SHAKEN"


class KineticTransfer(Attachment):
    def after_hit(self, table: SsTable, wound: Wound) -> None:
        battle, ship = table.battle, table.battle.ships[wound.strike.target]
        turns = 1 + (battle.acting is None or ship.id in battle.acting)
        if wound.screen and wound.rolled * 2 > wound.screen and noted(ship, SHAKEN, 0) < turns:
            note(table, ship.id, SHAKEN, turns)
            text = f"{ship.name} shakes: −1 to tasks until its next turn ends."
            tell_aloud(table, "cine.kinetic-transfer", text, ship.id, Shake(ship=ship.id))

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        shaken = SHAKEN in situation.ship.feats and situation.kind != "dodge"
        return check.plus(-(shaken and not situation.person.has("sapient computer")), "Shaken")

    def turn_ends(self, table: SsTable, ship: ShipId) -> None:
        note(table, ship, SHAKEN, max(noted(table.battle.ships[ship], SHAKEN, 0) - 1, 0) or None)


RULE = KineticTransfer()
