"""What a run would do, told before anything is spent."""

import json
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from evmassay.bench.cases import Broken, titled
from evmassay.bench.folder import RunFolder
from evmassay.bench.matrix import Matrix
from evmassay.bench.record import described
from evmassay.bench.runner import continued, to_admit
from evmassay.report.escape import terminal
from evmassay.report.model import counted

SCHEMA = 1


@dataclass(frozen=True)
class ArmOutlook:
    name: str
    kind: str
    settings: str
    saved: int
    to_run: int


@dataclass(frozen=True)
class Outlook:
    suite: str
    corpus: str
    out: Path
    seed: int
    repeats: int
    preregistration: str | None
    groups: tuple[str, ...]
    cases: int
    vulnerable: int | None
    to_admit: int
    broken: tuple[Broken, ...]
    agents: tuple[ArmOutlook, ...]

    def json(self) -> str:
        return json.dumps({"schema": SCHEMA, **asdict(self)}, indent=2, default=str) + "\n"

    def text(self) -> str:
        width = max(len(arm.name) for arm in self.agents)
        vulnerable = "" if self.vulnerable is None else f"({self.vulnerable} vulnerable) "
        lines = [
            f"{self.suite}, corpus {self.corpus[:12]}, seed {self.seed}, into {self.out}",
            f"{counted(len(self.agents), 'agent')} x {counted(self.cases, 'case')} "
            f"{vulnerable}x {counted(self.repeats, 'repeat')}",
            *([f"Pre-registered, with the hash {self.preregistration:.12}"] if self.preregistration else []),
            *([f"To be admitted first: {self.to_admit}"] if self.to_admit else []),
            *(f"Broken: {broken}" for broken in self.broken),
            "",
            f"{'Agent':{width}}  To run  Saved  Settings",
            *(f"{arm.name:{width}}  {arm.to_run:6}  {arm.saved:5}  {arm.settings}" for arm in self.agents),
        ]
        return "".join(f"{terminal(line)}\n" for line in lines)


def outlook(matrix: Matrix, folder: RunFolder) -> Outlook:
    """Runs nothing and writes nothing. Raises InputError where the run would be refused."""
    earlier, record = continued(matrix, folder), matrix.record()
    saved = Counter(cell.arm for cell in folder.answers.read()) if earlier else Counter()
    each = len(record.cases) * record.repeats
    return Outlook(
        suite=record.suite,
        corpus=record.corpus,
        out=folder.path,
        seed=record.seed,
        repeats=record.repeats,
        preregistration=record.preregistration.digest if record.preregistration else None,
        groups=tuple(titled(group.name, group.variant) for group in matrix.groups),
        cases=len(record.cases),
        vulnerable=None
        if record.measures
        else sum(bool(c.label and c.label.vulnerable) for c in record.cases),
        to_admit=len(to_admit(matrix, earlier)),
        broken=record.broken,
        agents=tuple(
            ArmOutlook(
                arm.name,
                arm.kind,
                "a floor" if arm.kind == "null" else described(arm),
                saved[arm.name],
                each - saved[arm.name],
            )
            for arm in record.arms
        ),
    )
