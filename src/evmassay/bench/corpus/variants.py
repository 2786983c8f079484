"""A fresh copy of a case: other names, another order of functions, other constants, and the same bug."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePosixPath

from evmassay.bench.corpus import reshaping
from evmassay.bench.corpus.case import SCRIPT, CorpusCase, Half, laid_out
from evmassay.bench.corpus.label import LABEL
from evmassay.bench.corpus.names import Dice, Role, new_names, vocabulary
from evmassay.errors import InputError
from evmassay.scenario.codes import BUILT_IN, EVERYDAY, built_in_source
from evmassay.scenario.script.tokens import tokens
from evmassay.solidity.graph import read_graph
from evmassay.solidity.syntax import header


@dataclass(frozen=True)
class _Outside:
    """What the case meets and can't change: its packages, and the rarer stand-ins that its script names."""

    texts: tuple[str, ...]
    imports: frozenset[str]
    """The paths, as written, that lead to a package."""


def variant_of(entry: CorpusCase, seed: int) -> CorpusCase:
    """Raises InputError if the label names a constant that the sources lack, or the script can't be read."""
    dice = Dice(f"{seed}/{entry.name}")
    own = [text for half in entry.halves for path, text in half.files.items() if _is_source(path)]
    outside = _outside(entry)
    roles = _renamable(entry, own, outside)
    taken = {name for text in (*own, *outside.texts) for name in reshaping.identifiers(text)}
    taken |= vocabulary().stand_ins_declare | vocabulary().stand_ins_use
    taken |= {token.text for token in tokens(entry.script, SCRIPT)}
    stems: dict[str, Role] = {
        PurePosixPath(path).stem: "type" for half in entry.halves for path in half.files if _is_source(path)
    }
    # A file follows the contract that it is named after.
    everything = new_names({**stems, **roles}, taken, dice)
    names = {name: everything[name] for name in roles}
    files = {stem: everything[stem] for stem in stems}
    values = _constants(entry, own, dice)

    def reshaped(text: str) -> str:
        paths = {each.path for each in header(text).imports} - outside.imports
        text = reshaping.reordered(reshaping.with_constants(text, values), dice)
        return reshaping.renamed(text, names, {path: _moved(path, files) for path in paths})

    def copy(half: Half) -> Half:
        moved = (
            (_moved(path, files), reshaped(text)) if _is_source(path) else (path, text)
            for path, text in half.files.items()
        )
        return Half(half.name, dict(sorted(moved)))

    return replace(
        entry,
        halves=tuple(map(copy, entry.halves)),
        functions=tuple((names.get(c, c), names.get(f, f)) for c, f in entry.functions),
        script=_script(entry.script, names, roles),
        summary=reshaping.renamed_in_prose(entry.summary, names),
        constants={names.get(name, name): span for name, span in entry.constants.items()},
    )


def _is_source(path: str) -> bool:
    return path.lower().endswith(".sol")


def _moved(path: str, files: Mapping[str, str]) -> str:
    stem = PurePosixPath(path).stem
    folder, found, suffix = path.rpartition(stem + ".")
    return f"{folder}{files[stem]}.{suffix}" if found and stem in files else path


def _outside(entry: CorpusCase) -> _Outside:
    with laid_out(entry) as folders:
        sources = read_graph(folders).sources
    theirs = {name for name in sources if name.startswith("node_modules/")}
    named = {token.text for token in tokens(entry.script, SCRIPT)}
    stand_ins = (name for name in BUILT_IN if name in named and name not in EVERYDAY)
    return _Outside(
        (*(sources[name].text for name in sorted(theirs)), *map(built_in_source, stand_ins)),
        frozenset(path for s in sources.values() for path, target in s.imports.items() if target in theirs),
    )


def _renamable(entry: CorpusCase, own: list[str], outside: _Outside) -> dict[str, Role]:
    roles: dict[str, Role] = {}
    for text in own:
        for name, role in reshaping.declared(text):
            if roles.get(name, "variable") == "variable":
                roles[name] = role
    kept = {*vocabulary().kept, *vocabulary().stand_ins_declare, *entry.keep}
    if {"convertToShares", "totalAssets"} & {name for t in own for name in reshaping.identifiers(t)}:
        kept |= vocabulary().vault
    by_name = {name for text in own for name in reshaping.argument_names(text)}
    kept |= by_name & vocabulary().stand_ins_use
    for text in outside.texts:
        kept.update(name for name, _ in reshaping.declared(text, local=False))
        kept.update(by_name & reshaping.identifiers(text))
    return {name: role for name, role in roles.items() if name not in kept}


def _constants(entry: CorpusCase, own: list[str], dice: Dice) -> dict[str, int]:
    numbered = {name for text in own for name, _ in reshaping.first_numbers(text)}
    for name in sorted(entry.constants.keys() - numbered):
        raise InputError(
            f"{LABEL} gives a range for {name}, but no state variable of that name starts as a number. "
            "Correct the name, or remove it."
        )
    return {
        name: least + dice.roll("constant", name) % (most - least + 1)
        for name, (least, most) in entry.constants.items()
    }


def _script(script: str, names: Mapping[str, str], roles: Mapping[str, Role]) -> str:
    """A script has names of its own. It takes from the sources only contracts, and what follows a dot."""
    for before, token in reversed(list(pairwise(tokens(script, SCRIPT)))):
        new = token.text
        if token.kind == "text":
            new = reshaping.renamed_signature(token.text, names)
        elif before.text == "." or roles.get(token.text) == "type":
            new = names.get(token.text, new)
        script = script[: token.start] + new + script[token.start + len(token.text) :]
    return script
