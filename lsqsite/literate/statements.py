"""Compile a block so that its asserts always run and explain themselves, and its figures show."""

from __future__ import annotations

import ast
from fractions import Fraction
from types import CodeType

from lsqsite.literate.page import Shown

HELPER = "__lsqsite__"


class Helper:
    """What compiled blocks call."""

    def __init__(self) -> None:
        self._seen: dict[str, object] = {}

    def begin(self) -> None:
        self._seen = {}

    def see(self, text: str, value: object) -> object:
        self._seen[text] = value
        return value

    def explain(self, message: object = "") -> str:
        values = [f"\n    {text} is {_shown(value)}" for text, value in self._seen.items() if text != _shown(value)]
        return f"{message}{''.join(values)}"

    def show(self, value: object) -> None:
        if isinstance(value, Shown):
            print(value)
        elif isinstance(value, list) and all(isinstance(each, Shown) for each in value):
            print(*value, sep="", end="")


def _shown(value: object) -> str:
    if type(value) in (list, tuple) and isinstance(value, (list, tuple)):
        return ("[{}]" if isinstance(value, list) else "({})").format(
            ", ".join(map(_shown, value[:20])) + ", …" * (len(value) > 20)
        )
    return " ".join((str(value) if isinstance(value, Fraction) else repr(value)).split())[:300]


def _call(method: str, *arguments: ast.expr) -> ast.expr:
    return ast.Call(ast.Attribute(ast.Name(HELPER, ast.Load()), method, ast.Load()), list(arguments), [])


def _watched(node: ast.expr) -> ast.expr:
    if isinstance(node, (ast.Constant, ast.Starred, ast.GeneratorExp)):
        return _watch_operands(node)
    return ast.copy_location(_call("see", ast.Constant(ast.unparse(node)), node), node)


def _watch_operands(test: ast.expr) -> ast.expr:
    match test:
        case ast.Compare():
            test.left, test.comparators = _watched(test.left), list(map(_watched, test.comparators))
        case ast.BoolOp():
            test.values = list(map(_watch_operands, test.values))
        case ast.UnaryOp():
            test.operand = _watch_operands(test.operand)
        case ast.GeneratorExp():
            test.elt = _watch_operands(test.elt)
        case ast.Call(func=ast.Attribute(value=ast.Compare() as compared)):  # (a == b).all()
            _watch_operands(compared)
        case ast.Call():
            test.args = [_watch_operands(arg) if isinstance(arg, ast.Compare) else _watched(arg) for arg in test.args]
        case ast.Name() | ast.Attribute() | ast.Subscript():
            return _watched(test)
    return test


class _Rewriter(ast.NodeTransformer):
    def visit_Assert(self, node: ast.Assert) -> list[ast.stmt]:
        node.test = _watch_operands(node.test)
        node.msg = _call("explain", *filter(None, [node.msg]))
        return [ast.copy_location(ast.Expr(_call("begin")), node), node]

    def visit_Expr(self, node: ast.Expr) -> ast.Expr:
        if isinstance(node.value, (ast.Call, ast.Name, ast.ListComp)):
            node.value = ast.copy_location(_call("show", node.value), node)
        return node


def compile_block(code: str, path: str, first_line: int) -> CodeType:
    # Blank lines in front make Python's line numbers the page's own.
    tree = _Rewriter().visit(ast.parse("\n" * (first_line - 1) + code, path))
    compiled: CodeType = compile(ast.fix_missing_locations(tree), path, "exec", dont_inherit=True, optimize=0)
    return compiled


def compile_expression(code: str, path: str, line: int) -> CodeType:
    return compile("\n" * (line - 1) + code.strip(), path, "eval", dont_inherit=True, optimize=0)
