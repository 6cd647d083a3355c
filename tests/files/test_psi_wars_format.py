"""Psi-Wars ships as people copy them from a page, and when their figures are wrong."""

import pytest

from game.bundled import ASSETS
from game.files.checking import check_file
from game.files.designs import library
from game.files.reading import BadFile
from game.files.scenarios import build_scenario, read_scenario
from game.rules.psi_wars.ship import CLASSES, LuckyBreak

KESTREL = """\
rules = "psi-wars"
[[ships]]
name = "Kestrel"
count = 12
side = "Alliance"
at = [-8, 0]
class = "fighter"           # fighter, corvette, capital
hp = 105
dr = 15
screen = 200
move = 275
handling = 4
piloting = 14
gunner = 14
ace = false
weapons = [{ name = "Gatling", damage = "6dx5(5)", accuracy = 9, rof = 12, recoil = 2, range = "2700/8000", mount = "fixed" }]
"""  # noqa: E501


def built(**keys):
    return build_scenario({"rules": "psi-wars", "ships": [{"name": "Ship", **keys}]}).battle.ships["Ship"]


def gun(**keys):
    return built(weapons=keys).weapons[0]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "wing.toml"


def refusal(path, text):
    path.write_text(text, "utf-8")
    with pytest.raises(BadFile) as bad:
        check_file(path)
    return str(bad.value)


def test_a_squadron_has_the_figures_that_were_written(path):
    path.write_text(KESTREL, "utf-8")
    ships = read_scenario(path).battle.ships
    assert set(ships) == {f"Kestrel {n}" for n in range(1, 13)}
    ship = ships["Kestrel 7"]
    assert (ship.kind, ship.hp, ship.dr, ship.screen, ship.move, ship.handling) == (
        "fighter",
        105,
        15,
        200,
        275,
        4,
    )
    (pilot,), (weapon,) = ship.crew, ship.weapons
    assert [pilot.skill(name) for name in ("piloting", "gunner", "artillery")] == [14, 14, 14]
    assert not pilot.has("ace")
    assert (weapon.dice.mean, weapon.dice.divisor, weapon.accuracy, weapon.rof, weapon.recoil) == (
        105,
        5,
        9,
        12,
        2,
    )
    assert (weapon.half_range, weapon.max_range, weapon.mount, weapon.ammo) == (2700, 8000, "fixed", None)


@pytest.mark.parametrize(
    ("key", "written", "read"),
    [
        ("ht", "9f", 9),
        ("ht", " 12X ", 12),
        ("handling", "+4", 4),
        ("handling", "−2", -2),
        ("ecm", "–4", -4),
        ("ecm", 4, -4),
        ("hp", "9,000", 9000),
        ("screen", "15,000", 15000),
        ("dr", 0, 0),
        ("move", 0, 0),
        ("lucky_break", True, LuckyBreak()),
        ("lucky_break", {}, LuckyBreak()),
        ("lucky_break", False, None),
        ("lucky_break", {"bonus": "+2", "least": "−3"}, LuckyBreak(bonus=2, least=-3)),
    ],
)
def test_a_figure_may_be_copied_from_a_stat_block(key, written, read):
    assert getattr(built(**{key: written}), key) == read


@pytest.mark.parametrize(
    ("written", "read"), [("6D x 5", "6d×5"), ("6d×5 (5) burn", "6d×5(5) burn"), ("5d*200", "5d×200")]
)
def test_damage_may_be_spelt_in_many_ways(written, read):
    assert gun(damage=written).damage == read


@pytest.mark.parametrize(
    ("written", "yards"),
    [
        ("2,700/8,000", (2700, 8000)),
        ("2700 / 8000 yds.", (2700, 8000)),
        ("10/30 mi", (17_600, 52_800)),
        ("10 Mi./30 Miles", (17_600, 52_800)),
        ("900 yd/1.5 mi", (900, 2640)),
        (500, (500, 500)),
        (1_234_567.0, (1_234_567, 1_234_567)),
    ],
)
def test_a_range_is_read_in_yards_or_miles(written, yards):
    weapon = gun(range=written)
    assert (weapon.half_range, weapon.max_range) == yards


