"""A turtle: a navigator with a pen."""

import copy
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from . import _colors
from ._colors import Color, TurtleGraphicsError
from ._marks import Dot, Fill, Line, Mark, Point, Stamp, Text, point
from ._navigator import Navigator, Vec2D
from ._screen import Screen, TurtleScreen
from ._svg import ANCHORS, text_width

_SPEEDS = {"fastest": 0, "fast": 10, "normal": 6, "slow": 3, "slowest": 1}


def _number(value: float) -> float:
    """Refuses other types at the call, and not once the picture is made."""
    return value if isinstance(value, int) else float(value)


class _Pen(NamedTuple):
    """The fields are the keys of `Turtle.pen()`."""

    shown: bool = True
    pendown: bool = True
    pencolor: str = "black"
    fillcolor: str = "black"
    pensize: float = 1
    speed: int = 3
    resizemode: str = "noresize"
    stretchfactor: Point = (1.0, 1.0)
    outline: float = 1
    tilt: float = 0.0


class _Moment(NamedTuple):
    """What `undo` goes back to."""

    position: Vec2D
    angle: float
    pen: _Pen
    marks: int
    corners: int


class Turtle(Navigator):
    def __init__(
        self,
        shape: str | TurtleScreen = "classic",
        undobuffersize: int = 1000,
        visible: bool = True,
    ) -> None:
        super().__init__()
        self.screen = Screen()
        self._own: list[int] = []
        self._history: deque[_Moment] = deque(maxlen=undobuffersize)
        self._recording = False
        self._polygon: list[Vec2D] = []
        # `RawTurtle` takes the screen first.
        self.shape("classic" if isinstance(shape, TurtleScreen) else shape)
        self.reset()
        self._pen: _Pen = _Pen(shown=visible)

    def _remember(self) -> None:
        # A turtle that `clearscreen` removed comes back when it is used.
        self.screen._turtles[self] = None
        lengths = len(self._own), len(self._corners)
        self._history.append(_Moment(self._position, self._angle, self._pen, *lengths))

    def _draw(self, mark: Mark | None) -> int:
        self._own.append(self.screen._add(mark))
        return self._own[-1]

    def _erase_after(self, kept: int) -> None:
        while len(self._own) > kept:
            self.screen._marks.pop(self._own.pop(), None)

    def _move(self, end: Vec2D) -> None:
        start = self._position
        super()._move(end)
        if self._pen.pendown:
            self._draw(Line(point(start), point(end), self._pen.pencolor, self._pen.pensize))
        if self._fill:
            self._corners.append(point(end))
        if self._recording:
            self._polygon.append(end)

    def _set(self, **changes: Any) -> None:
        pen = self._pen._replace(**changes)
        if pen != self._pen:
            self._remember()
            self._pen = pen

    def _color(self, *arguments: Any) -> str:
        return _colors.from_arguments(arguments, self.screen._colormode)

    def _reported(self, color: str) -> Color:
        return _colors.reported(color, self.screen._colormode)

    def _likeness(self) -> Stamp:
        pen = self._pen
        wide, long = pen.stretchfactor if pen.resizemode == "user" else (1, 1)
        outline = tuple(
            point(Vec2D(x * wide, y * long).rotate(self._angle + pen.tilt - 90))
            for x, y in self.screen._shapes[self._shape]
        )
        return Stamp(point(self._position), self._shape, outline, pen.pencolor, pen.fillcolor)

    def clear(self) -> None:
        self._erase_after(0)
        self._history.clear()
        self._fill: int | None = None
        self._corners: list[Point] = []

    def reset(self) -> None:
        self.clear()
        self._start(logo=self.screen.mode() == "logo")
        self._pen = _Pen()
        self.screen._turtles[self] = None

    def undo(self) -> None:
        if self._history:
            self._position, self._angle, self._pen, marks, corners = self._history.pop()
            self._erase_after(marks)
            del self._corners[corners:]

    def undobufferentries(self) -> int:
        return len(self._history)

    def setundobuffer(self, size: int | None) -> None:
        self._history = deque(maxlen=max(size or 0, 0))

    def teleport(self, x: float | None = None, y: float | None = None, *, fill_gap: bool = False) -> None:
        restart_fill = self.filling() and not fill_gap
        if restart_fill:
            self.end_fill()
        end = Vec2D(self.xcor() if x is None else x, self.ycor() if y is None else y)
        Navigator._move(self, end)
        if restart_fill:
            self.begin_fill()

    def pen(self, pen: dict[str, Any] | None = None, **pendict: Any) -> dict[str, Any] | None:
        changes = (pen or {}) | pendict
        if not changes:
            return self._pen._asdict()
        for key in changes.keys() & {"pencolor", "fillcolor"}:
            changes[key] = self._color(changes[key])
        if "pensize" in changes:
            changes["pensize"] = _number(changes["pensize"])
        self._set(**changes)
        return None

    def pendown(self) -> None:
        self._set(pendown=True)

    def penup(self) -> None:
        self._set(pendown=False)

    def isdown(self) -> bool:
        return self._pen.pendown

    def pensize(self, width: float | None = None) -> float | None:
        if width is None:
            return self._pen.pensize
        self.pen(pensize=width)
        return None

    def speed(self, speed: float | str | None = None) -> int | None:
        if speed is None:
            return self._pen.speed
        number = float(_SPEEDS.get(speed, speed) if isinstance(speed, str) else speed)
        self._set(speed=round(number) if 0.5 < number < 10.5 else 0)
        return None

    def pencolor(self, *args: Any) -> Color | None:
        if not args:
            return self._reported(self._pen.pencolor)
        self._set(pencolor=self._color(*args))
        return None

    def fillcolor(self, *args: Any) -> Color | None:
        if not args:
            return self._reported(self._pen.fillcolor)
        self._set(fillcolor=self._color(*args))
        return None

    def color(self, *args: Any) -> tuple[Color, Color] | None:
        if not args:
            return self._reported(self._pen.pencolor), self._reported(self._pen.fillcolor)
        pen, fill = args if len(args) == 2 else [self._color(*args)] * 2
        self.pen(pencolor=pen, fillcolor=fill)
        return None

    def filling(self) -> bool:
        return self._fill is not None

    def begin_fill(self) -> None:
        self._remember()
        self._fill = self._fill or self._draw(None)
        self._corners = [point(self._position)]

    def end_fill(self) -> None:
        if self._fill in self.screen._marks and len(self._corners) > 2:
            self.screen._marks[self._fill] = Fill(tuple(self._corners), self._pen.fillcolor)
        self._fill = None

    @contextmanager
    def fill(self) -> Iterator[None]:
        self.begin_fill()
        try:
            yield
        finally:
            self.end_fill()

    def begin_poly(self) -> None:
        self._recording, self._polygon = True, [self._position]

    def end_poly(self) -> None:
        self._recording = False

    def get_poly(self) -> tuple[Vec2D, ...] | None:
        return tuple(self._polygon) or None

    def dot(self, size: Any = None, *color: Any) -> None:
        if isinstance(size, str | tuple):
            size, color = None, (size,)
        pen = self._pen
        diameter = float(size or max(pen.pensize + 4, 2 * pen.pensize))
        self._remember()
        self._draw(Dot(point(self._position), diameter, self._color(*color or [pen.pencolor])))

    def write(self, arg: object, move: bool = False, align: str = "left", font: Any = ("Arial", 8)) -> None:
        if align.lower() not in ANCHORS:
            raise TurtleGraphicsError(f"align must be left, center or right, not {align}")
        family, *rest = [font] if isinstance(font, str) else font
        face = str(family), abs(float(rest[0] if rest else 8)), " ".join(rest[1:]) or "normal"
        text = Text(point(self._position), str(arg), self._pen.pencolor, align.lower(), face)
        self._remember()
        self._draw(text)
        if move:
            self.setx(self.xcor() + text_width(text) * ANCHORS[text.align].share_to_the_right)

    def stamp(self) -> int:
        self._remember()
        return self._draw(self._likeness())

    def clearstamp(self, stampid: int) -> None:
        if isinstance(self.screen._marks.get(stampid), Stamp):
            del self.screen._marks[stampid]

    def clearstamps(self, n: int | None = None) -> None:
        stamps = [key for key in self._own if isinstance(self.screen._marks.get(key), Stamp)]
        for key in stamps[n:] if n and n < 0 else stamps[:n]:
            self.clearstamp(key)

    def showturtle(self) -> None:
        self._set(shown=True)

    def hideturtle(self) -> None:
        self._set(shown=False)

    def isvisible(self) -> bool:
        return self._pen.shown

    def shape(self, name: str | None = None) -> str | None:
        if name is None:
            return self._shape
        if name not in self.screen._shapes:
            raise TurtleGraphicsError(f"There is no shape named {name}")
        self._shape: str = name
        return None

    def shapesize(
        self,
        stretch_wid: float | None = None,
        stretch_len: float | None = None,
        outline: float | None = None,
    ) -> tuple[float, float, float] | None:
        wide, long = self._pen.stretchfactor
        if stretch_wid is stretch_len is outline is None:
            return wide, long, self._pen.outline
        if 0 in (stretch_wid, stretch_len):
            raise TurtleGraphicsError("stretch_wid/stretch_len must not be zero")
        stretch = _number(stretch_wid or wide), _number(stretch_len or stretch_wid or long)
        self._set(resizemode="user", stretchfactor=stretch, outline=outline or self._pen.outline)
        return None

    def resizemode(self, rmode: str | None = None) -> str | None:
        if rmode is None:
            return self._pen.resizemode
        self._set(resizemode=rmode.lower())
        return None

    def tiltangle(self, angle: float | None = None) -> float | None:
        if angle is None:
            return self._pen.tilt / self._degrees(1)
        self._set(resizemode="user", tilt=self._degrees(angle) % 360)
        return None

    def tilt(self, angle: float) -> None:
        self.tiltangle(self._pen.tilt / self._degrees(1) + angle)

    def clone(self) -> "Turtle":
        twin = copy.copy(self)
        twin._own, twin._polygon = [], list(self._polygon)
        twin._history = deque(maxlen=self._history.maxlen)
        twin.clear()
        self.screen._turtles[twin] = None
        return twin

    def getturtle(self) -> "Turtle":
        return self

    def getscreen(self) -> TurtleScreen:
        return self.screen

    def onclick(self, fun: object, btn: int = 1, add: bool | None = None) -> None:
        """A still picture has no events."""

    ondrag = onrelease = onclick
    pd = down = pendown
    pu = up = penup
    width = pensize
    st = showturtle
    ht = hideturtle
    turtlesize = shapesize
    getpen = getturtle
