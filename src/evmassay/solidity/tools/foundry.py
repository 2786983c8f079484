"""A Foundry project, read as forge reads it."""

import functools
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.bounds import workspace
from evmassay.solidity.files import inside, is_folder, relative
from evmassay.solidity.layout import Layout
from evmassay.solidity.remappings import Remapping, parse_remapping
from evmassay.solidity.settings import Preference, preference_from
from evmassay.solidity.tools.foundry_toml import Profile, Restriction, Variant, read_profile
from evmassay.solidity.tools.libraries import detect
from evmassay.solidity.tools.plain import listed_remappings
from evmassay.toolchain.releases import FORKS

CONFIG = "foundry.toml"


def read_layout(folder: Path, profile_name: str | None) -> Layout:
    profile, names = read_profile(folder / CONFIG, profile_name)
    libraries = _libraries(folder, profile)
    default = _preference(profile, profile, folder)
    variants = [
        default,
        *(_preference(profile, each, folder) for each in profile.additional_compiler_profiles),
    ]
    return Layout(
        folder,
        tests=inside(folder, profile.test),
        tool="foundry",
        sources=(_source_folder(folder, profile),),
        scripts=inside(folder, profile.script),
        libraries=libraries,
        outputs=(inside(folder, profile.out), inside(folder, profile.cache_path)),
        include_paths=tuple(inside(folder, each) for each in profile.include_paths),
        remappings=_remappings(folder, profile, libraries),
        skip=tuple(profile.skip),
        profiles=names,
        compiler=default,
        chooser=functools.partial(_restricted, variants, profile.compilation_restrictions),
    )


def is_match(name: str, glob: str) -> bool:
    """In forge's globs, `*` crosses folders too, and `**/` may stand for none."""
    glob = glob.removeprefix("./")
    return any(fnmatchcase(name, each) for each in (glob, glob.replace("**/", "")))


def _source_folder(folder: Path, profile: Profile) -> Path:
    usual = "contracts" if is_folder(folder / "contracts") and not is_folder(folder / "src") else "src"
    return inside(folder, usual if profile.src is None else profile.src)


def _libraries(folder: Path, profile: Profile) -> tuple[Path, ...]:
    names = profile.libs
    if names is None:
        names = [name for name in ("lib", "node_modules") if is_folder(folder / name)] or ["lib"]
    return tuple(inside(folder, name) for name in names)


def _preference(profile: Profile, variant: Variant, folder: Path) -> Preference:
    chosen = profile.model_copy(
        update=variant.model_dump(include=set(Variant.model_fields), exclude_none=True)
    )
    enabled = bool(profile.optimizer_runs) if chosen.optimizer is None else chosen.optimizer
    options = {
        "optimizer": {
            "enabled": enabled,
            "runs": chosen.optimizer_runs,
            "details": _camel_keys(chosen.optimizer_details),
        },
        "evmVersion": _fork(chosen.evm_version),
        "viaIR": chosen.via_ir,
        "metadata": {"useLiteralContent": chosen.use_literal_content},
        "debug": {"revertStrings": chosen.revert_strings},
    }
    stated = preference_from(chosen.release, options, str(folder / CONFIG))
    return replace(stated, usual_evm_version=FORKS[-1])


