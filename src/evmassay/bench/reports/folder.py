"""Every format and plot, written to a folder. A file that is not one of our reports is never replaced."""

import itertools
import os
import re
import uuid
from pathlib import Path

from evmassay.bench.reports import html
from evmassay.bench.reports.formats import FORMATS
from evmassay.bench.reports.plots import plots
from evmassay.bench.statistics import Scores
from evmassay.errors import InputError

_SIGNED = re.compile(rb"evmassay \S+ scores, format \d")
_PLOTS = ("intervals", "differences", "cost")


def write_all(analysis: Scores, folder: Path) -> list[Path]:
    drawn = list(plots(analysis))  # Once, since drawing takes longer than all the rest.
    files = {
        f"scores.{kind.suffix}": html.render(analysis, drawn) if name == "html" else kind.render(analysis)
        for name, kind in FORMATS.items()
    }
    files |= {f"{plot.name}.svg": plot.svg for plot in drawn}
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for stale in (folder / f"{name}.svg" for name in _PLOTS if f"{name}.svg" not in files):
            if _is_ours(stale):
                stale.unlink()
        return [_write(folder / name, content) for name, content in files.items()]
    except OSError as error:
        raise InputError(
            f"Reports can't be written in {folder}: {error.strerror}. Give a folder that you can write to."
        ) from error


def _write(wanted: Path, content: str) -> Path:
    others = (wanted.with_stem(f"{wanted.stem}-{number}") for number in itertools.count(2))
    path = next(p for p in itertools.chain([wanted], others) if not os.path.lexists(p) or _is_ours(p))
    draft = path.with_name(f".draft-{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content.encode())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return path


def _is_ours(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(_SIGNED.search(file.read(1024)))
