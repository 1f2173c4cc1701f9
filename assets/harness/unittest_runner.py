"""Runs a suite under unittest, with buffering on as TMC's helpers expect."""

from __future__ import annotations

import io
import linecache
import sys
import unittest
from importlib import import_module
from itertools import groupby
from typing import TYPE_CHECKING, Any

from . import errors, program, wildcards
from .suites import Ledger, is_authors_skip

if TYPE_CHECKING:
    from collections.abc import Iterator

    from generated.protocol import Case, Raised

# Bound to each test, where a later patch of the class cannot reach them.
_ASSERTIONS = {
    name: method
    for name, method in vars(unittest.TestCase).items()
    if name.startswith(("assert", "fail")) and name != "failureException"
}


def bind_assertions(test: unittest.TestCase) -> None:
    for name, method in _ASSERTIONS.items():
        # The author's own versions stay.
        if not any(name in vars(base) for base in type(test).__mro__ if base is not unittest.TestCase):
            setattr(test, name, method.__get__(test))
    assert_equal = test.assertEqual
    source = "".join(linecache.getlines(getattr(sys.modules.get(type(test).__module__), "__file__", "")))

    def assert_really_equal(first: object, second: object, msg: object = None) -> None:
        assert_equal(first, second, msg)
        wildcards.refuse(first, second, source)

    if "assertEqual" in vars(test):
        vars(test)["assertEqual"] = assert_really_equal


def _flatten(suite: unittest.TestSuite) -> Iterator[unittest.TestCase]:
    for test in suite:
        if isinstance(test, unittest.TestSuite):
            yield from _flatten(test)
        else:
            yield test


def tmc_points(test: object) -> list[str]:
    """Asks the exercise's own `tmc` package, whose versions differ in how they store points."""
    points = sys.modules.get("tmc.points")
    return [str(point) for point in points._parse_points(test)] if points else []


def collect(path: str) -> list[tuple[Case, Any]]:
    if "/" in path:
        sys.path.append(f"{program.HOME}/{path.rpartition('/')[0]}")
    module = import_module(program.module_name(path))
    tests = _flatten(unittest.TestLoader().loadTestsFromModule(module))
    return [
        ({"name": f"{type(test).__name__}::{test.id().rpartition('.')[2]}", "points": tmc_points(test)}, test)
        for test in tests
    ]


class _Buffer(io.StringIO):
    def reconfigure(self, **_: object) -> None:
        """Programs written for Windows call this on `sys.stdout`."""


class _Result(unittest.TestResult):
    """Passes outcomes on. An error outside any test belongs to the set-up of the tests to come."""

    def __init__(self, ledger: Ledger) -> None:
        super().__init__()
        self.buffer = True
        self._stdout_buffer, self._stderr_buffer = _Buffer(), _Buffer()
        self._ledger = ledger
        self.unstarted: dict[int, unittest.TestCase] = {}
        self.exception: Raised | None = None
        self.was_skipped = False
        self._concluded = False

    def startTest(self, test: unittest.TestCase) -> None:
        super().startTest(test)
        self.unstarted.pop(id(test), None)
        self.exception, self.was_skipped, self._concluded = None, False, False
        self._ledger.start([test])

    def stopTest(self, test: unittest.TestCase) -> None:
        # Passes what the test printed on to the real streams, even if it left others in their place.
        vars(sys).update(stdout=self._stdout_buffer, stderr=self._stderr_buffer)
        self._mirrorOutput = True
        super().stopTest(test)
        # unittest lets a KeyboardInterrupt through with no outcome at all.
        if not (self._concluded or self.exception or self.was_skipped):
            self._record(sys.exception() or AssertionError("the test did not finish"))
        self._ledger.finish(test, self.exception, skipped=self.was_skipped)
        self.exception, self.was_skipped = None, False

    def _record(self, error: BaseException) -> None:
        self.exception = self.exception or errors.describe(error)

    def addSuccess(self, test: unittest.TestCase) -> None:
        self._concluded = True

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self._concluded = True

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        self._record(err[1])

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: unittest.TestCase, err: Any) -> None:
        if err:
            self._record(err[1])

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self._record(AssertionError("unexpected success"))

    def addSkip(self, test: unittest.TestCase, reason: str) -> None:
        error = sys.exception()
        if error and not is_authors_skip(error):
            self._record(error)
        elif hasattr(test, "test_case"):  # One subTest; the others decide.
            self._concluded = True
        else:
            self.was_skipped = True


def run(tests: list[Any], ledger: Ledger) -> None:
    result = _Result(ledger)
    # Tells unittest that the run goes on, so that module fixtures span the classes.
    vars(result)["_testRunEntered"] = True
    for test in tests:
        bind_assertions(test)
    for _, group in groupby(tests, type):
        if not result._moduleSetUpFailed:  # type: ignore[attr-defined]
            result.exception, result.was_skipped = None, False
        result.unstarted = {id(test): test for test in group}
        while waiting := list(result.unstarted.values()):
            ledger.start(waiting)
            try:
                unittest.TestSuite(waiting).run(result)
            except BaseException as error:
                if len(result.unstarted) < len(waiting):
                    continue
                result.exception = errors.describe(error)
            if result.exception or result.was_skipped:
                for test in result.unstarted.values():
                    ledger.finish(test, result.exception, skipped=result.was_skipped)
            break
