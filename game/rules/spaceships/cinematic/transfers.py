"""cine.transfers. The ship that gives does the work, for one other at a time."""

from collections.abc import Sequence

from game.engine.events import Callout
from game.engine.odds import chance
from game.engine.ruleset import Option, group
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.common.ending import foes_of
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable
from game.rules.spaceships.cinematic import stores
from game.rules.spaceships.cinematic.feats import declaring, note, noted, seconds_a_turn, spacer_check
from game.rules.spaceships.damage import break_system
from game.rules.spaceships.ship import SsShip

_ID = "cine.transfers"
# An order's feat, "<goods> <ship>"; and on the giver, the same with the seconds of setup left and tons to
# spare.
TRANSFER, _SETUP, _SPARE = "TRANSFER", "transfer setup", "transfer tons"
GOODS = ("fuel", "ammunition", "cargo")
_HELP = "A minute to set up in a hangar or ten outside, then a Spacer roll. It goes on until it is done."


def wanted(giver: SsShip, taker: SsShip, goods: str) -> float:
    """The tons that could change hands. Ammunition comes out of the giver's cargo."""
    if goods == "fuel":
        return min(stores.fuel_aboard(giver), stores.tank_room(taker) - stores.fuel_aboard(taker))
    if goods == "cargo":
        return min(stores.cargo_aboard(giver), stores.hold_room(taker) - stores.cargo_aboard(taker))
    spent = sum(
        max(b.load - b.ammo, 0) * stores.tons_a_shot(b) for b in taker.batteries if b.ammo is not None
    )
    return min(stores.cargo_aboard(giver), max(spent - noted(giver, _SPARE, 0.0), 0))


def _in_hangar(giver: SsShip, taker: SsShip) -> bool:
    return taker.condition == "docked" and taker.aboard == giver.id


def _alongside(battle: SsBattle, giver: SsShip, taker: SsShip) -> bool:
    friend = taker.id != giver.id and battle.allied(giver.side, taker.side)
    # A hose to nowhere would give a hidden ship away.
    outside = friend and taker.on_map and giver.hidden == taker.hidden and battle.rendezvoused(giver, taker)
    return outside or (friend and _in_hangar(giver, taker))


def _secretive(giver: SsShip, taker: SsShip) -> ShipId:
    """A line of the log keeps the secrets of the one ship that it is about."""
    return taker.id if taker.hidden or taker.withheld else giver.id


def _setup(giver: SsShip, taker: SsShip) -> int:
    return 60 if _in_hangar(giver, taker) else 600


def tons_a_minute(giver: SsShip, taker: SsShip, goods: str) -> float:
    if goods != "fuel":
        return 1
    smaller = min(giver, taker, key=lambda ship: ship.tons)
    return sum(s.tons for s in smaller.systems if s.kind == "fuel tank") / 30 * (1 + _in_hangar(giver, taker))


def _tons(tons: float) -> str:
    return f"{tons:,.0f} tons" if tons >= 100 else f"{tons:.3g} ton{'s' * (tons != 1)}"


def _offer(view: SsBattle, giver: SsShip, taker: SsShip, goods: str) -> Option:
    label = f"{goods.capitalize()} to {taker.name}"
    option = declaring(view, giver, TRANSFER, f"{goods} {taker.id}", label, _ID, _HELP)
    assert isinstance(option.order, FlightOrder)
    # Any maneuver would part the two ships.
    return option if _in_hangar(giver, taker) else option._replace(order=view.holding_still(option.order))


