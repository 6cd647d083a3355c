import os

import pytest

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test touches the user's own battles or preferences."""
    monkeypatch.setenv("CORUSCATE_HOME", str(tmp_path / "home"))
