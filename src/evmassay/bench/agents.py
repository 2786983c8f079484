"""What every contestant in a benchmark offers."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import JsonValue

from evmassay.bench.answers import Answer
from evmassay.bench.cases import Case
from evmassay.bench.crew import Worker
from evmassay.bench.request import Effort
from evmassay.bench.verdicts import ArmKind


@dataclass(frozen=True)
class Assignment:
    """All that an agent is given. Only the files and the task tell one case from another."""

    folder: Path
    """A scratch folder with the case's files."""
    out: Path
    """A scratch folder for what the agent writes. The proofs that its findings name are kept."""
    kept: Path
    """What is put here is saved with the run, for the grader."""
    seed: int
    effort: Effort
    worker: Worker
    """A process of its own, for work on the EVM and whatever else may block or crash."""
    prompt: str = ""
    task: object = None
    """Whatever the suite has set up for this attempt."""
    repeat: int = 0
    model: str | None = None
    sandbox: str | None = None
    """The kind that the user chose."""
    case: Case | None = None
    """For gold alone."""


@dataclass(frozen=True)
class Agent:
    name: str
    summary: str
    solve: Callable[[Assignment], Awaitable[Answer]]
    """If it raises or overruns, the case could not be checked."""
    kind: ArmKind = "agent"
    settings: Callable[[Effort], Mapping[str, JsonValue]] = field(default=lambda effort: {})
    """Whatever else its answers depend on. A run is resumed only with the same."""
    missing: Callable[[], str | None] = field(default=lambda: None)
    """Why it can't run on this machine, and the cure."""
    model: str | None = None
    """As Inspect names it. `get_model()` gives it inside `solve`."""
    prompt_hash: str | None = None
    needs_model: bool = False
    steps: Callable[[Effort], int | None] = field(default=lambda effort: None)
    """The most requests that it makes for a case."""
