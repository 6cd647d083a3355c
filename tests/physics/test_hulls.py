"""phys.hulls"""

from itertools import product

import pymunk
import pytest

from game.physics.hulls import hull_shapes, new_space, sections, signed_area
from game.space.hulls import hull_names, outline


def inside(polygon, x, y):
    edges = zip(polygon, (*polygon[1:], polygon[0]), strict=True)
    return (
        sum(
            (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges
        )
        % 2
    )


@pytest.mark.parametrize("hull", hull_names())
def test_a_hull_is_its_drawn_silhouette_scaled_by_size_with_its_hollows_unfilled(hull):
    space = new_space()
    shapes = hull_shapes(space.static_body, hull, 3)
    space.add(*shapes)
    assert sum(shape.area for shape in shapes) == pytest.approx(9 * abs(signed_area(outline(hull))), rel=0.03)
    samples = list(product([n / 25 - 0.487 for n in range(25)], repeat=2))
    wrong = [
        (x, y)
        for x, y in samples
        if bool(space.point_query((x * 3, y * 3), 0, pymunk.ShapeFilter())) != inside(outline(hull), x, y)
    ]
    assert len(wrong) <= len(samples) / 100


@pytest.mark.parametrize("hull", hull_names())
def test_a_hull_is_in_front_central_and_rear_thirds(hull):
    spans = {"front": (1 / 6, 0.51), "central": (-1 / 6, 1 / 6), "rear": (-0.51, -1 / 6)}
    assert {section for section, _ in sections(hull)} == set(spans)
    for section, polygon in sections(hull):
        assert all(spans[section][0] - 1e-9 <= x <= spans[section][1] + 1e-9 for x, _ in polygon)
