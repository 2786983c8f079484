"""`assay probe`. The experiments are imported last, since torch is an extra and slow to load."""

import argparse
import gc
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from evmassay.base import extras
from evmassay.base.escape import terminal
from evmassay.base.options import Option, add_flags, format_flag
from evmassay.errors import InputError

if TYPE_CHECKING:
    from evmassay.probe.lens import Lens
    from evmassay.probe.result import Result

_MODEL = "openai-community/gpt2"
_MODELS = (_MODEL, "EleutherAI/pythia-70m", "EleutherAI/pythia-160m")
_EXPERIMENTS = {
    "lookup": "find where a model looks a fact up",
    "patching": "compare patching one token of a subject with patching all",
    "patching-models": "the same, across models",
    "negation": "measure what 'not' does to a known fact",
    "negation-models": "the same, across models",
    "memory": "rank contracts by how likely the model is to have memorised them",
    "leak": "show how much of a verdict comes from a leaking comment",
}
_NOT_SOURCES = {"node_modules", "lib", "assay-out"}

# fmt: off
_OF_ALL = (
    Option("--model", "texts", "options",
           f"a Hugging Face name or a folder (default: {_MODEL}). Only the -models experiments take "
           f"several, and by default add {' and '.join(_MODELS[1:])}", "MODEL"),
    Option("--device", "text", "options", "as torch names it", "DEVICE", default="cpu"),
    Option("--out", "path", "options", "for the JSON and the plot", "DIR", default=Path("assay-out/probe")),
    format_flag(),
)
_OF_MEMORY = (
    Option("--variants", "count", "options", "for memory: fresh copies of each contract", "N", default=3),
    Option("--seed", "count", "options", "for memory: of those copies", "N", default=0),
)
_PROMPTS = Option("--prompts", "path", "options", "for all but memory: your own prompts, as TOML", "FILE")
_LINE = Option("--line", "counts", "options", "for leak: the line of a comment to patch", "N")
# fmt: on
FLAGS = (*_OF_ALL, *_OF_MEMORY, _PROMPTS, _LINE)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_subparsers(title="experiments", dest="experiment", metavar="EXPERIMENT", required=True)
    for name, summary in _EXPERIMENTS.items():
        each = group.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if name == "memory":
            each.add_argument("path", type=Path, metavar="PATH", help="a .sol file, or a folder of them")
            add_flags(each, *_OF_MEMORY)
        else:
            add_flags(each, _PROMPTS)
        if name == "leak":
            each.add_argument(
                "path", nargs="?", type=Path, metavar="FILE", help="a .sol file (default: an example)"
            )
            add_flags(each, _LINE)
        add_flags(each, *_OF_ALL)


def run(args: argparse.Namespace) -> int:
    across = _is_across(args.experiment)
    models = list(dict.fromkeys(args.model or (_MODELS if across else [_MODEL])))
    if len(models) > 1 and not across:
        raise InputError(f"assay probe {args.experiment} takes one --model, not {len(models)}.")
    if args.out.exists() and not args.out.is_dir():
        raise InputError(f"--out {args.out} is a file. Give a folder.")
    extras.require("probe", "assay probe")
    result = _experiment(args)(_loaded(models, args.device))
    print(result.json() if args.format == "json" else result.text(), end="", flush=True)
    _say(f"Wrote {' and '.join(map(str, result.write(args.out)))}")
    return 0


def _experiment(args: argparse.Namespace) -> Callable[[Iterator["Lens"]], "Result"]:
    """Reads the user's files, so that a mistake in them costs no download."""
    from evmassay.probe import leak, lookup, memory, negation, patching
    from evmassay.probe.prompts import DATA, Claims, Facts, VerdictQuestion, read

    if args.experiment == "memory":
        if args.variants < 1:
            raise InputError(f"--variants must be 1 or more, not {args.variants}.")
        sources = _sources(args.path)
        return lambda lenses: memory.memory(next(lenses), sources, args.variants, args.seed, _say)
    if args.experiment == "leak":
        question = read(VerdictQuestion, args.prompts or DATA / "question.toml")
        if args.path and args.path.is_dir():
            raise InputError(f"{args.path} is a folder. Give one .sol file.")
        ((name, text),) = _sources(args.path or DATA / "Leaky.sol").items()
        comments = leak.leaking_comments(name, text, args.line)
        return lambda lenses: leak.leak(next(lenses), question, name, text, comments)
    if args.experiment.startswith("negation"):
        claims = read(Claims, args.prompts or DATA / "claims.toml")
        if _is_across(args.experiment):
            return partial(negation.across_models, claims=claims)
        return lambda lenses: negation.negation(next(lenses), claims)
    facts = read(Facts, args.prompts or DATA / "facts.toml")
    if _is_across(args.experiment):
        return partial(patching.across_models, facts=facts)
    return lambda lenses: (lookup.lookup if args.experiment == "lookup" else patching.patching)(
        next(lenses), facts
    )


def _sources(path: Path) -> dict[str, str]:
    from evmassay.solidity.files import is_solidity, locate, read_text

    top = locate(path)
    if not top.is_dir():
        return {path.name: read_text(top)}
    found = {
        file.relative_to(top): file for file in sorted(top.rglob("*")) if is_solidity(file) and file.is_file()
    }
    sources = {
        name.as_posix(): read_text(file) for name, file in found.items() if not _NOT_SOURCES & {*name.parts}
    }
    if not sources:
        raise InputError(f"{path} holds no .sol file.")
    return sources


def _loaded(models: list[str], device: str) -> Iterator["Lens"]:
    from evmassay.probe.lens import opened

    for name in models:
        gc.collect()  # A model is full of cycles, and the earlier ones would stay in memory.
        _say(f"Loading {name}")
        with opened(name, device) as lens:
            yield lens


def _is_across(experiment: str) -> bool:
    return experiment.endswith("-models")


def _say(text: str) -> None:
    print(terminal(text), file=sys.stderr, flush=True)
