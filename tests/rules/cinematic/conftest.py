import pytest


@pytest.fixture
def faces(monkeypatch):
    """Every die that the app rolls shows 1, unless a test gives another face for its key."""
    shown = {}

    def dice(name, count, sides=6):
        return (next((face for key, face in shown.items() if f"/{key} " in name), 1),) * count

    monkeypatch.setattr("game.engine.table.app_dice", dice)
    return shown
