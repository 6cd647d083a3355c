"""What goes with a maneuver in either system: the crew's standing orders, the screen, and the hangars."""

from collections.abc import Mapping
from typing import get_args

from game.engine.odds import chance
from game.engine.ruleset import Option, group
from game.engine.ship import ShipId
from game.rules.common.ending import surrender, withdraw
from game.rules.spaceships import hangars
from game.rules.spaceships.attach import attached
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.crew import is_gun_crew, load_on
from game.rules.spaceships.ship import SECTIONS, Duty, SsShip

DUTIES: Mapping[Duty, tuple[str, str]] = {
    "fly": ("Fly the ship", "Without a pilot it drifts, and cannot dodge."),
    "attack": ("Man a weapon", "Aim and Attack, or Wait for point defense."),
    "attack tactics": ("Tactics: attack", "A Quick Contest of Tactics: one foe is at −1 to dodge this ship."),
    "defense tactics": (
        "Tactics: defend",
        "A Quick Contest of Tactics: this ship is at +1 to dodge one foe.",
    ),
    "motivate pilot": ("Motivate the pilot", "Shiphandling, for +1 to the pilot."),
    "motivate gunner": ("Motivate a gunner", "Shiphandling, for +1 to the first gunner."),
    "navigate": ("Tactical Navigation", "The lower of Navigation and Sensors, for +1 to Piloting."),
    "repair": ("Emergency Repairs", "Engineer, to restore one disabled system."),
}
_MULTITASKING = "Each added task is −2 on all of that person’s rolls, or −4 if it is of another kind."


def as_ordered(ship: SsShip, order: FlightOrder) -> SsShip:
    """The ship with an order's standing orders in force, as its rolls will find it."""
    return ship.but(duties={**ship.duties, **order.duties}, busy={}) if order.duties else ship


def is_flown(ship: SsShip) -> bool:
    return ship.controlled and "fly" in ship.duties.get(ship.pilot.name, ())


