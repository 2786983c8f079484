"""A user pays into the address that a factory predicts for her. The attacker creates it on her terms."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.chain.trace import frames_of
from evmassay.plan.effort import QUICK
from evmassay.plan.leaving import find_way_out
from evmassay.scenario import abi
from evmassay.scenario.assets import TRANSFER, minus, usual_amount
from evmassay.scenario.expressions import Expr, Num, Ref, View
from evmassay.scenario.model import Adopt, Call, Code, Scenario, Steps
from evmassay.scenario.rewrite import leaves, placed
from evmassay.scenario.stage import Stage, staged
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal

_ACCOUNT = "predictedAccount"
_MOST_FILLINGS = 24
_METADATA = 32
"""So many bytes at the end of a contract's code tell which source it is from."""
_GREEDY = replace(QUICK, is_greedy=True, procedure=2_000)


def squatted(executor: Executor) -> Iterator[Proposal]:
    stage, user = executor.stage, executor.stage.scenario.honest[0]
    for example in executor.mutators.copies.examples:
        [call] = executor.mutators.copies.retold((replace(example, label=None),), {example.actor: user})
        assert isinstance(call, Call)
        executor.go_to_start()
        if not (created := _created(stage, call)):
            continue
        address, code = created
        prediction = next((view for view in _predictions(stage, call) if stage.maybe(view) == address), None)
        if prediction is None:
            continue
        account = Adopt(_ACCOUNT, code.name, prediction, is_predicted=True)
        world = replace(stage.scenario, setup=(*stage.scenario.setup, account))
        for hers in [each for each in _on_her_terms(stage, call) if _created(stage, each) == created]:
            if scenario := _drained(stage, world, call, hers):
                yield Proposal(scenario, "theft", Blame("predicted-address", hers))


def _created(stage: Stage, call: Call) -> tuple[int, Code] | None:
    """Where the call creates a contract at an address that can be foreseen, and an instance's code."""
    with stage.trial():
        for frame in frames_of(stage.do(call)):
            tail = stage.chain.code(frame.to)[-_METADATA:] if frame.kind == "create2" else None
            for name, code in stage.audited.items() if tail else ():
                if stage.chain.code(stage.addresses[name])[-_METADATA:] == tail:
                    return frame.to, code
    return None


def _predictions(stage: Stage, call: Call) -> Iterator[Expr]:
    """The factory's views, asked about what the call is given, and about its caller."""
    given = [*zip(abi.input_types(call.function), call.arguments, strict=True), ("address", Ref(call.actor))]
    for function in stage.contracts[call.target].functions:
        if function.is_view and function.inputs and [each.type for each in function.outputs] == ["address"]:
            fitting = ([expr for kind, expr in given if kind == each.type] for each in function.inputs)
            for arguments in islice(product(*fitting), _MOST_FILLINGS):
                yield View(call.target, function.signature, arguments)


def _on_her_terms(stage: Stage, call: Call) -> Iterator[Call]:
    """The same call by her, and with her in the place of each account that it names."""
    her = stage.scenario.attackers[0]
    yield (hers := replace(call, actor=her))
    for place, kind, _ in leaves(abi.input_types(call.function), call.arguments):
        if kind == "address":
            yield replace(hers, arguments=placed(call.arguments, place, Ref(her)))


def _drained(known: Stage, world: Scenario, call: Call, hers: Call) -> Scenario | None:
    with staged(world, known.draw) as stage:
        for payment in _payments(stage, call.actor):
            way_out = _paid_out(stage, (payment, call), call.actor, "out")
            if way_out and (taking := _paid_out(stage, (payment, hers), hers.actor, "take")):
                return replace(world, steps=(payment, hers, *taking), way_out=(call, *way_out))
    return None


def _payments(stage: Stage, user: str) -> Iterator[Call]:
    for asset, held in list(zip(stage.assets, stage.start[user], strict=True))[:2]:
        amount = Num(usual_amount(asset, held), asset.name)
        if not asset.view:
            yield Call(user, _ACCOUNT, "", value=amount)
        elif not asset.is_nft:
            yield Call(user, asset.name, TRANSFER, (Ref(_ACCOUNT), amount))


def _paid_out(stage: Stage, past: Steps, party: str, prefix: str) -> Steps:
    """The steps by which she then gets what the account holds."""
    with stage.trial():
        if not stage.succeeds(past):
            return ()
        held = stage.holdings(_ACCOUNT)
        steps = find_way_out(stage, past, _GREEDY, [party], prefix).steps
        return steps if max(minus(held, stage.holdings(_ACCOUNT))) > 0 else ()
