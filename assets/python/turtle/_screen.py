"""The one screen, which holds every turtle's marks."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

from . import _colors
from ._colors import Color, TurtleGraphicsError
from ._marks import Dot, Drawing, Fill, Line, Mark, Point, Stamp, Text
from ._shapes import SHAPES
from ._svg import Window, render

if TYPE_CHECKING:
    from ._turtle import Turtle

# Ends an endless drawing while there is still memory to show it.
MAX_MARKS = 50_000
_MONITOR = 1280, 800
_Kind = TypeVar("_Kind")


class TurtleScreen:
    def __init__(self) -> None:
        self._ids = count(1)
        self._shapes = dict(SHAPES)
        self._mode = "standard"
        self._canvas = 400, 300
        self._size: Point | None = None
        self._world: tuple[Point, Point] | None = None
        self.clear()

    def _add(self, mark: Mark | None) -> int:
        """`None` keeps a place for a fill, under the lines that will go round it."""
        if len(self._marks) >= MAX_MARKS:
            raise TurtleGraphicsError(f"the drawing has more than {MAX_MARKS:,} parts")
        key = next(self._ids)
        self._marks[key] = mark
        return key

    def _of_kind(self, kind: type[_Kind]) -> list[_Kind]:
        return [mark for mark in self._marks.values() if isinstance(mark, kind)]

    def _svg(self) -> str | None:
        """`None` if the program never used the screen."""
        if not self._turtles and self._background == "white":
            return None
        marks = [mark for mark in self._marks.values() if mark]
        marks += [turtle._likeness() for turtle in self._turtles if turtle.isvisible()]
        return render(marks, self._background, Window(self._canvas, self._size, self._world))

    def drawing(self) -> Drawing:
        of = self._of_kind
        return Drawing(of(Line), of(Fill), of(Dot), of(Text), of(Stamp), self._background)

    def clear(self) -> None:
        self._marks: dict[int, Mark | None] = {}
        # An ordered set.
        self._turtles: dict[Turtle, None] = {}
        self._background = "white"
        self._colormode: float = 1.0
        self._tracer = 1
        self._delay = 10

    def reset(self) -> None:
        for turtle in self.turtles():
            turtle.reset()

    def turtles(self) -> "list[Turtle]":
        return list(self._turtles)

    def bgcolor(self, *args: Any) -> Color | None:
        if not args:
            return _colors.reported(self._background, self._colormode)
        self._background = _colors.from_arguments(args, self._colormode)
        return None

    def colormode(self, cmode: float | None = None) -> float | None:
        if cmode is None:
            return self._colormode
        if cmode in (1, 255):
            self._colormode = 1.0 if cmode == 1 else 255
        return None

    def mode(self, mode: str | None = None) -> str | None:
        if mode is None:
            return self._mode
        if mode.lower() not in ("standard", "logo", "world"):
            raise TurtleGraphicsError(f"No turtle-graphics-mode {mode}")
        self._mode, self._world = mode.lower(), None
        self.reset()
        return None

    def setworldcoordinates(self, llx: float, lly: float, urx: float, ury: float) -> None:
        if llx == urx or lly == ury:
            raise TurtleGraphicsError("the world must have a width and a height")
        if self._mode != "world":
            self.mode("world")
        self._world = (llx, lly), (urx, ury)

    def setup(self, width: float = 0.5, height: float = 0.75, startx: Any = None, starty: Any = None) -> None:
        """A float up to 1 is a share of the monitor."""
        wide, high = (
            size * whole if isinstance(size, float) and size <= 1 else float(size)
            for size, whole in zip((width, height), _MONITOR, strict=True)
        )
        self._size = wide, high

    def screensize(
        self, canvwidth: int | None = None, canvheight: int | None = None, bg: Any = None
    ) -> tuple[int, int] | None:
        if canvwidth is canvheight is bg is None:
            return self._canvas
        self._canvas = int(canvwidth or self._canvas[0]), int(canvheight or self._canvas[1])
        if bg:
            self.bgcolor(bg)
        return None

    def window_width(self) -> int:
        return int(self._size[0] if self._size else _MONITOR[0] * 0.5)

    def window_height(self) -> int:
        return int(self._size[1] if self._size else _MONITOR[1] * 0.75)

    def register_shape(self, name: str, shape: Iterable[Point] | None = None) -> None:
        if shape is None or isinstance(shape, str):
            raise TurtleGraphicsError("a shape must be a polygon here, not an image")
        self._shapes[name] = tuple((float(x), float(y)) for x, y in shape)

    def getshapes(self) -> list[str]:
        return sorted(self._shapes)

    def textinput(self, title: str, prompt: str) -> str:
        return input(f"{prompt} ")

    def numinput(
        self,
        title: str,
        prompt: str,
        default: float | None = None,
        minval: float | None = None,
        maxval: float | None = None,
    ) -> float | None:
        """Asks until the answer fits. An empty answer gives `default`."""
        while answer := self.textinput(title, prompt).strip():
            with suppress(ValueError):
                number = float(answer)
                if (minval is None or number >= minval) and (maxval is None or number <= maxval):
                    return number
        return default

    def tracer(self, n: int | None = None, delay: int | None = None) -> int | None:
        if n is None:
            return self._tracer
        self._tracer = int(n)
        self.delay(delay)
        return None

    def delay(self, delay: int | None = None) -> int | None:
        if delay is None:
            return self._delay
        self._delay = int(delay)
        return None

    def no_animation(self) -> AbstractContextManager[None]:
        return nullcontext()

    def _ignore(self, *args: object, **kwargs: object) -> None:
        """A still picture has no window, animation or events."""

    title = update = mainloop = done = exitonclick = bye = listen = _ignore
    onkey = onkeypress = onkeyrelease = onclick = onscreenclick = ontimer = _ignore
    addshape = register_shape
    clearscreen = clear
    resetscreen = reset


@cache
def Screen() -> TurtleScreen:  # noqa: N802 - the standard module's name
    return TurtleScreen()
