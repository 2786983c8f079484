"""For one file: which compiler and settings to try first, and which next.

the stack is too deep                       the optimizer, then via-IR
the code is over 24,576 bytes               the optimizer
`selfdestruct`, and no EVM version stated   Shanghai, the last fork on which that removes code
it does not compile                         0.7, 0.6, 0.5 and 0.4, if the pragmas allow
"""

import posixpath
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evmassay.errors import InputError
from evmassay.solidity import pragma
from evmassay.solidity.diagnostics import Diagnostic
from evmassay.solidity.files import relative
from evmassay.solidity.graph import Graph, closure
from evmassay.solidity.project import Source
from evmassay.solidity.remappings import Remapping
from evmassay.solidity.settings import CompilerSettings, Preference
from evmassay.solidity.syntax import header
from evmassay.toolchain.releases import OLDEST, RELEASES, default_evm_version, numbers, supported_evm_version

_VIA_IR_SINCE = (0, 8, 13)
_FORKS_THAT_KEEP_DESTROYED_CODE = ("cancun", "prague", "osaka")


@dataclass(frozen=True)
class Plan:
    target: str
    files: tuple[str, ...]
    versions: tuple[str, ...]
    """The releases that every pragma allows: the project's own, then the newest first."""
    selfdestructs: bool
    preference: Preference
    remappings: tuple[str, ...]
    must_fit: bool = True
    """Whether the optimizer is turned on for code that is too large to deploy. A test need not fit."""

    def start(self, version: str) -> CompilerSettings:
        settings = self._as_stated(version)
        is_open = self.preference.evm_version is None
        if self.selfdestructs and is_open and settings.evm_version in _FORKS_THAT_KEEP_DESTROYED_CODE:
            return replace(settings, evm_version="shanghai")
        return settings

    def _as_stated(self, version: str) -> CompilerSettings:
        wish = self.preference
        fork = wish.evm_version or wish.usual_evm_version or default_evm_version(version)
        fork = supported_evm_version(fork, version)
        return CompilerSettings(
            version, fork, wish.optimize, wish.via_ir, wish.runs, wish.details, self.remappings
        )

    def adjust(self, settings: CompilerSettings, errors: Sequence[Diagnostic]) -> CompilerSettings | None:
        """Other settings under which the same release may succeed."""
        if any(error.is_stack_too_deep for error in errors):
            if not settings.optimize:
                return replace(settings, optimize=True)
            if not settings.via_ir and numbers(settings.version) >= _VIA_IR_SINCE:
                return replace(settings, via_ir=True)
        stated = self._as_stated(settings.version)
        return stated if settings.evm_version != stated.evm_version else None

    def older_series(self, version: str) -> str | None:
        """The newest allowed release from before the breaking changes that `version` has."""
        if version == self.preference.version:
            return None
        return next((each for each in self.versions if numbers(each)[:2] < numbers(version)[:2]), None)


def plan_for(graph: Graph, target: str) -> Plan:
    """Raises InputError if no compiler could succeed."""
    files = closure(graph.sources, target)
    for name in files:
        if name in graph.faults:
            raise InputError(graph.faults[name])
    headers = [header(graph.sources[name].text) for name in files]
    ranges = [each.range for file in headers for each in file.pragmas]
    versions = pragma.allowed(ranges)
    if not versions:
        raise InputError(unsatisfiable(graph.sources, files))
    layout = graph.wanted[target]
    prefix = "" if layout.folder == graph.root else f"{relative(layout.folder, graph.root)}/"
    preference = layout.preference([posixpath.relpath(f"/{name}", f"/{prefix}") for name in files], ranges)
    versions = pragma.allowed([*ranges, *preference.version_ranges]) or versions
    pinned = preference.version
    if (
        pinned
        and numbers(pinned) >= numbers(OLDEST)
        and all(pragma.satisfies(pinned, text) for text in ranges)
    ):
        versions = tuple(dict.fromkeys((pinned, *versions)))
    # They enter the metadata, so with them the code is byte for byte what the project's own tool builds.
    remappings = () if prefix else tuple(str(each) for each in _distinct(layout.remappings))
    return Plan(target, files, versions, any(file.selfdestructs for file in headers), preference, remappings)


def _distinct(remappings: Sequence[Remapping]) -> list[Remapping]:
    """The one that counts for each prefix, unless it would tie the code to a place on this machine."""
    counting = {(each.context, each.prefix): each for each in reversed(remappings)}
    return [each for each in reversed(counting.values()) if not each.target.startswith("/")]


def unsatisfiable(sources: Mapping[str, Source], files: Sequence[str]) -> str:
    """Name the pragmas that leave none of the known releases."""

    def possible(*ranges: str) -> bool:
        return any(numbers(version) <= numbers(RELEASES[-1]) for version in pragma.allowed(ranges))

    places: dict[str, str] = {}
    for name in files:
        for each in header(sources[name].text).pragmas:
            places.setdefault(each.range, f"{name}:{each.line}")
    for text, place in places.items():
        if not pragma.is_range(text):
            return f'{place} has "pragma solidity {text}", which is not a version range. Write it as ^0.8.20.'
        if not possible(text):
            return (
                f"{place} needs solc {text}, and no such release is available. "
                f"Change the pragma to allow one from {OLDEST} to {RELEASES[-1]}."
            )
    pairs = ((first, second) for first in places for second in places if not possible(first, second))
    needs = " and ".join(f"{places[text]} needs solc {text}" for text in next(pairs, tuple(places)))
    return f"{needs}, but they are compiled together and no release suits them all. Make the pragmas agree."
