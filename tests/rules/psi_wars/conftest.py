import pytest


@pytest.fixture
def ones(monkeypatch):
    """Every die that the app rolls shows 1, so a `gun` does exactly the damage that it was given."""
    monkeypatch.setattr("game.engine.table.app_dice", lambda name, count, sides=6: (1,) * count)
