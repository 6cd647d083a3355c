"""`list`, `check` and `run`, as users' scripts rely on them."""

import json
import os
import subprocess
import sys
from contextlib import closing
from typing import NamedTuple

import pytest

from game.bots import referee_for
from game.cli import main
from game.engine.dice import outcome
from game.engine.history import History
from game.engine.session import Session
from game.files.saves import SaveFile
from game.files.scenarios import locate, read_scenario

DUEL = """\
name = "Duel at the Drift"
rules = "socs"              # socs, psi-wars, spaceships, spaceships-tactical, none
universe = "lensman"        # optional
party = "Patrol"            # optional; by default the first side that has a ship in sight

[map]
kind = "hex"                # or "free"

[[ships]]
name = "Resolute"
side = "Patrol"
at = [0, 0]
class = "line"              # fighter, cutter, line
mr = 1
piloting = 14
gunner = 13
screens = [10, 30]          # Defense Factors, outermost first
weapons = [
  { name = "Primary", firepower = 1200, accuracy = 1, range = "short" },
  { name = "Lance", firepower = 400, beam = "needle" },
]
"""
RIVAL = DUEL[DUEL.index("[[ships]]") :].replace("Resolute", "Zoë").replace("Patrol", "Raiders")
COMMAND = [sys.executable, "-m", "game"]


