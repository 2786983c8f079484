"""A labelled set, wherever it came from, and the cases that it gives the runner."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from evmassay.bench.answers import Stored
from evmassay.bench.cases import Broken, Case, Group, Material, digest_of
from evmassay.datasets.leaks.model import Label

LONE_FILE = "Contract"
"""What a case of one file is called, since its own name may tell its bug, or that it is the fixed one."""


class Truth(Stored):
    labels: tuple[Label, ...] = ()
    fixes: str | None = None
    """The case that this one is, after a fix."""


@dataclass(frozen=True)
class LabelledContract:
    name: str
    files: Mapping[str, str]
    truth: Truth
    domain: str = ""
    folder: Path | None = None
    """Only for the dependencies that it holds."""
    fault: str | None = None

    @property
    def case(self) -> Case:
        return Case(
            self.name,
            files=self.files,
            folder=self.folder,
            truth=self.truth.model_dump(mode="json"),
            category=self.domain,
            answers=tuple(label.type for label in self.truth.labels),
        )


def material_of(contracts: Sequence[LabelledContract], notes: Sequence[str] = ()) -> Material:
    """A contract and its fixes are one group: they are not independent, and half a pair shows nothing."""
    families = {each.name: [each] for each in contracts if not each.truth.fixes}
    for each in contracts:
        if each.truth.fixes:
            families[each.truth.fixes].append(each)
    groups, broken = [], []
    for name, family in families.items():
        if fault := next(_faults(family), None):
            broken.append(Broken(name, None, fault))
            continue
        kind = "pair" if family[1:] else "vulnerable" if family[0].truth.labels else "clean"
        tags = tuple(filter(None, (kind, family[0].domain)))
        groups.append(Group(name, None, tuple(each.case for each in family), tags))
    if all(each.truth.labels for each in contracts if not each.fault):
        notes = (*notes, "The set has no clean contract, so specificity can't be measured.")
    digest = digest_of([(c.name, dict(c.files), c.truth.model_dump(), c.domain) for c in contracts])
    return Material(tuple(groups), tuple(broken), digest, admitted=True, notes=tuple(notes))


def _faults(family: Sequence[LabelledContract]) -> Iterator[str]:
    first = family[0]
    for each in family:
        who = "it" if each is first else f"its fix {each.name}"
        if each.fault:
            yield f"{who} {each.fault}"
        if not any(text.strip() for text in each.files.values()):
            yield f"{who} has no source"
        if not all(label.type.strip() for label in each.truth.labels):
            yield f'{who} has a label with no "type"'
        if each is not first and list(each.files.values()) == list(first.files.values()):
            yield f"{who} has the same source"
