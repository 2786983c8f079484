"""A Foundry project, read as forge reads it.

`FOUNDRY_*` variables and `~/.foundry/foundry.toml` have no effect. The bytecode equals forge 1.7.1's, except:
- metadata is always appended, because it tells us which source some running code came from;
- `libraries` is ignored, because libraries are deployed afresh;
- dependencies that each hold a copy of a library each get their own, as in Foundry 1.8's source (no 1.8 was
  run);
- the compiler or its settings may change, as `solidity/plan.py` says.
"""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.files import inside, is_folder
from evmassay.solidity.layout import Layout
from evmassay.solidity.settings import Preference, preference_from
from evmassay.solidity.tools.foundry_remappings import libraries_of, remappings_of
from evmassay.solidity.tools.foundry_toml import CONFIG, CompilerProfile, Profile, Restriction, read_profile
from evmassay.toolchain.releases import FORKS

__all__ = ["CONFIG", "is_match", "read_layout"]

_CHOICE = re.compile(r"\{([^{}]*)\}")
_MOST_SPELLINGS = 1024


def read_layout(folder: Path, profile_name: str | None, *, scoped: bool = True) -> Layout:
    profile, names = read_profile(folder / CONFIG, profile_name)
    libraries = libraries_of(folder, profile)
    default = _preference(profile, profile, folder)
    additional = sorted(profile.additional_compiler_profiles, key=lambda each: each.name)
    variants = [default, *(_preference(profile, each, folder) for each in additional)]
    shared, own = remappings_of(folder, profile, libraries, scoped=scoped)
    return Layout(
        folder,
        tests=inside(folder, profile.test),
        tool="foundry",
        sources=(_source_folder(folder, profile),),
        scripts=inside(folder, profile.script),
        libraries=libraries,
        outputs=(inside(folder, profile.out), inside(folder, profile.cache_path)),
        include_paths=tuple(inside(folder, each) for each in profile.include_paths),
        remappings=(*shared, *own),
        has_scoped_remappings=bool(own),
        skip=tuple(profile.skip),
        readable=tuple((inside(folder, each.path), each.may_read) for each in profile.fs_permissions),
        timestamp=profile.start_time,
        profiles=names,
        compiler=default,
        chooser=functools.partial(_restricted, variants, profile.compilation_restrictions),
    )


def is_match(name: str, glob: str) -> bool:
    """As forge has it: a glob for the whole path, or any part of the file's name."""
    if glob in name.rpartition("/")[2]:
        return True
    # It tries the absolute path too, which a leading `*/` can match.
    return any(fnmatchcase(path, each) for each in _spellings(glob) for path in (name, f"/{name}"))


@functools.cache
def _spellings(glob: str) -> tuple[str, ...]:
    """Without forge's `{a,b}`, or its `**/`, which may stand for no folder. A `*` crosses folders anyway."""
    pending, spellings = [glob.removeprefix("./").replace("**/", "{,*/}")], list[str]()
    while pending:
        text = pending.pop()
        if choice := _CHOICE.search(text):
            pending += (text[: choice.start()] + each + text[choice.end() :] for each in choice[1].split(","))
        else:
            spellings.append(text)
        if len(pending) + len(spellings) > _MOST_SPELLINGS:
            raise InputError(f"{CONFIG} has the glob {glob!r:.80}, with too many choices. Split it.")
    return tuple(spellings)


def _source_folder(folder: Path, profile: Profile) -> Path:
    usual = "contracts" if is_folder(folder / "contracts") and not is_folder(folder / "src") else "src"
    return inside(folder, usual if profile.src is None else profile.src)


def _preference(profile: Profile, variant: CompilerProfile, folder: Path) -> Preference:
    chosen = profile.model_copy(
        update=variant.model_dump(include=set(CompilerProfile.model_fields), exclude_none=True)
    )
    # Stating a number of runs turns the optimizer on, unless the same table turns it off.
    stated_runs = bool(variant.optimizer_runs)
    enabled = profile.optimizer if profile.optimizer is not None else bool(profile.optimizer_runs)
    enabled = variant.optimizer if variant.optimizer is not None else enabled or stated_runs
    options = {
        "optimizer": {
            "enabled": enabled,
            "runs": chosen.optimizer_runs,
            "details": _camel_keys(chosen.optimizer_details),
        },
        "evmVersion": _fork(chosen.evm_version),
        "viaIR": chosen.via_ir or chosen.via_ssa_cfg,
        "viaSSACFG": chosen.via_ssa_cfg,
        "experimental": chosen.experimental,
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
