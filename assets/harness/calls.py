"""Function tests: makes the call and reports what came back."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from . import errors, host, program, values

if TYPE_CHECKING:
    from generated.protocol import CallRequest


def find(name: str, namespace: dict[str, object]) -> Any:
    """Looks among these names alone, or Python's `max` would pass for one that was never written."""
    return eval(name, {**namespace, "__builtins__": {}})


def run(request: CallRequest) -> None:
    # Evaluated apart from the learner's names, which may include a `set` or a `float` of their own.
    arguments, named = eval(f"(lambda *arguments, **named: (arguments, named))({request['arguments']})", {})
    returned: list[object] = []

    def call() -> None:
        value = find(request["function"], program.namespace())(*arguments, **named)
        returned.append(values.describe(value))

    host.finish(errors.attempt(call), *returned)
