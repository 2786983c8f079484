"""The experiment that tells a claim from a handout or a hole: would a stranger be paid too?"""

from collections.abc import Iterator

from evmassay.scenario.assets import APPROVE, TRANSFER, Asset, Holdings, minus
from evmassay.scenario.expressions import MAX_WORD, ZERO, Num, Ref
from evmassay.scenario.model import Call, Force, Step, Steps
from evmassay.scenario.rewrite import recast
from evmassay.scenario.stage import STRANGER, Stage


def small_change(asset: Asset) -> int:
    """What anybody has in her pocket, and would pay as a fee: a twentieth of an ether, or of a token."""
    return 0 if asset.is_nft else asset.whole // 20


def strangers_take(stage: Stage, steps: Steps, actor: str) -> Holdings:
    """What a stranger gains by taking the actor's place in these steps, from the stage's present state."""
    with stage.trial():
        stage.play(tuple(_pocket_money(stage, steps, actor)))
        held = stage.holdings(STRANGER)
        stage.play(recast(steps, actor, STRANGER))
        return minus(stage.holdings(STRANGER), held)


def _pocket_money(stage: Stage, steps: Steps, actor: str) -> Iterator[Step]:
    """What the steps cost her, if that is small change or comes back. He gets none of her receipts."""
    hers = [step for step in steps if isinstance(step, Call) and step.actor == actor]
    if not any(stage.start[actor][1:]) and all(call.value == ZERO for call in hers):
        return
    held = lowest = stage.holdings(actor)
    floor, sent = tuple(map(min, held, stage.start[actor])), 0
    with stage.trial():
        for step in steps:
            sent += (stage.maybe(step.value) or 0) if isinstance(step, Call) and step.actor == actor else 0
            stage.do(step)
            lowest = tuple(map(min, lowest, stage.holdings(actor)))
        gains = minus(stage.holdings(actor), held)
    for asset, amount, gain in zip(stage.assets, (sent, *minus(floor, lowest)[1:]), gains, strict=True):
        if amount <= 0 or asset.is_nft or (gain < 0 and amount > small_change(asset)):
            continue
        if not asset.view:
            yield Force(stage.operators.get(actor, actor), STRANGER, Num(amount))
            continue
        yield Call(actor, asset.name, TRANSFER, (Ref(STRANGER), Num(amount)))
        for spender in dict.fromkeys(call.target for call in hers):
            yield Call(STRANGER, asset.name, APPROVE, (Ref(spender), Num(MAX_WORD)))
