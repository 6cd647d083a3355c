"""cine.dodge-collision"""

from game.engine.dice import Check, Roll
from game.engine.steps import step
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import SsBattle, SsTable
from game.rules.spaceships.cinematic.feats import note, noted
from game.rules.spaceships.gunnery import dodge_check
from game.rules.spaceships.hangars import bump
from game.rules.spaceships.ship import SsShip

_ID, _BLUNDER = "cine.dodge-collision", "blundered"


def _mates(battle: SsBattle, ship: SsShip) -> list[SsShip]:
    """House ruling: in tactical combat a formation is of friends that share both counters."""
    basic = isinstance(battle, BasicBattle)
    return [s for s in battle.escorts(ship) if s.in_sight and (basic or battle.rendezvoused(ship, s))]


class DodgeCollision(Attachment):
    def dodged(self, table: SsTable, check: Check, roll: Roll) -> None:
        ship = table.battle.ships[check.ship]
        if roll.critical_failure and (ship.perch or _mates(table.battle, ship)):
            # A volley's dodges are simultaneous, so its blunders are gathered, and settled in one order.
            note(table, ship.id, _BLUNDER, min(check.key, noted(ship, _BLUNDER, check.key)))
            table.then(blunder.later())


@step
def blunder(table: SsTable) -> None:
    for id in [ship.id for ship in table.battle.ships.values() if _BLUNDER in ship.feats]:
        battle = table.battle
        ship, key = battle.ships[id], f"{id} after {battle.ships[id].feats[_BLUNDER]}"
        note(table, id, _BLUNDER, None)
        if ship.on_map and ship.perch:
            bump(table, id, ship.perch.host, _ID)
        elif ship.on_map and (mates := _mates(battle, ship)):
            mate = table.pick(f"blunder {key}", id, mates)
            dodge = dodge_check(battle, mate, None, key, ship.name)
            if not (dodge and table.check(dodge._replace(rule=_ID)).succeeded):
                bump(table, id, mate.id, _ID)
        table.rules.part(table)


RULE = DodgeCollision()
