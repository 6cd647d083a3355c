"""Input as people really type and save it: the same result as clean input, or a message naming the cause."""

import copy
import json
import unicodedata
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.files.characters import read_character
from game.files.designs import library, ship_keys
from game.files.formats import FORMATS
from game.files.formats.systems import SystemEntry
from game.files.reading import BadFile, Fault, keys_of, read_toml
from game.files.scenarios import build_scenario, bundled_paths, read_scenario
from game.rules.common.damage_dice import DamageDice
from tests.files.sheets import ACE, saved

PSI, SS = "psi-wars", "spaceships"


def built(rules, ship):
    return build_scenario({"rules": rules, "ships": [ship]}).battle


def gun(**keys):
    return {"weapons": [keys]}


def person(**keys):
    return {"weapons": [{"name": "Captain’s gun"}], "crew": [{"name": "Asha", **keys}]}


def system(kind, **keys):
    return {"sm": 9, "front": [{"system": kind, **keys}, {"system": "armor", "count": 5}]}


@pytest.mark.parametrize(
    ("dice", "spellings"),
    [
        (DamageDice(6, 0, 5, 5), ["6D x 5 (5)", "6d✕5(5)†", "６d×５(5)", "6d\u00a0×\u20095\u200b(5)"]),
        (DamageDice(3, -1), ["3d−1", "3d – 1", "3d—1", "3d‑1", "3d－1"]),
        (DamageDice(1), ["d6", "1D6", "1d+0"]),
        (DamageDice(6, 0, 1000, 0.5), ["6dx1,000(.5)", "6dx1 000(1/2)", "6dx1000(½)"]),
        (DamageDice(2, kind="burn, sur"), ["2d Burn, Sur"]),
    ],
)
def test_dice_are_read_as_a_book_prints_them(dice, spellings):
    assert {DamageDice.parse(text) for text in spellings} == {dice}


@pytest.mark.parametrize(
    ("rules", "keys", "key", "clean", "spellings"),
    [
        (PSI, dict, "handling", -2, ["−2", "—2", "‑2", "－2", "− 2"]),
        (PSI, dict, "hp", 7000, ["7,000", "7 000", "7\u202f000", "7,000†", "+７０００"]),
        (PSI, dict, "ht", 9, ["9f", "9 F", "9fx*"]),
        (PSI, dict, "class", "capital", ["Capital Ship", "capital-ship", "Capitals"]),
        (PSI, dict, "at", [3, -2], ["3, -2", "(3, −2)", ["+3", "−2"]]),
        (PSI, dict, "facing", 60, ["60°"]),
        (PSI, dict, "name", "Éclair", [unicodedata.normalize("NFD", "Éclair")]),
        (PSI, gun, "range", "2700/8000", ["2,700 / 8,000 yds.", "2 700⁄8 000"]),
        (PSI, gun, "rof", 12, ["12!"]),
        (PSI, gun, "kind", "missile", ["Missiles", "missile."]),
        (PSI, person, "stations", "Captain’s gun", ["CAPTAIN'S GUN"]),
        (
            PSI,
            person,
            "traits",
            ["luck", "combat reflexes"],
            ["Luck, Combat Reflexes", "Luck [15]; Combat Reflexes [15].", ["LUCK", "combat_reflexes"]],
        ),
        ("socs", dict, "screens", [10, 30], ["10/30", "Light, Heavy"]),
        ("socs", dict, "class", "line", ["ship-of-the-line", "Line"]),
        ("socs", gun, "firepower", 1200, ["1,200", "1 200", "Heavy "]),
        (SS, dict, "sm", 9, ["SM +9", "sm+9"]),
        (SS, dict, "tl", 11, ["TL11^", "11^"]),
        (SS, dict, "ht", 12, ["12f"]),
        (SS, dict, "tons", 3000, ["3,000 tons"]),
        (SS, dict, "fuel", 10, ["10 mps"]),
        (SS, dict, "maneuver", "controlled drift", ["Controlled-Drift", "controlled_drift"]),
        (SS, lambda **keys: system("engine", **keys), "thrust", 0.5, [".5 G ", "0.5g"]),
        (SS, lambda **keys: system("sensor array", **keys), "type", "multipurpose", ["Multi-Purpose"]),
        (SS, lambda **keys: system("battery", **keys), "beam", "x-ray laser", ["X–Ray Laser", "xray lasers"]),
        (SS, lambda **keys: system("battery", **keys), "rate", "very rapid", ["very-rapid"]),
        (SS, lambda **keys: system("battery", **keys), "divisor", 0, ["(∞)"]),
        (SS, lambda **keys: system("battery", missile="standard", **keys), "nuke", "2.5 Mt", ["2.5MT"]),
    ],
)
def test_a_figure_from_a_stat_block_gives_the_same_ship(rules, keys, key, clean, spellings):
    expected = built(rules, keys(**{key: clean}))
    assert [typed for typed in spellings if built(rules, keys(**{key: typed})) != expected] == []


