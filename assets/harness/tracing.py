"""Records a run for the step debugger, as the JSON of `task::Trace`."""

import sys
from collections.abc import Callable, Mapping
from itertools import islice
from opcode import opname
from types import BuiltinFunctionType, FrameType, FunctionType, ModuleType
from typing import Any

from .previews import preview

MAX_STEPS = 10_000
# Of a deeper stack, the outermost frame and the innermost ones are kept.
MAX_FRAMES = 10
MAX_VARIABLES = 50
# Text that is kept, which bounds memory, and text that is looked at, which bounds time.
MAX_KEPT_CHARACTERS = 2_000_000
MAX_READ_CHARACTERS = 4_000_000

_DEFINITIONS = (ModuleType, FunctionType, BuiltinFunctionType, type)
_Scope = tuple[str, tuple[tuple[str, str], ...]]


class Recorder:
    """Follows the code of `files`, and no other.

    `on_full` is called once, at a limit, and may end the program.
    """

    def __init__(self, files: Mapping[str, str], on_full: Callable[[], None]) -> None:
        """`files` gives the name to show for each path."""
        self._files, self._on_full = files, on_full
        self._frames: list[FrameType] = []
        self._steps: list[dict[str, object]] = []
        self._scopes: dict[_Scope, int] = {}
        self._output: list[str] = []
        self._printed_bytes = self._kept = self._read = 0
        self._truncated = False

    def start(self) -> None:
        sys.settrace(self._trace)

    def printed(self, text: str) -> None:
        kept = text[: max(MAX_KEPT_CHARACTERS - self._kept, 0)].encode(errors="replace")
        self._output.append(kept.decode())
        self._printed_bytes += len(kept)
        self._kept += len(text)

    def stop(self) -> dict[str, object]:
        sys.settrace(None)
        scopes = [{"function": name, "variables": variables} for name, variables in self._scopes]
        output = "".join(self._output)
        return {
            "steps": self._steps,
            "scopes": scopes,
            "output": output,
            "truncated": self._truncated,
        }

    def _trace(self, frame: FrameType, event: str, value: object) -> Any:
        if self._truncated or frame.f_code.co_filename not in self._files:
            return None
        try:
            self._follow(frame, event, value)
        except RecursionError:
            # No stack is left to record with. The program goes on, to meet its own limit.
            self._truncated = True
            return None
        if self._truncated:
            self._on_full()
        return self._trace

    def _follow(self, frame: FrameType, event: str, value: object) -> None:
        if event == "call":
            self._frames.append(frame)
        elif event == "line":
            self._record(frame, None)
        elif event == "return":
            # An exception that leaves a function is also reported as returning `None`.
            if value is not None or "RETURN" in opname[frame.f_code.co_code[frame.f_lasti]]:
                self._record(frame, preview(value))
            self._frames.pop()

    def _record(self, frame: FrameType, returned: str | None) -> None:
        is_full = self._kept > MAX_KEPT_CHARACTERS or self._read > MAX_READ_CHARACTERS
        if is_full or len(self._steps) == MAX_STEPS:
            self._truncated = True
            return
        frames = self._frames
        if len(frames) > MAX_FRAMES:
            frames = frames[:1] + frames[1 - MAX_FRAMES :]
        self._kept += len(returned or "")
        self._steps.append(
            {
                "file": self._files[frame.f_code.co_filename],
                # An empty module returns from line 0.
                "line": frame.f_lineno or 1,
                "stack": [self._scope(each) for each in frames],
                "printed": self._printed_bytes,
                "returned": returned,
            }
        )

    def _scope(self, frame: FrameType) -> int:
        """Read afresh at every step, since a callee can change its caller's lists."""
        function = frame.f_code.co_name
        values = dict(frame.f_locals)
        if function == "<module>":
            # Inside a comprehension, `f_locals` holds the comprehension's variables alone.
            values = frame.f_globals | values
        self._read += len(values)
        shown = (
            (name, preview(value))
            for name, value in values.items()
            if _is_variable(name, value, at_top_level=function == "<module>")
        )
        scope = function, tuple(islice(shown, MAX_VARIABLES))
        size = sum(len(name) + len(text) for name, text in scope[1])
        self._read += size
        if scope not in self._scopes:
            self._kept += size
            self._scopes[scope] = len(self._scopes)
        return self._scopes[scope]


def _is_variable(name: object, value: object, *, at_top_level: bool) -> bool:
    """Leaves out Python's own names, and what `def`, `class` and `import` make."""
    if type(name) is not str or not name.isidentifier() or name.startswith("__"):
        return False
    return not (at_top_level and issubclass(type(value), _DEFINITIONS))
