"""phys.sweep, against references that take very small steps."""

import math
import random

import pymunk
import pytest
from pymunk import Vec2d

from game.engine.battle import Field
from game.physics.hulls import hull_shapes, new_space
from game.physics.sweep import FieldMap, Mover, first_contact
from game.space.grid import Grid
from game.space.hulls import hull_names


def overlap_test(first, second):
    """Whether the hulls overlap at a moment, by pymunk's own collision test and no sweep."""
    space, body = new_space(), pymunk.Body(body_type=pymunk.Body.KINEMATIC)
    space.static_body.angle, body.angle = math.radians(second.facing), math.radians(first.facing)
    space.add(*hull_shapes(space.static_body, second.hull, second.length))
    shapes = hull_shapes(body, first.hull, first.length)

    def overlaps(when):
        one, two = (Vec2d(*m.start).interpolate_to(m.end, when) for m in (first, second))
        body.position = one - two
        near = body.position.length < first.length + second.length
        return near and any(space.shape_query(shape) for shape in shapes)

    return overlaps


@pytest.mark.parametrize("speed", [3, 60, 900])
def test_two_moving_hulls_touch_when_fine_steps_say_that_they_do(speed):
    dice, met = random.Random(speed), 0
    for _ in range(12):
        movers = []
        for heading in (dice.uniform(0, 1), dice.uniform(2, 5)):
            middle, half = Vec2d(dice.uniform(-1, 1), dice.uniform(-1, 1)), Vec2d(speed, 0).rotated(heading)
            figures = dice.choice(hull_names()), dice.uniform(0.5, 2), dice.uniform(0, 360)
            movers.append(Mover(*figures, tuple(middle - half), tuple(middle + half)))
        first, second = movers
        closing = (Vec2d(*first.end) - first.start - second.end + second.start).length
        step, overlaps = 0.02 / closing, overlap_test(first, second)
        moments = (0.5 + n * step for n in range(-350, 350))
        stepped = next((when for when in moments if 0 <= when <= 1 and overlaps(when)), None)
        contact = first_contact(first, second)
        assert (contact is None) == (stepped is None)
        if contact:
            met += 1
            assert contact.when == pytest.approx(stepped, abs=step * 1.5)
            assert contact.speed == pytest.approx(closing)
    assert 3 <= met < 12


def test_paths_that_cross_at_different_times_do_not_meet():
    early, late = Mover("dart", 1, 0, (-1, 0), (99, 0)), Mover("dart", 1, 90, (0, -99), (0, 1))
    assert first_contact(early, late) is None


def test_hulls_that_start_across_each_other_touch_at_once():
    for hull in hull_names():
        for facing in (60, 90):
            one, two = Mover(hull, 2, 0, (0, 0), (0, 0)), Mover("thorn", 3, facing, (0, 0), (0, 0))
            assert first_contact(one, two).when == 0


def test_contact_gives_the_sections_struck_and_the_relative_speed():
    """phys.ship-collision"""
    chaser = Mover("dart", 1, 0, (0, 0), (10, 0))
    astern = first_contact(chaser, Mover("dart", 1, 0, (4, 0), (8, 0)))
    head_on = first_contact(chaser, Mover("dart", 1, 180, (10, 0), (0, 0)))
    assert (astern.sections, astern.speed) == (("front", "rear"), 6)
    assert (head_on.sections, head_on.speed) == (("front", "front"), 20)
    assert head_on.where == pytest.approx((5, 0), abs=0.1)


@pytest.mark.parametrize("grid", [Grid(), Grid(hexes="flat"), Grid(kind="free")])
def test_a_path_of_any_length_crosses_the_fields_that_fine_steps_enter(grid):
    """phys.fields"""
    dice = random.Random(1)

    def spot(reach):
        return (dice.uniform(-reach, reach), dice.uniform(-reach, reach))

    fields = tuple(Field(id=str(n), name="", spots=(spot(8),), radius=n % 3) for n in range(6))
    field_map, crossings = FieldMap(grid, fields), 0
    for reach in (2, 8, 60) * 5:
        start, through = spot(reach), spot(6)
        end = (2 * through[0] - start[0], 2 * through[1] - start[1])
        steps = [Vec2d(*grid.point(start)).interpolate_to(grid.point(end), n / 1500) for n in range(1501)]
        entered = [
            f for f in fields if min(math.dist(grid.point(f.spots[0]), p) for p in steps) < f.radius + 0.5
        ]
        assert field_map.crossed((start, end)) == entered
        crossings += len(entered)
    assert crossings > 5


def test_a_move_wholly_inside_a_field_crosses_it():
    field = Field(id="rocks", name="", spots=((0, 0),), radius=9)
    assert FieldMap(Grid(), (field,)).crossed([(1, 0), (2, 0)]) == [field]
