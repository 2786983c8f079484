"""The careful victim: she keeps away from the attacker, sets her limits tight and acts in time."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from evmassay.proof.case import Case
from evmassay.proof.gates.ordinary import is_trick
from evmassay.proof.losses import Loss, could_have, needs_stake, still_owed
from evmassay.proof.verdict import Refusal
from evmassay.world import abi, words
from evmassay.world.assets import APPROVE, APPROVE_ALL
from evmassay.world.expressions import Balance, Logged, Num, Ref, Returned, Sign, View
from evmassay.world.leaving import QUICK, find_way_out
from evmassay.world.rewrite import expressions, recast, rewrite_expr
from evmassay.world.scenario import Call, Callback, Force, Reject, Scenario, Step, Steps, Wait, actor_of
from evmassay.world.timing import waits

_GATE = "careful victim"


def conduct(scenario: Scenario) -> Refusal | None:
    """What can be told without running it: nobody honest does the attacker a favour."""
    labels = {step.label for step in scenario.attack if isinstance(step, Call)}
    for step in (*scenario.steps, *scenario.way_out):
        actor = actor_of(step)
        if actor is None or scenario.is_attack(step):
            continue
        uses_hers = any(isinstance(e, Returned | Logged) and e.step in labels for e in expressions(step))
        if uses_hers or _names(step) & set(scenario.attackers):
            return Refusal(_GATE, f"{words.person(actor)} names the attacker, or uses her results")
    for step in (*scenario.setup, *scenario.steps, *scenario.way_out):
        if (
            isinstance(step, Call)
            and step.function in (APPROVE, APPROVE_ALL)
            and not scenario.is_attack(step)
        ):
            spender = step.arguments[0]
            if not (isinstance(spender, Ref) and spender.name in scenario.contracts):
                return Refusal(
                    _GATE, f"{words.person(step.actor)} approves something that is not under audit"
                )
    return _favours_in_setup(scenario)


def _names(step: Step) -> set[str]:
    named = {step.target} if isinstance(step, Call | Force) else set()
    for expr in expressions(step):
        if isinstance(expr, Ref):
            named.add(expr.name)
        elif isinstance(expr, Balance | Sign):
            named.add(expr.of if isinstance(expr, Balance) else expr.signer)
        elif isinstance(expr, View):
            named.update((expr.target, expr.caller or expr.target))
    return named


def _favours_in_setup(scenario: Scenario) -> Refusal | None:
    """The set-up may fund an attacker only as it funds a user, and give her nothing else."""

    def shape(step: Step, who: str) -> object:
        [step] = recast((step,), who, "someone")
        if isinstance(step, Call):  # Each gets an NFT of her own.
            plain = tuple(None if isinstance(e, Num) and not e.unit else e for e in step.arguments)
            return step.actor, step.target, step.function, plain, step.value
        return step

    for_users = {
        shape(step, user) for step in scenario.setup for user in scenario.honest[:-1] if _involves(step, user)
    }
    for step in scenario.setup:
        for attacker in scenario.attackers:
            if _involves(step, attacker) and shape(step, attacker) not in for_users:
                return Refusal(
                    _GATE, f"the set-up gives {words.person(attacker)} something that no user gets"
                )
    return None


def _involves(step: Step, actor: str) -> bool:
    return actor_of(step) == actor or actor in _names(step)


def victim(case: Case, loss: Loss) -> Refusal | None:
    reason = (
        _stale_id(case, loss)
        or _loose_limits(case, loss)
        or _blind_trade(case, loss)
        or _idleness(case, loss)
    )
    return Refusal(_GATE, reason) if reason else None


def _entries_after_attacker(case: Case) -> list[int]:
    run = case.attacked
    return [
        at
        for at in range(case.first_attack, len(run.steps))
        if isinstance(run.steps[at], Call) and not case.scenario.is_attack(run.steps[at])
    ]


def _stale_id(case: Case, loss: Loss) -> str | None:
    """An id that was written down beforehand may mean the attacker's entry once she has gone first."""
    steps = case.scenario.steps
    for at in _entries_after_attacker(case):
        small = {
            e for e in expressions(steps[at]) if isinstance(e, Num) and not e.unit and 0 <= e.value < 100
        }
        for stale, shift in product(small, range(1, len(case.scenario.attack) + 1)):
            call = steps[at]
            assert isinstance(call, Call)
            for moved in _one_replaced(call, stale, Num(stale.value + shift)):
                run = case.run((*steps[:at], moved, *steps[at + 1 :]))
                if run.failure is None and not loss.shown_in(case, run):
                    return "the victim uses a fixed id that the attacker's own entry has taken"
    return None


def _one_replaced(call: Call, old: Num, new: Num) -> Iterator[Call]:
    for at, argument in enumerate(call.arguments):
        changed = rewrite_expr(argument, lambda expr: new if expr == old else expr)
        if changed != argument:
            yield replace(call, arguments=(*call.arguments[:at], changed, *call.arguments[at + 1 :]))


