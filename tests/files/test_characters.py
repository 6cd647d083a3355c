"""GURPS Character Sheet files."""

import json
import tomllib
import zipfile
from pathlib import Path

import pytest

from game.cli.importing import import_character
from game.engine.ship import DEFAULT_SKILLS, Technique
from game.files.characters import read_character
from game.files.checking import check_file
from game.files.reading import LARGEST_FILE, BadFile
from game.files.scenarios import build_scenario
from game.files.writing import write_toml
from tests.files.sheets import ACE, saved, sheet, skill, technique

SAMPLES = Path(__file__).parents[3] / "shared" / "samples" / "gcs"


@pytest.fixture
def read(tmp_path):
    return lambda data: read_character(saved(tmp_path, data))


@pytest.mark.parametrize(
    ("file", "values"),
    [
        ("v2_overlord_of_jupiter", ["The Overlord of Jupiter", 7.25, 14, None, 14, []]),
        ("v4_vharien", ["Vharien", 6.25, 12, None, None, ["Combat Reflexes"]]),
        ("v5_andrew_seong", ["Andrew Seong", 5.75, 11, 13, 12, ["Combat Reflexes", "Luck"]]),
        ("v5_michael_westinghouse", ["Michael Westinghouse", 5.5, None, None, None, []]),
    ],
)
def test_each_sample_gives_the_values_listed_with_it(file, values, capsys):
    if not SAMPLES.is_dir():
        pytest.skip("The sample sheets are not here.")
    import_character(SAMPLES / f"{file}.gcs", as_json=True)
    facts = json.loads(capsys.readouterr().out)
    assert [
        facts[key] for key in ("name", "basic_speed", "piloting", "gunner", "tactics", "traits")
    ] == values


def test_the_best_fit_for_a_spaceship_is_suggested_before_a_higher_level(read):
    ace = read(ACE)
    assert [one.level for one in ace.skills["piloting"]] == [14, 15, 17, 11 - 6]
    assert [one.label for one in ace.skills["gunner"]] == ["Gunner (Beams)", "Gunner (Machine Gun)", "DX−4"]
    assert (ace.table()["piloting"], ace.table({"piloting": ace.skills["piloting"][2]})["piloting"]) == (
        14,
        17,
    )


def test_a_missing_skill_is_rolled_at_its_default_and_not_at_the_ships_twelve(read):
    clerk = read(sheet())
    ship = {"gunner": 15, "crew": [clerk.table()]}
    (person,) = build_scenario({"rules": "spaceships", "ships": [ship]}).battle.ships["Ship"].crew
    assert person.skills == {
        **dict.fromkeys(("piloting", "tactics", "shiphandling", "navigation"), 11 - 6),
        **dict.fromkeys(("artillery", "engineer", "sensors"), 11 - 5),
        "gunner": 13 - 4,
        "spacer": 11 - 4,
    }
    assert (clerk.level("gunner"), clerk.level("perception"), person.basic_speed) == (None, 14, 6.25)
    assert clerk.skills.keys() == DEFAULT_SKILLS.keys()


def test_a_default_is_between_one_and_what_twenty_in_the_attribute_gives(read):
    table = read(sheet(dx=25, iq=4)).table()
    assert (table["gunner"], table["piloting"]) == (16, 1)


