import pytest

from game.render import text
from tests.ui.driver import Driver


@pytest.fixture
def gm():
    driver = Driver()
    yield driver
    driver.close()


@pytest.fixture
def words(monkeypatch):
    """Every line of text that is set from now on, with its size in pixels."""
    seen = []
    real = text._label

    def spy(line, face, px, color):
        seen.append((line, px))
        return real(line, face, px, color)

    monkeypatch.setattr(text, "_label", spy)
    return seen
