"""Screen, then armor, then hit points (psi.damage, psi.weak-point, dice.hit-points)."""

import math
from typing import NamedTuple

from game.engine.events import Callout
from game.engine.ship import Crew, ShipId
from game.rules.common.damage_dice import DamageDice
from game.rules.common.fate import destroy
from game.rules.common.rolls import holds_together
from game.rules.psi_wars.battle import PsiBattle, PsiTable
from game.rules.psi_wars.ship import WEAK_POINT, PsiShip, Weapon


class Blow(NamedTuple):
    # What the screen stopped.
    absorbed: int
    injury: int


def blow(
    battle: PsiBattle, ship: PsiShip, screen: int, weapon: Weapon, rolled: int, aim: str | None, blocked: bool
) -> Blow:
    """One hit on a ship that has `screen` DR left."""
    dice = weapon.dice
    absorbed = min(rolled, _against_screen(battle, dice, ship.heavy_screen).armor(screen * (1 + blocked)))
    weak = aim == WEAK_POINT
    injury = max(rolled - absorbed - dice.armor(ship.dr // 2 if weak else ship.dr), 0)
    if weak and weapon.kind == "blaster":
        injury = max(injury, rolled // battle.settings.weak_point_divisor)
    return Blow(absorbed, injury)


def _against_screen(battle: PsiBattle, dice: DamageDice, heavy: bool) -> DamageDice:
    lower = (step for step in battle.settings.divisor_steps if step < dice.divisor)
    return dice._replace(divisor=1 if heavy else max(lower, default=dice.divisor))


def screen_after(battle: PsiBattle, screen: int, absorbed: int) -> int:
    return max(screen - math.floor(absorbed * battle.settings.screen_wear), 0)


def wounded(battle: PsiBattle, ship: PsiShip, aim: str | None, injury: int) -> PsiShip:
    """Injury to a location also comes off the ship's HP (psi.small-target)."""
    ship = ship.but(injury=ship.injury + injury)
    if aim is None or aim == WEAK_POINT or not injury:
        return ship
    taken = ship.wounds.get(aim, 0) + injury
    out = {aim: True} if taken * battle.settings.location_divisor >= ship.hp else {}
    return ship.but(wounds={**ship.wounds, aim: taken}, knocked_out={**ship.knocked_out, **out})


def settle_injury(table: PsiTable, before: PsiShip, key: str) -> None:
    """See what has become of a ship that was `before`, now that it has been hurt."""
    ship = table.battle.ships[before.id]
    if ship.injury == before.injury:
        return
    table.stir(ship.id)
    for location in ship.knocked_out:
        if before.works(location):
            cue = Callout(ship=ship.id, text=f"{location} out", tone="bad")
            table.tell("psi.small-target", f"{ship.name} loses its {location}.", ship.id, cue=cue)
    if ship.hit_points > 0:
        return
    if not holds_together(table, ship, ship.ht, ship.hp, before.hit_points, ship.hit_points, key):
        if destroy(table, ship.id, "dice.hit-points", "is destroyed"):
            return
        table.change(ship.id, injury=ship.hp)
    if ship.condition == "working":
        _go_dark(table, ship.id)


def _go_dark(table: PsiTable, id: ShipId) -> None:
    ship = table.battle.ships[id]
    table.change(id, condition="disabled", adrift=0 if ship.static else table.battle.settings.drift_turns)
    cue = Callout(ship=id, text="Out of the fight", tone="bad")
    table.tell("psi.damage", f"{ship.name} is out of the fight, and drifts.", id, cue=cue)
    pilot = ship.pilot
    if pilot.named and pilot in ship.crew:
        choices = {"eject": "Eject", "stay": "Stay aboard"}
        suggestion = "eject" if ship.kind == "fighter" else "stay"
        question = f"{ship.name} is dead in space. Does {pilot.name} eject?"
        if table.choose("psi.damage", id, pilot, question, choices, suggestion) == "eject":
            _eject(table, ship, pilot)


def _eject(table: PsiTable, ship: PsiShip, pilot: Crew) -> None:
    battle = table.battle
    table.change_crew(ship.id, pilot.name, fate="escaped")
    pod = PsiShip(
        id=f"{pilot.name} of {ship.id}",
        name=pilot.name,
        side=ship.side,
        at=battle.grid.ahead(ship.at, ship.facing + 120, 1),
        hull="pod",
        length=0.45,
        hidden=ship.hidden,
        withheld=ship.withheld,
        condition="disabled",
        crew=(pilot,),
        hp=battle.settings.pod_hp,
        ejected=True,
    )
    table.put(pod)
    table.tell("psi.damage", f"{pilot.name} ejects.", ship.id, cue=Callout(ship=ship.id, text="Ejecting!"))
