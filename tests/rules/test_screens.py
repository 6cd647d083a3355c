"""Both screen tables, cell by cell, and layers, burnout and cooling."""

import pytest

from tests.tables import SUCCESS, Play, blue, red, shots

STRENGTHS = ("light", "heavy", "great", "stark")
POWERS = ("none", "cosmetic", "light", "heavy", "great", "stark")

MACRO = """
    none      Radiate     Radiate     Radiate   Radiate
    cosmetic  0           Radiate     Radiate   Radiate
    light     +1          0           Radiate   Radiate
    heavy     +3/light    +1          0         Radiate
    great     Down/heavy  +3/heavy    +1        0
    stark     Down/great  Down/great  +3/great  +1
"""
NEEDLE_COLUMNS = """
    cosmetic  -      -      -      -      light  heavy
    light     -      -      -      light  heavy  great
    heavy     -      -      light  heavy  great  stark
    great     -      light  heavy  great  stark  -
    stark     light  heavy  great  stark  -      -
"""
NEEDLE_THROUGH = """
    none    stark  heavy  cosmetic  none      none      none
    red     stark  great  light     none      none      none
    orange  stark  stark  heavy     cosmetic  none      none
    yellow  stark  stark  great     light     none      none
    green   stark  stark  stark     heavy     cosmetic  none
    blue    stark  stark  stark     great     light     none
    indigo  stark  stark  stark     stark     heavy     cosmetic
    violet  stark  stark  stark     stark     great     light
"""


def rows(table):
    return {name: cells for name, *cells in map(str.split, table.strip().splitlines())}


def barrage(guns, screens, levels=(), **keys):
    """Every gun hits. One written like "heavy needle" is a needle."""
    weapons = [
        {"name": f"G{n}", "firepower": gun.split()[0], "beam": "needle" if "needle" in gun else "macro"}
        for n, gun in enumerate(guns)
    ]
    play = Play(blue(weapons=weapons), red(kind="line", screens=list(screens)), red("Far", (30, 0)), **keys)
    if levels:
        play.edit("Bandit", **{f"screens.{n}.level": level for n, level in enumerate(levels)})
    play.fire(Ace=shots("Bandit", *(weapon["name"] for weapon in weapons)))
    while play.asks:
        play.session.answer({ask.id: SUCCESS for ask in play.asks})
    return play


def passed(play):
    return [event.facts["through"] for event in play.events if event.type == "screen"]


def levels(play):
    return [screen.level for screen in play["Bandit"].screens]


@pytest.mark.parametrize("universe", ["lensman", "plain"])
@pytest.mark.parametrize("column", range(4), ids=STRENGTHS)
@pytest.mark.parametrize("power", POWERS)
def test_every_cell_of_the_macro_beam_table(power, column, universe):
    """socs.macro-beam, from an orange screen to the end of the turn."""
    gain, _, through = rows(MACRO)[power][column].partition("/")
    if power == "none":
        play = Play(blue(gun="cosmetic"), red(screens=[STRENGTHS[column]]), universe=universe)
        play.edit("Bandit", screens__0__level=2).fire(Ace=shots("Bandit"))
        while play.asks:
            play.session.answer({ask.id: 6 for ask in play.asks})
    else:
        play = barrage([power], [STRENGTHS[column]], [2], universe=universe)
    (event,) = [event for event in play.events if event.type == "screen"]
    assert event.rule == ("socs.burnout" if gain == "Down" else "socs.macro-beam")
    assert event.facts == {
        "beam": "macro",
        "firepower": power,
        "defense": STRENGTHS[column],
        "through": through or "none",
        "level": 2,
        "burnout": gain == "Down",
    }
    assert levels(play.maneuver()) == [1 if gain == "Radiate" else 8 if gain == "Down" else 2 + int(gain)]


@pytest.mark.parametrize("strength", STRENGTHS)
@pytest.mark.parametrize(("level", "color"), list(enumerate(rows(NEEDLE_THROUGH))))
def test_every_cell_of_the_needle_beam_table(level, color, strength):
    """socs.needle-beam"""
    needles = rows(NEEDLE_COLUMNS)
    play = barrage([f"{power} needle" for power in needles], [strength], [level], universe="lensman")
    column = rows(NEEDLE_THROUGH)[color]
    assert passed(play) == [
        column[row.index(strength)] if strength in row else "none" for row in needles.values()
    ]
    assert len(play.told("socs.needle-beam")) == 5
    assert (levels(play), play.battle.spectrum[level].name) == ([level], color)


def test_a_needle_reads_the_level_as_the_phase_began():
    """socs.needle-beam"""
    play = barrage(["heavy", "light needle"], ["light"], [1])
    assert (passed(play), levels(play)) == (["light", "none"], [4])


def test_a_needle_does_not_stop_a_screen_radiating():
    """socs.needle-beam"""
    assert levels(barrage(["light needle"], ["heavy"], [3]).maneuver()) == [2]


@pytest.mark.parametrize(("options", "through"), [({}, "stark"), ({"cap_needles": True}, "light")])
def test_a_needle_can_leave_a_hot_screen_stronger_unless_capped(options, through):
    """socs.needle-beam"""
    assert passed(barrage(["light needle"], ["light"], [7], options=options)) == [through]


def test_what_passes_one_screen_meets_the_next():
    """socs.layered-screens"""
    play = barrage(["stark"], ["light", "heavy", "great"])
    assert (passed(play), levels(play)) == (["great", "heavy", "none"], [8, 3, 0])
    assert play.told("socs.layered-screens")
    assert not play["Bandit"].damage


def test_a_black_screen_passes_hits_unchanged_and_stays_black():
    """socs.layered-screens, socs.coruscation"""
    play = barrage(["heavy"], ["light", "heavy"], [8, 0]).maneuver()
    assert levels(play) == [8, 1]
    assert levels(play.maneuver()) == [8, 0]


def test_a_turns_levels_add_up_before_burnout_is_decided():
    """socs.layered-screens, socs.burnout"""
    assert passed(barrage(["heavy"] * 2, ["heavy"], [5])) == ["none"] * 2
    play = barrage(["heavy", "heavy", "heavy", "light", "great needle"], ["heavy"], [5])
    assert (passed(play), levels(play)) == (["light", "light", "light", "cosmetic", "heavy"], [8])
    assert len(play.told("socs.burnout")) == 5


def test_burnout_replaces_the_tables_result():
    """socs.burnout"""
    assert passed(barrage(["great"], ["heavy"], [5])) == ["heavy"]
    assert passed(barrage(["stark"], ["stark"], [7])) == ["great"]


def test_a_screen_cools_a_level_a_turn_unless_one_result_is_not_radiate():
    """socs.coruscation"""
    play = barrage(["cosmetic", "light"], ["heavy"], [2]).maneuver()
    assert [levels(play), *(levels(play.maneuver()) for _ in range(3))] == [[2], [1], [0], [0]]
    assert len(play.told("socs.coruscation")) == 2
