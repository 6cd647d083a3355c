"""Manning a ship from what its entry says, and writing its crew down again."""

import re
from collections.abc import Mapping, Sequence
from statistics import mode
from typing import Any, NamedTuple

from game.engine.ship import DEFAULT_SKILLS, Crew, Seat, Technique
from game.files.entries import CrewEntry, ShipEntry, SideEntry, Skills
from game.files.reading import Fault, nearest, spelled_as, word

# A skill that is not given follows another, where one is near enough.
_FOLLOWS = {"artillery": "gunner"}
_TRAITS = ("combat reflexes", "luck", "3d spatial sense", "ace", "fighter ace", "sapient computer")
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
    # A station wins over a weapon of the same name.
    known = [*{word(name): name for name in (*weapons, *duties.stations)}.values()]
    people = [one.but(stations=[spelled_as(name, known) for name in one.stations]) for one in entry.crew]
    for person in people:
        for station in person.stations:
            if station not in known:
                place = f"crew “{person.name}”, stations"
                raise Fault(place, f"there is no station “{station}”. {nearest(station, known)}")
        if sum(other.name == person.name for other in entry.crew) > 1:
            raise Fault("crew", f"two people are called “{person.name}”. Rename one.")
    manned = {station for person in people for station in person.stations}
    empty = [station for station in duties.stations if station not in manned]

    crew = []
    for person in people:
        stations = person.stations or ((empty.pop(0),) if empty else ())
        crew.append(
            _person(person.name, stations, duties, person, entry).but(
                named=not (person.major is False and stations and person.name == _title(stations[0])),
                major=party if person.major is None else person.major,
                traits=_traits(person.traits),
                techniques=person.techniques,
                seat=seat_of(person),
            )
        )
    for station in empty:
        pilot = next((index for index, person in enumerate(crew) if "pilot" in person.stations), None)
        if cockpit and pilot is not None:
            crew[pilot] = crew[pilot].but(stations=(*crew[pilot].stations, station))
        elif station != "gunner" or not weapons or not manned.issuperset(weapons):
            title = _title(station)
            taken = any(person.name == title for person in crew)
            crew.append(
                _person(f"Second {station}" if taken else title, [station], duties, entry).but(named=False)
            )
    return tuple(crew)


def _traits(typed: Sequence[str]) -> tuple[str, ...]:
    """As a stat block lists them too: `Combat Reflexes [15]; Luck [15]`."""
    names = re.split("[,;]", re.sub(r"\[[-+]?\d+\]", "", word(";".join(typed))))
    return tuple(dict.fromkeys(spelled_as(name.strip(), _TRAITS) for name in names if name.strip()))


def _title(station: str) -> str:
    return _TITLES.get(station, station.capitalize())


def _person(name: str, stations: Sequence[str], duties: Duties, *sources: Skills) -> Crew:
    skills = {skill: int(_figure(skill, *sources)) for skill in duties.skills}
    return Crew(
        name=name, stations=tuple(stations), skills=skills, basic_speed=_figure("basic_speed", *sources)
    )


def _figure(name: str, *sources: Skills) -> float:
    given = (getattr(source, key) for key in (name, _FOLLOWS.get(name, name)) for source in sources)
    return next((value for value in given if value is not None), DEFAULT_SKILLS.get(name, 5))


def seat_keys(seat: Seat | None) -> dict[str, str]:
    return {} if seat is None else {"seat": seat.by} | ({"dice": seat.dice} if seat.dice != "app" else {})


def crew_keys(crew: Sequence[Crew], usual: Skills, duties: Duties) -> dict[str, Any]:
    """The keys that give this crew to a ship whose design has the `usual` skills."""
    plain = [_figures(person, duties) for person in crew if not person.named]
    keys = _unlike({name: mode(one[name] for one in plain) for name in plain[0]}, usual) if plain else {}
    tables = []
    for person in crew:
        own = _unlike(_figures(person, duties), usual.but(**keys)) | seat_keys(person.seat)
        if traits := [trait[:72] for trait in person.traits if trait.strip()]:
            own["traits"] = traits
        if person.techniques:
            own["techniques"] = technique_keys(person.techniques)
        if person.named or person.major or own:
            tables.append(
                {"name": person.name, "stations": list(person.stations), **own, "major": person.major}
            )
    return keys | {"crew": tables}


def technique_keys(techniques: Mapping[str, Technique]) -> dict[str, Any]:
    return {kind: one.model_dump() if one.name else one.bonus for kind, one in techniques.items()}


def _figures(person: Crew, duties: Duties) -> dict[str, float]:
    return {**{skill: person.skill(skill) for skill in duties.skills}, "basic_speed": person.basic_speed}


def _unlike(figures: Mapping[str, float], usual: Skills) -> dict[str, Any]:
    """Those that would not come of themselves. One that is given may change another that follows it."""
    keys: dict[str, Any] = {}
    for name, value in figures.items():
        if _figure(name, Skills.model_construct(**keys), usual) != value:
            keys[name] = value
    return keys
