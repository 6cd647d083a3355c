"""The attacks that a ship could be given, with their odds."""

import math
from collections import defaultdict

from game.engine.marks import HullSpot
from game.engine.ruleset import Option, group
from game.rules.common.rolls import hits_words
from game.rules.psi_wars import gunnery
from game.rules.psi_wars.battle import AttackOrder, PsiBattle, Shot
from game.rules.psi_wars.forecasts import forecast
from game.rules.psi_wars.ship import ENGINES, GENERATOR, WEAK_POINT, PsiShip, Weapon

_HELP = {
    "blaster": (
        "Gunner, with a share of Acc for aces, for advantage and for stopping. More hits for a wide margin."
    ),
    "torpedo": "Fired like a blaster, but it uses up ammunition.",
    "missile": "Artillery, less the target’s ECM. It can be jammed, and uses up ammunition.",
}
_AIM = "−5, but free for a smaller ship against a capital. Enough injury there knocks it out."
_WEAK = "Halves armor, and each blaster hit injures by at least a fifth of its damage."
_DECEPTIVE = "−1 to its defenses for each −2 to hit, down to a skill of 10."
_WORDS = {"miss": "Miss", "too wild": "Miss", "dodged": "Dodged", "jammed": "Jammed"}
_FIXTURES = {ENGINES: (-0.42, 0.0), GENERATOR: (-0.14, 0.0), WEAK_POINT: (0.12, 0.0)}


def describe_attack(view: PsiBattle, ship: PsiShip, order: AttackOrder) -> str:
    parts = []
    for id in order.named:
        guns = [name for name, shot in order.shots.items() if shot.target == id]
        aim, deceptive = order.shots[guns[0]].aim, order.shots[guns[0]].deceptive
        which = guns[0] if len(guns) == 1 else f"{len(guns)} weapons"
        parts.append(
            f"{which} at {view.ships[id].name}" + f"’s {aim}" * bool(aim) + ", deceptive" * bool(deceptive)
        )
    return f"Fire {'; '.join(parts)}" if parts else "Hold fire"


def attack_options(view: PsiBattle, ship: PsiShip, foe: PsiShip | None) -> list[Option]:
    draft = view.attack_order(ship.id)
    hold = Option(
        "hold", "Hold fire", AttackOrder(), "psi.turn", "Make no attack this turn.", not draft.shots
    )
    if foe is None or not ship.weapons:
        return [hold]
    menu = _Menu(view, ship, foe)
    options = [menu.weapon(weapon) for weapon in ship.weapons]
    if menu.firing:
        options += [*([menu.aims()] if foe.locations else []), menu.feints()]
    return [*options, hold]


