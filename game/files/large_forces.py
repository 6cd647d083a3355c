"""A large battle's skirmishes, built from the design library (cine.large-battles)."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from game.engine.asks import Refused
from game.engine.battle import Step
from game.files.designs import library
from game.files.reading import Fault
from game.files.scenarios import build_scenario
from game.rules.spaceships.battle import SsBattle
from game.rules.spaceships.cinematic.large_phases import begin_next_phase, with_phase
from game.rules.spaceships.large_fleets import MOST_FIELDED, Blow, LargeBattle, Measure, amount
from game.rules.spaceships.ship import SsShip

# How many ships of each design.
Force = dict[str, int]

_PRIZES: Mapping[Blow, str] = {
    "flagship": "flagship",
    "defend": "flagship",
    "target": "supply ship",
    "commandos": "port",
}
# Ships within this factor of each other's tonnage are a fair match.
_ALIKE = 3.1


@dataclass
class Muster:
    """The ships that one phase brings on."""

    heroes: Force = field(default_factory=dict)
    allies: Force = field(default_factory=dict)
    enemies: Force = field(default_factory=dict)
    blow: Blow = "none"
    # The design of the ship that the blow is about.
    prize: str = ""


@cache
def stock_figures() -> Mapping[str, SsShip]:
    """One ship of each design."""
    ships = [{"design": id, "name": id, "side": "Stock"} for id in library("spaceships")]
    return _built({"rules": "spaceships", "ships": ships}).ships


def ships_of(*forces: Force) -> list[SsShip]:
    return [stock_figures()[id] for force in forces for id, count in force.items() for _ in range(count)]


def enemy_force(party: Sequence[SsShip], share: int, measure: Measure, mix: int = 0) -> Force:
    """So many ships, or tons, of craft like the party's. Each `mix` is another choice. Raises Refused."""
    heaviest = max(ship.tons for ship in _warships().values())
    if share > MOST_FIELDED * (heaviest if measure == "tons" else 1):
        other = "go by tonnage" if measure == "ships" else "check the fleets"
        raise Refused(
            f"These odds call for {amount(share, measure)}, and a skirmish holds at most "
            f"{MOST_FIELDED} ships a side. Field a smaller party, or {other}."
        )
    return _by_tons(party, share, mix) if measure == "tons" else _by_numbers(party, share, mix)


def prize_name(blow: Blow, party: str, enemy: str) -> str:
    return f"{party if blow == 'defend' else enemy} {_PRIZES[blow]}" if blow in _PRIZES else ""


def usual_prize(blow: Blow, escort: Sequence[SsShip]) -> str:
    """A design one size up from the ships around it; for a key target, a freighter."""
    ships = stock_figures()
    if blow == "target":
        return max(ships, key=lambda id: (not ships[id].armed, ships[id].tons))
    # One to be defended must live long enough for the party to do it.
    least = max([1000 if blow == "defend" else 100, *(ship.tons for ship in escort)])
    by_size = sorted(_warships(), key=lambda id: (ships[id].tons, _is_fragile(ships[id])))
    return next((id for id in by_size if ships[id].tons > least), by_size[-1])


def first_skirmish(large: LargeBattle, party: str, muster: Muster, table: Mapping[str, str]) -> SsBattle:
    """`table` gives the rules, the cinematic preset, the party's dice and the enemy's seat."""
    battle = _built(
        {
            "name": f"{party} against {large.enemy}"[:80],
            "briefing": "Two fleets meet, and the party’s corner of the battle stands for the whole.",
            "rules": table["rules"],
            "party": party,
            "options": {"cinematic": [table["preset"], "large-battles"]},
            "sides": [
                {"name": party, "seat": "player", "dice": table["dice"]},
                {"name": large.enemy, "seat": table["enemy"]},
            ],
            "ships": _entries(muster, party, large.enemy),
        }
    )
    ships, prize = _sorted_out(battle, muster)
    return with_phase(battle.but(ships={}, large=large), ships, muster.blow, prize)


