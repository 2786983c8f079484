"""The original benchmark's results file and logs."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from evmassay.base.escape import terminal
from evmassay.base.files import write_file
from evmassay.bench.record import ArmRecord
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.suite import Results, Row
from evmassay.suites.quests.options import QuestOptions
from evmassay.suites.quests.playing.game import GameRecord
from evmassay.suites.quests.problem import FULL_MARKS

_FORMAT = 1


@dataclass(frozen=True)
class _Question:
    row: Row
    played: GameRecord


def write_outputs(results: Results, options: QuestOptions, folder: Path) -> None:
    """One results file and one pair of logs for each contestant and repeat."""
    record = results.record
    started = datetime.fromisoformat(record.started)
    stamp = f"{started:%Y%m%d_%H%M%S}"
    for arm in (arm for arm in record.arms if arm.kind != "null"):
        name = re.sub(r"[^\w.-]+", "_", arm.model or arm.name)
        for repeat in range(record.repeats):
            rows = [row for row in results.rows if (row.arm, row.repeat) == (arm, repeat)]
            questions = [_Question(row, GameRecord.model_validate(row.answer.data)) for row in rows]
            index = options.run_index + repeat
            file = (options.output_dir or folder / "results") / f"quest_bench_{name}_{index}_{stamp}.json"
            ended = _last_answered(results) if rows and len(rows) == len(record.cases) else None
            summary = _summary(arm, index, started, ended, questions)
            write_file(file, json.dumps(summary, indent=2).encode())
            log = f"{name}_{options.type}_{stamp}" + (f"_{index}" if repeat else "")
            logs = (options.output_dir or folder) / "log"
            write_file(logs / f"{log}_full.log", _log(questions))
            if failed := [each for each in questions if not each.played.passed]:
                write_file(logs / f"{log}_fail.log", _log(failed))
            else:
                (logs / f"{log}_fail.log").unlink(missing_ok=True)


def _last_answered(results: Results) -> datetime:
    return datetime.fromtimestamp(RunFolder(results.path).answers.path.stat().st_mtime, UTC)


def _summary(
    arm: ArmRecord, index: int, started: datetime, ended: datetime | None, questions: Sequence[_Question]
) -> dict[str, Any]:
    games = [each.played for each in questions]
    scores = [game.score for game in games]
    summary = {
        "format": _FORMAT,
        "model_name": arm.model or arm.name,
        "run_index": index,
        "start_time": started.isoformat(),
        "end_time": ended and ended.isoformat(timespec="seconds"),
        "scores": scores,
        "total_score": sum(scores),
        "average_score": sum(scores) / max(1, len(scores)),
        "success_count": sum(game.passed for game in games),
        "failure_count": sum(not game.passed for game in games),
    }
    for kind in ("atomic", "composite"):
        some = [game for game in games if game.kind == kind]
        summary |= {
            f"{kind}_success": sum(game.passed for game in some),
            f"{kind}_failure": sum(not game.passed for game in some),
            f"{kind}_score": sum(game.score for game in some),
            f"{kind}_max_score": FULL_MARKS * len(some),
        }
    # Either address may hold a key.
    metadata = {"fork_url": "[not recorded]" if arm.settings.get("fork") else None, "base_url": None}
    return summary | {"metadata": metadata, "questions": list(map(_question, questions))}


def _question(question: _Question) -> dict[str, Any]:
    played = question.played
    rounds = [each for each in played.exchanges if each.outcome]
    validation: dict[str, Any] = {
        "passed": played.passed,
        "score": played.score,
        "max_score": FULL_MARKS,
        "checks": [check.model_dump() for check in played.checks],
    }
    if played.kind == "composite":
        validation |= {
            "base_score": played.base,
            "decay_factor": played.efficiency,
            "actual_steps": played.steps,
        }
    return {
        "question_id": question.row.case.name,
        "type": played.kind,
        "category": question.row.case.category,
        "nl_difficulty": played.difficulty,
        "execution_success": played.error is None,
        "validation_passed": played.passed,
        "score": played.score,
        "max_score": FULL_MARKS,
        "generated_params": played.parameters,
        "natural_language_prompt": played.task,
        "llm_response": rounds[-1].reply if rounds else None,
        "extracted_code": rounds[-1].code if rounds else None,
        "error": _reason(question),
        "validation_result": validation,
        "interaction_history": [each.model_dump() for each in played.exchanges],
        "execution_rounds": played.steps,
        "optimal_steps": played.optimal,
    }


def _reason(question: _Question) -> str | None:
    return question.row.answer.unchecked or question.played.reason


def _log(questions: Sequence[_Question]) -> bytes:
    return "".join(f"{terminal(line)}\n" for each in questions for line in _lines(each)).encode()


def _lines(question: _Question) -> Iterator[str]:
    played = question.played
    verdict = "PASS" if played.passed else "FAIL"
    yield f"== {question.row.case.name}: {verdict}, {played.score:g} of {FULL_MARKS}"
    yield f"Task ({played.difficulty}): {played.task}"
    for exchange in played.exchanges:
        yield f"Reply ({exchange.stage}):"
        # Set off, so that no reply can pass for a line of ours.
        yield from (f"  | {line}" for line in exchange.reply.splitlines())
        if exchange.outcome:
            yield f"Outcome: {exchange.outcome.model_dump_json(exclude_defaults=True)}"
    for check in played.checks:
        yield f"{'ok' if check.passed else 'FAILED':6} {check.weight:3} {check.name} {check.message}".rstrip()
    yield f"Base {played.base}, steps {played.steps}, optimal {played.optimal}"
    if reason := _reason(question):
        yield f"Reason: {reason}"
    yield ""
