"""A lock that needs no attacker: paying in more gets a user less back than paying in half as much."""

from collections.abc import Iterator

from evmassay.proof.case import Case, Run, dust
from evmassay.proof.losses import MATERIAL
from evmassay.proof.verdict import Harm, Refusal
from evmassay.world import words


def locks(case: Case) -> Iterator[Harm | Refusal]:
    whole, half = case.attacked, case.control
    contracts = tuple(case.stage.audited)
    for asset, kind in enumerate(case.assets):
        for victim in case.honest:
            paid, paid_half = (case.paid_in(run, (victim,), asset) for run in (whole, half))
            back, back_half = (_returned(case, run, victim, asset) for run in (whole, half))
            stuck = case.net(whole, contracts, asset) - 2 * max(case.net(half, contracts, asset), 0)
            if paid <= paid_half or paid - back < dust(kind) or back_half < (1 - MATERIAL) * paid_half:
                continue
            # A cap, a tier or a kept overpayment gives less in proportion, but never less outright.
            if back > (1 - MATERIAL) * back_half or stuck < MATERIAL * paid or _traded(case, victim, asset):
                yield Refusal("ordinary path", "a fee, a cap or a purchase explains the difference")
                continue
            who = words.person(victim)
            summary = (
                f"{who} pays in {case.amount(paid, kind)} and gets back {case.amount(back, kind)}; "
                f"paying in {case.amount(paid_half, kind)} gets back {case.amount(back_half, kind)}."
            )
            gauge = case.holdings_gauge((victim,), kind, f"{who}'s")
            yield Harm("lock", words.sentence(summary), (gauge,), None, victim, kind.name, paid - back)


def _returned(case: Case, run: Run, victim: str, asset: int) -> int:
    return case.net(run, (victim,), asset) + case.paid_in(run, (victim,), asset)


def _traded(case: Case, victim: str, asset: int) -> bool:
    others = (other for other in range(len(case.assets)) if other != asset)
    return any(case.net(case.attacked, (victim,), other) > 0 for other in others)
