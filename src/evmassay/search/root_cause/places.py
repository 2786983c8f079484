"""From the call at fault to a place in the user's source."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from evmassay.scenario import abi
from evmassay.search.events import Cause
from evmassay.search.root_cause.blame import BALANCE_CLASSES, TITLES, Blame
from evmassay.solidity.outline import ContractOutline, FunctionOutline, lineage
from evmassay.solidity.project import Artifact, Project
from evmassay.system.model import System

Place = tuple[ContractOutline, FunctionOutline]

_THIN = 6


def cause_of(blame: Blame, system: System, project: Project) -> Cause:
    artifact = _implementer(blame, system)
    ancestry = lineage(project, artifact)
    name = abi.function_name(blame.call.function)
    names = (abi.shown_name(blame.call.function),) if blame.call.function else ("receive", "fallback")
    reached = list(_reach(ancestry, names, len(abi.input_types(blame.call.function))))
    own = [place for place in reached if project.sources[place[0].source].in_scope]
    shown = name or (reached[0][1].name if reached else "fallback")
    source, line, home = artifact.source, ancestry[0].line if ancestry else 1, f"{artifact.name}.{shown}"
    if own:
        contract, function = own[0]
        line = function.line
        if blame.bug_class in ("reentrancy", "rejecting-recipient", "unchecked-call"):
            contract, function = next((place for place in own if place[1].external_call_lines), own[0])
            line = next(iter(function.external_call_lines), function.line)
        source, home = contract.source, f"{contract.name}.{_shared(blame, own, function).name}"
    key = f"{artifact.key}/balance" if blame.bug_class in BALANCE_CLASSES else f"{source}:{home}"
    # Every function that passes an amount on to the narrow integer shows the same fault.
    key = f"{artifact.key}/width" if blame.width else key
    title = TITLES[blame.bug_class].format(function=f"{artifact.name}.{shown}")
    if blame.is_by_the_rules and (home_of_rules := _sets_the_rules(ancestry, reached, project)):
        title = f"The constructor of {artifact.name} lets any user past the check in {shown}"
        contract, function = home_of_rules
        return Cause(
            key, blame.bug_class, title, artifact.key, function.name, contract.source, function.line, (shown,)
        )
    also = (abi.shown_name(blame.also.function),) if blame.also else ()
    return Cause(key, blame.bug_class, title, artifact.key, shown, source, line, also)


def functions_reached(cause: Cause, project: Project) -> set[str]:
    """The functions that it names, and those that they call within the contract."""
    ancestry = lineage(project, next(each for each in project.artifacts if each.key == cause.artifact))
    return {*cause.functions, *(f.name for name in cause.functions for _, f in _reach(ancestry, (name,), 0))}


def _sets_the_rules(
    ancestry: tuple[ContractOutline, ...], checking: list[Place], project: Project
) -> Place | None:
    """The constructor, if it alone fills a mapping that these functions read."""

    def text(places: Iterable[Place]) -> str:
        lines = (project.sources[c.source].text.split("\n")[f.line - 1 : f.end_line] for c, f in places)
        return "\n".join(chain.from_iterable(lines))

    building = list(_reach(ancestry, ("constructor",), 0))
    others = [(c, f) for c in ancestry for f in c.functions if f.has_body and (c, f) not in building]
    shared = [place for place in building if any(place[1].name in f.calls for _, f in others)]
    for name in (name for c in ancestry for name, kind in c.variables.items() if kind.startswith("mapping")):
        written = re.compile(rf"\b{re.escape(name)}\[[^;=]*=(?!=)")
        is_fixed = written.search(text(building)) and not written.search(text([*others, *shared]))
        if is_fixed and f"{name}[" in text(checking):
            return building[0]
    return None


def _implementer(blame: Blame, system: System) -> Artifact:
    """The contract that was called or, if it is a proxy for this function, the one behind it."""
    name = abi.function_name(blame.call.function)
    # An honest call may reach the audited code through a mock, such as a messenger.
    called = system.artifacts.get(blame.call.target)
    candidates = [*([called] if called else []), *system.artifacts.values()]
    return next((a for a in candidates if any(e.get("name") == name for e in a.abi)), candidates[0])


def _reach(ancestry: tuple[ContractOutline, ...], names: tuple[str, ...], arity: int) -> Iterator[Place]:
    """The function with one of these names, then all that it calls within the contract, nearest first."""
    bodies = [(contract, f) for contract in ancestry for f in contract.functions if f.has_body]
    named = [place for name in names for place in bodies if place[1].name == name]
    queue = sorted(named, key=lambda place: len(place[1].parameters) != arity)[:1]
    for place in queue:
        yield place
        for called in place[1].calls:
            fresh = (p for p in bodies if p[1].name == called and not any(p[1] is q[1] for q in queue))
            queue += [p for p in [next(fresh, None)] if p and not p[1].is_modifier]


def _shared(blame: Blame, own: list[Place], function: FunctionOutline) -> FunctionOutline:
    """A thin wrapper's bad sums are those of the function that it wraps, which others may wrap too."""
    if blame.bug_class in ("accounting", "arithmetic") and function.end_line - function.line <= _THIN:
        return next((f for _, f in own if function.calls and f.name == function.calls[-1]), function)
    return function
