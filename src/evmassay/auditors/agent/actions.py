"""What the tools do. Each function runs in a worker process, and keeps nothing between calls."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from evmassay.auditors.agent.ascent import Ascent, Provenance, ascend
from evmassay.auditors.agent.limit import CpuLimitExceeded, limited
from evmassay.auditors.agent.proposal import Draft, FoundryTest, Proposal, drafted, own_contracts
from evmassay.auditors.agent.trace import Reporter
from evmassay.auditors.agent.tuning import searched, tuned
from evmassay.auditors.agent.worlds import World, widened
from evmassay.auditors.protocol import Scope
from evmassay.auditors.verify.hearing import Heard
from evmassay.auditors.verify.verdicts import Judge, Judged
from evmassay.errors import InputError
from evmassay.findings import Finding, Refused
from evmassay.proof.prover import judge, refused_on_form
from evmassay.proof.usage import Sources
from evmassay.proof.verdict import Proof, Refusal
from evmassay.report import verdicts
from evmassay.report.text import Style
from evmassay.scenario.codes import OWN_SOURCE
from evmassay.scenario.model import Scenario
from evmassay.scenario.scratch import Played, scratch_chain
from evmassay.scenario.stage import SetupFailed
from evmassay.search.triage.tidy import tidied
from evmassay.system.model import System
from evmassay.system.poc import loading
from evmassay.system.poc.running import Run, Unrun, runs
from evmassay.system.recording.choice import Choice

Action = Literal["try", "submit", "tune", "search"]

_MOST_TESTS = 8
_BY_A_MODEL = "A model proposed this attack."
_OWN_CODE = (
    f"A model wrote the attacker's contracts, in {OWN_SOURCE}. Read them before you run the test with "
    "secrets or ffi: under forge any contract can call cheatcodes."
)
_UNTUNED = "No other amounts or order made it a proof."
_UNSEARCHED = "NOTHING FOUND: a brief search around this story has proved no attack."


@dataclass(frozen=True)
class ToolAnswer:
    text: str
    tried: frozenset[str] = frozenset()
    """The `Artifact.key` of each contract that a story before the prover has put to the test."""
    finding: Finding | None = None
    files: Mapping[str, bytes] | None = None
    """None if the finding is one that is known already."""
    refused: Refused | None = None
    faults: tuple[str, ...] = ()
    is_run: bool = True
    """False if it could not be played, or not be judged."""


@dataclass(frozen=True)
class ToolRunner:
    scope: Scope
    seed: int
    known: Mapping[str, Finding]
    """What is proved so far, by id."""

    def answer(self, action: Action, proposal: Proposal, world: World) -> ToolAnswer:
        """What is wrong with a proposal is an answer, and no error."""
        try:
            with limited():
                return self._answer(action, proposal, world)
        except InputError as error:
            return ToolAnswer(f"NOT RUN: {error}", is_run=False)
        except CpuLimitExceeded as error:
            return ToolAnswer(f"NOT JUDGED: {error}", is_run=False)

    def answers(self, test: FoundryTest, placed: loading.Placed) -> list[ToolAnswer]:
        """One for each test function. Each goes as under `assay verify`."""
        answers: list[ToolAnswer] = []
        try:
            with limited():
                for run in runs(loading.compiled(placed), Choice((test.name,) if test.name else ())):
                    if len(answers) == _MOST_TESTS:
                        return [
                            *answers,
                            ToolAnswer(f"NOT RUN: more than {_MOST_TESTS} tests.", is_run=False),
                        ]
                    answers.append(self._of_run(run, test, placed.path.name))
        except InputError as error:
            answers.append(ToolAnswer(f"NOT RUN: {error}", is_run=False))
        except CpuLimitExceeded as error:
            answers.append(ToolAnswer(f"NOT JUDGED: {error}", is_run=False))
        return answers or [ToolAnswer(f"NOT RUN: it has no test {test.name}".rstrip() + ".", is_run=False)]

    def _answer(self, action: Action, proposal: Proposal, world: World) -> ToolAnswer:
        project = world.project or self.scope.project
        draft = drafted(proposal, project, world.deployment.scenario if world.deployment else None)
        if action != "try" and (refusal := draft.unfit):
            return ToolAnswer(draft.told(refusal))
        scenario, deployment = draft.scenario, widened(world.deployment, draft.scenario, project)
        trace, tried, is_whole = _traced(draft, deployment, with_way_out=action == "try")
        if action == "try":
            return ToolAnswer(_warning(draft, Sources(project, deployment)) + trace)
        if action == "search" and (scenario.attack or not is_whole):
            fault = (
                "has an attacker's steps. Tune it instead"
                if scenario.attack
                else "must succeed at every step"
            )
            return ToolAnswer(f"NOT RUN: the story {fault}.\n\n{trace}", is_run=False)
        sources, refusals = Sources(project, deployment), list[str]()
        for attempt in self._attempts(action, scenario, deployment):
            verdict = judge(attempt, self.seed, sources=sources)
            if isinstance(verdict, Refusal):
                refusals.append(draft.told(verdict))
                continue
            answer = replace(self._climbed(verdict, draft, sources, action), tried=tried)
            if action != "search" or answer.files:
                return answer
            refusals.append(answer.text)
        if action == "search":
            return ToolAnswer("\n".join((_UNSEARCHED, *list(dict.fromkeys(refusals))[:2])), tried)
        first, *others = dict.fromkeys(refusals)
        closest = f" The closest was {others[0]}" if others else ""
        tuning = f"\n{_UNTUNED}{closest}" if action == "tune" else ""
        return ToolAnswer(f"{first}{tuning}\n\n{trace}", tried)

    def _attempts(self, action: Action, scenario: Scenario, deployment: System) -> Iterator[Scenario]:
        if action == "search":
            yield from searched(deployment, scenario, self.seed)
            return
        yield scenario
        yield from tuned(deployment, scenario, self.seed) if action == "tune" else ()

    def _climbed(self, proof: Proof, draft: Draft, sources: Sources, action: Action) -> ToolAnswer:
        has_own_code = bool(own_contracts(proof.scenario))
        # Tidying takes steps out of the set-up, and a suggested one must stay as it was checked.
        proof = proof if draft.script.setup_lines or has_own_code else tidied(proof, self.seed)
        notes = [
            "The search found it in a story that a model proposed." if action == "search" else _BY_A_MODEL
        ]
        if has_own_code:
            notes.append(_OWN_CODE)
        if suggested := dict.fromkeys(line.text for line in draft.script.setup_lines):
            notes.append(
                f"It also suggested this set-up, so check that yours is like it: {'; '.join(suggested)}"
            )
        texts = {OWN_SOURCE: f"{draft.solidity}\n"} if has_own_code else {}
        ascent = ascend(proof, sources, self.scope, Provenance(notes, texts), self.known)
        if ascent.refusal:
            return ToolAnswer(draft.told(ascent.refusal), refused=ascent.refused)
        return _of_ascent(ascent)

    def _of_run(self, run: Run | Unrun, test: FoundryTest, file: str) -> ToolAnswer:
        if isinstance(run, Unrun):
            return ToolAnswer(f"NOT JUDGED  {run.name}: {run.cause}", is_run=False)
        verifier = Judge(file, test.attackers, self.seed, lambda _: self.scope, self.known)
        judged, is_tuned = verifier.judged(run), False
        if test.is_tuned and judged.verdict.cause in ("no harm", "design", "no attacker needed"):
            better = self._tuned(verifier, run, judged)
            judged, is_tuned = better or judged, True
        verdict, reading = judged.verdict, judged.reading
        tried = (
            _called(reading.scenario, reading.system)
            if reading and verdict.outcome != "not judged"
            else frozenset[str]()
        )
        if verdict.finding:
            answer = _of_ascent(judged.ascent)
            return replace(answer, text=f"{verdict.test}: {answer.text}", tried=tried)
        text = "\n".join((*verdicts.told(verdict, Style()), *([_UNTUNED] if is_tuned else [])))
        is_run = verdict.outcome == "refused"
        return ToolAnswer(
            text, tried, refused=judged.ascent.refused, faults=judged.ascent.faults, is_run=is_run
        )

    def _tuned(self, verifier: Judge, run: Run, judged: Judged) -> Judged | None:
        reading = judged.reading
        if reading is None:
            return None
        for attempt in tuned(reading.system, reading.scenario, self.seed):
            verdict = judge(attempt, self.seed, sources=Sources(run.project, reading.system))
            if isinstance(verdict, Proof):
                return verifier.concluded(run, Heard(verdict, reading, "The attacker's steps were tuned."))
        return None


def _of_ascent(ascent: Ascent) -> ToolAnswer:
    finding = ascent.finding
    if finding is None:
        return ToolAnswer(
            "NOT JUDGED: it could not be run under forge and anvil.", faults=ascent.faults, is_run=False
        )
    if ascent.files is None:
        return ToolAnswer(f"KNOWN: it has the cause of a proved finding: {finding.title}.", finding=finding)
    text = "\n".join((f"PROVED ({finding.id}): {finding.title}.", *finding.story, finding.outcome))
    return ToolAnswer(text, finding=finding, files=ascent.files, faults=ascent.faults)


def _warning(draft: Draft, sources: Sources) -> str:
    """A try plays what a submission may not hold, so it says what would have to change."""
    try:
        refusal = draft.unfit or refused_on_form(draft.scenario, sources)
    except InputError as error:
        return f"As a submission it would be NOT RUN: {error}\n\n"
    return f"As a submission it would be {draft.told(refusal)}\n\n" if refusal else ""


def _traced(draft: Draft, deployment: System, *, with_way_out: bool) -> tuple[str, frozenset[str], bool]:
    """The trace, the contracts that were put to the test, and whether every step succeeds."""
    scenario, script = draft.scenario, draft.script
    try:
        with scratch_chain(scenario) as scratch:
            reporter = Reporter(scratch)
            headings = (f"{line.line}: {line.text}" for line in script.attack_lines)
            trace = reporter.run(list(zip(headings, scenario.steps, strict=True)))
            played = tuple(reporter.played)
            if with_way_out and scenario.way_out:
                headings = (f"{line.line}: {line.text}" for line in script.way_out_lines)
                trace += "\n\nThe way out:\n" + reporter.run(
                    list(zip(headings, scenario.way_out, strict=True))
                )
    except SetupFailed as failure:
        line = next((f"`{each.text}`" for each in script.setup_lines if each.item is failure.step), "a step")
        raise InputError(f"In the set-up, {line} fails: {failure}.") from None
    tried = _reached(played, scenario, deployment, scratch.stage.addresses)
    return trace, tried, all(each.receipt.ok for each in played)


def _called(scenario: Scenario, deployment: System) -> frozenset[str]:
    with scratch_chain(scenario) as scratch:
        played = list(map(scratch.play, scenario.steps))
    return _reached(played, scenario, deployment, scratch.stage.addresses)


def _reached(
    played: Iterable[Played], scenario: Scenario, deployment: System, addresses: Mapping[str, int]
) -> frozenset[str]:
    """With no attacker, or under an assumption, the honest steps are what is put to the test."""
    is_honest_use = bool(scenario.assumes) or not scenario.attack
    steps = (each for each in played if is_honest_use or scenario.is_attack(each.step))
    reached = {frame.to for each in steps for frames in each.transactions for frame in frames}
    return frozenset(a.key for name, a in deployment.artifacts.items() if addresses[name] in reached)
