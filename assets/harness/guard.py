"""Undoes what the learner's top-level code patched in the tools that tests judge with."""

from __future__ import annotations

import builtins
import json
import math
import operator
import re
import sys
import unittest
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from types import ModuleType

_TOOLS: list[object] = [builtins, json, operator, re, unittest, unittest.case, unittest.TestCase]
_TOOLS += [unittest.TestResult, unittest.TestSuite, unittest.case._Outcome]  # type: ignore[attr-defined]


def protect(*tools: object) -> None:
    _TOOLS.extend(tools)


@contextmanager
def unpatched() -> Iterator[None]:
    saved = [(tool, dict(vars(tool))) for tool in _TOOLS]
    # Only this of `math`: a learner who sets `math.pi` expects their own code to see it.
    saved.append((math, {"isclose": math.isclose}))
    modules: dict[str, ModuleType] = {
        name: sys.modules[name] for name in ("builtins", "unittest", "pytest") if name in sys.modules
    }
    try:
        yield
    finally:
        sys.modules.update(modules)
        for tool, originals in saved:
            current = vars(tool)
            for name, original in originals.items():
                if current.get(name, saved) is not original:
                    setattr(tool, name, original)
