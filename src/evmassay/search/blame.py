"""Naming a proof's root cause: the function where the attack gets its edge, and the class of bug."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

from evmassay.proof.case import Case
from evmassay.proof.harms.destruction import damaged, hijacked_slot
from evmassay.proof.tricks import then_leaving
from evmassay.proof.verdict import Proof
from evmassay.world.assets import APPROVE, APPROVE_ALL, TRANSFER, is_bare_transfer
from evmassay.world.draw import Draw
from evmassay.world.expressions import Encode, Expr, Items, Num, Ref, Stored
from evmassay.world.rewrite import recast, rewrite_call
from evmassay.world.scenario import Call, Callback, Force, Reject, Scenario, Step, Steps
from evmassay.world.stage import staged

Door = tuple[str, str]

BALANCE_CLASSES = ("share-inflation", "price-manipulation", "forced-balance")
"""A balance that anyone can change is one fault, whichever function trips over it."""

_AMOUNTS = ("number", "math")

TITLES = {
    "reentrancy": "Re-entering through {function}",
    "rejecting-recipient": "One recipient who rejects payment blocks {function}",
    "forced-balance": "An unsolicited transfer breaks {function}",
    "share-inflation": "A donation inflates the share price in {function}",
    "price-manipulation": "A donation moves the price that {function} uses",
    "delegatecall": "{function} lets the caller choose code to run in the contract",
    "selfdestruct": "Anyone can destroy the contract through {function}",
    "arbitrary-call": "{function} makes any call that it is given",
    "untrusted-contract": "{function} trusts a contract that the caller supplies",
    "arithmetic": "Arithmetic in {function} wraps or truncates",
    "access-control": "{function} does not check its caller",
    "accounting": "{function} keeps wrong accounts",
}


@dataclass(frozen=True)
class Blame:
    bug_class: str
    call: Call

    def left_out_of(self, steps: Steps, scenario: Scenario) -> Steps:
        """Another attack, without whatever in it could rest on this cause."""
        door = self.call.target, self.call.function

        def is_door(step: Step) -> bool:
            return isinstance(step, Call) and (step.target, step.function) == door

        def kept(step: Step) -> Step | None:
            if self.bug_class in BALANCE_CLASSES:
                return None if isinstance(step, Force) or is_bare_transfer(step, scenario.contracts) else step
            if self.bug_class == "rejecting-recipient":
                return None if isinstance(step, Reject) else step
            if self.bug_class == "reentrancy":
                calls = (c for s in steps for c in (s.calls if isinstance(s, Callback) else (s,)))
                return None if isinstance(step, Callback) and any(map(is_door, calls)) else step
            if isinstance(step, Callback):
                return replace(step, calls=tuple(call for call in step.calls if not is_door(call)))
            return None if is_door(step) else step

        return tuple(filter(None, (kept(step) if scenario.is_attack(step) else step for step in steps)))


def blame(proof: Proof, ordinary: set[Door]) -> Blame:
    """`ordinary` holds the functions by which honest users get in and out."""
    with staged(proof.scenario, Draw("blame")) as stage:
        case = Case(stage, stage.mark(), proof.scenario)
        return next(_suspects(case, proof, ordinary))


def _suspects(case: Case, proof: Proof, ordinary: set[Door]) -> Iterator[Blame]:
    scenario, stage = case.scenario, case.stage
    audited = [
        step
        for step in (*scenario.steps, *scenario.way_out)
        if isinstance(step, Call) and step.target in stage.audited
    ]
    honest = [call for call in audited if not scenario.is_attack(call)]
    hers = [call for call in audited if scenario.is_attack(call)]
    if not scenario.attack:
        yield Blame("arithmetic", honest[0])
    if proof.harm.kind == "destruction":
        yield _destroyer(case, proof, hers)
    if any(isinstance(step, Callback) for step in scenario.attack):
        yield from (Blame("reentrancy", call) for call in _calling_back(case))
    if any(isinstance(step, Reject) for step in scenario.attack):
        yield from (Blame("rejecting-recipient", call) for call in _newly_failing(case))
    if proof.harm.kind in ("theft", "lock") and (gift := _donation(case)) is not None:
        later = [call for call in honest if call in scenario.steps[gift:]]
        yield from (Blame("share-inflation", call) for call in later)
        if proof.harm.kind == "lock":
            yield from (Blame("forced-balance", call) for call in _newly_failing(case))
        yield from (Blame("price-manipulation", call) for call in hers if call in scenario.steps[gift + 1 :])
    edges = [call for call in hers if call.function not in (APPROVE, APPROVE_ALL)] or hers
    odd = [
        call
        for call in edges
        if _class_of(case, call) != "accounting" or _is_unlike_theirs(case, call, honest)
    ]
    unusual = [call for call in edges if (call.target, call.function) not in ordinary]
    for call in chain(
        (c for c in edges if c in unusual or c in odd), _edge(case, proof), edges[::-1], honest
    ):
        found = "arithmetic" if _wraps_below_zero(case, proof, call) else _class_of(case, call)
        is_free = not case.pays_anything(case.attacked) and (
            call.function != TRANSFER or proof.harm.kind != "forgery"
        )
        yield Blame("access-control" if found == "accounting" and is_free else found, call)


def _wraps_below_zero(case: Case, proof: Proof, call: Call) -> bool:
    """Whether she ends with a number near the largest there is, and named none like it."""
    stage = case.at(())
    named = (stage.maybe(e) or 0 for root in call.arguments for e in _outer(root) if e.kind in _AMOUNTS)
    return proof.harm.amount >> 250 > 0 and all(n >> 200 == 0 for n in named)


def _is_unlike_theirs(case: Case, call: Call, honest: list[Call]) -> bool:
    """Whether she gets in by a user's function, but only profits because she calls it differently."""
    steps = case.scenario.steps
    model = next((c for c in honest if c.function == call.function and c in steps), None)
    if model is None:
        return False
    keys = [e for e in model.arguments if e.kind in ("hash", "text")]
    [copy] = recast((replace(model, label=call.label),), model.actor, call.actor)
    run = case.run(tuple(copy if step is call else step for step in steps))
    assets = range(len(case.assets))
    profits = [any(case.gain(each, asset) > 0 for asset in assets) for each in (case.attacked, run)]
    return any(key in call.arguments for key in keys) or (
        profits == [True, False] and not _in_proportion(model, call)
    )


