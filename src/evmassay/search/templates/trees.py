"""The owner publishes a Merkle tree that pays a user and the attacker, who claims more than her leaf."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product

from evmassay.plan.filling import plain_arguments
from evmassay.plan.pool import kind_by_name, slots
from evmassay.plan.trees import PROOF, Leaf, leaf_of, made_up_roots, numbers_in, rooted, roots_of
from evmassay.scenario import abi
from evmassay.scenario.assets import minus
from evmassay.scenario.draw import Draw
from evmassay.scenario.expressions import ZERO, Expr, Items, Math, Num, Ref
from evmassay.scenario.model import Call, Scenario
from evmassay.scenario.rewrite import placed
from evmassay.scenario.stage import SetupFailed, Stage, staged
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal

_DRAW = Draw("trees")
_MOST_PAIRS = 8
_ALIASES = (1, 2**8, 2**16, 2**32, 2**64, 2**128)
"""An index may be cut to fewer bits where the proof is checked than where it is marked as used."""


def overclaimed(executor: Executor) -> Iterator[Proposal]:
    stage, story = executor.stage, executor.story
    claims = [(t, f) for t, f in stage.services() if PROOF in abi.input_types(f.signature)]
    if not claims:
        return
    executor.go_to_end()
    roots = made_up_roots(stage, (*stage.scenario.setup, *story.steps))
    user, her = stage.scenario.honest[0], executor.mutators.account
    for target, function in claims if roots else ():
        theirs, hers = (list(_leaves(stage, each, target, function, roots)) for each in (user, her))
        pairs = ((a, b) for a, b in product(theirs, hers) if a.root == b.root)
        for first, second in islice(pairs, _MOST_PAIRS):
            for root in roots_of(first, second):
                if (found := _in_a_tree(executor, first, second, root)) is not None:
                    yield from found
                    return


def _leaves(
    stage: Stage, party: str, target: str, function: abi.Function, roots: dict[int, Expr]
) -> Iterator[Leaf]:
    """Hers, for half of what the contract holds, under each of the first ids."""
    pots = [(a, n) for a, n in zip(stage.assets, stage.holdings(target), strict=True) if n and not a.is_nft]
    for asset, held in pots[-1:]:
        round_ = 10 ** (len(str(held)) - 1)
        arguments = plain_arguments(function, Ref(party), Num(held // round_ * round_ // 2, asset.name))
        arguments = placed(arguments, (abi.input_types(function.signature).index(PROOF),), Items(()))
        ids = [place for place, each, _ in slots(function.inputs, arguments) if kind_by_name(each) == "id"][
            :2
        ]
        for numbers in product((ZERO, Num(1)), repeat=len(ids)):
            for place, number in zip(ids, numbers, strict=True):
                arguments = placed(arguments, place, number)
            if leaf := leaf_of(stage, Call(party, target, function.signature, arguments), roots):
                yield leaf


def _in_a_tree(executor: Executor, first: Leaf, second: Leaf, root: Expr) -> list[Proposal] | None:
    """The attacks on this tree, if both can claim from it."""
    theirs, hers = first.beside(second), second.beside(first)
    scenario = rooted(executor.stage.scenario.with_steps(executor.story.steps), first.root, root)
    try:
        with staged(scenario, _DRAW) as stage:
            if not (stage.succeeds(scenario.steps) and stage.works((hers, theirs))):
                return None
            return list(_attacks(stage, replace(scenario, way_out=(theirs,)), hers))
    except SetupFailed:
        return None


def _attacks(stage: Stage, scenario: Scenario, hers: Call) -> Iterator[Proposal]:
    """She claims, and then again: alike, from her contract, or with a number that names the same leaf."""
    held, (_, puppet) = stage.total(scenario.attackers), scenario.attackers
    stage.do(hers)
    due = minus(stage.total(scenario.attackers), held)
    shifted = (
        replace(hers, arguments=placed(hers.arguments, place, Math("add", given, Num(by))))
        for (place, given), by in product(numbers_in(hers), _ALIASES)
    )
    for again in (hers, replace(hers, actor=puppet), *shifted):
        with stage.trial():
            stage.do(again)
            is_more = max(minus(minus(stage.total(scenario.attackers), held), due)) > 0
        if is_more:
            steps = (*scenario.steps, hers, again)
            yield Proposal(replace(scenario, steps=steps), "theft", Blame("signature-replay", again))
