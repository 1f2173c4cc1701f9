"""Describes exceptions and stacks, showing only the learner's frames."""

from __future__ import annotations

from traceback import TracebackException, walk_stack, walk_tb
from typing import TYPE_CHECKING

from . import assertions, host, program
from .reprs import shorten

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from types import FrameType

    from generated.protocol import Frame, Raised

_MAX_FRAMES = 20
_MAX_TEXT = 4000


def _learner_frames(stack: Iterable[tuple[FrameType, int]]) -> list[Frame]:
    frames: list[Frame] = [
        {"file": path, "line": max(line or 1, 1), "function": frame.f_code.co_name}
        for frame, line in stack
        if (path := program.paths.get(frame.f_code.co_filename))
    ]
    return frames if len(frames) <= _MAX_FRAMES else [frames[0], *frames[1 - _MAX_FRAMES :]]


def stack_above(frame: FrameType) -> list[Frame]:
    return _learner_frames(reversed(list(walk_stack(frame))))


def _summary(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    # "Did you mean" needs the innermost frame alone.
    described = TracebackException(type(error), error, last, lookup_lines=False, compact=True)
    return "".join(described.format_exception_only()).strip()


def _text(make: Callable[[], str], fallback: str) -> str:
    try:
        return shorten(make(), _MAX_TEXT).replace(f"{program.HOME}/", "")
    except BaseException:  # The learner's `__str__` can raise anything.
        return fallback


def describe(error: BaseException, *, while_compiling: bool = False) -> Raised:
    if isinstance(error, MemoryError):
        host.make_room()
    stack = list(walk_tb(error.__traceback__))
    frames = _learner_frames(stack)
    if isinstance(error, SyntaxError) and (path := program.paths.get(str(error.filename))):
        line = error.lineno if type(error.lineno) is int else 1
        frames.append({"file": path, "line": min(max(line, 1), 2**31), "function": "<module>"})
    return {
        "classes": [base.__name__ for base in type(error).__mro__],
        "summary": _text(lambda: _summary(error), type(error).__name__),
        "text": _text(lambda: str(error), ""),
        "frames": frames,
        "whileCompiling": while_compiling,
        "assertion": assertions.failed_in(*stack[-1]) if stack and type(error) is AssertionError else None,
    }


def attempt(action: Callable[[], object]) -> Raised | None:
    """Runs code that may raise anything at all."""
    try:
        action()
    except BaseException as error:
        return describe(error)
    return None


def attempt_compiling() -> Raised | None:
    try:
        program.compile_files()
    except Exception as error:
        return describe(error, while_compiling=True)
    return None
