"""What the text of a contract shows: its bases, functions, variables and numbers."""

import functools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from tree_sitter import Node

from evmassay.solidity.functions import (
    DEFINITIONS,
    BaseArgument,
    FunctionOutline,
    NameScope,
    Parameter,
    function_outline,
    last_identifier,
    type_as_written,
)
from evmassay.solidity.literals import Constant, constants, file_constants
from evmassay.solidity.project import Artifact, Kind, Project, Source
from evmassay.solidity.syntax import Header, declarations, header, line_of, parse, text_of, walk

__all__ = ["BaseArgument", "ContractOutline", "FunctionOutline", "Parameter", "lineage", "outline"]


@dataclass(frozen=True)
class ContractOutline:
    name: str
    source: str
    kind: Kind
    """As declared. Before 0.6 only the artifact can tell that a contract is abstract."""
    line: int
    end_line: int
    bases: tuple[str, ...]
    """In the order written, by their declared names rather than an import's alias."""
    functions: tuple[FunctionOutline, ...]
    variables: Mapping[str, str]
    """State variable -> its type as written."""
    numbers: frozenset[int]
    """Literals with their units applied, and the values of constant expressions."""
    durations: frozenset[int]
    """Those of `numbers` that have a unit of time, in seconds."""
    written_bases: tuple[str, ...] = ()
    """As in the source, such as `Tokens.ERC20`."""


def outline(source: Source) -> tuple[ContractOutline, ...]:
    return _outline(source.name, source.text)


def lineage(project: Project, artifact: Artifact) -> tuple[ContractOutline, ...]:
    """A contract and its ancestors in the order that Solidity looks a function up: most derived first."""
    orders: dict[tuple[str, str], list[ContractOutline]] = {}

    def linearise(contract: ContractOutline) -> list[ContractOutline]:
        # Without recursion, since generated code may inherit through more levels than Python's stack has.
        pending, bases_of = [contract], dict[tuple[str, str], list[ContractOutline]]()
        while pending:
            heir = pending[-1]
            key = heir.source, heir.name
            if key not in bases_of:
                found = (_base(project, heir, name) for name in reversed(heir.written_bases))
                bases_of[key] = [base for base in found if base]
                pending += (base for base in bases_of[key] if (base.source, base.name) not in bases_of)
                continue
            pending.pop()
            above = [orders.get((base.source, base.name), []) for base in bases_of[key]]
            orders[key] = [heir, *(above[0] if len(above) == 1 else _merge([*above, bases_of[key]]))]
        return orders[contract.source, contract.name]

    own = (each for each in outline(project.sources[artifact.source]) if each.name == artifact.name)
    contract = next(own, None)
    return tuple(_with_declared_names(project, each) for each in linearise(contract)) if contract else ()


def _merge(orders: Sequence[list[ContractOutline]]) -> list[ContractOutline]:
    """C3 linearisation."""
    merged: list[ContractOutline] = []
    while orders := [order for order in orders if order]:
        heads = (order[0] for order in orders if not any(order[0] in other[1:] for other in orders))
        head = next(heads, orders[0][0])
        merged.append(head)
        orders = [[each for each in order if each != head] for order in orders]
    return merged


def _base(project: Project, heir: ContractOutline, written: str) -> ContractOutline | None:
    """What a name means in the heir's file, through every import that passes it on or renames it."""
    start = heir.source, tuple(written.split("."))
    pending, seen = [start], {start}
    for file, (name, *rest) in pending:
        source = project.sources[file]
        if not rest and name in header(source.text).kinds:
            return next((each for each in outline(source) if each.name == name), None)
        for each in header(source.text).imports:
            if each.module:
                there = rest if each.module == name else []
            elif each.symbols:
                there = [each.symbols[name], *rest] if name in each.symbols else []
            else:
                there = [name, *rest]
            if there and each.path in source.imports:
                step = source.imports[each.path], tuple(there)
                pending += [] if step in seen else [step]
                seen.add(step)
    return None


def _with_declared_names(project: Project, heir: ContractOutline) -> ContractOutline:
    """A file alone can't tell that what it imports was renamed on the way."""
    found = (_base(project, heir, written) for written in heir.written_bases)
    declared = tuple(base.name if base else name for name, base in zip(heir.bases, found, strict=True))
    if declared == heir.bases:
        return heir
    names = dict(zip(heir.bases, declared, strict=True))

    def renamed(function: FunctionOutline) -> FunctionOutline:
        handed = (BaseArgument(names.get(base, base), at, name) for base, at, name in function.base_arguments)
        return replace(function, base_arguments=tuple(handed))

    return replace(heir, bases=declared, functions=tuple(map(renamed, heir.functions)))


@functools.lru_cache(maxsize=4096)
def _outline(source: str, text: str) -> tuple[ContractOutline, ...]:
    root = parse(text)
    known = file_constants(root)
    return tuple(_contract(node, kind, source, header(text), known) for node, kind in declarations(root))


def _contract(
    node: Node, kind: Kind, source: str, file: Header, known: Mapping[str, Constant]
) -> ContractOutline:
    def names(*types: str) -> frozenset[str]:
        return frozenset(text_of(each.child_by_field_name("name")) for each in members if each.type in types)

    name = text_of(node.child_by_field_name("name"))
    body = node.child_by_field_name("body") or node
    members = body.named_children
    heritage = [child for child in node.named_children if child.type == "inheritance_specifier"]
    ancestors = [each.child_by_field_name("ancestor") or each for each in heritage]
    written = [last_identifier(each) for each in ancestors]
    aliases = {local: declared for each in file.imports for local, declared in each.symbols.items()}
    scope = NameScope(
        name,
        {base: aliases.get(base, base) for base in written},
        frozenset(file.kinds),
        names(*DEFINITIONS) - {name},
        names("event_definition", "struct_declaration", "enum_declaration", "error_declaration"),
    )
    values = [value for part in (*heritage, body) for value in constants(part, known)]
    return ContractOutline(
        name=name,
        source=source,
        kind=kind,
        line=line_of(node),
        end_line=node.end_point[0] + 1,
        bases=tuple(aliases.get(base, base) for base in written),
        functions=tuple(function_outline(each, scope) for each in members if each.type in DEFINITIONS),
        variables={
            text_of(each.child_by_field_name("name")): type_as_written(each)
            for each in members
            if each.type == "state_variable_declaration"
        },
        numbers=frozenset(each.word for each in values if each.word is not None),
        durations=frozenset(each.word for each in values if each.word is not None and each.is_duration),
        written_bases=tuple(
            ".".join(text_of(part) for part in walk(ancestor) if part.type == "identifier")
            for ancestor in ancestors
        ),
    )
