"""What goes into one shard of a search, and what comes out of it."""

from dataclasses import dataclass, field

from evmassay.findings import Unreached
from evmassay.proof.verdict import Proof
from evmassay.scenario.model import Step, Steps

Line = tuple[str, int]
"""A source's name and a line in it."""


@dataclass(frozen=True)
class SavedPlan:
    story: int
    moves: tuple[tuple[int, Step], ...]
    """Each step, after how many of the story's acts."""


@dataclass(frozen=True)
class OldAttack:
    name: str
    steps: Steps
    way_out: Steps


@dataclass(frozen=True)
class Seeds:
    """What earlier runs learned about a contract."""

    plans: tuple[SavedPlan, ...] = ()
    attacks: tuple[OldAttack, ...] = ()


@dataclass(frozen=True)
class Task:
    target: str
    """The contract's `Artifact.key`."""
    seed: int
    shard: int
    seconds: float | None = None
    calls: int | None = None
    """With this limit alone, a task repeats exactly."""
    seeds: Seeds = field(default=Seeds(), compare=False)


@dataclass(frozen=True)
class Cause:
    """Where an attack gets its edge. Attacks with the same `key` are one finding."""

    key: str
    """Made of names alone, so that it survives edits."""
    bug_class: str
    title: str
    artifact: str
    """The `Artifact.key` of the contract at fault, which may be one deployed beside the target."""
    function: str
    source: str
    line: int


@dataclass(frozen=True)
class Discovery:
    proof: Proof
    cause: Cause
    rank: tuple[int, ...]
    """Among the proofs of one cause, the lowest tells the best story."""


@dataclass(frozen=True)
class Progress:
    calls: int
    plans: tuple[SavedPlan, ...] = ()
    """Those that took a new path since the last report, for the other shards of the contract."""


@dataclass(frozen=True)
class Tip:
    """What another shard has found."""

    target: str
    plans: tuple[SavedPlan, ...]


@dataclass(frozen=True)
class Searched:
    calls: int
    """Transactions executed; reads are not counted."""
    succeeded: int
    seconds: float
    lines: frozenset[Line]
    covered: frozenset[Line]
    functions: tuple[Unreached, ...] = ()
    """Those that never succeeded."""
    plans: tuple[SavedPlan, ...] = ()
    stale: int = 0
    """How many of the saved plans no longer fit."""
    rechecked: tuple[tuple[str, bool], ...] = ()
    """Each old attack's name, and whether it still works."""
    attacks: int | None = None
    """How many were tried, if there is any function to attack."""


@dataclass(frozen=True)
class Skipped:
    reason: str


Event = Discovery | Progress | Searched | Skipped
"""A task ends with exactly one `Searched` or `Skipped`."""
