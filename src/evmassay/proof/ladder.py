"""The rungs above the prover. Each runs the proof on a tool that is not ours, and can only refuse it."""

from collections.abc import Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from threading import Thread

from evmassay.chain.node import CannotSend
from evmassay.findings import Evidence
from evmassay.proof.export import project_files, write_files
from evmassay.proof.live import replay
from evmassay.proof.standalone import run_tests
from evmassay.proof.verdict import Proof, Refusal


@dataclass(frozen=True)
class Climb:
    evidence: Evidence
    """The highest rung that accepted the proof."""
    refusal: Refusal | None = None
    """Its gate is the rung that refused."""
    notes: tuple[str, ...] = ()


def climb(proof: Proof, folder: Path, *, title: str, sources: Mapping[str, str]) -> Climb:
    """Export a proof that the prover has accepted into `folder`, and run it under forge and on anvil."""
    files = project_files(proof, title=title, sources=sources)
    write_files(files, folder)
    standalone = _in_background(files)
    try:
        refusal, notes = replay(proof)
        evidence: Evidence = "standalone" if refusal else "live"
    except CannotSend as cause:
        evidence, refusal, notes = "standalone", None, (f"The live rung could not be tried: {cause}.",)
    if failure := standalone.result():
        return Climb("synthetic", failure)
    return Climb(evidence, refusal, notes)


def _in_background(files: Mapping[str, str]) -> Future[Refusal | None]:
    """A daemon thread, so that Ctrl-C need not wait for forge, which ends when we do."""
    outcome: Future[Refusal | None] = Future()

    def work() -> None:
        try:
            outcome.set_result(run_tests(files))
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    return outcome