@pytest.mark.parametrize(
    ("row", "key", "trained", "level"),
    [
        (skill("PILOTING/TL11 ", 16, " starfighter"), "piloting", True, 16),
        (skill("Piloting (High-Performance Spacecraft)", 16), "piloting", True, 16),
        (skill("Ace!", 16), "piloting", True, 16),
        (skill("Gunner", "16", "Beams"), "gunner", True, 16),
        (skill("Guns", 16, "Pistol"), "gunner", False, 9),
        (skill("Artillery", 16, "Guided Missile"), "artillery", True, 16),
        (skill("Artillery", 16, "Catapult"), "artillery", False, 6),
        (skill("Electronics Operation", 16, "EW"), "ew", True, 16),
        (skill("Electronics Operation", 16, "Force Shields"), "force_screens", True, 16),
        (skill("Electronics Operation", 16, "@A@", replacements={"A": "Sensors"}), "sensors", True, 16),
        (skill("Electronics Operation", 16, "Medical"), "sensors", False, 12),
        (skill("Mechanic", 16, "High-Performance Spacecraft"), "engineer", True, 16),
        (skill("Engineer", 16, "Starships"), "engineer", True, 16),
        (skill("Engineer", 16, "Spaceships"), "engineer", True, 16),
        (skill("Mechanic", 16, "Automobile"), "engineer", False, 12),
        (skill("Navigation", 16, "Sea"), "navigation", False, 5),
        (skill("Astronomy", 16), "navigation", False, 12),
        (skill("Shiphandling", 16, "Submarine"), "shiphandling", False, 5),
        (skill("Strategy", 16, "Space"), "tactics", False, 10),
        (skill("Gunner", 16, disabled=True), "gunner", False, 9),
        (skill("Tactics", 16, defaults=[{"type": "skill", "name": "Gunner"}]), "gunner", False, 9),
        ({"name": "Gunner", "children": [skill("Cooking", 16)], "calc": {"level": 16}}, "gunner", False, 9),
        ({"name": "Training", "children": [{"children": [skill("Gunner", 16)]}]}, "gunner", True, 16),
        (technique("Gunner", 2, "Guns"), "gunner", False, 9),
    ],
)
def test_a_skill_is_known_by_its_name_and_specialty(read, row, key, trained, level):
    best = read(sheet([row])).skills[key][0]
    assert (best.trained, best.level) == (trained, level)


def direction(**modifier):
    return {"name": "Absolute Direction", "modifiers": [{"name": "3D Spatial Sense", **modifier}]}


@pytest.mark.parametrize(
    ("row", "traits"),
    [
        (" combat  REFLEXES", ["combat reflexes"]),
        ("Enhanced Time Sense", ["combat reflexes"]),
        ("Luck, Ridiculous", ["luck"]),
        ("Extraordinary Luck", ["luck"]),
        ("Unluckiness", []),
        ("Luck is for fools", []),
        ("Fighter Ace", ["ace"]),
        ({"name": "Fighter Ace", "children": []}, ["ace"]),
        ("Digital Mind", ["sapient computer"]),
        ("Absolute Direction (3D Spatial Sense)", ["3d spatial sense"]),
        ("Envies those with 3D Spatial Sense", []),
        (direction(), ["3d spatial sense"]),
        (direction(disabled=True), []),
        (direction() | {"disabled": True}, []),
        ({"name": "Race", "children": [{"name": "Luck"}]}, ["luck"]),
        ({"name": "Race", "disabled": True, "children": [{"name": "Luck"}]}, []),
        ({"name": "Luck", "children": [{"name": "Luck", "disabled": True}]}, []),
    ],
)
def test_a_trait_counts_under_the_name_that_the_rules_test_for(read, row, traits):
    assert read(sheet(traits=[row])).table().get("traits", []) == traits
    old = sheet(version=2, type="character", advantages=sheet(traits=[row])["traits"])
    assert read(old).table().get("traits", []) == traits


def test_piloting_techniques_come_with_their_owners_names(read):
    rows = [
        technique("Evasive Maneuvering (Piloting (High-Performance Spacecraft))", 4),
        technique("Reverse Cobra (Reversal Maneuver)", 3, {"compare": "is", "qualifier": "Piloting"}),
        technique("Freda’s Feint", 1, "@Skill@", notes="Ambush Maneuver", replacements={"Skill": "Piloting"}),
        technique("Escape Maneuver", 0),
        technique("Aggressive Parry", 1, "Karate"),
        skill("Escape", 15),
    ]
    assert read(sheet(rows)).techniques == {
        "evasive": Technique(bonus=4),
        "reversal": Technique(bonus=3, name="Reverse Cobra"),
        "ambush": Technique(bonus=1, name="Freda’s Feint"),
    }


