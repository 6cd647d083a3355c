"""Carriers and their craft: who comes home, what is done for them, and when they go out again."""

from functools import cached_property

from game.bots.spaceships.worth import Appraisal, is_hurt
from game.engine.census import Those
from game.engine.odds import chance
from game.engine.ship import ShipId
from game.rules.spaceships import hangars
from game.rules.spaceships.cinematic import stores, transfers
from game.rules.spaceships.cinematic.crash_landing import READY, RIG
from game.rules.spaceships.damage import LOW_SPEED, mean_collision
from game.rules.spaceships.ship import Feat, SsShip

# The share of its fuel at which a craft turns for home, and that with which it goes out again.
_LOW, _ENOUGH = 0.25, 0.6
# The most of a carrier's dHP that it will expect to lose to one crash landing.
_BEARABLE = 0.3
_WITH_DECKS = Those(lambda ship: ship.launch_rate)


class Deck:
    def __init__(self, appraisal: Appraisal) -> None:
        self.view, self.appraisal = appraisal.view, appraisal
        self._on = self.view.settings.cinematic
        self._homes: dict[ShipId, SsShip | None] = {}

    @cached_property
    def _carriers(self) -> list[tuple[SsShip, float]]:
        """Each with the room that it has."""
        friends = filter(self.appraisal.is_friend, _WITH_DECKS.among(self.view.ships))
        decks = (s for s in friends if s.launch_rate and s.controlled and not s.doomed)
        return [(ship, hangars.room_in(self.view, ship)) for ship in decks if not ship.escaping]

    def home(self, ship: SsShip) -> SsShip | None:
        """The carrier that a craft should be making for."""
        if ship.id not in self._homes:
            aims, distance = self.appraisal.aims, self.view.grid.distance
            free = self._carriers and ship.controlled and ship.batteries and aims.foe_ids
            fit = (
                carrier
                for carrier, room in (self._carriers if free and not (ship.doomed or ship.carries) else ())
                if room >= ship.tons
                and carrier.sm > ship.sm
                and (is_hurt(ship) or self._lack(carrier, ship, _LOW))
                and self._crash_cost(ship, carrier, netted=True) <= _BEARABLE
            )
            found = min(fit, key=lambda carrier: distance(ship.at, carrier.at), default=None)
            self._homes[ship.id] = None if found and aims.errand(ship) else found
        return self._homes[ship.id]

    def inbound(self, carrier: SsShip) -> list[SsShip]:
        craft = self.appraisal.friends if carrier.launch_rate else ()
        return [ship for ship in craft if (home := self.home(ship)) and home.id == carrier.id]

    def may_land(self, ship: SsShip, carrier: SsShip) -> bool:
        """A cripple that is likely to crash waits for the nets, and they work only if it comes in alone."""
        if READY in carrier.feats:
            there = (one for one in self.inbound(carrier) if self.view.rendezvoused(one, carrier))
            return next((one.id for one in there if one.hit_points <= 0), ship.id) == ship.id
        return self._crash_cost(ship, carrier, netted=False) <= _BEARABLE / 4

    def _crash_cost(self, ship: SsShip, carrier: SsShip, *, netted: bool) -> float:
        # Any other craft can abort.
        if "crash-landing" not in self._on or ship.hit_points > 0:
            return 0
        damage = mean_collision(ship.hp, carrier.hp, LOW_SPEED / (1 + netted))
        botched = 1 - chance(hangars.recovery_check(self.view, ship, carrier))
        return botched * damage / max(carrier.hit_points, 1)

    def _lack(self, carrier: SsShip, ship: SsShip, share: float) -> str | None:
        """What a craft is short of, that the carrier can give."""
        if "transfers" not in self._on:
            return None
        dry = not ship.free_thrust and stores.fuel_aboard(ship) < share * stores.tank_room(ship)
        if dry and stores.fuel_aboard(carrier) > 2 * stores.tank_room(ship):
            return "fuel"
        least = share if ship.condition == "docked" else 0
        for battery in ship.batteries:
            spent = battery.ammo is not None and battery.load and battery.ammo <= least * battery.load
            if spent and ship.mounts(battery) and stores.cargo_aboard(carrier) >= stores.tons_a_shot(battery):
                return "ammunition"
        return None

    def _fighters(self, carrier: SsShip) -> list[SsShip]:
        craft = self.view.hangar_of(carrier) if carrier.launch_rate and self.appraisal.aims.foe_ids else ()
        return [ship for ship in craft if ship.batteries]

    def to_launch(self, carrier: SsShip) -> tuple[ShipId, ...]:
        """Those that are fit; and all that can fight, if the carrier is about to blow up."""
        return tuple(
            ship.id
            for ship in self._fighters(carrier)
            if ship.armed and (carrier.doomed or not (is_hurt(ship) or self._lack(carrier, ship, _ENOUGH)))
        )

    def work(self, carrier: SsShip) -> dict[str, Feat]:
        """What its deck crew are to start on."""
        feats: dict[str, Feat] = {}
        if "crash-landing" in self._on and READY not in carrier.feats:
            cripples = (ship for ship in self.inbound(carrier) if ship.hit_points <= 0)
            feats |= {RIG: 1} if any(cripples) else {}
        jobs = [
            f"{goods} {ship.id}"
            for ship in self._fighters(carrier)
            if not is_hurt(ship) and (goods := self._lack(carrier, ship, _ENOUGH))
        ]
        if jobs and carrier.feats.get(transfers.TRANSFER) not in jobs:
            feats[transfers.TRANSFER] = jobs[0]
        return feats
