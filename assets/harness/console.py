"""Standard streams, `input` and `time.sleep`."""

from __future__ import annotations

import builtins
import io
import sys
import time
from operator import index
from typing import Any

from . import host


class _Keyboard(io.RawIOBase):
    """Asks the learner for a line whenever the program wants more."""

    _unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        line = self._unread or host.ask({"type": "input"})
        size = min(len(line), len(buffer))
        buffer[:size], self._unread = line[:size], line[size:]
        return size


def _writer(fd: int, errors: str) -> io.TextIOWrapper:
    # Unbuffered: a job can be cut off at any moment, and streams must keep their order.
    return io.TextIOWrapper(io.FileIO(fd, "w", closefd=False), "utf-8", errors, write_through=True)


_stdout = _writer(1, "strict")


def input(prompt: object = "", /) -> str:
    """Read a line from standard input, after showing the prompt."""
    if sys.stdout is _stdout:
        host.prompt(str(prompt))
    else:
        sys.stdout.write(str(prompt))
    line = sys.stdin.readline()
    if not line:
        raise EOFError("EOF when reading a line")
    return line.removesuffix("\n")


def sleep(seconds: float, /) -> None:
    """Delay execution for a given number of seconds."""
    if not (seconds if isinstance(seconds, float) else index(seconds)) >= 0:
        raise ValueError("sleep length must be non-negative")
    host.sleep(float(seconds))


def install() -> None:
    """Called once, before the snapshot is taken."""
    stdin = open(0, encoding="utf-8", closefd=False)  # noqa: SIM115 - open for the interpreter's life
    stderr = _writer(2, "backslashreplace")
    for name, stream in {"stdin": stdin, "stdout": _stdout, "stderr": stderr}.items():
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)
    vars(builtins)["input"] = input
    vars(time)["sleep"] = sleep


def use_keyboard() -> None:
    sys.stdin = io.TextIOWrapper(io.BufferedReader(_Keyboard()), "utf-8")
