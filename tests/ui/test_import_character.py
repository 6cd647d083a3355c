"""The dialog that shows a character sheet."""

import pytest

from game.files.reading import BadFile
from game.ui.dialogs.character import ImportCharacter
from tests.files.sheets import ACE, saved


def opened(gm, path):
    taken = []
    gm.desk.open(ImportCharacter(gm.desk, path, taken.append))
    gm.frame()
    return taken


def test_the_gm_picks_among_a_characters_skills(gm, tmp_path):
    taken = opened(gm, saved(tmp_path, ACE))
    gm.click("Piloting: Piloting (Aerospace)")
    gm.click("Spacer")
    gm.click("Import")
    (table,) = taken
    assert [table[key] for key in ("name", "piloting", "gunner", "spacer")] == ["Ines Varga", 15, 15, 11 - 4]
    assert "Import" not in gm.controls()


def test_cancelling_takes_nobody(gm, tmp_path):
    taken = opened(gm, saved(tmp_path, ACE))
    gm.click("Cancel")
    assert (taken, "Import" in gm.controls()) == ([], False)


def test_a_bad_sheet_opens_no_dialog(gm, tmp_path):
    with pytest.raises(BadFile, match="empty"):
        opened(gm, saved(tmp_path, ""))
