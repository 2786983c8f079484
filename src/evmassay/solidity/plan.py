"""For one file: which compiler and settings to try first, and which next."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from evmassay.errors import InputError
from evmassay.solidity import pragma
from evmassay.solidity.diagnostics import Diagnostic
from evmassay.solidity.graph import Graph, closure
from evmassay.solidity.project import Source
from evmassay.solidity.settings import Settings
from evmassay.solidity.syntax import header
from evmassay.toolchain.releases import OLDEST, RELEASES, default_evm_version, numbers

_VIA_IR_SINCE = (0, 8, 13)
_FORKS_THAT_KEEP_DESTROYED_CODE = ("cancun", "prague", "osaka")


@dataclass(frozen=True)
class Plan:
    target: str
    files: tuple[str, ...]
    versions: tuple[str, ...]
    """The releases that every pragma allows, newest first."""
    selfdestructs: bool

    def start(self, version: str) -> Settings:
        fork = default_evm_version(version)
        if self.selfdestructs and fork in _FORKS_THAT_KEEP_DESTROYED_CODE:
            fork = "shanghai"
        return Settings(version, fork)

    def adjust(self, settings: Settings, errors: Sequence[Diagnostic]) -> Settings | None:
        """Other settings under which the same release may succeed."""
        if any(error.is_stack_too_deep for error in errors):
            if not settings.optimize:
                return replace(settings, optimize=True)
            if not settings.via_ir and numbers(settings.version) >= _VIA_IR_SINCE:
                return replace(settings, via_ir=True)
        fork = default_evm_version(settings.version)
        return Settings(settings.version, fork) if settings.evm_version != fork else None

    def older_series(self, version: str) -> str | None:
        """The newest allowed release from before the breaking changes that `version` has."""
        return next((each for each in self.versions if numbers(each)[:2] < numbers(version)[:2]), None)


def plan_for(graph: Graph, target: str) -> Plan:
    """Raises InputError if no compiler could succeed."""
    files = closure(graph.sources, target)
    for name in files:
        if name in graph.faults:
            raise InputError(graph.faults[name])
    headers = [header(graph.sources[name].text) for name in files]
    versions = pragma.allowed(each.range for file in headers for each in file.pragmas)
    if not versions:
        raise InputError(unsatisfiable(graph.sources, files))
    return Plan(target, files, versions, any(file.selfdestructs for file in headers))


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
