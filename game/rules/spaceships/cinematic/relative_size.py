"""cine.relative-size"""

from game.engine.dice import Check
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.gunnery import evasion_of


class RelativeSize(Attachment):
    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        foe, battery = situation.other, situation.battery
        if not (situation.kind == "attack" and foe and battery and evasion_of(view, foe)):
            return check
        gap = max(situation.ship.sm - foe.sm, 0)
        return check.plus(-(gap // 2 if battery.size in ("secondary", "tertiary") else gap), "Smaller target")


RULE = RelativeSize()
