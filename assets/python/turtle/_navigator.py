"""Where a turtle is and where it faces."""

import math
from typing import Any

from ._colors import TurtleGraphicsError
from ._marks import Point


class Vec2D(tuple[float, float]):
    """A position. `a * b` is the inner product of two, and `abs(a)` the length."""

    def __new__(cls, x: float, y: float) -> "Vec2D":
        return super().__new__(cls, (x, y))

    def __getnewargs__(self) -> Point:
        return self[0], self[1]

    def __add__(self, other: Any) -> "Vec2D":
        return Vec2D(self[0] + other[0], self[1] + other[1])

    def __sub__(self, other: Point) -> "Vec2D":
        return Vec2D(self[0] - other[0], self[1] - other[1])

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, Vec2D):
            return self[0] * other[0] + self[1] * other[1]
        return Vec2D(self[0] * other, self[1] * other)

    __rmul__ = __mul__

    def __neg__(self) -> "Vec2D":
        return Vec2D(-self[0], -self[1])

    def __abs__(self) -> float:
        return math.hypot(*self)

    def __repr__(self) -> str:
        return f"({self[0]:.2f},{self[1]:.2f})"

    def rotate(self, angle: float) -> "Vec2D":
        """Turned anticlockwise by `angle` degrees."""
        turned = complex(*self) * direction(angle)
        return Vec2D(turned.real, turned.imag)


def direction(degrees: float) -> complex:
    """Exact at right angles, so that a walk on a grid stays on it."""
    quarters, rest = divmod(degrees, 90)
    radians = math.radians(rest)
    return complex(math.cos(radians), math.sin(radians)) * (1, 1j, -1, -1j)[int(quarters) % 4]


def _target(x: Any, y: float | None) -> Vec2D:
    """Two numbers, a pair or a turtle."""
    if y is not None:
        return Vec2D(x, y)
    return x.position() if isinstance(x, Navigator) else Vec2D(*x)


class Navigator:
    """Moves and turns. A subclass draws, by extending `_move`."""

    def __init__(self) -> None:
        self._full_circle = 360.0
        self._start(logo=False)

    def _start(self, logo: bool) -> None:
        # In logo mode, headings go clockwise from north.
        self._logo = logo
        self._position = Vec2D(0.0, 0.0)
        # Always in degrees, anticlockwise from east.
        self._angle = 90.0 if logo else 0.0

    def _remember(self) -> None:
        """Called once before each action that `undo` can take back."""

    def _move(self, end: Vec2D) -> None:
        if not (math.isfinite(end[0]) and math.isfinite(end[1])):
            raise TurtleGraphicsError(f"bad position: {end}")
        self._position = end

    def _advance(self, distance: float) -> None:
        unit = direction(self._angle)
        x, y = self._position
        self._move(Vec2D(x + unit.real * distance, y + unit.imag * distance))

    def _degrees(self, angle: float) -> float:
        return angle * (360 / self._full_circle)

    def _turn(self, angle: float) -> None:
        self._angle = (self._angle + self._degrees(angle)) % 360

    def _as_heading(self, degrees: float) -> float:
        heading = round(90 - degrees if self._logo else degrees, 10) % 360
        return heading / self._degrees(1)

    def forward(self, distance: float) -> None:
        self._remember()
        self._advance(distance)

    def back(self, distance: float) -> None:
        self.forward(-distance)

    def left(self, angle: float) -> None:
        self._remember()
        self._turn(angle)

    def right(self, angle: float) -> None:
        self.left(-angle)

    def goto(self, x: Any, y: float | None = None) -> None:
        self._remember()
        self._move(_target(x, y))

    def setx(self, x: float) -> None:
        self.goto(x, self.ycor())

    def sety(self, y: float) -> None:
        self.goto(self.xcor(), y)

    def setheading(self, to_angle: float) -> None:
        self._remember()
        degrees = self._degrees(to_angle)
        self._angle = (90 - degrees if self._logo else degrees) % 360

    def home(self) -> None:
        self.goto(0, 0)
        self.setheading(0)

    def circle(self, radius: float, extent: float | None = None, steps: int | None = None) -> None:
        """A polygon with as many sides as CPython's turtle draws."""
        self._remember()
        if extent is None:
            extent = self._full_circle
        if steps is None:
            steps = 1 + int(min(11 + abs(radius) / 6, 59) * abs(extent) / self._full_circle)
        half_turn = (extent if radius >= 0 else -extent) / steps / 2
        side = 2 * radius * math.sin(math.radians(self._degrees(half_turn)))
        for _ in range(steps):
            self._turn(half_turn)
            self._advance(side)
            self._turn(half_turn)

    def position(self) -> Vec2D:
        return self._position

    def xcor(self) -> float:
        return self._position[0]

    def ycor(self) -> float:
        return self._position[1]

    def heading(self) -> float:
        return self._as_heading(self._angle)

    def towards(self, x: Any, y: float | None = None) -> float:
        across, up = _target(x, y) - self._position
        return self._as_heading(math.degrees(math.atan2(up, across)))

    def distance(self, x: Any, y: float | None = None) -> float:
        return abs(_target(x, y) - self._position)

    def degrees(self, fullcircle: float = 360.0) -> None:
        self._full_circle = fullcircle

    def radians(self) -> None:
        self._full_circle = math.tau

    fd = forward
    bk = backward = back
    lt = left
    rt = right
    setpos = setposition = goto
    seth = setheading
    pos = position