def next_skirmish(battle: SsBattle, muster: Muster) -> Step:
    assert battle.large
    entries = _entries(muster, battle.party, battle.large.enemy)
    sides = [{"name": battle.party}, {"name": battle.large.enemy}]
    built = _built({"rules": battle.rules, "party": battle.party, "sides": sides, "ships": entries})
    ships, prize = _sorted_out(built, muster)
    return begin_next_phase.later(ships, muster.blow, prize)


def _built(scenario: Mapping[str, Any]) -> SsBattle:
    try:
        battle = build_scenario(scenario).battle
    except Fault as fault:
        raise Refused(str(fault)) from fault
    assert isinstance(battle, SsBattle)
    return battle


def _entries(muster: Muster, party: str, enemy: str) -> list[dict[str, Any]]:
    camps: Sequence[tuple[Force, str, dict[str, Any]]] = (
        # Some rules spare, or favor, a ship with a player character aboard.
        (muster.heroes, "", {"side": party, "crew": [{"name": "Hero", "major": True}]}),
        (muster.allies, "Allied ", {"side": party, "seat": "bot"}),
        (muster.enemies, "Hostile ", {"side": enemy}),
    )
    entries = [
        {"design": id, "name": prefix + library("spaceships")[id]["name"], "count": count, **keys}
        for force, prefix, keys in camps
        for id, count in force.items()
    ]
    if muster.blow != "none":
        side = {"side": party, "seat": "bot"} if muster.blow == "defend" else {"side": enemy}
        entries.append({"design": muster.prize, "name": prize_name(muster.blow, party, enemy), **side})
    return entries


def _sorted_out(built: SsBattle, muster: Muster) -> tuple[list[SsShip], SsShip | None]:
    ships = dict(built.ships)
    enemy = next(side for side in built.sides if side != built.party)
    prize = ships.pop(prize_name(muster.blow, built.party, enemy), None)
    if prize and muster.blow == "commandos":
        moored = tuple(system.but(thrust=0) for system in prize.systems)
        prize = prize.but(hull="bastion", length=max(prize.length, 2), systems=moored)
    return sorted(ships.values(), key=lambda ship: (len(ship.name), ship.name)), prize


def _is_fragile(ship: SsShip) -> bool:
    return any(battery.kind == "missile" for battery in ship.batteries)


def _warships() -> dict[str, SsShip]:
    """Carriers, with their two hangars or more, are left out: the library's come empty."""
    return {
        id: ship for id, ship in stock_figures().items() if ship.armed and len(ship.working("hangar")) < 2
    }


def _by_numbers(party: Sequence[SsShip], count: int, mix: int) -> Force:
    force: Counter[str] = Counter()
    likes = {(ship.tons, ship.tl): _like(ship) for ship in party}
    for number in range(count):
        model = party[number * len(party) // count]
        like = likes[model.tons, model.tl]
        # Every third is a supporting vessel of another design.
        force[like[(mix + (number % 3 == 2)) % len(like)]] += 1
    return dict(force.most_common())


def _like(model: SsShip) -> list[str]:
    ships = _warships()
    apart = {id: abs(math.log(ship.tons / max(model.tons, 1))) for id, ship in ships.items()}
    near = [id for id in ships if apart[id] <= max(math.log(_ALIKE), min(apart.values()))]
    return sorted(near, key=lambda id: (abs(ships[id].tl - model.tl), apart[id]))


def _by_tons(party: Sequence[SsShip], tons: int, mix: int) -> Force:
    ships = _warships()
    sizes = sorted({ship.tons for ship in ships.values()}, reverse=True)
    wanted = max(ship.tons for ship in party) * (1, 1 / 2.9, 3.4)[mix % 3]
    # Bigger ships than the party's, if that is what it takes to keep their number down.
    cap = max(wanted, min((size for size in sizes if size * 30 >= tons), default=sizes[0]))
    force: Force = {}
    left = float(tons)
    for size in (size for size in sizes if size <= cap):
        count = round(left / size) if size == sizes[-1] else int((left + tons * 0.02) // size)
        if (count := min(count, MOST_FIELDED - sum(force.values()))) > 0 and left > tons * 0.02:
            alike = sorted((id for id in ships if ships[id].tons == size), key=lambda id: ships[id].tl)
            force[alike[mix % len(alike)]] = count
            left -= count * size
    return force or {min(ships, key=lambda id: ships[id].tons): 1}
