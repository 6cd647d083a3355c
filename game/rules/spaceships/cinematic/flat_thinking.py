"""cine.2d-thinking"""

from game.engine.dice import Check
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic.feats import has_trait


class FlatThinking(Attachment):
    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        astute = situation.kind == "tactics" and has_trait(situation.person, "3d spatial sense")
        return check.plus(2 * astute, "3D Spatial Sense")


RULE = FlatThinking()
