"""Source without its comments, or without its identity too. Every use is checked.

Nothing is written if a check fails. The tokens must match. If the source compiles, `stripped` must give the
same bytecode, and `anon` the same ABI and the same results on a sample of calls.

Names that behaviour depends on, such as one whose selector is written as a number, are kept and reported.
Hashes of renamed strings change, so a signature made for the real contract won't fit the copy.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from evmassay.datasets.sanitize.anonymise import Anonymiser
from evmassay.datasets.sanitize.checks import check_syntax, check_tokens
from evmassay.datasets.sanitize.compiling import Built, Compare, check_compiled, compile_original, locate
from evmassay.datasets.sanitize.result import LEVELS, Check, Level, Renaming, Sanitized
from evmassay.datasets.sanitize.tokens import Refused, rewrite, strip_comments
from evmassay.errors import InputError
from evmassay.solidity.files import tidy

__all__ = ["LEVELS", "Check", "Compare", "Level", "Refused", "Renaming", "Sanitized", "sanitize"]

_NOT_COMPILED = "compiling was turned off"


def sanitize(
    files: Mapping[str, str],
    level: Level,
    *,
    name: str = "",
    identity: Iterable[str] = (),
    compile: bool = True,
    compare: Compare | None = None,
    folder: Path | None = None,
) -> Sanitized:
    """Sanitize one case, given as text by relative path. Line numbers never change.

    `anon` hides the unusual words of the case's `name`, and every word of `identity`. `folder` is where
    the files lie, if they import others from around it. Raises Refused rather than corrupt the source.
    """
    if level not in LEVELS:
        raise InputError(f"{level!r} is not a level. Choose from {', '.join(LEVELS)}.")
    originals = {path: tidy(text) for path, text in files.items() if path.lower().endswith(".sol")}
    others = tuple(path for path in files if path not in originals)
    if level == "raw" or not originals:
        return Sanitized(level, dict(files), others)
    for path in files:
        if {"", ".", ".."} & set(path.split("/")) or "\0" in path:
            raise Refused(f"{path!r} is not a plain relative path. Name the file from the case's folder.")
    texts = {path: strip_comments(path, text) for path, text in originals.items()}
    for path, text in texts.items():
        check_syntax(path, text, ask_compiler=compile)
        check_tokens(path, originals[path], text, {})
    checks = dict.fromkeys(texts, Check("tokens", _NOT_COMPILED))
    if level == "stripped" and not compile:
        return Sanitized(level, {**files, **texts}, others, checks)
    with locate(files, list(texts), folder) as case:
        before = compile_original(case) if compile else Built({}, dict.fromkeys(texts, _NOT_COMPILED))
        renaming = None
        if level == "anon":
            anonymiser = Anonymiser(case, files, before.artifacts, [name], identity)
            for path in texts:
                texts[path] = _renamed(path, originals[path], texts[path], anonymiser.changes(path))
            renaming = anonymiser.renaming()
        checks |= check_compiled(case, before, texts, renaming, compare)
    moved = renaming.paths if renaming else {}
    placed = {moved.get(path, path): texts.get(path, text) for path, text in files.items()}
    return Sanitized(
        level, placed, tuple(moved.get(each, each) for each in others), checks, renaming or Renaming()
    )


def _renamed(path: str, original: str, stripped: str, changes: Mapping[str, str]) -> str:
    text = rewrite(stripped, lambda token: changes.get(token, token))
    check_tokens(path, original, text, changes)
    return text
