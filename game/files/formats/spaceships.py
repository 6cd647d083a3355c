"""How Spaceships ships and battles are written in a file."""

import math
import re
import statistics
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from annotated_types import Interval
from pydantic import AfterValidator, Field

from game.engine.battle import Battle
from game.files.crews import Duties, man
from game.files.entries import Labels, ScenarioEntry, ShipEntry
from game.files.formats.base import Format, Health, Tally, called, given, refuse_broken_up, survivable
from game.files.formats.blueprints import blueprint
from game.files.formats.systems import IN_MPS, IN_TONS, Built, Core, Slots, build_systems
from game.files.reading import (
    AS_NUMBER,
    AS_WORD,
    Fault,
    Label,
    Number,
    Place,
    Whole,
    measured,
    nearest,
    tidy_keys,
    validate,
    with_known_keys,
    word,
)
from game.rules.spaceships.basic.battle import SCALES, BasicBattle
from game.rules.spaceships.battle import MINUTES, SsBattle
from game.rules.spaceships.crew import usual_duties
from game.rules.spaceships.ship import SECTIONS, Bonus, Maneuver, SsShip
from game.rules.spaceships.tables import LARGEST_SM, SMALLEST_SM, Tables, printed_tables

_DUTIES = Duties(
    ("pilot", "gunner", "engineer", "commander", "navigator"),
    (
        "piloting",
        "gunner",
        "artillery",
        "engineer",
        "tactics",
        "shiphandling",
        "navigation",
        "sensors",
        "spacer",
    ),
)
# The largest hull that one pilot flies alone.
_COCKPIT = 5
# The largest SM that each is drawn as, unless the ship says otherwise.
_HULLS = (
    (5, "dart", "shuttle"),
    (8, "skiff", "yacht"),
    (11, "paladin", "freighter"),
    (15, "sovereign", "freighter"),
)
_HEX_MILES = ("10", "100", "1000", "10000")
_CLASSES = ("fighter", "escort", "warship", "civilian")


class SsEntry(ShipEntry):
    # Only where the library lists it.
    kind: Annotated[Literal["fighter", "escort", "warship", "civilian"], AS_WORD, Field(alias="class")] = (
        "fighter"
    )
    sm: Annotated[Whole, Interval(ge=SMALLEST_SM, le=LARGEST_SM), measured("sm")] = 5
    tl: Annotated[Whole, Interval(ge=7, le=12), measured("tl")] = 10
    streamlined: bool = False
    cloaked: bool = False
    front: Slots = ("armor", "cargo", "cargo", "cargo", "cargo", "cargo")
    central: Slots = ("armor", "cargo", "cargo", "cargo", "cargo", "cargo")
    rear: Slots = ("armor", "engine", "fuel tank", "fuel tank", "fuel tank", "fuel tank")
    core: Core = {"front": "control room", "rear": "reactor"}

    # Derived, unless they are typed over.
    hp: Annotated[Whole, Interval(ge=1, le=1_000_000)] | None = None
    ht: Health = 13
    handling: Annotated[Bonus, AS_NUMBER] | None = None
    sr: Annotated[Bonus, AS_NUMBER] | None = None
    tons: Annotated[Number, Interval(gt=0, le=1e9), IN_TONS] | None = None
    launch_rate: Annotated[Number, Interval(ge=0, le=1e9)] | None = None

    aboard: Label | None = None
    formation: Label | None = None
    maneuver: Annotated[Maneuver, AS_WORD] = "hold course"
    bonus: Annotated[Whole, Interval(ge=0, le=1000)] = 0
    fast_pass: Annotated[Number, Interval(ge=0, le=100_000), IN_MPS] = 0
    vector: Place = (0, 0)
    cargo: Annotated[Number, Interval(ge=0, le=1e9), IN_TONS] | None = None
    landable: bool = True
    injury: Annotated[Whole, Interval(ge=0)] = 0
    fuel: Annotated[Number, Interval(ge=0), IN_MPS] | None = None
    tanks: dict[Label, Annotated[Number, Interval(ge=0, le=1e9)]] = {}
    knocked_out: Labels = ()
    destroyed: Labels = ()
    ammo: Tally = {}
    weapons_lost: Tally = {}
    doomed: Annotated[Whole, Interval(ge=0, le=9)] = 0


def _turn_length(written: Any) -> Any:
    found = re.fullmatch(r"(\d{1,4})[ -]?(?:(s|secs?|seconds?)|m|mins?|minutes?)\.?", word(str(written)))
    minutes = found and int(found[1]) / (60 if found[2] else 1)
    return next((name for name, length in MINUTES.items() if length == minutes), written)


def _hex_miles(written: Any) -> int:
    figure = re.sub(r"[ ,]|mi(les)?$|\.0$", "", word(str(written)))
    if figure not in _HEX_MILES:
        raise ValueError(f"hex_miles is one of {', '.join(_HEX_MILES)}, not “{str(written)[:60]}”")
    return int(figure)


