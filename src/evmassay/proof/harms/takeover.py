"""Takeover: the attacker can use a right that only the deployer had, or the deployer has lost it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evmassay.plan import guesses, knowledge
from evmassay.plan.entries import Newcomer
from evmassay.plan.filling import fillings
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates import purchase
from evmassay.proof.harms import open_rights, settings
from evmassay.proof.verdict import Harm, Refusal
from evmassay.scenario import words
from evmassay.scenario.abi import Parameter
from evmassay.scenario.expressions import Expr, Hash, Num, Ref, Succeeds, Text, View
from evmassay.scenario.model import Call
from evmassay.scenario.rewrite import expressions
from evmassay.scenario.stage import STRANGER, Stage

_SHORT_ERROR = 4 + 4 * 32
"""An `Error(string)` of up to two words, which has no room to spell an address out."""


@dataclass(frozen=True)
class Right:
    """A call that works for the deployer and for no attacker."""

    call: Call
    refusal: tuple[bytes, int]
    """The revert data and gas of a stranger's attempt: the path on which it is turned away."""

    def used_by(self, actor: str) -> Call:
        return replace(self.call, actor=actor)

    def probe(self, actor: str) -> Succeeds:
        return Succeeds(actor, self.call.target, self.call.function, self.call.arguments)

    @property
    def name(self) -> str:
        return self.call.name


def rights(stage: Stage) -> list[Right]:
    found = []
    views = knowledge.distinct(stage, knowledge.public_views(stage))
    roles = [view for n, view in views.items() if n >= policy.LIKE_A_HASH]

    def choices(parameter: Parameter) -> Sequence[Expr]:
        if parameter.type == "address":
            people = (stage.scenario.deployer, stage.scenario.honest[0])
            return [Ref(name) for name in (*people, *stage.contracts)]
        if parameter.type.startswith(("uint", "int")):
            return list(dict.fromkeys([Num(7), Num(1), Num(0), *guesses.settings(parameter)[:2]]))
        return [] if parameter.type == "string" else [*roles, Hash(("string",), (Text("example"),))]

    for contract, function in stage.services():
        for arguments in fillings(function.inputs, choices, policy.RIGHT_FILLINGS):
            call = Call(stage.scenario.deployer, contract, function.signature, arguments)
            if _attempt(stage, call)[0]:
                outsiders = (*stage.scenario.attackers, STRANGER)
                attempts = [_attempt(stage, replace(call, actor=name)) for name in outsiders]
                if not any(worked for worked, _ in attempts):
                    found.append(Right(call, attempts[-1][1]))
                break
    return found


def _attempt(stage: Stage, call: Call) -> tuple[bool, tuple[bytes, int]]:
    with stage.trial():
        receipt = stage.do(call)
        if receipt.ok:
            return True, (b"", 0)
        # An error may quote its caller.
        quoted = receipt.output.replace(stage.addresses[call.actor].to_bytes(20), b"")
        return False, (quoted.replace(b"%040x" % stage.addresses[call.actor], b""), receipt.gas)


def _is_lost(stage: Stage, right: Right) -> bool:
    """Whether the deployer is now turned away just as a stranger was, and not for some other reason."""
    worked, (data, gas) = _attempt(stage, right.call)
    # Spelling an address out in hex takes a little more or less gas for each address.
    return (
        not worked
        and data == right.refusal[0]
        and abs(gas - right.refusal[1]) <= gas * policy.SPELLING * (len(data) > _SHORT_ERROR)
    )


def takeovers(case: Case) -> Iterator[Harm | Refusal]:
    held = rights(case.at(case.control_steps))
    deployer, attacker = case.scenario.deployer, case.attacker_name
    stage = case.at(case.scenario.steps)
    held = [right for right in held if stage.chain.code(stage.addresses[right.call.target])]
    lost = [right for right in held if _is_lost(stage, right)]
    gained = [
        (right, name)
        for right in held
        for name in case.attackers
        if stage.maybe(right.probe(name)) and not stage.maybe(right.probe(STRANGER))
    ]
    for right, name in sorted(gained, key=lambda each: each[0] not in lost):
        if right not in lost and not _governs_others(case, right, name, held):
            yield Refusal("ordinary path", f"{right.name} is a member's right, and governs nobody else")
            continue
        who = words.person(name)
        ending = ", and the deployer no longer can" if right in lost else ""
        summary = (
            f"{words.sentence(who)} can call {right.name}{ending}; "
            f"without {attacker}'s steps, only the deployer can."
        )
        harm = Harm(
            "takeover",
            summary,
            (case.gauge(f"{who} can call {right.name}", right.probe(name)),),
            right.call.target,
            law="rights",
        )
        taken = [each.used_by(name) for each in lost if right in lost and (each, name) in gained]
        yield purchase.not_bought_or_awaited(case, harm, taken=taken) or harm
    for right in [] if gained else lost:
        was_paid = case.attacked.before_exit[deployer] != case.control.before_exit[deployer]
        if was_paid or not case.at(case.control_steps).succeeds((right.call, right.call)):
            yield Refusal("ordinary path", f"{right.name} was the deployer's to use once, and has been used")
            continue
        summary = f"The deployer can no longer call {right.name}; without {attacker}, it works."
        gauge = case.gauge(f"The deployer can call {right.name}", right.probe(deployer))
        harm = Harm("takeover", summary, (gauge,), right.call.target, law="rights")
        yield purchase.not_bought_or_awaited(case, harm) or harm
    yield from open_rights.takeovers(case)
    # Our own deployments guess at who holds which right.
    if case.scenario.trusted is not None:
        yield from settings.takeovers(case, [right.call for right in held])


def _governs_others(case: Case, right: Right, attacker: str, held: list[Right]) -> bool:
    """A right shared with the deployer is a takeover if it can oust him, stop users, or rewrite settings."""
    scenario, call = case.scenario, right.used_by(attacker)
    user, steps = scenario.honest[0], scenario.steps
    ways_in = Newcomer(case.at(steps), user).entries(deep=False)
    stage = case.at(steps)
    settings: list[Expr] = [View(name, f.signature) for name, f in stage.views() if len(f.outputs) == 1]
    before = list(map(stage.maybe, settings))
    stage.do(call)
    given = {stage.maybe(argument) for argument in call.arguments if isinstance(argument, Num | Ref)} - {0, 1}
    rewrites = any(
        old != new and new in given for old, new in zip(before, map(stage.maybe, settings), strict=True)
    )
    # Joining a club names nobody. Appointing someone does.
    appointed = any(Ref(attacker) in expressions(step) for step in scenario.attack)
    if (rewrites and appointed) or any(_is_lost(stage, other) for other in held if other is not right):
        return True
    return appointed and any(not case.at((*steps, call)).succeeds(entry.calls) for entry in ways_in)
