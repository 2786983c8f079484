"""What `assay judge` is given. Files are known by their shape, and bring those that belong with them."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from evmassay.bench.judging.agreement import Repeated
from evmassay.bench.judging.bridge_bench import JudgeReport, Rescored, imported, sections_of
from evmassay.bench.judging.gold import GoldFile
from evmassay.bench.judging.saved import saved
from evmassay.bench.judging.sheets import Scored
from evmassay.bench.run.folder import RunFolder
from evmassay.bench.run.saved import find_run
from evmassay.bench.statistics.options import Options
from evmassay.errors import InputError
from evmassay.solidity.files import MAX_TOTAL_BYTES, read_config

_RESCORED = "__rescored"
_KINDS = "a run, BRIDGE-bench's results, gold labels, or a report on a judge"


@dataclass
class Inputs:
    sets: list[Scored] = field(default_factory=list)
    gold: list[GoldFile] = field(default_factory=list)
    reports: list[Repeated] = field(default_factory=list)


def read_inputs(paths: Sequence[Path], gold: Path | None, agent: str | None, options: Options) -> Inputs:
    found, paths = Inputs(), list({path.resolve(): path for path in paths}.values())
    runs = {path: run for path in paths if path.is_dir() and RunFolder(run := find_run(path)).exists}
    if agent and not runs:
        raise InputError("--agent chooses among the agents of a run, and no run was given.")
    for run in runs.values():
        found.sets += saved(run, agent, f"{run}: " if len(runs) > 1 else "")
    files = [file for path in paths if path not in runs for file in _files(path)]
    # --gold stands in for any that a folder holds.
    files = [*(file for file in files if not (gold and "labels" in _document(file))), *filter(None, [gold])]
    results: list[Path] = []
    named: list[Path] = []
    for file in {file.resolve(): file for file in files}.values():
        document = _document(file)
        with _reading(file):
            if "labels" in document or file == gold:
                found.gold.append(labels := GoldFile.model_validate(document))
                named += [file.parent / Path(name).name for name in [labels.source_results] if name]
            elif "majority" in document:
                found.reports.append(JudgeReport.model_validate(document).repeated(file, options))
            elif sections_of(document) or ("judge_model" in document and file.stem.endswith(_RESCORED)):
                results.append(file.with_stem(file.stem.removesuffix(_RESCORED)))
            else:
                raise InputError(f"{file} is not {_KINDS}. See docs/labelled.md for their shapes.")
    for file in {file.resolve(): file for file in (results if results or runs else named)}.values():
        found.sets += _results(file)
    return found


def _files(path: Path) -> list[Path]:
    """In a folder, the results that a judge has seen, with the gold labels and reports."""
    if not path.is_dir():
        return [path]
    patterns = (f"*{_RESCORED}.json", "*gold*.json", "*validation*.json")
    folders = (path / each for each in ("", "benchmarks", "ai-security", "ai-security/benchmarks"))
    if found := [file for each in folders for pattern in patterns for file in sorted(each.glob(pattern))]:
        return found
    raise InputError(f"{path} does not hold {_KINDS}. Name a run's folder, or the files themselves.")


def _results(file: Path) -> list[Scored]:
    beside = file.with_stem(file.stem + _RESCORED)
    with _reading(beside):
        rescored = Rescored.model_validate(_document(beside)) if beside.exists() else None
    with _reading(file):
        return imported(file, _document(file), rescored)


def _document(file: Path) -> dict[str, Any]:
    try:
        document = json.loads(read_config(file, MAX_TOTAL_BYTES))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file} is not valid JSON: {error}. Correct it.") from None
    return document if isinstance(document, dict) else {"labels": document}


@contextmanager
def _reading(file: Path) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{file}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
