"""Saved runs, as verdicts and as graded answers. Reading one needs neither Inspect nor the corpus."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from evmassay.base.words import counted
from evmassay.bench.answers import Answer, Grade, Leak, Rules, worst
from evmassay.bench.record import Cell, Record, Registration, described
from evmassay.bench.run.folder import RECORD, RunFolder
from evmassay.bench.statistics.merge import merge
from evmassay.bench.suite import Results, Row
from evmassay.bench.verdicts import Arm, Contrast, Verdict, Verdicts
from evmassay.datasets.sanitize.result import LEVELS
from evmassay.errors import InputError
from evmassay.models.ledger import Ledger
from evmassay.models.sent import Sent

_EFFECTS = (("leakage", "raw", "stripped"), ("memorisation", "stripped", "anon"))
_MEANING = (
    "The leakage effect is what an agent loses without comments (raw minus stripped), and the memorisation "
    "effect what it then loses without the project's identity (stripped minus anon). Each also holds what "
    "honest comments and names tell a reader."
)


def is_run(folder: Path) -> bool:
    return RunFolder(folder).exists


def find_run(folder: Path) -> Path:
    """The folder itself, or the only run in it."""
    inside = sorted(file.parent for file in folder.glob(f"*/{RECORD}"))
    if is_run(folder) or not inside:
        return folder
    if len(inside) > 1:
        raise InputError(f"{folder} holds several runs. Name one of: {', '.join(map(str, inside))}.")
    return inside[0]


def read_verdicts(folder: Path) -> Verdicts:
    """Only groups that every arm has finished count, so that arms are always compared on the same cases."""
    run = RunFolder(folder)
    record = run.read()
    # In this order, a run that is going on can't have a grade whose answer was not read.
    grades, answers = run.grades(record).read(), run.answers.read()
    cases = {case.id: case for case in record.cases}
    missing = [cell for cell in record.cells() if cell not in grades or cell not in answers]
    left_out = {cases[cell.case].group for cell in missing}
    rows = [
        Verdict(
            arm=cell.arm,
            case=case.name,
            group=case.group,
            vulnerable=bool(case.label and case.label.vulnerable),
            repeat=cell.repeat,
            variant=case.variant,
            **grades[cell].model_dump(exclude={"details", "judging", "judge_sent"}),
            judging=grades[cell].judging,
            stages=answers[cell].stages,
            category=case.category,
            limits=answers[cell].limits,
            **answers[cell].model_dump(include={"requests", "tokens", "cost", "seconds"}),
        )
        for cell in record.cells()
        if (case := cases[cell.case]).group not in left_out
    ]
    ungraded = sum(cell in answers for cell in missing)
    unfinished = (
        f"The run is unfinished: {counted(len(missing) - ungraded, 'answer')} missing and {ungraded} not "
        "graded. Run the same command again to finish it."
    )
    if not rows:
        raise InputError(f"{folder} has no {record.unit} that every agent has finished. {unfinished}")
    groups = counted(len({case.group for case in record.cases}), record.unit)
    notes = [f"{unfinished} Left out for every agent: {len(left_out)} of {groups}."] if missing else []
    retried = Counter(cell.arm for cell in run.retried.read())
    notes += [
        f"{arm} was given more tries at {counted(number, 'case')} that it could not check."
        for arm, number in sorted(retried.items())
    ]
    shown: dict[str, list[Answer]] = defaultdict(list)
    for cell in record.cells():
        if cases[cell.case].group not in left_out:
            shown[cases[cell.case].name].append(answers[cell])
    leaks = {name: leak for name in sorted(shown) if (leak := worst(each.leak for each in shown[name]))}
    if kinds := sorted({kind for given in shown.values() for each in given for kind in each.unsanitized}):
        notes.append(f"Files in other languages passed through unsanitized: {', '.join(kinds)}.")
    sent: dict[str, dict[Sent, None]] = defaultdict(dict)
    for cell, answer in answers.items():
        sent[cell.arm] |= dict.fromkeys(answer.sent)
    arms = tuple(replace(arm.compared, sent=tuple(sent[arm.name])) for arm in record.arms)
    judge_sent = dict.fromkeys(each for grade in grades.values() for each in grade.judge_sent)
    return Verdicts(
        title=record.suite,
        unit=record.unit,
        arms=arms,
        rows=tuple(sorted(rows, key=lambda row: (row.group, row.case, row.variant or 0, row.repeat))),
        about=dict((*_about(record), *_sent(arms, list(judge_sent)), *_paid(run))),
        notes=(*notes, *_cut_short(arms, rows), *_notes(record)),
        measures=record.measures,
        warnings=(*_leaked(leaks, record), *_dropped(arms)),
        leaks=leaks,
    )


def why_nothing_was_checked(folder: Path) -> str | None:
    """One cause, if no agent could check any case of a run. Null agents and gold read nothing."""
    run = RunFolder(folder)
    agents = {arm.name for arm in run.read().arms if arm.kind == "agent"}
    answers = [answer for cell, answer in run.answers.read().items() if cell.arm in agents]
    is_void = answers and all(answer.unchecked and not answer.findings for answer in answers)
    return answers[0].unchecked if is_void else None


def registration_of(folder: Path) -> Registration | None:
    """The run's pre-registration, while it can still decide: the run is whole, and graded as planned."""
    run = RunFolder(folder)
    record = run.read()
    whole = run.grades(record).read().keys() >= set(record.cells())
    return record.preregistration if whole and not _regraded(record) else None


