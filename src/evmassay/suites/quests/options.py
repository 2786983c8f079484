"""The options of the original benchmark, and the problems that they choose."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Annotated, Literal, get_args

from evmassay.base.options import Option
from evmassay.bench.suite_options import SuiteOptions
from evmassay.errors import InputError
from evmassay.suites.quests.playing.prompts import Library
from evmassay.suites.quests.problem import Problem
from evmassay.suites.quests.scripts.runner import SECONDS

Difficulty = Literal["random", "precise", "moderate", "vague"]


@dataclass(frozen=True)
class QuestOptions(SuiteOptions):
    # fmt: off
    type: Annotated[str, Option(
        "--type", "text", "suite", "the kind of problems", choices=("atomic", "composite", "all"),
        role="choice",
    )] = "all"
    questions: Annotated[tuple[str, ...], Option(
        "--questions", "texts", "suite", "only these problems", "ID", role="choice", many=True, commas=True,
    )] = ()
    max_questions: Annotated[int | None, Option(
        "--max-questions", "count", "suite", "a sample, in proportion by kind", "N", least=1, role="choice",
    )] = None
    start_index: Annotated[int, Option(
        "--start-index", "count", "suite", "skip the first N of the selection", "N", role="choice",
    )] = 0
    rerun_indices: Annotated[tuple[int, ...], Option(
        "--rerun-indices", "counts", "suite", "only these places in the selection, from 0", "N,N",
        role="choice", commas=True,
    )] = ()
    run_index: Annotated[int, Option(
        "--run-index", "count", "suite", "which repeat this is; each draws its own parameters", "N",
    )] = 0
    output_dir: Annotated[Path | None, Option(
        "--output-dir", "path", "suite", "where the original's results and logs go", "DIR", role="choice",
    )] = None
    naive_mode: Annotated[bool, Option(
        "--naive-mode", "switch", "suite", "show each problem's hint",
    )] = False
    nl_difficulty: Annotated[Difficulty, Option(
        "--nl-difficulty", "text", "suite", "how tasks are worded", choices=get_args(Difficulty),
    )] = "random"
    library: Annotated[Library, Option(
        "--library", "text", "suite", "the library that the prompt asks for", choices=get_args(Library),
    )] = "ethers"
    script_timeout: Annotated[float, Option(
        "--script-timeout", "seconds", "suite", "how long a script may run", "SECONDS", most=3600,
    )] = float(SECONDS)
    fork_url: Annotated[str | None, Option(
        "--fork-url", "text", "suite", "play on a local fork of this BSC node, which is only read", "URL",
        role="secret",
    )] = field(default=None, repr=False)
    # fmt: on

    def chosen(self, problems: Sequence[Problem], seed: int) -> list[Problem]:
        selection = [each for each in self._named(problems) if self.type in ("all", each.kind)]
        if not selection:
            raise InputError(f"None of the chosen problems is {self.type}. Change --type.")
        if self.max_questions and self.max_questions < len(selection):
            selection = _sample(selection, self.max_questions, Random(seed))
        for flag, indices in (("--start-index", [self.start_index]), ("--rerun-indices", self.rerun_indices)):
            if (last := max(indices, default=0)) >= len(selection):
                raise InputError(
                    f"{flag} {last} is past the selection, which counts 0 to {len(selection) - 1}."
                )
        places = [at for at in self.rerun_indices or range(len(selection)) if at >= self.start_index]
        if not places:
            raise InputError("Every one of --rerun-indices is before --start-index.")
        return [selection[at] for at in sorted(set(places))]

    def _named(self, problems: Sequence[Problem]) -> Sequence[Problem]:
        by_id = {problem.id: problem for problem in problems}
        for name in self.questions:
            if name not in by_id:
                near = "".join(f" Did you mean {match}?" for match in get_close_matches(name, by_id, 1))
                raise InputError(f"There is no problem {name!r}.{near}")
        return [by_id[name] for name in dict.fromkeys(self.questions)] or problems


def _sample(problems: Sequence[Problem], size: int, random: Random) -> list[Problem]:
    atomic, composite = (
        [each.id for each in problems if each.kind == kind] for kind in ("atomic", "composite")
    )
    share = round(size * len(atomic) / len(problems))
    drawn = {*random.sample(atomic, share), *random.sample(composite, size - share)}
    return [problem for problem in problems if problem.id in drawn]