def _in_proportion(model: Call, call: Call) -> bool:
    pairs = list(zip((*model.arguments, model.value), (*call.arguments, call.value), strict=True))
    amounts = {(a, b) for a, b in pairs if isinstance(a, Num) and a.unit}
    return len(amounts) <= 1 and all(len(list(_outer(a))) == len(list(_outer(b))) for a, b in pairs)


def _edge(case: Case, proof: Proof) -> Iterator[Call]:
    """The calls after which the ordinary way out already leaves the attacker richer."""
    steps = case.scenario.steps
    for asset in (at for at, each in enumerate(case.assets) if each.name == proof.harm.unit):
        for at, step in enumerate(steps):
            is_hers = (
                isinstance(step, Call) and case.scenario.is_attack(step) and step.target in case.stage.audited
            )
            if (
                is_hers
                and isinstance(step, Call)
                and case.gain(then_leaving(case, steps[: at + 1]), asset) > 0
            ):
                yield step


def _class_of(case: Case, call: Call) -> str:
    """What the call's arguments alone give away."""
    scenario = case.scenario
    stage = case.at(scenario.steps[: scenario.steps.index(call)] if call in scenario.steps else ())
    given = [e for root in call.arguments for e in _outer(root)]
    if any(
        isinstance(e, Encode) and e.function not in stage.contracts[call.target].by_signature for e in given
    ):
        return "arbitrary-call"
    puppets: list[Expr] = [Ref(name) for name in stage.operators]
    if any(puppet in given for puppet in puppets):
        account = Ref(scenario.attackers[0])
        with stage.trial():
            if not stage.do(rewrite_call(call, lambda e: account if e in puppets else e)).ok:
                return "untrusted-contract"
    values = [stage.maybe(e) or 0 for e in given if e.kind in _AMOUNTS]
    exact = any(n >= 2**64 and n & (n - 1) == 0 for n in values) or any(n >> 250 for n in values)
    if exact and len(scenario.attack) < 9 and not _accepts_anything(case, call):
        return "arithmetic"
    return "access-control" if any(Ref(name) in given for name in scenario.honest) else "accounting"


def _accepts_anything(case: Case, call: Call) -> bool:
    """Whether a large but unremarkable number works as well as the extreme one."""
    steps = case.scenario.steps
    before = steps[: steps.index(call)] if call in steps else ()
    stage = case.at(before)

    def tamed(expr: Expr) -> Expr:
        value = stage.maybe(expr) if expr.kind in _AMOUNTS else None
        return (
            Num(10**33 + 7)
            if value and value >= 2**64 and (value & (value - 1) == 0 or value >> 250)
            else expr
        )

    return stage.do(rewrite_call(call, tamed)).ok


def _outer(expr: Expr) -> Iterator[Expr]:
    """An argument's own values, and not those that a view inside it is asked about."""
    if isinstance(expr, Items):
        for item in expr.items:
            yield from _outer(item)
    else:
        yield expr


def _destroyer(case: Case, proof: Proof, hers: list[Call]) -> Blame:
    stage, slot = case.at(()), hijacked_slot()
    for step in case.scenario.steps:
        stage.do(step)
        if isinstance(step, Call) and proof.harm.contract in damaged(stage, slot):
            if not stage.chain.code(stage.addresses[proof.harm.contract]):
                return Blame("selfdestruct", hers[0])
            break
    return Blame("delegatecall", hers[0])


def _calling_back(case: Case) -> Iterator[Call]:
    """The calls during which the attacker's contract uses up a reaction."""
    stage = case.at(())
    counters = [Stored(name, 0) for name in stage.operators]
    for step in (*case.scenario.steps, *case.scenario.way_out):
        before = list(map(stage.word, counters))
        stage.do(step)
        if (
            isinstance(step, Call)
            and step.target in stage.audited
            and list(map(stage.word, counters)) != before
        ):
            yield step


def _newly_failing(case: Case) -> Iterator[Call]:
    way_out = case.scenario.way_out
    usual, now = (case.at(steps).play(way_out) for steps in (case.control_steps, case.scenario.steps))
    for step, was, receipt in zip(way_out, usual, now, strict=True):
        if isinstance(step, Call) and was.ok and not receipt.ok and step.target in case.stage.audited:
            yield step


def _donation(case: Case) -> int | None:
    for at, step in enumerate(case.scenario.steps):
        if isinstance(step, Force):
            return at
        if (
            isinstance(step, Call)
            and case.scenario.is_attack(step)
            and is_bare_transfer(step, case.stage.contracts)
        ):
            following = case.scenario.steps[at + 1 : at + 2]
            credited = any(isinstance(s, Call) and s.joined for s in following)
            flow = case.attacked.flows[at]
            is_a_way_in = not step.function and any(
                isinstance(s, Call) and not s.function for s in case.control_steps
            )
            if not credited and not is_a_way_in and min(flow) < 0 and max(flow) <= 0:
                return at
    return None
