"""Rough judgments that the pilots and the gunner share: who can hurt whom, and who should run."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from game.bots.aims import Aims
from game.bots.morale import Morale
from game.engine.census import Ids, roster
from game.engine.orders import has_person
from game.engine.ship import ShipId
from game.physics.hulls import Section
from game.rules.common.damage_dice import DamageDice
from game.rules.spaceships import gunnery
from game.rules.spaceships.battle import Payload, SsBattle
from game.rules.spaceships.damage import blow
from game.rules.spaceships.ship import SECTIONS, Battery, SsShip
from game.rules.spaceships.tactical.battle import TacticalBattle

# A good roll of damage, as a share of the mean.
_GOOD_ROLL = 1.25
# A gun that cannot pierce still counts for a little: it may wear a screen down, or find a weak point.
_NUISANCE = 0.02
# How much likelier it is to stay with the foe that it already has.
_LOYALTY = 2
# How much a foe matters while its guns are being mended, and once it is past 0 dHP.
_SILENCED, _WRECKED = 0.4, 0.75
# How much more it matters as it nears 0 dHP, and for each of a few friends that are after it.
_WOUNDED, _PACK = 0.5, 0.3
_LARGEST_PACK = 3


def ready(ship: SsShip) -> list[Battery]:
    return [one for one in ship.batteries if one.damage and one.ammo != 0 and ship.mounts(one)]


def launchers(ship: SsShip) -> list[Battery]:
    """What it has that point defense can stop."""
    return [one for one in ship.batteries if one.kind != "beam" and one.ammo != 0 and ship.mounts(one)]


def is_point_defense(battery: Battery) -> bool:
    return battery.kind == "beam" and battery.mount == "turret" and battery.rate != "ordinary"


def is_hurt(ship: SsShip) -> bool:
    """Badly enough to be better off in a hangar."""
    return ship.hit_points <= ship.hp / 3 or not any(map(ship.mounts, ship.batteries))


class Appraisal:
    def __init__(self, view: SsBattle, side: str) -> None:
        self.view, self.side = view, side
        self.aims, self.morale = Aims(view, side, self._hunts), Morale(view, side)
        self._priorities: dict[ShipId, float] = {}
        self._hunters: dict[ShipId, int] = {}
        self._sections: dict[tuple[ShipId, ShipId], dict[Section, float]] = {}
        self._beaten: dict[ShipId, str | None] = {}

    @cached_property
    def friend_ids(self) -> Ids:
        sides = {side for side in self.view.sides if self.view.allied(side, self.side)}
        return roster(self.view.ships, sides, "working", hidden=True)

    @property
    def friends(self) -> Iterator[SsShip]:
        return map(self.view.ships.__getitem__, self.friend_ids)

    def is_friend(self, ship: SsShip) -> bool:
        return ship.condition == "working" and self.view.allied(ship.side, self.side)

    @cached_property
    def wards(self) -> list[SsShip]:
        """The friends that a goal depends on."""
        named = {id for goal in self.view.goals for id in goal.ships}
        return [ship for id in sorted(named) if self.is_friend(ship := self.view.ships[id])]

    def hunters(self, foe: SsShip) -> int:
        """How many friends are after a foe."""
        if foe.id not in self._hunters:
            self._hunters[foe.id] = sum(map(self.is_friend, self.view.closed_on(foe.id)))
        return self._hunters[foe.id]

    def _hunts(self, foe: SsShip) -> list[ShipId]:
        """The ship that a foe has closed on, and those that its salvos are flying at."""
        salvos = self.view.salvos.values() if isinstance(self.view, TacticalBattle) else ()
        closed = [foe.approach.target] if foe.approach else []
        return [*closed, *(salvo.target for salvo in salvos if salvo.launcher == foe.id)]

    def priority(self, foe: SsShip, coming: float = 0) -> float:
        """How much a foe matters, with so much injury on its way. Fire gathers on it until it is down to
        0 dHP: by then its guns are going, and a wreck takes several times as much to break up.
        """
        if foe.id not in self._priorities:
            silenced = foe.armed and not (foe.carries or foe.id in self.aims.prizes or ready(foe))
            self._priorities[foe.id] = self.aims.priority(foe) * (_SILENCED if silenced else 1)
        hurt = (foe.injury + coming) / foe.hp
        finished = 1 if foe.id in self.aims.prizes else _WRECKED
        return self._priorities[foe.id] * (1 + _WOUNDED * hurt if hurt < 1 else finished)

    def foes(self, ship: SsShip) -> list[SsShip]:
        """Those worth weighing. In basic combat the one that it has closed on may be drawn far away."""
        ids = self.aims.nearest_foes(ship)
        quarry = self.view.ships[ship.approach.target] if ship.approach else None
        if quarry and quarry.id not in ids and quarry.id in self.aims.foe_ids:
            ids = [*ids, quarry.id]
        return [self.view.ships[id] for id in ids]

    def bombers(self, ship: SsShip) -> list[SsShip]:
        """The foes whose warheads could reach it."""
        return [
            foe
            for foe in self.foes(ship)
            if any(not isinstance(self.view.intercept(foe, one, ship), str) for one in launchers(foe))
        ]

    def to_guard(self, ship: SsShip) -> SsShip | None:
        """For a ship with point defense, a ward that warheads threaten."""
        wards = self.wards
        if (
            not wards
            or not any(map(is_point_defense, ready(ship)))
            or any(one.id == ship.id for one in wards)
        ):
            return None
        sought = {salvo.target for salvo in self.view.salvos.values()}
        return next((ward for ward in wards if ward.id in sought or self.bombers(ward)), None)

    def bite(self, ship: SsShip, foe: SsShip, batteries: Sequence[Battery]) -> float:
        """The share of a foe's dHP that some batteries would take from its central section, if all hit."""
        total = 0.0
        for battery in batteries:
            rolled = int(DamageDice.parse(battery.damage).mean * _GOOD_ROLL)
            payload = Payload(battery.damage, 1, battery.divisor)
            injury = blow(self.view, foe, "central", 0, payload, rolled, None).injury
            shots = min(gunnery.shots_each(self.view, battery), 5) * ship.mounts(battery)
            total += max(injury * shots / foe.hp, _NUISANCE)
        return total

    def quarry(self, ship: SsShip) -> SsShip | None:
        """The foe that matters most, of those that it can hurt; of equals, the nearest."""
        guns, distance = ready(ship), self.view.grid.distance
        held = ship.approach.target if ship.approach else None

        def appeal(foe: SsShip) -> float:
            nearness = 1 / (1 + distance(ship.at, foe.at) / 20)
            harm = min(self.bite(ship, foe, guns), 1) if guns else 1
            pack = 1 + _PACK * min(self.hunters(foe) - (foe.id == held), _LARGEST_PACK)
            return self.priority(foe) * harm * nearness * pack * (_LOYALTY if foe.id == held else 1)

        return max(self.foes(ship), key=appeal, default=None)

    def sections(self, ship: SsShip, foe: SsShip) -> dict[Section, float]:
        """The share of its fire that it keeps by turning each section to a foe."""
        if (ship.id, foe.id) not in self._sections:
            bites = [(battery, self.bite(ship, foe, [battery])) for battery in ready(ship)]
            whole = sum(bite for _, bite in bites) or 1
            self._sections[ship.id, foe.id] = {
                s: sum(bite for one, bite in bites if gunnery.covers(one, s)) / whole for s in SECTIONS
            }
        return self._sections[ship.id, foe.id]

    def best_section(self, ship: SsShip, foe: SsShip) -> Section:
        shares = self.sections(ship, foe)
        return max(SECTIONS, key=lambda section: (round(shares[section], 1), ship.armor_on(section)))

    def can_fight(self, ship: SsShip) -> bool:
        """Cripples in its hangar make a ship armed, but do not fight for it."""
        if not ship.carries or ready(ship):
            return ship.armed
        return ship.armed and not all(map(is_hurt, self.view.hangar_of(ship)))

    def beaten(self, ship: SsShip) -> str | None:
        """Why it should leave the fight. A reckless ship never does, nor a person's unasked."""
        if ship.id not in self._beaten:
            stays = ship.temper == "reckless" or has_person(self.view, ship)
            spent = not self.can_fight(ship) and f"{ship.name} has nothing to fight with."
            self._beaten[ship.id] = None if stays else spent or self.morale.beaten(ship)
        return self._beaten[ship.id]

    def gives_up(self, ship: SsShip) -> bool:
        """For a ship that cannot get away."""
        return bool(self.beaten(ship)) and self.morale.hopeless(ship)
