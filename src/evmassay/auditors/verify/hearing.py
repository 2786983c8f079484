"""One test before the prover: each likely attacker in turn, and each way of playing her part."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from evmassay.auditors.verify import stakes
from evmassay.auditors.verify.objections import Objection, objection_to, without_an_attacker
from evmassay.errors import InputError
from evmassay.plan.effort import QUICK
from evmassay.plan.leaving import find_way_out
from evmassay.proof import policy
from evmassay.proof.case import Case
from evmassay.proof.gates.involvement import lure
from evmassay.proof.harms import shortfall
from evmassay.proof.prover import KINDS, examine, judge
from evmassay.proof.refusals import NO_HARM, finds_no_harm
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Harm, Proof, Refusal
from evmassay.proof.way_out import with_best_way_out
from evmassay.scenario import assumptions as assumed
from evmassay.scenario.model import Scenario, actor_of
from evmassay.scenario.rewrite import names_in
from evmassay.scenario.scratch import DRAW
from evmassay.scenario.stage import staged
from evmassay.scenario.validate import check_scenario
from evmassay.system.poc.actors import Manner
from evmassay.system.poc.casting import Casting, Company
from evmassay.system.poc.reading import Reading
from evmassay.system.poc.running import Run
from evmassay.system.poc.staging import read

_GLANCE = replace(QUICK, transactions=400, for_takers=100, procedure=200)
_TELLING = ("trusted role", "victim", "cheatcode", "set-up", "secret", "fails")
"""Refusals that say something of a test even if its attacker is only a guess."""


@dataclass(frozen=True)
class Heard:
    verdict: Proof | Objection
    reading: Reading | None = None
    retelling: str = ""
    """How the story that was proved differs from the test's."""


def hear(run: Run, attackers: Sequence[str], seed: int) -> Heard:
    try:
        company = Company(run)
        castings = list(company.castings(attackers))
    except InputError as error:
        return Heard(Objection(None, str(error)))
    refused: list[tuple[Casting, Objection, Heard]] = []
    for casting in castings:
        heard = _with(company, casting, seed)
        if isinstance(heard.verdict, Proof):
            return heard
        refused.append((casting, heard.verdict, heard))
    for casting, objection, heard in refused:
        # To find no harm in an attacker who does nothing is no all-clear.
        is_idle = objection.cause == "no harm" and not (heard.reading and heard.reading.scenario.attack)
        is_told = bool(attackers) or (casting.is_told and not is_idle)
        if is_told or objection.cause in _TELLING or objection.is_about_a_loss:
            return heard
    for casting, objection, heard in refused:
        if objection.line and not objection.cause and (casting.people or objection.line == run.stopped_at):
            return heard
    return Heard(without_an_attacker(company), refused[0][2].reading)


def _with(company: Company, casting: Casting, seed: int) -> Heard:
    """A refusal stands only if the test has been played whole, so that is the one to tell."""
    tried: list[tuple[Reading, Refusal]] = []
    try:
        for reading in _readings(company, casting):
            verdict = _judged(reading, company, seed, is_a_guess=not casting.is_told)
            if isinstance(verdict, Proof):
                return Heard(verdict, reading)
            tried.append((reading, verdict))
            is_idle = finds_no_harm(verdict) or verdict.gate == "ordinary path"
            is_idle |= verdict.gate == "conservation" and any(
                s.kind == "force" for s in reading.scenario.attack
            )
            is_plain = reading.scenario.attack and not (reading.lost or reading.cheats)
            for scenario, told in stakes.retold(reading.scenario) if is_idle and is_plain else ():
                system = replace(reading.system, scenario=replace(scenario, steps=(), way_out=()))
                other = replace(reading, scenario=scenario, system=system)
                proof = _assumed_theft(other, company, seed)
                verdict = proof or _judged(other, company, seed, is_a_guess=not casting.is_told)
                if isinstance(verdict, Proof):
                    return Heard(verdict, other, told)
    except InputError as error:
        return Heard(
            Objection(
                None,
                str(error),
                line=company.run.compiled.listing.line_of_function(company.run.function.name),
            )
        )
    reading, refusal = min(tried, key=lambda each: (not each[0].is_whole, len(each[0].lost)))
    return Heard(objection_to(reading, refusal, company), reading)


