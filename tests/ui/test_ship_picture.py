"""Saying which way a picture's ship flies."""

import pygame
import pytest

from game.files.reading import BadFile
from game.space.grid import along
from game.ui.dialogs.picture import ShipPicture
from tests.sketches import GREEN, arrowhead, saved


@pytest.mark.parametrize(("click", "nose"), [(3, 0), (178, 180), (300, 300)])
def test_the_nose_is_where_the_gm_clicks_and_snaps_to_square(gm, tmp_path, click, nose):
    taken = []
    gm.desk.open(ShipPicture(gm.desk, saved(arrowhead(), tmp_path / "a.png"), taken.append))
    gm.click_at(along(gm.controls()["Nose"].rect.center, click, 120))
    gm.click("Use this picture")
    assert (taken, gm.desk.dialogs) == ([nose], [])


def test_a_click_on_the_nose_of_a_slanting_ship_points_along_its_keel(gm, tmp_path):
    gm.desk.open(dialog := ShipPicture(gm.desk, saved(arrowhead().rotate(-30), tmp_path / "a.png"), print))
    gm.desk.draw(window := pygame.Surface((1366, 768)))
    dial = gm.controls()["Nose"].rect
    xs, ys = (abs(pygame.surfarray.array3d(window.subsurface(dial)) - GREEN) < 30).all(2).nonzero()
    gm.click_at((dial.x + xs[ys.argmin()], dial.y + ys.min()))
    assert dialog.nose == pytest.approx(300, abs=2)


def test_buttons_set_the_nose_too_and_cancel_takes_nothing(gm, tmp_path):
    taken = []
    for last in ("Cancel", "Use this picture"):
        gm.desk.open(ShipPicture(gm.desk, saved(arrowhead(), tmp_path / "a.png"), taken.append))
        for name in ("Right", "Nose anticlockwise", last):
            gm.click(name)
    assert taken == [359]


def test_a_file_that_is_no_picture_opens_no_dialog(gm, tmp_path):
    (tmp_path / "a.png").write_text("words")
    with pytest.raises(BadFile):
        ShipPicture(gm.desk, tmp_path / "a.png", print)


def test_a_square_nose_is_said_in_a_word(gm, tmp_path, words):
    gm.desk.open(ShipPicture(gm.desk, saved(arrowhead(), tmp_path / "a.png"), print))
    gm.click("Nose clockwise")
    assert {line for line, _ in words if line.startswith("Nose")} == {"Nose up", "Nose at 271°"}
