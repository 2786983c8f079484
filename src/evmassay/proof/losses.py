"""Who ends short, and of what: the one measure of loss, for the prover, the search's oracles and tuning."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from evmassay.plan.effort import AT_ONCE
from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.solvency import still_owed
from evmassay.scenario.assets import Asset, dust
from evmassay.scenario.model import Steps
from evmassay.scenario.rewrite import offers

Excuse = Literal["small", "exchanged", "unearned", "passed on"]
"""Why a shortfall breaks no law."""


def least_loss(asset: Asset, paid: int, due: int) -> int:
    """The least that counts, for one who has `paid` in and is `due` to end with so much more than that."""
    of_earnings = due > policy.LEAST_EARNINGS * paid
    return max(math.ceil(policy.MATERIAL * (due if of_earnings else paid + max(due, 0))), dust(asset))


@dataclass(frozen=True)
class Loss:
    victim: str
    asset: int
    paid: int
    due: int
    """Her net result if she got all that is hers: zero for a deposit returned, more for earnings."""
    short: int
    together: int
    """How much poorer the honest parties are, all told. Where the books still owe it, at least her part."""
    is_owed: bool = False
    """The books still promise it to her, and it is not there."""

    @property
    def is_of_earnings(self) -> bool:
        """Whether she still gets back what she paid in."""
        return self.short - max(self.due, 0) < max(policy.MATERIAL * self.paid, 1)

    @property
    def claim(self) -> int:
        """That which she has lost a part of."""
        return max(self.short, max(self.due, 0) + (0 if self.is_of_earnings else self.paid))

    def shown_in(self, case: Case, run: Run, share: float = policy.MOST) -> bool:
        """Whether a what-if run leaves her, and the honest side, short by much the same."""
        hers = self.due - case.net(run, (self.victim,), self.asset)
        lost = hers if self.is_owed else min(hers, poorer(case, run, self.asset))
        return lost >= share * min(self.short, self.together)

    def recurs_in(self, case: Case, run: Run, share: float = policy.MOST) -> bool:
        """The same, and through the attack: she may end short only because her way out no longer fits."""
        gain = case.gain(case.attacked, self.asset)
        pays = gain <= 0 or case.gain(run, self.asset) >= share * gain
        return run.failure is None and pays and self.shown_in(case, run, share)

    def remains_after(self, case: Case, steps: Steps, share: float = policy.MOST) -> bool:
        """Whether another story leaves her as short, even if she then looks for a new way out."""
        if not self.shown_in(case, case.run(steps), share):
            return False
        told = (*steps, *case.scenario.way_out)
        hers = case.claim(told, (self.victim,), policy.ONE_LOOK, self.asset, afresh=True)
        return self.is_short_with(hers.net[self.asset], share)

    def is_short_with(self, net: int, share: float = policy.MOST) -> bool:
        return self.due - net >= share * min(self.short, self.together)


def poorer(case: Case, run: Run, asset: int) -> int:
    return case.net(case.control, case.honest, asset) - case.net(run, case.honest, asset)


def shortfalls(case: Case, run: Run) -> Iterator[Loss]:
    """What each honest party ends with less than in the control, before any question of whose it is."""
    control = case.control
    for asset, kind in enumerate(case.assets):
        for victim in case.honest:
            usual = case.net(control, (victim,), asset)
            if (short := usual - case.net(run, (victim,), asset)) >= dust(kind):
                paid = case.paid_in(control, (victim,), asset)
                yield Loss(victim, asset, paid, usual, short, poorer(case, run, asset))


def losses(case: Case, is_cheated: Callable[[Case, Loss], bool] = lambda *_: False) -> Iterator[Loss]:
    """The shortfalls that break a law: a promise that can't be kept, or a claim that another has lowered.

    More of another asset makes up for one, unless she `is_cheated` in that trade.
    """
    for shortfall in shortfalls(case, case.attacked):
        if isinstance(loss := weighed(case, shortfall, is_cheated), Loss):
            yield loss


def weighed(
    case: Case, loss: Loss, is_cheated: Callable[[Case, Loss], bool] = lambda *_: False
) -> Loss | Excuse:
    """The part of a shortfall that breaks a law, or why none does."""
    kind = case.assets[loss.asset]
    least = least_loss(kind, loss.paid, loss.due)
    if loss.short < max(policy.SLIVER * loss.together, least * policy.GAP / policy.MATERIAL):
        return "small"
    if _is_compensated(case, loss.victim) and not (has_lost_a_right(case, loss) or is_cheated(case, loss)):
        return "exchanged"
    if owed := still_owed(case, loss.victim, loss.asset, loss.short):
        due, together = loss.due - loss.short + owed, max(loss.together, owed)
        return replace(loss, due=due, short=owed, together=together, is_owed=True)
    whole = loss.short
    if loss.together >= dust(kind) and _is_contested(case, loss):
        due = _earned(case, loss)
        loss = replace(loss, due=due, short=loss.short - (loss.due - due))
    enough = max(least_loss(kind, loss.paid, loss.due), policy.MATERIAL * loss.short)
    if min(loss.short, loss.together) >= enough:
        return loss
    if whole < least:
        return "small"
    return "unearned" if loss.short < enough else "passed on"


def _is_contested(case: Case, loss: Loss) -> bool:
    """What she has not yet earned is open to anyone who pays in, and may lapse. Nobody may just take it."""
    if loss.due <= 0 or not case.scenario.attack or offers(case.scenario):
        return False
    is_taken = case.gain(case.attacked, loss.asset) >= policy.THIEFS_SHARE * loss.short
    is_most = loss.short >= policy.MOST * (loss.paid + loss.due)
    return needs_stake(case, loss.asset) or not (is_taken or is_most)


def _is_compensated(case: Case, victim: str) -> bool:
    """Whether she has more of something else instead. A receipt that she can't redeem is nothing."""
    attacked, control = case.attacked, case.control

    def least(asset: int) -> float:
        """What she has paid in is no dust to her, however few wei it is."""
        kind, stake = case.assets[asset], case.paid_in(control, (victim,), asset)
        return min(1 if kind.is_nft else policy.CONSOLATION * dust(kind), policy.MATERIAL * stake or math.inf)

    return any(
        attacked.end[victim][asset] - control.end[victim][asset] >= least(asset)
        and not _is_a_receipt(case, victim, asset)
        for asset in range(len(case.assets))
    )