def _readings(company: Company, casting: Casting) -> Iterator[Reading]:
    manners = [
        Manner(),
        *[Manner(with_her_code=True)] * bool(casting.contracts),
        Manner(at_its_addresses=True),
    ]
    if company.start.register.contracts and not company.run.compiled.is_in_the_project:
        manners = [*(replace(each, with_its_set_up=True) for each in manners[:-1]), *manners]
    errors, seen = [], set[object]()
    for manner in manners:
        try:
            reading = read(company, casting, manner)
        except InputError as error:
            errors.append(error)
            continue
        faults = manner.with_its_set_up, reading.lost, reading.diverges_at
        # Its own addresses are kept only for the sake of a step that needs them.
        if not (manner.at_its_addresses and reading.lost and faults in seen):
            yield reading
        seen.add(faults)
        is_explained = reading.lost and reading.lost[0].cause != "unknown"
        if reading.is_whole or (is_explained and (manner.with_her_code or not casting.contracts)):
            return
    if not seen:
        raise errors[0]


def _judged(reading: Reading, company: Company, seed: int, *, is_a_guess: bool) -> Proof | Refusal:
    """A test can't state an assumption, so each that fits it is tried. A refusal is the plain story's."""
    scenario, sources = reading.scenario, Sources(company.run.project, reading.system)
    if not (scenario.steps and reading.system.artifacts):
        return Refusal("negation", NO_HARM)
    if is_a_guess and reading.legend and not scenario.attack:  # The last guess is that nobody attacks.
        return Refusal("negation", NO_HARM)
    if is_a_guess and (refusal := _at_a_glance(scenario)):
        return refusal
    verdict = judge(scenario, seed, sources=sources)
    is_settled = isinstance(verdict, Proof) or finds_no_harm(verdict)
    for assumption in () if is_settled else _assumptions(scenario):
        if isinstance(other := judge(replace(scenario, assumes=(assumption,)), seed, sources=sources), Proof):
            return other
    return verdict


def _assumed_theft(reading: Reading, company: Company, seed: int) -> Proof | None:
    """A plain story is refused only after a long search, which a theft that shows at a glance can spare."""
    plain = reading.scenario
    for scenario in (replace(plain, assumes=(each,)) for each in _assumptions(plain)):
        if _seems_a_theft(scenario) and not _seems_a_theft(plain):
            verdict = judge(scenario, seed, sources=Sources(company.run.project, reading.system))
            return verdict if isinstance(verdict, Proof) else None
    return None


def _seems_a_theft(scenario: Scenario) -> bool:
    check_scenario(scenario)
    with staged(scenario, DRAW) as stage:
        stage.is_hurried = lambda: True
        case, _ = with_best_way_out(Case(stage, stage.mark(), scenario), _GLANCE)
        return any(isinstance(each, Harm) for each in shortfall.thefts(case))


def _at_a_glance(scenario: Scenario) -> Refusal | None:
    """To rule out every way out can take minutes, so a guess at the attacker is first looked at briefly."""
    check_scenario(scenario)
    with staged(scenario, DRAW) as stage:
        case, told = Case(stage, stage.mark(), scenario), (*scenario.steps, *scenario.way_out)
        # Each other route would need the same search, and a lock is shown only by one that ends.
        users = [name for name in scenario.honest[:-1] if name in map(actor_of, told)]
        if not scenario.attack and find_way_out(case.at(told), told, QUICK, users, "glance").unfinished:
            return Refusal("negation", NO_HARM)
        if scenario.attack:
            limit = stage.chain.sent + policy.LONGEST_GLANCE
            stage.is_hurried = lambda: stage.chain.sent > limit
        verdict = examine(case, KINDS, _GLANCE)
    is_final = isinstance(verdict, Refusal) and (finds_no_harm(verdict) or not scenario.attack)
    return verdict if is_final and isinstance(verdict, Refusal) else None


def _assumptions(scenario: Scenario) -> Iterator[str]:
    if not scenario.attack:
        return
    honest = [step for step in scenario.steps if not scenario.is_attack(step) and step.kind != "wait"]
    if lure(replace(scenario, assumes=(assumed.LURED_OWNER,))):
        yield assumed.LURED_OWNER
    elif any(names_in(step).intersection(scenario.attackers) for step in honest):
        yield assumed.LIMITED_GRANT
    first = scenario.steps.index(scenario.attack[0])
    if any(step in honest for step in scenario.steps[first:]) or any(s.kind == "note" for s in honest):
        yield assumed.VISIBLE_MEMPOOL