def _loose_limits(case: Case, loss: Loss) -> str | None:
    steps = list(case.scenario.steps)
    for at in _entries_after_attacker(case):
        step = steps[at]
        if isinstance(step, Call):
            honest_past = tuple(s for s in steps[:at] if not case.scenario.is_attack(s))
            steps[at] = _tightened(case, honest_past, step)
    tight = tuple(steps)
    if tight != case.scenario.steps and not loss.shown_in(case, case.run(tight)):
        return "the victim's call has a limit that protects her when it is set tight"
    return None


def _tightened(case: Case, past: Steps, call: Call) -> Call:
    """The call with each limit one percent from where it would fail in the control."""
    stage = case.at(past)

    def effect(at: int, value: int) -> object:
        with stage.trial():
            trial = replace(call, arguments=(*call.arguments[:at], Num(value), *call.arguments[at + 1 :]))
            return stage.do(trial).ok and stage.holdings(call.actor)

    for at, abi_type in enumerate(abi.input_types(call.function)):
        given = stage.maybe(call.arguments[at]) if abi.is_uint(abi_type) else None
        if given is None:
            continue
        usual = effect(at, given)
        for failing in (abi.word_mask(abi_type), 0):
            working = given
            if effect(at, failing):
                continue
            while abs(failing - working) > max(min(working, failing) // 1_000, 1):
                middle = (working + failing) // 2
                working, failing = (middle, failing) if effect(at, middle) == usual else (working, middle)
            # An amount or an id changes what the call does. A limit changes nothing until it bites.
            if working != given and not effect(at, failing):
                slack = working // 100 * (-1 if working > given else 1)
                call = replace(
                    call, arguments=(*call.arguments[:at], Num(working + slack), *call.arguments[at + 1 :])
                )
                break
    return call


def _blind_trade(case: Case, loss: Loss) -> str | None:
    """A user who trades at a pool's price looks at the price. Only a deposit may be made blind."""
    run, control = case.attacked, case.control
    later = _entries_after_attacker(case)
    if not later or not needs_stake(case, loss.asset):
        return None
    paid = {asset for at in later for asset, flow in enumerate(run.flows[at]) if flow < 0}
    got = {asset for flows in control.flows for asset, flow in enumerate(flows) if flow > 0}
    if len(paid) > 1 or any(case.assets[asset].name not in case.stage.audited for asset in got):
        return "the victim trades one asset against another without looking at the price"
    donates = any(
        is_trick(case, loss, at) and not isinstance(step, Callback | Reject)
        for at, step in enumerate(run.steps)
    )
    if donates and sum(min(run.flows[at]) < 0 for at in later) > 1:
        return "it pays only if several users in a row deposit at a price that is plainly wrong"
    return None


def _idleness(case: Case, loss: Loss) -> str | None:
    """An attack that needs time to pass must not rest on the victim letting it pass."""
    scenario, run = case.scenario, case.attacked
    steps = scenario.steps
    last_attack = max(at for at, step in enumerate(steps) if scenario.is_attack(step))
    pauses = [at for at, step in enumerate(steps[:last_attack]) if isinstance(step, Wait)]
    if not pauses or loss.shown_in(
        case, case.run(tuple(s for at, s in enumerate(steps) if at not in pauses))
    ):
        return None
    cut = pauses[-1] + 1
    staked = needs_stake(case, loss.asset)
    announced = any(
        isinstance(step, Call) and scenario.is_attack(step) and min(flow) >= 0
        for step, flow in zip(steps[:cut], run.flows, strict=False)
    )
    if staked and loss.victim != scenario.deployer and _works_on_a_newcomer(case, loss, cut):
        return None
    if announced:
        return "the attacker shows her hand and then waits, and the honest parties had that time to answer"
    if (staked and still_owed(case, loss)) or _opens_to_both_at_once(case, loss, pauses[-1]):
        return None
    return "the victim loses only by idling: she could have acted before the attacker's moment came"


def _works_on_a_newcomer(case: Case, loss: Loss, cut: int) -> bool:
    steps = case.scenario.steps
    early = [step for step in steps[:cut] if actor_of(step) in case.honest]
    rest = [step for step in steps[:cut] if actor_of(step) not in case.honest]
    run = case.run((*rest, *early, *steps[cut:]))
    return bool(early) and run.failure is None and loss.shown_in(case, run)


def _opens_to_both_at_once(case: Case, loss: Loss, pause: int) -> bool:
    """Whether the attack starts to work at the very moment at which the victim can first leave."""
    steps = case.scenario.steps
    before, wait = steps[:pause], steps[pause]
    assert isinstance(wait, Wait)
    if loss.due - could_have(case, steps[: pause + 1], loss.victim, loss.asset) > loss.short / 2:
        return False
    stage = case.at(before)
    sooner = [each for each in waits(stage) if each.seconds < 0.9 * wait.seconds]
    find_way_out(stage, before, replace(QUICK, longest_wait=0.9 * wait.seconds), prefix="early")
    if (
        loss.due - (stage.holdings(loss.victim)[loss.asset] - stage.start[loss.victim][loss.asset])
        < loss.short / 2
    ):
        return False
    earlier = (case.run((*before, each, *steps[pause + 1 :])) for each in (*sooner, Wait(wait.seconds // 2)))
    return not any(loss.shown_in(case, run, share=0.01) for run in earlier)
