"""Follows the names in an expression to state, inputs and globals, and records what it does on the way."""

import re
from collections.abc import Sequence

from evmassay.auditors.patterns.program import Routine, matching
from evmassay.auditors.patterns.steps import LOW_LEVEL, ExternalCall
from evmassay.auditors.patterns.terms import NOTHING, Term, either
from evmassay.auditors.patterns.walk import Walk

_ONE, _ZERO = Term("literal", "1"), Term("literal", "0")
_GLOBALS = {"now": "block.timestamp", "this": "this"}
_ALIASES = {"sha3": "keccak256", "suicide": "selfdestruct"}
_SAFE_MATH = {"add": "+", "sub": "-", "mul": "*", "div": "/", "mod": "%"}
# The usual helper libraries make these calls in assembly, where their arguments can't be followed.
_TOKEN_HELPERS = ("safeTransfer", "safeTransferFrom", "safeApprove", "forceApprove")
_ETHER_HELPERS = ("sendValue", "safeTransferETH")
_CALL_HELPERS = {
    "functionCall": "call",
    "functionCallWithValue": "call",
    "functionDelegateCall": "delegatecall",
}


def evaluate(state: Walk, term: Term, discarded: bool = False) -> Term:
    state.spend()
    if term.kind == "name":
        return _name(state, term.name)
    if term.kind == "call":
        return _call(state, term, discarded)
    if term.kind == "assign" or term.is_a("unary", "++", "--", "delete"):
        return _assignment(state, term)
    if term.kind == "ternary" or term.is_a("binary", "&&", "||"):
        parts = (evaluate(state, term.parts[0]), *(_perhaps(state, part) for part in term.parts[1:]))
    else:
        parts = tuple(evaluate(state, part) for part in term.parts)
    match term.kind:
        case "member" if parts[0].is_a("name", "msg", "tx", "block"):
            return Term("global", f"{parts[0].name}.{term.name}")
        case "member" if parts[0].kind == "slot":
            return Term("state", f"{parts[0].name}.{term.name}")
        case "cast" if not re.fullmatch(r"u?int\d+", term.name) or term.name.endswith(("256", "160")):
            return parts[0]
        case "ternary":
            state.test(parts[0])
            return either(*parts[1:])
        case "binary" | "cast":
            return state.record("compute", Term(term.kind, term.name, parts)).term
    return Term(term.kind, term.name, parts)


def _perhaps(state: Walk, term: Term) -> Term:
    """An operand that may not be reached: if it reverts, the function can still go on."""
    before = state.flow
    value = evaluate(state, term)
    state.join([before, state.flow])
    return value


def _name(state: Walk, name: str) -> Term:
    if name in state.frame.values:
        return state.frame.values[name]
    if declared := state.program.variables.get(name):
        return Term("name" if "constant" in declared.words else "state", name)
    return Term("global", _GLOBALS[name]) if name in _GLOBALS else Term("name", name)


def _assignment(state: Walk, term: Term) -> Term:
    left = term.parts[0]
    value = evaluate(state, term.parts[1]) if term.kind == "assign" else _ONE
    if term.name == "delete":
        value = _ZERO
    elif term.name != "=":
        value = state.record("compute", Term("binary", term.name[:-1], (evaluate(state, left), value))).term
    targets = left.parts if left.kind == "tuple" else (left,)
    for position, target in enumerate(targets):
        _store(state, target, value.member(position, len(targets)))
    return value


def _store(state: Walk, target: Term, value: Term, within: bool = False) -> None:
    """`within` is for a change to what a variable refers to, as `push` makes."""
    frame, root = state.frame, target.root
    local = root.kind == "name" and root.name in frame.values
    if local and root is target and not within:
        frame.values[root.name] = value
    elif not local or root.name in frame.pointers:
        place = evaluate(state, target)
        if place.root.kind in ("state", "slot"):
            state.record("write", place, value)


def _call(state: Walk, term: Term, discarded: bool) -> Term:
    callee, ether = _options(state, term.parts[0])
    arguments = tuple(evaluate(state, part) for part in term.parts[1:])
    if callee.kind == "name":
        return _bare_call(state, _ALIASES.get(callee.name, callee.name), arguments)
    if callee.kind == "new" and callee.name in state.program.units:
        return state.call(ExternalCall("new", callee, arguments, ether, hands_over=False))
    if callee.kind != "member":
        return Term("result", callee.name, arguments)
    holder, name = callee.parts[0], callee.name
    if name in ("push", "pop") and not matching(state.program.library_routines, name, len(arguments) + 1):
        _store(state, holder, either(*arguments), within=True)
        return NOTHING
    target = evaluate(state, holder)
    internal = _internal_call(state, target, name, arguments)
    return internal or state.call(_external(state, name, target, arguments, ether, discarded))


