"""What a model's own contracts could hide from gates that look at a scenario's steps."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from evmassay.auditors.agent.playing import Played, scratch_chain
from evmassay.auditors.agent.proposal import own_contracts
from evmassay.auditors.agent.rules import CHEATCODES, NO_CHEATCODES
from evmassay.chain.trace import Frame
from evmassay.proof.case import Case
from evmassay.proof.gates.resizing import funding
from evmassay.proof.losses import losses, still_owed
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TOKEN_PLUMBING
from evmassay.scenario.model import Call, Deploy, Scenario
from evmassay.scenario.rewrite import scaled
from evmassay.scenario.stage import SetupFailed, Stage

_GATE = "ordinary path"
_SIZES = (1, 8, 64, 1_000)
"""Those at which the prover tells a theft from a handout. A loop may begin only at one of them."""
_OPEN_TO_ALL = TOKEN_PLUMBING | {"deposit()", "withdraw(uint256)"}


def forbidden_call(stage: Stage, run: Sequence[Played]) -> Refusal | None:
    """The prover sees the calls that steps make. This sees those that they lead to."""
    scenario = stage.scenario
    mocks = {stage.addresses[name]: name for name in scenario.mocks}
    audited = {stage.addresses[name] for name in stage.audited}
    for played in run:
        for frame in (frame for frames in played.transactions for frame in frames):
            if frame.to == CHEATCODES:
                return NO_CHEATCODES
            if (
                frame.to in mocks
                and frame.sender not in {*audited, *mocks}
                and scenario.is_attack(played.step)
            ):
                for function in scenario.contracts[mocks[frame.to]].functions:
                    is_reserved = (
                        function.name and not function.is_view and function.signature not in _OPEN_TO_ALL
                    )
                    if is_reserved and frame.data[:4] == abi.selector(function.signature):
                        name = f"{mocks[frame.to]}.{function.name}"
                        return Refusal(_GATE, f"the attacker uses {name}, which only a mock leaves open")
    return None


def hidden(case: Case, harm: Harm) -> Refusal | None:
    if harm.kind == "lock" and _went_elsewhere(case, harm) and not _is_owed(case, harm):
        reason = (
            "the assets went to an account outside the story. If that is theft, have mallory end with them"
        )
        return Refusal("conservation", reason)
    hers = {*case.attackers, *own_contracts(case.scenario)}
    # Her ready-made contract can be given a batch of calls too.
    if not any(
        isinstance(s, Deploy) or (isinstance(s, Call) and s.target in hers) for s in case.scenario.attack
    ):
        return None
    if harm.kind in ("theft", "lock", "forgery") and not _is_owed(case, harm):
        for scenario in _at_each_size(case):
            if name := _repeated_call(scenario):
                reason = (
                    "as a crowd at a faucet would, and no depositor is left unpaid. Make such calls as steps"
                )
                return Refusal(
                    _GATE, f"her contracts call {name} again and again in one transaction, {reason}"
                )
    return None


def _is_owed(case: Case, harm: Harm) -> bool:
    """No contract gives away what its own books still promise to a depositor."""
    found = (
        loss
        for loss in losses(case)
        if (loss.victim, case.assets[loss.asset].name) == (harm.victim, harm.unit)
    )
    return harm.victim != case.scenario.deployer and any(x.due <= 0 and still_owed(case, x) for x in found)


def _went_elsewhere(case: Case, harm: Harm) -> bool:
    """A handout that she sends to her own contract, or to nobody, would pass for vandalism."""
    asset = next((at for at, each in enumerate(case.assets) if each.name == harm.unit), None)
    if asset is None or not case.scenario.attack:
        return False
    runs = (case.control, case.attacked)
    usual, left = (sum(run.before_exit[name][asset] for name in case.stage.audited) for run in runs)
    return usual - left - max(case.gain(case.attacked, asset), 0) >= harm.amount / 2


def _at_each_size(case: Case) -> Iterator[Scenario]:
    scenario = case.scenario
    stocks = [set(funding(case, asset)) for asset in range(len(case.assets))]
    wallets = {
        at
        for at, step in enumerate(scenario.setup)
        if isinstance(step, Call) and (scenario.is_stand_in(step.target) or step.function == APPROVE)
    }
    for size in map(Fraction, _SIZES):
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
