"""A bet or a draw that is settled at once can be taken back when it loses."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from evmassay.plan.timing import reads_block_values
from evmassay.plan.tracing.solver import Solver, trace_of
from evmassay.proof.policy import MATERIAL
from evmassay.scenario.bets import bet
from evmassay.scenario.model import Call, Wait, door_of
from evmassay.scenario.rewrite import scaled
from evmassay.scenario.stage import Stage
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.templates.proposal import Proposal, told

_SAMPLES = 150
_SPARE_WINS = 12
"""With this many to spare, bad luck in any of the prover's draws is out of the question."""
_MOST_TRIES = 3_000
_MORE_LOTS = 4
_DRAWS = 100


def taken_back(executor: Executor) -> Iterator[Proposal]:
    stage, story, mutators = executor.stage, executor.story, executor.mutators
    executor.go_to_end()
    pot = stage.total(stage.holders)[0]
    if not (pot and reads_block_values(stage)):
        return
    leaving = [step for step in story.ways_out[mutators.puppet] if isinstance(step, Call)]
    for way_in in dict.fromkeys(story.ways_in[mutators.puppet]):
        executor.go_to_end()
        with Solver(stage).traced(way_in) as traced:
            if not traced.trace.rests_on_chance:
                continue
        # What she has won may wait for her on the books. A bet's arguments are read before it is made.
        calls = [step for step in way_in if isinstance(step, Call)]
        calls += [call for call in leaving if not call.arguments]
        for factor in (Fraction(1), Fraction(1, 10)):
            [step] = scaled((bet(mutators.account, mutators.puppet, calls),), factor)
            assert isinstance(step, Call)
            if times := _tries_needed(stage, step, pot):
                steps = (*story.steps, replace(step, times=times))
                yield Proposal(
                    told(executor, steps), "theft", Blame("weak-randomness", calls[len(way_in) - 1])
                )
                break


def drawn_again(executor: Executor) -> Iterator[Proposal]:
    """She has one lot beside a user's several, and her contract makes the draw until that one wins."""
    stage, copies, puppet = executor.stage, executor.mutators.copies, executor.mutators.puppet
    usage = copies.usage
    exits = (call for *_, call in usage.exits.values() if isinstance(call, Call))
    collecting = [replace(call, actor=puppet, label=None) for call in exits if not call.arguments]
    for *before, draw in usage.procedures if reads_block_values(stage) else ():
        lots = [at for at, step in enumerate(before) if door_of(step) in usage.deposits]
        if not (lots and isinstance(draw, Call) and isinstance(lot := before[lots[-1]], Call)):
            continue
        theirs, hers = (replace(lot, label=None),) * _MORE_LOTS, copies.bound(lot, puppet, None)
        past = (*before[: lots[-1] + 1], *theirs, hers, *before[lots[-1] + 1 :])
        step = bet(executor.mutators.account, puppet, [draw, *collecting], _DRAWS)
        executor.go_to_start()
        is_a_draw = stage.succeeds(past) and stage.works((draw,)) and trace_of(stage, draw).rests_on_chance
        if is_a_draw and stage.flow((step,), puppet)[0] > 0:
            scenario = told(executor, (*past, step), way_out=(replace(draw, label=None),))
            yield Proposal(scenario, "theft", Blame("weak-randomness", draw))


def _tries_needed(stage: Stage, step: Call, pot: int) -> int | None:
    held, gains = stage.holdings(step.target)[0], []
    with stage.trial():
        for _ in range(_SAMPLES):
            with stage.trial():
                stage.do(step)
                gains.append(stage.holdings(step.target)[0] - held)
            stage.do(Wait(1))
    wins = [gain for gain in gains if gain > 0]
    if not 0 < len(wins) < _SAMPLES:
        return None
    needed = min(pot // max(wins), 2 * _SPARE_WINS + int(1.5 * MATERIAL * pot) // max(wins))
    times = -(-(needed + _SPARE_WINS) * _SAMPLES // len(wins) // 50) * 50
    return times if times <= _MOST_TRIES else None
