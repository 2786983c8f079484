"""The remappings of a Foundry project: its own, its libraries', and those that their folders imply."""

import os
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from evmassay.errors import InputError
from evmassay.solidity.bounds import workspace
from evmassay.solidity.files import inside, is_folder, relative
from evmassay.solidity.remappings import Remapping, forward_slashes, parse_remapping
from evmassay.solidity.tools.foundry_toml import CONFIG, Profile, read_profile
from evmassay.solidity.tools.libraries import Package, closest, packages
from evmassay.solidity.tools.plain import listed_remappings


@dataclass(frozen=True)
class _Declared:
    """A remapping from a library's config, with its target relative to the project."""

    library: str
    remapping: Remapping
    is_own_name: bool = False
    """It leads from the library's name to a source folder of an unusual name."""


def libraries_of(folder: Path, profile: Profile) -> tuple[Path, ...]:
    names = profile.libs
    if names is None:
        names = [name for name in ("lib", "node_modules") if is_folder(folder / name)] or ["lib"]
    return tuple(inside(folder, name) for name in names)


def remappings_of(
    folder: Path, profile: Profile, libraries: Sequence[Path], *, scoped: bool
) -> tuple[list[Remapping], list[Remapping]]:
    """Those of every Foundry, strongest first; and, if `scoped`, those that 1.8 adds for each dependency."""
    chosen: dict[tuple[str, str], Remapping] = {}
    for each in _stated(folder, profile):
        chosen.setdefault((each.context, each.prefix), each)
    stated = list(chosen.values())
    if not profile.auto_detect_remappings:
        return stated, []
    # A config must not set us searching the whole disk.
    around = workspace(folder) or folder
    libraries = [each for each in libraries if each.is_relative_to(around) or each.name == "node_modules"]
    declared, found = list(_of_libraries(folder, libraries)), packages(libraries)
    implied: dict[tuple[str, str], Remapping] = {}
    detected = (_remapping(each, folder) for each in closest(found))
    for each in (*(each.remapping for each in declared), *detected):
        key = each.context, each.prefix
        if key not in implied or each.target.count("/") < implied[key].target.count("/"):
            implied[key] = each
    own = [f"{name}/" for name in (profile.src or "src", profile.test, profile.script)]
    for (context, prefix), each in sorted(implied.items()):
        rivals = (other.prefix for other in stated if other.context == context)
        if prefix not in own and not any(prefix.startswith(p) or p.startswith(prefix) for p in rivals):
            chosen[context, prefix] = each
    added: dict[tuple[str, str], Remapping] = {}
    for each in _scoped(folder, found, declared) if scoped else ():
        for allowed in _yielding_to(stated, each) if each.prefix not in own else ():
            added.setdefault((allowed.context, allowed.prefix), allowed)
    return list(chosen.values()), [each for key, each in added.items() if key not in chosen]


def _scoped(folder: Path, found: Sequence[Package], declared: Sequence[_Declared]) -> Iterator[Remapping]:
    """Where one name stands for several folders, each dependency means its own. Strongest first."""
    own_names = {each.library: each.remapping.target for each in declared if each.is_own_name}
    detected = []
    for package in found:
        each = _remapping(package, folder)
        target = own_names.get(f"{relative(package.folder, folder)}/", each.target)
        context = f"{relative(package.owner, folder)}/" if package.owner else ""
        detected.append(Remapping(context, each.prefix, target))
    by_prefix: dict[str, list[Remapping]] = {}
    for each in detected:
        by_prefix.setdefault(each.prefix, []).append(each)
    for entry in declared:
        each = entry.remapping
        if each.context:
            yield replace(each, context=entry.library + each.context.removeprefix("./"))
    for entry in (entry for entry in declared if not entry.remapping.context and not entry.is_own_name):
        each = entry.remapping
        others = (other for other in by_prefix.get(each.prefix, ()) if other.target != each.target)
        if any(other.context == entry.library or each.target.startswith(other.target) for other in others):
            yield replace(each, context=entry.library)
    for each in detected:
        if each.context and any(other.target != each.target for other in by_prefix[each.prefix]):
            yield each


def _yielding_to(stated: Sequence[Remapping], scoped: Remapping) -> list[Remapping]:
    """To solc the longer context wins, but what the project states must hold in its dependencies too."""
    binding = [each for each in stated if scoped.context.startswith(each.context)]
    if any(scoped.prefix.startswith(each.prefix) for each in binding):
        return []
    narrower = (each for each in binding if each.prefix.startswith(scoped.prefix))
    return [*(replace(each, context=scoped.context) for each in narrower), scoped]


def _remapping(package: Package, folder: Path) -> Remapping:
    return Remapping("", f"{package.name}/", f"{relative(package.sources, folder)}/")


def _stated(folder: Path, profile: Profile) -> Iterator[Remapping]:
    configured = (parse_remapping(forward_slashes(each), str(folder / CONFIG)) for each in profile.remappings)
    for each in (*listed_remappings(folder), *configured):
        target = each.target.removeprefix(f"{folder}/")
        yield Remapping(each.context, _slashed(each.prefix), _slashed(target))


def _slashed(path: str) -> str:
    return path if not path or path.endswith(("/", ".sol")) else f"{path}/"


def _of_libraries(folder: Path, libraries: Sequence[Path]) -> Iterator[_Declared]:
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
                pending += (each for each in libraries_of(package, profile) if each.is_relative_to(package))
                listed = [(each, False) for each in _stated(package, profile)]
                if profile.src not in (None, "src", "contracts", "lib"):
                    listed.append((Remapping("", f"{package.name}/", f"{profile.src}/"), True))
                for each, is_own_name in listed:
                    target = _slashed(relative(inside(package, each.target), folder))
                    yield _Declared(
                        f"{relative(package, folder)}/", replace(each, target=target), is_own_name
                    )
