"""The bots' reasons, in a player's words. They are made from the same view as the orders."""

from game.bots.spaceships.gunner import Gunner
from game.bots.spaceships.motives import Motive, Why
from game.bots.spaceships.worth import Appraisal, ready
from game.engine.odds import percent
from game.rules.spaceships import gunnery
from game.rules.spaceships.basic.battle import CLOSING, BasicBattle, ManeuverOrder
from game.rules.spaceships.basic.options import closing_odds
from game.rules.spaceships.battle import WEAK_POINT, FlightOrder, GunneryOrder
from game.rules.spaceships.forecasts import any_hit, forecast
from game.rules.spaceships.ship import SsShip
from game.rules.spaceships.tactical.battle import PilotOrder
from game.rules.spaceships.tactical.vectors import ORIGIN


def why_it_flies(appraisal: Appraisal, ship: SsShip, order: FlightOrder, motive: Motive) -> str:
    view, (why, other), errand = appraisal.view, motive, appraisal.aims.errand(ship)
    text = why.value.format(
        other=other and other.name,
        goal=errand and errand.text,
        beaten=appraisal.beaten(ship),
        focus=other and _focus(appraisal, ship, other),
    )
    if why is not Why.ATTACK or other is None:
        return text
    if isinstance(view, BasicBattle) and isinstance(order, ManeuverOrder) and order.maneuver in CLOSING:
        results = closing_odds(view, ship, other, order)
        wins = results.get("won", 0) + results.get("decisive", 0)
        return f"{text} At +{order.bonus}, the chance to win the Closing contest is {percent(wins)}."
    if isinstance(order, PilotOrder):
        turned = ship.but(facing=order.facing_of(ship))
        bears = any(not gunnery.target_problem(view, turned, one, other) for one in ready(ship))
        does = "Coasting" if order.thrust == ORIGIN else "This burn"
        return f"{text} {does} " + (
            "leaves it with a shot this turn." if bears else "gives no shot yet, and sets up a later one."
        )
    return text


def why_it_fires(gunner: Gunner, ship: SsShip, order: GunneryOrder) -> str:
    view, appraisal = gunner.view, gunner.appraisal
    if order.ram:
        return Why.DIVE.value.format(other=view.ships[order.ram].name)
    usable = gunner.usable(ship)
    waits = any(gunner.kept_back(ship, usable).values())
    if not order.shots:
        if waits:
            return "Warheads threaten, so its turrets wait on point defense."
        if not usable:
            return "It has no weapon that can fire."
        if all(
            gunnery.target_problem(view, ship, one, foe) for one in usable for foe in appraisal.foes(ship)
        ):
            return "None of its weapons can bear on a foe in range."
        return "No shot is worth taking: it would fail to pierce, waste ammunition, or risk a blunder."
    foe = view.ships[order.named[0]]
    attacks = [one for one in gunnery.attacks_in(view, ship, order) if one.foe.id == foe.id]
    forecasts = [forecast(view, ship, attack) for attack in attacks]
    extras = (
        " at a weak point" * any(attack.shot.aim == WEAK_POINT for attack in attacks),
        ", before any point defense" * any(attack.battery.kind != "beam" for attack in attacks),
        ", and turrets are kept back for warheads" * waits,
    )
    odds = f"The chance of a hit is {percent(any_hit(forecasts))}{''.join(extras)}."
    return f"{_focus(appraisal, ship, foe, firing=True)} {odds}"


def _focus(appraisal: Appraisal, ship: SsShip, foe: SsShip, *, firing: bool = False) -> str:
    """The weightiest of the things that `Appraisal.priority` and `quarry` count in a foe's favor."""
    if why := appraisal.aims.why(ship, foe):
        return why
    if len(appraisal.aims.foes) == 1:
        return f"{foe.name} is the only foe in the fight."
    if foe.hp / 4 <= foe.injury < foe.hp:
        return f"{foe.name} is already hurt, and can be finished off."
    if firing:
        orders = (one for id, one in appraisal.view.orders.items() if id != ship.id)
        if any(foe.id in one.named for one in orders):
            return f"Others are firing at {foe.name} too, and together you can put it out."
        return f"Its guns can do most to {foe.name} from here."
    if ship.approach and ship.approach.target == foe.id:
        return f"It is already after {foe.name}."
    if appraisal.hunters(foe):
        return f"Friends are already after {foe.name}, and together you can put it out."
    return f"{foe.name} is the best target for its guns, near as it is."
