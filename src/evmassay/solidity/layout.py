"""Where a project keeps things, and how it is compiled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from evmassay.solidity.remappings import Remapping
from evmassay.solidity.settings import Preference

Tool = Literal["foundry", "hardhat", "standard-json"]
Chooser = Callable[[Sequence[str], Sequence[str]], Preference]


@dataclass(frozen=True)
class Layout:
    folder: Path
    """Where the build tool runs. Remappings and globs are relative to it."""
    tests: Path
    """Where the project's Solidity tests are, or would be."""
    tool: Tool | None = None
    """None for a folder of plain files."""
    sources: tuple[Path, ...] = ()
    """The folders that the tool builds. Empty if nothing says which."""
    knows_sources: bool = True
    """False if the config computes its source folders, so that `sources` are only the usual ones."""
    scripts: Path | None = None
    libraries: tuple[Path, ...] = ()
    outputs: tuple[Path, ...] = ()
    include_paths: tuple[Path, ...] = ()
    remappings: tuple[Remapping, ...] = ()
    """Of two with the same context and prefix, the first counts."""
    has_scoped_remappings: bool = False
    """Whether some of them are there only because a dependency has its own copy of a library."""
    skip: tuple[str, ...] = ()
    """Globs of the files that the tool does not build."""
    readable: tuple[tuple[Path, bool], ...] = ()
    """Whether its tests may read the files below each of these paths."""
    timestamp: int = 1
    """The time at which its tests start."""
    profiles: tuple[str, ...] = ()
    assumed: str | None = None
    """For the report: what was taken for granted, where the config could not be read in full."""
    compiler: Preference = field(default_factory=Preference)
    """The settings of a file for which the project makes no exception."""
    chooser: Chooser | None = field(default=None, compare=False, repr=False)

    def preference(self, files: Sequence[str], pragmas: Sequence[str]) -> Preference:
        """The settings for a file, which comes first, and all that it imports.

        Names are relative to `folder`. Raises InputError if the project leaves them unknown.
        """
        return self.chooser(files, pragmas) if self.chooser else self.compiler
