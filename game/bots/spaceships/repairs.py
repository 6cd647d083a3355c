"""A lone pilot has nobody else to mend his gun, so he changes his own standing orders."""

from game.bots.morale import caution
from game.engine.odds import chance
from game.engine.orders import has_person
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.ship import Duty, SsShip
from game.rules.spaceships.tasks import repair_check

Duties = tuple[Duty, ...]

_FIGHTING: Duties = ("fly", "attack")
# With one hand on the controls, or with none.
_MENDING: tuple[Duties, ...] = (("fly", "repair"), ("repair",))
# The least chance a turn for which a steady pilot stays to try.
_WORTH_TRYING = 0.2


def new_duties(view: SsBattle, ship: SsShip) -> dict[str, Duties]:
    if not (ship.needs_repair or any(duties in _MENDING for duties in ship.duties.values())):
        return {}
    pilot, *others = ship.crew or (None,)
    if pilot is None or others or not ship.batteries or has_person(view, ship):
        return {}
    now = ship.duties.get(pilot.name)
    if now not in (_FIGHTING, *_MENDING):
        return {}

    def given(duties: Duties) -> SsShip:
        return ship.but(duties={pilot.name: duties}, busy={})

    wanted = _FIGHTING
    if ship.hit_points > 0 and not given(_FIGHTING).armed and ship.mended.armed:
        least = _WORTH_TRYING * caution(ship)
        tries = (one for one in _MENDING if chance(repair_check(view, given(one), pilot)) >= least)
        wanted = next(tries, _FIGHTING)
    return {} if wanted == now else {pilot.name: wanted}


def is_mending(ship: SsShip) -> bool:
    return len(ship.crew) == 1 and ship.duties.get(ship.pilot.name) in _MENDING
