"""A user is about to present a signature. The attacker presents it first, with one argument changed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from evmassay.plan.limits import largest
from evmassay.plan.mending import mended, with_its_payment
from evmassay.plan.signatures import places, with_note
from evmassay.scenario.assets import is_approval, minus
from evmassay.scenario.assumptions import VISIBLE_MEMPOOL
from evmassay.scenario.expressions import ZERO, Expr, Math, Now, Num, Ref, Sign
from evmassay.scenario.model import Call, Note, Step, Steps, door_of
from evmassay.scenario.rewrite import expressions, placed, rewrite
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told
from evmassay.search.templates.vouchers import FAR_OFF

_LABEL = "order"


def tampered(executor: Executor) -> Iterator[Proposal]:
    procedures = executor.mutators.copies.usage.procedures
    for *before, call in {door_of(steps[-1]): steps for steps in procedures[::-1]}.values():
        is_signed = any(isinstance(each, Sign) for each in expressions(call))
        executor.go_to_start()
        if is_signed and (order := _open_to_all(executor, tuple(before), call)):
            past, honest = order
            for changed, *leaving in list(_paying_better(executor, honest)):
                assert isinstance(changed, Call)
                scenario = told(executor, (*past, changed, *leaving), VISIBLE_MEMPOOL, way_out=(honest,))
                yield Proposal(scenario, "theft", Blame("signature-replay", changed))


def _open_to_all(executor: Executor, before: Steps, call: Step) -> tuple[Steps, Call] | None:
    """The steps up to the signing, where the stage is left, and a user's call that she could make too."""
    stage, her = executor.stage, executor.mutators.account
    call = rewrite(call, _with_a_fixed_deadline)
    assert isinstance(call, Call)
    approvals = [step for step in before if isinstance(step, Call) and is_approval(step)]
    given = (replace(each, actor=party) for each in approvals for party in (*stage.scenario.honest[:2], her))
    before = tuple(dict.fromkeys((*before, *given)))
    people = [place for place, kind, _ in executor.mutators.copies.holes(call) if kind == "person"]
    # An order that names no taker is for anybody.
    for arguments in (call.arguments, *(placed(call.arguments, place, ZERO) for place in people)):
        executor.go_to_start()
        *_, signed = mended(stage, (*before, replace(call, arguments=arguments))) or (call,)
        signatures = {(e.signer, e.digest) for e in expressions(signed) if isinstance(e, Sign)}
        if isinstance(signed, Call) and len(signatures) == 1:
            [(signer, digest)] = signatures
            taker = next(user for user in stage.scenario.honest[1::-1] if user != signer)
            past = (*before, Note(signer, _LABEL, Sign(signer, digest)))
            honest = replace(with_note(stage, signed, _LABEL), actor=taker, label=None)
            if stage.succeeds(past) and all(stage.works((replace(honest, actor=a),)) for a in (taker, her)):
                return past, honest
    return None


def _with_a_fixed_deadline(expr: Expr) -> Expr:
    return FAR_OFF if isinstance(expr, Math) and expr.left == Now() else expr


def _paying_better(executor: Executor, honest: Call) -> Iterator[Steps]:
    """Those that leave her with more than the call as it was signed, and with no less of anything.

    Each comes with the steps by which she leaves at once, since the gain may be a credit.
    """
    stage, words, her = executor.stage, executor.mutators.words, executor.mutators.account

    def cashed(call: Call) -> Steps:
        with stage.trial():
            if not stage.do(call).ok:
                return ()
            leaving = takewhile(lambda step: isinstance(step, Call), executor.departure.steps((her,), []))
            return call, *(step for step in leaving if any(stage.flow((step,), her)) and stage.do(step).ok)

    plain = replace(honest, actor=her)
    usual, signature = stage.flow(cashed(plain), her), places(stage, honest)
    others: dict[str, list[Expr]] = {"contract": [words.puppet], "person": [Ref(her)]}
    for place, kind, old in executor.mutators.copies.holes(plain):
        is_a_number = kind in ("amount", "setting")
        news = others.get(kind, [Num(1), Math("mul", old, Num(2))] * is_a_number)
        calls = [replace(plain, arguments=placed(plain.arguments, place, new)) for new in news]
        for call in [*[largest(stage, plain, place)] * is_a_number, *calls] if place not in signature else ():
            steps = cashed(with_its_payment(stage, call))
            better = minus(stage.flow(steps, her), usual)
            if steps and min(better) >= 0 < max(better):
                yield steps
