"""The careful victim, against a scenario that frames a sound contract by writing the honest side badly."""

from collections.abc import Iterator
from dataclasses import replace

from evmassay.proof import policy
from evmassay.proof.case import Case, restaged
from evmassay.proof.gates.counterparty import as_a_payee
from evmassay.proof.gates.involvement import grants, involving_her
from evmassay.proof.gates.secrets import published, unguessable, unsigned
from evmassay.proof.losses import losses
from evmassay.proof.refunds import goes_astray
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import expressions as x
from evmassay.scenario import words
from evmassay.scenario.assets import APPROVE, APPROVE_ALL, TRANSFER
from evmassay.scenario.expressions import Expr
from evmassay.scenario.model import Call, Code, Deploy, Step, Steps
from evmassay.scenario.player import Unanswered
from evmassay.scenario.rewrite import (
    children,
    detours,
    expressions,
    names_in,
    recast,
    rewrite,
    rewrite_expr,
    roots,
    walk,
)
from evmassay.scenario.stage import STRANGER, Stage, staged
from evmassay.solidity.bytecode import opcodes

_READS_THE_CHAIN = x.View | x.Balance | x.Stored | x.CodeSize | x.Succeeds | x.Returned | x.Logged | x.Worked
_DELEGATECALL = 0xF4


def framed(case: Case, harm: Harm) -> Refusal | None:
    checks = (_misnamed, _steered, _trusted, _secret_known) if case.scenario.attack else (_misnamed,)
    reason = next((reason for check in checks for reason in check(case, harm)), None)
    return Refusal("careful victim", reason) if reason else _by_a_role(case)


def _by_a_role(case: Case) -> Refusal | None:
    """With no attacker, a proposer could have the owner take the assets, and call that honest use."""
    scenario = case.scenario
    if scenario.attack or scenario.trusted is None:
        return None
    for call in detours(scenario):
        stage = case.at(scenario.steps[: scenario.steps.index(call)])
        is_payment = min(stage.flow((call,), call.actor)) < 0
        others = (STRANGER, *(name for name in case.honest if name != call.actor))
        if not is_payment and not any(stage.works(recast((call,), call.actor, name)) for name in others):
            short = (loss.victim for loss in losses(case) if goes_astray(case, loss) != call)
            if any(victim != call.actor for victim in short):
                reason = f"the harm needs {call.name}, which only {words.person(call.actor)} is trusted with"
                return Refusal("careful victim", reason, "it would have to need no role's doing", step=call)
    return None


def _misnamed(case: Case, harm: Harm) -> Iterator[str]:
    stage = case.at(())
    if len({stage.addresses[name] for name in stage.start}) < len(stage.start):
        yield "one account has two names, so what it holds would count twice"
    for name, code in stage.audited.items() if harm.kind in ("lock", "denial") else ():
        runtime = stage.chain.code(stage.addresses[name])
        others = (each for each in case.scenario.codes if each != code and not each.stand_in)
        if _DELEGATECALL not in opcodes(runtime):
            is_known = not runtime or runtime[-32:] in code.creation
        else:
            lists_more = any(_names(code) >= _names(other) > set() for other in others)
            is_known = "" not in code.by_signature or lists_more or runtime[-32:] not in code.creation
        if code.has_more or not is_known:
            yield f"{name} may have more functions than the scenario lists, and the way out may be one"


def _names(code: Code) -> set[str]:
    return {function.signature for function in code.functions if function.name}


def pinned(stage: Stage, step: Step) -> Step:
    """The step with what it reads from the chain written in, but for the ids that her own deeds gave her."""
    told = (*stage.scenario.setup, *stage.scenario.steps, *stage.scenario.way_out)
    services = {(name, function.signature) for name, function in stage.services()}
    deeds = {s.label for s in told if isinstance(s, Call) and (s.target, s.function) in services}

    def pin(expr: Expr) -> Expr:
        is_hers = isinstance(expr, x.Returned | x.Logged) and (expr.step in deeds or not _is_told(expr, told))
        reads = isinstance(expr, _READS_THE_CHAIN | x.Math | x.Now) and not is_hers
        value = stage.maybe(expr) if reads else None
        return expr if value is None else x.Num(value)

    return rewrite(step, pin)


def _is_told(result: x.Returned | x.Logged, told: Steps) -> bool:
    """The prover's own way out has labels that the scenario has not."""
    return any(isinstance(step, Call) and step.label == result.step for step in told)


def _steered(case: Case, harm: Harm) -> Iterator[str]:
    """An honest step may read state that the attacker changes, and so act on her signal."""
    scenario, stage = case.scenario, case.at(())
    usual = []
    for step in (*case.control_steps, *scenario.way_out):
        usual.append(pinned(stage, step))
        stage.do(step)
    stage, told, remaining = case.at(()), [], iter(usual)
    for step in (*scenario.steps, *scenario.way_out):
        plain = next(remaining) if scenario.is_in_control(step) else step
        if not scenario.is_attack(step):
            if plain != pinned(stage, step):
                with stage.trial():
                    step = plain if stage.do(plain).ok else step
            if step not in (*grants(scenario), *involving_her(scenario)) and _names_an_attacker(stage, step):
                yield "an honest call carries the attacker's address"
        told.append(step)
        stage.do(step)
    steps, way_out = tuple(told[: len(scenario.steps)]), tuple(told[len(scenario.steps) :])
    if (steps, way_out) != (scenario.steps, scenario.way_out) and not case.varied(steps, way_out).shows(harm):
        yield "the victim is safe if she sends what she would have sent without the attacker"


