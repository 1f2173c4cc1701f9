"""Runs pycodestyle on the learner's files. None of their code runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import host, program

if TYPE_CHECKING:
    from generated.protocol import StyleRequest

_MAX_VIOLATIONS = 200


def check(request: StyleRequest) -> None:
    # Imported late, since most exercises never need it.
    import pycodestyle  # type: ignore[import-untyped]

    guide = pycodestyle.StyleGuide(
        max_line_length=request["maxLineLength"],
        ignore=[*pycodestyle.DEFAULT_IGNORE.split(","), *request["ignore"]],
    )
    violations: list[dict[str, object]] = []

    class Collector(pycodestyle.BaseReport):  # type: ignore[misc]
        def error(self, line_number: int, offset: int, text: str, check: object) -> None:
            if code := super().error(line_number, offset, text, check):
                violations.append(
                    {"file": path, "line": line_number, "column": offset + 1, "code": code, "message": text[5:]}
                )

    for path in request["files"]:
        pycodestyle.Checker(
            f"{program.HOME}/{path}", options=guide.options, report=Collector(guide.options)
        ).check_all()
    violations.sort(key=lambda found: (found["file"], found["line"], found["column"]))
    host.finish(value=violations[:_MAX_VIOLATIONS])
