"""Validating any of the game's files."""

from contextlib import closing
from pathlib import Path

from game.files.designs import ship_keys
from game.files.reading import BadFile, Fault, read_toml
from game.files.saves import SaveFile, is_save
from game.files.scenarios import build_scenario, read_scenario
from game.files.universes import read_universe

_SCENARIO_KEYS = {"ships", "map", "sides", "goals", "fields", "briefing", "party", "options"}
_UNIVERSE_KEYS = {"firepower", "defenses", "levels", "macro", "based_on", "tractor_locks"}
_DESIGN_KEYS = {"class", "weapons", "hull", "design", "screens"}


def check_file(path: Path) -> str:
    """What a sound file is, in a few words. Raises BadFile."""
    if is_save(path):
        with closing(SaveFile.open(path)) as save:
            save.verify()
            battle = save.battle(save.cursor())
        return f"a save of “{battle.name}”, in turn {battle.turn}"
    data = read_toml(path)
    if not data.keys() & _SCENARIO_KEYS:
        if data.keys() & _DESIGN_KEYS:
            setting: dict[str, object] = {key: data[key] for key in ("rules", "universe") if key in data}
            try:
                ships = build_scenario({**setting, "ships": [ship_keys(data)]}, path).battle.ships
            except Fault as fault:
                raise BadFile(f"{path}: {fault}") from fault
            return f"the design “{next(iter(ships))}”"
        if data.keys() & _UNIVERSE_KEYS:
            return f"the universe “{read_universe(path).name}”"
    battle = read_scenario(path).battle
    return f"the scenario “{battle.name}”, with {len(battle.ships)} ship{'s' * (len(battle.ships) != 1)}"
