"""The replay, on both windows."""

import webbrowser

import pygame
import pytest

from game.cli.running import run_battle
from game.engine import edits
from game.files.scenarios import locate
from game.rules.common import story
from tests.ui.driver import Driver, fighter
from tests.ui.test_layout import faults
from tests.ui.test_tv import MARKER, digest, lurker, open_tv, skirmish, tv_pixels, tv_words


def fight(gm, turns):
    last = gm.battle.turn + turns
    while gm.battle.turn < last:
        gm.type("\r")
        gm.settle()


def shown(gm):
    return gm.table.show.stage.battle


def scrub(gm, share):
    track = gm.table._track
    gm.drag_pixels(track.center, (track.left + track.width * share, track.centery + 5))


def watch(gm):
    gm.click("Play")
    for _ in range(400):
        gm.frame(1)
        if "Play" in gm.controls() and not gm.table.show.stage.busy:
            return
    raise AssertionError("it never ended")


@pytest.fixture
def ended(gm, tmp_path):
    run_battle(locate("first-blood"), 2, None, tmp_path / "a.coruscate", as_json=False)
    gm.app.open(tmp_path / "a.coruscate")
    gm.settle()
    return tmp_path / "a.coruscate"


def test_it_plays_a_reopened_save_to_its_end_and_changes_nothing(gm, ended, monkeypatch):
    table, log, size = gm.table, gm.log(), ended.stat().st_mtime_ns
    heard = []
    monkeypatch.setattr(gm.app.speaker, "play", heard.extend)
    monkeypatch.setattr(gm.session.referee, "advance", None)
    gm.click("Watch the replay")
    assert shown(gm).turn == 1 and not gm.log()
    watch(gm)
    assert gm.log() == log and shown(gm).verdict and {"beam", "banner"} <= {e.cue.show for e in heard}
    gm.type("\x1b")
    assert gm.table is table and ended.stat().st_mtime_ns == size


def test_stepping_and_scrubbing(gm, ended):
    last = gm.battle.turn
    gm.click("Replay")
    gm.click("Turn ››")
    gm.click("Turn ››")
    assert shown(gm).turn == 3 and gm.log()[-1] == "Turn 3"
    logs = []
    for _ in range(6):
        logs.append(gm.log())
        gm.click("Beat ›")
        gm.table.skip()
    assert shown(gm).turn == 4
    for log in reversed(logs):
        gm.key(pygame.K_LEFT)
        assert gm.log() == log
    gm.click("‹‹ Turn")
    assert shown(gm).turn == 2
    for share, turn in ((1.2, last), (0, 1), (4.5 / last, 5)):
        scrub(gm, share)
        assert shown(gm).turn == turn


def test_a_kills_mark_plays_that_kill(gm):
    gm.begin(skirmish(fighter("Doomed", "Red", [30, 0])))
    fight(gm, 1)
    gm.table.edit(story.play_explosion.later("Doomed", True))
    fight(gm, 2)
    gm.type("i")
    gm.click("Start")
    gm.click("kill Doomed")
    assert shown(gm).turn == 2
    for _ in range(8):
        gm.frame(1)
    assert "Doomed blows up." in gm.log()


def test_resuming_says_what_it_will_do_and_keeps_a_copy(gm):
    gm.begin(skirmish())
    fight(gm, 1)
    then = gm.battle
    fight(gm, 2)
    now, path = gm.battle, gm.table.save_path
    gm.type("i")
    gm.click("‹‹ Turn")
    gm.click("Resume from here…")
    assert f"{path.stem} before undo" in gm.desk.top.text and gm.battle is now
    gm.click("Resume")
    assert gm.battle == then and "Commit orders" in gm.controls() and shown(gm).turn == 2
    fight(gm, 1)
    assert shown(gm).turn == 3 and path.with_stem(f"{path.stem} before undo").exists()


def test_nothing_in_it_can_change_the_battle(gm):
    gm.begin(skirmish())
    fight(gm, 1)
    battle = gm.battle
    gm.type("i")
    gm.click("End")
    gm.type("\r1eds")
    gm.control("z")
    gm.key(pygame.K_DELETE)
    gm.drag("Ace", (5, 5))
    gm.click_ship("Ace", 3)
    rolls = [spot for spot in gm.desk.spots if "against" in spot.name]
    assert gm.battle is battle and not gm.desk.dialogs and rolls and not any(spot.action for spot in rolls)


