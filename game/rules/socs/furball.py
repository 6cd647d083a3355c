"""When a fight becomes a furball, and the collisions that come of it (socs.furball, phys.ship-collision)."""

from collections import defaultdict
from collections.abc import Sequence

from game.engine.events import Crash as Crashed
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.rules.common.collisions import RULE, fly_into, knock_apart, tell_crash
from game.rules.socs.battle import Crash, SocsBattle, SocsTable
from game.rules.socs.damage import hurt, lose
from game.rules.socs.ship import SocsShip


def is_furball(battle: SocsBattle) -> bool:
    if battle.settings.furball != "auto":
        return battle.settings.furball == "on"
    craft = {s.id: s for s in battle.ships.values() if s.condition == "working" and not (s.hidden or s.solid)}
    if len(craft) <= battle.settings.furball_over:
        return False
    partners: dict[ShipId, set[ShipId]] = defaultdict(set)
    for ship in craft.values():
        for named in (*ship.fired_at, ship.flew_against):
            if named in craft:
                partners[ship.id].add(named)
                partners[named].add(ship.id)
        if len(partners[ship.id]) > 1:
            return True
    return any(len(partners[id]) != 1 for id in craft)


def note_crash(table: SocsTable, crash: Crash) -> None:
    table.update(crashes=(*table.battle.crashes, crash))


def note_blunder(table: SocsTable, ship: SocsShip) -> None:
    """A critical failure at Piloting, which in a furball is a collision."""
    if table.battle.furball and not ship.hidden:
        note_crash(table, Crash(ship.id, "furball"))


@step
def collide(table: SocsTable) -> None:
    battle, grid = table.battle, table.battle.grid
    met: list[tuple[ShipId, ShipId, bool]] = []
    knocks = []
    for crash in sorted(set(battle.crashes)):
        ship = battle.ships[crash.ship]
        if crash.cause == "obstacle":
            table.tell(
                "socs.follow-the-leader",
                "",
                ship.id,
                cue=Crashed(ship=ship.id, other=None, at=grid.point(ship.at)),
            )
            table.then(wreck.later(ship.id, "socs.follow-the-leader", "hits an obstacle and is destroyed"))
            continue
        other = battle.ships[crash.other] if crash.other else _someone_near(table, ship)
        if other is None or not (other.in_sight and ship.in_sight):
            continue
        bearing = grid.bearing(other.at, ship.came_from or ship.at)
        contact = fly_into(table, ship.id, other.id, bearing)
        tell_crash(table, ship.id, other.id, contact, RULE, f"collides with {other.name}")
        met.append((ship.id, other.id, crash.cause == "reversal"))
        knocks.append(knock_apart.later(ship.id, other.id, bearing))
    table.update(crashes=())
    harm(table, met)
    table.then(*knocks)


def harm(table: SocsTable, met: Sequence[tuple[ShipId, ShipId, bool]]) -> None:
    """For each pair that has collided, and whether in a Reversal."""
    ships = table.battle.ships
    both = sorted({(*pair, fatal) for one, two, fatal in met for pair in ((one, two), (two, one))})
    lost = {one for one, two, fatal in both if fatal or ships[one].rank <= ships[two].rank}
    table.then(
        *(wreck.later(id, RULE, "is destroyed in the collision") for id in sorted(lost)),
        *(dent.later(one, two) for one, two, _ in both if one not in lost),
    )


@simultaneous
def wreck(table: SocsTable, ship: ShipId, rule: str, how: str) -> None:
    lose(table, ship, rule, how, "heavy")


@step
def dent(table: SocsTable, id: ShipId, other: ShipId) -> None:
    locations = table.battle.ships[id].locations
    location = table.pick(f"struck by {other}", id, locations) if locations else None
    hurt(table, id, "heavy", location, "phys.ship-collision", other)


def _someone_near(table: SocsTable, ship: SocsShip) -> SocsShip | None:
    battle = table.battle
    near = [
        other
        for other in battle.ships.values()
        if other.id != ship.id
        and other.in_sight
        and other.kind != "planet"
        and battle.in_short_range(ship, other)
    ]
    return table.pick("collision", ship.id, near) if near else None
