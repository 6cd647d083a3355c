"""cine.crash-landing"""

from collections.abc import Sequence

from game.engine.dice import Check, Modifier, Roll
from game.engine.edits import reveal
from game.engine.events import Skid
from game.engine.odds import chance
from game.engine.ruleset import Option
from game.engine.ship import ShipId
from game.engine.steps import step
from game.rules.spaceships.attach import Attachment
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable, Strike
from game.rules.spaceships.cinematic.feats import declaring, note, noted, seconds_a_turn, spacer_check
from game.rules.spaceships.damage import FROM_WITHIN, LOW_SPEED, collision, mean_collision, take_strikes
from game.rules.spaceships.hangars import stow
from game.rules.spaceships.ship import SsShip

_ID = "cine.crash-landing"
# An order's feat. On the carrier: the seconds spent on it, and that it is ready.
RIG, _RIGGING, READY = "rig", "RIGGING", "NETS READY"
_HELP = "A minute’s work and a Spacer roll. It halves the damage of one damaged craft’s crash landing."


def _rig_check(battle: SsBattle, carrier: SsShip) -> Check:
    # +1 for each doubling of the minute.
    extra = Modifier("Extra time", max((seconds_a_turn(battle) // 60).bit_length() - 1, 0))
    return spacer_check(battle, carrier, _ID, "rigs for a crash landing", extra)


class CrashLanding(Attachment):
    def flight_options(self, view: SsBattle, ship: SsShip, foe: SsShip | None) -> Sequence[Option]:
        if not ship.working("hangar") or {_RIGGING, READY} & ship.feats.keys():
            return ()
        if not any(
            s.injury and s.on_map and s.sm < ship.sm and view.allied(s.side, ship.side)
            for s in view.ships.values()
        ):
            return ()
        check, option = (
            _rig_check(view, ship),
            declaring(view, ship, RIG, 1, "Rig for a crash landing", _ID, _HELP),
        )
        return [option._replace(chance=chance(check), checks=[check])]

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        carrier = table.battle.ships[ship]
        if not carrier.working("hangar"):
            note(table, ship, _RIGGING, None)
            note(table, ship, READY, None)
        elif _RIGGING in carrier.feats or (RIG in order.feats and READY not in carrier.feats):
            table.then(rig.later(ship))

    def landing_made(self, table: SsTable, ship: SsShip, carrier: SsShip, roll: Roll) -> bool:
        battle = table.battle
        others = any(id != ship.id and battle.flight_order(id).dock == carrier.id for id in battle.orders)
        alone = not others and noted(carrier, "last landing", 0) != battle.turn
        netted = READY in carrier.feats and ship.injury > 0 and alone
        note(table, carrier.id, "last landing", battle.turn)
        if netted and roll.succeeded:
            note(table, carrier.id, READY, None)
        if roll.succeeded or roll.critical_failure:
            return False
        mps = LOW_SPEED / (1 + netted)
        payload, mean = collision(ship.hp, carrier.hp, mps), mean_collision(ship.hp, carrier.hp, mps)
        choices = {"crash": f"Crash-land, for about {mean:,.0f}", "abort": "Abort"}
        question = f"{ship.name} is coming in wrong. Does it abort?"
        if (
            ship.hit_points > 0
            and table.choose(_ID, ship.id, ship.pilot, question, choices, "abort") == "abort"
        ):
            return False
        if netted:
            note(table, carrier.id, READY, None)
        if not carrier.hidden:
            reveal(table, ship.id)
        text = f"{ship.name} crash-lands in {carrier.name}’s hangar{', into the nets' * netted}."
        table.tell(_ID, text, ship.id, cue=Skid(ship=ship.id, carrier=carrier.id))
        hangar = carrier.working("hangar")[0].section
        for strike in (
            Strike(ship.id, carrier.id, "crash", "ram", 1, 1, False, "front", payload),
            Strike(
                carrier.id,
                ship.id,
                "crash",
                "ram",
                1,
                1,
                False,
                hangar,
                payload._replace(labels=(FROM_WITHIN,)),
            ),
        ):
            take_strikes(table, strike.target, [strike], f"{battle.turn}/crash {ship.id}/{strike.target}")
        if table.battle.ships[ship.id].on_map and table.battle.ships[carrier.id].on_map:
            stow(table, ship.id, carrier.id)
        return True


@step
def rig(table: SsTable, id: ShipId) -> None:
    battle, carrier = table.battle, table.battle.ships[id]
    if _RIGGING not in carrier.feats:
        table.tell(_ID, f"{carrier.name} starts to rig for a crash landing.", id)
    seconds = noted(carrier, _RIGGING, 0) + seconds_a_turn(battle)
    note(table, id, _RIGGING, seconds if seconds < 60 else None)
    if (
        seconds >= 60
        and carrier.condition == "working"
        and table.check(_rig_check(battle, carrier)).succeeded
    ):
        note(table, id, READY, 1)
        table.tell(_ID, f"{carrier.name} has its nets and fire crews ready.", id)


RULE = CrashLanding()
