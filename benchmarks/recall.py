"""Measures how many vulnerable contracts an audit proves, and how many sound ones it accuses.

    python benchmarks/recall.py FOLDER [--calls N | --budget SECONDS] [--out DIR] [--part I/N]
                                [--left-out CSV] [--contracts CSV] [--safe] [--only KIND]
                                [--at-first SECONDS] [--case NAME]... [--corpus] [--variant SEED]

FOLDER holds `pairs/<name>/vulnerable.sol`, `pairs/<name>/fixed.sol` and `safe/*.sol`. Any `.sol` file
directly in it counts as vulnerable. A file is "proved" if it gets any finding: whether that is the bug
that its author meant is for a reader to say. Run the same command again to resume. Parts with the same
--out share their results, so a last run without --part only adds them up.

FOLDER may instead be a corpus (docs/pairs.md), such as src/evmassay/suites/pairs/data. --case picks cases by
name, by a pattern such as 'nft-*', or by a label's origin, such as round-3.

With neither limit, each audit has the default budget.
With --corpus, our own pairs and decoys are first written to FOLDER. With --at-first, a vulnerable case
gets the whole budget only if a shorter audit proves nothing.
"""

import argparse
import csv
import hashlib
import sys
from collections import Counter
from collections.abc import Iterator
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from pydantic import BaseModel, ValidationError

import evmassay
from evmassay.bench.corpus.label import LABEL
from evmassay.bench.corpus.load import Corpus, load_corpus
from evmassay.errors import AssayError, InputError

Kind = Literal["vulnerable", "fixed", "safe"]

_LAYOUT: dict[str, Kind] = {
    "*.sol": "vulnerable",
    "pairs/*/vulnerable.sol": "vulnerable",
    "pairs/*/fixed.sol": "fixed",
    "safe/*.sol": "safe",
}


class Result(BaseModel):
    format: Literal[1] = 1
    fingerprint: str
    findings: list[str] = []
    refused: list[str] = []
    skipped: list[str] = []
    faults: list[str] = []
    calls: int = 0

    def verdict(self, kind: Kind) -> str:
        if self.findings:
            return "proved" if kind == "vulnerable" else "false finding"
        if self.refused:
            return "refused by a higher rung"
        if self.skipped or self.faults:
            return "skipped"
        return "missed" if kind == "vulnerable" else "no finding"


def is_picked(patterns: list[str], *names: str) -> bool:
    return not patterns or any(fnmatchcase(name, pattern) for name in names for pattern in patterns)


def loose_cases(folder: Path, patterns: list[str]) -> Iterator[tuple[Path, Kind]]:
    for layout, kind in _LAYOUT.items():
        for path in sorted(folder.glob(layout)):
            name = path.parent.name if layout.startswith("pairs/") else path.stem
            if path.is_file() and is_picked(patterns, name):
                yield path, kind


def written_cases(corpus: Corpus, folder: Path, patterns: list[str]) -> Iterator[tuple[Path, Kind]]:
    """Each half gets a folder of its own, so that an audit meets no label, script or fix."""
    for name, reason in corpus.broken:
        say(f"{'broken':<25}{name}: {reason}")
    for case in corpus.entries:
        for half in case.halves if is_picked(patterns, case.name, case.origin) else ():
            home = folder / "corpus" / case.name / half.name
            half.write(home)
            yield home, half.name


def table(file: str) -> dict[str, str]:
    """Rows of a file's name without .sol, or a pattern for it, and a text."""
    try:
        with Path(file).open(encoding="utf-8-sig", newline="") as lines:
            rows = [row for row in csv.reader(lines) if row and not row[0].startswith("#")]
    except (OSError, UnicodeError, csv.Error) as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    if short := [row for row in rows if len(row) != 2]:
        raise argparse.ArgumentTypeError(f"{file}: the row of {short[0][0]!r} does not have two columns")
    return {row[0]: row[1] for row in rows}


def entry(rows: dict[str, str], path: Path) -> str | None:
    return next((text for name, text in rows.items() if fnmatchcase(path.stem, name)), None)


def part(text: str) -> slice:
    number, count = map(positive, text.split("/"))
    if number > count:
        raise ValueError(text)
    return slice(number - 1, None, count)


@cache
def auditor_digest() -> bytes:
    code = sorted(p for p in Path(evmassay.__file__).parent.rglob("*") if p.suffix in (".py", ".sol"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in code)).digest()


def fingerprint(path: Path, options: argparse.Namespace) -> str:
    """A saved result counts only for the same contract, limits and auditor."""
    limits = repr(
        (
            options.calls,
            options.budget,
            options.at_first,
            options.seed,
            options.jobs,
            entry(options.contracts, path),
        )
    ).encode()
    source = b"".join(file.read_bytes() for file in sorted(path.rglob("*.sol")) or [path])
    return hashlib.sha256(limits + auditor_digest() + source).hexdigest()


