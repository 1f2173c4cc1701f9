"""Brings a new interpreter to the state that a snapshot keeps. The build calls one `prepare_…`."""

import builtins
import gc
import importlib
import json
import os
import pkgutil
import random
import sys
import zipimport
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import Any

# What most exercises import. Every megabyte here adds about 0.1 ms to each test.
PRELOADED = "collections copy csv datetime functools heapq itertools math re string typing encodings.utf_8_sig"

harness: dict[str, ModuleType] = {}
private_builtins = dict(vars(builtins))


class HarnessFinder:
    """Gives the harness builtins of its own, which learner code cannot patch."""

    @staticmethod
    def find_spec(name: str, path: object, target: object = None) -> ModuleSpec | None:
        package, _, module = name.partition(".")
        if package != "harness":
            return None
        spec: Any = spec_from_file_location(name, f"/lib/harness/{module or '__init__'}.py")

        def create_module(_: ModuleSpec) -> ModuleType:
            created = ModuleType(name)
            vars(created)["__builtins__"] = private_builtins
            return created

        spec.loader.create_module = create_module
        return spec  # type: ignore[no-any-return]


def import_harness(name: str) -> ModuleType:
    """Imports a module of the harness, and leaves none of it where learner code could import it."""
    sys.modules.update(harness)
    sys.meta_path.insert(0, HarnessFinder)
    module = importlib.import_module(f"harness.{name}")
    sys.meta_path.remove(HarnessFinder)
    harness.update({name: sys.modules.pop(name) for name in list(sys.modules) if name.split(".")[0] == "harness"})
    return module


def settle() -> None:
    # Listings of folders would be stale in the browser. The standard library's stays true.
    for path, importer in list(sys.path_importer_cache.items()):
        if not isinstance(importer, zipimport.zipimporter):
            del sys.path_importer_cache[path]
    random.seed(0)
    gc.collect()
    # Keeps the collector's work, and `gc.get_objects()`, to what the learner's code makes.
    gc.freeze()


def prepare_python() -> None:
    import_harness("console").install()
    import_harness("compatibility").install()
    import_harness("figures").choose_backend()
    main = import_harness("main")
    import_harness("suites").FRAMEWORKS["unittest"] = import_harness("unittest_runner")
    for name in PRELOADED.split():
        importlib.import_module(name)
    Path("/entry-points.json").write_text(json.dumps({"serve": id(main.serve), "interrupt": id(main.interrupt)}))
    settle()


def prepare_pytest() -> None:
    """pytest's files are not shipped, so all of it is imported now."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    for package in ("_pytest", "pluggy"):
        for found in pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}."):
            importlib.import_module(found.name)
    for name in ("unittest.mock", "packaging.version", "decimal"):
        importlib.import_module(name)
    import_harness("suites").FRAMEWORKS["pytest"] = import_harness("pytest_runner")
    # An exercise may bring its own versions of these.
    for name in [name for name in sys.modules if name.split(".")[0] in ("pygments", "packaging")]:
        del sys.modules[name]
    settle()
