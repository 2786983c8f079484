"""What-ifs that change the set-up: larger stakes, and other values for the owner's settings."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, product

from evmassay.proof import policy
from evmassay.proof.case import Case, Run, restaged
from evmassay.proof.gates import mock_numbers
from evmassay.proof.losses import Loss, needs_stake, poorer
from evmassay.proof.sizes import resized
from evmassay.scenario import abi
from evmassay.scenario.assets import APPROVE, OWNER_OF, TOKEN_PLUMBING, TRANSFER
from evmassay.scenario.expressions import ETHER, MAX_WORD, Expr, Math, Num, Ref
from evmassay.scenario.model import Call, Deploy, Force, Scenario, Step, Steps, Wait
from evmassay.scenario.rewrite import Place, leaves, placed, scaled
from evmassay.scenario.stage import staged

ANY_SETTING = "it would have to work whatever number the owner chooses"


def is_a_handout(case: Case, loss: Loss) -> bool:
    """What is stolen grows with what there is to steal. What is given away does not."""
    is_kept = case.gain(case.attacked, loss.asset) >= policy.THIEFS_SHARE * loss.together

    def taken(story: Case, run: Run) -> int:
        """She may throw it away."""
        return story.gain(run, loss.asset) if is_kept else poorer(story, run, loss.asset)

    scenario, gain = _with_stated_parts(case), taken(case, case.attacked)
    # Every stock grows if it can. The supply of one of the project's own tokens may not allow that.
    stocks = [frozenset(funding(case, at)) for at in range(len(case.assets))]
    choices = dict.fromkeys((frozenset[int]().union(*stocks), stocks[loss.asset]))
    for factor, paying in product(map(Fraction, policy.LARGER_STAKES), choices):
        setup = (
            scaled((step,), factor)[0] if at in paying or _fills_a_wallet(scenario, step) else step
            for at, step in enumerate(scenario.setup)
        )
        # A way out that names amounts would leave most of a larger stake behind, in the control too.
        way_out = scenario.way_out if is_kept else scaled(scenario.way_out, factor)
        grown = replace(scenario, setup=tuple(setup), steps=scaled(scenario.steps, factor), way_out=way_out)
        with restaged(case, grown) as larger:
            if larger and larger.at_stake(loss.asset) >= case.at_stake(loss.asset) * factor * policy.MOST:
                # Her own amounts may be just where a number wraps, and then must stay as they are.
                pairs = list(zip(scenario.steps, larger.scenario.steps, strict=True))
                as_before = larger.run(tuple(old if scenario.is_attack(old) else new for old, new in pairs))
                runs = chain(
                    (larger.attacked, as_before), map(larger.run, _enlarged(scenario, pairs, factor))
                )
                grows = any(taken(larger, run) >= gain * factor * policy.TRACE for run in runs)
                return not grows and not _needs_the_old_sizes(case, larger, as_before, loss)
    # The stakes can't be raised. A price that users must pay is a deposit all the same; a stock is not.
    if case.paid_in(case.control, case.honest, loss.asset) >= policy.MOST * loss.together:
        return False
    least = policy.LARGER_STAKES[-1]
    topped = case.varied((*_top_up(case, loss, least - 1), *scaled(scenario.steps, Fraction(least))))
    return taken(topped, topped.attacked) < policy.TRACE * least * gain


def _with_stated_parts(case: Case) -> Scenario:
    """A part of her balance may be worth more than there is at other sizes, so she names it as a number."""
    stage, scenario = case.at(()), case.scenario

    def stated(call: Call) -> Call:
        given = (
            Num(stage.maybe(e) or 0) if isinstance(e, Math) and e.op == "div" else e for e in call.arguments
        )
        return replace(call, arguments=tuple(given)) if scenario.is_attack(call) else call

    return replace(scenario, steps=stage.restated(scenario.steps, stated))


def _enlarged(scenario: Scenario, pairs: list[tuple[Step, Step]], factor: Fraction) -> Iterator[Steps]:
    """All her numbers grow, or only those of one step, since another may be a price."""
    hers = [
        at for at, (old, _) in enumerate(pairs) if scenario.is_attack(old) and resized(old, factor) != old
    ]
    for chosen in (hers, *([at] for at in hers)):
        yield tuple(
            resized(old, factor) if at in chosen else old if scenario.is_attack(old) else new
            for at, (old, new) in enumerate(pairs)
        )


def _needs_the_old_sizes(case: Case, larger: Case, as_before: Run, loss: Loss) -> bool:
    """A moved price does not scale in a line. Such an attack fails at either size, and a handout does not."""
    if larger.attacked.failure is None or not needs_stake(case, loss.asset):
        return False
    return as_before.failure is not None and as_before.failure[0] != case.scenario.attack[0]


def _fills_a_wallet(scenario: Scenario, step: Step) -> bool:
    return isinstance(step, Call) and (scenario.is_stand_in(step.target) or step.function == APPROVE)


def _top_up(case: Case, loss: Loss, times: int) -> Iterator[Step]:
    deployer, name = case.scenario.deployer, case.assets[loss.asset].name
    for contract in case.stage.audited:
        if amount := min(
            times * case.stage.start[contract][loss.asset], case.stage.start[deployer][loss.asset]
        ):
            gift = Call(deployer, name, TRANSFER, (Ref(contract), Num(amount)))
            yield Force(deployer, contract, Num(amount)) if name == ETHER else gift


def funding(case: Case, asset: int) -> dict[int, int]:
    """The set-up steps that pay this asset into the contracts, with the amount of each."""
    scenario, places = case.scenario, (asset, *case.valuation.converted * (asset == case.valuation.base))
    found = {}
    with staged(replace(scenario, setup=()), case.stage.draw) as stage:
        held = 0
        for at, step in enumerate(scenario.setup):
            stage.do(step)
            kinds = [kind for n in places if (kind := case.assets[n]).name in (ETHER, *stage.addresses)]
            present = [name for name in case.stage.audited if name in stage.addresses]
            now = sum(stage.maybe(kind.held_by(name)) or 0 for kind, name in product(kinds, present))
            if now > held:
                found[at] = now - held
            held = now
    return found


def guessed_setting(case: Case, is_shown: Callable[[Case], bool]) -> str | None:
    """The owner's numbers are our guesses. A harm must not hang on one that honest use doesn't feel."""
    scenario = case.scenario
    for at, step in enumerate(scenario.setup):
        for place, given, changed in _other_settings(scenario, step):
            setup = (*scenario.setup[:at], changed, *scenario.setup[at + 1 :])
            with restaged(case, replace(scenario, setup=setup)) as other:
                is_like = other and other.honest_results == case.honest_results and _is_funded(case, other)
                is_needed = other and is_like and not is_shown(other) and not _shuts_her_out(case, other)
            if is_needed and not (
                mock_numbers.is_ordinary(case, step, place, given)
                or _is_outwaited(case, at, place, given, is_shown)
            ):
                assert isinstance(step, Call | Deploy)
                where = abi.function_name(step.function) if isinstance(step, Call) else step.name
                return f"it depends on a number that was guessed for {where}, which the real owner chooses"
    return None


def _is_outwaited(case: Case, at: int, place: Place, given: Expr, is_shown: Callable[[Case], bool]) -> bool:
    """Whether the setting is a span of time that she waits out, as she would a longer one."""
    scenario, step = case.scenario, case.scenario.setup[at]
    waited = sum(each.seconds for each in scenario.steps if isinstance(each, Wait))
    if not (isinstance(given, Num) and isinstance(step, Call | Deploy) and given.value <= waited):
        return False
    longer = replace(step, arguments=placed(step.arguments, place, Num(given.value + waited)))
    setup = (*scenario.setup[:at], longer, *scenario.setup[at + 1 :])
    patient = tuple(Wait(2 * s.seconds, s.blocks) if isinstance(s, Wait) else s for s in scenario.steps)
    shown = []
    for steps in (scenario.steps, patient):
        with restaged(case, replace(scenario, setup=setup, steps=steps)) as other:
            shown.append(bool(other and is_shown(other)))
    return shown == [False, True]


def _is_funded(case: Case, other: Case) -> bool:
    """With too small a supply, a token that returns false leaves users with nothing, and fails no step."""
    start, theirs = case.stage.start, other.stage.start
    return all(
        new or not old for name in case.honest for old, new in zip(start[name], theirs[name], strict=True)
    )


def _shuts_her_out(case: Case, other: Case) -> bool:
    """Whether she can't even pay in as a user did: a cap of one seat says nothing about the bug.

    Nor does a lot that is too large for her funds, if she needs it only for a moment.
    """
    run, failure = case.attacked, other.attacked.failure
    paying = [
        s for s, flow in zip(run.steps, run.flows, strict=True) if isinstance(s, Call) and min(flow) < 0
    ]
    doors = {(step.target, step.function) for step in paying if not case.scenario.is_attack(step)}
    if failure is None:
        return False
    return _is_only_lent(case, failure[0]) or any(
        step == failure[0] and (step.target, step.function) in doors for step in paying
    )


def _is_only_lent(case: Case, step: Step) -> bool:
    """Whether she gets back just what she pays by this step, as when she trades with herself."""
    run = case.attacked
    flows = (flow for each, flow in zip(run.steps, run.flows, strict=True) if each == step)
    paid = [at for flow in flows for at, n in enumerate(flow) if n < 0]
    return case.scenario.is_attack(step) and bool(paid) and not any(case.gain(run, at) for at in paid)


def _other_settings(scenario: Scenario, step: Step) -> Iterator[tuple[Place, Expr, Step]]:
    if isinstance(step, Deploy):
        types = tuple(parameter.type for parameter in scenario.contracts[step.name].constructor.inputs)
    elif (
        isinstance(step, Call)
        and not scenario.contracts[step.target].stand_in
        and step.function not in TOKEN_PLUMBING
        and not _mints_an_nft(scenario, step)
    ):
        types = abi.input_types(step.function)
    else:
        return
    # Our own stand-in takes the largest word for an address.
    is_ours = isinstance(step, Deploy) and scenario.is_stand_in(step.name)
    for place, given, other in _other_numbers(step.arguments, types, MAX_WORD if is_ours else 0):
        yield place, given, replace(step, arguments=placed(step.arguments, place, other))


def _mints_an_nft(scenario: Scenario, call: Call) -> bool:
    """The number in such a call is an id, and no setting."""
    people = {Ref(actor.name) for actor in scenario.actors}
    return OWNER_OF in scenario.contracts[call.target].by_signature and not people.isdisjoint(call.arguments)


def _other_numbers(
    arguments: tuple[Expr, ...], types: tuple[str, ...], kept: int
) -> Iterator[tuple[Place, Expr, Expr]]:
    for place, abi_type, argument in leaves(types, arguments):
        # Zero is what an unset minimum looks like, and a real one need not be huge.
        if (
            isinstance(argument, Num)
            and argument.value not in (0, kept)
            and not argument.unit
            and abi.is_uint(abi_type)
        ):
            smaller = max(argument.value // policy.FAR, 1)
            larger = min(max(argument.value, policy.FAR) * policy.FAR, abi.word_mask(abi_type) >> 2)
            yield from ((place, argument, Num(n)) for n in sorted({smaller, larger} - {argument.value}))