def has_lost_a_right(case: Case, loss: Loss) -> bool:
    """Whether she has paid for a right to buy, as an option is, and the attacker takes it for nothing.

    The price that the victim is spared then makes up for nothing, and is no price if the attacker pays it.
    """
    attacked, control, victim, scenario = case.attacked, case.control, loss.victim, case.scenario
    nets = [case.net(attacked, (victim,), at) for at in range(len(case.assets))]
    is_spared = any(end < held for end, held in zip(control.end[victim], attacked.end[victim], strict=True))
    has_paid = max(nets) <= 0 and any(-net >= dust(a) for net, a in zip(nets, case.assets, strict=True))
    is_as_before = attacked.before_exit[victim] == control.before_exit[victim]
    if loss.paid or not (scenario.attack and is_spared and has_paid and is_as_before):
        return False
    told = zip(attacked.steps, attacked.flows, strict=True)
    free = tuple(step for step, flow in told if scenario.is_in_control(step) or min(flow) >= 0)
    return loss.is_short_with(case.net(case.run(free), (victim,), loss.asset))


def _is_a_receipt(case: Case, victim: str, asset: int) -> bool:
    """Whether the control's way out takes this token back from her."""
    end = case.control.end[victim][asset]
    if case.control.before_exit[victim][asset] > end:
        return True
    if case.assets[asset].name not in case.stage.audited:
        return False
    stage = case.at(case.control_steps)
    return any(stage.do(step).ok and case.held(victim)[asset] > end for step in case.scenario.way_out)


def _earned(case: Case, loss: Loss) -> int:
    """Of what she is due, the most that she could have had just before any of the attacker's turns."""
    steps, is_attack = case.scenario.steps, case.scenario.is_attack
    turns = [at for at, step in enumerate(steps) if is_attack(step) and not (at and is_attack(steps[at - 1]))]
    earned = case.seeded(loss.asset) if loss.victim == case.scenario.deployer else 0
    for at in turns:
        if earned < loss.due:
            earned = max(earned, could_have(case, steps[:at], loss))
    return min(earned, loss.due)


def could_have(case: Case, steps: Steps, loss: Loss) -> int:
    """Her claim after these steps, with time held still."""
    return case.claim(steps, (loss.victim,), AT_ONCE, loss.asset).net[loss.asset]


def needs_stake(case: Case, asset: int) -> bool:
    """Whether the attack depends on the attacker paying anything in."""
    attacked = case.attacked
    if not case.pays_anything(attacked):
        return False

    def lost(run: Run) -> int:
        return sum(each.short for each in shortfalls(case, run) if each.asset == asset)

    return lost(case.run(case.without_payments)) < policy.MOST * lost(attacked)
