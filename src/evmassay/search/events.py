"""What goes into one shard of a search, and what comes out of it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from evmassay.findings import SystemReport
from evmassay.proof.verdict import Proof
from evmassay.scenario.abi import shown_name
from evmassay.scenario.model import Call, Step, Steps
from evmassay.search.groups import Group
from evmassay.search.review.payments import Payments
from evmassay.system.model import System

Line = tuple[str, int]
"""A source's name and a line in it."""

_PLAIN = {"accounting", "access-control"}
"""The classes that no trick shows. One that has a trick, such as re-entering, is a bug of its own."""


@dataclass(frozen=True)
class SavedPlan:
    story: int
    """Its place among the stories that the search learned by itself."""
    moves: tuple[tuple[int, Step], ...]
    """Each step, after how many of the story's acts."""
    system: str | None = None
    """The `source` of a recorded system."""
    test: str | None = None
    """Set for a recorded story, whose place differs from shard to shard."""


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
class Guess:
    """An order to plan a system around a contract."""

    target: str
    """Its `Artifact.key`."""
    variant: int
    seed: int


@dataclass(frozen=True)
class Guessed:
    answer: System | str
    """Text says why the contract can't be deployed."""


@dataclass(frozen=True)
class Task:
    group: Group
    seed: int
    shard: int
    seconds: float | None = None
    calls: int | None = None
    """With this limit alone, a task repeats exactly."""
    seeds: Seeds = field(default=Seeds(), compare=False)
    shards: int = 1
    """How many the group has."""


Order = Guess | Task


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
    also: tuple[str, ...] = ()
    """Another function, if it takes two to make the bug."""

    @property
    def functions(self) -> tuple[str, ...]:
        return self.function, *self.also


@dataclass(frozen=True)
class Discovery:
    proof: Proof
    cause: Cause
    rank: tuple[int, ...]
    """Among the proofs of one cause, the lowest tells the best story."""

    def is_twin_of(self, other: "Discovery") -> bool:
        """Whether each attack needs the function that the other blames, so that one bug may explain both."""
        is_alike = (self.cause.artifact, self.proof.harm.kind) == (
            other.cause.artifact,
            other.proof.harm.kind,
        )
        is_plain = {self.cause.bug_class, other.cause.bug_class} <= _PLAIN
        return (
            is_alike
            and is_plain
            and self.cause.function in other.calls
            and other.cause.function in self.calls
        )

    @property
    def calls(self) -> list[str]:
        """The names of the functions that the attacker calls, in order."""
        return [shown_name(step.function) for step in self.proof.scenario.attack if isinstance(step, Call)]


@dataclass(frozen=True)
class Progress:
    calls: int
    plans: tuple[SavedPlan, ...] = ()
    """Those that took a new path since the last report, for the other shards of the group."""


@dataclass(frozen=True)
class Tip:
    """What another shard has found."""

    group: str
    plans: tuple[SavedPlan, ...]


@dataclass
class Usage:
    """What was seen of one contract. Functions go by their `entry_point`."""

    succeeded: set[str] = field(default_factory=set)
    honest: set[str] = field(default_factory=set)
    """Those that succeeded in a set-up or an honest story."""
    public: set[str] = field(default_factory=set)
    """Those that succeeded for someone other than the deployer."""
    paid: set[str] = field(default_factory=set)
    """Those that moved assets, other than as a way out that only an attacker took."""
    inside: set[str] = field(default_factory=set)
    """`ether` and `tokens`, if it starts with them or an honest party paid them in."""
    got_in: bool = False
    got_paid: bool = False
    """An honest party, other than the owner by his right, received something through it."""
    got_back: bool = False
    """In one story an asset went in through it, and the same asset came out to such a party."""

    def note(self, signature: str, *, is_honest: bool, is_public: bool, has_paid: bool) -> None:
        self.succeeded.add(signature)
        for functions, belongs in ((self.honest, is_honest), (self.public, is_public), (self.paid, has_paid)):
            if belongs:
                functions.add(signature)

    @staticmethod
    def merged(parts: Iterable["Usage"]) -> "Usage":
        whole = Usage()
        for part in parts:
            for name, value in vars(part).items():
                setattr(whole, name, getattr(whole, name) | value)
        return whole


@dataclass(frozen=True)
class Failure:
    """A function that never succeeded in a shard."""

    function: str
    tries: int
    reason: str
    diagnosis: str
    caller: str | None = None
    """Who gets past the check that stops a stranger. The reason is then hers."""
    is_guarded: bool = False
    """That is the deployer or a contract."""


@dataclass(frozen=True)
class Checked:
    """What one shard did to one contract."""

    lines: frozenset[Line]
    covered: frozenset[Line]
    functions: frozenset[str] = frozenset()
    """Those that can change its state."""
    payable: frozenset[str] = frozenset()
    usage: Usage = field(default_factory=Usage)
    failures: tuple[Failure, ...] = ()
    payments: Mapping[str, Payments] = field(default_factory=dict)
    """Of each function. It is not worked out once an honest party has got her assets back."""
    attacks: int = 0
    """How many were tried on the systems that hold it."""


@dataclass(frozen=True)
class Searched:
    calls: int
    """Transactions executed; reads are not counted."""
    succeeded: int
    seconds: float
    contracts: Mapping[str, Checked]
    """By key. A contract is missing if none of its systems had a turn."""
    plans: Mapping[str, tuple[SavedPlan, ...]] = field(default_factory=dict)
    """By the key of the target whose corpus keeps them."""
    rechecked: tuple[tuple[str, bool], ...] = ()
    """Each old attack's name, and whether it still works."""
    systems: Mapping[int, SystemReport] = field(default_factory=dict)
    """Those that had a turn, by their place in the group."""
    unfinished: tuple[str, ...] = ()
    """What the end of a timed budget cut short."""


@dataclass(frozen=True)
class Skipped:
    reason: str


Event = Guessed | Discovery | Progress | Searched | Skipped
"""A task ends with exactly one `Searched` or `Skipped`, and a guess with a `Guessed`."""
