"""The harness's channel to the worker, which `sandbox/world.ts` reads."""

from __future__ import annotations

from json import JSONDecoder
from json.encoder import c_encode_basestring, c_make_encoder  # type: ignore[attr-defined]
from os import fsync, read, write
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from generated.protocol import Question, Raised, Report, Request

_FD = 3
_token = b""

# Bound now, and written in C, so that patching `json` later changes nothing here.
_encode = c_make_encoder(None, str, c_encode_basestring, None, ":", ",", False, False, False)
_decode = JSONDecoder().scan_once  # type: ignore[attr-defined]


def _send(verb: bytes, text: str = "") -> None:
    write(_FD, b"%s %s %s" % (_token, verb, text.encode("utf-8", "replace")))


def _read() -> bytes:
    chunks = []
    while chunk := read(_FD, 65536):
        chunks.append(chunk)
    return b"".join(chunks)


def receive() -> tuple[Request, bool, bool]:
    """The job's request, whether a person types its input, and whether it needs flat recursion."""
    global _token
    message = _decode(_read().decode(), 0)[0]
    _token = message["token"].encode()
    return message["request"], message["interactive"], message["flatRecursion"]


def report(message: Report) -> None:
    _send(b"report", "".join(_encode(message, 0)))


def finish(exception: Raised | None = None, value: Any = None) -> None:
    report({"type": "finished", "exception": exception, "value": value})


def lap() -> None:
    """Restarts the time limit."""
    _send(b"lap")


def make_room() -> None:
    """Asks for a little memory beyond the limit."""
    fsync(2)


def prompt(text: str) -> None:
    _send(b"prompt", text)


def sleep(seconds: float) -> None:
    _send(b"sleep", repr(seconds))
    fsync(_FD)


def ask(question: Question) -> bytes:
    _send(b"ask", "".join(_encode(question, 0)))
    fsync(_FD)
    return _read()
