"""Who does what aboard, and what it costs them to do several things (ss.tasks)."""

from collections.abc import Mapping, Sequence

from game.engine.dice import Check, Modifier
from game.engine.ship import Crew
from game.rules.spaceships.attach import Situation, attached, modified
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.ship import Battery, Duty, SsShip

HALT = "halt catastrophe"
MULTITASKING = "Multitasking"

_CATEGORIES = {
    **dict.fromkeys(("attack tactics", "defense tactics", "motivate pilot", "motivate gunner"), "command"),
    **dict.fromkeys(("repair", HALT), "damage control"),
    "fly": "piloting",
    "attack": "gunnery",
    "navigate": "navigation",
}
_USUAL: Mapping[str, Duty] = {
    "pilot": "fly",
    "commander": "attack tactics",
    "navigator": "navigate",
    "engineer": "repair",
}
# Plain crew do only these unless told to, which keeps a minor ship's turn short.
_ROUTINE = ("fly", "attack", "repair")


def usual_duties(crew: Sequence[Crew], armed: bool) -> dict[str, tuple[Duty, ...]]:
    """Each does what his stations call for; but a pilot or a gunner is given nothing more to distract him."""
    duties = {}
    for person in crew:
        own = list(dict.fromkeys(_USUAL.get(station, "attack") for station in person.stations))
        own = [duty for duty in own if (armed or duty != "attack") and (person.named or duty in _ROUTINE)]
        duties[person.name] = tuple([duty for duty in own if duty in ("fly", "attack")] or own)
    return duties


def tasks_of(ship: SsShip, person: Crew) -> Sequence[str]:
    """This turn's, if they have been settled; else his standing orders, less repairs that are not needed."""
    if person.name in ship.busy:
        return ship.busy[person.name]
    return [duty for duty in ship.duties.get(person.name, ()) if duty != "repair" or ship.needs_repair]


def load_on(battle: SsBattle, ship: SsShip, person: Crew, also: str = "") -> int:
    """His penalty for multitasking, perhaps with one more task."""
    tasks = tasks_of(ship, person)
    tasks = [*tasks, also] if also and also not in tasks else tasks
    if len(tasks) < 2:
        return 0
    categories = len({_CATEGORIES[task] for task in tasks})
    penalty = -2 * (len(tasks) - categories) - 4 * max(categories - 1, 0)
    for rule in attached(battle) if penalty else ():
        penalty = rule.multitasking(ship, tasks, penalty)
    return penalty


def roll_for(
    battle: SsBattle, situation: Situation, key: str, rule: str, why: str, skill: str, *modifiers: Modifier
) -> Check:
    """A roll by someone aboard, with what his other tasks, his shipmates and any optional rules do to it."""
    ship, person = situation.ship, situation.person
    load = Modifier(MULTITASKING, load_on(battle, ship, person))
    spirit = Modifier("Motivated", int(person.name in ship.motivated))
    course = Modifier("Navigation", int(ship.navigated and skill == "piloting"))
    return modified(
        battle, ship.check(key, rule, why, person, skill, *modifiers, load, spirit, course), situation
    )


def is_gun_crew(person: Crew) -> bool:
    """Plain gunners stand for as many hands as there are weapons."""
    return not person.named and "pilot" not in person.stations


def gunners_of(ship: SsShip) -> list[Crew]:
    return [person for person in ship.crew if person.fate == "aboard" and "attack" in tasks_of(ship, person)]


def man_guns(ship: SsShip, wanted: Sequence[tuple[Battery, int]]) -> dict[str, list[Crew]]:
    """Gunners for so many attacks from each battery, as far as they go: one weapon each (ss.batteries)."""
    gunners = gunners_of(ship)
    pool = next(filter(is_gun_crew, gunners), None)
    free = [person for person in gunners if person is not pool]
    names = {battery.name for battery in ship.batteries}
    manned: dict[str, list[Crew]] = {}
    for battery, count in wanted:
        if battery.worked_by:
            looks = {one.name: one.look for one, _ in wanted}
            hand = ship.at_station(battery.worked_by)
            works = {looks[name] for name, hands in manned.items() if hand in hands and not is_gun_crew(hand)}
            # One person fires all of a ship's engines together, but no other two weapons.
            manned[battery.name] = [hand] * count if not works or works == {battery.look} == {"plume"} else []
            free = [person for person in free if person is not hand]
            continue
        chosen = []
        if free and count:
            own = [person for person in free if battery.name in person.stations]
            anyone = [
                person
                for person in free
                if person not in own and ("gunner" in person.stations or not names & {*person.stations})
            ]
            chosen = [*own, *anyone][:count]
            free = [person for person in free if person not in chosen]
        manned[battery.name] = [
            *manned.get(battery.name, ()),
            *chosen,
            *([pool] * (count - len(chosen)) if pool else ()),
        ]
    return manned
