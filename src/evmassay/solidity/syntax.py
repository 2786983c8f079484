"""Syntax trees, and what must be known of a file before it can be compiled."""

import functools
import re
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import accumulate, repeat

import tree_sitter_solidity
from tree_sitter import Language, Node, Parser

from evmassay.solidity.project import Kind

MAX_NESTING = 200

_DECLARATIONS: dict[str, Kind] = {
    "contract_declaration": "contract",
    "interface_declaration": "interface",
    "library_declaration": "library",
}
_STRING = r""""(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?"""
_COMMENT_OR_STRING = re.compile(rf"//[^\n]*|/\*.*?(?:\*/|\Z)|({_STRING})", re.DOTALL)
_BRACKET_OR_STRING = re.compile(rf"[][(){{}}]|{_STRING}")
_STEPS = {**dict.fromkeys("([{", 1), **dict.fromkeys(")]}", -1)}
_DIRECTIVE = re.compile(
    rf"{_STRING}"
    r"|\bpragma\s+solidity\b(?P<pragma>[^;]{0,500});"
    rf"|\bimport\b(?P<before>[^;\"']{{0,5000}})(?P<path>{_STRING})(?:\s*as\s+(?P<module>[\w$]+))?"
    r"|\b(?P<kind>abstract\s+contract|contract|interface|library)\s+(?P<name>[\w$]+)"
    r"|(?<![\w$])(?P<destroys>selfdestruct|suicide)\s*\("
)


@dataclass(frozen=True)
class Pragma:
    range: str
    line: int


@dataclass(frozen=True)
class Import:
    path: str
    line: int
    symbols: Mapping[str, str]
    """Local name -> declared name, from `import {A, B as C}`; empty if the whole file is imported."""
    module: str | None = None
    """The name under which the whole file is imported, from `import * as M` or `import "path" as M`."""


@dataclass(frozen=True)
class Header:
    pragmas: tuple[Pragma, ...]
    imports: tuple[Import, ...]
    kinds: Mapping[str, Kind]
    selfdestructs: bool


@functools.cache
def _language() -> Language:
    with warnings.catch_warnings():
        # The grammar's package hands over its address in a way that tree-sitter has deprecated.
        warnings.simplefilter("ignore", DeprecationWarning)
        return Language(tree_sitter_solidity.language())


def parse(text: str) -> Node:
    return Parser(_language()).parse(text.encode()).root_node


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line_of(node: Node) -> int:
    return node.start_point[0] + 1


def walk(root: Node) -> Iterator[Node]:
    """A node and all below it, in source order and without recursion: generated code nests deeply."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.named_children))


def declarations(root: Node) -> Iterator[tuple[Node, Kind]]:
    """The contracts, interfaces and libraries of a file."""
    for node in root.named_children:
        if kind := _DECLARATIONS.get(node.type):
            yield node, "abstract" if node.children[0].type == "abstract" else kind
        elif node.is_error:
            yield from declarations(node)


@functools.lru_cache(maxsize=4096)
def header(text: str) -> Header:
    """Read from the tokens, not the tree: syntax that the grammar lacks must not hide an import."""
    code = without_comments(text)
    pragmas, imports, selfdestructs = [], [], False
    kinds: dict[str, Kind] = {}
    line, counted = 1, 0
    for found in _DIRECTIVE.finditer(code):
        line += code.count("\n", counted, found.start())
        counted = found.start()
        if found["pragma"] is not None:
            pragmas.append(Pragma(" ".join(found["pragma"].split()), line))
        elif found["path"] and found["path"][1:].endswith(found["path"][0]):
            starred = re.search(r"\*\s*as\s+([\w$]+)", found["before"])
            module = starred[1] if starred else found["module"]
            imports.append(Import(_unquote(found["path"]), line, _symbols(found["before"]), module))
        elif found["kind"]:
            kinds[found["name"]] = _DECLARATIONS.get(f"{found['kind']}_declaration", "abstract")
        elif found["destroys"]:
            selfdestructs = True
    return Header(tuple(pragmas), tuple(imports), kinds, selfdestructs)


def nesting_fault(text: str) -> str | None:
    """Why a file, whose name is to go in front, nests too deeply to be read."""
    code = without_comments(text)
    brackets = _BRACKET_OR_STRING.findall(code)
    depths = list(accumulate(map(_STEPS.get, brackets, repeat(0))))
    if max(depths, default=0) <= MAX_NESTING:
        return None
    found = zip(_BRACKET_OR_STRING.finditer(code), depths, strict=True)
    line = code.count("\n", 0, next(each.start() for each, depth in found if depth > MAX_NESTING)) + 1
    return f":{line} nests brackets more than {MAX_NESTING} deep. Split the expression or the function."


@functools.lru_cache(maxsize=1)
def without_comments(text: str) -> str:
    return _COMMENT_OR_STRING.sub(lambda found: found[1] or " " + "\n" * found[0].count("\n"), text)


def _symbols(clause: str) -> dict[str, str]:
    listed = clause.partition("{")[2].partition("}")[0]
    return {words[-1]: words[0] for entry in listed.split(",") if (words := entry.split())}


def _unquote(literal: str) -> str:
    def unescape(escape: re.Match[bytes]) -> bytes:
        if escape[1]:
            return chr(int(escape[1], 16)).encode(errors="replace")
        return bytes.fromhex(escape[2].decode()) if escape[2] else escape[3]

    pattern = rb"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))"
    return re.sub(pattern, unescape, literal[1:-1].encode()).decode(errors="replace")
