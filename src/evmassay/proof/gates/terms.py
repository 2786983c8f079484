"""The victim's own terms: what she offers to whoever comes is not taken from her."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, product

from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.price import adapted
from evmassay.proof.losses import Loss, needs_stake
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING, dust
from evmassay.scenario.expressions import Num
from evmassay.scenario.model import Call, Step, Wait, door_of
from evmassay.scenario.rewrite import Place, leaves, placed, pushes_a_price, with_root


def offered(case: Case, loss: Loss) -> str | None:
    return next(chain(_own_terms(case, loss), _own_price(case, loss), _own_price_in_kind(case, loss)), None)


def _own_terms(case: Case, loss: Loss) -> Iterator[str]:
    """A tip, a price or a number of shares that she has set herself is her offer to whoever comes."""
    steps, is_free = case.scenario.steps, not needs_stake(case, loss.asset)
    has_waits = any(isinstance(step, Wait) for step in steps)
    is_pushed = any(pushes_a_price(case.scenario, step) for step in steps)
    for at, call in enumerate(steps[: case.last_attack]):
        if not isinstance(call, Call) or call.actor != loss.victim or call.function in TOKEN_PLUMBING:
            continue
        for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
            if not isinstance(given, Num):
                continue
            # What she has left without a bound, she offers at any price.
            is_boundless = abi.is_uint(abi_type) and given.value == abi.word_mask(abi_type) > policy.A_BOUND
            if is_boundless and is_pushed:  # `pushed.unlimited` finds the bound that she would set.
                continue
            if has_waits and not given.unit and given.value > policy.LARGEST_RATE and not is_boundless:
                continue
            for other in (policy.A_BOUND,) if is_boundless else _other_terms(abi_type, given):
                changed = _with_term(case, at, place, given, Num(other))
                # Others may have taken up a boundless offer too.
                if not is_boundless and (
                    changed.control.failure or changed.honest_results != case.honest_results
                ):
                    continue
                if changed.control.failure and changed.control.failure[0] == changed.scenario.steps[at]:
                    continue
                run = changed.attacked if is_free or is_boundless else adapted(changed, loss)
                if (is_free or is_boundless or run.failure is None) and not loss.remains_after(
                    changed, run.steps, policy.TRACE
                ):
                    which = f"argument {place[0] + 1} to {call.name}"
                    yield f"the victim offers it herself: with another {which}, she is safe"


def _with_term(case: Case, at: int, place: Place, old: Num, new: Num) -> Case:
    """An attacker who repeats the victim's call with the same number has read it, and would read another."""
    steps = case.scenario.steps

    def changed(step: Step) -> Step:
        if not (isinstance(step, Call) and door_of(step) == door_of(steps[at])):
            return step
        given = leaves(abi.input_types(step.function), step.arguments)
        is_read = any(each == place and e == old for each, _, e in given)
        return replace(step, arguments=placed(step.arguments, place, new)) if is_read else step

    later = (changed(step) if case.scenario.is_attack(step) else step for step in steps[at + 1 :])
    return case.varied((*steps[:at], changed(steps[at]), *later))


def _other_terms(abi_type: str, given: Num) -> set[int]:
    if abi_type == "bool":
        return {1 - given.value}
    if not abi.is_uint(abi_type):
        return set()
    others = {
        int(given.value * policy.CRUMB) or 1,
        *(policy.ORDINARY_SETTINGS if given.value < policy.IDS_AHEAD else ()),
    }
    return {n for n in others if n != given.value and n <= abi.word_mask(abi_type)}


def _her_numbers(case: Case, loss: Loss) -> Iterator[tuple[int, Call, Place, str, int]]:
    """Each that the victim states before the attack ends, with its call, its place and its type."""
    for at, call in enumerate(case.attacked.steps[: case.last_attack]):
        if isinstance(call, Call) and call.actor == loss.victim:
            for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
                if abi.is_uint(abi_type) and isinstance(given, Num):
                    yield at, call, place, abi_type, given.value


def _at_her_price(call: Call, place: Place) -> str:
    return f"the victim offers it herself, at the price in argument {place[0] + 1} to {call.name}"


def _own_price(case: Case, loss: Loss) -> Iterator[str]:
    """A price of a few wei that she has set herself is a price all the same."""
    for paid, asset in enumerate(case.assets):
        is_a_crumb = 0 < -case.gain(case.attacked, paid) < dust(asset)
        for at, call, place, abi_type, given in _her_numbers(case, loss) if is_a_crumb else ():
            # A price may be in a finer unit than the asset's.
            higher = asset.whole if given < dust(asset) else min(given * policy.FAR, abi.word_mask(abi_type))
            other = case.with_step(at, with_root(call, place, Num(higher))).attacked
            is_a_term = given < dust(asset) or other.flows[at] == case.attacked.flows[at]
            if given and not other.failure and is_a_term and -case.gain(other, paid) >= dust(asset):
                yield _at_her_price(call, place)


def _own_price_in_kind(case: Case, loss: Loss) -> Iterator[str]:
    """A price in the very asset that she gives up: a fair one leaves her whole, and half of it half."""
    run, fair = case.attacked, {case.assets[loss.asset].whole, loss.paid}

    def is_short_by(part: float, at: int, call: Call) -> bool:
        other = case.with_step(at, call).attacked
        if other.failure or other.flows[at] != run.flows[at]:
            return False
        short = loss.due - case.net(other, (loss.victim,), loss.asset)
        return abs(short - part * loss.paid) <= policy.TRACE * loss.paid

    for (at, call, place, abi_type, given), price in product(_her_numbers(case, loss), sorted(fair)):
        is_low = run.flows[at][loss.asset] < 0 and given < price <= abi.word_mask(abi_type)
        if is_low and all(
            is_short_by(part, at, with_root(call, place, Num(n)))
            for part, n in ((0, price), (1 / 2, price // 2))
        ):
            yield _at_her_price(call, place)
