"""Why the bot gave an order, in a player's words. It asks the pilot and the gunner what they went by."""

from collections import Counter

from game.bots.psi_wars.gunner import Gunner
from game.bots.psi_wars.pilot import Pilot
from game.bots.words import errand_words, sentences
from game.engine.battle import Order
from game.engine.odds import percent
from game.rules.psi_wars import piloting
from game.rules.psi_wars.battle import AttackOrder, MoveOrder, PsiBattle, Shot, band_name
from game.rules.psi_wars.forecasts import forecast, stunt_odds
from game.rules.psi_wars.gunnery import shot_problem
from game.rules.psi_wars.ship import PsiShip


def reason(view: PsiBattle, ship: PsiShip, order: Order) -> str:
    gunner = Gunner(view, [ship.id])
    if gunner.lies_in_wait(ship) and (ship.speed or isinstance(order, AttackOrder)):
        return "Nobody has seen you, so wait until a foe is at Extreme range."
    if isinstance(order, AttackOrder):
        return _attack(gunner, ship, order)
    assert isinstance(order, MoveOrder)
    return _move(Pilot(gunner), ship, order)


def _attack(gunner: Gunner, ship: PsiShip, order: AttackOrder) -> str:
    view = gunner.view
    if not order.shots:
        shots = [Shot(target=foe.id) for foe in gunner.candidates(ship)]
        if all(shot_problem(view, ship, weapon, shot) for weapon in ship.weapons for shot in shots):
            return "No weapon has a shot at a foe this turn."
        return "No shot that you have would do enough harm to be worth taking."
    targets = Counter(shot.target for shot in order.shots.values())
    foe = view.ships[targets.most_common(1)[0][0]]
    name, shot = next(pair for pair in order.shots.items() if pair[1].target == foe.id)
    if view.advantaged(ship, foe):
        why = f"You have the advantage on {foe.name}."
    elif foe.injury:
        why = f"{foe.name} is already hurt, so finish it."
    else:
        why = f"{foe.name} is where your fire should do most."
    hits = sum(
        p for result, p in forecast(view, ship, ship.weapon(name), shot).results.items() if result.hits
    )
    odds = f"{percent(hits)} to hit"
    if shot.aim:
        odds += " a weak point, which does more than a plain shot would"
    elif shot.deceptive:
        odds += ", with a feint to spoil its defense"
    return sentences(gunner.aims.why(ship, foe) or why, f"{name}: {odds}.")


def _move(pilot: Pilot, ship: PsiShip, order: MoveOrder) -> str:
    view, errand = pilot.view, pilot.aims.errand(ship)
    if not ship.speed:
        return f"{ship.name} cannot move."
    foe = view.ships.get(order.foe or "")
    if order.maneuver == "surrender":
        return sentences(pilot.morale.beaten(ship), "You cannot get away, and surrender saves the crew.")
    if running := errand_words(errand) if errand else pilot.why_run(ship):
        if order.maneuver == "withdraw":
            how = "Every foe is Beyond Remote, so you can leave now."
        elif order.maneuver == "stunt" and foe:
            how = _stunt(view, ship, foe, order)
        elif errand and errand.at:
            how = "This is the best way there."
        else:
            stays = errand and errand.kind != "escape"
            how = "Keep out of reach." if stays else "Open the range to Beyond Remote, and withdraw."
        return sentences(running, how)
    if not pilot.gunner.candidates(ship):
        return "No foe is in sight."
    if foe is None or (
        order.maneuver == "move"
        and not (ship.shaken or order.hug)
        and pilot.ground.blocked(order.to or ship.at, foe.at)
    ):
        return "Something solid is in your line of fire, and this is the way round it."
    return sentences(_why_this_foe(pilot, ship, foe), _how(view, ship, foe, order))


def _why_this_foe(pilot: Pilot, ship: PsiShip, foe: PsiShip) -> str:
    view = pilot.view
    if why := pilot.aims.why(ship, foe):
        return why
    if view.advantaged(ship, foe):
        return f"You have the advantage on {foe.name}."
    return f"{foe.name} is already hurt." if foe.injury else f"{foe.name} is the best target within reach."


def _how(view: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder) -> str:
    if order.maneuver == "stunt":
        return _stunt(view, ship, foe, order)
    if order.hug:
        return f"You are better placed against {view.ships[order.hug.host].name}’s hull than in open space."
    if order.maneuver == "stop":
        return "Stopping gains you more in aim than it costs in safety."
    if order.all_out == "defend":
        return "You will have no shot this turn, so defending costs nothing."
    if order.all_out == "attack":
        return "The better aim is worth dropping your defenses for."
    steps = view.steps_apart(order.to or ship.at, foe.at)
    if steps < view.steps_apart(ship.at, foe.at):
        return "Closing in does more for your guns than a gamble would."
    return f"Keep moving at {band_name(steps)}, since no gamble pays here."


def _stunt(view: PsiBattle, ship: PsiShip, foe: PsiShip, order: MoveOrder) -> str:
    results = stunt_odds(view, ship, foe, order)
    won, wipeout = results.get("won", 0), results.get("close call", 0) + results.get("wreck", 0)
    if view.advantaged(foe, ship):
        gain = f"{percent(1 - wipeout)} to end {foe.name}’s advantage"
    else:
        near = view.near_enough(order.to or ship.at, foe.at) or order.hug
        prize = "keep the advantage" if foe.id in ship.advantage else "win the advantage"
        gain = f"{percent(won)} to {prize if near else 'close the range'}"
    lucky = piloting.lucky_break_for(view, ship, order.to) if order.lucky else None
    this = f"With {lucky.name}, this" if lucky else "This"
    return f"{this} Stunt is {gain}, and {percent(wipeout)} to wipe out."
