"""The manual of the file formats, held to the code."""

import re
from pathlib import Path

import pytest

from game.files.checking import check_file
from game.files.designs import library
from game.files.entries import CrewEntry, FieldEntry, GoalEntry, MapEntry, ScenarioEntry, SideEntry
from game.files.formats import psi_wars, socs, spaceships, systems
from game.files.reading import keys_of
from game.files.scenarios import build_scenario, read_scenario
from game.files.universes import UniverseEntry
from game.rules.psi_wars.battle import PsiSettings
from game.rules.socs.battle import SocsSettings
from game.rules.spaceships.basic.battle import BasicSettings
from game.rules.spaceships.tables import Tables
from game.rules.spaceships.tactical.battle import TacticalSettings
from tests.tables import bot_play

DOCS = Path(__file__).parents[2] / "docs"
SHARED = (DOCS / "scenarios.md").read_text("utf-8")
PAGES = {path.stem: path.read_text("utf-8") for path in (DOCS / "scenarios").glob("*.md")}
TABLES = {
    "socs": (
        ScenarioEntry,
        socs.SocsEntry,
        socs.WeaponEntry,
        socs.LocationEntry,
        UniverseEntry,
        SocsSettings,
    ),
    "psi-wars": (psi_wars.PsiEntry, psi_wars.WeaponEntry, psi_wars.PlacedBreakEntry, PsiSettings),
    "spaceships": (spaceships.SsEntry, systems.SystemEntry, BasicSettings, TacticalSettings, Tables),
}


def examples(page, folder):
    """Write out a page's examples, and say what kind of file each is."""
    found = re.findall(r"```toml\n# (\S+\.toml)\n(.*?)```", page, re.DOTALL)
    assert len(found) == page.count("```toml")
    for name, text in found:
        (folder / name).write_text(text, "utf-8")
    return [check_file(folder / name).split()[1] for name, _ in found]


def events_of(battle):
    played = [bot_play(battle.but(seed=seed)) for seed in range(5)]
    assert all(end.verdict for end, _ in played)
    return [event for _, events in played for event in events]


def test_the_first_example_is_a_whole_scenario(tmp_path):
    assert examples(SHARED, tmp_path) == ["scenario"]


def test_the_socs_examples_play_together_in_a_third_universe(tmp_path):
    assert examples(PAGES["socs"], tmp_path) == ["scenario", "design", "universe"]
    battle = read_scenario(tmp_path / "toll.toml").battle
    assert [gun.firepower for gun in battle.ships["Tollkeeper"].weapons] == ["bolt", "spark", "spark"]
    events = events_of(battle)
    assert {e.facts["defense"] for e in events if e.type == "screen"} == {"veil", "wall"}
    assert any("goes shattered" in event.text for event in events)


def test_the_psi_wars_examples_play_together(tmp_path):
    assert examples(PAGES["psi-wars"], tmp_path) == ["scenario", "design"]
    battle = read_scenario(tmp_path / "ambush.toml").battle
    assert (battle.ships["Tern"].handling, battle.ships["Tern"].at_station("ew").name) == (5, "Sprocket")
    assert ([one.least for one in battle.lucky_breaks], battle.settings.corvette_stunt_penalty) == (
        [-3],
        True,
    )
    assert "psi.attack" in {event.rule for event in events_of(battle)}


def test_the_spaceships_examples_play_together(tmp_path):
    assert examples(PAGES["spaceships"], tmp_path) == ["scenario", "design"]
    battle = read_scenario(tmp_path / "picket.toml").battle
    heron = battle.ships["Heron"]
    assert (heron.hp, heron.armor_on("front"), heron.thrust, heron.delta_v) == (100, 100, 1, 16)
    assert (battle.ships["Chick 2"].aboard, battle.settings.turn_length) == ("Heron", "1 min")
    assert {"ss.hangar", "ss.point-defense"} <= {event.rule for event in events_of(battle)}


def test_the_spaceships_designs_are_listed_with_their_figures():
    for id, design in library("spaceships").items():
        (ship,) = build_scenario({"rules": "spaceships", "ships": [{"design": id}]}).battle.ships.values()
        armor = "/".join(str(ship.armor_on(section)) for section in ("front", "central", "rear"))
        row = f"| `{id}` | {design['class']} | +{ship.sm} | {ship.hp} | {armor} | {ship.thrust:g}G |"
        assert row in PAGES["spaceships"]


@pytest.mark.parametrize("rules", TABLES)
def test_the_manual_gives_every_key_and_stock_design(rules):
    tables = (MapEntry, SideEntry, CrewEntry, FieldEntry, GoalEntry, *TABLES[rules])
    keys = {key for table in tables for key in keys_of(table)} | set(library(rules))
    assert {key for key in keys if f"`{key}`" not in SHARED + PAGES[rules]} == set()
    assert f"(scenarios/{rules}.md)" in SHARED


def test_the_psi_wars_designs_are_listed_with_their_figures():
    for id, design in library("psi-wars").items():
        screen = f"{design['screen']:,}" if "screen" in design else "—"
        row = f"| `{id}` | {design['class']} | {design['hp']:,} | {design['dr']:,} | {screen} |"
        assert f"{row} {design['move']} |" in PAGES["psi-wars"]
