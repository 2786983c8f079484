"""`assay bench new`: the folder of a new skill benchmark."""

import argparse
import json
from collections.abc import Iterator, Mapping
from importlib.resources import files
from pathlib import Path
from random import Random
from string import Template
from typing import Any

from evmassay.base.options import Option, add_flags
from evmassay.errors import InputError

_CLEAN = 9
_ORIGIN = "Its cases are model-written and model-labelled, and are public in evmassay."
_SEVERITY = {"lock": "MEDIUM", "denial": "MEDIUM", "property": "MEDIUM"}
_EXAMPLE = {
    "vulnerable": True,
    "vulnerability_type": "access-control",
    "affected_function": "collect",
    "severity": "HIGH",
    "explanation": "Anyone can collect what others have paid in.",
}

_Case = tuple[Mapping[str, str], list[dict[str, Any]]]

# fmt: off
FLAGS = (
    Option("--from-corpus", "switch", "options", "fill it with 25 cases from the paired corpus"),
    Option("--seed", "count", "options", "chooses those cases", "N", default=0),
)
# fmt: on


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, metavar="DIR", help="a new or empty folder, named with a-z, 0-9 and -"
    )
    add_flags(parser, *FLAGS)


def run(args: argparse.Namespace) -> int:
    from evmassay.base.escape import terminal
    from evmassay.base.words import counted
    from evmassay.proof.export import write_files
    from evmassay.suites.skills.rules import NAME, PUBLIC_CASES

    folder: Path = args.folder
    if not NAME.fullmatch(name := folder.resolve().name):
        raise InputError(f"A benchmark's folder is named with a-z, 0-9 and -, and not {name!r}.")
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise InputError(f"{folder} is not an empty folder. Give another, so that nothing is overwritten.")
    example = {"Jar.sol": _template("Jar.sol")}, [_EXAMPLE]
    cases = list(_from_corpus(PUBLIC_CASES, args.seed)) if args.from_corpus else [example]
    ids = [f"case-{number:03}" for number in range(1, len(cases) + 1)]
    types = sorted({str(finding["vulnerability_type"]) for _, findings in cases for finding in findings})
    origin = _ORIGIN if args.from_corpus else ""
    words = {"name": name, "types": json.dumps([*types, "other"]), "origin": origin}
    expected = [{"id": each, "findings": findings} for each, (_, findings) in zip(ids, cases, strict=True)]
    texts = {
        "program.md": Template(_template("program.md")).substitute(words).rstrip() + "\n",
        "scorer.py": _template("scorer.py"),
        ".gitignore": "corpus/private/\nexpected-private.json\n",
        "expected.json": json.dumps(expected, indent=2) + "\n",
    }
    for each, (sources, _) in zip(ids, cases, strict=True):
        texts |= {f"corpus/public/{each}/{path}": text for path, text in sources.items()}
    try:
        write_files(texts, folder)
    except OSError as error:
        raise InputError(f"{folder} can't be written: {error.strerror}.") from error
    print(terminal(f"Made {folder}, with {counted(len(cases), 'case')}."))
    print(terminal(f"Edit its program.md and cases, then run: assay bench validate skills {folder}"))
    return 0


def _from_corpus(count: int, seed: int) -> Iterator[_Case]:
    """Never both halves of a pair, whose difference would show the bug."""
    from evmassay.bench.corpus.load import CORE, load_corpus
    from evmassay.datasets.sanitize import sanitize

    dice = Random(seed)
    core = load_corpus(variant=seed, origin=CORE).entries
    entries = dice.sample(core, k=len(core))
    flawed = [entry for entry in entries if entry.kind == "pair"][: count - _CLEAN]
    clean = [entry for entry in entries if entry not in flawed][:_CLEAN]
    for entry in dice.sample([*flawed, *clean], k=count):
        half = entry.halves[0 if entry in flawed else -1]
        finding = {
            "vulnerable": True,
            "vulnerability_type": entry.bug_class,
            "affected_function": entry.functions[0][1] if entry.functions else "",
            "severity": _SEVERITY.get(entry.harm or "", "HIGH"),
            "explanation": entry.summary,
        }
        yield sanitize(half.files, "stripped", compile=False).files, [finding] if half.vulnerable else []


def _template(name: str) -> str:
    return files(__package__).joinpath("template", name).read_text("utf-8")
