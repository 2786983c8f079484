"""An attacker who pays in another asset has traded, unless an experiment shows that it was no price."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.proof import policy, prices
from evmassay.proof.case import Case, Run
from evmassay.proof.losses import Loss
from evmassay.proof.twins import once_each
from evmassay.scenario import abi
from evmassay.scenario.assets import TOKEN_PLUMBING, dust, is_approval
from evmassay.scenario.expressions import ZERO, Num, Ref
from evmassay.scenario.model import Call, Step, Steps
from evmassay.scenario.rewrite import leaves, placed, pushes_a_price, roots, with_root
from evmassay.scenario.stage import Stage


def cheapest(case: Case, asset: int) -> Case:
    """The attack with a single wei for each amount of another asset that she pays."""
    run, steps = case.attacked, []
    for step, flow in zip(run.steps, run.flows, strict=True):
        pays = any(n < 0 and case.gain(run, at) < 0 for at, n in enumerate(flow) if at != asset)
        if pays and isinstance(step, Call) and case.scenario.is_attack(step):
            arguments = step.arguments
            for place, _, given in leaves(abi.input_types(step.function), step.arguments):
                if isinstance(given, Num) and -given.value in flow:
                    arguments = placed(arguments, place, replace(given, value=1))
            step = replace(step, arguments=arguments)
        steps.append(step)
    return case.varied(tuple(steps))


def is_underpaid(case: Case, loss: Loss) -> bool:
    """Whether she may name what she pays, and gets no more for a real price than for next to nothing."""
    gain = case.gain(case.attacked, loss.asset)
    for other in _with_a_real_price(case, loss):
        run = other.attacked
        # A number that leaves her payment as it was, such as a slippage limit, is no price.
        pays = any(
            -case.gain(run, at) >= max(dust(a), policy.GROWTH * -case.gain(case.attacked, at))
            for at, a in enumerate(case.assets)
            if at != loss.asset
        )
        if run.failure is None and pays and case.gain(run, loss.asset) <= policy.GROWTH * gain:
            return True
    return False


def _with_a_real_price(case: Case, loss: Loss) -> Iterator[Case]:
    prices = {int(asset.whole * policy.SLACK) for at, asset in enumerate(case.assets) if at != loss.asset}
    for at, call in enumerate(case.scenario.steps):
        if isinstance(call, Call) and case.scenario.is_attack(call) and call.function not in TOKEN_PLUMBING:
            # What she pays in a call that the gain can do without is no price of it.
            others = (*case.with_stated_results[:at], *case.with_stated_results[at + 1 :])
            if case.gain(case.run(others), loss.asset) >= policy.SAME * case.gain(case.attacked, loss.asset):
                continue
            for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
                for price in sorted(prices) if abi.is_uint(abi_type) and isinstance(given, Num) else ():
                    if isinstance(given, Num) and given.value < policy.CRUMB * price:
                        yield case.with_step(
                            at, replace(call, arguments=placed(call.arguments, place, Num(price)))
                        )


def is_far_below_the_price(case: Case, loss: Loss) -> bool:
    """Whether she gets much more than the most that the same payment buys, or borrows, in the plain way.

    That is her payments and her best-paying call alone, asking for as much as it gives. With a price feed
    that the contract is seen to follow, she need only gain at the feed's price.
    """
    run, scenario = case.attacked, case.scenario
    if any(pushes_a_price(scenario, step) for step in run.steps):
        return _pays_by_the_moved_price(case, loss)
    if pays_less_than_she_names(case, loss) or _pays_herself(case, loss):
        return True
    hers = [at for at, step in enumerate(run.steps) if isinstance(step, Call) and scenario.is_attack(step)]
    taking = max(hers, key=lambda at: run.flows[at][loss.asset], default=None)
    if taking is None or not isinstance(call := run.steps[taking], Call):
        return False
    paying = tuple(
        step
        for step, flow in zip(run.steps[:taking], run.flows, strict=False)
        if not scenario.is_attack(step) or min(flow) < 0 or getattr(step, "function", "") in TOKEN_PLUMBING
    )
    # If that gets her nothing, the plain way also has her other calls, once each.
    for before in dict.fromkeys((paying, once_each(case.varied(run.steps[:taking])))):
        most = for_the_most(case, before, replace(call, times=1), loss.asset)
        if case.valuation.of(case.at(before).flow((most,), most.actor))[loss.asset] > 0:
            break
    flows = case.run((*before, *(most,) * policy.REPEATS)).flows[len(before) :]
    times = sum(flow[loss.asset] > 0 for flow in flows)
    once, often = (case.run((*before, *(most,) * each)) for each in (1, times))
    if once.failure or flows[0][loss.asset] <= 0:
        return False
    # Where each trade moves the price, the plain way pays best at her own size.
    others = (*_for_her_net_price(case, taking, loss.asset), *_in_one_trade(case, loss.asset))
    at_once = ((*before, each) for each in _for_all_her_gain(case, before, call, loss.asset))
    alike = map(case.run, ((*before, replace(call, times=1)), *others, *at_once))
    plain = [often, *(each for each in alike if each.failure is None and case.gain(each, loss.asset) > 0)]
    return _gains_at_the_feeds_price(case, once) or all(
        case.gain(run, loss.asset) * -case.gain(each, at)
        >= policy.BELOW_THE_PRICE * max(case.gain(each, loss.asset), 1) * -case.gain(run, at)
        for each in plain
        for at in range(len(case.assets))
        if at != loss.asset and case.gain(run, at) < 0
    )


def _for_all_her_gain(case: Case, before: Steps, call: Call, asset: int) -> list[Call]:
    """She may only have taken in many small calls what one large call gives anybody."""
    stage, once = case.at(before), replace(call, times=1)
    got, gain = stage.flow((once,), call.actor)[asset], case.gain(case.attacked, asset)
    given = leaves(abi.input_types(call.function), call.arguments)
    asking = (place for place, kind, each in given if abi.is_uint(kind) and stage.maybe(each) == got)
    return [replace(once, arguments=placed(call.arguments, place, Num(gain))) for place in asking]


def pays_less_than_she_names(case: Case, loss: Loss) -> bool:
    """Whether a number sets what she pays only up to a cap, and beyond it still adds to what she gets."""
    run, gain = case.attacked, case.gain(case.attacked, loss.asset)
    for at, (call, flow) in enumerate(zip(run.steps, run.flows, strict=True)):
        cost = min(flow)
        if not (isinstance(call, Call) and case.scenario.is_attack(call) and cost < 0):
            continue
        paid, stage = flow.index(cost), case.at(run.steps[:at])
        given = leaves((*abi.input_types(call.function), "uint256"), roots(call))
        larger = [p for p, kind, e in given if abi.is_uint(kind) and (stage.maybe(e) or 0) > -cost]
        for place in larger if paid != loss.asset else ():
            exact, half = (
                case.with_step(at, with_root(call, place, Num(n))).attacked for n in (-cost, -cost // 2)
            )
            costs = ((exact.flows[at][paid], cost), (2 * half.flows[at][paid], cost))
            is_the_price = all(abs(one - other) <= policy.SLACK * -cost for one, other in costs)
            is_less = 0 < policy.GROWTH * case.gain(exact, loss.asset) <= gain
            if exact.failure is None and is_the_price and is_less:
                return True
    return False


def _pays_herself(case: Case, loss: Loss) -> bool:
    """Whether she takes goods from a wallet and names herself for their price, and so pays only a fee."""
    run, gain, assets = case.attacked, case.gain(case.attacked, loss.asset), range(len(case.assets))
    unpaid = [
        name
        for name in case.honest
        if case.control.before_exit[name][loss.asset] - run.before_exit[name][loss.asset] >= gain > 0
        and all(case.net(run, (name,), each) <= 0 for each in assets)
    ]
    for seller, (at, call) in product(unpaid, enumerate(run.steps)):
        if not (isinstance(call, Call) and case.scenario.is_attack(call)):
            continue
        for place, _, given in leaves(abi.input_types(call.function), call.arguments):
            if isinstance(given, Ref) and given.name in case.attackers:
                fair = case.with_step(at, with_root(call, place, Ref(seller))).attacked
                paid = ((case.net(fair, (seller,), each), -case.gain(run, each)) for each in assets)
                is_paid = any(price >= policy.BELOW_THE_PRICE * fee > 0 for price, fee in paid)
                if fair.failure is None and case.gain(fair, loss.asset) == gain and is_paid:
                    return True
    return False


def _pays_by_the_moved_price(case: Case, loss: Loss) -> bool:
    """Whether the same payments get her far less when she leaves the outside pool alone."""
    run, scenario = case.attacked, case.scenario
    plain: Steps = ()
    for step, flow in zip(run.steps, run.flows, strict=True):
        if pushes_a_price(scenario, step):
            continue
        is_taking = isinstance(step, Call) and scenario.is_attack(step) and flow[loss.asset] > 0
        if is_taking and isinstance(step, Call) and not case.at(plain).works((step,)):
            step = for_the_most(case, plain, step, loss.asset)
        plain += (step,)
    usual = case.run(plain)
    return usual.failure is None and all(
        case.gain(run, loss.asset) * -case.gain(usual, at)
        >= policy.BELOW_THE_PRICE * max(case.gain(usual, loss.asset), 1) * -case.gain(run, at)
        for at, asset in enumerate(case.assets)
        if at != loss.asset and -case.gain(run, at) >= dust(asset)
    )


def _for_her_net_price(case: Case, taking: int, asset: int) -> Iterator[Steps]:
    """She pays only what she is down in the end, without the part that a trade back returns to her."""
    run, is_attack = case.attacked, case.scenario.is_attack
    told = list(enumerate(zip(run.steps[: taking + 1], run.flows, strict=False)))
    for paid in (at for at in range(len(case.assets)) if at != asset and case.gain(run, at) < 0):
        net, gross = case.gain(run, paid), sum(min(flow[paid], 0) for _, (s, flow) in told if is_attack(s))
        steps: list[Step] = []
        for at, (step, flow) in told if gross < net else ():
            if isinstance(step, Call) and is_attack(step) and flow[paid] < 0:
                stage, less = case.at(run.steps[:at]), Num(-flow[paid] * net // gross)
                steps.append(_paying(stage, step, -flow[paid], less))
            elif at == taking or not is_attack(step) or is_approval(step):
                steps.append(step)
        if steps and isinstance(last := steps.pop(), Call):
            yield from ((*steps, each) for each in (last, for_the_most(case, tuple(steps), last, asset)))


def _in_one_trade(case: Case, asset: int) -> Iterator[Steps]:
    """Each of her trades for the asset by itself, for what she is down in the end."""
    run, is_attack = case.attacked, case.scenario.is_attack
    for at, (call, flow) in enumerate(zip(case.with_stated_results, run.flows, strict=True)):
        paid = flow.index(min(flow))
        if isinstance(call, Call) and is_attack(call) and flow[paid] < 0 < flow[asset]:
            past = tuple(step for step in run.steps[:at] if not is_attack(step) or is_approval(step))
            price = Num(max(-case.gain(run, paid), 0))
            trade = _paying(case.at(run.steps[:at]), call, -flow[paid], price)
            yield *past, _without_its_limit(case.at(past), trade)


def _without_its_limit(stage: Stage, call: Call) -> Call:
    """The least that she would take for a large trade may be more than a smaller one gives."""
    given = leaves(abi.input_types(call.function), call.arguments)
    eased = (with_root(call, place, ZERO) for place, abi_type, _ in given if abi.is_uint(abi_type))
    return next((each for each in (call, *eased) if stage.works((each,))), call)


def _paying(stage: Stage, call: Call, old: int, new: Num) -> Call:
    arguments = call.arguments
    for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
        if abi.is_uint(abi_type) and stage.maybe(given) == old:
            arguments = placed(arguments, place, new)
    return replace(call, arguments=arguments, value=new if stage.maybe(call.value) == old else call.value)


def _gains_at_the_feeds_price(case: Case, plain: Run) -> bool:
    rates, assets = prices.of_feeds(case, case.scenario.steps), range(len(case.assets))
    gains, usual = (tuple(case.gain(run, at) for at in assets) for run in (case.attacked, plain))
    if any(gain and not rate for gain, rate in zip(gains, rates.rates, strict=True)):
        return False
    paid = -rates.of(tuple(min(gain, 0) for gain in gains))[0]
    return rates.of(usual)[0] < 0 and rates.of(gains)[0] > policy.MATERIAL * paid


def for_the_most(case: Case, before: Steps, call: Call, asset: int) -> Call:
    """The call with the number that says how much she gets as large as works."""
    stage = case.at(before)
    found = (call, *at_their_largest(stage, call))
    return max(found, key=lambda each: case.valuation.of(stage.flow((each,), call.actor))[asset])


def at_their_largest(stage: Stage, call: Call) -> Iterator[Call]:
    """The call with each of its numbers in turn as large as works, up to twice what it is."""
    for place, abi_type, given in leaves(abi.input_types(call.function), call.arguments):
        if abi.is_uint(abi_type):
            low, high = 0, 2 * (stage.maybe(given) or 0)
            while high - low > max(policy.SLACK * low, 1):
                middle = (low + high) // 2
                sized = replace(call, arguments=placed(call.arguments, place, Num(middle)))
                low, high = (middle, high) if stage.works((sized,)) else (low, middle)
            yield replace(call, arguments=placed(call.arguments, place, Num(low)))


def adapted(case: Case, loss: Loss) -> Run:
    """Where the attacker now asks for too much, she asks for the most that she can have."""
    run = case.attacked
    call = run.failure[0] if run.failure else None
    if not (isinstance(call, Call) and case.scenario.is_attack(call)):
        return run
    at = run.steps.index(call)
    runs = [
        case.with_step(at, each).attacked for each in list(at_their_largest(case.at(run.steps[:at]), call))
    ]
    whole = (each for each in runs if each.failure is None)
    return max(whole, key=lambda each: case.gain(each, loss.asset), default=run)
