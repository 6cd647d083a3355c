"""The attacks that a ship could be given, with their odds."""

import math
from collections import defaultdict
from collections.abc import Mapping

from game.engine.odds import odds
from game.engine.ruleset import Option, group
from game.rules.common.ending import foes_of
from game.rules.common.rolls import hits_words
from game.rules.spaceships import gunnery
from game.rules.spaceships.attacks import exchange, waiting_guns
from game.rules.spaceships.battle import WEAK_POINT, GunneryOrder, Shot, SsBattle
from game.rules.spaceships.damage import mean_collision
from game.rules.spaceships.forecasts import Forecast, any_hit, forecast
from game.rules.spaceships.ship import Battery, SsShip

_HELP = {
    "beam": "Gunner + the target’s size + range. Beams that do not fire stand point defense.",
    "gun": "Gunner + the target’s size + velocity. Damage grows with velocity. It uses up ammunition.",
    "missile": "Artillery + the target’s size + velocity. Damage grows with velocity. It uses up ammunition.",
}
_AIM = "−5 for a slot of the section that faces you; −10 for a weak point, which halves the armor."
_HOW = "How many turrets fire, how many shots, at how many ships, and how the warheads are fused."
_MOST_TARGETS = 4


def describe_gunnery(view: SsBattle, order: GunneryOrder) -> str:
    parts = []
    for id in dict.fromkeys(shot.target for shot in order.shots.values()):
        names = [name for name, shot in order.shots.items() if shot.target == id]
        more = " and others" * any(order.shots[name].also for name in names)
        parts.append(
            f"fire {names[0] if len(names) == 1 else f'{len(names)} batteries'} at "
            f"{view.ships[id].name}{more}"
        )
    text = "; ".join([*parts, *([f"ram {view.ships[order.ram].name}"] if order.ram else [])]) or "hold fire"
    return text[0].upper() + text[1:]


def gunnery_options(view: SsBattle, ship: SsShip, foe: SsShip | None) -> list[Option]:
    draft = view.gunnery_order(ship.id)
    hold = Option(
        "hold",
        "Hold fire",
        GunneryOrder(),
        "ss.point-defense",
        "Every beam waits for missiles.",
        not draft.named,
    )
    if foe is None:
        return [hold]
    menu = _Menu(view, ship, foe)
    options = [menu.battery(battery) for battery in menu.batteries.values()]
    if menu.firing:
        options += [menu.aims(), *filter(None, [menu.ways()])]
    if not isinstance(view.intercept(ship, None, foe), str):
        options.append(menu.ram())
    return [*options, hold]


