"""The fire orders that a ship could be given, with their odds."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import prod

from game.engine.dice import Check
from game.engine.odds import chance, odds
from game.engine.ruleset import Option
from game.rules.socs import gunnery
from game.rules.socs.battle import FireOrder, Shot, SocsBattle
from game.rules.socs.furball import is_furball
from game.rules.socs.gunnery import Exchange
from game.rules.socs.screens import forecast
from game.rules.socs.ship import SocsShip, Weapon

_FIRE_HELP = "Gunner + Accuracy + size + Aiming Bonuses. With no bonus it is a snap shot, at −5."


def shot_odds(
    view: SocsBattle, ship: SocsShip, weapon: Weapon, foe: SocsShip, location: str | None, furball: bool
) -> Mapping[Exchange, float]:
    """How a shot can come out, once any tractor lock has been made."""
    attack = gunnery.attack_check(view, ship, weapon, foe, location)
    perception = gunnery.perception_check(view, ship, weapon, attack) if furball else None
    return odds(gunnery.exchange, attack, perception, gunnery.dodge_check(foe, ship, weapon))


def lock_chance(view: SocsBattle, ship: SocsShip, foe: SocsShip) -> float:
    check = gunnery.lock_check(ship, foe) if gunnery.needs_lock(view, ship, foe) else None
    return chance(check) if check else 1


def hit_chance(
    view: SocsBattle, ship: SocsShip, weapons: Sequence[Weapon], foe: SocsShip, location: str | None
) -> float:
    """That any of some weapons hits, from the tractor lock on."""
    shots = [shot_odds(view, ship, weapon, foe, location, is_furball(view)) for weapon in weapons]
    return lock_chance(view, ship, foe) * (1 - _all_miss(shots))


def _all_miss(shots: Sequence[Mapping[Exchange, float]]) -> float:
    return prod(sum(p for result, p in shot.items() if not result.hits or result.stray) for shot in shots)


def fire_options(view: SocsBattle, ship: SocsShip, foe: SocsShip | None) -> list[Option]:
    order = view.fire_order(ship.id)
    options = _at_foe(view, ship, foe, order) if foe and ship.weapons else []
    options += [_shear(view, ship, other, order) for other in view.tethers(ship)]
    hold = "A gun that rests loses its Sustained Fire AB."
    return [*options, Option("hold", "Hold fire", order.but(shots={}), "socs.aiming", hold, not order.shots)]


def _at_foe(view: SocsBattle, ship: SocsShip, foe: SocsShip, order: FireOrder) -> list[Option]:
    furball = is_furball(view)
    aimed = next((shot.location for shot in order.shots.values() if shot.target == foe.id), None)
    options = [_volley(view, ship, foe, order, None, furball)]
    if len(ship.weapons) > 1:
        options += [_one_weapon(view, ship, weapon, foe, order, furball) for weapon in ship.weapons]
    if foe.locations:
        variants = [_volley(view, ship, foe, order, location, furball) for location in foe.locations]
        best = next((variant for variant in variants if variant.chosen), variants[0])
        label = f"Aim at its {aimed}…" if aimed else "Aim at a location…"
        options.append(best._replace(key="aim", label=label, variants=variants))
    return options


def _volley(
    view: SocsBattle, ship: SocsShip, foe: SocsShip, order: FireOrder, location: str | None, furball: bool
) -> Option:
    problems = [gunnery.shot_problem(view, ship, weapon, foe, location) for weapon in ship.weapons]
    bearing = [weapon for weapon, problem in zip(ship.weapons, problems, strict=True) if not problem]
    shots = {weapon.name: Shot(target=foe.id, location=location) for weapon in bearing}
    volley = FireOrder(shots=shots, shear=order.shear if order.shear != foe.id else None)
    everything = "Fire" if len(ship.weapons) == 1 else "Fire everything"
    option = Option(
        f"fire {location or ''}",
        location or f"{everything} at {foe.name}",
        volley,
        "socs.locations" if location else "socs.fire",
        "An aimed shot gives up the size bonus. Light and heavy damage stay in that location."
        if location
        else _FIRE_HELP,
        chosen=bool(shots) and all(order.shots.get(name) == shot for name, shot in shots.items()),
        illegal=None if bearing else problems[0],
    )
    return _with_odds(option, view, ship, bearing, foe, location, furball)


def _one_weapon(
    view: SocsBattle, ship: SocsShip, weapon: Weapon, foe: SocsShip, order: FireOrder, furball: bool
) -> Option:
    """Turn one weapon on the foe; or, if it already is, let it rest."""
    shot = order.shots.get(weapon.name)
    chosen = shot is not None and shot.target == foe.id
    shots = {name: other for name, other in order.shots.items() if name != weapon.name}
    changed = order.but(shots=shots if chosen else {**shots, weapon.name: Shot(target=foe.id)})
    elsewhere = f" (on {view.ships[shot.target].name})" if shot and not chosen else ""
    problem = gunnery.shot_problem(view, ship, weapon, foe) or gunnery.fire_problem(view, ship, changed)
    option = Option(
        f"weapon {weapon.name}",
        weapon.name + elsewhere,
        changed,
        "socs.fire",
        _FIRE_HELP,
        chosen,
        problem,
        minor=True,
    )
    return _with_odds(option, view, ship, [weapon], foe, shot.location if shot and chosen else None, furball)


def _with_odds(
    option: Option,
    view: SocsBattle,
    ship: SocsShip,
    weapons: list[Weapon],
    foe: SocsShip,
    location: str | None,
    furball: bool,
) -> Option:
    if option.illegal:
        return option
    locks = lock_chance(view, ship, foe)
    shots = [shot_odds(view, ship, weapon, foe, location, furball) for weapon in weapons]
    misses = _all_miss(shots)
    results = {"No lock": 1 - locks} if locks < 1 else {}
    if len(weapons) == 1:
        results |= {name: p * locks for name, p in _by_result(view, weapons[0], foe, shots[0]).items()}
    else:
        results |= {"At least one hits": locks * (1 - misses), "All miss": locks * misses}
    checks: list[Check | None] = [gunnery.lock_check(ship, foe) if locks < 1 else None]
    checks += [gunnery.attack_check(view, ship, weapon, foe, location) for weapon in weapons[:3]]
    checks.append(gunnery.dodge_check(foe, ship, weapons[0]) if len(weapons) == 1 else None)

    losing = [w for w in weapons if w.sustained and w.target != foe.id]
    armored = view.settings.plot_armor and foe.majors and not any(ship.gunner(w).major for w in weapons)
    assumptions = [
        f"{foe.name} makes no lock of its own" if locks < 1 else "",
        "no tractor is sheared" if view.locked(ship, foe) else "",
        "the furball goes on" if furball else "",
        "no other hit strikes its screens" if foe.screens and len(weapons) == 1 else "",
        "its withheld figures are typical" if foe.withheld else "",
    ]
    return option._replace(
        chance=locks * (1 - misses),
        odds=list(results.items()),
        checks=[check for check in checks if check],
        assuming=", and ".join(filter(None, assumptions)),
        warning=f"{losing[0].name} gives up its Sustained Fire +{losing[0].sustained}."
        if losing
        else "A minor gunner rarely does more than scorch a major character."
        if armored
        else None,
    )


def _by_result(
    view: SocsBattle, weapon: Weapon, foe: SocsShip, shot: Mapping[Exchange, float]
) -> dict[str, float]:
    results: dict[str, float] = defaultdict(float)
    for result, p in sorted(
        shot.items(), key=lambda item: (item[0].stray, not item[0].hits, -item[0].rung(view, weapon))
    ):
        rung = result.rung(view, weapon)
        through = forecast(view, foe, rung, weapon.beam).through
        level = view.universe.firepower[through].name
        if result.stray:
            results["Hits a friend"] += p
        elif not result.hits:
            results["Miss" if result.attack == "failure" else "Critical miss"] += p
        elif through:
            results[f"{level.capitalize()} hit on the hull"] += p
        else:
            results["Stopped by screens" if rung else "Dodged"] += p
    return results


def _shear(view: SocsBattle, ship: SocsShip, foe: SocsShip, order: FireOrder) -> Option:
    chosen = order.shear == foe.id
    shots = {name: shot for name, shot in order.shots.items() if shot.target != foe.id}
    check = gunnery.shear_check(ship, foe) if ship.id in foe.locks else None
    return Option(
        f"shear {foe.id}",
        f"Shear {foe.name}’s tractor" if check else f"Let {foe.name} go",
        FireOrder(shots=shots, shear=None if chosen else foe.id),
        "socs.tractor",
        "Parts the two before any fire. They cannot lock again until next turn.",
        chosen,
        gunnery.shear_problem(view, ship, foe),
        chance=chance(check) if check else None,
        checks=[check] if check else (),
    )


def describe_fire(view: SocsBattle, ship: SocsShip, order: FireOrder) -> str:
    parts = []
    for id in order.targets:
        guns = [name for name, shot in order.shots.items() if shot.target == id]
        location = order.shots[guns[0]].location
        which = (
            ""
            if len(guns) == len(ship.weapons)
            else f" {guns[0]}"
            if len(guns) == 1
            else f" {len(guns)} weapons"
        )
        parts.append(f"fire{which} at {view.ships[id].name}" + (f"’s {location}" if location else ""))
    if order.shear:
        parts.append(f"cut loose from {view.ships[order.shear].name}")
    text = "; ".join(parts) or "hold fire"
    return text[0].upper() + text[1:]
