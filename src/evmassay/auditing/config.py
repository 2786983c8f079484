"""Settings from what was given, then from assay.toml, then the defaults."""

import difflib
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from evmassay.auditing.places import read_kept, shared_folder, top_of
from evmassay.auditors import uses_model
from evmassay.auditors.settings import BUDGETS, DEFAULT_OUT, OPTIONS, Settings
from evmassay.base.words import from_here
from evmassay.base.workers import usable_cores
from evmassay.errors import InputError

FILE_NAME = "assay.toml"
FORMAT = 1

_FIELDS = {option.key: name for name, option in OPTIONS.items()}


def settings_for(paths: tuple[Path, ...], given: Mapping[str, Any]) -> Settings:
    """`given` holds, by field, only the options that the user set."""
    if not paths:
        return Settings(paths)
    file = None if given.get("no_config") else given.get("config") or _nearest(shared_folder(paths))
    overruled = {*given, *(BUDGETS if not given.keys().isdisjoint(BUDGETS) else ())}
    stated = {name: value for name, value in (_read(file) if file else {}).items() if name not in overruled}
    if file:
        stated = {name: _confined(name, value, file) for name, value in stated.items()}
    if "out" not in {*given, *stated} and Path(DEFAULT_OUT).is_symlink():
        raise InputError(f"{DEFAULT_OUT} is a link, which could lead anywhere. Remove it, or give --out.")
    configured = tuple(OPTIONS[name].key for name in stated)
    jobs = _cores(given["cluster"]) if "cluster" in given and "jobs" not in given else usable_cores()
    chosen = {"jobs": jobs, **stated, **given, "config": file, "configured": configured}
    settings = Settings(paths, **chosen)
    if settings.model and not uses_model(settings.auditor):
        raise InputError(f"The auditor {settings.auditor} uses no model. With --model, add: --auditor agent")
    return settings


def _cores(cluster: str) -> int:
    from evmassay.base.cluster import cores

    return max(1, cores(cluster))


def _nearest(folder: Path) -> Path | None:
    top = top_of(folder)
    files = (each / FILE_NAME for each in (folder, *folder.parents) if each.is_relative_to(top))
    file = next(filter(os.path.lexists, files), None)
    if file and not Path(os.path.realpath(file)).is_relative_to(top):
        raise _refusal(file, "it is a link that leads out of the project. Remove it.")
    return file


def _read(file: Path) -> dict[str, Any]:
    try:
        table = tomllib.loads(read_kept(file))
    except ValueError as error:
        raise _refusal(file, f"it is not TOML: {error}.") from None
    except RecursionError:
        raise _refusal(file, "it is nested too deeply.") from None
    version = table.pop("version", FORMAT)
    if type(version) is not int or version != FORMAT:
        raise _refusal(file, f"it has version {version!r}, and this release reads version {FORMAT}.")
    stated: dict[str, Any] = {}
    for key, written in table.items():
        name = _field(key, file)
        if name in stated:
            raise _refusal(file, f"{OPTIONS[name].key} is set twice. Keep one.")
        stated[name] = OPTIONS[name].typed(written)
        if fault := OPTIONS[name].fault(stated[name]):
            raise _refusal(file, f"{key} {fault}")
    if len(stated.keys() & BUDGETS) > 1:
        raise _refusal(file, "set only one of budget, budget-each and calls.")
    return stated


def _field(key: str, file: Path) -> str:
    name = _FIELDS.get(key.replace("_", "-"))
    if name is None:
        keys = [option.key for option in OPTIONS.values() if option.in_file]
        close = difflib.get_close_matches(key, keys, n=1)
        cure = f"Did you mean {close[0]}?" if close else f"With no [section], it takes: {', '.join(keys)}."
        raise _refusal(file, f"there is no setting {key!r}. {cure}")
    if not OPTIONS[name].in_file:
        raise _refusal(file, f"a project may not set {key}. Give {OPTIONS[name].flag} on the command line.")
    return name


def _confined(name: str, value: Any, file: Path) -> object:
    """A path is read from the file's folder, and must stay below it once links are followed."""

    def inside(written: Path) -> Path:
        folder = Path(os.path.realpath(file.parent))
        place = Path(os.path.realpath(folder / written))
        # Files among git's own could become hooks or settings.
        if not place.is_relative_to(folder) or ".git" in map(str.lower, place.relative_to(folder).parts):
            option = OPTIONS[name]
            raise _refusal(
                file,
                f"{option.key} leads to {place}, which is not among the project's files. "
                f"If you mean that, give {option.flag} on the command line.",
            )
        return place

    def remapped(remapping: str) -> str:
        prefix, _, target = remapping.partition("=")
        slash = "/" if target.endswith("/") else ""
        return f"{prefix}={inside(Path(target))}{slash}" if target else remapping

    if name == "remappings":
        return tuple(map(remapped, value))
    return inside(value) if isinstance(value, Path) else value


def _refusal(file: Path, problem: str) -> InputError:
    return InputError(f"{from_here(file)}: {problem} To audit without this file, pass --no-config.")
