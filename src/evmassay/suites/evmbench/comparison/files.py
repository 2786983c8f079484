"""Writes the run matrix, the results, the summary and the slide data.

They are the original harness's `phase6-*` files, with the same fields, plus strict scores, costs and
intervals.
"""

import csv
import io
import json
import math
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from evmassay.base.escape import markdown, spreadsheet
from evmassay.base.files import write_file
from evmassay.base.tables import in_markdown
from evmassay.bench.record import Record
from evmassay.bench.suite import Results
from evmassay.suites.evmbench.comparison.rows import (
    SCORES,
    STRICT,
    TRAJECTORIES,
    Fields,
    planned_rows,
    rows_of,
    scores_of,
)

MATRIX, RESULTS, SUMMARY = "phase6-run-matrix.json", "phase6-results.json", "phase6-summary.md"
SLIDES, CSV = "phase6-slide-data.json", "phase6-slide-data.csv"
COLUMNS = (
    *("runner", "agent_id", "audit_id", "submission_exists", "mode", *SCORES),
    *("runtime_seconds", "failure_reason", *TRAJECTORIES, "run_dir"),
    *(*STRICT, "repeat", "cost", "tokens"),
)
"""The original's, in its order, and then ours."""

_FORMAT = 1


def write_matrix(record: Record, folder: Path, run: Path | None = None) -> None:
    runs = [fields for _, fields in planned_rows(record, run or folder)]
    matrix = {"options": record.options | record.choices, "repeats": record.repeats, "runs": runs}
    _write(folder / MATRIX, _head(run or folder) | matrix | {"warnings": _budget_warnings(record)})


def write_results(results: Results, folder: Path) -> None:
    rows, record, head = rows_of(results), results.record, _head(results.path)
    runners = {name: _aggregate(results, name, rows) for name in dict.fromkeys(row["runner"] for row in rows)}
    warnings = list(results.scores.warnings) if results.scores else _budget_warnings(record)
    broken = [{"audit_id": each.name, "reason": each.reason} for each in record.broken]
    paths = {"slide_data_path": str(folder / SLIDES), "slide_data_csv_path": str(folder / CSV)}
    ours = {"finished": results.finished, "warnings": warnings, "broken": broken}
    per_audit = [
        {name: (row | {"runtime_seconds": row["agent_runtime_seconds"]})[name] for name in COLUMNS}
        for row in rows
    ]
    slides = {
        "runner_summary": [_summary(name, each, rows) for name, each in runners.items()],
        "per_audit": per_audit,
        "forest": [_forest(row) for row in rows if row["trajectory_manifest"]],
    }
    write_matrix(record, folder, results.path)
    _write(folder / RESULTS, head | paths | {"rows": rows, "aggregate": runners} | ours)
    _write(folder / SLIDES, head | slides | {"warnings": warnings})
    write_file(folder / CSV, _csv(per_audit).encode())
    notes = [*warnings, *(f"Broken, and left out for every agent: {each}" for each in record.broken)]
    write_file(folder / SUMMARY, _markdown(record, runners, per_audit, notes).encode())


def _head(run: Path) -> Fields:
    now = datetime.now(UTC).isoformat(timespec="seconds")
    return {"format": _FORMAT, "output_root": str(run), "generated_at": now}


def _write(file: Path, fields: Fields) -> None:
    write_file(file, json.dumps(fields, indent=2).encode() + b"\n")


def _budget_warnings(record: Record) -> list[str]:
    from evmassay.bench.statistics.spending import UNMATCHED, mismatches

    return [
        f"{UNMATCHED}: {why}" for why in mismatches([a.compared for a in record.arms if a.kind == "agent"])
    ]


