"""A victim has named the asset that she wants for hers, and the attacker leaves her another."""

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import Loss
from evmassay.scenario.assets import APPROVE, APPROVE_ALL, is_approval
from evmassay.scenario.expressions import MAX_WORD, Num, Ref
from evmassay.scenario.model import Call, Steps, actor_of
from evmassay.scenario.rewrite import expressions, with_another


def is_paid_in_another_kind(case: Case, loss: Loss) -> bool:
    """Whether the same steps would take the named asset from the attacker, were she to name it too.

    The contract then reads the attacker's word where it has the victim's. One that converts what it is
    given, or that ignores the name, is no such case.
    """
    scenario, assets = case.scenario, case.assets
    hers = (
        s for s in scenario.steps[: case.first_attack] if actor_of(s) == loss.victim and not is_approval(s)
    )
    named = {expr.name for step in hers for expr in expressions(step) if isinstance(expr, Ref)}
    paid = [at for at in range(1, len(assets)) if at != loss.asset and case.gain(case.attacked, at) < 0]
    if len(paid) != 1 or assets[paid[0]].name in named or case.gain(case.attacked, 0) < 0:
        return False
    [given] = paid
    wanted = [
        at
        for at, asset in enumerate(assets)
        if at != loss.asset and asset.name in named and asset.is_nft == assets[given].is_nft
    ]
    return len(wanted) == 1 and _would_pay_in(case, loss, given, wanted[0])


def _would_pay_in(case: Case, loss: Loss, given: int, wanted: int) -> bool:
    scenario, old, new = case.scenario, case.assets[given], case.assets[wanted]
    function, limit = (APPROVE_ALL, Num(1)) if new.is_nft else (APPROVE, Num(MAX_WORD))
    approvals = [
        Call(her, new.name, function, (Ref(spender), limit))
        for her in case.attackers
        for spender in case.stage.audited
    ]
    steps = (
        with_another(step, Ref(old.name), Ref(new.name)) if scenario.is_attack(step) else step
        for step in scenario.steps
    )
    fair, run, victim = case.run((*approvals, *steps)), case.attacked, (loss.victim,)
    return (
        fair.failure is None
        and case.gain(fair, given) >= 0 > case.gain(fair, wanted)
        and case.gain(fair, loss.asset) >= policy.SAME * case.gain(run, loss.asset)
        # She ends with what she has named only in that run.
        and case.net(run, victim, wanted) <= case.net(case.control, victim, wanted)
        and _collects(case, loss, fair.steps, wanted)
    )


def _collects(case: Case, loss: Loss, steps: Steps, asset: int) -> bool:
    hers = case.claim((*steps, *case.scenario.way_out), (loss.victim,), policy.ONE_LOOK, asset, afresh=True)
    return hers.net[asset] > case.net(case.control, (loss.victim,), asset)
