"""The learner's files: how they are compiled, imported and run."""

from __future__ import annotations

import atexit
import builtins
import os
import sys
from contextlib import suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec, spec_from_file_location
from types import CodeType, ModuleType
from typing import TYPE_CHECKING

from .guard import unpatched

if TYPE_CHECKING:
    from collections.abc import Sequence

    from generated.protocol import Program

HOME = "/home/learner"
SITE_PACKAGES = "/lib/python3.14/site-packages"

#: Each of the learner's Python files: its absolute path, and the path that they know it by.
paths: dict[str, str] = {}
_compiled: dict[str, CodeType] = {}
_entry = ""
_setup = ""
_imported: ModuleType | None = None


def module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _entry_names() -> tuple[str, ...]:
    """Each name that imports the entry file, all as one module."""
    own_name = module_name(os.path.basename(_entry))
    # In `calc/calc.py`, `calc` is the package.
    aliases = () if _entry.startswith(f"{own_name}/") else (own_name,)
    return (module_name(_entry), *aliases, "student_solution")


def run_setup(namespace: dict[str, object]) -> None:
    # Otherwise `exec` would hand over the harness's private builtins.
    namespace["__builtins__"] = vars(builtins)
    if _setup:
        exec(compile(_setup, "<setup>", "exec", dont_inherit=True), namespace)


class _EntryLoader(SourceFileLoader):
    """Runs `setupCode` in the entry module first, however that module comes to be imported."""

    def exec_module(self, module: ModuleType) -> None:
        run_setup(vars(module))
        # Taken once: a suite that rewrites the file and reloads it must get the new code.
        code = _compiled.pop(self.path, None) or self.get_code(self.name)
        assert code is not None
        with unpatched():
            exec(code, vars(module))
        if self.name != "__main__":
            for alias in _entry_names():
                sys.modules.setdefault(alias, module)


def _entry_spec(name: str) -> ModuleSpec:
    path = f"{HOME}/{_entry}"
    spec = spec_from_file_location(name, path, loader=_EntryLoader(name, path))
    assert spec is not None
    return spec


class _EntryFinder:
    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        return _entry_spec(name) if name in _entry_names() else None


def enter(program: Program) -> None:
    """Makes the interpreter look as if it had just been started in the learner's folder."""
    global _entry, _setup
    _entry, _setup = program["entry"], program["setup"]
    paths.update({f"{HOME}/{path}": path for path in program["files"]})
    sys.argv = [_entry]
    sys.path[:0] = dict.fromkeys([HOME, os.path.dirname(f"{HOME}/{_entry}")])
    sys.meta_path.insert(0, _EntryFinder)
    # A local `random.py` wins over the standard one, though the snapshot has that imported.
    # But no file may pose as a test framework.
    for name in os.listdir(HOME):
        if name.endswith(".py") and name[:-3] not in (*sys.builtin_module_names, "unittest", "pytest"):
            sys.modules.pop(name[:-3], None)


def compile_files() -> None:
    for path in paths:
        with open(path, "rb") as file:
            _compiled[path] = compile(file.read(), path, "exec", dont_inherit=True)


def _execute(name: str, *aliases: str) -> ModuleType:
    spec = _entry_spec(name)
    module = module_from_spec(spec)
    if name == "__main__":
        module.__spec__ = None
    sys.modules.update(dict.fromkeys([name, *aliases], module))
    assert spec.loader is not None
    spec.loader.exec_module(module)
    return module


def import_entry() -> None:
    global _imported
    name = module_name(_entry)
    package, _, own_name = name.rpartition(".")
    parent = import_module(package) if "/" in _entry and package else None
    _imported = sys.modules.get(name) if parent else None
    _imported = _imported or _execute(name, "student_solution")
    if parent:
        setattr(parent, own_name, _imported)


def namespace() -> dict[str, object]:
    """The names of the imported entry file."""
    assert _imported is not None
    return vars(_imported)


def run_main() -> None:
    atexit._clear()
    try:
        _execute("__main__")
    finally:
        # As CPython does when it ends. The program may have put buffered streams in place of ours.
        atexit._run_exitfuncs()
        for stream in (sys.stdout, sys.stderr):
            with suppress(Exception):
                stream.flush()
