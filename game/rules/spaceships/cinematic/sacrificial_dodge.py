"""cine.sacrificial-dodge"""

from game.engine.events import Callout
from game.engine.odds import chance, percent
from game.engine.ship import ShipId
from game.rules.common.damage_dice import DamageDice
from game.rules.spaceships.attach import Attachment, dodges
from game.rules.spaceships.basic.battle import BasicBattle, ManeuverOrder
from game.rules.spaceships.battle import FlightOrder, SsBattle, SsTable, Strike
from game.rules.spaceships.cinematic.feats import is_allowed, note
from game.rules.spaceships.damage import blow, collision
from game.rules.spaceships.gunnery import dodge_check
from game.rules.spaceships.ship import SsShip

_ID, _MOVED = "cine.sacrificial-dodge", "cut in"
# No more than so many are asked about one attack.
_MOST_ASKED = 3


def _guards(battle: SsBattle, friend: SsShip) -> list[SsShip]:
    near = {ship.id: ship for ship in battle.escorts(friend)}
    if isinstance(battle, BasicBattle):
        alongside = (
            s
            for s in battle.ships.values()
            if (s.approach or friend.approach) and s.id != friend.id and battle.rendezvoused(s, friend)
        )
        near |= {ship.id: ship for ship in alongside if battle.allied(ship.side, friend.side)}
    return [ship for _, ship in sorted(near.items()) if ship.in_sight and is_allowed(battle, ship)]


def _injury(battle: SsBattle, ship: SsShip, strike: Strike) -> int:
    rolled = int(DamageDice.parse(strike.payload.dice or "1d").mean * strike.payload.times)
    return blow(battle, ship, strike.section, 0, strike.payload, rolled, strike.aim).injury * strike.hits


def _loss(battle: SsBattle, ship: SsShip, strike: Strike) -> float:
    """What the strike would cost its side, as a share of the ship, weighted by who and what is aboard."""
    injury = _injury(battle, ship, strike)
    precious = ship.majors or any(goal.side == ship.side and ship.id in goal.ships for goal in battle.goals)
    return min(injury / max(ship.hit_points, 1), 1) * ship.hp * (5 if precious else 1)


class SacrificialDodge(Attachment):
    def before_defense(self, table: SsTable, strike: Strike) -> Strike:
        battle = table.battle
        friend, foe = battle.ships[strike.target], battle.ships[strike.attacker]
        if not (strike.hits and friend.on_map) or strike.critical:
            return strike
        if strike.kind == "beam" and not battle.settings.cut_into_beams:
            return strike
        key, what = f"for {friend.id} {foe.id} {strike.key}", f"into the shot at {friend.name}"
        able = [
            (s, check) for s in _guards(battle, friend) if (check := dodge_check(battle, s, foe, key, what))
        ]
        for guard, check in able[:_MOST_ASKED]:
            taken = strike._replace(
                target=guard.id, section=battle.section_toward(guard, foe), aim=None, instead_of=friend.id
            )
            if strike.kind == "ram":
                taken = taken._replace(payload=collision(foe.hp, guard.hp, strike.mps))
            pays = _loss(battle, guard, taken) * 2 < _loss(battle, friend, strike)
            # No player's ship is thrown away by pressing Enter.
            played = table.attended and battle.seat(guard, guard.pilot).by == "player"
            pays &= not (played and _injury(battle, guard, taken) >= guard.hit_points)
            choices = {"cut in": f"Cut in: {percent(chance(check.known))}", "hold": "Hold position"}
            question = f"{foe.name} is about to hit {friend.name}. Does {guard.name} take the hit instead?"
            if not foe.withheld:
                question += (
                    f" It would lose about {_injury(battle, guard, taken):,} of its {guard.hit_points:,} dHP."
                    * (not guard.withheld)
                )
            if (
                table.choose(_ID, guard.id, guard.pilot, question, choices, "cut in" if pays else "hold", key)
                == "cut in"
            ):
                if isinstance(battle, BasicBattle):
                    note(table, guard.id, _MOVED, 1)
                if dodges(table, check._replace(rule=_ID)):
                    cue = Callout(ship=guard.id, text="Cuts in!", tone="good")
                    table.tell(
                        _ID, f"{guard.name} takes the shot meant for {friend.name}.", guard.id, cue=cue
                    )
                    return taken
        return strike

    def flight_problem(self, view: SsBattle, ship: SsShip, order: FlightOrder) -> str | None:
        retreats = isinstance(order, ManeuverOrder) and order.maneuver == "retreat"
        return (
            "It cannot Retreat right after a sacrificial dodge."
            if retreats and _MOVED in ship.feats
            else None
        )

    def after_flight(self, table: SsTable, ship: ShipId, order: FlightOrder) -> None:
        note(table, ship, _MOVED, None)


RULE = SacrificialDodge()
