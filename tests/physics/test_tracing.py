"""phys.hulls, for hulls that are traced from pictures."""

from random import Random

import pytest
from PIL import Image, ImageDraw

from game.engine.ship import Ship
from game.files.cutouts import cut_out
from game.physics.hulls import hull_shapes, new_space, signed_area
from game.physics.sweep import Mover, first_contact
from game.physics.wrecks import break_up
from game.space.hulls import outline, traced_hull
from tests.sketches import arrowhead


def traced(image, nose=270):
    return traced_hull("picture:0", cut_out(image, nose)[1])


def scribble(seed):
    chance = Random(seed)
    side = chance.choice([8, 24, 200])
    image = Image.new("RGBA", (side, side))
    for _ in range(chance.randint(1, 6)):
        points = [(chance.random() * side, chance.random() * side) for _ in range(chance.randint(3, 6))]
        ImageDraw.Draw(image).line(points, "red", chance.randint(1, side // 10 + 1))
    return image


@pytest.mark.parametrize("seed", range(25))
def test_any_shape_collides_as_its_outline_with_its_hollows_unfilled(seed):
    hull = traced(scribble(seed), seed * 45)
    shapes = hull_shapes(new_space().static_body, hull, 1)
    assert sum(shape.area for shape in shapes) == pytest.approx(abs(signed_area(outline(hull))), abs=1e-4)


def test_a_ship_from_astern_flies_into_the_notch_before_it_touches():
    host = Mover(traced(arrowhead()), 10, 0, (0, 0), (0, 0))
    contact = first_contact(Mover("dart", 0.2, 0, (-10, 0), (0, 0)), host)
    assert contact.where[0] == pytest.approx(-2, abs=0.25)


def test_parts_that_do_not_touch_are_one_hull_and_specks_are_no_part_of_it():
    image = Image.new("RGBA", (200, 200))
    for box in ((60, 50, 79, 149), (120, 50, 139, 149), (2, 2, 6, 6)):
        ImageDraw.Draw(image).rectangle(box, "red")
    assert abs(signed_area(outline(traced(image)))) == pytest.approx(0.8, rel=0.03)


def test_a_flying_wing_breaks_into_pieces_that_add_up_to_it():
    hull = traced(Image.new("RGBA", (200, 20), "red"))
    pieces = break_up(Ship(id="a", name="a", side="", hull=hull, length=2), (0, 0), (0, 0), [3] * 24, 1)
    assert sum(abs(signed_area(piece.polygon)) for piece in pieces) == pytest.approx(2 * 0.2, rel=0.08)
