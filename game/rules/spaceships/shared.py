"""The part of a rule set that is the same in basic and in tactical combat."""

from collections.abc import Sequence
from typing import Any, TypeVar

from game.engine.battle import Order
from game.engine.census import Those
from game.engine.dice import Check
from game.engine.marks import Link, Mark
from game.engine.ruleset import GmTool, Option, Phase, RuleSet, Switchboard
from game.engine.ship import Crew, ShipId
from game.engine.table import Table
from game.physics.sweep import Contact
from game.rules.common.damage_dice import DamageDice
from game.rules.common.ending import foes_of
from game.rules.spaceships import gunnery
from game.rules.spaceships.attach import attached
from game.rules.spaceships.battle import FlightOrder, GunneryOrder, SsBattle
from game.rules.spaceships.card import CINEMATIC
from game.rules.spaceships.crew import gunners_of
from game.rules.spaceships.gunnery_options import describe_gunnery, gunnery_options
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.switches import PRESETS, SWITCHES
from game.rules.spaceships.terrain import hazards
from game.space.grid import Spot

B = TypeVar("B", bound=SsBattle)

GUNNERY = Phase("Gunnery", GunneryOrder, False, "Click a foe, then the batteries to fire at it.")
_TIED = Those(lambda ship: ship.outwitted or ship.aboard or ship.launch_rate)


