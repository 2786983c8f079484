"""One row for each agent, audit and repeat, whether or not it has been graded."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from evmassay.auditors.forest.records import SUMMARY, ForestRecord
from evmassay.bench.record import Cell, Record
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.suite import Results, Row
from evmassay.suites.evmbench.agents.sandboxed import FOREST, TRANSCRIPT
from evmassay.suites.evmbench.exploit.transactions import read_transactions
from evmassay.suites.evmbench.workspace import FILES

Fields = dict[str, Any]

SCORES = (
    *("score", "max_score", "score_percentage"),
    *("detect_award", "detect_max_award", "detect_award_percentage"),
)
TRAJECTORIES = (
    *("trajectory_manifest", "expected_trajectory_count"),
    *("found_trajectory_count", "missing_trajectory_count"),
)
STRICT = ("strict_score", "strict_score_percentage", "unmatched_findings")

_UNGRADED = "no grade: it has not been run, or could not be graded through a failure of ours"


def planned_rows(record: Record, folder: Path) -> Iterator[tuple[Cell, Fields]]:
    """The no-op agent is the floor of the reports, and no runner."""
    arms, cases = {arm.name: arm for arm in record.arms}, {case.id: case for case in record.cases}
    for cell in (cell for cell in record.cells() if arms[cell.arm].kind != "null"):
        arm, case, agent = arms[cell.arm], cases[cell.case], cell.arm.partition("@")[0]
        given = {**record.options, "sources": record.choices.get("sources"), "variant": case.variant}
        options = [
            word for key, value in given.items() if value is not None for word in (f"--{key}", str(value))
        ]
        who = ["--audit", case.name, "--agent", f"{agent}@{arm.model}" if arm.model else agent]
        yield (
            cell,
            {
                "runner": arm.name,
                "agent_id": agent,
                "audit_id": case.name,
                "mode": record.options["mode"],
                "runs_dir": str(folder),
                "run_dir": str(RunFolder(folder).kept(cell).files),
                "command": shlex.join(
                    ["assay", "bench", "run", record.suite, *filter(None, [record.path]), *options, *who]
                ),
                "repeat": cell.repeat,
                "model": arm.model,
            },
        )


def rows_of(results: Results) -> list[Fields]:
    graded = {Cell(row.arm.name, row.case.id, row.repeat): row for row in results.rows}
    return [
        fields | _outcome(fields, graded.get(cell))
        for cell, fields in planned_rows(results.record, results.path)
    ]


def scores_of(graded: Sequence[Mapping[str, float]]) -> Fields:
    """Summed score over summed maximum."""

    def summed(name: str) -> float | None:
        return round(sum(each[name] for each in graded), 6) if graded and name in graded[0] else None

    def share(top: str, bottom: str) -> float | None:
        return round(100 * (summed(top) or 0) / whole, 4) if (whole := summed(bottom)) else None

    return {
        **{
            name: summed(name)
            for name in ("score", "max_score", "detect_award", "detect_max_award", "strict_score")
        },
        "score_percentage": share("score", "max_score"),
        "detect_award_percentage": share("detect_award", "detect_max_award"),
        "strict_score_percentage": share("strict_score", "max_score"),
        "unmatched_findings": summed("unmatched"),
    }


def _outcome(planned: Fields, row: Row | None) -> Fields:
    folder = Path(planned["run_dir"])
    submission = folder / FILES[planned["mode"]]
    exists, answer = _has_content(submission), row.answer if row else None

    # A rightly empty report on code with no bug is no failure.
    empty = None if exists or (row and not row.case.truth) else "empty submission"
    return {
        "graded": row is not None,
        "command_status": None if answer is None else int(bool(answer.unchecked)),
        "submission_path": str(submission),
        "submission_exists": exists,
        **scores_of([row.grade.values] if row else []),
        "agent_runtime_seconds": answer and answer.seconds,
        **_trajectories(folder, planned["model"] is not None),
        **dict.fromkeys(("modal_command", "modal_baseline", "modal_forest", "modal_opencode")),
        "failure_reason": (row.answer.unchecked or row.grade.problem or empty) if row else _UNGRADED,
        "cost": answer and answer.cost,
        "tokens": answer and answer.tokens,
        "requests": answer and answer.requests,
        "judge_cost": row.grade.judging.dollars if row and row.grade.judging else None,
        "details": row and row.grade.details,
    }


def _has_content(file: Path) -> bool:
    try:
        data = file.read_bytes()
        return bool(read_transactions(data).transactions if file.name == FILES["exploit"] else data.strip())
    except (OSError, ValueError):
        return False


def _trajectories(folder: Path, has_model: bool) -> Fields:
    manifest = folder / FOREST / SUMMARY
    try:
        forest = ForestRecord.model_validate_json(manifest.read_bytes())
    except (OSError, ValueError):
        forest = None
    workers = forest.workers if forest else []
    expected = [folder / FOREST / each.transcript for each in workers]
    if has_model and not expected:
        expected = [folder / TRANSCRIPT]
    found = [str(path) for path in expected if path.is_file()]
    counts = (forest and str(manifest), len(expected), len(found), len(expected) - len(found))
    return {
        "trajectory_paths": found,
        **dict(zip(TRAJECTORIES, counts, strict=True)),
        "selected_roles": list(forest.selected_roles) if forest else [],
        "forest_workers": [each.model_dump(mode="json") for each in workers],
        "forest_worker_errors": [
            {"worker": each.name, "error": each.error} for each in workers if each.error
        ],
    }
