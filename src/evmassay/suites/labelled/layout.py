"""A user's set: `labels.json`, and a file or folder for each case. `assay leaks` reads the same."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from pydantic import BaseModel, ValidationError

from evmassay.bench.cases import Material
from evmassay.datasets.leaks.labels import read_labels
from evmassay.datasets.sanitize.folder import Contents, read_contents
from evmassay.errors import InputError
from evmassay.solidity.files import ROOT_MARKERS, holds, read_config
from evmassay.suites.labelled.contracts import LONE_FILE, LabelledContract, Truth, material_of

LABELS = "labels.json"

_HOLDERS = ("", "contracts/", "cases/")
_SUFFIXES = (".sol", ".vy", ".rs", ".move", ".cairo")
_DOWNLOADED = ("input.json", "source.json")
"""What `assay source` saves beside the source: its address, and a copy that no sanitizer would see."""


class _About(BaseModel):
    domain: str = ""
    fixes: str | None = None


def read_set(folder: Path) -> Material:
    labels, about, contents = read_labels(folder / LABELS), _about(folder / LABELS), read_contents(folder)
    paths = [*contents.texts, *contents.unread]
    entries = {str(parent) for path in paths for parent in PurePosixPath(path).parents[:-1]}
    entries |= {path for path in paths if path.endswith(_SUFFIXES)}
    places = {name: _place(name, entries) for name in labels}
    contracts = []
    for name, place in places.items():
        own = about.get(name, _About())
        first = about.get(own.fixes or name, _About())
        if own.fixes is not None and (not labels.get(own.fixes) or first.fixes):
            raise InputError(
                f"{folder / LABELS}: {name} fixes {own.fixes!r}. "
                "Name a case that has labels, and is no fix itself."
            )
        inner = [
            other for other, at in places.items() if place and at and other != name and _within(at, place)
        ]
        fault = f"holds the case {inner[0]} too" if inner else None
        truth = Truth(labels=labels[name], fixes=own.fixes)
        contracts.append(_contract(name, place, contents, truth, own.domain or first.domain, fault))
    return material_of([*contracts, *_strays(paths, list(filter(None, places.values())))])


def _about(file: Path) -> dict[str, _About]:
    document = json.loads(read_config(file))
    if isinstance(document, dict) and "cases" in document:
        if document.get("format", 1) != 1:
            raise InputError(f"{file} has format {document['format']!r}, and this release reads 1.")
        document = document["cases"]
    if not isinstance(document, dict):
        raise InputError(f'{file} must give its cases by name: {{"cases": {{"NAME": {{"labels": []}}}}}}.')
    about = {}
    for name, entry in document.items():
        try:
            about[name] = _About.model_validate(entry if isinstance(entry, dict) else {})
        except ValidationError as error:
            raise InputError(f'{file}: "{error.errors()[0]["loc"][0]}" of {name} must be text.') from None
    return about


def _place(name: str, entries: set[str]) -> str | None:
    forms = (holder + name + suffix for holder in _HOLDERS for suffix in ("", *_SUFFIXES))
    return next((form for form in forms if form in entries), None)


def _contract(
    name: str, place: str | None, contents: Contents, truth: Truth, domain: str, fault: str | None
) -> LabelledContract:
    """Its own name is in none of the paths that an agent sees."""
    if place is None:
        return LabelledContract(name, {}, truth, domain, fault="has no file or folder of its name")
    for path, reason in contents.unread.items():
        if _within(path, place) and path.endswith(_SUFFIXES):
            fault = f"has a file that can't be read, {path}: {reason}"
    if place in contents.texts:
        files = {LONE_FILE + PurePosixPath(place).suffix: contents.texts[place]}
        return LabelledContract(name, files, truth, domain, fault=fault)
    files = _below(place, contents.texts)
    if all(each in files for each in _DOWNLOADED):
        files = {path: text for path, text in files.items() if PurePosixPath(path).name not in _DOWNLOADED}
    top = contents.folder / place
    depends = holds(top, ROOT_MARKERS) and holds(top, ("lib", "node_modules", "dependencies"))
    return LabelledContract(name, files, truth, domain, top if depends else None, fault)


def _below(place: str, texts: Mapping[str, str]) -> dict[str, str]:
    return {path.removeprefix(f"{place}/"): text for path, text in texts.items() if _within(path, place)}


def _strays(paths: list[str], places: list[str]) -> Iterator[LabelledContract]:
    """Source that nobody has labelled is not thereby clean."""
    for path in paths:
        if path.endswith(_SUFFIXES) and not any(_within(path, place) for place in places):
            yield LabelledContract(
                path, {}, Truth(), fault=f'is in no case of {LABELS}. A clean one has "labels": []'
            )


def _within(path: str, place: str) -> bool:
    return path == place or path.startswith(f"{place}/")
