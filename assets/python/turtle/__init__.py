"""Turtle graphics without Tk: the standard module's interface, drawn at once and shown as SVG.

Tests read what was drawn with `turtle.drawing()`.
"""

from collections.abc import Callable
from functools import cache

from ._colors import TurtleGraphicsError
from ._marks import Drawing
from ._navigator import Vec2D
from ._screen import Screen, TurtleScreen
from ._turtle import Turtle

Pen = RawPen = RawTurtle = Turtle


class Terminator(Exception):  # noqa: N818 - the standard module's name
    """Never raised, as there is no window to close. Programs name it in `except`."""


def drawing() -> Drawing:
    """Everything that is on the screen now."""
    return Screen().drawing()


@cache
def _default_turtle() -> Turtle:
    return Turtle()


def _forward_to(owner: Callable[[], object], name: str) -> Callable[..., object]:
    def function(*args: object, **kwargs: object) -> object:
        return getattr(owner(), name)(*args, **kwargs)

    function.__name__ = function.__qualname__ = name
    return function


# Where both have a method, such as `clear`, the function is the turtle's.
_FUNCTIONS = {
    name: _forward_to(owner, name)
    for kind, owner in [(TurtleScreen, Screen), (Turtle, _default_turtle)]
    for name in dir(kind)
    if not name.startswith("_") and name != "drawing"
}
globals().update(_FUNCTIONS)

__all__ = ["Pen", "RawPen", "RawTurtle", "Screen", "Terminator", "Turtle"]
__all__ += ["TurtleGraphicsError", "TurtleScreen", "Vec2D"]
__all__.extend(_FUNCTIONS)
