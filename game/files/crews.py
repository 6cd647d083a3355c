"""Manning a ship from what its entry says."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.ship import DEFAULT_SKILLS, Crew, Seat
from game.files.entries import CrewEntry, ShipEntry, SideEntry, Skills
from game.files.reading import Fault, nearest

# A skill that is not given follows another, where one is near enough.
_FOLLOWS = {"artillery": "gunner"}
_TITLES = {"ew": "EW officer", "screens": "Screen operator"}


class Duties(NamedTuple):
    """The stations that a rule set mans, and the skills that it rolls."""

    stations: tuple[str, ...]
    skills: tuple[str, ...]


def seat_of(entry: CrewEntry | ShipEntry | SideEntry) -> Seat | None:
    if entry.seat is None and entry.dice == "app":
        return None
    return Seat(by=entry.seat or "player", dice=entry.dice)


def man(
    entry: ShipEntry, duties: Duties, weapons: Sequence[str], *, party: bool, cockpit: bool
) -> tuple[Crew, ...]:
    """Named crew, then plain crew for empty stations. In a cockpit, those fall to the pilot."""
    known = {name.casefold(): name for name in (*weapons, *duties.stations)}
    for person in entry.crew:
        for station in person.stations:
            if station.casefold() not in known:
                place = f"crew “{person.name}”, stations"
                raise Fault(place, f"there is no station “{station}”. {nearest(station, known.values())}")
        if sum(other.name == person.name for other in entry.crew) > 1:
            raise Fault("crew", f"two people are called “{person.name}”. Rename one.")
    manned = {known[station.casefold()] for person in entry.crew for station in person.stations}
    empty = [station for station in duties.stations if station not in manned]

    crew = []
    for person in entry.crew:
        stations = [known[station.casefold()] for station in person.stations] or (
            [empty.pop(0)] if empty else []
        )
        crew.append(
            _person(person.name, stations, duties, person, entry).but(
                major=party if person.major is None else person.major,
                traits=tuple(trait.lower() for trait in person.traits),
                techniques=person.techniques,
                seat=seat_of(person),
            )
        )
    for station in empty:
        pilot = next((index for index, person in enumerate(crew) if "pilot" in person.stations), None)
        if cockpit and pilot is not None:
            crew[pilot] = crew[pilot].but(stations=(*crew[pilot].stations, station))
        elif station != "gunner" or not weapons or not manned.issuperset(weapons):
            title = _TITLES.get(station, station.capitalize())
            taken = any(person.name == title for person in crew)
            crew.append(
                _person(f"Second {station}" if taken else title, [station], duties, entry).but(named=False)
            )
    return tuple(crew)


def _person(name: str, stations: Sequence[str], duties: Duties, *sources: Skills) -> Crew:
    def first(figure: str) -> float | None:
        return next((value for source in sources if (value := getattr(source, figure)) is not None), None)

    skills = {
        skill: int(first(skill) or first(_FOLLOWS.get(skill, skill)) or DEFAULT_SKILLS[skill])
        for skill in duties.skills
    }
    speed = first("basic_speed")
    return Crew(name=name, stations=tuple(stations), skills=skills, basic_speed=5 if speed is None else speed)
