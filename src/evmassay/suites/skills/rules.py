"""The format's contributing rules, as checks for a benchmark's author."""

import ast
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, cast

from evmassay.auditing.git import ask_git
from evmassay.bench.suite import Check, Results
from evmassay.datasets.leaks import grade_leaks
from evmassay.datasets.leaks.cases import read_cases
from evmassay.errors import InputError
from evmassay.suites.skills.benchmark import EXPECTED, Benchmark, parse_expected
from evmassay.suites.skills.leaderboard import leaderboard
from evmassay.suites.skills.program import parse_program
from evmassay.suites.skills.scoring import Scorer
from evmassay.suites.skills.shapes import Poc

PUBLIC_CASES = 25
NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_PRIVATE = ("expected-private.json", "corpus/private/")
_VERSIONED = (EXPECTED["public"], "program.md")
_NETWORK = {"socket", "ssl", "http", "urllib", "xmlrpc"}
_HIGH_FLOOR = 0.5
_SHOWN = 4


def _rule(name: str, faults: Sequence[str], *, warning: bool = False) -> Check:
    more = f"; and {len(faults) - _SHOWN} more" if len(faults) > _SHOWN else ""
    return Check(name, not faults, "; ".join(faults[:_SHOWN]) + more, warning)


def layout(benchmark: Benchmark) -> Iterator[Check]:
    program, name = benchmark.program, benchmark.folder.resolve().name
    public = [each for each in benchmark.questions if each.corpus == "public"]
    yield _rule("the folder's name has only a-z, 0-9 and -", [] if NAME.fullmatch(name) else [name])
    yield _rule(
        "program.md has a name, a description, an output format and its scoring",
        [
            *(f"no {key}" for key in ("name", "description") if not program.front.get(key)),
            *(["no output format"] if not (program.format_example or program.schema) else []),
            *(["no section on scoring"] if "scoring" not in program.sections else []),
        ],
    )
    heat = program.front.get("temperature", 0)
    yield _rule("the temperature is 0", [] if heat in (0, "0") else [f"it is {heat}"])
    count = [] if len(public) >= PUBLIC_CASES else [f"it has {len(public)}"]
    yield _rule(f"there are {PUBLIC_CASES} public cases", count, warning=True)
    used = {each.folder.name for each in public if each.folder}
    strays = [each.name for each in sorted(benchmark.folder.glob("corpus/public/*")) if each.is_dir()]
    yield _rule("every folder has its expected answer", [each for each in strays if each not in used])
    if not isinstance(benchmark.shape, Poc):
        shape = benchmark.shape
        breaches = (
            (q, program.breach(shape.output(q.id, shape.written(q.bugs)))) for q in benchmark.questions
        )
        yield _rule("expected answers fit the schema", [f"{q.name}: {why}" for q, why in breaches if why])


def history(benchmark: Benchmark, since: str | None) -> Iterator[Check]:
    folder, ref = benchmark.folder, since or "HEAD"
    if since and ask_git(folder, "rev-parse", "--verify", "--end-of-options", f"{since}^{{commit}}") is None:
        raise InputError(f"--since {since} names no commit of a git repository that holds {folder}.")
    if (tracked := ask_git(folder, "ls-files", "--", *_PRIVATE)) is None:
        yield _rule("private files and versions can be checked", ["this is no git repository"], warning=True)
        return
    yield _rule("no private file is committed", tracked.splitlines())
    exposed = [path for path in _PRIVATE if ask_git(folder, "check-ignore", "--no-index", path) is None]
    yield _rule("git ignores the private files", exposed)
    old = {name: ask_git(folder, "show", "--end-of-options", f"{ref}:./{name}") for name in _VERSIONED}
    changes = list(_breaking(benchmark, *old.values()))
    if changes:
        changes.insert(0, f"make the change in a new folder, such as {_next_version(folder.resolve().name)}")
    yield _rule(f"no change since {ref} needs a new version", changes)


