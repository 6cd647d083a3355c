"""What cover, solids and a hugged hull do to fire (phys.cover, phys.solids, cine.hugging)."""

from collections.abc import Sequence

from game.engine.dice import Check, Modifier, Roll
from game.engine.marks import Mark
from game.engine.ship import ShipId
from game.physics.perches import section_at
from game.rules.common.cover import cover, line_problem
from game.rules.common.hugging import hugs, lit_turrets, shelter, strays
from game.rules.spaceships.attach import Attachment, Situation
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable, Strike
from game.rules.spaceships.ship import Battery, SsShip

CLUMSY = {"major": -6, "medium": -4, "secondary": -2}


class Shelter(Attachment):
    def shot_problem(self, view: SsBattle, ship: SsShip, battery: Battery, foe: SsShip) -> str | None:
        if foe.perch and hugs(foe, ship):
            section = section_at(foe.perch.at)
            if (battery.mount, battery.section) != ("turret", section):
                return f"{foe.name} hugs the hull: only {section} turrets can bear."
        return line_problem(view, ship, foe)

    def modified(self, view: SsBattle, check: Check, situation: Situation) -> Check:
        ship, foe, battery = situation.ship, situation.other, situation.battery
        if situation.kind != "attack" or not (foe and battery and (foe.perch or view.fields)):
            return check
        modifiers = (
            shelter(ship, foe),
            Modifier("It hugs the hull", CLUMSY.get(battery.size, 0) * hugs(foe, ship)),
            *([] if battery.type == "ghost particle" else [cover(view, ship, foe)]),
        )
        return check._replace(modifiers=(*check.modifiers, *(one for one in modifiers if one.value)))

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        """A perch lasts one turn, unless an option that is on renews it."""
        perch = table.battle.ships[ship].perch
        if perch and ("landing" if perch.landed else "hugging") not in table.battle.settings.cinematic:
            table.change(ship, perch=None)

    def after_defense(self, table: SsTable, strike: Strike, dodge: Roll | None) -> None:
        foe = table.battle.ships[strike.target]
        # What point defense has shot down goes nowhere.
        missed = not strike.hits and strike.kind != "ram" and (dodge or not strike.downed)
        if missed and foe.perch and (host := strays(table, strike.attacker, foe, strike.key, "cine.hugging")):
            section = section_at(foe.perch.at)
            stray = strike._replace(
                target=host.id, key=f"{strike.key} astray", hits=1, section=section, aim=None
            )
            table.update(strikes=(*table.battle.strikes, stray))

    def marks(self, view: SsBattle) -> Sequence[Mark]:
        return lit_turrets(view)
