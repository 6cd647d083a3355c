"""A full disk, a read-only folder, a vanished file and a second copy of the game, met through the window."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pygame
import pytest

from game.files.checking import check_file
from game.files.home import Preferences, battles_folder
from game.files.saves import FORMAT, history_of
from tests.files.disks import no_file_over, posix
from tests.ui.driver import Driver, duel, fighter

NOBODY = 65534


def begin(gm):
    """Two ships that never harm each other."""
    harmless = [{"name": "Gun", "firepower": "cosmetic"}]
    ships = [
        fighter("Ace", "Blue", [0, 0], weapons=harmless),
        fighter("Bandit", "Red", [3, 0], weapons=harmless),
    ]
    gm.begin({**duel(), "ships": ships})


def play(gm, phases):
    for _ in range(phases):
        before = gm.battle
        gm.type("\r ")
        gm.settle()
        assert gm.battle is not before


def warned(gm):
    """Whether the warning is still up a while later."""
    gm.frame(30)
    return "Save as…" in gm.controls()


def whole(history):
    return history.cursor, [(history.entry(n), history.peek(n)) for n in range(len(history.links))]


def save_as(gm, path):
    gm.key(pygame.K_s, pygame.KMOD_CTRL | pygame.KMOD_SHIFT)
    gm.key(pygame.K_UNKNOWN, letter=str(path))
    gm.type("\r")
    if "Replace" in gm.controls():
        gm.click("Replace")


def assert_all_is_saved(gm):
    assert not warned(gm) and not gm.desk.dialogs
    held, path = whole(gm.session.history), gm.table.save_path
    gm.app.show_title()
    assert whole(history_of(path)) == held
    assert Path(Preferences.load().last_battle) == path.resolve()
    assert not list(path.parent.glob(".*"))


def assert_play_and_undo_work(gm):
    play(gm, 3)
    assert warned(gm)
    end, history = gm.battle, gm.session.history
    while history.undo_to is not None:
        gm.control("z")
    assert gm.battle.turn == 1
    while history.redo_to is not None:
        gm.control("y")
    assert gm.battle == end and warned(gm)


def reopen(gm):
    """After this, the past is only in the file."""
    gm.app.show_title()
    gm.type("\r")
    gm.settle()


@posix
@pytest.mark.parametrize("share", [0, 1])
def test_a_disk_that_fills_in_mid_battle_warns_and_is_caught_up_with(gm, share):
    begin(gm)
    play(gm, 8)
    reopen(gm)
    with no_file_over(int(gm.table.save_path.stat().st_size * share)):
        assert_play_and_undo_work(gm)
        assert "full" in gm.session.history.trouble
    assert_all_is_saved(gm)


@posix
def test_a_battle_begun_on_a_full_disk_leaves_no_stub_and_is_saved_when_there_is_room(gm, tmp_path):
    with no_file_over(0):
        begin(gm)
        assert_play_and_undo_work(gm)
        save_as(gm, tmp_path / "no room")
        assert "full" in gm.desk.dialogs[-1].problem
        gm.click("Cancel")
        assert [path for path in tmp_path.rglob("*") if path.is_file()] == [
            tmp_path / "home/preferences.json"
        ]
    # An action gets in before the next retry.
    gm.table.undo()
    assert_all_is_saved(gm)


def read_only(how, folder):
    """Runs in a process of its own, since nothing is read-only to root."""
    os.environ["CORUSCATE_HOME"] = str(folder / "home")
    gm = Driver()
    # Whatever is imported late is imported now, while it can still be read.
    begin(gm)
    play(gm, 2)
    save_as(gm, folder / "rehearsal")
    gm.app.show_title()
    if os.getuid() == 0:
        for path in (folder, *folder.rglob("*")):
            os.chown(path, NOBODY, NOBODY)
        os.setuid(NOBODY)
    locked = battles_folder()
    if how != "from the start":
        begin(gm)
        play(gm, 2)
        locked = gm.table.save_path if how == "the file" else locked
        gm.app.show_title()
    locked.chmod(0o555)
    begin(gm) if how == "from the start" else reopen(gm)
    assert_play_and_undo_work(gm)
    if how == "the folder":
        save_as(gm, folder / "elsewhere")
    else:
        locked.chmod(0o755)
    assert_all_is_saved(gm)


@posix
@pytest.mark.parametrize("how", ["from the start", "the folder", "the file"])
def test_what_is_read_only_warns_until_it_is_writable_or_the_battle_is_saved_elsewhere(how):
    # The tests' own folders are closed to other users.
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "tests.ui.test_disk_trouble", how, folder]
        child = subprocess.run(command, capture_output=True, text=True)
        assert child.returncode == 0, child.stderr


@posix
@pytest.mark.parametrize("what", ["deleted", "moved", "its folder deleted"])
def test_a_save_that_vanishes_is_put_back(gm, tmp_path, what):
    begin(gm)
    play(gm, 2)
    path, then = gm.table.save_path, gm.battle
    if what == "moved":
        path.rename(tmp_path / "moved.coruscate")
    else:
        path.unlink() if what == "deleted" else shutil.rmtree(path.parent)
    assert not warned(gm) and path.exists()
    play(gm, 2)
    assert_all_is_saved(gm)
    assert what != "moved" or history_of(tmp_path / "moved.coruscate").battle == then


@posix
@pytest.mark.parametrize("what", ["its folder gone", "another file in its place"])
def test_a_save_that_cannot_be_put_back_warns_and_save_as_holds_all_of_it(gm, tmp_path, what):
    path = tmp_path / "stick" / "a.coruscate"
    path.parent.mkdir()
    begin(gm)
    save_as(gm, path)
    play(gm, 2)
    reopen(gm)
    shutil.rmtree(path.parent)
    if what == "another file in its place":
        path.parent.mkdir()
        path.write_text("Not ours")
    assert_play_and_undo_work(gm)
    save_as(gm, tmp_path / "b")
    assert_all_is_saved(gm)
    assert not path.parent.exists() or path.read_text() == "Not ours"


@posix
def test_when_its_file_is_written_over_play_goes_on_and_save_as_keeps_the_present(gm, tmp_path):
    begin(gm)
    play(gm, 4)
    reopen(gm)
    gm.table.save_path.write_text("Copied over it")
    play(gm, 2)
    before = gm.battle
    play(gm, 1)
    gm.control("z")
    assert gm.battle == before and warned(gm)
    save_as(gm, tmp_path / "b")
    assert "undo start again" in gm.desk.dialogs[-1].text
    gm.type("\r")
    assert gm.battle == before
    assert_all_is_saved(gm)
    assert [path.read_text() for path in battles_folder().iterdir()] == ["Copied over it"]


def spoilt_saves(gm):
    begin(gm)
    play(gm, 8)
    path = gm.table.save_path
    gm.app.show_title()
    sound = path.read_bytes()
    half = len(sound) // 2
    return {
        b"": "empty",
        b"Dear diary,\n" * 100: "not a Coruscate save",
        sound[:half]: "damaged or cut short",
        sound[:half] + b"\xff" * 4096 + sound[half + 4096 :]: "damaged",
        sound[:60] + (FORMAT + 1).to_bytes(4) + sound[64:]: "newer",
    }


def commands(path, folder):
    return [
        ["play", path],
        ["check", path],
        ["run", path],
        ["run", path, "--save", path],
        ["simulate", path, "--battles", "1"],
        ["shot", path, "-o", folder / "a.png"],
        ["report", path, "-o", folder / "a.html"],
    ]


def refusal(words, monkeypatch):
    from game.cli import main

    monkeypatch.setattr(sys, "argv", ["coruscate", *map(str, words)])
    with pytest.raises(SystemExit) as caught:
        main()
    return str(caught.value.code)


def test_an_unusable_save_is_refused_untouched_by_the_window_and_every_command(gm, tmp_path, monkeypatch):
    path = tmp_path / "bad" / "a.coruscate"
    path.parent.mkdir()
    spoilt = spoilt_saves(gm)
    reopen(gm)
    table = gm.table
    for content, said in spoilt.items():
        path.write_bytes(content)
        gm.post(pygame.DROPFILE, file=str(path))
        gm.frame()
        assert said in gm.desk.dialogs[-1].text and gm.table is table
        gm.type("\r")
        for words in commands(path, path.parent):
            assert said in refusal(words, monkeypatch)
        assert {file: file.read_bytes() for file in path.parent.iterdir()} == {path: content}


def second_copy(path):
    """Tries every way at a save that another process has open."""
    with pytest.MonkeyPatch.context() as monkeypatch:
        for words in (*commands(path, path.parent), ["run", "furball", "--save", path]):
            assert "open in another" in refusal(words, monkeypatch)
    gm = Driver()
    gm.click("Continue")
    assert "open in another" in gm.desk.dialogs[-1].text
    gm.type("\r")
    begin(gm)
    save_as(gm, path)
    assert "open in another" in gm.desk.dialogs[-1].problem


@posix
def test_a_second_copy_cannot_touch_an_open_battle_whatever_the_first_has_done_with_it(gm, tmp_path):
    begin(gm)
    save_as(gm, path := tmp_path / "a.coruscate")
    play(gm, 2)
    (link := tmp_path / "link").symlink_to(path)
    table = gm.table
    for name in (path, link):
        gm.post(pygame.DROPFILE, file=str(name))
        gm.frame()
    save_as(gm, path)
    assert gm.table is table and not gm.desk.dialogs
    command = [sys.executable, "-m", "tests.ui.test_disk_trouble", "second copy", path]
    child = subprocess.run(command, capture_output=True, text=True)
    assert child.returncode == 0, child.stderr
    play(gm, 2)
    held = whole(gm.session.history)
    gm.app.show_title()
    assert whole(history_of(path)) == held and "Duel" in check_file(path)


def test_a_setting_changed_in_a_second_copy_leaves_continue_alone(gm):
    second = Driver()
    begin(gm)
    second.app.prefer(muted=True)
    second.close()
    assert (Preferences.load().muted, Path(Preferences.load().last_battle)) == (True, gm.table.save_path)


if __name__ == "__main__":
    how, path = sys.argv[1], Path(sys.argv[2])
    second_copy(path) if how == "second copy" else read_only(how, path)
