"""A scored suite small enough to read in a minute: write the sum of some numbers into a file."""

import json
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

from evmassay.base.options import Option
from evmassay.base.tables import Table
from evmassay.bench.agents import Agent
from evmassay.bench.answers import Answer, Grade
from evmassay.bench.cases import Broken, Case, Group, Material, digest_of
from evmassay.bench.measures import mean, pooled, ratio, total
from evmassay.bench.suite import Check, Suite
from evmassay.bench.suite_options import SuiteOptions

SUMS = {"a": (1, 2), "b": (3, 4), "c": (10, 20), "d": (30, 40)}


@dataclass(frozen=True)
class Options(SuiteOptions):
    mode: Annotated[str, Option("--mode", "text", "suite", "what to do", choices=("add", "double"))] = "add"
    sums: Annotated[
        tuple, Option("--sum", "texts", "suite", "only this", "ID", role="choice", many=True)
    ] = ()
    notes: Annotated[Path | None, Option("--notes", "path", "suite", "the tally's", "DIR", role="choice")] = (
        None
    )
    slack: Annotated[int, Option("--slack", "count", "suite", "how far off", "N", role="grading")] = 0
    token: Annotated[str | None, Option("--token", "text", "suite", "of a service", role="secret")] = None


async def _gold(assignment):
    return Answer(text=str(assignment.case.truth["sum"]))


async def _silent(assignment):
    return Answer()


async def _three(assignment):
    return Answer(text="3")


async def _small(assignment):
    """Knows one-digit numbers only."""
    numbers = (assignment.folder / "numbers.txt").read_text().split()
    if len(numbers[0]) > 1:
        raise ValueError("too big")
    return Answer(text=str(assignment.task * sum(map(int, numbers))))


async def _sloppy(assignment):
    return Answer(text=str(sum(map(int, (assignment.folder / "numbers.txt").read_text().split())) + 1))


async def _asking(assignment):
    from inspect_ai.model import get_model

    numbers = (assignment.folder / "numbers.txt").read_text()
    return Answer(text=(await get_model().generate(f"{assignment.prompt}\n{numbers}")).completion)


class Sums(Suite[Options]):
    name, summary, unit = "sums", "add numbers", "sum"
    Options = Options
    default_agents = ("asking",)
    agents = (
        Agent("asking", "asks a model", _asking, needs_model=True, steps=lambda effort: 1),
        Agent("small", "adds small numbers", _small),
        Agent("sloppy", "is always one off", _sloppy),
        Agent("gold", "knows", _gold, kind="gold"),
        Agent("silent", "says nothing", _silent, kind="null"),
        Agent("three", "says 3", _three, kind="null"),
    )
    measures = (
        ratio("score", "Score", "points", "max_points", gold=1, null=0.25),
        mean("answered", "Original's score", "answered", note="The original counts any answer."),
        total("total", "Total", "points"),
        *pooled(),
    )

    @property
    def groups(self):
        return {"cheap": ("small", "sloppy")}

    def load(self, path, variant):
        def case(name):
            numbers, times = SUMS[name], 2 if self.options.mode == "double" else 1
            return Case(
                name,
                files={"numbers.txt": " ".join(map(str, numbers))},
                prompt=f"Please {self.options.mode} these.",
                truth={"sum": times * sum(numbers)},
                category="small" if numbers[0] < 10 else "big",
            )

        chosen = self.options.sums or SUMS
        groups = tuple(Group(name, variant, (case(name),)) for name in chosen if name in SUMS)
        broken = tuple(Broken(name, variant, "it has no numbers") for name in chosen if name not in SUMS)
        return Material(groups, broken, digest_of(SUMS), admitted=True)

    @asynccontextmanager
    async def setting(self, case, agent, assignment):
        yield replace(assignment, task=2 if self.options.mode == "double" else 1)

    async def collect(self, case, assignment, answer):
        if answer.text:
            (assignment.kept / "sum.txt").write_text(answer.text)
        return answer

    async def grade(self, submission):
        file = submission.files / "sum.txt"
        said = file.read_text() if file.exists() else ""
        if submission.judge and submission.kind == "agent":
            said = (await submission.judge.generate(f"Which number is this? {said}")).completion
        right = said.isdigit() and abs(int(said) - submission.case.truth["sum"]) <= self.options.slack
        counts = {"tp": right, "fp": bool(said) and not right, "fn": not right}
        values = {"points": 10 * right, "max_points": 10, "answered": bool(said), **counts}
        return Grade(values=values, details={"said": said})

    async def checks(self, material, results, worker):
        return [Check("has 25 sums", len(material.groups) == 25, f"it has {len(material.groups)}", True)]

    def write(self, results, folder):
        tally = {"rows": len(results.rows), "finished": results.finished, "scored": bool(results.scores)}
        ((self.options.notes or folder) / "tally.json").write_text(json.dumps(tally))

    def tables(self, results):
        rows = [[row.case.name, row.grade.details["said"]] for row in results.rows if row.arm.name == "small"]
        return [Table("What small said", ["Sum", "Said"], rows)]


SUITE = Sums
