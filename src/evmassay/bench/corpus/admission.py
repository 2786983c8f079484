"""Admission: a case counts only once it has been compiled, attacked and used honestly, by machine."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from evmassay.bench.corpus.case import SCRIPT, CorpusCase, Half, laid_out
from evmassay.bench.corpus.label import LABEL
from evmassay.errors import InputError
from evmassay.proof.prover import KINDS, judge
from evmassay.proof.verdict import Proof, Refusal
from evmassay.scenario.draw import Draw
from evmassay.scenario.model import Call, Scenario, Step
from evmassay.scenario.rewrite import control_of
from evmassay.scenario.script import Script, compile_script, first_failure
from evmassay.scenario.script.honest import Written
from evmassay.scenario.stage import staged
from evmassay.scenario.validate import check_scenario
from evmassay.solidity.load import load_project
from evmassay.solidity.outline import outline
from evmassay.solidity.project import Project

_DRAWS = (Draw("admission/1"), Draw("admission/2"))


@dataclass(frozen=True)
class Admission:
    admitted: bool
    reason: str
    """What was shown, or the first check that failed."""


def admit(entry: CorpusCase) -> Admission:
    """Raises only ToolError: a missing compiler is no fault of the case."""
    try:
        projects = projects_of(entry)
        _check_functions(entry, projects[entry.halves[0].name])
        shown = list(_check_halves(entry, projects))
    except InputError as error:
        return Admission(False, str(error))
    return Admission(True, " ".join(shown))


def attack(entry: CorpusCase, half: Half) -> Proof | Refusal:
    """The prover's verdict on the reference attack. Raises InputError if the half does not compile."""
    scenario = scenario_of(entry, half)
    return _judged(entry, scenario) if scenario.steps else Refusal("negation", "the script has no attack")


def scenario_of(entry: CorpusCase, half: Half) -> Scenario:
    return compile_script(entry.script, projects_of(entry)[half.name], SCRIPT).scenario


def _judged(entry: CorpusCase, scenario: Scenario) -> Proof | Refusal:
    # One attack may do several harms, and the prover answers with the first.
    return judge(scenario, kinds=sorted(KINDS, key=lambda kind: kind != entry.harm))


def projects_of(entry: CorpusCase) -> Mapping[str, Project]:
    """The halves are compiled together, because starting the compiler costs more than a small contract."""
    with laid_out(entry) as folders:
        both = load_project(folders)
    projects: dict[str, Project] = {
        half.name: _part(both, f"{half.name}/" if entry.kind == "pair" else "") for half in entry.halves
    }
    for name, project in projects.items():
        for failure in project.failures:
            raise InputError(f"The {name} half does not compile: {failure.reason}")
    return projects


def _part(both: Project, prefix: str) -> Project:
    """One half, under the names that it would have alone, so that no proof tells which half it is."""

    def belongs(name: str) -> bool:
        return name.startswith((prefix, "node_modules/"))

    def short(name: str) -> str:
        return name.removeprefix(prefix)

    sources = {
        short(name): replace(s, name=short(name), imports={k: short(v) for k, v in s.imports.items()})
        for name, s in both.sources.items()
        if belongs(name)
    }
    artifacts = tuple(
        replace(
            a,
            source=short(a.source),
            links=tuple(replace(link, source=short(link.source)) for link in a.links),
            source_names={at: short(name) for at, name in a.source_names.items()},
        )
        for a in both.artifacts
        if belongs(a.source)
    )
    failures = tuple(
        replace(f, reason=f.reason.replace(prefix, "")) for f in both.failures if belongs(f.source)
    )
    return Project(both.root, sources, artifacts, failures)


def _check_functions(entry: CorpusCase, project: Project) -> None:
    declared = {
        (contract.name, function.name)
        for source in project.sources.values()
        for contract in outline(source)
        for function in contract.functions
    }
    for contract, function in entry.functions:
        if (contract, function) not in declared:
            raise InputError(
                f"{LABEL} names {contract}.{function}, which the sources do not declare. "
                "Name the contract whose text holds the function."
            )


