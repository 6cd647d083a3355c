"""phys.sweep, against references that take very small steps."""

import math
import random
from itertools import combinations

import pymunk
import pytest
from pymunk import Vec2d

from game.engine.battle import Field
from game.physics.hulls import hull_shapes, new_space
from game.physics.solids import Body, Solids
from game.physics.sweep import FieldMap, Mover, crossings, first_contact
from game.space.grid import Grid
from game.space.hulls import hull_names, outline
from tests.physics.test_hulls import inside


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
    field_map, met = FieldMap(grid, fields), 0
    for reach in (2, 8, 60) * 5:
        start, through = spot(reach), spot(6)
        end = (2 * through[0] - start[0], 2 * through[1] - start[1])
        steps = [Vec2d(*grid.point(start)).interpolate_to(grid.point(end), n / 1500) for n in range(1501)]
        entered = [
            f for f in fields if min(math.dist(grid.point(f.spots[0]), p) for p in steps) < f.radius + 0.5
        ]
        assert field_map.crossed((start, end)) == entered
        met += len(entered)
    assert met > 5


def test_a_move_wholly_inside_a_field_crosses_it():
    field = Field(id="rocks", name="", spots=((0, 0),), radius=9)
    assert FieldMap(Grid(), (field,)).crossed([(1, 0), (2, 0)]) == [field]


def stepped_touch(first, second, pace=0.01):
    """The first moment of overlap, stepping only while the middles are near enough for one."""
    gap = Vec2d(*first.start) - second.start
    shift = Vec2d(*first.end) - second.end - gap
    middle, steps = -gap.dot(shift) / shift.dot(shift), int((first.length + second.length) / pace)
    if (gap + shift * middle).length > first.length + second.length:
        return None, 0
    step, overlaps = pace / shift.length, overlap_test(first, second)
    moments = (min(max(middle + n * step, 0), 1) for n in range(-steps, steps))
    return next((when for when in dict.fromkeys(moments) if overlaps(when)), None), step


@pytest.mark.parametrize(("speed", "together"), [(2, 0), (4, 0), (5, 300), (2000, 0)])
def test_a_crowd_meets_in_the_pairs_and_at_the_times_that_fine_steps_find(speed, together):
    dice, movers = random.Random(speed), []
    for _ in range(9):
        middle = Vec2d(dice.uniform(-2, 2), dice.uniform(-2, 2))
        half = Vec2d(speed * dice.uniform(0.3, 1), 0).rotated(dice.uniform(0, 7)) + Vec2d(together, 0)
        figures = dice.choice(hull_names()), dice.uniform(0.5, 1.5), dice.uniform(0, 360)
        movers.append(Mover(*figures, tuple(middle - half), tuple(middle + half)))
    stepped = {pair: stepped_touch(*(movers[n] for n in pair)) for pair in combinations(range(9), 2)}
    # Two that start by touching, at 0, are already past each other.
    expected = {pair: pytest.approx(when, abs=step * 1.5) for pair, (when, step) in stepped.items() if when}
    found = crossings(movers)
    assert {(one, two): contact.when for one, two, contact in found} == expected
    assert [contact.when for *_, contact in found] == sorted(contact.when for *_, contact in found)
    assert 2 <= len(found) < 30


def test_the_point_of_contact_is_on_both_hulls_and_in_the_sections_named():
    """phys.ship-collision"""
    dice = random.Random(3)
    for _ in range(60):
        starts = [Vec2d(9, 0).rotated(angle) for angle in (dice.uniform(0, 1), dice.uniform(2, 5))]
        movers = [
            Mover(
                dice.choice(hull_names()), dice.uniform(0.5, 3), dice.uniform(0, 360), tuple(at), tuple(-at)
            )
            for at in starts
        ]
        contact = first_contact(*movers)
        for mover, section in zip(movers, contact.sections, strict=True):
            space = new_space()
            space.static_body.position = mover.at(contact.when)
            space.static_body.angle = math.radians(mover.facing)
            parts = hull_shapes(space.static_body, mover.hull, mover.length)
            space.add(*parts)
            touched = space.point_query(contact.where, 1e-6, pymunk.ShapeFilter())
            assert section in {parts[hit.shape] for hit in touched}


@pytest.mark.parametrize("grid", [Grid(), Grid(hexes="flat"), Grid(kind="free")])
def test_a_line_of_any_length_meets_the_solid_that_fine_steps_enter_first(grid):
    """phys.solids"""
    dice, met = random.Random(2), 0
    bodies = [
        Body(hull, hull, hull, dice.uniform(2, 4), at, dice.uniform(0, 360))
        for hull, at in (("bastion", (-2, -2)), ("nautilus", (2, 2)), ("paladin", (3, -3)))
    ]
    solids = Solids(grid, bodies, [Field(id="rock", name="rock", kind="rock", spots=((-3, 3),), radius=0.5)])

    def solid_at(point):
        for body in bodies:
            local = (point - grid.point(body.at)).rotated_degrees(-body.facing) / body.length
            if local.length < 0.8 and inside(outline(body.hull), *local):
                return body.name
        return "rock" if math.dist(point, grid.point((-3, 3))) < 1 else None

    for reach in (9, 80, 5000) * 4:
        through, way = (
            Vec2d(dice.uniform(-3, 3), dice.uniform(-3, 3)),
            Vec2d(1, 0).rotated(dice.uniform(0, 7)),
        )
        points = (through + way * (n * 0.02) for n in range(-450, 450))
        stepped = next(((name, point) for point in points if (name := solid_at(point))), None)
        block = solids.across(*(grid.exact_spot(tuple(through + way * end)) for end in (-reach, reach)))
        assert (block and block.name) == (stepped and stepped[0])
        if block:
            met += 1
            assert math.dist(block.where, stepped[1]) < 0.06
    assert 4 <= met < 12


@pytest.mark.parametrize("speed", [2, 30, 4000])
def test_a_ship_meets_the_drifting_fields_that_fine_steps_enter(speed):
    """phys.fields"""
    dice, grid, fields, expected = random.Random(speed), Grid(kind="free"), [], []
    half = Vec2d(speed / 2, 0).rotated(dice.uniform(0, 7))
    for n in range(10, 40):
        middle = Vec2d(dice.uniform(-4, 4), dice.uniform(-4, 4))
        drift = Vec2d(speed * dice.random(), 0).rotated(dice.uniform(0, 7))
        fields.append(Field(id=str(n), name="", spots=(tuple(middle - drift / 2),), drift=tuple(drift)))
        closing = half * 2 - drift
        moments = (step * 0.02 / closing.length for step in range(-400, 400))
        if any(abs(when) <= 0.5 and (closing * when - middle).length < 1.5 for when in moments):
            expected.append(fields[-1])
    assert FieldMap(grid, tuple(fields)).overtaken(tuple(-half), tuple(half)) == expected
    assert 2 <= len(expected) < 25
