"""What a collision costs (phys.ship-collision)."""

from game.engine.dice import Check, Modifier
from game.engine.events import Impact
from game.engine.ship import ShipId
from game.rules.common.collisions import RULE
from game.rules.common.rolls import reflexes
from game.rules.psi_wars.battle import PsiTable
from game.rules.psi_wars.damage import screen_after, settle_injury
from game.rules.psi_wars.ship import PsiShip


def swerve(ship: PsiShip, other: PsiShip) -> Check | None:
    if ship.condition != "working" or ship.static:
        return None
    modifiers = (Modifier("Handling", ship.handling), reflexes(ship.pilot))
    check = ship.check(
        f"swerve {other.id}", RULE, f"tries to dodge {other.name}", ship.pilot, "piloting", *modifiers
    )
    return check._replace(skill="Piloting / 2", base=check.base // 2)


def collide(table: PsiTable, id: ShipId, other: ShipId | None) -> None:
    ships = [table.battle.ships[one] for one in (id, other) if one]
    dice = max(min(ship.hp for ship in ships) // 10, 1)
    for ship in ships:
        rolled = 5 * sum(table.dice(f"collision {id} {other}", ship.id, dice))
        absorbed = min(rolled, ship.screen_left)
        injury = max(rolled - absorbed - ship.dr, 0)
        worn = ship.screen_left - screen_after(table.battle, ship.screen_left, absorbed)
        table.change(ship.id, injury=ship.injury + injury, spent=ship.spent + worn, adrift=0)
        table.tell(
            RULE,
            f"{rolled:,} damage: {ship.name} loses {injury:,} HP.",
            ship.id,
            type="damage",
            cue=Impact(ship=ship.id, power=0.7),
            facts={"rolled": rolled, "injury": injury},
            vague=f"{rolled:,} damage to {ship.name}.",
        )
        table.stir(ship.id)
        settle_injury(table, ship, f"collision {id} {other}")
    table.rules.part(table)