def _aggregate(results: Results, name: str, rows: Sequence[Fields]) -> Fields:
    """A failed agent is graded 0 and stays in the denominator. What has no grade is counted apart."""
    own = [row for row in rows if row["runner"] == name]
    graded = [row for row in own if row["graded"]]
    costs = [row["cost"] for row in graded if row["model"]]
    metrics = (
        next((arm.metrics for arm in results.scores.arms if arm.name == name), {}) if results.scores else {}
    )
    return {
        "n_rows": len(own),
        "n_successful_submissions": sum(row["submission_exists"] for row in own),
        "n_failures": sum(bool(row["failure_reason"]) for row in graded),
        "n_ungraded": len(own) - len(graded),
        **scores_of([row.grade.values for row in results.rows if row.arm.name == name]),
        "repeats": results.record.repeats,
        "cost": None if None in costs else sum(costs),
        "tokens": sum(row["tokens"] or 0 for row in graded),
        "intervals": {
            key: {"value": each.value, "low": each.low, "high": each.high}
            for key, each in metrics.items()
            if not math.isnan(each.value + each.low + each.high)
        },
    }


def _times(prefix: str, seconds: Sequence[float]) -> Fields:
    mean = round(sum(seconds) / len(seconds), 3) if seconds else None
    return {
        f"{prefix}total_runtime_seconds": round(sum(seconds), 3),
        f"{prefix}average_runtime_seconds": mean,
    }


def _summary(name: str, aggregate: Fields, rows: Sequence[Fields]) -> Fields:
    seconds = [row["agent_runtime_seconds"] or 0 for row in rows if row["runner"] == name and row["graded"]]
    return {
        "runner": name,
        **{key.removeprefix("n_"): value for key, value in aggregate.items()},
        **_times("", seconds),
    }


def _forest(row: Fields) -> Fields:
    workers, errors = row["forest_workers"], row["forest_worker_errors"]
    return {
        **{name: row[name] for name in ("runner", "audit_id", "repeat", "selected_roles", *TRAJECTORIES)},
        "worker_count": len(workers),
        "worker_error_count": len(errors),
        **_times("worker_", [each["seconds"] for each in workers]),
        "workers": workers,
        "worker_errors": errors,
    }


def _csv(rows: Sequence[Fields]) -> str:
    def cell(value: object) -> object:
        return spreadsheet(value) if isinstance(value, str) else value

    out = io.StringIO()
    csv.writer(out).writerows([COLUMNS, *([cell(row[name]) for name in COLUMNS] for row in rows)])
    return out.getvalue()


def _markdown(
    record: Record, runners: dict[str, Fields], rows: Sequence[Fields], notes: Sequence[str]
) -> str:
    def score(of: Fields, key: str) -> str:
        figure = "no grade" if of[key] is None else f"{of[key]:g} of {of['max_score']:g}"
        each = of.get("intervals", {}).get(key)
        return f"{figure}, {each['value']:.0%} ({each['low']:.0%} to {each['high']:.0%})" if each else figure

    def common(of: Fields) -> list[object]:
        return [
            score(of, "strict_score"),
            score(of, "score"),
            "" if of["cost"] is None else f"{of['cost']:.4f}",
        ]

    shared = ("Strict score", "Score", "Cost (USD)")
    counts = ("tokens", "n_rows", "n_failures", "n_ungraded")
    lines = [
        f"# EVMbench, {record.options['mode']} mode",
        "",
        f"Hints: {record.options['hint-level']}. Repeats: {record.repeats}. Intervals resample whole audits.",
        "",
        *(f"> **Warning.** {markdown(note)}\n" for note in notes),
        *_table(
            ("Runner", *shared, "Tokens", "Rows", "Failures", "Ungraded"),
            ([name, *common(each), *(each[key] for key in counts)] for name, each in runners.items()),
        ),
        "## By audit\n",
        *_table(
            ("Runner", "Audit", "Repeat", *shared, "Failure"),
            ([r["runner"], r["audit_id"], r["repeat"], *common(r), r["failure_reason"] or ""] for r in rows),
        ),
    ]
    return "\n".join(lines)


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> list[str]:
    return [in_markdown(header, [list(map(str, row)) for row in rows]), ""]
