"""The two functions that the worker calls."""

from __future__ import annotations

from sys import _getframe
from typing import TYPE_CHECKING, Any

from . import calls, console, debugger, errors, host, inline, probes, recursion, style, suites

if TYPE_CHECKING:
    from collections.abc import Callable

_HANDLERS: dict[str, Callable[[Any], None]] = {
    "preload": inline.preload,
    "compile": inline.compile_tests,
    "load": inline.load,
    "code": inline.run_code,
    "call": calls.run,
    "probe": probes.run,
    "style": style.check,
    "main": inline.run_main,
    "collect": suites.collect,
    "suite": suites.run,
    "traced": lambda request: debugger.record(lambda: _carry_out(request["request"])),
}


def _carry_out(request: Any) -> None:
    _HANDLERS[request["type"]](request)


def serve() -> None:
    """Carries out the job's request."""
    request, interactive, flat_recursion = host.receive()
    if flat_recursion:
        recursion.flatten()
    if interactive:
        console.use_keyboard()
    _carry_out(request)


def interrupt() -> None:
    """Called on top of whatever was running when its time ran out."""
    host.report({"type": "interrupted", "frames": errors.stack_above(_getframe())})
    debugger.report()