def flight_problem(view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
    if order.foe and not (order.foe in view.ships and order.foe != ship.id and view.ships[order.foe].on_map):
        return "That ship is not in sight."
    for name, duties in order.duties.items():
        if all(person.name != name for person in ship.crew) or len({*duties}) < len(duties):
            return "Nobody repeats a task."
        if (
            sum(duty.endswith("tactics") for duty in duties) > 1
            or sum(duty.startswith("motivate") for duty in duties) > 1
        ):
            return "Nobody repeats a task."
        if "fly" in duties and name != ship.pilot.name:
            return "Only the pilot can fly it."
    if order.reinforce and not any(screen.adjustable for screen in ship.working("force screen")):
        return "It has no adjustable screen."
    problems = (rule.flight_problem(view, ship, order) for rule in attached(view))
    return hangars.hangar_problem(view, ship, order) or next(filter(None, problems), None)


def take_effect(table: SsTable, id: ShipId, order: FlightOrder) -> bool:
    """Carry out all of an order but its maneuver. False if the ship has left the fight."""
    if order.leave != "no":
        (withdraw if order.leave == "withdraw" else surrender)(table, id)
        return False
    ship = table.battle.ships[id]
    if order.duties or order.reinforce != ship.reinforced:
        table.change(id, duties={**ship.duties, **order.duties}, reinforced=order.reinforce)
    hangars.launch(table, id, order.launch)
    for rule in attached(table.battle):
        rule.before_flight(table, id, order)
    return True


def after_flight(table: SsTable, id: ShipId, order: FlightOrder) -> None:
    if order.dock:
        table.then(hangars.recover.later(id, order.dock))
    for rule in attached(table.battle):
        rule.after_flight(table, id, order)


def shipboard_options(
    view: SsBattle, ship: SsShip, foe: SsShip | None, leaving: list[Option]
) -> list[Option]:
    draft = view.flight_order(ship.id)

    def option(key: str, label: str, rule: str, help: str, chosen: bool, **change: object) -> Option:
        order = draft.but(**change)
        return Option(key, label, order, rule, help, chosen, flight_problem(view, ship, order))

    options = [one for rule in attached(view) for one in rule.flight_options(view, ship, foe)]
    if docked := view.hangar_of(ship):
        rate = f"It launches {hangars.tons_a_turn(view, ship):,.0f} tons a turn; the rest wait their turn."
        craft = () if draft.launch else tuple(one.id for one in docked)
        options.append(
            option(
                "launch",
                f"Launch its {len(docked)} craft",
                "ss.hangar",
                rate,
                bool(draft.launch),
                launch=craft,
            )
        )
    for carrier in view.ships.values():
        if (
            carrier.launch_rate
            and carrier.on_map
            and carrier is not ship
            and view.allied(ship.side, carrier.side)
            and view.rendezvoused(ship, carrier)
        ):
            help, chosen = (
                "Piloting + Handling. A failure aborts, and a blunder is a collision.",
                draft.dock == carrier.id,
            )
            landing = option(
                f"dock {carrier.id}",
                f"Land in {carrier.name}’s hangar",
                "ss.hangar",
                help,
                chosen,
                **dict(draft.but(dock=None) if chosen else view.holding_still(draft).but(dock=carrier.id)),
            )
            check = hangars.recovery_check(view, ship, carrier)
            options.append(
                landing if landing.illegal else landing._replace(chance=chance(check), checks=[check])
            )
    more = [
        _duties(view, ship, draft, name)
        for name in dict.fromkeys(p.name for p in ship.crew if p.fate == "aboard")
    ]
    if any(screen.adjustable for screen in ship.working("force screen")):
        help = "An adjustable screen doubles on one section, and halves on the others."
        screens = [
            option(
                f"screen {s}",
                f"Doubled {s}" if s else "Even all round",
                "ss.screen",
                help,
                draft.reinforce == s,
                reinforce=s,
            )
            for s in (None, *SECTIONS)
        ]
        more.append(group("Angle the screen…", screens)._replace(chosen=False))
    more += [
        *leaving,
        option(
            "surrender",
            "Surrender",
            "battle.end",
            "Leave the fight, and stay on the map.",
            draft.leave == "surrender",
            leave="no" if draft.leave == "surrender" else "surrender",
        ),
    ]
    return [
        *options,
        group("Crew, and more…", more)._replace(chosen=False, help=_MULTITASKING, effect="", warning=None),
    ]


def _duties(view: SsBattle, ship: SsShip, draft: FlightOrder, name: str) -> Option:
    person = next(one for one in ship.crew if one.name == name)
    now = as_ordered(ship, draft).duties.get(name, ())
    variants = []
    for duty in get_args(Duty):
        kind = duty.split()[-1 if duty.endswith("tactics") else 0]
        kept = tuple(one for one in now if one != duty and not (" " in duty and kind in one and " " in one))
        order = draft.but(duties={**draft.duties, name: kept if duty in now else (*kept, duty)})
        penalty = load_on(view, as_ordered(ship, order), person)
        warning = f"{name} is then at −{-penalty} on every roll." if penalty and duty not in now else None
        if duty != "fly" or person is ship.pilot:
            variants.append(
                Option(
                    f"duty {name} {duty}",
                    DUTIES[duty][0],
                    order,
                    "ss.tasks",
                    DUTIES[duty][1],
                    duty in now,
                    flight_problem(view, ship, order),
                    warning,
                )
            )
    who = "Gun crews" if is_gun_crew(person) and "attack" in now else name
    doing = ", ".join(DUTIES[duty][0] for duty in now) or "Idle"
    return group(f"{who}…", variants)._replace(
        key=f"duties {name}",
        chosen=False,
        effect=doing,
        warning=None,
        help=_MULTITASKING,
        caption=_MULTITASKING,
    )