class _Menu:
    def __init__(self, view: SsBattle, ship: SsShip, foe: SsShip) -> None:
        self.view, self.ship, self.foe = view, ship, foe
        self.draft, self.batteries = view.gunnery_order(ship.id), gunnery.batteries_of(view, ship)
        self.firing = {name: shot for name, shot in self.draft.shots.items() if shot.target == foe.id}

    def battery(self, battery: Battery) -> Option:
        """Turn a battery on the foe; or rest one that already is. A lone gunner leaves his other weapon for
        it.
        """
        view, ship, name = self.view, self.ship, battery.name
        chosen, others = name in self.firing, {n: shot for n, shot in self.draft.shots.items() if n != name}
        shots = {name: self.firing.get(name) or Shot(target=self.foe.id)}
        order = self.draft.but(shots={**others, **shots})
        order = self.draft.but(shots=shots) if gunnery.gunnery_problem(view, ship, order) else order
        label = name + (f", {battery.ammo} left" if battery.ammo is not None else "")
        label += (
            f" (on {view.ships[self.draft.shots[name].target].name})"
            if name in self.draft.shots and not chosen
            else ""
        )
        rule = "ss.beam-attack" if battery.kind == "beam" else "ss.ballistic-attack"
        option = self._judged(
            Option(f"battery {name}", label, order, rule, _HELP[battery.kind], chosen), shots
        )
        return option._replace(order=self.draft.but(shots=others)) if chosen and others else option

    def aims(self) -> Option:
        section = self.view.section_toward(self.foe, self.ship)
        slots = [
            (str(s.slot), f"{s.name}, slot {s.slot}" + f", {s.state}" * (s.state != "working"))
            for s in self.foe.systems
            if s.section == section and s.slot
        ]
        aims: list[tuple[str | None, str]] = [(None, "Anywhere"), (WEAK_POINT, "A weak point"), *slots]
        variants = [
            self._changed(f"aim {aim}", label, _AIM, self.firing, aim=aim, proximity=False)
            for aim, label in aims
        ]
        shown = group("Aim at something…", [one._replace(minor=True, effect="") for one in variants])
        return shown._replace(chosen=False, chance=None, caption=f"Its {section} section faces you.")

    def ways(self) -> Option | None:
        view, ship = self.view, self.ship
        variants = [
            self._changed(
                "full",
                "Everything, at this foe",
                _HOW,
                self.firing,
                turrets=100,
                shots=10_000,
                also=(),
                proximity=False,
            )
        ]
        turrets = {
            n: s
            for n, s in self.firing.items()
            if self.batteries[n].mount == "turret" and ship.mounts(self.batteries[n]) > 1
        }
        if turrets:
            half = max(ship.mounts(self.batteries[name]) for name in turrets) // 2
            variants += [
                self._changed(
                    f"turrets {n}", f"Only {n} turret{'s' * (n > 1)} of each", _HOW, turrets, turrets=n
                )
                for n in dict.fromkeys((half, 1))
            ]
        if warheads := {
            name: shot for name, shot in self.firing.items() if self.batteries[name].kind != "beam"
        }:
            burst = "+4 to hit and up to ten hits a shot, but no armor divisor."
            variants.append(
                self._changed("proximity", "Proximity bursts", burst, warheads, proximity=True, aim=None)
            )
            if any(gunnery.shots_each(view, self.batteries[name]) > 1 for name in warheads):
                variants.append(self._changed("single", "One shot from each", _HOW, warheads, shots=1))
        near = sorted(foes_of(view, ship.side), key=lambda other: view.grid.distance(self.foe.at, other.at))[
            : 3 * _MOST_TARGETS
        ]
        guns = [self.batteries[name] for name in self.firing]
        also = [
            o.id
            for o in near
            if o is not self.foe
            and o.condition == "working"
            and not any(gunnery.target_problem(view, ship, gun, o) for gun in guns)
        ]
        for count in range(1, min(len(also), _MOST_TARGETS - 1) + 1):
            variants.append(
                self._changed(
                    f"spread {count}",
                    f"Spread over {count + 1} ships",
                    _HOW,
                    self.firing,
                    also=tuple(also[:count]),
                )
            )
        return (
            group("How to fire…", variants)._replace(chosen=False, chance=None, effect="")
            if variants[1:]
            else None
        )

    def ram(self) -> Option:
        view, ship, foe, chosen = self.view, self.ship, self.foe, self.draft.ram == self.foe.id
        help = "Piloting + Handling + its size + velocity. Both ships take the same damage."
        option = Option(
            "ram",
            f"Ram {foe.name}",
            self.draft.but(ram=None if chosen else foe.id),
            "ss.collision",
            help,
            chosen,
            gunnery.ram_problem(view, ship, foe),
        )
        mps = view.intercept(ship, None, foe)
        if option.illegal or isinstance(mps, str):
            return option
        checks = (gunnery.ram_check(view, ship, foe, mps), gunnery.dodge_check(view, foe, ship, ""))
        hits = math.fsum(p for result, p in odds(exchange, *checks, 1, 1).items() if result.hits)
        damage = mean_collision(ship.hp, foe.hp, mps)
        warning = f"Each ship takes about {damage:,.0f}."
        return option._replace(
            chance=hits,
            odds=[("A collision", hits), ("None", 1 - hits)],
            checks=[c for c in checks if c],
            warning=warning,
        )

    def _changed(
        self, key: str, label: str, help: str, among: Mapping[str, Shot], **change: object
    ) -> Option:
        shots = {name: shot.but(**change) for name, shot in among.items()}
        order = self.draft.but(shots={**self.draft.shots, **shots})
        return self._judged(Option(key, label, order, "ss.batteries", help, shots == dict(among)), shots)

    def _judged(self, option: Option, shots: Mapping[str, Shot]) -> Option:
        view, ship = self.view, self.ship
        assert isinstance(option.order, GunneryOrder)
        if problem := gunnery.gunnery_problem(view, ship, option.order):
            return option._replace(illegal=problem)
        attacks = [
            attack for attack in gunnery.attacks_in(view, ship, option.order) if attack.battery.name in shots
        ]
        known: dict[object, Forecast] = {}
        for attack in attacks:
            alike = (attack.battery.name, attack.gunner.name, attack.foe.id, attack.shots)
            known[alike] = known.get(alike) or forecast(view, ship, attack)
        forecasts = [known[a.battery.name, a.gunner.name, a.foe.id, a.shots] for a in attacks]
        nothing = 1 - any_hit(forecasts)
        results: dict[str, float] = defaultdict(float)
        for (hits, dodged), p in sorted(
            forecasts[0].results.items(), key=lambda item: (not item[0].hits, item[0])
        ):
            results["Dodged" if dodged else hits_words(hits) if hits else "Miss"] += p
        landed, injury = (
            math.fsum(one.hits for one in forecasts),
            math.fsum(one.injury for one in forecasts),
        )
        ballistic = any(attack.battery.kind != "beam" for attack in attacks)
        guarded = ballistic and waiting_guns(view, self.foe, view.section_toward(self.foe, ship))
        return option._replace(
            chance=1 - nothing,
            effect=f"About {landed:.1f} hits and {injury:,.0f} injury",
            odds=list(results.items())
            if len(attacks) == 1
            else [("At least one hit", 1 - nothing), ("None", nothing)],
            checks=[check for check in forecasts[0][:2] if check],
            assuming="no point defense stops it, and the target holds its course" if ballistic else "",
            warning="It has point defense waiting." if guarded else None,
        )