@pytest.mark.parametrize(
    ("rules", "ship", "message"),
    [
        (PSI, {"hp": "7.000"}, "could be 7 or 7000"),
        ("socs", gun(firepower="1.200"), "could be 1.2 or 1200"),
        ("socs", gun(firepower="10³"), "10³"),
        (PSI, {"handling": "+4/3"}, "needs one number"),
        (PSI, {"basic_speed": "6,25"}, "decimal point"),
        (PSI, gun(range="2700/8000¹"), "not a range"),
        (PSI, gun(damage="6dx5²"), "not dice"),
        (PSI, gun(damage="6dx0"), "cannot be 0"),
        (PSI, gun(damage="1001d"), "1 to 1,000 dice"),
        (SS, system("battery", missile="standard", nuke="25 Mt"), "no nuke"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_cause(rules, ship, message):
    with pytest.raises(Fault, match=message):
        built(rules, ship)


@pytest.mark.parametrize("end", ["\r\n", "\r"])
def test_a_byte_order_mark_and_other_line_ends_change_nothing(tmp_path, end):
    clean = bundled_paths()["blockade"]
    (tmp_path / "blockade.toml").write_bytes(clean.read_text("utf-8").replace("\n", end).encode("utf-8-sig"))
    assert read_scenario(tmp_path / "blockade.toml") == read_scenario(clean)


def test_too_many_ships_are_refused_before_the_file_is_parsed(tmp_path):
    path = tmp_path / "horde.toml"
    path.write_text("[[ships]]\n" * 2000)
    assert len(read_toml(path)["ships"]) == 2000
    path.write_text("not TOML\n" + "[[ships]]\n" * 2001)
    with pytest.raises(BadFile, match="over 2,000 ships"):
        read_toml(path)


FEW = settings(
    max_examples=150, deadline=None, database=None, derandomize=True, suppress_health_check=list(HealthCheck)
)
FIGURES = st.text("0123456789dDx×+-−/(),. ½²†fmi∞", max_size=12)
WORDS = st.sampled_from(
    ["", "armor", "battery", "front 1", "Engines", "black", "pilot", "dart", "missile", "spinal"]
)
ATOMS = (
    st.booleans() | st.integers(-3, 50) | st.integers() | st.floats() | st.text(max_size=8) | FIGURES | WORDS
)
VALUES = ATOMS | st.lists(ATOMS, max_size=3) | st.dictionaries(WORDS, ATOMS, max_size=2)


def spoil(data, draw, values, keys=()):
    """A copy with one value, at any depth, replaced or added."""
    data = copy.deepcopy(data)
    places = [data]
    for place in places:
        inner = place.values() if isinstance(place, dict) else place
        places += [one for one in inner if isinstance(one, dict | list) and one]
    place = places[draw(st.integers(0, len(places) - 1))]
    slots = [*place, *keys] if isinstance(place, dict) else range(len(place))
    place[draw(st.sampled_from(slots))] = draw(values)
    return data


@FEW
@given(
    FIGURES
    | st.text(max_size=20)
    | st.from_regex(r"\d{1,4}d([-+]\d)?(x\d{1,4})?(\([\d./]{1,9}\))?", fullmatch=True)
)
def test_any_text_is_dice_that_read_back_the_same_or_a_value_error(text):
    try:
        dice = DamageDice.parse(text)
    except ValueError:
        return
    again = DamageDice.parse(str(dice))
    assert 1 <= dice.dice <= 1000
    assert again == dice._replace(divisor=pytest.approx(dice.divisor, abs=1e-6))


@FEW
@given(st.data())
def test_a_spoilt_design_gives_a_ship_or_a_fault(data):
    rules = data.draw(st.sampled_from(list(FORMATS)))
    designs = library(FORMATS[rules].library)
    design = ship_keys(designs[data.draw(st.sampled_from(list(designs)))])
    keys = [*keys_of(FORMATS[rules].entry), *(keys_of(SystemEntry) if "sm" in design else ())]
    with suppress(Fault):
        battle = built(rules, spoil(design, data.draw, VALUES, keys))
        # What is let in can be saved and loaded again.
        assert type(battle).model_validate_json(battle.model_dump_json()).ships.keys() == battle.ships.keys()


@FEW
@given(st.data())
def test_a_spoilt_scenario_gives_a_battle_or_a_fault(data):
    path = bundled_paths()[data.draw(st.sampled_from(["first-blood", "blockade", "deck-cycle", "aces-high"]))]
    with suppress(Fault, BadFile):
        spoilt = spoil(read_toml(path), data.draw, VALUES, ["options", "tables", "map", "universe"])
        assert build_scenario(spoilt, path).battle.sides


@FEW
@given(st.data())
def test_a_spoilt_sheet_gives_a_crew_member_or_a_bad_file(tmp_path, data):
    text = json.dumps(spoil(ACE, data.draw, VALUES | st.none(), ["children", "default", "replacements"]))
    cut = data.draw(st.none() | st.integers(0, len(text)))
    with suppress(BadFile):
        table = read_character(saved(tmp_path, text[:cut])).table()
        assert built(SS, {"crew": [table]}).ships["Ship"].pilot.name == table["name"]
