"""Walks the statements of one entry point: each branch once, and each loop's body once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from tree_sitter import Node

from evmassay.auditors.patterns.evaluation import evaluate
from evmassay.auditors.patterns.parsing import children, places, read
from evmassay.auditors.patterns.program import Program, Routine, Variable, require_parsed, variable
from evmassay.auditors.patterns.steps import EntryPointTrace, ExternalCall, TracedContract
from evmassay.auditors.patterns.terms import NOTHING, Term, either, negated
from evmassay.auditors.patterns.walk import Flow, Frame, Walk
from evmassay.solidity.syntax import line_of, text_of, walk

_YUL_CALLS = ("call", "callcode", "delegatecall", "selfdestruct")


def contract_of(program: Program) -> TracedContract:
    return TracedContract(program, tuple(_trace(program, entry) for entry in program.entries))


def _trace(program: Program, entry: Routine) -> EntryPointTrace:
    state = Walk(program, _invoke)
    _invoke(state, entry, [Term("input", each.name) for each in entry.parameters])
    return EntryPointTrace(entry, tuple(state.steps), state.flow.live)


def _invoke(state: Walk, routine: Routine, arguments: Sequence[Term]) -> Term:
    require_parsed(routine.node, routine.source)
    frame = _frame(state, routine, arguments)
    for each in routine.returns:
        _declare(state, frame, each, NOTHING)

    def run(modifiers: Sequence[tuple[str, tuple[Node, ...]]]) -> None:
        if not modifiers:
            return _body(state, frame)
        name, nodes = modifiers[0]
        modifier = state.program.inherited(name, len(nodes))
        if modifier is None:
            return run(modifiers[1:])
        with state.inside(frame):
            outer = _frame(state, modifier, [evaluate(state, read(node)) for node in nodes])
            outer.rest = lambda: run(modifiers[1:])
            return _body(state, outer)

    run(routine.modifiers)
    named = [frame.values[each.name] for each in routine.returns if each.name]
    if named and not frame.results:
        return named[0] if len(named) == 1 else Term("tuple", parts=tuple(named))
    return either(*frame.results)


def _frame(state: Walk, routine: Routine, arguments: Sequence[Term]) -> Frame:
    frame = Frame(routine, line_of(routine.node), len(state.flow.checks), len(state.steps))
    for parameter, argument in zip(routine.parameters, arguments, strict=True):
        _declare(state, frame, parameter, argument)
    return frame


def _body(state: Walk, frame: Frame) -> None:
    with state.inside(frame):
        _statement(state, frame.routine.body)
    state.join([state.flow, *frame.exits])


def _declare(state: Walk, frame: Frame, declared: Variable, value: Term) -> None:
    if "storage" in declared.words and value.root.kind not in ("state", "slot"):
        value = Term("slot", declared.type)  # Placed by assembly, as namespaced storage is.
    frame.values[declared.name] = value
    frame.pointers.discard(declared.name)
    if "storage" in declared.words or (state.program.release < (0, 5) and "memory" not in declared.words):
        frame.pointers.add(declared.name)


def _statement(state: Walk, node: Node | None) -> None:
    if node is None or not state.flow.live:
        return
    state.frame.line = line_of(node)
    _STATEMENTS.get(node.type, _block)(state, node)


def _block(state: Walk, node: Node) -> None:
    frame, parts = state.frame, children(node)
    outer = frame.unchecked
    frame.unchecked = outer or any(part.type == "unchecked" for part in parts)
    for part in parts:
        _statement(state, part)
    frame.unchecked = outer


def _expression(state: Walk, node: Node) -> None:
    term, frame = read(node), state.frame
    if term.is_a("name", "_") and frame.rest:
        outer = state.locked
        state.locked = outer or _locks(state, node)
        frame.rest()
        state.locked = outer
    elif term.is_a("name", "throw"):
        _revert(state, node)
    else:
        evaluate(state, term, discarded=True)


def _locks(state: Walk, placeholder: Node) -> bool:
    """By its shape: it has tested state and changed some, and has more to do afterwards."""
    frame = state.frame
    steps = state.steps[frame.first_step :]
    tests = [step.term for step in steps if step.kind == "check"]
    tested = any(not test.uses("input") and not test.uses("global") for test in tests)
    last = children(frame.routine.body or placeholder)[-1]
    return tested and any(step.kind == "write" for step in steps) and last.start_byte > placeholder.end_byte


def _declaration(state: Walk, node: Node) -> None:
    given, left = node.child_by_field_name("value"), children(node)[0]
    first = places(left)[0] if left.type == "variable_declaration_tuple" else left
    value = evaluate(state, read(given), discarded=not _is_used(state, first))
    if left.type == "variable_declaration_tuple":
        members = places(left)
        for position, member in enumerate(members):
            if member:
                _declare(state, state.frame, variable(member), value.member(position, len(members)))
        return
    declared = variable(left)
    _declare(state, state.frame, declared, value)
    is_reference = declared.type.endswith("]") or declared.type.rpartition(".")[2] in state.program.structs
    if not given and is_reference and declared.name in state.frame.pointers:
        state.record("dangling", Term("name", declared.name))


def _is_used(state: Walk, declared: Node | None) -> bool:
    if declared is None:
        return False
    name, body = variable(declared).name, state.frame.routine.body
    return len(re.findall(rf"(?<![\w$]){re.escape(name)}(?![\w$])", text_of(body))) > 1


def _if(state: Walk, node: Node) -> None:
    condition = state.test(evaluate(state, read(node.child_by_field_name("condition"))))
    then, otherwise, *_ = *(each for each in node.children_by_field_name("body") if each.is_named), None
    _branch(state, [(condition, then), (negated(condition), otherwise)])


def _branch(state: Walk, arms: Sequence[tuple[Term, Node | None]]) -> None:
    frame, start, before = state.frame, state.flow, state.frame.values
    ends: list[tuple[Flow, dict[str, Term]]] = []
    for condition, body in arms:
        state.flow, frame.values = replace(start, checks=(*start.checks, condition)), dict(before)
        _statement(state, body)
        if state.flow.live:
            ends.append((state.flow, frame.values))
    state.join([flow for flow, _ in ends])
    if len(ends) > 1:
        # What an arm required is kept, since it usually is the arm that needs it. Its condition is not.
        learnt = (check for flow, _ in ends for check in flow.checks[len(start.checks) + 1 :])
        state.flow = replace(state.flow, checks=(*start.checks, *dict.fromkeys(learnt)))
    names = dict.fromkeys(name for _, values in ends for name in values)
    merged = {name: either(*(values[name] for _, values in ends if name in values)) for name in names}
    frame.values = {**before, **merged}


def _loop(state: Walk, node: Node) -> None:
    _statement(state, node.child_by_field_name("initial"))
    condition = evaluate(state, read(node.child_by_field_name("condition")))
    state.loops.append(condition)
    _branch(state, [(condition, node.child_by_field_name("body")), (NOTHING, None)])
    evaluate(state, read(node.child_by_field_name("update")))
    state.loops.pop()


def _try(state: Walk, node: Node) -> None:
    result = evaluate(state, read(node.child_by_field_name("attempt")))
    for each in (each for each in children(node) if each.type == "parameter"):
        _declare(state, state.frame, variable(each), result)
    holders = [node, *(each for each in children(node) if each.type == "catch_clause")]
    _branch(state, [(NOTHING, each.child_by_field_name("body")) for each in holders])


def _return(state: Walk, node: Node) -> None:
    frame = state.frame
    for part in children(node):
        value = evaluate(state, read(part))
        if value.is_a("literal", "true"):
            # `if (c) return true;` answers with c.
            value = either(*state.flow.checks[frame.first_check :] or [value])
        frame.results.append(value)
    frame.exits.append(state.flow)
    state.flow = replace(state.flow, live=False)


def _revert(state: Walk, _: Node) -> None:
    state.flow = replace(state.flow, live=False)


def _emit(state: Walk, node: Node) -> None:
    for part in children(node)[1:]:
        evaluate(state, read(part))


def _assembly(state: Walk, node: Node) -> None:
    """Only calls and stores are seen. What it assigns counts as made from all that it names."""

    def named(part: Node) -> Term:
        names = (text_of(each) for each in walk(part) if each.type == "identifier")
        return either(*(evaluate(state, Term("name", name)) for name in names))

    for call in (each for each in walk(node) if each.type == "yul_function_call"):
        name, arguments = text_of(call.child_by_field_name("function")), children(call)[1:]
        if name in _YUL_CALLS and arguments:
            state.frame.line = line_of(call)
            pays = name == "call" and text_of(arguments[2]) not in ("0", "0x0", "0x00")
            target = named(arguments[0 if name == "selfdestruct" else 1])
            state.call(ExternalCall(name, target, ether=named(arguments[2]) if pays else None))
        elif name in ("sstore", "tstore"):
            state.record("write", Term("slot", "assembly"))
    made, frame = Term("result", "assembly", (named(node),)), state.frame
    assigned = (text_of(children(each)[0]) for each in walk(node) if each.type == "yul_assignment")
    frame.values.update({name: made for name in assigned if name in frame.values})


_STATEMENTS: dict[str, Callable[[Walk, Node], None]] = {
    "expression_statement": _expression,
    "variable_declaration_statement": _declaration,
    "if_statement": _if,
    "for_statement": _loop,
    "while_statement": _loop,
    "do_while_statement": _loop,
    "try_statement": _try,
    "return_statement": _return,
    "revert_statement": _revert,
    "emit_statement": _emit,
    "assembly_statement": _assembly,
}