def _options(state: Walk, callee: Term) -> tuple[Term, Term | None]:
    """Takes off `{value: v}`, and `.value(v)` and `.gas(g)` as they were written before 0.7."""
    ether = None
    while True:
        if callee.kind == "option":
            ether = evaluate(state, callee.parts[1]) if callee.parts[1:] else ether
            callee = callee.parts[0]
        elif callee.kind == "call" and callee.parts[0].is_a("member", "value", "gas") and callee.parts[1:]:
            ether = evaluate(state, callee.parts[1]) if callee.parts[0].name == "value" else ether
            callee = callee.parts[0].parts[0]
        else:
            return callee, None if ether and ether.is_a("literal", "0") else ether


def _bare_call(state: Walk, name: str, arguments: tuple[Term, ...]) -> Term:
    program, count = state.program, len(arguments)
    siblings = [each for each in program.library_routines if each.unit == state.frame.routine.unit]
    routine = matching(siblings, name, count) or program.inherited(name, count)
    if routine := routine or matching(program.free, name, count):
        return _follow(state, routine, arguments)
    if name in ("require", "assert") and arguments:
        state.require(arguments[0])
        return NOTHING
    if name == "selfdestruct":
        return state.call(ExternalCall(name, either(*arguments), hands_over=False))
    if name in program.units and count == 1:
        return arguments[0]
    return _pure(state, name, arguments)


def _internal_call(state: Walk, target: Term, name: str, arguments: tuple[Term, ...]) -> Term | None:
    """A call through `super`, a base or a library. None if it leaves the contract."""
    program, count = state.program, len(arguments)
    if target.is_a("name", "super"):
        routine = program.inherited(name, count, after=state.frame.routine.unit)
    elif target.kind == "name" and (unit := program.units.get(target.name)):
        routine = matching(unit.routines, name, count)
        if unit in program.lineage:
            routine = routine or program.inherited(name, count, after=unit.name)
    elif target.is_a("name", "abi", "block") or name in ("concat", "wrap", "unwrap"):
        routine = None
    else:
        arguments = (target, *arguments)
        routine = matching(program.library_routines, name, count + 1)
        if routine is None or name in (*LOW_LEVEL, "transfer", "transferFrom"):
            return None
    if routine is None:
        return _pure(state, name, arguments)
    return (_library_call if routine in program.library_routines else _follow)(state, routine, arguments)


def _library_call(state: Walk, routine: Routine, arguments: tuple[Term, ...]) -> Term:
    name, first, rest = routine.name, either(*arguments[:1]), arguments[1:]
    if name in _SAFE_MATH and rest and "storage" not in routine.parameters[0].words:
        return state.record("compute", Term("binary", _SAFE_MATH[name], (first, rest[0])), checked=True).term
    if name in _TOKEN_HELPERS:
        return state.call(ExternalCall(name, first, rest))
    if name in _ETHER_HELPERS and rest:
        return state.call(ExternalCall("call", first, (), rest[0]))
    if name in _CALL_HELPERS:
        ether = rest[1] if name.endswith("Value") and rest[1:] else None
        return state.call(ExternalCall(_CALL_HELPERS[name], first, rest[:1], ether))
    if "pure" in routine.words and routine.is_borrowed and not _yields_storage(routine):
        return _pure(state, name, arguments)
    return _follow(state, routine, arguments)


def _yields_storage(routine: Routine) -> bool:
    return any("storage" in each.words for each in routine.returns)


def _follow(state: Walk, routine: Routine, arguments: Sequence[Term]) -> Term:
    if any(frame.routine is routine for frame in state.frames):
        return _pure(state, routine.name, arguments)
    return state.invoke(state, routine, arguments)


def _pure(state: Walk, name: str, arguments: Sequence[Term]) -> Term:
    return state.record("compute", Term("result", name, tuple(arguments))).term


def _external(
    state: Walk, name: str, target: Term, arguments: tuple[Term, ...], ether: Term | None, discarded: bool
) -> ExternalCall:
    if name in ("send", "transfer") and len(arguments) == 1:
        # These pass on too little gas for the recipient to call back.
        return ExternalCall(name, target, (), arguments[0], hands_over=False, discarded=discarded)
    reads = name == "staticcall" or name in state.program.views or target.is_a("global", "this")
    return ExternalCall(name, target, arguments, ether, hands_over=not reads, discarded=discarded)
