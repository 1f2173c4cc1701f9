"""Runs a suite under pytest, in a session that is configured before the snapshot is taken."""

from __future__ import annotations

import io
import logging
import os
import sys
import unittest
from contextlib import redirect_stdout
from functools import partial
from typing import TYPE_CHECKING, Any

import pytest
from _pytest.config import _prepareconfig
from _pytest.unittest import TestCaseFunction

from . import errors, guard, program, pytest_asserts
from .suites import Ledger, is_authors_skip
from .unittest_runner import bind_assertions, tmc_points

if TYPE_CHECKING:
    from collections.abc import Generator

    from generated.protocol import Case, Raised

_UNUSED_PLUGINS = """
    cacheprovider doctest faulthandler junitxml pastebin setuponly setupplan
    stepwise threadexception unraisableexception
"""


def _is_left_out(error: BaseException) -> bool:
    """Whether the author meant this case not to run, whatever the answer."""
    if isinstance(error, pytest.xfail.Exception):
        return str(error).startswith("[NOTRUN]") and is_authors_skip(error)
    # Parameters can come from the learner's code.
    return is_authors_skip(error) and not str(error).startswith("got empty parameter set")


class _Watcher:
    """A plugin that keeps the outcome of the item that is running."""

    def __init__(self) -> None:
        self.collection_error: BaseException | None = None
        self.exception: Raised | None = None
        self.skipped = False

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(self) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        report = yield
        if raised := report.call.excinfo:
            error = raised.value
            wrapped = isinstance(error, pytest.Collector.CollectError) and error.__cause__
            self.collection_error = self.collection_error or wrapped or error
        return report

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        # Before unittest's plugin turns a SkipTest into a skip of its own.
        raised = call.excinfo
        report = yield
        raised = raised or call.excinfo
        error = raised.value if raised else AssertionError(str(report.longrepr or ""))
        # Only a marker can expect a failure: `pytest.xfail()` says that this answer fell short.
        if report.skipped and hasattr(report, "wasxfail") and not isinstance(error, pytest.xfail.Exception):
            return report
        if report.failed or (report.skipped and not _is_left_out(error)):
            self.exception = self.exception or errors.describe(error)
        elif report.skipped:
            self.skipped = True
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # When one subtest is skipped, the others decide.
        self.skipped &= not isinstance(report, pytest.SubtestReport)

    def pytest_runtest_call(self, item: pytest.Item) -> None:
        if isinstance(item, TestCaseFunction):
            # pytest keeps only the reason of a skip, and we need to know who raised it.
            add_skip = item.addSkip

            def checked_skip(testcase: unittest.TestCase, reason: str) -> None:
                error = sys.exception()
                if error and not is_authors_skip(error):
                    self.exception = self.exception or errors.describe(error)
                add_skip(testcase, reason)

            vars(item)["addSkip"] = checked_skip


_watcher = _Watcher()


def _start_session() -> pytest.Session:
    options = [
        "--capture=no",
        "--tb=no",
        "-qq",
        "--color=no",
        f"--rootdir={program.HOME}",
        "-Wignore::pytest.PytestUnknownMarkWarning",
    ]
    options += [f"-pno:{name}" for name in _UNUSED_PLUGINS.split()]
    with redirect_stdout(io.StringIO()):
        config = _prepareconfig(options, [_watcher])
        session = pytest.Session.from_config(config)
        config._do_configure()
        config.hook.pytest_sessionstart(session=session)
    # Nobody reads the terminal's report, but explanations of failed asserts look its writer up.
    plugins = config.pluginmanager
    plugins._name2plugin["terminalreporter"] = plugins.unregister(name="terminalreporter")
    # A snapshot cannot hold the null device that this handler opened.
    handler: logging.FileHandler = plugins.getplugin("logging-plugin").log_file_handler
    opened = handler.setStream(io.StringIO())  # type: ignore[arg-type]
    assert opened is not None
    opened.close()
    # pytest has noted that the folder, which is still empty, has no `conftest.py`.
    plugins._dirpath2confmods.clear()
    return session


_session = _start_session()
guard.protect(pytest)


def collect(path: str) -> list[tuple[Case, Any]]:
    _session.config.args = [path]
    plugins = _session.config.pluginmanager
    # Has asserts explained whatever the file is called.
    plugins.rewrite_hook.fnpats.append(path.rpartition("/")[2])  # type: ignore[attr-defined]
    pytest_asserts.guard(f"{program.HOME}/{path}")
    if any(name.startswith("pytest_") for name in os.listdir(program.SITE_PACKAGES)):
        plugins.load_setuptools_entrypoints("pytest11")
    plugins._loadconftestmodules(
        _session.config.rootpath / path, "prepend", _session.config.rootpath, consider_namespace_packages=False
    )
    try:
        items = _session.perform_collect()
    finally:
        if _watcher.collection_error:
            raise _watcher.collection_error
    return [({"name": item.nodeid.partition("::")[2], "points": _points(item)}, item) for item in items]


def _points(item: object) -> list[str]:
    test = getattr(item, "instance", None) if "tmc.points" in sys.modules else None
    return tmc_points(test) if test else []


def run(tests: list[Any], ledger: Ledger) -> None:
    for item in tests:
        if isinstance(item, TestCaseFunction):
            bind_assertions(item.instance)
    for item, following in zip(tests, [*tests[1:], None], strict=False):
        _watcher.exception, _watcher.skipped = None, False
        ledger.start([item])
        escaped = errors.attempt(partial(item.ihook.pytest_runtest_protocol, item=item, nextitem=following))
        if escaped:
            _session._setupstate.teardown_exact(following)
        ledger.finish(item, _watcher.exception or escaped, skipped=_watcher.skipped)
