"""Carries out another request while the learner's part of it is recorded."""

from __future__ import annotations

import builtins
import os
import sys
from typing import TYPE_CHECKING, Any

from . import console, host, program
from .tracing import Recorder

if TYPE_CHECKING:
    from collections.abc import Callable

_recorder: Recorder | None = None


def record(action: Callable[[], None]) -> None:
    global _recorder
    _recorder = Recorder(program.paths, _end_program)
    _copy_console_to(_recorder.printed)
    # Nobody watches a recording being made, so it need not wait.
    vars(host)["sleep"] = lambda _: None
    _recorder.start()
    action()
    report()


def report() -> None:
    """Sends the recording, if one is being made."""
    if _recorder:
        host.report({"type": "traced", "trace": _recorder.stop()})


def _end_program() -> None:
    report()
    # The program could catch an exception.
    os._exit(0)


def _copy_console_to(printed: Callable[[str], None]) -> None:
    def copy_writes(file: Any) -> None:
        write = file.write

        def copying(data: bytes) -> object:
            printed(bytes(data).decode(errors="replace"))
            return write(data)

        file.write = copying

    def input(prompt: object = "", /) -> str:
        printed(text := str(prompt))
        line = console.input(text)
        printed(f"{line}\n")
        return line

    copy_writes(sys.stdout.buffer)
    copy_writes(sys.stderr.buffer)
    vars(builtins)["input"] = input
