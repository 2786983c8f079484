"""The functions that never succeeded, why they failed, and what would unlock them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from evmassay.findings import Unreached
from evmassay.plan import knowledge
from evmassay.plan.filling import fillings
from evmassay.plan.timing import waits
from evmassay.scenario import abi
from evmassay.scenario.abi import Function, Parameter
from evmassay.scenario.expressions import ETHER, ZERO, Expr, Num, Ref
from evmassay.scenario.model import Call, Steps
from evmassay.search.campaign import Campaign
from evmassay.search.executor import REASON_BYTES
from evmassay.search.groups import instances, writers
from evmassay.solidity.outline import lineage
from evmassay.solidity.project import Artifact, Project

_FILLINGS = 12
_CURE = "in the setUp() of a Foundry test, and pass it with --setup."


def unreached(campaigns: Sequence[Campaign], key: str, project: Project) -> Iterator[Unreached]:
    """Each is first given a last try by its owner and a user, and a try that works becomes a witness."""
    homes = [(campaign, name) for campaign in campaigns for name in instances(campaign.system, key)]
    target = homes[0][0].system.artifacts[homes[0][1]]
    reached = {signature for home in homes for signature in _reached(*home)}
    errors = tuple(
        error for campaign in campaigns for each in campaign.stage.scenario.codes for error in each.errors
    )
    functions = {f.signature: f for campaign in campaigns for f in writers(campaign.system, key)}
    # `fallback` is listed once for each shape of data, and has run if any of them worked.
    has_receive = any(entry["type"] == "receive" for entry in target.abi)
    shapes = [s for s in functions if abi.is_for_fallback(s) or not (s or has_receive)]
    reached.update(shapes if reached.intersection(shapes) else shapes[1:])
    for function in functions.values():
        if function.signature in reached:
            continue
        own = [(c, name) for c, name in homes if function.signature in c.stage.contracts[name].by_signature]
        reverts: Counter[bytes] = Counter()
        if any(_last_try(*home, function, reverts) for home in own[:2]):
            continue
        for campaign, name in own:
            for executor in campaign.executors:
                reverts.update(executor.reverts.get((name, function.signature), {}))
        reasons: Counter[str] = Counter()
        for data, count in reverts.items():
            reasons[abi.revert_reason(data, errors)] += count
        reason = max(sorted(reasons), key=reasons.__getitem__, default="")
        advice = _caller(*own[0], function) or _advice(function, reason, target, project)
        shown = function.signature if function.name else f"{abi.shown_name(function.signature)}()"
        yield Unreached(shown, reasons.total(), reason, advice)


def _reached(campaign: Campaign, target: str) -> Iterator[str]:
    yield from (
        s.function for s in campaign.stage.scenario.setup if isinstance(s, Call) and s.target == target
    )
    for executor in campaign.executors:
        yield from (function for contract, function in executor.worked if contract == target)


def _calls(campaign: Campaign, target: str, function: Function, actor: str) -> Iterator[Call]:
    stage = campaign.stage
    numbers = list(knowledge.distinct(stage, knowledge.own_views(stage, actor)).values())

    def choices(parameter: Parameter) -> Sequence[Expr]:
        if parameter.type == "address":
            return [Ref(name) for name in (stage.scenario.honest[0], *stage.contracts)]
        return [Num(1), ZERO, *numbers[:2], Num(10**18)] if "int" in parameter.type else []

    values = (Num(10**18, ETHER), ZERO) if function.payable else (ZERO,)
    for arguments, value in product(fillings(function.inputs, choices, _FILLINGS), values):
        yield Call(actor, target, function.signature, arguments, value)


def _last_try(campaign: Campaign, target: str, function: Function, reverts: Counter[bytes]) -> bool:
    stage = campaign.stage
    stories = [(*executor.story.steps, *executor.story.way_out) for executor in campaign.executors]
    for story in stories:
        campaign.rewind()
        for step in story:
            receipt = stage.do(step)
            if (
                receipt.ok
                and isinstance(step, Call)
                and (step.target, step.function) == (target, function.signature)
            ):
                return True
    pasts: list[Steps] = [(), *(executor.story.steps for executor in campaign.executors[:1])]
    pasts += [(*pasts[-1], wait) for wait in waits(stage)[-2:-1]]
    for past in pasts:
        campaign.rewind()
        stage.play(past)
        for actor in (stage.scenario.deployer, stage.scenario.honest[0]):
            for call in list(_calls(campaign, target, function, actor)):
                with stage.trial():
                    receipt = stage.do(call)
                if receipt.ok:
                    campaign.witnesses.append((*past, call))
                    return True
                reverts[receipt.output[:REASON_BYTES]] += receipt.gas > 0
    return False


def _caller(campaign: Campaign, target: str, function: Function) -> str | None:
    stage = campaign.stage
    campaign.rewind()
    for call, name in product(
        list(_calls(campaign, target, function, stage.scenario.deployer)), stage.contracts
    ):
        with stage.trial():
            if stage.do(replace(call, actor=name, value=ZERO)).ok:
                return f"Only {name} may call it. It ran if its lines are covered."
    return None


def _advice(function: Function, reason: str, target: Artifact, project: Project) -> str:
    types = [parameter.type for parameter in function.inputs]
    where = _check(reason, target, project)
    at = f"The check is in {where}. " if where else ""
    if "bytes32[]" in types or types.count("bytes32") > 1 or re.search("sign|proof", reason, re.IGNORECASE):
        return f"{at}It seems to need a signature or a proof. Put the state behind it {_CURE}"
    if not where and reason == abi.revert_reason(b""):
        return f"It may call a contract that is not deployed, or fail a bare require. Set that up {_CURE}"
    return f"{at}Bring the contract to a state that passes it {_CURE}"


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
