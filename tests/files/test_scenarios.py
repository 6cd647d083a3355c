"""Reading scenarios, designs and universes: as people type them, and when they are wrong."""

import copy
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.bots import referee_for
from game.bundled import ASSETS
from game.files.checking import check_file
from game.files.entries import (
    GoalEntry,
    ScenarioEntry,
)
from game.files.formats.socs import SocsEntry, WeaponEntry
from game.files.reading import LARGEST_FILE, BadFile, Fault, keys_of
from game.files.scenarios import build_scenario, bundled_paths, locate, read_scenario
from game.files.universes import read_universe

DUEL = """\
name = "Duel"
[[ships]]
name = "Resolute"
side = "Patrol"
at = [-2, 0]
class = "line"
mr = 1
screens = [10, 30]
weapons = [{ name = "Primary", firepower = 1200, accuracy = -1 }]
[[ships]]
name = "Raider"
design = "hornet"
side = "Pirates"
"""
FUZZ = settings(max_examples=250, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))


@pytest.fixture
def write(tmp_path):
    def write(text, name="battle.toml"):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return path

    return write


def refusal(path):
    with pytest.raises(BadFile) as caught:
        check_file(path)
    message = str(caught.value)
    assert str(path) in message
    assert "\n" not in message
    return message


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("\n", "\r\n"),
        ('name = "Duel"', '\ufeffname = "Duel"'),
        ('class = "line"', 'Class = " Ship of the Line "'),
        ('"line"', '"ｌｉｎｅ"'),
        ("1200", '"1,200"'),
        ("1200", '"Heavy"'),
        ("accuracy = -1", 'accuracy = "−1"'),
        ("mr = 1", 'MR = "+1"'),
        ("[-2, 0]", '["-2", 0.0]'),
        ('"hornet"', '"Hornet"'),
        ("[[ships]]", "[[Ships]]"),
        ('"Resolute"', '" Resolute\u00a0"'),
    ],
)
def test_a_file_as_people_type_it_gives_the_same_battle(write, old, new):
    assert old in DUEL
    assert read_scenario(write(DUEL.replace(old, new))) == read_scenario(write(DUEL))


def test_a_name_keeps_its_joiners_and_loses_its_control_codes(write):
    battle = read_scenario(write(DUEL.replace("Raider", "Zoë 👩\u200d🔬\\u001b[2J"))).battle
    assert "Zoë 👩\u200d🔬 [2J" in battle.ships


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("mr = 1", "pilotng = 14", ["ship “Resolute”", "“pilotng”", "Did you mean “piloting”?"]),
        ("mr = 1", 'mr = "lots"', ["ship “Resolute”, mr", "whole number"]),
        ("mr = 1", "mr = true", ["ship “Resolute”, mr", "needs a number"]),
        ("mr = 1", "gunner = 99", ["ship “Resolute”, gunner", "40"]),
        ("mr = 1", "mr = 1\nMR = 2", ["ship “Resolute”", "“mr” is given twice"]),
        ("mr = 1", 'hull = "paladdin"', ["ship “Resolute”, hull", "“paladin”"]),
        ("mr = 1", 'hidden = "maybe"', ["ship “Resolute”, hidden", "true or false"]),
        ("mr = 1", 'crew = [{name = "Al", stations = "Primry"}]', ["Resolute", "crew “Al”", "“Primary”"]),
        ('"line"', '"frigate"', ["ship “Resolute”, class", "fighter, cutter, line"]),
        ("1200", '"1.200,5"', ["ship “Resolute”, weapon “Primary”, firepower", "light, heavy"]),
        ("1200", "nan", ["ship “Resolute”, weapon “Primary”, firepower"]),
        ("[10, 30]", "[30, 10]", ["ship “Resolute”, screens", "weakest to strongest"]),
        ("[10, 30]", str([10] * 9), ["ship “Resolute”, screens", "at most 8"]),
        ("[-2, 0]", "[1]", ["ship “Resolute”, at", "two numbers"]),
        ("[-2, 0]", "[0.5, 0]", ["ship “Resolute”, at", "Round them"]),
        ('"hornet"', '"hornit"', ["ship “Raider”, design", "“hornet”"]),
        ('"Raider"', '"Resolute"', ["two ships are called “Resolute”", "Rename"]),
        ('name = "Duel"', 'rules = "chess"', ["rules", "socs, psi-wars"]),
        ('name = "Duel"', 'universe = "lensmen"', ["universe", "“lensman”"]),
        ('name = "Duel"', 'party = "Patrl"', ["party", "“Patrol”"]),
        ('name = "Duel"', "options = {plot_armour = false}", ["options", "“plot_armor”"]),
        ('name = "Duel"', 'goals = [{side = "Patrol", kind = "reach"}]', ["goal 1", "needs `at`"]),
        ('name = "Duel"', 'goals = [{side="Patrol", kind="destroy", ships="Rader"}]', ["goal 1", "“Raider”"]),
        ('name = "Duel"', "fields = [{radius = 2}]", ["field 1", "`at` or `spots`"]),
        ('"Patrol"', "“Patrol”", ["line 4", "straight quotes"]),
        ('"Patrol"', "Patrol", ["line 4", "Put text in quotes"]),
        ("mr = 1", "mr =\u00a01", ["line 7", "no-break space"]),
        ("mr = 1", "mr = −1", ["line 7", "hyphen"]),
        ("mr = 1", "hidden = True", ["line 7", "small letters"]),
        ("1200", "1,200", ["line 9", "without commas"]),
        ('name = "Duel"', "```toml", ["line 1", "Delete the ```"]),
        ("mr = 1", "mr = " + "[" * 5000, ["nest too deep"]),
        ("mr = 1", "count = 2000", ["ship “Raider”, count", "2,000"]),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_scenario_is_told_where_and_what_to_do(write, old, new, said):
    message = refusal(write(DUEL.replace(old, new)))
    assert [words for words in said if words not in message] == [], message


