"""The players' window: what it shows, and what must never reach it."""

import hashlib
import math

import pygame
import pytest

from game.files.home import Preferences
from game.ui.tv.panels import header
from tests.ui.driver import Driver, duel, fighter

MARKER = "Zyzzyva"


def skirmish(*extra, **more):
    """Screened ships with heroes aboard, so that the fight lasts and the TV has much to show."""
    cutter = {"class": "cutter", "screens": ["great"]}
    scenario = duel(ships=[fighter("Wing", "Blue", [0, 2], **cutter), *extra], **more)
    scenario["ships"][0] |= {**cutter, "crew": [{"name": "Ines"}]}
    scenario["ships"][1] |= cutter
    return scenario


def lurker(side="Red"):
    """Hidden, unarmed and far off, where it would pull any camera that knew of it."""
    return {
        "name": f"{MARKER} ship",
        "side": side,
        "at": [14, -11],
        "hidden": True,
        "notes": f"{MARKER} notes",
    }


def tv_pixels(gm):
    return gm.app.remote.window.get_surface()


def digest(surface):
    return hashlib.sha1(surface.get_buffer().raw).hexdigest()


def open_tv(gm, size=(640, 360)):
    gm.type("t")
    gm.app.remote.window.size = size
    gm.frame()
    gm.frame()


def film(scenario, camera):
    gm = Driver((960, 540))
    gm.app.prefer(reduced_motion=False, tv_camera=camera)
    gm.begin(scenario)
    # The two runs must share a clock, however many frames the GM's own window took to settle.
    gm.now = 1000.0
    open_tv(gm)
    frames = []
    for keys in ("f", "2", "\r", "", "", "\t", "\r", "", "f", "\r", "", ""):
        gm.type(keys)
        for _ in range(7):
            gm.frame(0.2)
            frames.append(digest(tv_pixels(gm)))
    turn = gm.battle.turn
    gm.close()
    return frames, turn


@pytest.mark.parametrize("camera", ["follow", "mirror", "locked"])
def test_a_hidden_ship_changes_no_pixel(camera):
    """battle.hidden"""
    frames, turn = film(skirmish(), camera)
    assert turn > 1 and len(set(frames)) > len(frames) / 2
    for side in ("Red", f"{MARKER} side"):
        assert film(skirmish(lurker(side)), camera)[0] == frames


def test_a_ship_in_sight_does_change_them():
    assert film(skirmish({**lurker(), "hidden": False}), "locked")[0] != film(skirmish(), "locked")[0]


def tv_words(gm, words):
    """What the TV sets when it draws everything afresh."""
    words.clear()
    view = gm.app.remote.view
    view.refresh()
    view.draw(tv_pixels(gm), gm.now)
    return list(words)


def test_no_secret_reaches_any_text(gm, words):
    scenario = skirmish(lurker(), notes=f"{MARKER} plot", red={"seat": "gm", "dice": "real"})
    scenario["ships"][1]["notes"] = f"{MARKER} weakness"
    gm.begin(scenario)
    open_tv(gm)
    gm.click_ship("Ace", button=3)
    gm.click("Modifier")
    gm.type(f"2\t{MARKER} fudge\r")
    on_tv, on_desk = [], []
    while gm.battle.turn < 3:
        gm.table.play.select(f"{MARKER} ship")
        words.clear()
        gm.desk.refresh()
        gm.settle()
        on_desk += words
        on_tv += tv_words(gm, words)
        gm.type("A" if gm.session.waiting.asks else "\r")
        gm.settle()
    assert any(MARKER in line for line, _ in on_desk)
    assert any("fires at" in line or "dodges" in line for line, _ in on_tv)
    assert not [line for line, _ in on_tv if MARKER.casefold() in line.casefold()]


def test_withheld_figures_stay_off_it(gm, words):
    scenario = duel()
    scenario["ships"][0] |= {"class": "line", "screens": ["heavy"]}
    scenario["ships"][1] |= {"gunner": 37, "withheld": True}
    gm.begin(scenario)
    open_tv(gm)
    gm.type("2\r")
    gm.settle()
    assert any("against 36" in line for line in gm.log())
    lines = [line for line, _ in tv_words(gm, words)]
    assert any("Bandit fires at Ace" in line for line in lines)
    assert not any("36" in line or "37" in line for line in lines)


def test_players_read_their_choices_and_their_rolls_from_it(gm, words):
    gm.begin(duel(blue={"dice": "real"}))
    open_tv(gm, (1920, 1080))
    seen = tv_words(gm, words)
    # Gunner 16 at a snap shot: 135 ways in 216.
    assert {"1", "Fire at Bandit", "62%", "2", "Hold fire"} <= {line for line, _ in seen}
    gm.type("\r")
    gm.settle()
    seen += tv_words(gm, words)
    assert "11 or less" in [line for line, _ in seen]
    gm.type("15\r")
    gm.settle()
    seen += tv_words(gm, words)
    assert min(px for _, px in seen) >= 1080 / 45


def test_rivals_sealed_maneuvers_stay_off_it(gm):
    scenario = duel(red={"seat": "player"})
    scenario["ships"][1]["at"] = [9, 0]
    gm.begin(scenario)
    gm.type("\r")
    open_tv(gm)
    gm.settle()
    before = digest(tv_pixels(gm))
    gm.click("Go totally defensive")
    gm.drag("Bandit", (8, 2))
    gm.settle()
    assert gm.battle.orders["Bandit"].to == (8, 2)
    assert digest(tv_pixels(gm)) == before


