"""One agent's try at one case."""

import shutil
import time
from dataclasses import replace
from pathlib import Path

from evmassay.bench.agents import Agent, Assignment
from evmassay.bench.answers import Answer
from evmassay.bench.cases import Case
from evmassay.bench.crew import Worker, within
from evmassay.bench.folder import Kept
from evmassay.bench.request import Request
from evmassay.bench.staging import staged
from evmassay.bench.suite import AnySuite
from evmassay.findings import Finding
from evmassay.report.model import explain
from evmassay.toolchain.cache import scratch


async def attempt(
    suite: AnySuite, agent: Agent, case: Case, worker: Worker, request: Request, repeat: int, kept: Kept
) -> Answer:
    """The agent's failure is an answer. What is raised is our own."""
    with staged(case) as folder, scratch("answer-") as out, scratch("kept-") as files:
        given = Assignment(
            folder=folder,
            out=out,
            kept=files,
            # Every case has the same seed, which therefore tells an agent nothing.
            seed=request.seed + repeat,
            effort=request.effort,
            worker=worker,
            prompt=case.prompt,
            repeat=repeat,
            model=agent.model,
            sandbox=request.sandbox,
            case=case if agent.kind == "gold" else None,
        )
        async with suite.setting(case, agent, given) as assignment:
            began = time.monotonic()
            try:
                answer = await within(request.effort.deadline, agent.solve(assignment))
            except Exception as error:
                answer = Answer(unchecked=f"{agent.name} failed: {explain(error)}")
            seconds = round(time.monotonic() - began, 3)
            answer = await suite.collect(case, assignment, answer)
        findings = tuple(_with_proof_kept(finding, out, kept.proofs) for finding in answer.findings)
        _keep(files, kept.files)
    return answer.model_copy(update={"findings": findings, "seconds": seconds})


def _keep(files: Path, place: Path) -> None:
    """Only plain files: through a link, an agent could have its grader read anything."""

    def odd(parent: str, names: list[str]) -> list[str]:
        paths = (Path(parent, name) for name in names)
        return [path.name for path in paths if path.is_symlink() or not (path.is_file() or path.is_dir())]

    shutil.rmtree(place, ignore_errors=True)
    if any(files.iterdir()):
        shutil.copytree(files, place, ignore=odd)


def _with_proof_kept(finding: Finding, out: Path, proofs: Path) -> Finding:
    """Its path becomes relative to `proofs`, so that a run's folder can be moved."""
    if not (finding.proof and finding.proof.resolve().is_relative_to(out)):
        return replace(finding, proof=None)
    kept = proofs / finding.proof.name
    shutil.rmtree(kept, ignore_errors=True)
    shutil.copytree(finding.proof, kept, symlinks=True)
    return replace(finding, proof=Path(kept.name))
