"""What an option leaves behind when it is switched off, or when a ship drops out of the fight."""

from game.engine.census import Those
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.ship import SsShip

# By a feat's name, on a ship or in an order, the options that keep it up.
_KEPT_BY = {
    **dict.fromkeys(("rig", "RIGGING", "NETS READY", "last landing"), ("crash-landing",)),
    **dict.fromkeys(("TRANSFER", "transfer setup", "transfer tons"), ("transfers",)),
    "SHAKEN": ("kinetic-transfer",),
    "cut in": ("sacrificial-dodge",),
    "thrust": ("drive-weapon", "lightsail-weapon"),
    "jump": ("stardrive-weapon",),
    "dump": ("improvised-missiles",),
}


def _is_off(battle: SsBattle, feat: str) -> bool:
    return feat in _KEPT_BY and not any(id in battle.settings.cinematic for id in _KEPT_BY[feat])


def _may_perch(battle: SsBattle, landed: bool) -> bool:
    return ("landing" if landed else "hugging") in battle.settings.cinematic


def _has_any(ship: SsShip) -> bool:
    return bool(ship.feats or ship.glow or ship.perch)


_WITH_ANY = Those(_has_any)


class Leftovers(Attachment):
    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        stale = order.hug and not _may_perch(view, order.hug.landed)
        return "That option is not on." if stale or any(_is_off(view, feat) for feat in order.feats) else None

    def tidy(self, table: SsTable) -> None:
        battle = table.battle
        for ship in filter(_has_any, _WITH_ANY.among(battle.ships)):
            # Only a working ship has the turns in which these would run out.
            idle = ship.condition != "working"
            feats = {
                name: value
                for name, value in ship.feats.items()
                if not (_is_off(battle, name) or (idle and name in _KEPT_BY))
            }
            glow = ship.glow if "prismatic-screens" in battle.settings.cinematic else 0
            perch = ship.perch if ship.perch and _may_perch(battle, ship.perch.landed) else None
            if (feats, glow, perch) != (ship.feats, ship.glow, ship.perch):
                table.change(ship.id, feats=feats, glow=glow, perch=perch)