WHOLE = json.dumps(ACE, indent="\t")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (sheet([technique("Aggressive Maneuvering", 3)]), r"aggressive can be at most \+2.*in GCS"),
        (sheet([skill("Piloting", 41, "Glider"), skill("Piloting", 12)]), "piloting.*40"),
        (sheet(version=1, type="character"), "version 1.*current GCS"),
        ('<?xml version="1.0"?>\n<character version="5"></character>', "XML.*current GCS"),
        (b'<?xml version="1.0" encoding="ISO-8859-1"?><character version="5">\xe9', "XML.*current GCS"),
        (sheet([{"name": "Gunner", "points": 4}]), "Gunner.*no level.*current GCS"),
        (sheet(attributes=[{"attr_id": "dx", "adj": 1}]), "DX.*current GCS"),
        (sheet(version=6), "version 6.*Update Coruscate"),
        (sheet(id="B0123456789abcdef"), "template"),
        (sheet(version=2, type="template"), "template"),
        ({"version": 5, "rows": []}, "library list"),
        (" \r\n", "empty"),
        (WHOLE[: len(WHOLE) // 2], "cut short"),
        (WHOLE[:-1], "cut short"),
        (WHOLE.replace('"version":', '"version"'), "damaged at line 2"),
        ({"name": "left-pad", "version": "1.3.0"}, "not a GURPS Character Sheet"),
        ({"version": 3, "lockfile": True}, "not a GURPS Character Sheet"),
        ("[1, 2]", "not a GURPS Character Sheet"),
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "not a GURPS Character Sheet"),
        (WHOLE.encode("utf-16"), "UTF-8"),
        ('{"skills":' + '[{"children":' * 100_000, "nested too deep"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_file_that_will_not_do_is_named_with_the_cause(read, content, message):
    with pytest.raises(BadFile, match=rf"pilot\.gcs: .*{message}"):
        read(content)


def test_a_sheet_over_fifty_megabytes_is_refused(tmp_path):
    with (tmp_path / "huge.gcs").open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    with pytest.raises(BadFile, match="over 50 MB"):
        read_character(tmp_path / "huge.gcs")


def test_a_sheet_saved_on_windows_or_with_no_name_still_reads(read):
    assert read("\ufeff" + WHOLE.replace("\n", "\r\n")) == read(ACE)
    assert read(sheet(name=" ")).name == "pilot"
    assert read(sheet(name="Ines\x1b[2J\nVarga")).name == "Ines [2J Varga"


def test_what_import_prints_can_be_pasted_under_a_ship(tmp_path, capsys):
    path = saved(tmp_path, ACE | {"profile": {"name": 'Ines "#1" Varga'}})
    import_character(path, as_json=False)
    printed = capsys.readouterr().out
    data = tomllib.loads(f'rules = "spaceships"\n[[ships]]\ndesign = "tercel"\n{printed}')
    pilot = build_scenario(data).battle.ships["Tercel"].pilot
    assert (pilot.name, pilot.skill("piloting"), pilot.skill("gunner")) == ('Ines "#1" Varga', 14, 15)
    assert (pilot.has("ace"), pilot.techniques["reversal"].name) == (True, "Reverse Cobra")
    assert "or 17 for Piloting (Glider)" in printed


def test_check_knows_a_sheet_and_a_crew_file(tmp_path):
    path, crew = saved(tmp_path, ACE), tmp_path / "ines.toml"
    assert check_file(path) == "the character sheet of “Ines Varga”"
    for table in (read_character(path).table(), {"name": "Ines Varga", "piloting": 14}):
        write_toml(crew, table)
        assert check_file(crew) == "the crew member “Ines Varga”"
    write_toml(crew, {"name": "Ines", "traits": ["Luck"], "pilotting": 14})
    with pytest.raises(BadFile, match=r"ines\.toml: .*Did you mean “piloting”"):
        check_file(crew)


def test_check_takes_a_packed_scenario(tmp_path):
    with zipfile.ZipFile(tmp_path / "Duel.ZIP", "w") as pack:
        pack.writestr("duel.toml", 'name = "Duel"\n[[ships]]\n[[ships]]\nname = "Late"\narrives = 3\n')
    assert check_file(tmp_path / "Duel.ZIP") == "the scenario “Duel”, with 2 ships"
