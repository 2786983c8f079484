"""What one function's text shows of its parameters and of what it calls."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from tree_sitter import Node

from evmassay.solidity.syntax import line_of, text_of, walk

DEFINITIONS = (
    "function_definition",
    "constructor_definition",
    "fallback_receive_definition",
    "modifier_definition",
)

_HANDS_OVER_CONTROL = ("call", "callcode", "delegatecall", "send", "transfer", "sendValue", "_safeMint")
_BUILT_IN = frozenset(
    (
        *("require", "assert", "revert", "keccak256", "sha3", "sha256", "ripemd160", "ecrecover"),
        *("addmod", "mulmod", "gasleft", "blockhash"),
    )
)
_WRAPPERS = ("expression", "call_argument", "parenthesized_expression")
_CONVERSIONS = ("payable_conversion_expression", "type_cast_expression")
_OPERATIONS = ("binary_expression", "unary_expression", "ternary_expression")


@dataclass(frozen=True)
class Parameter:
    name: str
    """Empty if it has none."""
    type: str


class BaseArgument(NamedTuple):
    base: str
    position: int
    identifier: str


@dataclass(frozen=True)
class FunctionOutline:
    name: str
    """Or "constructor", "fallback" or "receive", however the release spells those."""
    is_modifier: bool
    has_body: bool
    line: int
    end_line: int
    parameters: tuple[Parameter, ...]
    calls: tuple[str, ...]
    """The modifiers, then the functions that it invokes by bare name or through `super`, in order."""
    casts: Mapping[str, str]
    """Identifier -> the contract type that it is first cast to."""
    assigns: Mapping[str, str]
    """Identifier -> the variable that it is first assigned to, cast or not."""
    members: Mapping[str, frozenset[str]]
    """Identifier -> the members that are called on it, cast or not."""
    external_call_lines: tuple[int, ...]
    base_arguments: tuple[BaseArgument, ...]


@dataclass(frozen=True)
class NameScope:
    """The names around a function, which tell a cast from a call and a base from a modifier."""

    contract: str
    bases: Mapping[str, str]
    """Name as written -> declared name."""
    contracts: frozenset[str]
    functions: frozenset[str]
    events_and_structs: frozenset[str]

    def is_type(self, name: str) -> bool:
        # Imported names are not known here, but types are capitalised all but universally.
        looks_like_one = name in self.contracts or name.lstrip("_")[:1].isupper()
        return looks_like_one and name not in self.functions and name not in self.events_and_structs


def function_outline(node: Node, scope: NameScope) -> FunctionOutline:
    name = _name(node, scope.contract)
    modifiers, base_arguments = [], list[BaseArgument]()
    for invocation in (child for child in node.named_children if child.type == "modifier_invocation"):
        invoked = last_identifier(invocation)
        if name == "constructor" and (invoked in scope.bases or scope.is_type(invoked)):
            base_arguments.extend(_handed_to(scope.bases.get(invoked, invoked), invocation, scope))
        elif invoked != "constant":  # The grammar takes 0.4's word for `view` to be a modifier.
            modifiers.append(invoked)
    below = list(walk(node))
    calls = [each for each in below if each.type == "call_expression"]
    return FunctionOutline(
        name=name,
        is_modifier=node.type == "modifier_definition",
        has_body=node.child_by_field_name("body") is not None,
        line=line_of(node),
        end_line=node.end_point[0] + 1,
        parameters=tuple(_parameter(child) for child in node.named_children if child.type == "parameter"),
        calls=(*modifiers, *_invoked(calls, scope)),
        casts=_firsts(_casts(calls, scope)),
        assigns=_firsts(_assignments(below, scope)),
        members=_members(calls, scope),
        external_call_lines=tuple(sorted(set(_external_call_lines(calls)))),
        base_arguments=tuple(base_arguments),
    )


def last_identifier(node: Node) -> str:
    """`Base` from `Module.Base(1)`."""
    return next((text_of(child) for child in reversed(node.named_children) if child.type == "identifier"), "")


def _handed_to(base: str, invocation: Node, scope: NameScope) -> Iterator[BaseArgument]:
    for position, argument in enumerate(_arguments(invocation)):
        if identifier := _subject(argument, scope):
            yield BaseArgument(base, position, identifier)


def type_as_written(declaration: Node) -> str:
    return " ".join(text_of(declaration.child_by_field_name("type")).split())


def _name(node: Node, contract: str) -> str:
    if node.type == "fallback_receive_definition":
        return "receive" if node.children[0].type == "receive" else "fallback"
    name = text_of(node.child_by_field_name("name"))
    return "constructor" if node.type == "constructor_definition" or name == contract else name


def _parameter(node: Node) -> Parameter:
    return Parameter(text_of(node.child_by_field_name("name")), type_as_written(node))


def _arguments(call: Node) -> list[Node]:
    return [child for child in call.named_children if child.type == "call_argument"]


def _unwrap(node: Node) -> Node:
    while node.type in _WRAPPERS and len(inner := _operands(node)) == 1:
        node = inner[0]
    return node


def _operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def _head(node: Node, field: str) -> Node:
    """What a call or a member access applies to.

    The grammar binds these too loosely, reading `!a.b()` as `(!a).b()`: the last operand is the real one.
    """
    head = node.child_by_field_name(field) or node
    while head.type in ("expression", *_OPERATIONS) and (operands := _operands(head)):
        head = operands[-1]
    return _unwrap(head)


def _callee(call: Node) -> tuple[Node | None, str]:
    """The object, if any, and the name that is called on it, past `{value: v}` and `.value(v)`."""
    callee = _head(call, "function")
    if callee.type == "struct_expression":
        callee = _head(callee, "type")
    if callee.type == "identifier":
        return None, text_of(callee)
    if callee.type != "member_expression":
        return None, ""
    owner, member = _head(callee, "object"), text_of(callee.child_by_field_name("property"))
    if member in ("value", "gas") and owner.type == "member_expression":
        return _head(owner, "object"), text_of(owner.child_by_field_name("property"))
    return owner, member


def _cast(call: Node, scope: NameScope) -> tuple[str, Node] | None:
    arguments = _arguments(call)
    if call.type != "call_expression" or len(arguments) != 1:
        return None
    owner, name = _callee(call)
    return (name, arguments[0]) if owner is None and scope.is_type(name) else None


def _subject(node: Node, scope: NameScope) -> str:
    """The identifier inside any number of casts; empty if something else is there."""
    while True:
        node = _unwrap(node)
        if node.type in _CONVERSIONS and _operands(node):
            node = _operands(node)[-1]
        elif cast := _cast(node, scope):
            node = cast[1]
        else:
            return text_of(node) if node.type == "identifier" else ""


def _invoked(calls: list[Node], scope: NameScope) -> Iterator[str]:
    for call in sorted(calls, key=lambda call: _head(call, "function").end_byte):
        owner, name = _callee(call)
        if owner is None:
            if name and not scope.is_type(name) and name not in scope.events_and_structs | _BUILT_IN:
                yield name
        elif text_of(owner) in ("super", *scope.bases):
            yield name


def _casts(calls: list[Node], scope: NameScope) -> Iterator[tuple[str, str]]:
    for call in calls:
        if cast := _cast(call, scope):
            yield _subject(cast[1], scope), cast[0]


def _assignments(nodes: list[Node], scope: NameScope) -> Iterator[tuple[str, str]]:
    for node in nodes:
        if node.type == "assignment_expression" and (value := node.child_by_field_name("right")):
            variable = _head(node, "left")
            if variable.type == "identifier":
                yield _subject(value, scope), text_of(variable)
            elif variable.type == "tuple_expression" == (values := _head(node, "right")).type:
                pairs = zip(values.named_children, variable.named_children, strict=False)
                yield from (
                    (_subject(each, scope), text_of(to)) for each, to in pairs if text_of(to).isidentifier()
                )
        elif node.type == "variable_declaration_statement" and (value := node.child_by_field_name("value")):
            yield _subject(value, scope), text_of(node.named_children[0].child_by_field_name("name"))


def _firsts(pairs: Iterator[tuple[str, str]]) -> dict[str, str]:
    found: dict[str, str] = {}
    for key, value in pairs:
        if key and value:
            found.setdefault(key, value)
    return found


def _members(calls: list[Node], scope: NameScope) -> dict[str, frozenset[str]]:
    members: dict[str, frozenset[str]] = {}
    for call in calls:
        owner, name = _callee(call)
        subject = _subject(owner, scope) if owner else ""
        if subject not in ("", "super", "abi"):
            members[subject] = members.get(subject, frozenset()) | {name}
    return members


def _external_call_lines(calls: list[Node]) -> Iterator[int]:
    for call in calls:
        owner, name = _callee(call)
        is_helper = name == "_safeMint" or name.lstrip("_").startswith("safeTransfer")
        if is_helper or (owner and text_of(owner) != "super" and name in _HANDS_OVER_CONTROL):
            yield line_of(owner or _head(call, "function"))
