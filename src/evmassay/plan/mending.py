"""Calls that no guess gets right: they take an exact value, a signature, or what was hashed before."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from evmassay.plan.attempts import Goal
from evmassay.plan.knowledge import owned_ids
from evmassay.plan.pool import kind_by_name, slots
from evmassay.plan.signatures import places, signed_by, signing
from evmassay.plan.timing import until_open
from evmassay.plan.tracing.solver import Solver
from evmassay.plan.tracing.terms import Key, inputs_in
from evmassay.scenario.abi import input_types, selector
from evmassay.scenario.expressions import ZERO, Expr, Math, Num, Ref, Stored, View
from evmassay.scenario.model import Call, Step, Steps
from evmassay.scenario.rewrite import expressions, leaves, moves_a_price, placed, rewrite, roots, walk
from evmassay.scenario.stage import Stage

_CHECKS = 16
_MENDS = 6
_MOST_SIGNATURES = 3


def mended(stage: Stage, steps: Steps, goal: Goal = lambda _: True) -> Steps | None:
    """The steps, with arguments under which the last succeeds too. The stage must stand before them."""
    *before, call = steps
    assert isinstance(call, Call)
    solver = Solver(stage)
    if places(stage, call):
        for which in range(_MOST_SIGNATURES):
            call = signed_by(stage, call, call.actor, which=which)
        forms = dict.fromkeys((*_anothers_orders(stage, call), call))
        blanks = filter(None, (_up_to_the_signature(solver, (*before, each)) for each in forms))
        found = next((signed for blank in blanks for signed in _signed(solver, blank, 0)), None)
    else:
        found = _solved(solver, steps, goal)
    found = found and tuple(_with_getters(stage, step) for step in found)
    # An honest party does not read private storage.
    is_honest = not any(isinstance(expr, Stored) for step in found or () for expr in expressions(step))
    # Nor is a market's price anybody's to choose.
    is_honest &= all(step in steps for step in found or () if moves_a_price(stage.scenario, step))
    return found if is_honest else None


def _with_getters(stage: Stage, step: Step) -> Step:
    """A story knows its waits by identity, so a step that needs no getter stays as it is."""
    reads_storage = any(isinstance(expr, Stored) for expr in expressions(step))
    return rewrite(step, partial(_by_its_getter, stage)) if reads_storage else step


def _by_its_getter(stage: Stage, expr: Expr) -> Expr:
    """A price that the code works out from its storage is no secret if a view shows that slot."""
    if not isinstance(expr, Stored):
        return expr
    views = (View(name, view.signature) for name, view in stage.views() if name == expr.of)
    alike = (view for view in views if stage.maybe(view) == stage.maybe(expr))
    address = stage.addresses[expr.of]
    return next(
        (v for v in alike if stage.chain.slots_read(address, selector(v.function)) == [expr.slot]), expr
    )


@dataclass(frozen=True)
class _Try:
    steps: Steps
    guessed: Steps
    """The same steps with the arguments that they had at first."""
    fixed: frozenset[Key] = frozenset()
    reached: tuple[int, int] = (0, 0)
    """How far the try that it was made from got: the step, and the instructions in that."""


def _solved(solver: Solver, steps: Steps, goal: Goal, fixed: frozenset[Key] = frozenset()) -> Steps | None:
    """Check by check: with other arguments for any step, or with a wait before the last."""
    pending = [_Try(steps, steps, fixed)]
    for _ in range(_CHECKS):
        if not pending:
            break
        one = pending.pop()
        with solver.traced(one.steps) as traced:
            trace, call, is_last = traced.trace, one.steps[-1], traced.at + 1 == len(one.steps)
            assert isinstance(call, Call)
            works = is_last and trace.ok and solver.stage.works((call,)) and goal(call)
            variants = [] if trace.ok else list(traced.variants(traced.mends(), one.fixed))
        if works:
            return _plainly(solver.stage, one.steps, one.guessed)
        reached = traced.at, trace.steps
        others = [_Try(each, one.guessed, fixed, reached) for each, fixed in variants[::-1]]
        # What has not got further is followed up last.
        pending = [*pending, *others] if reached > one.reached else [*others, *pending]
        if is_last and not trace.ok and len(one.steps) == len(steps) and (wait := until_open(trace)):
            fixed = frozenset((at + (at == traced.at), place) for at, place in one.fixed)
            later, guessed = ((*each[:-1], wait, each[-1]) for each in (one.steps, one.guessed))
            pending.append(_Try(later, guessed, fixed))
    return None


def _anothers_orders(stage: Stage, call: Call) -> Iterator[Call]:
    """The first account in it is mostly its maker's. An NFT in it may be his, or the taker's."""
    function, users = stage.function(call), stage.scenario.honest[:2]
    maker = users[call.actor == users[0]]
    given = [
        (p, kind_by_name(each)) for p, each, _ in slots(function.inputs if function else (), call.arguments)
    ]
    people, nfts = ([place for place, each in given if each == kind] for kind in ("person", "nft"))
    for owner in (maker, call.actor) if people and len(people[0]) > 1 else ():
        arguments = placed(call.arguments, people[0], Ref(maker))
        for place, number in zip(nfts, owned_ids(stage, owner), strict=False):
            arguments = placed(arguments, place, number)
        yield replace(call, arguments=arguments)


def _plainly(stage: Stage, solved: Steps, guessed: Steps) -> Steps:
    """An amount that was worked out from others is stated, in the unit of the guess."""
    plain: list[Step] = []
    with stage.trial():
        for step, guess in zip(solved, guessed, strict=True):
            if isinstance(step, Call) and isinstance(guess, Call):
                *arguments, value = map(partial(_stated, stage), roots(step), roots(guess))
                step = replace(step, arguments=tuple(arguments), value=value)
            stage.do(step)
            plain.append(step)
    return tuple(plain)


def _stated(stage: Stage, solved: Expr, guess: Expr) -> Expr:
    is_a_sum = all(isinstance(each, Math | Num) for each in walk(solved))
    if solved != guess and is_a_sum and isinstance(guess, Num):
        return Num(stage.word(solved), guess.unit)
    return solved


def _signed(solver: Solver, steps: Steps, which: int) -> Iterator[Steps]:
    """From this signature on, each is tried with each honest party's key."""
    stage, call = solver.stage, steps[-1]
    if not (isinstance(call, Call) and places(stage, call, which)):
        return
    keys = sorted(stage.scenario.honest, key=lambda party: party == call.actor)
    with solver.traced(steps) as traced:
        digests = traced.trace.digests[which:]
        tries = [signing(traced, signer, which) for signer in keys if digests]
    for signed in tries:
        yield from [signed] if stage.works(signed) else _signed(solver, signed, which + 1)
    # The signature may be right, and the payment wrong or something else that it does not cover.
    covered = (key for digest in digests for key in inputs_in(digest))
    fixed = frozenset((*covered, *((len(steps) - 1, place) for place in places(stage, call, which))))
    yield from filter(None, (_solved(solver, signed, lambda _: True, fixed) for signed in tries))


def with_its_payment(stage: Stage, call: Call) -> Call:
    """With the ether that its arguments call for, if it has another amount."""
    fixed = frozenset((0, place) for place, _, _ in leaves(input_types(call.function), call.arguments))
    *_, paid = (call.value != ZERO and _solved(Solver(stage), (call,), lambda _: True, fixed)) or (call,)
    assert isinstance(paid, Call)
    return paid


def _up_to_the_signature(solver: Solver, steps: Steps) -> Steps | None:
    """With arguments that pass the earlier checks. Solving on would name whoever seems to have signed."""
    fixed: frozenset[Key] = frozenset()
    for _ in range(_MENDS):
        with solver.traced(steps) as traced:
            is_there = traced.at + 1 == len(steps) and bool(traced.trace.digests)
            variant = None if is_there else next(traced.variants(traced.mends(), fixed), None)
        if variant is None:
            return steps if is_there else None
        steps, fixed = variant
    return None
