"""Naming a proof's root cause: the function where the attack gets its edge, and the class of bug."""

from collections.abc import Iterator, Set
from dataclasses import dataclass, replace

from evmassay.proof.case import Case
from evmassay.proof.harms.destruction import damaged, hijacked_slot
from evmassay.proof.losses import losses
from evmassay.proof.refunds import dropped_by
from evmassay.proof.verdict import Proof
from evmassay.scenario.assets import is_bare_transfer
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Callback, Door, Force, Reject, Scenario, Step, Steps
from evmassay.scenario.rewrite import detours, expressions, offers
from evmassay.scenario.stage import staged
from evmassay.search.properties import breakers
from evmassay.search.root_cause import clues, faults

BALANCE_CLASSES = ("share-inflation", "price-manipulation", "forced-balance")
"""A balance that anyone can change is one fault, whichever function trips over it."""

_PLAIN = ("accounting", "access-control")

TITLES = {
    "reentrancy": "Re-entering through {function}",
    "rejecting-recipient": "One recipient who rejects payment blocks {function}",
    "forced-balance": "An unsolicited transfer breaks {function}",
    "share-inflation": "A donation inflates the share price in {function}",
    "price-manipulation": "Anyone can move the price that {function} uses",
    "flash-loan": "{function} counts tokens that are only borrowed",
    "delegatecall": "{function} lets the caller choose code to run in the contract",
    "selfdestruct": "Anyone can destroy the contract through {function}",
    "arbitrary-call": "{function} makes any call that it is given",
    "untrusted-contract": "{function} trusts a contract that the caller supplies",
    "arithmetic": "Arithmetic in {function} wraps or truncates",
    "access-control": "{function} does not check its caller",
    "accounting": "{function} keeps wrong accounts",
    "tx-origin": "{function} trusts whoever began the transaction",
    "weak-randomness": "A caller of {function} can know or choose its outcome",
    "exposed-secret": "{function} asks for a secret that anyone can read from storage",
    "unbounded-loop": "Anyone can grow a loop until {function} runs out of gas",
    "signature-replay": "{function} accepts one signature again and again",
    "front-running": "A pending call to {function} can be copied",
    "forestalled-call": "Anyone can make the outside call of {function} before it does",
    "predicted-address": "{function} lets a stranger set the terms of another's predicted address",
    "slippage": "{function} trades at whatever price it meets",
    "stale-price": "{function} trades at an outdated price",
    "unchecked-call": "{function} goes on when a payment fails",
    "fee-on-transfer": "{function} credits more than it receives",
    "broken-invariant": "{function} breaks one of the project's own invariants",
    "failed-assert": "An assert fails in {function}",
}


