"""Requests about suites, and what unittest and pytest runs have in common."""

from __future__ import annotations

import linecache
import sys
from importlib.abc import Loader
from importlib.machinery import ModuleSpec
from time import perf_counter
from traceback import walk_tb
from types import ModuleType
from typing import TYPE_CHECKING, Any, Protocol

from . import errors, host, program

if TYPE_CHECKING:
    from collections.abc import Sequence

    from generated.protocol import Case, CollectRequest, Raised, SuiteRequest


class Framework(Protocol):
    def collect(self, path: str) -> list[tuple[Case, Any]]:
        """Each case of the file, with the framework's own object for it."""

    def run(self, tests: list[Any], ledger: Ledger) -> None: ...


#: Filled in before each snapshot is taken.
FRAMEWORKS: dict[str, Framework] = {}


class Ledger:
    """Reports each planned case once every test that stands for it has run."""

    def __init__(self, planned: Sequence[Case], found: list[tuple[Case, Any]]) -> None:
        # Ids can come from the learner's values, so a test is matched by its function and its
        # place among that function's tests. Any beyond the plan count towards the last.
        places: dict[str, list[int]] = {}
        for index, case in enumerate(planned):
            places.setdefault(case["name"].partition("[")[0], []).append(index)
        self._index: dict[int, int] = {}
        self._waiting: dict[int, int] = {}
        for case, test in found:
            if indexes := places.get(case["name"].partition("[")[0]):
                index = self._index[id(test)] = indexes.pop(0) if len(indexes) > 1 else indexes[0]
                self._waiting[index] = self._waiting.get(index, 0) + 1
        self._exceptions: dict[int, Raised] = {}
        self._started = perf_counter()

    def index(self, test: object) -> int | None:
        return self._index.get(id(test))

    def start(self, tests: Sequence[object]) -> None:
        host.report({"type": "casesStarted", "indexes": [self._index[id(test)] for test in tests]})
        host.lap()
        self._started = perf_counter()

    def finish(self, test: object, exception: Raised | None, *, skipped: bool = False) -> None:
        index = self._index[id(test)]
        if exception:
            self._exceptions.setdefault(index, exception)
        self._waiting[index] -= 1
        if self._waiting[index] == 0:
            duration = (perf_counter() - self._started) * 1000
            exception = self._exceptions.get(index)
            host.report(
                {
                    "type": "caseFinished",
                    "index": index,
                    "exception": exception,
                    "skipped": skipped,
                    "durationMs": duration,
                }
            )


def is_authors_skip(error: BaseException) -> bool:
    """Whether a line of the author's that speaks of skipping raised this, with no learner code below it."""
    frames = [(frame.f_code.co_filename, line) for frame, line in walk_tb(error.__traceback__)]
    own = [(path, line) for path, line in frames if not path.startswith("/lib/")]
    if any(path in program.paths or not path.startswith(program.HOME) for path, _ in own):
        return False
    # With no frame of the author's, a decorator or marker raised it, unless the test was called.
    return not own or any(word in linecache.getline(*own[-1]).lower() for word in ("skip", "xfail"))


class _Anything(type):
    """Stands for any name of the learner's while a suite is listed: a class, a function or a value."""

    def __getattr__(cls, name: str) -> Any:
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return _Anything(name, (), {})

    def __call__(cls, *_: object, **__: object) -> Any:
        return cls

    def __iter__(cls) -> Any:
        return iter((cls,))

    __getitem__ = __add__ = __radd__ = __sub__ = __rsub__ = __mul__ = __rmul__ = __truediv__ = __neg__ = __call__


class _StandIn(Loader):
    def __init__(self) -> None:
        self._names = {program.module_name(path) for path in program.paths.values() if not path.endswith("__init__.py")}

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self._names or name == "student_solution" else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = lambda name: getattr(_Anything("module", (), {}), name)


def collect(request: CollectRequest) -> None:
    program.enter(request["program"])
    if request["standIn"]:
        sys.meta_path.insert(0, _StandIn())
    suite = request["suite"]
    try:
        found = FRAMEWORKS[suite["framework"]].collect(suite["file"])
    except BaseException as error:
        lines = [
            line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename.endswith(suite["file"])
        ]
        host.finish(errors.describe(error), lines[-1] if lines else getattr(error, "lineno", None))
    else:
        host.finish(value=[case for case, _ in found])


def run(request: SuiteRequest) -> None:
    program.enter(request["program"])
    framework = FRAMEWORKS[request["suite"]["framework"]]

    def run_cases() -> None:
        found = framework.collect(request["suite"]["file"])
        ledger = Ledger(request["cases"], found)
        done = {None, *request["done"]}
        framework.run([test for _, test in found if ledger.index(test) not in done], ledger)

    host.finish(errors.attempt(run_cases))
