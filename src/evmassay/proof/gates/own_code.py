"""What an attacker's own contracts could hide from gates that look at a scenario's steps."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from evmassay.chain.trace import Frame
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.resizing import funding
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, OPEN_TO_ALL, TOKEN_PLUMBING
from evmassay.scenario.bets import is_bet
from evmassay.scenario.model import Call, Deploy, Scenario
from evmassay.scenario.rewrite import scaled
from evmassay.scenario.scratch import scratch_chain
from evmassay.scenario.stage import SetupFailed

CHEATCODES = 0x7109709ECFA91A80626FF3989D68F67F5B1DD12D
NO_CHEATCODES = Refusal("cheatcodes", "it uses Foundry's cheatcode address, which no real chain has")

_GATE = "ordinary path"


def forbidden_call(case: Case) -> Refusal | None:
    """The other gates see the calls that steps make. This sees those that they lead to."""
    scenario = case.scenario
    if scenario.trusted is None and not _has_own_code(scenario):
        return None
    with scratch_chain(scenario) as scratch:
        stage, run = scratch.stage, list(map(scratch.play, scenario.steps))
    mocks = {stage.addresses[name]: name for name in scenario.mocks}
    known = {*mocks, *(stage.addresses[name] for name in stage.audited)}
    for played, frame in ((each, f) for each in run for frames in each.transactions for f in frames):
        if frame.to == CHEATCODES:
            return replace(NO_CHEATCODES, step=played.step)
        if frame.to in mocks and frame.sender not in known and scenario.is_attack(played.step):
            for function in scenario.contracts[mocks[frame.to]].functions:
                is_reserved = function.name and not function.is_view and function.signature not in OPEN_TO_ALL
                if is_reserved and frame.data[:4] == abi.selector(function.signature):
                    reason = (
                        f"the attacker uses {mocks[frame.to]}.{function.name}, which only a mock leaves open"
                    )
                    return Refusal(_GATE, reason, step=played.step)
    return None


def _has_own_code(scenario: Scenario) -> bool:
    return any(isinstance(step, Deploy) for step in scenario.attack)


def hidden(case: Case, harm: Harm) -> Refusal | None:
    """No contract gives away what its own books still promise to a user, however it is asked."""
    scenario = case.scenario
    # Her ready-made contract can be given a batch of calls too.
    batches = [
        s for s in scenario.attack if isinstance(s, Call) and s.target in case.attackers and s.function
    ]
    is_batched = any(scenario.trusted is not None or not is_bet(call) for call in batches)
    is_owed = harm.law == "solvency" and harm.victim != scenario.deployer
    if (
        not (_has_own_code(scenario) or is_batched)
        or is_owed
        or harm.kind not in ("theft", "lock", "forgery")
    ):
        return None
    name = next(filter(None, map(_repeated_call, _at_each_size(case))), None)
    if name is None:
        return None
    reason = (
        f"her contracts call {name} again and again in one transaction, as a crowd at a faucet would, "
        "and no depositor is left unpaid"
    )
    return Refusal(_GATE, reason, "she would have to make those calls as steps")


def _at_each_size(case: Case) -> Iterator[Scenario]:
    scenario = case.scenario
    stocks = [set(funding(case, asset)) for asset in range(len(case.assets))]
    wallets = {
        at
        for at, step in enumerate(scenario.setup)
        if isinstance(step, Call) and (scenario.is_stand_in(step.target) or step.function == APPROVE)
    }
    # A loop may begin only at one of the sizes that tell a theft from a handout.
    for size in map(Fraction, (1, *policy.LARGER_STAKES)):
        for grown in dict.fromkeys(
            frozenset(wallets | each) for each in (set[int]().union(*stocks), *stocks)
        ):
            setup = (
                scaled((step,), size)[0] if at in grown else step for at, step in enumerate(scenario.setup)
            )
            yield replace(scenario, setup=tuple(setup), steps=scaled(scenario.steps, size))


def _repeated_call(scenario: Scenario) -> str | None:
    with suppress(SetupFailed), scratch_chain(scenario) as scratch:
        stage = scratch.stage
        audited = {stage.addresses[name]: name for name in stage.audited}
        known = {stage.addresses[name] for name in (*stage.contracts, *scenario.honest)}
        for frames in (frames for step in scenario.steps for frames in scratch.play(step).transactions):
            calls = Counter(
                _door(f) for f in frames if f.to in audited and f.sender not in known and _acts(f)
            )
            for (address, selector), count in calls.items():
                names = {abi.selector(f.signature): f for f in stage.audited[audited[address]].functions}
                function = names.get(selector)
                if count > 1 and not (
                    function and (function.is_view or function.signature in TOKEN_PLUMBING)
                ):
                    return f"{audited[address]}.{function.name if function and function.name else 'fallback'}"
    return None


def _acts(frame: Frame) -> bool:
    return frame.kind == "call" and frame.ok


def _door(frame: Frame) -> tuple[int, bytes]:
    return frame.to, frame.data[:4]
