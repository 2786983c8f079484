"""An honest party signs for one payment to the attacker, who presents the signature again."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.plan import guesses
from evmassay.plan.pool import kind_by_name, skeleton, slots
from evmassay.plan.signatures import mirrored, places, signed_by, with_note
from evmassay.plan.tracing.solver import Solver
from evmassay.scenario.assumptions import LIMITED_GRANT
from evmassay.scenario.expressions import ETHER, ZERO, Blob, Expr, Num, Ref, Sign, Text
from evmassay.scenario.model import Call, Note
from evmassay.scenario.rewrite import placed
from evmassay.scenario.stage import Stage
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_USES = 4
_MOST_PLACES = 3
FAR_OFF = Num(4 * 10**9)
"""A deadline is part of what is signed, so it can't move with the clock."""


def replayed(executor: Executor) -> Iterator[Proposal]:
    stage, story, actor = executor.stage, executor.story, executor.mutators.account
    signers = stage.scenario.honest[0], stage.scenario.deployer
    for (target, function), signer, stake in product(
        stage.services(), signers, executor.mutators.words.stakes
    ):
        shape = tuple(skeleton(parameter, 1) for parameter in function.inputs)
        if not isinstance(stake, Num) or not places(stage, Call(actor, target, function.signature, shape)):
            continue
        amount = Num(stake.value // (_USES + 1), stake.unit)
        for blank in _payments(stage, Call(actor, target, function.signature, shape), signer, amount):
            call = signed_by(stage, blank, actor)
            executor.go_to_end()
            with Solver(stage).traced((call,)) as traced:
                digests = [traced.spelling.of(digest) for digest in traced.trace.digests[:1]]
            for digest in digests:
                note = Note(signer, "voucher", Sign(signer, digest))
                use = with_note(stage, call, note.label)
                stories = (
                    (*story.steps, note, *each)
                    for each in ((replace(use, times=_USES),), (use, mirrored(use)))
                )
                executor.go_to_start()
                if not (steps := next(filter(stage.works, stories), ())):
                    continue
                for each in dict.fromkeys((steps, executor.cashed_out(steps))):
                    if executor.signal_of(each, "theft"):
                        blame = Blame("signature-replay", call)
                        yield Proposal(told(executor, each, LIMITED_GRANT), "theft", blame)


def _payments(stage: Stage, blank: Call, signer: str, amount: Num) -> Iterator[Call]:
    """Calls for one amount, in which at most one party is the signer and all the others are she."""
    function = stage.function(blank)
    assert function
    holes = [(place, each, kind_by_name(each)) for place, each, _ in slots(function.inputs, blank.arguments)]
    people, amounts = ([place for place, _, kind in holes if kind == each] for each in ("person", "amount"))
    token = Ref(amount.unit) if amount.unit not in (ETHER, None) else ZERO
    # A number whose name says nothing may be a deadline.
    others = (ZERO, FAR_OFF)[: 1 + (len(amounts) > 1)]
    for other, his, paid in product(others, (*people[:_MOST_PLACES], None), amounts[:_MOST_PLACES] or [()]):
        arguments = blank.arguments
        for place, parameter, kind in holes:
            hinted = guesses.for_a_user(parameter) if "int" in parameter.type else []
            given: dict[str, Expr] = {
                "person": Ref(signer if place == his else blank.actor),
                "contract": token,
                "amount": amount if place == paid else other,
                "data": Blob(b""),
                "text": Text("example"),
            }
            usual = (hinted[0] if isinstance(hinted[0], Num) else FAR_OFF) if hinted else ZERO
            arguments = placed(arguments, place, given.get(kind, usual))
        yield replace(blank, arguments=arguments)
