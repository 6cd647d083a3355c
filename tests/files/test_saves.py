"""A save keeps everything, and is never harmed by being opened."""

import errno
import sqlite3
import subprocess
import sys
import warnings
from contextlib import closing
from random import Random

import pytest

from game.bots import referee_for
from game.engine.history import Entry, History, Link
from game.files.checking import check_file
from game.files.home import file_stem
from game.files.reading import BadFile
from game.files.saves import FORMAT, SaveFile, history_of, is_save, unused_path
from game.files.scenarios import bundled_paths, locate, read_scenario
from tests.files.disks import no_file_over, posix


@pytest.fixture
def path(tmp_path):
    # A URI would end at the first of these marks.
    return tmp_path / "Zoë’s 100% #1?.coruscate"


def start(path, id="first-blood"):
    return History(SaveFile.create(path), read_scenario(locate(id)).battle)


def play(history, steps):
    """Record each of the next few steps as its own entry, and give back the entries and their states."""
    referee, recorded = referee_for(history.battle, attended=False), []
    while len(recorded) < steps and not history.battle.verdict:
        battle, beats, _ = referee.advance(history.battle, lambda battle: False)
        entry = Entry(Link(history.cursor, history.cursor, battle.turn), (), beats[0].events)
        history.add(entry, battle)
        recorded.append((entry, battle))
    return recorded


@pytest.fixture
def saved(path):
    history = start(path)
    play(history, 40)
    history.store.close()
    return path


@pytest.mark.parametrize("id", bundled_paths())
def test_every_state_and_event_comes_back_equal(path, id):
    history = start(None, id)
    recorded = play(history, 100)
    history.store.move_to(path)
    history.store.close()
    again = history_of(path)
    assert again.cursor == len(recorded)
    assert [(again.entry(n), again.battle_at(n)) for n in range(1, again.cursor + 1)] == recorded


def test_undo_and_redo_reach_across_a_restart_and_a_lost_turn_is_kept_in_a_copy(saved):
    with closing(SaveFile.open(saved)) as save:
        history = History(save)
        latest = history.battle
        history.go_to(0)
    with closing(SaveFile.open(saved)) as save:
        history = History(save)
        assert (history.cursor, history.battle_at(40)) == (0, latest)
        play(history, 1)
    assert len(history_of(saved).links) == 2
    assert history_of(saved.with_stem(f"{saved.stem} before undo")).battle_at(40) == latest


def _sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(statement)

    return spoil


def _foreign_with_a_log(path):
    """Another program's database as a crash leaves it, which SQLite would mend on opening."""
    path.unlink()
    with closing(sqlite3.connect(path)) as database:
        database.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        left = {file: file.read_bytes() for file in path.parent.iterdir()}
    for file, content in left.items():
        file.write_bytes(content)


def _from_a_later_version(**fields):
    def spoil(path):
        with closing(SaveFile.open(path)) as save, warnings.catch_warnings(action="ignore"):
            history = History(save)
            history.add(Entry(Link(40, 40, history.battle.turn), (), ()), history.battle.but(**fields))

    return spoil


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_bytes(b""), "not a Coruscate save"),
        (_foreign_with_a_log, "not a Coruscate save"),
        (lambda path: path.write_bytes(path.read_bytes()[:40]), "damaged or cut short"),
        (lambda path: path.write_bytes(b"Dear diary,\n" * 100), "not a Coruscate save"),
        (_sql("PRAGMA application_id = 7"), "not a Coruscate save"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged or cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged or cut short"),
        (_sql("UPDATE entries SET state = '[]'"), "damaged"),
        (_sql("DELETE FROM present"), "damaged"),
        (_sql("UPDATE present SET cursor = 999"), "damaged"),
        (_sql("UPDATE present SET cursor = 39"), "damaged"),
        (_sql("UPDATE entries SET record = x'00' WHERE id = 1"), "damaged"),
        (_sql("DELETE FROM entries WHERE id = 40"), "damaged"),
        (_sql("DELETE FROM entries WHERE id = 3"), "damaged"),
        (_sql("UPDATE entries SET parent = id"), "damaged"),
        (_sql(f"PRAGMA user_version = {FORMAT + 1}"), "newer Coruscate"),
        (_from_a_later_version(rules="go"), "Update"),
        (_from_a_later_version(phase=["fire", "maneuver"]), "Update"),
    ],
)
def test_an_unusable_file_gets_a_plain_message_and_is_left_untouched(saved, spoil, said):
    spoil(saved)
    before = {file: file.read_bytes() for file in saved.parent.iterdir()}
    assert is_save(saved)
    with pytest.raises(BadFile, match=said) as caught:
        SaveFile.open(saved)
    assert str(saved) in str(caught.value)
    assert {file: file.read_bytes() for file in saved.parent.iterdir()} == before