def _regraded(record: Record) -> bool:
    return record.grading.rules.severity != Rules().severity or record.grading.labels is not None


def _leaked(leaks: Mapping[str, Leak], record: Record) -> Iterator[str]:
    if severe := sum(leak.grade == "severe" for leak in leaks.values()):
        cure = " --sanitize stripped removes comments." if record.sanitize == "raw" else ""
        yield f"The answer may have been given away in {counted(severe, 'case')}: see Leaks.{cure}"


def _cut_short(arms: Sequence[Arm], rows: Sequence[Verdict]) -> Iterator[str]:
    for arm in arms:
        own = [row for row in rows if row.arm == arm.name]
        if cut := [row.limits for row in own if row.limits]:
            limits = ", ".join(sorted({name for each in cut for name in each}))
            yield (
                f"Limits ({limits}) cut short {len(cut)} of the {counted(len(own), 'answer')} of {arm.name}, "
                "so its score may understate it."
            )


def _dropped(arms: Sequence[Arm]) -> Iterator[str]:
    for arm in arms:
        for model, setting in dict.fromkeys((each.model, lost) for each in arm.sent for lost in each.dropped):
            yield f"{arm.name} asked for {setting}, which was not sent: {model} does not take it."


def _sent(arms: Sequence[Arm], by_the_judge: Sequence[Sent]) -> Iterator[tuple[str, str]]:
    for name, sent in (*((arm.name, arm.sent) for arm in arms), ("the judge", by_the_judge)):
        if sent:
            yield f"sent by {name}", "; ".join(map(str, sent))


def _paid(run: RunFolder) -> Iterator[tuple[str, str]]:
    if run.ledger.exists():
        paid = Ledger(run.ledger).committed
        yield "paid", f"${paid:.4f} at known prices, with unfinished attempts, judges and rescores"


def _about(record: Record) -> Iterator[tuple[str, str]]:
    yield "corpus", record.corpus
    yield from ((f"variant {variant}", digest) for variant, digest in record.variants.items())
    yield "seed", str(record.seed)
    yield "repeats", str(record.repeats)
    yield "sanitize", record.sanitize
    for key, value in record.options.items():
        if value not in (None, []) and value is not False:
            yield f"--{key}", ", ".join(map(str, value)) if isinstance(value, list) else str(value)
    if not record.measures:
        yield "severity", record.grading.rules.severity
    if record.grading.rules.judge:
        yield "judge", record.grading.rules.judge
    if record.preregistration:
        yield "preregistration", record.preregistration.digest
    yield from ((f"agent {arm.name}", described(arm)) for arm in record.arms if arm.kind == "agent")
    yield "versions", ", ".join(f"{name} {number}" for name, number in record.versions.items())


def _notes(record: Record) -> Iterator[str]:
    yield from record.notes
    if record.grading.rules.severity != Rules().severity:
        yield f"Rescored: any finding of {record.grading.rules.severity} severity or above flags a case."
    if record.grading.labels:
        yield f"Rescored with the labels of the corpus {record.grading.labels[:12]}."
    if record.preregistration and _regraded(record):
        yield "The grading was changed after the run, so its pre-registration decides nothing."
    if record.broken:
        yield f"Broken, and left out for every agent: {counted(len(record.broken), record.unit)}."
        yield from (f"Broken: {broken}" for broken in record.broken)


def read_results(folder: Path) -> Results:
    run = RunFolder(folder)
    record = run.read()
    # In this order, a run that is going on can't have a grade whose answer was not read.
    grades = run.grades(record).read()
    return results_of(run, record, run.answers.read(), grades)


def results_of(
    run: RunFolder, record: Record, answers: Mapping[Cell, Answer], grades: Mapping[Cell, Grade]
) -> Results:
    arms, cases = {arm.name: arm for arm in record.arms}, {case.id: case for case in record.cases}
    cells = list(record.cells())
    rows = tuple(
        Row(arms[cell.arm], cases[cell.case], cell.repeat, answers[cell], grades[cell], run.kept(cell).files)
        for cell in cells
        if cell in grades and cell in answers
    )
    return Results(run.path, record, rows, len(rows) == len(cells))


def has_levels(folder: Path) -> bool:
    """Whether it holds one command's runs at every level of sanitizing."""
    return not is_run(folder) and all(is_run(folder / level) for level in LEVELS)


def read_levels(folder: Path) -> Verdicts:
    """Each agent is three arms, on the cases that every level has."""
    runs: dict[str, Verdicts] = {level: read_verdicts(folder / level) for level in LEVELS}
    merged = merge(runs)
    names = {arm.name for arm in merged.arms}
    contrasts = tuple(
        Contrast(f"{arm.name} ({more})", f"{arm.name} ({less})", effect)
        for arm in runs["raw"].arms
        for effect, more, less in _EFFECTS
        if arm.kind == "agent" and {f"{arm.name} ({more})", f"{arm.name} ({less})"} <= names
    )
    return replace(merged, contrasts=contrasts, notes=(_MEANING, *merged.notes))
