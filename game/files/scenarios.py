"""From a scenario file to a battle that is ready to begin."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, get_args

from game.bundled import MAPS
from game.engine.battle import Badge, Battle, Field, Goal, MapPicture, Settings, Side
from game.engine.reinforcements import held_back
from game.engine.ship import Seat, Ship, ShipId
from game.files.crews import seat_of
from game.files.entries import FieldEntry, GoalEntry, MapEntry, ScenarioEntry, SideEntry
from game.files.fleets import Listed, Memory, deploy, listed_ships, reinforcements
from game.files.formats import FORMATS
from game.files.packs import scenario_file
from game.files.pictures import map_picture, picture_named
from game.files.reading import (
    BadFile,
    Fault,
    nearest,
    plain_number,
    read_toml,
    spelled_as,
    tidy_keys,
    validate,
    with_known_keys,
    word,
)
from game.rules import RULE_SETS
from game.space.grid import Grid

MOST_SIDES = 100
_COLORS = ("#4db8ff", "#ff5a4d", "#5fe08a", "#ffc94d", "#c98bff", "#4de8e0", "#ff9a3d", "#ff8ac2")


class Scenario(NamedTuple):
    id: str
    about: str
    battle: Battle


def bundled_paths() -> dict[str, Path]:
    return {path.stem: path for path in sorted(MAPS.glob("*.toml"))}


def bundled_scenarios() -> list[Scenario]:
    """By rule set, smallest first: the first is the one to learn on."""
    scenarios = map(read_scenario, bundled_paths().values())
    return sorted(scenarios, key=lambda one: (list(RULE_SETS).index(one.battle.rules), len(one.battle.ships)))


def locate(name: str) -> Path:
    """A path, or else a bundled scenario."""
    bundled = bundled_paths()
    if not os.path.isfile(name) and word(name) in bundled:
        return bundled[word(name)]
    if not os.path.exists(name):
        raise BadFile(
            f"{name}: there is no such file or bundled scenario. {nearest(Path(name).stem, bundled)}"
        )
    return Path(name)


def read_scenario(path: Path) -> Scenario:
    """A scenario's file, or a pack. Raises BadFile."""
    with scenario_file(path) as file:
        return build_scenario(read_toml(file), file)


def build_scenario(data: Mapping[str, Any], path: Path | None = None) -> Scenario:
    """Raises Fault."""
    scenario, tables = lay_out(data, path)
    if not tables and scenario.battle.rules != "none":
        raise Fault("ships", "there are none. Add a [[ships]] table for each.")
    return scenario


def lay_out(
    data: Mapping[str, Any], path: Path | None, memory: Memory | None = None
) -> tuple[Scenario, dict[ShipId, int]]:
    """A scenario that may have no ships yet, and which ship table each ship comes from. Raises Fault."""
    named = spelled_as(str(tidy_keys(data).get("rules", "socs")), FORMATS)
    entry = validate(FORMATS[named].scenario if named in FORMATS else ScenarioEntry, data)
    if named not in FORMATS:
        raise Fault(
            "rules",
            f"“{entry.rules}” is not a rule set that this version plays: use one of {', '.join(FORMATS)}.",
        )
    format, rules = FORMATS[named], RULE_SETS[named]
    grid = Grid(kind=entry.map.kind, hexes=entry.map.hexes)
    setting = format.setting(entry, path)
    memory = memory or Memory()
    # The tables as they came, since a memory knows them by their identity.
    given = tidy_keys(data).get("ships")
    listed = listed_ships(given if isinstance(given, list) else entry.ships, format, path, memory)
    sides, party = _sides(entry, listed)
    battle = rules.battle_type(
        name=entry.name or (path.stem if path else "Battle"),
        briefing=entry.briefing,
        notes=entry.notes,
        rules=named,
        backdrop=entry.map.backdrop,
        picture=_picture(entry.map, path),
        grid=grid,
        party=party,
        settings=_settings(entry, rules.battle_type),
        sides=sides,
        fields={field.id: field for field in map(field_of, entry.fields, range(len(entry.fields)))},
        **setting,
    )
    ships, origins = deploy(battle, listed, format, setting, memory)
    battle = format.finish(battle.with_ships(*ships), entry)
    goals = tuple(goal_of(battle, goal, f"goal {number}") for number, goal in enumerate(entry.goals, 1))
    battle = held_back(battle.but(goals=goals), reinforcements(battle, origins))
    tables = {id: one.number for id, one in origins.items()}
    return Scenario(path.stem if path else "", entry.about, battle), tables


def new_side(name: str, number: int, seat: Seat) -> Side:
    """A side that looks unlike the `number` before it."""
    badges = get_args(Badge)
    return Side(
        name=name, color=_COLORS[number % len(_COLORS)], badge=badges[number % len(badges)], seat=seat
    )


