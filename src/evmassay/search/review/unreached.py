"""The functions that never succeeded, and why they fail for the one who is meant to call them."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product

from evmassay.chain.deadline import OutOfTime
from evmassay.plan import knowledge
from evmassay.plan.filling import fillings
from evmassay.plan.timing import waits
from evmassay.scenario import abi, words
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import ETHER, ZERO, Expr, Num, Ref
from evmassay.scenario.model import Call, Steps
from evmassay.search.campaign import Campaign
from evmassay.search.events import Failure
from evmassay.search.executor import REASON_BYTES
from evmassay.search.groups import entry_points, instances
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project

_FILLINGS = 12
_MOST_HOMES = 2
"""In how many systems, or instances of the contract, a function gets its last tries."""
_MOST_USERS = 6


@dataclass
class _Reverts:
    """Of one function, in words."""

    errors: tuple[Function, ...]
    every: Counter[str] = field(default_factory=Counter)
    by_caller: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    of_strangers: set[str] = field(default_factory=set)
    further: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Caller and reason, where she passed the check that stopped a stranger who made the same call."""
    only_for: str | None = None
    """A contract that could call it, and never did."""

    def count(self, data: bytes, times: int = 1) -> str:
        reason = abi.revert_reason(data[:REASON_BYTES], self.errors)
        self.every[reason] += times
        return reason


def unreached(
    campaigns: Sequence[Campaign],
    key: str,
    succeeded: Collection[str],
    project: Project,
    witness: Callable[[Campaign, Steps], None],
) -> Iterator[Failure]:
    """Each is first given a last try by the honest parties, and a try that works goes to `witness`."""
    homes = [(campaign, name) for campaign in campaigns for name in instances(campaign.system, key)]
    errors = tuple(error for each in campaigns for code in each.stage.scenario.codes for error in code.errors)
    for entry, ways in entry_points((campaign.system for campaign in campaigns), key).items():
        if entry in succeeded:
            continue
        reverts = _Reverts(errors)
        tries = [
            (campaign, name, function)
            for campaign, name in homes
            for function, _ in ways
            if function.signature in campaign.stage.contracts[name].by_signature
        ]
        for campaign, name, function in tries[: _MOST_HOMES * len(ways)]:
            with suppress(OutOfTime):
                if steps := _last_try(campaign, name, function, reverts):
                    witness(campaign, steps)
                    break
        else:
            for campaign, name, function in tries:
                for executor in campaign.executors:
                    for data, times in executor.reverts.get((name, function.signature), {}).items():
                        reverts.count(data, times)
            yield _failure(entry, *ways[0], reverts, tries[0][0], project)


def _calls(campaign: Campaign, target: str, function: Function, actor: str) -> list[Call]:
    stage = campaign.stage
    numbers = list(knowledge.distinct(stage, knowledge.own_views(stage, actor)).values())

    def choices(parameter: Parameter) -> Sequence[Expr]:
        if parameter.type == "address":
            return [Ref(name) for name in (stage.scenario.honest[0], *stage.contracts)]
        return [Num(1), ZERO, *numbers[:2], Num(10**18)] if "int" in parameter.type else []

    values = (Num(10**18, ETHER), ZERO) if function.payable else (ZERO,)
    tries = product(fillings(function.inputs, choices, _FILLINGS), values)
    return [Call(actor, target, function.signature, arguments, value) for arguments, value in tries]


def _last_try(campaign: Campaign, target: str, function: Function, reverts: _Reverts) -> Steps | None:
    """Steps that end in a call that works, if there are any."""
    stage, scenario = campaign.stage, campaign.stage.scenario
    first, *others = scenario.honest[:-1][:_MOST_USERS]
    pasts: list[Steps] = [(), *(executor.story.steps for executor in campaign.executors[:1])]
    pasts += [(*pasts[-1], wait) for wait in waits(stage)[-2:-1]]
    for past in dict.fromkeys(pasts):
        campaign.rewind()
        stage.play(past)
        for actor, alike in ((scenario.deployer, [] if past else list(stage.contracts)), (first, others)):
            for call in _calls(campaign, target, function, actor):
                if worked := _try_as(campaign, call, [actor, *alike], reverts):
                    return (*past, worked)
    return None


def _try_as(campaign: Campaign, call: Call, callers: Sequence[str], reverts: _Reverts) -> Call | None:
    stage, stranger = campaign.stage, campaign.stage.scenario.attackers[0]
    wall = None
    for caller in (stranger, *callers):
        is_contract = caller in stage.contracts
        hers = replace(call, actor=caller, value=ZERO if is_contract else call.value)
        with stage.trial():
            receipt = stage.do(hers)
        if receipt.ok and not is_contract:
            return hers
        if receipt.ok:
            reverts.only_for = reverts.only_for or caller
        elif receipt.gas and caller == stranger:
            wall = reverts.count(receipt.output)
            reverts.of_strangers.add(wall)
        elif receipt.gas and hers.value == call.value:
            reason = reverts.count(receipt.output, times=not is_contract)
            reverts.by_caller[caller].add(reason)
            if reason != wall:
                reverts.further[caller, reason] += 1
    return None


def _failure(
    entry: str, function: Function, target: Artifact, reverts: _Reverts, campaign: Campaign, project: Project
) -> Failure:
    stage = campaign.stage
    caller, reason = None, max(sorted(reverts.every), key=reverts.every.__getitem__, default="")
    if reverts.further and not reverts.only_for:
        name, reason = max(sorted(reverts.further), key=reverts.further.__getitem__)
        caller = words.person(name) if name in stage.actors else name
    privileged = (stage.scenario.deployer, *stage.contracts)
    is_guarded = bool(reverts.only_for) or any(
        reasons.isdisjoint(reverts.of_strangers)
        for name, reasons in reverts.by_caller.items()
        if name in privileged
    )
    if reverts.only_for:
        diagnosis = f"Only {reverts.only_for} may call it, and it never did."
    else:
        diagnosis = _diagnosis(function, reason, target, project)
    return Failure(entry, reverts.every.total(), reason, diagnosis, caller, is_guarded)


def _diagnosis(function: Function, reason: str, target: Artifact, project: Project) -> str:
    types = [parameter.type for parameter in function.inputs]
    where = _check(reason, target, project)
    at = f"The check is in {where}." if where else ""
    if "bytes32[]" in types or types.count("bytes32") > 1 or re.search("sign|proof", reason, re.IGNORECASE):
        return f"{at} It seems to need a signature or a proof.".strip()
    if not where and reason == abi.revert_reason(b""):
        return "It may call a contract that is not deployed, or fail a bare require."
    return at


def _check(reason: str, target: Artifact, project: Project) -> str | None:
    """The file and line of the one place that reverts with this reason."""
    pattern = (
        re.escape(reason)
        if reason.startswith('"')
        else rf"revert\s+(\w+\.)?{re.escape(abi.function_name(reason))}\s*\("
    )
    places = [
        f"{source}:{number}"
        for source in dict.fromkeys(contract.source for contract in lineage(project, target))
        for number, line in enumerate(project.sources[source].text.split("\n"), 1)
        if re.search(pattern, line)
    ]
    return " or ".join(places) if 0 < len(places) <= 3 else None
