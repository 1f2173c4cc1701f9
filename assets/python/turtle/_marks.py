"""What turtles leave on the screen. Tests read these, so their fields are public."""

import math
from typing import NamedTuple

Point = tuple[float, float]


def point(position: Point) -> Point:
    """Rounded, so that a square ends where it began and tests can use `==`."""
    return round(position[0], 6) + 0.0, round(position[1], 6) + 0.0


class Line(NamedTuple):
    start: Point
    end: Point
    color: str
    width: float

    @property
    def length(self) -> float:
        # Coarser than the points, whose rounding would otherwise show.
        return round(math.dist(self.start, self.end), 4)

    @property
    def heading(self) -> float:
        """In degrees, anticlockwise from east."""
        radians = math.atan2(self.end[1] - self.start[1], self.end[0] - self.start[0])
        return round(math.degrees(radians), 3) % 360


class Fill(NamedTuple):
    points: tuple[Point, ...]
    color: str


class Dot(NamedTuple):
    position: Point
    size: float
    color: str


class Text(NamedTuple):
    position: Point
    text: str
    color: str
    align: str
    font: tuple[str, float, str]


class Stamp(NamedTuple):
    position: Point
    shape: str
    # In pixels from `position`, turned and stretched.
    outline: tuple[Point, ...]
    color: str
    fillcolor: str


Mark = Line | Fill | Dot | Text | Stamp


class Drawing(NamedTuple):
    """Each list is in the order of drawing."""

    lines: list[Line]
    fills: list[Fill]
    dots: list[Dot]
    texts: list[Text]
    stamps: list[Stamp]
    background: str