def _camel_keys(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {re.sub("[_-](.)", lambda found: found[1].upper(), key): _camel_keys(value[key]) for key in value}


def _fork(name: str | None) -> str | None:
    return next((fork for fork in FORKS if fork.lower() == name.lower()), name) if name else None


def _restricted(
    variants: Sequence[Preference],
    restrictions: Sequence[Restriction],
    files: Sequence[str],
    pragmas: Sequence[str],
) -> Preference:
    """A restriction binds the files that it names, and every file that imports one."""
    binding = [each for each in restrictions if any(is_match(name, each.paths) for name in files)]
    ranges = tuple(each.version.replace(",", " ") for each in binding if each.version)
    for variant in variants:
        if all(_meets(variant, each) for each in binding):
            return replace(variant, version_ranges=ranges)
    raise InputError(
        f"{files[0]} falls under compilation_restrictions in {CONFIG} that no profile meets. "
        "Add one to additional_compiler_profiles."
    )


def _meets(variant: Preference, rule: Restriction) -> bool:
    def rank(name: str | None) -> int | None:
        return None if name is None else FORKS.index(fork) if (fork := _fork(name)) in FORKS else len(FORKS)

    def within(value: int, exact: int | None, least: int | None, most: int | None) -> bool:
        return exact in (None, value) and (least or 0) <= value and (most is None or value <= most)

    forks = map(rank, (rule.evm_version, rule.min_evm_version, rule.max_evm_version))
    return (
        rule.via_ir in (None, variant.via_ir)
        and within(variant.runs, rule.optimizer_runs, rule.min_optimizer_runs, rule.max_optimizer_runs)
        and within(rank(variant.evm_version or FORKS[-1]) or 0, *forks)
    )


def _remappings(folder: Path, profile: Profile, libraries: Sequence[Path]) -> tuple[Remapping, ...]:
    """The project's own, then those that its libraries state, then those that their folders imply."""
    chosen: dict[tuple[str, str], Remapping] = {}
    for each in _stated(folder, profile):
        chosen.setdefault((each.context, each.prefix), each)
    if not profile.auto_detect_remappings:
        return tuple(chosen.values())
    # A config must not set us searching the whole disk.
    around = workspace(folder) or folder
    libraries = [each for each in libraries if each.is_relative_to(around) or each.name == "node_modules"]
    implied: dict[tuple[str, str], Remapping] = {}
    detected = (
        Remapping("", f"{name}/", f"{relative(path, folder)}/") for name, path in detect(libraries).items()
    )
    for each in (*_of_libraries(folder, libraries), *detected):
        key = each.context, each.prefix
        if key not in implied or each.target.count("/") < implied[key].target.count("/"):
            implied[key] = each
    stated = tuple(chosen)
    own = [f"{name}/" for name in (profile.src or "src", profile.test, profile.script)]
    for (context, prefix), each in sorted(implied.items()):
        overlaps = any(context == c and (prefix.startswith(p) or p.startswith(prefix)) for c, p in stated)
        if prefix not in own and not overlaps:
            chosen[context, prefix] = each
    return tuple(chosen.values())


def _stated(folder: Path, profile: Profile) -> Iterator[Remapping]:
    configured = (parse_remapping(each, str(folder / CONFIG)) for each in profile.remappings)
    for each in (*listed_remappings(folder), *configured):
        target = each.target
        if target.startswith(f"{folder}/"):
            target = target.removeprefix(f"{folder}/")
        yield Remapping(each.context, _slashed(each.prefix), _slashed(target))


def _slashed(path: str) -> str:
    return path if not path or path.endswith(("/", ".sol")) else f"{path}/"


def _of_libraries(folder: Path, libraries: Sequence[Path]) -> Iterator[Remapping]:
    """From each library that has a config, and from its libraries in turn."""
    pending, seen = list(libraries), {os.path.realpath(folder)}
    for library in pending:
        for config in sorted(library.glob(f"*/{CONFIG}")) if is_folder(library) else ():
            package = config.parent
            if (real := os.path.realpath(package)) in seen:
                continue
            seen.add(real)
            # As for forge, a fault in a library's config is not the project's.
            with suppress(InputError):
                profile, _ = read_profile(config, None)
                pending += (each for each in _libraries(package, profile) if each.is_relative_to(package))
                stated = list(_stated(package, profile))
                if profile.src not in (None, "src", "contracts", "lib"):
                    stated.append(Remapping("", f"{package.name}/", f"{profile.src}/"))
                for each in stated:
                    yield replace(each, target=_slashed(relative(inside(package, each.target), folder)))
