"""Weapons that are not weapons: the drive, the sail, the cargo, the stardrive, and the ship itself."""

import math

from game.bots.spaceships.worth import Appraisal, ready
from game.engine.odds import odds
from game.engine.orders import has_person
from game.rules.common.damage_dice import DamageDice
from game.rules.spaceships import gunnery
from game.rules.spaceships.battle import Payload, SsBattle
from game.rules.spaceships.cinematic import improvised_missiles, stardrive_weapon, stores
from game.rules.spaceships.damage import blow, mean_collision
from game.rules.spaceships.ship import Duty, Feat, SsShip

# The least share of a foe that is worth flying badly for, and that is worth a hold of cargo.
_TELLING, _WORTH_THE_CARGO = 0.1, 0.005
# A ship is given up only for a foe that matters so many times more than it does.
_GOOD_TRADE = 2


def can_burn(appraisal: Appraisal, ship: SsShip, foe: SsShip, look: str) -> bool:
    """Whether its "plume", "sail" or "array" would reach a foe, and hurt."""
    view = appraisal.view
    near = [
        one
        for one in gunnery.batteries_of(view, ship).values()
        if one.look == look
        and (view.beam_reach(ship, one, foe) if one.kind == "beam" else one.ammo)
        and not (one.kind != "beam" and isinstance(view.intercept(ship, one, foe), str))
    ]
    return appraisal.bite(ship, foe, near) >= _TELLING


def off_the_charts(appraisal: Appraisal, ship: SsShip) -> dict[str, tuple[Duty, ...]]:
    """Standing orders that free the array of a ship with no guns, since it cannot both navigate and burn."""
    busy = {name: duties for name, duties in ship.duties.items() if "navigate" in duties}
    if (
        not busy
        or ready(ship)
        or not any(can_burn(appraisal, ship, f, "array") for f in appraisal.foes(ship))
    ):
        return {}
    return {name: tuple(duty for duty in duties if duty != "navigate") for name, duties in busy.items()}


def _is_worth_dying_for(appraisal: Appraisal, ship: SsShip, foe: SsShip) -> bool:
    if foe.condition != "working" or foe.doomed:
        return False
    if ship.doomed:
        return True
    # A goal's own ship, or one with somebody who matters aboard, hopes to the last.
    precious = ship.majors or ship in appraisal.wards or appraisal.aims.errand(ship)
    if precious or ship.hit_points > 0 or ship.temper == "cautious" or has_person(appraisal.view, ship):
        return False
    # While a friend can still win by ordinary means, nobody but the reckless need die for it.
    hope = any(one.armed and one.hit_points > 0 for one in appraisal.friends)
    if ship.temper != "reckless" and (hope or not appraisal.beaten(ship)):
        return False
    return foe.hp * appraisal.aims.priority(foe) >= _GOOD_TRADE * ship.hp


def ram_pays(appraisal: Appraisal, ship: SsShip, foe: SsShip, mps: float) -> bool:
    damage = mean_collision(ship.hp, foe.hp, mps) - foe.armor_on("front") - foe.full_screen
    return damage >= foe.hp / 2 and _is_worth_dying_for(appraisal, ship, foe)


def to_ram(appraisal: Appraisal, ship: SsShip) -> SsShip | None:
    """A foe that it can ram now, and should."""
    view = appraisal.view
    for foe in appraisal.foes(ship) if ship.doomed or ship.hit_points <= 0 else ():
        mps = view.intercept(ship, None, foe)
        if not isinstance(mps, str) and ram_pays(appraisal, ship, foe, mps):
            return None if gunnery.ram_problem(view, ship, foe) else foe
    return None


def to_dive_on(appraisal: Appraisal, ship: SsShip) -> SsShip | None:
    """A foe to fly at, so as to ram it. One that could still run does so for a goal, or recklessly."""
    able = (ship.doomed or ship.hit_points <= 0) and ship.thrust
    if not able:
        return None
    anyone = ship.doomed or ship.temper == "reckless"
    foes = (foe for foe in appraisal.foes(ship) if anyone or foe.id in appraisal.aims.prizes)
    mps = appraisal.view.mps_at(2)
    return next((foe for foe in foes if ram_pays(appraisal, ship, foe, mps)), None)


def last_resorts(appraisal: Appraisal, ship: SsShip) -> dict[str, Feat]:
    """`ship` has the vector that its order will give it."""
    view, on = appraisal.view, appraisal.view.settings.cinematic
    for foe in appraisal.foes(ship) if "stardrive-weapon" in on and ship.working("stardrive") else ():
        if stardrive_weapon.can_doom(view, ship, foe) and _is_worth_dying_for(appraisal, ship, foe):
            return {stardrive_weapon.JUMP: foe.id}
    # A carrier's cargo is its fighters' ammunition.
    cargo = stores.cargo_aboard(ship) if "improvised-missiles" in on and not ship.launch_rate else 0
    if cargo < 1:
        return {}
    tons = 10 ** int(math.log10(cargo) + 1e-9)
    harm, id = max(
        ((_strewn(view, ship, foe, tons), foe.id) for foe in appraisal.foes(ship)), default=(0, "")
    )
    return {improvised_missiles.DUMP: f"{tons} cargo {id}"} if harm >= _WORTH_THE_CARGO else {}


def _strewn(view: SsBattle, ship: SsShip, foe: SsShip, tons: int) -> float:
    """The share of a foe that dumped cargo can be expected to take."""
    mps = improvised_missiles.closing_speed(view, ship, foe)
    if not mps:
        return 0
    payload = Payload(view.tables.warhead(2), mps, 2)
    rolled = int(DamageDice.parse(payload.dice).mean * mps)
    injury = blow(view, foe, view.section_toward(foe, ship), 0, payload, rolled, None).injury
    results = odds(improvised_missiles.impacts, *improvised_missiles.checks(view, ship, foe, tons))
    return math.fsum(p * min(count * injury / foe.hp, 1) for count, p in results.items())