def test_text_in_another_encoding_is_told_to_use_utf8(write):
    assert "UTF-8" in refusal(write(DUEL.encode("utf-16")))


def test_a_misspelt_key_does_not_make_a_design_or_a_universe_something_else(write):
    assert "“piloting”" in refusal(write('name = "Gig"\nmr = 1\npilotng = 3'))
    assert "“tractor_locks”" in refusal(write('based_on = "plain"\ntractor_lock = true'))
    assert check_file(write('name = "Gig"\nmr = 1')) == "the design “Gig”"


def test_a_file_over_the_limit_is_refused_unparsed(write):
    path = write("")
    with path.open("wb") as file:
        file.truncate(LARGEST_FILE + 1)
    assert "50 MB" in refusal(path)


def test_2000_ships_each_get_a_spot_and_one_more_is_refused_before_any_is_read():
    ships = [{"design": "dart", "side": f"Side {number % 2}"} for number in range(2000)]
    assert len({ship.at for ship in build_scenario({"ships": ships}).battle.ships.values()}) == 2000
    with pytest.raises(Fault, match="over 2,000 ships"):
        build_scenario({"ships": [{"design": "no such"}, *ships]})
    with pytest.raises(Fault, match="over 100"):
        build_scenario({"ships": [{"name": f"Loner {number}"} for number in range(101)]})


@pytest.mark.parametrize("key", ["design", "universe"])
@pytest.mark.parametrize("route", ["../secret.toml", "..\\secret.toml", "link.toml", "absolute"])
def test_a_scenario_reads_nothing_outside_its_folder(write, key, route):
    secret = write('name = "Secret"', "secret.toml")
    line = f"{key} = '{secret if route == 'absolute' else route}'"
    path = write(DUEL.replace('design = "hornet"' if key == "design" else 'name = "Duel"', line), "in/a.toml")
    (path.parent / "link.toml").symlink_to(secret)
    assert "outside the folder" in refusal(path)


@pytest.mark.parametrize("name", ["loop.toml", "x" * 300 + ".toml"], ids=["loop", "long"])
def test_a_name_that_the_system_rejects_is_just_a_missing_file(write, name):
    path = write(DUEL.replace("hornet", name))
    (path.parent / "loop.toml").symlink_to("loop.toml")
    assert "there is no file" in refusal(path)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"+3/light", "+1", "0", "radiate"', '"+3/light"', "macro, row heavy: needs 4 entries, not 1"),
        ("down/heavy", "down/hevy", "macro, row great: “down/hevy”"),
        ("up_to = 1500", "up_to = 5", "each up_to must be higher"),
        ('"#ff3b30"', '"reddish"', "level “red”, color"),
    ],
)
def test_a_broken_universe_is_told_its_row(write, old, new, said):
    text = (ASSETS / "universes" / "lensman.toml").read_text("utf-8")
    assert said in refusal(write(text.replace(old, new)))


def test_a_side_that_picks_a_stock_color_does_not_share_it():
    ships = [{"side": "Us"}, {"side": "Them"}]
    sides = build_scenario({"ships": ships, "sides": [{"name": "Us", "color": "red"}]}).battle.sides
    assert sides["Us"].color != sides["Them"].color