class Spaceships(RuleSet[B, SsShip]):
    """A system gives the methods that begin `flight_`; the gunnery is here."""

    ship_type = SsShip

    def flight_problem(self, view: B, ship: SsShip, order: Any) -> str | None:
        raise NotImplementedError

    def flight_options(self, view: B, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        raise NotImplementedError

    def flight_words(self, view: B, ship: SsShip, order: Any) -> str:
        raise NotImplementedError

    def flight_again(self, view: B, ship: SsShip, habit: Any, suggestion: Any) -> Order:
        raise NotImplementedError

    def commanders(self, battle: B, ship: SsShip) -> Sequence[Crew]:
        if ship.condition != "working":
            return []
        if battle.phase != "gunnery":
            return [ship.pilot]
        foes = [foe for foe in foes_of(battle, ship.side) if foe.condition == "working"]
        ready = [
            battery
            for battery in gunnery.batteries_of(battle, ship).values()
            if not gunnery.battery_problem(ship, battery)
        ]
        if any(not gunnery.target_problem(battle, ship, battery, foe) for battery in ready for foe in foes):
            return gunners_of(ship) or [ship.pilot]
        return [ship.pilot] if any(not gunnery.ram_problem(battle, ship, foe) for foe in foes) else []

    def problem(self, view: B, ship: SsShip, order: Order) -> str | None:
        if isinstance(order, GunneryOrder):
            return gunnery.gunnery_problem(view, ship, order)
        return self.flight_problem(view, ship, order)

    def repeat(self, view: B, ship: SsShip, habit: Order | None, suggestion: Order) -> Order:
        if habit and not all(
            id in view.ships and view.ships[id].condition == "working" for id in habit.named
        ):
            habit = None
        if not isinstance(suggestion, GunneryOrder):
            return self.flight_again(view, ship, habit, suggestion)
        batteries = gunnery.batteries_of(view, ship)
        for order in (habit, suggestion):
            if isinstance(order, GunneryOrder):
                free = {
                    name: shot
                    for name, shot in order.shots.items()
                    if name in batteries and batteries[name].ammo is None
                }
                thrifty = order.but(shots=free, ram=None)
                if (free or not order.named) and not self.problem(view, ship, thrifty):
                    return thrifty
        return GunneryOrder()

    def options(self, view: B, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        if view.phase == "gunnery":
            return gunnery_options(view, ship, foe)
        return [self._checked(view, ship, option) for option in self.flight_options(view, ship, foe)]

    def _checked(self, view: B, ship: SsShip, option: Option) -> Option:
        """A shipboard choice can spoil the maneuver that it goes with, which only the system can tell."""
        if option.variants:
            return option._replace(variants=[self._checked(view, ship, one) for one in option.variants])
        if option.illegal or option.blanks:
            return option
        return option._replace(illegal=self.flight_problem(view, ship, option.order))

    def describe(self, view: B, ship: SsShip, order: Order) -> str:
        return (
            describe_gunnery(view, order)
            if isinstance(order, GunneryOrder)
            else self.flight_words(view, ship, order)
        )

    def range_between(self, view: B, ship: SsShip, foe: SsShip) -> str:
        return view.range_between(ship, foe)

    def marks(self, view: B, selected: SsShip | None, foe: SsShip | None) -> Sequence[Mark]:
        orders = ((id, order) for id, order in view.orders.items() if isinstance(order, GunneryOrder))
        targets = [Link("target", id, target) for id, order in orders for target in order.named]
        return [*targets, *(mark for rule in attached(view) for mark in rule.marks(view))]

    def hazards(self, view: B, ship: SsShip, to: Spot) -> str:
        return hazards.outlook(view, ship, to)

    def swerve(self, battle: B, ship: SsShip, other: SsShip) -> Check | None:
        return gunnery.dodge_check(battle, ship, None, f"hull {other.id}", other.name)

    def collide(self, table: Table[B], ship: ShipId, other: ShipId | None, contact: Contact) -> None:
        hazards.collide(table, ship, other, contact)

    def holding_on(self, view: B, ship: SsShip, draft: FlightOrder) -> Order:
        landed = ship.perch and ship.perch.landed
        held = (view.holding_still(draft) if landed else draft).but(hug=ship.perch)
        return draft if self.problem(view, ship, held) else held

    def switchboard(self, battle: B) -> Switchboard:
        unusable = battle.settings.UNUSABLE
        return Switchboard("settings.cinematic", list(SWITCHES.values()), PRESETS, unusable, CINEMATIC)

    def gm_tools(self, view: B) -> Sequence[GmTool]:
        return [tool for rule in attached(view) for tool in rule.gm_tools(view)]

    def subtitle(self, view: B, ship: SsShip) -> str:
        return f"SM +{ship.sm}, TL{ship.tl}"

    def mend(self, battle: B, ship: SsShip) -> SsShip:
        batteries = tuple(
            one.but(damage=one.damage and str(DamageDice.parse(one.damage))) for one in ship.batteries
        )
        if ship.condition == "docked" and ship.aboard is None:
            raise ValueError("A ship docks by landing in a hangar.")
        if ship.aboard and ship.condition != "docked":
            carrier = battle.ships[ship.aboard]
            ship = ship.but(aboard=None, at=carrier.at, vector=carrier.vector)
        if ship.approach and ship.approach.target not in battle.ships.keys() - {ship.id}:
            raise ValueError("A relation is with another ship.")
        ship = ship.but(escaping=ship.escaping and ship.maneuver == "retreat")
        return ship.but(batteries=batteries)

    def fresh(self, ship: SsShip) -> SsShip:
        return ship.but(approach=None, formation=None, outwitted=None, carries=False, feats={}, perch=None)

    def shift_screen(self, battle: B, ship: SsShip, by: int) -> SsShip:
        colors, full = len(battle.spectrum) - 2, ship.full_screen
        level = ship.screen_level + by if full else -1
        if "prismatic-screens" in battle.settings.cinematic:
            return ship.but(glow=min(max(level, 0), colors))
        return ship.but(spent=ship.spent_at(level)) if 0 <= level <= colors + 1 else ship

    def wreck_radius(self, ship: SsShip) -> int | None:
        return None if ship.sm < 7 else 1 if ship.sm < 11 else 2

    def part(self, table: Table[B]) -> None:
        battle = table.battle
        for ship in _TIED.among(battle.ships):
            if ship.outwitted and not battle.ships[ship.outwitted[0]].in_sight:
                table.change(ship.id, outwitted=None)
            # What is in a hangar goes with its carrier, and is as secret, or as gone.
            if ship.aboard and ship.condition == "docked":
                carrier = battle.ships[ship.aboard]
                gone = (
                    carrier.condition
                    if carrier.condition in ("withdrawn", "removed", "destroyed")
                    else "docked"
                )
                hidden = carrier.hidden or (carrier.withheld and gone == "docked")
                if (hidden, gone, carrier.at) != (ship.hidden, ship.condition, ship.at):
                    aboard = carrier.id if gone == "docked" else None
                    table.change(ship.id, hidden=hidden, condition=gone, aboard=aboard, at=carrier.at)
            if ship.launch_rate and ship.carries != any(craft.armed for craft in battle.hangar_of(ship)):
                table.change(ship.id, carries=not ship.carries)
        for rule in attached(battle):
            rule.tidy(table)
