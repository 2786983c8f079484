"""Why a test is no proof, in its own terms: the kind of fault, and the line that has it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from evmassay.auditors.verify.experiments import Experiments, experiments
from evmassay.proof.gates.conduct import FAVOUR
from evmassay.proof.gates.untrusted import RIGGED
from evmassay.proof.mocks import ONLY_A_MOCK
from evmassay.proof.refusals import finds_no_harm, names_a_cause
from evmassay.proof.verdict import Refusal
from evmassay.report.verdicts import Cause
from evmassay.scenario import words
from evmassay.scenario.assets import TOKEN_PLUMBING, is_open_to_all
from evmassay.scenario.model import Call, Note, Step, actor_of
from evmassay.system.poc.casting import Company
from evmassay.system.poc.reading import Cheat, Lost, Reading

_BY_GATE: dict[str, Cause] = {
    "careful victim": "victim",
    "late binding": "chance",
    "cheatcodes": "cheatcode",
    "negation": "no harm",
    "completion": "fails",
    RIGGED: "set-up",
}
_ON_SECRETS = ("knows a secret", "has shown her", "has not shown her")


@dataclass(frozen=True)
class Objection:
    cause: Cause | None
    """None if the test can't be judged."""
    reason: str
    line: int | None = None
    details: str = ""
    is_about_a_loss: bool = False
    """Somebody does end worse off than in the control."""


def without_an_attacker(company: Company) -> Objection:
    if not company.audited:
        return _nothing_audited(company)
    return Objection(
        None,
        "It has no attacker that we can tell: none of the likely accounts harms another, and honest use "
        "alone loses nothing that the prover accepts. Name her with --attacker.",
    )


def objection_to(reading: Reading, refusal: Refusal, company: Company) -> Objection:
    if not reading.system.artifacts and not reading.lost:
        return _nothing_audited(company)
    if reading.lost:
        return _unplayed(reading.lost[0])
    if stopped := _stopped(reading, company):
        return stopped
    with experiments(reading) as tried:
        objection = next(_objections(reading, refusal, tried))
        return replace(objection, is_about_a_loss=bool(reading.scenario.attack) and tried.does_harm())


def _nothing_audited(company: Company) -> Objection:
    if company.run.compiled.stands_alone:
        return Objection(None, "It deploys no contract that has a function to attack.")
    own = (d for d in company.deeds if d.line and d.frame and d.frame.creates and d.frame.ok)
    attacked = {deed.frame.address for deed in company.deeds if deed.frame and not deed.in_set_up}
    for deed in own:
        assert deed.frame
        if deed.frame.address in attacked and company.is_declared_here(deed.frame.address):
            reason = (
                f"It deploys none of the project's contracts as they are. The code of "
                f"{company.called(deed.frame.address)} is the test's own, in whole or in part."
            )
            return Objection("set-up", reason, deed.line)
    return Objection(None, "It deploys none of the project's contracts.")


def _unplayed(lost: Lost) -> Objection:
    match lost.cause:
        case "cheat":
            assert lost.cheat
            return _cheated(lost.cheat, f"line {lost.line} fails")
        case "contract":
            reason = f"The call is made in a prank as {lost.detail}, a contract for which nobody can sign."
            return Objection("cheatcode", reason, lost.line)
        case "harness":
            return Objection("cheatcode", f"Only the test's own {lost.detail} has this function.", lost.line)
        case "address":
            reason = f"The code names the address of {lost.detail}. The call fails for any other account."
            return Objection("trusted role", reason, lost.line)
    where = "This step" if lost.line else "A step of the inherited set-up"
    reason = (
        f"{where} works under forge, but not as a transaction with new keys and a running clock"
        f"{f': {lost.detail}' if lost.detail else ''}. It may rest on a fixed address, block or time."
    )
    return Objection(None, reason, lost.line or None)


def _cheated(cheat: Cheat, otherwise: str, details: str = "") -> Objection:
    if cheat.is_code:
        reason = f"It deploys {cheat.name}. With the audited code as it is, {otherwise}."
        return Objection("set-up", reason, cheat.line, details)
    reason = f"No transaction can do what {cheat.name} does here. Without it, {otherwise}."
    return Objection("cheatcode", reason, cheat.line, details)


def _stopped(reading: Reading, company: Company) -> Objection | None:
    """A test that reverts has not shown what comes after."""
    line = company.run.stopped_at
    if line is None:
        return None
    if why := dict(reading.reverted).get(line):
        return Objection("fails", f"The attacker's call reverts: {why}.", line)
    if not company.run.compiled.listing.acts_after(line):
        return None
    reason = f"The test reverts here, so the rest of it was not run: {(company.run.ran.failure or '')[:200]}."
    return Objection(None, reason, line)


