"""Which tests the user has asked for."""

import re
from dataclasses import dataclass
from fnmatch import fnmatchcase

from evmassay.solidity.project import Artifact, Source


@dataclass(frozen=True)
class Choice:
    patterns: tuple[str, ...] = ()
    """Globs for a test's file, contract, function or `Contract.function`. None chooses every test."""

    def takes(self, test: Artifact, function: str) -> bool:
        names = (*_of_file(test.source), test.name, function, f"{test.name}.{function}")
        return self._matches(names)

    def may_be_in(self, source: Source) -> bool:
        """Whether a file is worth compiling. A test that it only inherits is chosen by its contract."""
        contracts = re.findall(r"\bcontract\s+(\w+)", source.text)
        functions = re.findall(r"\bfunction\s+(test\w*)", source.text)
        pairs = (f"{contract}.{function}" for contract in contracts for function in functions)
        return self._matches((*_of_file(source.name), *contracts, *functions, *pairs))

    def _matches(self, names: tuple[str, ...]) -> bool:
        return not self.patterns or any(
            fnmatchcase(name, pattern.removeprefix("./")) for name in names for pattern in self.patterns
        )


def _of_file(name: str) -> tuple[str, ...]:
    """Its path, its name, and each folder that it lies in."""
    parts = name.split("/")
    folders = ["/".join(parts[:count]) for count in range(1, len(parts))]
    return (name, parts[-1], *folders, *(f"{folder}/" for folder in folders))
