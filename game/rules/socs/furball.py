"""When a fight becomes a furball, and the collisions that come of it (socs.furball, phys.ship-collision)."""

from collections import defaultdict

from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.physics.sweep import Mover, first_contact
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
    battle = table.battle
    lost: dict[ShipId, tuple[str, str]] = {}
    dented: list[tuple[ShipId, ShipId]] = []
    for crash in sorted(set(battle.crashes)):
        ship = battle.ships[crash.ship]
        if crash.cause == "obstacle":
            lost[ship.id] = ("socs.follow-the-leader", "hits an obstacle and is destroyed")
            continue
        other = battle.ships[crash.other] if crash.other else _someone_near(table, ship)
        if other is None or not (other.in_sight and ship.in_sight):
            continue
        _meet(table, ship, other)
        for one, two in ((ship, other), (other, ship)):
            if crash.cause == "reversal" or one.rank <= two.rank:
                lost[one.id] = ("phys.ship-collision", "is destroyed in the collision")
            else:
                dented.append((one.id, two.id))
    table.update(crashes=())
    table.then(
        *(wreck.later(id, *lost[id]) for id in sorted(lost)),
        *(dent.later(id, other) for id, other in sorted(set(dented)) if id not in lost),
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


def _meet(table: SocsTable, ship: SocsShip, other: SocsShip) -> None:
    """Fly a ship into another, and say where their hulls touch."""
    grid = table.battle.grid
    start = ship.came_from or ship.at
    ship = ship.but(at=other.at, came_from=start, facing=grid.bearing(start, other.at))
    end = grid.point(other.at)
    contact = first_contact(
        Mover.of(ship, grid.point(start), end), Mover.of(other, grid.point(other.came_from or other.at), end)
    )
    where = f", {contact.sections[0]} to {contact.sections[1]}" if contact else ""
    table.put(ship)
    table.tell("phys.ship-collision", f"{ship.name} collides with {other.name}{where}.", ship.id)
