"""Picking targets."""

from collections import defaultdict
from collections.abc import Sequence

from game.bots.aims import Aims
from game.bots.ground import Ground
from game.bots.psi_wars.worth import NO_SHOT, Pick, Pose, Volley, volley
from game.engine.ship import ShipId
from game.rules.common.cover import screened_by
from game.rules.common.hugging import hugs, shelter
from game.rules.psi_wars.battle import EXTREME, HOLD_FIRE, AttackOrder, PsiBattle, Shot
from game.rules.psi_wars.gunnery import one_gun_each
from game.rules.psi_wars.ship import PsiShip

# Nameless gunners leave a major character for last, as they do in the stories.
_AWE = 0.3


class Gunner:
    def __init__(self, view: PsiBattle, slot: Sequence[ShipId]) -> None:
        self.view, self.side = view, view.ships[slot[0]].side
        self.aims = Aims(view, self.side, lambda foe: (foe.opponent, *foe.advantage))
        self.slot_size = len(slot)
        self.ground = Ground(view, {id for id in slot if view.ships[id].speed})
        # The share of each foe that the slot already expects to destroy.
        self._expected: dict[ShipId, float] = defaultdict(float)
        self._poses: dict[ShipId, Pose] = {}

    def order(self, ship: PsiShip) -> AttackOrder:
        if self.lies_in_wait(ship):
            return HOLD_FIRE
        choices = [
            (foe, pick)
            for foe in self.candidates(ship)
            for pick in self.fire(ship, foe, self.pose(ship, foe)).picks
        ]
        hands = {w.name: ship.gunner(w).name if one_gun_each(ship) else w.name for w in ship.weapons}
        shots: dict[str, Shot] = {}
        while choices:
            foe, pick = max(choices, key=lambda choice: self._appeal(ship, *choice))
            shots[pick.weapon] = Shot(target=foe.id, aim=pick.aim, deceptive=pick.deceptive)
            self._expected[foe.id] += pick.worth
            choices = [choice for choice in choices if hands[choice[1].weapon] != hands[pick.weapon]]
        return AttackOrder(shots=shots)

    def candidates(self, ship: PsiShip) -> list[PsiShip]:
        """The foes that are worth weighing, its opponent first."""
        ids = dict.fromkeys([ship.opponent, *ship.advantage, *self.aims.nearest_foes(ship)])
        return [self.view.ships[id] for id in ids if id and self.aims.is_fair_game(self.view.ships[id])]

    def lies_in_wait(self, ship: PsiShip) -> bool:
        return ship.hidden and all(self.view.band(ship, foe) > EXTREME for foe in self.candidates(ship))

    def pose(self, ship: PsiShip, foe: PsiShip) -> Pose:
        pose = self._poses.get(ship.id) or self._poses.setdefault(ship.id, Pose.of(ship))
        return pose._replace(advantaged=True) if foe.id in ship.advantage else pose

    def sheltered(self, pose: Pose, ship: PsiShip, attacker: PsiShip) -> Pose:
        """A ship's pose, with what hides it from an attacker."""
        if not (ship.perch or self.ground.shelters):
            return pose
        penalty = self.ground.penalty(attacker, ship) + shelter(attacker, ship).value
        return pose._replace(shelter=penalty, hugs=hugs(ship, attacker))

    def fire(self, ship: PsiShip, foe: PsiShip, pose: Pose, *, freed: bool = False) -> Volley:
        """Its fire from where it is said to be."""
        if self.ground.solids and screened_by(self.view, ship, foe):
            return NO_SHOT
        target = self.sheltered(self.pose(foe, ship), foe, ship)
        return self.volley(ship, foe, pose, self.view.band(ship, foe), freed=freed, target=target)

    def volley(
        self,
        ship: PsiShip,
        foe: PsiShip,
        pose: Pose,
        band: int,
        *,
        freed: bool = False,
        target: Pose | None = None,
    ) -> Volley:
        """`freed` imagines that the foe has lost any advantage on it."""
        target = target or self.pose(foe, ship)
        mates = self.slot_size - 1 if foe.rank > ship.rank else 0
        return volley(
            self.view.settings, pose, target._replace(advantaged=False) if freed else target, band, mates
        )

    def _appeal(self, ship: PsiShip, foe: PsiShip, pick: Pick) -> float:
        awe = _AWE if foe.majors and not ship.majors else 1
        # A foe that is probably dead already is worth little more.
        spare = max(1 - self._expected[foe.id], 0) + 0.2 / (1 + self._expected[foe.id])
        return pick.worth * self.aims.priority(foe) * foe.hp * awe * spare