class Result(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def events(self):
        assert (self.code, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def coruscate(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "alone.toml").write_text(DUEL, "utf-8")
    (tmp_path / "duel.toml").write_text(DUEL + RIVAL.replace("[0, 0]", "[3, 0]"), "utf-8")

    def run(line):
        monkeypatch.setattr(sys, "argv", ["coruscate", *line.split()])
        with pytest.raises(SystemExit) as exit:
            main()
        code, (out, err) = exit.value.code, capsys.readouterr()
        # Python prints a message given to exit, and exits with 1.
        return Result(1, out, err + code) if isinstance(code, str) else Result(code or 0, out, err)

    return run


def test_list_gives_each_bundled_scenario(coruscate):
    rows = json.loads(coruscate("list --json").out)
    duel = {
        "id": "first-blood",
        "name": "First Blood at Tallow Light",
        "rules": "socs",
        "map": "hex",
        "ships": 2,
    }
    assert rows[0] == duel
    assert {row["id"]: row["map"] for row in rows}["asteroid-run"] == "free"
    assert [line.split()[0] for line in coruscate("list").out.splitlines()] == [row["id"] for row in rows]


def test_check_knows_each_kind_of_file(coruscate, tmp_path):
    (tmp_path / "gig.toml").write_text('class = "cutter"')
    (tmp_path / "mine.toml").write_text('based_on = "lensman"')
    coruscate("run duel.toml --turns 2 --save a.db")
    kinds = {"alone.toml": "scenario", "furball": "scenario", "gig.toml": "design", "mine.toml": "universe"}
    for file, kind in {**kinds, "a.db": "save"}.items():
        result = coruscate(f"check {file}")
        assert (result.code, result.err) == (0, "")
        assert f" {kind} " in result.out


@pytest.mark.parametrize(
    ("line", "said"),
    [
        (
            "check bad.toml",
            "bad.toml: ship “Resolute”: “gunnr” is not a key that goes here. Did you mean “gunner”?",
        ),
        ("run bad.toml --json", "bad.toml: ship “Resolute”"),
        ("run furbal", "Did you mean “furball”?"),
        ("check .", "cannot be read"),
        ("check " + "x" * 300, "no such file"),
        ("run furball --turns -1", "--turns"),
        ("run furball --seed x", "--seed"),
        ("run furball --save nowhere/a.coruscate", "Check that its folder is there"),
        ("run furball --save " + "x" * 300, "cannot be opened"),
        ("run duel.toml --save duel.toml", "not been overwritten"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_gets_a_message_and_changes_nothing(coruscate, tmp_path, line, said):
    (tmp_path / "bad.toml").write_text(DUEL.replace("gunner", "gunnr"))
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = coruscate(line)
    assert result.code in (1, 2)
    assert said in result.err
    assert result.out == ""
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_json_events_have_their_fields(coruscate):
    events = coruscate("run duel.toml --json --seed 1").events
    assert all({"turn", "type", "rule", "text"} <= event.keys() for event in events)
    rolls = [event for event in events if event["type"] == "roll"]
    for roll in rolls:
        assert roll["ship"] in ("Resolute", "Zoë")
        assert roll["target"] == roll["base"] + sum(modifier["value"] for modifier in roll["modifiers"])
        assert (len(roll["dice"]), sum(roll["dice"])) == (3, roll["total"])
        assert roll["outcome"] == outcome(roll["total"], roll["target"])
    shot = next(roll for roll in rolls if roll["rule"] == "socs.fire" and "Primary" in roll["text"])
    modifiers = {modifier["label"]: modifier["value"] for modifier in shot["modifiers"]}
    assert (shot["base"], modifiers) == (13, {"Accuracy": 1, "Size": 4, "Snap shot": -5})

    screens = [event for event in events if event["type"] == "screen"]
    first = next(one for one in screens if (one["firepower"], one["defense"]) == ("heavy", "light"))
    assert [first[key] for key in ("beam", "through", "level", "burnout")] == ["macro", "light", 0, False]
    assert first["ship"] in ("Resolute", "Zoë")
    assert {(one["beam"], one["burnout"]) for one in screens} >= {("needle", False), ("macro", True)}
    assert [event["type"] for event in events].index("end") == len(events) - 1
    assert events[-1]["winner"] in ("Patrol", "Raiders", None)


def test_json_events_of_psi_wars_have_their_fields(coruscate):
    events = coruscate("run giant-killers --json --seed 1 --turns 4").events
    assert all({"turn", "type", "rule", "text"} <= event.keys() for event in events)
    rolls = [event for event in events if event["type"] == "roll"]
    for roll in rolls:
        assert roll["target"] == roll["base"] + sum(modifier["value"] for modifier in roll["modifiers"])
        assert roll["outcome"] == outcome(sum(roll["dice"]), roll["target"])
    shot = next(roll for roll in rolls if roll["rule"] == "psi.attack" and roll["ship"] == "Weight of Ages")
    assert {"label": "Small target", "value": -5} in shot["modifiers"]

    hits = [event for event in events if event["type"] == "damage" and event["ship"] == "Weight of Ages"]
    # Each blaster hit on a weak point is an event, and injures by a fifth of what it rolled.
    nibbles = [hit for hit in hits if hit["rolled"] <= 6 * 6 * 5]
    assert len(nibbles) > 50
    assert all(hit["injury"] == hit["rolled"] // 5 for hit in nibbles)


def test_a_missile_is_rolled_under_its_own_rule(coruscate):
    events = coruscate("run blockade --json").events
    launch = next(event for event in events if event["type"] == "roll" and event["rule"] == "psi.missile")
    assert {"label": "ECM", "value": -4} in launch["modifiers"]
    assert (events[-1]["type"], events[-1]["winner"]) in (("end", "Relief"), ("end", "Embargo"))


@pytest.mark.parametrize(
    ("id", "rules"),
    [("carrier-strike", {"ss.closing", "ss.hangar"}), ("ice-run", {"tac.turn", "tac.missiles"})],
)
def test_json_events_of_spaceships_have_their_fields(coruscate, id, rules):
    events = coruscate(f"run {id} --json").events
    assert all({"turn", "type", "rule", "text"} <= event.keys() for event in events)
    assert rules | {"ss.beam-attack", "ss.point-defense"} <= {event["rule"] for event in events}
    for roll in (event for event in events if event["type"] == "roll"):
        assert roll["target"] == roll["base"] + sum(modifier["value"] for modifier in roll["modifiers"])
        assert roll["outcome"] == outcome(sum(roll["dice"]), roll["target"])
    hits = [event for event in events if event["type"] == "damage"]
    assert all(0 <= hit["injury"] <= hit["rolled"] for hit in hits)
    assert any(0 < hit["injury"] < hit["rolled"] for hit in hits)
    assert (events[-1]["type"], bool(events[-1]["winner"])) == ("end", True)


def test_the_plain_log_has_the_same_lines(coruscate):
    lines = [line.strip() for line in coruscate("run first-blood").out.splitlines()]
    assert lines == [event["text"] for event in coruscate("run first-blood --json --seed 0").events]


@pytest.mark.parametrize("source", ["alone.toml", "open-table"])
def test_a_battle_with_no_fight_in_it_is_drawn(coruscate, source):
    end = coruscate(f"run {source} --json").events[-1]
    assert (end["type"], end["winner"]) == ("end", None)


def test_the_seed_decides_the_battle_and_turns_cut_it_short(coruscate):
    whole = coruscate("run furball --json --seed 4").events
    assert coruscate("run furball --json --seed 4 --turns 2").events == [e for e in whole if e["turn"] <= 2]
    assert coruscate("run furball --json --seed 5").events != whole
    assert coruscate("run furball --json --turns 0").events == []


@pytest.mark.parametrize("id", ["furball", "asteroid-run", "line-of-battle", "lone-ace", "giant-killers"])
def test_a_save_carries_on_exactly_as_an_unbroken_run(coruscate, tmp_path, id):
    whole = coruscate(f"run {id} --json --seed 3").events
    events = coruscate(f"run {id} --json --seed 3 --turns 2 --save a.coruscate").events
    events += coruscate("run a.coruscate --json --turns 1 --save a.coruscate").events
    before = (tmp_path / "a.coruscate").read_bytes()
    events += coruscate("run a.coruscate --json --save b.coruscate").events
    assert events == whole
    assert (tmp_path / "a.coruscate").read_bytes() == before
    assert coruscate("run b.coruscate --json").events == whole[-1:]


def test_bots_finish_a_battle_that_people_left_in_mid_turn(coruscate, tmp_path):
    battle = read_scenario(locate("first-blood")).battle
    with closing(SaveFile.create(tmp_path / "a.coruscate")) as save:
        session = Session(referee_for(battle, attended=True), History(save, battle))
        session.settle()
        assert session.waiting.side == battle.party
    assert coruscate("run a.coruscate --json").events == coruscate("run first-blood --json").events[1:]


def test_saving_over_another_battle_keeps_it(coruscate, tmp_path):
    coruscate("run duel.toml --turns 1 --save a.coruscate")
    before = (tmp_path / "a.coruscate").read_bytes()
    assert "a replaced.coruscate" in coruscate("run first-blood --save a.coruscate").err
    assert (tmp_path / "a replaced.coruscate").read_bytes() == before
    assert "First Blood" in coruscate("check a.coruscate").out


@pytest.mark.parametrize("id", ["first-blood", "furball"])
def test_a_closed_pipe_gives_no_traceback(id):
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "run", id], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert result.stderr == b""


def test_another_process_with_an_ascii_console_and_no_display_plays_the_same_battle(coruscate):
    env = {**os.environ, "PYTHONIOENCODING": "ascii", "PYTHONHASHSEED": "7", "SDL_VIDEODRIVER": "none"}
    result = subprocess.run([*COMMAND, "run", "asteroid-run"], capture_output=True, env=env)
    assert (result.returncode, result.stderr) == (0, b"")
    assert (
        result.stdout.splitlines()
        == coruscate("run asteroid-run").out.encode("ascii", "replace").splitlines()
    )
