"""Who answers a skill benchmark, beside our auditors: skills, gold and the null agents."""

import sys
from collections.abc import Callable, Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from statistics import mode
from string import Template

from anyio import to_thread
from pydantic import JsonValue

from evmassay.auditors.commands.definition import DEFAULT_STEPS
from evmassay.auditors.commands.roster import BUILT_IN
from evmassay.auditors.settings import ModelSettings
from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.bench.cases import Case, digest_of
from evmassay.bench.run.staging import own_files
from evmassay.bench.verdicts import ArmKind
from evmassay.sandbox import BUBBLEWRAP, HOME, Kit, Spec, foundry_kit, open_sandbox, require
from evmassay.suites.skills.benchmark import Benchmark, Question
from evmassay.suites.skills.program import Program
from evmassay.suites.skills.shapes import Bug, Entry, Poc
from evmassay.suites.skills.skill import Skill
from evmassay.toolchain.solc import NEWEST

_SHELL = BUILT_IN["shell"]
_SKILL, _CASE = f"{HOME}/skill", f"{HOME}/case"
_PLACES = (
    Template(files(__package__).joinpath("places.md").read_text("utf-8"))
    .substitute(skill=_SKILL, case=_CASE)
    .strip()
)
_FILLER = "This function can be abused by an attacker."


def skilled(skill: Skill, name: str, benchmark: Benchmark, settings: ModelSettings) -> Agent:
    """Our shell agent, with SKILL.md for its system prompt. Its last reply is the answer."""
    program, steps = benchmark.program, settings.max_steps or DEFAULT_STEPS

    async def solve(assignment: Assignment) -> Answer:
        from evmassay.auditors.commands import work

        assert assignment.models
        model = assignment.models.get("agent")
        model.config.temperature = 0  # The format's rule, unless the user has set another.
        prompt = _prompt(assignment.prompt, assignment.folder, program)
        async with open_sandbox(await to_thread.run_sync(_spec, settings)) as box:
            await box.put_files(skill.files, _SKILL)
            await box.put(assignment.folder, _CASE)
            worked = await work(_SHELL, box, prompt, model=model, steps=steps, cwd=_SKILL, system=skill.text)
        data: JsonValue = {"commit": await to_thread.run_sync(skill.commit_now)}
        if cause := worked.limit or worked.failure:
            return Answer(data=data, unchecked=f"{name} gave no answer: {cause}")
        return Answer(text=worked.text, data=data)

    def check(given: ModelSettings) -> None:
        require(_spec(given).kind)

    return Agent(
        name,
        "a skill",
        solve,
        settings=lambda effort: {"commit": skill.commit},
        prompt_hash=digest_of(
            skill.digest, _SHELL.digest(), _PLACES, program.invocation, program.format_notes
        )[:16],
        needs_model=True,
        steps=lambda effort: steps,
        check=check,
    )


def _spec(settings: ModelSettings) -> Spec:
    """Sandboxes run Linux, and our Foundry is built for this machine."""
    kit = foundry_kit([NEWEST]) if sys.platform == "linux" else Kit()
    return Spec(settings.sandbox or BUBBLEWRAP, settings.sandbox_image, kit)


def _prompt(invocation: str, folder: Path, program: Program) -> str:
    sources = (f"File: {path}\n{text}" for path, text in own_files(Case("", folder=folder)).items() if text)
    return "\n\n".join([invocation, *sources, program.format_notes, _PLACES])


def references(benchmark: Benchmark) -> Iterator[Agent]:
    shape = benchmark.shape
    yield _fixed("silent", "gives an output with no answer in it", "null", lambda assignment: [])
    if isinstance(shape, Poc):  # Such a benchmark holds no reference tests, and so has no gold.
        code = files(__package__).joinpath("Boast.t.sol").read_text()
        boast = [{"vulnerability_type": "", "poc_code": code}]
        yield _fixed("plausible", "a test that only logs a number", "null", lambda assignment: boast)
        return
    answers: dict[str, tuple[str, Sequence[Bug]]] = {
        "always-safe": ("says that every case is clean", ()),
        "always-vulnerable": ("a finding that names no place", [Bug("unknown", "", "HIGH", _FILLER)]),
        "plausible": ("the commonest type, function and severity, whatever the code", _commonest(benchmark)),
    }
    for name, (summary, bugs) in answers.items():
        yield _constant(name, summary, shape.written(bugs))

    def expected(assignment: Assignment) -> list[Entry]:
        assert assignment.case and isinstance(assignment.case.reference, Question)
        return shape.written(assignment.case.reference.bugs)

    yield _fixed("gold", "the expected answer", "gold", expected)


def _commonest(benchmark: Benchmark) -> list[Bug]:
    bugs = [bug for each in benchmark.questions if each.corpus == "public" for bug in each.bugs] or [Bug()]
    kind, function, severity = (
        mode(getattr(bug, part) for bug in bugs) for part in ("type", "function", "severity")
    )
    return [Bug(kind, function, severity or "HIGH", _FILLER)]


def _constant(name: str, summary: str, entries: list[Entry]) -> Agent:
    return _fixed(name, summary, "null", lambda assignment: entries)


def _fixed(name: str, summary: str, kind: ArmKind, entries: Callable[[Assignment], list[Entry]]) -> Agent:
    async def solve(assignment: Assignment) -> Answer:
        said: list[JsonValue] = [*entries(assignment)]
        return Answer(data={"entries": said})

    return Agent(name, summary, solve, kind)
