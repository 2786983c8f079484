"""Locks that need no attacker: a larger payment, a token's fee or a refused payment costs a user."""

from collections.abc import Iterator

from evmassay.plan.anybody import strangers_take
from evmassay.plan.leaving import find_way_out
from evmassay.proof import policy
from evmassay.proof.case import Case, Run
from evmassay.proof.losses import losses
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import abi, words
from evmassay.scenario.assets import dust
from evmassay.scenario.model import Call, actor_of
from evmassay.scenario.rewrite import blames_a_fee, leaves, refuser, roots

_AT_ONE_SIZE = "it shows only at some sizes, which real use may never reach"


def locks(case: Case) -> Iterator[Harm | Refusal]:
    if not blames_a_fee(case.scenario) and (user := refuser(case.scenario)):
        return _by_a_refusal(case, user)
    return _by_others_fees(case) if blames_a_fee(case.scenario) else _by_size(case)


def _by_others_fees(case: Case) -> Iterator[Harm]:
    """The token's fees on her own transfers are far less than a material loss."""
    for loss in losses(case):
        kind, who = case.assets[loss.asset], words.person(loss.victim)
        paid = case.paid_in(case.control, (loss.victim,), loss.asset)
        back, usual = (_returned(case, run, loss.victim, loss.asset) for run in (case.attacked, case.control))
        summary = (
            f"{who} pays in {case.amount(paid, kind)} and gets back {case.amount(back, kind)}; "
            f"with a token that takes no fee, {case.amount(usual, kind)}."
        )
        spent, spent_usually = (
            run.before_exit[loss.victim][loss.asset] for run in (case.attacked, case.control)
        )
        # What she has lost before she tries to leave, she has paid in fees herself.
        if loss.short - abs(spent_usually - spent) >= policy.MATERIAL * paid > 0:
            gauge = case.holdings_gauge((loss.victim,), loss.asset, f"{who}'s")
            yield Harm(
                "lock",
                words.sentence(summary),
                (gauge,),
                None,
                loss.victim,
                kind.name,
                loss.short,
                "solvency",
            )


def _by_a_refusal(case: Case, victim: str) -> Iterator[Harm | Refusal]:
    """Sound code undoes a call whose payment fails, or keeps the money for her."""
    ether, steps, hers = case.assets[0], case.scenario.steps, (victim, case.stage.operators[victim])
    paid, usual = case.paid_in(case.control, (victim,), 0), case.net(case.control, hers, 0)
    short = min(usual, 0) - case.net(case.attacked, hers, 0)
    has_more = any(
        case.net(case.attacked, hers, at) > case.net(case.control, hers, at)
        for at in range(1, len(case.assets))
    )
    if not paid or short < max(policy.MATERIAL * paid, dust(ether)) or has_more:
        return
    *before, _, payment, _ = steps
    if strangers_take(case.at(tuple(before)), (payment,), victim)[0] >= policy.MOST * short:
        reason = "the same call would pay a stranger, so the payment is a gift and no claim of hers"
        yield Refusal("ordinary path", reason, "the contract would have to owe her the payment")
        return
    # The way out that was chosen may let the owner collect what she could have claimed first.
    stage = case.at(steps)
    is_unfinished = find_way_out(stage, steps, policy.THOROUGH, prefix="alone").unfinished
    net = case.held(*hers)[0] - sum(case.start[name][0] for name in hers)
    if is_unfinished or min(usual, 0) - net < policy.MOST * short:
        yield Refusal("careful victim", "she can still claim the payment that she refused")
        return
    who, back = words.person(victim), paid + case.net(case.attacked, hers, 0)
    summary = (
        f"{who} pays in {case.amount(paid, ether)} and gets back {case.amount(back, ether)}; "
        f"had it not refused that one payment, {case.amount(paid + usual, ether)}."
    )
    gauge = case.holdings_gauge((victim,), 0, f"{who}'s")
    yield Harm("lock", words.sentence(summary), (gauge,), None, victim, ether.name, short, "honest use")


def _by_size(case: Case) -> Iterator[Harm | Refusal]:
    whole, half = case.attacked, case.control
    contracts = case.stage.holders
    for asset, kind in enumerate(case.assets):
        for victim in case.honest:
            paid, paid_half = (case.paid_in(run, (victim,), asset) for run in (whole, half))
            back, back_half = (_returned(case, run, victim, asset) for run in (whole, half))
            stuck = case.net(whole, contracts, asset) - 2 * max(case.net(half, contracts, asset), 0)
            if paid <= paid_half or paid - back < dust(kind) or back_half < (1 - policy.MATERIAL) * paid_half:
                continue
            # A cap, a tier or a kept overpayment gives less in proportion, but never less outright.
            if (
                back > (1 - policy.MATERIAL) * back_half
                or stuck < policy.MATERIAL * paid
                or _traded(case, victim, asset)
            ):
                yield Refusal("ordinary path", "a fee, a cap or a purchase explains the difference")
                continue
            if not _in_proportion(case):
                yield Refusal("careful victim", "she does something else when her payment is larger")
                continue
            if _has_parted_with_the_means(case, victim, asset):
                yield Refusal("careful victim", "she gives away what she needs to get her payment back")
                continue
            who = words.person(victim)
            summary = (
                f"{who} pays in {case.amount(paid, kind)} and gets back {case.amount(back, kind)}; "
                f"paying in {case.amount(paid_half, kind)} gets back {case.amount(back_half, kind)}."
            )
            gauge = case.holdings_gauge((victim,), asset, f"{who}'s")
            yield Harm(
                "lock",
                words.sentence(summary),
                (gauge,),
                None,
                victim,
                kind.name,
                paid - back,
                "honest use",
                _AT_ONE_SIZE,
            )


def _in_proportion(case: Case) -> bool:
    """Whether each number that the steps send is the same in both runs, or halved in the control."""
    sent = []
    for steps in (case.scenario.steps, case.control_steps):
        stage, numbers = case.at(()), []
        for step in steps:
            if isinstance(step, Call):
                given = leaves((*abi.input_types(step.function), "uint256"), roots(step))
                numbers += [stage.maybe(expr) or 0 for _, abi_type, expr in given if "int" in abi_type]
            stage.do(step)
        sent.append(numbers)
    return all(min(abs(a - b), abs(a - 2 * b)) <= policy.SLACK * a + 1 for a, b in zip(*sent, strict=True))


def _has_parted_with_the_means(case: Case, victim: str, asset: int) -> bool:
    """The control halves all that she does. Whether she is repaid in full if she keeps her other assets."""
    whole = case.attacked
    kept = tuple(
        step
        for step, flow in zip(whole.steps, whole.flows, strict=True)
        if actor_of(step) != victim or flow[asset] or min(flow) >= 0
    )
    run = case.run(kept, case.scenario.way_out)
    least = (1 - policy.MATERIAL) * case.paid_in(whole, (victim,), asset)
    return kept != whole.steps and run.failure is None and _returned(case, run, victim, asset) >= least


def _returned(case: Case, run: Run, victim: str, asset: int) -> int:
    return case.net(run, (victim,), asset) + case.paid_in(run, (victim,), asset)


def _traded(case: Case, victim: str, asset: int) -> bool:
    others = (other for other in range(len(case.assets)) if other != asset)
    return any(case.net(case.attacked, (victim,), other) > 0 for other in others)
