"""cine.improvised-missiles"""

import math
from collections.abc import Sequence

from game.engine.battle import Field
from game.engine.dice import Check, Modifier, contest
from game.engine.edits import reveal
from game.engine.events import Callout
from game.engine.odds import Roller, odds
from game.engine.ruleset import Option, group
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.spaceships.attach import Attachment, Situation, dodges
from game.rules.spaceships.basic.battle import BasicBattle
from game.rules.spaceships.battle import FlightOrder, Payload, SsBattle, SsTable, Strike
from game.rules.spaceships.cinematic import stores
from game.rules.spaceships.cinematic.feats import declaring, noted
from game.rules.spaceships.crew import roll_for
from game.rules.spaceships.damage import take_strikes
from game.rules.spaceships.gunnery import dodge_check
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import TacticalBattle

# An order's feat: "<tons> <cargo or fuel> <foe>".
_ID, DUMP = "cine.improvised-missiles", "dump"
_HELP = (
    "Win a Quick Contest of Tactics, then roll against the foe’s SM − 3: each point of margin is an impact."
)


def closing_speed(battle: SsBattle, ship: SsShip, foe: SsShip) -> float:
    """In mps; 0 where nothing dumped could be run into."""
    if isinstance(battle, BasicBattle):
        # House ruling: in a fast pass a collision course is near enough, at any scale.
        near = battle.band(ship, foe) <= 1 or battle.course(ship, foe) == "collision course"
        return max(ship.fast_pass, foe.fast_pass) * near
    apart = battle.grid.within(ship.at, foe.at, 0.5) and not battle.rendezvoused(ship, foe)
    return battle.mps_at(battle.grid.distance(ship.vector, foe.vector)) * apart


def checks(battle: SsBattle, ship: SsShip, foe: SsShip, tons: int) -> tuple[Check, Check, Check]:
    scale = (
        {"close": 3, "distant": -3}.get(battle.settings.scale, 0) if isinstance(battle, BasicBattle) else 0
    )

    def tactics(one: SsShip, other: SsShip, why: str, bonus: int) -> Check:
        situation = Situation("tactics", one, one.at_station("commander"), other)
        return roll_for(
            battle, situation, f"dump {ship.id}", _ID, why, "tactics", Modifier("Scale", bonus)
        )._replace(by_margin=True)

    load = (Modifier(f"{tons:,} tons", 1 + int(math.log10(tons) + 1e-9)),)
    luck = Check(
        "impacts", _ID, ship.id, ship.pilot.name, f"strews {foe.name}’s path", "SM − 3", foe.sm - 3, load
    )
    return (
        tactics(ship, foe, "times the drop", scale),
        tactics(foe, ship, "watches for a trick", 0),
        luck._replace(by_margin=True),
    )


def impacts(roller: Roller, ours: Check, theirs: Check, luck: Check) -> int:
    if contest(roller.check(ours), roller.check(theirs)) <= 0:
        return 0
    roll = roller.check(luck)
    return max(roll.margin, 0) * roll.succeeded


def _declared(order: FlightOrder) -> tuple[int, str, ShipId] | None:
    match noted(order, DUMP, "").split(" ", 2):
        case [tons, ("cargo" | "fuel") as goods, foe] if tons.isdecimal() and len(tons) < 12 and int(tons):
            return int(tons), goods, foe
    return None


def _aboard(ship: SsShip, goods: str) -> float:
    return stores.cargo_aboard(ship) if goods == "cargo" else stores.fuel_aboard(ship)


class ImprovisedMissiles(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        if foe is None or not ship.controlled:
            return ()
        if isinstance(view, BasicBattle):
            near, lacking = (
                bool(ship.fast_pass or foe.fast_pass),
                "a collision course from this turn’s Closing",
            )
        else:
            near, lacking = (
                view.grid.within(ship.at, foe.at, 0.5),
                "a burn that parts the two vector counters",
            )
        if not near:
            return ()
        warning = None if closing_speed(view, ship, foe) else f"It takes {lacking}."
        options = []
        for goods in ("cargo", "fuel"):
            for tons in [10**n for n in range(7) if 10**n <= _aboard(ship, goods)][-3:]:
                rolls = checks(view, ship, foe, tons)
                results = odds(impacts, *rolls)
                label = f"{tons:,} ton{'s' * (tons > 1)} of {goods}"
                mean = math.fsum(count * p for count, p in results.items())
                options.append(
                    declaring(view, ship, DUMP, f"{tons} {goods} {foe.id}", label, _ID, _HELP)._replace(
                        chance=1 - results.get(0, 0),
                        effect=f"About {mean:.1f} impacts, before dodging",
                        checks=rolls,
                        warning=warning,
                    )
                )
        return [group(f"Dump in {foe.name}’s path…", options)._replace(chance=None)] if options else []

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        if DUMP not in order.feats:
            return None
        tons, goods, foe = _declared(order) or (0, "", "")
        if foe == ship.id or foe not in view.ships or not view.ships[foe].in_sight:
            return "Say what to dump, and in whose path."
        return f"It does not have that much {goods}." if tons > _aboard(ship, goods) else None

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        if declared := _declared(order):
            tons, goods, foe = declared
            table.then(dump.later(ship, foe, tons, goods))


def _debris(battle: SsBattle, ship: SsShip, foe: SsShip, goods: str) -> Field:
    """It lies in the foe's way, and keeps pace with the ship that dropped it."""
    name = f"{ship.name}’s {goods}"
    return Field(
        id=f"{name} {battle.turn}",
        name=name,
        kind="cargo",
        spots=(foe.at,),
        radius=0,
        drift=(0, 0) if isinstance(battle, BasicBattle) else ship.vector,
        size=0,
        last_turn=battle.turn + battle.settings.wreck_turns,
    )


@step
def dump(table: SsTable, id: ShipId, foe_id: ShipId, tons: int, goods: str) -> None:
    battle = table.battle
    ship, foe = battle.ships[id], battle.ships[foe_id]
    mps = closing_speed(battle, ship, foe)
    if not (mps and foe.in_sight and ship.controlled and tons <= _aboard(ship, goods)):
        table.tell(_ID, f"{ship.name} gets no chance to dump its {goods}.", id)
        return
    table.put((stores.with_cargo if goods == "cargo" else stores.with_fuel)(ship, -tons))
    reveal(table, id)
    field = _debris(battle, ship, foe, goods)
    table.update(fields={**battle.fields, field.id: field})
    text = f"{ship.name} dumps {tons:,} ton{'s' * (tons > 1)} of {goods} in {foe.name}’s path."
    cue = Callout(ship=id, text=f"{goods.capitalize()} away!")
    table.tell(_ID, text, id, cue=cue, vague=f"{ship.name} dumps {goods} in {foe.name}’s path.")
    count = impacts(table, *checks(battle, ship, foe, tons))
    if not count:
        table.tell(_ID, f"None of it meets {foe.name}.", foe_id)
        return
    dodge = dodge_check(battle, foe, None, f"dumped by {id}", "the debris")
    hits = sum(not dodges(table, dodge) for _ in range(count))
    payload = Payload(battle.tables.warhead(2), mps, 2)
    section = (
        battle.section_facing(foe.facing, battle.grid.bearing(ship.vector, foe.vector))
        if isinstance(battle, TacticalBattle)
        else battle.section_toward(foe, ship)
    )
    strike = Strike(foe_id, id, DUMP, "gun", count, hits, False, section, payload, mps=mps)
    take_strikes(table, foe_id, [strike], f"{battle.turn}/dump {id}/{foe_id}")
    table.rules.part(table)


RULE = ImprovisedMissiles()
