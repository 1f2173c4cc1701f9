"""Answers questions about one of the learner's asserts, which the grader has rewritten to call a hook."""

from __future__ import annotations

import builtins
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from . import calls, errors, host, program

if TYPE_CHECKING:
    from collections.abc import Callable

    from generated.protocol import Probe, ProbeRequest

_Answers = set[tuple[bool, ...]]


def _holds(predicate: Callable[..., object], /, *arguments: object, **named: object) -> bool:
    try:
        return bool(predicate(*arguments, **named))
    except Exception:
        return False


def _by_position(function: Any, arguments: tuple[object, ...], named: dict[str, object]) -> tuple[object, ...]:
    """Moves keyword arguments into place, since the author's lambdas may name them otherwise."""
    code = getattr(function, "__code__", None)
    for name in code.co_varnames[len(arguments) : code.co_argcount] if code else ():
        if name not in named:
            break
        arguments += (named.pop(name),)
    return arguments


def _make_hook(probe: Probe, answers: _Answers) -> Callable[..., None]:
    inquiry = probe["inquiry"]
    authors: dict[str, object] = {"__name__": "author"}
    program.run_setup(authors)
    # A copy, so that what the learner's file patches cannot sway the author's code.
    authors["__builtins__"] = dict(vars(builtins))
    if inquiry["type"] == "verdict":
        exec(inquiry["implementation"], authors)
        implementation = calls.find(probe["function"], authors)
        return lambda condition: answers.add((_holds(condition, implementation),))

    predicates = [eval(source, authors) for source in inquiry["predicates"]]

    def classify(*arguments: object, **named: object) -> None:
        arguments = _by_position(sys._getframe(1).f_globals.get(probe["function"]), arguments, named)
        answers.add(tuple(_holds(predicate, *arguments, **named) for predicate in predicates))

    return classify


def run(request: ProbeRequest) -> None:
    """Reports an exception only where the author's own code raised it."""
    program.enter(request["program"])
    probe = request["probe"]
    answers: _Answers = set()
    exception = errors.attempt(lambda: vars(builtins).update(__probe__=_make_hook(probe, answers)))
    if not exception:
        # What was answered before the learner's code failed still stands.
        with suppress(BaseException):
            (program.run_main if probe["asMain"] else program.import_entry)()
    host.finish(exception, sorted(answers))
