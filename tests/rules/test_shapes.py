import pytest

from rules.shapes import Kind, shape_of
from rules.variants import GIZA, PYRAMID, TRIANGLE


def free_at_first(shape):
    return [place for place, covers in enumerate(shape.covers) if not covers]


def test_a_pyramid_card_lies_under_the_two_below_it():
    shape = PYRAMID.shape
    assert (shape.covers[0], shape.covers[4], shape.covers[20]) == ((1, 2), (7, 8), (26, 27))
    assert (shape.spots[0], shape.spots[21], free_at_first(shape)) == ((6, 0), (0, 6), list(range(21, 28)))


def test_gizas_columns_cover_only_themselves_and_do_not_score():
    shape = GIZA.shape
    assert (shape.size, shape.scored, [len(row) for row in shape.rows[6:]]) == (52, 28, [7, 8, 8, 8])
    assert all(shape.covers[place] == (place + 8,) for place in range(28, 44))
    assert free_at_first(shape) == [*range(21, 28), *range(44, 52)]


def test_a_triangle_starts_from_its_tip():
    shape = TRIANGLE.shape
    assert (shape.covers[0], shape.covers[1], shape.covers[6]) == ((7,), (7, 8), (12,))
    assert free_at_first(shape) == [27]


@pytest.mark.parametrize("height", range(1, 11))
@pytest.mark.parametrize("kind", Kind)
def test_a_mirror_image_is_the_same_game(kind, height):
    shape = shape_of(kind, height)
    right = max(spot.x for spot in shape.spots)
    for place, twin in enumerate(shape.mirror):
        assert shape.spots[twin] == (right - shape.spots[place].x, shape.spots[place].y)
        assert {shape.mirror[cover] for cover in shape.covers[place]} == set(shape.covers[twin])
