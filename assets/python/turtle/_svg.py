"""Marks as an SVG document."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ._colors import css
from ._marks import Dot, Fill, Line, Mark, Point, Stamp, Text

_MARGIN = 10
_PIXELS_PER_POINT = 4 / 3
_FORBIDDEN_IN_XML = [*range(32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_ESCAPES = dict.fromkeys(_FORBIDDEN_IN_XML, " ") | {ord(c): f"&#{ord(c)};" for c in '<>&"'}


class Anchor(NamedTuple):
    svg: str
    share_to_the_right: float


ANCHORS = {"left": Anchor("start", 1), "center": Anchor("middle", 0.5), "right": Anchor("end", 0)}


class Window(NamedTuple):
    """Without `size` or `world`, the picture is `canvas`, grown to hold the whole drawing."""

    canvas: Point
    size: Point | None
    # Its lower left and upper right corners.
    world: tuple[Point, Point] | None

    def pixel(self, position: Point) -> Point:
        """From the centre, with y going down."""
        x, y = position
        if self.world:
            (left, bottom), (right, top) = self.world
            width, height = self.size or self.canvas
            x = ((x - left) / (right - left) - 0.5) * (width - 2 * _MARGIN)
            y = ((y - bottom) / (top - bottom) - 0.5) * (height - 2 * _MARGIN)
        return x, -y


def text_width(text: Text) -> float:
    """An estimate: the browser chooses the font."""
    return max(map(len, text.text.split("\n"))) * text.font[1] * _PIXELS_PER_POINT * 0.6


def render(marks: list[Mark], background: str, window: Window) -> str:
    canvas = _Canvas(window)
    body = "".join(canvas.elements(marks))
    left, top, width, height = map(_number, canvas.box())
    size = f'width="{width}" height="{height}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{left} {top} {width} {height}" {size}'
        ' stroke-linecap="round" stroke-linejoin="round" fill-rule="evenodd">'
        f'<rect x="{left}" y="{top}" {size} fill="{css(background)}"/>{body}</svg>'
    )


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:.10g}"


def _pairs(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


class _Canvas:
    """Writes elements, and notes how far they reach."""

    def __init__(self, window: Window) -> None:
        self._window = window
        width, height = window.size or window.canvas
        self._xs, self._ys = [-width / 2, width / 2], [-height / 2, height / 2]

    def box(self) -> tuple[float, float, float, float]:
        left, top = min(self._xs), min(self._ys)
        return left, top, max(self._xs) - left, max(self._ys) - top

    def _place(self, position: Point, reach: float = 0) -> Point:
        x, y = self._window.pixel(position)
        self._hold(x, y, reach)
        return x, y

    def _hold(self, x: float, y: float, reach: float = 0) -> None:
        if not (self._window.size or self._window.world):
            reach += _MARGIN
            self._xs += x - reach, x + reach
            self._ys += y - reach, y + reach

    def elements(self, marks: list[Mark]) -> Iterator[str]:
        """Lines that follow each other with one pen share a path."""
        for _, group in groupby(marks, lambda mark: isinstance(mark, Line) and mark[2:]):
            lines = []
            for mark in group:
                match mark:
                    case Line():
                        lines.append(mark)
                    case Fill():
                        corners = _pairs(map(self._place, mark.points))
                        yield f'<polygon points="{corners}" fill="{css(mark.color)}"/>'
                    case Dot():
                        yield self._dot(mark)
                    case Text():
                        yield from self._text(mark)
                    case Stamp():
                        yield self._stamp(mark)
            if lines:
                yield self._path(lines)

    def _path(self, lines: list[Line]) -> str:
        steps, at = [], None
        for start, end, _, width in lines:
            if start != at:
                steps.append("M" + _pairs([self._place(start, width / 2)]))
            steps.append("L" + _pairs([self._place(end, width / 2)]))
            at = end
        # Tk draws a width of 0 as a hairline.
        pen = f'stroke="{css(lines[0].color)}" stroke-width="{_number(max(lines[0].width, 1))}"'
        return f'<path d="{"".join(steps)}" fill="none" {pen}/>'

    def _dot(self, dot: Dot) -> str:
        x, y = map(_number, self._place(dot.position, dot.size / 2))
        return f'<circle cx="{x}" cy="{y}" r="{_number(dot.size / 2)}" fill="{css(dot.color)}"/>'

    def _stamp(self, stamp: Stamp) -> str:
        x, y = self._place(stamp.position)
        corners = [(x + across, y - up) for across, up in stamp.outline]
        for corner in corners:
            self._hold(*corner)
        colors = f'fill="{css(stamp.fillcolor)}" stroke="{css(stamp.color)}"'
        return f'<polygon points="{_pairs(corners)}" {colors}/>'

    def _text(self, text: Text) -> Iterator[str]:
        family, points, style = text.font
        anchor, height, width = ANCHORS[text.align], points * _PIXELS_PER_POINT, text_width(text)
        x, bottom = self._place(text.position)
        rows = text.text.split("\n")
        right = x + width * anchor.share_to_the_right
        self._hold(right, bottom)
        self._hold(right - width, bottom - len(rows) * height * 1.2)
        look = (
            f'font-family="{family.translate(_ESCAPES)}, sans-serif" font-size="{_number(height)}"'
            f' font-weight="{"bold" if "bold" in style else "normal"}"'
            f' font-style="{"italic" if "italic" in style else "normal"}"'
            f' text-anchor="{anchor.svg}" fill="{css(text.color)}" xml:space="preserve"'
        )
        for below, row in enumerate(reversed(rows)):
            y = bottom - height * (0.25 + 1.2 * below)
            yield f'<text x="{_number(x)}" y="{_number(y)}" {look}>{row.translate(_ESCAPES)}</text>'
