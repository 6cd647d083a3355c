import pytest

from game.files.scenarios import bundled_paths
from tests.ui.monkey import shake


@pytest.mark.parametrize("scenario", bundled_paths())
def test_random_input_raises_nothing_and_breaks_no_rule(gm, scenario):
    shake(gm, scenario, seed=1, steps=120)
    assert len(gm.session.history.links) > 1
