"""The ordinary path for bets that are taken back: the loss must come from picking the lucky draws."""

from collections.abc import Iterator
from dataclasses import replace
from statistics import mean

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.losses import Loss, poorer
from evmassay.proof.verdict import Refusal
from evmassay.scenario.bets import is_bet, kept_regardless
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Call, Step, Steps, Wait
from evmassay.scenario.stage import SetupFailed, staged

_GATE = "ordinary path"


def fair_play(case: Case, loss: Loss) -> Refusal | None:
    steps = case.scenario.steps
    if not all(case.scenario.is_attack(s) and s.target in case.stage.operators for s in _bets(steps)):
        return Refusal(_GATE, "only an attacker's own contract places bets")
    without = tuple(step for step in steps if not is_bet(step))
    blind = tuple(kept_regardless(s) if isinstance(s, Call) and is_bet(s) else s for s in steps)
    if (
        loss.shown_in(case, case.run(without), policy.TRACE)
        or mean(_losses(case, loss, blind)) >= policy.MOST
    ):
        return Refusal(_GATE, "the loss is there too when no bet is taken back")
    if _is_foreseeable(case, loss):
        return Refusal(_GATE, "the same tries win in any draw, so anyone could make just those")
    return None


def _bets(steps: Steps) -> list[Call]:
    return [step for step in steps if isinstance(step, Call) and is_bet(step)]


def _is_foreseeable(case: Case, loss: Loss) -> bool:
    """Whether the tries that win here win under other keys and block values too, as a faucet's first does."""
    stage = case.at(())
    winners: list[Step] = []
    for step in case.scenario.steps:
        if isinstance(step, Call) and is_bet(step):
            once = replace(step, times=1, label=None)
            kept = (any(stage.do(once).output) for _ in range(step.times))
            winners += [kept_regardless(once) if won else Wait(1) for won in kept]
        else:
            stage.do(step)
            winners.append(step)
    return all(share >= policy.MOST for share in _losses(case, loss, tuple(winners)))


def _losses(case: Case, loss: Loss, steps: Steps) -> Iterator[float]:
    """What these steps cost the honest parties in other draws, as shares of the loss."""
    scenario = case.scenario.with_steps(steps)
    for number in range(policy.OTHER_DRAWS):
        try:
            with staged(scenario, Draw(f"{case.stage.draw.seed}/chance/{number}")) as other:
                twin = Case(other, other.mark(), scenario)
                share = poorer(twin, twin.attacked, loss.asset) / loss.together
        except SetupFailed:
            share = 1
        yield share
