"""Ways out that are whole procedures: a request or a motion, approvals or votes, waits, and the payment."""

from collections.abc import Iterator, Sequence

from evmassay.plan.filling import plain_arguments
from evmassay.plan.sequels import Sequels
from evmassay.scenario import abi
from evmassay.scenario.abi import Function
from evmassay.scenario.assets import TRANSFER, Asset, Holdings, minus
from evmassay.scenario.expressions import ZERO, Encode, Expr, Num, Ref
from evmassay.scenario.model import Call, Steps
from evmassay.scenario.rewrite import leaves, placed
from evmassay.scenario.stage import Stage

_MOST_FUNCTIONS = 5
_RECORD_GAS = 60_000
"""A call that stores a new record costs more than this, and one that changes a setting less."""


def procedures(
    stage: Stage, actor: str, owed: Holdings, helpers: Sequence[str], label: str, transactions: int
) -> Iterator[Steps]:
    """Those that pay her, and in which no helper pays or is paid. The stage is left as it stands."""
    sequels = Sequels(stage, [actor, *(name for name in helpers if name != actor)], label, transactions)
    for request in _requests(sequels, owed):
        for steps in _completions(sequels, (request,), _MOST_FUNCTIONS - 1):
            yield _without_idle_steps(stage, steps, actor)


def _requests(sequels: Sequels, owed: Holdings) -> Iterator[Call]:
    """Calls by which she puts on record that she wants what she is owed."""
    stage, actor = sequels.stage, sequels.parties[0]
    for target, function in stage.services():
        for asset, debt in zip(stage.assets, owed, strict=True):
            if not debt or asset.is_nft or not function.name or sequels.is_spent:
                continue
            is_for_all = actor == stage.scenario.deployer
            amount = asset.held_by(target) if is_for_all else Num(debt, asset.name)
            if not stage.maybe(amount):
                continue
            arguments = _asking(function, actor, asset, amount)
            call = Call(actor, target, function.signature, arguments, label=sequels.label(actor, ()))
            with stage.trial():
                receipt = stage.do(call)
            if receipt.ok and receipt.gas > _RECORD_GAS:
                yield call


def _asking(function: Function, actor: str, asset: Asset, amount: Expr) -> tuple[Expr, ...]:
    """A function that takes a call to make is asked for tokens by a transfer."""
    errand = plain_arguments(function, Ref(asset.name), ZERO)
    found = leaves(abi.input_types(function.signature), errand)
    data = next((place for place, kind, _ in found if kind == "bytes"), None)
    if data is None or not asset.view:
        return plain_arguments(function, Ref(actor), amount)
    return placed(errand, data, Encode(TRANSFER, (Ref(actor), amount)))


def _completions(sequels: Sequels, steps: Steps, left: int) -> Iterator[Steps]:
    for longer in sequels.after(steps) if left else ():
        hers, *theirs = _flows(sequels.stage, longer, sequels.parties)
        if any(map(any, theirs)):
            continue
        if max(hers) > 0:
            yield longer
        else:
            yield from _completions(sequels, sequels.seconded(longer), left - 1)


def _flows(stage: Stage, steps: Steps, parties: Sequence[str]) -> list[Holdings]:
    before = list(map(stage.holdings, parties))
    with stage.trial():
        stage.play(steps)
        return list(map(minus, map(stage.holdings, parties), before))


def _without_idle_steps(stage: Stage, steps: Steps, actor: str) -> Steps:
    paid = stage.flow(steps, actor)
    for at in reversed(range(len(steps) - 1)):
        if stage.flow(shorter := steps[:at] + steps[at + 1 :], actor) == paid:
            steps = shorter
    return steps
