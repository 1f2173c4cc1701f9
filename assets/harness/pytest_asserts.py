"""Extends pytest's rewriting of `assert a == b`, so that an object which equals everything does not pass."""

from __future__ import annotations

import ast

from _pytest.assertion.rewrite import AssertionRewriter

from .assertions import refusing_wildcards

_visit_compare = AssertionRewriter.visit_Compare


def guard(path: str) -> None:
    """Applies to the suite at `path` alone: a helper's source does not tell whether a test wants `mock.ANY`."""

    def visit_compare(self: AssertionRewriter, comp: ast.Compare) -> tuple[ast.expr, str]:
        visited = _visit_compare(self, comp)
        match self.statements[-1]:
            case ast.Assign([ast.Name(result)], ast.Compare(ast.Name(left), [ast.Eq()], [ast.Name(right)])) if (
                self.module_path == path
            ):
                held = ast.Compare(ast.Name(result, ast.Load()), [ast.Is()], [ast.Constant(True)])
                self.statements.append(ast.If(held, [refusing_wildcards(left, right, self.source.decode())], []))
        return visited

    AssertionRewriter.visit_Compare = visit_compare  # type: ignore[method-assign]
