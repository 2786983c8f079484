"""Verified contracts as a folder. A service's file names are anyone's text, and never leave it."""

import json
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from evmassay.datasets.explorers.lookup import LookupResult
from evmassay.errors import InputError
from evmassay.solidity.verified.model import standard_input, suffix_of

_ENTRIES = ("source.json", "input.json", "sources", "implementations")
_SOURCE_FILE = re.compile(r".*\.(sol|vy|vyi|yul)", re.IGNORECASE)
_LONGEST_PART, _DEEPEST = 100, 20


def check_free(out: Path) -> None:
    if taken := next(
        (out / name for name in _ENTRIES if (out / name).is_symlink() or (out / name).exists()), None
    ):
        raise InputError(f"{taken} exists already. Remove it, or choose another --out.")


def save(found: Sequence[LookupResult], chain: int, out: Path) -> dict[str, Any]:
    """Gives what it writes to `source.json`. The first contract is the one that was asked for."""
    try:
        places = ["", *(f"implementations/{each.address}/" for each in found[1:])]
        contracts = [_save(each, out, place) for each, place in zip(found, places, strict=True)]
        record = {"version": 1, "chain": chain, "contracts": contracts}
        _write(out / "source.json", json.dumps(record, indent=2) + "\n")
    except OSError as error:
        raise InputError(
            f"{error.filename} can't be written: {error.strerror}. Choose another --out."
        ) from None
    return record


def safe_paths(names: Iterable[str], suffix: str) -> dict[str, str]:
    """Each is relative, visible, a source file, and unlike the others even where case is ignored."""
    chosen: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        parts = [each for each in re.split(r"[/\\]", name) if each.strip(". ")][-_DEEPEST:] or ["Contract"]
        *folders, file = (
            re.sub(r"^\.|[^\w@.+ -]", "_", each[-_LONGEST_PART:], flags=re.ASCII) for each in parts
        )
        # No folder ends as a source file does, so no file can stand in a folder's way.
        folders = [f"{each}_" if _SOURCE_FILE.fullmatch(each) else each for each in folders]
        file = file if _SOURCE_FILE.fullmatch(file) else file + suffix
        while (path := "/".join((*folders, file))).lower() in taken:
            file = f"{len(taken)}_{file}"
        chosen[name] = path
        taken.add(path.lower())
    return chosen


def _save(found: LookupResult, out: Path, place: str) -> dict[str, Any]:
    record: dict[str, Any] = {
        "address": found.address,
        "status": found.status,
        "reason": " ".join(found.failures) or None,
        "implementations": found.implementations,
    }
    if contract := found.contract:
        paths = safe_paths(contract.sources, suffix_of(contract.language))
        for name, path in paths.items():
            _write(out / place / "sources" / path, contract.sources[name])
        _write(out / place / "input.json", json.dumps(standard_input(contract), indent=2) + "\n")
        record |= {
            "service": found.service,
            "name": contract.name,
            "match": contract.match,
            "language": contract.language,
            "compiler": contract.compiler,
            "settings": contract.settings,
            "input": f"{place}input.json",
            "files": {name: f"{place}sources/{path}" for name, path in paths.items()},
        }
    return record


def _write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(text.encode(errors="replace"))
