"""Validating any of the game's files."""

from contextlib import closing
from pathlib import Path

from game.engine.battle import Battle
from game.files.characters import read_character
from game.files.designs import OWN_KEYS, ship_keys
from game.files.entries import CrewEntry, ScenarioEntry
from game.files.formats import FORMATS
from game.files.packs import is_pack
from game.files.reading import faults_in, keys_of, read_bytes, read_toml, validate
from game.files.saves import SaveFile, is_save
from game.files.scenarios import build_scenario, read_scenario
from game.files.universes import UniverseEntry, read_universe

# A character, a template, and lists of traits, skills and equipment.
_GCS_SUFFIXES = (".gcs", ".gct", ".adq", ".skl", ".eqp")


def check_file(path: Path) -> str:
    """What a sound file is, in a few words. Raises BadFile."""
    if is_save(path):
        with closing(SaveFile.open(path)) as save:
            save.verify()
            battle = save.battle(save.cursor())
        return f"a save of “{battle.name}”, in turn {battle.turn}"
    if is_pack(path):
        return _scenario(read_scenario(path).battle)
    # No TOML begins with a brace.
    if path.suffix.lower() in _GCS_SUFFIXES or read_bytes(path).lstrip().startswith(b"{"):
        return f"the character sheet of “{read_character(path).name}”"
    data = read_toml(path)
    known = {
        "scenario": keys_of(ScenarioEntry),
        "design": [*OWN_KEYS, *(key for format in FORMATS.values() for key in keys_of(format.entry))],
        "universe": keys_of(UniverseEntry),
        "crew": keys_of(CrewEntry),
    }
    # A file is of the kind that knows most of its keys, so that one misspelt key is reported as just that.
    kind = "scenario" if "ships" in data else max(known, key=lambda kind: len(data.keys() & known[kind]))
    # A design can have skills too, but seldom nothing else.
    if kind == "design" and data.keys() <= {*known["crew"]}:
        kind = "crew"
    if kind == "universe":
        return f"the universe “{read_universe(path).name}”"
    if kind == "design":
        data = {**{key: data[key] for key in OWN_KEYS if key in data}, "ships": [ship_keys(data)]}
    with faults_in(path):
        if kind == "crew":
            return f"the crew member “{validate(CrewEntry, data).name}”"
        battle = build_scenario(data, path).battle
    return f"the design “{next(iter(battle.ships))}”" if kind == "design" else _scenario(battle)


def _scenario(battle: Battle) -> str:
    ships = len(battle.ships) + len(battle.reinforcements)
    return f"the scenario “{battle.name}”, with {ships} ship{'s' * (ships != 1)}"
