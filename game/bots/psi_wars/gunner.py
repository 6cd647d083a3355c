"""Picking targets, and where on them to aim."""

from collections import defaultdict
from typing import NamedTuple

from game.bots.aims import Aims
from game.engine.ship import ShipId
from game.rules.psi_wars.battle import EXTREME, HOLD_FIRE, AttackOrder, PsiBattle, Shot
from game.rules.psi_wars.forecasts import forecast
from game.rules.psi_wars.gunnery import (
    LEAST_DECEPTIVE_SKILL,
    attack_check,
    one_gun_each,
    shot_problem,
    weapon_problem,
)
from game.rules.psi_wars.ship import WEAK_POINT, PsiShip, Weapon

_FOES_WEIGHED = 3
# A shot that uses ammunition must be worth at least this share of a ship.
_ROUND_IS_WORTH = 0.04
# Wearing down a screen helps whoever fires next.
_SCREEN_IS_WORTH = 0.1
# Above this skill, more of it barely helps, so the rest may as well be spent on a feint.
_AMPLE_SKILL = 14


class Pick(NamedTuple):
    # In ships destroyed.
    worth: float
    shot: Shot | None = None


class Gunner:
    def __init__(self, view: PsiBattle, aims: Aims) -> None:
        self.view, self.aims = view, aims
        # The share of each foe that the slot already expects to destroy.
        self._expected: dict[ShipId, float] = defaultdict(float)
        self._picks: dict[object, Pick] = {}

    def order(self, ship: PsiShip) -> AttackOrder:
        view = self.view
        weapons = [weapon for weapon in ship.weapons if not weapon_problem(ship, weapon)]
        wanted = (
            [ship.opponent, *ship.advantage, *self.aims.nearest_foes(ship)[:_FOES_WEIGHED], *self.aims.prizes]
            if weapons
            else []
        )
        foes = [
            view.ships[id] for id in dict.fromkeys(wanted) if id and self.aims.is_fair_game(view.ships[id])
        ]
        if ship.hidden and not self.springs_ambush(ship):
            return HOLD_FIRE
        choices = [
            (self._appeal(pick), weapon, pick)
            for weapon in weapons
            for foe in foes
            if (pick := self.best_shot(ship, weapon, foe)).shot
        ]
        shots: dict[str, Shot] = {}
        busy = set()
        while choices:
            _, weapon, pick = max(choices, key=lambda choice: choice[0])
            assert pick.shot
            shots[weapon.name] = pick.shot
            self._expected[pick.shot.target] += pick.worth
            busy.add(ship.gunner(weapon).name if one_gun_each(ship) else weapon.name)
            choices = [
                (self._appeal(p), w, p) for _, w, p in choices if not busy & {w.name, ship.gunner(w).name}
            ]
        return AttackOrder(shots=shots)

    def springs_ambush(self, ship: PsiShip) -> bool:
        return any(
            self.view.band(ship, self.view.ships[id]) <= EXTREME for id in self.aims.nearest_foes(ship)
        )

    def firepower(self, ship: PsiShip, foe: PsiShip) -> float:
        """What a turn's fire at one foe is worth. `ship` may be one that is only imagined."""
        worths = [self.best_shot(ship, weapon, foe).worth for weapon in ship.weapons]
        return min(max(worths, default=0) if one_gun_each(ship) else sum(worths), 1)

    def best_shot(self, ship: PsiShip, weapon: Weapon, foe: PsiShip) -> Pick:
        view = self.view
        plain = Shot.model_construct(target=foe.id, aim=None, deceptive=0)
        if shot_problem(view, ship, weapon, plain):
            return Pick(0)
        attack = attack_check(view, ship, weapon, foe, plain)
        # A squadron's ships are mostly alike, and so are their best shots.
        key = (
            foe.id,
            ship.kind,
            weapon.damage,
            weapon.kind,
            weapon.shots,
            weapon.recoil,
            attack.base,
            attack.modifiers,
        )
        if key not in self._picks:
            self._picks[key] = self._search(ship, weapon, foe, plain)
        return self._picks[key]

    def _search(self, ship: PsiShip, weapon: Weapon, foe: PsiShip, plain: Shot) -> Pick:
        view, best = self.view, Pick(0)
        for shot in (plain, plain.but(aim=WEAK_POINT)):
            if shot is not plain and shot_problem(view, ship, weapon, shot):
                continue
            skill = attack_check(view, ship, weapon, foe, shot).target
            # A burst turns spare skill into hits, so it gains little by feinting.
            spare = (
                (skill - max(_AMPLE_SKILL, LEAST_DECEPTIVE_SKILL)) // 2
                if weapon.shots < 3 and not foe.static
                else 0
            )
            for one in (shot, shot.but(deceptive=min(spare, 8))) if spare > 0 else (shot,):
                left = max(foe.hit_points, foe.hp // 10, 1)
                _, _, injury, absorbed = forecast(view, ship, weapon, one, most=left)
                worth = injury / left + (_SCREEN_IS_WORTH * absorbed / (foe.screen + left) if absorbed else 0)
                best = max(best, Pick(worth, one), key=lambda pick: pick.worth)
        return best if weapon.ammo is None or best.worth >= _ROUND_IS_WORTH else Pick(0)

    def _appeal(self, pick: Pick) -> float:
        assert pick.shot
        foe = self.view.ships[pick.shot.target]
        return pick.worth * self.aims.priority(foe) * foe.rank**2 / (1 + self._expected[foe.id] ** 2)
