import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.space.grid import Grid

HEXES = [Grid(hexes="pointy"), Grid(hexes="flat")]
FREE = Grid(kind="free")
cells = st.tuples(st.integers(-40, 40), st.integers(-40, 40))
points = st.tuples(st.floats(-40, 40), st.floats(-40, 40))
briefly = settings(max_examples=60, deadline=None, derandomize=True, database=None)


@pytest.mark.parametrize("grid", HEXES)
def test_a_hex_has_six_neighbors_a_width_away_and_distance_counts_steps(grid):
    near = grid.around((0, 0), 1)[1:]
    assert [math.hypot(*grid.point(spot)) for spot in near] == pytest.approx([1] * 6)
    reached = {(0, 0)}
    for steps in range(1, 5):
        ring = {(q + dq, r + dr) for q, r in reached for dq, dr in near} - reached
        assert {grid.distance((0, 0), spot) for spot in ring} == {steps}
        reached |= ring
        assert set(grid.around((0, 0), steps)) == reached


@pytest.mark.parametrize("grid", HEXES)
@briefly
@given(point=points)
def test_a_dropped_ship_lands_in_the_nearest_hex(grid, point):
    gaps = [math.dist(point, grid.point(spot)) for spot in grid.around(grid.spot(point), 1)]
    assert gaps[0] <= min(gaps) + 1e-9


@pytest.mark.parametrize("grid", [*HEXES, FREE])
@briefly
@given(start=cells, end=cells, reach=st.integers(0, 12))
def test_going_toward_a_spot_uses_all_of_the_reach_and_no_more(grid, start, end, reach):
    spot, gap = grid.toward(start, end, reach), grid.distance(start, end)
    assert grid.distance(start, spot) == pytest.approx(min(reach, gap))
    assert grid.distance(spot, end) == pytest.approx(max(gap - reach, 0))


def test_in_free_space_exactly_at_the_range_is_in_range():
    assert FREE.within((0.1, 0), (0.4, 0), 0.3)
    assert not FREE.within((0, 0), (3, 4.01), 5)
    assert all(FREE.within((1, 1), spot, 2.5) for spot in FREE.around((1, 1), 2.5))


def test_angles_run_clockwise_from_east():
    pointy, flat = HEXES
    assert [FREE.bearing((0, 0), spot) for spot in ((1, 0), (0, 1), (-1, 0), (0, -1))] == [0, 90, 180, 270]
    assert (pointy.ahead((0, 0), 60, 2), pointy.ahead((0, 0), 0, -1)) == ((0, 2), (-1, 0))
    assert [grid.square_up(352) for grid in (pointy, flat, FREE)] == [0, 330, 350]
