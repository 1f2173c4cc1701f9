"""The built-in shapes, as polygons that point up."""

import math

from ._marks import Point

Polygon = tuple[Point, ...]


def _mirrored(*right_half: Point) -> Polygon:
    return (*right_half, *((-x, y) for x, y in reversed(right_half)))


_HEAD = (0, 16), (3, 14), (2, 9)
_FRONT_LEG = (5, 7), (9, 10), (10, 7), (7, 3)
_HIND_LEG = (7, -2), (10, -6), (8, -9), (4, -6)

SHAPES: dict[str, Polygon] = {
    "arrow": _mirrored((0, 10), (10, 0)),
    "blank": (),
    "circle": tuple((10 * math.cos(step * math.tau / 24), 10 * math.sin(step * math.tau / 24)) for step in range(24)),
    "classic": _mirrored((0, 0), (5, -9), (0, -7)),
    "square": _mirrored((10, 10), (10, -10)),
    "triangle": _mirrored((0, 11.55), (10, -5.77)),
    "turtle": _mirrored(*_HEAD, *_FRONT_LEG, *_HIND_LEG, (0, -8)),
}
