"""The ordinary path for rights and credit: what is bought, or comes to all with time, is not taken."""

from collections.abc import Collection
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case, Run, restaged
from evmassay.proof.gates.resizing import ANY_SETTING, guessed_setting
from evmassay.proof.twins import once_each, then_leaving, with_exit
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario.assets import Asset, is_bare_transfer
from evmassay.scenario.model import Call, door_of

_GATE = "ordinary path"
_FREE = "she would have to get it for nothing"
_AT_ONCE = "it would have to work with no time passing"


def not_bought_or_awaited(
    case: Case, harm: Harm, *, is_hijack: bool = False, taken: Collection[Call] = ()
) -> Refusal | None:
    """A right that is for sale, or that opens to all with time, is not taken."""
    is_free = _is_repaid_by(case, taken)
    refusal = _not_guessed(case, harm) if is_free else not_bought(case, harm, is_hijack=is_hijack)
    if refusal or case.without_waits.shows(harm):
        return refusal
    return Refusal(_GATE, "it opens to everyone with time", _AT_ONCE)


def not_bought(case: Case, harm: Harm, *, is_hijack: bool = False) -> Refusal | None:
    pays = any(case.gain(case.attacked, asset) < 0 for asset in range(len(case.assets)))
    if (pays or _paid_for(case, harm)) and not (is_hijack and _is_refundable(case)):
        return Refusal(_GATE, f"{case.attacker_name} pays for it", _FREE)
    return _not_guessed(case, harm)


def _is_repaid_by(case: Case, taken: Collection[Call]) -> bool:
    """Whether she has paid, and a right that she has `taken` from the deployer hands all of it back at once.

    A seat that is really for sale does not let its buyer keep the price.
    """
    run, assets = case.attacked, range(len(case.assets))
    if not (taken and case.pays_anything(run)):
        return False
    ends = (case.run((*case.scenario.steps, call), ()) for call in taken)
    return any(all(case.net(end, case.attackers, at) >= 0 for at in assets) for end in ends) and any(
        case.net(_leaving_without(case, taken), case.attackers, at) < 0 for at in assets
    )


def _leaving_without(case: Case, taken: Collection[Call]) -> Run:
    """She pays, and leaves by the functions that are open to all."""
    doors, steps = set(map(door_of, taken)), with_exit(case, case.only_payments)
    return case.run(tuple(step for step in steps if door_of(step) not in doors), ())


def _is_refundable(case: Case) -> bool:
    """Whether what she pays is a deposit. That may buy a say, but never the run of a contract's storage."""
    run = case.attacked
    left = then_leaving(case, case.only_payments)
    return all(
        -case.gain(left, at) <= policy.MATERIAL * case.outlay(run, at) for at in range(len(case.assets))
    )


def _not_guessed(case: Case, harm: Harm) -> Refusal | None:
    reason = guessed_setting(case, lambda other: other.shows(harm))
    return Refusal(_GATE, reason, ANY_SETTING) if reason else None


def _paid_for(case: Case, harm: Harm) -> bool:
    free = case.without_payments
    return free != case.scenario.steps and not case.varied(free).shows(harm)


def unpaid_and_instant(case: Case, harm: Harm, forged: Asset) -> Refusal | None:
    """What is bought or earned is not forged."""

    def pays(story: Case) -> bool:
        return any(
            story.gain(story.attacked, at) < 0 for at, asset in enumerate(case.assets) if asset != forged
        )

    if pays(case):
        return Refusal(_GATE, f"{case.attacker_name} pays for it", _FREE)
    scenario = case.scenario
    # What she has for a deposit may lapse before she gets the deposit back, as an option does.
    at_once = case.run(scenario.steps, frozen_from=0)
    if any(case.gain(at_once, at) < 0 for at, asset in enumerate(case.assets) if asset != forged):
        return Refusal(_GATE, f"{case.attacker_name} ties up a deposit for it", _AT_ONCE)
    setup, steps = (
        tuple(s for s in each if scenario.is_attack(s) or not is_bare_transfer(s, case.stage.audited))
        for each in (scenario.setup, scenario.steps)
    )
    giftless = replace(scenario, setup=setup, steps=steps)
    if giftless != scenario and once_each(case) == scenario.steps:
        with restaged(case, giftless) as other:
            if other and (pays(other) or not other.shows(harm)):
                return Refusal(_GATE, "assets that were sent without being credited pay for it", _FREE)
    return instant(case, harm)


def instant(case: Case, harm: Harm) -> Refusal | None:
    if not case.shown_frozen(harm.gauges, 0):
        return Refusal(_GATE, "it is earned over time", _AT_ONCE)
    return _not_guessed(case, harm)