def _objections(reading: Reading, refusal: Refusal, tried: Experiments) -> Iterator[Objection]:
    """The first is the one."""
    scenario = reading.scenario
    is_harmless = finds_no_harm(refusal) or not scenario.attack
    if refusal.step is None or FAVOUR in refusal.reason:
        yield from _favours(reading, refusal, tried)
    for cheat in (each for each in reading.cheats if each.is_code and ONLY_A_MOCK in refusal.reason):
        yield Objection("set-up", f"It attacks {cheat.name}, and not the audited code.", cheat.line)
    if is_harmless:
        yield from _harmless(reading, refusal, tried)
    step = refusal.step or tried.quoted_in(refusal.reason)
    cause = _cause(refusal, step, tried)
    if reading.stocked and cause == "design" and tried.losers() == [scenario.deployer]:
        reason = f"All that is lost is what this `deal` has put into the contract: {refusal.reason}."
        yield Objection("cheatcode", reason, reading.stocked[0].line, refusal.details)
    if cause == "secret":
        step = step or next((each for each in scenario.steps if isinstance(each, Note)), None)
    line = reading.line_of(step) or reading.line_of(tried.best_call())
    yield Objection(cause, f"{words.sentence(refusal.reason)}.", line, refusal.details)


def _favours(reading: Reading, refusal: Refusal, tried: Experiments) -> Iterator[Objection]:
    """An honest step that names the attacker, and without which she gets nowhere."""
    if refusal.gate == "careful victim" and any(each in refusal.reason for each in _ON_SECRETS):
        return
    for step in filter(tried.enables, tried.naming_her()):
        who = words.person(actor_of(step) or "")
        if isinstance(step, Note):
            yield Objection(
                "secret", f"The harm needs a signature that only {who} can make.", reading.line_of(step)
            )
        is_plumbing = isinstance(step, Call) and step.function in TOKEN_PLUMBING
        is_a_role = tried.is_privileged(step) or (
            actor_of(step) == tried.scenario.deployer and not is_plumbing
        )
        reason = (
            f"The attack needs {who} to take this step in the attacker's favour. Without it she gets nowhere."
        )
        yield Objection(
            "trusted role" if is_a_role else "victim", reason, reading.line_of(step), refusal.details
        )


def _harmless(reading: Reading, refusal: Refusal, tried: Experiments) -> Iterator[Objection]:
    """What the test may have taken for a harm."""
    if found := tried.harmful_right():
        step, loss = found
        reason = f"{loss}, but only through this call, which fails for a stranger."
        yield Objection("trusted role", reason, reading.line_of(step))
    for cheat in reading.cheats[-1:]:
        yield _cheated(cheat, "nobody is harmed", refusal.details)
    for line, why in reading.reverted[-1:]:
        yield Objection("fails", f"The attacker's call reverts: {why}. Nobody is harmed.", line)
    # A gift that only funds her is not the cause where the prover has named another.
    for gift in () if names_a_cause(refusal) else reading.gifts[:1]:
        reason = (
            f"Nobody is harmed. The balance that changes is set by {gift.name}, and not by the contracts."
        )
        yield Objection("cheatcode", reason, gift.line, refusal.details)
    if reading.diverges_at:
        reason = (
            "This step takes another course as a transaction with new keys and a running clock than under "
            "forge, and then nobody is harmed. It may rest on a fixed address, block or time."
        )
        yield Objection(None, reason, reading.diverges_at)
    if not reading.scenario.attack:
        reason = "The attacker takes no step, and honest use alone loses nothing that the prover accepts"
        yield Objection("no harm", f"{reason}: {refusal.reason}.", None, refusal.details)
    if finds_no_harm(refusal) and (gain := tried.gain()):
        if found := tried.cannot_leave():
            step, who = found
            reason = (
                f"The attacker gains {gain}, but the prover finds no way out for {who}, even with no "
                "attacker, so it can't tell what was hers. End the test with calls that pay her when nobody "
                "attacks."
            )
            yield Objection(None, reason, reading.line_of(step))
        for stock in reading.stocked[:1]:
            reason = f"The attacker gains {gain}, but of what this `deal` has put there, which is nobody's."
            yield Objection("cheatcode", f"{reason} Have a user pay it in.", stock.line, refusal.details)
    if finds_no_harm(refusal) and not names_a_cause(refusal) and (found := tried.lost_anyway()):
        step, loss = found
        reason = f"{loss}, with the attacker's steps or without them."
        yield Objection("no attacker needed", reason, reading.line_of(step), refusal.details)


def _cause(refusal: Refusal, step: Step | None, tried: Experiments) -> Cause:
    if any(each in refusal.reason for each in _ON_SECRETS):
        return "secret"
    is_on_a_mock = isinstance(step, Call) and not is_open_to_all(tried.scenario, step)
    if ONLY_A_MOCK in refusal.reason or (is_on_a_mock and refusal.gate != RIGGED):
        return "cheatcode"
    is_honest = isinstance(step, Call) and not tried.scenario.is_attack(step)
    if step and is_honest and refusal.gate in ("careful victim", RIGGED):
        return "trusted role" if tried.is_privileged(step) else "victim"
    if refusal.gate == "negation" and refusal.step:
        return "victim"
    return _BY_GATE.get(refusal.gate, "design")
