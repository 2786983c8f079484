"""The expressions in a problem's file: only names, literals, lists, indexing, arithmetic and calls."""

import ast
import operator
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from evmassay.errors import ToolError
from evmassay.suites.quests.world.node import Reverted

Scope = Mapping[str, Any]

_OPERATORS: Mapping[type[ast.AST], Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: Fraction,
}
_ALLOWED = (ast.Name, ast.Constant, ast.List, ast.Subscript, ast.BinOp, ast.Call, ast.Load, *_OPERATORS)


class Meaningless(ToolError):
    """A problem's author wrote something that can't be worked out."""


@dataclass(frozen=True)
class Expression:
    text: str

    @cached_property
    def _tree(self) -> ast.expr:
        try:
            tree = ast.parse(self.text.strip(), mode="eval").body
        except SyntaxError as error:
            raise ValueError(f"`{self.text}` is not an expression: {error.msg}") from None
        if not all(isinstance(node, _ALLOWED) for node in ast.walk(tree)):
            raise ValueError(f"`{self.text}` may hold only names, literals, lists, [i], + - * / and calls")
        return tree

    @property
    def names(self) -> set[str]:
        return {node.id for node in ast.walk(self._tree) if isinstance(node, ast.Name)}

    @property
    def verb(self) -> str | None:
        """The function that is called last."""
        tree = self._tree
        return tree.func.id if isinstance(tree, ast.Call) and isinstance(tree.func, ast.Name) else None

    def argument(self, index: int) -> "Expression":
        if not isinstance(self._tree, ast.Call) or index >= len(self._tree.args):
            raise ValueError(f"`{self.text}` has too few arguments")
        return Expression(ast.unparse(self._tree.args[index]))

    def require(self, known: Collection[str]) -> None:
        if unknown := sorted(self.names - {*known}):
            raise ValueError(f"`{self.text}` uses {unknown[0]}, which is not defined there")

    def value(self, scope: Scope) -> Any:
        try:
            return _value(self._tree, scope)
        except (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, Reverted) as error:
            raise Meaningless(f"`{self.text}` can't be worked out: {error}") from error


def words_of(vocabulary: object) -> dict[str, Any]:
    """The public methods of a class, or of one of its objects."""
    kind = vocabulary if isinstance(vocabulary, type) else type(vocabulary)
    return {name: getattr(vocabulary, name) for name in vars(kind) if not name.startswith("_")}


def _value(node: ast.expr, scope: Scope) -> Any:
    match node:
        case ast.Name(id=name):
            return scope[name]
        case ast.Constant(value=literal):
            return Fraction(str(literal)) if isinstance(literal, float) else literal
        case ast.List(elts=items):
            return tuple(_value(item, scope) for item in items)
        case ast.Subscript(value=whole, slice=index):
            return _value(whole, scope)[_value(index, scope)]
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_value(left, scope), _value(right, scope))
    assert isinstance(node, ast.Call)
    return _value(node.func, scope)(*(_value(argument, scope) for argument in node.args))
