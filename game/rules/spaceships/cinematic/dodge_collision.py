"""cine.dodge-collision"""

from game.engine.dice import Roll
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.battle import SsTable, Strike
from game.rules.spaceships.gunnery import dodge_check
from game.rules.spaceships.hangars import bump

_ID = "cine.dodge-collision"


class DodgeCollision(Attachment):
    def after_defense(self, table: SsTable, strike: Strike, dodge: Roll | None) -> None:
        if dodge and dodge.critical_failure:
            table.then(blunder_into.later(strike.target))


@step
def blunder_into(table: SsTable, id: ShipId) -> None:
    battle = table.battle
    ship = battle.ships[id]
    mates = [mate for mate in battle.escorts(ship) if mate.in_sight]
    if ship.on_map and ship.perch:
        bump(table, id, ship.perch.host, _ID)
    elif ship.on_map and mates:
        mate = table.pick("blunder into", id, mates)
        dodge = dodge_check(battle, mate, None, f"wingman {id}", ship.name)
        if not (dodge and table.check(dodge._replace(rule=_ID)).succeeded):
            bump(table, id, mate.id, _ID)


RULE = DodgeCollision()
