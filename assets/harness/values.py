"""Writes a returned value as a Python literal, which `compare/literal.rs` reads.

Contents are read through the built-in types' own methods, so an `__eq__`, `__repr__` or
`__iter__` of the learner's has no say in what a value is.
"""

from __future__ import annotations

import math
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Iterable

MAX_DEPTH = 130
MAX_CHARACTERS = 3 << 20
# Writing an integer in decimal costs the square of its length.
MAX_INTEGER_BITS = 1 << 19
OMITTED = "..."


def describe(value: object) -> dict[str, object]:
    """The fields of `compare::Returned`."""
    limit = sys.get_int_max_str_digits()
    sys.set_int_max_str_digits(0)
    try:
        literal = _Writer().write(value)
    finally:
        sys.set_int_max_str_digits(limit)
    return {"literal": literal, "typeNames": [kind.__name__ for kind in type(value).__mro__]}


class _Writer:
    def __init__(self) -> None:
        self.room = MAX_CHARACTERS
        self.enclosing: set[int] = set()

    def write(self, value: object) -> str:
        text = _scalar(value, self.room)
        if text is not None:
            self.room -= len(text) + 2
            return text
        if id(value) in self.enclosing or len(self.enclosing) >= MAX_DEPTH:
            self.room -= len(OMITTED) + 2
            return OMITTED
        self.room -= 4
        self.enclosing.add(id(value))
        text = self._compound(value)
        self.enclosing.remove(id(value))
        return text

    def _compound(self, value: Any) -> str:
        kind = type(value)
        if issubclass(kind, list):
            return f"[{''.join(self._items(list.__iter__(value)))}]"
        if issubclass(kind, tuple):
            return f"({''.join(self._items(tuple.__iter__(value)))})"
        if issubclass(kind, set):
            return f"set([{''.join(self._items(set.__iter__(value)))}])"
        if issubclass(kind, frozenset):
            return f"frozenset([{''.join(self._items(frozenset.__iter__(value)))}])"
        if issubclass(kind, dict):
            return f"{{{''.join(self._entries(dict.items(value)))}}}"
        # These stand for plain numbers and lists, and equal them in Python too.
        if kind.__module__ == "numpy" and hasattr(kind, "tolist") and value.size <= self.room:
            return self.write(value.tolist())
        if (kind.__module__, kind.__name__) in (("decimal", "Decimal"), ("fractions", "Fraction")):
            is_whole = math.isfinite(value) and value == int(value)
            return self.write(int(value) if is_whole else float(value))
        text = f"opaque({kind.__name__!r})"
        self.room -= len(text)
        return text

    def _items(self, items: Iterable[object]) -> Iterable[str]:
        for item in items:
            if self.room < 0:
                yield f"{OMITTED},"
                return
            yield f"{self.write(item)},"

    def _entries(self, entries: Iterable[tuple[object, object]]) -> Iterable[str]:
        for key, value in entries:
            if self.room < 0:
                yield f"{OMITTED}:{OMITTED}"
                return
            yield f"{self.write(key)}:{self.write(value)},"


def _scalar(value: Any, room: int) -> str | None:
    kind = type(value)
    if value is None or kind is bool:
        return repr(value)
    if issubclass(kind, int):
        return int.__repr__(value) if int.bit_length(value) <= MAX_INTEGER_BITS else OMITTED
    if issubclass(kind, float):
        return float.__repr__(value) if math.isfinite(value) else f"float('{float.__repr__(value)}')"
    if issubclass(kind, complex):
        number = complex.__complex__(value)
        return f"complex({_scalar(number.real, room)},{_scalar(number.imag, room)})"
    if issubclass(kind, str):
        return str.__repr__(value) if str.__len__(value) <= room else OMITTED
    if issubclass(kind, (bytes, bytearray)):
        view = memoryview(value)
        return repr(view.tobytes()) if len(view) <= room else OMITTED
    return None
