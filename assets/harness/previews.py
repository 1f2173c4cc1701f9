"""Short `repr`s for the debugger, made without running any of the learner's code.

A learner's `__repr__` may loop, raise, print or change the program, so it is never called.
"""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from types import BuiltinFunctionType, FunctionType, GetSetDescriptorType, MemberDescriptorType
from typing import Any

MAX_CHARACTERS = 200
_MAX_DEPTH = 4
# Beyond this, turning an integer into digits is slow, and they would not fit anyway.
_MAX_INTEGER_BITS = 3 * MAX_CHARACTERS
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
_PLAIN = {float, bool, complex, range, type(None), BuiltinFunctionType}
# Their values have a short, quick `repr` and hold nothing of the learner's.
_PLAIN_MODULES = {"datetime", "decimal", "fractions", "pathlib", "re"}


def preview(value: object) -> str:
    try:
        text = _Preview().of(value, _MAX_DEPTH)
    except RecursionError:
        raise
    except Exception:  # noqa: BLE001 - no value may end the recording
        text = f"<{type(value).__name__}>"
    return text if len(text) <= MAX_CHARACTERS else text[:MAX_CHARACTERS] + "…"


class _Preview:
    def __init__(self) -> None:
        self._room = MAX_CHARACTERS

    def of(self, value: Any, depth: int) -> str:
        room = self._room
        text = self._text(value, type(value), depth)
        self._room = room - len(text) - len(", ")
        return text

    def _text(self, value: Any, kind: type, depth: int) -> str:
        if kind is int:
            return repr(value) if value.bit_length() <= _MAX_INTEGER_BITS else "<huge int>"
        if kind is str or kind is bytes or kind is bytearray:
            return repr(value[:MAX_CHARACTERS])
        if type(kind) is type and kind in _PLAIN:
            return repr(value)
        if kind is FunctionType:
            return f"<function {value.__name__}>"
        if issubclass(kind, type):
            return f"<class {value.__name__}>"
        if depth == 0:
            return "…"
        if (kind is list or kind is tuple) and _is_flat(head := value[: MAX_CHARACTERS // 3 + 2]):
            return repr(head)
        if issubclass(kind, dict):
            pairs = (f"{self.of(k, depth - 1)}: {self.of(v, depth - 1)}" for k, v in dict.items(value))
            return _named(kind, f"{{{self._joined(pairs)}}}")
        for base, brackets in _BRACKETS.items():
            if issubclass(kind, base):
                opening, closing = brackets[0], brackets[1]
                items = self._joined(self.of(item, depth - 1) for item in base.__iter__(value))
                if not items and opening == "{":
                    return f"{kind.__name__}()"
                comma = "," if base is tuple and base.__len__(value) == 1 else ""
                return _named(kind, f"{opening}{items}{comma}{closing}")
        return self._instance(value, kind, depth)

    def _instance(self, value: Any, kind: type, depth: int) -> str:
        if kind.__module__ == "numpy" and not value.dtype.hasobject:
            return " ".join(repr(value).split())
        if kind.__module__ in _PLAIN_MODULES:
            return repr(value)
        if issubclass(kind, BaseException):
            arguments = (self.of(each, depth - 1) for each in value.args)
            return f"{kind.__name__}({self._joined(arguments)})"
        attributes = _attributes(value, kind)
        if "_name_" in attributes:  # A member of an enum.
            return f"{kind.__name__}.{self.of(attributes['_name_'], 0)[1:-1]}"
        shown = (f"{k}={self.of(v, depth - 1)}" for k, v in attributes.items() if k[:1] != "_")
        fields = self._joined(shown)
        return f"{kind.__name__}({fields})" if fields else f"<{kind.__name__}>"

    def _joined(self, parts: Iterable[str]) -> str:
        taken = []
        for part in parts:
            taken.append(part)
            if self._room < 0:
                break
        return ", ".join(taken) + ("…" if self._room < 0 else "")


def _is_flat(items: Any) -> bool:
    """Whether the items are small and of one plain type. Most are, and `repr` is ten times faster."""
    kinds = set(map(type, items))
    if kinds == {int}:
        return max(map(int.bit_length, items)) <= _MAX_INTEGER_BITS
    return max(map(len, items)) <= MAX_CHARACTERS if kinds == {str} else kinds <= {float, bool}


def _named(kind: type, text: str) -> str:
    """`Counter({…})`, but a bare `{…}` for the types that have literals."""
    is_literal = any(kind is literal for literal in (list, tuple, set, dict))
    return text if is_literal else f"{kind.__name__}({text})"


def _attributes(value: object, kind: type) -> dict[str, object]:
    """What is stored on an object, read past its properties and `__getattribute__`."""
    found: dict[str, object] = {}
    for base in reversed(kind.__mro__):
        members = vars(base)
        if type(storage := members.get("__dict__")) is GetSetDescriptorType:
            found.update(islice(storage.__get__(value).items(), MAX_CHARACTERS))
        if "__slots__" in members:
            for name, slot in members.items():
                if type(slot) is MemberDescriptorType:
                    with suppress(AttributeError):
                        found[name] = slot.__get__(value)
    return found
