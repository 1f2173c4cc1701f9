"""Compiles code tests so that a failed `assert` can tell what it compared."""

from __future__ import annotations

import ast
import builtins
from typing import TYPE_CHECKING

from . import wildcards
from .reprs import safe_repr

if TYPE_CHECKING:
    from types import CodeType, FrameType

    from generated.protocol import Assertion

_FILE = "<test>"
# Not identifiers, so they cannot clash with anyone's names.
_NOTE = "@assert"
_SIDES = ("@left", "@right")
_REFUSE_WILDCARDS = "@refuse"
vars(builtins)[_REFUSE_WILDCARDS] = wildcards.refuse


def _is_literal(node: ast.expr) -> bool:
    return not any(isinstance(part, ast.Name) for part in ast.walk(node))


def refusing_wildcards(left: str, right: str, test_source: str) -> ast.stmt:
    """A statement to run once the variables with these names have compared equal."""
    arguments = [ast.Name(left, ast.Load()), ast.Name(right, ast.Load()), ast.Constant(test_source)]
    return ast.Expr(ast.Call(ast.Name(_REFUSE_WILDCARDS, ast.Load()), arguments, []))


class _Rewriter(ast.NodeTransformer):
    """`assert a == b` becomes `note = (…); assert (left := a) == (right := b); del note, …`."""

    def __init__(self, source: str) -> None:
        self._source = source

    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        test, source = node.test, ast.unparse(node.test)
        operator, operands = None, []
        if isinstance(test, ast.Compare) and len(test.ops) == 1:
            sides = [test.left, test.comparators[0]]
            operator = type(test.ops[0]).__name__
            operands = [(ast.unparse(side), _is_literal(side)) for side in sides]
            test.left, test.comparators[0] = (
                ast.NamedExpr(ast.Name(name, ast.Store()), side) for name, side in zip(_SIDES, sides, strict=True)
            )
        note = (node.lineno, node.end_lineno, source, operator, tuple(operands))
        names = (_NOTE, *_SIDES[: len(operands)])
        statements: list[ast.stmt] = [
            ast.Assign([ast.Name(_NOTE, ast.Store())], ast.Constant(note)),  # type: ignore[arg-type]
            node,
            ast.Delete([ast.Name(name, ast.Del()) for name in names]),
        ]
        if operator == "Eq":
            statements.insert(2, refusing_wildcards(*_SIDES, self._source))
        return [ast.copy_location(statement, node) for statement in statements]


def compile_test(source: str) -> CodeType:
    tree = _Rewriter(source).visit(ast.parse(source, _FILE))
    code: CodeType = compile(ast.fix_missing_locations(tree), _FILE, "exec", dont_inherit=True)
    return code


def failed_in(frame: FrameType, line: int) -> Assertion | None:
    """The `assert` at which a test's frame stopped, if it did."""
    names = frame.f_locals
    if frame.f_code.co_filename != _FILE or _NOTE not in names:
        return None
    first, last, source, operator, operands = names[_NOTE]
    if not first <= line <= last:
        return None
    return {
        "source": source,
        "operator": operator,
        "operands": [
            {"source": text, "isLiteral": is_literal, "value": safe_repr(names.get(name))}
            for name, (text, is_literal) in zip(_SIDES, operands, strict=False)
        ],
    }