def _picture(entry: MapEntry, path: Path | None) -> MapPicture | None:
    if entry.picture is None:
        return None
    with picture_named(path, entry.picture, "map, picture") as file:
        return map_picture(file).but(
            at=entry.picture_at, width=entry.picture_width, turn=entry.picture_turn, dim=entry.picture_dim
        )


def _settings(entry: ScenarioEntry, battle_type: type[Battle]) -> Settings:
    model = type(battle_type.model_fields["settings"].get_default())
    try:
        options = {
            key: word(plain_number(value)) if isinstance(value, str) else value
            for key, value in with_known_keys(model, entry.options).items()
        }
    except ValueError as error:
        raise Fault("options", str(error)) from error
    settings: Settings = validate(model, options, "options")
    return settings


def _sides(entry: ScenarioEntry, listed: Sequence[Listed]) -> tuple[dict[str, Side], str]:
    declared: dict[str, SideEntry] = {}
    for side in entry.sides:
        if declared.setdefault(side.name.casefold(), side) is not side:
            raise Fault(f"side “{side.name}”", "it is declared twice. Delete one.")
    names = {key: side.name for key, side in declared.items()}
    for ship in sorted(listed, key=lambda ship: (ship.hidden, ship.side)):
        names.setdefault(ship.side.casefold(), ship.side)
    if len(names) > MOST_SIDES:
        raise Fault(
            "sides", f"there are over {MOST_SIDES}. A ship with no `side` makes its own: give each one."
        )
    if not names:
        names = {"blue": "Blue", "red": "Red"}
    in_sight = [names[ship.side.casefold()] for ship in listed if not ship.hidden]
    party = _side_named(entry.party, names, "party") if entry.party else [*in_sight, *names.values()][0]

    sides = {}
    # Sides that nobody has seen come last, so that they shift nobody's color.
    seen = set(in_sight)
    chosen = {side.color for side in entry.sides if side.name in seen}
    spare = [color for color in _COLORS if color not in chosen] or _COLORS
    for number, name in enumerate(
        sorted(names.values(), key=lambda name: (name != party, name not in seen, name))
    ):
        own = declared.get(name.casefold()) or SideEntry(name=name)
        usual = new_side(name, number, seat_of(own) or Seat(by="player" if name == party else "bot"))
        allies = tuple(_side_named(ally, names, f"side “{name}”, allies") for ally in own.allies)
        color = own.color or spare[number % len(spare)]
        sides[name] = usual.but(color=color, badge=own.badge or usual.badge, allies=allies)
    return sides, party


def _side_named(name: str, names: Mapping[str, str], place: str) -> str:
    if name.casefold() not in names:
        raise Fault(place, f"there is no side “{name}”. {nearest(name, names.values())}")
    return names[name.casefold()]


def field_of(entry: FieldEntry, index: int) -> Field:
    spots = (*([entry.at] if entry.at else ()), *(entry.spots or ()))
    if not spots:
        raise Fault(
            f"field “{entry.name}”" if entry.name else f"field {index + 1}",
            "say where it is, with `at` or `spots`.",
        )
    figures = entry.model_dump(include={"kind", "radius", "density", "drift", "size"})
    figures |= {"kind": "rock", "planet": True} if entry.kind == "planet" else {}
    return Field(id=f"field {index + 1}", name=entry.name or f"the {entry.kind}", spots=spots, **figures)


def goal_of(battle: Battle, entry: GoalEntry, place: str) -> Goal:
    side = _side_named(entry.side, {name.casefold(): name for name in battle.sides}, f"{place}, side")
    ships = [ship for name in entry.ships for ship in _ships_named(battle, name, f"{place}, ships")]
    needed = {"destroy": "ships", "protect": "ships", "reach": "at", "survive": "turns"}.get(entry.kind)
    if needed and not getattr(entry, needed):
        raise Fault(place, f"a goal to {entry.kind} needs `{needed}`. Add it.")
    whom = " and ".join(entry.ships) or "any ship"
    text = {
        "destroy": f"Destroy or disable {whom}.",
        "protect": f"Protect {whom}" + (f" for {entry.turns} turns." if entry.turns else "."),
        "reach": f"Get {whom} to the marked area.",
        "escape": f"Get {whom} away.",
        "survive": f"Keep {whom} going for {entry.turns} turns.",
    }[entry.kind]
    ids = tuple(sorted({ship.id for ship in ships}))
    figures = entry.model_dump(include={"kind", "at", "radius", "turns"})
    return Goal(side=side, text=entry.text or text, ships=ids, **figures)


def _ships_named(battle: Battle, name: str, place: str) -> list[Ship]:
    ships = [
        ship
        for ship in battle.ships.values()
        if name.casefold() in (ship.name.casefold(), ship.squadron.casefold())
    ]
    if not ships:
        known = {ship.squadron or ship.name for ship in battle.ships.values()}
        raise Fault(place, f"there is no ship or squadron “{name}”. {nearest(name, known)}")
    return ships