def test_a_players_drag_shows_as_it_is_made_but_the_gms_placing_only_when_done(gm):
    scenario = duel()
    scenario["ships"][1]["at"] = [9, 0]
    gm.begin(scenario)
    open_tv(gm)
    still = digest(tv_pixels(gm))
    gm.drag("Bandit", (7, 2), drop=False)
    gm.frame()
    assert digest(tv_pixels(gm)) == still
    gm.type("\x1b")
    gm.button(pygame.MOUSEBUTTONUP, (0, 0))
    gm.drag("Ace", (1, -2), drop=False)
    gm.frame()
    assert digest(tv_pixels(gm)) != still


def test_a_click_on_it_presses_nothing_of_the_gms(gm):
    gm.begin(duel())
    open_tv(gm, (1366, 768))
    before = gm.battle
    for name in ("Commit orders", "Hold fire", "Menu"):
        gm.click_at(gm.controls()[name].rect.center, window=gm.app.remote.window)
    assert gm.battle is before and not gm.desk.dialogs


def test_closing_it_loses_nothing(gm):
    gm.begin(duel())
    open_tv(gm)
    gm.post(pygame.WINDOWCLOSE, gm.app.remote.window)
    gm.frame()
    assert gm.app.running and gm.app.remote.window is None
    gm.click("Hold fire")
    assert gm.battle.orders["Ace"].shots == {}


def test_holding_it_keeps_the_result_back_and_the_curtain_hides_everything(gm, words):
    gm.begin(duel())
    open_tv(gm)
    gm.type("h\r")
    gm.settle()
    assert any("fires at" in line for line in gm.log())
    assert not any("fires at" in event.text for event in gm.app.remote.show.log)
    gm.type("b")
    assert not any("Ace" in line for line, _ in tv_words(gm, words))
    gm.type("bh")
    for _ in range(8):
        gm.frame(1)
    assert any("fires at" in event.text for event in gm.app.remote.show.log)


def test_preparing_is_never_shown(gm, words):
    gm.begin(duel())
    open_tv(gm)
    gm.click("Menu")
    gm.click("Title screen")
    gm.click("Quick battle")
    assert [line for line, _ in tv_words(gm, words) if len(line) > 1] == ["Stand by"]


@pytest.mark.parametrize(("native", "canvas"), [("Yes", 2160), ("No", 1080)])
def test_a_flat_43_inch_tv_has_true_inch_hexes_and_remembers_it(gm, native, canvas):
    gm.begin(duel())
    gm.click("TV")
    gm.click("Display, true inches")
    gm.fill("Diagonal in inches, if flat; else 0", "43")
    gm.click(f"Draw above 1080p {native}")
    gm.click("Apply")
    open_tv(gm, (3840, 2160))
    gm.post(pygame.MOUSEWHEEL, gm.app.remote.window, y=3, precise_y=3)
    gm.frame()
    camera = gm.app.remote.show.camera
    assert camera.size[1] == canvas
    assert camera.zoom * 2160 / canvas == pytest.approx(102.5, abs=0.05)
    assert (Preferences.load().tv_diagonal, Preferences.load().tv_camera) == (43, "locked")


@pytest.mark.parametrize(
    ("facing", "edge"), [("bottom", "top"), ("top", "bottom"), ("left", "right"), ("right", "left")]
)
def test_panels_face_any_side_and_keep_inside_the_margin(gm, facing, edge):
    gm.begin(skirmish())
    gm.app.prefer(tv_facing=facing, tv_margin=5)
    open_tv(gm, (1280, 720))
    gm.type("\r")
    gm.settle()
    safe = pygame.Rect(64, 36, 1152, 648)
    rects = [rect for _, rect in gm.app.remote.view._panels]
    assert len(rects) >= 3 and all(safe.inflate(2, 2).contains(rect) for rect in rects)
    assert not any(a.inflate(-2, -2).colliderect(b) for a in rects for b in rects if a is not b)
    # The heading is at the far side from whoever reads it.
    assert math.isclose(getattr(rects[0], edge), getattr(safe, edge), abs_tol=1)


def test_with_one_screen_its_view_takes_over_the_window_and_play_goes_on(gm, words):
    gm.begin(skirmish(lurker()))
    commit = gm.controls()["Commit orders"].rect.center
    gm.type("T")
    words.clear()
    before = gm.battle
    gm.click_at(commit)
    assert gm.battle is before
    gm.type("e\r")
    gm.settle()
    assert gm.battle.phase == "maneuver" and not gm.desk.dialogs
    assert words and not any(MARKER in line for line, _ in words)
    gm.table.play.select(f"{MARKER} ship")
    gm.type("\x1b")
    assert any(MARKER in line for line, _ in words)


def test_the_tv_names_every_hero_and_folds_a_large_squadron(gm, words):
    heroes = [
        fighter(name, "Blue", [0, row], crew=[{"name": f"{name}’s pilot"}]) for row, name in enumerate("WXYZ")
    ]
    far = fighter("Ember", "Blue", [-400, 0], count=30)
    gm.begin({**duel(), "ships": [*heroes, far, fighter("Bandit", "Red", [3, 0])]})
    gm.type("t")
    words.clear()
    header(gm.app.remote.view.kit, gm.session.referee.rules, gm.battle, None, "Blue")
    assert {"W", "X", "Y", "Z", "Ember", "30 flying"} <= {line for line, _ in words}
