"""A user leaves a signer unset in what she makes out to the attacker, who presents nobody's signature."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.plan.signatures import places, signed_by
from evmassay.proof.signatures import VOID, with_parts
from evmassay.scenario.expressions import ZERO, Noted, Ref, Sign
from evmassay.scenario.model import Call, Note, Step, Steps, door_of
from evmassay.scenario.rewrite import expressions, placed
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told


def left_unset(executor: Executor) -> Iterator[Proposal]:
    stage, her = executor.stage, executor.mutators.account
    procedures = executor.mutators.copies.usage.procedures
    for *before, call in {door_of(steps[-1]): steps for steps in procedures[::-1]}.values():
        if not (isinstance(call, Call) and any(isinstance(e, Sign | Noted) for e in expressions(call))):
            continue
        unsigned = tuple(step for step in before if not isinstance(step, Note))
        for past, void in product(_made_out_to_her(executor, unsigned), VOID):
            forged = replace(with_parts(call, places(stage, call), void), actor=her)
            executor.go_to_start()
            with stage.trial():
                pays = stage.succeeds(past) and max(stage.flow((forged,), her)) > 0
                # Where no signer means that no signature is needed, the user has meant her to draw freely.
                is_checked = not stage.works((signed_by(stage, forged, her),))
            if pays and is_checked:
                scenario = told(executor, (*past, forged), way_out=())
                yield Proposal(scenario, "theft", Blame("access-control", forged))
                break


def _made_out_to_her(executor: Executor, steps: Steps) -> Iterator[Steps]:
    """With nobody for one of the people whom a call names, and with her for another."""
    for at, step in enumerate(steps):
        yield from ((*steps[:at], each, *steps[at + 1 :]) for each in _renamed(executor, step))


def _renamed(executor: Executor, step: Step) -> Iterator[Call]:
    if isinstance(step, Call):
        people = [place for place, kind, _ in executor.mutators.copies.holes(step) if kind == "person"]
        for signer, payee in product(people, people):
            if signer != payee:
                unset = placed(step.arguments, signer, ZERO)
                yield replace(step, arguments=placed(unset, payee, Ref(executor.mutators.account)))
