"""What compiling a user's files gives the rest of the tool."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from evmassay.solidity.layout import Layout
from evmassay.solidity.settings import CompilerSettings

Kind = Literal["contract", "abstract", "interface", "library"]
Reason = Literal["test", "script", "mock", "not built", "imported", "excluded", "hidden", "language", "link"]
"""`imported`: it would not be built, but for an import. `link`: it leads to nothing that we read."""


@dataclass(frozen=True)
class Source:
    name: str
    """The name that the compiler knows it by: relative, with forward slashes, never above the root."""
    path: Path
    text: str
    """Exactly what the compiler was given, so that its byte offsets apply to `text.encode()`."""
    in_scope: bool
    """The user asked for this file; it is not merely imported."""
    imports: Mapping[str, str] = field(default_factory=dict, hash=False)
    """Each import's path as written -> the name of the source that it leads to."""


@dataclass(frozen=True)
class Link:
    """The places in creation code that need a library's address."""

    source: str
    library: str
    offsets: tuple[int, ...]


@dataclass(frozen=True)
class Artifact:
    name: str
    source: str
    kind: Kind
    abi: tuple[Mapping[str, Any], ...]
    creation: bytes
    """Library addresses are left as zeros, here and in `runtime`."""
    links: tuple[Link, ...]
    runtime: bytes
    source_map: str
    source_names: Mapping[int, str]
    """The file that each index in `source_map` stands for."""
    compiler: str
    evm_version: str
    optimize: bool = False
    via_ir: bool = False
    settings: CompilerSettings | None = None
    """Every option that it was compiled with."""

    @property
    def key(self) -> str:
        return f"{self.source}:{self.name}"


@dataclass(frozen=True)
class Failure:
    """A file in scope that could not be compiled."""

    source: str
    contracts: tuple[str, ...]
    reason: str


@dataclass(frozen=True)
class LeftOut:
    """A source file of an audited folder that is no target. Dependencies are not listed."""

    path: Path
    reason: Reason


@dataclass(frozen=True)
class Project:
    root: Path
    """What the names of sources are relative to. It lies above the project folder if an import does."""
    sources: Mapping[str, Source]
    artifacts: tuple[Artifact, ...]
    failures: tuple[Failure, ...]
    layouts: tuple[Layout, ...] = ()
    """One for each project that has a file in scope: several in a monorepo."""
    left_out: tuple[LeftOut, ...] = ()

    @property
    def layout(self) -> Layout:
        """That of the first path that was named."""
        return self.layouts[0] if self.layouts else Layout(self.root, self.root / "test")

    def layout_of(self, path: Path) -> Layout:
        """That of the innermost project around a file, such as a `Source.path`."""
        around = (each for each in self.layouts if path.is_relative_to(each.folder))
        return max(around, key=lambda each: len(each.folder.parts), default=self.layout)
