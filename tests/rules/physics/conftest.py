import pytest


@pytest.fixture
def faces(monkeypatch):
    """Every die that the app rolls shows 1, unless a test gives another face for the start of its key."""
    shown = {}

    def dice(name, count, sides=6):
        face = next((face for key, face in shown.items() if f"/{key}" in name), 1)
        return face if isinstance(face, tuple) else (min(face, sides),) * count

    monkeypatch.setattr("game.engine.table.app_dice", dice)
    return shown
