"""Hugging a great ship's hull, and landing on it."""

from game.bots.spaceships.worth import Appraisal, ready
from game.engine.odds import chance
from game.engine.ship import Perch
from game.physics.hulls import Section
from game.physics.perches import section_at
from game.rules.common.hugging import PLACES
from game.rules.spaceships.cinematic import hugging, landing
from game.rules.spaceships.cinematic.feats import is_allowed
from game.rules.spaceships.ship import SECTIONS, SsShip

# What bears at no range at all can hardly miss, so a section must be free of all but this much of the fire.
_BLIND_SPOT = 0.25
_SAFE_LANDING = 0.6


def best_perch(appraisal: Appraisal, ship: SsShip, host: SsShip | None) -> Perch | None:
    """Where on a foe it should be, if it is better off there."""
    view = appraisal.view
    on = {"hugging", "landing"}.intersection(view.settings.cinematic)
    if not (on and host and host.sm - ship.sm >= hugging.LEAST_GAP and is_allowed(view, ship)):
        return None
    # A ship that is about to blow up takes its huggers with it.
    if host.doomed or not (ready(ship) and ready(host)):
        return None
    bites = [(battery, appraisal.bite(host, ship, [battery])) for battery in ready(host)]
    fire: dict[Section, float] = {
        section: sum(bite for one, bite in bites if (one.mount, one.section) == ("turret", section))
        for section in SECTIONS
    }
    best = min(SECTIONS[::-1], key=lambda section: (fire[section], host.armor_on(section)))
    if fire[best] > _BLIND_SPOT * sum(bite for _, bite in bites):
        return None
    held = ship.perch if ship.perch and ship.perch.host == host.id else None
    stays = held and section_at(held.at) == best
    at = held.at if held and stays else next(at for at in PLACES.values() if section_at(at) == best)
    # Once down it cannot be shaken off, but nor can it dodge.
    unmolested = not fire[best] and not any(foe.armed and foe.id != host.id for foe in appraisal.foes(ship))
    if "landing" in on and unmolested and host.landable and host.sm - ship.sm >= landing.LEAST_GAP:
        if held and held.landed:
            return held
        if chance(landing.landing_check(view, ship, host)) >= _SAFE_LANDING:
            there = view.rendezvoused(ship, host)
            return Perch(host=host.id, at=at, landed=there)
    return Perch(host=host.id, at=at) if "hugging" in on else None