class Transfers(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        check = spacer_check(view, ship, _ID, "sets up a transfer")
        options = [
            _offer(view, ship, taker, goods)._replace(
                effect=f"{_tons(tons)}, at {_tons(tons_a_minute(ship, taker, goods))} a minute",
                chance=chance(check),
                checks=[check],
            )
            for taker in view.ships.values()
            if _alongside(view, ship, taker)
            for goods in GOODS
            if (tons := wanted(ship, taker, goods)) > 1e-5
        ]
        if TRANSFER in ship.feats:
            options.append(declaring(view, ship, TRANSFER, "", "Break off the transfer", _ID, _HELP))
        return [group("Transfer…", options)._replace(chance=None, effect="")] if options else []

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        giver, job = table.battle.ships[ship], order.feats.get(TRANSFER)
        if job is not None and job != giver.feats.get(TRANSFER):
            if TRANSFER in giver.feats:
                table.tell(_ID, f"{giver.name} breaks off its transfer.", ship)
            _stop(table, ship)
            goods, _, id = str(job).partition(" ")
            taker = table.battle.ships.get(id)
            if taker and goods in GOODS and _alongside(table.battle, giver, taker):
                note(table, ship, TRANSFER, job)
                note(table, ship, _SETUP, _setup(giver, taker))
                text = f"{giver.name} starts to rig a transfer of {goods} to {taker.name}."
                table.tell(_ID, text, _secretive(giver, taker))
            elif job:
                table.tell(_ID, f"{giver.name} has nobody alongside for its transfer.", ship)
        if TRANSFER in table.battle.ships[ship].feats:
            table.then(transfer.later(ship))


def _stop(table: SsTable, id: ShipId) -> None:
    for name in (TRANSFER, _SETUP, _SPARE):
        note(table, id, name, None)


@step
def transfer(table: SsTable, id: ShipId) -> None:
    """One turn's work."""
    battle, giver = table.battle, table.battle.ships[id]
    goods, _, taker_id = noted(giver, TRANSFER, "").partition(" ")
    taker = battle.ships.get(taker_id)
    if taker is None or giver.condition != "working" or not _alongside(battle, giver, taker):
        _stop(table, id)
        table.tell(_ID, f"{giver.name}’s transfer is broken off.", id)
        return
    table.stir(id)
    setup, seconds = noted(giver, _SETUP, 0), seconds_a_turn(battle)
    while setup and setup <= seconds:
        seconds -= setup
        roll = table.check(spacer_check(battle, giver, _ID, "sets up a transfer"))
        if roll.critical_failure and any(foe.condition == "working" for foe in foes_of(battle, giver.side)):
            _accident(table, giver, taker, goods)
            return
        setup = 0 if roll.succeeded else _setup(giver, taker)
    note(table, id, _SETUP, setup and setup - seconds)
    if seconds and not setup:
        _move(table, id, taker_id, goods, tons_a_minute(giver, taker, goods) * seconds / 60)


def _move(table: SsTable, id: ShipId, taker_id: ShipId, goods: str, tons: float) -> None:
    giver, taker = table.battle.ships[id], table.battle.ships[taker_id]
    tons, spare = min(tons, wanted(giver, taker, goods)), 0.0
    if goods == "fuel" and tons > 0:
        giver, taker = stores.with_fuel(giver, -tons), stores.with_fuel(taker, tons)
    elif goods == "cargo":
        giver, taker = stores.with_cargo(giver, -tons), stores.with_cargo(taker, tons)
    elif goods == "ammunition":
        giver, spare = stores.with_cargo(giver, -tons), tons + noted(giver, _SPARE, 0.0)
        for battery in taker.batteries:
            if battery.ammo is not None:
                shots = min(
                    max(battery.load - battery.ammo, 0), int(spare / stores.tons_a_shot(battery) + 1e-3)
                )
                spare -= shots * stores.tons_a_shot(battery)
                taker = taker.with_battery(battery.name, ammo=battery.ammo + shots)
    table.put(giver, taker)
    note(table, id, _SPARE, round(max(spare, 0), 6))
    done = wanted(table.battle.ships[id], taker, goods) <= 1e-5
    cue = Callout(ship=id, text=f"{goods.capitalize()} aboard", tone="good") if done else None
    text, vague = (
        f"{giver.name} passes {much}{goods} to {taker.name}." for much in (f"{_tons(tons)} of ", "")
    )
    table.tell(_ID, text, _secretive(giver, taker), cue=cue, vague=vague)
    if done:
        _stop(table, id)


def _accident(table: SsTable, giver: SsShip, taker: SsShip, goods: str) -> None:
    """One of the systems in use is disabled. Ammunition is volatile, wherever it is."""
    _stop(table, giver.id)
    kinds = {"fuel": ("fuel tank",), "cargo": ("cargo",), "ammunition": ("cargo", "battery")}[goods]
    magazines = {battery.name for battery in taker.batteries if battery.ammo is not None}
    involved = [
        (ship, system)
        for ship in (giver, taker)
        for system in ship.systems
        if system.state == "working"
        and (system.kind in kinds or (system.kind == "hangar" and _in_hangar(ship, taker)))
        and (system.kind != "battery" or (ship is taker and system.name in magazines))
    ]
    if not involved:
        return
    ship, system = table.pick("accident", giver.id, involved)
    cue = Callout(ship=giver.id, text="Accident!", tone="bad")
    text = f"An accident disables {ship.name}’s {system.name}. Those working there may be hurt."
    table.tell(_ID, text, ship.id, cue=cue, vague=f"There is an accident aboard {giver.name}.")
    # What goes up inside a hangar takes the carrier with it.
    break_system(
        table,
        ship.id,
        system,
        giver.id if ship.condition == "docked" else ship.id,
        system.volatile or goods == "ammunition",
    )


RULE = Transfers()