def _options(written: dict[str, Any]) -> dict[str, Any]:
    """Times and distances come with their units, spelled in many ways."""
    readers = {"turn_length": _turn_length, "hex_miles": _hex_miles}
    return {key: readers[key](one) if key in readers else one for key, one in tidy_keys(written).items()}


def _plain_minus(table: Any) -> Any:
    if isinstance(table, dict):
        return {key: _plain_minus(row) for key, row in table.items()}
    if isinstance(table, list):
        return [_plain_minus(cell) for cell in table]
    return re.sub("[−–](?=\\d)", "-", table) if isinstance(table, str) else table


class SsScenario(ScenarioEntry):
    options: Annotated[dict[str, Any], AfterValidator(_options)] = {}
    tables: dict[str, Any] = {}


class SpaceshipsFormat(Format[SsEntry]):
    entry = SsEntry
    scenario = SsScenario
    library = "spaceships"
    classes = _CLASSES
    duties = _DUTIES
    basis = "sm"
    squadron = "formation"

    def __init__(self) -> None:
        # A big fleet is of few designs, so each is built once for the tables in hand.
        self._built: tuple[Tables | None, dict[str, Built]] = (None, {})

    def _systems(self, entry: SsEntry, tables: Tables) -> Built:
        if self._built[0] is not tables:
            self._built = (tables, {})
        design = (entry.sm, entry.tl, entry.streamlined, {s: getattr(entry, s) for s in SECTIONS}, entry.core)
        if (key := repr(design)) not in self._built[1]:
            self._built[1][key] = build_systems(tables, *design)
        return self._built[1][key]

    def setting(self, scenario: SsScenario, path: Path | None) -> dict[str, Any]:
        try:
            typed = with_known_keys(Tables, scenario.tables)
        except ValueError as error:
            raise Fault("tables", str(error)) from error
        tables = dict(printed_tables())
        for name, table in _plain_minus(typed).items():
            rows = {word(key): row for key, row in table.items()} if isinstance(table, dict) else None
            tables[name] = (
                {**tables[name], **rows} if rows is not None and isinstance(tables[name], dict) else table
            )
        return {"tables": validate(Tables, tables, "tables")}

    def ship(self, entry: SsEntry, setting: Mapping[str, Any], *, party: bool) -> SsShip:
        tables: Tables = setting["tables"]
        row = entry.sm - SMALLEST_SM
        systems, batteries = self._systems(entry, tables)
        crew = man(
            entry, _DUTIES, [battery.name for battery in batteries], party=party, cockpit=entry.sm <= _COCKPIT
        )
        _, warship, civilian = next(hulls for hulls in _HULLS if entry.sm <= hulls[0])
        ship = SsShip(
            id="",
            name="Ship",
            side="",
            squadron=entry.formation or "",
            hull=entry.hull or (warship if batteries else civilian),
            length=entry.length or round(0.65 * 1.18**row, 2),
            crew=crew,
            duties=usual_duties(crew, armed=bool(batteries)),
            systems=systems,
            batteries=batteries,
            cloak="cloaked" if entry.cloaked else "none",
            tons=entry.tons or tables.tons[row],
            hp=entry.hp or max(int(tables.hp[row]), 1),
            handling=tables.handling[row],
            sr=tables.sr[row] if entry.sr is None else entry.sr,
            launch_rate=(tables.launch_rate[row] if entry.launch_rate is None else entry.launch_rate)
            * any(s.kind == "hangar" for s in systems),
            shows="rear" if entry.maneuver in ("evasive", "retreat") else "front",
            **entry.model_dump(
                include={
                    "sm",
                    "tl",
                    "ht",
                    "streamlined",
                    "aboard",
                    "maneuver",
                    "bonus",
                    "fast_pass",
                    "vector",
                    "cargo",
                    "landable",
                    "injury",
                    "doomed",
                }
            ),
        )
        if entry.handling is not None:
            # A typed Handling is the one at its full thrust.
            ship = ship.but(handling=entry.handling - tables.agility_at(ship.thrust))
        return _worn(ship, entry)

    def finish(self, battle: Battle, scenario: SsScenario) -> Battle:
        assert isinstance(battle, SsBattle)
        for ship in battle.ships.values():
            if battle.grid.kind == "hex" and any(figure % 1 for figure in ship.vector):
                raise Fault(f"ship “{ship.name}”, vector", "on hexes it is of whole hexes. Round it.")
            if ship.aboard:
                battle = _stowed(battle, ship, ship.aboard)
        if isinstance(battle, BasicBattle) and "turn_length" not in scenario.options:
            return battle.but(settings=battle.settings.but(turn_length=_suggested_turn(battle)))
        return battle

    def setting_keys(self, battle: SsBattle) -> dict[str, Any]:
        # Left out, the turn's length would be suggested afresh.
        options = super().setting_keys(battle)["options"] | {"turn_length": battle.settings.turn_length}
        printed = Tables.model_validate(printed_tables()).model_dump(mode="json")
        tables = {
            name: {key: row for key, row in table.items() if row != printed[name].get(key)}
            if isinstance(table, dict)
            else table
            for name, table in battle.tables.model_dump(mode="json").items()
            if table != printed[name]
        }
        return {"options": options, "tables": tables}

    def figures(self, ship: SsShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        tables: Tables = setting["tables"]
        whole = ship.but(bonus=0, systems=tuple(s.but(state="working", fuel=s.delta_v) for s in ship.systems))
        return {
            **ship.model_dump(
                include={"sm", "tl", "streamlined", "hp", "ht", "sr", "tons", "launch_rate", "landable"}
            ),
            "handling": ship.handling + tables.agility_at(whole.thrust),
            "cloaked": ship.cloak != "none",
            **blueprint(ship, tables),
        }

    def wear(self, ship: SsShip, built: SsShip, setting: Mapping[str, Any]) -> dict[str, Any]:
        """Its screen is whole again, and its course and its tasks start afresh."""
        return {
            **given(
                injury=survivable(ship.injury, ship.hp),
                knocked_out=[one.place for one in ship.systems if one.state == "disabled"],
                destroyed=[one.place for one in ship.systems if one.state == "destroyed"],
                weapons_lost={one.name: min(one.lost, one.weapons) for one in ship.batteries if one.lost},
                ammo={one.name: one.ammo for one in ship.batteries if one.ammo not in (None, one.load)},
                doomed=ship.doomed,
            ),
            **_fuel_keys(ship),
            **({} if ship.cargo is None else {"cargo": round(ship.cargo, 4)}),
        }


def _worn(ship: SsShip, entry: SsEntry) -> SsShip:
    refuse_broken_up(entry.injury, ship.hp)
    if entry.fuel is not None:
        if entry.fuel > ship.delta_v + 1e-6:
            raise Fault("fuel", f"its tanks hold only {ship.delta_v:g} mps.")
        ship = ship.burning(ship.delta_v - entry.fuel)
    slots = {system.place: system for system in ship.systems}
    tanks = [place for place, system in slots.items() if system.kind == "fuel tank"]
    for place, left in entry.tanks.items():
        ship = ship.with_system(slots[called(place, tanks, "tank in", "tanks")], fuel=left)
    for key, state in (("knocked_out", "disabled"), ("destroyed", "destroyed")):
        for place in getattr(entry, key):
            ship = ship.with_system(slots[called(place, slots, "slot", key)], state=state)
    for name, left in entry.ammo.items():
        loaded = [battery.name for battery in ship.batteries if battery.ammo is not None]
        ship = ship.with_battery(called(name, loaded, "gun or launcher", "ammo"), ammo=left)
    for name, lost in entry.weapons_lost.items():
        battery = ship.battery(called(name, [one.name for one in ship.batteries], "battery", "weapons_lost"))
        if lost > battery.weapons:
            raise Fault("weapons_lost", f"“{battery.name}” has only {battery.weapons}.")
        ship = ship.with_battery(battery.name, lost=lost)
    return ship


def _fuel_keys(ship: SsShip) -> dict[str, Any]:
    """One figure, unless its tanks have been drawn unevenly."""
    tanks = [system for system in ship.systems if system.kind == "fuel tank"]
    left, full = sum(tank.fuel for tank in tanks), sum(tank.delta_v for tank in tanks)
    if left <= full and all(
        math.isclose(tank.fuel * full, tank.delta_v * left, rel_tol=1e-6) for tank in tanks
    ):
        return {"fuel": round(left, 4)} if round(left, 4) < full else {}
    return {"tanks": {tank.place: round(tank.fuel, 4) for tank in tanks if tank.fuel != tank.delta_v}}


def _stowed(battle: SsBattle, ship: SsShip, name: str) -> SsBattle:
    place = f"ship “{ship.name}”, aboard"
    carriers = {
        one.name.casefold(): one
        for one in battle.ships.values()
        if one.launch_rate and not one.aboard and one.side == ship.side
    }
    if name.casefold() not in carriers:
        raise Fault(
            place,
            (
                f"its side has no ship with a hangar called “{name}”. "
                f"{nearest(name, [one.name for one in carriers.values()])}"
            ),
        )
    carrier = carriers[name.casefold()]
    room = sum(
        hangar.tons for hangar in carrier.systems if hangar.kind == "hangar" and hangar.state != "destroyed"
    )
    if ship.tons + sum(one.tons for one in battle.hangar_of(carrier)) > room:
        raise Fault(place, f"{carrier.name}’s hangars hold only {room:,g} tons. Add a hangar, or carry less.")
    stowed = ship.but(condition="docked", aboard=carrier.id, at=carrier.at, hidden=carrier.hidden)
    return battle.with_ships(stowed, carrier.but(carries=carrier.carries or ship.armed))


def _suggested_turn(battle: BasicBattle) -> str:
    """ss.turn"""
    typical = statistics.median([ship.thrust for ship in battle.ships.values() if ship.in_sight] or [0])
    rows = (columns for least, columns in battle.tables.suggested_turns if typical >= least)
    return list(MINUTES)[next(rows, (3, 3, 3))[SCALES.index(battle.settings.scale)]]