class _Menu:
    def __init__(self, view: PsiBattle, ship: PsiShip, foe: PsiShip) -> None:
        self.view, self.ship, self.foe = view, ship, foe
        self.draft = view.attack_order(ship.id)
        on_foe = [
            weapon
            for weapon in ship.weapons
            if (shot := self.draft.shots.get(weapon.name)) and shot.target == foe.id
        ]
        # With nothing on this foe yet, picking an aim turns on it whatever costs nothing to fire.
        free = [
            w
            for w in ship.weapons
            if w.ammo is None and not gunnery.shot_problem(view, ship, w, Shot(target=foe.id))
        ]
        self.firing = on_foe or free[: 1 if gunnery.one_gun_each(ship) else None]
        self.shot = self.draft.shots[on_foe[0].name] if on_foe else Shot(target=foe.id)

    def weapon(self, weapon: Weapon) -> Option:
        """Turn one weapon on the foe; or, on a ship with gun crews, rest one that already is."""
        view, ship, current = self.view, self.ship, self.draft.shots.get(weapon.name)
        chosen = current is not None and current.target == self.foe.id
        # Against a capital the weak point costs nothing, so it is where a gun goes unless told otherwise.
        aim = self.shot.aim or (None if gunnery.is_small_target(ship, self.foe, WEAK_POINT) else WEAK_POINT)
        shot = current if current and chosen else Shot(target=self.foe.id, aim=aim)
        shot = Shot(target=self.foe.id) if gunnery.shot_problem(view, ship, weapon, shot) else shot
        order = self._with({weapon.name: shot})
        if chosen and not gunnery.one_gun_each(ship) and len(ship.weapons) > 1:
            order = AttackOrder(
                shots={name: other for name, other in order.shots.items() if name != weapon.name}
            )
        label = weapon.name + (f", {weapon.ammo} left" if weapon.ammo is not None else "")
        label += f" (on {view.ships[current.target].name})" if current and not chosen else ""
        problem = gunnery.shot_problem(view, ship, weapon, shot)
        rule = gunnery.rule_of(view, ship, weapon, self.foe)
        return self._with_odds(
            Option(f"weapon {weapon.name}", label, order, rule, _HELP[weapon.kind], chosen, problem),
            {weapon.name: shot},
        )

    def aims(self) -> Option:
        variants = [self._changed("aim", "Anywhere", "psi.attack", _HELP["blaster"], aim=None)]
        for index, name in enumerate((WEAK_POINT, *self.foe.locations)):
            weak = name == WEAK_POINT
            option = self._changed(
                f"aim {name}",
                name,
                "psi.weak-point" if weak else "psi.small-target",
                _WEAK if weak else _AIM,
                aim=name,
            )
            out = not self.foe.works(name)
            option = option._replace(
                illegal=option.illegal or ("It is already knocked out." if out else None)
            )
            spot = HullSpot(
                name,
                self._place(name, index - 1),
                "out" if option.illegal else "chosen" if option.chosen else "open",
            )
            variants.append(option._replace(spot=spot if self.foe.kind == "capital" else None))
        label = f"Aim: {self.shot.aim}…" if self.shot.aim else "Aim at something…"
        return group(label, variants)._replace(key="aims", chosen=False, chance=None, effect="", help=_AIM)

    def feints(self) -> Option:
        variants = [self._changed("deceptive 0", "Straight", "psi.deceptive", _DECEPTIVE, deceptive=0)]
        for by in range(1, 9):
            option = self._changed(
                f"deceptive {by}",
                f"−{2 * by} to hit, −{by} to defend",
                "psi.deceptive",
                _DECEPTIVE,
                deceptive=by,
            )
            if option.illegal and by > 1:
                break
            variants.append(option)
        label = f"Deceptive: −{self.shot.deceptive}…" if self.shot.deceptive else "Deceptive attack…"
        return group(label, variants)._replace(
            key="feints", chosen=False, chance=None, effect="", illegal=variants[1].illegal
        )

    def _changed(self, key: str, label: str, rule: str, help: str, **change: object) -> Option:
        """The weapons that are on this foe, with one thing changed for those that can manage it."""
        view, ship = self.view, self.ship
        shots, problem = {}, None
        for weapon in self.firing:
            shot = self.draft.shots.get(weapon.name)
            shot = (shot if shot and shot.target == self.foe.id else self.shot).but(**change)
            if shot.deceptive and "aim" in change and gunnery.shot_problem(view, ship, weapon, shot):
                shot = shot.but(deceptive=0)
            if not (problem := gunnery.shot_problem(view, ship, weapon, shot)):
                shots[weapon.name] = shot
        chosen = bool(shots) and all(self.draft.shots.get(name) == shot for name, shot in shots.items())
        return self._with_odds(
            Option(key, label, self._with(shots), rule, help, chosen, None if shots else problem), shots
        )

    def _with(self, shots: dict[str, Shot]) -> AttackOrder:
        ship = self.ship
        busy = (
            {ship.gunner(ship.weapon(name)).name for name in shots} if gunnery.one_gun_each(ship) else set()
        )
        kept = {
            name: shot
            for name, shot in self.draft.shots.items()
            if ship.gunner(ship.weapon(name)).name not in busy
        }
        return AttackOrder(shots={**kept, **shots})

    def _with_odds(self, option: Option, shots: dict[str, Shot]) -> Option:
        if option.illegal:
            return option
        view, ship = self.view, self.ship
        weapons = [ship.weapon(name) for name in shots]
        forecasts = [forecast(view, ship, weapon, shots[weapon.name]) for weapon in weapons]
        misses = [math.fsum(p for result, p in one.results.items() if not result.hits) for one in forecasts]
        nothing = math.prod(misses)
        results: dict[str, float] = defaultdict(float)
        for (hits, result), p in sorted(
            forecasts[0].results.items(), key=lambda item: (not item[0].hits, item[0])
        ):
            results[_WORDS.get(result) or hits_words(hits)] += p
        attack, jam, dodge, block, *_, wild = gunnery.exchange_rolls(
            view, ship, weapons[0], self.foe, shots[weapons[0].name]
        )
        mean, injury = math.fsum(one.hits for one in forecasts), math.fsum(one.injury for one in forecasts)
        return option._replace(
            chance=1 - nothing,
            effect=f"About {mean:.1f} hits and {injury:,.0f} injury",
            odds=list(results.items())
            if len(weapons) == 1
            else [("At least one hit", 1 - nothing), ("None", nothing)],
            checks=[check for check in (attack, jam, dodge, block) if check],
            assuming="its screen is as it stands now" if self.foe.screen_left else "",
            warning=f"Wild: any roll over {gunnery.WILD_LIMIT} misses." if wild else None,
        )

    def _place(self, name: str, index: int) -> tuple[float, float]:
        """Guns go down both flanks, from the bow."""
        pairs = max(math.ceil(len(self.foe.weapons) / 2) - 1, 1)
        return _FIXTURES.get(name) or (0.3 - 0.55 * (index // 2) / pairs, 0.11 if index % 2 else -0.11)
