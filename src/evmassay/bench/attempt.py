"""One agent's try at one case."""

import shutil
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.bench.cases import Case
from evmassay.bench.crew import Crew, within
from evmassay.bench.request import Effort
from evmassay.bench.suite import Suite
from evmassay.errors import InputError
from evmassay.findings import Finding
from evmassay.report.model import explain
from evmassay.toolchain.cache import scratch


async def attempt(
    suite: Suite, agent: Agent, case: Case, crew: Crew, *, seed: int, effort: Effort, proofs: Path | None
) -> Answer:
    """The agent's failure is an answer. What is raised is our own."""
    async with crew.borrowed() as worker:
        with staged(case.files) as folder, scratch("answer-") as out:
            if agent.kind == "agent":
                await suite.prepare(folder, worker)
            assignment = Assignment(folder, out, seed, effort, worker, case if agent.kind == "gold" else None)
            began = time.monotonic()
            try:
                answer = await within(effort.deadline, agent.solve(assignment))
            except Exception as error:
                answer = Answer(unchecked=f"{agent.name} failed: {explain(error)}")
            seconds = round(time.monotonic() - began, 3)
            findings = tuple(_with_proof_kept(finding, out, proofs) for finding in answer.findings)
    return answer.model_copy(update={"findings": findings, "seconds": seconds})


@contextmanager
def staged(files: Mapping[str, str]) -> Iterator[Path]:
    """The one way by which a case reaches an agent: as files, in a folder whose name is random."""
    with scratch("case-") as folder:
        (folder / "foundry.toml").touch()  # Marks the project's top, so that nothing above it is read.
        for name, text in sorted(files.items()):
            path = (folder / name).resolve()
            if not path.is_relative_to(folder):
                raise InputError(f"The file {name} of a case lies outside the case's folder.")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(text.encode())
        yield folder


def _with_proof_kept(finding: Finding, out: Path, proofs: Path | None) -> Finding:
    """Its path becomes relative to `proofs`, so that a run's folder can be moved."""
    if not (proofs and finding.proof and finding.proof.resolve().is_relative_to(out)):
        return replace(finding, proof=None)
    kept = proofs / finding.proof.name
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(finding.proof, kept, symlinks=True)
    return replace(finding, proof=Path(kept.name))
