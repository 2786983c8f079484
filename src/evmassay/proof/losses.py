"""Who ends short, and of what. Theft and lock both rest on this."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from evmassay.plan.leaving import AT_ONCE, find_way_out
from evmassay.proof.case import Case, Run
from evmassay.scenario.assets import TRANSFER, dust
from evmassay.scenario.expressions import ETHER, Num, Ref
from evmassay.scenario.model import Call, Force, Step, Steps
from evmassay.scenario.rewrite import recast
from evmassay.scenario.stage import STRANGER

MATERIAL = 0.2
"""The share of her stake that a victim must lose. Fees, tips and rounding stay below it."""


@dataclass(frozen=True)
class Loss:
    victim: str
    asset: int
    due: int
    """Her net result if she got all that is hers: zero for a deposit returned, more for earnings."""
    short: int
    stake: int
    together: int
    """How much poorer the honest parties are, all told."""

    def shown_in(self, case: Case, run: Run, share: float = 0.5) -> bool:
        """Whether a what-if run leaves her, and the honest side, short by much the same."""
        hers = self.due - case.net(run, (self.victim,), self.asset)
        return min(hers, poorer(case, run, self.asset)) >= share * min(self.short, self.together)

    def recurs_in(self, case: Case, run: Run, share: float = 0.5) -> bool:
        """The same, and through the attack: she may end short only because her way out no longer fits."""
        gain = case.gain(case.attacked, self.asset)
        pays = gain <= 0 or case.gain(run, self.asset) >= share * gain
        return run.failure is None and pays and self.shown_in(case, run, share)


def poorer(case: Case, run: Run, asset: int) -> int:
    return case.net(case.control, case.honest, asset) - case.net(run, case.honest, asset)


def losses(case: Case) -> Iterator[Loss]:
    """Each honest party that gets back materially less than she put in or could already claim."""
    attacked, control = case.attacked, case.control
    for asset, kind in enumerate(case.assets):
        together = poorer(case, attacked, asset)
        if together < dust(kind):
            continue
        for victim in case.honest:
            net, usual = case.net(attacked, (victim,), asset), case.net(control, (victim,), asset)
            if usual - net < dust(kind) or _compensated(case, victim):
                continue
            # One who pays nothing competes for nothing, so all that the control gives is the victim's.
            due = (
                min(usual, _claimable(case, victim, asset))
                if usual > 0 and needs_stake(case, asset)
                else usual
            )
            short = due - net
            stake = max(case.paid_in(control, (victim,), asset) + max(due, 0), short)
            if short >= dust(kind) and min(short, together) >= MATERIAL * stake:
                yield Loss(victim, asset, due, short, stake, together)


def _compensated(case: Case, victim: str) -> bool:
    """Whether she has more of something else instead. A receipt that she can't redeem is nothing."""
    attacked, control = case.attacked, case.control

    def least(asset: int) -> float:
        """What she has paid in is no dust to her, however few wei it is."""
        kind, stake = case.assets[asset], case.paid_in(control, (victim,), asset)
        return min(10 * dust(kind) - 9 * kind.is_nft, MATERIAL * stake or math.inf)

    return any(
        attacked.end[victim][asset] - control.end[victim][asset] >= least(asset)
        and control.before_exit[victim][asset] <= control.end[victim][asset]
        and not _issued_on_the_way(case, victim, asset)
        for asset in range(len(case.assets))
    )


def _issued_on_the_way(case: Case, victim: str, asset: int) -> bool:
    """Whether the control's way out both hands her this token and takes it back."""
    if case.assets[asset].name not in case.stage.audited:
        return False
    stage = case.at(case.control_steps)
    peak = 0
    for step in case.scenario.way_out:
        stage.do(step)
        peak = max(peak, stage.holdings(victim)[asset])
    return peak > case.control.end[victim][asset]


def _claimable(case: Case, victim: str, asset: int) -> int:
    """The most that she could have had, net, just before any of the attacker's turns."""
    steps, is_attack = case.scenario.steps, case.scenario.is_attack
    turns = [at for at, step in enumerate(steps) if is_attack(step) and not (at and is_attack(steps[at - 1]))]
    seeded = sum(case.stage.start[name][asset] for name in case.stage.audited)
    floor = seeded if victim == case.scenario.deployer else 0
    return max([floor, *(could_have(case, steps[:at], victim, asset) for at in turns)])


def could_have(case: Case, steps: Steps, victim: str, asset: int) -> int:
    """Her net result if the honest parties left after these steps, without waiting for anything."""
    results = []
    for written in (tuple(step for step in case.scenario.way_out if isinstance(step, Call)), ()):
        stage = case.at((*steps, *written))
        parties = [victim] if stage.examples.calls else []
        find_way_out(stage, (*steps, *written), AT_ONCE, parties, prefix="early")
        results.append(stage.holdings(victim)[asset] - stage.start[victim][asset])
    return max(results)


def is_anyones(case: Case, loss: Loss) -> bool:
    """Whether her way out would pay a stranger too, which makes it no claim of hers."""
    stage = case.at((*case.control_steps, *recast(case.scenario.way_out, loss.victim, STRANGER)))
    return stage.holdings(STRANGER)[loss.asset] >= loss.short / 2


def needs_stake(case: Case, asset: int) -> bool:
    """Whether the attack depends on the attacker paying anything in."""
    attacked = case.attacked
    if not case.pays_anything(attacked):
        return False
    return poorer(case, case.run(case.without_payments), asset) < poorer(case, attacked, asset) / 2


def still_owed(case: Case, loss: Loss) -> bool:
    """Whether the books are untouched, so that she would be paid if the attacker gave it all back."""
    asset, run = case.assets[loss.asset], case.attacked
    returned: list[Step] = []
    for contract in case.stage.audited:
        missing = case.control.before_exit[contract][loss.asset] - run.before_exit[contract][loss.asset]
        if missing > 0 and asset.name == ETHER:
            returned.append(Force(case.attackers[0], contract, Num(missing)))
        elif missing > 0:
            payer = max(case.attackers, key=lambda name: run.before_exit[name][loss.asset])
            returned.append(Call(payer, asset.name, TRANSFER, (Ref(contract), Num(missing))))
    repaid = case.run((*run.steps, *returned))
    return bool(returned) and loss.due - case.net(repaid, (loss.victim,), loss.asset) < loss.short / 4