def test_a_changed_bit_anywhere_is_refused_or_makes_no_difference(saved):
    def contents():
        with closing(SaveFile.open(saved)) as save:
            return save.cursor(), save.links(), list(save._rows(0, 41))

    sound, whole, chance, refused = saved.read_bytes(), contents(), Random(0), 0
    for at in (*range(0, 110, 3), *chance.sample(range(len(sound)), 150)):
        spoilt = bytearray(sound)
        spoilt[at] ^= 1 << chance.randrange(8)
        saved.write_bytes(spoilt)
        try:
            assert contents() == whole
        except BadFile:
            refused += 1
            assert saved.read_bytes() == spoilt
    assert refused > 50


def test_check_finds_what_this_version_cannot_read_far_back_in_the_history(saved):
    _from_a_later_version(rules="go")(saved)
    _sql("UPDATE present SET cursor = 40, ahead = 1")(saved)
    assert history_of(saved).cursor == 40
    with pytest.raises(BadFile, match="Update"):
        check_file(saved)


def test_a_new_save_never_goes_over_a_file(saved):
    before = saved.read_bytes()
    with pytest.raises(BadFile, match="already"):
        SaveFile.create(saved)
    assert saved.read_bytes() == before
    assert unused_path(saved) == saved.with_stem(f"{saved.stem} 2")


def test_a_save_is_known_under_any_name(saved):
    assert is_save(saved.rename(saved.with_name("battle.db")))
    assert not is_save(locate("furball"))


@pytest.mark.parametrize("name", ["a.coruscate", "a.db"])
def test_a_second_opener_is_refused_even_after_the_first_has_looked_at_its_own_file(saved, name):
    saved = saved.rename(saved.with_name(name))
    with closing(SaveFile.open(saved)):
        assert is_save(saved)
        with pytest.raises(BadFile, match="open in another"):
            SaveFile.open(saved)
        other = subprocess.run([sys.executable, "-m", "game", "check", saved], capture_output=True)
        assert (other.returncode, b"open in another" in other.stderr) == (1, True)
    assert history_of(saved).cursor == 40


def test_undone_turns_are_not_written_over_until_their_copy_is_made(saved, monkeypatch):
    def full(path):
        raise OSError(errno.ENOSPC, "No space left on device")

    with closing(SaveFile.open(saved)) as save:
        history = History(save)
        latest = history.battle
        history.go_to(0)
        with monkeypatch.context() as disk:
            disk.setattr("game.files.saves.replacing", full)
            play(history, 3)
            assert "No space" in history.trouble
        history.save()
        assert history.trouble is None
    assert len(history_of(saved).links) == 4
    assert history_of(saved.with_stem(f"{saved.stem} before undo")).battle == latest


def test_the_journal_of_a_deleted_save_is_not_played_into_a_new_one_of_its_name(saved):
    journal = saved.with_name(f"{saved.name}-journal")
    with closing(sqlite3.connect(saved)) as database:
        database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE entries SET state = zeroblob(9000)")
        hot = journal.read_bytes()
    saved.unlink()
    journal.write_bytes(hot)
    history = start(saved, "furball")
    history.store.close()
    assert history_of(saved).battle == history.battle


def test_only_so_much_stays_in_memory_going_forward_or_back(path, monkeypatch):
    monkeypatch.setattr(History, "MOST_WEIGHT", 40)
    history = start(path, "furball")
    recorded = play(history, 60)
    assert len(history._battles) < 60
    for index in range(60, 0, -1):
        history.go_to(index)
        assert history.battle == recorded[index - 1][1]
    assert len(history._battles) <= 40 / len(history.battle.ships)
    history.store.close()


@posix
def test_the_past_can_be_read_while_the_disk_refuses_even_to_take_a_failed_write_back(path):
    history = start(path, "line-of-battle")
    recorded = play(history, 80)
    history.store.close()
    with closing(SaveFile.open(path)) as save:
        history = History(save)
        with no_file_over(path.stat().st_size // 2):
            recorded += play(history, 5)
            assert "full" in history.trouble
            assert [save.entry(n) for n in range(1, 86)] == [entry for entry, _ in recorded]
        history.save()
        assert history.trouble is None
    assert history_of(path).battle == recorded[-1][1]


def test_a_full_disk_is_reported_loses_nothing_and_is_caught_up_with_later(path):
    history = start(path)
    database = history.store._db
    database.execute("PRAGMA max_page_count = 1")
    recorded = play(history, 40)
    assert "full" in history.trouble
    assert [history.battle_at(n) for n in range(1, 41)] == [battle for _, battle in recorded]
    database.execute("PRAGMA max_page_count = 100000")
    history.save()
    assert history.trouble is None
    history.store.close()
    again = history_of(path)
    assert [(again.entry(n), again.battle_at(n)) for n in range(1, 41)] == recorded


def test_a_name_that_windows_keeps_for_a_device_is_not_a_files():
    assert [file_stem(name) for name in ("Aux", "com1", "Auxiliary")] == ["Aux 1", "com1 1", "Auxiliary"]
