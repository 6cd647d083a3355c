"""Bands, and a universe of the GM's own."""

import pytest

from game.files.reading import Fault
from tests.tables import CRITICAL, Play, blue, red, scenario, shots

OWN = """
name = "Two Tone"
firepower = [
  { name = "none" }, { name = "zap", up_to = 9, damage = "light" }, { name = "boom", damage = "great" },
]
defenses = [{ name = "thin" }]
levels = [
  { name = "cold", color = "blue" }, { name = "warm", color = "red" }, { name = "gone", color = "black" },
]
[macro]
none = ["radiate"]
zap = ["+1"]
boom = ["0/zap"]
[needle_through]
cold = []
warm = []
"""


def test_lensman_firepower_and_screens_fall_into_their_bands():
    """socs.lensman-bands"""
    guns = [{"firepower": power} for power in (1, 500, 501, 1500, 1501, 5000, 5001)]
    ace = scenario(blue(weapons=guns, screens=[1, 10, 11, 30, 31, 100, 101]), universe="lensman").ships["Ace"]
    bands = ["light", "light", "heavy", "heavy", "great", "great", "stark"]
    assert [weapon.firepower for weapon in ace.weapons] == bands
    assert [screen.strength for screen in ace.screens] == bands


def test_every_lensman_weapon_is_short_range():
    """socs.lensman-bands"""
    ships = blue(weapons=[{"name": "Gun", "range": "long"}]), red(at=(5, 0)), red("Near")
    assert "Out of range" in Play(*ships, universe="lensman").problem("Ace", shots("Bandit"))
    assert Play(*ships).problem("Ace", shots("Bandit")) is None


def test_the_plain_universe_adds_a_cosmetic_band():
    """socs.universe"""
    ace = scenario(blue(weapons=[{"firepower": power} for power in (20, 21, "stark")])).ships["Ace"]
    assert [weapon.firepower for weapon in ace.weapons] == ["cosmetic", "light", "stark"]


def test_the_weakest_screen_goes_outermost():
    """socs.layered-screens"""
    with pytest.raises(Fault, match="weakest"):
        scenario(blue(screens=[30, 10]))


def test_a_gm_can_write_a_universe_with_other_rows_and_columns(tmp_path):
    """socs.universe"""
    (tmp_path / "own.toml").write_text(OWN)
    play = Play(
        blue(gun=5),
        red(kind="line", gun="zap", screens=["thin"]),
        universe="own.toml",
        path=tmp_path / "s.toml",
    )
    assert play.strike().told("socs.coruscation")[0].text.endswith("warm.")
    assert play.maneuver().strike().told("socs.layered-screens")[0].text.endswith("gone!")
    assert not play["Bandit"].damage
    play.maneuver().fire(Ace=shots("Bandit")).roll(Ace=CRITICAL)
    assert play["Bandit"].condition == "destroyed"