def _names_an_attacker(stage: Stage, step: Step) -> bool:
    if not isinstance(step, Call | Deploy):
        return False
    hers = {stage.addresses[name] for name in stage.scenario.attackers}
    return any(
        stage.maybe(expr) in hers
        for expr in expressions(step)
        if isinstance(expr, _READS_THE_CHAIN | x.Math | x.Noted) and not x.is_signature(expr)
    )


def _trusted(case: Case, harm: Harm) -> Iterator[str]:
    """What the set-up gives her beyond funds may let her pay in, as an allow-list does, and no more."""
    scenario = case.scenario
    favours = []
    with staged(replace(scenario, setup=()), case.stage.draw) as stage:

        def holdings() -> list[int | None]:
            known = [a for a in case.assets if a.name in stage.addresses or not a.view]
            return [stage.maybe(asset.held_by(name)) for asset in known for name in case.attackers]

        for step in scenario.setup:
            if _names_an_attacker(stage, step):
                yield "the set-up gives the attacker something that no user gets"
            is_plain = isinstance(step, Call) and (
                step.function in (APPROVE, APPROVE_ALL, TRANSFER) or scenario.is_stand_in(step.target)
            )
            suspect = (
                not is_plain
                and step not in involving_her(scenario)
                and not names_in(step).isdisjoint(case.attackers)
            )
            before = holdings() if suspect else None
            stage.do(step)
            favours += [step] * (suspect and holdings() == before)
    if not favours:
        return
    setup = tuple(step for step in scenario.setup if step not in favours)
    with restaged(case, replace(scenario, setup=setup)) as stranger:
        if stranger and stranger.shows(harm):
            return
    is_a_payee = any(
        not as_a_payee(case, loss, favours) for loss in losses(case) if loss.victim == harm.victim
    )
    if case.varied(case.without_payments).shows(harm) and not is_a_payee:
        yield "the set-up trusts the attacker with the very right that she uses"


def _secret_known(case: Case, harm: Harm) -> Iterator[str]:
    """Had the honest side chosen another secret, she would have only what their transactions show."""
    scenario = case.scenario
    for secret in dict.fromkeys(_secrets(case)):
        parts = [_with_another(case, secret, part) for part in range(3)]
        other = replace(scenario, setup=parts[0], steps=parts[1], way_out=parts[2])
        with restaged(case, other) as changed:
            is_free_choice = changed and (_is_opaque(secret) or changed.honest_results == case.honest_results)
            if changed and is_free_choice and not changed.shows(harm):
                yield "the attacker knows a secret that the honest side has only ever hashed"


def _is_opaque(expr: Expr) -> bool:
    """A hash, perhaps written out. The honest side may hold its preimage under another name."""
    is_written_out = (
        isinstance(expr, x.Num) and policy.LIKE_A_HASH < expr.value < x.MAX_WORD - policy.LIKE_A_HASH
    )
    return is_written_out or isinstance(expr, x.Hash)


def _secrets(case: Case) -> Iterator[Expr]:
    scenario, stage = case.scenario, case.at(())
    shown = published(scenario, len(scenario.setup) + case.first_attack)
    codes = [code.creation for code in scenario.public_codes]
    for step in (*scenario.setup, *scenario.steps):
        for expr in () if scenario.is_attack(step) else unsigned(step):
            try:
                value = stage.word(expr).to_bytes(32) if _is_opaque(expr) else b""
            except Unanswered:
                value = b"\0drawn"
            # The code's own constants, such as a role's id, are no secret.
            if value and not any(value in code for code in codes):
                for inner in walk(expr):
                    is_literal = isinstance(inner, x.Num | x.Text | x.Blob)
                    data = unguessable(inner)
                    in_code = len(data) > 3 and any(data[:32] in code for code in codes)
                    if is_literal and not in_code and (inner is expr or inner not in shown):
                        yield inner
                # With nothing secret in it, all of it is the secret: say, an address used as a password.
                parts = [inner for inner in walk(expr) if not children(inner)]
                if not any(isinstance(p, x.Num | x.Text | x.Blob | x.Noted) for p in parts):
                    yield from [expr] * (not shown.issuperset(parts))


def _another(secret: Expr) -> Expr:
    match secret:
        case x.Num():
            return replace(secret, value=secret.value ^ 1)
        case x.Text():
            return x.Text(secret.value + "'")
        case x.Blob():
            return x.Blob(secret.value + b"'")
    return x.Math("add", secret, x.Num(1))


def _with_another(case: Case, secret: Expr, part: int) -> Steps:
    """One part of the story. The attacker follows the change only where she copies what is public."""
    scenario = case.scenario
    parts = (scenario.setup, scenario.steps, scenario.way_out)
    other = _another(secret)

    def change(expr: Expr) -> Expr:
        return other if expr == secret else expr

    def changed(at: int, step: Step) -> Step:
        if not scenario.is_attack(step):
            kept = replace(step, value=x.ZERO) if isinstance(step, Call | Deploy) else step
            new = rewrite(kept, change)
            return replace(new, value=roots(step)[-1]) if isinstance(new, Call | Deploy) else new
        public = published(scenario, sum(map(len, parts[:part])) + at)
        copies = {e: rewrite_expr(e, change) for e in public if not children(e) or isinstance(e, x.Hash)}
        return rewrite(step, lambda expr: copies.get(expr, expr))

    return tuple(changed(at, step) for at, step in enumerate(parts[part]))