def _breaking(benchmark: Benchmark, expected: str | None, program: str | None) -> Iterator[str]:
    now = {each.id: each.expected for each in benchmark.questions if each.corpus == "public"}
    with suppress(InputError):  # What was broken then had no scores to keep comparable.
        for name, answer in parse_expected((expected or "").lstrip("\ufeff"), "").items():
            if now.get(name) != answer:
                yield f"{name} {'has another answer' if name in now else 'is gone'}"
    with suppress(InputError):
        old, new = (
            parse_program((program or "").lstrip("\ufeff").replace("\r\n", "\n"), ""),
            benchmark.program,
        )
        if (old.schema, old.format_example.split()) != (new.schema, new.format_example.split()):
            yield "the output format is another"


def _next_version(name: str) -> str:
    found = re.fullmatch(r"(.*)-v(\d+)", name)
    return f"{found[1]}-v{int(found[2]) + 1}" if found else f"{name}-v2"


def leaks(benchmark: Benchmark) -> Iterator[Check]:
    graded = [
        (case.name, grade_leaks(case.files, prompts=case.prompts, labels=case.labels, name=case.name))
        for case in read_cases(benchmark.folder)
    ]
    for grade in ("severe", "moderate"):
        worst = [(name, each.leaks[0]) for name, each in graded if each.grade == grade]
        faults = [f"{name} in {leak.file}" + (f":{leak.line}" if leak.line else "") for name, leak in worst]
        yield _rule(f"no {grade} leak (see assay leaks)", faults, warning=grade == "moderate")
    absent = [f"{name}: {function}" for name, each in graded for function in each.missing_functions]
    yield _rule("labelled functions are in the source", absent, warning=True)


async def scoring(scorer: Scorer, results: Results) -> list[Check]:
    imported = _imports(scorer.benchmark.scorer)
    outside = sorted(name for name in imported if name in _NETWORK or name not in sys.stdlib_module_names)
    checks = [_rule("scorer.py stands alone, and calls no model", [f"it imports {name}" for name in outside])]
    if not scorer.can_run:
        return [*checks, _rule("scorer.py can be run", ["it needs --forge-std DIR"], warning=True)]
    wrapper, differences = scorer.benchmark.shape.wrapper, []
    for arm in (arm for arm in results.record.arms if arm.name in ("gold", "plausible")):
        rows = [r for r in results.rows if r.arm == arm and r.case.category == "public" and not r.repeat]
        whole = {
            wrapper: [entry for row in rows for entry in cast(Any, row.grade.details)["output"][wrapper]]
        }
        expected = [row.case.truth for row in rows if isinstance(row.case.truth, dict)]
        if expected:
            scores = [await scorer.score(whole, expected, seed) for seed in (1, 2)]
            scores.append(sum(row.grade.values["score"] for row in rows) / len(rows))
            if scores[0] != scores[1] or abs(scores[0] - scores[2]) > 2e-4:
                differences.append(
                    "{} got {:.4f}, then {:.4f}, and {:.4f} case by case".format(arm.name, *scores)
                )
    nulls = {arm.name for arm in results.record.arms if arm.kind == "null"}
    floors = [(each.name, each.figures["score"] or 0) for each in leaderboard(results) if each.name in nulls]
    high = [f"{name} scores {score:.4f}" for name, score in floors if score >= _HIGH_FLOOR]
    return [
        *checks,
        _rule("scorer.py is deterministic, and gives the mean of the cases", differences),
        _rule(f"no constant answer scores {_HIGH_FLOOR}", high, warning=True),
    ]


def _imports(code: str) -> set[str]:
    try:
        nodes = list(ast.walk(ast.parse(code)))
    except (SyntaxError, ValueError) as error:
        raise InputError(f"scorer.py is not Python: {error}.") from error
    names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    names += [node.module or "." for node in nodes if isinstance(node, ast.ImportFrom)]
    return {name.partition(".")[0] for name in names}