def audited(path: Path, out: Path, budget: int | None, options: argparse.Namespace) -> Result:
    result = Result(fingerprint=fingerprint(path, options))
    try:
        outcome = evmassay.audit(
            path,
            calls=options.calls,
            budget=budget,
            seed=options.seed,
            jobs=options.jobs,
            out=out,
            fresh=True,
            contracts=list(filter(None, [entry(options.contracts, path)])),
        )
    except AssayError as error:
        (result.skipped if isinstance(error, InputError) else result.faults).append(str(error))
        return result
    if outcome.interrupted:
        raise KeyboardInterrupt
    result.findings = [
        f"{f.harm}, {f.bug_class}, {f.contract}.{f.function}:{f.line}, {f.evidence}" for f in outcome.findings
    ]
    result.refused = [f"{r.contract}.{r.function} at {r.rung}: {r.reason}" for r in outcome.refused]
    result.skipped = [f"{c.name}: {c.reason}" for c in outcome.contracts if c.status == "skipped"]
    result.faults = list(outcome.faults)
    result.calls = sum(contract.calls for contract in outcome.contracts)
    return result


def result_for(path: Path, kind: Kind, options: argparse.Namespace) -> Result:
    home = options.out / path.relative_to(options.folder)
    saved = home / "result.json"
    try:
        result = Result.model_validate_json(saved.read_bytes())
        if result.fingerprint == fingerprint(path, options) and not result.faults:
            return result
    except (OSError, ValidationError):
        pass
    for budget in [*[options.at_first] * bool(options.at_first and kind == "vulnerable"), options.budget]:
        result = audited(path, home / "audit", budget, options)
        if result.findings:
            break
    home.mkdir(parents=True, exist_ok=True)
    saved.write_text(result.model_dump_json(indent=1), encoding="utf-8")
    return result


def say(line: str) -> None:
    print("".join(char if char.isprintable() else " " for char in line), flush=True)


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    limit = parser.add_mutually_exclusive_group()
    limit.add_argument("--calls", type=positive, help="for each contract; repeats exactly")
    limit.add_argument("--budget", type=positive, help="seconds for each file")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=positive)
    parser.add_argument("--out", type=Path, default=Path("assay-out/recall"))
    parser.add_argument("--part", type=part, default=slice(None), metavar="I/N", help="every Nth file")
    parser.add_argument("--left-out", type=table, default={}, metavar="CSV", help="rows of name,reason")
    parser.add_argument("--contracts", type=table, default={}, metavar="CSV", help="rows of name,Contract")
    parser.add_argument("--safe", action="store_true", help="every file is sound")
    parser.add_argument("--only", action="append", choices=get_args(Kind))
    parser.add_argument("--at-first", type=positive, metavar="SECONDS")
    parser.add_argument(
        "--case", action="append", default=[], metavar="NAME", help="or an origin or a pattern"
    )
    parser.add_argument("--corpus", action="store_true")
    parser.add_argument("--variant", type=int, metavar="SEED")
    options = parser.parse_args()
    is_corpus = not options.corpus and any(options.folder.rglob(LABEL))
    if options.at_first and not options.budget:
        parser.error("--at-first needs --budget")
    if options.variant is not None and not (options.corpus or is_corpus):
        parser.error("--variant needs --corpus, or a corpus as FOLDER")
    cases = [] if is_corpus else list(loose_cases(options.folder, options.case))
    if options.corpus or is_corpus:
        corpus = load_corpus(options.folder if is_corpus else None, options.variant)
        if is_corpus:
            options.folder = options.out / "sources" / corpus.digest[:12]
        cases += written_cases(corpus, options.folder, options.case)
    if options.safe:
        cases = [(path, "safe") for path, _ in cases]
    found = [(path, kind) for path, kind in cases if kind in (options.only or get_args(Kind))]
    if not found:
        parser.error(
            f"no case is left. FOLDER must hold {', '.join(_LAYOUT)} or a corpus; check --case and --only"
        )
    left_out = {path: reason for path, _ in found if (reason := entry(options.left_out, path))}
    for path, reason in left_out.items():
        say(f"{'left out':<25}{path.relative_to(options.folder)}: {reason}")
    totals: dict[Kind, Counter[str]] = {}
    for path, kind in [case for case in found if case[0] not in left_out][options.part]:
        result = result_for(path, kind, options)
        totals.setdefault(kind, Counter())[result.verdict(kind)] += 1
        say(f"{result.verdict(kind):<25}{path.relative_to(options.folder)} ({result.calls:,} calls)")
        for name in ("findings", "refused", "skipped", "faults"):
            for line in getattr(result, name):
                say(f"    {name.removesuffix('s')}: {line}")
    print()
    for kind, counts in totals.items():
        wanted = ("proved", "missed") if kind == "vulnerable" else ("false finding", "no finding")
        parts = (f"{name} {counts[name]}" for name in (*wanted, "refused by a higher rung", "skipped"))
        say(f"{kind} ({counts.total()}): {', '.join(parts)}")
    if left_out:
        say(f"left out beforehand: {len(left_out)}")
    return int(any(counts["false finding"] for counts in totals.values()))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("Interrupted. Run the same command again to resume.")
    except OSError as error:
        sys.exit(f"{error}. Check FOLDER and --out.")
