"""Carries the requests of `http.client`, and so of urllib and requests, through the page.

The sandbox has no network. The page makes a request only to an origin that the exercise lists.
"""

from __future__ import annotations

import io
from binascii import a2b_base64, b2a_base64
from json import loads
from typing import Any

from . import host


class _Socket:
    """Collects one request as `http.client` writes it, and gives the response as a file."""

    def __init__(self, origin: str) -> None:
        self._origin = origin
        self._sent = bytearray()

    def sendall(self, data: bytes) -> None:
        self._sent += data

    def makefile(self, *_: object) -> io.BytesIO:
        head, _blank, body = bytes(self._sent).partition(b"\r\n\r\n")
        self._sent.clear()
        request_line, *header_lines = head.decode("latin-1").split("\r\n")
        method, path, _version = request_line.split(" ")
        headers = [(name, value.strip()) for name, _colon, value in (line.partition(":") for line in header_lines)]
        answer = host.ask(
            {
                "type": "fetch",
                "origin": self._origin,
                "path": path,
                "method": method,
                "headers": headers,
                "body": b2a_base64(body, newline=False).decode(),
            }
        )
        response = loads(answer)
        if "Err" in response:
            raise ConnectionError(response["Err"])
        return io.BytesIO(a2b_base64(response["Ok"]))

    def settimeout(self, timeout: float | None) -> None: ...

    def close(self) -> None: ...


def route_connections(module: Any) -> None:
    """For `http.client` and for `urllib3.connection`, whose classes have the same names."""

    def connect(connection: Any) -> None:
        scheme = "https" if connection.default_port == 443 else "http"
        name = f"[{connection.host}]" if ":" in connection.host else connection.host
        connection.sock = _Socket(f"{scheme}://{name}:{connection.port}")
        # The browser checks certificates.
        connection.is_verified = True

    module.HTTPConnection.connect = module.HTTPSConnection.connect = connect
