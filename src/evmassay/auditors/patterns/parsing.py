"""From the grammar's expressions to terms.

The grammar binds operators wrongly: it reads `a - m[i]` as `(a - m)[i]`, and `!m[i]` as `(!m)[i]`.
So each expression is laid out flat, in the order written, and put together again by Solidity's rules.
"""

from collections import deque
from collections.abc import Iterator
from typing import Literal, NamedTuple

from tree_sitter import Node

from evmassay.auditors.patterns.terms import NOTHING, Term, TermKind
from evmassay.solidity.syntax import line_of, text_of

_LOOSEST_FIRST = (
    "= += -= *= /= %= |= &= ^= <<= >>= ?", "||", "&&", "== !=", "< > <= >=",
    "|", "^", "&", "<< >>", "+ -", "* / %", "**",
)  # fmt: skip
_BINDING = {operator: level for level, row in enumerate(_LOOSEST_FIRST) for operator in row.split()}
_WRAPPERS = ("expression", "statement", "call_argument", "expression_statement")
_INFIX: dict[str, TermKind] = {
    "binary_expression": "binary",
    "assignment_expression": "assign",
    "augmented_assignment_expression": "assign",
}
_POSTFIX: dict[str, TermKind] = {
    "member_expression": "member",
    "array_access": "index",
    "slice_access": "index",
    "call_expression": "call",
    "struct_expression": "option",
}


class _Piece(NamedTuple):
    role: Literal["operand", "prefix", "infix", "postfix"]
    term: Term
    """An operator lacks the parts that stand before and after it."""


def children(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def read(node: Node | None) -> Term:
    return _expression(deque(_flat(node)), 0) if node else NOTHING


def _flat(root: Node) -> Iterator[_Piece]:
    pending: list[Node | _Piece] = [root]
    while pending:
        if isinstance(item := pending.pop(), _Piece):
            yield item
        else:
            pending.extend(reversed(_pieces(item)))


def _pieces(node: Node) -> list[Node | _Piece]:
    parts = children(node)
    sign = next((child for child in node.children if not child.is_named), node)
    operator, line = sign.type, line_of(sign)
    if node.type in _WRAPPERS and len(parts) == 1:
        return [parts[0]]
    if kind := _INFIX.get(node.type):
        return [parts[0], _Piece("infix", Term(kind, operator, (), line)), parts[-1]]
    if node.type == "ternary_expression":
        return [parts[0], _Piece("infix", Term("ternary", "?", (read(parts[1]),), line)), parts[2]]
    if node.type in ("unary_expression", "update_expression"):
        term = Term("unary", operator, (), line)
        leads = sign.start_byte < parts[0].start_byte
        return [_Piece("prefix", term), parts[0]] if leads else [parts[0], _Piece("postfix", term)]
    if kind := _POSTFIX.get(node.type):
        return [parts[0], _Piece("postfix", _suffix(kind, parts[1:], line))]
    return [_Piece("operand", _operand(node, parts))]


def _suffix(kind: TermKind, parts: list[Node], line: int) -> Term:
    if kind == "member":
        return Term(kind, text_of(parts[0]), (), line)
    if kind == "option":
        values = (each for each in parts if text_of(each.child_by_field_name("name")) == "value")
        return Term(kind, "", tuple(read(each.child_by_field_name("value")) for each in values), line)
    return Term(kind, "", tuple(term for part in parts for term in _arguments(part)), line)


def _arguments(node: Node) -> list[Term]:
    named = [child for child in node.named_children if child.type == "call_struct_argument"]
    return [read(each.child_by_field_name("value")) for each in named] or [read(node)]


def _operand(node: Node, parts: list[Node]) -> Term:
    line = line_of(node)
    match node.type:
        case "identifier" | "user_defined_type":
            return Term("name", text_of(node), (), line)
        case "parenthesized_expression" | "payable_conversion_expression" if parts:
            return read(parts[0])
        case "type_cast_expression":
            return Term("cast", text_of(parts[0]), (read(parts[-1]),), line)
        case "tuple_expression" | "inline_array_expression":
            return Term("tuple", "", tuple(map(read, places(node))), line)
        case "new_expression":
            return Term("new", text_of(node.child_by_field_name("name")), (), line)
    return Term("literal", text_of(node), (), line)


def places(node: Node) -> list[Node | None]:
    """The members of a tuple, with None for each that is left out."""
    found: list[Node | None] = [None]
    for child in node.children:
        if child.type == ",":
            found.append(None)
        elif child.is_named and child.type != "comment":
            found[-1] = child
    return found


def _expression(pieces: deque[_Piece], loosest: int) -> Term:
    left = _unary(pieces)
    while pieces and (level := _BINDING.get(pieces[0].term.name, 0)) >= loosest:
        operator = pieces.popleft().term
        right = _expression(pieces, level + 1 if level else 0)  # Assignments bind from the right.
        left = Term(operator.kind, operator.name, (left, *operator.parts, right), operator.line)
    return left


def _unary(pieces: deque[_Piece]) -> Term:
    role, term = pieces.popleft()
    if role == "prefix":
        return Term(term.kind, term.name, (_unary(pieces),), term.line)
    while pieces and pieces[0].role == "postfix":
        suffix = pieces.popleft().term
        term = Term(suffix.kind, suffix.name, (term, *suffix.parts), suffix.line)
    return term
