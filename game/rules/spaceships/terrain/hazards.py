"""Flying through fields, and running into things (phys.fields, phys.ship-collision)."""

from collections.abc import Sequence

from game.engine.battle import Field
from game.engine.dice import Check, Modifier
from game.engine.events import Beam, Crash
from game.engine.odds import chance
from game.engine.ship import ShipId
from game.engine.steps import simultaneous, step
from game.physics.sweep import Contact, field_map
from game.rules.common.collisions import sweep_moves
from game.rules.common.cover import short_of_solids
from game.rules.common.damage_dice import DamageDice
from game.rules.common.rolls import beyond_saving
from game.rules.common.terrain import density_penalty, hazard_words, worst_hazard
from game.rules.spaceships import gunnery
from game.rules.spaceships.attach import Situation, dodges
from game.rules.spaceships.attacks import fire_waiting, posted_gunners, waiting_guns
from game.rules.spaceships.battle import SsBattle, SsTable, Strike
from game.rules.spaceships.crew import roll_for
from game.rules.spaceships.damage import collision, take_strikes
from game.rules.spaceships.flight import is_flown
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tables import IGNORES
from game.space.grid import Spot

RULE = "phys.fields"
# No gun spends more than this on one fragment.
_MOST_SHOTS = 30


def hazard_on(battle: SsBattle, ship: SsShip, start: Spot, end: Spot) -> Field | None:
    if ship.perch or not battle.fields:
        return None
    if not battle.hazard_speed:
        return worst_hazard(battle, (start, end))
    # With vectors it is the motion against the field that counts: a ship can keep pace with a wreck.
    met = [
        field
        for field in field_map(battle).overtaken(start, end)
        if field.hazardous and _passing(battle, field, start, end)[0] >= battle.hazard_speed - 1e-6
    ]
    if met and (stop := short_of_solids(battle, start, end)) != end:
        met = [field for field in met if field in field_map(battle).crossed((start, stop))]
    return min(met, key=lambda field: density_penalty(battle, field).value, default=None)


def _passing(battle: SsBattle, field: Field, start: Spot, end: Spot) -> tuple[float, float]:
    """A move's speed and heading through a field."""
    dq, dr = field.drift if battle.hazard_speed else (0, 0)
    end = (end[0] - dq, end[1] - dr)
    return battle.grid.distance(start, end), battle.grid.bearing(start, end)


def hazard_check(battle: SsBattle, ship: SsShip, field: Field) -> Check:
    modifiers = (Modifier("Handling", battle.handling(ship)), density_penalty(battle, field))
    situation = Situation("piloting", ship, ship.pilot)
    return roll_for(battle, situation, "hazard", RULE, f"threads {field.name}", "piloting", *modifiers)


def outlook(view: SsBattle, ship: SsShip, to: Spot) -> str:
    field = hazard_on(view, ship, ship.at, to)
    if field is None:
        return ""
    return hazard_words(field, chance(hazard_check(view, ship, field)) * is_flown(ship))


@step
def meet_terrain(table: SsTable, moved: Sequence[ShipId], forced: bool) -> None:
    battle = table.battle
    threads = []
    for ship in (battle.ships[id] for id in moved if battle.fields):
        start = ship.came_from or ship.at
        if field := hazard_on(battle, ship, start, ship.at):
            threads.append(thread.later(ship.id, field.id, *_passing(battle, field, start, ship.at)))
    table.then(sweep_moves.later(list(moved), forced), *threads)


@simultaneous
def thread(table: SsTable, id: ShipId, field_id: str, speed: float, heading: float) -> None:
    battle = table.battle
    ship, field = battle.ships[id], battle.fields.get(field_id)
    if field is None or not ship.on_map:
        return
    if is_flown(ship) and table.check(hazard_check(battle, ship, field)).succeeded:
        return
    mps = battle.mps_at(speed)
    payload = collision(ship.hp, battle.tables.fragment_hp[field.size], mps)
    section = ship.section_facing(heading)
    strike = Strike(id, id, "fragment", "ram", 1, 1, False, section, payload, mps=mps)
    if _shot_down(table, ship, field, strike):
        return
    dodge = gunnery.dodge_check(battle, ship, None, "fragment", "a fragment")
    if not dodges(table, dodge):
        cue = Crash(ship=id, other=None, at=battle.grid.point(ship.at))
        table.tell(RULE, f"{ship.name} hits a fragment of {field.name} at {mps:.3g} mps.", id, cue=cue)
        take_strikes(table, id, [strike], f"{battle.turn}/fragment/{id}")
        table.rules.part(table)


def _shot_down(table: SsTable, ship: SsShip, field: Field, strike: Strike) -> bool:
    """Point defense stops a fragment only by taking it to −5 times its dHP."""
    battle, injury = table.battle, 0
    full, armor = battle.tables.fragment_hp[field.size], battle.tables.fragment_dr[field.size]
    for guard, battery in waiting_guns(battle, ship, strike.section):
        if guard.id != ship.id:
            continue
        dice = DamageDice.parse(battery.damage)
        stopped = 0 if battery.divisor == IGNORES else int(armor / battery.divisor)
        table.tell(
            RULE,
            "",
            ship.id,
            cue=Beam(
                source=ship.id,
                target=ship.id,
                style="point defense",
                power=0.2,
                origin=battle.grid.ahead(ship.at, ship.facing, 2),
            ),
        )
        for index, gunner in posted_gunners(ship, battery):
            if not beyond_saving(full, full - injury):
                hits = fire_waiting(table, ship.id, battery, index, gunner, strike, _MOST_SHOTS, field.size)
                for _ in range(hits or 0):
                    injury += max(dice.total(table.dice("fragment", ship.id, dice.dice)) - stopped, 0)
    if beyond_saving(full, full - injury):
        table.tell(RULE, f"{ship.name} blasts a fragment to dust.", ship.id)
    return beyond_saving(full, full - injury)


def collide(table: SsTable, id: ShipId, other_id: ShipId | None, contact: Contact) -> None:
    battle = table.battle
    ships = [battle.ships[one] for one in (id, other_id) if one]
    mps = battle.mps_at(contact.speed)
    payload = collision(ships[0].hp, ships[-1].hp, mps)
    for ship, other, section in zip(ships, ships[::-1], contact.sections, strict=False):
        strike = Strike(ship.id, other.id, f"collision {id}", "ram", 1, 1, False, section, payload, mps=mps)
        take_strikes(table, ship.id, [strike], f"{battle.turn}/collision {id}/{ship.id}")
    table.rules.part(table)
