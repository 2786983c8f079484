"""What a run is: its matrix, its labels and where it came from."""

import platform
from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Literal, NamedTuple

from pydantic import Field, JsonValue

from evmassay.bench.answers import Rules, Stored
from evmassay.bench.cases import Broken, Label, digest_of, titled
from evmassay.bench.measures import Measure
from evmassay.bench.verdicts import Arm, ArmKind
from evmassay.datasets.sanitize.result import Level
from evmassay.version import __version__

FORMAT = 1


class Cell(NamedTuple):
    arm: str
    case: str
    """The case's id."""
    repeat: int


class ArmRecord(Stored):
    name: str
    kind: ArmKind
    settings: dict[str, JsonValue] = Field(default_factory=dict)
    model: str | None = None
    prompt_hash: str | None = None
    steps: int | None = None

    @property
    def compared(self) -> Arm:
        return Arm(self.name, self.kind, self.model, self.settings, self.steps)


class CaseRecord(Stored):
    id: str = Field(pattern=r"^[0-9a-f]+$")
    """It tells nothing about the case, so logs and folders are named by it."""
    name: str
    group: str
    variant: int | None
    label: Label | None = None
    truth: JsonValue = None
    category: str = ""
    shown: str
    """The hash of the files and the prompt that agents were given."""


class Registration(Stored):
    name: str
    digest: str
    text: str


class Grading(Stored):
    round: int = 0
    """How many times the run has been rescored."""
    rules: Rules = Rules()
    labels: str | None = None
    """The hash of the corpus that the labels came from, if they have been changed since the run."""


class Record(Stored):
    format: Literal[1] = 1
    suite: str
    unit: str
    path: str | None
    """Of the user's corpus."""
    corpus: str
    """The hash of the corpus as written."""
    variants: dict[int, str] = Field(default_factory=dict)
    """The hash of each fresh copy."""
    seed: int
    repeats: int = Field(ge=1)
    versions: dict[str, str]
    started: str = ""
    options: dict[str, JsonValue] = Field(default_factory=dict)
    """The suite's own, by their flags."""
    choices: dict[str, JsonValue] = Field(default_factory=dict)
    """Those of them that may change when the run is resumed."""
    sanitize: Level = "raw"
    measures: tuple[Measure, ...] = ()
    preregistration: Registration | None = None
    grading: Grading = Grading()
    arms: tuple[ArmRecord, ...]
    cases: tuple[CaseRecord, ...]
    """In the order in which they are run."""
    broken: tuple[Broken, ...] = ()
    notes: tuple[str, ...] = ()

    def cells(self) -> Iterator[Cell]:
        for repeat in range(self.repeats):
            for case in self.cases:
                yield from (Cell(arm.name, case.id, repeat) for arm in self.arms)

    def copies(self) -> set[tuple[str, int | None]]:
        """Each group that has cases here, with its variant."""
        return {(case.group, case.variant) for case in self.cases}

    def fingerprint(self) -> str:
        """The same for commands that mean the same run."""
        arms = sorted(arm.model_dump_json() for arm in self.arms)
        rest = self.model_dump(mode="json", exclude={"arms", "path", "notes", "started", "choices"})
        return digest_of(arms, rest)[:8]


def versions() -> dict[str, str]:
    libraries = {name: version(name) for name in ("inspect-ai", "eth-wake")}
    return {"evmassay": __version__, **libraries, "python": platform.python_version()}


def conflicts(old: Record, new: Record) -> Iterator[str]:
    """Why `new` can't go on from the answers of `old`. A run may grow, but nothing in it may change."""
    if old.suite != new.suite:
        yield f"it is of the suite {old.suite}"
        return
    if changed := [key for key in old.options | new.options if old.options.get(key) != new.options.get(key)]:
        yield from (f"it has --{key} {old.options.get(key)}" for key in changed)
        return
    if old.corpus != new.corpus:
        yield f"its corpus had the hash {old.corpus[:12]}, and this one has {new.corpus[:12]}"
        yield from _changed_cases(old, new)
        return
    if old.seed != new.seed:
        yield f"it has --seed {old.seed}"
        return
    if old.sanitize != new.sanitize:
        yield f"it has --sanitize {old.sanitize}"
    if old.grading.rules.judge != new.grading.rules.judge:
        yield f"its judge is {old.grading.rules.judge}, which only `assay bench rescore --judge` changes"
    for name in ("evmassay", "eth-wake"):
        if old.versions.get(name) != new.versions[name]:
            yield f"it was made with {name} {old.versions.get(name)}"
    yield from (
        f"its variant {variant} had other text"
        for variant, digest in old.variants.items()
        if new.variants.get(variant, digest) != digest
    )
    yield from _arm_conflicts(old, new)
    if old.repeats > new.repeats:
        yield f"it has --repeats {old.repeats}"
    if dropped := sorted(titled(*copy) for copy in old.copies() - new.copies()):
        yield f"it has {_first_of(dropped)}, which this command leaves out"
    yield from _registration_conflicts(old, new)


def _changed_cases(old: Record, new: Record) -> Iterator[str]:
    now = {(case.name, case.variant): case for case in new.cases}
    if changed := sorted(
        titled(case.name, case.variant)
        for case in old.cases
        if now.get((case.name, case.variant), case) != case
    ):
        yield f"the text or the label of {_first_of(changed)} has changed"


def _first_of(names: Sequence[str]) -> str:
    return names[0] + (f" and {len(names) - 1} more" if len(names) > 1 else "")


def _arm_conflicts(old: Record, new: Record) -> Iterator[str]:
    arms = {arm.name: arm for arm in new.arms}
    for arm in old.arms:
        if arm.name not in arms:
            yield f"it also has --agent {arm.name}"
        elif arm != arms[arm.name]:
            yield f"its {arm.name} ran with {described(arm)}, not {described(arms[arm.name])}"


def _registration_conflicts(old: Record, new: Record) -> Iterator[str]:
    before, now = (run.preregistration and run.preregistration.digest for run in (old, new))
    if before != now:
        yield (
            f"it was pre-registered by {old.preregistration.name}, with the hash {before:.12}"
            if old.preregistration
            else "it was not pre-registered, and its results are known"
        )
    elif before:
        asked = old.copies() | {(broken.name, broken.variant) for broken in old.broken}
        # Adding data until the rule gives a win would void the registration.
        if new.repeats > old.repeats or new.copies() - asked:
            yield "it is pre-registered, so it can't be given more cases or repeats"


def described(arm: ArmRecord) -> str:
    facts = {"model": arm.model, **arm.settings, "prompt": arm.prompt_hash}
    return (
        ", ".join(
            f"{name} {value:g}" if isinstance(value, float) else f"{name} {value}"
            for name, value in facts.items()
            if value is not None
        )
        or "no settings"
    )
