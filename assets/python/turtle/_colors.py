"""Colours as Tk spells them."""

import re
from typing import Any

Color = str | tuple[float, ...]

_CSS_NAMES = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue
    dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite
    gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
    lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen
    magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
    mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream
    mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen
    steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
"""
_NAMES = {name: name for name in _CSS_NAMES.split()} | {
    "lightgoldenrod": "#eedd82",
    "lightslateblue": "#8470ff",
    "navyblue": "navy",
    "violetred": "#d02090",
}
# How much of `red` is left in `red1` to `red4`.
_SHADES = {"1": 100, "2": 93, "3": 80, "4": 55}


class TurtleGraphicsError(Exception):
    """A colour, shape or move that the turtle cannot draw."""


def css(color: str) -> str:
    """The colour for SVG. Only known names and hex digits get through."""
    key = color.lower().replace(" ", "")
    if not color:
        return "none"
    if key in _NAMES:
        return _NAMES[key]
    if re.fullmatch("#([0-9a-f]{3}){1,2}", key):
        return key
    if gray := re.fullmatch("gr[ae]y([0-9]{1,2}|100)", key):
        return "#" + f"{round(int(gray[1]) * 2.55):02x}" * 3
    if key[:-1] in _NAMES and key[-1] in _SHADES:
        return f"color-mix(in srgb, {_NAMES[key[:-1]]} {_SHADES[key[-1]]}%, black)"
    raise TurtleGraphicsError(f"bad color string: {color}")


def from_arguments(arguments: tuple[Any, ...], colormode: float) -> str:
    """A name as it was given, or `#rrggbb` for three numbers."""
    color = arguments[0] if len(arguments) == 1 else arguments
    if isinstance(color, str):
        css(color)
        return color
    try:
        red, green, blue = (round(part * 255 / colormode) for part in color)
    except (TypeError, ValueError):
        raise TurtleGraphicsError(f"bad color arguments: {color}") from None
    if not all(0 <= part <= 255 for part in (red, green, blue)):
        raise TurtleGraphicsError(f"bad color sequence: {color}")
    return f"#{red:02x}{green:02x}{blue:02x}"


def reported(color: str, colormode: float) -> Color:
    """What `pencolor()` gives back: a name, or three numbers."""
    if not color.startswith("#"):
        return color
    digits = color[1:] if len(color) == 7 else "".join(digit + "0" for digit in color[1:])
    return tuple(part * colormode / 255 for part in bytes.fromhex(digits))