def test_what_is_left_out_follows_the_class_and_the_kind_of_weapon():
    weapons = [{"kind": "Missile", "range": "25 mi"}, {"kind": "torpedo"}]
    capital, fighter = built(weapons=weapons, **{"class": "Capital Ship"}), built(weapons=weapons)
    assert (capital.hp, capital.heavy_screen, fighter.hp, fighter.heavy_screen) == (7000, True, 100, False)
    assert [(w.mount, w.ammo, w.half_range) for w in capital.weapons] == [("turret", 6, 0), ("turret", 2, 0)]
    assert (fighter.weapons[0].mount, fighter.weapons[0].max_range) == ("fixed", 44_000)
    assert (len(fighter.crew), len(capital.crew)) == (1, 4)
    assert built(ace=True).pilot.has("ace")


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("hp = 105", "hp = 0", "hp: should be greater than or equal to 1"),
        ("hp = 105", "hp = true", "hp: needs a number"),
        ("hp = 105", 'ht = "9q"', "ht: should be a whole number"),
        ("dr = 15", 'dr = "15/10"', "dr: needs one number, not “15/10”"),
        ("screen = 200", "screen = -1", "screen: should be greater"),
        ("screen = 200", "screens = [200]", "Did you mean “screen”?"),
        ("move = 275", "move = 2.5", "move: should be a whole number"),
        ("handling = 4", "handling = 99", "handling: should be less"),
        ("ace = false", 'ace = "maybe"', "ace: needs true or false"),
        ("ace = false", "lucky_break = { least = 3 }", "lucky_break, least: should be less"),
        ('"fighter"', '"cutter"', "class: “cutter” is not one of fighter, corvette, capital"),
        ("6dx5(5)", "lots", "weapon “Gatling”, damage: “lots” is not dice"),
        ("6dx5(5)", "6dx5(0)", "damage: An armor divisor cannot be 0"),
        ("2700/8000", "8000/2700", "range: in “8000/2700” the 1/2D range comes first"),
        ("2700/8000", "2.700/8.000", "range: “2.700/8.000” is not a range"),
        ("2700/8000", "3/9 km", "range: “3/9 km” is not a range"),
        ("rof = 12", "rof = 0", "rof: should be greater"),
        ("accuracy = 9", "accuracy = -1", "accuracy: should be greater"),
        ('"fixed"', '"aft"', "mount: “aft” is not one of fixed, turret, rear"),
        ('"Gatling"', '"Engines"', "weapons: two locations would be called “Engines”"),
        ("ace = false", 'crew = { name = "Bo", stations = "engineer" }', "there is no station “engineer”"),
    ],
)
def test_a_bad_figure_is_told_its_file_ship_and_field(path, old, new, said):
    message = refusal(path, KESTREL.replace(old, new))
    assert message.startswith(f"{path}: ship “Kestrel”")
    assert said in message


def test_lucky_breaks_need_a_place_and_universes_are_refused(path):
    assert "lucky_break “Gap”, at: this is needed" in refusal(
        path, KESTREL + '[[lucky_breaks]]\nname = "Gap"'
    )
    assert "universe: only `socs`" in refusal(path, 'universe = "lensman"\n' + KESTREL)


def test_check_reads_a_design_by_its_own_rules(path):
    stock = ASSETS / "designs" / "psi-wars" / "bittern.toml"
    assert check_file(stock) == "the design “Bittern”"
    text = stock.read_text("utf-8")
    assert "ship “Bittern”, weapon “Torpedoes”, range:" in refusal(path, text.replace("10 mi", "far"))


def test_the_library_covers_every_class():
    designs = library("psi-wars")
    assert all({"rules", "name", "about", "class", "hull"} <= design.keys() for design in designs.values())
    assert {built(design=id).kind for id in designs} == set(CLASSES)


def test_the_two_seaters_robot_jams_while_its_pilot_flies():
    ship = built(design="jackdaw")
    assert (ship.at_station("ew").name, ship.pilot.name, ship.majors) == ("Robot", "Pilot", [])
