"""Requests about code tests and whole programs."""

from __future__ import annotations

import random
import sys
from binascii import a2b_base64, b2a_base64
from contextlib import suppress
from importlib import import_module
from marshal import dumps, loads
from typing import TYPE_CHECKING

from . import assertions, errors, figures, host, program

if TYPE_CHECKING:
    from generated.protocol import CodeRequest, CompileRequest, LoadRequest, MainRequest, PreloadRequest


def _import_all(modules: list[str]) -> None:
    for name in modules:
        # Code that needs the module meets the same error, in a place where it is reported.
        with suppress(Exception):
            import_module(name)


def preload(request: PreloadRequest) -> None:
    sys.path_importer_cache.pop(program.SITE_PACKAGES, None)
    _import_all(request["modules"])


def compile_tests(request: CompileRequest) -> None:
    program.enter(request["program"])
    host.finish(errors.attempt(lambda: program.run_setup({"__name__": "setup"})))
    for source in request["tests"]:
        try:
            host.finish(value=b2a_base64(dumps(assertions.compile_test(source))).decode())
        except SyntaxError as error:
            host.finish(errors.describe(error), error.lineno)


def load(request: LoadRequest) -> None:
    program.enter(request["program"])
    exception = errors.attempt_compiling()
    if request["runImport"] and not exception:
        _import_all(request["preload"])
        host.lap()
        exception = errors.attempt(program.import_entry)
    host.finish(exception)


def run_code(request: CodeRequest) -> None:
    code = loads(a2b_base64(request["bytecode"]))
    host.finish(errors.attempt(lambda: exec(code, program.namespace())))


def run_main(request: MainRequest) -> None:
    program.enter(request["program"])
    if request["freeRun"]:
        random.seed()
        if numpy_random := sys.modules.get("numpy.random"):
            numpy_random.seed()
    exception = errors.attempt_compiling() or errors.attempt(program.run_main)
    pictures: list[dict[str, str]] = []
    if request["freeRun"]:
        host.lap()
        # matplotlib finds some mistakes, such as a bad formula in a label, only when it draws.
        drawing_error = errors.attempt(lambda: pictures.extend(figures.pictures()))
        exception = exception or drawing_error
    host.finish(exception, pictures)