def _ships(*sides, hidden=False):
    return st.fixed_dictionaries(
        {"design": st.sampled_from(["dart", "paladin"]), "side": st.sampled_from(sides)},
        optional={
            "count": st.integers(1, 3),
            "at": st.sampled_from([[0, 0], [1, 0], [-6, 0]]),
            "mr": st.integers(0, 1),
        },
    ).map(lambda table: {**table, "hidden": hidden})


@settings(FUZZ, max_examples=100)
@given(
    st.lists(_ships("Blue", "Red", "red", "Green"), max_size=5),
    st.lists(_ships("Red", "RED", "Ambush", "Blue", hidden=True), max_size=3),
    st.data(),
)
def test_listing_order_and_hidden_ships_shift_no_name_place_facing_or_color(ships, hidden, data):
    ships = [{"design": "dart", "side": "Blue"}, *ships]
    plain = build_scenario({"party": "Blue", "ships": ships}).battle
    mixed = build_scenario({"party": "Blue", "ships": data.draw(st.permutations(ships + hidden))}).battle
    assert {id: ship for id, ship in mixed.ships.items() if not ship.hidden} == plain.ships
    assert {name: mixed.sides[name] for name in plain.sides} == plain.sides


def test_a_hidden_ship_with_no_name_or_side_renumbers_nobody():
    plain = build_scenario({"ships": [{}, {}]}).battle
    mixed = build_scenario({"ships": [{"hidden": True}, {}, {}]}).battle
    assert {id: ship for id, ship in mixed.ships.items() if not ship.hidden} == plain.ships


_WORDS = ["", "none", "line", "planet", "Ship", "pilot", "Engines", "Magpie", "free", "x.toml", "1,000", "−1"]
_VALUES = st.recursive(
    st.sampled_from([*_WORDS, 0, -1, 0.5, 50, 10**30, 10**400, 1e308, True, [0, 0]])
    | st.text(max_size=5)
    | st.floats()
    | st.integers(-3, 60)
    | st.dates(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "at", "x"]), inner),
    max_leaves=3,
)
_SPARE_KEYS = [*keys_of(SocsEntry), *keys_of(WeaponEntry), *keys_of(ScenarioEntry), *keys_of(GoalEntry)]


def _containers(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _containers(inner)


def _spoiled(data, original):
    """A file's contents with one value changed, added or deleted."""
    spoiled = copy.deepcopy(original)
    holder = data.draw(st.sampled_from([one for one in _containers(spoiled) if one]))
    key = data.draw(st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder))))
    match data.draw(st.sampled_from(["change", "change", "add", "delete"])):
        case "delete":
            del holder[key]
        case "add" if isinstance(holder, dict):
            holder[data.draw(st.sampled_from(_SPARE_KEYS))] = data.draw(_VALUES)
        case _:
            holder[key] = data.draw(_VALUES)
    return spoiled


_ORIGINALS = {id: tomllib.loads(path.read_text("utf-8")) for id, path in bundled_paths().items()}


@FUZZ
@given(st.sampled_from(sorted(_ORIGINALS)), st.data())
def test_a_spoiled_scenario_is_refused_in_one_line_or_else_plays_and_saves(id, data):
    try:
        battle = build_scenario(_spoiled(data, _ORIGINALS[id]), locate(id)).battle
    except Fault as fault:
        assert str(fault).splitlines() == [str(fault)]
    else:
        progress = referee_for(battle, attended=False).advance(battle, lambda battle: battle.turn < 3)
        assert not progress.waiting.fault
        assert type(battle).model_validate_json(progress.battle.model_dump_json()) == progress.battle


@FUZZ
@given(st.data())
def test_a_spoiled_universe_is_refused_or_else_has_an_answer_for_every_hit(write, data):
    text = (ASSETS / "universes" / "lensman.toml").read_text("utf-8")
    start = data.draw(st.integers(0, len(text)))
    typed = data.draw(st.text('"[]=,.-+/01a \n', max_size=3))
    path = write(text[:start] + typed + text[start + data.draw(st.integers(0, 9)) :])
    try:
        universe = read_universe(path)
    except BadFile as error:
        assert str(error).startswith(str(path))
    else:
        rungs = range(len(universe.firepower))
        for rung, screen in ((rung, screen.name) for rung in rungs for screen in universe.defenses):
            assert universe.macro_result(rung, screen).through in rungs
            assert all(universe.needle_result(rung, screen, n) in rungs for n in range(universe.black))
