"""Psi-Wars Space Battles Lite."""

import math
from collections.abc import Sequence
from typing import Any

from game.engine.battle import Order, Step
from game.engine.dice import Check
from game.engine.edits import edited
from game.engine.marks import Course, Link, Mark, Ring
from game.engine.odds import chance
from game.engine.orders import begin_phase
from game.engine.ruleset import Figure, GmTool, Line, Option, Phase, RuleSet
from game.engine.ship import Crew, ShipId
from game.physics.sweep import Contact
from game.rules.common.ending import foes_of
from game.rules.common.hugging import and_hug, lit_turrets
from game.rules.common.terrain import drift_fields, hazard_words
from game.rules.psi_wars import card, collisions, gunnery, piloting, turns
from game.rules.psi_wars.attack_options import attack_options, describe_attack
from game.rules.psi_wars.battle import (
    BANDS,
    HOLD_FIRE,
    AttackOrder,
    MoveOrder,
    PsiBattle,
    PsiTable,
    Shot,
    band_name,
)
from game.rules.psi_wars.move_options import describe_move, move_options
from game.rules.psi_wars.ship import LuckyBreak, PsiShip
from game.space.grid import Spot


class PsiWars(RuleSet[PsiBattle, PsiShip]):
    id = "psi-wars"
    name = "Psi-Wars Space Battles Lite"
    short_name = "Psi-Wars"
    battle_type = PsiBattle
    ship_type = PsiShip
    phases = {
        "move": Phase("Move", MoveOrder, False, "Click an opponent, then Move, Stunt or Stop."),
        "attack": Phase("Attack", AttackOrder, False, "Click a foe, then a weapon."),
    }

    def turn(self) -> Sequence[Step]:
        return (
            turns.call_turns.later(),
            begin_phase.later("end"),
            turns.drift_hulks.later(),
            drift_fields.later(),
            turns.judge_the_turn.later(),
        )

    def commanders(self, battle: PsiBattle, ship: PsiShip) -> Sequence[Crew]:
        if ship.condition != "working":
            return []
        if battle.phase == "move":
            return [ship.pilot]
        shots = [Shot(target=foe.id) for foe in foes_of(battle, ship.side) if foe.condition == "working"]
        ready = [weapon for weapon in ship.weapons if not gunnery.weapon_problem(ship, weapon)]
        return [
            ship.gunner(w)
            for w in ready
            if any(not gunnery.shot_problem(battle, ship, w, shot) for shot in shots)
        ]

    def problem(self, view: PsiBattle, ship: PsiShip, order: Order) -> str | None:
        if isinstance(order, AttackOrder):
            return gunnery.attack_problem(view, ship, order)
        assert isinstance(order, MoveOrder)
        return piloting.move_problem(view, ship, order)

    def repeat(self, view: PsiBattle, ship: PsiShip, habit: Order | None, suggestion: Order) -> Order:
        for order in (habit, suggestion):
            if order and all(
                id in view.ships and view.ships[id].condition == "working" for id in order.named
            ):
                again = (
                    _thrifty(view, ship, order)
                    if isinstance(order, AttackOrder)
                    else _again(view, ship, order, order is habit)
                )
                if again and not self.problem(view, ship, again):
                    return again
        return (
            HOLD_FIRE
            if isinstance(suggestion, AttackOrder)
            else MoveOrder(maneuver="move" if ship.speed else "stop")
        )

    def holding_on(self, view: PsiBattle, ship: PsiShip, draft: MoveOrder) -> Order:
        held = draft.but(hug=ship.perch, to=None)
        return draft if self.problem(view, ship, held) else held

    def options(self, view: PsiBattle, ship: PsiShip, foe: PsiShip | None) -> Sequence[Option]:
        return (move_options if view.phase == "move" else attack_options)(view, ship, foe)

    def describe(self, view: PsiBattle, ship: PsiShip, order: Order) -> str:
        if isinstance(order, AttackOrder):
            return describe_attack(view, ship, order)
        return describe_move(view, ship, order) + and_hug(view, order) if isinstance(order, MoveOrder) else ""

    def reach(self, view: PsiBattle, ship: PsiShip, foe: PsiShip | None) -> float:
        return piloting.reach(view, ship, _opponent(view, ship, foe)) if view.phase == "move" else 0

    def plot(self, view: PsiBattle, ship: PsiShip, foe: PsiShip | None, to: Spot) -> Order:
        draft, foe = view.move_order(ship.id), _opponent(view, ship, foe)
        order = draft.but(to=to, plotted=True, hug=None, foe=foe.id if foe else None)
        if draft.maneuver == "stunt":
            return order.but(lucky=draft.lucky and piloting.lucky_break_for(view, ship, to) is not None)
        # Where its opponent will not allow it, it may still name the point instead.
        by_point = piloting.flight_problem(view, ship, foe, to) and not piloting.flight_problem(
            view, ship, None, to
        )
        return order.but(maneuver="move", foe=None if by_point else order.foe)

    def hazards(self, view: PsiBattle, ship: PsiShip, to: Spot) -> str:
        field = piloting.terrain_on(view, ship, ship.at, to)
        return hazard_words(field, chance(piloting.terrain_check(view, ship, field))) if field else ""

    def range_name(self, view: PsiBattle, distance: float) -> str:
        return band_name(int(round(distance, 3) // view.settings.band_depth))

    def marks(self, view: PsiBattle, selected: PsiShip | None, foe: PsiShip | None) -> Sequence[Mark]:
        marks: list[Mark] = [
            Ring(one.at, one.radius, one.name, "goal") for one in view.lucky_breaks if one.at
        ]
        marks += [Link("advantage", ship.id, id) for ship in view.ships.values() for id in ship.advantage]
        foe = foe or (view.ships.get(selected.opponent or "") if selected else None)
        if selected and foe:
            marks += _bands(view, selected, foe)
        for id, order in view.orders.items():
            ship = view.ships[id]
            if isinstance(order, AttackOrder):
                marks += [Link("target", id, target) for target in order.named]
            elif order.maneuver in ("move", "stunt"):
                hazard = self.hazards(view, ship, order.to or ship.at)
                if hazard or order.to not in (None, ship.at):
                    marks.append(
                        Course(
                            ship.at,
                            order.to or ship.at,
                            id,
                            hazard * (ship is selected),
                            "warning" if hazard else "plain",
                        )
                    )
        return [*marks, *lit_turrets(view)]

    def subtitle(self, view: PsiBattle, ship: PsiShip) -> str:
        return card.subtitle(ship)

    def card(self, view: PsiBattle, ship: PsiShip) -> Sequence[Line]:
        return card.card(view, ship)

    def figures(self, battle: PsiBattle, ship: PsiShip) -> Sequence[Figure]:
        return card.figures(battle, ship)

    def settings(self, battle: PsiBattle) -> Sequence[Figure]:
        return card.SETTINGS

    def gm_tools(self, view: PsiBattle) -> Sequence[GmTool]:
        def grant(ship: ShipId | None, values: dict[str, Any]) -> Step:
            return turns.grant_lucky_break.later(ship, edited(LuckyBreak(), values))

        start = LuckyBreak().model_dump(include={figure.path for figure in card.LUCKY_BREAK})
        return (
            GmTool("Grant a lucky break", "ship", card.LUCKY_BREAK, start, grant),
            GmTool(
                "A lucky break",
                "spot",
                card.LUCKY_BREAK,
                start,
                lambda spot, values: grant(None, {**values, "at": spot}),
            ),
        )

    def mend(self, battle: PsiBattle, ship: PsiShip) -> PsiShip:
        was = battle.ships[ship.id]
        if repaired := was.knocked_out.keys() - ship.knocked_out.keys():
            ship = ship.but(
                wounds={name: taken for name, taken in ship.wounds.items() if name not in repaired}
            )
        if ship.condition != was.condition or ship.ejected:
            revived = ship.condition == "working" and ship.hit_points <= 0
            return ship.but(injury=ship.hp - 1) if revived else ship
        if (ship.hit_points > 0) != (was.hit_points > 0) and ship.condition in ("working", "disabled"):
            return ship.but(condition="working" if ship.hit_points > 0 else "disabled")
        return ship

    def fresh(self, ship: PsiShip) -> PsiShip:
        return ship.but(opponent=None, advantage={}, denied=())

    def shift_screen(self, battle: PsiBattle, ship: PsiShip, by: int) -> PsiShip:
        colors = len(battle.spectrum) - 2
        level = ship.screen_level + by if ship.screen else -1
        if not 0 <= level <= colors + 1:
            return ship
        return ship.but(
            spent=ship.screen
            if level > colors
            else min(math.floor(ship.screen * level / colors), ship.screen - 1)
        )

    def wreck_radius(self, ship: PsiShip) -> int | None:
        return {"corvette": 1, "capital": 2}.get(ship.kind)

    def swerve(self, battle: PsiBattle, ship: PsiShip, other: PsiShip) -> Check | None:
        return collisions.swerve(ship, other)

    def collide(self, table: PsiTable, ship: ShipId, other: ShipId | None, contact: Contact) -> None:
        collisions.collide(table, ship, other)

    def part(self, table: PsiTable) -> None:
        turns.part(table)

    def placed(self, table: PsiTable, ships: Sequence[ShipId]) -> None:
        table.update(flights=tuple(flight for flight in table.battle.flights if flight.ship not in ships))
        turns.part(table)


def _opponent(view: PsiBattle, ship: PsiShip, foe: PsiShip | None) -> PsiShip | None:
    """The foe in hand, unless a Stunt has already named one."""
    draft = view.move_order(ship.id)
    return view.ships.get(draft.foe or "") if draft.maneuver == "stunt" else foe


def _bands(view: PsiBattle, ship: PsiShip, foe: PsiShip) -> list[Mark]:
    depth, now = view.settings.band_depth, view.band(ship, foe)
    last_hex = view.grid.kind == "hex"
    rings = [
        Ring(foe.at, (band + 1) * depth - last_hex, name, "band", band == now)
        for band, (name, _) in enumerate(BANDS[:-1])
    ]
    return [*rings[: max(now + 3, 5)], Link("facing", ship.id, foe.id)]


def _thrifty(view: PsiBattle, ship: PsiShip, order: AttackOrder) -> AttackOrder | None:
    """The order without what uses ammunition. A ship left with nothing turns its first gun on that foe."""
    guns = [weapon for weapon in ship.weapons if weapon.ammo is None]
    shots = {gun.name: order.shots[gun.name] for gun in guns if gun.name in order.shots}
    if order.shots and not shots:
        shots = {gun.name: next(iter(order.shots.values())).but(deceptive=0) for gun in guns[:1]}
    return order.but(shots=shots) if shots or not order.shots else None


def _again(view: PsiBattle, ship: PsiShip, order: Order, habit: bool) -> MoveOrder | None:
    """A lucky break is never spent unasked. Last turn's Stunt or Stop is repeated, but not its flight."""
    assert isinstance(order, MoveOrder)
    if order.lucky:
        order = order.but(lucky=False, maneuver="move", penalty=0, all_out="no")
    if not habit:
        return order
    return order.but(to=None, plotted=False) if order.maneuver in ("stunt", "stop") else None
