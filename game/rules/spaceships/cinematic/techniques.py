"""cine.techniques"""

from game.engine.dice import Check
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.basic.battle import ManeuverOrder
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic.feats import is_allowed
from game.rules.spaceships.cinematic.reversal import reverses


def _called_for(situation: Situation) -> str:
    order = situation.order
    if situation.kind == "closing" and isinstance(order, ManeuverOrder):
        return "reversal" if reverses(order) else "ambush" if order.maneuver == "ambush" else "aggressive"
    if situation.kind == "being closed on":
        return {"evasive": "evasive", "retreat": "escape"}.get(situation.ship.maneuver, "")
    return ""


class Techniques(Attachment):
    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        kind = _called_for(situation)
        technique = situation.person.techniques.get(kind)
        if technique is None or not is_allowed(view, situation.ship):
            return check
        why = f"{check.why} with {technique.name}" if technique.name else check.why
        return check.plus(technique.bonus, technique.name or f"{kind.capitalize()} technique")._replace(
            why=why
        )


RULE = Techniques()
