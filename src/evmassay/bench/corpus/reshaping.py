"""Changes to Solidity text that keep its meaning, made on the syntax tree."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from tree_sitter import Node

from evmassay.bench.corpus.names import Dice, Role
from evmassay.solidity.syntax import declarations, parse, text_of, walk

_ROLES: dict[str, Role] = {
    **dict.fromkeys(("contract_declaration", "interface_declaration", "library_declaration"), "type"),
    **dict.fromkeys(("struct_declaration", "enum_declaration", "user_defined_type_definition"), "type"),
    "event_definition": "event",
    "error_declaration": "error",
    "function_definition": "action",
    "modifier_definition": "modifier",
    **dict.fromkeys(("state_variable_declaration", "constant_variable_declaration"), "variable"),
    "struct_member": "variable",
}
_LOCALS = ("parameter", "event_parameter", "error_parameter", "variable_declaration")
_NAMES = ("identifier", "enum_value")
_SIGNATURE = re.compile(r"""(?<=^["'])[\w$]+(?=\([\w,()\[\]]*\)["']$)""")
# In prose, a plain word is left alone unless it is marked as code. The compiler checks NatSpec's names.
_CODE_IN_PROSE = re.compile(
    r"(@(?:param|return|inheritdoc)\s+|`)([\w$]+)|()(\b\w+?[A-Z_]\w*|\b_\w+|\b\w+(?=\())",
)

Patch = tuple[int, int, str]


@lru_cache(maxsize=256)
def declared(text: str, *, local: bool = True) -> tuple[tuple[str, Role], ...]:
    """Each name that the text declares. Without `local`, only those that another file could use."""
    return tuple(_declared(text, local))


def _declared(text: str, local: bool) -> Iterator[tuple[str, Role]]:
    for node in walk(parse(text)):
        name = text_of(node.child_by_field_name("name"))
        if node.type == "enum_value":
            yield text_of(node), "variable"
        elif name and node.type in _ROLES:
            reads = any(c.type == "state_mutability" and text_of(c) != "payable" for c in node.children)
            yield name, "view" if reads else _ROLES[node.type]
        elif name and local and node.type in _LOCALS:
            yield name, "variable"


@lru_cache(maxsize=256)
def identifiers(text: str) -> frozenset[str]:
    return frozenset(text_of(node) for node in walk(parse(text)) if node.type in _NAMES)


def argument_names(text: str) -> set[str]:
    """The names in calls such as `f({to: a})`."""
    named = (node for node in walk(parse(text)) if node.type == "call_struct_argument")
    return {text_of(node.child_by_field_name("name")) for node in named}


def renamed(text: str, names: Mapping[str, str], imports: Mapping[str, str]) -> str:
    """`imports` gives the new path for each path as it is written."""

    def new_text(node: Node) -> str | None:
        old = text_of(node)
        if node.type in _NAMES:
            return names.get(old)
        if node.type == "comment":
            return renamed_in_prose(old, names)
        if node.type == "string" and node.parent and node.parent.type == "import_directive":
            return old[0] + imports.get(old[1:-1], old[1:-1]) + old[-1]
        return renamed_signature(old, names) if node.type == "string" else None

    return _patched(
        text, ((n.start_byte, n.end_byte, new) for n in walk(parse(text)) if (new := new_text(n)))
    )


def renamed_signature(quoted: str, names: Mapping[str, str]) -> str:
    return _SIGNATURE.sub(lambda found: names.get(found[0], found[0]), quoted)


def renamed_in_prose(text: str, names: Mapping[str, str]) -> str:
    def rename(found: re.Match[str]) -> str:
        name = found[2] or found[4]
        return (found[1] or "") + names.get(name, name)

    return _CODE_IN_PROSE.sub(rename, text)


def first_numbers(text: str) -> Iterator[tuple[str, Node]]:
    """Each state variable or constant whose initial value has a number, with the first such."""
    for node in walk(parse(text)):
        value = node.child_by_field_name("value")
        if value and node.type in ("state_variable_declaration", "constant_variable_declaration"):
            number = next((each for each in walk(value) if each.type == "number_literal"), None)
            if number:
                yield text_of(node.child_by_field_name("name")), number


def with_constants(text: str, values: Mapping[str, int]) -> str:
    patches = []
    for name, number in first_numbers(text):
        if name in values:
            digits = text_of(number).split()[0]
            spelled = f"{values[name]:_}" if "_" in digits else str(values[name])
            patches.append((number.start_byte, number.start_byte + len(digits), spelled))
    return _patched(text, patches)


def reordered(text: str, dice: Dice) -> str:
    """Functions change places, each with its comment. Variables stay: their order is the storage's."""
    data = text.encode()
    patches: list[Patch] = []
    for contract, _ in declarations(parse(text)):
        body = contract.child_by_field_name("body")
        seen: Counter[str] = Counter()
        spans = []
        for node in body.named_children if body else ():
            if node.type == "function_definition":
                name = text_of(node.child_by_field_name("name"))
                seen[name] += 1
                spans.append((dice.roll("place", name, seen[name]), _start(node), node.end_byte))
        for (_, start, end), (_, first, last) in zip(spans, sorted(spans), strict=True):
            patches.append((start, end, data[first:last].decode()))
    return _patched(text, patches)


def _start(node: Node) -> int:
    """Where the comments above a function begin. One that ends the line before belongs to that line."""
    while (above := node.prev_sibling) and above.type == "comment":
        if above.prev_sibling and above.prev_sibling.end_point[0] == above.start_point[0]:
            break
        node = above
    return node.start_byte


def _patched(text: str, patches: Iterable[Patch]) -> str:
    # The parser counts bytes, not characters.
    data = bytearray(text.encode())
    for start, end, new in sorted(patches, reverse=True):
        data[start:end] = new.encode()
    return data.decode()
