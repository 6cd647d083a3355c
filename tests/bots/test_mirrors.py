"""Short runs of the mirror fights in tests/bench/mirrors.py."""

import pytest

from tests.bench import mirrors


@pytest.mark.parametrize(("rules", "least"), [("socs", 0.9), ("psi-wars", 0.75)])
def test_the_bot_beats_a_uniform_pick(rules, least):
    assert mirrors.against_uniform(rules, 10)["won"] >= 10 * least


@pytest.mark.parametrize("rules", ["socs", "psi-wars"])
def test_against_itself_neither_side_has_an_edge(rules):
    results = mirrors.against_itself(rules, 48, count=2)
    assert results.pop("drawn") <= 5
    # Three standard deviations either way.
    assert [what for what, wins in results.items() if not 13 <= wins <= 35] == []
