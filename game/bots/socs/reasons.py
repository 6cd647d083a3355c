"""Why the bot gave an order, in a player's words. It asks the pilot and the gunner what they went by."""

from collections import Counter

from game.bots.socs.pilot import Pilot, holds_course
from game.bots.socs.worth import aims_of
from game.bots.words import errand_words, names, sentences
from game.engine.battle import Order
from game.engine.odds import chance, percent
from game.rules.socs.battle import FireOrder, ManeuverOrder, SocsBattle
from game.rules.socs.fire_options import hit_chance
from game.rules.socs.gunnery import shot_problem
from game.rules.socs.maneuver_options import chase_odds, head_on_chance, reversal_odds
from game.rules.socs.piloting import maneuver_check
from game.rules.socs.ship import SocsShip


def reason(view: SocsBattle, ship: SocsShip, order: Order) -> str:
    if isinstance(order, FireOrder):
        return _fire(view, ship, order)
    assert isinstance(order, ManeuverOrder)
    return _maneuver(Pilot(view, ship.side), ship, order)


def _fire(view: SocsBattle, ship: SocsShip, order: FireOrder) -> str:
    aims = aims_of(view, ship.side)
    if not order.shots:
        if order.shear:
            return (
                f"The tractor lock ties you to {view.ships[order.shear].name}, and cutting it costs no shot."
            )
        foes = [view.ships[foe.id] for foe in aims.foes]
        if all(shot_problem(view, ship, weapon, foe) for weapon in ship.weapons for foe in foes):
            return "No gun has a shot at a foe this turn."
        if ship.hidden and not any(view.in_short_range(ship, foe) for foe in foes):
            return "A shot would give you away, so wait for short range."
        return "No shot that you have would do any harm."
    targets = Counter(shot.target for shot in order.shots.values())
    foe = view.ships[targets.most_common(1)[0][0]]
    guns = [gun for gun in ship.weapons if gun.name in order.shots and order.shots[gun.name].target == foe.id]
    location = order.shots[guns[0].name].location
    others = [view.ships[id] for id in view.orders if id != ship.id and foe.id in view.fire_order(id).targets]
    if location:
        why = f"A second hit on {foe.name}’s burning {location} puts it out for good."
    elif ship.position_on(foe.id):
        why = f"You are on {foe.name}’s tail, at +{ship.position}."
    elif aim := max(gun.sustained_on(foe.id) for gun in guns):
        why = f"Staying on {foe.name} keeps your Sustained Fire +{aim}."
    elif others:
        why = f"Focus on {foe.name}, with {names(others)}."
    else:
        why = f"{foe.name} is where your fire should do most."
    hits = hit_chance(view, ship, guns, foe, location)
    odds = (
        f"{percent(hits)} to hit"
        if len(guns) == 1
        else f"{percent(hits)} that at least one of {len(guns)} guns hits"
    )
    rest = "; the other guns do more elsewhere" if len(targets) > 1 else ""
    return sentences(aims.why(ship, foe) or why, f"It is {odds}{rest}.")


def _maneuver(pilot: Pilot, ship: SocsShip, order: ManeuverOrder) -> str:
    view, errand = pilot.view, pilot.aims.errand(ship)
    if not ship.reach and not ship.can_maneuver:
        return f"{ship.name} cannot move."
    if not (errand or pilot.aims.foes):
        return "No foe is in sight."
    running = errand_words(errand) if errand else pilot.why_run(ship)
    if order.maneuver == "surrender":
        return sentences(pilot.morale.beaten(ship), "You cannot get away, and surrender saves the crew.")
    if order.maneuver == "withdraw":
        return sentences(running, "No foe is within long range, so you can leave now.")
    if order.hug:
        host = view.ships[order.hug.host]
        return sentences(running, f"You are better placed against {host.name}’s hull than in open space.")
    if evasion := _evasion(view, ship, order):
        return evasion
    if errand and errand.kind == "reach":
        return sentences(running, "This is the best way there.")
    if running:
        stays = errand and errand.kind != "escape"
        return sentences(running, "Keep out of reach." if stays else "Get beyond long range, and withdraw.")
    return _attack(pilot, ship, order)


def _evasion(view: SocsBattle, ship: SocsShip, order: ManeuverOrder) -> str | None:
    chasers = sorted(view.on_tail_of(ship), key=lambda chaser: -chaser.position)
    if not chasers or order.maneuver in ("straight", "offensive"):
        return None
    chaser = chasers[0]
    if order.maneuver == "follow-the-leader":
        results = chase_odds(view, ship, chaser, order.modifier)
        free = results.get("It loses you", 0) + results["It crashes"]
        odds = f"This dive is {percent(free)} to lose it, and {percent(results['You crash'])} to crash."
    elif order.maneuver == "reversal":
        contest = reversal_odds(view, ship, chaser).items()
        free = sum(p for result, p in contest if result.winner == "defender")
        crash = sum(p for result, p in contest if result.twist == "collision")
        odds = (
            f"If it comes on, you are {percent(free)} to win the Reversal, and {percent(crash)} to collide."
        )
    else:
        whose = "its bonus" if order.maneuver == "defensive" else "every bonus on you"
        odds = f"You are {percent(chance(maneuver_check(view, ship, order)))} to lower {whose}."
    return sentences(f"{chaser.name} is on your tail, at +{chaser.position}.", odds)


def _attack(pilot: Pilot, ship: SocsShip, order: ManeuverOrder) -> str:
    view, wanted = pilot.view, pilot.wanted(ship)
    if not wanted:
        return "The enemy is beaten and cannot be caught."
    if order.foe:
        prey = view.ships[order.foe]
    else:
        # A straight move names no foe, but it shows which one it was plotted for.
        to = order.to or ship.at
        prey = min(wanted, key=lambda foe: view.grid.distance(to, pilot.helm.approach(ship, foe)))
    why = pilot.aims.why(ship, prey)
    if ship.quarry == prey.id:
        why = why or f"You are already on {prey.name}’s tail, at +{ship.position}."
    elif prey.quarry and order.foe:
        why = why or f"{prey.name} is busy on {view.ships[prey.quarry].name}’s tail."
    why = why or f"{prey.name} is the best target within reach."
    if order.maneuver == "offensive":
        odds = f"You are {percent(chance(maneuver_check(view, ship, order)))} to gain Position on it"
        contested = head_on_chance(view, ship, prey)
        return sentences(
            why, odds + ("." if contested is None else f", or {percent(contested)} if it turns on you.")
        )
    if ship.hidden and pilot.lies_in_wait(ship, prey):
        return f"{prey.name} has not seen you. Lie still, and take it from ambush."
    if view.on_tail_of(ship) and not ship.quarry and ship.rank < 3:
        return "You have a chaser. Bank round, and let your guns keep their aim."
    if holds_course(ship) or view.in_short_range(ship, prey):
        return sentences(why, "A steady course lets your guns keep their aim.")
    return sentences(why, "Close in, to bring it under your guns.")
