"""`simulate`, as users' scripts rely on it."""

import json

import pytest

from game.bots import BOTS
from game.bots.simulation.estimate import Estimate
from tests.cli.test_commands import coruscate as coruscate


def result(coruscate, line):
    code, out, _ = coruscate(f"simulate {line} --json")
    assert code == 0
    return json.loads(out)


def test_the_same_seed_gives_the_same_answer_on_any_cores(coruscate, monkeypatch):
    answers = []
    for cores in (1, 3):
        monkeypatch.setenv("PYTHONHASHSEED", str(cores))
        answers.append(result(coruscate, f"first-blood --battles 24 --seed 5 --even snuffer --cores {cores}"))
    one, three = answers
    assert one == three
    assert sum(one["wins"].values()) + one["draws"] == one["battles"] == 24
    assert sum(one["turns"]["battles"].values()) == 24
    assert 0 < sum(point["battles"] for point in one["finder"]["tried"]) <= 24
    assert one["turns"] != result(coruscate, "first-blood --battles 24 --seed 6")["turns"]


def test_a_fault_is_counted_and_its_seed_replays_it(coruscate, monkeypatch):
    bot = BOTS["socs"]

    def tires(view, ships):
        assert view.turn < 6, "tired"
        return bot(view, ships)

    monkeypatch.setitem(BOTS, "socs", tires)
    answer = result(coruscate, "first-blood --battles 30")
    assert 0 < len(answer["faults"]) <= answer["draws"] == 30 - sum(answer["wins"].values()) < 30
    seed, turn, text = answer["faults"][0].values()
    assert f"in turn {turn}: {text}" in coruscate(f"run first-blood --seed {seed}").err
    assert f"--seed {seed}" in coruscate("simulate first-blood --battles 30").out


def test_a_save_is_played_on_from_where_it_stands_and_left_alone(coruscate, tmp_path):
    coruscate("run furball --turns 2 --save a.coruscate")
    before = (tmp_path / "a.coruscate").read_bytes()
    assert min(map(int, result(coruscate, "a.coruscate --battles 3")["turns"]["battles"])) > 2
    assert (tmp_path / "a.coruscate").read_bytes() == before
    coruscate("run a.coruscate --save a.coruscate")
    assert "This battle is over" in coruscate("simulate a.coruscate").err


def test_ctrl_c_prints_the_estimate_so_far(coruscate, monkeypatch):
    add = Estimate.add

    def interrupted(estimate, outcome):
        if estimate.battles == 7:
            raise KeyboardInterrupt
        add(estimate, outcome)

    monkeypatch.setattr(Estimate, "add", interrupted)
    code, out, err = coruscate("simulate first-blood --battles 20 --json")
    assert (code, json.loads(out)["battles"], json.loads(out)["stopped"]) == (130, 7, True)
    assert "so far" in err


def test_the_text_has_the_same_figures_and_no_bar_off_a_terminal(coruscate):
    wins = result(coruscate, "first-blood --battles 10")["wins"]["Wreckers"]
    code, out, err = coruscate("simulate first-blood --battles 10")
    assert (code, err) == (0, "")
    assert f"Wreckers {wins / 10:.1%}" in " ".join(out.split())


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("open-table", "open table has no rules"),
        ("alone.toml", "alone.toml: No ship here has an opponent"),
        ("furball --even Levi", "Did you mean “Levy”?"),
        ("furball --even Cadet", "no ship or squadron that fights Lantern Flight"),
        ("furball --battles 0", "--battles"),
    ],
)
def test_bad_input_gets_a_plain_message(coruscate, line, said):
    code, out, err = coruscate(f"simulate {line}")
    assert code in (1, 2) and not out and said in err
