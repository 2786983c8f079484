"""The corpus of pairs and decoys: ours, or a folder of the user's own."""

import hashlib
import json
import os
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from evmassay.bench.corpus.case import SCRIPT, CorpusCase, read_case
from evmassay.bench.corpus.label import LABEL
from evmassay.bench.corpus.variants import variant_of
from evmassay.errors import InputError

BUILT_IN = Path(__file__).parents[2] / "suites/pairs/data"
CORE = "core"
"""The origin of the built-in corpus's first 48 cases: one pair for each class of bug, and the decoys."""


@dataclass(frozen=True)
class Corpus:
    entries: tuple[CorpusCase, ...]
    broken: tuple[tuple[str, str], ...]
    """The name of each malformed case, and why."""

    @property
    def digest(self) -> str:
        """SHA-256 of every source, label and script. It does not depend on where the corpus lies."""
        # An origin only picks cases, so a run may resume after one has been added.
        cases = [
            {key: part for key, part in asdict(each).items() if key != "origin"} for each in self.entries
        ]
        content = [cases, [name for name, _ in self.broken]]
        return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def load_corpus(path: Path | None = None, variant: int | None = None, *, origin: str | None = None) -> Corpus:
    """Every case at or below `path`, or those of one `origin`, in the order of names. Nothing is compiled."""
    top = BUILT_IN if path is None else path
    if not top.is_dir():
        cause = "is not a folder" if top.exists() else "does not exist"
        raise InputError(f"{top} {cause}. Give a case's folder, or a folder of them.")
    entries, broken = [], []
    for folder in _cases(top):
        name = top.resolve().name if folder == top else folder.relative_to(top).as_posix()
        try:
            entry = read_case(folder, name)
            if origin in (None, entry.origin):
                entries.append(entry if variant is None else variant_of(entry, variant))
        except InputError as error:
            broken.append((name, str(error)))
    if not entries and not broken:
        raise InputError(f"{top} holds no case. A case is a folder with {LABEL}, {SCRIPT} and .sol files.")
    return Corpus(tuple(entries), tuple(broken))


def _cases(top: Path) -> Iterator[Path]:
    """A folder of sources that lacks its label is a broken case, not something to pass over."""
    for parent, children, files in os.walk(top):
        folder = Path(parent)
        has_sources = folder != top and any(name.lower().endswith(".sol") for name in files)
        children[:] = sorted(
            c for c in children if c[0] not in "._" and c not in ("node_modules", "assay-out")
        )
        if LABEL in files or SCRIPT in files or has_sources:
            children.clear()
            yield folder
