"""Ways in that no guess finds: those that take an exact payment, or the user's own signature."""

from collections.abc import Container
from itertools import islice

from evmassay.plan.entries import Newcomer, WayIn
from evmassay.plan.signatures import places, signed_by, signing
from evmassay.plan.tracing.solver import Solver
from evmassay.scenario.assets import minus
from evmassay.scenario.model import Call

_STARTS = 2
_SIGNED_STARTS = 4


def exact_entries(user: Newcomer, known: Container[tuple[str, str]]) -> list[WayIn]:
    stage, solver, found = user.stage, Solver(user.stage), []
    held = stage.holdings(user.actor)
    for contract, function in stage.services():
        if function.payable and (contract, function.signature) not in known and not stage.is_hurried():
            mended = (solver.mended((call,), 6) for call in islice(user.calls(contract, function), _STARTS))
            for [call] in islice(filter(None, mended), 1):
                with stage.trial():
                    stage.do(call)
                    paid = minus(held, stage.holdings(user.actor))
                found += [WayIn((call,), paid)] if isinstance(call, Call) and paid[0] > 0 else []
    return found + _signed_entries(user, known)


def _signed_entries(user: Newcomer, known: Container[tuple[str, str]]) -> list[WayIn]:
    """She signs whatever digest the call turns out to check, as her wallet would for a permit."""
    stage, solver, found = user.stage, Solver(user.stage), []
    for contract, function in stage.services():
        is_signed = places(stage, Call(user.actor, contract, function.signature))
        if not is_signed or (contract, function.signature) in known or stage.is_hurried():
            continue
        calls = (signed_by(stage, call, user.actor) for call in user.calls(contract, function))
        for blank in islice(calls, _SIGNED_STARTS):
            with solver.traced((blank,)) as traced:
                [call] = signing(traced, user.actor) if traced.trace.digests else [blank]
            paid = tuple(-change for change in stage.flow((call,), user.actor))
            if isinstance(call, Call) and max(paid) > 0:
                found.append(WayIn((call,), paid))
                break
    return found
