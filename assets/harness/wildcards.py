"""Keeps an object that claims to equal everything from passing for a test's expected value."""

from __future__ import annotations

from itertools import islice
from typing import Any

_PLAIN = (type(None), bool, int, float, complex, str, bytes, list, tuple, dict, set, frozenset)
#: Of each list or dict. An answer that is right that far was worked out.
_ITEMS_LOOKED_AT = 20
_MAX_DEPTH = 3


class _Unrelated:
    pass


def _claims_everything(value: object) -> bool:
    try:
        return (value == _Unrelated()) is True
    except Exception:
        return False


def _look(actual: Any, expected: Any, test_source: str, depth: int) -> None:
    kind = type(actual)
    if type(expected) not in _PLAIN:
        return
    if kind not in _PLAIN:
        # A test that names the class, or `ANY`, wants such an object.
        if kind.__name__.lstrip("_") not in test_source and _claims_everything(actual):
            raise AssertionError(f"The {kind.__name__} object claims to equal everything, so it is not {expected!r}.")
    elif kind is type(expected) and kind in (list, tuple, dict) and depth < _MAX_DEPTH:
        for key in islice(actual if kind is dict else range(len(actual)), _ITEMS_LOOKED_AT):
            _look(actual[key], expected[key], test_source, depth + 1)


def refuse(first: object, second: object, test_source: str) -> None:
    """Raises `AssertionError` if the two compared equal only because one holds such an object."""
    _look(first, second, test_source, 0)
    _look(second, first, test_source, 0)
