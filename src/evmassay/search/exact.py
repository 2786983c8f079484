"""Ways in that take an exact payment, such as a quantity times a price."""

from collections.abc import Container
from itertools import islice

from evmassay.search.tracing.solver import Solver
from evmassay.world.assets import minus
from evmassay.world.entries import Entry, Newcomer
from evmassay.world.scenario import Call

_STARTS = 2


def exact_entries(user: Newcomer, known: Container[tuple[str, str]]) -> list[Entry]:
    stage, solver, found = user.stage, Solver(user.stage), []
    held = stage.holdings(user.actor)
    for contract, function in stage.services():
        if function.payable and (contract, function.signature) not in known and not stage.is_hurried():
            mended = (solver.mended((call,), 6) for call in islice(user.calls(contract, function), _STARTS))
            for [call] in islice(filter(None, mended), 1):
                with stage.trial():
                    stage.do(call)
                    paid = minus(held, stage.holdings(user.actor))
                found += [Entry((call,), paid)] if isinstance(call, Call) and paid[0] > 0 else []
    return found