def film(*hidden):
    gm = Driver((960, 540))
    gm.begin(skirmish(*hidden))
    fight(gm, 1)
    for ship in hidden:
        gm.table.edit(edits.place.later({ship["name"]: (20, 20)}))
        gm.table.edit(story.play_explosion.later(ship["name"], True))
    fight(gm, 1)
    gm.app.prefer(reduced_motion=False)
    gm.now = 1000.0
    open_tv(gm)
    gm.type("i")
    gm.key(pygame.K_HOME)
    gm.type(" ")
    frames = []
    for _ in range(50):
        gm.frame(0.3)
        frames.append(digest(tv_pixels(gm)))
    turn, kills = shown(gm).turn, [name for name in gm.controls() if name.startswith("kill")]
    gm.close()
    return frames, turn, kills


def test_a_hidden_ships_life_and_death_change_no_pixel_of_the_tv():
    """battle.hidden"""
    frames, turn, _ = film()
    assert turn == 3 and len(set(frames)) > 25
    assert film(lurker()) == (frames, turn, [f"kill {MARKER} ship"])


def test_a_ship_that_has_since_appeared_is_not_there_before(gm, words):
    gm.begin(skirmish(lurker()))
    fight(gm, 2)
    gm.table.edit(edits.edit_ships.later([f"{MARKER} ship"], {"hidden": False}))
    open_tv(gm)
    gm.type("i")
    lines = [line for line, _ in tv_words(gm, words)]
    assert "REPLAY" in lines and not any(MARKER in line for line in lines)
    assert (
        f"{MARKER} ship" in shown(gm).ships and f"{MARKER} ship" not in gm.app.remote.show.stage.battle.ships
    )
    gm.click("End")
    assert any(MARKER in line for line, _ in tv_words(gm, words))
    gm.type("i")
    assert "REPLAY" not in [line for line, _ in tv_words(gm, words)] and gm.app.remote.view.prompt


def test_rivals_see_neither_sides_secrets_and_are_warned_before_the_orders_return(gm):
    gm.begin(skirmish(lurker("Blue"), red={"seat": "player"}))
    fight(gm, 1)
    while gm.battle.sealed == () or gm.table.play.curtained or gm.table.lingering:
        gm.type("\r")
        gm.settle()
    assert gm.battle.orders and gm.table.play.now.secret
    open_tv(gm)
    gm.click("Replay")
    for button in ("Start", "Turn ››", "End"):
        gm.click(button)
        for view in (shown(gm), gm.app.remote.show.stage.battle):
            assert not view.orders and f"{MARKER} ship" not in view.ships
    gm.type("\x1b")
    assert "look away" in gm.desk.top.text and gm.table.replay


@pytest.mark.parametrize("facing", ["bottom", "left", "top", "right", "taken over"])
def test_the_tvs_own_controls_work_it(gm, ended, facing):
    gm.type("i")
    if facing == "taken over":
        gm.type("T")
    else:
        gm.app.prefer(tv_facing=facing, tv_margin=4)
        open_tv(gm, (960, 540))
    gm.frame()
    view, window = gm.app.remote.view, gm.app.remote.window

    def click(name, share=0.5):
        rect = next(spot.rect for spot in view._spots if spot.name == name)
        place = pygame.Rect(rect.left + rect.width * share, rect.bottom - 4, 1, 1)
        gm.click_at(view._on_canvas(place).center, window=window)
        gm.frame()
        return view.show.stage.battle.turn, shown(gm).turn

    assert click("timeline", 3.5 / gm.battle.turn) == (4, 4)
    assert click("Turn ››") == (5, 5)
    gm.key(pygame.K_LEFT, window=window)
    assert view.show.stage.battle.turn == 4


def test_it_all_fits_in_the_least_room(gm, ended):
    gm.app.prefer(scale=1.25)
    gm.frame()
    assert faults(gm) == []
    gm.type("i")
    gm.click("End")
    assert faults(gm) == []


def test_the_report_from_the_window(gm, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda address: opened.append(address) or True)
    gm.begin(skirmish(lurker()))
    for name, edition in (("ours", "The players’ edition"), ("mine", "The GM’s edition")):
        gm.click("Menu")
        gm.click("Report…")
        gm.click(edition)
        gm.click("Save…")
        gm.fill("file name", str(tmp_path / name))
        gm.click("Save")
        assert {*gm.controls()} == {"Close", "Open it"}
        gm.click("Open it")
        assert (MARKER in (tmp_path / f"{name}.html").read_text("utf-8")) == (name == "mine")
    assert opened == [(tmp_path / f"{name}.html").as_uri() for name in ("ours", "mine")]
