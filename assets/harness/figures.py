"""The pictures of a run, as the JSON of `result::Picture`."""

import binascii
import importlib
import os
import sys

_BACKEND = "inline_backend"


def choose_backend() -> None:
    """Must come before matplotlib is imported: Pyodide's default backend needs the page."""
    os.environ["MPLBACKEND"] = f"module://{_BACKEND}"


def pictures() -> list[dict[str, str]]:
    """Loads neither turtle nor matplotlib unless the program did."""
    found = []
    # Not "turtle", which may be a file of the learner's.
    if (screen := sys.modules.get("turtle._screen")) and (svg := screen.Screen()._svg()):
        found.append({"format": "svg", "data": svg})
    if "matplotlib.pyplot" in sys.modules:
        # Not loaded yet if the program chose another backend; its figures are shown all the same.
        for png in importlib.import_module(_BACKEND).pngs():
            found.append({"format": "png", "data": binascii.b2a_base64(png, newline=False).decode()})
    return found
