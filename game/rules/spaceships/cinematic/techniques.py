"""cine.techniques"""

from game.engine.dice import Check
from game.engine.events import Callout
from game.engine.ship import ShipId, Technique
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.basic.battle import CLOSING, ManeuverOrder
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import is_allowed
from game.rules.spaceships.cinematic.reversal import reverses
from game.rules.spaceships.ship import SsShip

_DEFENSES = {"evasive": "evasive", "retreat": "escape"}


def _attack(order: FlightOrder | None) -> str:
    if not (isinstance(order, ManeuverOrder) and order.maneuver in CLOSING):
        return ""
    return "reversal" if reverses(order) else "ambush" if order.maneuver == "ambush" else "aggressive"


def _known(battle: SsBattle, ship: SsShip, kind: str) -> Technique | None:
    technique = ship.pilot.techniques.get(kind)
    return technique if technique and technique.bonus and is_allowed(battle, ship) else None


class Techniques(Attachment):
    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        if situation.kind not in ("closing", "being closed on"):
            return check
        ship = situation.ship
        kind = _attack(situation.order) if situation.kind == "closing" else _DEFENSES.get(ship.maneuver, "")
        technique = _known(view, ship, kind)
        if technique is None:
            return check
        check = check.plus(technique.bonus, technique.name or f"{kind.capitalize()} technique")
        return check._replace(why=f"{check.why} with {technique.name}") if technique.name else check

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        """A named technique is called out as it is flown."""
        craft = table.battle.ships[ship]
        kind = _attack(order) or _DEFENSES.get(craft.maneuver, "")
        won = craft.approach
        if _attack(order) and not (won and (won.advantaged or won.course != "neutral")):
            return
        technique = _known(table.battle, craft, kind)
        if technique and technique.name:
            table.tell("cine.techniques", "", ship, cue=Callout(ship=ship, text=technique.name, tone="radio"))


RULE = Techniques()