@dataclass(frozen=True)
class Blame:
    bug_class: str
    call: Call
    width: int | None = None
    """The number past which the call goes wrong, if only amounts of that size show the fault."""
    also: Call | None = None
    """A call of another function, if it takes the two to make the bug."""
    is_by_the_rules: bool = False
    """The call refuses a stranger, so its check works, and what the check is told may be at fault."""

    def left_out_of(self, steps: Steps, scenario: Scenario) -> Steps:
        """Another attack, without whatever in it could rest on this cause."""
        door = self.call.target, self.call.function

        def is_door(step: Step) -> bool:
            return isinstance(step, Call) and (step.target, step.function) == door

        def kept(step: Step) -> Step | None:
            if self.width:
                sizes = (e.value for e in expressions(step) if isinstance(e, Num))
                return None if any(self.width // 4 <= size < 4 * self.width for size in sizes) else step
            if self.bug_class in BALANCE_CLASSES:
                is_gift = isinstance(step, Force) or is_bare_transfer(step, scenario.contracts)
                return None if is_gift or (self.bug_class == "price-manipulation" and is_door(step)) else step
            if self.bug_class == "rejecting-recipient":
                return None if isinstance(step, Reject) else step
            if self.bug_class == "reentrancy":
                calls = (c for s in steps for c in (s.calls if isinstance(s, Callback) else (s,)))
                return None if isinstance(step, Callback) and any(map(is_door, calls)) else step
            if isinstance(step, Callback):
                return replace(step, calls=tuple(call for call in step.calls if not is_door(call)))
            return None if is_door(step) else step

        return tuple(filter(None, (kept(step) if scenario.is_attack(step) else step for step in steps)))


def blame(proof: Proof, ordinary: Set[Door] = frozenset()) -> Blame:
    """`ordinary` holds the functions by which honest users get in and out."""
    with staged(proof.scenario, Draw("blame")) as stage:
        case = Case(stage, stage.mark(), proof.scenario)
        told = (*proof.scenario.steps, *proof.scenario.way_out)
        used = {(s.target, s.function) for s in told if isinstance(s, Call) and s.actor in case.honest[:-1]}
        return next(_suspects(case, proof, used | set(ordinary)))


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
        yield from (Blame("accounting", call) for call in honest if call.excess)
        yield from (Blame("accounting", call) for loss in losses(case) if (call := dropped_by(case, loss)))
        # Where only not paying in would have saved her, the fault is in what should have repaid her.
        for entry in detours(scenario) if proof.harm.doubt else ():
            last = [call for call in honest if call in scenario.steps][-1]
            yield Blame("accounting", last, also=None if last.function == entry.function else entry)
        yield from (Blame("accounting", call) for call in detours(scenario)[::-1])
        yield Blame("arithmetic", honest[0])
    if proof.harm.kind == "destruction":
        yield _destroyer(case, proof, hers)
    if proof.harm.kind == "theft":
        yield from (Blame("accounting", call) for call in clues.after_a_bounce(case) if call in hers)
    if any(isinstance(step, Callback) and step.calls for step in scenario.attack):
        if proof.harm.kind == "theft":
            yield from (Blame("flash-loan", call) for call in clues.on_borrowed_tokens(case))
        yield from (Blame("reentrancy", call) for call in clues.calling_back(case))
    if proof.harm.kind in ("theft", "lock") and scenario.state.origin:
        wide = clues.past_a_width(case, proof)
        yield from (Blame("arithmetic", call, width) for call, width in wide if call in hers)
    if proof.harm.kind == "property":
        for call in breakers(case, proof.harm):
            yield Blame("failed-assert" if call.panics else "broken-invariant", call)
        # A gift of a stand-in's token calls no audited function, so the first that there is gets named.
        for name, function in stage.services():
            yield Blame("forced-balance", Call(scenario.honest[0], name, function.signature))
    if any(isinstance(step, Reject) for step in scenario.attack):
        yield from (Blame("rejecting-recipient", call) for call in clues.newly_failing(case))
    seizing = (call for call in clues.seizing(case) if clues.class_of(case, call) in _PLAIN)
    yield from (Blame("access-control", call) for call in seizing)
    for call in faults.with_repeats(case, proof.harm) if proof.harm.kind == "theft" else ():
        found = clues.class_of(case, call)
        yield Blame(faults.plain_class(case, proof.harm, call) if found in _PLAIN else found, call)
    if proof.harm.kind in ("theft", "lock") and (gift := clues.donation(case)) is not None:
        later = [call for call in honest if call in scenario.steps[gift:]]
        yield from (Blame("share-inflation", call) for call in later if clues.credits_less(case, gift, call))
        if proof.harm.kind == "lock":
            yield from (Blame("forced-balance", call) for call in clues.newly_failing(case))
        moved = scenario.steps[gift + 1 :] if clues.pays_her(case, gift) else ()
        yield from (Blame("price-manipulation", call) for call in hers if call in moved)
    if proof.harm.kind != "takeover":
        yield from (Blame("price-manipulation", call) for call in clues.at_a_moved_price(case))
    yield from (Blame("access-control", call) for call in clues.approving_herself(case, hers))
    yield from (
        Blame("accounting", call) for call in clues.ending_again(case, proof.harm.unit) if call in hers
    )
    yield from (Blame("unbounded-loop", call) for call in clues.newly_failing(case, out_of_gas=True))
    call, *also = faults.at_fault(case, proof.harm, ordinary) or honest
    if offers(scenario) and not also:  # The purchase should have seen to it.
        bought = zip(scenario.steps, case.attacked.flows, strict=True)
        also = [step for step, flow in bought if isinstance(step, Call) and step in honest and min(flow) < 0][
            -1:
        ]
    for suspect in (call, *also[:1]):
        found = (
            "arithmetic" if clues.wraps_below_zero(case, proof, suspect) else clues.class_of(case, suspect)
        )
        if found not in _PLAIN and suspect in (call, *hers):
            yield Blame(found, suspect, also=call if suspect is not call else next(iter(also), None))
    if admitted := faults.admitted(case, (call, *also)):
        yield Blame("access-control", admitted, is_by_the_rules=True)
    yield Blame(
        faults.plain_class(case, proof.harm, call), call, also=next(iter(also), None) if hers else None
    )


def _destroyer(case: Case, proof: Proof, hers: list[Call]) -> Blame:
    # Paying in only lets her in.
    first = next((call for call in hers if call in case.without_payments), hers[0])
    stage, slot = case.at(()), hijacked_slot()
    for step in case.scenario.steps:
        stage.do(step)
        if isinstance(step, Call) and proof.harm.contract in damaged(stage, slot):
            if not stage.chain.code(stage.addresses[proof.harm.contract]):
                return Blame("selfdestruct", first)
            break
    return Blame("delegatecall", first)
