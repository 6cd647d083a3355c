"""Validating any of the game's files."""

from contextlib import closing
from pathlib import Path

from game.files.designs import OWN_KEYS, ship_keys
from game.files.entries import ScenarioEntry
from game.files.formats import FORMATS
from game.files.reading import BadFile, Fault, keys_of, read_toml
from game.files.saves import SaveFile, is_save
from game.files.scenarios import build_scenario
from game.files.universes import UniverseEntry, read_universe


def check_file(path: Path) -> str:
    """What a sound file is, in a few words. Raises BadFile."""
    if is_save(path):
        with closing(SaveFile.open(path)) as save:
            save.verify()
            battle = save.battle(save.cursor())
        return f"a save of “{battle.name}”, in turn {battle.turn}"
    data = read_toml(path)
    known = {
        "scenario": keys_of(ScenarioEntry),
        "design": [*OWN_KEYS, *(key for format in FORMATS.values() for key in keys_of(format.entry))],
        "universe": keys_of(UniverseEntry),
    }
    # A file is of the kind that knows most of its keys, so that one misspelt key is reported as just that.
    kind = "scenario" if "ships" in data else max(known, key=lambda kind: len(data.keys() & known[kind]))
    if kind == "universe":
        return f"the universe “{read_universe(path).name}”"
    if kind == "design":
        data = {**{key: data[key] for key in OWN_KEYS if key in data}, "ships": [ship_keys(data)]}
    try:
        battle = build_scenario(data, path).battle
    except Fault as fault:
        raise BadFile(f"{path}: {fault}") from fault
    if kind == "design":
        return f"the design “{next(iter(battle.ships))}”"
    return f"the scenario “{battle.name}”, with {len(battle.ships)} ship{'s' * (len(battle.ships) != 1)}"
