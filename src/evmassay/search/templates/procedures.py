"""Openings that put a whole procedure to an attacker's use. They cost more to build, so they come second."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, TRANSFER, Asset
from evmassay.scenario.expressions import MAX_WORD, Expr, Num, Ref, View
from evmassay.scenario.model import Call, Callback, Reject, Step, Wait, actor_of
from evmassay.scenario.rewrite import leaves, placed, recast
from evmassay.search.mutation.mutators import Mutators, Plan, at_the_end, filled, numbers_of

_MOST_LOANS = 2
_MOST_PLANS = 200
_LOAN_LIMIT = "maxFlashLoan(address)"
"""From ERC-3156."""


def misused_procedures(mutators: Mutators) -> list[Plan]:
    """The stage must stand at the end of the story."""
    plans = islice(_on_borrowed_weight(mutators), _MOST_PLANS)
    return list(map(list, dict.fromkeys(map(tuple, plans))))


def _on_borrowed_weight(mutators: Mutators) -> Iterator[Plan]:
    """The owner's procedure in her own name: as it is, and with each step made while she holds a loan."""
    stage, puppet, deployer = mutators.stage, mutators.puppet, mutators.stage.scenario.deployer
    his = [step for step in mutators.story.way_out if isinstance(step, Wait) or actor_of(step) == deployer]
    steps = recast(tuple(his), deployer, puppet)
    if sum(isinstance(step, Call) for step in steps) < 2:
        return
    yield at_the_end(*steps)
    # A count of backers may not ask who they are.
    for at, call in enumerate(steps):
        if isinstance(call, Call) and at:
            yield at_the_end(*steps[:at], replace(call, actor=mutators.account, label=None), *steps[at:])
    for token, loan, repayment in islice(_loans(mutators), _MOST_LOANS):
        # Votes may count only once she has named herself as her delegate.
        naming = [f for t, f in stage.services() if t == token.name and f.signature == f"{f.name}(address)"]
        before: list[Step] = [filled(puppet, token.name, f, Ref(puppet), Num(0)) for f in naming]
        before.append(Call(puppet, token.name, APPROVE, (Ref(loan.target), Num(MAX_WORD))))
        for at, call in enumerate(steps):
            if isinstance(call, Call):
                inside = Callback(puppet, (replace(call, label=None), *repayment))
                yield at_the_end(*before, *steps[:at], inside, loan, *steps[at + 1 :])


def _loans(mutators: Mutators) -> Iterator[tuple[Asset, Call, tuple[Call, ...]]]:
    """A token, a call that lends her all it can of it for one callback, and how she then repays."""
    stage, puppet = mutators.stage, mutators.puppet
    for (target, function), token in product(stage.services(), mutators.words.tokens):
        if token.is_nft or len(numbers_of(function)) != 1:
            continue
        limits: list[Expr] = [token.held_by(target)]
        if _LOAN_LIMIT in stage.contracts[target].by_signature:
            limits.insert(0, View(target, _LOAN_LIMIT, (Ref(token.name),)))
        amount = Num(next(filter(None, map(stage.maybe, limits)), 0), token.name)
        call = filled(puppet, target, function, Ref(puppet), amount)
        found = leaves(abi.input_types(call.function), call.arguments)
        addresses = [place for place, kind, _ in found if kind == "address"]
        calls = [
            call,
            *(replace(call, arguments=placed(call.arguments, p, Ref(token.name))) for p in addresses),
        ]
        approval = Call(puppet, token.name, APPROVE, (Ref(target), Num(MAX_WORD)))
        pushed = (Call(puppet, token.name, TRANSFER, (Ref(target), amount)),)
        for loan, repayment in product(calls if amount.value else (), ((), pushed)):
            is_open = stage.works((approval, Callback(puppet, repayment), loan))
            if is_open and not stage.works((approval, Reject(puppet), loan)):
                yield token, loan, repayment
                break
