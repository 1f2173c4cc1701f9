"""Adjusts modules that expect sockets or Pyodide's JavaScript bridge, as they are imported."""

from __future__ import annotations

import sys
import time
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import TYPE_CHECKING, Any

from .network import route_connections

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence


def _give_asyncio_a_loop(asyncio: Any) -> None:
    """The usual loop wakes itself through a socket pair. With one thread, sleeping is enough."""

    class Sleeper:
        def select(self, timeout: float | None) -> list[object]:
            if timeout != 0:
                time.sleep(float("inf") if timeout is None else timeout)
            return []

    class EventLoop(asyncio.BaseEventLoop):  # type: ignore[misc]
        _selector = Sleeper()

        def _process_events(self, events: object) -> None: ...

        def _write_to_self(self) -> None: ...

    asyncio.EventLoop = asyncio.events._get_event_loop_policy().__class__._loop_factory = EventLoop


_AFTER_IMPORT: dict[str, Callable[[Any], None]] = {
    "asyncio": _give_asyncio_a_loop,
    "http.client": route_connections,
    "urllib3.connection": route_connections,
}


class _Adjuster:
    """Finds and loads a module as usual, then adjusts it."""

    def __init__(self, loader: Any = None) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def find_spec(self, name: str, path: Sequence[str] | None, target: ModuleType | None = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in _AFTER_IMPORT else None
        if spec and str(spec.origin).startswith("/lib/"):
            spec.loader = _Adjuster(spec.loader)  # type: ignore[assignment]
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        _AFTER_IMPORT[module.__name__](module)


def install() -> None:
    sys.meta_path.insert(0, _Adjuster())
    # urllib3 would send its requests through the bridge.
    unused = sys.modules["urllib3.contrib.emscripten"] = ModuleType("urllib3.contrib.emscripten")
    vars(unused)["inject_into_urllib3"] = lambda: None
