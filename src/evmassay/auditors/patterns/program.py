"""A deployable contract as the tracer needs it: its functions after inheritance, and the names in reach."""

import functools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from tree_sitter import Node

from evmassay.auditors.claims import is_dependency
from evmassay.auditors.patterns.parsing import children
from evmassay.solidity.functions import DEFINITIONS, last_identifier
from evmassay.solidity.graph import closure
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project, Source
from evmassay.solidity.syntax import declarations, line_of, parse, text_of, walk
from evmassay.toolchain.releases import numbers


class Unreadable(Exception):
    """The contract compiles, but we can't follow it. The text says why."""


@dataclass(frozen=True)
class Variable:
    name: str
    type: str
    words: frozenset[str]
    """Its keywords, such as `storage`, `constant` or `public`."""


@dataclass(frozen=True, eq=False)
class Routine:
    """A function or a modifier."""

    name: str
    unit: str
    source: Source
    node: Node
    parameters: tuple[Variable, ...]
    returns: tuple[Variable, ...]
    words: frozenset[str]
    modifiers: tuple[tuple[str, tuple[Node, ...]], ...]

    @property
    def body(self) -> Node | None:
        return self.node.child_by_field_name("body")

    @property
    def is_view(self) -> bool:
        return not self.words.isdisjoint(("view", "pure", "constant"))

    @property
    def is_borrowed(self) -> bool:
        return is_dependency(self.source)


@dataclass(frozen=True, eq=False)
class Unit:
    """A contract, interface or library; or, with no name, what a file declares outside them."""

    name: str
    kind: str
    source: Source
    node: Node
    routines: tuple[Routine, ...]
    variables: tuple[Variable, ...]
    structs: frozenset[str]


@dataclass(frozen=True)
class Program:
    lineage: tuple[Unit, ...]
    """Most derived first."""
    units: Mapping[str, Unit]
    variables: Mapping[str, Variable]
    free: tuple[Routine, ...]
    library_routines: tuple[Routine, ...]
    views: frozenset[str]
    """Names that are read-only wherever they are declared. With no types, that is all we know of a callee."""
    structs: frozenset[str]
    release: tuple[int, ...]

    @property
    def entries(self) -> list[Routine]:
        """What a transaction can start, after overriding; and the constructors."""
        found: dict[tuple[str, ...], Routine] = {}
        for routine in (routine for unit in self.lineage for routine in unit.routines):
            if routine.name == "constructor":
                found[routine.name, routine.unit] = routine
            elif routine.body and routine.words.isdisjoint(("internal", "private", "modifier")):
                types = (each.type.replace("int256", "int") for each in routine.parameters)
                found.setdefault((routine.name, *types), routine)
        return list(found.values())

    def inherited(self, name: str, arguments: int, after: str | None = None) -> Routine | None:
        """`after` is the contract whose `super` is meant."""
        names = [unit.name for unit in self.lineage]
        units = self.lineage[names.index(after) + 1 :] if after in names else self.lineage
        return matching((each for unit in units for each in unit.routines), name, arguments)


def matching(routines: Iterable[Routine], name: str, arguments: int) -> Routine | None:
    fitting = (each for each in routines if each.name == name and len(each.parameters) == arguments)
    return next((each for each in fitting if each.body), None)


def program_of(project: Project, artifact: Artifact) -> Program:
    units = [
        unit for name in closure(project.sources, artifact.source) for unit in _units(project.sources[name])
    ]
    declared = {(unit.source.name, unit.name): unit for unit in units}
    outlines = lineage(project, artifact)
    lost = {base for each in outlines for base in each.bases} - {each.name for each in outlines}
    if lost or not outlines:
        raise Unreadable(f"The declaration of {min(lost, default=artifact.name)} could not be parsed.")
    ancestry = tuple(declared[each.source, each.name] for each in outlines)
    for unit in ancestry:
        require_parsed(unit.node, unit.source)
    routines = [each for unit in units for each in unit.routines]
    getters = {each.name for unit in units for each in unit.variables if "public" in each.words}
    exposed = [each for each in routines if each.words.isdisjoint(("internal", "private", "modifier"))]
    views = getters | {each.name for each in exposed}
    return Program(
        lineage=ancestry,
        units={unit.name: unit for unit in (*reversed(units), *ancestry) if unit.name},
        variables={each.name: each for unit in reversed(ancestry) for each in unit.variables},
        free=tuple(each for each in routines if not each.unit),
        library_routines=tuple(each for unit in units if unit.kind == "library" for each in unit.routines),
        views=frozenset(views - {each.name for each in exposed if not each.is_view}),
        structs=frozenset(name for unit in units for name in unit.structs),
        release=numbers(artifact.compiler),
    )


def require_parsed(node: Node, source: Source) -> None:
    if node.has_error:
        line = line_of(next((each for each in walk(node) if each.is_error), node))
        raise Unreadable(f"{source.name}:{line} has syntax that the parser of this auditor does not know.")


def variable(node: Node) -> Variable:
    if node.type == "identifier":
        return Variable(text_of(node), "var", frozenset())
    name, kind = (text_of(node.child_by_field_name(field)) for field in ("name", "type"))
    return Variable(name, " ".join(kind.split()), _keywords(node))


def _keywords(node: Node) -> frozenset[str]:
    kinds = ("visibility", "state_mutability", "immutable")
    return frozenset(text_of(child) for child in node.children if not child.is_named or child.type in kinds)


@functools.lru_cache(maxsize=1024)
def _units(source: Source) -> tuple[Unit, ...]:
    root = parse(source.text)
    return (*(_unit(node, kind, source) for node, kind in declarations(root)), _unit(root, "file", source))


def _unit(node: Node, kind: str, source: Source) -> Unit:
    name = text_of(node.child_by_field_name("name"))
    members = (node.child_by_field_name("body") or node).named_children
    structs = (each.child_by_field_name("name") for each in members if each.type == "struct_declaration")
    return Unit(
        name=name,
        kind=kind,
        source=source,
        node=node,
        routines=tuple(_routine(each, name, source) for each in members if each.type in DEFINITIONS),
        variables=tuple(variable(each) for each in members if each.type == "state_variable_declaration"),
        structs=frozenset(map(text_of, structs)),
    )


def _routine(node: Node, unit: str, source: Source) -> Routine:
    def parameters(holder: Node | None) -> tuple[Variable, ...]:
        return (
            tuple(variable(each) for each in children(holder) if each.type == "parameter") if holder else ()
        )

    name = text_of(node.child_by_field_name("name")) or node.children[0].type
    modifiers = tuple(
        (last_identifier(each), tuple(part for part in children(each) if part.type == "call_argument"))
        for each in node.named_children
        if each.type == "modifier_invocation"
    )
    return Routine(
        name={unit: "constructor", "function": "fallback"}.get(name, name),
        unit=unit,
        source=source,
        node=node,
        parameters=parameters(node),
        returns=parameters(node.child_by_field_name("return_type")),
        # The grammar takes 0.4's word for `view` to be a modifier.
        words=_keywords(node) | ({"constant"} & {name for name, _ in modifiers}),
        modifiers=modifiers,
    )
