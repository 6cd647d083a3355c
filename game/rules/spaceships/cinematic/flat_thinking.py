"""cine.2d-thinking"""

from game.engine.dice import Check
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.battle import SsBattle


class FlatThinking(Attachment):
    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        astute = situation.kind == "tactics" and situation.person.has("3d spatial sense")
        return check.plus(2 * astute, "3D Spatial Sense")


RULE = FlatThinking()
