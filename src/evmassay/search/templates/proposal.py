"""What a template puts before the prover."""

from dataclasses import dataclass, replace

from evmassay.proof.verdict import HarmKind
from evmassay.scenario.model import Scenario, Steps
from evmassay.search.executor import Executor
from evmassay.search.root_cause.blame import Blame
from evmassay.search.triage.shrink import with_unique_labels


@dataclass(frozen=True)
class Proposal:
    scenario: Scenario
    kind: HarmKind
    blame: Blame


def told(executor: Executor, steps: Steps, *assumes: str, way_out: Steps | None = None) -> Scenario:
    """These steps in the executor's world, with its story's way out unless another is given."""
    way_out = executor.story.way_out if way_out is None else way_out
    return replace(executor.stage.scenario, steps=with_unique_labels(steps), way_out=way_out, assumes=assumes)
