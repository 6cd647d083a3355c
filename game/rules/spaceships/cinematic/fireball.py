"""cine.fireball"""

from game.engine.edits import reveal
from game.engine.events import Fireball
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.common.hugging import hugs
from game.rules.common.rolls import health_check
from game.rules.spaceships.attach import Attachment, dodges
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import Payload, SsBattle, SsTable, Strike
from game.rules.spaceships.cinematic.feats import at_zero_range, has_players, in_one_small_hex
from game.rules.spaceships.damage import take_strikes
from game.rules.spaceships.gunnery import dodge_check
from game.rules.spaceships.ship import SsShip, System
from game.rules.spaceships.tables import SMALLEST_SM

_ID = "cine.fireball"
# From SM +4 to +15.
DAMAGE = {
    "point-blank": ("1d-3", "1d-2", "1d-1", "1d", "1d+1", "1d+2", "2d", "2d+1", "2d+2", "3d", "3d+1", "3d+2"),
    "zero": ("1d+2", "2d", "3d", "4d", "5d", "7d", "5dx2", "5dx3", "2dx10", "3dx10", "5dx10", "7dx10"),
}


def range_in_blast(battle: SsBattle, ship: SsShip, dying: SsShip) -> str | None:
    if hugs(ship, dying) or at_zero_range(battle, ship, dying):
        return "zero"
    if isinstance(battle, BasicBattle):
        # Not `course`: a fast pass puts a formation's own ships on attack vectors with each other.
        won = filter(None, (battle.approach(ship, dying), battle.approach(dying, ship)))
        close = battle.band(ship, dying) == 1 and any(one.course != "neutral" for one in won)
        return "point-blank" if close else None
    return "point-blank" if in_one_small_hex(battle, ship, dying) else None


class Fireballs(Attachment):
    def goes_up(self, table: SsTable, ship: SsShip, system: System, key: str) -> bool:
        if system.state != "destroyed" or has_players(table.battle, ship):
            return False
        why = f"loses its {'volatile system' if ship.withheld else system.name}"
        check = health_check(ship, ship.ht, f"fireball {key} {system.place}", _ID, why)
        return not table.check(check).succeeded

    def before_blast(self, table: SsTable, ship: SsShip) -> None:
        battle = table.battle
        if not has_players(battle, ship):
            others = (other for other in battle.ships.values() if other.on_map and other.id != ship.id)
            near = {other.id: band for other in others if (band := range_in_blast(battle, other, ship))}
            if any(not battle.ships[id].hidden for id in near):
                reveal(table, ship.id)
            table.then(swell.later(ship.id, dict(near)))


@step
def swell(table: SsTable, id: ShipId, near: dict[ShipId, str]) -> None:
    battle = table.battle
    dying = battle.ships[id]
    if dying.condition != "destroyed":
        return
    caught: list[SsShip] = []
    outrun: list[SsShip] = []
    for ship in (battle.ships[other] for other in near if battle.ships[other].on_map):
        dodge = dodge_check(battle, ship, None, f"fireball {id}", "the fireball")
        dodge = dodge and dodge.plus(3 * (near[ship.id] == "point-blank"), "Point-blank")._replace(rule=_ID)
        (outrun if dodges(table, dodge) else caught).append(ship)
    seen = [tuple(ship.id for ship in ships if not ship.hidden) for ships in (caught, outrun)]
    table.tell(
        _ID, f"{dying.name} goes up in a fireball.", id, cue=Fireball(ship=id, caught=seen[0], outrun=seen[1])
    )
    for ship in caught:
        payload = Payload(DAMAGE[near[ship.id]][dying.sm - SMALLEST_SM])
        strike = Strike(ship.id, id, "fireball", "gun", 1, 1, False, "front", payload)
        take_strikes(table, ship.id, [strike], f"{battle.turn}/fireball {id}/{ship.id}")
    table.rules.part(table)


RULE = Fireballs()
