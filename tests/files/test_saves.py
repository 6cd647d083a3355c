"""A save keeps everything, survives a crash, and is never harmed by being opened."""

import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from random import Random

import pytest

from game.bots import referee_for
from game.engine.history import Entry, History, Link
from game.files.checking import check_file
from game.files.reading import BadFile
from game.files.saves import FORMAT, SaveFile, history_of, is_save, unused_path
from game.files.scenarios import bundled_paths, locate, read_scenario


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
    history.store.copy_to(path).close()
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


_WRITER = """
import sys
from pathlib import Path
from game.engine.history import Entry, History, Link
from game.files.saves import SaveFile
history = History(SaveFile.open(Path(sys.argv[1])))
while True:
    number = history.cursor + 1
    battle = history.battle.but(story_rolls=number, notes=str(number) * 5000)
    history.add(Entry(Link(number - 1, number - 1, battle.turn), (), ()), battle)
    print(history.trouble or number, flush=True)
"""


def test_a_process_killed_at_random_moments_loses_at_most_the_action_in_hand(saved):
    rng = Random(0)
    for _ in range(6):
        with subprocess.Popen([sys.executable, "-c", _WRITER, saved], stdout=subprocess.PIPE) as writer:
            first = writer.stdout.readline()
            time.sleep(rng.uniform(0, 0.03))
            writer.kill()
            confirmed = int((first + writer.stdout.read()).split()[-1])
        history = history_of(saved)
        assert history.cursor in (confirmed, confirmed + 1)
        assert history.battle.story_rolls == history.cursor
    assert "a save of" in check_file(saved)


def _sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_bytes(b""), "not a Coruscate save"),
        (lambda path: path.write_bytes(b"Dear diary,\n" * 100), "not a Coruscate save"),
        (_sql("PRAGMA application_id = 7"), "not a Coruscate save"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged or cut short"),
        (lambda path: path.write_bytes(path.read_bytes()[:-4096]), "damaged or cut short"),
        (_sql("UPDATE entries SET state = '[]'"), "damaged"),
        (_sql("DELETE FROM present"), "damaged"),
        (_sql("UPDATE present SET cursor = 999"), "damaged"),
        (_sql("DELETE FROM entries WHERE id = 3"), "damaged"),
        (_sql("UPDATE entries SET parent = id"), "damaged"),
        (_sql(f"PRAGMA user_version = {FORMAT + 1}"), "newer Coruscate"),
        (_sql("""UPDATE entries SET state = replace(state, '"rules":"socs"', '"rules":"go"')"""), "Update"),
    ],
)
def test_an_unusable_file_gets_a_plain_message_and_is_left_untouched(saved, spoil, said):
    spoil(saved)
    before = saved.read_bytes()
    assert is_save(saved)
    with pytest.raises(BadFile, match=said) as caught:
        SaveFile.open(saved)
    assert str(saved) in str(caught.value)
    assert saved.read_bytes() == before
    assert list(saved.parent.iterdir()) == [saved]


def test_check_finds_damage_far_back_in_the_history(saved):
    _sql("UPDATE entries SET events = 'x' WHERE id = 1")(saved)
    with pytest.raises(BadFile, match="damaged"):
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


def test_a_second_opener_is_refused_even_after_the_first_has_looked_at_its_own_file(saved):
    with closing(SaveFile.open(saved)):
        assert is_save(saved)
        with pytest.raises(BadFile, match="open in another"):
            SaveFile.open(saved)
        other = subprocess.run([sys.executable, "-m", "game", "check", saved], capture_output=True)
        assert (other.returncode, b"open in another" in other.stderr) == (1, True)
    assert history_of(saved).cursor == 40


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