def _check_halves(entry: CorpusCase, projects: Mapping[str, Project]) -> Iterator[str]:
    """What each half shows. The vulnerable one comes first, and its proof tells the attacker's offer."""
    offer: Collection[int] = ()
    for half in entry.halves:
        where = f"On the {half.name} half" if entry.kind == "pair" else "On the decoy"
        script = _checked_script(entry, projects[half.name], where)
        if not script.scenario.steps:
            yield "Honest use passes."
        elif half.vulnerable:
            proof = _check_proved(entry, script)
            offer = _offer_in(script.scenario, proof)
            yield proof.harm.summary
        else:
            yield _check_stopped(entry, script, offer, where)


def _checked_script(entry: CorpusCase, project: Project, where: str) -> Script:
    try:
        script = compile_script(entry.script, project, SCRIPT)
    except InputError as error:
        raise InputError(f"{where}, the script does not compile. {error}") from None
    if not script.honest_use.expectations:
        raise InputError(f"{SCRIPT} checks nothing. Add an `honest use:` section with `expect` lines.")
    for draw in _DRAWS:
        if failure := first_failure(script.honest_use, draw):
            raise InputError(f"{where}, honest use fails. {failure}.")
    if entry.kind == "pair" and not script.scenario.steps:
        raise InputError(f"{SCRIPT} has no attack. Add an `attack:` section.")
    return script


def _check_proved(entry: CorpusCase, script: Script) -> Proof:
    verdict = _judged(entry, script.scenario)
    if isinstance(verdict, Refusal):
        line = _first_failure(script, script.scenario.steps)
        raise InputError(
            f"On the vulnerable half, the prover refuses the attack ({verdict.gate}): {verdict.reason}."
            + (f" {line}." if line else f" {verdict.details}")
        )
    if verdict.harm.kind != entry.harm:
        raise InputError(
            f"The attack proves {verdict.harm.kind}, but {LABEL} says {entry.harm}. {verdict.harm.summary}"
        )
    return verdict


def _offer_in(scenario: Scenario, proof: Proof) -> set[int]:
    """The places of the attacker's calls that the prover's control keeps, such as her listing of a lot."""
    written = (at for at, step in enumerate(scenario.steps) if scenario.is_attack(step))
    heard = filter(proof.scenario.is_attack, proof.scenario.steps)
    # The prover may cut a story short, or add to its end.
    return {
        at for at, step in zip(written, heard, strict=False) if isinstance(step, Call) and step.in_control
    }


def _check_stopped(entry: CorpusCase, script: Script, offer: Collection[int], where: str) -> str:
    """An attack that fails only because the story no longer runs shows nothing about the fix."""
    scenario = script.scenario
    failure = _first_failure(script, control_of(scenario).steps)
    if failure and offer:
        kept = (step for at, step in enumerate(scenario.steps) if at in offer or scenario.is_in_control(step))
        failure = _first_failure(script, tuple(kept))
    if failure:
        raise InputError(f"{where}, the story does not run even without the attack. {failure}.")
    verdict = _judged(entry, scenario)
    rest = what_still_runs(scenario)
    if isinstance(verdict, Refusal) and rest != scenario and rest.attack:
        # The step that the fix stops may be one that the attack can do without.
        again = _judged(entry, rest)
        verdict = again if isinstance(again, Proof) else verdict
    if isinstance(verdict, Proof):
        raise InputError(f"{where}, the attack still proves {verdict.harm.kind}. {verdict.harm.summary}")
    return f"{where}, it is refused ({verdict.gate}): {verdict.reason}."


def what_still_runs(scenario: Scenario) -> Scenario:
    with staged(scenario, _DRAWS[0]) as stage:
        failed = [not stage.do(step).ok and scenario.is_attack(step) for step in scenario.steps]
    rest = scenario.with_steps(tuple(s for s, fails in zip(scenario.steps, failed, strict=True) if not fails))
    try:
        check_scenario(rest)
    except InputError:  # A later step needs the one that failed.
        return scenario
    return rest


def _first_failure(script: Script, steps: tuple[Step, ...]) -> str | None:
    """Plays the attack's steps, or its control's, and names the line of the first that fails."""
    lines = script.attack_lines
    if len(steps) != len(lines):
        rest = zip(lines, script.scenario.steps, strict=True)
        lines = tuple(next(line for line, written in rest if written == step) for step in steps)
    story = tuple(Written(step, line.line, line.text) for step, line in zip(steps, lines, strict=True))
    return first_failure(replace(script.honest_use, story=story), _DRAWS[0])
